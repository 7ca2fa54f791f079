// Package gotemplate runs text/template with Sprig within a budget, for Helm charts and for Lynq.
//
// text/template has no hooks, so the budget is enforced by rewriting the parsed template (instrument.go) and by
// pricing the few functions whose cost is not proportional to their arguments (prices.go).
package gotemplate

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
	"text/template"
	"text/template/parse"
	"time"

	"haplab/internal/protocol"
)

// Dialect is what one program makes of text/template and Sprig.
type Dialect struct {
	// Funcs are added to Sprig's and replace those of the same name.
	Funcs template.FuncMap
	// MissingKey is text/template's option of that name.
	MissingKey string
	// Lazy weighs a value only where something reads all of it. It suits templates that pass megabytes from call to
	// call, where weighing every operand would take quadratic time. A value may then contain itself until it is read.
	Lazy bool
	// ByReference names those of Funcs that hand their arguments on without reading them through. It needs Lazy.
	ByReference []string
	// Methods gives the steps that a call of a slow method costs, by its name. It needs Lazy.
	Methods map[string]int
}

// Runner runs templates against one budget, which is never refilled. It is not safe for concurrent use.
type Runner struct {
	meter
	dialect Dialect
	nesting int
	now     func() time.Time
	funcs   template.FuncMap
}

// New returns a runner whose templates read the time from now.
func New(dialect Dialect, limits protocol.Limits, now func() time.Time) *Runner {
	r := &Runner{meter: newMeter(limits), dialect: dialect, nesting: int(cmp.Or(limits.Nesting, defaultNesting)), now: now}
	r.funcs = r.functions()
	return r
}

// Spent returns the steps and the bytes that have been taken from the budget.
func (r *Runner) Spent() (steps, memory int64) { return r.steps, r.memory }

// Set holds templates that can call each other.
type Set struct {
	runner  *Runner
	program *template.Template
	// texts are what was parsed, by name.
	texts map[string]string
	// depths say how deep the blocks of each template go.
	depths map[*parse.Tree]int
}

// NewSet returns an empty set.
func (r *Runner) NewSet() *Set {
	program := template.New("").Option("missingkey=" + r.dialect.MissingKey).Funcs(r.funcs).Funcs(r.probes())
	return &Set{runner: r, program: program, texts: map[string]string{}, depths: map[*parse.Tree]int{}}
}

// Clone returns a set to which templates can be added without changing s.
func (s *Set) Clone() (*Set, error) {
	if err := s.runner.Spend(parseSteps + len(s.depths)); err != nil {
		return nil, err
	}
	program, err := s.program.Clone()
	return &Set{runner: s.runner, program: program, texts: maps.Clone(s.texts), depths: maps.Clone(s.depths)}, err
}

// Parse adds text as the template name, and the templates that it defines. If inspect is not nil, it is shown
// each of them as written.
func (s *Set) Parse(name, text string, inspect func(*parse.Tree)) *Error {
	r := s.runner
	s.texts[name] = text
	if offset, deep := nestsDeeper(text, r.nesting); deep {
		message := fmt.Sprintf("the template is nested more than %d levels deep, which is the nesting limit", r.nesting)
		return &Error{Cause: OverLimit, Template: name, Offset: offset, Message: message}
	}
	if err := r.spend(parseSteps+int64(len(text))/bytesPerParseStep, 0); err != nil {
		return s.explain(name, err)
	}
	// It is parsed apart from the set, so that it cannot name the probes.
	parsed, err := template.New(name).Funcs(r.funcs).Parse(text)
	if err != nil {
		return s.explain(name, err)
	}
	for _, defined := range parsed.Templates() {
		if _, err := s.program.AddParseTree(defined.Name(), defined.Tree); err != nil {
			return s.explain(name, err)
		}
		if inspect != nil {
			inspect(defined.Tree)
		}
		s.depths[defined.Tree] = instrument(defined.Tree, &r.dialect)
	}
	return nil
}

// callDepth is what a template costs in depth when a function runs it, as such a call takes far more stack than a block.
const callDepth = 6

// Execute runs the template name. A function that a template calls may call it in turn.
func (s *Set) Execute(name string, dot any) (string, *Error) {
	m := &s.runner.meter
	caller := m.frame
	m.frame = frame{output: &strings.Builder{}, depth: caller.depth}
	var err error
	if called := s.program.Lookup(name); called != nil && caller.output != nil {
		err = m.enter(int64(callDepth + s.depths[called.Tree]))
	}
	if err == nil {
		err = s.program.ExecuteTemplate(m, name, dot)
	}
	output := m.output.String()
	m.frame = caller
	if err == nil {
		err = m.reweigh()
	}
	if err != nil {
		return "", s.explain(name, err)
	}
	return output, nil
}
