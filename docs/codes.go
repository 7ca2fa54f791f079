// Package docs gives the command line what it takes from the manual.
package docs

import (
	_ "embed"
	"strings"
)

//go:embed diagnostics.md
var diagnosticsPage string

// Codes lists the codes of diagnostics: those of warnings and notes, and those that only errors have.
func Codes() (warnings, errors []string) {
	before, after, _ := strings.Cut(diagnosticsPage, "\n## Errors")
	return firstColumn(before), firstColumn(after)
}

// firstColumn gives the words in backquotes in the first column of a text's tables.
func firstColumn(text string) []string {
	var words []string
	for line := range strings.Lines(text) {
		if row, ok := strings.CutPrefix(line, "| `"); ok {
			cell, _, _ := strings.Cut(row, "` |")
			words = append(words, strings.Split(cell, "`, `")...)
		}
	}
	return words
}
