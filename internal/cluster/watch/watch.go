// Package watch decides which objects enter which store, and in what form: it chooses each watch's
// version, applies its selectors, trims a private copy and computes the index keys.
package watch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/base/texts"
	"haplab/internal/cluster/schema"
	"haplab/internal/input/config"
)

// Watch is an entry of watchedResources, ready to judge objects. It never changes.
type Watch struct {
	Key string
	// APIVersion is the chosen version.
	APIVersion string
	Plural     string
	// Kind is empty unless a CustomResourceDefinition names it.
	Kind string
	// Namespaced is false for a type that is known to be cluster-scoped.
	Namespaced bool
	// Schema is nil for a watch without one.
	Schema *schema.Schema
	// Type is never nil.
	Type *schema.Type

	// Namespaces is nil for all of them.
	Namespaces []string
	Labels     []Label
	// Field is nil without a fieldSelector.
	Field *FieldSelector
	// Trims holds the global paths, then the watch's own.
	Trims []*Trim
	Index []*Path

	// Entry is the watch as written.
	Entry *config.Watch

	// listedOnly says that the watch takes nothing but the objects listed under its key.
	listedOnly bool
	// fingerprint is equal for two watches that fill their stores alike.
	fingerprint string
}

// Options say how to resolve watches.
type Options struct {
	// Validate counts a plural that a schema directory does not know as unserved, as `haptic validate` does.
	Validate bool
	// Unavailable lists the keys of watches that get only the envelope type.
	Unavailable []string
	// Untyped types every watch as if there were no schemas.
	Untyped bool
}

// Resolve parses the paths and selectors of a config's watches, and gives each its version and type.
// Unserved optional watches are left out, and their keys returned in removed. A watch with an error
// is still returned, so that templates can be checked, but it takes no objects.
func Resolve(cfg *config.Config, schemas *schema.Set, options Options) (watches []*Watch, removed []string, problems diag.List) {
	global := parseTrims(cfg.IgnoreFields, "watchedResourcesIgnoreFields", &problems)
	var keys []string
	for _, entry := range cfg.Watches {
		keys = append(keys, entry.Key.Value)
		w := &Watch{Key: entry.Key.Value, Plural: entry.Resources.Value, Entry: entry}
		w.parse(global, &problems)
		if !w.chooseVersion(schemas, options.Validate, &problems) {
			removed = append(removed, w.Key)
			continue
		}
		w.deriveType(schemas, options, &problems)
		w.advise(&problems)
		w.fingerprint = w.describeFilling()
		watches = append(watches, w)
	}
	for _, key := range options.Unavailable {
		if !slices.Contains(keys, key) {
			problems.Warnf(diag.Config, diag.Place{}, "the schema of %q is marked unavailable, but no watch has that key%s", key, suggest(key, keys)).
				Coded(diag.UnknownWatch)
		}
	}
	return watches, removed, problems
}

func (w *Watch) parse(global []*Trim, problems *diag.List) {
	entry, broken := w.Entry, false
	fail := func(field string, text config.Text, err error) *diag.Diagnostic {
		broken = true
		return problems.Errorf(diag.Config, text.Place(), "%s %s is not valid: %v", w.setting(field), quote(text.Value), err)
	}
	var err error
	if w.Labels, err = ParseLabelSelector(entry.LabelSelector.Value); err != nil {
		fail("labelSelector", entry.LabelSelector, err)
	}
	if w.Field, err = ParseFieldSelector(entry.FieldSelector.Value); err != nil {
		fail("fieldSelector", entry.FieldSelector, err)
	}
	for _, text := range entry.IndexBy {
		path, err := ParsePath(text.Value)
		if err != nil {
			respell(fail("indexBy", text, err), text, repairPath(text.Value))
		}
		w.Index = append(w.Index, path)
	}
	if broken {
		w.Index = nil
	}
	for _, namespace := range entry.Namespaces {
		w.Namespaces = append(w.Namespaces, namespace.Value)
	}
	w.Trims = slices.Concat(global, parseTrims(entry.IgnoreFields, w.setting("ignoreFields"), problems))
}

// chooseVersion takes the first candidate that the schemas serve. It returns false for a watch to remove.
func (w *Watch) chooseVersion(schemas *schema.Set, validate bool, problems *diag.List) bool {
	candidates := w.Entry.APIVersions
	var groups []string
	for _, candidate := range candidates {
		groups = append(groups, schema.Group(candidate.Value))
		if w.Schema = schemas.Find(candidate.Value, w.Plural); w.Schema != nil {
			w.APIVersion = candidate.Value
			return true
		}
	}
	var first config.Text
	if len(candidates) > 0 {
		first = candidates[0]
	}
	w.APIVersion = first.Value
	if w.adviseOnPlural(schemas, problems) && !validate {
		return true
	}
	served := schemas.Versions(w.Plural, groups...)
	why := fmt.Sprintf("the schemas have %s only at %s", w.Plural, strings.Join(served, ", "))
	if served == nil {
		if !validate || schemas == nil || !schemas.Directory {
			return true
		}
		why = "the schemas do not know " + w.Plural
	}
	if w.Entry.Optional {
		problems.Infof(diag.Config, first.Place(), "optional watch %q is removed, with all that requires it: %s", w.Key, why).
			Coded(diag.OptionalWatchRemoved)
		return false
	}
	warning := problems.Warnf(diag.Config, first.Place(),
		"watch %q is not served at %s, which would stop a controller: %s. Its objects are untyped here", w.Key, w.APIVersion, why).
		Coded(diag.UnservedWatch)
	if served != nil {
		warning.Fixes = Replacing(first.Node, served[0])
	}
	return true
}

func (w *Watch) deriveType(schemas *schema.Set, options Options, problems *diag.List) {
	w.Namespaced = !IsClusterScoped(w.APIVersion, w.Plural)
	if w.Schema != nil && w.Schema.Plural != "" {
		w.Kind = w.Schema.Kind
		if w.Schema.Scope != "" {
			w.Namespaced = w.Schema.Scope != "Cluster"
		}
	}
	if !w.Namespaced && w.Namespaces != nil {
		problems.Errorf(diag.Config, w.Entry.Namespaces[0].Place(), "%s cannot be used: %s are cluster-scoped", w.setting("namespaces"), w.Plural)
	}
	use := schema.Use{Key: w.Key, Schema: w.Schema, Unavailable: slices.Contains(options.Unavailable, w.Key)}
	if options.Untyped {
		use, schemas = schema.Use{Key: w.Key}, nil
	}
	for _, trim := range w.Trims {
		if keys := trim.Keys(); keys != nil {
			use.Trimmed = append(use.Trimmed, keys)
		}
	}
	var found diag.List
	w.Type, found = schemas.Type(use)
	*problems = append(*problems, found...)
}

func (w *Watch) describeFilling() string {
	e := w.Entry
	parts := []string{
		w.APIVersion, w.Plural, w.Kind, e.LabelSelector.Value, e.FieldSelector.Value, e.NamespacesSetting,
		fmt.Sprint(w.Namespaced, e.OnDemand, len(w.Namespaces), len(w.Trims)),
	}
	parts = append(parts, w.Namespaces...)
	for _, trim := range w.Trims {
		parts = append(parts, trim.Text)
	}
	for _, text := range e.IndexBy {
		parts = append(parts, text.Value)
	}
	return fmt.Sprintf("%q", parts)
}

// setting names a field of the watch for a message.
func (w *Watch) setting(field string) string { return "watchedResources." + w.Key + "." + field }

// HasKind reports whether objects of a kind belong to the watch's plural.
func (w *Watch) HasKind(kind string) bool {
	if w.Kind != "" {
		return kind == w.Kind
	}
	return schema.IsPluralOf(w.Plural, kind)
}

// objectKind is the kind that an object without one is given.
func (w *Watch) objectKind() string {
	if w.Schema != nil {
		return w.Schema.Kind
	}
	return cmp.Or(builtInKind(w.Plural), guessKind(w.Plural))
}

// quote shows a path or selector as it was written, where %q would double its backslashes.
func quote(text string) string { return "`" + texts.Clip(text, 200) + "`" }

func suggest(word string, candidates []string) string {
	if near := spell.Nearest(word, candidates); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}
