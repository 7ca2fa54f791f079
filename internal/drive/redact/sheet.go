package redact

import (
	"slices"
	"strings"

	"haplab/internal/input/yaml"
)

// A span is a range of bytes.
type span struct{ start, end int }

// A find is a span that is replaced, or warned of. what never holds the value.
type find struct {
	span
	with, what string
}

// A sheet is one text, with what has been found in it.
type sheet struct {
	*search
	name, text string
	documents  []*yaml.Node
	// broken says that a part of it does not parse.
	broken bool
	// settled marks the bytes that were judged as parts of objects, which outranks any guess from the text.
	settled         []bool
	finds, warnings []find
	// parent holds this text in base64, at source.
	parent *sheet
	source span
}

func (s *search) addSheet(name, text string) *sheet {
	t := &sheet{search: s, name: name, text: text, settled: make([]bool, len(text))}
	s.sheets = append(s.sheets, t)
	return t
}

func (t *sheet) at(s span) string { return t.text[s.start:s.end] }

// isOpen reports whether a span is left for the searches of the text to judge.
func (t *sheet) isOpen(s span) bool {
	return s.start < s.end && (!t.settled[s.start] || !t.settled[s.end-1])
}

func (t *sheet) replace(s span, with, what string) {
	if t.isOpen(s) && t.at(s) != with {
		t.finds = append(t.finds, find{s, with, what})
	}
}

// replaceValue replaces a secret value of one line, and has its copies looked for.
func (t *sheet) replaceValue(s span, what string, reach reach) {
	if value := t.at(s); t.isOpen(s) && !isPlaceholder(value) {
		t.replace(s, valueLike(value), what)
		t.learn(value, reach)
	}
}

func (t *sheet) warn(s span, what string) {
	if t.isOpen(s) {
		t.warnings = append(t.warnings, find{span: s, what: what + ", and it stays in the link"})
	}
}

// apply makes the replacements. Of finds that overlap, the first gives the placeholder and all lose their text.
// It returns those that count, and the warnings about text that is still there, both in the order of the text.
func (t *sheet) apply() (text string, replaced, warnings []find) {
	slices.SortStableFunc(t.finds, bySpan)
	var out strings.Builder
	done := 0
	for _, found := range t.finds {
		if found.start >= done {
			out.WriteString(t.text[done:found.start])
			out.WriteString(found.with)
			replaced = append(replaced, found)
		}
		done = max(done, found.end)
		replaced[len(replaced)-1].end = done
	}
	out.WriteString(t.text[done:])

	slices.SortStableFunc(t.warnings, bySpan)
	rest := replaced
	for _, warning := range t.warnings {
		for len(rest) > 0 && rest[0].end < warning.end {
			rest = rest[1:]
		}
		if len(rest) == 0 || rest[0].start > warning.start {
			warnings = append(warnings, warning)
		}
	}
	return out.String(), replaced, warnings
}

// lines gives the span of each line, without its end.
func (t *sheet) lines() []span {
	var lines []span
	for start := 0; start < len(t.text); {
		length := strings.IndexAny(t.text[start:], "\r\n")
		if length < 0 {
			length = len(t.text) - start
		}
		if length > 0 {
			lines = append(lines, span{start, start + length})
		}
		start += length + 1
	}
	return lines
}
