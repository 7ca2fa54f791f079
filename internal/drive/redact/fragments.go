package redact

import (
	"strings"

	"haplab/internal/input/manifest"
)

// This search reads as objects what the parser passed over: YAML that is commented out, and the sound parts of a broken text.

// deepestFragment bounds how often a line is parsed again.
const deepestFragment = 12

// A fragment is a run of lines of a sheet. Its text has blanks for comment signs, so that every offset holds.
type fragment struct {
	start int
	text  string
}

func (t *sheet) searchFragments() {
	if t.broken {
		t.searchFragment(fragment{0, t.text}, 0)
	}
	var run strings.Builder
	end := 0
	flush := func() {
		t.searchFragment(fragment{end - run.Len(), run.String()}, 0)
		run.Reset()
	}
	for line := range strings.Lines(t.text) {
		rest := strings.TrimLeft(line, " \t")
		if signs := len(rest) - len(strings.TrimLeft(rest, "#")); signs > 0 {
			run.WriteString(strings.Repeat(" ", len(line)-len(rest)+signs) + rest[signs:])
		} else if run.Len() > 0 {
			flush()
		}
		end += len(line)
	}
	flush()
}

// searchFragment takes the finds of a fragment that parses, and otherwise tries its blocks one by one.
func (t *sheet) searchFragment(f fragment, depth int) {
	if depth > deepestFragment || !strings.Contains(f.text, ":") || !containsAny(strings.ToLower(f.text), assignment.hints...) {
		return
	}
	documents, problems := manifest.Parse(manifest.Source{Text: f.text}, t.options)
	if problems.HasErrors() {
		for _, block := range f.blocks() {
			t.searchFragment(block, depth+1)
		}
		return
	}
	for _, found := range (&walker{search: t.search, inFragment: true}).walkAll(f.text, documents) {
		// A value of several lines may as well be prose that follows a colon.
		if s := (span{f.start + found.start, f.start + found.end}); found.what != "" && !strings.Contains(t.at(s), "\n") {
			t.replace(s, found.with, found.what)
		}
	}
}

// blocks splits a fragment before each line that is no deeper than the first of its block. One block loses its first line.
func (f fragment) blocks() []fragment {
	var blocks []fragment
	start, end, margin, isKey := 0, 0, -1, false
	for line := range strings.Lines(f.text) {
		rest := strings.TrimLeft(line, " ")
		indent, isItem := len(line)-len(rest), strings.HasPrefix(rest, "- ")
		// The items of a list may stand as deep as its key.
		begins := margin < 0 || indent < margin || indent == margin && (!isItem || !isKey)
		if begins && strings.TrimSpace(rest) != "" && rest[0] != '#' {
			if margin >= 0 {
				blocks, start = append(blocks, fragment{f.start + start, f.text[start:end]}), end
			}
			margin, isKey = indent, !isItem
		}
		end += len(line)
	}
	if start == 0 {
		_, rest, _ := strings.Cut(f.text, "\n")
		start = len(f.text) - len(rest)
	}
	return append(blocks, fragment{f.start + start, f.text[start:]})
}
