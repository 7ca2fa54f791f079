package chart

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"haplab/internal/base/plain"
	"haplab/internal/protocol"
)

var helm = flag.String("helm", "", "record the expected outputs again with the Helm program at this path")

const charts = "../../../testdata/charts/"

func folderOf(t testing.TB, name string) Files {
	t.Helper()
	files, err := ReadFolder(os.DirFS(charts + name))
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func requestFor(files Files, values ...string) *protocol.Request {
	request := &protocol.Request{Op: protocol.RunChart, Install: protocol.Install{Folder: true, Manifest: true}}
	for _, name := range plain.Keys(files) {
		request.Resources = append(request.Resources, protocol.File{Name: name, Text: files[name]})
	}
	for _, text := range values {
		request.Config = append(request.Config, protocol.File{Name: "v.yaml", Text: text})
	}
	return request
}

// oneTemplate is a chart with nothing else.
func oneTemplate(text string) Files {
	return Files{"Chart.yaml": "{apiVersion: v2, name: c, version: 1.0.0}", "templates/t.yaml": text}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// The recorded outputs are those of Helm 4.2.0.
func TestMatchesHelm(t *testing.T) {
	for name, c := range map[string]struct {
		values []string
		flags  []string
		change func(*protocol.Request)
	}{
		"defaults":  {},
		"overrides": {values: []string{"overrides"}},
		"release": {
			values: []string{"overrides", "later"},
			flags:  []string{"--name-template", "edge", "-n", "web", "--api-versions", "example.com/v1/Widget", "--kube-version", "1.37.1"},
			change: func(r *protocol.Request) {
				r.Install.Release, r.Namespace = "edge", "web"
				r.Install.APIVersions, r.Install.KubeVersion = []string{"example.com/v1/Widget"}, "1.37.1"
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			request, args := requestFor(folderOf(t, "features")), append([]string{"template", charts + "features"}, c.flags...)
			for _, values := range c.values {
				path := charts + "recorded/" + values + ".values.yaml"
				request.Config, args = append(request.Config, protocol.File{Name: values, Text: readFile(t, path)}), append(args, "-f", path)
			}
			recorded := filepath.Join(charts, "recorded", name+".txt")
			if *helm != "" {
				command := exec.Command(*helm, args...)
				command.Stderr = os.Stderr
				output, err := command.Output()
				if err != nil || os.WriteFile(recorded, output, 0o644) != nil {
					t.Fatal(err)
				}
			}
			if c.change != nil {
				c.change(request)
			}
			result := new(Session).Answer(request)
			want := strings.Split(readFile(t, recorded), "\n")
			got := strings.Split(result.Manifest, "\n")
			for i := range min(len(got), len(want)) {
				if got[i] != want[i] {
					t.Fatalf("line %d:\n got %s\nwant %s\n%v", i+1, got[i], want[i], result.Diagnostics)
				}
			}
			if len(got) != len(want) {
				t.Errorf("got %d lines, want %d", len(got), len(want))
			}
		})
	}
}

func wantFirst(t *testing.T, result *Result, want string) {
	t.Helper()
	if len(result.Diagnostics) == 0 || !strings.HasPrefix(result.Diagnostics[0].String(), want) {
		t.Errorf("got %q, want %q", result.Diagnostics, want)
	}
}

func TestErrorsInValues(t *testing.T) {
	features, session := folderOf(t, "features"), &Session{}
	for values, want := range map[string]string{
		"parts:\n  enabeld: true":                       `v.yaml:2:3: the chart has no value parts.enabeld; did you mean "enabled"?`,
		"\nreplicas: 0":                                 "v.yaml:2:11: the chart's schema refuses replicas: minimum: got 0, want 1",
		"parts: {enabled: 'no'}":                        "v.yaml:1:18: the chart's schema refuses parts.enabled: got string, want boolean",
		"nested:\n  list: [a, {}]":                      "v.yaml:2:13: the chart's schema refuses nested.list.1: got object, want string; got object, want integer",
		"name: null":                                    "v.yaml:1:1: the chart's schema refuses the values: missing property 'name'",
		"data: {typo: 1}":                               "v.yaml:1:8: the chart has no value data.typo",
		"name: ''":                                      "features/templates/values.yaml:4:14: the chart refuses these values: name must be set",
		"name: forbidden\nparts: {enabled: yes}":        "v.yaml:2:18: the chart refuses these values: parts.enabled cannot go with that name",
		"greeting: '{{ uper 1 }}'":                      `features/templates/functions.yaml:2:9: the chart fails: in the template "{{ uper 1 }}": function "uper" not defined; did you mean "upper"?`,
		"greeting: '{{ include \"helpers.shout\" 1 }}'": "features/charts/helpers/templates/_helpers.tpl:1:39: the chart fails: wrong type for value",
		"part: 1":                                       "the value part belongs to the subchart of that name",
		"- a":                                           "v.yaml:1:1: Helm values are a mapping, but this is a list",
		"a: [":                                          "v.yaml:1:",
		"apiVersion: v1\nkind: Service\nmetadata: {}": "v.yaml:1:1: this is a Service, not Helm values",
	} {
		wantFirst(t, session.Answer(requestFor(features, values)), want)
	}
}

const flux, argo = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\n", "apiVersion: argoproj.io/v1alpha1\nkind: Application\n"

func TestValuesFromOtherTools(t *testing.T) {
	files := oneTemplate("a: {{ .Release.Name }} {{ .Release.Namespace }} {{ toJson .Values }}")
	for values, want := range map[string]string{
		"USER-SUPPLIED VALUES:\nx: 1\n":  `release-name default {"x":1}`,
		"USER-SUPPLIED VALUES:\nnull\n":  `release-name default {}`,
		"\uFEFFx: 1\r\nlist:\r\n- a\r\n": `release-name default {"list":["a"],"x":1}`,
		"apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n---\n" + flux + "metadata: {name: redis}\nspec: {values: {x: 0}}\n---\n" +
			flux + "metadata: {name: haptic, namespace: ops}\nspec: {values: {x: 1}}": `haptic ops {"x":1}`,
		flux + "metadata: {name: a, namespace: ops}\nspec: {targetNamespace: web}":                                       `web-a web {}`,
		argo + "metadata: {name: a}\nspec: {destination: {namespace: web}, source: {helm: {valuesObject: {x: 1}}}}":      `a web {"x":1}`,
		argo + "metadata: {name: a}\nspec:\n  sources:\n  - {ref: git}\n  - helm: {releaseName: b, values: \"x: 1\\n\"}": `b default {"x":1}`,
	} {
		result := new(Session).Answer(requestFor(files, values))
		if !strings.HasSuffix(result.Manifest, "a: "+want+"\n") || len(result.Diagnostics) > 0 {
			t.Errorf("%s: got %q, %v; want %s", values, result.Manifest, result.Diagnostics, want)
		}
	}
	inString := argo + "metadata: {name: a}\nspec:\n  source:\n    helm:\n      values: |\n        name: a\n        replicas: none\n"
	wantFirst(t, new(Session).Answer(requestFor(folderOf(t, "features"), inString)), "v.yaml:9:19: the chart's schema refuses replicas")
}

func TestSettingsOfAReleaseObject(t *testing.T) {
	files := oneTemplate(`a: {{ .Release.Namespace }} {{ .Capabilities.KubeVersion }} {{ .Capabilities.APIVersions.Has "a/v1" }}`)
	const head = "metadata: {name: a}\nspec:\n  "
	for values, want := range map[string]string{
		flux + head + "valuesFrom: [{kind: Secret, name: s}]":                  "v.yaml:5:3: warning: haplab does not apply valuesFrom",
		flux + head + "chart: {spec: {valuesFiles: [a.yaml]}}":                 "v.yaml:5:18: warning: haplab does not apply valuesFiles",
		flux + head + "chart: {spec: {version: 2.x}}":                          "v.yaml:5:27: warning: the release installs version 2.x of the chart, and this is 1.0.0",
		argo + head + "source: {chart: c, targetRevision: 0.9.0}":              "v.yaml:5:38: warning: the release installs version 0.9.0",
		argo + head + "source: {helm: {values: 'a: 1', valuesObject: {b: 1}}}": "v.yaml:5:19: warning: Argo CD ignores values",
	} {
		wantFirst(t, new(Session).Answer(requestFor(files, values)), want)
	}
	for values, want := range map[string]string{
		flux + head + "chart: {spec: {version: '>=0.9'}}":                                        "default v1.36.0 false",
		argo + head + "source: {path: c, targetRevision: main}":                                  "default v1.36.0 false",
		argo + head + "source: {helm: {namespace: b, kubeVersion: 1.37.0, apiVersions: [a/v1]}}": "b v1.37.0 true",
	} {
		if result := new(Session).Answer(requestFor(files, values)); !strings.HasSuffix(result.Manifest, "a: "+want+"\n") || len(result.Diagnostics) > 0 {
			t.Errorf("%s: got %q, %v; want %s", values, result.Manifest, result.Diagnostics, want)
		}
	}
}

func TestChartsAreBounded(t *testing.T) {
	const loop = `{{ $d := dict }}{{ $_ := set $d "d" $d }}`
	for text, want := range map[string]string{
		`{{ range 9000000000000 }}{{ end }}`:                                   "step limit",
		`{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}`:      "depth limit",
		`{{ $t := "{{ tpl . . }}" }}{{ tpl $t $t }}`:                           "depth limit",
		`{{ $s := "a" }}{{ range 99 }}{{ $s = print $s $s }}{{ end }}`:         "output limit",
		`{{ $l := list }}{{ range 99 }}{{ $l = list $l $l }}{{ end }}{{ $l }}`: "output limit",
		`{{ range 99999 }}{{ $_ := $.Files.Glob "*" }}{{ end }}`:               "step limit",
		`{{ repeat 9000000000 "ab" }}`:                                         "output limit",
		loop + `{{ $d }}`:                                                      "contains itself",
		loop + `{{ toYaml $d }}`:                                               "contains itself",
		loop + `{{ dict $d 1 }}`:                                               "contains itself",
		loop + `{{ $d | eq (list) }}`:                                          "contains itself",
		loop + `{{ merge (dict) $d }}`:                                         "contains itself",
		`{{ $d := dict }}{{ eq $d (set $d "d" $d) }}`:                          "contains itself",
		`{{ env "HOME" }}`:                                                     `function "env" not defined`,
		`{{ hasKey .Values.absent "a" }}`:                                      "wrong type for value",
		`{{ include "absent" . }}`:                                             `no template "absent"`,
		"- a":                                                                  "c/templates/t.yaml wrote a document that is no object",
		"a: [":                                                                 "c/templates/t.yaml wrote what is not YAML",
	} {
		request := requestFor(oneTemplate(text))
		request.Limits = protocol.Limits{Steps: 200_000, OutputBytes: 100_000}
		if result := new(Session).Answer(request); len(result.Diagnostics) != 1 || !strings.Contains(result.Diagnostics[0].Message, want) {
			t.Errorf("%s: got %.300q, want %q", text, result.Diagnostics, want)
		}
	}
}

func TestLiveKey(t *testing.T) {
	files, session := folderOf(t, "haptic"), &Session{}
	run := func(values string) *Result {
		request := requestFor(files, values)
		request.Install.Live = true
		return session.Answer(request)
	}
	first := run("controller: {config: {}}")
	edited := run("controller: {config: {templateSnippets: {a: {template: b}}}} # a comment")
	if first.Key == "" || first.Key != edited.Key || first.Manifest != edited.Manifest {
		t.Errorf("a snippet changes the run: %v", edited.Diagnostics)
	}
	if run("").Key != first.Key || run("ingressClass: {name: other}").Key == first.Key {
		t.Error("the key does not follow the values that count")
	}
}

func TestLiveRunLetsANullRemoveADefault(t *testing.T) {
	files := folderOf(t, "haptic")
	files[defaultsFile] += "    templateSnippets: {shipped: {template: from-the-defaults}}\n"
	for snippets, kept := range map[string]bool{"{shipped: null}": false, "null": false, "{halfTyped: null}": true} {
		request := requestFor(files, "controller: {config: {templateSnippets: "+snippets+"}}")
		request.Install.Live = true
		result := new(Session).Answer(request)
		if result.Failed() || strings.Contains(result.Manifest, "from-the-defaults") != kept || strings.Contains(result.Manifest, "halfTyped") {
			t.Errorf("%s: got %v, %s", snippets, result.Diagnostics, result.Manifest)
		}
	}
}

func TestCoverage(t *testing.T) {
	request := requestFor(folderOf(t, "haptic"))
	request.Op = protocol.OpenChart
	if got := new(Session).Answer(request).Coverage; len(got) != 1 || plain.At[string](got, 0, "source") != "ingress-nginx" {
		t.Errorf("got %v", got)
	}
}
