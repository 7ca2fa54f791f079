package config

import (
	"cmp"
	"fmt"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/base/sorting"
	"haplab/internal/base/spell"
	"haplab/internal/input/manifest"
)

// Load reads and merges sources in order. The config is never nil: after an error it holds what could be read,
// without the entries that are wrong, so that later stages can report their own problems in the same pass.
// Edits are specs to merge over all the sources, as the config steps of a scenario are.
func Load(sources []manifest.Source, opt Options, edits ...*manifest.Node) (*Config, diag.List) {
	return new(Reader).Load(sources, opt, edits...)
}

// Reader loads configs, and parses again only the sources that differ from those of its last call: a chart's
// libraries are megabytes that stay the same while a snippet is edited. The zero value is ready for use.
type Reader struct {
	limits manifest.Limits
	parsed map[string]parsed
}

type parsed struct {
	text  string
	docs  []*manifest.Node
	diags diag.List
}

func (l *loader) parse(src manifest.Source) ([]*manifest.Node, diag.List) {
	known, ok := l.earlier[src.Name]
	if !ok || known.text != src.Text {
		known.text = src.Text
		known.docs, known.diags = manifest.Parse(src, l.manifestOptions())
	}
	if l.parsed != nil {
		l.parsed[src.Name] = known
	}
	return known.docs, known.diags
}

// Load is the package's [Load].
func (r *Reader) Load(sources []manifest.Source, opt Options, edits ...*manifest.Node) (*Config, diag.List) {
	l := loader{options: opt, flawed: map[*manifest.Node]bool{}, parsed: map[string]parsed{}}
	if r.limits == opt.Limits {
		l.earlier = r.parsed
	}
	r.limits, r.parsed = opt.Limits, l.parsed
	if len(sources) > 0 {
		l.start = diag.Place{File: sources[len(sources)-1].Name, Line: 1, Column: 1}
	}
	for i, src := range sources {
		if opt.Bare && i == len(sources)-1 {
			l.readTemplate(src)
		} else {
			l.read(src)
		}
	}
	if l.configless() {
		l.explainSkipped()
		l.skipped = nil
	}
	spec, libraries := l.merge()
	for _, edit := range edits {
		spec = l.mergeSpecs(spec, edit, blend)
	}
	c := l.decode(spec, libraries)
	if version := cmp.Or(spec.Get("templatingSettings", "extraContext", "haproxyVersion"), l.chartRun.Get("haproxyVersion")); !version.IsNull() {
		c.HAProxyVersion = Text{version.Text, version}
	}
	c.Chart = ChartValues{l.runFiles, l.chartRun.Get("defaults")}
	c.Untyped = slices.ContainsFunc(l.layers, layer.isUntyped)
	l.takeDefaultCertificate(c)
	l.markChartSnippets(c)
	l.explainSkipped()
	l.noteClusterNeeds(spec)

	order := map[string]int{}
	for i, src := range sources {
		order[src.Name] = i
	}
	sorting.Stable(l.diags, func(a, b diag.Diagnostic) int {
		return cmp.Or(order[a.File]-order[b.File], a.Line-b.Line)
	})
	return c, l.diags
}

// loader is the state of one Load.
type loader struct {
	options Options
	// start is where to report what has no place of its own.
	start diag.Place

	layers    []layer // configs and bare files, in the order given
	libraries []layer
	skipped   []*manifest.Node

	earlier, parsed map[string]parsed
	// patternSteps is what compiling the post-processors' patterns has cost.
	patternSteps int

	// given are the Helm values among the configs, and run those that a chart was run with.
	given, run     Values
	valueDocuments int
	// chartRun is the document of a ChartRun, and runValuesLeft counts the sources that it still announces.
	chartRun      *manifest.Node
	runValuesLeft int
	runFiles      []string

	diags            diag.List
	errors, warnings int
	// unreadable is set when a document is lost, so that what it may hold is not reported as missing.
	unreadable     bool
	missingLibrary bool
	flawed         map[*manifest.Node]bool
}

// mostReported bounds the errors, and the warnings, about the fields of a spec.
const mostReported = 200

func (l *loader) errorf(at diag.Place, format string, args ...any) *diag.Diagnostic {
	if l.errors++; l.errors > mostReported {
		return &diag.Diagnostic{}
	}
	return l.diags.Errorf(diag.Config, cmp.Or(at, l.start), format, args...)
}

func (l *loader) warnf(at diag.Place, format string, args ...any) *diag.Diagnostic {
	if l.warnings++; l.warnings > mostReported {
		return &diag.Diagnostic{}
	}
	return l.diags.Warnf(diag.Config, cmp.Or(at, l.start), format, args...)
}

// notOneOf reports a name that is not among the candidates, and offers the nearest.
func (l *loader) notOneOf(name Text, candidates []string, format string, args ...any) {
	d := l.errorf(name.Place(), format, args...)
	if l.errors > mostReported {
		return
	}
	if near := spell.Nearest(name.Value, candidates); near != "" {
		d.Message += fmt.Sprintf("; did you mean %q?", near)
		d.Fixes = []diag.Fix{diag.Replace(name.Place(), manifest.Quote(near))}
	}
}
