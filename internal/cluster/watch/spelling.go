package watch

import (
	"slices"
	"strings"
)

// isSplitLabel reports whether keys go on below a label or an annotation, whose value is a string.
func isSplitLabel(keys []string) bool {
	return len(keys) > 3 && keys[0] == "metadata" && (keys[1] == "labels" || keys[1] == "annotations")
}

func joinLabel(keys []string) []string {
	return []string{keys[0], keys[1], strings.Join(keys[2:], ".")}
}

// pointerKeys reads a JSON pointer. An unescaped slash in the key of a label is taken as it was meant.
func pointerKeys(pointer string) []string {
	keys := strings.Split(pointer[1:], "/")
	if isSplitLabel(keys) {
		keys = append(keys[:2], strings.Join(keys[2:], "/"))
	}
	for i, key := range keys {
		keys[i] = strings.ReplaceAll(strings.ReplaceAll(key, "~1", "/"), "~0", "~")
	}
	return keys
}

// isPosition reports whether a key stands for a subscript: it is digits, or *.
func isPosition(key string) bool {
	return key == "*" || key != "" && strings.Trim(key, "0123456789") == ""
}

// subscripted gives keys with a subscript for the list that the first depth of them lead to.
func subscripted(keys []string, depth int) []string {
	if isPosition(keys[depth]) {
		return keys
	}
	return slices.Concat(keys[:depth], []string{"*"}, keys[depth:])
}

// repairTrim rewrites a path of ignoreFields that has positions in lists. It gives "" when that does not help.
func repairTrim(text string) string {
	parts := strings.Split(text, "[")
	for i, part := range parts[1:] {
		if inside, rest, _ := strings.Cut(part, "]"); isPosition(inside) {
			parts[i+1] = "*]" + rest
		}
	}
	repaired := strings.Join(parts, "[")
	if _, err := ParseTrim(repaired); err != nil {
		return ""
	}
	return repaired
}

// spellPath writes keys as a path of indexBy.
func spellPath(keys []string) string {
	var path strings.Builder
	for _, key := range keys {
		if isPosition(key) {
			path.WriteString("[" + key + "]")
		} else {
			path.WriteString("." + strings.ReplaceAll(key, ".", `\.`))
		}
	}
	return strings.TrimPrefix(path.String(), ".")
}

// spellTrim writes keys as a path of ignoreFields.
func spellTrim(keys []string) string {
	var path strings.Builder
	for _, key := range keys {
		switch {
		case isPosition(key):
			path.WriteString("[*]")
		case strings.ContainsAny(key, ".["):
			path.WriteString("['" + key + "']")
		default:
			path.WriteString("." + key)
		}
	}
	return strings.TrimPrefix(path.String(), ".")
}

// repairPath rewrites a path of indexBy that has braces, a $ or a key in double quotes. It gives "" when that does not help.
func repairPath(text string) string {
	repaired := strings.TrimLeft(strings.Trim(text, "{} "), "$.")
	if trim, err := ParseTrim(repaired); err == nil && trim.Keys() != nil && !strings.Contains(repaired, `\`) {
		keys := trim.Keys()
		if isSplitLabel(keys) {
			keys = joinLabel(keys)
		}
		if strings.Contains(repaired, `["`) || !strings.Contains(repaired, "[") || len(keys) == 3 && keys[0] == "metadata" {
			repaired = spellPath(keys)
		}
	}
	if _, err := ParsePath(repaired); err != nil || repaired == text {
		return ""
	}
	return repaired
}
