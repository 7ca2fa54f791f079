// Package store indexes the objects of one watch by their keys.
//
// A store is a tree with one level for each index path. Every node holds the entries beneath it in
// reading order, so a read by any prefix is a walk down the tree that touches no other object.
// A store is not safe for concurrent use, reads included.
package store

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// ID identifies an object within a store.
type ID struct {
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// String gives namespace/name, or the name alone.
func (id ID) String() string {
	if id.Namespace == "" {
		return id.Name
	}
	return id.Namespace + "/" + id.Name
}

// Compare gives the order of every read: by namespace, then name, bytewise.
func (id ID) Compare(other ID) int {
	if c := cmp.Compare(id.Namespace, other.Namespace); c != 0 {
		return c
	}
	return cmp.Compare(id.Name, other.Name)
}

// Entry is one version of a stored object. A change stores a new Entry, so Memo never goes stale.
type Entry struct {
	ID
	// Keys holds one value for each index path.
	Keys []string
	// Version is the object's resourceVersion.
	Version string
	// Object is the trimmed object. It is nil when the store's Reader supplies it.
	Object map[string]any
	// Memo is for readers to keep what they derive from Object.
	Memo any
}

// Reader gets the trimmed body of an entry, for a store that keeps only keys.
type Reader func(*Entry) (map[string]any, error)

// Config is what stays fixed for the life of a store.
type Config struct {
	// Name is the watch key, which every error names.
	Name string
	// IndexBy holds the index paths as they were written.
	IndexBy []string
	// Namespaces, unless empty, lists the first keys that a read may ask for.
	Namespaces []string
	// NamespacesSetting is the setting that a read outside Namespaces is told to change.
	NamespacesSetting string
	// Reader, when set, supplies the bodies.
	Reader Reader
}

// Store is an index of objects.
type Store struct {
	Config
	byID map[ID]*Entry
	root *Group
	none *Group
}

// New makes an empty store.
func New(config Config) *Store {
	return &Store{Config: config, byID: map[ID]*Entry{}, root: &Group{}, none: &Group{}}
}

// Len counts the objects.
func (s *Store) Len() int { return len(s.byID) }

// Get returns the entry of an object, or nil.
func (s *Store) Get(id ID) *Entry { return s.byID[id] }

// Put adds an entry, in place of any with the same ID. It must have one key for each index path.
func (s *Store) Put(e *Entry) {
	old := s.byID[e.ID]
	if old != nil && !slices.Equal(old.Keys, e.Keys) {
		s.Delete(e.ID)
		old = nil
	}
	s.byID[e.ID] = e
	for g, keys := s.root, e.Keys; ; g, keys = g.grow(keys[0]), keys[1:] {
		if old == nil {
			g.size++
		}
		g.record(e.ID, e)
		if len(keys) == 0 {
			return
		}
	}
}

// Delete removes an object, if it is there.
func (s *Store) Delete(id ID) {
	e := s.byID[id]
	if e == nil {
		return
	}
	delete(s.byID, id)
	for g, keys := s.root, e.Keys; ; g, keys = g.children[keys[0]], keys[1:] {
		g.size--
		g.record(id, nil)
		if len(keys) == 0 {
			return
		}
		if g.children[keys[0]].size == 1 {
			delete(g.children, keys[0])
			return
		}
	}
}

// Clone makes a store with the same entries that changes independently.
func (s *Store) Clone() *Store {
	return &Store{Config: s.Config, byID: maps.Clone(s.byID), root: s.root.clone(), none: &Group{}}
}

// List returns every object.
func (s *Store) List() *Group { return s.root }

// Fetch returns the objects whose first index values equal keys. It does not retain keys, and a miss is an empty group.
func (s *Store) Fetch(keys ...string) (*Group, error) {
	if len(keys) == 0 || len(keys) > len(s.IndexBy) {
		return nil, s.keyCountError(len(keys))
	}
	if len(s.Namespaces) > 0 && !slices.Contains(s.Namespaces, keys[0]) {
		return nil, fmt.Errorf("store %q does not watch namespace %s, only %s: add it to %s",
			s.Name, strconv.Quote(keys[0]), strings.Join(s.Namespaces, ", "), s.NamespacesSetting)
	}
	g := s.root
	for _, key := range keys {
		if g = g.children[key]; g == nil {
			return s.none, nil
		}
	}
	return g, nil
}

// GetSingle returns the one object that Fetch would give, nil for none, and an error for several.
func (s *Store) GetSingle(keys ...string) (*Entry, error) {
	g, err := s.Fetch(keys...)
	if err != nil || g.size == 0 {
		return nil, err
	}
	entries := g.Entries()
	if len(entries) > 1 {
		more := ""
		if len(entries) > 2 {
			more = ", ..."
		}
		return nil, fmt.Errorf("store %q has %d objects for GetSingle(%s) (%s, %s%s): use Fetch, or keys that only one object has",
			s.Name, len(entries), QuoteKeys(keys), entries[0].ID, entries[1].ID, more)
	}
	return entries[0], nil
}

// Body returns the object of an entry, from the Reader when the entry does not hold it.
func (s *Store) Body(e *Entry) (map[string]any, error) {
	if e.Object != nil {
		return e.Object, nil
	}
	object, err := s.Reader(e)
	if err != nil {
		return nil, fmt.Errorf("store %q could not read %s: %w", s.Name, e.ID, err)
	}
	return object, nil
}

func (s *Store) keyCountError(got int) error {
	want := "1 key"
	if len(s.IndexBy) > 1 {
		want = fmt.Sprintf("1 to %d keys", len(s.IndexBy))
	}
	hint := ""
	if got == 0 {
		hint = "; List() gives every object"
	}
	return fmt.Errorf("store %q is read with %s (%s), not %d%s", s.Name, want, strings.Join(s.IndexBy, ", "), got, hint)
}

// QuoteKeys writes keys as the arguments of a call.
func QuoteKeys(keys []string) string {
	var text []byte
	for i, key := range keys {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = strconv.AppendQuote(text, key)
	}
	return string(text)
}
