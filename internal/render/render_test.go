package render

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/watch"
	"haplab/internal/haproxy"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
	"haplab/internal/render/fetch"
)

const watches = `
watchedResources:
  widgets: {apiVersion: example.com/v1, resources: widgets, indexBy: [metadata.namespace, metadata.name], namespaces: [ns]}
  plain: {apiVersion: v1, resources: configmaps, indexBy: [data.port]}
  keys: {apiVersion: v1, resources: secrets, indexBy: [metadata.name]}
  old: {apiVersion: example.com/v0, resources: widgets, indexBy: [metadata.name], optional: true}
templateSnippets:
  needs-old: {requires: [old], template: x}
templatingSettings: {extraContext: {region: eu}}
`

const objects = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          spec: {type: object, properties: {port: {type: integer}, tags: {type: array, items: {type: string}}}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: a, namespace: ns}, spec: {port: 80, tags: [x, z]}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: b, namespace: ns}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {port: "80"}}
`

// compile prepares a spec that lies over the common watches. The program is nil after an error.
func compile(t *testing.T, spec string) (*Program, Stores, diag.List) {
	t.Helper()
	cfg, problems := config.Load([]manifest.Source{{Name: "watches", Text: watches}, {Name: "spec", Text: spec}}, config.Options{})
	if problems.HasErrors() {
		t.Fatal(problems)
	}
	read, _ := new(manifest.Reader).Read([]manifest.Source{{Text: objects}}, manifest.Options{})
	schemas, _ := new(schema.Loader).Load(nil, read.Items)
	resolved, removed, _ := watch.Resolve(cfg, schemas, watch.Options{})
	stores := &watch.Stores{}
	stores.Sync(resolved, read.Items, "")
	program, problems := new(Compiler).Compile(cfg, resolved, removed, protocol.Limits{})
	return program, stores, problems
}

func renderSpec(t *testing.T, spec string, in Input) *Result {
	t.Helper()
	program, stores, problems := compile(t, spec)
	if program == nil {
		return &Result{Diagnostics: problems}
	}
	in.Stores = stores
	result := program.Render(in)
	result.Diagnostics = slices.Concat(problems, result.Diagnostics)
	return result
}

func mainOf(template string) string {
	return "haproxyConfig:\n  template: |\n    " + strings.ReplaceAll(template, "\n", "\n    ") + "\n"
}

func asJSON(v any) string {
	text, _ := json.Marshal(v)
	return string(text)
}

func TestTemplatesSee(t *testing.T) {
	deployed := Current{Config: &CurrentConfig{Backends: haproxy.Backends("backend b\n server s 10.0.0.1:80\n server t /sock\n")}}
	for _, c := range []struct {
		template, want string
		in             Input
	}{
		{template: `{{ widgets[0] == resources["widgets"].GetSingle("ns", "a") }} {{ resources.widgets.APIVersion() }} {{ len(keys(extraContext)) }} {{ len(templateSnippets) }}`, want: "true example.com/v1 1 0"},
		{template: `{{ len(resources.plain.Fetch(80)) }}{{ len(resources.plain.Fetch(80.0)) }}{{ len(resources.plain.Fetch(widgets[0].spec.port)) }}{{ len(resources.plain.Fetch(nil)) }}`, want: "1110"},
		{template: `{% var s resources.widgets.Spec = widgets[0].spec %}{{ s.port }} {{ controller.haproxy_pods != nil }} {{ controller.other == nil }}`, want: "80 true true"},
		{template: `{% macro M(w *resources["widgets"].T) %}{{ w.spec.port }}{% end %}{{ M([]*resources["widgets"].T{widgets[0]}[0]) }}`, want: "80"},
		{template: `{% w := widgets[0] %}{{ deriveResource("widgets", w, "$.spec.port", 81) | dig("spec", "port") }} {{ w.spec.port }} {{ resources.widgets.List()[0].spec.port }} {{ resources.widgets.GetSingle("ns", "a").spec.port }}`, want: "81 80 81 81"},
		{template: `{{ capabilities.supports_quic }} {{ capabilities.supports_traces }} {{ capabilities.supports_crt_list }}`, in: Input{Version: "3.1"}, want: "true true false"},
		{template: `{{ dataplane.port }} {{ dataplane.mapsDir }} {{ dataplane.syncTimeout }}`, want: "5555 /etc/haproxy/maps 2m"},
		{template: `{{ extraContext.n.(float64) }} {{ extraContext.region }}`, in: Input{ExtraContext: map[string]any{"n": int64(1)}}, want: "1 "},
		{template: `{% s := currentConfig.ServerIndex["b"] %}{{ s["s"].Address }}:{{ *s["s"].Port }} {{ s["t"].Port == nil }} {{ len(currentConfig.ServerIndex["x"]) }} {{ len(currentConfig.Backends[0].Servers) }}`, in: Input{Current: deployed}, want: "10.0.0.1:80 true 0 2"},
		{template: `{{ pathResolver.GetPath("*.a.b.pem", "cert") }} {{ pathResolver.GetPath("k", "secret") }} [{{ pathResolver.GetPath("a/../../b", "map") }}{{ pathResolver.GetPath("/b", "file") }}{{ pathResolver.GetPath(1, "map") }}]`, want: "certs/_a_b.pem secrets/k []"},
		{template: `{{ fileRegistry.Register("ca-file", "ca", "") }} {{ fileRegistry.Register("file", "f", "", false) }} [{{ fileRegistry.Register("file", "f", "") }}{{ fileRegistry.Register("map", "m", "", true) }}{{ fileRegistry.Register("map", "", "") }}{{ fileRegistry.Register("map", "m", 1) }}]`, want: "general/ca general/f []"},
		{template: `{{ http.Pending("u") }} [{{ http.Fetch("u") }}] {{ http.Fetch("w") }} {{ http.Fetch("w", map[string]any{"retries": 2}) }}`, in: Input{HTTP: fetch.Mocks{"u": {Body: "b", Pending: true}, "w": {Body: "c"}}}, want: "true [] c c"},
	} {
		if r := renderSpec(t, mainOf(c.template), c.in); r.Files[protocol.MainFile] != c.want+"\n" {
			t.Errorf("%s:\n got %q %v\nwant %q", c.template, r.Files[protocol.MainFile], r.Diagnostics, c.want)
		}
	}
}

func TestProblemsAreReportedAtTheirPlace(t *testing.T) {
	for spec, want := range map[string]string{
		mainOf(`{{ region }}`):                                              "3:8: undefined: region; the keys of extraContext are not variables",
		mainOf(`{{ shared.Publish("c", "k", 1) }}`):                         "3:8: shared.Publish can be called only in the body of a component",
		mainOf(`{{ props }}`):                                               "3:8: undefined: props; only the body of a component has it",
		mainOf(`{{ len(resources.old.List()) }}`):                           `is removed, because it is not served`,
		mainOf(`{{ render "needs-old" }}`):                                  `requires the optional watch "old"`,
		mainOf(`{{ len(resources.widget.List()) }}`):                        "did you mean widgets?",
		mainOf(`{{ plain[0].data }}`):                                       `watch "plain" has no schema`,
		mainOf(`{% var s resources.plain.Spec %}`):                          "no schema for plain",
		mainOf(`{% reverse(widgets[0].spec.tags) %}`):                       "read-only",
		mainOf(`{{ jsonpathSet(plain[0], "$.a", 1) }}`):                     "read-only",
		mainOf("\n" + `{{ http.Fetch("u") }}`):                              `4:8: warning: http.Fetch gives "" for u`,
		mainOf(`{{ http.Fetch("u", map[string]any{"delay": "1s"}) }}`):      "warning: http.Fetch: HAPTIC now rejects the option delay",
		mainOf(`{% for i := 0; ; i++ %}{{ http.Fetch("u" + i) }}{% end %}`): "the limit of 1000 URLs",
		mainOf(`{{ fileRegistry.Register("cert", "a.b.c", "1") }}{{ fileRegistry.Register("cert", "a_b.c", "2") }}`):                            "two outputs have the path certs/a_b.c",
		mainOf(`{{ fileRegistry.Register("map", "m", "1") }}`) + "maps: {m: {template: '2'}}":                                                   "4:8: two outputs have the path maps/m",
		mainOf(`{% for i := 0; ; i++ %}{% fileRegistry.Register("map", "m" + i, "") %}{% end %}`):                                               "the output limit",
		mainOf("x") + "files: {../up: {template: x}}":                                                                                           "leads out of its directory",
		mainOf("x") + "maps: {m: {template: x}}\ntemplateSnippets: {m: {template: s}}":                                                          `5:20: warning: the snippet "m" is never used`,
		mainOf("x") + "  postProcessing: [{type: template, params: {source: '{{ resources }}'}}]":                                               "4:58: resources is not available in a post-processor",
		mainOf(strings.Repeat("x", 2000)) + "  postProcessing: [&p {type: regex_replace, params: {pattern: x, replace: xxxxxxxx}}, *p, *p, *p]": "limit",
		mainOf("x") + "k8sResources:\n  k:\n    template: |\n      kind: K\n      a: b: c\n":                                                    "8:7: k8sResources.k: line 2 of the output is not valid YAML",
		mainOf("x") + "k8sResources: {k: {template: '[]'}}":                                                                                     "4:16: k8sResources.k: document 1 of the output is not a mapping",
	} {
		r := renderSpec(t, spec, Input{Limits: protocol.Limits{OutputBytes: 1 << 16}})
		if got := fmt.Sprint(r.Diagnostics); !strings.Contains(got, want) || (r.Files == nil) == strings.Contains(want, "warning") {
			t.Errorf("%.300s\n got %.500s\nwant %s", spec, got, want)
		}
	}
}

func TestAnErrorHasItsChainAndItsFix(t *testing.T) {
	const spec = "haproxyConfig: {template: '{{ render \"s\" }}'}\ntemplateSnippets:\n  s: {template: '%s'}"
	for _, template := range []string{`{{ tostrng(1) }}`, `{{ fail("x") }}`} {
		err := renderSpec(t, fmt.Sprintf(spec, template), Input{}).Err()
		if err == nil || err.Line != 3 || len(err.Chain) != 1 || err.Chain[0].Line != 1 {
			t.Fatalf("%s: got %+v", template, asJSON(err))
		}
		want := `[{"title":"Change to tostring","edits":[{"file":"spec","line":3,"column":21,"endLine":3,"endColumn":28,"text":"tostring"}]}]`
		if err.Class == diag.Compile && asJSON(err.Fixes) != want {
			t.Errorf("got the fixes %s", asJSON(err.Fixes))
		}
	}
}

func TestOnlyAReadOutsideTheNamespacesIsNoStoreFailure(t *testing.T) {
	for keys, want := range map[string]bool{`"other"`: false, `"ns"`: true, ``: true, `"other", "a", "b"`: true} {
		if r := renderSpec(t, mainOf(`{% resources.widgets.GetSingle(`+keys+`) %}`), Input{}); r.Err() == nil || r.StoreFailed != want {
			t.Errorf("GetSingle(%s): StoreFailed is %v, with %v", keys, r.StoreFailed, r.Diagnostics)
		}
	}
}

func TestNothingSurvivesARender(t *testing.T) {
	program, stores, _ := compile(t, mainOf(`{{ first_seen(1) }} {{ extraContext.region }} {{ resources.widgets.List()[0].spec.port }}`+
		`{% extraContext.region = "us" %}{% deriveResource("widgets", widgets[0], "spec.port", 1) %}{% reverse(widgets) %}`))
	for range 2 {
		if r := program.Render(Input{Stores: stores}); r.Files[protocol.MainFile] != "true eu 80\n" {
			t.Errorf("got %q %v", r.Files, r.Diagnostics)
		}
	}
}

func TestWhatARenderRecords(t *testing.T) {
	r := renderSpec(t, mainOf(`{% macro M %}{% resources.widgets.Fetch("ns", "zz") %}{% end %}{{ M() }}{{ M() }}{{ http.Fetch("u") }}
{% for _, n := range seq(2) %}{{ recordEvent(widgets[0], "R", "m") }}{{ recordEvent(nil, "R", "m") }}{{ statusPatch(widgets[0], map[string]any{"deployed": map[string]any{"n": n}}) }}{% end %}
{{ fileRegistry.Register("crt-list", "l", "text") }}`)+`
maps: {same: {template: m}}
files: {same: {template: f}}
sslCertificates: {c: {template: c}}
k8sResources: {k: {template: "---\n---\n{apiVersion: v1, kind: Service, metadata: {name: s}}"}}`, Input{Want: protocol.Want{Explain: true, Trace: true}})
	const widget = `{"apiVersion":"example.com/v1","kind":"Widget","namespace":"ns","name":"a"}`
	var calls []string
	for _, entry := range r.Trace {
		calls = append(calls, fmt.Sprint(entry.Kind, " ", entry.Name, " ", entry.Calls))
	}
	for got, want := range map[string]string{
		asJSON(r.Events):             `[{"atMs":0,"type":"Warning","reason":"R","message":"m","object":` + widget + `}]`,
		asJSON(r.StatusPatches):      `[{"object":` + widget + `,"phases":{"deployed":{"n":1}}}]`,
		asJSON(r.Applied[0].Objects): `[{"apiVersion":"v1","kind":"Service","name":"s"}]`,
		fmt.Sprint(r.Outputs):        `[{haproxy.cfg config} {certs/c certificate} {general/l crt-list} {general/same file} {maps/same map}]`,
		r.Files["general/same"] + r.Files["maps/same"] + r.Current().Files["l"] + r.Current().Files["c"]: "f\nm\ntext",
		fmt.Sprint(r.URLs):    `[{u false}]`,
		fmt.Sprint(r.Misses):  `[{widgets Fetch [ns zz] spec:3:21 2}]`,
		fmt.Sprint(calls[:3]): `[root haproxy.cfg 1 macro M 2 root same 1]`,
	} {
		if got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestOriginsFollowLinesThroughPostProcessors(t *testing.T) {
	r := renderSpec(t, `haproxyConfig:
  template: |
    first;second
    {% for range seq(2) %}
    {{ render "s" }}
    {% end %}
    last{% fileRegistry.Register("map", "m", "a\nb") %}
  postProcessing:
  - {type: regex_replace, params: {pattern: ;, replace: "\n"}}
  - {type: template, params: {source: "header\n{{ input | indent(2) }}"}}
templateSnippets:
  s: {template: "inner\n"}`, Input{Want: protocol.Want{Origins: true}})
	if r.Origins == nil {
		t.Fatal(r.Diagnostics)
	}
	var got []string
	for _, site := range slices.Concat(r.Origins.Lines[protocol.MainFile], r.Origins.Lines["maps/m"]) {
		origin := r.Origins.Sites[site]
		got = append(got, fmt.Sprint(origin.Line, "+", len(origin.Chain)))
	}
	if want := "10+0 3+0 3+0 12+1 12+1 7+0 7+0 7+0"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s for %q", got, want, r.Files)
	}
}

func TestOnlyTheIndentationPatternKeepsCarriageReturns(t *testing.T) {
	for pattern, want := range map[string]string{"^[ ]+": "-a\r\n\n", "^ +": "-a\n\n"} {
		r := renderSpec(t, `haproxyConfig: {template: "  a\r\n\n", postProcessing: [{type: regex_replace, params: {pattern: "`+pattern+`", replace: "-"}}]}`, Input{})
		if got := r.Files[protocol.MainFile]; got != want {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}

func TestAnUnansweredOffloadGivesNoOutput(t *testing.T) {
	if r := renderSpec(t, mainOf(`{% untar_gz("x") %}`), Input{}); len(r.Needs) != 1 || r.Files != nil || r.Err() == nil {
		t.Errorf("got %+v", r)
	}
}
