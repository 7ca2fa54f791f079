package funcs

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// A format reads text into a tree of map[string]any, []any and scalars.
type format struct {
	read func(c *run.Call, text string) (any, error)
	// field reports whether a key belongs to a struct's field.
	field func(f types.Field, key string) bool
}

// A yamlScalar is a value that is not a string, with the text that a string variable would get for it.
type yamlScalar struct {
	value value.Value
	text  string
}

func unmarshal(f format) func(*run.Call) value.Value {
	return func(c *run.Call) value.Value {
		p, isPointer := c.Args[1].(*value.Pointer)
		if !isPointer || p.Slot == nil {
			return errors.New(c.Func.Name + ": the second argument must be a pointer to a variable, such as &v")
		}
		if p.Frozen {
			c.Abort("a watched object is read-only")
		}
		v, err := f.decode(c, c.String(0), p.Type.Elem)
		if err != nil {
			return errorValue(c, fmt.Errorf("%s: %w", c.Func.Name, err))
		}
		p.Store(v)
		return nil
	}
}

func (f format) decode(c *run.Call, text string, t *types.Type) (value.Value, error) {
	data, err := f.read(c, text)
	if err != nil {
		return nil, err
	}
	return f.build(c, data, t)
}

// build makes a value of type t from data.
func (f format) build(c *run.Call, data any, t *types.Type) (value.Value, error) {
	makeSlots(c.Thread, 2*t.Cells())
	if data == nil {
		return value.Zero(t), nil
	}
	if t.Kind == types.KindPointer {
		v, err := f.build(c, data, t.Elem)
		return value.NewPointer(t, v), err
	}
	switch data := data.(type) {
	case map[string]any:
		if t.Kind == types.KindStruct {
			return f.buildStruct(c, data, t)
		}
		return f.buildMap(c, data, concrete(t, types.AnyMap))
	case []any:
		return f.buildSlice(c, data, concrete(t, types.AnySlice))
	case json.Number:
		n, err := jsonNumber(data, t)
		if err != nil {
			return nil, mismatch("the number "+data.String(), t)
		}
		return buildScalar(n, t)
	case yamlScalar:
		if t.Kind == types.KindString {
			return value.Define(t, data.text), nil
		}
		return buildScalar(data.value, t)
	case string:
		if t.Kind == types.KindSlice && t.Elem.Kind == types.KindUint8 {
			makeSlots(c.Thread, len(data))
			bytes, err := base64.StdEncoding.DecodeString(data)
			v, _ := value.Convert(string(bytes), t)
			return v, err
		}
	}
	return buildScalar(data, t)
}

func concrete(t, forAny *types.Type) *types.Type {
	if t.Kind == types.KindAny {
		return forAny
	}
	return t
}

func mismatch(what string, t *types.Type) error {
	return fmt.Errorf("cannot unmarshal %s into a value of type %s", what, t)
}

func buildScalar(v value.Value, t *types.Type) (value.Value, error) {
	from := value.TypeOf(v)
	if t.Kind == types.KindAny || from.Kind == t.Kind || from.IsNumeric() && t.IsNumeric() {
		converted, _ := value.Convert(v, t)
		before, _ := value.AsFloat(v)
		if after, _ := value.AsFloat(converted); !t.IsInteger() || after == before {
			return converted, nil
		}
	}
	return nil, mismatch("a "+from.String(), t)
}

func (f format) buildSlice(c *run.Call, items []any, t *types.Type) (value.Value, error) {
	var result *value.Slice
	switch t.Kind {
	case types.KindSlice:
		makeSlots(c.Thread, len(items))
		result = value.NewSlice(t, make([]value.Value, len(items)))
	case types.KindArray:
		result, items = value.Zero(t).(*value.Slice), items[:min(len(items), t.Len)]
	default:
		return nil, mismatch("a list", t)
	}
	for i, item := range items {
		var err error
		if result.Elems[i], err = f.build(c, item, t.Elem); err != nil {
			return nil, err
		}
	}
	return result, nil
}

func (f format) buildMap(c *run.Call, data map[string]any, t *types.Type) (value.Value, error) {
	if t.Kind != types.KindMap {
		return nil, mismatch("a mapping", t)
	}
	result := makeMap(c, t, len(data))
	for _, name := range sortedKeys(c, data) {
		var key any = name
		if _, err := strconv.ParseInt(name, 10, 64); err == nil && t.Key.IsInteger() {
			key = json.Number(name)
		}
		k, keyErr := f.build(c, key, t.Key)
		v, err := f.build(c, data[name], t.Elem)
		if err = errors.Join(keyErr, err); err != nil {
			return nil, err
		}
		result.Set(k, v)
	}
	return result, nil
}

func (f format) buildStruct(c *run.Call, data map[string]any, t *types.Type) (value.Value, error) {
	fields, names := slices.Clone(value.Zero(t).(*value.Struct).Fields), sortedKeys(c, data)
	c.Step(product(len(fields), len(names)))
	for i, field := range t.Fields {
		var err error
		at := slices.IndexFunc(names, func(name string) bool { return f.field(field, name) })
		switch {
		case field.File != "":
		case at >= 0:
			fields[i], err = f.build(c, data[names[at]], field.Type)
		case field.Embedded && field.Type.Kind == types.KindStruct:
			fields[i], err = f.build(c, data, field.Type)
		}
		if err != nil {
			return nil, err
		}
	}
	return &value.Struct{Type: t, Fields: fields}, nil
}

func sortedKeys(c *run.Call, data map[string]any) []string {
	chargeSort(c, len(data))
	return slices.Sorted(maps.Keys(data))
}
