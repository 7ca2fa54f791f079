package engine

import (
	"strings"
	"unicode/utf8"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/syntax"
)

// markedLine is a line of output, cut around the text that a finding marks.
type markedLine struct{ before, word, after string }

func markedLineOf(finding haproxy.Finding, files map[string]string) markedLine {
	text := files[finding.File]
	start := min(finding.Offset, len(text))
	rest, _, _ := strings.Cut(text[start:], "\n")
	end := 0
	for n := finding.EndColumn - finding.Column; n > 0 && finding.EndLine == finding.Line; n-- {
		_, size := utf8.DecodeRuneInString(rest[end:])
		end += size
	}
	return markedLine{text[strings.LastIndexByte(text[:start], '\n')+1 : start], rest[:end], rest[end:]}
}

// What hideTags puts in place of each byte of a tag that writes a value, and of any other tag.
const (
	valueTag = "\x00"
	otherTag = "\x01"
)

// hideTags blanks out the tags of a template line. Every byte keeps its offset.
func hideTags(line string) string {
	var out strings.Builder
	for line != "" {
		var closing string
		filler := otherTag
		switch line[:min(2, len(line))] {
		case "{{":
			closing, filler = "}}", valueTag
		case "{%":
			closing = "%}"
		case "{#":
			closing = "#}"
		default:
			out.WriteByte(line[0])
			line = line[1:]
			continue
		}
		_, rest, _ := strings.Cut(line[2:], closing)
		out.WriteString(strings.Repeat(filler, len(line)-len(rest)))
		line = rest
	}
	return out.String()
}

// maxNarrowed bounds the length of a template line in which a word is looked for.
const maxNarrowed = 4096

// narrow points a diagnostic at the part of its template line that wrote the marked text: the text itself, or else a
// word with a {{ }} in it. Of several, it takes the one whose surroundings are most like those in the output.
func narrow(d *diag.Diagnostic, line string, marked markedLine, suggestion string) {
	if marked.word == "" || len(line) > maxNarrowed {
		return
	}
	text := hideTags(line)
	var start, end, best int
	consider := func(from, to, bonus int) {
		left, right := sharedSuffix(text[:from], marked.before), sharedPrefix(text[to:], marked.after)
		if score := left + right + bonus; score > best {
			start, end, best = from, to, score
		} else if score == best {
			start, end = 0, 0
		}
	}
	for i := range len(text) {
		if to := i + len(marked.word); strings.HasPrefix(text[i:], marked.word) && !splitsName(text, i) && !splitsName(text, to) {
			consider(i, to, 1+len(marked.word))
		}
	}
	for i := 0; i < len(text); i++ {
		from := i
		for i < len(text) && !strings.ContainsAny(text[i:i+1], " \t(),[]"+otherTag) {
			i++
		}
		if strings.Contains(text[from:i], valueTag) {
			consider(from, i, 1)
		}
	}
	if start == end {
		return
	}
	d.Column = utf8.RuneCountInString(line[:start]) + 1
	d.EndLine, d.EndColumn = d.Line, d.Column+utf8.RuneCountInString(line[start:end])
	if suggestion != "" && line[start:end] == marked.word {
		d.Fixes = []diag.Fix{diag.Replace(d.Place, suggestion)}
	}
}

// splitsName reports whether an offset lies between two letters or digits.
func splitsName(text string, i int) bool {
	inName := func(b byte) bool { return b == '_' || syntax.IsLetter(b) || syntax.IsDigit(b) }
	return 0 < i && i < len(text) && inName(text[i-1]) && inName(text[i])
}

func sharedPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func sharedSuffix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
