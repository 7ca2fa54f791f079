package engine

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"haplab/internal/base/diag"
	"haplab/internal/engine/workload"
	"haplab/internal/protocol"
)

// counts renders with the trace, and tells which instances ran.
func counts(t *testing.T, e *Engine, config, resources string) string {
	t.Helper()
	request := renderOf(config, resources)
	request.Want.Trace = true
	result := e.Do(request)
	mainOf(t, result)
	text := fmt.Sprintf("%d of %d", result.Instances.Ran, result.Instances.Total)
	for _, cause := range result.Instances.Causes {
		text += fmt.Sprintf("; %d: %s", cause.Count, cause.Because)
	}
	return text
}

func TestAnEditRunsOnlyTheInstancesThatReadIt(t *testing.T) {
	e, config, cluster := New(Options{}), workload.LibraryOfComponents(), workload.New(workload.Size)
	for _, step := range []struct {
		edit func()
		want string
	}{
		{func() {}, "3000 of 3000; 3000: nothing was kept from an earlier render"},
		{func() { cluster[500].Paths[0].Endpoints[0].Address = "10.9.9.9" }, "1 of 3000; 1: endpoints team-010/app-00500-web-x7k2p changed"},
		{func() { cluster[7].Host = "other.example.com" }, "3 of 3000; 3: ingresses team-000/app-00007 changed"},
		{func() { cluster = cluster[1:] }, "0 of 2997"},
		{func() { config = "# moved\n" + strings.Replace(config, "bind :8080", "bind :8081", 1) }, "0 of 2997"},
		{func() { config = strings.Replace(config, "{{ Routes(item) }}", "{{ Routes(item) }}#", 1) }, `999 of 2997; 999: the code of "all-routes" changed`},
	} {
		step.edit()
		if got := counts(t, e, config, cluster.Stream()); got != step.want {
			t.Errorf("got %s\nwant %s", got, step.want)
		}
	}
}

const claimsConfig = `watchedResources:
  sites: {apiVersion: v1, resources: configmaps, indexBy: [metadata.name]}
haproxyConfig:
  template: '{{ render "claims" }}{{ render "owners" }}'
templateSnippets:
  claims:
    requires: [sites]
    incremental: {source: sites, effects: [publishValue]}
    template: '{{ shared.Publish("hosts", tostring(item.data.host), item.data.says) }}'
  owners:
    requires: [sites]
    incremental: {source: sites, consumes: [claims]}
    template: |
      {% said, _ := shared.Select("claims", "hosts", tostring(item.data.host)) %}
      {% if said == "boom" %}{{ fail("it blew up") }}{% end %}
      # {{ item.metadata.name }} {{ said }}
`

// sites makes ConfigMaps of triples of name, host and word.
func sites(triples ...string) (text string) {
	for _, triple := range triples {
		f := strings.Fields(triple)
		text += fmt.Sprintf("---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: {host: %s, says: %s}}\n", f[0], f[1], f[2])
	}
	return text
}

func TestOnlyAnotherWinningValueDisturbsAReader(t *testing.T) {
	e := New(Options{})
	counts(t, e, claimsConfig, sites("a x one", "b x one", "c x two", "d z one"))
	for _, step := range []struct{ resources, want string }{
		{sites("b x one", "c x two", "d z one"), "0 of 6"},
		{sites("b x one", "c x six", "d z one"), "2 of 6; 2: sites c changed"},
		{sites("c x six", "d z one"), `1 of 4; 1: the winner of "x" in the cell "hosts" of "claims" changed`},
	} {
		if got := counts(t, e, claimsConfig, step.resources); got != step.want {
			t.Errorf("got %s\nwant %s", got, step.want)
		}
	}
}

func TestAFaultyInstanceIsNamedAndLeavesTheKeptResults(t *testing.T) {
	e := New(Options{})
	counts(t, e, claimsConfig, sites("a x one", "b z two"))
	failed := e.Do(renderOf(claimsConfig, sites("a x one", "b z boom")))
	const want = `config.yaml:15:33: it blew up (in the component "owners", for sites b)`
	if got := ofClass(failed, diag.Render); len(got) != 1 || !strings.HasPrefix(got[0].String(), want) || got[0].Chain[0].Line != 4 {
		t.Errorf("got %+v\nwant %s, mounted on line 4", got, want)
	}
	if got := counts(t, e, claimsConfig, sites("a x one", "b z two")); got != "0 of 4" {
		t.Errorf("after the failure, %s ran", got)
	}
}

func TestAKeptLineLeadsToItsComponentAndItsObject(t *testing.T) {
	e := New(Options{})
	for moved, resources := range []string{sites("a x one", "b z two"), "\n" + sites("a x six", "b z two")} {
		request := renderOf(strings.Repeat("\n", moved)+claimsConfig, resources)
		request.Want.Origins = true
		result := e.Do(request)
		line := slices.Index(strings.Split(mainOf(t, result), "\n"), "# b two")
		site := result.Origins.Sites[result.Origins.Lines[protocol.MainFile][line]]
		if i := site.Instance; site.Line != 16+moved || i == nil || i.Component != "owners" || i.Name != "b" || i.Place.Line != 4+moved {
			t.Errorf("the origin is %+v, in %+v", site, i)
		}
	}
}

func TestTheEditorKnowsWhatABodyHas(t *testing.T) {
	config := claimsConfig + "  helper:\n    template: '{{ shared. }}'\n"
	for name, test := range map[string]struct{ config, has, lacks string }{
		"a snippet that a body renders": {strings.Replace(config, "{{ said }}", `{{ render "helper" }}`, 1), "Select", "ComputeIfAbsent"},
		"a snippet that a root renders": {strings.Replace(config, `{{ render "claims" }}`, `{{ render "helper" }}`, 1), "ComputeIfAbsent", ""},
	} {
		request := renderOf(test.config, "")
		request.Op, request.Cursor = protocol.Complete, &diag.Place{File: "config.yaml", Line: 18, Column: 26}
		offered, _ := json.Marshal(New(Options{}).Do(request).Assist)
		if !strings.Contains(string(offered), `"`+test.has+`"`) || test.lacks != "" && strings.Contains(string(offered), `"`+test.lacks+`"`) {
			t.Errorf("%s is offered %s", name, offered)
		}
	}
}

func TestTheEditorKnowsAComponentsObjectAndGroups(t *testing.T) {
	const config = assistConfig + `{{ incremental_values(ROOT) }}
maps:
  a.map: {template: '{{ render "hosts" }}{{ render "reader" }}'}
`
	const snippets = `templateSnippets:
  helper: {template: '{{ HELPER }}'}
  hosts:
    incremental: {bindingsTemplate: '{"widgets": {}}', group: claims}
    template: '{{ shared.PublishRanked("names", "", "", WIDGET) }}{{ render "helper" }}'
  reader:
    incremental:
      source: ingresses
      KEY
    template: '{{ BODY }}'
`
	with := func(slot, text string) string {
		return strings.NewReplacer(slot, text, "ROOT", `"", ""`, "KEY", "root: a", "BODY", "1", "WIDGET", "1", "HELPER", "1").
			Replace(strings.Replace(config, "templateSnippets:\n", snippets, 1))
	}
	for _, c := range []struct{ slot, text, want string }{
		{"BODY", "item.‸", "metadata spec status"},
		{"BODY", "item.spec.‸", "rules !size"},
		{"BODY", `dig(item, "metadata", "annotations", "‸")`, "example.com/team"},
		{"BODY", `shared.Select("‸")`, "claims !hosts"},
		{"WIDGET", "item.spec.‸", "size !rules"},
		{"HELPER", "item.spec.‸", "size"},
		{"ROOT", `"‸"`, "claims reader"},
		{"ROOT", `"claims", "‸"`, "names"},
		{"ROOT", `"reader", "‸"`, ""},
		{"KEY", "consumes: [‸]", "claims"},
		{"KEY", "group: c‸", "claims"},
		{"KEY", "whenAnyPathExists: [spec.‸]", "rules !size"},
		{"KEY", `whenAnyPathExists: ["metadata.annotations.‸"]`, "['example.com/team']"},
		{"source: ingresses", "source: ‸", "ingresses widgets"},
	} {
		checkOptions(t, c.text, ask(t, protocol.Complete, with(c.slot, c.text), assistObjects), c.want)
	}
	for _, text := range []string{"item.spec.ru‸les", `dig(item, "spec", "ru‸les")`} {
		if h := ask(t, protocol.Hover, with("BODY", text), "").Hover; h == nil || h.Doc.Path != "spec.rules" {
			t.Errorf("%s: the hover is %+v", text, h)
		}
	}
	for slot, text := range map[string]string{"KEY": "consumes: [cla‸ims]", "ROOT": `"cla‸ims", "names"`} {
		if got := ask(t, protocol.Definition, with(slot, text), "").Definition; got == nil || got.String() != "config.yaml:11:3" {
			t.Errorf("%s: the definition is at %v", text, got)
		}
	}
}

func TestTheReportOfResourcesNamesTheComponentsOfEachObject(t *testing.T) {
	config := strings.Replace(claimsConfig, "effects: [publishValue]", "effects: [publishValue], whenAnyPathExists: [data.says]", 1)
	request := renderOf(config, `{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {host: p, says: hi}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: b}, data: {host: p}}`)
	request.Want.Explain = true
	got := New(Options{}).Do(request).Explain.Text()
	for _, want := range []string{
		"under \"a\"\n      components: claims, owners\n  ConfigMap b",
		"under \"b\"\n      components: owners\n      skipped by whenAnyPathExists: claims\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}

func (d *draft) newSite() string {
	if d.random.IntN(3) == 0 {
		return fmt.Sprintf("{apiVersion: v1, kind: Service, metadata: {name: %s}, spec: {clusterIP: %s}}",
			d.oneOf("a", "b", "c"), d.oneOf("10.0.0.1", "10.0.0.2"))
	}
	return fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: {host: %s, rank: %q, service: %s%s}}",
		d.oneOf("a", "b", "c", "d", "e"), d.oneOf("p", "q", "r"), d.oneOf("1", "2"), d.oneOf("a", "b", "c"), d.oneOf("", "", ", note: hi"))
}

// components uses every kind of read, offer and effect.
func (d *draft) components() string {
	return d.pick("config lines", "", "# moved\n") + `watchedResources:
  sites: {apiVersion: v1, resources: configmaps, indexBy: [` + d.pick("index", "metadata.name", "data.host") + `]}
  services: {apiVersion: v1, resources: services, indexBy: [metadata.name]}
templatingSettings: {extraContext: {word: ` + d.pick("context", "one", "two") + `, looked: ` + d.pick("looked", "a", "b") + `}}
haproxyConfig:
  template: |
    {{ planRegistry.ProfileGroup() }}{{ render "owner" }}{{ render "projected" }}{{ render_glob "claims-*" }}
    {{ render "backends" }}{{ render "reader" }}{{ render "once" }}
    {{ planRegistry.Fragment("f", incremental_ranked_text_fragment("claims", "lines")) }}
    # {{ toJSON(resources.services.List()) }}
  postProcessing: [{type: regex_replace, params: {pattern: "e+", replace: ` + d.pick("replace", "e", "E") + `}}]
maps:
  m: {template: '{{ toJSON(incremental_values("claims", "hosts")) }}'}
templateSnippets:
  helper: {template: '` + d.pick("helper", "h1", "h2", `{{ regex_search("a", "a+") }}`, `{{ fail("no") }}`) + `'}
  owner:
    requires: [services]
    incremental: {source: services, effects: [deriveResource]}
    template: '{% _ = deriveResource(source, item, "spec.seen", ` + d.pick("derived", "1", `len(resources.sites.Fetch("a"))`) + `) %}'
  projected:
    incremental:
      mode: resourceProjection
      effects: [publishValue]
      bindingsTemplate: '{"services": {"keys": ["{{ extraContext.looked }}"], "cell": "c", "key": "k"}}'
    template: '{# #}'
  claims-1:
    requires: [sites]
    incremental: {source: sites, group: claims, effects: [publishValue]}
    template: '{{ shared.PublishRanked("hosts", tostring(item.data.host), tostring(item.data.rank), item.metadata.name) }}'
  claims-2:
    requires: [sites]
    incremental: {source: sites, group: claims, effects: [publishValue], whenAnyPathExists: [` + d.pick("paths", "data.note", "data") + `]}
    template: '{{ shared.PublishRanked("lines", tostring(item.metadata.name), tostring(item.data.rank), "# " + tostring(item.data.host) + "\n") }}'
  backends:
    incremental:
      bindingsTemplate: '` + d.pick("bindings", `{"sites": {"word": "{{ extraContext.word }}"}}`, `{"sites": {}}`, "{}") + `'
      consumes: [claims]
      effects: [backendPlan, recordEvent, statusPatch]
    template: |
      {% winner, _ := shared.Select("claims", "hosts", tostring(item.data.host)) %}
      {% if winner != item.metadata.name %}{{ recordEvent(item, "Lost", tostring(winner)) }}{% end %}
      {{ statusPatch(item, map[string]any{"rendered": map[string]any{"winner": winner}}) }}
      {% profile, _ := planRegistry.Profile(map[string]any{"balance": item.data.rank}) %}
      {% text := "backend be" + tostring(item.data.host) + " # " + toJSON(resources.services.GetSingle(item.data.service)) %}
      {{ planRegistry.Backend(map[string]any{"name": item.data.host, "profile": profile}, text) }}
      # {{ toJSON(props) }} {{ render "helper" }}
  reader:
    requires: [services]
    incremental: {source: services, consumes: [claims, projected]}
    template: |
      # {{ item.metadata.name }} ` + d.pick("read", `{{ shared.Count("claims", "hosts") }}`, `{{ toJSON(shared.SelectValues("claims", "hosts")) }}`,
		`{{ toJSON(shared.SelectValues("projected", "c")) }}`, `{{ len(resources.sites.List()) }}`, `{{ http.Fetch("https://rules.example/r") }}`) + `
  once:
    requires: [sites]
    incremental: {source: sites}
    template: '{{ shared.Unique("c", tostring(item.data.host), "# first " + tostring(item.metadata.name) + "\n") }}'
`
}

func TestKeptInstancesNeverChangeAResult(t *testing.T) {
	const seeds, edits = 3, 200
	reused := 0
	for seed := range uint64(seeds) {
		d := &draft{random: rand.New(rand.NewPCG(seed, 1)), choices: map[string]int{}}
		d.newObject = d.newSite
		next := func() *protocol.Request {
			request := renderOf(d.components(), strings.Join(d.objects, "\n---\n"))
			request.Want = protocol.Want{Origins: d.random.IntN(3) == 0, Explain: d.random.IntN(3) == 0}
			request.Scenario = &protocol.File{Name: "s.yaml", Text: "http: [{url: 'https://rules.example/r', body: " + d.pick("body", "r1", "r2") + "}]"}
			return request
		}
		next()
		parts, warm := slices.Sorted(maps.Keys(d.choices)), New(Options{})
		for i := range edits {
			d.edit(parts)
			request, fresh := next(), New(Options{})
			got, _ := json.Marshal(warm.Do(request))
			want, _ := json.Marshal(fresh.Do(request))
			if string(got) != string(want) || strings.Contains(string(got), "internal error") {
				t.Fatalf("seed %d, edit %d:\n got %s\nwant %s", seed, i, got, want)
			}
			if got, want := warm.caches.last.output.Steps, fresh.caches.last.output.Steps; got != want {
				t.Fatalf("seed %d, edit %d: %d steps were charged, but %d afresh", seed, i, got, want)
			}
			if report := warm.caches.last.instances; report != nil && report.Ran < report.Total {
				reused++
			}
		}
	}
	if reused < seeds*edits/2 {
		t.Errorf("only %d renders reused an instance, so the test shows little", reused)
	}
}
