package value

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/template/types"
)

// Map is a map of any key type.
type Map struct {
	Type *types.Type
	// table is nil for a nil map. A conversion to another map type shares it.
	*table
}

// Entry is one key of a map with its value.
type Entry struct {
	// Name is the key itself when that is a string, and otherwise an encoding of it.
	Name  string
	Key   Value
	Value Value
}

type table struct {
	entries []Entry
	// index is built once scanning the entries would be slower than hashing.
	index    map[string]int
	unsorted bool
	frozen   bool
}

const longestScan = 12

// NewMap returns an empty map of type t with room for size entries.
func NewMap(t *types.Type, size int) *Map {
	both := &struct {
		m Map
		t table
	}{t: table{entries: make([]Entry, 0, size)}}
	both.m = Map{Type: t, table: &both.t}
	return &both.m
}

// Clone returns a map with the same entries that can be written. It shares the keys and values.
func (m *Map) Clone() *Map {
	cloned := NewMap(m.Type, m.Len())
	cloned.entries = append(cloned.entries, m.Entries()...)
	if len(cloned.entries) > longestScan {
		cloned.reindex()
	}
	return cloned
}

// IsNil reports whether m is a nil map, which can be read but not written.
func (m *Map) IsNil() bool { return m.table == nil }

// Frozen reports whether m must not be written.
func (m *Map) Frozen() bool { return m.table != nil && m.frozen }

// Freeze marks m as read-only and returns it.
func (m *Map) Freeze() *Map {
	if m.table != nil {
		m.sort()
		m.frozen = true
	}
	return m
}

// Len counts the entries.
func (m *Map) Len() int {
	if m.table == nil {
		return 0
	}
	return len(m.entries)
}

// HasStringKeys reports whether Lookup and Put apply to m.
func (m *Map) HasStringKeys() bool {
	return m.Type.Key.Kind == types.KindString || m.Type.Key.Kind == types.KindAny
}

// Lookup returns the value under a string key, in a map that HasStringKeys.
func (m *Map) Lookup(key string) (Value, bool) {
	if m.Type.Key.Kind != types.KindString {
		return m.Get(key)
	}
	return m.byName(key)
}

// Dig follows names through maps with string keys, and gives nil as soon as one is absent. It reports false when it meets
// any other value on the way, or ends at a pointer.
func Dig(v Value, names []string) (Value, bool) {
	for _, name := range names {
		m, isMap := v.(*Map)
		if !isMap || m.Type.Key.Kind != types.KindString {
			return nil, v == nil
		}
		i := m.find(name)
		if i < 0 {
			return nil, true
		}
		v = m.entries[i].Value
	}
	_, isPointer := v.(*Pointer)
	return v, !isPointer
}

// Get returns the value under key, which must be Hashable.
func (m *Map) Get(key Value) (Value, bool) { return m.byName(m.nameOf(key)) }

func (m *Map) byName(name string) (Value, bool) {
	if i := m.find(name); i >= 0 {
		return m.entries[i].Value, true
	}
	return nil, false
}

// Put is Set for a string key, in a map that HasStringKeys.
func (m *Map) Put(key string, v Value) {
	if m.Type.Key.Kind == types.KindString {
		m.Set(Define(m.Type.Key, key), v)
	} else {
		m.Set(key, v)
	}
}

// Set stores v under key, which must be Hashable. The map must be neither nil nor frozen.
func (m *Map) Set(key, v Value) {
	name := m.nameOf(key)
	if i := m.find(name); i >= 0 {
		m.entries[i].Value = v
		return
	}
	n := len(m.entries)
	m.unsorted = m.unsorted || n > 0 && (m.Type.Key.Kind != types.KindString || name < m.entries[n-1].Name)
	m.entries = append(m.entries, Entry{Name: name, Key: key, Value: v})
	if m.index != nil {
		m.index[name] = n
	} else if n >= longestScan {
		m.reindex()
	}
}

// Delete removes key. The map must not be frozen.
func (m *Map) Delete(key Value) {
	name := m.nameOf(key)
	i := m.find(name)
	if i < 0 {
		return
	}
	last := len(m.entries) - 1
	m.entries[i] = m.entries[last]
	if m.index != nil {
		m.index[m.entries[i].Name] = i
		delete(m.index, name)
	}
	m.entries[last] = Entry{}
	m.entries = m.entries[:last]
	m.unsorted = m.unsorted || i != last
}

// Clear removes every entry. The map must not be frozen.
func (m *Map) Clear() {
	if m.table != nil {
		*m.table = table{}
	}
}

// Entries returns the entries in ascending key order. They are the map's own:
// a caller that may change the map while it reads them must copy them first.
func (m *Map) Entries() []Entry {
	if m.table == nil {
		return nil
	}
	m.sort()
	return m.entries
}

func (m *Map) sort() {
	if !m.unsorted {
		return
	}
	m.unsorted = false
	if m.Type.Key.Kind == types.KindString {
		slices.SortFunc(m.entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	} else {
		slices.SortStableFunc(m.entries, func(a, b Entry) int { return order(a.Key, b.Key) })
	}
	if m.index != nil {
		m.reindex()
	}
}

func (t *table) reindex() {
	if t.index == nil {
		t.index = make(map[string]int, cap(t.entries))
	}
	for i := range t.entries {
		t.index[t.entries[i].Name] = i
	}
}

func (t *table) find(name string) int {
	if t == nil {
		return -1
	}
	if t.index != nil {
		if i, ok := t.index[name]; ok {
			return i
		}
		return -1
	}
	for i := range t.entries {
		if t.entries[i].Name == name {
			return i
		}
	}
	return -1
}

func (m *Map) nameOf(key Value) string {
	if m.Type.Key.Kind == types.KindString {
		s, _ := AsString(key)
		return s
	}
	return HashKey(key)
}

// Hashable reports whether v can be a map key.
func Hashable(v Value) bool {
	if _, ok := v.(int); ok {
		return true
	}
	if !TypeOf(v).IsComparable() {
		return false
	}
	return !slices.ContainsFunc(parts(v), func(part Value) bool { return !Hashable(part) })
}

// parts returns the fields of a struct or the elements of a slice or array.
func parts(v Value) []Value {
	switch v := v.(type) {
	case *Struct:
		return v.Fields
	case *Slice:
		return v.Elems
	}
	return nil
}

// HashKey returns a text that two Hashable values share exactly when they are equal.
func HashKey(v Value) string {
	if n, ok := v.(int); ok && uint(n) < uint(len(smallKeys)) {
		return smallKeys[n]
	}
	return encodeKey(v)
}

// smallKeys saves encoding the numbers that most maps with int keys have.
var smallKeys = func() (keys [256]string) {
	for n := range keys {
		keys[n] = encodeKey(n)
	}
	return keys
}()

func encodeKey(v Value) string {
	var room [48]byte
	return string(appendKey(room[:0], v))
}

func appendKey(b []byte, v Value) []byte {
	if t := TypeOf(v); t.IsScalar() && !t.IsDefined() {
		b = append(b, byte(t.Kind))
	} else {
		b = append(append(b, 0), t.ID()...)
	}
	switch v := Basic(v).(type) {
	case nil:
	case string:
		b = append(append(strconv.AppendInt(b, int64(len(v)), 10), ':'), v...)
	case bool:
		b = strconv.AppendBool(b, v)
	case float32, float64:
		f, _ := AsFloat(v)
		b = strconv.AppendFloat(b, f+0, 'b', -1, 64) // adding zero makes -0 and 0 one key
	case *Struct, *Slice:
		for _, part := range parts(v) {
			b = appendKey(b, part)
		}
	case *Pointer:
		b = fmt.Appendf(b, "%p%v", v.Slot, v.Path)
	case *Object:
		b = fmt.Appendf(b, "%p", v.Data)
	case error:
		b = fmt.Appendf(b, "%p", v)
	default:
		n, _ := AsInt(v)
		b = strconv.AppendInt(b, n, 10)
	}
	return append(b, ';')
}

// order sorts map keys: by kind, then by value. Keys without an order keep that of their insertion.
func order(a, b Value) int {
	ta, tb := TypeOf(a), TypeOf(b)
	if ta.Kind != tb.Kind {
		return cmp.Compare(ta.Kind, tb.Kind)
	}
	switch {
	case ta.Kind == types.KindString:
		return strings.Compare(Basic(a).(string), Basic(b).(string))
	case ta.Kind == types.KindBool:
		return strings.Compare(Text(a), Text(b))
	case ta.IsFloat():
		x, _ := AsFloat(a)
		y, _ := AsFloat(b)
		return cmp.Compare(x, y)
	case ta.IsInteger():
		x, _ := AsInt(a)
		y, _ := AsInt(b)
		if ta.IsUnsigned() {
			return cmp.Compare(uint64(x), uint64(y))
		}
		return cmp.Compare(x, y)
	}
	return slices.CompareFunc(parts(a), parts(b), order)
}
