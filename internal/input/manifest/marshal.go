package manifest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Marshal writes plain data as YAML that Kubernetes reads back unchanged, laid out as kubectl does it, with keys
// sorted. Any other value is written as its JSON form would be.
func Marshal(value any) string {
	var w writer
	w.value(value, 0, afterDash)
	return w.String()
}

type writer struct{ strings.Builder }

// value writes a value and ends its line. The lines of its own entries are indented by indent.
func (w *writer) value(value any, indent int, where position) {
	switch v := value.(type) {
	case map[string]any:
		if len(v) > 0 {
			w.mapping(v, indent, where)
			return
		}
		w.scalar("{}", where)
	case []any:
		if where == afterKey {
			indent -= 2
		}
		for i, item := range v {
			w.begin(i, indent, where)
			w.WriteString("- ")
			w.value(item, indent+2, afterDash)
		}
		if len(v) == 0 {
			w.scalar("[]", where)
		}
	case string:
		if fitsBlock(v) {
			w.block(v, max(indent, 2), where)
		} else {
			w.scalar(Quote(v), where)
		}
	case nil:
		w.scalar("null", where)
	case bool, int, int64:
		w.scalar(fmt.Sprint(v), where)
	case float64:
		if text, err := json.Marshal(v); err == nil {
			w.scalar(string(text), where)
		} else {
			w.scalar("null", where)
		}
	default:
		w.value(throughJSON(v), indent, where)
	}
}

func throughJSON(value any) any {
	text, err := json.Marshal(value)
	if err != nil {
		return nil
	}
	values, err := Values(`{"":`+string(text)+"}", Limits{Bytes: len(text) + DefaultBytes, Depth: 2 * DefaultDepth})
	if err != nil {
		return nil
	}
	wrapper, _ := values[0].(map[string]any)
	return wrapper[""]
}

func (w *writer) mapping(entries map[string]any, indent int, where position) {
	for i, key := range slices.Sorted(maps.Keys(entries)) {
		w.begin(i, indent, where)
		text := Quote(key)
		if len(text) > longestKey {
			text = "? " + text + "\n" + strings.Repeat(" ", indent)
		}
		w.WriteString(text + ":")
		w.value(entries[key], indent+2, afterKey)
	}
}

// begin starts the i-th element of a collection. After a dash, the first one shares its line.
func (w *writer) begin(i, indent int, where position) {
	if i == 0 && where == afterKey {
		w.WriteByte('\n')
	}
	if i > 0 || where == afterKey {
		w.WriteString(strings.Repeat(" ", indent))
	}
}

func (w *writer) scalar(text string, where position) {
	if where == afterKey {
		w.WriteByte(' ')
	}
	w.WriteString(text + "\n")
}

func fitsBlock(text string) bool {
	return strings.Contains(text, "\n") && strings.TrimSpace(text) != "" && isPrintable(text, "\n\t")
}

func (w *writer) block(text string, indent int, where position) {
	header := "|"
	if isWhite(text[0]) {
		header += "2"
	}
	if !strings.HasSuffix(text, "\n") {
		header += "-"
	} else if strings.HasSuffix(text, "\n\n") {
		header += "+"
	}
	w.scalar(header, where)
	margin := strings.Repeat(" ", indent)
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		if line != "" {
			w.WriteString(margin + line)
		}
		w.WriteByte('\n')
	}
}

func isPrintable(text, also string) bool {
	return utf8.ValidString(text) &&
		!strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) && !strings.ContainsRune(also, r) })
}

// Quote writes a string as a YAML scalar on one line, in quotes only if it needs them outside brackets.
func Quote(text string) string {
	kind, _ := resolve(text)
	// Other YAML readers take 2026-01-02 for a date and 1:30 for a number.
	dateOrTime := text != "" && isDigit(text[0]) && strings.ContainsAny(text, ":-") && strings.Trim(text, "0123456789:-+.TtZ ") == ""
	if kind != String || dateOrTime || text == "<<" || text == "=" || !isPrintable(text, "") ||
		strings.ContainsAny(text[:1], " -?:,[]{}#&*!|>'\"%@`") || strings.ContainsAny(text[len(text)-1:], " :") ||
		strings.Contains(text, ": ") || strings.Contains(text, " #") || strings.HasPrefix(text, "...") {
		return strconv.Quote(strings.ToValidUTF8(text, "\uFFFD"))
	}
	return text
}
