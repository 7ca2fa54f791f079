package config

import (
	"path"
	"slices"
	"strings"

	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
)

// Recognize reports whether a document is something that Load takes: a config or a library, alone or in a list, a
// fragment of one, or the chart's values.
func Recognize(doc *yaml.Node) bool {
	kind := doc.Get("kind").Str()
	switch name := strings.TrimSuffix(kind, "List"); {
	case name == ConfigKind || name == LibraryKind:
		return true
	case doc.Is(yaml.List):
		return slices.ContainsFunc(doc.Items, Recognize)
	case manifest.IsList(doc):
		return Recognize(doc.Get("items"))
	case kind != "" || !doc.Is(yaml.Map) || isKeyedResources(doc):
		return false
	}
	inSpec := func(pair yaml.Pair) bool { return SpecField().Child(pair.Key.Text) != nil }
	return isValues(doc) || slices.ContainsFunc(doc.Pairs, inSpec) || slices.ContainsFunc(doc.Get("spec").Entries(), inSpec)
}

// AreValues reports whether a file, whose documents are given, holds the chart's values and no config.
func AreValues(file manifest.Source, docs []*yaml.Node) bool {
	named := strings.Contains(strings.ToLower(path.Base(file.Name)), "values")
	values := func(doc *yaml.Node) bool {
		if doc.Get("kind") != nil {
			return isRelease(doc)
		}
		return doc.Is(yaml.Map) && (isValues(doc) || named && !Recognize(doc) && !isKeyedResources(doc))
	}
	other := func(doc *yaml.Node) bool { return Recognize(doc) && !values(doc) }
	return isValuesListing(file.Text) || slices.ContainsFunc(docs, values) && !slices.ContainsFunc(docs, other)
}

// IsTemplate reports whether a text that is not YAML reads as a bare template or an HAProxy configuration.
func IsTemplate(text string) bool {
	return isHAProxyText(text) || strings.Contains(text, "{{") || strings.Contains(text, "{%")
}
