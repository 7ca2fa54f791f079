// Package redact replaces secret values in the user's texts before they are shared, and changes nothing else.
// The placeholders keep the form of what they replace, so the templates still render.
//
// Broken work is what people share, so a text is searched both as objects and as text:
//
//	objects.go    the values of Secrets, and of keys that name a credential, in what parses
//	blocks.go     the same for Secrets that are commented out, broken or inside a template
//	fragments.go  the same as objects.go, for the YAML in comments and the sound parts of a broken text
//	keys.go       private keys
//	forms.go      credentials that their name, their command or their own form gives away
//	tokens.go     what base64 holds, and what looks random
//	copies.go     every other place where a value that was found stands
//
// Each search only notes spans of the original text. They are replaced together at the end.
package redact

import (
	"cmp"
	"maps"
	"slices"

	"haplab/internal/base/texts"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
)

// Result answers a Redact request.
type Result struct {
	protocol.Outcome
	Redacted *Report `json:"redacted,omitempty"`
}

// Report is the texts without their secrets.
type Report struct {
	// Files holds every text of the request, in the order of Request.Files.
	Files []protocol.File `json:"files" ts:"nonnull"`
	// Values is the request's row.
	Values map[string]string `json:"values,omitempty"`
	// Replaced lists what is gone, and Warnings what may be secret and is still there.
	Replaced []Item `json:"replaced,omitempty"`
	Warnings []Item `json:"warnings,omitempty"`
	// Unsearched is a sentence on what no search finds.
	Unsearched string `json:"unsearched"`
}

// Item is one secret, at its line in the text as it was given. It never holds the value.
type Item struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	What string `json:"what"`
}

const unsearched = "Host names, addresses and user names were not searched for, " +
	"and a password with no telling name or form is not recognised."

// A search is the work on one request. What one text tells is used in all of them.
type search struct {
	options manifest.Options
	// watches has the keys under which Secrets are listed, and entries the ids of a LynqForm's Secrets.
	watches, entries map[string]bool
	// objectNames has the names of the objects, which a key such as auth-secret refers to.
	objectNames map[string]bool
	// known has the secret values, in each spelling.
	known map[string]knownValue
	// inValue says that a known value is being searched, whose own finds are not searched in turn.
	inValue bool
	// output says that the texts need not go on working, so a copy in doubt is replaced and not warned of.
	output bool
	// sheets has the texts, and after them what their base64 holds.
	sheets []*sheet
}

// Request redacts every text of a request, and its row.
func Request(request *protocol.Request) *Report { return run(request, false) }

// Output redacts rendered texts, which are only read. Sources are the inputs that hold the Secrets.
func Output(rendered []string, sources []protocol.File, limits protocol.Limits) []string {
	// As templates, the texts are searched without being read as YAML.
	request := &protocol.Request{BareTemplate: true, Resources: sources, Limits: limits}
	for _, text := range rendered {
		request.Config = append(request.Config, protocol.File{Name: "output", Text: text})
	}
	redacted := make([]string, len(rendered))
	for i, file := range run(request, true).Files[:len(rendered)] {
		redacted[i] = file.Text
	}
	return redacted
}

func run(request *protocol.Request, output bool) *Report {
	s := &search{
		output:  output,
		options: manifest.Options{Limits: manifest.LimitsOf(request.Limits), Overridden: true},
		watches: map[string]bool{"secrets": true},
		entries: map[string]bool{}, objectNames: map[string]bool{}, known: map[string]knownValue{},
	}
	files := request.Files()
	for i, file := range files {
		s.read(s.addSheet(file.Name, file.Text), request.BareTemplate && i < len(request.Config))
	}
	for _, text := range s.sheets {
		text.searchObjects()
	}
	columns := slices.Sorted(maps.Keys(request.Values))
	for _, column := range columns {
		value := s.addSheet("", request.Values[column])
		value.named(column, span{0, len(value.text)}, "a credential")
	}
	given := len(s.sheets)
	for _, text := range s.sheets[:given] {
		text.searchText()
		text.searchFragments()
		text.searchTokens()
	}
	for _, held := range s.sheets[given:] {
		held.searchText()
	}
	s.searchCopies()
	for _, held := range s.sheets[given:] {
		held.handToParent()
	}

	r := &Report{Files: []protocol.File{}, Values: maps.Clone(request.Values), Unsearched: unsearched}
	for i, file := range files {
		r.Files = append(r.Files, protocol.File{Name: file.Name, Text: r.list(s.sheets[i], "")})
	}
	for i, column := range columns {
		r.Values[column] = r.list(s.sheets[len(files)+i], "the row value "+column+": ")
	}
	return r
}

// read parses a text, and notes what it says of the others.
func (s *search) read(text *sheet, isTemplate bool) {
	if isTemplate {
		return
	}
	documents, problems := manifest.Parse(manifest.Source{Name: text.name, Text: text.text}, s.options)
	text.documents = documents
	s.survey(documents)
	text.broken = problems.HasErrors()
}

func (t *sheet) searchText() {
	t.searchBlocks()
	t.searchKeys()
	t.searchForms()
}

// list adds the finds of a text to the report, and returns the text without its secrets.
func (r *Report) list(t *sheet, prefix string) string {
	text, replaced, warnings := t.apply()
	lines := texts.IndexSaved(t.text)
	items := func(finds []find) (list []Item) {
		for _, found := range finds {
			item := Item{File: t.name, What: prefix + found.what}
			if prefix == "" {
				item.Line = lines.LineAt(found.start)
			}
			list = append(list, item)
		}
		return list
	}
	r.Replaced = append(r.Replaced, items(replaced)...)
	r.Warnings = append(r.Warnings, slices.Compact(items(warnings))...)
	if t.broken && mentionsSecret.MatchString(t.text) {
		const what = "a part of it cannot be read as YAML and was searched as text only, so its Secrets may not all have been found"
		r.Warnings = append(r.Warnings, Item{File: t.name, What: what})
	}
	return text
}

func bySpan(a, b find) int { return cmp.Or(a.start-b.start, b.end-a.end) }
