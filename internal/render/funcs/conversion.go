package funcs

import (
	"fmt"
	"math"
	"strconv"

	"haplab/internal/base/cost"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

func conversion() Topic {
	return Topic{
		Title: "Conversion",
		Intro: "The *text* of a value is what `tostring` gives. A function that takes `any` where it wants a string uses the text.",
		Funcs: []*run.Func{
			withShortcut(tostringShortcut, fn("tostring", "(v any) string", "Gives the text of a scalar, of a pointer to one or of an error, and \"\" for nil. Fails for a map, slice or struct.",
				func(c *run.Call) value.Value { return textValue(c, c.Args[0]) })),
			fn("toint", "(v any) int", "Converts a number, a pointer to one or a string of digits. Gives 0 for anything else.",
				func(c *run.Call) value.Value { return toInt(c, c.Args[0]) }),
			fn("tofloat", "(v any) (float64, error)", "Converts a number, a pointer to one or a numeric string. Nil gives 0.", toFloat),
			fn("toSlice", "(v any) []any", "Copies the elements of any slice. Gives an empty slice for nil, and a nil slice for anything else.",
				func(c *run.Call) value.Value {
					if !isSliceOrNil(c.Args[0]) {
						return value.Zero(types.AnySlice)
					}
					return sliceOf(c, types.AnySlice, elements(c, c.Args[0]))
				}),
			fn("toStringSlice", "(v any) []string", "Gives the text of each element of a []any or []string, and none for anything else.",
				func(c *run.Call) value.Value {
					if !isList(c.Args[0]) {
						return value.Strings(nil)
					}
					return stringsOf(c, textsOf(c, elements(c, c.Args[0])))
				}),
			fn("to_str_map", "(v any) map[string]string", "Copies a map with each value as text, so typed and untyped labels read alike. Gives a nil map for anything else.", toStringMap),
		},
	}
}

// textValue is textOf for a result. It keeps a string's box, and so allocates nothing for one.
func textValue(c *run.Call, v value.Value) value.Value {
	if _, isString := v.(string); isString {
		return v
	}
	return textOf(c, v)
}

// numberBehind follows a pointer to a number.
func numberBehind(v value.Value) value.Value {
	if p, ok := v.(*value.Pointer); ok && p.Type.Elem.IsNumeric() {
		return pointee(p)
	}
	return v
}

func toInt(c *run.Call, v value.Value) int {
	switch v := numberBehind(v).(type) {
	case int:
		return v
	case int64:
		return int(v)
	case float32, float64:
		if f, _ := value.AsFloat(v); math.Abs(f) < math.MaxInt64 {
			return int(f)
		}
	case string:
		c.Step(len(v) / mappedPerStep)
		if n, err := strconv.Atoi(v); err == nil {
			return n
		}
	}
	return 0
}

func toFloat(c *run.Call) value.Value {
	v := numberBehind(c.Args[0])
	if f, ok := value.AsFloat(v); ok || v == nil {
		return value.Tuple{f, nil}
	}
	s, ok := v.(string)
	if !ok {
		return failure(c, fmt.Errorf("cannot convert a %s to a float", value.TypeOf(v)))
	}
	c.Step(cost.ParseFloat(s))
	f, err := strconv.ParseFloat(s, 64)
	return results(c, f, err)
}

func toStringMap(c *run.Call) value.Value {
	list, ok := entries(c, c.Args[0])
	if !ok || value.IsNil(c.Args[0]) {
		return value.Zero(types.StringMap)
	}
	m := makeMap(c, types.StringMap, len(list))
	for _, e := range list {
		put(c, m, e.Name, textValue(c, e.Value))
	}
	return m
}

// put stores an entry, and charges for hashing its key.
func put(c *run.Call, m *value.Map, key string, v value.Value) {
	c.Step(len(key) / scannedPerStep)
	m.Put(key, v)
}

// sliceOf gives a new slice of type t that holds copies of items.
func sliceOf(c *run.Call, t *types.Type, items []value.Value) *value.Slice {
	cells := 1
	if t.Elem.HasArray() {
		cells = t.Elem.Cells()
	}
	makeSlots(c.Thread, product(len(items), cells))
	copied := append(make([]value.Value, 0, len(items)), items...)
	if t.Elem.HasArray() {
		for i, item := range copied {
			copied[i] = value.Copy(item)
		}
	}
	return value.NewSlice(t, copied)
}
