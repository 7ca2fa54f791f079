package watch

import (
	"slices"

	"haplab/internal/input/manifest"
)

// A Revision puts another version of an object in its place.
type Revision struct {
	Object manifest.Object
	// Instead is nil to leave the object out.
	Instead *manifest.Content
}

// With returns stores that show these revisions. s stays as it is.
// The result shares with s, so it is for reading, and only until s changes.
func (s *Stores) With(revisions []Revision) *Stores {
	if len(revisions) == 0 {
		return s
	}
	revised := &Stores{watches: s.watches, filled: slices.Clone(s.filled), namespace: s.namespace, changed: true}
	for i, f := range s.filled {
		w := f.watch
		for _, r := range revisions {
			if w.Index == nil || !w.Takes(&r.Object) {
				continue
			}
			if revised.filled[i] == f {
				revised.filled[i] = &filled{watch: w, store: f.store.Clone()}
			}
			laid := revised.filled[i].store
			laid.Delete(w.ID(r.Object.Content, s.namespace))
			if r.Instead == nil {
				continue
			}
			if entry, _ := w.Judge(&manifest.Object{Content: r.Instead}, s.namespace); entry != nil {
				laid.Put(entry)
			}
		}
	}
	return revised
}

// Holds reports whether an object of the last Sync is in any store.
func (s *Stores) Holds(o *manifest.Object) bool {
	return slices.ContainsFunc(s.filled, func(f *filled) bool { return s.Entry(f.watch, o) != nil })
}
