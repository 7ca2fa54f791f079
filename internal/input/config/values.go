package config

import (
	"cmp"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
)

// Values are Helm values as users keep them: in files, or in a Flux HelmRelease or an Argo CD Application.
type Values struct {
	// Merged holds all of them, the later winning. It is nil when there are none.
	Merged *yaml.Node
	// Release and Namespace are those that a HelmRelease or an Application names.
	Release, Namespace string
	// ChartVersion is the version or range of the chart that it installs.
	ChartVersion *yaml.Node
	// KubeVersion and APIVersions are what an Application tells the chart about its cluster.
	KubeVersion string
	APIVersions []string
}

// ReadValues reads values files in order.
func ReadValues(sources []manifest.Source, limits yaml.Limits) (Values, diag.List) {
	l := loader{options: Options{Limits: limits}}
	for _, src := range sources {
		l.readValues(src, &l.given)
	}
	return l.given, l.diags
}

func (l *loader) readValues(src manifest.Source, into *Values) {
	docs, diags := l.parse(src)
	// A chart runs such expressions with tpl.
	l.add(slices.DeleteFunc(slices.Clone(diags), func(d diag.Diagnostic) bool {
		return d.Severity == diag.Warning && strings.Contains(d.Message, "Helm expression")
	}))
	var objects, releases []*yaml.Node
	for _, doc := range docs {
		switch {
		case doc.IsNull():
		case doc.Kind != yaml.Map:
			l.errorf(doc.Place(), "Helm values are a mapping, but this is %s", doc.Describe())
		case manifest.IsList(doc):
			objects = append(objects, doc.Get("items").Elements()...)
		case doc.Get("apiVersion") != nil && doc.Get("kind") != nil && doc.Get("metadata") != nil:
			objects = append(objects, doc)
		default:
			l.addValues(into, doc)
		}
	}
	for _, object := range objects {
		if isRelease(object) {
			releases = append(releases, object)
		}
	}
	// A repository's file often holds the releases of several charts.
	if ours := slices.DeleteFunc(slices.Clone(releases), isForeignRelease); len(ours) > 0 {
		releases = ours
	}
	switch {
	case len(releases) > 0:
		l.readRelease(releases[0], into)
		for _, other := range releases[1:] {
			l.warnf(other.Place(), "only the first release in the file counts, so this one is skipped").Coded(diag.SkippedDocument)
		}
	case len(objects) > 0:
		l.errorf(objects[0].Place(), "this is a %s, not Helm values, a HelmRelease or an Application", objects[0].Get("kind").Str())
	}
}

func (l *loader) addValues(into *Values, doc *yaml.Node) {
	if l.valueDocuments++; l.valueDocuments <= mostLayers {
		into.Merged = merge(into.Merged, doc)
	} else if l.valueDocuments == mostLayers+1 {
		l.errorf(doc.Place(), "there are more than the limit of %d documents of values to merge", mostLayers)
	}
}

func isRelease(object *yaml.Node) bool {
	kind, version := object.Get("kind").Str(), object.Get("apiVersion").Str()
	return kind == "HelmRelease" || kind == "Application" && strings.HasPrefix(version, "argoproj.io/")
}

func isForeignRelease(object *yaml.Node) bool {
	spec := object.Get("spec")
	return !namesHAPTIC(object.Get("metadata", "name"), spec.Get("chart", "spec", "chart"), spec.Get("chartRef", "name"),
		chartSource(spec).Get("chart"))
}

func namesHAPTIC(names ...*yaml.Node) bool {
	return slices.ContainsFunc(names, func(name *yaml.Node) bool { return strings.Contains(name.Str(), "haptic") })
}

// chartSource picks the source of an Application that holds the chart.
func chartSource(spec *yaml.Node) *yaml.Node {
	var withHelm *yaml.Node
	for _, source := range spec.Get("sources").Elements() {
		if namesHAPTIC(source.Get("chart")) {
			return source
		}
		if withHelm == nil && source.Get("helm") != nil {
			withHelm = source
		}
	}
	return cmp.Or(withHelm, spec.Get("source"))
}

func (l *loader) readRelease(object *yaml.Node, into *Values) {
	spec, name := object.Get("spec"), object.Get("metadata", "name").Str()
	holder, values := spec, spec.Pair("values")
	if object.Get("kind").Str() == "HelmRelease" {
		target := spec.Get("targetNamespace").Str()
		if target != "" {
			name = target + "-" + name
		}
		into.Namespace = cmp.Or(target, object.Get("metadata", "namespace").Str())
		into.ChartVersion = spec.Get("chart", "spec", "version")
		l.warnOfOtherValues(spec.Get("chart", "spec"))
	} else {
		source := chartSource(spec)
		holder = source.Get("helm")
		if values = holder.Pair("valuesObject"); values.Value.IsNull() {
			values = holder.Pair("values")
		} else if text := holder.Pair("values"); text.Value.Str() != "" {
			l.warnf(text.Key.Place(), "Argo CD ignores values where there is a valuesObject, and so does haplab").Coded(diag.IgnoredValue)
		}
		into.Namespace = cmp.Or(holder.Get("namespace").Str(), spec.Get("destination", "namespace").Str())
		into.KubeVersion = holder.Get("kubeVersion").Str()
		for _, version := range holder.Get("apiVersions").Elements() {
			into.APIVersions = append(into.APIVersions, version.Str())
		}
		// Without a chart's name the source is a Git repository, and the revision is one of Git's.
		if source.Get("chart") != nil {
			into.ChartVersion = source.Get("targetRevision")
		}
	}
	into.Release = cmp.Or(holder.Get("releaseName").Str(), name)
	l.warnOfOtherValues(holder)
	switch value := values.Value; {
	case value.IsNull():
	case value.Kind == yaml.Map:
		l.addValues(into, value)
	case value.Kind == yaml.String:
		docs, diags := manifest.Parse(inPlace(value), l.manifestOptions())
		l.add(diags)
		for _, doc := range docs {
			if doc.Is(yaml.Map) {
				l.addValues(into, doc)
			}
		}
	default:
		l.errorf(values.Place(), "%s must be a mapping, but is %s", values.Key.Text, value.Describe())
	}
}

// warnOfOtherValues names the settings of a release that take values from elsewhere, or change what the chart renders.
func (l *loader) warnOfOtherValues(holder *yaml.Node) {
	for _, key := range []string{"valuesFrom", "valuesFiles", "valueFiles", "parameters", "fileParameters", "postRenderers"} {
		if pair := holder.Pair(key); len(pair.Value.Elements()) > 0 {
			l.warnf(pair.Key.Place(), "haplab does not apply %s: give what it sets as values of their own", key).Coded(diag.IgnoredValue)
		}
	}
}

// inPlace returns the YAML in a block string, laid out so that it has the lines and columns that it has in its file.
func inPlace(block *yaml.Node) manifest.Source {
	content := strings.TrimLeft(block.Text, "\n")
	at := block.Span(len(block.Text)-len(content), 0)
	indent := strings.Repeat(" ", max(at.Column-1, 0))
	text := strings.Repeat("\n", max(at.Line-1, 0)) + indent + strings.ReplaceAll(strings.TrimSuffix(content, "\n"), "\n", "\n"+indent)
	return manifest.Source{Name: at.File, Text: text + "\n"}
}

// chartKeys are top-level values of the chart that no spec has.
var chartKeys = []string{"ingressClass", "gatewayClass", "defaultSSLCertificate", "haproxyVersion", "haproxy", "spoaHub", "vector",
	"cache", "rateLimit", "replicaCount", "image", "nameOverride", "fullnameOverride", "commonLabels", "commonAnnotations"}

// isValues reports whether a document without a kind holds values for HAPTIC's Helm chart.
func isValues(doc *yaml.Node) bool {
	if doc.Get("controller", "config") != nil {
		return true
	}
	found := false
	for _, pair := range doc.Pairs {
		switch key := pair.Key.Text; {
		case key == "controller":
			unknown := func(inner yaml.Pair) bool { return SpecField().Lookup(key, inner.Key.Text) == nil }
			found = found || slices.ContainsFunc(pair.Value.Entries(), unknown)
		case key == "spec" || SpecField().Child(key) != nil:
			return false
		default:
			found = found || slices.Contains(chartKeys, key)
		}
	}
	return found
}

// isValuesListing reports whether a text is what `helm get values` prints.
func isValuesListing(text string) bool {
	head := texts.Normalize(text[:min(len(text), 1024)])
	return strings.Contains(head, "USER-SUPPLIED VALUES:") && !strings.Contains(head, "REVISION:") && !strings.Contains(text, ConfigKind)
}
