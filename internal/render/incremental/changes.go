package incremental

import (
	"reflect"
	"slices"
	"strings"

	"haplab/internal/cluster/store"
)

// A Change is an object that was added, changed or removed. One of its entries may be nil.
type Change struct {
	ID          store.ID
	Before, Now *store.Entry
}

// Verb says what happened to the object.
func (c *Change) Verb() string {
	switch {
	case c.Before == nil:
		return "was added"
	case c.Now == nil:
		return "was removed"
	}
	return "changed"
}

// Changes is the difference between two states of a store.
type Changes struct {
	// Objects are in the order of the store.
	Objects []Change
	// byKeys gives the first change under each prefix of the old and new index keys. It is made on first use.
	byKeys map[string]*Change
}

// Compare takes all entries of a store, as they were and as they are.
func Compare(before, now []*store.Entry) *Changes {
	c := &Changes{}
	for len(before) > 0 || len(now) > 0 {
		switch {
		case len(before) > 0 && len(now) > 0 && (before[0] == now[0] || before[0].ID == now[0].ID):
			if !same(before[0], now[0]) {
				c.Objects = append(c.Objects, Change{now[0].ID, before[0], now[0]})
			}
			before, now = before[1:], now[1:]
		case len(now) == 0 || len(before) > 0 && before[0].Compare(now[0].ID) < 0:
			c.Objects, before = append(c.Objects, Change{ID: before[0].ID, Before: before[0]}), before[1:]
		default:
			c.Objects, now = append(c.Objects, Change{ID: now[0].ID, Now: now[0]}), now[1:]
		}
	}
	return c
}

// same compares two versions of an object. A store that keeps no bodies cannot tell that they are equal.
func same(a, b *store.Entry) bool {
	return a == b || a.Object != nil && slices.Equal(a.Keys, b.Keys) && reflect.DeepEqual(a.Object, b.Object)
}

// JoinKeys gives the keys of a read as one text.
func JoinKeys(keys []string) string { return strings.Join(keys, "\x00") }

// Under gives a change to an object whose old or new index starts with the joined keys, or nil.
func (c *Changes) Under(joined string) *Change {
	if len(c.Objects) == 0 {
		return nil
	}
	if c.byKeys == nil {
		c.byKeys = map[string]*Change{}
		for i, change := range slices.Backward(c.Objects) {
			for _, entry := range []*store.Entry{change.Before, change.Now} {
				for n := 1; entry != nil && n <= len(entry.Keys); n++ {
					c.byKeys[JoinKeys(entry.Keys[:n])] = &c.Objects[i]
				}
			}
		}
	}
	return c.byKeys[joined]
}
