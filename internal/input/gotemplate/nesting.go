package gotemplate

import (
	"strings"
	"unicode"
)

const defaultNesting = 200

// nestsDeeper reports where blocks and parentheses first go past limit. The parser of text/template recurses
// without bound, so this runs before it. On text that does not parse, the answer may be either.
func nestsDeeper(text string, limit int) (offset int, deep bool) {
	var blocks []int // the depth outside each open block
	depth := 0
	for {
		start := strings.Index(text[offset:], "{{")
		if start < 0 {
			return 0, false
		}
		offset += start + len("{{")
		action := strings.TrimLeft(text[offset:], "- \t\r\n")
		switch keyword, rest := firstWord(action); keyword {
		case "if", "range", "with", "block", "define":
			blocks = append(blocks, depth)
			depth++
		case "else":
			// The parser nests each `else if` inside the one before.
			if next, _ := firstWord(strings.TrimSpace(rest)); next != "" {
				depth++
			}
		case "end":
			if last := len(blocks) - 1; last >= 0 {
				depth, blocks = blocks[last], blocks[:last]
			}
		}
		length, parentheses := scanAction(action)
		if depth+parentheses > limit {
			return offset - len("{{"), true
		}
		offset = len(text) - len(action) + length
	}
}

func firstWord(text string) (word, rest string) {
	rest = strings.TrimLeftFunc(text, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	return text[:len(text)-len(rest)], rest
}

// scanAction returns the length of the action that text starts inside, and how deep its parentheses go.
func scanAction(text string) (length, deepest int) {
	if strings.HasPrefix(text, "/*") {
		comment, _, _ := strings.Cut(text[len("/*"):], "*/")
		return len("/*") + len(comment), 0
	}
	open := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '"', '\'', '`':
			for i++; i < len(text) && text[i] != c; i++ {
				if text[i] == '\\' && c != '`' {
					i++
				}
			}
		case '(':
			open++
			deepest = max(deepest, open)
		case ')':
			open--
		case '}':
			if strings.HasPrefix(text[i:], "}}") {
				return i, deepest
			}
		}
	}
	return len(text), deepest
}
