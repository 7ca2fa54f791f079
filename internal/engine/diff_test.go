package engine

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"haplab/internal/drive/compare"
	"haplab/internal/engine/workload"
	"haplab/internal/protocol"
)

func diffOf(from, to *protocol.Request) *protocol.Request {
	request := *to
	request.Op, request.From = protocol.Diff, from
	return &request
}

func TestTheVerdictOnAnEditNeedsNoFurtherRender(t *testing.T) {
	resources := services(3, "a")
	before, after := renderOf(library(2, "a"), resources), renderOf(library(2, "b"), resources)
	request := diffOf(before, after)
	request.Diff.VerdictOnly = true
	e := New(Options{})
	mainOf(t, e.Do(before))
	mainOf(t, e.Do(after))
	shown := e.caches.last
	got, fresh := e.Do(request), New(Options{}).Do(request)
	if e.caches.last != shown || got.Decision == nil || got.Unchanged || !reflect.DeepEqual(got, fresh) {
		t.Errorf("got %+v, and from a fresh engine %+v", got, fresh)
	}
	if needs := e.Do(diffOf(before, after)).Needs; needs == nil || needs.Modules[0] != CompareModule {
		t.Errorf("a whole comparison needs %v", needs)
	}
}

func TestAFailedRenderNamesTheOneObjectThatItIsDueTo(t *testing.T) {
	const config = `{watchedResources: {all: {apiVersion: v1, resources: configmaps, indexBy: [metadata.name]}},
  haproxyConfig: {template: '{% for _, c := range all %}{% if dig(c, "data", "bad") == "x" %}{{ fail("no") }}{% end %}{% end %}'}}`
	objects := func(bad ...int) string {
		lines := make([]string, 40)
		for i := range lines {
			lines[i] = fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: c%d}}", i)
		}
		for _, i := range bad {
			lines[i] = strings.Replace(lines[i], "}}", "}, data: {bad: x}}", 1)
		}
		return strings.Join(lines, "\n---\n")
	}
	found := New(Options{}).Do(renderOf(config, objects(17))).Diagnostics
	const hint = "without ConfigMap c17 the render succeeds, so a controller would hold that object back"
	if len(found) != 2 || !strings.Contains(found[0].Message, hint) || found[1].Line != 35 {
		t.Errorf("got %v", found)
	}
	if found = New(Options{}).Do(renderOf(config, objects(3, 17))).Diagnostics; len(found) != 1 || strings.Contains(found[0].Message, "without") {
		t.Errorf("with two bad objects, got %v", found)
	}
}

// routings make the workload route its requests: through a map, or with a rule for each path.
var routings = []struct{ name, rules, more string }{
	{"map", "use_backend %[base,map_beg(maps/path.map)]", `
maps:
  path.map:
    template: |
      {%- for _, ing := range resources.ingresses.List() %}{% for _, path := range ing.spec.rules[*].http.paths %}
      {{ ing.spec.rules[0].host }}{{ path.path }} ` + backendName + `
      {%- end %}{% end %}
`},
	{"rules", `{%- for _, ing := range resources.ingresses.List() %}{% for _, path := range ing.spec.rules[*].http.paths %}
      use_backend ` + backendName + ` if { hdr(host) {{ ing.spec.rules[0].host }} } { path_beg {{ path.path }} }
      {%- end %}{% end %}`, ""},
}

const backendName = "{{ ing.metadata.namespace }}_{{ ing.metadata.name }}_{{ path.backend.service.name }}_{{ path.backend.service.port.number }}"

// BenchmarkDiff sets a comparison beside one render of its new side, both from text and with empty caches. One Ingress is renamed.
func BenchmarkDiff(b *testing.B) {
	for _, routing := range routings {
		for _, size := range []int{workload.Size, 10 * workload.Size} {
			side := func(cluster workload.Cluster) *protocol.Request {
				request := workloadRequest(b, cluster.Stream())
				request.Config[0].Text = strings.Replace(workload.Config, "http-request return status 404", routing.rules, 1) + routing.more
				return request
			}
			cluster := workload.New(size)
			before := side(cluster)
			cluster[size/2].Name += "x"
			after := side(cluster)
			b.Run(fmt.Sprint(routing.name, "/render/", size), func(b *testing.B) {
				for b.Loop() {
					mainOf(b, New(Options{}).Do(after))
				}
			})
			b.Run(fmt.Sprint(routing.name, "/diff/", size), func(b *testing.B) {
				var result *Result
				for b.Loop() {
					result = New(Options{Compare: compare.Answer}).Do(diffOf(before, after))
				}
				if result.Comparison == nil || len(result.Traffic.Moved) == 0 {
					b.Fatalf("no request moves: %v", result.Diagnostics)
				}
				b.ReportMetric(float64(result.Traffic.Checked), "requests")
			})
		}
	}
}
