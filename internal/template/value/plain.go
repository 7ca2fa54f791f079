package value

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"haplab/internal/template/types"
)

// Plain says how FromPlain converts.
type Plain struct {
	// Frozen makes every slice and map read-only.
	Frozen bool
	// Floats makes every number a float64, as decoding JSON into an any does.
	Floats bool
	// Keys, if set, collects the keys of maps, so that all values share one copy of each. That copy stays in the
	// processor's cache, where a key in the text of its own object would not.
	Keys map[string]Value
}

func (how Plain) key(name string) Value {
	key, known := how.Keys[name]
	if !known {
		if key = name; how.Keys != nil {
			how.Keys[name] = key
		}
	}
	return key
}

// FromPlain converts plain data (map[string]any, []any and scalars) into an untyped value.
func FromPlain(data any, how Plain) Value {
	switch d := data.(type) {
	case map[string]any:
		m := NewMap(types.AnyMap, len(d))
		for key, v := range d {
			m.Set(how.key(key), FromPlain(v, how))
		}
		if how.Frozen {
			m.Freeze()
		}
		return m
	case []any:
		elems := make([]Value, len(d))
		for i, v := range d {
			elems[i] = FromPlain(v, how)
		}
		return &Slice{Type: types.AnySlice, Elems: elems, Frozen: how.Frozen}
	case int, int64, uint64:
		if how.Floats {
			f, _ := AsFloat(d)
			return f
		}
	}
	return data
}

// ToPlain returns the JSON form of v as plain data, with integers as int64.
func ToPlain(v Value) (any, error) {
	return jsonForm(v, func(members []member) any {
		object := make(map[string]any, len(members))
		for _, m := range members {
			object[m.name] = m.value
		}
		return object
	})
}

// JSON encodes v as encoding/json would encode the Go value.
func JSON(v Value) ([]byte, error) {
	form, err := jsonForm(v, func(members []member) any { return members })
	if err != nil {
		return nil, err
	}
	return appendJSON(nil, form)
}

// member is one name and value of a JSON object.
type member struct {
	name  string
	value any
}

// jsonForm reduces v to scalars, []any, and whatever object makes of each object's members in order.
func jsonForm(v Value, object func([]member) any) (any, error) {
	if IsNil(v) {
		return nil, nil
	}
	var members []member
	switch v := Basic(v).(type) {
	case *Pointer:
		return jsonForm(v.Load(), object)
	case *Slice:
		return jsonList(v, object)
	case *Map:
		if key := v.Type.Key; key.Kind != types.KindString && !key.IsInteger() {
			return nil, fmt.Errorf("json: unsupported type: %s", v.Type)
		}
		for _, e := range v.Entries() {
			members = append(members, member{Text(Basic(e.Key)), e.Value})
		}
		if v.Type.Key.IsInteger() {
			// Package json orders keys as text, so 10 comes before 2.
			slices.SortFunc(members, func(a, b member) int { return strings.Compare(a.name, b.name) })
		}
	case *Struct:
		members = structMembers(nil, v)
	case error:
	default:
		return jsonScalar(v)
	}
	for i := range members {
		var err error
		if members[i].value, err = jsonForm(members[i].value, object); err != nil {
			return nil, err
		}
	}
	return object(members), nil
}

func jsonList(s *Slice, object func([]member) any) (any, error) {
	if s.Type.Kind == types.KindSlice && s.Type.Elem.Kind == types.KindUint8 {
		return base64.StdEncoding.EncodeToString([]byte(charactersText(s))), nil
	}
	list := make([]any, len(s.Elems))
	for i, e := range s.Elems {
		var err error
		if list[i], err = jsonForm(e, object); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func jsonScalar(v Value) (any, error) {
	switch v := v.(type) {
	case string, bool:
		return v, nil
	case float32, float64:
		if f, _ := AsFloat(v); math.IsNaN(f) || math.IsInf(f, 0) {
			return nil, fmt.Errorf("json: unsupported value: %v", v)
		}
		return v, nil
	case *Object:
		if m, ok := v.Data.(json.Marshaler); ok {
			var data any
			encoded, err := m.MarshalJSON()
			if err == nil {
				err = json.Unmarshal(encoded, &data)
			}
			return data, err
		}
	}
	n, ok := AsInt(v)
	if !ok {
		return nil, fmt.Errorf("json: unsupported type: %s", TypeOf(v))
	}
	if n < 0 && TypeOf(v).IsUnsigned() {
		return uint64(n), nil
	}
	return n, nil
}

func structMembers(members []member, s *Struct) []member {
	for i, f := range s.Type.Fields {
		v := s.Fields[i]
		inner, isStruct := v.(*Struct)
		switch {
		case f.Embedded && f.JSON == "" && isStruct:
			members = structMembers(members, inner)
		case f.File != "", f.JSON == "-":
		case f.OmitEmpty && isEmpty(f.Type, v):
		case f.JSON != "":
			members = append(members, member{f.JSON, v})
		default:
			members = append(members, member{f.Name, v})
		}
	}
	return members
}

// isEmpty is the test of omitempty, which never leaves out a struct.
func isEmpty(t *types.Type, v Value) bool {
	switch t.Kind {
	case types.KindAny, types.KindError:
		return v == nil
	case types.KindStruct, types.KindOpaque:
		return false
	case types.KindArray:
		return t.Len == 0
	default:
		return !Truth(v)
	}
}

func appendJSON(b []byte, form any) ([]byte, error) {
	var err error
	switch form := form.(type) {
	case []any:
		b = append(b, '[')
		for i := 0; i < len(form) && err == nil; i++ {
			if i > 0 {
				b = append(b, ',')
			}
			b, err = appendJSON(b, form[i])
		}
		return append(b, ']'), err
	case []member:
		b = append(b, '{')
		for i := 0; i < len(form) && err == nil; i++ {
			if i > 0 {
				b = append(b, ',')
			}
			if b, err = appendJSON(b, form[i].name); err == nil {
				b, err = appendJSON(append(b, ':'), form[i].value)
			}
		}
		return append(b, '}'), err
	}
	scalar, err := json.Marshal(form)
	return append(b, scalar...), err
}
