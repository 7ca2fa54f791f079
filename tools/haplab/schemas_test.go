package main

import (
	"strings"
	"testing"
)

const poolsAndServices = `watchedResources:
  pools: {apiVersion: acme.test/v1, resources: poolen, indexBy: [metadata.name]}
  services: {apiVersion: v1, resources: services, indexBy: [metadata.name]}
haproxyConfig:
  template: '# {% for _, p := range pools %}{{ p.metadata.name }} {{ p.spec.size }} {{ dig(p.spec.next, "size") }}{% end %}{% for _, s := range services %}{{ s.spec.clusterIP }}{% end %}'
`

// poolsOpenAPI has the form of an API server's answer.
const poolsOpenAPI = `{"openapi": "3.0.0", "paths": {"/apis/acme.test/v1/poolen": {"get": {"x-kubernetes-action": "list",
  "x-kubernetes-group-version-kind": {"group": "acme.test", "version": "v1", "kind": "Pool"}}}},
"components": {"schemas": {
  "Meta": {"type": "object", "properties": {"name": {"type": "string"}}},
  "Spec": {"type": "object", "properties": {"size": {"type": "integer"}, "next": {"$ref": "#/components/schemas/Spec"}}},
  "Pool": {"type": "object", "x-kubernetes-group-version-kind": [{"group": "acme.test", "version": "v1", "kind": "Pool"}], "properties": {
    "metadata": {"allOf": [{"$ref": "#/components/schemas/Meta"}], "default": {}}, "spec": {"$ref": "#/components/schemas/Spec"}}}}}}`

func TestSchemaSources(t *testing.T) {
	inFolder(t, map[string]string{
		"config.yaml":     poolsAndServices,
		"pool.yaml":       "{apiVersion: acme.test/v1, kind: Pool, metadata: {name: a}, spec: {size: 3, next: {size: 4}}}",
		"acme/v1.json":    poolsOpenAPI,
		"broken/v1.json":  strings.Replace(poolsOpenAPI, `"Meta": `, `"Other": `, 1),
		"index/root.json": `{"paths": {"api/v1": {"serverRelativeURL": "/openapi/v3/api/v1"}}}`,
		"core/service.yaml": "{x-kubernetes-group-version-kind: [{version: v1, kind: Service}], type: object, " +
			"properties: {spec: {type: object, properties: {clusterIP: {type: string}}}}}",
	})
	for _, c := range []struct {
		flags, want string
		status      int
	}{
		{"--schema-dir acme --schema-dir core", "# a 3 4", 0},
		{"--schema-dir acme --bundled-schemas", "# a 3 4", 0},
		{"--schema-dir acme", "use --bundled-schemas", 1},
		{"--bundled-schemas --schema-dir broken", `broken/v1.json has $ref "#/components/schemas/Meta" at "metadata"`, 1},
		{"--schema-dir index", "index/root.json: this is OpenAPI v2, or the index of v3", 1},
	} {
		got := haplab(t, "", strings.Fields("render -f config.yaml -r pool.yaml "+c.flags)...)
		if got.status != c.status || !strings.Contains(got.stdout+got.stderr, c.want) {
			t.Errorf("%s: want status %d and %q, got %+v", c.flags, c.status, c.want, got)
		}
	}
}

func TestALinkCarriesCompletion(t *testing.T) {
	inFolder(t, map[string]string{"config.yaml": "haproxyConfig: {template: '# none'}"})
	link := haplab(t, "", "share", "-f", "config.yaml", "--complete").stdout
	if got := haplab(t, "", "open", strings.TrimSpace(link), "--out", "opened"); !strings.Contains(got.stdout+got.stderr, " --complete") {
		t.Errorf("got %+v", got)
	}
}
