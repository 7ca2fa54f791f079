package watch

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/cluster/schema"
	"haplab/internal/input/manifest"
)

// examined is how many refused objects are searched for a mistake in a path. In a whole cluster
// thousands may rightly lack a field, and a mistake shows in the first ones.
const examined = 200

// maxTypes is how many types that nearly match a watch get a warning each.
const maxTypes = 10

// refused gives the objects of the list that are out of the store for one of some reasons.
func (f *filled) refused(objects []manifest.Object, namespace string, reasons ...Reason) iter.Seq[*manifest.Object] {
	return func(yield func(*manifest.Object) bool) {
		some := slices.ContainsFunc(reasons, func(r Reason) bool { return f.refusals[r] > 0 })
		for i := 0; some && i < len(objects); i++ {
			o := &objects[i]
			if !f.watch.Takes(o) {
				continue
			}
			if c := f.claims[f.watch.ID(o.Content, namespace)]; c.last == sourceOf(o) && slices.Contains(reasons, c.reason) && !yield(o) {
				return
			}
		}
	}
}

// lackingKeys gives the objects of the list that are out of the store for want of an indexed field.
func (f *filled) lackingKeys(objects []manifest.Object, namespace string) iter.Seq2[*manifest.Object, Refusal] {
	return func(yield func(*manifest.Object, Refusal) bool) {
		for o := range f.refused(objects, namespace, MissingIndex) {
			if _, refusal := f.watch.Judge(o, namespace); !yield(o, refusal) {
				return
			}
		}
	}
}

// A batch is the objects that were left out for one cause. The first speaks for all.
type batch struct {
	first *manifest.Object
	count int
}

func (b *batch) add(o *manifest.Object) {
	if b.count++; b.first == nil {
		b.first = o
	}
}

// subject begins a sentence about the objects and a store.
func (b batch) subject(w *Watch) string {
	if b.count == 1 {
		return fmt.Sprintf("%s is left out of store %q", Title(b.first.Content), w.Key)
	}
	return fmt.Sprintf("%s, like %d more after it, is left out of store %q", Title(b.first.Content), b.count-1, w.Key)
}

// hasWiderWatch reports whether another watch has stored every object of a watch's type.
func (s *Stores) hasWiderWatch(f *filled) bool {
	return slices.ContainsFunc(s.filled, func(other *filled) bool {
		return other.watch.APIVersion == f.watch.APIVersion && other.watch.Plural == f.watch.Plural && other.store.Len() >= len(f.claims)
	})
}

// warnOfKeys tells, once for each index path, of the objects that lack it. That is how an index of an optional field is
// meant to work when another store has the object, and then gets no warning.
func (s *Stores) warnOfKeys(f *filled, objects []manifest.Object, problems *diag.List) {
	w, seen := f.watch, 0
	if f.refusals[MissingIndex] == 0 {
		return
	}
	batches, hinted := make([]batch, len(w.Index)), make([]bool, len(w.Index))
	for at, path := range w.Index {
		hint, _ := w.misspelling(path)
		hinted[at] = hint != "" // Resolve has warned
	}
	for o, refusal := range f.lackingKeys(objects, s.namespace) {
		path := w.Index[refusal.At]
		if hinted[refusal.At] || w.trimming(path) != nil && o.Key == "" {
			continue
		}
		if seen++; seen <= examined && !w.listedOnly {
			if hint, right := misspellingIn(o.Data, path); hint != "" {
				hinted[refusal.At] = true
				w.warnOfPath(refusal.At, hint, right, problems)
				continue
			}
		}
		if path.isNamespace() || o.Key != "" || !s.Has(o) {
			batches[refusal.At].add(o)
		}
	}
	for at, b := range batches {
		if b.count > 0 {
			why, fixes := w.Explain(b.first, Refusal{Reason: MissingIndex, At: at})
			problems.Warnf(diag.Resources, b.first.FieldPlace("metadata", "name"), "%s: %s", b.subject(w), why).
				Coded(diag.ObjectLeftOut).Fixes = fixes
		}
	}
}

// noteSelectors gives one note for the objects that a watch's filters refused, and that no other store has.
func (s *Stores) noteSelectors(f *filled, objects []manifest.Object, problems *diag.List) {
	if f.warnOfFieldSelector(objects, problems) || s.hasWiderWatch(f) {
		return
	}
	var b batch
	for o := range f.refused(objects, s.namespace, OutsideNamespaces, LabelMismatch, FieldMismatch) {
		if !s.Has(o) {
			b.add(o)
		}
	}
	if b.count == 0 {
		return
	}
	_, refusal := f.watch.Judge(b.first, s.namespace)
	why, fixes := f.watch.Explain(b.first, refusal)
	problems.Infof(diag.Resources, b.first.FieldPlace("metadata", "name"), "%s: %s", b.subject(f.watch), why).
		Coded(diag.ObjectLeftOut).Fixes = fixes
}

// warnOfFieldSelector tells of a selector that empties the store, and would find its field if it were written otherwise.
func (f *filled) warnOfFieldSelector(objects []manifest.Object, problems *diag.List) (warned bool) {
	w := f.watch
	if w.Field == nil || f.store.Len() > 0 || len(f.claims) == 0 {
		return false
	}
	if hint, _ := w.misspelling(w.Field.Path); hint != "" || w.trimming(w.Field.Path) != nil || w.adviseOnOperator(&diag.List{}) {
		return true // Resolve has
	}
	for i, seen := 0, 0; i < len(objects) && seen < examined; i++ {
		if o := &objects[i]; w.Takes(o) {
			seen++
			if hint, right := misspellingIn(o.Data, w.Field.Path); hint != "" {
				w.warnOfPath(-1, hint, right, problems)
				return true
			}
		}
	}
	return false
}

// warnOfTypes tells, once for each type, of the objects that no watch takes although one nearly does.
func (s *Stores) warnOfTypes(objects []manifest.Object, problems *diag.List) {
	var batches []*batch
	byType := map[[2]string]*batch{}
	for i := range objects {
		o := &objects[i]
		if o.Key != "" || o.APIVersion == "" || o.Kind == "" {
			continue
		}
		b := byType[[2]string{o.APIVersion, o.Kind}]
		if b == nil {
			b = &batch{}
			byType[[2]string{o.APIVersion, o.Kind}], batches = b, append(batches, b)
		}
		b.add(o)
	}
	warned := 0
	for _, b := range batches {
		switch {
		case warned == maxTypes:
		case slices.ContainsFunc(s.watches, func(w *Watch) bool { return w.Takes(b.first) }):
			if warnOfCase(b.first, problems) {
				warned++
			}
		case slices.ContainsFunc(s.watches, func(w *Watch) bool { return w.warnOfType(*b, problems) }):
			warned++
		}
	}
}

// warnOfCase tells of a kind such as "ingress", which an untyped watch takes because it goes by the plural alone.
func warnOfCase(o *manifest.Object, problems *diag.List) (warned bool) {
	plural := schema.PluralOf(o.Kind)
	kind := builtInKind(plural)
	if kind == o.Kind || !strings.EqualFold(kind, o.Kind) || !isKnownPlural(o.APIVersion, plural) {
		return false
	}
	problems.Warnf(diag.Resources, o.FieldPlace("kind"), "%s is rendered here, but a cluster refuses it: the kind is written %s", Title(o.Content), kind).
		Coded(diag.SchemaMismatch).Fixes = Setting(o, kind, "kind")
	return true
}

func (w *Watch) warnOfType(b batch, problems *diag.List) (warned bool) {
	o := b.first
	if !schema.MeansGroup(schema.Group(o.APIVersion), schema.Group(w.APIVersion)) {
		return false
	}
	warn := func(field, format string, args ...any) *diag.Diagnostic {
		return problems.Warnf(diag.Resources, o.FieldPlace(field), "%s: %s", b.subject(w), fmt.Sprintf(format, args...)).
			Coded(diag.ObjectLeftOut)
	}
	if w.HasKind(o.Kind) {
		d := warn("apiVersion", "it is %s, the watch takes %s, and versions are not converted", o.APIVersion, w.APIVersion)
		d.Fixes = Setting(o, w.APIVersion, "apiVersion")
		if schema.Group(o.APIVersion) == schema.Group(w.APIVersion) && !schema.IsBuiltIn(schema.Group(o.APIVersion)) {
			d.Message += " without " + CompleteSetting
		}
		return true
	}
	kind, plural := w.objectKind(), schema.PluralOf(o.Kind)
	switch {
	case isKnownKind(o.Kind):
		return false // If the watch is at fault, Resolve has said so.
	case w.Schema != nil || isKnownPlural(w.APIVersion, w.Plural):
		if warned = isTypo(o.Kind, kind); warned {
			warn("kind", "its kind is %s, and the watch takes %s", o.Kind, kind).Fixes = Setting(o, kind, "kind")
		}
	case isTypo(w.Plural, plural):
		warned = true
		warn("kind", "the watch has resources: %s, and the plural of this kind is %s", w.Plural, plural).Fixes = Replacing(w.Entry.Resources.Node, plural)
	}
	return warned
}

// isTypo reports whether two names differ in case alone, or by very little for their length.
func isTypo(written, meant string) bool {
	return spell.Nearest(written, []string{meant}) != "" && spell.Distance(strings.ToLower(written), strings.ToLower(meant)) <= min(2, len(meant)/4)
}
