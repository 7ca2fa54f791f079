package config

import (
	"slices"

	"haplab/internal/input/yaml"
)

// februarySpares are the snippets that the chart of February 2026 ships and never uses. That chart merges its libraries
// into the config, so nothing but the name tells them from the user's.
var februarySpares = []string{"global-ssl-ocsp-config", "util-haproxy-ingress-helpers", "util-haproxytech-helpers"}

// PresetName is the name of the config object in a preset, into which the chart's libraries are merged.
const PresetName = "playground"

// markChartSnippets sets FromChart for the snippets of HAPTIC's libraries, rendered or as source, and InPreset.
func (l *loader) markChartSnippets(c *Config) {
	texts, inPreset := map[*yaml.Node]bool{}, map[*yaml.Node]bool{}
	for _, y := range slices.Concat(l.libraries, l.layers) {
		library := y.object.Get("metadata", "labels", libraryLabel) != nil || y.spec.Get("_helm_load") != nil
		for _, entry := range y.spec.Get("templateSnippets").Entries() {
			text := entry.Value.Get("template")
			texts[text], inPreset[text] = library, y.name() == PresetName
		}
	}
	for _, s := range c.Snippets {
		s.FromChart = texts[s.Template.Node] || slices.Contains(februarySpares, s.Name)
		s.InPreset = inPreset[s.Template.Node]
	}
}
