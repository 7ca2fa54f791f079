package timeline

import (
	"strings"

	"haplab/internal/base/texts"
)

// enumerate names the first few of a list in a sentence.
func enumerate(names []string) string {
	const named = 3
	switch n := len(names); {
	case n == 0:
		return "the object"
	case n == 1:
		return clip(names[0])
	case n <= named:
		return clip(strings.Join(names[:n-1], ", ") + " and " + names[n-1])
	}
	return clip(strings.Join(names[:named], ", ")) + " and more"
}

// clip keeps a user's text short enough for a sentence.
func clip(text string) string { return texts.Clip(text, 400) }
