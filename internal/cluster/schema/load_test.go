package schema

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/watch/watchtest"
)

// definition is a CustomResourceDefinition of Widget with one schema for all its versions.
func definition(root string, versions ...string) string {
	for i, version := range versions {
		versions[i] = "{name: " + version + ", served: true, schema: {openAPIV3Schema: " + root + "}}"
	}
	return "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n" +
		"spec: {group: a.io, names: {kind: Widget, plural: widgets}, versions: [" + strings.Join(versions, ", ") + "]}\n"
}

func TestLoad(t *testing.T) {
	const bare = "{title: bare, x-kubernetes-group-version-kind: [{group: a.io, version: v1, kind: Widget}]}\n"
	first, second := definition("{title: first}", "v1", "v2"), definition("{title: second}", "v1")
	for _, c := range []struct {
		files  []string
		pasted string
		want   string
	}{
		{files: []string{first}, want: "v1:first v2:first"},
		{files: []string{first, second}, want: "v2:first v1:second"},
		{files: []string{first + "---\n" + bare}, want: "v2:first v1:bare"},
		{files: []string{"{apiVersion: v1, kind: List, items: [" + bare + "]}"}, want: "v1:bare"},
		{files: []string{"{apiVersion: v1, kind: Service}", ""}, want: ""},
		{files: []string{strings.Replace(first, "served: true", "served: false", 1)}, want: "v2:first"},
		{files: []string{first}, pasted: second, want: "v1:second"},
		{files: []string{first}, pasted: definition("{}"), want: "v1:first v2:first warning"},
		{files: []string{definition("{}")}, want: "error"},
		{files: []string{strings.Replace(first, "plural", "singular", 1)}, want: "error"},
		{files: []string{"type: object"}, want: "error"},
		{files: []string{"just text"}, want: "error"},
		{files: []string{"x-kubernetes-group-version-kind: [{kind: Widget}]"}, want: "error"},
		{files: []string{"a: ["}, want: "error"},
	} {
		var files []File
		for i, text := range c.files {
			files = append(files, File{Name: fmt.Sprint(i, ".yaml"), Text: text})
		}
		set, problems := new(Loader).Load(files, watchtest.Objects(t, c.pasted))
		var got []string
		for _, version := range set.Versions("widgets", "a.io") {
			got = append(got, fmt.Sprint(strings.TrimPrefix(version, "a.io/"), ":", set.Find(version, "widgets").Root["title"]))
		}
		for _, problem := range problems {
			got = append(got, string(problem.Severity))
			if problem.Severity == diag.Error && (problem.Class != diag.Config || !strings.Contains(problem.Message, "0.yaml")) {
				t.Errorf("%v does not name its file", problem)
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q and %q: got %v, want %s", c.files, c.pasted, got, c.want)
		}
	}
}

func TestPlurals(t *testing.T) {
	for kind, plural := range map[string]string{
		"Endpoints": "endpoints", "ConfigMap": "configmaps", "Ingress": "ingresses", "RatePolicy": "ratepolicies", "Gateway": "gateways",
	} {
		if !IsPluralOf(plural, kind) || PluralOf(kind) != plural || IsPluralOf(plural+"x", kind) || IsPluralOf(kind+"s", kind) {
			t.Errorf("%s and %s", kind, plural)
		}
	}
	if IsPluralOf("endpointslices", "Endpoints") || IsPluralOf("s", "") {
		t.Error("a wrong kind matches")
	}
}

func TestTheIndexNamesTheFilesOfAPlural(t *testing.T) {
	index, problems := BuildIndex(watchtest.Bundled(t, "*.json"))
	if got := Needed(index, "services", "gateways", "widgets"); problems != nil || !slices.Equal(got, []string{"gateways.gateway.networking.k8s.io.json", "services.json"}) {
		t.Errorf("got %v, %v", got, problems)
	}
}

func TestHasPath(t *testing.T) {
	set, _ := new(Loader).Load(watchtest.Bundled(t, "services.json"), nil)
	for path, want := range map[string]bool{"spec.ports.port": true, "metadata.labels.any": true, "spec.ports.nope": false, "spec.type.x": false} {
		if set.Find("v1", "services").HasPath(path) != want {
			t.Errorf("%s: want %t", path, want)
		}
	}
}

func BenchmarkLoadBundled(b *testing.B) {
	files := watchtest.Bundled(b, "*")
	for b.Loop() {
		new(Loader).Load(files, nil)
	}
}
