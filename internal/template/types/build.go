package types

import (
	"encoding/binary"
	"math/bits"
	"sync/atomic"
)

// identity is a 128-bit hash of a type's structure. It makes Identical constant in time without a table
// of all types, which would keep every type of every edit alive.
type identity [2]uint64

func (id identity) number(n uint64) identity {
	hi, lo := bits.Mul64(id[0]^n^0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9)
	return identity{hi ^ lo ^ id[1], bits.RotateLeft64(id[0]+n, 29)*0x94d049bb133111eb + lo}
}

func (id identity) word(s string) identity {
	for i := range len(s) {
		id = id.number(uint64(s[i]))
	}
	return id.number(uint64(len(s)) << 8)
}

func (id identity) flag(b bool) identity {
	if b {
		return id.number(1)
	}
	return id.number(0)
}

func (id identity) text() string {
	return string(binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, id[0]), id[1]))
}

func newType(kind Kind) *Type {
	return &Type{Kind: kind, id: identity{}.number(uint64(kind))}
}

// mention makes part a piece of t's identity.
func (t *Type) mention(part *Type) {
	t.id = t.id.number(part.id[0]).number(part.id[1])
	t.depth = max(t.depth, part.depth+1)
}

// hold records that a value of t contains n values of part.
func (t *Type) hold(part *Type, n int) {
	t.mention(part)
	t.uncomparable = t.uncomparable || part.uncomparable
	t.hasArray = t.hasArray || part.hasArray
	t.cells = min(t.cells+min(n, MaxCells)*part.Cells(), MaxCells)
}

func basic(kind Kind, name string) *Type {
	t := newType(kind)
	t.Name = name
	return t
}

// SliceOf returns []elem.
func SliceOf(elem *Type) *Type {
	if t := elem.slice.Load(); t != nil {
		return t
	}
	t := newType(KindSlice)
	t.Elem, t.uncomparable = elem, true
	t.mention(elem)
	elem.slice.Store(t)
	return t
}

// PointerTo returns *elem.
func PointerTo(elem *Type) *Type {
	if t := elem.pointer.Load(); t != nil {
		return t
	}
	t := newType(KindPointer)
	t.Elem = elem
	t.mention(elem)
	elem.pointer.Store(t)
	return t
}

// ArrayOf returns [n]elem.
func ArrayOf(n int, elem *Type) *Type {
	t := newType(KindArray)
	t.Elem, t.Len, t.hasArray = elem, n, true
	t.id = t.id.number(uint64(n))
	t.hold(elem, n)
	return t
}

// MapOf returns map[key]elem.
func MapOf(key, elem *Type) *Type {
	t := newType(KindMap)
	t.Key, t.Elem, t.uncomparable = key, elem, true
	t.mention(key)
	t.mention(elem)
	return t
}

// FuncOf returns a function type. The last parameter of a variadic one is given as a slice.
func FuncOf(params, results []*Type, variadic bool) *Type {
	t := newType(KindFunc)
	t.Params, t.Results, t.Variadic, t.uncomparable = params, results, variadic, true
	t.id = t.id.number(uint64(len(params))).flag(variadic)
	for _, p := range params {
		t.mention(p)
	}
	for _, r := range results {
		t.mention(r)
	}
	return t
}

// StructOf returns the struct with these fields.
func StructOf(fields []Field) *Type {
	t := newType(KindStruct)
	t.Fields = fields
	for _, f := range fields {
		t.id = t.id.word(f.Name).word(f.JSON).word(f.Tag).word(f.File).flag(f.OmitEmpty).flag(f.Embedded)
		t.hold(f.Type, 1)
	}
	return t
}

// TupleOf returns the type of a call with these results. One result is its own type.
func TupleOf(members ...*Type) *Type {
	if len(members) == 1 {
		return members[0]
	}
	t := newType(KindTuple)
	t.Results = members
	for _, m := range members {
		t.mention(m)
	}
	return t
}

var definitions atomic.Uint64

// Define returns a new type, distinct from every other, with the shape of from.
func Define(name string, from *Type) *Type {
	t := from.clone()
	t.Name, t.under = name, from.Underlying()
	t.Note.Label = ""
	t.id = newType(KindInvalid).id.number(definitions.Add(1))
	return t
}

// NewOpaque returns a new type for values supplied by the host.
func NewOpaque(name string) *Type {
	t := basic(KindOpaque, name)
	t.id = t.id.number(definitions.Add(1))
	return t
}

// Noted returns a type identical to t that messages describe with note.
// An any that says why it has no fields is Any.Noted(Note{Missing: ...}).
func (t *Type) Noted(note Note) *Type {
	c := t.clone()
	c.Note = note
	return c
}

func (t *Type) clone() *Type {
	return &Type{
		Kind: t.Kind, Name: t.Name, Elem: t.Elem, Key: t.Key, Len: t.Len, Fields: t.Fields,
		Params: t.Params, Variadic: t.Variadic, Results: t.Results, Note: t.Note,
		id: t.id, under: t.under, traits: t.traits,
	}
}
