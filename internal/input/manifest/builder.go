package manifest

import (
	"fmt"
	"slices"
	"strings"
)

// builder makes the nodes of one document at a time, for either parser. It holds the rules that are Kubernetes' and
// not YAML's, and the limits. A parser that cannot go on panics with a *problem, which parse recovers.
type builder struct {
	limits Limits
	file   *file
	base   int // where the document starts in file

	keepOverridden bool

	warnings []problem
	anchors  map[string]anchor
	// aliased is how many values the aliases stand for. It adds up over documents until the caller resets it.
	aliased int
	// size counts the document's values, with aliases expanded and long strings weighing more.
	size, made     int
	depth, deepest int
	sawHelm        bool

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

// recycle lets the next document overwrite the nodes made so far.
func (b *builder) recycle() { b.nodes.used, b.pairs.used, b.items.used = 0, 0, 0 }

// libraryBytes is the largest document whose syntax error is put to the library for a second opinion. The library
// is some twenty times slower, and most keystrokes in a large document leave it broken.
const libraryBytes = 128 << 10

// parse reads one document. The quick parser knows all the YAML that people and tools commonly write, and says
// exactly where a text is wrong; the library reads the rest.
func (b *builder) parse(text string) (*Node, *problem) {
	root, failure := b.attempt(func() *Node { return parseQuickly(b, text) })
	if failure == nil {
		return root, nil
	}
	doubtful := failure.cause == malformed || failure.cause == unclosed
	if failure.cause == unusual || doubtful && len(text) <= libraryBytes {
		root, second := b.attempt(func() *Node { return parseWithLibrary(b, text) })
		if second == nil {
			return root, nil
		}
		if failure.message == "" || failure.cause == unusual && second.cause != malformed {
			failure = second
		}
	}
	explain(text, failure)
	return nil, failure
}

func (b *builder) attempt(read func() *Node) (root *Node, failure *problem) {
	b.warnings, b.anchors, b.sawHelm = nil, nil, false
	b.size, b.made, b.depth, b.deepest = 0, 0, 0, 0
	b.openPairs, b.openItems = b.openPairs[:0], b.openItems[:0]
	aliased := b.aliased
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if failure, ok = r.(*problem); !ok {
				panic(r)
			}
			b.aliased, b.warnings = aliased, nil
		}
	}()
	return read(), nil
}

func fail(why cause, start, end int, format string, args ...any) {
	panic(&problem{cause: why, start: start, end: end, message: fmt.Sprintf(format, args...)})
}

// span returns a node's offsets in its document.
func (b *builder) span(n *Node) (start, end int) { return int(n.start) - b.base, int(n.end) - b.base }

func (b *builder) refuse(n *Node, format string, args ...any) {
	start, end := b.span(n)
	fail(invalid, start, end, format, args...)
}

func (b *builder) warn(n *Node, fix, format string, args ...any) {
	if len(b.warnings) <= mostReported {
		start, end := b.span(n)
		b.warnings = append(b.warnings, problem{start: start, end: end, fix: fix, message: fmt.Sprintf(format, args...)})
	}
}

func (b *builder) node(kind Kind, start, end int) *Node {
	if b.made++; b.made > b.limits.mostNodes() {
		b.tooManyValues(start)
	}
	b.size++
	n := &b.nodes.take(1)[0]
	*n = Node{Kind: kind, start: int32(b.base + start), end: int32(b.base + end), file: b.file}
	return n
}

func (b *builder) tooManyValues(at int) {
	fail(overLimit, at, 0, densityFormat, b.limits.mostNodes(), "values in one document")
}

// text makes a string that no rule can turn into something else.
func (b *builder) text(value string, how style, start, end int) *Node {
	n := b.node(String, start, end)
	n.Text, n.style = value, how
	b.size += len(value) / 64
	if b.file != nil {
		// Whoever keeps a value of a tree must not keep the whole file alive with it.
		n.Text = strings.Clone(value)
	}
	if how < literal && !b.sawHelm && strings.Contains(value, "{{") && helmPatterns().object.MatchString(value) {
		b.sawHelm = true
		b.warn(n, "", "this value holds a Helm expression, and is taken as it stands: render the chart with `helm template`")
	}
	return n
}

// open begins a list or a mapping, whose elements go onto openItems or openPairs from the returned position.
func (b *builder) open(kind Kind, at int) (n *Node, from int) {
	b.depth++
	b.reach(b.depth, at)
	if kind == List {
		return b.node(kind, at, at), len(b.openItems)
	}
	return b.node(kind, at, at), len(b.openPairs)
}

func (b *builder) reach(depth, at int) {
	if b.deepest = max(b.deepest, depth); depth > b.limits.Depth {
		fail(overLimit, at, 0, "nesting is deeper than the limit of %d levels", b.limits.Depth)
	}
}

func (b *builder) closeList(n *Node, from int) *Node {
	n.Items = b.items.take(len(b.openItems) - from)
	copy(n.Items, b.openItems[from:])
	b.openItems = b.openItems[:from]
	b.depth--
	return n
}

// closeMap applies entries in the order written. That is Kubernetes' rule also for a merge key, which therefore
// overrides the keys before it.
func (b *builder) closeMap(n *Node, from int) *Node {
	written := b.openPairs[from:]
	set := pairSet{pairs: b.pairs.take(len(written))[:0], keep: b.keepOverridden}
	for _, pair := range written {
		if pair.Key.style == plain && pair.Key.Text == "<<" {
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
			b.warn(pair.Key, "", "the key %s is repeated, and only its last value counts%s", excerpt(pair.Key.Text), advice)
		}
	}
	if n.Pairs = set.pairs; len(set.overridden) > 0 {
		n.Pairs = slices.Concat(set.pairs, set.overridden)
	}
	b.openPairs = b.openPairs[:from]
	b.depth--
	return n
}

func (b *builder) merge(set *pairSet, into *Node, entry Pair) {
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
				b.warn(old.Key, "", "Kubernetes lets the << below override %s: move the << to the top of the mapping", excerpt(old.Key.Text))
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
func (b *builder) define(name string, read func() *Node) *Node {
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

func (b *builder) alias(name string, start, end int) *Node {
	target, ok := b.anchors[name]
	if !ok {
		fail(unknownAlias, start, end, "no anchor &%s comes before this alias in its document; a string that starts with * needs quotes", name)
	}
	if target.node == nil {
		fail(invalid, start, end, "the anchor &%s contains an alias of itself", name)
	}
	b.size += target.size
	if b.aliased += target.size; b.aliased > b.limits.Aliased {
		fail(overLimit, start, end, aliasLimitFormat, b.limits.Aliased)
	}
	b.reach(b.depth+target.height, start)
	return target.node
}

const aliasLimitFormat = "aliases expand to more than the limit of %d values"
