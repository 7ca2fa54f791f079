package manifest

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"haplab/internal/base/diag"
)

// problem is a finding at offsets from the start of a piece, so that it stays true when the piece moves.
type problem struct {
	start, end int
	message    string
	// fix, unless empty, is the text to put from start to end.
	fix   string
	cause cause
}

// cause says what can be done about a problem.
type cause uint8

const (
	surprise     cause = iota // a warning
	invalid                   // the text is wrong, whoever reads it
	malformed                 // the quick parser cannot read it, and takes it to be wrong
	unclosed                  // malformed, unless the text goes on
	unknownAlias              // invalid, unless the anchor is in earlier text
	unusual                   // the quick parser leaves it to the library; a message is what to say if that fails too
	overLimit
)

// mostReported bounds the errors, and the warnings, of one source. A generated file can have the same flaw in
// every object.
const mostReported = 100

// reporter turns the problems of one file into diagnostics.
type reporter struct {
	class            diag.Class
	diags            *diag.List
	errors, warnings int
}

func (r *reporter) report(at piece, p problem) {
	severity, count, noun := diag.Error, &r.errors, "errors"
	if p.cause == surprise {
		severity, count, noun = diag.Warning, &r.warnings, "warnings"
	}
	if *count++; *count > mostReported+1 {
		return
	}
	d := diag.Diagnostic{Severity: severity, Class: r.class, Message: p.message}
	d.Place = at.file.place(at.start+p.start, at.start+p.end)
	if *count > mostReported {
		d.Message = fmt.Sprintf("more than %d %s; the rest, from here on, are not shown", mostReported, noun)
	} else if p.fix != "" {
		fix := diag.Replace(d.Place, p.fix)
		if strings.TrimSpace(p.fix) == "" {
			fix.Title = "Replace with spaces"
		}
		d.Fixes = []diag.Fix{fix}
	}
	*r.diags = append(*r.diags, d)
}

const helmAdvice = "this is the source of a Helm chart, not a manifest: render it with `helm template` and use the output"

var helmPatterns = sync.OnceValue(func() (p struct{ object, action *regexp.Regexp }) {
	p.object = regexp.MustCompile(`\{\{[^}]*([ (${-]\.(Values|Release|Chart|Capabilities|Files)\b|\binclude ")`)
	p.action = regexp.MustCompile(`\{\{-? *(/\*|\$|(if|range|with|define|template|toYaml|tpl) |(end|else) *-?\}\})`)
	return p
})

// explain gives a syntax error its real cause, when that is a template standing where YAML should.
func explain(text string, p *problem) {
	if p.cause == overLimit {
		return
	}
	at := min(p.start, len(text))
	start := strings.LastIndexByte(text[:at], '\n') + 1
	line := text[max(start, at-200):min(lineEnd(text, at), at+200)]
	// The brace that begins an unquoted value or a line is what YAML stumbles over.
	value := strings.TrimLeft(line, " -")
	if _, rest, ok := strings.Cut(value, ": "); ok && !strings.HasPrefix(value, "{") {
		value = strings.TrimLeft(rest, " ")
	}
	switch helm := helmPatterns(); {
	case strings.HasPrefix(strings.TrimLeft(text, "-\n"), "Name:  "):
		p.message, p.fix = describeAdvice, ""
	case helm.object.MatchString(line) || helm.action.MatchString(line):
		p.message, p.fix = helmAdvice, ""
	case strings.HasPrefix(value, "{{") || strings.HasPrefix(value, "{%") || strings.HasPrefix(value, "{#"):
		p.message, p.fix = "YAML takes the { of this template for the start of a mapping: "+
			"put the template in quotes, or indent it under a key that ends in `: |`", ""
	}
}

// excerpt quotes the start of a text for a message.
func excerpt(text string) string {
	text, _, _ = strings.Cut(text[:min(len(text), 200)], "\n")
	if countRunes(text) > 40 {
		return fmt.Sprintf("%.40q...", text)
	}
	return fmt.Sprintf("%q", text)
}
