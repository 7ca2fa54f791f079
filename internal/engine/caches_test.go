package engine

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"haplab/internal/protocol"
)

// A draft is an input made of parts, each of which an edit can swap for one of its variants.
type draft struct {
	random    *rand.Rand
	schemas   []protocol.File
	choices   map[string]int
	objects   []string
	newObject func() string
}

// pick gives the variant that a part has now. The first is the usual one.
func (d *draft) pick(part string, variants ...string) string {
	if _, known := d.choices[part]; !known {
		d.choices[part] = 0
	}
	return variants[d.choices[part]%len(variants)]
}

func (d *draft) oneOf(variants ...string) string { return variants[d.random.IntN(len(variants))] }

// newServiceOrPool draws from few names, so that objects often replace each other.
func (d *draft) newServiceOrPool() string {
	metadata := fmt.Sprintf("{name: %s, %slabels: {tier: %s}, annotations: {note: %s}}",
		d.oneOf("a", "b", "c"), d.oneOf("namespace: x, ", "namespace: z, ", ""), d.oneOf("web", "web", "db"), d.oneOf("p", "q"))
	switch d.random.IntN(12) {
	case 0:
		return fmt.Sprintf("{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: pools.example.com}, "+
			"spec: {group: example.com, scope: %s, names: {kind: Pool, plural: pools}, versions: [{name: %s, served: true, "+
			"schema: {openAPIV3Schema: {type: object, properties: {size: {type: %s}}}}}]}}",
			d.oneOf("Namespaced", "Cluster"), d.oneOf("v1", "v2"), d.oneOf("integer", "number"))
	case 1, 2, 3:
		return fmt.Sprintf("{apiVersion: example.com/%s, kind: Pool, metadata: %s, size: %d}", d.oneOf("v1", "v2"), metadata, d.random.IntN(3))
	}
	return fmt.Sprintf("{apiVersion: v1, kind: Service, metadata: %s, spec: {ports: [{port: %s}]}}", metadata, d.oneOf("80", "81", "99999"))
}

func (d *draft) edit(parts []string) {
	at := d.random.IntN(len(d.objects) + 1)
	switch kind := d.random.IntN(10); {
	case kind < 2 && len(d.objects) < 12:
		d.objects = slices.Insert(d.objects, at, d.newObject())
	case kind < 3 && at < len(d.objects):
		d.objects = slices.Delete(d.objects, at, at+1)
	case kind < 5 && at < len(d.objects):
		d.objects[at] = d.newObject()
	default:
		d.choices[d.oneOf(parts...)] = d.random.IntN(12)
		// Parts drift back, or nearly every draft would have some error.
		for range 3 {
			d.choices[d.oneOf(parts...)] = 0
		}
	}
}

func (d *draft) config() string {
	return d.pick("config lines", "", "# moved\n", "\n\n") + `watchedResources:
  services:
    apiVersion: v1
    resources: services
    indexBy: ` + d.pick("index", "[metadata.name]", "[metadata.namespace, metadata.name]", "[metadata.annotations.note]") + `
    labelSelector: ` + d.pick("labels", `""`, "tier=web", "tier=db", "tier in (a)") + `
    ignoreFields: ` + d.pick("trim", "[]", "[metadata.annotations]", "[\"metadata.labels['tier']\"]") + `
  pools: {apiVersions: [example.com/v2, example.com/v1], resources: pools, indexBy: [metadata.name]}
templatingSettings: {extraContext: {word: ` + d.pick("context", "one", "two") + `}}
templateSnippets:
  server:
    template: |
      {% macro Server(s any) %}
        ` + d.pick("macro", "server", "server ", "srever") + ` s 10.0.0.1:{{ dig(toSlice(dig(s, "spec", "ports"))[0], "port") }}
      {% end %}
  part-pools:
    template: |
      # {{ resources.pools.APIVersion() }} {{ toJSON(resources.pools.List()) }} ` +
		d.pick("snippet", "", `{{ len(resources.services.Fetch("a")) }}`, "{{ nope }}", `{{ fail("no") }}`, `{{ len(resources.services.Fetch("x")) }}`) + `
haproxyConfig:
  template: |
    {% import "server" for Server %}
    # {{ extraContext["word"] }} {{ http.Fetch("https://rules.example/r") }} {{ toJSON(capabilities) }}
    {{ render_glob "part-*" }}
    {% for i, s := range resources.services.List() %}
    backend b{{ i }} # {{ toJSON(s) }}
    {{ Server(s) }}
    {% end %}
`
}

func (d *draft) request() *protocol.Request {
	resources := strings.Join(d.objects, "\n---\n")
	if d.pick("form", "stream", "list") == "list" {
		resources = "kind: List\napiVersion: v1\nitems:\n- " + strings.Join(append([]string{"{}"}, d.objects...), "\n- ")
	}
	request := renderOf(d.config(), d.pick("resource lines", "", "# moved\n", "\n", "a: [\n---\n")+resources)
	request.Op = protocol.Op(d.oneOf("render", "render", "render", "render", "inspect", "fetch", "validate", "simulate"))
	request.Want = protocol.Want{Origins: d.random.IntN(3) == 0, Explain: d.random.IntN(3) == 0, Trace: d.random.IntN(3) == 0}
	request.SkipCheck = d.random.IntN(3) == 0
	request.Lookup = &protocol.Lookup{Store: "services", Keys: []string{"a"}}
	request.Config[0].Name = d.pick("name", "config.yaml", "other.yaml")
	request.Namespace = d.pick("namespace", "", "x", "w")
	request.HAProxyVersion = d.pick("version", "", "2.6")
	request.UnavailableSchemas = strings.Fields(d.pick("unavailable", "", "pools"))
	request.Limits.Steps = int64(len(d.pick("steps", "", "", "few")))
	request.Scenario = &protocol.File{Name: "scenario.yaml", Text: "http: [{url: 'https://rules.example/r', body: " + d.pick("body", "r1", "r2") + "}]"}
	if d.pick("schemas", "on", "off") == "on" {
		request.Schemas = d.schemas
	}
	return request
}

func TestCachesNeverChangeAResult(t *testing.T) {
	schemas := slices.DeleteFunc(bundledSchemas(t), func(f protocol.File) bool { return f.Name != "services.json" })
	encode := func(result *Result) string {
		text, err := json.Marshal(result)
		if err != nil || strings.Contains(string(text), "internal error") {
			t.Fatalf("%v: %s", err, text)
		}
		return string(text)
	}
	const seeds, edits = 4, 250
	rendered := 0
	for seed := range uint64(seeds) {
		d := &draft{random: rand.New(rand.NewPCG(seed, 0)), schemas: schemas, choices: map[string]int{}}
		d.newObject = d.newServiceOrPool
		d.request()
		parts, warm := slices.Sorted(maps.Keys(d.choices)), New(Options{})
		for i := range edits {
			if d.random.IntN(5) > 0 {
				d.edit(parts)
			}
			request := d.request()
			result := warm.Do(request)
			if got, want := encode(result), encode(New(Options{}).Do(request)); got != want {
				t.Fatalf("seed %d, edit %d, %s:\n got %s\nwant %s", seed, i, request.Op, got, want)
			}
			if result.Files != nil {
				rendered++
			}
		}
	}
	if rendered < seeds*edits/5 {
		t.Errorf("only %d drafts rendered, so the test shows little", rendered)
	}
}

// library makes a config of many snippets, of which one says word.
func library(snippets int, word string) string {
	var text strings.Builder
	text.WriteString(servicesWatch + "haproxyConfig: {template: '{{ render_glob \"part-*\" }}'}\ntemplateSnippets:\n")
	for i := range snippets {
		said := "same"
		if i == snippets/2 {
			said = word
		}
		fmt.Fprintf(&text, `  part-%03d:
    template: |
      {%% for _, service := range resources.services.Fetch("s%[1]d") %%}
      backend part%[1]d_{{ dig(service, "metadata", "name") }} # %s
        {%% if dig(service, "metadata", "annotations", "slow") != nil %%}
        timeout server 5m
        {%% end %%}
      {%% end %%}
`, i, said)
	}
	return text.String()
}

// services makes a stream of Services, of which one has a label that says word.
func services(count int, word string) string {
	var text strings.Builder
	for i := range count {
		said := "same"
		if i == count/2 {
			said = word
		}
		fmt.Fprintf(&text, "---\napiVersion: v1\nkind: Service\nmetadata:\n  name: s%d\n  labels: {word: %s}\n", i, said)
	}
	return text.String()
}

func TestAnEditRedoesOnlyItsPart(t *testing.T) {
	e := New(Options{})
	mainOf(t, e.Do(renderOf(library(130, "a"), services(200, "a"))))
	c := e.caches
	objects, parses := c.objects.value, c.compiler.Parses()

	if got := mainOf(t, e.Do(renderOf(library(130, "edited"), services(200, "a")))); !strings.Contains(got, "edited") {
		t.Errorf("the edit is not in %q", got)
	}
	if got := c.compiler.Parses() - parses; got != 1 || c.objects.value != objects || c.stores.Judged() != 0 {
		t.Errorf("editing a snippet parsed %d templates and judged %d objects", got, c.stores.Judged())
	}

	program := c.program.value
	mainOf(t, e.Do(renderOf(library(130, "edited"), services(200, "edited"))))
	if c.objects.value.Parsed != 1 || c.stores.Judged() != 1 || c.program.value != program {
		t.Errorf("editing an object parsed %d objects and judged %d", c.objects.value.Parsed, c.stores.Judged())
	}
}

func TestEditsLeaveNothingBehind(t *testing.T) {
	e := New(Options{})
	edit := 0
	liveAfter := func(edits int) int64 {
		for range edits {
			edit++
			// The word is long, so that keeping any trace of an edit shows.
			word := fmt.Sprint(strings.Repeat("w", 10_000), edit)
			request := renderOf(library(3, word), services(3, word))
			request.Want = protocol.Want{Origins: true, Explain: true}
			mainOf(t, e.Do(request))
		}
		return liveBytes()
	}
	early, late := liveAfter(20), liveAfter(300)
	if late-early > 500_000 {
		t.Errorf("300 edits left %d bytes behind", late-early)
	}
	runtime.KeepAlive(e)
}
