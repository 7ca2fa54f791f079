// Package form reads a LynqForm, and refuses what Lynq's schema and webhook would refuse.
package form

import (
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/yaml"
	"haplab/internal/lynq/ignore"
)

// The values of the policies.
const (
	WhenNeeded = "WhenNeeded"
	Once       = "Once"
	Delete     = "Delete"
	Retain     = "Retain"
	Stuck      = "Stuck"
	Force      = "Force"
	Apply      = "apply"
	Merge      = "merge"
	Replace    = "replace"
)

// Form is a LynqForm that Lynq would accept.
type Form struct {
	Name, Namespace, HubID string
	// Entries are in the order of a reconcile: by depth of dependency, then by list, then by position.
	Entries []*Entry

	document, spec *yaml.Node
}

// Entry describes one object.
type Entry struct {
	ID, List string
	// Manifest has its apiVersion and kind, and its strings are templates.
	Manifest                      plain.Map
	NameTemplate, TargetNamespace string
	Labels, Annotations           map[string]string

	DependIDs                             []string
	SkipOnDependencyFailure, WaitForReady bool
	TimeoutSeconds                        int64

	CreationPolicy, DeletionPolicy, ConflictPolicy, PatchStrategy string
	// IgnoreFields has one path for each item of the list in Node.
	IgnoreFields []ignore.Path

	// Node is the entry as it was written.
	Node *yaml.Node
	// bare is set when the manifest as written stands for its own spec.
	bare  bool
	depth int
}

// Entry returns the entry with the given id, or nil.
func (f *Form) Entry(id string) *Entry {
	if i := slices.IndexFunc(f.Entries, func(e *Entry) bool { return e.ID == id }); i >= 0 {
		return f.Entries[i]
	}
	return nil
}

// IDs lists the ids of the entries.
func (f *Form) IDs() []string {
	ids := make([]string, len(f.Entries))
	for i, entry := range f.Entries {
		ids[i] = entry.ID
	}
	return ids
}

// Place is where a field of the entry stands, or the entry's id when it has no such field.
func (e *Entry) Place(path ...any) diag.Place {
	if pair, found := e.Node.Find(path...); found && len(path) > 0 {
		return pair.Place()
	}
	return e.Node.Get("id").Place()
}

// Source returns what was written for a place in the object, or for the nearest field above it.
func (e *Entry) Source(place ...any) yaml.Pair {
	under := func(key string) (yaml.Pair, bool) {
		return e.Node.Find(append([]any{key}, place[2:]...)...)
	}
	if len(place) >= 2 && place[0] == "metadata" {
		name, _ := place[1].(string)
		keys := map[string]string{"name": "nameTemplate", "namespace": "targetNamespace", "labels": "labelsTemplate", "annotations": "annotationsTemplate"}
		if pair, found := under(keys[name]); found {
			return pair
		}
	}
	pair, _ := e.Node.Find(e.written(place)...)
	return pair
}

// Strings calls visit for every string of the entry that is a template.
func (e *Entry) Strings(visit func(*yaml.Node)) {
	var walk func(n *yaml.Node, inList bool)
	walk = func(n *yaml.Node, inList bool) {
		if n.Is(yaml.String) {
			visit(n)
		}
		for _, pair := range n.Entries() {
			walk(pair.Value, false)
		}
		if !inList {
			for _, item := range n.Elements() {
				walk(item, true)
			}
		}
	}
	for _, key := range []string{"nameTemplate", "targetNamespace", "labelsTemplate", "annotationsTemplate", "spec"} {
		walk(e.Node.Get(key), false)
	}
}

// With returns the form's document with another node in an entry's place. A nil node removes the entry.
// Changes are made to nodes so that each value keeps its place in its own file.
func (f *Form) With(entry *Entry, changed *yaml.Node) *yaml.Node {
	place := []any{entry.List, slices.Index(f.spec.Get(entry.List).Items, entry.Node)}
	if f.spec != f.document {
		place = slices.Insert(place, 0, any("spec"))
	}
	return replaced(f.document, place, changed)
}

// Merged returns the form's document with a merge patch applied.
func (f *Form) Merged(patch *yaml.Node) *yaml.Node { return merged(f.document, patch) }

// Merged returns the entry's node with a merge patch applied.
func (e *Entry) Merged(patch *yaml.Node) *yaml.Node { return merged(e.Node, patch) }

// Setting returns the entry's node with a value at places of its manifest. A null value removes them.
func (e *Entry) Setting(places []ignore.Place, value *yaml.Node) *yaml.Node {
	n := e.Node
	if value.IsNull() {
		value = nil
	}
	for _, place := range slices.Backward(places) {
		n = replaced(n, e.written(place), value)
	}
	return n
}

// written turns a place in the manifest into a place in the entry's node.
func (e *Entry) written(place []any) []any {
	if e.bare && len(place) > 0 && place[0] == "spec" {
		return place
	}
	return append([]any{"spec"}, place...)
}

// replaced returns n with value at a place, or without that place for nil. A place that n lacks changes nothing.
func replaced(n *yaml.Node, place []any, value *yaml.Node) *yaml.Node {
	if len(place) == 0 {
		return value
	}
	old, found := n.Find(place[0])
	if !found {
		return n
	}
	value = replaced(old.Value, place[1:], value)
	if i, isItem := place[0].(int); isItem {
		items := slices.Clone(n.Items)
		items[i] = value
		return &yaml.Node{Kind: yaml.List, Items: slices.DeleteFunc(items, func(item *yaml.Node) bool { return item == nil })}
	}
	pairs := slices.Clone(n.Pairs)
	pairs[slices.Index(pairs, old)].Value = value
	return n.With(slices.DeleteFunc(pairs, func(pair yaml.Pair) bool { return pair.Value == nil }))
}

func merged(target, patch *yaml.Node) *yaml.Node {
	if !patch.Is(yaml.Map) {
		return patch
	}
	pairs := slices.DeleteFunc(slices.Clone(target.Entries()), func(p yaml.Pair) bool { return patch.Get(p.Key.Text) != nil })
	for _, pair := range patch.Pairs {
		if !pair.Value.IsNull() {
			pairs = append(pairs, yaml.Pair{Key: pair.Key, Value: merged(target.Get(pair.Key.Text), pair.Value)})
		}
	}
	return patch.With(pairs)
}
