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

	"haplab/internal/base/diag"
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

// most is the limit on something that real input has less than once in every so many bytes. Text that is denser could
// take gigabytes of memory within the size limit.
func (l Limits) most(bytesEach int) int { return max(l.Bytes, DefaultBytes) / bytesEach }

func (l Limits) mostLines() int  { return l.most(8) }
func (l Limits) mostValues() int { return l.most(8) }

// mostNodes bounds the values that are held as a tree at one time.
func (l Limits) mostNodes() int { return l.most(32) }

// mostPieces bounds the documents of a source, and the items that one list is split into.
func (l Limits) mostPieces() int { return l.most(128) }

const densityFormat = "this input has more than the limit of %d %s, which grows with the size limit"

// Options say how to read a source.
type Options struct {
	// Class is given to every diagnostic.
	Class  diag.Class
	Limits Limits
	// Overridden makes Parse keep the entries that a repeated or merged key overrides, after those that count.
	Overridden bool
}
