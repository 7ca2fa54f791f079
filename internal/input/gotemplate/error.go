package gotemplate

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"haplab/internal/base/plain"
	"haplab/internal/base/spell"
	"haplab/internal/base/texts"
)

// Cause says what kind of error a template has.
type Cause int

// The causes.
const (
	// Faulty is an error that the real program reports too.
	Faulty Cause = iota
	// Refused is a function that the real program has and haplab will not run.
	Refused
	// OverLimit is work beyond the budget.
	OverLimit
)

// Error is a problem at a place in a template's text.
type Error struct {
	Cause Cause
	// Template is the name under which the text was parsed.
	Template string
	Offset   int
	Message  string
	// Variable is the key that a map lacks, if that is the problem.
	Variable string
}

func (e *Error) Error() string { return e.Message }

// Suggest adds to the message the candidate that is nearest to word, if one is near.
func (e *Error) Suggest(word string, candidates []string) {
	if near := spell.Nearest(word, candidates); near != "" {
		e.Message += fmt.Sprintf("; did you mean %q?", near)
	}
}

var (
	errorPrefix     = regexp.MustCompile(`(?s)^template: ([^\n]*?):(\d+):(?:(\d+):)? (?:executing ".*?" at <.*?>: )?`)
	missingKey      = regexp.MustCompile(`^map has no entry for key "(.*)"$`)
	missingFunction = regexp.MustCompile(`^function "(.*)" not defined$`)
)

// longestMessage cuts errors that quote a template's own values.
const longestMessage = 1000

// explain turns an error of text/template, which has its position only in its message, into an Error.
// Of templates that call each other, the innermost that has a position is blamed.
func (s *Set) explain(name string, err error) *Error {
	inner, nested := errors.AsType[*Error](err)
	if nested && s.texts[inner.Template] != "" {
		return inner
	}
	problem := &Error{Template: name, Message: err.Error()}
	if m := errorPrefix.FindStringSubmatch(problem.Message); m != nil {
		line, _ := strconv.Atoi(m[2])
		column, _ := strconv.Atoi(m[3])
		text := s.texts[m[1]]
		problem.Template, problem.Offset = m[1], min(texts.Index(text).Offset(line, 1)+column, len(text))
		problem.Message = problem.Message[len(m[0]):]
	}
	if nested {
		problem.Cause, problem.Message = inner.Cause, inner.Message
	} else if over, ok := errors.AsType[limitError](err); ok {
		problem.Cause, problem.Message = OverLimit, string(over)
	} else if m := missingKey.FindStringSubmatch(problem.Message); m != nil {
		problem.Variable = m[1]
	} else if m := missingFunction.FindStringSubmatch(problem.Message); m != nil {
		problem.Offset += max(0, strings.Index(s.texts[problem.Template][problem.Offset:], m[1]))
		problem.Suggest(m[1], plain.Keys(s.runner.funcs))
	}
	problem.Message = texts.Clip(problem.Message, longestMessage)
	return problem
}
