package syntax

import (
	"fmt"
	"iter"
	"math"
	"strings"

	"haplab/internal/base/texts"
)

// maxQuoted bounds the length of the user's text in a message.
const maxQuoted = 200

// Clip shortens a long text for a message.
func Clip(text string) string {
	return texts.Clip(text, maxQuoted)
}

func flaw(at Span, format string, args ...any) *Flaw {
	return &Flaw{Span: at, Message: fmt.Sprintf(format, args...)}
}

// IsLetter reports whether a byte is an ASCII letter.
func IsLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

// IsDigit reports whether a byte is a decimal digit.
func IsDigit(b byte) bool { return '0' <= b && b <= '9' }

// IsDigits reports whether a text is one or more digits.
func IsDigits(text string) bool {
	for i := range len(text) {
		if !IsDigit(text[i]) {
			return false
		}
	}
	return text != ""
}

// HexValue gives the value of a hexadecimal digit, or -1.
func HexValue(b byte) int {
	switch {
	case IsDigit(b):
		return int(b - '0')
	case 'a' <= b|0x20 && b|0x20 <= 'f':
		return int(b|0x20-'a') + 10
	}
	return -1
}

// Atoi reads a number as C does: up to the first character that is no digit.
func Atoi(text string) int64 {
	text, negative := strings.CutPrefix(strings.TrimPrefix(strings.TrimSpace(text), "+"), "-")
	n := int64(0)
	for i := 0; i < len(text) && IsDigit(text[i]) && n < math.MaxInt64/100; i++ {
		n = n*10 + int64(text[i]-'0')
	}
	if negative {
		return -n
	}
	return n
}

// CutPort splits an address at its last colon, as HAProxy does even for an IPv6 address without brackets.
func CutPort(address string) (host, port string, ok bool) {
	i := strings.LastIndexByte(address, ':')
	if i < 0 || strings.HasSuffix(address, "]") {
		return address, "", false
	}
	return address[:i], address[i+1:], true
}

// Entries yields the lines of a map, a pattern file or a crt-list with their numbers, but for empty lines and comments.
// They are without the blanks around them.
func Entries(content string) iter.Seq2[int, Word] {
	return func(yield func(int, Word) bool) {
		offset, number := 0, 0
		for line := range strings.Lines(content) {
			text := strings.TrimLeft(line, " \t")
			start := offset + len(line) - len(text)
			offset += len(line)
			number++
			text = strings.TrimRight(text, " \t\r\n")
			if text != "" && text[0] != '#' && !yield(number, Word{Span: Span{start, start + len(text)}, Text: text}) {
				return
			}
		}
	}
}
