package migration

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
)

// statuses are in the order of a report.
var statuses = []Status{Supported, Different, Dropped, Fails, Unknown}

var meanings = map[Status]struct{ mark, words string }{
	Supported: {"✓", "behaves as before"},
	Different: {"~", "has an effect, but not quite the same one"},
	Dropped:   {"⊘", "is accepted and does nothing"},
	Fails:     {"✗", "makes the render fail"},
	Unknown:   {"?", "is not in the table"},
}

const noKeys = "No key to classify."

// NeedReview counts the findings that are different, dropped or unknown.
func (c Counts) NeedReview() int { return c[Different] + c[Dropped] + c[Unknown] }

func (r *Result) verdict() string {
	var sentence string
	switch {
	case r.Counts[Fails] > 0:
		sentence = count(r.Counts[Fails], "key", "keys") + " would make the render fail."
	case r.Counts.NeedReview() > 0:
		sentence = "Review " + count(r.Counts.NeedReview(), "key", "keys") + " before you switch."
	case r.Counts[Supported] > 0:
		sentence = "Every key that was classified is supported."
	default:
		sentence = "There is no key to classify."
	}
	if n := r.problems(); n > 0 {
		sentence += " A cluster would refuse " + count(n, "value as it is", "values as they are") + " written."
	}
	if n := len(r.Unclassified); n > 0 {
		sentence += " The annotations of " + count(n, "object that is no Ingress", "objects that are no Ingresses") + " are not classified."
	}
	if r.Failed() {
		sentence = "The report is incomplete: not all input could be read. " + sentence
	}
	return sentence
}

// problems counts places, because an object may be listed under several sources.
func (r *Result) problems() int {
	places := map[diag.Place]bool{}
	objects := slices.Clone(r.Unattributed)
	for _, source := range r.Sources {
		objects = slices.Concat(objects, source.Ingresses, source.ConfigMaps)
	}
	for _, o := range objects {
		if o.Problem != "" {
			places[o.Place] = true
		}
		for _, f := range o.Findings {
			if f.Problem != "" {
				places[f.Place] = true
			}
		}
	}
	return len(places)
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

func (r *Result) totals() string {
	text := count(r.TotalIngresses, "Ingress", "Ingresses") + " with " + count(r.CheckedAnnotations, "annotation", "annotations")
	if r.TotalConfigMaps > 0 {
		text += ", " + count(r.TotalConfigMaps, "ConfigMap", "ConfigMaps") + " with " + count(r.CheckedConfigMapKeys, "key", "keys")
	}
	separator := ": "
	for _, status := range statuses {
		if n := r.Counts[status]; n > 0 {
			text += fmt.Sprintf("%s%d %s", separator, n, status)
			separator = ", "
		}
	}
	return text + "."
}

func (r *Result) legend() []string {
	var lines []string
	for _, status := range statuses {
		if r.Counts[status] > 0 {
			lines = append(lines, fmt.Sprintf("%s %s: %s", meanings[status].mark, status, meanings[status].words))
		}
	}
	if r.Counts.NeedReview()+r.CheckedConfigMapKeys > 0 {
		lines = append(lines, "`extraContext` is `controller.config.templatingSettings.extraContext` in the chart's values")
	}
	return lines
}

// A remainder is a list of objects that have no findings.
type remainder struct {
	title   string
	objects []Object
}

func (r *Result) remainders() []remainder {
	all := []remainder{
		{"Ingresses of none of these controllers", r.Unattributed},
		{"Not classified: annotations on other objects than Ingresses", r.Unclassified},
	}
	return slices.DeleteFunc(all, func(rest remainder) bool { return len(rest.objects) == 0 })
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func lineOf(at diag.Place) string { return diag.Place{File: at.File, Line: at.Line}.String() }

func (o Object) path() string {
	return strings.TrimPrefix(o.Namespace+"/", "/") + cmp.Or(o.Name, "(no name)")
}

func (o Object) heading() string {
	text := cmp.Or(o.Kind, "(no kind)") + " " + o.path()
	if o.Class != "" {
		text += ", class " + o.Class
	}
	return oneLine(text + " (" + lineOf(o.Place) + ")")
}

func (f Finding) name() string { return cmp.Or(f.Annotation, f.Key) }

func (f Finding) remarks() []string {
	remarks := []string{f.Note, "", f.Problem}
	if f.Setting != "" {
		remarks[1] = "In HAPTIC: " + strings.TrimSuffix(f.Setting, ".") + "."
	}
	return slices.DeleteFunc(remarks, func(remark string) bool { return remark == "" })
}

// Text returns the report for a terminal. It only counts the supported keys that ask for nothing.
func (r *Result) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n%s\n%s\n", r.totals(), r.Verdict, r.Table.Sentence)
	for _, source := range r.Sources {
		fmt.Fprintf(&out, "\n%s\n", source.Source)
		if source.Advice != "" {
			fmt.Fprintf(&out, "  %s\n", source.Advice)
		}
		for _, o := range slices.Concat(source.Ingresses, source.ConfigMaps) {
			fmt.Fprintf(&out, "\n  %s\n", o.heading())
			writeFindings(&out, o)
		}
	}
	for _, rest := range r.remainders() {
		fmt.Fprintf(&out, "\n%s\n", rest.title)
		for _, o := range rest.objects {
			fmt.Fprintf(&out, "  %s\n", strings.TrimSpace(o.heading()+" "+o.Problem))
		}
	}
	if legend := r.legend(); legend != nil {
		fmt.Fprintf(&out, "\n%s\n", strings.Join(legend, "\n"))
	}
	return out.String()
}

func writeFindings(out *strings.Builder, o Object) {
	if len(o.Findings) == 0 {
		fmt.Fprintf(out, "    %s\n", cmp.Or(o.Problem, noKeys))
	}
	counted := 0
	for _, f := range o.Findings {
		// HAPTIC does not read the ConfigMap, so even a supported key of it has to be carried over.
		if f.Status == Supported && f.Annotation != "" && f.Problem == "" {
			counted++
			continue
		}
		fmt.Fprintf(out, "    %s %s: %s (%s)\n", meanings[f.Status].mark, oneLine(f.name()), texts.Clip(oneLine(f.Value), 60), lineOf(f.Place))
		for _, remark := range f.remarks() {
			fmt.Fprintf(out, "      %s\n", oneLine(remark))
		}
	}
	if counted > 0 {
		fmt.Fprintf(out, "    %s %d supported\n", meanings[Supported].mark, counted)
	}
}
