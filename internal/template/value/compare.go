package value

import (
	"slices"

	"haplab/internal/template/types"
)

// Equal is Go's == on two interface values. ok is false where Go would panic: on two slices, maps or functions of one type.
func Equal(a, b Value) (equal, ok bool) {
	switch a := a.(type) {
	case Named:
		b, named := b.(Named)
		return named && types.Identical(a.Type, b.Type) && a.Value == b.Value, true
	case *Slice, *Struct, *Map, *Func, *Pointer, *Object:
		return equalComposites(a, b)
	}
	return a == b, true
}

func equalComposites(a, b Value) (equal, ok bool) {
	t := TypeOf(a)
	if !types.Identical(t, TypeOf(b)) {
		return false, true
	}
	if !t.IsComparable() {
		return false, false
	}
	switch a := a.(type) {
	case *Pointer:
		return a.Slot == b.(*Pointer).Slot && slices.Equal(a.Path, b.(*Pointer).Path), true
	case *Object:
		return a.Data == b.(*Object).Data, true
	}
	others := parts(b)
	for i, part := range parts(a) {
		if equal, ok = Equal(part, others[i]); !equal {
			return false, ok
		}
	}
	return true, true
}

// IsNil reports whether v is nil, or a nil slice, map, pointer, function or object.
func IsNil(v Value) bool {
	switch v := v.(type) {
	case nil:
		return true
	case *Slice:
		return v.Elems == nil
	case *Map:
		return v.table == nil
	case *Pointer:
		return v.Slot == nil
	case *Func:
		return v.Call == nil
	case *Object:
		return v.Data == nil
	}
	return false
}

// IsZero reports whether v is the zero value of its dynamic type. An empty slice or map that is not nil is not.
func IsZero(v Value) bool {
	switch v := v.(type) {
	case string:
		return v == ""
	case bool:
		return !v
	case Named:
		return IsZero(v.Value)
	case *Struct:
		for i, field := range v.Fields {
			if !isZeroOf(v.Type.Fields[i].Type, field) {
				return false
			}
		}
		return true
	case *Slice:
		if v.Type.Kind == types.KindArray {
			return !slices.ContainsFunc(v.Elems, func(e Value) bool { return !isZeroOf(v.Type.Elem, e) })
		}
		return v.Elems == nil
	}
	if f, ok := AsFloat(v); ok {
		return f == 0
	}
	return IsNil(v)
}

func isZeroOf(t *types.Type, v Value) bool {
	if t.IsInterface() {
		return v == nil
	}
	return IsZero(v)
}

// Truth is what if, not, and and or make of v.
func Truth(v Value) bool {
	switch v := v.(type) {
	case bool:
		return v
	case *Map:
		return v.Len() > 0
	case *Slice:
		if v.Type.Kind == types.KindSlice {
			return len(v.Elems) > 0
		}
	}
	return !IsZero(v)
}
