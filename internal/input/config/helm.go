package config

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/input/manifest"
)

// isValues reports whether a document without a kind holds values for HAPTIC's Helm chart.
func isValues(doc *manifest.Node) bool {
	if doc.Get("controller", "config") != nil {
		return true
	}
	hasSpecField := slices.ContainsFunc(doc.Pairs, func(pair manifest.Pair) bool {
		return pair.Key.Text != "controller" && SpecField().Child(pair.Key.Text) != nil
	})
	return !hasSpecField && cmp.Or(doc.Get("controller", "templateLibraries"), doc.Get("controller", "defaultSSLCertificate"),
		doc.Get("ingressClass"), doc.Get("gatewayClass")) != nil
}

// chartLibraries are the chart's library files in the order in which it merges them.
const chartLibraries = "base ssl ingress gateway ingress-annotations-compat governance haptic-annotations haproxytech " +
	"haproxy-ingress nginx-ingress spoa-hub vector path-regex-last"

// libraryID makes a file name and its key in the values comparable: haproxy-ingress.yaml and haproxyIngress.
func libraryID(name string) string {
	name = path.Base(strings.ReplaceAll(name, `\`, "/"))
	return strings.ToLower(strings.ReplaceAll(strings.TrimSuffix(name, path.Ext(name)), "-", ""))
}

// applyValues does what the chart does: it picks libraries, turns some values into settings, and puts
// controller.config on top.
func (l *loader) applyValues(layers []layer) []layer {
	layers = l.pickLibraries(layers)
	own := l.values.Get("controller").Pair("config")
	if !own.Value.IsNull() && own.Value.Kind != manifest.Map {
		l.errorf(own.Place(), "controller.config must be a mapping, but is %s", own.Value.Describe())
	}
	top := l.values.With(own.Value.Entries())

	settings := l.values.With(nil)
	set := func(value *manifest.Node, path ...string) { settings = merge(settings, nest(value, path...)) }
	for _, class := range []struct{ value, watch string }{{"ingressClass", "ingresses"}, {"gatewayClass", "gateways"}} {
		name, watches := l.values.Get(class.value, "name"), func(y layer) bool { return y.spec.Get("watchedResources", class.watch) != nil }
		selector := "spec." + class.value + "Name="
		switch {
		case !name.IsNull() && (slices.ContainsFunc(layers, watches) || watches(layer{spec: top})):
			set(name.Derive(selector+name.Text), "watchedResources", class.watch, "fieldSelector")
		case slices.ContainsFunc(layers, watches) && top.Get("watchedResources", class.watch, "fieldSelector") == nil:
			set(l.values.Derive(selector+"haproxy"), "watchedResources", class.watch, "fieldSelector")
			l.diags.Infof(diag.Config, l.values.Place(), "as in the Helm chart, %s.name defaults to haproxy, so the watch %q takes only that class",
				class.value, class.watch)
		}
	}
	certificate := l.values.Get("controller", "defaultSSLCertificate")
	for _, setting := range []struct {
		key, fallback string
		value         *manifest.Node
	}{
		{"default_ssl_cert_name", "default-ssl-cert", certificate.Get("secretName")},
		{"default_ssl_cert_namespace", cmp.Or(l.options.Namespace, "default"), certificate.Get("namespace")},
		{"haproxyVersion", "", l.values.Get("haproxyVersion")},
	} {
		if !setting.value.IsNull() && setting.value.Text != "" {
			set(setting.value.Derive(setting.value.Text), "templatingSettings", "extraContext", setting.key)
		} else if setting.fallback != "" {
			set(l.values.Derive(setting.fallback), "templatingSettings", "extraContext", setting.key)
		}
	}
	return append(layers, layer{spec: settings}, layer{spec: top})
}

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
	for _, pair := range l.values.Get("controller", "templateLibraries").Entries() {
		enabled, id := pair.Value.Get("enabled"), libraryID(pair.Key.Text)
		if !enabled.Is(manifest.Bool) {
			continue
		}
		off[id] = enabled.Plain() == false
		if !off[id] && !slices.ContainsFunc(layers, func(y layer) bool { return libraryID(y.source) == id }) {
			l.diags.Infof(diag.Config, pair.Key.Place(), "haplab does not carry the chart's libraries: to use %q, give its file with these values", pair.Key.Text)
		}
	}
	layers = slices.DeleteFunc(slices.Clone(layers), func(y layer) bool { return rank(y) < len(order) && off[libraryID(y.source)] })
	slices.SortStableFunc(layers, func(a, b layer) int { return rank(a) - rank(b) })
	return layers
}
