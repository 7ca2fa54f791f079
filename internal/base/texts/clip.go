// Package texts shortens a user's text for messages, and converts between its offsets and its lines and columns.
package texts

import "unicode/utf8"

// Head returns at most the first n bytes of text, and never half a character.
func Head(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n]
}

// Clip is [Head], with an ellipsis in place of what was cut.
func Clip(text string, n int) string {
	if len(text) <= n {
		return text
	}
	return Head(text, n) + "…"
}
