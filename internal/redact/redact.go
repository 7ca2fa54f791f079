// Package redact replaces secret values in the user's texts before they are shared, and changes nothing else.
// The placeholders keep the form of what they replace, so the templates still render.
package redact

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"haplab/internal/diag"
	"haplab/internal/manifest"
	"haplab/internal/protocol"
)

// Report is the texts without their secrets.
type Report struct {
	// Files holds the config, resource and scenario texts in the order of the request.
	Files []protocol.File `json:"files" ts:"nonnull"`
	// Replaced lists what is gone, and Warnings what may be secret and is still there.
	Replaced []Item `json:"replaced,omitempty"`
	Warnings []Item `json:"warnings,omitempty"`
}

// Item is one secret. It never holds the value.
type Item struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	What string `json:"what"`
}

// Request redacts the config, resources and scenario of a request.
func Request(request *protocol.Request, limits manifest.Limits) *Report {
	files := slices.Concat(request.Config, request.Resources)
	if request.Scenario != nil {
		files = append(files, *request.Scenario)
	}
	r := &Report{}
	documents := make([][]*manifest.Node, len(files))
	problems := make([]diag.List, len(files))
	secretKeys := map[string]bool{"secrets": true}
	for i, file := range files {
		if !request.BareTemplate || i >= len(request.Config) {
			documents[i], problems[i] = manifest.Parse(manifest.Source(file), manifest.Options{Limits: limits})
			findSecretWatches(documents[i], secretKeys)
		}
	}
	for i, file := range files {
		f := &finder{report: r, file: file.Name, secretKeys: secretKeys, seen: map[visit]bool{}}
		for _, root := range documents[i] {
			f.walk(root, "")
		}
		file.Text = apply(file.Text, f.edits)
		if problems[i].HasErrors() {
			file.Text = r.unreadable(file)
		}
		file.Text = r.privateKeys(file)
		r.warnOfCredentials(file)
		r.Files = append(r.Files, file)
	}
	r.warnOfValues(request.Values)
	return r
}

// apply makes edits whose places count lines and characters as the reader does: after any byte order mark,
// with \r\n as one line end.
func apply(text string, edits []diag.Edit) string {
	slices.SortFunc(edits, func(a, b diag.Edit) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	offset, line, column := len(text)-len(strings.TrimPrefix(text, "\uFEFF")), 1, 1
	seek := func(toLine, toColumn int) int {
		for offset < len(text) && (line < toLine || line == toLine && column < toColumn) {
			r, size := utf8.DecodeRuneInString(text[offset:])
			offset, column = offset+size, column+1
			if r == '\n' || r == '\r' && !strings.HasPrefix(text[offset:], "\n") {
				line, column = line+1, 1
			}
		}
		return offset
	}
	var out strings.Builder
	done := 0
	for _, edit := range edits {
		if edit.Line > line || edit.Line == line && edit.Column >= column {
			out.WriteString(text[done:seek(edit.Line, edit.Column)])
			out.WriteString(edit.Text)
			done = seek(edit.EndLine, edit.EndColumn)
		}
	}
	return out.String() + text[done:]
}
