package watch

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/store"
	"haplab/internal/input/manifest"
)

// Effect is what an event did to one store.
type Effect string

// The effects.
const (
	// Created is a new object that passes the selectors and has every key.
	Created Effect = "created"
	// Updated is a stored object of which a retained field differs.
	Updated Effect = "updated"
	// Unchanged is an update of only trimmed fields and the resourceVersion, in a full store.
	Unchanged Effect = "unchanged"
	// Invalidated is the same update in an on-demand store, which cannot compare bodies.
	Invalidated Effect = "invalidated"
	// Redelivered is an update with the resourceVersion that the object already had.
	Redelivered Effect = "redelivered"
	// Left is an update that stops passing a selector or loses an indexed field, and Entered the reverse.
	Left    Effect = "left"
	Entered Effect = "entered"
	// Deleted is the deletion of a stored object.
	Deleted Effect = "deleted"
	// Outside is any event on an object that is not in the store, before or after.
	Outside Effect = "outside"
)

// Change describes an event as one watch saw it.
type Change struct {
	Store  string   `json:"store"`
	Object store.ID `json:"object"`
	Effect Effect   `json:"effect"`
	// Triggers says that the change asks for a reconcile.
	Triggers bool `json:"triggers"`
	// Moved says that an update changed an index key.
	Moved bool `json:"moved,omitempty"`
	// Fields lists the retained fields that an update changed, and Trimmed the changed ones that the
	// watch ignores. Each list stops at MaxFields, and neither holds metadata.resourceVersion.
	Fields  []string `json:"fields,omitempty"`
	Trimmed []string `json:"trimmed,omitempty"`
	// Why says what keeps the object out, for Left and Outside.
	Why string `json:"why,omitempty"`
}

// MaxFields bounds the lists of a Change.
const MaxFields = 20

// Apply delivers an event to the watches of the object's version and kind, and reports what each made
// of it. before is nil for a creation, and after for a deletion.
func (s *Stores) Apply(before, after *manifest.Content) []Change {
	s.changed = true
	subject := &manifest.Object{Content: cmp.Or(after, before)}
	var changes []Change
	for _, f := range s.filled {
		if f.watch.Index != nil && f.watch.Takes(subject) {
			change, entry := f.weigh(before, after, s.namespace)
			if change.Triggers {
				f.set(change.Object, entry)
			}
			changes = append(changes, change)
		}
	}
	return changes
}

// weigh works out what an event means for the store, and the entry that the object has afterwards.
func (f *filled) weigh(before, after *manifest.Content, namespace string) (Change, *store.Entry) {
	w := f.watch
	change := Change{Store: w.Key, Object: w.ID(cmp.Or(after, before), namespace)}
	old := f.store.Get(change.Object)
	var entry *store.Entry
	if after != nil {
		var refusal Refusal
		o := &manifest.Object{Content: after}
		if entry, refusal = w.Judge(o, namespace); entry == nil {
			change.Why, _ = w.Explain(o, refusal)
		}
	}
	if before != nil && after != nil {
		change.Fields, change.Trimmed = w.differences(w.Complete(before, namespace), w.Complete(after, namespace))
	}
	switch {
	case old == nil && entry == nil:
		change.Effect = Outside
	case after == nil:
		change.Effect = Deleted
	case entry == nil:
		change.Effect = Left
	case old == nil && before == nil:
		change.Effect = Created
	case old == nil:
		change.Effect = Entered
	case before != nil && entry.Version != "" && entry.Version == VersionOf(before):
		change.Effect = Redelivered
	case before == nil || len(change.Fields) > 0 || !slices.Equal(old.Keys, entry.Keys):
		change.Effect, change.Moved = Updated, !slices.Equal(old.Keys, entry.Keys)
	case w.Entry.OnDemand:
		change.Effect = Invalidated
	default:
		change.Effect = Unchanged
	}
	change.Triggers = change.Effect != Outside && change.Effect != Redelivered && change.Effect != Unchanged
	return change, entry
}

// VersionOf gives an object's resourceVersion as text.
func VersionOf(c *manifest.Content) string {
	metadata, _ := c.Data["metadata"].(map[string]any)
	return Text(metadata["resourceVersion"])
}

// Validates reports whether the admission webhook is asked about an object: any watch of its type enables it.
func (s *Stores) Validates(c *manifest.Content) bool {
	return slices.ContainsFunc(s.watches, func(w *Watch) bool { return w.Entry.EnableValidationWebhook && w.hasType(c) })
}

// hasType reports whether an object is of the watch's group and plural, at any version.
func (w *Watch) hasType(c *manifest.Content) bool {
	return !w.listedOnly && schema.Group(c.APIVersion) == schema.Group(w.APIVersion) && w.HasKind(c.Kind)
}

// Overlay returns stores in which a proposed object stands in for any of its name, in every watch of its
// group and plural. It also returns the keys of the watches that this adds to, replaces in or removes from.
// s stays as it is. The result shares with s, so it is for reading, and only until s changes.
func (s *Stores) Overlay(proposed *manifest.Content) (overlaid *Stores, keys []string) {
	overlaid = &Stores{watches: s.watches, filled: slices.Clone(s.filled), namespace: s.namespace, changed: true}
	for i, f := range s.filled {
		w := f.watch
		if w.Index == nil || !w.hasType(proposed) {
			continue
		}
		// The data keeps its own apiVersion: there is no conversion between versions.
		delivered := *proposed
		delivered.APIVersion = w.APIVersion
		id := w.ID(proposed, s.namespace)
		entry, _ := w.Judge(&manifest.Object{Content: &delivered}, s.namespace)
		if entry == nil && f.store.Get(id) == nil {
			continue
		}
		laid := f.store.Clone()
		if entry == nil {
			laid.Delete(id)
		} else {
			laid.Put(entry)
		}
		overlaid.filled[i], keys = &filled{watch: w, store: laid}, append(keys, w.Key)
	}
	return overlaid, keys
}

// differences lists the fields that differ between two versions, apart by whether the watch keeps them.
func (w *Watch) differences(before, after map[string]any) (retained, trimmed []string) {
	retained = appendDifferences(nil, "", w.Trim(before), w.Trim(after))
	if len(w.Trims) == 0 || len(retained) == MaxFields {
		return retained, nil
	}
	return retained, slices.DeleteFunc(appendDifferences(nil, "", before, after), func(path string) bool {
		return slices.Contains(retained, path)
	})
}

func appendDifferences(paths []string, path string, before, after any) []string {
	if len(paths) == MaxFields || path == ".metadata.resourceVersion" {
		return paths
	}
	oldMap, wasMap := before.(map[string]any)
	newMap, isMap := after.(map[string]any)
	oldList, wasList := before.([]any)
	newList, isList := after.([]any)
	switch {
	case wasMap && isMap:
		keys := slices.AppendSeq(slices.Collect(maps.Keys(oldMap)), maps.Keys(newMap))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			paths = appendDifferences(paths, path+schema.Step(key), present(oldMap, key), present(newMap, key))
		}
	case wasList && isList && len(oldList) == len(newList):
		for i := range oldList {
			paths = appendDifferences(paths, path+"["+strconv.Itoa(i)+"]", oldList[i], newList[i])
		}
	case !reflect.DeepEqual(before, after):
		paths = append(paths, strings.TrimPrefix(path, "."))
	}
	return paths
}

// present gives a key's value, or something that no plain data equals, so that absent differs from null.
func present(mapping map[string]any, key string) any {
	if value, found := mapping[key]; found {
		return value
	}
	return struct{}{}
}
