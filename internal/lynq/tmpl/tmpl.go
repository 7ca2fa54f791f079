// Package tmpl runs Lynq's templates: text/template with Sprig and Lynq's own functions, within a budget.
package tmpl

import (
	"strings"
	"time"

	"haplab/internal/base/plain"
	"haplab/internal/input/gotemplate"
	"haplab/internal/protocol"
)

// Renderer runs templates against one budget, which is never refilled. It is not safe for concurrent use.
type Renderer struct {
	runner *gotemplate.Runner
	parsed map[string]*Template
}

// New returns a renderer whose templates read the time from now.
func New(limits protocol.Limits, now func() time.Time) *Renderer {
	dialect := gotemplate.Dialect{Funcs: functions(), MissingKey: "error"}
	return &Renderer{runner: gotemplate.New(dialect, limits, now), parsed: map[string]*Template{}}
}

// Template is a parsed template.
type Template struct {
	// Variables lists the row values that the template names.
	Variables []Use
	// Volatile lists the calls that give another result each time.
	Volatile []Use

	set *gotemplate.Set // nil when the text has no action
}

const rootName = "template"

// Parse parses text, once for each distinct text.
func (r *Renderer) Parse(text string) (*Template, *gotemplate.Error) {
	if !strings.Contains(text, "{{") {
		return &Template{}, nil
	}
	if t, ok := r.parsed[text]; ok {
		return t, nil
	}
	set := r.runner.NewSet()
	var found uses
	if problem := set.Parse(rootName, text, found.inspect); problem != nil {
		return nil, problem
	}
	if found.refused != nil {
		return nil, found.refused
	}
	t := &Template{Variables: inOrder(found.variables), Volatile: inOrder(found.volatile), set: set}
	r.parsed[text] = t
	return t, nil
}

// Spend takes steps from the budget for work that is not a template's.
func (r *Renderer) Spend(steps int) error { return r.runner.Spend(steps) }

// Render runs text with the given variables.
func (r *Renderer) Render(text string, variables map[string]string) (string, *gotemplate.Error) {
	t, problem := r.Parse(text)
	if problem != nil {
		return "", problem
	}
	if t.set == nil {
		return text, nil
	}
	// Sprig's set and unset change the map that they are given.
	dot := make(plain.Map, len(variables))
	for name, value := range variables {
		dot[name] = value
	}
	output, problem := t.set.Execute(rootName, dot)
	if problem != nil && problem.Variable != "" {
		problem.Suggest(problem.Variable, plain.Keys(variables))
	}
	return output, problem
}
