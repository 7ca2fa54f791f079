package manifest

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"haplab/internal/base/diag"
	"haplab/internal/input/yaml"
)

func TestProblemsAreNamedAtTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"a: 1\n---\nb:\n\tc: d\n":               "4:1: YAML does not allow a tab",
		"a:\n  b: c\n\td: e\n":                  "3:1: YAML does not allow a tab",
		"a: |\n  b\n\tc\n":                      "3:1: YAML does not allow a tab",
		"a:\n    b: 1\n  c: 2\n":                "3:3: the indentation of this line",
		"a: 1\n  b: 2\n":                        "2:3: this key continues the value above",
		"a: 1\nb\nc: 2\n":                       "2:1: expected `key: value`",
		"a: 1\nb:2\n":                           "2:1: a space must follow the colon",
		"a: b: c\n":                             "1:5: a value that contains `: `",
		"a: - b\n":                              "1:4: a list cannot begin",
		"a: 1\n- b\n":                           "2:1: a list item stands among",
		"a: \"b\nc: d\n":                        "1:4: this \" is never closed",
		"a: \"b\nc: \"d\"\n":                    "1:4: this \" is not closed on its line",
		"a: 'b' c\n":                            "1:8: unexpected \"c\"",
		"a: [b, c\nd: e\n":                      "1:4: this [ is not closed",
		"a: {b: c\nd: e\n":                      "1:4: this { is not closed",
		"a: [b, c\n":                            "1:4: this [ is never closed",
		"a: [b[0]]\n":                           "1:6: expected a comma or ]",
		"a: \"é\\.b\"\n":                        `1:6: \. is not a valid escape`,
		"host: *.example.com\n":                 "1:7: a string that starts with * needs quotes",
		"a: *b\n":                               "1:4: no anchor &b",
		"a: @b\n":                               "1:4: a string that starts with @",
		"a: | b\n":                              "1:4: the text of a | block begins",
		"a: |\n    b\n  c\n":                    "3:1: this line is indented less",
		"a: caf\xe9\n":                          "1:7: the byte 0xE9 is not UTF-8",
		"a: \x1b[1mb\n":                         "1:4: this is a terminal's colour code",
		"a: !{b}\n":                             "1:4: a string that starts with ! needs quotes",
		"a: &b c\nd: &e *b\n":                   "2:4: an alias takes no anchor",
		"a: ENC[AES256_GCM,data:AA,type:str]\n": "1:4: warning: this value is encrypted with SOPS",
		`{"type": "ADDED", "object": {"kind": "A"}}`:                "1:1: warning: this is a watch event",
		"# Source: a\na: b\nNOTES:\ncat <<EOF\n---\nkind: A\nEOF\n": "6:1: warning: this stands in the notes that Helm prints",
		"a: .inf\n":                                "1:4: Kubernetes cannot hold",
		"a: !!str b\nc: 1\n d: e\n":                "3:2: this key continues the value above",
		"{\n \"a\": 1,\n \"b\": \"c\"\n \"d\": 2}": "3:10: a comma is missing",
		"{\"items\": [{\"a\": 1}, {\"b\":":         "1:22: this { is never closed",
		"a: {{ .Values.b }}\n":                     "1:5: this is the source of a Helm chart",
		"{{- if .Values.on }}\na: b\n{{- end }}\n": "1:3: this is the source of a Helm chart",
		"a:\n  {{- include \"b\" . | nindent 2 }}": "2:5: this is the source of a Helm chart",
		"a: {{ b }}\n":                             "1:5: YAML takes the { of this template",
		"a: {% if b %}c{% end %}\n":                "1:5: YAML takes the { of this template",
		"NAME   AGE\ncart   1d\n":                  "1:1: this is kubectl's table",
		"```yaml\n  a: 1\n  b: 'c\n```\n":          "3:6: this ' is never closed",
		"a: 1\n---\nhello\n":                       "3:1: warning: expected a Kubernetes object",
		"a: web-{{ .Release.Name }}\n":             "1:4: warning: this value holds a Helm expression",
		"a: 0120\n":                                "1:4: warning: 0120 is the number 80",
		"a: 089\n":                                 "1:4: warning: 089 is the number 89",
		"a: 99999999999999999999\n":                "1:4: warning: \"99999999999999999999\" does not fit",
		"on: a\n":                                  "1:1: warning: the key on is a boolean",
		"a: !b c\n":                                "1:7: warning: YAML takes \"!b\" for a tag",
		"a: 1\nb: 2\na: 3\n":                       "3:1: warning: the key \"a\" is repeated",
		"kind: A\nkind: B\napiVersion: v1\n":       "2:1: warning: the key \"kind\" is repeated, and only its last value counts; is a `---`",
		"a: &a {b: 1}\nc: {b: 2, <<: *a}\n":        "2:5: warning: Kubernetes lets the << below override",
		"metadata: {annotations: {gzip: on}}\napiVersion: v1\nkind: A\n":     "1:32: warning: the annotation \"gzip\" is the boolean on",
		"metadata:\n  labels:\n    version: 1.10\napiVersion: v1\nkind: A\n": "3:14: warning: the label \"version\" is the number 1.10",
		"haproxyConfig: {template: a}\n":                                     "1:1: warning: this is a HAPTIC config",
	} {
		if _, diags := read(text); len(diags) != 1 || !strings.HasPrefix(diags[0].String(), "in:"+want) {
			t.Errorf("%q: got %q, want %q", text, diags, want)
		}
	}
}

func TestUnsurprisingTextHasNoWarning(t *testing.T) {
	for _, text := range []string{"", "# a\n", "defaultMode: 0644\n", "a: {b: [0, 0.5, 0x10, '0120']}\n", "a: &a {b: 1}\nc: {<<: *a, b: 2}\n", "a: '{{ .uid }}'\n"} {
		if _, diags := read(text); len(diags) > 0 {
			t.Errorf("%q: %v", text, diags)
		}
	}
}

func TestBrokenPartsDoNotHideOthers(t *testing.T) {
	for _, text := range []string{
		"a: [\n---\n" + firstClean + "---\nb: '\n",
		"kind: List\nitems:\n- a: b: c\n" + asItem(firstClean) + "- b: '\n",
		`{"kind": "List", "items": [{"a": ,,}, ` + firstJSON + `, {"b": "\q"}]}`,
	} {
		if objects, diags := read(text); len(objects.Items) != 1 || len(diags) != 2 {
			t.Errorf("%q: %d objects, %v", text, len(objects.Items), diags)
		}
	}
}

func TestLimits(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := 1; i < 70; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	nested := func(n int, inner string) string { return strings.Repeat("[", n) + inner + strings.Repeat("]", n) }
	for _, c := range []struct {
		text   string
		limits yaml.Limits
		want   string
	}{
		{"a: " + nested(199, ""), yaml.Limits{}, ""},
		{"a: " + nested(200, ""), yaml.Limits{}, "limit of 200 levels"},
		{"a: " + nested(200, ""), yaml.Limits{Depth: 201}, ""},
		{strings.Repeat("- ", 100000), yaml.Limits{}, "limit of 200 levels"},
		{"a: !!seq " + nested(100000, ""), yaml.Limits{}, "limit of 200 levels"},
		{"a: &a " + nested(150, "") + "\nb: " + nested(150, "*a"), yaml.Limits{}, "limit of 200 levels"},
		{bomb, yaml.Limits{}, "aliases expand to more than the limit"},
		{"? a\n" + bomb, yaml.Limits{}, "aliases expand to more than the limit"},
		{strings.Repeat("a: &a [1, 2]\nb: *a\n---\n", 4), yaml.Limits{Aliased: 10}, "limit of 10 values"},
		{strings.Repeat("\n", 8<<20+1), yaml.Limits{}, "limit of 8388608 lines"},
		{strings.Repeat(`{"":1}`, 1<<19+1), yaml.Limits{}, "limit of 524288 documents"},
		{"a: 123456\n", yaml.Limits{Bytes: 9}, "size limit of 9 bytes"},
	} {
		opt := Options{Limits: c.limits}
		_, ofTrees := Parse(Source{Text: c.text}, opt)
		_, ofObjects := new(Reader).Read([]Source{{Text: c.text}}, opt)
		for _, diags := range []diag.List{ofTrees, ofObjects} {
			if diags.HasErrors() != (c.want != "") || !strings.Contains(fmt.Sprint(diags), c.want) {
				t.Errorf("%.40q: got %v, want %q", c.text, diags, c.want)
			}
		}
	}
}

func TestRepeatedFlawsAreCutShort(t *testing.T) {
	if objects, diags := read(strings.Repeat("a: 010\n---\n", 500)); len(objects.Items) != 500 || len(diags) != yaml.MostReported+1 {
		t.Errorf("%d objects, %d diagnostics", len(objects.Items), len(diags))
	}
}

func TestValuesReportsTheLine(t *testing.T) {
	_, err := yaml.Values("a: 1\n---\nb: 'c\n", yaml.Limits{})
	if syntax, ok := errors.AsType[*yaml.SyntaxError](err); !ok || syntax.Line != 3 || syntax.Column != 4 {
		t.Errorf("got %v", err)
	}
}
