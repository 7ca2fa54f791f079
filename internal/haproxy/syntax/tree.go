// Package syntax parses an HAProxy configuration into a tree. It is the only parser: the check, the request tracer and
// currentConfig all read that tree.
//
// Parse gives the sections, their lines and their words. What a word means depends on the keyword before it, so a reader
// that knows the keyword asks the tree for the phrase: a Condition, an ACL, an Expression or a Format. Every node has
// its span, and broken text gives a node as far as it goes. A tree never changes.
package syntax

import (
	"slices"
	"strings"
)

// Span is a range of byte offsets in a file.
type Span struct{ Start, End int }

// Word is one argument of a line, or a part of one, with quotes and escapes resolved.
type Word struct {
	Span
	Text string
	// Dynamic marks a word that holds an environment variable, and so could be anything, or several words.
	Dynamic bool
}

// Flaw is a mistake of syntax.
type Flaw struct {
	Span
	Message string
	// Name, if set, is the text of the span, which may be a misspelling of one of Candidates.
	Name       string
	Candidates []string
}

// Tree is a parsed configuration.
type Tree struct {
	Text string
	// Sections are in the order of the text. The first has no kind, and holds the lines before any header.
	Sections []Section
	// Flaws has the lines that cannot be split, and the mistakes in .if blocks.
	Flaws []Flaw

	// Words are kept without pointers, so that 100,000 lines cost the collector nothing.
	tokens []token
	quoted []Word
}

// Section is a header with the lines below it.
type Section struct {
	// Kind is the header's first word, such as "backend", and Name its second.
	Kind, Name string
	Header     Line
	// Lines leaves out comments, .if directives and the branches that HAProxy skips.
	Lines []Line
}

// Line is a line that has words. Tree.Words gives them.
type Line struct {
	// Number counts from 1.
	Number int32
	first  int32
	count  uint8
	// Unsure marks a line in an .if branch whose condition depends on the environment or the build.
	Unsure bool
	// Flawed marks a line that could not be split to its end. Its flaw is in Tree.Flaws.
	Flawed bool
}

// token is a word. Unless quoted is 0, its text is that of Tree.quoted[quoted-1].
type token struct{ start, end, quoted int32 }

var sections = []string{
	"acme", "backend", "cache", "crt-store", "defaults", "fcgi-app", "frontend", "global", "healthcheck", "http-errors",
	"listen", "log-forward", "log-profile", "mailers", "namespace_list", "peers", "program", "resolvers", "ring", "traces",
	"userlist",
}

// Sections lists the words that open a section in any version.
func Sections() []string { return slices.Clone(sections) }

// IsSection reports whether a word is one of [Sections].
func IsSection(word string) bool { return slices.Contains(sections, word) }

// Parse reads a configuration as the HAProxy of a version, given as major.minor, does.
func Parse(text, version string) *Tree {
	// The counts are guesses that save growing the lists. The divisors bound them for a text of little but blanks.
	lineCount := min(strings.Count(text, "\n")+1, len(text)/16)
	tree := &Tree{Text: text, Sections: []Section{{}}, tokens: make([]token, 0, len(text)/7)}
	lines := make([]Line, 0, lineCount)
	starts := []int{0}
	blocks := conditionals{tree: tree, version: version}
	for s := (splitter{text: text}); s.scan(); {
		if len(s.words) > 0 && strings.HasPrefix(s.words[0].Text, "[") {
			continue // A scope marker, which only SPOE files use.
		}
		if s.flaw != nil {
			tree.Flaws = append(tree.Flaws, *s.flaw)
		} else if s.words[0].Text == "" || blocks.directive(s.words) {
			continue
		}
		active := blocks.active()
		if active == no {
			continue
		}
		line := tree.addLine(s.words)
		line.Number, line.Unsure, line.Flawed = int32(s.line), active == maybe, s.flaw != nil
		if line.Flawed || !IsSection(s.words[0].Text) {
			lines = append(lines, line)
			continue
		}
		tree.Sections = append(tree.Sections, Section{Kind: s.words[0].Text, Name: tree.Word(line, 1).Text, Header: line})
		starts = append(starts, len(lines))
	}
	blocks.close()
	starts = append(starts, len(lines))
	for i := range tree.Sections {
		tree.Sections[i].Lines = slices.Clip(lines[starts[i]:starts[i+1]])
	}
	return tree
}

func (t *Tree) addLine(words []Word) Line {
	line := Line{first: int32(len(t.tokens)), count: uint8(len(words))}
	for i := range words {
		w := &words[i]
		next := token{start: int32(w.Start), end: int32(w.End)}
		if !w.verbatim() {
			t.quoted = append(t.quoted, *w)
			next.quoted = int32(len(t.quoted))
		}
		t.tokens = append(t.tokens, next)
	}
	return line
}

// verbatim reports whether a word is written as it reads. Quotes and escapes only make it longer.
func (w *Word) verbatim() bool { return len(w.Text) == w.End-w.Start }

func (t *Tree) word(k token) Word {
	if k.quoted != 0 {
		return t.quoted[k.quoted-1]
	}
	return Word{Span: Span{int(k.start), int(k.end)}, Text: t.Text[k.start:k.end]}
}

// Words appends the words of a line to a list, which a reader of many lines passes again and again.
func (t *Tree) Words(list []Word, line Line) []Word {
	for _, k := range t.tokens[line.first:][:line.count] {
		list = append(list, t.word(k))
	}
	return list
}

// Word gives one word of a line, or an empty one if the line is shorter.
func (t *Tree) Word(line Line, i int) Word {
	if i >= int(line.count) {
		return Word{}
	}
	return t.word(t.tokens[int(line.first)+i])
}

// Source gives a line as it is written, without its indentation and its comment.
func (t *Tree) Source(line Line) string {
	if line.count == 0 {
		return ""
	}
	return t.Text[t.tokens[line.first].start:t.tokens[int(line.first)+int(line.count)-1].end]
}

// Within gives the span of a part of a word, which begins at index i of the word's text or after it.
func (t *Tree) Within(w *Word, i int, part string) Span {
	// Quotes and escapes only push a part further right.
	if start := w.Start + i; part != "" && start < w.End {
		if n := strings.Index(t.Text[start:w.End], part); n >= 0 {
			return Span{start + n, start + n + len(part)}
		}
	}
	return w.Span
}

// part gives the text of a word from one index to another, as a word.
func (t *Tree) part(w *Word, from, to int) Word {
	return Word{Span: t.Within(w, from, w.Text[from:to]), Text: w.Text[from:to], Dynamic: w.Dynamic}
}
