package config

import (
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/base/texts"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
)

// The identity of HAPTIC's objects.
const (
	APIVersion  = "haproxy-haptic.org/v1alpha1"
	ConfigKind  = "HAProxyTemplateConfig"
	LibraryKind = "HAProxyTemplateLibrary"
	retiredKind = "HAProxyValidationTests"
)

// layer is one spec on its way into the merge.
type layer struct {
	spec *yaml.Node
	// object is the whole config or library object, and nil for the bare forms.
	object *yaml.Node
	source string
}

func (y layer) name() string { return y.object.Get("metadata", "name").Str() }

func (l *loader) manifestOptions() manifest.Options {
	return manifest.Options{Class: diag.Config, Limits: l.options.Limits}
}

func (l *loader) add(diags diag.List) {
	l.diags = append(l.diags, diags...)
	l.unreadable = l.unreadable || diags.HasErrors()
}

func (l *loader) readTemplate(src manifest.Source) {
	text, diags := manifest.Verbatim(src, l.manifestOptions())
	if l.add(diags); text != nil {
		l.layers = append(l.layers, layer{spec: nest(text, string(MainRoot), "template")})
	}
}

// nest puts a value under a path of keys, all at the value's place.
func nest(value *yaml.Node, path ...string) *yaml.Node {
	at := value
	for _, key := range slices.Backward(path) {
		value = at.With([]yaml.Pair{{Key: at.Derive(key), Value: value}})
	}
	return value
}

func (l *loader) read(src manifest.Source) {
	switch {
	case l.runValuesLeft > 0:
		l.runValuesLeft--
		l.runFiles = append(l.runFiles, src.Name)
		l.readValues(src, &l.run)
		return
	case isValuesListing(src.Text):
		l.readValues(src, &l.given)
		return
	case strings.HasPrefix(src.Text, "\x1f"): // the rest of gzip's mark does not survive decoding
		l.errorf(diag.Place{File: src.Name}, "this is a gzip archive, such as a Helm chart's .tgz, not a config: give a chart with --chart")
		l.unreadable = true
		return
	}
	docs, diags := l.parse(src)
	if len(docs) == 0 && diags.HasErrors() && isHAProxyText(texts.Normalize(src.Text[:min(len(src.Text), 4096)])) {
		diags = diag.List{{Severity: diag.Error, Class: diag.Config, Message: bareAdvice, Place: diag.Place{File: src.Name, Line: 1, Column: 1}}}
	}
	l.add(diags)
	for _, doc := range docs {
		l.classify(doc, src.Name, len(docs) == 1)
	}
}

const bareAdvice = "this is a template or an HAProxy configuration, not a HAPTIC config: " +
	"indent it under `haproxyConfig:` and `template: |`, or run it as a bare template"

// isHAProxyText reports whether a text begins with a template tag or an HAProxy section.
func isHAProxyText(text string) bool {
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 && words[0][0] != '#' {
			return strings.HasPrefix(words[0], "{%") || strings.HasPrefix(words[0], "{#") ||
				slices.Contains([]string{"global", "defaults", "frontend", "backend", "listen"}, words[0])
		}
	}
	return false
}

func (l *loader) classify(doc *yaml.Node, source string, alone bool) {
	kind := doc.Get("kind")
	switch {
	case doc.IsNull():
	case doc.Kind == yaml.List:
		for _, item := range doc.Items {
			l.classify(item, source, alone && !item.Is(yaml.Map))
		}
	case doc.Kind != yaml.Map:
		l.refuseScalar(doc, alone)
	case doc.Get("items").Is(yaml.List) || manifest.IsList(doc):
		inherited := strings.TrimSuffix(kind.Str(), "List")
		for _, item := range doc.Get("items").Elements() {
			if item.Is(yaml.Map) && item.Get("kind") == nil && inherited != "" {
				item = merge(merge(nest(kind.Derive(inherited), "kind"), nest(kind.Derive(doc.Get("apiVersion").Str()), "apiVersion")), item)
			}
			l.classify(item, source, false)
		}
	case kind.Str() == chartRunKind:
		l.chartRun, l.runValuesLeft = doc, number(doc.Get("values"))
	case isRelease(doc) && !isForeignRelease(doc):
		l.readRelease(doc, &l.given)
	case !kind.IsNull():
		l.classifyObject(doc, kind, source)
	case isValues(doc):
		l.addValues(&l.given, doc)
	case doc.Get("spec") != nil:
		l.layers = append(l.layers, layer{spec: l.specOf(doc), source: source})
	case isKeyedResources(doc):
		l.skipped = append(l.skipped, doc)
	default:
		l.layers = append(l.layers, layer{spec: doc, source: source})
	}
}

// configless reports whether the input holds nothing to make a config of.
func (l *loader) configless() bool {
	return len(l.layers)+len(l.libraries) == 0 && l.given.Merged == nil && !l.unreadable
}

func (l *loader) refuseScalar(doc *yaml.Node, alone bool) {
	switch {
	case !alone:
		l.warnf(doc.Span(0, 0), "this document is %s, not a config, and is skipped", doc.Describe()).Coded(diag.SkippedDocument)
		return
	case IsTemplate(doc.Text):
		l.errorf(doc.Span(0, 0), bareAdvice)
	default:
		l.errorf(doc.Span(0, 0), "a config is a mapping with keys such as haproxyConfig, but this is %s", doc.Describe())
	}
	l.unreadable = true
}

func (l *loader) classifyObject(doc, kind *yaml.Node, source string) {
	switch name := kind.Str(); name {
	case ConfigKind, LibraryKind:
		if version := doc.Get("apiVersion"); !version.IsNull() && version.Str() != APIVersion {
			d := l.warnf(version.Place(), "a cluster knows %s only as apiVersion %s", name, APIVersion).Coded(diag.ClusterRefusesConfig)
			d.Fixes = []diag.Fix{diag.Replace(version.Place(), APIVersion)}
		}
		if y := (layer{l.specOf(doc), doc, source}); name == ConfigKind {
			l.layers = append(l.layers, y)
		} else {
			l.libraries = append(l.libraries, y)
		}
	case retiredKind:
		l.errorf(kind.Place(), "the kind %s is retired: move its tests to validationTests in the config or in a library", retiredKind)
	default:
		kinds := []string{ConfigKind, LibraryKind}
		if near := spell.Nearest(name, kinds); near != "" && spell.Distance(strings.ToLower(name), strings.ToLower(near)) <= 2 {
			l.notOneOf(textOf(kind), kinds, "unknown kind %q", name)
			l.unreadable = true
		} else {
			l.skipped = append(l.skipped, doc)
		}
	}
}

// specOf returns the spec of an object or a fragment, and warns of what stands beside it.
func (l *loader) specOf(doc *yaml.Node) *yaml.Node {
	outer := object("", "", leaf("apiVersion", ShapeAny, ""), leaf("kind", ShapeAny, ""), leaf("metadata", ShapeAny, ""),
		leaf("spec", ShapeAny, ""), leaf("status", ShapeAny, ""))
	for _, pair := range doc.Pairs {
		if field := outer.Child(pair.Key.Text); field == nil && !isAside(pair, nil) {
			l.unknownKey(pair.Key, outer, "")
		}
	}
	spec := doc.Pair("spec")
	if spec.Value.Is(yaml.Map) {
		return spec.Value
	}
	if !spec.Value.IsNull() {
		l.errorf(spec.Place(), "spec must be a mapping, but is %s", spec.Value.Describe())
		l.unreadable = true
	}
	return doc.With(nil)
}

func isKeyedResources(doc *yaml.Node) bool {
	return len(doc.Pairs) > 0 && !slices.ContainsFunc(doc.Pairs, func(pair yaml.Pair) bool {
		items := pair.Value.Elements()
		return len(items) == 0 || items[0].Get("metadata") == nil || strings.HasPrefix(pair.Key.Text, "_")
	})
}

// explainSkipped says once what became of the objects that are no configs.
func (l *loader) explainSkipped() {
	if len(l.skipped) == 0 || l.chartRun != nil {
		return
	}
	var kinds []string
	for _, doc := range l.skipped {
		if kind := doc.Get("kind").Str(); kind != "" && len(kinds) < 5 && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	what := "Kubernetes resources"
	if len(kinds) > 0 {
		what += " (" + strings.Join(kinds, ", ") + ")"
	}
	at := l.skipped[0].Place()
	if l.configless() {
		l.errorf(at, "this input holds %s but no %s: move them to the resources, and put a config with haproxyConfig.template here", what, ConfigKind)
		l.unreadable = true
		return
	}
	l.diags.Infof(diag.Config, at, "%s in the config are skipped: for the watches to see them, move them to the resources", what).
		Coded(diag.SkippedDocument)
}

// noteClusterNeeds says what a whole config object lacks that only a cluster demands.
func (l *loader) noteClusterNeeds(spec *yaml.Node) {
	i := slices.IndexFunc(l.layers, func(y layer) bool { return y.object != nil })
	if i < 0 || l.unreadable {
		return
	}
	object := l.layers[i].object
	var lacks []string
	for _, need := range []struct {
		met  bool
		what string
	}{
		{object.Get("apiVersion").Str() != "", "apiVersion"},
		{l.layers[i].name() != "", "metadata.name"},
		{len(spec.Get("podSelector", "matchLabels").Entries()) > 0, "spec.podSelector.matchLabels"},
		{len(spec.Get("watchedResources").Entries()) > 0, "an entry in spec.watchedResources"},
	} {
		if !need.met {
			lacks = append(lacks, need.what)
		}
	}
	if lacks != nil {
		l.diags.Infof(diag.Config, object.Get("kind").Place(), "a cluster would refuse this config, which lacks %s", strings.Join(lacks, " and ")).
			Coded(diag.ClusterRefusesConfig)
	}
}
