// Package unused warns of input that did nothing in a render: snippets that nothing renders, annotations that no template
// reads, and names that a lookup missed by a typo. It works from what a render keeps anyway, so templates run no slower.
package unused

import (
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
	"haplab/internal/render"
)

// maxWarnings bounds the warnings of each sort.
const maxWarnings = 10

// Input is a render and what it was made from.
type Input struct {
	Program *render.Program
	// Stores has been synced with Objects.
	Stores  *watch.Stores
	Objects []manifest.Object
	Misses  []render.Miss
}

// Finder keeps what it has learnt of the last program and objects. The zero value is ready for use.
type Finder struct {
	program  *render.Program
	snippets diag.List
	// reading is nil until an annotation calls for it.
	reading     *reading
	annotations watch.PerObject[[]string]
}

// Find gives the warnings.
func (f *Finder) Find(in Input) diag.List {
	if f.program != in.Program {
		f.program, f.snippets, f.reading = in.Program, unusedSnippets(in.Program.Sources), nil
	}
	return slices.Concat(f.snippets, f.unreadAnnotations(in), nearMisses(in))
}

// capped cuts a list off, and says so.
func capped(warnings diag.List, what string) diag.List {
	if len(warnings) > maxWarnings {
		next, more := warnings[maxWarnings], len(warnings)-maxWarnings
		warnings = warnings[:maxWarnings]
		warnings.Infof(next.Class, next.Place, "this is the first of %d more %s", more, what).Coded(next.Code)
	}
	return warnings
}
