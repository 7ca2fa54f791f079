package watch

import (
	"slices"

	"haplab/internal/input/manifest"
)

// PerObject keeps a fact about each object of a list, so that after an edit only the changed objects are looked into.
// The zero value is ready for use.
type PerObject[T any] struct {
	contents []*manifest.Content
	facts    []T
}

// Of gives the fact of each object. fact must depend on the content alone. The result lasts until the next call.
func (p *PerObject[T]) Of(objects []manifest.Object, fact func(*manifest.Content) T) []T {
	start, oldEnd, newEnd := changed(len(p.contents), len(objects), func(old, i int) bool { return p.contents[old] == objects[i].Content })
	contents, facts := make([]*manifest.Content, newEnd-start), make([]T, newEnd-start)
	for i, o := range objects[start:newEnd] {
		contents[i], facts[i] = o.Content, fact(o.Content)
	}
	p.contents, p.facts = slices.Replace(p.contents, start, oldEnd, contents...), slices.Replace(p.facts, start, oldEnd, facts...)
	return p.facts
}

// changed finds the stretch in which an old and a new list differ.
func changed(oldLength, newLength int, same func(old, i int) bool) (start, oldEnd, newEnd int) {
	oldEnd, newEnd = oldLength, newLength
	for start < min(oldEnd, newEnd) && same(start, start) {
		start++
	}
	for start < min(oldEnd, newEnd) && same(oldEnd-1, newEnd-1) {
		oldEnd, newEnd = oldEnd-1, newEnd-1
	}
	return start, oldEnd, newEnd
}
