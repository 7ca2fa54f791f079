package config

import (
	"fmt"
	"slices"

	"haplab/internal/base/plain"
	"haplab/internal/input/yaml"
)

// chartRunKind is the kind of the document that [ChartRun.Text] writes.
const chartRunKind = "HaplabChartRun"

// ChartRun stands, as a source of its own, between what a chart rendered and the values that it was run with.
// It lets the config keep places in those values, and keeps them from being applied a second time.
type ChartRun struct {
	// Values counts the sources after this one that are the values.
	Values int
	// Live says that the chart was run without the LiveSections of the values, so Load is to merge them in.
	Live bool
	// HAProxyVersion is the chart's value of that name.
	HAProxyVersion string
	// Defaults outlines the chart's own values, for an editor: each that is no mapping is a short text.
	Defaults plain.Map
}

// ChartValues describes the values that a chart was run with.
type ChartValues struct {
	// Files names the sources that hold them.
	Files []string
	// Defaults is that of the ChartRun.
	Defaults *yaml.Node
}

// LiveSections are the keys of controller.config that HAPTIC's chart passes on unchanged.
var LiveSections = []string{"templateSnippets", string(MainRoot), string(MapRoot), string(FileRoot), string(CertificateRoot), string(K8sRoot)}

// Text writes the source.
func (r ChartRun) Text() string {
	return fmt.Sprintf("kind: %s\nvalues: %d\nlive: %t\nhaproxyVersion: %q\ndefaults: %s\n",
		chartRunKind, r.Values, r.Live, r.HAProxyVersion, plain.JSON(r.Defaults))
}

// applyChartRun lays the values into the config that the chart made of them.
func (l *loader) applyChartRun() {
	i := slices.IndexFunc(l.layers, func(y layer) bool { return y.object != nil })
	own := l.run.Merged.Get("controller", "config")
	if i < 0 || !own.Is(yaml.Map) {
		return
	}
	l.layers[i].spec = adopt(l.layers[i].spec, own)
	if flag(l.chartRun.Get("live"), false) {
		live := slices.DeleteFunc(slices.Clone(own.Pairs), func(pair yaml.Pair) bool { return !slices.Contains(LiveSections, pair.Key.Text) })
		l.layers[i].spec = l.mergeSpecs(l.layers[i].spec, own.With(live), blend)
	}
}

// adopt returns rendered, with each key and string that the chart passed on unchanged at its place in the values.
func adopt(rendered, written *yaml.Node) *yaml.Node {
	switch {
	case rendered.Is(yaml.String) && written.Is(yaml.String) && rendered.Text == written.Text:
		return written
	case rendered.Is(yaml.List) && len(written.Elements()) == len(rendered.Items):
		list := *rendered
		list.Items = make([]*yaml.Node, len(rendered.Items))
		for i, item := range rendered.Items {
			list.Items[i] = adopt(item, written.Items[i])
		}
		return &list
	case rendered.Is(yaml.Map) && written.Is(yaml.Map):
		adopted := combine(rendered, written, func(under, over yaml.Pair) *yaml.Node { return adopt(under.Value, over.Value) })
		// combine appends the keys that only the values have.
		return rendered.With(adopted.Pairs[:len(rendered.Pairs)])
	}
	return rendered
}
