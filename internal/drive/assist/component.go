package assist

import (
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/config"
	"haplab/internal/template/syntax"
)

// inIncremental reports whether the cursor is on the value of one of these keys of a component.
func (s *Spot) inIncremental(keys ...string) bool {
	return s.field() != nil && len(s.steps) == 4 && s.steps[2].key == "incremental" && slices.Contains(keys, s.lastKey())
}

func (s *Spot) namesGroup() bool { return s.inIncremental("group", "consumes", "optionalConsumes") }

func (w *Workspace) components() []*config.Snippet {
	return slices.DeleteFunc(slices.Clone(w.Config.Snippets), func(s *config.Snippet) bool { return s.Incremental == nil })
}

// sources gives the watches that the snippet at the cursor runs for. A bindings template is not run, so those that it
// names count. A plain snippet may serve any component.
func (s *Spot) sources(w *Workspace) []*watch.Watch {
	components := w.components()
	if i := slices.IndexFunc(components, func(c *config.Snippet) bool { return len(s.steps) > 1 && c.Name == s.steps[1].key }); i >= 0 {
		components = components[i : i+1]
	}
	return slices.DeleteFunc(slices.Clone(w.Watches), func(each *watch.Watch) bool {
		return !slices.ContainsFunc(components, func(c *config.Snippet) bool {
			return c.Incremental.Source.Value == each.Key || strings.Contains(c.Incremental.Bindings.Value, `"`+each.Key+`"`)
		})
	})
}

// item describes the object of a body. Where that may be of several types, only the pasted objects tell its keys.
func (q *question) item() (all outline) {
	sources := q.sources(q.workspace)
	for _, w := range sources {
		one := q.workspace.outline(w.APIVersion, w.Plural)
		if len(sources) == 1 {
			return one
		}
		all.samples = append(all.samples, one.samples...)
	}
	return all
}

func (w *Workspace) groupOptions() []Option {
	var groups []string
	for _, c := range w.components() {
		groups = append(groups, c.Incremental.Group)
	}
	return distinctTexts(groups)
}

// groupPlace gives the place of a group's first component.
func (w *Workspace) groupPlace(group string) *diag.Place {
	for _, c := range w.components() {
		if c.Incremental.Group == group {
			return new(c.Key.Place())
		}
	}
	return nil
}

// groupArgument gives the position of the cursor in a call whose parameters begin with a group and a cell, or -1.
func (q *question) groupArgument() int {
	if call := q.probe.Call; call != nil && q.literal != nil && strings.HasPrefix(call.Callee.Signature, "(group, cell") {
		return call.Active
	}
	return -1
}

// cellOptions lists the cells that the bodies of a group name as they publish.
func (w *Workspace) cellOptions(group syntax.Expr) []Option {
	name, ok := group.(*syntax.Literal)
	var cells []string
	for _, c := range w.components() {
		if !ok || c.Incremental.Group != name.Value {
			continue
		}
		for _, call := range strings.Split(c.Template.Value, "shared.Publish")[1:] {
			if rest, literal := strings.CutPrefix(strings.TrimPrefix(call, "Ranked"), `("`); literal {
				cell, _, _ := strings.Cut(rest, `"`)
				cells = append(cells, cell)
			}
		}
	}
	return distinctTexts(cells)
}
