package funcs

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	goyaml "go.yaml.in/yaml/v3"
)

func TestYAMLIsReadAsByGoYAML(t *testing.T) {
	for _, text := range []string{
		"[yes, on, n, true, FALSE, ~, '1', 1, 0x1f, 010, 1_000, 1.0, 1e3, .inf, 18446744073709551615, 1:30, !!str 2, !!binary aGk=]",
		"a: &a {p: 1, q: 2}\nb: &b {p: 3, r: 4}\nc: {q: 5, <<: [*a, *b]}\n", "on: |\n  a\n", "", "a: {<<: 1}", "a: 1\na: 2", "[a]: b",
	} {
		var data any
		want := "error"
		if goyaml.Unmarshal([]byte(text), &data) == nil {
			want = fmt.Sprintf("%v", data)
			for _, item := range asList(data) {
				want += fmt.Sprintf(" %T", item)
			}
		}
		got, err := render(`{%% v, err := parse_yaml(`+strconv.Quote(text)+`)
			if err != nil { show "error" } else { show sprintf("%v", v) }
			list, _ := v.([]any)
			for _, item := range list { show sprintf(" %T", item) } %%}`, &host{})
		if got != want || err != nil {
			t.Errorf("%q:\n got %s, %v\nwant %s", text, got, err, want)
		}
	}
}

func asList(data any) []any {
	list, _ := data.([]any)
	return list
}

func TestAStructIsWrittenInTheOrderOfItsFields(t *testing.T) {
	names := strings.Fields("Z Y2 X W V U T S R Q P O")
	got, err := render("{%% var v struct{"+strings.Join(names, ", ")+" int}; text, _ := marshalYAML(v); show text %%}", &host{})
	if want := strings.ToLower(strings.Join(names, ": 0\n")) + ": 0\n"; got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
