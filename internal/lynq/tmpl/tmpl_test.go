package tmpl

import (
	"slices"
	"strings"
	"testing"
	"time"

	"haplab/internal/input/gotemplate"
	"haplab/internal/protocol"
)

var row = map[string]string{"uid": "acme", "n": "4.9", "url": "https://a.example:8443/x"}

func newRenderer(limits protocol.Limits) *Renderer {
	return New(limits, func() time.Time { return time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC) })
}

func TestRender(t *testing.T) {
	for text, want := range map[string]any{
		`{{ .uid }}-web`:                                      "acme-web",
		`{{ printf "%p %#p" . (list 1) }}`:                    "0xc000000000 c000000000",
		`{{ .n | int }}`:                                      int64(4),
		`{{ "9007199254740993" | int }}`:                      int64(9007199254740993),
		`{{ true | int }}`:                                    int64(1),
		`{{ "x" | int }}`:                                     int64(0),
		`{{ .n | float }}`:                                    4.9,
		`{{ "Yes" | bool }}`:                                  true,
		`{{ "2" | bool }}`:                                    false,
		`{{ 2 | bool }}`:                                      true,
		`x{{ 2 | int }}`:                                      "x__LYNQ_TYPE_INT__2",
		`{{ .url | toHost }} {{ toHost "db:5" }}`:             "a.example db",
		`{{ repeat 70 "a" | trunc63 | len }}`:                 "63",
		`{{ sha1sum "a" | trunc 8 }}`:                         "86f7e437",
		`{{ (fromJson "{\"a\":[1]}").a }} {{ fromJson "{" }}`: "[1] map[]",
		`{{ index . "x" | default "a" }} {{ index . "x" }}`:   "a <no value>",
		`{{ now | date "2006-01-02 15" }} {{ now.Year }}`:     "2026-01-02 03 2026",
		`{{ dateInZone "15" now "Asia/Tokyo" }}`:              "12",
		`{{ range $i := until 5 }}{{ if eq $i 3 }}{{ break }}{{ end }}{{ $i }}{{ end }}`:                                    "012",
		`{{ $d := dict "c" 1 "a" 2 "d" 3 "b" 4 }}{{ keys $d }} {{ values $d }}`:                                             "[a b c d] [2 4 1 3]",
		`{{ or .uid (fail "not reached") }}`:                                                                                "acme",
		`{{ printf "%03d-%s" 7 .uid }} {{ seq 3 }}`:                                                                         "007-acme 1 2 3",
		`{{ $d := dict "a" 1 }}{{ $_ := merge $d (dict "b" 2) }}{{ $d }}`:                                                   "map[a:1 b:2]",
		`{{ $a := dict }}{{ $b := dict "x" $a }}{{ merge $a $b $b }}`:                                                       "map[x:map[x:map[]]]",
		`{{ regexReplaceAll "[^a-z]+" .url "-" }}`:                                                                          "https-a-example-x",
		`{{ (genSignedCert "a" nil nil 1 (genCA "ca" 1)).Cert | trunc 16 }}`:                                                "-----BEGIN CERTI",
		`{{ define "r" }}{{ if lt . 200 }}{{ template "r" add1 . }}{{ else }}{{ . }}{{ end }}{{ end }}{{ template "r" 1 }}`: "200",
	} {
		got, err := newRenderer(protocol.Limits{}).Render(text, row)
		if err != nil || Typed(got) != want {
			t.Errorf("%s: got %#v, %v; want %#v", text, Typed(got), err, want)
		}
	}
}

func TestErrors(t *testing.T) {
	const big = `{{ $s := repeat 100000 "a" }}`
	for _, c := range []struct {
		text    string
		cause   gotemplate.Cause
		message string
	}{
		{`{{ .uuid | default "a" }}`, gotemplate.Faulty, `no entry for key "uuid"; did you mean "uid"?`},
		{`{{ uper .uid }}`, gotemplate.Faulty, `did you mean "upper"?`},
		{`{{ _weigh 1 }}`, gotemplate.Faulty, "not defined"},
		{`{{ div 1 0 }}`, gotemplate.Faulty, "divide by zero"},
		{`{{ env "HOME" }}`, gotemplate.Refused, "environment"},
		{`{{ if false }}{{ "$HOME" | expandenv }}{{ end }}`, gotemplate.Refused, "environment"},
		{`{{ define "a" }}{{ getHostByName "localhost" }}{{ end }}`, gotemplate.Refused, "network"},
		{`{{ range 9000000000000 }}{{ end }}`, gotemplate.OverLimit, "step limit"},
		{`{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}`, gotemplate.OverLimit, "depth limit"},
		{`{{ define "a" }}{{ if . }}{{ template "a" sub . 1 }}{{ template "a" sub . 1 }}{{ end }}{{ end }}{{ template "a" 40 }}`, gotemplate.OverLimit, "step limit"},
		{`{{ $s := "a" }}{{ range 99 }}{{ $s = print $s $s }}{{ end }}`, gotemplate.OverLimit, "output limit"},
		{`{{ $s := "1" }}{{ range 999 }}{{ $s = now.Format (print $s $s) }}{{ end }}`, gotemplate.OverLimit, "output limit"},
		{`{{ $l := list }}{{ range 99 }}{{ $l = list $l $l }}{{ end }}`, gotemplate.OverLimit, "limit"},
		{big + `{{ range 99 }}{{ $s }}{{ end }}`, gotemplate.OverLimit, "output limit"},
		{big + `{{ range 99999 }}{{ $_ := upper $s }}{{ end }}`, gotemplate.OverLimit, "memory limit"},
		{`{{ $d := dict }}{{ $_ := set $d "d" $d }}`, gotemplate.OverLimit, "contains itself"},
		{big + `{{ $d := dict }}{{ $l := list }}{{ range 99 }}{{ $l = append $l $d }}{{ end }}{{ eq $l (set $d "a" $s) }}`, gotemplate.OverLimit, "output limit"},
		{`{{ repeat 9000000000 "ab" }}`, gotemplate.OverLimit, "output limit"},
		{`{{ until 9000000000 }}`, gotemplate.OverLimit, "output limit"},
		{`{{ untilStep 9223372036854775806 9223372036854775807 2 }}`, gotemplate.OverLimit, "output limit"},
		{`{{ seq 1 2 9000000000 }}`, gotemplate.OverLimit, "output limit"},
		{`{{ randAlpha 9000000000 }}`, gotemplate.OverLimit, "output limit"},
		{`{{ nindent 9000000000 "" }}`, gotemplate.OverLimit, "output limit"},
		{`{{ printf "%999999d" (until 9999) }}`, gotemplate.OverLimit, "output limit"},
		{`{{ printf "%*d" 999999 (until 9999) }}`, gotemplate.OverLimit, "output limit"},
		{`{{ fromJson (repeat 9999 "[") }}`, gotemplate.OverLimit, "limit"},
		{`{{ mustUniq (until 99999) }}`, gotemplate.OverLimit, "step limit"},
		{big + `{{ replace "" $s $s }}`, gotemplate.OverLimit, "output limit"},
		{big + `{{ join $s (until 9999) }}`, gotemplate.OverLimit, "output limit"},
		{big + `{{ wrapWith 1 $s $s }}`, gotemplate.OverLimit, "output limit"},
		{big + `{{ regexFindAll "a*b|a" $s -1 }}`, gotemplate.OverLimit, "step limit"},
		{`{{ range 999 }}{{ dateInZone "1" 0 "Europe/Berlin" }}{{ end }}`, gotemplate.OverLimit, "step limit"},
		{`{{ range 999 }}{{ genPrivateKey "rsa" }}{{ end }}`, gotemplate.OverLimit, "step limit"},
		{strings.Repeat(`{{ if "}}{{ end }}" }}`, 201), gotemplate.OverLimit, "nesting limit"},
		{`{{ if 1 }}` + strings.Repeat(`{{- else if 1 }}`, 201), gotemplate.OverLimit, "nesting limit"},
		{`{{ ` + strings.Repeat(`(`, 201), gotemplate.OverLimit, "nesting limit"},
	} {
		_, err := newRenderer(protocol.Limits{Steps: 50_000}).Render(c.text, row)
		if err == nil || err.Cause != c.cause || !strings.Contains(err.Message, c.message) {
			t.Errorf("%.100s: got %#v, want cause %d and %q", c.text, err, c.cause, c.message)
		}
	}
}

func TestErrorOffset(t *testing.T) {
	for text, want := range map[string]string{"a\nb {{ upper .x }}": ".x }}", "a\n{{ nope 1 }}": "nope 1 }}"} {
		if _, err := newRenderer(protocol.Limits{}).Render(text, row); err == nil || text[err.Offset:] != want {
			t.Errorf("%q: got %#v, want the offset of %q", text, err, want)
		}
	}
}

func TestUses(t *testing.T) {
	parsed, err := newRenderer(protocol.Limits{}).Parse(`{{ .a }}{{ index . "b" }}{{ with .c }}{{ .inner }}{{ $.d }}{{ end }}{{ uuidv4 }}`)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, use := range slices.Concat(parsed.Variables, parsed.Volatile) {
		names = append(names, use.Name)
	}
	if got := strings.Join(names, " "); got != "a b c d uuidv4" {
		t.Errorf("got %s", got)
	}
}

func FuzzRender(f *testing.F) {
	f.Add(`{{ if (eq .uid "}}") }}{{/* ( */}}{{ else if 1 }}{{ printf "%5d" 1 | repeat 2 }}{{ end }}`)
	f.Add(`{{ define "a" }}{{ range 3 }}{{ template "a" set (dict) "a" . }}{{ end }}{{ end }}{{ template "a" }}`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := newRenderer(protocol.Limits{Steps: 4000}).Render(text, row); err != nil && err.Offset > len(text) {
			t.Errorf("offset %d is outside the text", err.Offset)
		}
	})
}
