package yaml

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf8"

	goyaml "go.yaml.in/yaml/v3"
)

// Marshal writes the JSON form of a value as YAML, laid out as kubectl does it. What has no JSON form is written as null.
func Marshal(value any) string {
	const deepest = 10_000 // as for encoding/json
	var data any
	if text, err := json.Marshal(map[string]any{"": value}); err == nil {
		if docs, err := Values(string(text), Limits{Bytes: mostBytes, Depth: deepest}); err == nil {
			data = docs[0].(map[string]any)[""]
		}
	}
	var out strings.Builder
	encoder := goyaml.NewEncoder(&out)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	_ = encoder.Encode(withTabsQuoted(data)) // plain data always encodes, and a Builder takes all
	_ = encoder.Close()
	return out.String()
}

// withTabsQuoted changes data so that a string that begins with a tab is quoted. The library would write it as a block
// that no parser reads back.
func withTabsQuoted(data any) any {
	switch data := data.(type) {
	case string:
		if strings.HasPrefix(data, "\t") {
			return &goyaml.Node{Kind: goyaml.ScalarNode, Style: goyaml.DoubleQuotedStyle, Value: data}
		}
	case []any:
		for i, item := range data {
			data[i] = withTabsQuoted(item)
		}
	case map[string]any:
		for key, item := range data {
			data[key] = withTabsQuoted(item)
		}
	}
	return data
}

func isPrintable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) })
}

// Quote writes a string as a YAML scalar on one line, in quotes only if it needs them outside brackets.
func Quote(text string) string {
	kind, _ := resolve(text)
	// Other YAML readers take 2026-01-02 for a date and 1:30 for a number.
	dateOrTime := text != "" && isDigit(text[0]) && strings.ContainsAny(text, ":-") && strings.Trim(text, "0123456789:-+.TtZ ") == ""
	if kind != String || dateOrTime || text == "<<" || text == "=" || !isPrintable(text) ||
		strings.ContainsAny(text[:1], " -?:,[]{}#&*!|>'\"%@`") || strings.ContainsAny(text[len(text)-1:], " :") ||
		strings.Contains(text, ": ") || strings.Contains(text, " #") || strings.HasPrefix(text, "...") {
		return strconv.Quote(strings.ToValidUTF8(text, "\uFFFD"))
	}
	return text
}
