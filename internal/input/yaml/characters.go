package yaml

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

func isBlank(c byte) bool { return c == ' ' || c == '\t' }
func isWhite(c byte) bool { return c == ' ' || c == '\n' || c == '\t' }
func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isNameByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '-'
}

func skipSpaces(text string, at int) int {
	for at < len(text) && text[at] == ' ' {
		at++
	}
	return at
}

func skipBlanks(text string, at int) int {
	for at < len(text) && isBlank(text[at]) {
		at++
	}
	return at
}

func skipWhite(text string, at int) int {
	for at < len(text) && isWhite(text[at]) {
		at++
	}
	return at
}

func lineEnd(text string, at int) int {
	if n := strings.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n
	}
	return len(text)
}

// unicodeBreaks are the further line ends of YAML 1.1, each with a stand-in of its length that ends in \n.
var unicodeBreaks = []string{"\u0085", " \n", "\u2028", "  \n", "\u2029", "  \n"}

// NotUTF8 is what to say of a byte that is no part of a character.
func NotUTF8(c byte) string {
	return fmt.Sprintf("the byte 0x%02X is not UTF-8: save the file as UTF-8", c)
}

// checkCharacters refuses what YAML cannot hold, and puts stand-ins in place of unicodeBreaks.
func (p *parser) checkCharacters() {
	src, hasBreaks := p.src, false
	for i := 0; i < len(src); i++ {
		if c := src[i]; c >= ' ' && c < 0x7F || c == '\n' || c == '\t' {
			continue
		}
		r, size := utf8.DecodeRuneInString(src[i:])
		switch {
		case r == utf8.RuneError && size == 1:
			fail(Invalid, i, i+1, "%s", NotUTF8(src[i]))
		case r == 0x1B:
			fail(Invalid, i, i+1, "this is a terminal's colour code, which YAML does not allow: copy the text without colours")
		case r == 0x1F && i == 0:
			fail(Invalid, 0, 1, "this is a gzip archive, such as a Helm chart's .tgz, not YAML")
		case p.json && r >= ' ':
		case r == 0x85 || r == 0x2028 || r == 0x2029:
			hasBreaks = true
		case r < 0xA0 || r == 0xFFFE || r == 0xFFFF:
			fail(Invalid, i, i+size, "YAML does not allow the control character %U", r)
		}
		i += size - 1
	}
	if hasBreaks {
		p.src = strings.NewReplacer(unicodeBreaks...).Replace(src)
	}
}

// breakAt returns what the line end at an offset puts into a string, and where it was written from.
func (p *parser) breakAt(at int) (text string, start int) {
	switch {
	case at == len(p.src) || p.written[at] == '\n':
		return "\n", at
	case p.written[at] == 0x85:
		return "\n", at - 1
	}
	return p.written[at-2 : at+1], at - 2
}

// appendBreaks adds the line ends that stand between two offsets.
func (p *parser) appendBreaks(value []byte, from, to int) []byte {
	for at := from; at < to; at++ {
		if p.src[at] == '\n' {
			text, _ := p.breakAt(at)
			value = append(value, text...)
		}
	}
	return value
}

// appendFold adds what line ends inside a scalar stand for: one alone is a space, and of several the first is dropped.
func (p *parser) appendFold(value []byte, from, to int) []byte {
	first := lineEnd(p.src, from)
	if text, _ := p.breakAt(first); text != "\n" {
		return p.appendBreaks(value, first, to)
	}
	if folded := p.appendBreaks(value, first+1, to); len(folded) > len(value) {
		return folded
	}
	return append(value, ' ')
}
