// Package terminal prints users' text so that a terminal shows it and does not obey it.
package terminal

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Safe spells out control characters, bidirectional overrides and invalid bytes. Tabs and newlines stay.
func Safe(text string) string {
	var out strings.Builder
	done := 0
	for i, r := range text {
		size := utf8.RuneLen(r)
		var spelt string
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)):
			spelt, size = fmt.Sprintf(`\x%02x`, text[i]), 1
		case r == '\n' || r == '\t' || strings.HasPrefix(text[i:], "\r\n"):
			continue
		case r < utf8.RuneSelf && unicode.IsControl(r):
			spelt = fmt.Sprintf(`\x%02x`, r)
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			spelt = fmt.Sprintf(`\u%04x`, r)
		default:
			continue
		}
		out.WriteString(text[done:i])
		out.WriteString(spelt)
		done = i + size
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

// SafeJSON escapes the characters that encoding/json leaves in strings and a terminal may obey.
// The value that the text stands for is unchanged.
func SafeJSON(text string) string {
	return Safe(strings.ReplaceAll(text, "\x7f", `\u007f`))
}
