package value

import (
	"unicode/utf8"

	"haplab/internal/template/types"
)

// Convert is Go's conversion to(v). It fails when v's type is not convertible, or a slice is too short for an array.
func Convert(v Value, to *types.Type) (Value, bool) {
	from := TypeOf(v)
	switch {
	case !types.Convertible(from, to):
		return nil, false
	case v == nil:
		return Zero(to), true
	case to.IsInterface(), types.Identical(from, to):
		return v, true
	case to.IsFloat(), to.IsInteger() && from.IsFloat():
		f, _ := AsFloat(v)
		return FromFloat(to, f), true
	case to.IsInteger():
		n, _ := AsInt(v)
		return FromInt(to, n), true
	case to.Kind == types.KindString && from.Kind != types.KindString:
		return Define(to, charactersText(v)), true
	case to.IsScalar():
		return Define(to, Basic(v)), true
	case from.Kind == types.KindString:
		return characters(Basic(v).(string), to), true
	}
	return retype(v, to)
}

func retype(v Value, to *types.Type) (Value, bool) {
	switch v := v.(type) {
	case *Slice:
		if to.Kind != types.KindArray {
			return &Slice{Type: to, Elems: v.Elems, Frozen: v.Frozen}, true
		}
		if len(v.Elems) < to.Len {
			return nil, false
		}
		return &Slice{Type: to, Elems: copyAll(v.Elems[:to.Len], to.Elem.HasArray())}, true
	case *Map:
		return &Map{Type: to, table: v.table}, true
	case *Struct:
		return &Struct{Type: to, Fields: v.Fields}, true
	case *Pointer:
		return &Pointer{Type: to, Slot: v.Slot, Path: v.Path, Frozen: v.Frozen}, true
	case *Func:
		return &Func{Type: to, Call: v.Call, Closure: v.Closure}, true
	}
	return nil, false
}

// charactersText turns a code point, or a slice of bytes or runes, into a string.
func charactersText(v Value) string {
	if n, ok := AsInt(v); ok {
		if n < 0 || n > utf8.MaxRune {
			n = utf8.RuneError
		}
		return string(rune(n))
	}
	s := v.(*Slice)
	text := make([]byte, 0, len(s.Elems))
	for _, e := range s.Elems {
		if n, _ := AsInt(e); s.Type.Elem.Kind == types.KindUint8 {
			text = append(text, byte(n))
		} else {
			text = utf8.AppendRune(text, rune(n))
		}
	}
	return string(text)
}

func characters(s string, to *types.Type) *Slice {
	elems := make([]Value, 0, len(s))
	if to.Elem.Kind == types.KindUint8 {
		for i := range len(s) {
			elems = append(elems, FromInt(to.Elem, int64(s[i])))
		}
	} else {
		for _, r := range s {
			elems = append(elems, FromInt(to.Elem, int64(r)))
		}
	}
	return NewSlice(to, elems)
}

// FromAny is the implicit conversion of the content of an any to the type to. A composite becomes
// a string by way of Text, so it must have been weighed.
func FromAny(v Value, to *types.Type) (Value, bool) {
	if v == nil {
		return Zero(to), true
	}
	if to.Kind == types.KindString {
		if s, ok := AsString(v); ok {
			return Define(to, s), true
		}
		return Define(to, Text(v)), true
	}
	if m, ok := v.(*Map); ok && types.Identical(m.Type, untypedGroups) && types.Identical(to, types.AnyMap) {
		copied := NewMap(to, m.Len())
		for _, e := range m.Entries() {
			copied.Set(e.Key, e.Value)
		}
		return copied, true
	}
	return Convert(v, to)
}

// untypedGroups is what group_by makes of a []any. In February 2026 it made a map[string]any, and
// HAPTIC's libraries of that time still hand it to variables of that type by way of an any.
var untypedGroups = types.MapOf(types.String, types.AnySlice)
