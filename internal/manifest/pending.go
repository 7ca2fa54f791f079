package manifest

import (
	"errors"

	"haplab/internal/diag"
)

type file struct{}

func (f *file) place(_, _ int) diag.Place { return diag.Place{} }

type piece struct {
	file  *file
	start int
}

func (p piece) reparse() *Node { return nil }

// Decode returns text as UTF-8 with \n line ends and no byte order mark. It recognises UTF-16.
func Decode(text string) string { return text }

// Parse cleans up pasted text and returns its documents, without the empty and the broken ones.
func Parse(src Source, opt Options) ([]*Node, diag.List) { return nil, nil }

// Values reads generated YAML or JSON, such as a template's output, with no clean-up. It returns the documents that
// are not empty as plain data. The error is a *SyntaxError.
func Values(text string, limits Limits) ([]any, error) { return nil, errors.ErrUnsupported }

// SyntaxError is the first problem in a text given to [Values].
type SyntaxError struct {
	Line, Column int
	Message      string
}

func (e *SyntaxError) Error() string { return e.Message }

// Verbatim returns a whole source as one string, for a bare template.
func Verbatim(src Source, opt Options) (*Node, diag.List) { return nil, nil }

// Span is the place of the bytes from start to end of a string's value. With end <= start it is a point.
func (n *Node) Span(start, end int) diag.Place { return n.Place() }

// Reader reads objects, and remembers those of its last call. The zero value is ready for use.
type Reader struct{}

// Read returns the objects of all sources. A broken document is reported and the others are still read.
func (r *Reader) Read(sources []Source, opt Options) (Objects, diag.List) { return Objects{}, nil }

// Marshal writes plain data as YAML that Kubernetes reads back unchanged, with keys sorted.
func Marshal(value any) string { return "" }
