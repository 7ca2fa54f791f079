package config

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/sorting"
	"haplab/internal/input/yaml"
)

// chartLibraries are the chart's library files in the order in which it merges them.
const chartLibraries = "base ssl ingress gateway ingress-annotations-compat governance haptic-annotations haproxytech " +
	"haproxy-ingress nginx-ingress spoa-hub vector path-regex-last"

// libraryID makes a file name and its key in the values comparable: haproxy-ingress.yaml and haproxyIngress.
func libraryID(name string) string {
	name = path.Base(strings.ReplaceAll(name, `\`, "/"))
	return strings.ToLower(strings.ReplaceAll(strings.TrimSuffix(name, path.Ext(name)), "-", ""))
}

// applyValues stands in for the chart where there is none: it turns some values into settings, and puts
// controller.config on top. Beside the chart's library files it also picks from them and supplies the chart's defaults.
func (l *loader) applyValues(layers []layer) []layer {
	values := l.given.Merged
	own := values.Get("controller").Pair("config")
	if !own.Value.IsNull() && own.Value.Kind != yaml.Map {
		l.errorf(own.Place(), "controller.config must be a mapping, but is %s", own.Value.Describe())
	}
	top := layer{spec: values.With(own.Value.Entries())}
	rendered := slices.ContainsFunc(layers, layer.isRendered)
	if !rendered {
		layers = l.pickLibraries(layers)
	}
	has := func(layers []layer, path ...string) bool {
		return slices.ContainsFunc(layers, func(y layer) bool { return y.spec.Get(path...) != nil })
	}
	settings := values.With(nil)
	applied := map[*yaml.Node]bool{own.Value: true}
	set := func(value *yaml.Node, text string, path ...string) {
		settings, applied[value] = merge(settings, nest(value.Derive(text), path...)), true
	}
	for _, class := range []struct{ value, watch string }{{"ingressClass", "ingresses"}, {"gatewayClass", "gateways"}} {
		name, watched := values.Get(class.value, "name"), has(layers, "watchedResources", class.watch)
		selector, path := "spec."+class.value+"Name=", []string{"watchedResources", class.watch, "fieldSelector"}
		switch {
		case !name.IsNull() && (watched || top.spec.Get("watchedResources", class.watch) != nil):
			set(name, selector+name.Text, path...)
		case watched && !rendered && top.spec.Get(path...) == nil:
			set(values, selector+"haproxy", path...)
			l.diags.Infof(diag.Config, values.Place(), "as in the Helm chart, %s.name defaults to haproxy, so the watch %q takes only that class",
				class.value, class.watch).Coded(diag.AssumedInput)
		}
	}
	delete(applied, values)

	// The chart once kept the certificate's values under controller, and gave them to the templates under other names.
	nested := has(layers, "templatingSettings", "extraContext", "tls", "defaultCertificate")
	certificate, former := values.Get("defaultSSLCertificate"), values.Get("controller", "defaultSSLCertificate")
	for _, setting := range []struct {
		applies       bool
		value         *yaml.Node
		key, fallback string
	}{
		{nested, certificate.Get("secretName"), "tls.defaultCertificate.name", ""},
		{nested, certificate.Get("namespace"), "tls.defaultCertificate.namespace", ""},
		{nested, certificate.Get("ecdsaSecretName"), "tls.defaultCertificate.ecdsaName", ""},
		{!nested, former.Get("secretName"), "default_ssl_cert_name", "default-ssl-cert"},
		{!nested, former.Get("namespace"), "default_ssl_cert_namespace", cmp.Or(l.options.Namespace, l.given.Namespace, "default")},
		{has(layers, "templatingSettings", "extraContext", "gatewayClassResource"), values.Get("gatewayClass", "name"), "gatewayClassResource.name", ""},
		{true, values.Get("haproxyVersion"), "haproxyVersion", ""},
	} {
		path := strings.Split("templatingSettings.extraContext."+setting.key, ".")
		switch {
		case !setting.applies:
		case !setting.value.IsNull() && setting.value.Text != "":
			set(setting.value, setting.value.Text, path...)
		case setting.fallback != "" && !rendered:
			settings = merge(settings, nest(values.Derive(setting.fallback), path...))
		}
	}
	if rendered {
		l.reportIgnoredValues(applied)
	}
	return append(layers, layer{spec: settings}, top)
}

// reportIgnoredValues names the values that only a run of the chart could apply to what it has already rendered.
func (l *loader) reportIgnoredValues(applied map[*yaml.Node]bool) {
	advice := "on rendered output; to apply %s, give the chart (--chart) instead"
	if l.chartRun != nil {
		advice = "here, since the chart has already run; to apply %s, give this file as the chart's values (--values)"
	}
	libraries := l.given.Merged.Get("controller", "templateLibraries")
	for _, pair := range libraries.Entries() {
		enabled := pair.Value.Get("enabled")
		present := slices.ContainsFunc(l.libraries, func(library layer) bool {
			return libraryID(library.object.Get("metadata", "labels", libraryLabel).Str()) == libraryID(pair.Key.Text)
		})
		applied[enabled] = true
		// A config into which the libraries were merged does not say which they were.
		if enabled.Is(yaml.Bool) && (len(l.libraries) == 0 || present != flag(enabled, false)) {
			l.warnf(enabled.Place(), "controller.templateLibraries.%s.enabled is ignored "+advice, pair.Key.Text, "it").
				Coded(diag.IgnoredValue)
		}
	}
	var paths []string
	var first diag.Place
	var visit func(mapping *yaml.Node, path string)
	visit = func(mapping *yaml.Node, path string) {
		for _, pair := range mapping.Entries() {
			switch {
			case applied[pair.Value] || pair.Value.IsNull():
			case pair.Value.Kind == yaml.Map:
				visit(pair.Value, join(path, pair.Key.Text))
			default:
				paths, first = append(paths, join(path, pair.Key.Text)), cmp.Or(first, pair.Key.Place())
			}
		}
	}
	visit(l.given.Merged, "")
	const named = 5
	if len(paths) > named {
		paths = append(paths[:named], fmt.Sprintf("and %d more", len(paths)-named))
	}
	if paths != nil {
		l.diags.Infof(diag.Config, first, "some values (%s) are ignored "+advice, strings.Join(paths, ", "), "them").
			Coded(diag.IgnoredValue)
	}
}

// libraryLabel names, on a library object, the chart's library that it was made of.
const libraryLabel = "haproxy-haptic.org/template-library"

// pickLibraries applies templateLibraries to the bare files that are named as the chart's libraries are, and puts
// those first, in the chart's order.
func (l *loader) pickLibraries(layers []layer) []layer {
	var order []string
	for name := range strings.FieldsSeq(chartLibraries) {
		order = append(order, libraryID(name))
	}
	rank := func(y layer) int {
		if i := slices.Index(order, libraryID(y.source)); i >= 0 && y.object == nil {
			return i
		}
		return len(order)
	}
	off := map[string]bool{"pathregexlast": true, "nginxingress": true}
	for _, pair := range l.given.Merged.Get("controller", "templateLibraries").Entries() {
		enabled, id := pair.Value.Get("enabled"), libraryID(pair.Key.Text)
		if !enabled.Is(yaml.Bool) {
			continue
		}
		off[id] = enabled.Plain() == false
		if !off[id] && !slices.ContainsFunc(layers, func(y layer) bool { return libraryID(y.source) == id }) {
			l.diags.Infof(diag.Config, pair.Key.Place(), "haplab does not carry the chart's libraries: to use %q, give the chart (--chart) or its file with these values", pair.Key.Text).
				Coded(diag.IgnoredValue)
		}
	}
	layers = slices.DeleteFunc(slices.Clone(layers), func(y layer) bool { return rank(y) < len(order) && off[libraryID(y.source)] })
	sorting.Stable(layers, func(a, b layer) int { return rank(a) - rank(b) })
	return layers
}
