package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"haplab/internal/base/diag"
	"haplab/internal/base/sorting"
	"haplab/internal/base/spell"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/syntax"
)

// maxFindings bounds the errors of a report, and its warnings. A template's one mistake may repeat for every object.
const maxFindings = 100

// found is a finding whose line and columns are not yet counted.
type found struct {
	haproxy.Finding
	end int
}

// recorder collects findings.
type recorder struct {
	found            []found
	errors, warnings int
	// file is the file that spans refer to.
	file string
	// failed says that the current line has an error. Only the first is kept: HAProxy stops reading the line too.
	failed bool
	// unsure drops the findings of a line that HAProxy may skip, or that depends on the environment.
	unsure bool
}

func (r *recorder) add(severity diag.Severity, at span, format string, args []any) *found {
	count := &r.warnings
	if severity == diag.Error {
		count = &r.errors
	}
	silent := r.failed || r.unsure
	r.failed = r.failed || severity == diag.Error
	if silent {
		return nil
	}
	if *count++; *count > maxFindings {
		return nil
	}
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = syntax.Clip(text)
		}
	}
	f := haproxy.Finding{Severity: severity, Message: fmt.Sprintf(format, args...), Place: diag.Place{File: r.file}, Offset: at.Start}
	r.found = append(r.found, found{f, at.End})
	return &r.found[len(r.found)-1]
}

func (r *recorder) errorf(at span, format string, args ...any) { r.add(diag.Error, at, format, args) }

func (r *recorder) warnf(at span, format string, args ...any) *found {
	return r.add(diag.Warning, at, format, args)
}

// Coded sets the code of a finding, unless it was dropped.
func (f *found) Coded(code diag.Code) {
	if f != nil {
		f.Code = code
	}
}

// listening reports whether an error would be kept, so that costly messages can be spared.
func (r *recorder) listening() bool { return !r.failed && !r.unsure && r.errors < maxFindings }

// suggest reports an error about a name, with the nearest of the candidates.
func (r *recorder) suggest(at span, name string, candidates []string, format string, args ...any) {
	if f := r.add(diag.Error, at, format, args); f != nil {
		if f.Suggestion = spell.Nearest(name, candidates); f.Suggestion != "" {
			f.Message += fmt.Sprintf("; did you mean %q?", f.Suggestion)
		}
	}
}

// flaw reports a mistake of syntax, if there is one.
func (r *recorder) flaw(f *syntax.Flaw) {
	if f != nil {
		r.suggest(f.Span, f.Name, f.Candidates, strings.ReplaceAll(f.Message, "%", "%%"))
	}
}

// findings sorts what was found, and counts lines and columns in one pass over each file.
func (r *recorder) findings(content func(file string) string) []haproxy.Finding {
	rank := func(f found) string { return strings.TrimPrefix(f.File, haproxy.ConfigName) }
	sorting.Stable(r.found, func(a, b found) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), a.Offset-b.Offset) })
	// Proxies that inherit one line may each find the same fault in it.
	r.found = slices.Compact(r.found)
	var findings []haproxy.Finding
	var text string
	var line, counted int
	for i, f := range r.found {
		if i == 0 || f.File != r.found[i-1].File {
			text, line, counted = content(f.File), 1, 0
		}
		if f.Offset >= 0 {
			line += strings.Count(text[counted:f.Offset], "\n")
			counted = f.Offset
			f.Line, f.EndLine = line, line
			f.Column = 1 + utf8.RuneCountInString(text[strings.LastIndexByte(text[:f.Offset], '\n')+1:f.Offset])
			f.EndColumn = f.Column + utf8.RuneCountInString(text[f.Offset:f.end])
		}
		f.Offset = max(f.Offset, 0)
		findings = append(findings, f.Finding)
	}
	return findings
}

// omitted counts the findings beyond the bound.
func (r *recorder) omitted() int {
	return max(r.errors-maxFindings, 0) + max(r.warnings-maxFindings, 0)
}
