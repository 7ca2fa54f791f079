package yaml

import (
	"strconv"

	"haplab/internal/base/diag"
)

// Kind is the type of a node's value.
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Bool
	Int
	Float
	String
	List
	Map
)

// String names the kind for a message, with its article.
func (k Kind) String() string {
	return [...]string{"empty", "a boolean", "a number", "a number", "a string", "a list", "a mapping"}[k]
}

// style is how a scalar was written.
type style uint8

const (
	plain style = iota
	singleQuoted
	doubleQuoted
	literal
	folded
	verbatim // a whole file taken as one string
)

// Node is a value with its place. Aliases and merge keys are resolved, so one node may be reached by several paths.
// Nodes are never changed once read. Every method accepts a nil node, which stands for a missing value.
type Node struct {
	Kind Kind
	// Text is a string's value, or another scalar as it was written.
	Text string
	// Items are a list's elements.
	Items []*Node
	// Pairs are a mapping's entries in the order written. No key is repeated, but for a tree that keeps the overridden ones.
	Pairs []Pair

	style      style
	anchored   bool
	tagged     bool
	derived    bool   // Text is not what stands at the place
	bits       uint64 // the value of a Bool, Int or Float
	start, end int32  // bytes of file.Text
	file       *File
}

// Pair is an entry of a mapping. Its key is always of kind String.
type Pair struct{ Key, Value *Node }

// Is reports whether the node is present and of the given kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsNull reports whether the node is missing or null, which Kubernetes treats alike.
func (n *Node) IsNull() bool { return n == nil || n.Kind == Null }

const mergeKey = "<<"

// IsMergeKey reports whether a key is the << that takes in other mappings' entries.
func (n *Node) IsMergeKey() bool {
	return n != nil && n.Text == mergeKey && n.style == plain && !n.tagged
}

// Offsets are the bytes of the parsed text that Place stands for.
func (n *Node) Offsets() (start, end int) { return int(n.start), int(n.end) }

// Pair returns a mapping's entry for key, or the zero Pair.
func (n *Node) Pair(key string) Pair {
	for _, pair := range n.Entries() {
		if pair.Key.Text == key {
			return pair
		}
	}
	return Pair{}
}

// Entries returns Pairs, or nothing for a missing node.
func (n *Node) Entries() []Pair {
	if n == nil {
		return nil
	}
	return n.Pairs
}

// Elements returns Items, or nothing for a missing node.
func (n *Node) Elements() []*Node {
	if n == nil {
		return nil
	}
	return n.Items
}

// Get follows keys through nested mappings. It returns nil when one is missing.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		n = n.Pair(key).Value
	}
	return n
}

// Str returns a string's value, and "" for anything else.
func (n *Node) Str() string {
	if !n.Is(String) {
		return ""
	}
	return n.Text
}

// Find follows a path of keys (string) and list positions (int) as far as it leads. It returns the last entry
// reached, whose Key is nil for a list element and for n itself, and whether that is the end of the path.
func (n *Node) Find(path ...any) (last Pair, found bool) {
	last = Pair{Value: n}
	for _, step := range path {
		var next Pair
		switch step := step.(type) {
		case string:
			next = last.Value.Pair(step)
		case int:
			if items := last.Value.Elements(); step >= 0 && step < len(items) {
				next.Value = items[step]
			}
		}
		if next.Value == nil {
			return last, false
		}
		last = next
	}
	return last, n != nil
}

// Place is the range of a scalar, quotes included. For a mapping, a list or a block scalar it is where that begins.
func (n *Node) Place() diag.Place {
	if n == nil || n.file == nil {
		return diag.Place{}
	}
	return n.file.Place(int(n.start), int(n.end))
}

// Place is where to point at an entry: at its value if that is a scalar with any text, else at its key.
func (p Pair) Place() diag.Place {
	if p.Key != nil && (p.Value.Kind >= List || p.Value.end <= p.Value.start) {
		return p.Key.Place()
	}
	return p.Value.Place()
}

// Describe names the value for a message: `the boolean on`, `a list`.
func (n *Node) Describe() string {
	switch {
	case n == nil:
		return "missing"
	case n.Kind == Bool:
		return "the boolean " + n.Text
	case n.Kind == Int || n.Kind == Float:
		return "the number " + n.Text
	case n.Kind == String && len(n.Text) <= 40:
		return "the string " + strconv.Quote(n.Text)
	}
	return n.Kind.String()
}

// With returns a mapping at n's place that holds other entries.
func (n *Node) With(pairs []Pair) *Node {
	merged := &Node{Kind: Map, Pairs: pairs}
	if n != nil {
		merged.file, merged.start = n.file, n.start
	}
	return merged
}

// Derive returns a string that was made from n, and has its place.
func (n *Node) Derive(text string) *Node {
	derived := &Node{Kind: String, Text: text, derived: true}
	if n != nil {
		derived.file, derived.start, derived.end, derived.style = n.file, n.start, n.end, n.style
	}
	return derived
}
