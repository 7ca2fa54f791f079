package timeline

import (
	"fmt"
	"strings"
	"testing"

	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
	"haplab/internal/protocol"
)

var mistakes = map[string]string{
	"- a":                                   "1:1: a scenario must be a mapping",
	"step: []":                              "1:1: a scenario has no field \"step\"; did you mean steps?",
	"steps: {}":                             "1:8: steps must be a list",
	"until: 10":                             "1:8: until must be a duration",
	"until: -1s":                            "1:8: until must be a duration",
	"until: 999999h":                        "1:8: until must not be more than ten years",
	"until: 1s\n---\nuntil: 2s":             "3:1: a scenario is one document",
	"until: 1s\nsteps: [{at: 2s, api: {}}]": "2:9: warning: this step at 2s is never reached",
	"steps: [{at: 1s}]":                     "1:9: this step does nothing",
	"steps: [{api: {}}]":                    "1:9: this step needs a time",
	"steps: [{at: 1s, api: {}, haproxy: {}}]":             "1:27: a step does one thing",
	"steps: [{at: 1s, pach: {}}]":                         "1:18: a step has no field \"pach\"; did you mean patch?",
	"steps: [{at: 1s, delete: {name: a}}]":                "1:26: delete needs kind",
	"steps: [{at: 1s, patch: {kind: K, name: a}}]":        "1:25: patch needs `merge`",
	"steps: [{at: 1s, haproxy: {matching: x}}]":           "1:27: haproxy needs error",
	"steps: [{at: 1s, config: text}]":                     "1:26: config must be a mapping",
	"http: [{url: u, status: ok}]":                        "1:25: status must be a whole number from 100 to 599",
	"http: [{url: u, body: {a: 1}}]":                      "1:23: body must be a string",
	"http: [{url: u}, {url: u}]":                          "1:24: u has an answer already",
	"steps: [{at: 1s, admit: {apiVersion: v1, kind: K}}]": "1:25: the object needs a string in metadata.name",
}

func TestMistakesAreReportedAtTheirPlace(t *testing.T) {
	for text, want := range mistakes {
		_, problems := ReadScenario(manifest.Source{Name: "s", Text: text}, yaml.Limits{})
		if len(problems) != 1 || !strings.HasPrefix(fmt.Sprint(problems[0]), "s:"+want) {
			t.Errorf("%s:\n got %v\nwant %s", text, problems, want)
		}
	}
}

func FuzzScenario(f *testing.F) {
	for text := range mistakes {
		f.Add(text)
	}
	f.Add(`{renderTime: 1s, http: [{url: u, body: b, etag: e, latency: 1s}], steps: [{at: 0s, haproxy: {error: e}}, {at: 1s, http: {url: u, status: 500}},
  {at: 1s, patch: {kind: ConfigMap, namespace: ns, name: a, merge: {data: null}}}, {at: 2s, config: {watchedResources: {cms: {indexBy: [kind]}}}},
  {at: 3s, admit: &o {apiVersion: v1, kind: ConfigMap, metadata: {name: b}}}, {at: 4s, apply: *o}, {at: 5s, delete: {kind: ConfigMap, name: b}}], until: 3m}`)
	in := testCase{
		Spec: `watchedResources: {cms: {store: on-demand, enableValidationWebhook: true}}`,
		Show: `{{ len(cms) }} {{ http.Fetch("u", map[string]any{"interval": "7s"}) }}`, Limits: protocol.Limits{TimelineEvents: 300, Steps: 1_000_000},
	}.input(f)
	f.Fuzz(func(t *testing.T, text string) {
		scenario, problems := ReadScenario(manifest.Source{Text: text}, yaml.Limits{})
		if problems.HasErrors() {
			return
		}
		in.Scenario = scenario
		account := Play(in).Chart.Account
		for i := 1; i < len(account); i++ {
			if account[i].AtMs < account[i-1].AtMs {
				t.Fatalf("time runs backwards at %+v", account[i])
			}
		}
	})
}
