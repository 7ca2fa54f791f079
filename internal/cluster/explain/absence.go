package explain

import (
	"cmp"
	"fmt"
	"slices"

	"haplab/internal/base/sorting"
	"haplab/internal/base/spell"
	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
)

const (
	maxNearest = 3
	// window is how many keys on each side of a missing one, in sorted order, are compared with it.
	window = 150
	// longestCompared bounds the work of comparing two keys.
	longestCompared = 80
)

func (c *inquiry) absence(w *watch.Watch, keys []string) Absence {
	s := c.Stores.Store(w.Key)
	var absence Absence
	_, depth := s.List().Walk(keys)
	switch {
	case s.Len() == 0:
		absence.Message = "the store is empty"
	case depth == len(keys) || depth >= len(s.IndexBy):
		return absence
	case depth == 0:
		absence.Message = fmt.Sprintf("no object has %s %q", s.IndexBy[0], keys[0])
	default:
		absence.Message = fmt.Sprintf("no object under %s has %s %q", store.QuoteKeys(keys[:depth]), s.IndexBy[depth], keys[depth])
	}
	absence.Nearest = c.nearest(s.List(), keys, depth)
	if n := len(keys); n > 1 && len(absence.Nearest) > 0 && slices.Equal(absence.Nearest[0], reversed(keys)) {
		absence.Message += "; the keys are in the wrong order"
	}
	if o := c.wouldMatch(w, keys); o != nil {
		refusal := c.refusal(w, o)
		absence.Message = fmt.Sprintf("%s is among the resources, but not in the store: %s", watch.Title(o.Content), refusal.Message)
		absence.Object, absence.Fixes = o.Place(), refusal.Fixes
	}
	return absence
}

func reversed(keys []string) []string {
	keys = slices.Clone(keys)
	slices.Reverse(keys)
	return keys
}

type suggestion struct {
	keys []string
	// cost adds up how unlike each key is to the one asked for, from 0 to 1.
	cost float64
}

// nearest finds keys that exist and are like those asked for, of which the first matched lead somewhere.
func (c *inquiry) nearest(root *store.Group, keys []string, matched int) [][]string {
	var found []suggestion
	if _, depth := root.Walk(reversed(keys)); depth == len(keys) {
		found = append(found, suggestion{keys: reversed(keys)})
	}
	// The right object under another earlier key, such as another namespace.
	for at := 0; at <= matched && at < len(keys)-1; at++ {
		group, _ := root.Walk(keys[:at])
		for _, key := range c.around(group, keys[at]) {
			if _, depth := group.Child(key).Walk(keys[at+1:]); depth == len(keys)-at-1 {
				found = append(found, suggestion{slices.Concat(keys[:at], []string{key}, keys[at+1:]), unlike(key, keys[at]) / 4})
			}
		}
	}
	// Similar keys from the first that is missing on, keeping the best few at each level.
	beam := []suggestion{{keys: keys[:matched]}}
	for _, want := range keys[matched:] {
		var next []suggestion
		for _, s := range beam {
			group, _ := root.Walk(s.keys)
			for _, key := range c.around(group, want) {
				next = append(next, suggestion{append(slices.Clip(s.keys), key), s.cost + unlike(key, want)})
			}
		}
		beam = best(next)
	}
	var nearest [][]string
	for _, s := range best(append(found, beam...)) {
		nearest = append(nearest, s.keys)
	}
	return nearest
}

// best keeps the cheapest few that differ.
func best(all []suggestion) []suggestion {
	sorting.Stable(all, func(a, b suggestion) int { return cmp.Compare(a.cost, b.cost) })
	var kept []suggestion
	for _, s := range all {
		if len(kept) < maxNearest && !slices.ContainsFunc(kept, func(k suggestion) bool { return slices.Equal(k.keys, s.keys) }) {
			kept = append(kept, s)
		}
	}
	return kept
}

// around gives a group's keys, or those next to key when there are many.
func (c *inquiry) around(group *store.Group, key string) []string {
	keys, known := c.keys[group]
	if !known {
		keys = group.Keys()
		c.keys = put(c.keys, group, keys)
	}
	at, _ := slices.BinarySearch(keys, key)
	start := max(0, min(at-window, len(keys)-2*window))
	return keys[start:min(start+2*window, len(keys))]
}

func unlike(a, b string) float64 {
	if a == b {
		return 0
	}
	a, b = a[:min(len(a), longestCompared)], b[:min(len(b), longestCompared)]
	return float64(max(spell.Distance(a, b), 1)) / float64(max(len(a), len(b)))
}

// candidate is an object that a store lacks, with the index values that it has.
type candidate struct {
	object *manifest.Object
	keys   []string
	has    []bool
}

// wouldMatch finds an object that keys would have found, had the watch taken it. A value that the
// object lacks is passed over, so long as the last key agrees with it or is the object's name.
func (c *inquiry) wouldMatch(w *watch.Watch, keys []string) *manifest.Object {
	if len(keys) == 0 || len(keys) > len(w.Index) {
		return nil
	}
next:
	for _, candidate := range c.refusedBy(w) {
		for i, key := range keys {
			if candidate.has[i] && candidate.keys[i] != key {
				continue next
			}
		}
		if last := len(keys) - 1; candidate.has[last] || candidate.object.Name == keys[last] {
			return candidate.object
		}
	}
	return nil
}

func (c *inquiry) refusedBy(w *watch.Watch) []candidate {
	refused, known := c.refused[w]
	if known {
		return refused
	}
	for i := range c.Objects {
		o := &c.Objects[i]
		if !concerns(w, o) || c.Stores.Entry(w, o) != nil {
			continue
		}
		data := w.Complete(o.Content, c.Stores.Namespace())
		next := candidate{o, make([]string, len(w.Index)), make([]bool, len(w.Index))}
		for at, path := range w.Index {
			next.keys[at], next.has[at] = path.Eval(data)
		}
		refused = append(refused, next)
	}
	c.refused = put(c.refused, w, refused)
	return refused
}
