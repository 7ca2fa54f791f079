package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
)

// randomWork makes libraries that values switch by their file names, overrides, and objects, under names that collide.
func randomWork(random *rand.Rand) (files map[string]string, flags []string) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	files = map[string]string{}
	add := func(flag, name, text string) {
		name = pick("", "", "a/", "b/c/", "../up/") + name
		if _, taken := files["work/"+name]; !taken {
			files["work/"+name] = pick("", "\uFEFF", "---\n") + strings.ReplaceAll(text, "\n", pick("\n", "\r\n"))
			flags = append(flags, flag, name)
		}
	}
	add("-f", "base.yaml", `watchedResources:
  services: {apiVersion: v1, resources: services, indexBy: [metadata.namespace, metadata.name]}
haproxyConfig:
  template: |
    {{ render_glob "part-*" }}
    {% for _, s := range resources.services.List() %}{{ dig(s, "metadata", "namespace") }}/{{ dig(s, "metadata", "name") }} {% end %}
`)
	for i := range random.IntN(5) {
		name := pick("path-regex-last", "nginx-ingress", "ingress", "ssl", "config", "resources", "scenario")
		add("-f", name+".yaml", fmt.Sprintf("templateSnippets:\n  part-%d: {template: %s-%d}\n", random.IntN(3), name, i))
	}
	if random.IntN(3) > 0 {
		library := pick("pathRegexLast", "ingress", "ssl")
		add("-f", "values.yaml", fmt.Sprintf("controller:\n  templateLibraries:\n    %s: {enabled: %s}\n", library, pick("true", "false")))
	}
	for i := range random.IntN(4) {
		add("-r", pick("config", "web", "resources")+".yaml", fmt.Sprintf("apiVersion: v1\nkind: Service\nmetadata: {name: s%d}\n", i))
	}
	return files, append(flags, "-n", pick("shop", "blog"))
}

func renderedFiles(t *testing.T, args []string) map[string]string {
	t.Helper()
	got := haplab(t, "", append(args, "-ojson")...)
	var result struct{ Files map[string]string }
	if err := json.Unmarshal([]byte(got.stdout), &result); err != nil || len(result.Files) == 0 {
		t.Fatalf("%v: %+v", args, got)
	}
	return result.Files
}

func TestSharedAndReopenedWorkRendersTheSameBytes(t *testing.T) {
	for seed := range uint64(60) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			files, flags := randomWork(rand.New(rand.NewPCG(seed, 0)))
			placed := map[string]string{"work/.keep": ""}
			for name, text := range files {
				placed[strings.Replace(name, "work/../", "", 1)] = text
			}
			inFolder(t, placed)
			t.Chdir("work")
			want := renderedFiles(t, append([]string{"render"}, flags...))
			link := haplab(t, "", append([]string{"share"}, flags...)...)
			opened := haplab(t, link.stdout, "open", "-", "--out", "out")
			if opened.status != exitOK {
				t.Fatalf("%v: shared %+v, opened %+v", flags, link, opened)
			}
			if got := renderedFiles(t, strings.Fields(opened.stdout)[1:]); !maps.Equal(got, want) {
				t.Errorf("%v gave %q, but %s gives %q", flags, want, opened.stdout, got)
			}
		})
	}
}

func TestAProjectsOwnSchemasTravelInItsLink(t *testing.T) {
	inFolder(t, map[string]string{
		"haplab.yaml": "config: c.yaml\nresources: r.yaml\nschemas: [bundled, crds]",
		"c.yaml": "watchedResources: {w: {apiVersion: x.example/v1, resources: walls, indexBy: [metadata.name]}}\n" +
			"haproxyConfig: {template: '{{ w[0].spec.height }}'}",
		"r.yaml": "{apiVersion: x.example/v1, kind: Wall, metadata: {name: a}, spec: {height: 3}}",
		"crds/wall.yaml": `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: walls.x.example},
  spec: {group: x.example, scope: Cluster, names: {kind: Wall, plural: walls}, versions: [{name: v1, served: true, storage: true,
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {height: {type: integer}}}}}}}]}}`,
	})
	opened := haplab(t, haplab(t, "", "share").stdout, "open", "-", "--out", "out")
	if got := renderedFiles(t, strings.Fields(opened.stdout)[1:]); got["haproxy.cfg"] != "3\n" {
		t.Errorf("%s gives %q", opened.stdout, got)
	}
}

func TestAChartsProjectRendersTheSameFromItsLink(t *testing.T) {
	chart, err := filepath.Abs("../../testdata/charts/haptic")
	if err != nil {
		t.Fatal(err)
	}
	inFolder(t, map[string]string{
		"haplab.yaml": "chart: " + chart + "\nvalues: [values.yaml]\nnamespace: shop\nschemas: bundled",
		"values.yaml": "haproxyVersion: '3.1'",
	})
	want := renderedFiles(t, []string{"render"})
	opened := haplab(t, haplab(t, "", "share", "--keep-secrets").stdout, "open", "-", "--out", "out")
	command := strings.Replace(opened.stdout, "haptic-0.0.1.tgz", chart, 1)
	if got := renderedFiles(t, strings.Fields(command)[1:]); !maps.Equal(got, want) || !strings.Contains(command, "--values") {
		t.Errorf("%s gives %q, want %q", opened.stdout, got, want)
	}
}
