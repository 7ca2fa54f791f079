package yaml

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
)

// Problem is a finding at offsets from the start of a piece, so that it stays true when the piece moves.
type Problem struct {
	Start, End int
	Message    string
	// Fix, unless empty, is the text to put from Start to End.
	Fix   string
	Cause Cause
	// Code, unless empty, is that of a warning which is not about the YAML itself.
	Code diag.Code
}

func (p *Problem) at(start, end int) *Problem {
	p.Start, p.End = start, end
	return p
}

// Cause says what can be done about a problem.
type Cause uint8

// The causes.
const (
	Surprise     Cause = iota // a warning
	Invalid                   // the text is wrong
	Unclosed                  // wrong, unless the text goes on
	UnknownAlias              // wrong, unless the anchor is in earlier text
	OverLimit
)

// MostReported bounds the errors, and the warnings, of one source. A generated file can have the same flaw in
// every object.
const MostReported = 100

// Reporter turns the problems of one file into diagnostics.
type Reporter struct {
	Class            diag.Class
	Diags            *diag.List
	errors, warnings int
}

// Full reports whether further errors would not be shown.
func (r *Reporter) Full() bool { return r.errors > MostReported }

// Report adds a problem of a piece.
func (r *Reporter) Report(at Piece, p Problem) {
	severity, code, count, noun := diag.Error, diag.Code(diag.YAMLSyntax), &r.errors, "errors"
	if p.Cause == Surprise {
		severity, code, count, noun = diag.Warning, cmp.Or(p.Code, diag.YAMLSurprise), &r.warnings, "warnings"
	}
	if *count++; *count > MostReported+1 {
		return
	}
	d := diag.Diagnostic{Severity: severity, Class: r.Class, Code: code, Message: p.Message}
	d.Place = at.File.Place(at.Start+p.Start, at.Start+p.End)
	if *count > MostReported {
		d.Message = fmt.Sprintf("more than %d %s; the rest, from here on, are not shown", MostReported, noun)
	} else if p.Fix != "" {
		fix := diag.Replace(d.Place, p.Fix)
		if strings.TrimSpace(p.Fix) == "" {
			fix.Title = "Replace with spaces"
		}
		d.Fixes = []diag.Fix{fix}
	}
	*r.Diags = append(*r.Diags, d)
}

// DescribeAdvice is what to say of the output of kubectl describe.
const DescribeAdvice = "this is the output of kubectl describe, not the object itself: run kubectl get with -o yaml"

const helmAdvice = "this is the source of a Helm chart, not a manifest: render it with `helm template` and use the output"

var helmPatterns = sync.OnceValue(func() (p struct{ object, action *regexp.Regexp }) {
	p.object = regexp.MustCompile(`\{\{[^}]*([ (${-]\.(Values|Release|Chart|Capabilities|Files)\b|\binclude ")`)
	p.action = regexp.MustCompile(`\{\{-? *(/\*|\$|(if|range|with|define|template|toYaml|tpl) |(end|else) *-?\}\})`)
	return p
})

// explain gives a syntax error its real cause, when that is a template standing where YAML should.
func explain(text string, p *Problem) {
	if p.Cause == OverLimit {
		return
	}
	at := min(p.Start, len(text))
	start := strings.LastIndexByte(text[:at], '\n') + 1
	line := text[max(start, at-200):min(lineEnd(text, at), at+200)]
	// The brace that begins an unquoted value or a line is what YAML stumbles over.
	value := strings.TrimLeft(line, " -")
	if _, rest, ok := strings.Cut(value, ": "); ok && !strings.HasPrefix(value, "{") {
		value = strings.TrimLeft(rest, " ")
	}
	switch helm := helmPatterns(); {
	case strings.HasPrefix(strings.TrimLeft(text, "-\n"), "Name:  "):
		p.Message, p.Fix = DescribeAdvice, ""
	case helm.object.MatchString(line) || helm.action.MatchString(line):
		p.Message, p.Fix = helmAdvice, ""
	case strings.HasPrefix(value, "{{") || strings.HasPrefix(value, "{%") || strings.HasPrefix(value, "{#"):
		p.Message, p.Fix = "YAML takes the { of this template for the start of a mapping: "+
			"put the template in quotes, or indent it under a key that ends in `: |`", ""
	}
}

// Excerpt quotes the start of a text for a message.
func Excerpt(text string) string {
	text, _, _ = strings.Cut(texts.Clip(text, 40), "\n")
	return strconv.Quote(text)
}
