package main

import (
	"strings"
	"testing"
)

func TestMigrate(t *testing.T) {
	ingress := func(key string) string {
		return "kind: Ingress\nmetadata:\n  name: web\n  annotations:\n    nginx.ingress.kubernetes.io/" + key + ": \"\\e[2J\"\n"
	}
	inFolder(t, map[string]string{
		"supported.yaml":   ingress("canary"),
		"dropped.yaml":     ingress("server-snippet"),
		"broken.yaml":      ingress("canary") + "---\na: [\n",
		"wrong.yaml":       "resources: 5\n",
		"old/Chart.yaml":   "{name: haptic, version: 0.1.0}",
		"chart/Chart.yaml": "{name: haptic, version: 0.9.0}",
		"chart/table.yaml": `_migrationCoverage:
  - source: ingress-nginx
    detect: {ingressClasses: [nginx], annotationPrefixes: [nginx.ingress.kubernetes.io/]}
    annotations: {nginx.ingress.kubernetes.io/canary: {status: fails, note: Not in this chart.}}
`,
	})
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"-r supported.yaml", 0, "✓ 1 supported"},
		{"-r dropped.yaml", 1, `⊘ nginx.ingress.kubernetes.io/server-snippet: \x1b[2J (dropped.yaml:5)`},
		{"-r dropped.yaml -n shop -o markdown", 1, "| shop/web | nginx.ingress.kubernetes.io/server-snippet | dropped |"},
		{"-r dropped.yaml -o json", 1, `"checkedAnnotations": 1`},
		{"-r supported.yaml --chart chart", 2, "Not in this chart."},
		{"-r supported.yaml --chart old", 0, "the chart haptic 0.1.0 has no table"},
		{"-r supported.yaml --chart broken.yaml", 2, "the chart cannot be loaded"},
		{"-r broken.yaml", 2, "The report is incomplete"},
		{"-r missing.yaml -o json", 2, "cannot read it"},
		{"--project wrong.yaml", 2, "wrong.yaml:1"},
		{"-r - -f -", 2, "only once"},
		{"", 2, "with -r FILE"},
	} {
		got := haplab(t, "", strings.Fields("migrate "+c.args)...)
		if got.status != c.status || !strings.Contains(got.stdout+got.stderr, c.want) {
			t.Errorf("migrate %s: %+v, want status %d and %q", c.args, got, c.status, c.want)
		}
	}
}
