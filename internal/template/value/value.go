// Package value holds the values of running templates.
//
// A Value always tells its own dynamic type, so putting one into an any costs nothing:
//
//	nil any, nil error          nil
//	predeclared scalar types    the Go value: bool, string, int, int64, uint8, float64, ...
//	types defined on a scalar   Named
//	non-nil error               a Go error
//	slices and arrays           *Slice
//	maps, structs               *Map, *Struct
//	pointers, functions         *Pointer, *Func
//	host objects                *Object
//
// A nil slice, map, pointer, function or object is never a nil Go pointer: it is Zero of its type.
//
// Structs are immutable, so they are shared rather than copied, and assigning to a field replaces the struct.
// Slices, maps and pointers can be Frozen, which makes a write through them a render error. That is how watched
// objects are shared between renders.
//
// A template can build cyclic or enormous values. Whatever walks a whole value (Equal, Text, JSON, ToPlain,
// a composite map key) needs a successful Weigh first; run.Thread.ChargeTree does that.
package value

import "haplab/internal/template/types"

// Value is a template's value, in one of the forms that the package comment lists.
type Value = any

// Tuple holds the results of a call that has several.
type Tuple []Value

// Named is a scalar of a defined type.
type Named struct {
	Type *types.Type
	// Value has the underlying predeclared type.
	Value Value
}

// Slice is a slice or an array. The header of a slice never changes once it is shared; its elements may.
type Slice struct {
	Type *types.Type
	// Elems is nil only for a nil slice.
	Elems  []Value
	Frozen bool
}

// NewSlice returns a non-nil slice of type t that owns elems.
func NewSlice(t *types.Type, elems []Value) *Slice {
	if elems == nil {
		elems = []Value{}
	}
	return &Slice{Type: t, Elems: elems}
}

// Strings returns a []string.
func Strings(list []string) *Slice {
	elems := make([]Value, len(list))
	for i, s := range list {
		elems[i] = s
	}
	return NewSlice(types.StringSlice, elems)
}

// Struct is an immutable struct, with one value for each of its type's fields.
type Struct struct {
	Type   *types.Type
	Fields []Value
}

// With returns a copy of s in which the field reached by path is v.
func (s *Struct) With(path []int, v Value) *Struct {
	fields := append([]Value(nil), s.Fields...)
	if len(path) > 1 {
		v = fields[path[0]].(*Struct).With(path[1:], v)
	}
	fields[path[0]] = v
	return &Struct{Type: s.Type, Fields: fields}
}

// Pointer points to the variable or element Slot, or to a field of the struct that it holds.
type Pointer struct {
	Type *types.Type
	// Slot is nil for a nil pointer.
	Slot *Value
	// Path leads from the struct in Slot to the field pointed to.
	Path   []int
	Frozen bool
}

// NewPointer returns a pointer of type t to a new variable that holds v.
func NewPointer(t *types.Type, v Value) *Pointer {
	both := &struct {
		Pointer
		variable Value
	}{variable: v}
	both.Type, both.Slot = t, &both.variable
	return &both.Pointer
}

// Load returns what the non-nil pointer p points to.
func (p *Pointer) Load() Value {
	v := *p.Slot
	for _, i := range p.Path {
		v = v.(*Struct).Fields[i]
	}
	return v
}

// Store writes through p, which must be neither nil nor frozen.
func (p *Pointer) Store(v Value) {
	if len(p.Path) > 0 {
		v = (*p.Slot).(*Struct).With(p.Path, v)
	}
	*p.Slot = v
}

// Func is a function or macro. It belongs to the run that made it.
type Func struct {
	Type *types.Type
	// Call is nil for a nil function. It takes variadic arguments as one slice, does not keep args, and
	// returns nil for no result or a Tuple for several.
	Call func(args []Value) Value
	// Closure is the compiler's own record of the function, for calls that avoid boxing.
	Closure any
}

// Object is a value of an opaque type. It is nil when Data is. Data must be comparable with ==.
// If Data has a String or MarshalJSON method, that is the object's text or JSON.
type Object struct {
	Type *types.Type
	Data any
}

// Zero returns the zero value of t.
func Zero(t *types.Type) Value {
	if t.IsInterface() {
		return nil
	}
	if v := t.Zero.Load(); v != nil {
		return v
	}
	v := newZero(t)
	if v != nil && !t.HasArray() {
		t.Zero.Store(v)
	}
	return v
}

func newZero(t *types.Type) Value {
	switch t.Kind {
	case types.KindBool:
		return Define(t, false)
	case types.KindString:
		return Define(t, "")
	case types.KindSlice:
		return &Slice{Type: t}
	case types.KindArray:
		elems := make([]Value, t.Len)
		for i := range elems {
			elems[i] = Zero(t.Elem)
		}
		return &Slice{Type: t, Elems: elems}
	case types.KindMap:
		return &Map{Type: t}
	case types.KindPointer:
		return &Pointer{Type: t}
	case types.KindFunc:
		return &Func{Type: t}
	case types.KindOpaque:
		return &Object{Type: t}
	case types.KindStruct:
		fields := make([]Value, len(t.Fields))
		for i := range fields {
			fields[i] = Zero(t.Fields[i].Type)
		}
		return &Struct{Type: t, Fields: fields}
	default:
		if t.IsNumeric() {
			return FromInt(t, 0)
		}
		return nil
	}
}

// Copy returns v as assignment copies it. Only arrays are mutable in place, so only values
// whose type HasArray need this.
func Copy(v Value) Value {
	switch v := v.(type) {
	case *Slice:
		if v.Type.Kind == types.KindArray {
			return &Slice{Type: v.Type, Elems: copyAll(v.Elems, v.Type.Elem.HasArray())}
		}
	case *Struct:
		if v.Type.HasArray() {
			return &Struct{Type: v.Type, Fields: copyAll(v.Fields, true)}
		}
	}
	return v
}

func copyAll(values []Value, deep bool) []Value {
	copied := append([]Value{}, values...)
	if deep {
		for i, v := range copied {
			copied[i] = Copy(v)
		}
	}
	return copied
}

// TypeOf returns the dynamic type of v: types.Nil for nil, types.Error for any error.
func TypeOf(v Value) *types.Type {
	switch v := v.(type) {
	case nil:
		return types.Nil
	case Named:
		return v.Type
	case *Slice:
		return v.Type
	case *Map:
		return v.Type
	case *Struct:
		return v.Type
	case *Pointer:
		return v.Type
	case *Func:
		return v.Type
	case *Object:
		return v.Type
	}
	return scalarType(v)
}

// Is reports whether the assertion v.(t) holds.
func Is(v Value, t *types.Type) bool {
	switch t.Kind {
	case types.KindAny:
		return v != nil
	case types.KindError:
		_, ok := v.(error)
		return ok
	default:
		return types.Identical(TypeOf(v), t)
	}
}

// Freeze makes v read-only at every depth, and returns it. It must hold no cycle.
func Freeze(v Value) Value {
	switch v := v.(type) {
	case *Slice:
		if v.Elems != nil {
			v.Frozen = true
		}
	case *Map:
		for _, entry := range v.Freeze().Entries() {
			Freeze(entry.Value)
		}
	case *Pointer:
		if v.Slot != nil {
			v.Frozen = true
			Freeze(v.Load())
		}
	}
	for _, part := range parts(v) {
		Freeze(part)
	}
	return v
}
