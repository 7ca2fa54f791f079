package manifest

import (
	"math/rand/v2"
	"strings"
	"testing"

	"haplab/internal/input/yaml"
	"haplab/internal/input/yaml/yamltest"

	k8syaml "sigs.k8s.io/yaml"
)

// checkSpan expects the range of the word HERE in the value of t to be the word in the text.
func checkSpan(t *testing.T, text string) {
	t.Helper()
	docs, diags := Parse(Source{Text: text}, Options{})
	if len(docs) == 0 {
		t.Fatalf("%q: %v", text, diags)
	}
	n := docs[len(docs)-1].Get("t")
	offset := strings.Index(n.Text, "HERE")
	at := n.Span(offset, offset+4)
	if !strings.HasPrefix(textAt(text, at), "HERE") || at.EndLine != at.Line || at.EndColumn != at.Column+4 {
		t.Errorf("%q: got %+v", text, at)
	}
}

func TestSpan(t *testing.T) {
	for _, text := range []string{
		"t: HERE", "t: é 😀 HERE # a", "t: a\n  b\n\n\n   c HERE\n", "t: 'it''s\n\n  ''HERE'''",
		`t: "\n\t\"\u00e9\x41\U0001F600 HERE\n"`, "t: \"a \\\n  \\ b\n  HERE\\\n  \"",
		"t: |\n  a\n\n     é HERE\n", "t: |2+ # c\n\n     a\n  HERE\n\n", "t: >-\n  a\n  b\n\n    c\n  HERE\n",
		"a: &a |\n  b HERE\nt: *a\n", "t: !!str &a\n  'a''HERE'\n", "? a\nt: |\n  b\n  HERE\n", "? é\nt: \"\\n\n HERE\"\n",
		`{"é": 1, "t": "\ud83d\ude00\/\n HERE"}`, `{"a": "` + strings.Repeat("é", 3000) + `", "t": "HERE"}`,
		"a: 1\r\n---\r\nt: |\r\n  a\r\n  HERE\r\n", "```yaml\n    t: |\n      a HERE\n```\n", "t: |\n\u00a0\u00a0a HERE\n",
	} {
		checkSpan(t, text)
	}
}

func TestSpanInWrittenStrings(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 2000 {
		parts := []string{" ", " ", "word", "é", yamltest.Pick(r, []string{"\n", "'", "\t", "\"\\", "\x01"}), yamltest.Pick(r, []string{"\n", "a: ", "b"})}
		value := map[string]any{"t": yamltest.Jumble(r, parts, 80) + "HERE" + yamltest.Jumble(r, parts, 5)}
		theirs, _ := k8syaml.Marshal(value)
		checkSpan(t, string(theirs))
		checkSpan(t, yaml.Marshal(value))
	}
}

func TestVerbatim(t *testing.T) {
	n, _ := Verbatim(Source{"in", "\uFEFFa\r\n é b\r\n\r\n"}, Options{})
	if at := n.Span(strings.Index(n.Text, "b"), 0); n.Text != "a\n é b\n" || at.String() != "in:2:4" {
		t.Errorf("got %q, %v", n.Text, at)
	}
}
