package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/drive/assist"
	"haplab/internal/input/config"
	"haplab/internal/protocol"
)

// In these cases ‸ marks the cursor.

const assistConfig = `watchedResources:
  ingresses:
    apiVersion: networking.k8s.io/v1
    resources: ingresses
    indexBy: [metadata.namespace, metadata.name]
  widgets: {apiVersion: example.com/v1, resources: widgets, indexBy: [metadata.name]}
templatingSettings:
  extraContext: {tls: {secret: edge}}
templateSnippets:
  lib:
    template: '{% macro Backend(name string, port int) %}{% end %}'
haproxyConfig:
  template: |
    `

const assistObjects = `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: shop, annotations: {example.com/team: blue}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {size: 1}}
`

func ask(tb testing.TB, op protocol.Op, config, resources string) *assist.Assistance {
	tb.Helper()
	return askAbout(tb, op, renderOf(config, resources))
}

func askAbout(tb testing.TB, op protocol.Op, request *protocol.Request) *assist.Assistance {
	tb.Helper()
	request.Op, request.Schemas = op, bundledSchemas(tb)
	for _, file := range request.Files() {
		if before, after, found := strings.Cut(file.Text, "‸"); found {
			line := before[strings.LastIndex(before, "\n")+1:]
			request.Cursor = &diag.Place{File: file.Name, Line: strings.Count(before, "\n") + 1, Column: utf8.RuneCountInString(line) + 1}
			file.Text = before + after
		}
	}
	result := New(Options{}).Do(request)
	if result.Assist == nil {
		tb.Fatalf("no answer: %v", result.Diagnostics)
	}
	return result.Assist
}

// checkOptions takes the texts that must be offered, and after a ! those that must not. An empty list wants none at all.
func checkOptions(t *testing.T, source string, got *assist.Assistance, want string) {
	t.Helper()
	var offered []string
	for _, option := range got.Options {
		if option.Insert != "" {
			option.Label = strings.TrimSpace(option.Insert)
		}
		offered = append(offered, option.Label)
	}
	for _, word := range strings.Fields(want) {
		if name, absent := strings.CutPrefix(word, "!"); slices.Contains(offered, name) == absent {
			t.Errorf("%s: want %s, got %.200s", source, word, fmt.Sprint(offered))
		}
	}
	if want == "" && offered != nil {
		t.Errorf("%s: want nothing, got %.200s", source, fmt.Sprint(offered))
	}
}

func TestCompletionInTemplates(t *testing.T) {
	const loop = `{% for _, i := range resources.ingresses.List() %}`
	for source, want := range map[string]string{
		`{{ resources.‸ }}`:         "ingresses widgets",
		`{{ resources.ingresses.‸`:  "List Fetch GetSingle T SpecRules",
		loop + `{{ i.‸ }}{% end %}`: "metadata spec !Spec",
		loop + `{{ i.spec.R‸ }}`:    "Rules !rules",
		loop + `{{ nope( }}{% for _, r := range i.spec.rules %}{{ r.h‸`:     "host http",
		`{% macro M(p resources.ingresses.SpecRulesHttpPaths) %}{{ p.‸ }}`:  "pathType backend",
		`{{ ingresses | filter(e => e.metadata.‸) }}`:                       "name labels",
		`{{ (ingresses | flat_map(e => e.spec.rules))[0].‸ }}`:              "host",
		`{% for _, p := range ingresses[*].spec.rules[*].‸ %}`:              "http",
		loop + `{{ dig(i, "spec", "‸") }}`:                                  "rules tls !metadata",
		loop + `{{ i | dig("metadata") | dig("na‸`:                          "name namespace",
		loop + `{{ dig_string(i, "", "‸") }}`:                               "spec",
		loop + `{{ i.metadata.annotations["‸"] }}`:                          "example.com/team",
		`{% for _, w := range widgets %}{{ dig(w, "spec", "‸") }}{% end %}`: "size",
		`{{ extraContext.tls.‸ }}`:                                          "secret",
		`{% if true %}{% inner := 1 %}{% end %}{% outer := 1 %}{{ ‸ }}`:     "outer toUpper ingresses len !inner",
		`{% outer := 1 %}{{ outer | ‸ }}`:                                   "tostring !outer !if",
		`{{ render "‸" }}`:                                                  "lib !haproxy.cfg",
		`{% import "lib" for B‸ %}`:                                         "Backend !toUpper",
		`{% import u "lib" %}{{ u.‸ }}`:                                     "Backend",
		`{{ resources["‸"] }}`:                                              "ingresses",
		`{{ regexp("a").‸ }}`:                                               "FindAll",
		`é🙂 {{ shared.‸ }}`:                                                 "ComputeIfAbsent",
		`backend resources.‸`:                                               "",
		`{% n := 1 // the in‸`:                                              "",
		`{% n := 1 /* resources.‸ */ %}`:                                    "",
		`{%% /* the in‸`:                                                    "",
		`{{ /* a */ len("//") + in‸ }}`:                                     "ingresses",
		loop + `{% if i.‸}`:                                                 "spec",
		`{# resources.‸ #}`:                                                 "",
		`{{ "resources.‸" }}`:                                               "",
		`{% var na‸ = 1 %}`:                                                 "",
	} {
		checkOptions(t, source, ask(t, protocol.Complete, assistConfig+source+"\n", assistObjects), want)
	}
}

func TestCompletionInConfigs(t *testing.T) {
	const watch = "watchedResources:\n  i:\n    apiVersion: networking.k8s.io/v1\n    resources: ingresses\n"
	for source, want := range map[string]string{
		"hap‸":                                                                "haproxyConfig:",
		"spec:\n  maps:\n    a:\n      ‸":                                     "template: ordered:",
		watch + "    lab‸\n    store: full\n":                                 "labelSelector: !resources: !store:",
		watch + "    sto‸re: full\n":                                          "store",
		watch + "    store: ‸\n":                                              "full on-demand",
		watch + "    indexBy: [metadata.‸]":                                   "name namespace",
		watch + "    indexBy: [meta‸\n    store: full\n":                      "metadata",
		watch + `    indexBy: [metadata.name, "spec.‸`:                        "ingressClassName",
		watch + "    store: full # or on‸\n":                                  "",
		"watchedResources:\n  s:\n    apiVersion: ‸":                          "v1 networking.k8s.io/v1",
		"watchedResources:\n  s:\n    resources: services\n    apiVersion: ‸": "v1 !networking.k8s.io/v1",
		"watchedResources:\n  s:\n    apiVersion: v1\n    resources: ‸":       "services !httproutes",
		"watchedResources:\n  s:\n    indexBy: [meta‸":                        "metadata",
		watch + "    indexBy:\n    - ‸":                                       "metadata spec",
		watch + "    indexBy:\n    - spec.‸":                                  "rules[*] ingressClassName",
		watch + "    fieldSelector: spec.rules[*].h‸":                         "host",
		watch + "    fieldSelector: spec.ingressClassName=h‸":                 "",
		watch + "    indexBy: [metadata.annotations.‸]":                       `example\.com/team`,
		watch + `    indexBy: ["metadata.annotations.‸"]`:                     `example\\.com/team`,
		watch + "    ignoreFields:\n    - metadata.annotations.‸":             "['example.com/team']",
		"watchedResources:\n  s:\n    resources: ‸":                           "services httproutes",
		"templateSnippets:\n  unreached:\n    template: '{{ shared.‸ }}'":     "Get",
		"haproxyConfig:\n  template: x\n  postProcessing:\n  - type: template\n    params: {source: \"\\t{{ in‸ }}\"}": "input !resources",
	} {
		checkOptions(t, source, ask(t, protocol.Complete, source, assistObjects), want)
	}
}

func TestAssistanceInAChartsValues(t *testing.T) {
	run := config.ChartRun{Values: 1, Live: true, Defaults: plain.Map{
		"ingressClass": plain.Map{"name": `"haptic"`, "enabled": "true"}, "controller": plain.Map{"replicas": "2", "config": plain.Map{}},
	}}
	answer := func(op protocol.Op, values string) *assist.Assistance {
		rendered := "kind: HAProxyTemplateConfig\nspec:\n  " + strings.ReplaceAll(assistConfig, "\n", "\n  ") + "x\n"
		return askAbout(t, op, &protocol.Request{Config: []protocol.File{
			{Name: "chart/c.yaml", Text: rendered}, {Name: "chart/_run.yaml", Text: run.Text()}, {Name: "values.yaml", Text: values},
		}})
	}
	const (
		flux    = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: haptic}\nspec:\n"
		argo    = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: haptic}\nspec:\n"
		snippet = `{controller: {config: {templateSnippets: {own: {template: "{{ resources.‸ }}"}}}}}`
	)
	for source, want := range map[string]string{
		"in‸":                             "ingressClass: controller: !haproxyConfig:",
		"ingressClass:\n  name: a\n  ‸":   "enabled: !name:",
		"ingressClass:\n  enabled: ‸":     "true false",
		"controller:\n  re‸":              "replicas: config: !leaderElection:",
		"controller:\n  config:\n    te‸": "templateSnippets:",
		"other:\n  a‸":                    "",
		snippet:                           "ingresses",
		flux + "  values: " + snippet:     "ingresses",
		flux + "  values:\n    in‸":       "ingressClass:",
		flux + "  in‸":                    "",
		argo + "  sources:\n  - helm:\n      valuesObject: " + snippet: "ingresses",
	} {
		checkOptions(t, source, answer(protocol.Complete, source), want)
	}
	if hover := answer(protocol.Hover, "ingressClass: {na‸me: edge}").Hover; hover == nil || hover.Code != `name: "haptic"` {
		t.Errorf("got %+v", hover)
	}
}

func TestCompletionInResources(t *testing.T) {
	source := assistObjects + "---\napiVersion: v1\nkind: Service\nspec:\n  ports:\n  - name: http\n    ta‸\n"
	got := ask(t, protocol.Complete, assistConfig+"x\n", source)
	checkOptions(t, source, got, "targetPort: !name:")
	if got.From != 5 {
		t.Errorf("the options replace from column %d, want 5", got.From)
	}
}

func TestCompletionOfAnObjectsType(t *testing.T) {
	for source, want := range map[string]string{
		"api‸":                                "apiVersion: kind:",
		"apiVersion: ‸":                       "v1 discovery.k8s.io/v1",
		"kind: Ingress\napiVersion: n‸":       "networking.k8s.io/v1 !v1",
		"apiVersion: v1\nkind: ‸":             "Service Secret !Ingress",
		"apiVersion: example.com/v1\nkind: ‸": "Service Ingress",
	} {
		checkOptions(t, source, ask(t, protocol.Complete, assistConfig+"x\n", source), want)
	}
}

func TestHover(t *testing.T) {
	for source, want := range map[string]string{
		`{{ ingresses[0].spec.ru‸les }}`:          "14:26-31 rules []resources.ingresses.SpecRules {  ingresses.networking.k8s.io spec.rules}",
		`{{ dig(ingresses[0], "sp‸ec") }}`:        "14:26-32 spec resources.ingresses.Spec {  ingresses.networking.k8s.io spec}",
		`{% import "lib" %}{{ ‸Backend("", 1) }}`: "14:26-33 macro Backend(name string, port int) string {   }",
		`{% n := len("") %}{{ n‸ }}`:              "14:26-27 n int {   }",
	} {
		h := ask(t, protocol.Hover, assistConfig+source+"\n", "").Hover
		if h == nil {
			t.Errorf("%s: no hover", source)
			continue
		}
		got := fmt.Sprintf("%d:%d-%d %s { %s %s %s}", h.Place.Line, h.Place.Column, h.Place.EndColumn, h.Code, h.Doc.Text, h.Doc.Schema, h.Doc.Path)
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestSignatureHelp(t *testing.T) {
	for source, want := range map[string]string{
		`{{ resources.ingresses.Fetch("shop", ‸`: "Fetch[metadata.namespace metadata.name] []*resources.ingresses.T 1",
		`{% import "lib" %}{{ Backend(‸) }}`:     "Backend[name string port int] string 0",
		`{{ "a" | hasPrefix(‸) }}`:               "hasPrefix[s prefix string] bool 1",
		`{{ sprintf("", 1, len(""), ‸) }}`:       "sprintf[format string a ...any] string 1",
	} {
		s := ask(t, protocol.Signature, assistConfig+source+"\n", "").Signature
		if s == nil {
			t.Errorf("%s: no signature", source)
		} else if got := fmt.Sprintf("%s%v %s %d", s.Name, s.Params, s.Results, s.Active); got != want {
			t.Errorf("%s:\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestDefinition(t *testing.T) {
	for source, want := range map[string]string{
		`{% import "lib" %}{{ Back‸end("", 1) }}`: "config.yaml:11:25",
		`{% import "l‸ib" %}`:                     "config.yaml:10:3",
		`{{ resources.wid‸gets.List() }}`:         "config.yaml:6:3",
		`{{ len(ingre‸sses) }}`:                   "config.yaml:2:3",
		`{% n := 1 %}{{ ‸n }}`:                    "config.yaml:14:8",
	} {
		if got := ask(t, protocol.Definition, assistConfig+source+"\n", "").Definition; got == nil || got.String() != want {
			t.Errorf("%s: got %v, want %s", source, got, want)
		}
	}
}

// An editor asks at any place of any half-typed text, and the engine must never take that for a bug of its own.
func TestAssistanceAtEveryPrefix(t *testing.T) {
	text := assistConfig + `{% import "lib" for Backend %}{% for _, i := range ingresses | filter(e => e.spec.tls) %}` +
		`{% switch v := any(i).(type) %}{% case *resources.ingresses.T %}{{ Backend(dig(v, "a"), []int{1}[0]) }}{% end %}{% end %}`
	engine, schemas := New(Options{}), bundledSchemas(t)
	for end := range len(text) + 1 {
		for _, op := range []protocol.Op{protocol.Complete, protocol.Hover, protocol.Signature, protocol.Definition} {
			request := renderOf(text[:end], assistObjects)
			request.Op, request.Schemas = op, schemas
			request.Cursor = &diag.Place{File: "config.yaml", Line: strings.Count(text[:end], "\n") + 1, Column: end - strings.LastIndex(text[:end], "\n")}
			if result := engine.Do(request); result.Assist == nil {
				t.Fatalf("%s after %q: %v", op, text[:end], result.Diagnostics)
			}
		}
	}
}
