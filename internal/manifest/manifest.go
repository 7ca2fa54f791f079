// Package manifest reads the YAML and JSON that users write or paste, as Kubernetes would read it, and keeps the
// place of every value in the user's own text.
//
// [Parse] gives trees of positioned nodes, for configs, scenarios and forms. A [Reader] gives Kubernetes objects as
// plain data, keeps no nodes, and parses again only what changed.
//
// Plain data is map[string]any, []any, string, bool, int64, float64 and nil. It is shared, so it is never changed.
package manifest

import (
	"cmp"

	"haplab/internal/diag"
)

// Source is one input: a file, or the text of an editor.
type Source struct {
	Name string
	// Text may be in any encoding that [Decode] knows.
	Text string
}

// Limits bound the work that one source can cause. A zero field means its default.
type Limits struct {
	// Bytes is the size of a source.
	Bytes int
	// Depth is how many mappings and lists may be inside each other.
	Depth int
	// Aliased is how many values the aliases of a source may stand for, in all.
	Aliased int
}

// The default limits.
const (
	DefaultBytes   = 64 << 20
	DefaultDepth   = 200
	DefaultAliased = 1_000_000
)

func (l Limits) orDefaults() Limits {
	return Limits{cmp.Or(l.Bytes, DefaultBytes), cmp.Or(l.Depth, DefaultDepth), cmp.Or(l.Aliased, DefaultAliased)}
}

// Options say how to read a source.
type Options struct {
	// Class is given to every diagnostic.
	Class  diag.Class
	Limits Limits
}
