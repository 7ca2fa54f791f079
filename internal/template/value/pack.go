package value

import "strings"

// Packer copies frozen values so that their parts lie side by side in memory, in the order of the calls.
//
// A render reads a few fields each of thousands of objects, and so spends most of its time waiting for memory.
// It reads them in the order of the render before, which the processor can then fetch ahead.
//
// The zero value is ready to use.
type Packer struct {
	count    int
	records  slab[Packed]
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

// Packed is a packed value, with the storage that its first parts lie in.
type Packed struct {
	Value    Value
	values   []Value
	structs  []Struct
	slices   []Slice
	pointers []packedPointer
	maps     []packedMap
	entries  []Entry
}

// Pack copies v, which must be a frozen tree.
func (p *Packer) Pack(v Value) *Packed {
	if p.count++; p.count > batchSize {
		*p = Packer{count: 1}
	}
	packed := &p.records.take(1)[0]
	*packed = Packed{
		Value:  p.copy(v),
		values: p.values.recent(), structs: p.structs.recent(), slices: p.slices.recent(),
		pointers: p.pointers.recent(), maps: p.maps.recent(), entries: p.entries.recent(),
	}
	return packed
}

// Warm reads one word of each cache line of the value. These reads do not depend on each other, so the processor waits
// for all of them at once, where a template would wait for each in turn. The result only keeps the reads
// from being optimised away.
//
//go:noinline
func (p *Packed) Warm() (sum int) {
	for i := 0; i < len(p.structs); i += 2 {
		sum += len(p.structs[i].Fields)
	}
	for i := 0; i < len(p.values); i += 4 {
		if p.values[i] != nil {
			sum++
		}
	}
	for i := range p.slices {
		sum += len(p.slices[i].Elems)
	}
	for i := range p.pointers {
		sum += len(p.pointers[i].Path)
	}
	for i := range p.maps {
		sum += len(p.maps[i].own.entries)
	}
	for i := range p.entries {
		sum += len(p.entries[i].Name)
	}
	return sum
}

// slab hands out parts of arrays that grow in size, so that a single small value takes little.
type slab[T any] struct {
	array []T
	// array[:used] is taken, and array[from:used] since the last call of recent.
	from, used int
}

func (s *slab[T]) take(n int) []T {
	if s.used+n > len(s.array) || s.array == nil {
		*s = slab[T]{array: make([]T, max(n, min(2*len(s.array)+4, largestSlab)))}
	}
	s.used += n
	return s.array[s.used-n : s.used : s.used]
}

// recent gives the start of what has been taken from the current array since the last call.
func (s *slab[T]) recent() []T {
	const most = 256
	taken := s.array[s.from:min(s.used, s.from+most)]
	s.from = s.used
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
