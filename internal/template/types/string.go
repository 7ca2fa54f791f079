package types

import (
	"strconv"
	"strings"
)

// longestName is the length after which a type's description is cut short.
const longestName = 160

// String describes t as a template would write it.
func (t *Type) String() string {
	var b strings.Builder
	t.describe(&b)
	return b.String()
}

func (t *Type) describe(b *strings.Builder) {
	switch {
	case t.Note.Label != "":
		b.WriteString(t.Note.Label)
	case t.Name != "":
		b.WriteString(t.Name)
	case b.Len() > longestName:
		b.WriteString("…")
	case t.Kind == KindStruct:
		t.describeStruct(b)
	case t.Kind == KindTuple:
		describeList(b, t.Results, false)
	case t.Kind == KindFunc:
		b.WriteString("func")
		describeList(b, t.Params, t.Variadic)
		if len(t.Results) > 0 {
			b.WriteByte(' ')
			TupleOf(t.Results...).describe(b)
		}
	default:
		t.describePrefix(b)
		t.Elem.describe(b)
	}
}

func (t *Type) describePrefix(b *strings.Builder) {
	switch t.Kind {
	case KindSlice:
		b.WriteString("[]")
	case KindArray:
		b.WriteString("[" + strconv.Itoa(t.Len) + "]")
	case KindMap:
		b.WriteString("map[")
		t.Key.describe(b)
		b.WriteByte(']')
	default:
		b.WriteByte('*')
	}
}

func (t *Type) describeStruct(b *strings.Builder) {
	b.WriteString("struct{")
	for i, f := range t.Fields {
		if i > 0 {
			b.WriteString("; ")
		}
		if b.Len() > longestName {
			b.WriteString("…")
			break
		}
		if !f.Embedded {
			b.WriteString(f.Name + " ")
		}
		f.Type.describe(b)
	}
	b.WriteByte('}')
}

func describeList(b *strings.Builder, list []*Type, variadic bool) {
	b.WriteByte('(')
	for i, t := range list {
		if i > 0 {
			b.WriteString(", ")
		}
		if variadic && i == len(list)-1 {
			b.WriteString("...")
			t = t.Elem
		}
		t.describe(b)
	}
	b.WriteByte(')')
}
