// Package sorting sorts without a copy of the algorithm for each type of element. Each copy that slices.SortFunc makes
// weighs on the engine's download. That is a little faster, so the sorts that every render depends on keep it.
package sorting

import "sort"

// Sort sorts a list in place, and returns it.
func Sort[S ~[]E, E any](list S, compare func(a, b E) int) S {
	if len(list) > 1 {
		sort.Slice(list, func(i, j int) bool { return compare(list[i], list[j]) < 0 })
	}
	return list
}

// Stable is Sort, but keeps equal elements in their order.
func Stable[S ~[]E, E any](list S, compare func(a, b E) int) S {
	if len(list) > 1 {
		sort.SliceStable(list, func(i, j int) bool { return compare(list[i], list[j]) < 0 })
	}
	return list
}
