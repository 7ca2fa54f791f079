package schema

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// maxCells bounds the struct fields that one view may fill. A struct has a cell for every property
// of its schema, so a wide schema multiplies the size of small objects.
const maxCells = 32_000_000

// mismatch is a value that its schema's type cannot hold.
type mismatch struct {
	// path is built while the conversion unwinds.
	path    string
	problem string
}

func (m *mismatch) within(step string) *mismatch {
	m.path = step + m.path
	return m
}

// converter turns plain data into frozen values, as decoding its JSON into the type would.
type converter struct {
	cells int
	keys  map[string]value.Value
}

func (c *converter) object(data map[string]any, t *Type) (value.Value, error) {
	if t.shape == nil {
		return value.FromPlain(data, value.Plain{Frozen: true, Keys: c.keys}), nil
	}
	v, bad := c.convert(data, t.shape)
	if bad != nil {
		return nil, fmt.Errorf("%s %s", strings.TrimPrefix(bad.path, "."), bad.problem)
	}
	return frozenPointer(t.Elem, v), nil
}

func frozenPointer(t *types.Type, v value.Value) *value.Pointer {
	p := value.NewPointer(t, v)
	p.Frozen = true
	return p
}

func (c *converter) convert(data any, s *shape) (value.Value, *mismatch) {
	kind := s.typ.Kind
	switch {
	case data == nil:
		return s.zero, nil
	case kind == types.KindAny:
		return value.FromPlain(data, value.Plain{Frozen: true, Floats: true}), nil
	case kind == types.KindPointer:
		v, bad := c.convert(data, s.parts[0])
		return frozenPointer(s.typ, v), bad
	}
	switch d := data.(type) {
	case string:
		if kind == types.KindString {
			return data, nil
		}
	case bool:
		if kind == types.KindBool {
			return data, nil
		}
	case int64:
		switch {
		case kind == types.KindInt64:
			return data, nil
		case kind == types.KindFloat64:
			return float64(d), nil
		case s.quantity:
			return strconv.FormatInt(d, 10), nil
		}
	case float64:
		switch {
		case kind == types.KindFloat64:
			return data, nil
		case kind == types.KindInt64 && d == math.Trunc(d) && math.Abs(d) < 1<<63:
			return int64(d), nil
		case s.quantity:
			return strconv.FormatFloat(math.Round(d*1000), 'f', 0, 64) + "m", nil
		}
	case []any:
		if kind == types.KindSlice {
			return c.list(d, s)
		}
	case map[string]any:
		if kind == types.KindStruct {
			return c.structure(d, s)
		}
		if kind == types.KindMap {
			return c.mapping(d, s)
		}
	}
	return nil, &mismatch{problem: Mismatch(data, wanted(kind))}
}

func (c *converter) list(data []any, s *shape) (value.Value, *mismatch) {
	elems := make([]value.Value, len(data))
	for i, item := range data {
		var bad *mismatch
		if elems[i], bad = c.convert(item, s.parts[0]); bad != nil {
			return nil, bad.within("[" + strconv.Itoa(i) + "]")
		}
	}
	return &value.Slice{Type: s.typ, Elems: elems, Frozen: true}, nil
}

func (c *converter) structure(data map[string]any, s *shape) (value.Value, *mismatch) {
	if len(data) == 0 {
		return s.zero, nil
	}
	if c.cells += len(s.parts); c.cells > maxCells {
		return nil, &mismatch{problem: fmt.Sprintf("takes the store past the limit of %d typed fields in one render", maxCells)}
	}
	fields := make([]value.Value, len(s.parts))
	for i, part := range s.parts {
		key := s.typ.Fields[i].JSON
		var bad *mismatch
		if fields[i], bad = c.convert(data[key], part); bad != nil {
			return nil, bad.within(Step(key))
		}
	}
	return &value.Struct{Type: s.typ, Fields: fields}, nil
}

func (c *converter) mapping(data map[string]any, s *shape) (value.Value, *mismatch) {
	m := value.NewMap(s.typ, len(data))
	keys := slices.AppendSeq(make([]string, 0, 8), maps.Keys(data))
	slices.Sort(keys)
	for _, key := range keys {
		v, bad := c.convert(data[key], s.parts[0])
		if bad != nil {
			return nil, bad.within(Step(key))
		}
		m.Put(key, v)
	}
	return m.Freeze(), nil
}

func wanted(kind types.Kind) string {
	switch kind {
	case types.KindString:
		return "string"
	case types.KindInt64:
		return "integer"
	case types.KindFloat64:
		return "number"
	case types.KindBool:
		return "boolean"
	case types.KindSlice:
		return "array"
	default:
		return "object"
	}
}

// Step writes a key as the next step of a field's path in a message.
func Step(key string) string {
	if key == "" || strings.ContainsAny(key, ".[] '\"\n") {
		return "[" + strconv.Quote(key) + "]"
	}
	return "." + key
}

// Mismatch ends a sentence about a field that holds data where the schema has another OpenAPI type.
func Mismatch(data any, want string) string {
	got, advice := "a mapping", ""
	switch data := data.(type) {
	case string:
		got = fmt.Sprintf("the string %.40q", data)
	case []any:
		got = "a list"
	case bool:
		got, advice = "the boolean "+strconv.FormatBool(data), ": put it in quotes"
	case int64, float64:
		got, advice = fmt.Sprint("the number ", data), ": put it in quotes"
	}
	switch want {
	case "string":
		want = "a string" + advice
	case "array":
		want = "a list"
	case "object":
		want = "a mapping"
	case "integer":
		want = "an integer"
	default:
		want = "a " + want
	}
	return "is " + got + ", but the schema wants " + want
}
