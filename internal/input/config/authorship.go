package config

import (
	"slices"

	"haplab/internal/input/yaml"
)

// februarySpares are the snippets that the chart of February 2026 ships and never uses. That chart merges its libraries
// into the config, so nothing but the name tells them from the user's.
var februarySpares = []string{"global-ssl-ocsp-config", "util-haproxy-ingress-helpers", "util-haproxytech-helpers"}

// markChartSnippets sets FromChart for the snippets of HAPTIC's libraries, rendered or as source.
func (l *loader) markChartSnippets(c *Config) {
	texts := map[*yaml.Node]bool{}
	for _, y := range slices.Concat(l.libraries, l.layers) {
		if y.object.Get("metadata", "labels", "haproxy-haptic.org/template-library") == nil && y.spec.Get("_helm_load") == nil {
			continue
		}
		for _, entry := range y.spec.Get("templateSnippets").Entries() {
			texts[entry.Value.Get("template")] = true
		}
	}
	for _, s := range c.Snippets {
		s.FromChart = texts[s.Template.Node] || slices.Contains(februarySpares, s.Name)
	}
}
