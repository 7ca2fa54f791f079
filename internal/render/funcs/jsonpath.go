package funcs

import (
	"slices"
	"strconv"
	"strings"

	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// A pathStep is a key, or a list position when index is not negative.
type pathStep struct {
	key   string
	index int
}

// parsePath reads an optional $ and then .key, ['key'], ["key"] and [n]. The first key needs no dot.
func parsePath(path string) (steps []pathStep, ok bool) {
	rest, rooted := strings.CutPrefix(path, "$")
	if !rooted && !strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, "[") {
		rest = "." + rest
	}
	for rest != "" && len(steps) <= value.MaxDepth {
		step := pathStep{index: -1}
		switch {
		case rest[0] == '.':
			end := 1 + strings.IndexAny(rest[1:], ".[")
			if end == 0 {
				end = len(rest)
			}
			step.key, rest = rest[1:end], rest[end:]
			ok = step.key != "" && step.key != "*"
		case strings.HasPrefix(rest, "['"), strings.HasPrefix(rest, `["`):
			step.key, rest, ok = strings.Cut(rest[2:], rest[1:2]+"]")
		default:
			var digits string
			digits, rest, ok = strings.Cut(rest, "]")
			n, err := strconv.ParseUint(strings.TrimPrefix(digits, "["), 10, 31)
			step.index, ok = int(n), ok && err == nil && digits[0] == '['
		}
		if !ok {
			return nil, false
		}
		steps = append(steps, step)
	}
	return steps, rest == ""
}

// child takes one step, reading a struct as its JSON form would be read.
func (s pathStep) child(v value.Value) value.Value {
	switch v := pointee(v).(type) {
	case *value.Slice:
		if s.index >= 0 && s.index < len(v.Elems) {
			return v.Elems[s.index]
		}
	case *value.Map:
		if s.index < 0 && v.HasStringKeys() {
			child, _ := v.Lookup(s.key)
			return child
		}
	case *value.Struct:
		i := slices.IndexFunc(v.Type.Fields, func(f types.Field) bool { return f.File == "" && jsonName(f) == s.key })
		if s.index >= 0 || i < 0 {
			return nil
		}
		if f := v.Type.Fields[i]; !f.OmitEmpty || f.Type.IsInterface() || f.Type.Kind == types.KindStruct || value.Truth(v.Fields[i]) {
			return v.Fields[i]
		}
	}
	return nil
}

func jsonName(f types.Field) string {
	if f.JSON != "" {
		return f.JSON
	}
	return f.Name
}

func jsonpathGet(c *run.Call) value.Value {
	steps, ok := parsePath(scan(c, 1))
	if !ok {
		return nil
	}
	c.Step(2 * len(steps))
	v, typed := c.Args[0], false
	for i := 0; ; i++ {
		_, isStruct := pointee(v).(*value.Struct)
		if typed = typed || isStruct; i == len(steps) {
			break
		}
		v = steps[i].child(v)
	}
	if typed {
		return value.FromPlain(Plain(c, v), value.Plain{Floats: true})
	}
	return v
}

// AnnotationText gives what deriveResource stores for v at a path: its text for an annotation, and else v itself.
func AnnotationText(c *run.Call, path string, v value.Value) value.Value {
	steps, ok := parsePath(path)
	if ok && len(steps) == 3 && steps[0].key == "metadata" && steps[1].key == "annotations" && steps[2].index < 0 {
		return textValue(c, v)
	}
	return v
}

// SetPath is jsonpathSet. When it reports false it has changed nothing.
func SetPath(c *run.Call, item value.Value, path string, v value.Value) bool {
	c.Step(len(path))
	steps, ok := parsePath(path)
	if !ok || len(steps) == 0 {
		return false
	}
	if _, typed := pointee(item).(*value.Struct); typed {
		v = AnnotationText(c, path, v)
	}
	for len(steps) > 1 {
		next := steps[0].child(item)
		if next == nil {
			break
		}
		item, steps = next, steps[1:]
	}
	for _, missing := range slices.Backward(steps[1:]) {
		if missing.index >= 0 {
			return false
		}
		parent := makeMap(c, types.AnyMap, 1)
		parent.Put(missing.key, v)
		v = parent
	}
	return steps[0].store(c, item, v)
}

func (s pathStep) store(c *run.Call, container, v value.Value) bool {
	writable := func(elem *types.Type, frozen bool) bool {
		if frozen {
			c.Abort("a watched object is read-only: deriveResource gives a changed copy")
		}
		return elem.Kind == types.KindAny || value.Is(v, elem)
	}
	switch container := container.(type) {
	case *value.Slice:
		if s.index >= 0 && s.index < len(container.Elems) && writable(container.Type.Elem, container.Frozen) {
			container.Elems[s.index] = v
			return true
		}
	case *value.Map:
		if s.index < 0 && container.HasStringKeys() && !container.IsNil() && writable(container.Type.Elem, container.Frozen()) {
			c.Alloc(entryBytes)
			container.Put(s.key, v)
			return true
		}
	}
	return false
}
