package chart

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"haplab/internal/base/plain"
	"haplab/internal/base/texts"
	"haplab/internal/input/gotemplate"
	"haplab/internal/protocol"
)

// The budget of one run. Memory counts all that functions are handed and return, most of which is soon garbage.
const (
	defaultSteps  = 30_000_000
	defaultMemory = 2 << 30
	defaultOutput = 64 << 20
)

// renderer is one run of a chart's templates.
type renderer struct {
	runner *gotemplate.Runner
	// set is where include looks. While tpl runs a text that defines templates, it is a copy that has those too.
	set *gotemplate.Set
	// inline names each text of tpl that has been added to the chart's set.
	inline map[string]string
	// templates are the chart's, by their names in Helm, such as haptic/charts/base/templates/a.yaml.
	templates map[string]chartTemplate
}

type chartTemplate struct {
	// file is the path in the root chart.
	file, text string
	dot        plain.Map
	basePath   string
}

func newRenderer(limits protocol.Limits, now time.Time) *renderer {
	r := &renderer{inline: map[string]string{}, templates: map[string]chartTemplate{}}
	dialect := gotemplate.Dialect{
		Funcs: r.functions(), MissingKey: "zero",
		Lazy: true, ByReference: []string{"include", "tpl", "required"}, Methods: slowMethods,
	}
	limits.Steps = cmp.Or(limits.Steps, defaultSteps)
	limits.MemoryBytes = cmp.Or(limits.MemoryBytes, defaultMemory)
	limits.OutputBytes = cmp.Or(limits.OutputBytes, defaultOutput)
	r.runner = gotemplate.New(dialect, limits, func() time.Time { return now })
	r.set = r.runner.NewSet()
	return r
}

// collect notes the templates of a chart and its subcharts, and returns the dot that the chart's own get.
func (r *renderer) collect(c *Chart, name string, values, release plain.Map, offered *capabilities) plain.Map {
	subcharts := plain.Map{}
	for _, subchart := range c.subcharts {
		own := plain.At[plain.Map](values, subchart.Name)
		subcharts[subchart.Name] = r.collect(subchart, name+"/charts/"+subchart.Name, own, release, offered)
	}
	dot := plain.Map{
		"Chart": c.chartObject(), "Files": newFilesObject(c.files), "Values": valuesObject(values),
		"Release": release, "Capabilities": offered, "Subcharts": subcharts,
	}
	for file, text := range c.templates {
		if c.Type != "library" || isPartial(file) {
			r.templates[name+"/"+file] = chartTemplate{c.dir + file, text, dot, name + "/templates"}
		}
	}
	return dot
}

func isPartial(name string) bool { return strings.HasPrefix(path.Base(name), "_") }

// render runs every template, and returns what each wrote.
func (r *renderer) render() (map[string]string, *gotemplate.Error) {
	// The order is Helm's. It decides which of two defines counts, and which template sees another's change to .Values.
	names := plain.Keys(r.templates)
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	slices.Reverse(names)
	for _, name := range names {
		if problem := r.set.Parse(name, r.templates[name].text, nil); problem != nil {
			return nil, problem
		}
	}
	outputs := map[string]string{}
	for _, name := range slices.DeleteFunc(names, isPartial) {
		t := r.templates[name]
		t.dot["Template"] = valuesObject{"Name": name, "BasePath": t.basePath}
		output, problem := r.set.Execute(name, t.dot)
		if problem != nil {
			return nil, problem
		}
		outputs[name] = withoutMissing(output)
	}
	return outputs, nil
}

func withoutMissing(text string) string { return strings.ReplaceAll(text, "<no value>", "") }

func (r *renderer) include(name string, dot any) (string, error) {
	output, problem := r.set.Execute(name, dot)
	if problem != nil {
		return "", problem
	}
	return output, nil
}

func (r *renderer) tpl(text string, dot any) (string, error) {
	if !strings.Contains(text, "{{") {
		return withoutMissing(text), nil
	}
	const prefix = "tpl#"
	name, known := r.inline[text]
	var problem *gotemplate.Error
	if !known {
		name = fmt.Sprint(prefix, len(r.inline))
		if strings.Contains(text, "define") || strings.Contains(text, "block") {
			// What the text defines must not outlive the call, and nor may the texts that are parsed meanwhile.
			set, err := r.set.Clone()
			if err != nil {
				return "", err
			}
			defer func(outer *gotemplate.Set, inline map[string]string) { r.set, r.inline = outer, inline }(r.set, r.inline)
			r.set, r.inline = set, maps.Clone(r.inline)
		}
		r.inline[text] = name
		problem = r.set.Parse(name, text, nil)
	}
	var output string
	if problem == nil {
		output, problem = r.set.Execute(name, dot)
	}
	switch {
	case problem == nil:
		return withoutMissing(output), nil
	case strings.HasPrefix(problem.Template, prefix):
		// The text is in no file, so the call is blamed.
		if problem.Cause == gotemplate.Faulty {
			problem.Message = fmt.Sprintf("in the template %q: %s", texts.Clip(text, 120), problem.Message)
		}
		return "", &gotemplate.Error{Cause: problem.Cause, Message: texts.Clip(problem.Message, 1000)}
	}
	return "", problem
}
