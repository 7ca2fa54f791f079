package watch

import (
	"haplab/internal/base/diag"
	"haplab/internal/input/yaml"
)

// The work of filling stores, in bytes of text read.
const (
	// loadPerInputByte is the budget, for each byte that an input may have.
	loadPerInputByte = 16
	// objectLoad is what an entry costs besides its object's text.
	objectLoad = 256
	// pairLoad is what it costs to ask a watch about an object, or about another watch.
	pairLoad = 16
	// trimsPerPass is how many trim paths cost as much as one pass over the objects.
	trimsPerPass = 8
)

// CheckLoad refuses watches that would take too much time or memory to fill from some objects, read from
// textBytes of text. Each input is bounded alone, but the work grows with their product. The estimate takes
// every object to be of the most watched type, so it needs no look at them and does not depend on a cache.
func CheckLoad(watches []*Watch, objects, textBytes int, limits yaml.Limits) diag.List {
	passes := map[string]int64{}
	var heaviest *Watch
	for _, w := range watches {
		passes[w.Plural] += int64(1 + len(w.Index) + len(w.Trims)/trimsPerPass)
		if heaviest == nil || passes[w.Plural] > passes[heaviest.Plural] {
			heaviest = w
		}
	}
	if heaviest == nil {
		return nil
	}
	n := int64(len(watches))
	load := passes[heaviest.Plural]*(int64(textBytes)+objectLoad*int64(objects)) + pairLoad*n*(n+int64(objects))
	if load/loadPerInputByte <= int64(max(limits.Bytes, yaml.DefaultBytes)) {
		return nil
	}
	var problems diag.List
	problems.Errorf(diag.Config, heaviest.Entry.Key.Place(),
		"the limit on filling stores, which grows with the size limit, was reached: these watches and their paths are too many for %d bytes of resources",
		textBytes)
	return problems
}
