package funcs

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"

	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

// The result of json_string_array_pattern ends up in HAProxy's configuration, so its spelling follows HAPTIC's.
const (
	jsonSpace  = `[\x20\t\r\n]*`
	jsonString = `"([^"\\\x00-\x1f]|\\(["\\/bfnrt]|u[0-9a-fA-F]{4}))*"`
	jsonComma  = jsonSpace + "," + jsonSpace
)

var plainInJSON = map[rune]string{
	' ': `\x20`, '/': `/|\\/`, '"': `\\"`, '\\': `\\\\`, '\b': `\\b`, '\f': `\\f`, '\n': `\\n`, '\r': `\\r`, '\t': `\\t`,
}

func jsonArrayPattern(c *run.Call) value.Value {
	const mostPerByte = 24
	c.Step(product(len(c.String(0)), 4))
	c.Alloc(product(len(c.String(0))+8, mostPerByte))
	var out strings.Builder
	out.WriteString(`^` + jsonSpace + `\[` + jsonSpace + `(` + jsonString + jsonComma + `)*"`)
	for _, r := range c.String(0) {
		switch plain, special := plainInJSON[r]; {
		case special:
			out.WriteString("(" + plain + "|" + escapePattern(r) + ")")
		case r < ' ':
			out.WriteString(escapePattern(r))
		default:
			out.WriteString("(" + regexp.QuoteMeta(string(r)) + "|" + escapePattern(r) + ")")
		}
	}
	out.WriteString(`"(` + jsonComma + jsonString + `)*` + jsonSpace + `\]` + jsonSpace + `$`)
	return out.String()
}

// escapePattern matches the \u form of a character, in either case.
func escapePattern(r rune) string {
	var out strings.Builder
	for _, unit := range utf16.AppendRune(nil, r) {
		out.WriteString(`\\u`)
		for _, digit := range fmt.Sprintf("%04x", unit) {
			if digit >= 'a' {
				out.WriteString(string([]rune{'[', digit, unicode.ToUpper(digit), ']'}))
			} else {
				out.WriteRune(digit)
			}
		}
	}
	return out.String()
}
