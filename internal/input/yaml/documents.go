package yaml

import (
	"fmt"
	"strings"
)

// Trees returns the file's documents, without the empty and the broken ones.
func (f *File) Trees(keepOverridden bool, out *Reporter) []*Node {
	var roots []*Node
	b := Builder{Limits: f.Limits, file: f, keepOverridden: keepOverridden}
	made := 0
	docs, tooMany := f.Documents()
	if tooMany != nil {
		out.Report(Piece{File: f}, *tooMany)
	}
	for _, doc := range docs {
		b.base = doc.Start
		root, failure := b.Parse(Terminated(doc.Text()))
		for _, warning := range b.Warnings {
			out.Report(doc, warning)
		}
		if made += b.Made; failure == nil && made > b.Limits.mostNodes() {
			failure = TooMany(b.Limits.mostNodes(), "values")
		}
		if failure != nil {
			out.Report(doc, *failure)
			if failure.Cause == OverLimit || out.Full() {
				break
			}
		} else if !root.IsNull() {
			roots = append(roots, root)
		}
	}
	return roots
}

// Verbatim returns the whole file as one string. Like a | block, it ends in exactly one newline unless it is empty.
func (f *File) Verbatim() *Node {
	text := strings.TrimRight(f.Text, "\n")
	if text != "" {
		text += "\n"
	}
	return &Node{Kind: String, Text: text, style: verbatim, file: f}
}

// Values reads generated YAML or JSON, such as a template's output. It returns the documents that are not empty as
// plain data. The error is a *SyntaxError.
func Values(text string, limits Limits) ([]any, error) {
	var values []any
	b := Builder{Limits: limits.OrDefaults()}
	err := b.eachDocument(text, func(root *Node) {
		if !root.IsNull() {
			values = append(values, root.Plain())
		}
		b.Recycle()
	})
	if err != nil {
		return nil, err
	}
	return values, nil
}

// AsWritten reads documents without Kubernetes' rules, for a caller that has its own. Only true and false are booleans,
// a float stays one, and a mapping has all its entries as they stand, with keys of any kind and with [Node.IsMergeKey]
// unresolved. Aliases are resolved, within the default limits. The error is a *SyntaxError.
func AsWritten(text string) ([]*Node, error) {
	var roots []*Node
	b := Builder{Limits: Limits{}.OrDefaults(), asWritten: true}
	err := b.eachDocument(text, func(root *Node) { roots = append(roots, root) })
	return roots, err
}

func (b *Builder) eachDocument(text string, take func(root *Node)) error {
	f, failure := Open("", text, b.Limits)
	if failure != nil {
		return &SyntaxError{1, 1, failure.Message}
	}
	docs, failure := f.Documents()
	if failure != nil {
		return &SyntaxError{1, 1, failure.Message}
	}
	if b.asWritten {
		b.file = f
	}
	for _, doc := range docs {
		b.base = doc.Start
		root, failure := b.Parse(doc.Text())
		if failure != nil {
			line, column := f.position(doc.Start + failure.Start)
			return &SyntaxError{line, column, failure.Message}
		}
		take(root)
	}
	return nil
}

// SyntaxError is the first problem in a generated text.
type SyntaxError struct {
	Line, Column int
	Message      string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }
