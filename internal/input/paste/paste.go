// Package paste removes what comes along when YAML is copied from a terminal, a chat or a web page: fences, prompts,
// progress lines, here-document wrappers, a uniform indent and non-breaking spaces. The text of a value is left alone.
package paste

import (
	"strings"
	"unicode/utf8"

	"haplab/internal/base/texts"
)

// separator takes the place of a line that stands between two pasted things.
const separator = "---"

const noBreakSpace = "\u00a0"

// Result is a cleaned text. Every line is on its line, and has lost characters only at its start.
type Result struct {
	Text string
	// Shifts are how many characters each line lost.
	Shifts []int32
	// ExampleLine is the first line, from 1, that names a kind of object in the notes of a Helm release. They were dropped.
	ExampleLine int
}

// Clean takes a text with \n line ends.
func Clean(text string) Result {
	p := paste{lines: strings.Split(text, "\n")}
	p.shifts = make([]int32, len(p.lines))
	p.mendSpaces()
	p.dedent(0, len(p.lines))
	p.dedentAfterFirstLine()
	p.dropChatFences()
	p.dropFences()
	p.dropShell()
	return Result{strings.Join(p.lines, "\n"), p.shifts, p.exampleLine}
}

// MayNeedCleaning spares the usual large input, in which every line that is not indented is plainly YAML or JSON.
func MayNeedCleaning(text string, lines *texts.Lines) bool {
	if lines.Count() > 1 && lostItsIndent(lines.Line(1), lines.Line(2)) {
		return true
	}
	begun := false
	for i := 1; i <= lines.Count() && lines.Start(i) < len(text); i++ {
		switch rest := text[lines.Start(i):]; {
		case rest[0] == '\n' || rest[0] == '#':
		case rest[0] == ' ' || rest[0] == '\t':
			if !begun || BeginsOddly(rest[indentOf(rest):]) {
				return true
			}
		case !isOrdinary(lines.Line(i)):
			return true
		default:
			begun = true
		}
	}
	return HasNoBreakSpace(text)
}

// BeginsOddly reports whether what follows a line's indentation may be a fence or an odd space.
func BeginsOddly(rest string) bool { return rest != "" && (rest[0] >= utf8.RuneSelf || rest[0] == '`') }

// HasNoBreakSpace reports whether a text holds the space that web pages put in place of YAML's.
func HasNoBreakSpace(text string) bool {
	return strings.IndexByte(text, noBreakSpace[0]) >= 0 && strings.Contains(text, noBreakSpace)
}

func isNameByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '-'
}

// isOrdinary reports whether a line begins as a list item, a separator, JSON, or a lower-case key.
func isOrdinary(line string) bool {
	if line == "" || strings.HasPrefix(line, `{`) || strings.HasPrefix(line, `[{`) || strings.HasPrefix(line, "- ") ||
		strings.HasPrefix(line, separator) || line == "}" || line == "[" || line == "]" {
		return true
	}
	if line[0] != '_' && (line[0] < 'a' || line[0] > 'z') {
		return false
	}
	n := 0
	for n < len(line) && isNameByte(line[n]) {
		n++
	}
	return line[n:] == ":" || strings.HasPrefix(line[n:], ": ")
}

// paste is a text being cleaned.
type paste struct {
	lines       []string
	shifts      []int32
	exampleLine int
	// endless says that a here-document ran to the end of the text, so that no later one is followed there again.
	endless bool
}

// line returns "" past the last line.
func (p *paste) line(i int) string {
	if i >= len(p.lines) {
		return ""
	}
	return p.lines[i]
}

// cut removes n bytes from the start of a line.
func (p *paste) cut(i, n int) {
	p.shifts[i] += int32(utf8.RuneCountInString(p.lines[i][:n]))
	p.lines[i] = p.lines[i][n:]
}

func indentOf(line string) int {
	n := 0
	for n < len(line) && (line[n] == ' ' || line[n] == '\t') {
		n++
	}
	return n
}

// dedent removes what all lines of a range begin with: blanks, and the > of a quotation or of a shell's second prompt.
func (p *paste) dedent(from, to int) {
	common, first := "", true
	for _, line := range p.lines[from:to] {
		rest := strings.TrimLeft(line, " \t>")
		if rest == "" || rest[0] == '#' {
			continue
		}
		if margin := line[:len(line)-len(rest)]; first {
			common, first = margin, false
		} else {
			common = common[:sharedMargin(common, margin)]
		}
		if common == "" {
			return
		}
	}
	for i := from; i < to; i++ {
		p.cut(i, sharedMargin(common, p.lines[i]))
	}
}

func sharedMargin(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// lostItsIndent reports whether a key with a word for its value is followed by an indented key, which YAML does not allow.
func lostItsIndent(first, second string) bool {
	key, word, _ := strings.Cut(first, ": ")
	rest := second[indentOf(second):]
	return key != "" && isNameByte(key[0]) && key[0] != '-' && word != "" && isNameByte(word[0]) && isOrdinary(first) &&
		rest != second && rest != "" && isNameByte(rest[0]) && rest[0] != '-' && isOrdinary(rest)
}

// dedentAfterFirstLine mends an indented text whose selection began at its first word. One indented line alone
// is more likely a mistake, and stays.
func (p *paste) dedentAfterFirstLine() {
	if len(p.lines) > 2 && strings.TrimSpace(p.lines[2]) != "" && lostItsIndent(p.lines[0], p.lines[1]) {
		p.dedent(1, len(p.lines))
	}
}
