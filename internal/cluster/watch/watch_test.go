package watch

import (
	"fmt"
	"strings"
	"testing"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/watch/watchtest"
)

var read = watchtest.Objects

func bundled(t testing.TB) *schema.Set {
	set, _ := new(schema.Loader).Load(watchtest.Bundled(t, "[cis]*"), nil)
	return set
}

// fill resolves a config's watches and syncs new stores.
func fill(t testing.TB, cfg, resources string, set *schema.Set) (*Stores, diag.List) {
	t.Helper()
	watches, _, problems := Resolve(watchtest.Config(t, cfg), set, Options{})
	stores := &Stores{}
	return stores, append(problems, stores.Sync(watches, read(t, resources), "")...)
}

// services is a config with one watch, "s", that has these further lines.
func services(lines ...string) string {
	if !strings.Contains(strings.Join(lines, ""), "indexBy") {
		lines = append(lines, "indexBy: [metadata.namespace, metadata.name]")
	}
	return "watchedResources:\n  s:\n    apiVersion: v1\n    resources: services\n    " + strings.Join(lines, "\n    ")
}

func TestVersionChoice(t *testing.T) {
	set := bundled(t)
	for _, c := range []struct {
		entry    string
		set      *schema.Set
		validate bool
		want     string
	}{
		{"resources: ingresses, apiVersions: [a/v2, networking.k8s.io/v1]", nil, true, "a/v2 untyped []"},
		{"resources: ingresses, apiVersions: [a/v2, networking.k8s.io/v1]", set, false, "networking.k8s.io/v1 typed []"},
		{"resources: ingresses, apiVersion: extensions/v1beta1", set, false, "extensions/v1beta1 untyped [warning]"},
		{"resources: ingresses, apiVersion: networking.k8s.io/v2, optional: true", set, false, "removed [info]"},
		{"resources: widgets, apiVersion: a/v1, optional: true", set, false, "a/v1 untyped []"},
		{"resources: widgets, apiVersion: a/v1, optional: true", set, true, "removed [info]"},
		{"resources: widgets, apiVersion: a/v1", set, true, "a/v1 untyped [warning]"},
		{"resources: nodes, apiVersion: v1, namespaces: [a]", nil, false, "v1 untyped [error warning]"},
	} {
		cfg := watchtest.Config(t, "watchedResources: {w: {indexBy: [metadata.namespace], "+c.entry+"}}")
		watches, removed, problems := Resolve(cfg, c.set, Options{Validate: c.validate})
		got, severities := "removed", []diag.Severity{}
		if removed == nil {
			got = watches[0].APIVersion + " " + string(watches[0].Type.State)
		}
		for _, problem := range problems {
			severities = append(severities, problem.Severity)
		}
		if got = fmt.Sprint(got, " ", severities); got != c.want {
			t.Errorf("%s, validate %t: got %s, want %s", c.entry, c.validate, got, c.want)
		}
	}
}

const cart = `apiVersion: v1
kind: Service
metadata:
  name: cart
  namespace: mall
  labels: {mall.example/tier: gold}
  annotations: {a.io/note: x}
spec:
  type: ClusterIP
  selector: {a.io/app: cart}
  ports: [{port: 80, name: http}]
`

// Each mistake gets one diagnostic that holds the right spelling, and its fix leaves nothing to complain of.
func TestMistakenPathsAreRespelt(t *testing.T) {
	const tier = `metadata.labels.mall\.example/tier`
	for _, c := range []struct {
		line, right string
		needsSchema bool
	}{
		{line: `indexBy: [metadata.labels.mall.example/tier]`, right: tier},
		{line: `indexBy: ["metadata.labels.mall.example/tier"]`, right: tier},
		{line: `indexBy: ["metadata.labels['mall.example/tier']"]`, right: tier},
		{line: `indexBy: ['metadata.labels["mall.example/tier"]']`, right: tier},
		{line: `indexBy: ['metadata.labels.mall\\.example/tier']`, right: tier},
		{line: `indexBy: [/metadata/labels/mall.example~1tier]`, right: tier},
		{line: `indexBy: [/metadata/labels/mall.example/tier]`, right: tier},
		{line: `indexBy: [/spec/ports/0/port]`, right: "spec.ports[0].port"},
		{line: `indexBy: [$.metadata.name]`, right: "metadata.name"},
		{line: `indexBy: ["{.spec.ports[0].port}"]`, right: "spec.ports[0].port"},
		{line: `indexBy: [spec.selector.a.io/app]`, right: `spec.selector.a\.io/app`},
		{line: `indexBy: [spec.ports.port]`, right: "spec.ports[*].port"},
		{line: `indexBy: [spec.ports.0.port]`, right: "spec.ports[0].port"},
		{line: `indexBy: [metadata.namepsace]`, right: "metadata.namespace", needsSchema: true},
		{line: `fieldSelector: metadata.labels.mall.example/tier=gold`, right: tier},
		{line: `fieldSelector: spec.selector.a.io/app=cart`, right: `spec.selector.a\.io/app`},
		{line: `fieldSelector: spec.type==ClusterIP`, right: "spec.type=ClusterIP"},
		{line: `fieldSelector: spec.type="ClusterIP"`, right: "spec.type=ClusterIP"},
		{line: `ignoreFields: [metadata.annotations.a.io/note]`, right: "metadata.annotations['a.io/note']"},
		{line: `ignoreFields: [metadata.annotations.a\.io/note]`, right: "metadata.annotations['a.io/note']"},
		{line: `ignoreFields: [/metadata/annotations]`, right: "metadata.annotations"},
		{line: `ignoreFields: [$.spec]`, right: "spec"},
		{line: `ignoreFields: ["spec.ports[0].name"]`, right: "spec.ports[*].name"},
		{line: `ignoreFields: [spec.ports.name]`, right: "spec.ports[*].name", needsSchema: true},
	} {
		for _, set := range []*schema.Set{bundled(t), nil} {
			if c.needsSchema && set == nil {
				continue
			}
			cfg := services(c.line)
			_, problems := fill(t, cfg, cart, set)
			if len(problems) != 1 || !strings.HasSuffix(problems[0].Message, "write `"+c.right+"`") || problems[0].Line != 5 {
				t.Errorf("%s: got %v, want %s", c.line, problems, c.right)
				continue
			}
			watchtest.Apply(t, problems[0].Fixes, &cfg, nil)
			if stores, problems := fill(t, cfg, cart, set); problems != nil || stores.Store("s").Len() != 1 {
				t.Errorf("%s, fixed:\n%s\n%v", c.line, cfg, problems)
			}
		}
	}
}

func TestWarningsWithoutARespelling(t *testing.T) {
	for want, lines := range map[string][]string{
		"`spec.type` finds nothing, so no object enters the store: the field is trimmed by `spec`": {"indexBy: [spec.type]", "ignoreFields: [spec]"},
		"trimmed by `spec.ports[*].port`": {"fieldSelector: spec.ports[0].port=80", "ignoreFields: ['spec.ports[*].port']"},
		"no operator but =":               {"fieldSelector: spec.type!=NodePort"},
		`the whole of "a,b=c"`:            {"fieldSelector: spec.type=a,b=c"},
		"must end in a key":               {"ignoreFields: ['spec.ports[*]']"},
	} {
		if _, problems := fill(t, services(lines...), cart, bundled(t)); len(problems) != 1 || !strings.Contains(problems[0].Message, want) {
			t.Errorf("%v: got %v, want %s", lines, problems, want)
		}
	}
}

func TestAnOptionalIndexedFieldGetsNoWarningBesideAWiderStore(t *testing.T) {
	cfg := services("indexBy: [spec.externalName]") + "\n  all: {apiVersion: v1, resources: services, indexBy: [metadata.name]}"
	if stores, problems := fill(t, cfg, cart, bundled(t)); problems != nil || stores.Store("s").Len() != 0 {
		t.Errorf("got %v", problems)
	}
}

func TestObjectsWithoutANamespace(t *testing.T) {
	var resources strings.Builder
	for i := range 30 {
		fmt.Fprintf(&resources, "---\n{apiVersion: v1, kind: Service, metadata: {name: s%d}}\n", i)
	}
	resources.WriteString("---\n{apiVersion: v1, kind: Node, metadata: {name: n1}}\n")
	stores, problems := fill(t, services()+"\n  nodes: {apiVersion: v1, resources: nodes, indexBy: [metadata.name]}", resources.String(), nil)
	if len(problems) != 1 || !strings.Contains(problems[0].Message, "Service s0, like 29 more after it, is left out") {
		t.Errorf("got %v", problems)
	}
	objects := read(t, resources.String())
	problems = stores.Sync(stores.Watches(), objects, "mall")
	if problems != nil || stores.Store("s").List().Child("mall").Len() != 30 || stores.Store("nodes").List().Entries()[0].Namespace != "" {
		t.Errorf("with a default namespace: %v", problems)
	}
	if metadata, _ := objects[0].Data["metadata"].(map[string]any); metadata["namespace"] != nil {
		t.Error("the pasted object was changed")
	}
}
