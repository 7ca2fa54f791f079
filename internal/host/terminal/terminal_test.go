package terminal

import (
	"encoding/json"
	"strings"
	"testing"

	"haplab/internal/base/diag"
)

func TestSafe(t *testing.T) {
	for text, want := range map[string]string{
		"plain\ttext é\n":    "plain\ttext é\n",
		"\x1b]0;title\a":     `\x1b]0;title\x07`,
		"a\u009b2Jb":         `a\u009b2Jb`,
		"over\rwritten":      `over\x0dwritten`,
		"HTTP/1.0 503\r\n":   "HTTP/1.0 503\r\n",
		"bad \x9b \ufffd ok": `bad \x9b ` + "\ufffd ok",
		"\u202egnp.exe":      `\u202egnp.exe`,
	} {
		if got := Safe(text); got != want {
			t.Errorf("Safe(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestSafeJSONKeepsTheValue(t *testing.T) {
	const want = "\x1b \x7f \u009b \u202e"
	encoded, _ := json.Marshal(want)
	text := SafeJSON(string(encoded))
	var got string
	if err := json.Unmarshal([]byte(text), &got); err != nil || got != want || Safe(text) != text {
		t.Errorf("%q stands for %q (%v)", text, got, err)
	}
}

func TestPrint(t *testing.T) {
	printer := Printer{Texts: map[string]string{
		"a":   "one\n\t名 \x1b typo here\n",
		"big": strings.Repeat("x", 1000) + "!" + strings.Repeat("y", 1000),
	}}
	for _, test := range []struct {
		name string
		d    diag.Diagnostic
		want string
	}{
		{
			"marker under tabs, wide characters and escapes",
			diag.Diagnostic{Place: diag.Place{File: "a", Line: 2, Column: 6, EndLine: 2, EndColumn: 10}},
			"a:2:6: m\n  2 | \t名 \\x1b typo here\n    | \t        ^~~~\n",
		},
		{
			"long line",
			diag.Diagnostic{Place: diag.Place{File: "big", Line: 1, Column: 1001}},
			"big:1:1001: m\n  1 | …" + strings.Repeat("x", 80) + "!" + strings.Repeat("y", 79) + "…\n    | " + strings.Repeat(" ", 81) + "^\n",
		},
		{
			"line past the end, with a chain",
			diag.Diagnostic{Place: diag.Place{File: "a", Line: 9}, Chain: []diag.Frame{{Name: "macro M", Place: diag.Place{File: "a", Line: 1}}}},
			"a:9: m\n  in macro M, from a:1\n",
		},
	} {
		var got strings.Builder
		test.d.Severity, test.d.Message = diag.Error, "m"
		printer.Print(&got, test.d)
		if got.String() != test.want {
			t.Errorf("%s:\n%s\nwant:\n%s", test.name, got.String(), test.want)
		}
	}
}
