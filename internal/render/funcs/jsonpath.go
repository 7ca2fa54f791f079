package funcs

import (
	"slices"

	"haplab/internal/base/plain"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// parsePath reads a path that names one place, and so has no [*].
func parsePath(path string) (steps []plain.Step, ok bool) {
	steps, ok = plain.ParsePath(path)
	return steps, ok && !slices.Contains(steps, plain.Step{Index: plain.AnyElement})
}

// childAt takes one step, reading a struct as its JSON form would be read.
func childAt(v value.Value, s plain.Step) value.Value {
	switch v := pointee(v).(type) {
	case *value.Slice:
		if s.Index >= 0 && s.Index < len(v.Elems) {
			return v.Elems[s.Index]
		}
	case *value.Map:
		if s.Index < 0 && v.HasStringKeys() {
			child, _ := v.Lookup(s.Key)
			return child
		}
	case *value.Struct:
		i := slices.IndexFunc(v.Type.Fields, func(f types.Field) bool { return f.File == "" && jsonName(f) == s.Key })
		if s.Index >= 0 || i < 0 {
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
		v = childAt(v, steps[i])
	}
	if typed {
		return value.FromPlain(Plain(c, v), value.Plain{Floats: true})
	}
	return v
}

// AnnotationText gives what deriveResource stores for v at a path: its text for an annotation, and else v itself.
func AnnotationText(c *run.Call, path string, v value.Value) value.Value {
	steps, ok := parsePath(path)
	if ok && len(steps) == 3 && steps[0].Key == "metadata" && steps[1].Key == "annotations" && steps[2].Index < 0 {
		return textValue(c, v)
	}
	return v
}

// SetPath is jsonpathSet. When it reports false it has changed nothing.
func SetPath(c *run.Call, item value.Value, path string, v value.Value) bool {
	c.Step(len(path))
	steps, ok := parsePath(path)
	if !ok {
		return false
	}
	if _, typed := pointee(item).(*value.Struct); typed {
		v = AnnotationText(c, path, v)
	}
	for len(steps) > 1 {
		next := childAt(item, steps[0])
		if next == nil {
			break
		}
		item, steps = next, steps[1:]
	}
	for _, missing := range slices.Backward(steps[1:]) {
		if missing.Index >= 0 {
			return false
		}
		parent := makeMap(c, types.AnyMap, 1)
		parent.Put(missing.Key, v)
		v = parent
	}
	return storeAt(c, item, steps[0], v)
}

func storeAt(c *run.Call, container value.Value, s plain.Step, v value.Value) bool {
	writable := func(elem *types.Type, frozen bool) bool {
		if frozen {
			c.Abort("a watched object is read-only: deriveResource gives a changed copy")
		}
		return elem.Kind == types.KindAny || value.Is(v, elem)
	}
	switch container := container.(type) {
	case *value.Slice:
		if s.Index >= 0 && s.Index < len(container.Elems) && writable(container.Type.Elem, container.Frozen) {
			container.Elems[s.Index] = v
			return true
		}
	case *value.Map:
		if s.Index < 0 && container.HasStringKeys() && !container.IsNil() && writable(container.Type.Elem, container.Frozen()) {
			c.Alloc(entryBytes)
			container.Put(s.Key, v)
			return true
		}
	}
	return false
}
