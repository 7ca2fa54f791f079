package store

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// Group is a node of the index: the objects that share their first keys.
type Group struct {
	// Memo is for readers to keep what they derive from Entries. Any change to the group clears it.
	Memo any

	children map[string]*Group
	size     int
	// sorted is only ever appended to or replaced, so a slice that Entries gave out never changes.
	sorted []*Entry
	// pending holds the changes that sorted does not show yet, oldest first. They are merged on the
	// next read, which makes loading n objects cost one sort instead of n insertions.
	pending []change
}

// change puts an entry, or removes the one with that ID when entry is nil.
type change struct {
	id    ID
	entry *Entry
}

// Len counts the objects.
func (g *Group) Len() int { return g.size }

// Entries returns the objects by namespace, then name. The slice must not be written to.
func (g *Group) Entries() []*Entry {
	if len(g.pending) > 0 {
		g.settle()
	}
	return slices.Clip(g.sorted)
}

// Keys returns the values that the next index path has in this group, sorted.
func (g *Group) Keys() []string { return slices.Sorted(maps.Keys(g.children)) }

// Width counts Keys.
func (g *Group) Width() int { return len(g.children) }

// Child returns the part of the group that has key as its next index value, or nil.
func (g *Group) Child(key string) *Group { return g.children[key] }

// Children gives each of Keys with its Child, in no order.
func (g *Group) Children() iter.Seq2[string, *Group] { return maps.All(g.children) }

// Walk follows keys as far as they lead, and returns the group reached and the number of keys used.
func (g *Group) Walk(keys []string) (reached *Group, depth int) {
	for ; depth < len(keys) && g.Child(keys[depth]) != nil; depth++ {
		g = g.Child(keys[depth])
	}
	return g, depth
}

func (g *Group) grow(key string) *Group {
	child := g.children[key]
	if child == nil {
		if g.children == nil {
			g.children = map[string]*Group{}
		}
		child = &Group{}
		// Copies lie close together, where the keys themselves are spread over the whole input.
		g.children[strings.Clone(key)] = child
	}
	return child
}

func (g *Group) record(id ID, e *Entry) {
	g.Memo = nil
	if n := len(g.sorted); e != nil && len(g.pending) == 0 && (n == 0 || g.sorted[n-1].Compare(id) < 0) {
		g.sorted = append(g.sorted, e)
		return
	}
	g.pending = append(g.pending, change{id, e})
	// A group that nobody reads must not keep every version it ever held.
	if len(g.pending) > 2*g.size {
		g.settle()
	}
}

func (g *Group) settle() {
	slices.SortStableFunc(g.pending, func(a, b change) int { return a.id.Compare(b.id) })
	merged, rest := make([]*Entry, 0, g.size), g.sorted
	for i, c := range g.pending {
		if i+1 < len(g.pending) && g.pending[i+1].id == c.id {
			continue
		}
		at, found := slices.BinarySearchFunc(rest, c.id, (*Entry).Compare)
		merged, rest = append(merged, rest[:at]...), rest[at:]
		if found {
			rest = rest[1:]
		}
		if c.entry != nil {
			merged = append(merged, c.entry)
		}
	}
	merged = append(merged, rest...)
	g.sorted, g.pending = merged, nil
}

func (g *Group) clone() *Group {
	copied := &Group{Memo: g.Memo, size: g.size, sorted: g.Entries(), children: maps.Clone(g.children)}
	for key, child := range copied.children {
		copied.children[key] = child.clone()
	}
	return copied
}
