package types

// Assignable reports whether Go lets a value of type from be assigned to a variable of type to.
// The implicit conversion of any is the checker's affair.
func Assignable(from, to *Type) bool {
	switch {
	case Identical(from, to):
		return true
	case from.Kind == KindTuple:
		return false
	case from.Kind == KindNil:
		return to.IsNilable()
	case to.Kind == KindAny:
		return true
	case to.Kind == KindError:
		return from.Kind == KindError
	}
	return (from.Name == "" || to.Name == "") && Identical(from.Underlying(), to.Underlying())
}

// Convertible reports whether Go allows the conversion to(x) of a value x of type from.
func Convertible(from, to *Type) bool {
	switch {
	case Assignable(from, to), sameShape(from.Underlying(), to.Underlying()):
		return true
	case from.IsNumeric() && to.IsNumeric():
		return true
	case to.Kind == KindString:
		return from.IsInteger() || isCharacters(from)
	case from.Kind == KindString:
		return isCharacters(to)
	case from.Kind == KindPointer && to.Kind == KindPointer:
		return Identical(from.Elem.Underlying(), to.Elem.Underlying())
	case from.Kind == KindSlice && to.Kind == KindArray:
		return Identical(from.Elem, to.Elem)
	}
	return false
}

func isCharacters(t *Type) bool {
	return t.Kind == KindSlice && (t.Elem.Kind == KindUint8 || t.Elem.Kind == KindInt32)
}

// sameShape is Identical, but for the tags of a struct's own fields.
func sameShape(a, b *Type) bool {
	if a.Kind != KindStruct || b.Kind != KindStruct || len(a.Fields) != len(b.Fields) {
		return Identical(a, b)
	}
	for i, f := range a.Fields {
		g := b.Fields[i]
		if f.Name != g.Name || f.File != g.File || f.Embedded != g.Embedded || !Identical(f.Type, g.Type) {
			return false
		}
	}
	return true
}
