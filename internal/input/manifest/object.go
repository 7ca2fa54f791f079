package manifest

import (
	"haplab/internal/base/diag"
	"haplab/internal/input/yaml"
)

// Content is what an object says, wherever it stands. A [Reader] returns the same pointer for as long as the
// object's text is unchanged, so caches can use it as a key.
type Content struct {
	// Data is the whole object. An item of a typed list has inherited that list's apiVersion and kind.
	Data map[string]any
	// These are copied from Data, and are empty where it has no such string.
	APIVersion, Kind, Namespace, Name string
}

// NewContent wraps plain data.
func NewContent(data map[string]any) *Content {
	c := &Content{Data: data}
	metadata, _ := data["metadata"].(map[string]any)
	c.APIVersion, _ = data["apiVersion"].(string)
	c.Kind, _ = data["kind"].(string)
	c.Namespace, _ = metadata["namespace"].(string)
	c.Name, _ = metadata["name"].(string)
	return c
}

// Values counts the mappings, lists and scalars of the object.
func (c *Content) Values() int { return countValues(c.Data) }

func countValues(data any) int {
	count := 1
	switch data := data.(type) {
	case map[string]any:
		for _, v := range data {
			count += countValues(v)
		}
	case []any:
		for _, v := range data {
			count += countValues(v)
		}
	}
	return count
}

// Object is a Kubernetes object at its place. Object{Content: c} is a valid object without a place.
type Object struct {
	*Content
	// Key is the watch key that the object was listed under, in the keyed form or in a test's fixtures.
	Key string

	node *yaml.Node // set when the object came from a tree that is kept anyway

	// Otherwise the object is found by parsing piece again and following path.
	piece  yaml.Piece
	path   []any
	offset int32 // of the object's first character, from the start of piece
}

// ObjectOf returns a mapping as an object, for fixtures and scenario steps.
func ObjectOf(n *yaml.Node) Object {
	data, _ := n.Plain().(map[string]any)
	return Object{Content: NewContent(data), node: n}
}

// Place is where the object begins.
func (o Object) Place() diag.Place {
	if o.piece.File == nil {
		return o.node.Place()
	}
	return o.piece.File.Place(o.piece.Start+int(o.offset), 0)
}

// FieldPlace is the place of the value at a path of keys (string) and list positions (int), or of the nearest
// field above it that exists. It parses the object again, so it is for diagnostics only.
func (o Object) FieldPlace(path ...any) diag.Place {
	last, _ := o.Node().Find(path...)
	if last.Value == nil {
		return o.Place()
	}
	return last.Place()
}

// Node parses the object again and returns its tree, or nil when it has no place.
func (o Object) Node() *yaml.Node {
	if o.piece.File == nil {
		return o.node
	}
	last, _ := o.piece.Reparse().Find(o.path...)
	return last.Value
}

// Objects is the content of resource inputs.
type Objects struct {
	// Items holds every mapping in the order written, with lists replaced by their items. It includes those that
	// lack an apiVersion or a kind.
	Items []Object
	// Keys are the watch keys of the keyed form, also those with no objects. Their objects have Key set.
	Keys []Key
	// Parsed counts the documents and list items that were not in the cache.
	Parsed int
}

// Key is a watch key in the keyed form.
type Key struct {
	Name  string
	Place diag.Place
}
