// Package types describes the static types of the template language.
//
// Types are immutable once built. Identity is structural, as in Go: compare with Identical, never with ==.
package types

import "sync/atomic"

// Kind is the shape of a type's underlying type.
type Kind uint8

// The kinds.
const (
	KindInvalid Kind = iota
	KindBool
	KindInt
	KindInt8
	KindInt16
	KindInt32
	KindInt64
	KindUint
	KindUint8
	KindUint16
	KindUint32
	KindUint64
	KindUintptr
	KindFloat32
	KindFloat64
	KindString
	KindAny
	KindError
	KindSlice
	KindArray
	KindMap
	KindPointer
	KindFunc
	KindStruct
	// KindOpaque is a value supplied by the host, known only through its declared members.
	KindOpaque
	// KindTuple is the type of a call with no result or several.
	KindTuple
	// KindNil is the type of the literal nil.
	KindNil
)

// Type describes one type.
type Type struct {
	Kind Kind
	// Name is set for predeclared, defined and opaque types.
	Name string
	// Elem is the element of a slice, array or map, or what a pointer points to.
	Elem *Type
	Key  *Type
	Len  int
	// Fields are those of a struct, in order.
	Fields []Field
	// Params ends in a slice when Variadic is set.
	Params   []*Type
	Variadic bool
	// Results are those of a function, or the members of a tuple.
	Results []*Type
	Note    Note

	id    identity
	under *Type
	traits
	slice, pointer atomic.Pointer[Type]
	// Zero caches the zero value on behalf of package value.
	Zero atomic.Value
}

// Note is what messages and the editor say about a type. It is no part of the type's identity.
type Note struct {
	// Label stands for the type in messages, such as resources.ingresses.T.
	Label string
	// Missing explains why the type has no member of this name, or gives "".
	Missing func(name string) string
}

// Field is one field of a struct.
type Field struct {
	Name string
	Type *Type
	// JSON is the name in the field's json tag, if it has one.
	JSON string
	// OmitEmpty marks an optional field.
	OmitEmpty bool
	// Tag is the whole tag of a field that a template declared.
	Tag      string
	Embedded bool
	// File is set for a lower-case field, which only the file that declares it can use.
	File string
	// Doc is one line about the field, or a key under which the host finds its description. It is no part of identity.
	Doc string
}

// traits are facts about a whole type, worked out once so that no question has to walk a deep one.
type traits struct {
	uncomparable bool
	hasArray     bool
	cells        int
	depth        int
}

// The predeclared types.
var (
	Invalid = basic(KindInvalid, "invalid type")
	Bool    = basic(KindBool, "bool")
	Int     = basic(KindInt, "int")
	Int8    = basic(KindInt8, "int8")
	Int16   = basic(KindInt16, "int16")
	Int32   = basic(KindInt32, "int32")
	Int64   = basic(KindInt64, "int64")
	Uint    = basic(KindUint, "uint")
	Uint8   = basic(KindUint8, "uint8")
	Uint16  = basic(KindUint16, "uint16")
	Uint32  = basic(KindUint32, "uint32")
	Uint64  = basic(KindUint64, "uint64")
	Uintptr = basic(KindUintptr, "uintptr")
	Float32 = basic(KindFloat32, "float32")
	Float64 = basic(KindFloat64, "float64")
	String  = basic(KindString, "string")
	Any     = basic(KindAny, "any")
	Error   = basic(KindError, "error")
	Nil     = basic(KindNil, "nil")
	// Void is the type of a call without a result.
	Void = TupleOf()
	// Duration is Go's time.Duration. Templates cannot name it; signatures can.
	Duration = Define("Duration", Int64)
)

// The composite types that plain data and most functions use.
var (
	AnySlice    = SliceOf(Any)
	StringSlice = SliceOf(String)
	AnyMap      = MapOf(String, Any)
	StringMap   = MapOf(String, String)
)

// Identical reports whether a and b are the same type.
func Identical(a, b *Type) bool { return a == b || a.id == b.id }

// ID is a short text that two types share exactly when they are identical.
func (t *Type) ID() string { return t.id.text() }

// Underlying returns the type that t was defined from, or t itself.
func (t *Type) Underlying() *Type {
	if t.under != nil {
		return t.under
	}
	return t
}

// IsDefined reports whether t comes from a type declaration.
func (t *Type) IsDefined() bool { return t.under != nil }

// IsInteger reports whether t is a signed or unsigned integer type.
func (t *Type) IsInteger() bool { return KindInt <= t.Kind && t.Kind <= KindUintptr }

// IsUnsigned reports whether t is an unsigned integer type.
func (t *Type) IsUnsigned() bool { return KindUint <= t.Kind && t.Kind <= KindUintptr }

// IsFloat reports whether t is a floating-point type.
func (t *Type) IsFloat() bool { return t.Kind == KindFloat32 || t.Kind == KindFloat64 }

// IsNumeric reports whether t is an integer or floating-point type.
func (t *Type) IsNumeric() bool { return KindInt <= t.Kind && t.Kind <= KindFloat64 }

// IsScalar reports whether t is a boolean, numeric or string type.
func (t *Type) IsScalar() bool { return KindBool <= t.Kind && t.Kind <= KindString }

// IsInterface reports whether t is any or error.
func (t *Type) IsInterface() bool { return t.Kind == KindAny || t.Kind == KindError }

// IsNilable reports whether nil is a value of t.
func (t *Type) IsNilable() bool {
	switch t.Kind {
	case KindAny, KindError, KindSlice, KindMap, KindPointer, KindFunc, KindOpaque:
		return true
	default:
		return false
	}
}

// IsComparable reports whether == applies to two values of t.
func (t *Type) IsComparable() bool { return !t.uncomparable }

// HasArray reports whether a value of t holds an array directly, and so must be copied when it is assigned.
func (t *Type) HasArray() bool { return t.hasArray }

// Cells counts the values that one value of t holds directly. It stops growing at MaxCells.
func (t *Type) Cells() int { return max(t.cells, 1) }

// MaxCells is the size from which a type is refused as too large.
const MaxCells = 1 << 20

// Depth counts the levels of t.
func (t *Type) Depth() int { return t.depth }

// Bits is the size of a numeric type.
func (t *Type) Bits() int {
	switch t.Kind {
	case KindInt8, KindUint8:
		return 8
	case KindInt16, KindUint16:
		return 16
	case KindInt32, KindUint32, KindFloat32:
		return 32
	default:
		return 64
	}
}

// FieldIndex finds the field with this Go name, or else the first with this JSON name. It gives -1 for neither.
func (t *Type) FieldIndex(name string) int {
	byJSON := -1
	for i := range t.Fields {
		f := &t.Fields[i]
		if f.Name == name {
			return i
		}
		if byJSON < 0 && f.JSON == name && name != "" {
			byJSON = i
		}
	}
	return byJSON
}
