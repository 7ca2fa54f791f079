package paste

import (
	"slices"
	"strings"
	"unicode/utf8"

	"haplab/internal/base/texts"
)

func isOddSpace(r rune) bool {
	return r == 0xA0 || r >= 0x2000 && r <= 0x200A || r == 0x202F || r == 0x3000
}

// mendSpaces turns the odd spaces that stand where YAML needs a space into spaces. Those in values stay, but for the
// indentation of a text that shows the same damage elsewhere.
func (p *paste) mendSpaces() {
	damage := map[rune]bool{}
	spaces := slices.ContainsFunc(p.lines, func(line string) bool { return strings.Contains(line, " ") })
	for i := range p.outsideStrings {
		p.cut(i, len(p.lines[i])-len(strings.TrimLeft(p.lines[i], texts.BOM+"\u200B")))
		if line := p.lines[i]; strings.ContainsFunc(line, isOddSpace) && (len(damage) > 0 || !p.isWholeValue(i)) {
			p.lines[i] = mendSyntax(line, damage)
		}
	}
	if len(damage) == 0 {
		return
	}
	for i, line := range p.lines {
		if !spaces {
			line = strings.ReplaceAll(line, noBreakSpace, " ") // every space was changed, also in values
		}
		rest := strings.TrimLeftFunc(line, func(r rune) bool { return r == ' ' || damage[r] })
		p.lines[i] = strings.Repeat(" ", utf8.RuneCountInString(line[:len(line)-len(rest)])) + rest
	}
}

// isWholeValue reports whether line i is a string as it stands, odd spaces and all: alone on its line, or a list's item.
func (p *paste) isWholeValue(i int) bool {
	line := p.lines[i]
	indent := indentOf(line)
	if item, isItem := strings.CutPrefix(line[indent:], "- "); isItem {
		return continuesPlain(item) && indentOf(p.line(i+1)) <= indent
	}
	rest := strings.TrimSpace(line)
	return indent > 0 && rest != "" && rest[0] != '-' && !strings.Contains(rest, ":")
}

// mendSyntax replaces the odd spaces in a line's indentation, after a dash and next to a key's colon, and notes them in damage.
func mendSyntax(line string, damage map[rune]bool) string {
	if !utf8.ValidString(line) {
		return line
	}
	runes := []rune(line)
	mend := func(i int) bool {
		if i < len(runes) && isOddSpace(runes[i]) {
			damage[runes[i]], runes[i] = true, ' '
		}
		return i < len(runes) && (runes[i] == ' ' || runes[i] == '\t')
	}
	at := 0
	for mend(at) || at < len(runes) && runes[at] == '-' && mend(at+1) {
		at++
	}
	// A line that has a colon with a true space after it needs no other.
	needsSpace := !strings.Contains(line, ": ")
	for ; at < len(runes) && !strings.ContainsRune(`"'#`, runes[at]); at++ {
		if runes[at] != ':' {
			continue
		}
		if at > 0 && runes[at-1] == '\u00a0' {
			mend(at - 1)
		}
		for at++; needsSpace && mend(at); {
			at++
		}
		break
	}
	return string(runes)
}
