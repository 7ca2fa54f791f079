package manifest

import (
	"fmt"
	"strings"

	"haplab/internal/base/diag"
)

// Parse cleans up pasted text and returns its documents, without the empty and the broken ones.
func Parse(src Source, opt Options) ([]*Node, diag.List) {
	var diags diag.List
	f := open(src, opt, &diags)
	if f == nil {
		return nil, diags
	}
	f.clean()
	var roots []*Node
	b := builder{limits: f.limits, file: f, keepOverridden: opt.Overridden}
	out := reporter{class: opt.Class, diags: &diags}
	made := 0
	docs, tooMany := f.documents()
	if tooMany != nil {
		out.report(piece{file: f}, *tooMany)
	}
	for _, doc := range docs {
		b.base = doc.start
		root, failure := b.parse(terminated(doc.text()))
		for _, warning := range b.warnings {
			out.report(doc, warning)
		}
		if made += b.made; failure == nil && made > b.limits.mostNodes() {
			failure = &problem{cause: overLimit, message: fmt.Sprintf(densityFormat, b.limits.mostNodes(), "values")}
		}
		if failure != nil {
			out.report(doc, *failure)
			if failure.cause == overLimit || out.errors > mostReported {
				break
			}
		} else if !root.IsNull() {
			roots = append(roots, root)
		}
	}
	return roots, diags
}

// Verbatim returns a whole source as one string, for a bare template. Like a | block, it ends in exactly one newline
// unless it is empty. It is nil when the source is too large.
func Verbatim(src Source, opt Options) (*Node, diag.List) {
	var diags diag.List
	f := open(src, opt, &diags)
	if f == nil {
		return nil, diags
	}
	text := strings.TrimRight(f.text, "\n")
	if text != "" {
		text += "\n"
	}
	return &Node{Kind: String, Text: text, style: verbatim, file: f}, nil
}

// Values reads generated YAML or JSON, such as a template's output, with no clean-up. It returns the documents that
// are not empty as plain data. The error is a *SyntaxError.
func Values(text string, limits Limits) ([]any, error) {
	var diags diag.List
	f := open(Source{Text: text}, Options{Limits: limits}, &diags)
	if f == nil {
		return nil, &SyntaxError{1, 1, diags[0].Message}
	}
	var values []any
	b := builder{limits: f.limits}
	docs, tooMany := f.documents()
	if tooMany != nil {
		return nil, &SyntaxError{1, 1, tooMany.message}
	}
	for _, doc := range docs {
		root, failure := b.parse(doc.text())
		if failure != nil {
			line, column := f.position(doc.start + failure.start)
			return nil, &SyntaxError{line, column, failure.message}
		}
		if !root.IsNull() {
			values = append(values, root.Plain())
		}
		b.recycle()
	}
	return values, nil
}

// SyntaxError is the first problem in a text given to [Values].
type SyntaxError struct {
	Line, Column int
	Message      string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }
