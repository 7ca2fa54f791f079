package engine

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/schema"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
	"haplab/internal/render/fetch"
	"haplab/internal/render/offload"
)

const servicesWatch = "watchedResources:\n  services: {apiVersion: v1, resources: services, indexBy: [metadata.name]}\n"

func renderOf(config, resources string) *protocol.Request {
	return &protocol.Request{
		Op:        protocol.Render,
		Config:    []protocol.File{{Name: "config.yaml", Text: config}},
		Resources: []protocol.File{{Name: "resources.yaml", Text: resources}},
	}
}

func bare(template string) *protocol.Request {
	request := renderOf(template, "")
	request.BareTemplate = true
	return request
}

func bundledSchemas(tb testing.TB) []protocol.File {
	tb.Helper()
	paths, _ := filepath.Glob("../../schemas/*.json")
	var files []protocol.File
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		files = append(files, protocol.File{Name: filepath.Base(path), Text: string(text)})
	}
	return files
}

// mainOf returns the main output of a result that must have one.
func mainOf(tb testing.TB, result *Result) string {
	tb.Helper()
	if result.Failed() || result.Files == nil {
		tb.Fatalf("no output: %v, needs %v", result.Diagnostics, result.Needs)
	}
	return result.Files[protocol.MainFile]
}

func ofClass(result *Result, class diag.Class) diag.List {
	return slices.DeleteFunc(slices.Clone(result.Diagnostics), func(d diag.Diagnostic) bool {
		return d.Class != class || d.Severity != diag.Error
	})
}

func TestWrongRequests(t *testing.T) {
	form := []protocol.File{{Text: "apiVersion: operator.lynq.sh/v1\nkind: LynqForm\nspec: {}\n"}}
	for want, request := range map[string]*protocol.Request{
		`no operation "dance"`: {Op: "dance"},
		"9.9":                  {Op: protocol.Render, HAProxyVersion: "9.9"},
		"RFC 3339":             {Op: protocol.Render, Now: "noon"},
		"no lookup":            {Op: protocol.Fetch},
		"no configuration":     {Op: protocol.Check},
		"haproxyConfig":        {Op: protocol.Render},
		"haplab reconcile":     {Op: protocol.Render, Config: form},
	} {
		if got := New(Options{}).Do(request).Diagnostics; len(got) != 1 || !strings.Contains(got[0].Message, want) {
			t.Errorf("want one error with %q, got %v", want, got)
		}
	}
}

func TestEveryInputIsReportedAtOnce(t *testing.T) {
	request := renderOf("haproxyConfig: {template: '{{ nope }}'}\nmaps: 7\n", "a: [")
	request.Scenario = &protocol.File{Name: "scenario.yaml", Text: "steps: 1"}
	result := New(Options{}).Do(request)
	for _, class := range []diag.Class{diag.Config, diag.Resources, diag.Scenario, diag.Compile} {
		if len(ofClass(result, class)) != 1 || result.Files != nil {
			t.Errorf("want one %s error and no files: %v", class, result.Diagnostics)
		}
	}
}

func TestSchemasAreAskedFor(t *testing.T) {
	all := bundledSchemas(t)
	request := renderOf(servicesWatch+"haproxyConfig: {template: '# {{ services[0].spec.Type }}'}", "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {type: NodePort}}")
	request.SchemaIndex, _ = schema.BuildIndex(manifest.SourcesOf(all))
	e := New(Options{})
	first := e.Do(request)
	if first.Needs == nil || !slices.Equal(first.Needs.Schemas, []string{"services.json"}) || len(first.Diagnostics) > 0 {
		t.Fatalf("got %+v", first.Outcome)
	}
	request.Schemas = slices.DeleteFunc(all, func(f protocol.File) bool { return f.Name != "services.json" })
	if got := mainOf(t, e.Do(request)); got != "# NodePort\n" {
		t.Errorf("got %q", got)
	}
}

func TestTheOffloadModuleIsAskedFor(t *testing.T) {
	loaded := false
	e := New(Options{Offload: func(offload.Call) (offload.Answer, bool) {
		return offload.Answer{Files: map[string][]byte{"a": []byte("unpacked")}}, loaded
	}})
	request := bare(`{% files, _ := untar_gz("x") %}# {{ files["a"] }}`)
	if first := e.Do(request); first.Needs == nil || !slices.Equal(first.Needs.Modules, []string{OffloadModule}) {
		t.Fatalf("got %+v", first.Outcome)
	}
	loaded = true
	if got := mainOf(t, e.Do(request)); got != "# unpacked\n" {
		t.Errorf("got %q", got)
	}
}

func TestAPanicBecomesADiagnostic(t *testing.T) {
	broken := true
	e := New(Options{Now: func() time.Time {
		if broken {
			panic("no clock")
		}
		return time.Time{}
	}})
	before := e.caches
	if got := e.Do(bare("# a")); !got.Failed() || !strings.Contains(got.Diagnostics[0].Message, "no clock") || e.caches == before {
		t.Errorf("got %v", got.Diagnostics)
	}
	broken = false
	if got := mainOf(t, e.Do(bare("# a"))); got != "# a\n" {
		t.Errorf("the next request gave %q", got)
	}
}

func TestTheClockIsNotCached(t *testing.T) {
	now := time.Unix(0, 0)
	e := New(Options{Now: func() time.Time { return now }})
	request := bare("# {{ now().Unix() }}")
	e.Do(request)
	now = time.Unix(60, 0)
	if got := mainOf(t, e.Do(request)); got != "# 60\n" {
		t.Errorf("got %q", got)
	}
}

func TestFindingsLeadToTheTemplate(t *testing.T) {
	const config = `templateSnippets:
  backends:
    template: |
      {% for i := 0; i < 10; i++ %}
      backend b{{ i }}
        balancr roundrobin
      {% end %}
haproxyConfig:
  template: |
    # {{ http.Fetch("https://rules.example/r") }}
    {{ render "backends" }}
`
	requests := 0
	result := New(Options{HTTP: func(fetch.Request) (fetch.Response, error) {
		requests++
		return fetch.Response{Status: 200, Body: "ok"}, nil
	}}).Do(renderOf(config, ""))
	mainOf(t, result)
	found := ofClass(result, diag.HAProxy)
	if len(found) != mostPerLine || !strings.Contains(found[mostPerLine-1].Message, "7 more") {
		t.Fatalf("got %v", found)
	}
	first, word := found[0], diag.Place{File: "config.yaml", Line: 6, Column: 9, EndLine: 6, EndColumn: 16}
	if first.Place != word || first.Output.Line != 3 || len(first.Chain) != 1 || first.Chain[0].Line != 11 ||
		len(first.Fixes) != 1 || first.Fixes[0].Edits[0] != (diag.Edit{Place: word, Text: "balance"}) {
		t.Errorf("got %#v", first)
	}
	if result.Origins != nil || requests != 1 {
		t.Errorf("origins that were not asked for: %v; %d real requests", result.Origins, requests)
	}
}

func TestWhatIsNotAWholeConfiguration(t *testing.T) {
	for template, want := range map[string]int{"Hello, world": 0, "backend b\n": 0, "backend b\n  Hello\n": 1} {
		if got := New(Options{}).Do(bare(template)).Diagnostics; len(got) != want {
			t.Errorf("%q: got %v, want %d", template, got, want)
		}
	}
}

func TestTheCheckCanFollowTheRender(t *testing.T) {
	e, request := New(Options{}), bare("backend b\n  balancr first\n")
	request.SkipCheck = true
	if got := e.Do(request); mainOf(t, got) == "" || got.HAProxy != nil || len(got.Diagnostics) > 0 {
		t.Errorf("unchecked: %+v", got)
	}
	request.SkipCheck = false
	if got := e.Do(request).Diagnostics; len(got) != 1 || got[0].Place.String() != "config.yaml:2:3" {
		t.Errorf("checked: %v", got)
	}
}

func TestQueriesReuseTheRender(t *testing.T) {
	e := New(Options{})
	request := renderOf(servicesWatch+"haproxyConfig: {template: '# {{ len(resources.services.Fetch(\"b\")) }}'}", "{apiVersion: v1, kind: Service, metadata: {name: a}}")
	e.Do(request)
	request.Op, request.Want = protocol.Inspect, protocol.Want{Origins: true, Explain: true}
	details := e.Do(request)
	if details.Files != nil || len(details.Origins.Lines[protocol.MainFile]) != 1 || len(details.Explain.Misses) != 1 {
		t.Errorf("got %+v", details)
	}
	rendered := e.caches.last
	request.Want.Explain = false
	e.Do(request)
	request.Op, request.Lookup = protocol.Fetch, &protocol.Lookup{Store: "services", Keys: []string{"a"}}
	if trial := e.Do(request).Trial; len(trial.Found) != 1 || e.caches.last != rendered {
		t.Errorf("got %+v; rendered again: %v", trial, e.caches.last != rendered)
	}
}

func TestCheck(t *testing.T) {
	config := protocol.File{Name: "mine.cfg", Text: "frontend f\n  bind :443 ssl crt site.pem\n  default_backend lost\n"}
	result := New(Options{}).Do(&protocol.Request{Op: protocol.Check, Config: []protocol.File{config}})
	if found := ofClass(result, diag.HAProxy); len(found) != 1 || found[0].File != "mine.cfg" || found[0].Line != 3 {
		t.Errorf("got %v", result.Diagnostics)
	}
}
