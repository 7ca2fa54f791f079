// Package form reads a LynqForm, and refuses what Lynq's schema and webhook would refuse.
package form

import (
	"slices"

	"haplab/internal/diag"
	"haplab/internal/lynq/ignore"
	"haplab/internal/lynq/plain"
	"haplab/internal/manifest"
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

	document, spec *manifest.Node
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
	Node *manifest.Node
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
func (e *Entry) Source(place ...any) manifest.Pair {
	under := func(key string) (manifest.Pair, bool) {
		return e.Node.Find(append([]any{key}, place[2:]...)...)
	}
	if len(place) >= 2 && place[0] == "metadata" {
		name, _ := place[1].(string)
		keys := map[string]string{"name": "nameTemplate", "namespace": "targetNamespace", "labels": "labelsTemplate", "annotations": "annotationsTemplate"}
		if pair, found := under(keys[name]); found {
			return pair
		}
	}
	if e.bare && len(place) > 0 && place[0] == "spec" {
		place = place[1:]
	}
	pair, _ := e.Node.Find(append([]any{"spec"}, place...)...)
	return pair
}

// Strings calls visit for every string of the entry that is a template.
func (e *Entry) Strings(visit func(*manifest.Node)) {
	var walk func(n *manifest.Node, inList bool)
	walk = func(n *manifest.Node, inList bool) {
		if n.Is(manifest.String) {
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

// Changed returns the form's document with a merge patch applied to one entry. A nil patch removes the entry.
// The result is made of the nodes of both, so each value keeps its place in its own file.
func (f *Form) Changed(entry *Entry, patch *manifest.Node) *manifest.Node {
	var items []*manifest.Node
	for _, item := range f.spec.Get(entry.List).Elements() {
		if item != entry.Node {
			items = append(items, item)
		} else if patch != nil {
			items = append(items, merged(item, patch))
		}
	}
	spec := withValue(f.spec, entry.List, &manifest.Node{Kind: manifest.List, Items: items})
	if f.spec == f.document {
		return spec
	}
	return withValue(f.document, "spec", spec)
}

func withValue(n *manifest.Node, key string, value *manifest.Node) *manifest.Node {
	pairs := slices.Clone(n.Pairs)
	pairs[slices.IndexFunc(pairs, func(p manifest.Pair) bool { return p.Key.Text == key })].Value = value
	return n.With(pairs)
}

func merged(target, patch *manifest.Node) *manifest.Node {
	if !patch.Is(manifest.Map) {
		return patch
	}
	pairs := slices.DeleteFunc(slices.Clone(target.Entries()), func(p manifest.Pair) bool { return patch.Get(p.Key.Text) != nil })
	for _, pair := range patch.Pairs {
		if !pair.Value.IsNull() {
			pairs = append(pairs, manifest.Pair{Key: pair.Key, Value: merged(target.Get(pair.Key.Text), pair.Value)})
		}
	}
	return patch.With(pairs)
}
