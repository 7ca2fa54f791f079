package yaml

import (
	"fmt"
	"slices"
	"strings"

	"haplab/internal/base/diag"
)

// Builder makes the nodes of one document at a time. It holds the rules that are Kubernetes' and not YAML's, and the
// limits. Outside this package its nodes have offsets, but no places.
type Builder struct {
	Limits Limits
	// Warnings are those of the last document, and Made counts its nodes.
	Warnings []Problem
	Made     int
	// Aliased is how many values the aliases stand for. It adds up over documents until the caller resets it.
	Aliased int

	file *File
	base int // where the document starts in file

	keepOverridden, asWritten bool

	anchors map[string]anchor
	// size counts the document's values, with aliases expanded and long strings weighing more.
	size             int
	depth, deepest   int
	sawHelm, sawSOPS bool

	nodes     slab[Node]
	pairs     slab[Pair]
	items     slab[*Node]
	openPairs []Pair
	openItems []*Node
}

// anchor is a named node with the cost of one more use.
type anchor struct {
	node         *Node
	size, height int
}

// slab hands out parts of a few large allocations.
type slab[T any] struct {
	block []T
	used  int
}

func (s *slab[T]) take(n int) []T {
	if s.used+n > len(s.block) {
		s.block, s.used = make([]T, max(n, min(2*len(s.block)+16, 1024))), 0
	}
	s.used += n
	return s.block[s.used-n : s.used : s.used]
}

// Recycle lets the next document overwrite the nodes made so far.
func (b *Builder) Recycle() { b.nodes.used, b.pairs.used, b.items.used = 0, 0, 0 }

// Parse reads one document that has no markers.
func (b *Builder) Parse(text string) (root *Node, failure *Problem) {
	b.Warnings, b.anchors, b.sawHelm, b.sawSOPS = nil, nil, false, false
	b.size, b.Made, b.depth, b.deepest = 0, 0, 0, 0
	b.openPairs, b.openItems = b.openPairs[:0], b.openItems[:0]
	aliased := b.Aliased
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if failure, ok = r.(*Problem); !ok {
				panic(r)
			}
			b.Aliased, b.Warnings = aliased, nil
			explain(text, failure)
		}
	}()
	return parseDocument(b, text), nil
}

// fail ends the parse. Parse recovers the problem.
func fail(why Cause, start, end int, format string, args ...any) {
	panic(&Problem{Cause: why, Start: start, End: end, Message: fmt.Sprintf(format, args...)})
}

// span returns a node's offsets in its document.
func (b *Builder) span(n *Node) (start, end int) { return int(n.start) - b.base, int(n.end) - b.base }

func (b *Builder) refuse(n *Node, format string, args ...any) {
	start, end := b.span(n)
	fail(Invalid, start, end, format, args...)
}

// Warn adds a warning at a node. The fix, unless empty, is the text to put in its place.
func (b *Builder) Warn(n *Node, fix, format string, args ...any) {
	b.WarnAs("", n, fix, format, args...)
}

// WarnAs is Warn with a code of its own.
func (b *Builder) WarnAs(code diag.Code, n *Node, fix, format string, args ...any) {
	if len(b.Warnings) <= MostReported {
		start, end := b.span(n)
		b.Warnings = append(b.Warnings, Problem{Start: start, End: end, Fix: fix, Code: code, Message: fmt.Sprintf(format, args...)})
	}
}

func (b *Builder) node(kind Kind, start, end int) *Node {
	if b.Made++; b.Made > b.Limits.mostNodes() {
		panic(TooMany(b.Limits.mostNodes(), "values in one document").at(start, 0))
	}
	b.size++
	n := &b.nodes.take(1)[0]
	*n = Node{Kind: kind, start: int32(b.base + start), end: int32(b.base + end), file: b.file}
	return n
}

// text makes a string that no rule can turn into something else.
func (b *Builder) text(value string, how style, start, end int) *Node {
	n := b.node(String, start, end)
	n.Text, n.style = value, how
	b.size += len(value) / 64
	if b.file != nil {
		// Whoever keeps a value of a tree must not keep the whole file alive with it.
		n.Text = strings.Clone(value)
	}
	if how < literal && !b.sawHelm && strings.Contains(value, "{{") && helmPatterns().object.MatchString(value) {
		b.sawHelm = true
		b.Warn(n, "", "this value holds a Helm expression, and is taken as it stands: render the chart with `helm template`")
	}
	if !b.sawSOPS && strings.HasPrefix(value, "ENC[AES256_GCM,") {
		b.sawSOPS = true
		b.Warn(n, "", "this value is encrypted with SOPS, and is taken as it stands: use the output of `sops decrypt`")
	}
	return n
}

// open begins a list or a mapping, whose elements go onto openItems or openPairs from the returned position.
func (b *Builder) open(kind Kind, at int) (n *Node, from int) {
	b.depth++
	b.reach(b.depth, at)
	if kind == List {
		return b.node(kind, at, at), len(b.openItems)
	}
	return b.node(kind, at, at), len(b.openPairs)
}

func (b *Builder) reach(depth, at int) {
	if b.deepest = max(b.deepest, depth); depth > b.Limits.Depth {
		fail(OverLimit, at, 0, "nesting is deeper than the limit of %d levels", b.Limits.Depth)
	}
}

func (b *Builder) addItem(item *Node) {
	b.checkNumber(item, "")
	b.openItems = append(b.openItems, item)
}

func (b *Builder) closeList(n *Node, from int) *Node {
	n.Items = b.items.take(len(b.openItems) - from)
	copy(n.Items, b.openItems[from:])
	b.openItems = b.openItems[:from]
	b.depth--
	return n
}

// closeMap applies entries in the order written. That is Kubernetes' rule also for a merge key, which therefore
// overrides the keys before it.
func (b *Builder) closeMap(n *Node, from int) *Node {
	written := b.openPairs[from:]
	set := pairSet{pairs: b.pairs.take(len(written))[:0], keep: b.keepOverridden}
	for _, pair := range written {
		if b.asWritten {
			set.pairs = append(set.pairs, pair)
			continue
		}
		if pair.Key.IsMergeKey() {
			b.merge(&set, n, pair)
			continue
		}
		b.checkNumber(pair.Value, pair.Key.Text)
		pair.Key = b.key(pair.Key)
		if old := set.put(pair); old.Key != nil && set.isOwn(old) {
			advice := ""
			if pair.Key.Text == "apiVersion" || pair.Key.Text == "kind" {
				advice = "; is a `---` line missing between two objects?"
			}
			b.Warn(pair.Key, "", "the key %s is repeated, and only its last value counts%s", Excerpt(pair.Key.Text), advice)
		}
	}
	if n.Pairs = set.pairs; len(set.overridden) > 0 {
		n.Pairs = slices.Concat(set.pairs, set.overridden)
	}
	b.openPairs = b.openPairs[:from]
	b.depth--
	return n
}

func (b *Builder) merge(set *pairSet, into *Node, entry Pair) {
	sources := []*Node{entry.Value}
	if entry.Value.Kind == List {
		sources = entry.Value.Items
	}
	if set.merged == nil {
		set.merged = map[*Node]bool{}
	}
	for _, source := range slices.Backward(sources) {
		if source.Kind != Map {
			b.refuse(entry.Key, "<< merges a mapping or a list of mappings, not %s", source.Describe())
		}
		for _, pair := range source.Pairs {
			if old := set.put(pair); old.Key != nil && set.isOwn(old) && old.Key.start >= into.start {
				b.Warn(old.Key, "", "Kubernetes lets the << below override %s: move the << to the top of the mapping", Excerpt(old.Key.Text))
			}
			set.merged[pair.Key] = true
		}
	}
}

// pairSet is a mapping being put together.
type pairSet struct {
	pairs  []Pair
	index  map[string]int // only once there are too many pairs to search
	merged map[*Node]bool // the keys that came through <<
	// overridden collects the replaced entries if keep is set.
	keep       bool
	overridden []Pair
}

func (s *pairSet) isOwn(pair Pair) bool { return !s.merged[pair.Key] }

// put adds or replaces an entry, and returns the one replaced.
func (s *pairSet) put(pair Pair) (old Pair) {
	if s.index == nil && len(s.pairs) > 16 {
		s.index = make(map[string]int, cap(s.pairs))
		for i, p := range s.pairs {
			s.index[p.Key.Text] = i
		}
	}
	var i int
	var found bool
	if s.index != nil {
		if i, found = s.index[pair.Key.Text]; !found {
			s.index[pair.Key.Text] = len(s.pairs)
		}
	} else {
		i = slices.IndexFunc(s.pairs, func(p Pair) bool { return p.Key.Text == pair.Key.Text })
		found = i >= 0
	}
	if found {
		old, s.pairs[i] = s.pairs[i], pair
		if s.keep && old != pair {
			s.overridden = append(s.overridden, old)
		}
	} else {
		s.pairs = append(s.pairs, pair)
	}
	return old
}

// define reads a node and gives it a name.
func (b *Builder) define(name string, read func() *Node) *Node {
	if b.anchors == nil {
		b.anchors = map[string]anchor{}
	}
	b.anchors[name] = anchor{}
	size, deepest := b.size, b.deepest
	b.deepest = b.depth
	n := read()
	n.anchored = true
	// An anchor of the same name inside the node comes later in the text, so it wins.
	if b.anchors[name].node == nil {
		b.anchors[name] = anchor{n, b.size - size, b.deepest - b.depth}
	}
	b.deepest = max(b.deepest, deepest)
	return n
}

func (b *Builder) alias(name string, start, end int) *Node {
	target, ok := b.anchors[name]
	if !ok {
		fail(UnknownAlias, start, end, "no anchor &%s comes before this alias in its document; a string that starts with * needs quotes", name)
	}
	if target.node == nil {
		fail(Invalid, start, end, "the anchor &%s contains an alias of itself", name)
	}
	b.size += target.size
	if b.Aliased += target.size; b.Aliased > b.Limits.Aliased {
		panic(b.Limits.TooManyAliased().at(start, end))
	}
	b.reach(b.depth+target.height, start)
	return target.node
}
