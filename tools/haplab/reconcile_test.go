package main

import (
	"strings"
	"testing"
)

func TestReconcile(t *testing.T) {
	inFolder(t, map[string]string{
		"form.yaml":  `deployments: [{id: web, ignoreFields: [$.spec.replicas], spec: {replicas: 3}}]`,
		"live.yaml":  `{apiVersion: apps/v1, kind: Deployment, metadata: {name: acme-web}, spec: {replicas: 5}}`,
		"steps.yaml": `steps: [{patch: {kind: Deployment, name: acme-web, merge: {spec: {replicas: 7}}}, manager: "hpa\e[2J"}]`,
		"env.yaml":   `configMaps: [{id: c, spec: {data: {a: '{{ env "HOME" }}'}}}]`,
	})
	const call = "reconcile -f form.yaml -r live.yaml --set uid=acme"
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{call, exitOK, "kept spec.replicas 3 5 5 lynq-operator"},
		{call + " --scenario steps.yaml", exitOK, `kept spec.replicas 3 7 7 hpa\x1b[2J, lynq-operator`},
		{call + " -o yaml", exitOK, "spec: replicas: 5"},
		{call + " -o json", exitOK, `"state": "kept"`},
		{call + " --set uid", exitUsage, "KEY=VALUE"},
		{"reconcile -f env.yaml", exitFailed, `env.yaml:1:43: entry "c": template: function "env" is refused`},
		{"render -f form.yaml", exitFailed, "haplab reconcile"},
	} {
		got := haplab(t, "", strings.Fields(c.args)...)
		if said := strings.Join(strings.Fields(got.stdout+got.stderr), " "); got.status != c.status || !strings.Contains(said, c.want) {
			t.Errorf("haplab %s: %+v, want status %d and %q", c.args, got, c.status, c.want)
		}
	}
}
