package engine

import (
	"strings"
	"testing"

	"haplab/internal/base/diag"
)

func TestAFindingPointsAtWhatWroteItsWord(t *testing.T) {
	// Guillemets stand around the finding in the output, and around its place in the template.
	for template, output := range map[string]string{
		"  use_backend x if { «hdrr»(host) a }":                  "use_backend x if { «hdrr»(host) a }",
		"http-request set-header é %[path,«lowr»]":               "http-request set-header é %[path,«lowr»]",
		"use_backend api if «api»":                               "use_backend api if «api»",
		"use_backend «api» if api":                               "use_backend «api» if api",
		`server {{ "chekc" }} {{ ip }}:80 «chekc»`:               "server chekc 10.0.0.1:80 «chekc»",
		"server {{ name }} {{ ip }}:80 weight «{{ w }}» check":   "server a 10.0.0.1:80 weight «300» check",
		"{% if a %}default_backend «shop_{{ name }}»{% end %}":   "default_backend «shop_a»",
		"acl a path_reg «{{ pattern }}» # a":                     "acl a path_reg «(» # a",
		"http-request deny if { nbsrv(«{{ name }}») 0 } {# a #}": "http-request deny if { nbsrv(«a») 0 }",
		"{{ a }} {{ b }} {{ c }} {{ d }}":                        "a «b» c d",
	} {
		before, rest, _ := strings.Cut(output, "«")
		word, after, _ := strings.Cut(rest, "»")
		line := strings.NewReplacer("«", "", "»", "").Replace(template)
		var d diag.Diagnostic
		narrow(&d, line, markedLine{before, word, after}, "near")
		got, runes := line, []rune(line)
		if d.Column > 0 {
			got = string(runes[:d.Column-1]) + "«" + string(runes[d.Column-1:d.EndColumn-1]) + "»" + string(runes[d.EndColumn-1:])
		}
		if got != template {
			t.Errorf("got %s, want %s", got, template)
		}
		if spelled := strings.Contains(template, "«"+word+"»"); spelled != (len(d.Fixes) == 1) {
			t.Errorf("%s has the fixes %v", template, d.Fixes)
		}
	}
}
