// Package redact replaces secret values in the user's texts before they are shared, and changes nothing else.
// The placeholders keep the form of what they replace, so the templates still render.
package redact

import (
	"cmp"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
	"haplab/internal/input/manifest"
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
	known := &knowledge{watches: map[string]bool{"secrets": true}, entries: map[string]bool{}, replaced: map[string]bool{}}
	options := manifest.Options{Limits: limits, Overridden: true}
	for i, file := range files {
		if !request.BareTemplate || i >= len(request.Config) {
			documents[i], problems[i] = manifest.Parse(manifest.Source(file), options)
			findSecretWatches(documents[i], known.watches)
		}
	}
	for i, file := range files {
		f := &finder{knowledge: known, options: options, seen: map[visit]bool{}}
		for _, root := range documents[i] {
			f.walk(root, "")
		}
		edits := make([]diag.Edit, len(f.finds))
		for j, found := range f.finds {
			edits[j] = found.Edit
			r.Replaced = append(r.Replaced, Item{file.Name, found.Line, found.what})
		}
		file.Text = apply(file.Text, edits)
		if problems[i].HasErrors() {
			file.Text = r.unreadable(file)
		}
		file.Text = r.privateKeys(file)
		// In a config, what looks like a comment may be a template's output.
		if i >= len(request.Config) {
			file.Text = r.comments(file, known.replaced)
		}
		r.warnOfCredentials(file)
		r.Files = append(r.Files, file)
	}
	r.warnOfValues(request.Values)
	return r
}

func byPlace(a, b diag.Edit) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) }

func apply(text string, edits []diag.Edit) string {
	slices.SortFunc(edits, byPlace)
	var out strings.Builder
	lines, done := texts.IndexSaved(text), 0
	for _, edit := range edits {
		if start := lines.Offset(edit.Line, edit.Column); start >= done {
			out.WriteString(text[done:start])
			out.WriteString(edit.Text)
			done = max(start, lines.Offset(edit.EndLine, edit.EndColumn))
		}
	}
	return out.String() + text[done:]
}
