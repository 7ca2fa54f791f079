// Package diag describes problems at their place in the user's own text.
package diag

import (
	"fmt"
	"slices"
)

// Severity says whether a diagnostic stops the work.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
)

// Class names the stage that found a problem.
type Class string

// The classes.
const (
	Config    Class = "config"
	Resources Class = "resources"
	Scenario  Class = "scenario"
	Requests  Class = "requests"
	Compile   Class = "compile"
	Render    Class = "render"
	HAProxy   Class = "haproxy"
)

// Place is a point or a range in a file. Lines and columns count from 1, in Unicode code points.
// The end is exclusive, and zero when only the start is known.
type Place struct {
	File      string `json:"file,omitempty"`
	Line      int    `json:"line,omitempty"`
	Column    int    `json:"column,omitempty"`
	EndLine   int    `json:"endLine,omitempty"`
	EndColumn int    `json:"endColumn,omitempty"`
}

// String gives file:line:column, leaving out what is unknown.
func (p Place) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Frame is one step on the way to a place: the call of a macro, or the render or import of a snippet.
type Frame struct {
	// Name says what was entered, such as `macro Backend` or `snippet "frontends"`.
	Name string `json:"name"`
	// Place is where it was entered from.
	Place
}

// Edit replaces a range with Text. A place without an end is an insertion.
type Edit struct {
	Place
	Text string `json:"text"`
}

// Fix is a change to the user's text that one click applies.
type Fix struct {
	Title string `json:"title"`
	Edits []Edit `json:"edits"`
	// Setting names a field of the request to switch on instead.
	Setting string `json:"setting,omitempty"`
}

// Diagnostic is one problem or note.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Class    Class    `json:"class"`
	Code     Code     `json:"code,omitempty"`
	Message  string   `json:"message"`
	Place
	// Chain lists the snippets and macros that led to the place, innermost first.
	Chain []Frame `json:"chain,omitempty"`
	// Output is the place in a rendered file, for a finding about the output.
	Output *Place `json:"output,omitempty"`
	Fixes  []Fix  `json:"fixes,omitempty"`
}

// String gives the diagnostic as a compiler prints it.
func (d Diagnostic) String() string {
	message := d.Message
	if d.Severity != Error {
		message = string(d.Severity) + ": " + message
	}
	if d.File == "" {
		return message
	}
	return d.Place.String() + ": " + message
}

// List collects diagnostics in the order in which they were found.
type List []Diagnostic

// Errorf adds an error. The result stays valid until the next addition, for attaching a fix.
func (l *List) Errorf(class Class, at Place, format string, args ...any) *Diagnostic {
	return l.add(Error, class, at, fmt.Sprintf(format, args...))
}

// Warnf adds a warning.
func (l *List) Warnf(class Class, at Place, format string, args ...any) *Diagnostic {
	return l.add(Warning, class, at, fmt.Sprintf(format, args...))
}

// Infof adds a note.
func (l *List) Infof(class Class, at Place, format string, args ...any) *Diagnostic {
	return l.add(Info, class, at, fmt.Sprintf(format, args...))
}

func (l *List) add(severity Severity, class Class, at Place, message string) *Diagnostic {
	*l = append(*l, Diagnostic{Severity: severity, Class: class, Code: GeneralCode(severity, class), Message: message, Place: at})
	return &(*l)[len(*l)-1]
}

// HasErrors reports whether any diagnostic is an error.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Severity == Error })
}

// Replace makes the fix that puts text in place of a range.
func Replace(at Place, text string) Fix {
	return Fix{Title: "Change to " + text, Edits: []Edit{{Place: at, Text: text}}}
}
