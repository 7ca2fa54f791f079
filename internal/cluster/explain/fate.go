package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/cluster/complete"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
	"haplab/internal/protocol"
)

// watchesFor returns the watches that could take an object.
func (c *inquiry) watchesFor(o *manifest.Object) []*watch.Watch {
	if o.Key == "" {
		return c.Stores.Watches()
	}
	if w := c.Stores.Watch(o.Key); w != nil {
		return []*watch.Watch{w}
	}
	return nil
}

func (c *inquiry) isStored(o *manifest.Object) bool {
	return slices.ContainsFunc(c.watchesFor(o), func(w *watch.Watch) bool { return c.Stores.Entry(w, o) != nil })
}

func (c *inquiry) fate(o *manifest.Object) Object {
	fate := Object{ObjectRef: protocol.ObjectRef{APIVersion: o.APIVersion, Kind: o.Kind, Namespace: o.Namespace, Name: o.Name}, Place: o.Place()}
	if o.Key == "" && (o.APIVersion == "" || o.Kind == "") {
		fate.Refused = []Refusal{c.incomplete(o)}
		return fate
	}
	for _, w := range c.watchesFor(o) {
		if entry := c.Stores.Entry(w, o); entry != nil {
			entered := Entry{Store: w.Key, Keys: entry.Keys}
			if c.Components != nil {
				entered.Components, entered.SkippedBy = c.Components(w.Key, entry.ID)
			}
			fate.Namespace, fate.Entered = entry.Namespace, append(fate.Entered, entered)
		} else if w.Index != nil && concerns(w, o) {
			fate.Refused = append(fate.Refused, c.refusal(w, o))
		}
	}
	if fate.Entered == nil && fate.Refused == nil {
		fate.Refused = []Refusal{c.unwatched(o)}
	}
	return fate
}

// concerns reports whether an object was probably meant for a watch, whatever its version or the case of its kind.
func concerns(w *watch.Watch, o *manifest.Object) bool {
	return w.Takes(o) || o.Key == "" && (w.HasKind(o.Kind) || w.Kind != "" && strings.EqualFold(w.Kind, o.Kind))
}

func (c *inquiry) refusal(w *watch.Watch, o *manifest.Object) Refusal {
	if w.Takes(o) {
		if last := c.lastOf(w, o); last.Content != o.Content || last.Key != o.Key {
			at := last.Place()
			return Refusal{Store: w.Key, Reason: Replaced, Cause: at, Message: "a later object has the same name and replaces it, at " + at.String()}
		}
	}
	_, verdict := w.Judge(o, c.Stores.Namespace())
	message, fixes := w.Explain(c.trees.Attach(o), verdict)
	return Refusal{Store: w.Key, Reason: verdict.Reason, Message: message, Cause: w.Cause(verdict), Fixes: fixes}
}

// lastOf returns the last object that a watch takes under the ID of o.
func (c *inquiry) lastOf(w *watch.Watch, o *manifest.Object) *manifest.Object {
	namespace := c.Stores.Namespace()
	if c.last[w] == nil {
		last := map[store.ID]*manifest.Object{}
		for i := range c.Objects {
			if other := &c.Objects[i]; w.Takes(other) {
				last[w.ID(other.Content, namespace)] = other
			}
		}
		c.last = put(c.last, w, last)
	}
	return c.last[w][w.ID(o.Content, namespace)]
}

func put[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	if m == nil {
		m = map[K]V{}
	}
	m[key] = value
	return m
}

func (c *inquiry) incomplete(o *manifest.Object) Refusal {
	if o.Kind == "" {
		return Refusal{Reason: Incomplete, Message: "it has no kind"}
	}
	refusal := Refusal{Reason: Incomplete, Message: "it has no apiVersion"}
	for _, w := range c.Stores.Watches() {
		if w.HasKind(o.Kind) {
			refusal.Fixes = watch.Setting(c.trees.Attach(o), w.APIVersion, "apiVersion")
			break
		}
	}
	return refusal
}

func (c *inquiry) unwatched(o *manifest.Object) Refusal {
	refusal := Refusal{Reason: Unwatched}
	if o.Key != "" {
		refusal.Message = fmt.Sprintf("it is listed under %q, and no working watch has that key", o.Key)
		return refusal
	}
	plural := schema.PluralOf(o.Kind)
	refusal.Message = fmt.Sprintf("no watch takes %s %s", o.APIVersion, o.Kind)
	if o.Kind == "CustomResourceDefinition" {
		refusal.Message += "; it serves as a schema"
		return refusal
	}
	if c.Completion != nil && complete.IsWorkload(o.Content) {
		refusal.Message += "; it serves to make up endpoints"
		return refusal
	}
	for _, w := range c.Stores.Watches() {
		switch {
		case w.Index == nil && concerns(w, o):
			refusal.Store, refusal.Cause, refusal.Message = w.Key, w.Entry.Key.Place(), "the watch has an error"
			return refusal
		case w.APIVersion != o.APIVersion:
		case w.Kind != "" && spell.Nearest(o.Kind, []string{w.Kind}) != "" && spell.Distance(o.Kind, w.Kind) <= 2:
			refusal.Message += fmt.Sprintf("; watch %q takes %s", w.Key, w.Kind)
			refusal.Cause, refusal.Fixes = w.Entry.Resources.Place(), watch.Setting(c.trees.Attach(o), w.Kind, "kind")
			return refusal
		case w.Schema == nil && spell.Nearest(plural, []string{w.Plural}) != "" && spell.Distance(plural, strings.ToLower(w.Plural)) <= 2:
			refusal.Message += fmt.Sprintf("; watch %q has resources: %s, and the plural of this kind is %s", w.Key, w.Plural, plural)
			refusal.Cause, refusal.Fixes = w.Entry.Resources.Place(), watch.Replacing(w.Entry.Resources.Node, plural)
			return refusal
		}
	}
	if i := slices.IndexFunc(c.Removed, func(key string) bool { return schema.IsPluralOf(strings.ToLower(key), o.Kind) }); i >= 0 {
		refusal.Message += fmt.Sprintf("; the optional watch %q was removed because its version is not served", c.Removed[i])
		return refusal
	}
	refusal.Fixes = c.addingWatch(o, plural)
	return refusal
}

// addingWatch offers a new watch for an object's type, above the first of a config whose watches are written as a block.
func (c *inquiry) addingWatch(o *manifest.Object, plural string) []diag.Fix {
	watches := c.Stores.Watches()
	if len(watches) == 0 || c.Stores.Watch(plural) != nil || slices.Contains(c.Removed, plural) {
		return nil
	}
	entry := watches[0].Entry
	key, body := entry.Key.Place(), entry.Node.Entries()
	if len(body) == 0 || body[0].Key.Place().File != key.File || body[0].Key.Place().Line != entry.Node.Place().Line ||
		body[0].Key.Place().Column != entry.Node.Place().Column || body[0].Key.Place().Column <= key.Column {
		return nil
	}
	index := "metadata.name"
	if cmp.Or(o.Namespace, c.Stores.Namespace()) != "" {
		index = "metadata.namespace, " + index
	}
	inner := "\n" + strings.Repeat(" ", body[0].Key.Place().Column-1)
	text := yaml.Quote(plural) + ":" + inner + "apiVersion: " + yaml.Quote(o.APIVersion) + inner + "resources: " + yaml.Quote(plural) +
		inner + "indexBy: [" + index + "]\n" + strings.Repeat(" ", key.Column-1)
	return []diag.Fix{{Title: "Watch " + plural, Edits: []diag.Edit{{Place: diag.Place{File: key.File, Line: key.Line, Column: key.Column}, Text: text}}}}
}
