package texts

import "strings"

// Normalize returns text with \n line ends and no byte order mark.
func Normalize(text string) string {
	text = strings.TrimLeft(text, BOM)
	if strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
