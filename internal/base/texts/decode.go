package texts

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// Decode turns the bytes of a file into text. It is called once, where the file comes in. UTF-16, which PowerShell writes,
// is converted. Anything else is left as it is, so that a reader can point at a byte that is not UTF-8.
func Decode(data string) string {
	order := unicode.LittleEndian
	switch {
	case strings.HasPrefix(data, "\xff\xfe"), len(data) >= 4 && data[0] != 0 && data[1] == 0 && data[3] == 0:
	case strings.HasPrefix(data, "\xfe\xff"), len(data) >= 4 && data[0] == 0 && data[1] != 0 && data[2] == 0:
		order = unicode.BigEndian
	default:
		return data
	}
	text, _ := unicode.UTF16(order, unicode.UseBOM).NewDecoder().String(data) // it replaces what it cannot convert
	return text
}
