package value

import (
	"fmt"
	"io"
	"strconv"
	"time"

	"haplab/internal/template/types"
)

// Shown returns what {{ v }} writes. ok is false for a value that cannot be shown.
func Shown(v Value) (text string, ok bool) {
	switch v := v.(type) {
	case nil:
		return "", true
	case string:
		return v, true
	case bool:
		return strconv.FormatBool(v), true
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64), true
	case float32:
		return strconv.FormatFloat(float64(v), 'f', -1, 32), true
	case Named:
		if types.Identical(v.Type, types.Duration) {
			return time.Duration(v.Value.(int64)).String(), true
		}
		return Shown(v.Value)
	case error:
		return v.Error(), true
	case *Object:
		if s, ok := v.Data.(fmt.Stringer); ok {
			return s.String(), true
		}
		return "", false
	case *Pointer:
		if elem := v.Type.Elem; !elem.IsScalar() && elem.Kind != types.KindOpaque && elem.Kind != types.KindError {
			return "", false
		}
		if v.Slot == nil {
			return "", true
		}
		return Shown(v.Load())
	}
	n, ok := AsInt(v)
	if !ok {
		return "", false
	}
	if n < 0 && TypeOf(v).IsUnsigned() {
		return strconv.FormatUint(uint64(n), 10), true
	}
	return strconv.FormatInt(n, 10), true
}

// Text returns Go's %v form of v.
func Text(v Value) string {
	switch v := v.(type) {
	case string:
		return v
	case int:
		return strconv.Itoa(v)
	case int64:
		return strconv.FormatInt(v, 10)
	}
	return fmt.Sprint(Printable(v))
}

// Printable returns what to hand to package fmt so that it prints v as it would the Go value, under every verb but %T and %p.
func Printable(v Value) any {
	return printable(v, true)
}

func printable(v Value, top bool) any {
	switch v := v.(type) {
	case Named:
		if types.Identical(v.Type, types.Duration) {
			return time.Duration(v.Value.(int64))
		}
		return v.Value
	case *Object:
		if s, ok := v.Data.(fmt.Stringer); ok {
			return s
		}
		return composite{v, top}
	case *Slice:
		if v.Type.Elem.Kind == types.KindUint8 {
			return []byte(charactersText(v))
		}
		return composite{v, top}
	case *Map, *Struct, *Pointer, *Func:
		return composite{v, top}
	}
	return v
}

type composite struct {
	value Value
	// top is set for an operand itself: as in Go, a pointer inside one is not followed.
	top bool
}

// Address stands for every address, so that output never depends on memory layout.
const Address = "0xc000000000"

// Format implements fmt.Formatter.
func (c composite) Format(f fmt.State, verb rune) {
	format := fmt.FormatString(f, verb)
	write := func(s string) { _, _ = io.WriteString(f, s) }
	goSyntax := verb == 'v' && f.Flag('#')
	opening, between, closing, null := "[", " ", "]", "<nil>"
	switch t := TypeOf(c.value); {
	case goSyntax:
		opening, between, closing, null = goTypeName(t)+"{", ", ", "}", "interface {}(nil)"
	case t.Kind == types.KindMap:
		opening = "map["
	case t.Kind == types.KindStruct:
		opening, closing = "{", "}"
	}
	if goSyntax && IsNil(c.value) {
		name := goTypeName(TypeOf(c.value))
		if name[0] == '*' {
			name = "(" + name + ")"
		}
		write(name + "(nil)")
		return
	}
	part := func(separator string, v Value) {
		write(separator)
		if v == nil {
			write(null)
		} else {
			_, _ = fmt.Fprintf(f, format, printable(v, false))
		}
	}
	gap := ""
	switch v := c.value.(type) {
	case *Slice:
		write(opening)
		for _, e := range v.Elems {
			part(gap, e)
			gap = between
		}
		write(closing)
	case *Map:
		write(opening)
		for _, e := range v.Entries() {
			part(gap, e.Key)
			part(":", e.Value)
			gap = between
		}
		write(closing)
	case *Struct:
		write(opening)
		for i, field := range v.Fields {
			if goSyntax || verb == 'v' && f.Flag('+') {
				gap += v.Type.Fields[i].Name + ":"
			}
			part(gap, field)
			gap = between
		}
		write(closing)
	default:
		switch p, isPointer := v.(*Pointer); {
		case IsNil(v):
			write("<nil>")
		case isPointer && c.top && isContainer(p.Type.Elem):
			part("&", p.Load())
		default:
			write(Address)
		}
	}
}

func isContainer(t *types.Type) bool {
	return t.Kind == types.KindStruct || t.Kind == types.KindSlice || t.Kind == types.KindArray || t.Kind == types.KindMap
}

// GoTypeName returns what Go's %T prints for v.
func GoTypeName(v Value) string {
	if v == nil {
		return "<nil>"
	}
	return goTypeName(TypeOf(v))
}

func goTypeName(t *types.Type) string {
	switch {
	case t.Kind == types.KindAny && !t.IsDefined():
		return "interface {}"
	case t.Name != "":
		return t.Name
	case t.Kind == types.KindSlice:
		return "[]" + goTypeName(t.Elem)
	case t.Kind == types.KindMap:
		return "map[" + t.Key.String() + "]" + goTypeName(t.Elem)
	}
	return t.String()
}
