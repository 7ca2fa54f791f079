package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestRenderExplainsAndChecksObjects(t *testing.T) {
	schemas, err := filepath.Abs("../../schemas")
	if err != nil {
		t.Fatal(err)
	}
	inFolder(t, map[string]string{
		"config.yaml": "watchedResources: {s: {apiVersion: v1, resources: services, indexBy: [metadata.name], labelSelector: app=shop}}\n" +
			"haproxyConfig: {template: '# {{ len(resources.s.Fetch(\"api\")) }}'}\n",
		"resources.yaml": "apiVersion: v1\nkind: Service\nmetadata: {name: api}\nspce: {}\n",
	})
	got := haplab(t, "", "render", "-f", "config.yaml", "-r", "resources.yaml", "--schema-dir", schemas, "--explain")
	for _, want := range []string{"not in s: it has no label app", `s.Fetch("api") (config.yaml:2:`, "Service api is among the resources"} {
		if !strings.Contains(got.stdout, want) {
			t.Errorf("the report lacks %q:\n%s", want, got.stdout)
		}
	}
	if got.status != exitOK || !strings.Contains(got.stderr, "resources.yaml:4:1: warning: Service api: spce is not a field") {
		t.Errorf("got %+v", got)
	}
}
