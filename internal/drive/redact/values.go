package redact

import (
	"regexp"
	"strings"
)

var anchorOrAlias = regexp.MustCompile(`^[*&][\w.-]+(?:[\s,\]}]|$)`)

// An extent says where a value without quotes ends.
type extent int

const (
	toWordEnd extent = iota
	// toParameterEnd is for a URL's query, a cookie and a connection string.
	toParameterEnd
	// toLineEnd and toFlowEnd are those of YAML's plain scalars, outside brackets and inside them.
	toLineEnd
	toFlowEnd
)

// valueAt returns the value that begins at start, without its quotes. It ends with its line, and before limit.
func (t *sheet) valueAt(start, limit int, extent extent) span {
	rest := t.text[start:limit]
	escapes := len(rest) - len(strings.TrimLeft(rest, `\`))
	if escapes < len(rest) && strings.IndexByte("\"'`", rest[escapes]) >= 0 {
		opening := rest[:escapes+1]
		return span{start + len(opening), start + len(opening) + quotedLength(rest[len(opening):], opening)}
	}
	// What opens a mapping, a list or a block, or is an alias, is no value.
	if rest == "" || strings.IndexByte("{[|>", rest[0]) >= 0 || anchorOrAlias.MatchString(rest[:min(len(rest), 100)]) {
		return span{start, start}
	}
	scheme := len(authScheme.FindString(rest[:min(len(rest), len("negotiate\\s+"))]))
	value := rest[:scheme+plainLength(rest[scheme:], extent)]
	if extent != toLineEnd {
		value = withoutClosers(value)
	}
	return span{start, start + len(strings.TrimRight(value, " \t"))}
}

func quotedLength(text, closing string) int {
	for i := 0; i < len(text); i++ {
		switch {
		case closing == "'" && strings.HasPrefix(text[i:], "''"), closing == `"` && text[i] == '\\':
			i++
		case text[i] == '\n', text[i] == '\r', strings.HasPrefix(text[i:], closing):
			return i
		}
	}
	return len(text)
}

func plainLength(text string, extent extent) int {
	ends := [...]string{toWordEnd: " \t\"'`\\", toParameterEnd: " \t\"'`\\&;#", toLineEnd: "", toFlowEnd: ","}[extent] + "\r\n"
	for i := range len(text) {
		if strings.IndexByte(ends, text[i]) >= 0 || strings.HasPrefix(text[i:], " #") {
			return i
		}
	}
	return len(text)
}

// withoutClosers cuts off the punctuation of the list, the call or the statement that a value stands in.
func withoutClosers(value string) string {
	cutset := " ,;"
	for _, pair := range []string{"()", "[]", "{}", "<>"} {
		if !strings.Contains(value, pair[:1]) {
			cutset += pair[1:]
		}
	}
	return strings.TrimRight(value, cutset)
}

// codeOf marks the bytes inside a template's tags. A tag that is not closed before the next one opens is text.
func codeOf(text string) []bool {
	code := make([]bool, len(text))
	opened, closing := -1, ""
	for i := 0; i+1 < len(text); i++ {
		switch pair := text[i : i+2]; {
		case pair == "{%":
			opened, closing = i, "%}"
		case pair == "{{" && closing != "%}":
			opened, closing = i, "}}"
		case pair == closing:
			for j := opened; j < i; j++ {
				code[j] = true
			}
			closing = ""
		}
	}
	return code
}
