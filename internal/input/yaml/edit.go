package yaml

import (
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/diag"
)

// Replacement returns the edit that changes a scalar to a string, in the quoting that the scalar has.
// It reports false for anything but a scalar written on its line.
func (n *Node) Replacement(text string) (diag.Edit, bool) {
	return n.replacement(func(how style) string { return spell(text, how) })
}

func (n *Node) replacement(write func(style) string) (diag.Edit, bool) {
	if n == nil || n.file == nil || n.Kind >= List || n.style >= literal || n.end <= n.start {
		return diag.Edit{}, false
	}
	return diag.Edit{Place: n.Place(), Text: write(n.style)}, true
}

// Setting returns the edit that makes the field at keys a string, adding the mappings on the way that
// are missing. It reports false where that takes more than one replacement or insertion.
func (n *Node) Setting(keys []string, text string) (diag.Edit, bool) {
	return n.setting(keys, Quote(text), func(how style) string { return spell(text, how) })
}

// SettingJSON is Setting for a value of any type, given as JSON on one line.
func (n *Node) SettingJSON(keys []string, json string) (diag.Edit, bool) {
	return n.setting(keys, json, func(style) string { return json })
}

// setting takes the value as it is written in a new line of a block, and a way to write it in any other style.
func (n *Node) setting(keys []string, inBlock string, write func(style) string) (diag.Edit, bool) {
	if len(keys) == 0 || !n.Is(Map) || n.file == nil {
		return diag.Edit{}, false
	}
	if next := n.Get(keys[0]); next != nil {
		if len(keys) == 1 {
			return next.replacement(write)
		}
		return next.setting(keys[1:], inBlock, write)
	}
	rest := n.file.Text[n.start:]
	if strings.HasPrefix(rest, "{") {
		how := plain
		if strings.HasPrefix(strings.TrimLeft(rest[1:], " \t\n"), `"`) || strings.HasPrefix(n.file.Text, "{") {
			how = doubleQuoted
		}
		entry := spell(keys[len(keys)-1], how) + ": " + write(how)
		for _, key := range slices.Backward(keys[:len(keys)-1]) {
			entry = spell(key, how) + ": {" + entry + "}"
		}
		if len(n.Pairs) > 0 {
			entry += ", "
		}
		return diag.Edit{Place: n.file.Place(int(n.start)+1, 0), Text: entry}, true
	}
	if len(n.Pairs) == 0 || n.Pairs[0].Key.start != n.start {
		return diag.Edit{}, false
	}
	at := n.file.Place(int(n.start), 0)
	line := "\n" + strings.Repeat(" ", at.Column-1)
	entry := Quote(keys[0]) + ":"
	for depth, key := range keys[1:] {
		entry += line + strings.Repeat("  ", depth+1) + Quote(key) + ":"
	}
	return diag.Edit{Place: at, Text: entry + " " + inBlock + line}, true
}

// spell writes a string in a style, or in quotes where a plain scalar would not do, inside brackets or out.
func spell(text string, how style) string {
	switch {
	case how == doubleQuoted || !isPrintable(text):
		return strconv.Quote(text)
	case how == plain && Quote(text) == text && !strings.ContainsAny(text, ",[]{}?"):
		return text
	case how == plain && !strings.ContainsAny(text, `\"`):
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}
