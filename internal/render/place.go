package render

import (
	"haplab/internal/base/diag"
	"haplab/internal/template/run"
)

// longestChain bounds the frames of a chain, which runaway recursion would make thousands long.
const longestChain = 32

// Place gives where a range of a template stands in the user's own text.
func (t *Templates) Place(pos run.Pos) diag.Place {
	return t.Texts[pos.File].Span(pos.Start, pos.End)
}

func (t *Templates) chain(link *run.Link) []diag.Frame {
	var frames []diag.Frame
	for ; link != nil && len(frames) < longestChain; link = link.Outer {
		frames = append(frames, diag.Frame{Name: link.Name, Place: t.Place(link.From)})
	}
	return frames
}

// Diagnostic gives a template's error at its place, with its chain and its fix.
func (t *Templates) Diagnostic(class diag.Class, err *run.Error) diag.Diagnostic {
	d := diag.Diagnostic{Severity: diag.Error, Class: class, Message: err.Message, Place: t.Place(err.Pos), Chain: t.chain(err.Chain)}
	d.Code = diag.GeneralCode(diag.Error, class)
	if err.Suggestion != "" && d.EndLine > 0 {
		d.Fixes = []diag.Fix{diag.Replace(d.Place, err.Suggestion)}
	}
	return d
}
