package form

import (
	"slices"
	"strconv"

	"haplab/internal/base/diag"
	"haplab/internal/input/fields"
	"haplab/internal/input/gotemplate"
	"haplab/internal/input/yaml"
	"haplab/internal/lynq/ignore"
)

func (r *reader) checkIDs(f *Form) {
	if f.HubID == "" {
		r.Errorf(f.spec.Pair("hubId").Place(), "hubId is required, and cannot be empty")
	}
	first := map[string]*Entry{}
	for _, e := range f.Entries {
		if earlier := first[e.ID]; earlier != nil {
			r.Errorf(e.Place(), "duplicate id %q: line %d has it too, and ids are unique across all lists", e.ID, earlier.Place().Line)
		} else {
			first[e.ID] = e
		}
	}
	if e := first[""]; e != nil {
		r.Errorf(e.Place(), "an entry of %s has an empty id", e.List)
	}
}

// mostSuggestions bounds the searches for a near id, each of which reads every id.
const mostSuggestions = 20

// checkDependencies also works out each entry's depth.
func (r *reader) checkDependencies(f *Form) {
	byID := map[string]*Entry{}
	for _, e := range f.Entries {
		byID[e.ID] = e
	}
	waitingFor, dependants := map[*Entry]int{}, map[*Entry][]*Entry{}
	var free []*Entry
	for _, e := range f.Entries {
		for i, id := range e.DependIDs {
			if byID[id] == nil {
				item := e.Node.Get("dependIds").Items[i]
				d := r.Errorf(item.Place(), "entry %q depends on %q, which is not an id in this form", e.ID, id)
				if len(r.Problems) <= mostSuggestions {
					fields.Suggest(d, item, f.IDs())
				}
			}
			dependants[byID[id]] = append(dependants[byID[id]], e)
		}
		if waitingFor[e] = len(e.DependIDs); len(e.DependIDs) == 0 {
			free = append(free, e)
		}
	}
	for ; len(free) > 0; free = free[1:] {
		for _, e := range dependants[free[0]] {
			e.depth = max(e.depth, free[0].depth+1)
			if waitingFor[e]--; waitingFor[e] == 0 {
				free = append(free, e)
			}
		}
	}
	stuck := slices.IndexFunc(f.Entries, func(e *Entry) bool { return waitingFor[e] > 0 })
	if stuck < 0 || r.Problems.HasErrors() {
		return
	}
	// Every stuck entry depends on another, so following them comes round.
	seen := map[*Entry]bool{}
	for e := f.Entries[stuck]; ; {
		seen[e] = true
		i := slices.IndexFunc(e.DependIDs, func(id string) bool { return waitingFor[byID[id]] > 0 })
		next := byID[e.DependIDs[i]]
		if seen[next] {
			r.Errorf(e.Place("dependIds", i), "circular dependency: %q depends on %q, which leads back to it", e.ID, next.ID)
			return
		}
		e = next
	}
}

// checkTemplates makes the webhook's trial renders, and refuses the functions that haplab does not run.
func (r *reader) checkTemplates(f *Form) {
	sample := map[string]string{
		"uid": "sample", "activate": "true", "host": "example.com", "hostOrUrl": "https://example.com",
		"hubId": f.HubID, "templateRef": f.Name,
	}
	exhausted := false
	report := func(e *Entry, what string, n *yaml.Node, problem *gotemplate.Error) {
		d := r.Errorf(n.Span(problem.Offset, 0), "entry %q: %s: %s", e.ID, what, problem.Message)
		if problem.Variable != "" {
			d.Message += ". Lynq tries this template without the row's extra values, so write {{ index . " + strconv.Quote(problem.Variable) + " }}"
		}
		if problem.Cause == gotemplate.OverLimit {
			d.Class, exhausted = diag.Render, true
		}
	}
	for _, e := range f.Entries {
		try := func(what string, n *yaml.Node) {
			if _, problem := r.Templates.Render(n.Str(), sample); problem != nil && !exhausted {
				report(e, what, n, problem)
			}
		}
		before := len(r.Problems)
		// Lynq does not try manifests, so their other errors wait for the reconcile.
		e.Strings(func(n *yaml.Node) {
			if _, problem := r.Templates.Parse(n.Text); problem != nil && problem.Cause != gotemplate.Faulty && !exhausted {
				report(e, "template", n, problem)
			}
		})
		if len(r.Problems) > before {
			continue
		}
		try("invalid nameTemplate", e.Node.Get("nameTemplate"))
		for _, key := range []string{"labelsTemplate", "annotationsTemplate"} {
			for _, pair := range e.Node.Get(key).Entries() {
				try("invalid "+key+"."+pair.Key.Text, pair.Value)
			}
		}
	}
}

func (r *reader) checkPaths(f *Form) {
	for _, e := range f.Entries {
		for _, item := range e.Node.Get("ignoreFields").Elements() {
			path, err := ignore.Parse(item.Text)
			e.IgnoreFields = append(e.IgnoreFields, path)
			if err == nil {
				continue
			}
			d := r.Errorf(item.Place(), `entry %q: invalid JSONPath "%s": %v`, e.ID, item.Text, err)
			if respelt := ignore.Respell(item.Text); respelt != "" {
				d.Message += ". Write " + respelt
				d.Fixes = []diag.Fix{diag.Replace(item.Place(), quote(respelt))}
			}
		}
	}
}
