package config

import (
	"cmp"
	"strings"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/input/yaml"
)

// watch reads an entry of watchedResources. It returns nil when the entry is wrong.
func (l *loader) watch(entry yaml.Pair) *Watch {
	n, path, errors := entry.Value, join("watchedResources", entry.Key.Text), l.errors
	if l.flawed[n] {
		return nil
	}
	w := &Watch{
		Key:                     textOf(entry.Key),
		APIVersions:             l.versions(entry, path),
		Optional:                flag(n.Get("optional"), false),
		Resources:               textOf(n.Get("resources")),
		IndexBy:                 textsOf(n.Get("indexBy")),
		LabelSelector:           textOf(n.Get("labelSelector")),
		FieldSelector:           textOf(n.Get("fieldSelector")),
		Namespaces:              textsOf(n.Get("namespaces")),
		NamespacesSetting:       cmp.Or(n.Get("namespacesSetting").Str(), path+".namespaces"),
		IgnoreFields:            textsOf(n.Get("ignoreFields")),
		OnDemand:                n.Get("store").Str() == "on-demand",
		EnableValidationWebhook: flag(n.Get("enableValidationWebhook"), false),
		DebounceInterval:        textOf(n.Get("debounceInterval")),
		Node:                    n,
	}
	if plural := w.Resources.Value; plural == "" {
		l.errorf(entry.Key.Place(), "%s.resources is required: the type's plural in lower case, such as ingresses", path)
	} else if plural != strings.ToLower(plural) {
		l.errorf(w.Resources.Place(), "%s.resources is %q, but must be the type's plural in lower case, such as ingresses", path, plural)
	}
	if len(w.IndexBy) == 0 {
		l.errorf(entry.Key.Place(), "%s.indexBy needs at least one path, such as [metadata.namespace, metadata.name]", path)
	}
	for i, index := range w.IndexBy {
		if strings.TrimSpace(index.Value) == "" {
			l.errorf(index.Place(), "%s.indexBy[%d] is empty", path, i)
		}
	}
	if store := textOf(n.Get("store")); store.Value != "" && store.Value != "full" && !w.OnDemand {
		l.notOneOf(store, []string{"full", "on-demand"}, "%s.store is %q, but must be full or on-demand", path, store.Value)
	}
	if interval := w.DebounceInterval; interval.Value != "" {
		if _, err := time.ParseDuration(interval.Value); err != nil {
			l.warnf(interval.Place(), "%s.debounceInterval is %q, which is not a duration such as 500ms, so it means 100ms", path, interval.Value).
				Coded(diag.InvalidInterval)
		}
	}
	if l.checkNamespaces(w, path); l.errors > errors {
		return nil
	}
	return w
}

func (l *loader) versions(entry yaml.Pair, path string) []Text {
	one, many := textOf(entry.Value.Get("apiVersion")), entry.Value.Pair("apiVersions")
	versions, field := textsOf(many.Value), "apiVersions"
	switch {
	case one.Value != "" && len(versions) > 0:
		l.errorf(many.Key.Place(), "%s has both apiVersion and apiVersions: keep one", path)
	case one.Value != "":
		versions, field = []Text{one}, "apiVersion"
	case len(versions) == 0:
		l.errorf(entry.Key.Place(), "%s needs apiVersion, such as v1 or networking.k8s.io/v1, or a list of apiVersions", path)
	}
	for _, version := range versions {
		group, rest, grouped := strings.Cut(version.Value, "/")
		if group == "" || grouped && (rest == "" || strings.Contains(rest, "/")) || strings.ContainsAny(version.Value, " \t\n") {
			l.errorf(version.Place(), "%s.%s has %q, which is neither v1 nor group/version", path, field, version.Value)
		} else if group == "core" {
			d := l.warnf(version.Place(), "%s.%s has %q, but the core group has no name: write %s", path, field, version.Value, rest).
				Coded(diag.UnservedWatch)
			d.Fixes = []diag.Fix{diag.Replace(version.Place(), rest)}
		}
	}
	return versions
}

func (l *loader) checkNamespaces(w *Watch, path string) {
	entry := w.Node.Pair("namespaces")
	if entry.Key == nil {
		if setting := w.Node.Pair("namespacesSetting"); setting.Value.Str() != "" {
			l.errorf(setting.Key.Place(), "%s.namespacesSetting needs namespaces", path)
		}
		return
	}
	if len(w.Namespaces) == 0 {
		l.errorf(entry.Key.Place(), "%s.namespaces is empty: name at least one, or remove the key to watch them all", path)
	}
	seen := map[string]bool{}
	for _, namespace := range w.Namespaces {
		if !isDNSLabel(namespace.Value) {
			l.errorf(namespace.Place(), "%s.namespaces has %q, but a namespace is at most 63 lower-case letters, digits and inner dashes", path, namespace.Value)
		} else if seen[namespace.Value] {
			l.errorf(namespace.Place(), "%s.namespaces has %q twice", path, namespace.Value)
		}
		seen[namespace.Value] = true
	}
	if len(w.IndexBy) > 0 && strings.TrimPrefix(w.IndexBy[0].Value, ".") != "metadata.namespace" {
		l.errorf(w.IndexBy[0].Place(), "%s has namespaces, so its indexBy must begin with metadata.namespace", path)
	}
}

func isDNSLabel(name string) bool {
	return name != "" && len(name) <= 63 && name == strings.Trim(name, "-") && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}
