package manifest

import (
	"strings"
	"unicode/utf16"
)

const byteOrderMark = "\uFEFF"

// Decode returns text as UTF-8 with \n line ends and no byte order mark. It recognises UTF-16, which PowerShell
// writes, with or without the mark.
func Decode(text string) string {
	switch {
	case strings.HasPrefix(text, "\xff\xfe"), len(text) >= 4 && text[0] != 0 && text[1] == 0 && text[3] == 0:
		text = fromUTF16(text, 0, 1)
	case strings.HasPrefix(text, "\xfe\xff"), len(text) >= 4 && text[0] == 0 && text[1] != 0 && text[2] == 0:
		text = fromUTF16(text, 1, 0)
	}
	for strings.HasPrefix(text, byteOrderMark) {
		text = text[len(byteOrderMark):]
	}
	if strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// fromUTF16 decodes units whose low and high bytes are at the given positions.
func fromUTF16(text string, low, high int) string {
	var out strings.Builder
	out.Grow(len(text) / 2)
	unit := func(i int) rune { return rune(text[i+low]) | rune(text[i+high])<<8 }
	for i := 0; i+1 < len(text); i += 2 {
		r := unit(i)
		if utf16.IsSurrogate(r) && i+3 < len(text) {
			if pair := utf16.DecodeRune(r, unit(i+2)); pair > 0xFFFF {
				r = pair
				i += 2
			}
		}
		out.WriteRune(r)
	}
	return out.String()
}
