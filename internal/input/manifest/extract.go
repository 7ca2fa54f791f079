package manifest

import (
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/sorting"
	"haplab/internal/input/yaml"
)

// parsed is what a piece says, wherever it stands.
type parsed struct {
	objects  []Object
	inherits typeMeta
	// keys and keyed are the other reading of a mapping of lists, which holds when it is the whole text.
	keys     []keyAt
	keyed    []Object
	problems []yaml.Problem
	// stray is the first value that is not an object.
	stray *yaml.Problem
	// values and aliased count what was written, and what aliases stand for.
	values, aliased int
	round           int
}

type keyAt struct {
	name       string
	start, end int
}

func (p *parsed) broken() bool { return len(p.problems) > 0 && p.problems[0].Cause != yaml.Surprise }

func (p *parsed) failedWith(why yaml.Cause) bool {
	return len(p.problems) > 0 && p.problems[0].Cause == why
}

// needsContext reports whether an item that fails alone may be right as a part of its list.
func (p *parsed) needsContext() bool {
	return p.failedWith(yaml.UnknownAlias) || p.failedWith(yaml.Unclosed)
}

// typeMeta is what an item inherits from its list.
type typeMeta struct {
	isItem           bool
	apiVersion, kind string
}

// IsList reports whether a document stands for its items, as kubectl's List and the API's ServiceList do.
func IsList(n *yaml.Node) bool {
	items := n.Get("items")
	return strings.HasSuffix(n.Get("kind").Str(), "List") && (items.Is(yaml.List) || items.Is(yaml.Null))
}

func itemType(list *yaml.Node) typeMeta {
	if kind := strings.TrimSuffix(list.Get("kind").Str(), "List"); kind != "" {
		return typeMeta{true, list.Get("apiVersion").Str(), kind}
	}
	return typeMeta{isItem: true}
}

// extractor finds the objects in the tree of one piece.
type extractor struct {
	*yaml.Builder
	yaml.Converter
	out *parsed
}

func extract(b *yaml.Builder, text string, inherits typeMeta) *parsed {
	b.Aliased = 0
	defer b.Recycle()
	root, failure := b.Parse(text)
	if failure != nil {
		return &parsed{problems: []yaml.Problem{*failure}}
	}
	e := extractor{Builder: b, out: &parsed{values: b.Made, aliased: b.Aliased}}
	e.collect(root, nil, inherits)
	if !inherits.isItem {
		e.collectKeyed(root)
	}
	sorting.Stable(b.Warnings, func(a, b yaml.Problem) int { return a.Start - b.Start })
	e.out.problems = b.Warnings
	return e.out
}

func (e *extractor) collect(n *yaml.Node, path []any, inherits typeMeta) {
	switch {
	case n.Kind == yaml.Null:
	case n.Kind == yaml.List:
		for i, item := range n.Items {
			e.collect(item, append(slices.Clip(path), i), inherits)
		}
	case n.Kind != yaml.Map:
		if e.out.stray == nil {
			start, _ := n.Offsets()
			e.out.stray = &yaml.Problem{Start: start, Code: diag.SkippedDocument, Message: strayMessage(n)}
		}
	case IsList(n):
		e.collect(n.Get("items"), append(slices.Clip(path), "items"), itemType(n))
	case isConfig(n):
		e.WarnAs(diag.SkippedDocument, n, "", "this is a HAPTIC config, which has no effect among the resources: move it to the config")
		if n.Get("kind") != nil {
			e.out.objects = append(e.out.objects, e.object(n, path, inherits))
		}
	default:
		object := e.object(n, path, inherits)
		e.checkType(n, object.Content)
		e.out.objects = append(e.out.objects, object)
	}
}

// checkType warns of what looks like an object, but is dropped because it does not say what it is.
func (e *extractor) checkType(n *yaml.Node, content *Content) {
	var lacks []string
	if content.APIVersion == "" {
		lacks = append(lacks, "apiVersion")
	}
	if content.Kind == "" {
		lacks = append(lacks, "kind")
	}
	switch {
	case lacks == nil:
	case n.Get("type").Is(yaml.String) && n.Get("object", "kind") != nil:
		e.WarnAs(diag.SkippedDocument, n, "", "this is a watch event, which has no kind and so enters no store: get the objects without watching, or keep only its `object`")
	case len(lacks) == 1 || n.Get("metadata").Is(yaml.Map):
		name := "this object"
		if content.Name != "" {
			name = "the object " + yaml.Excerpt(content.Name)
		}
		e.WarnAs(diag.SkippedDocument, n, "", "%s has no %s, so it enters no store", name, strings.Join(lacks, " and no "))
	case n.Get("Name") != nil && n.Get("Labels") != nil:
		e.WarnAs(diag.SkippedDocument, n, "", "%s", yaml.DescribeAdvice)
	}
}

func strayMessage(n *yaml.Node) string {
	if strings.HasPrefix(n.Text, "NAME ") || strings.HasPrefix(n.Text, "NAMESPACE ") {
		return "this is kubectl's table, not the objects themselves: run the command again with -o yaml"
	}
	return "expected a Kubernetes object, found " + yaml.Excerpt(n.Text)
}

func isConfig(n *yaml.Node) bool {
	if kind := n.Get("kind"); kind != nil {
		return kind.Str() == "HAProxyTemplateConfig" || kind.Str() == "HAProxyTemplateLibrary"
	}
	for _, spec := range []*yaml.Node{n, n.Get("spec"), n.Get("controller", "config")} {
		if spec.Get("haproxyConfig").Is(yaml.Map) || spec.Get("watchedResources").Is(yaml.Map) || spec.Get("templateSnippets").Is(yaml.Map) {
			return true
		}
	}
	return false
}

func (e *extractor) collectKeyed(root *yaml.Node) {
	if root.Get("apiVersion") != nil || root.Get("kind") != nil ||
		slices.ContainsFunc(root.Pairs, func(p yaml.Pair) bool { return p.Value.Kind != yaml.List }) {
		return
	}
	for _, pair := range root.Pairs {
		start, end := pair.Key.Offsets()
		e.out.keys = append(e.out.keys, keyAt{pair.Key.Text, start, end})
		for i, item := range pair.Value.Items {
			if item.Kind != yaml.Map {
				e.WarnAs(diag.SkippedDocument, item, "", "%s", strayMessage(item))
				continue
			}
			object := e.object(item, []any{pair.Key.Text, i}, typeMeta{})
			object.Key = pair.Key.Text
			e.out.keyed = append(e.out.keyed, object)
		}
	}
}

func (e *extractor) object(n *yaml.Node, path []any, inherits typeMeta) Object {
	data, _ := e.Build(n).(map[string]any)
	if inherits.apiVersion != "" && n.Get("apiVersion").IsNull() {
		data["apiVersion"] = inherits.apiVersion
	}
	if inherits.kind != "" && n.Get("kind").IsNull() {
		data["kind"] = inherits.kind
	}
	content := NewContent(data)
	e.checkStrings(n, content)
	start, _ := n.Offsets()
	return Object{Content: content, path: path, offset: int32(start)}
}

// checkStrings warns of the numbers and booleans that stand where every API server wants a string. It needs no schema.
func (e *extractor) checkStrings(object *yaml.Node, content *Content) {
	check := func(what string, pair yaml.Pair) {
		if v := pair.Value; v.Is(yaml.Bool) || v.Is(yaml.Int) || v.Is(yaml.Float) {
			e.WarnAs(diag.UnquotedValue, v, strconv.Quote(v.Text), "%s %s is %s, but Kubernetes needs a string there: write %q",
				what, yaml.Excerpt(pair.Key.Text), v.Describe(), v.Text)
		}
	}
	checkAll := func(what string, mapping *yaml.Node) {
		for _, pair := range mapping.Entries() {
			check(what, pair)
		}
	}
	metadata := object.Get("metadata")
	check("the field", metadata.Pair("name"))
	check("the field", metadata.Pair("namespace"))
	checkAll("the label", metadata.Get("labels"))
	checkAll("the annotation", metadata.Get("annotations"))
	if content.APIVersion != "v1" {
		return
	}
	switch content.Kind {
	case "ConfigMap", "Secret":
		if key := object.Pair("stringData").Key; key != nil && content.Kind == "Secret" {
			e.WarnAs(diag.UnfoldedStringData, key, "", "a cluster moves stringData into data, and haplab does so only with --complete: use that, or write data, in base64")
		}
		checkAll("the entry", object.Get("data"))
		checkAll("the entry", object.Get("stringData"))
	case "Service":
		checkAll("the selector", object.Get("spec", "selector"))
	}
}
