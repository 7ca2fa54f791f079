// Package yaml reads YAML and JSON as Kubernetes does, into trees in which every value keeps its place, and writes YAML.
//
// The parser is our own, because reading is most of what a first paste waits for: docs/performance.md has the figures.
// The tests hold it to the parser that Kubernetes uses. The writer is go-yaml's.
//
// Plain data is map[string]any, []any, string, bool, int64, float64 and nil. It is shared, so it is never changed.
package yaml

import (
	"cmp"
	"fmt"
)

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

// OrDefaults fills in the zero fields.
func (l Limits) OrDefaults() Limits {
	return Limits{cmp.Or(l.Bytes, DefaultBytes), cmp.Or(l.Depth, DefaultDepth), cmp.Or(l.Aliased, DefaultAliased)}
}

// most is the limit on something that real input has less than once in every so many bytes. Text that is denser could
// take gigabytes of memory within the size limit.
func (l Limits) most(bytesEach int) int { return max(l.Bytes, DefaultBytes) / bytesEach }

func (l Limits) mostLines() int { return l.most(8) }

// MostValues bounds the values of all documents of a source.
func (l Limits) MostValues() int { return l.most(8) }

// mostNodes bounds the values that are held as a tree at one time.
func (l Limits) mostNodes() int { return l.most(32) }

// mostPieces bounds the documents of a source, and the items that one list is split into.
func (l Limits) mostPieces() int { return l.most(128) }

// TooMany is the problem of a text that has more of something than its size limit allows.
func TooMany(most int, what string) *Problem {
	message := fmt.Sprintf("this input has more than the limit of %d %s, which grows with the size limit", most, what)
	return &Problem{Cause: OverLimit, Message: message}
}

// TooManyAliased is the problem of a text whose aliases stand for more than the limit.
func (l Limits) TooManyAliased() *Problem {
	return &Problem{Cause: OverLimit, Message: fmt.Sprintf("aliases expand to more than the limit of %d values", l.Aliased)}
}
