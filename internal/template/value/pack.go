package value

import "strings"

// Packer copies frozen values so that their parts lie side by side in memory, in the order of the calls.
//
// A render reads a few fields each of thousands of objects, and so spends most of its time waiting for memory.
// It reads them in the order of the render before, which the processor can then fetch ahead.
//
// The zero value is ready to use.
type Packer struct {
	packed   int
	values   slab[Value]
	structs  slab[Struct]
	slices   slab[Slice]
	pointers slab[packedPointer]
	maps     slab[packedMap]
	entries  slab[Entry]
	text     strings.Builder
}

const (
	// batchSize bounds the values that share storage. While one of them is in use, none of them is freed.
	batchSize = 64
	// longestPacked bounds the strings that are copied. A longer one is read as a stream anyway.
	longestPacked = 64
	// largestSlab is in elements, and for text in bytes.
	largestSlab = 1024
)

// Pack returns a copy of v, which must be a frozen tree.
func (p *Packer) Pack(v Value) Value {
	if p.packed++; p.packed > batchSize {
		*p = Packer{packed: 1}
	}
	return p.copy(v)
}

// slab hands out parts of arrays that grow in size, so that a single small value takes little.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) take(n int) []T {
	if n > len(s.free) || s.free == nil {
		s.size = min(2*s.size+4, largestSlab)
		s.free = make([]T, max(n, s.size))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

type packedPointer struct {
	Pointer
	variable Value
}

type packedMap struct {
	Map
	own table
}

func (p *Packer) copy(v Value) Value {
	if IsNil(v) {
		return v
	}
	switch from := v.(type) {
	case string:
		if from != "" && len(from) <= longestPacked {
			return p.copyText(from)
		}
	case *Struct:
		// All objects share the zero value of a struct.
		if v != Zero(from.Type) {
			to := &p.structs.take(1)[0]
			*to = Struct{Type: from.Type, Fields: p.copyAll(from.Fields)}
			return to
		}
	case *Slice:
		to := &p.slices.take(1)[0]
		*to = Slice{Type: from.Type, Elems: p.copyAll(from.Elems), Frozen: true}
		return to
	case *Pointer:
		to := &p.pointers.take(1)[0]
		to.Pointer, to.variable = Pointer{Type: from.Type, Slot: &to.variable, Frozen: true}, p.copy(from.Load())
		return &to.Pointer
	case *Map:
		to := &p.maps.take(1)[0]
		to.Map, to.own = Map{Type: from.Type, table: &to.own}, *from.table
		to.entries = p.entries.take(len(from.entries))
		for i, e := range from.entries {
			to.entries[i] = Entry{Name: e.Name, Key: e.Key, Value: p.copy(e.Value)}
		}
		return &to.Map
	}
	return v
}

func (p *Packer) copyAll(from []Value) []Value {
	to := p.values.take(len(from))
	for i, v := range from {
		to[i] = p.copy(v)
	}
	return to
}

func (p *Packer) copyText(s string) string {
	if p.text.Cap()-p.text.Len() < len(s) {
		size := min(2*p.text.Cap()+longestPacked, largestSlab)
		p.text = strings.Builder{}
		p.text.Grow(size)
	}
	p.text.WriteString(s)
	return p.text.String()[p.text.Len()-len(s):]
}
