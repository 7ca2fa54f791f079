// Package tmpl runs Lynq's templates: text/template with Sprig and Lynq's own functions, within a budget.
//
// text/template has no hooks, so the budget is enforced by rewriting the parsed template (instrument.go) and by
// pricing the few functions whose cost is not proportional to their arguments (prices.go).
package tmpl

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/template"
	"time"

	"haplab/internal/base/plain"
	"haplab/internal/base/spell"
	"haplab/internal/base/texts"
	"haplab/internal/protocol"
)

// Renderer runs templates against one budget, which is never refilled. It is not safe for concurrent use.
type Renderer struct {
	meter
	nesting int
	now     func() time.Time
	funcs   template.FuncMap
	parsed  map[string]*Template
}

// New returns a renderer whose templates read the time from now.
func New(limits protocol.Limits, now func() time.Time) *Renderer {
	r := &Renderer{
		meter:   newMeter(limits),
		nesting: int(cmp.Or(limits.Nesting, defaultNesting)),
		now:     now,
		parsed:  map[string]*Template{},
	}
	r.funcs = r.functions()
	return r
}

// Cause says what kind of error a template has.
type Cause int

// The causes.
const (
	// Faulty is an error that Lynq reports too.
	Faulty Cause = iota
	// Refused is a function that Lynq has and haplab will not run.
	Refused
	// OverLimit is work beyond the budget.
	OverLimit
)

// Error is a problem at a place in a template's text.
type Error struct {
	Cause   Cause
	Offset  int
	Message string
	// Variable is the undefined variable, if that is the problem.
	Variable string
}

func (e *Error) Error() string { return e.Message }

// Use is a name at its offset in a template's text.
type Use struct {
	Name   string
	Offset int
}

// Template is a parsed template.
type Template struct {
	// Variables lists the row values that the template names.
	Variables []Use
	// Volatile lists the calls that give another result each time.
	Volatile []Use

	text    string
	program *template.Template // nil when the text has no action
}

const rootName = "template"

// Parse parses text, once for each distinct text.
func (r *Renderer) Parse(text string) (*Template, *Error) {
	if !strings.Contains(text, "{{") {
		return &Template{text: text}, nil
	}
	if t, ok := r.parsed[text]; ok {
		return t, nil
	}
	if offset, deep := nestsDeeper(text, r.nesting); deep {
		message := fmt.Sprintf("the template is nested more than %d levels deep, which is the nesting limit", r.nesting)
		return nil, &Error{Cause: OverLimit, Offset: offset, Message: message}
	}
	if err := r.spend(parseSteps+int64(len(text))/bytesPerParseStep, 0); err != nil {
		return nil, r.explain(text, err, nil)
	}
	program, err := template.New(rootName).Option("missingkey=error").Funcs(r.funcs).Parse(text)
	if err != nil {
		return nil, r.explain(text, err, nil)
	}
	t := &Template{text: text, program: program.Funcs(r.probes())}
	if refused := instrument(t); refused != nil {
		return nil, refused
	}
	r.parsed[text] = t
	return t, nil
}

// Spend takes steps from the budget for work that is not a template's.
func (r *Renderer) Spend(steps int) error { return r.spend(int64(steps), 0) }

// Render runs text with the given variables.
func (r *Renderer) Render(text string, variables map[string]string) (string, *Error) {
	t, problem := r.Parse(text)
	if problem != nil {
		return "", problem
	}
	if t.program == nil {
		return text, nil
	}
	// Sprig's set and unset change the map that they are given.
	dot := make(plain.Map, len(variables))
	for name, value := range variables {
		dot[name] = value
	}
	r.reset()
	if err := t.program.Execute(&r.meter, dot); err != nil {
		return "", r.explain(text, err, plain.Keys(variables))
	}
	return r.output.String(), nil
}

var (
	errorPrefix     = regexp.MustCompile(`(?s)^template: template:(\d+):(?:(\d+):)? (?:executing ".*?" at <.*?>: )?`)
	missingKey      = regexp.MustCompile(`^map has no entry for key "(.*)"$`)
	missingFunction = regexp.MustCompile(`^function "(.*)" not defined$`)
)

// explain turns an error of text/template, which has its position only in its message, into an Error.
func (r *Renderer) explain(text string, err error, variables []string) *Error {
	problem := &Error{Message: err.Error()}
	if m := errorPrefix.FindStringSubmatch(problem.Message); m != nil {
		line, _ := strconv.Atoi(m[1])
		column, _ := strconv.Atoi(m[2])
		problem.Offset = min(texts.Index(text).Offset(line, 1)+column, len(text))
		problem.Message = problem.Message[len(m[0]):]
	}
	if over, ok := errors.AsType[limitError](err); ok {
		problem.Cause, problem.Message = OverLimit, string(over)
	} else if m := missingKey.FindStringSubmatch(problem.Message); m != nil {
		problem.Variable = m[1]
		problem.Message += suggestion(m[1], variables)
	} else if m := missingFunction.FindStringSubmatch(problem.Message); m != nil {
		problem.Offset += max(0, strings.Index(text[problem.Offset:], m[1]))
		problem.Message += suggestion(m[1], plain.Keys(r.funcs))
	}
	problem.Message = texts.Clip(problem.Message, longestMessage)
	return problem
}

// longestMessage cuts errors that quote a template's own values.
const longestMessage = 500

func suggestion(word string, candidates []string) string {
	if near := spell.Nearest(word, candidates); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}
