package main

import (
	"os"
	"strings"
	"testing"
)

func TestValidate(t *testing.T) {
	inFolder(t, map[string]string{
		"base.yaml": `
haproxyConfig: {template: '# {{ render "names" }}'}
templateSnippets:
  names: {template: '{{ []any{"b", "a"} | sort_by([]string{"$"}) | join(",") }}'}`,
		"tests.yaml": `
validationTests:
  good: {assertions: [{type: contains, pattern: "a,b"}]}
  ../bad: {description: "\e[2J", assertions: [{type: contains, pattern: c}]}`,
	})
	const both = "validate -f base.yaml -f tests.yaml "
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{both, exitFailed, "Tests: 1 passed, 1 failed, 2 total"},
		{both + "--workers 1", exitFailed, `\x1b[2J`},
		{both + "--test good", exitOK, "✓ good"},
		{both + "--test goood", exitFailed, `did you mean "good"?`},
		{both + "-o json", exitFailed, "\n  \"failedTests\": 1,"},
		{both + "-o yaml", exitFailed, "\nfailedTests: 1\n"},
		{both + "--verbose", exitFailed, "Target: haproxy.cfg (6 bytes)"},
		{both + "--dump-rendered", exitFailed, "### good: haproxy.cfg\n# a,b\n"},
		{both + "--dump-merged", exitOK, "\nvalidationTests:\n"},
		{both + "--trace-templates", exitFailed, "Rendered haproxy.cfg in"},
		{both + "--profile-includes", exitFailed, " 2  names\n"},
		{both + "--debug-filters", exitFailed, "sort_by $: "},
		{both + "--haproxy ./missing", exitFailed, "missing"},
		{both + "--snapshot-dir out", exitFailed, "Tests:"},
		{"validate -f base.yaml", exitFailed, "no validationTests"},
		{"validate -f tests.yaml", exitFailed, "haproxyConfig.template is required"},
	} {
		if got := haplab(t, "", strings.Fields(c.args)...); got.status != c.status || !strings.Contains(got.stdout+got.stderr, c.want) {
			t.Errorf("haplab %s: %+v, want %q", c.args, got, c.want)
		}
	}
	const component = `watchedResources: {a: {apiVersion: v1, resources: services, indexBy: [metadata.name]}}
templateSnippets: {each: {requires: [a], incremental: {source: a}, template: x}}
haproxyConfig: {template: '{{ render "each" }}'}
validationTests: {t: {fixtures: {a: [{metadata: {name: s}}]}, assertions: [{type: contains, pattern: x}]}}
`
	if got := haplab(t, component, "validate", "-f", "-", "--profile-includes"); !strings.Contains(got.stdout, " 1  each\n") {
		t.Errorf("the profile lacks the component: %+v", got)
	}
	for _, path := range []string{"out/good/haproxy.cfg", "out/%..%2Fbad/haproxy.cfg"} {
		if text, err := os.ReadFile(path); string(text) != "# a,b\n" {
			t.Errorf("%s: %q, %v", path, text, err)
		}
	}
}
