package timeline

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	k8syaml "sigs.k8s.io/yaml"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
	"haplab/internal/protocol"
	"haplab/internal/render"
)

// baseConfig watches ConfigMaps, and writes whatever the snippet "show" gives into the last line of a valid configuration.
const baseConfig = `
watchedResources:
  cms: {apiVersion: v1, resources: configmaps, indexBy: [metadata.namespace, metadata.name]}
templateSnippets:
  show: {template: '{% for _, c := range cms %}[{{ dig(c, "metadata", "name") }}={{ dig(c, "data", "v") }}]{% end %}'}
haproxyConfig:
  template: |
    defaults
      mode http
    frontend web
      bind :8080
    # {{ render "show" }}
`

const baseResources = `{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: ns, labels: {app: shop}, annotations: {tick: "0"}}, data: {v: "0"}}`

// A testCase is an entry of a file in testdata.
type testCase struct {
	Name string
	// Spec is merged over baseConfig, and Show stands in for its snippet.
	Spec, Show, Resources string
	// Scenario may write @a for the kind, namespace and name of the ConfigMap a, and +a for its head as an object.
	Scenario string
	Limits   protocol.Limits
	// Want maps an aspect to its entries, as summarise writes them.
	Want map[string][]string
	// Says lists texts that the account, or a diagnostic, must hold.
	Says []string
}

func (c testCase) input(t testing.TB) Input {
	t.Helper()
	show, _ := k8syaml.Marshal(map[string]any{"templateSnippets": map[string]any{"show": map[string]string{"template": c.Show}}})
	sources := []manifest.Source{{Name: "base", Text: baseConfig}, {Name: "spec", Text: c.Spec}}
	if c.Show != "" {
		sources = append(sources, manifest.Source{Name: "show", Text: string(show)})
	}
	load := func(edits []*yaml.Node) (Setup, diag.List) {
		cfg, problems := config.Load(sources, config.Options{}, edits...)
		watches, removed, more := watch.Resolve(cfg, nil, watch.Options{})
		if problems = append(problems, more...); problems.HasErrors() {
			return Setup{}, problems
		}
		program, more := new(render.Compiler).Compile(cfg, watches, removed, c.Limits)
		return Setup{Program: program, Watches: watches}, append(problems, more...)
	}
	text := c.Scenario
	for _, name := range []string{"a", "b", "c"} {
		text = strings.ReplaceAll(text, "@"+name, "kind: ConfigMap, namespace: ns, name: "+name)
		text = strings.ReplaceAll(text, "+"+name, "apiVersion: v1, kind: ConfigMap, metadata: {namespace: ns, name: "+name+"}")
	}
	setup, configProblems := load(nil)
	objects, objectProblems := new(manifest.Reader).Read([]manifest.Source{{Text: cmp.Or(c.Resources, baseResources)}}, manifest.Options{})
	scenario, scenarioProblems := ReadScenario(manifest.Source{Name: "scenario", Text: text}, yaml.Limits{})
	if problems := slices.Concat(configProblems, objectProblems, scenarioProblems); problems.HasErrors() {
		t.Fatal(problems)
	}
	return Input{Setup: setup, Reconfigure: load, Scenario: scenario, Objects: objects.Items, Render: render.Input{Limits: c.Limits}}
}

// summarise writes each aspect of a report as a list of short texts.
func summarise(r *Report) map[string][]string {
	summary := map[string][]string{}
	add := func(aspect string, atMs int64, parts ...any) {
		summary[aspect] = append(summary[aspect], strings.TrimSpace(fmt.Sprintln(append([]any{fromMs(atMs)}, parts...)...)))
	}
	for _, step := range r.Steps {
		if add("triggered", step.AtMs, step.Triggered); step.Allowed != nil {
			add("allowed", step.AtMs, *step.Allowed)
		}
		if step.Render != nil {
			add("rendered", step.AtMs, *step.Render)
		}
	}
	for _, render := range r.Renders {
		_, shown, succeeded := strings.Cut(render.Files[protocol.MainFile], "#")
		if !succeeded {
			shown = "fails"
		}
		add("renders", render.AtMs, render.Cause, strings.TrimSpace(shown))
		add("reads", render.AtMs, render.APIReads)
	}
	for _, event := range r.Events {
		add("events", event.AtMs, event.Reason)
	}
	for _, d := range r.Chart.Deployments {
		add("deployments", d.AtMs, d.Render, d.Refused)
		add("verdicts", d.AtMs, d.Verdict, len(d.Ops))
	}
	for _, lane := range r.Chart.Watches {
		for _, change := range lane.Changes {
			add("changes", change.AtMs, lane.Key, change.Effect, change.Object)
		}
	}
	for _, lane := range r.Chart.URLs {
		for _, request := range lane.Requests {
			add("requests", request.AtMs, request.Status, map[bool]string{true: "conditional"}[request.Conditional])
		}
		for _, state := range lane.States {
			add("states", state.AtMs, state.State, state.Body)
		}
	}
	for _, hold := range r.Chart.Holds {
		until := ""
		if hold.UntilRender != nil {
			until = fmt.Sprint("until ", fromMs(r.Renders[*hold.UntilRender].AtMs))
		}
		add("holds", r.Renders[hold.Render].AtMs, hold.Object, until)
	}
	add("held", r.Chart.EndMs, r.Metrics[HeldMetric])
	add("rejected", r.Chart.EndMs, r.Metrics[RejectedMetric])
	add("failed", r.Chart.EndMs, r.Diagnostics.HasErrors())
	return summary
}

func TestCases(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.yaml")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		var cases []testCase
		text, err := os.ReadFile(file)
		if err = cmp.Or(err, k8syaml.UnmarshalStrict(text, &cases)); err != nil {
			t.Fatal(file, err)
		}
		for _, c := range cases {
			t.Run(c.Name, func(t *testing.T) {
				report := Play(c.input(t))
				got, account := summarise(report), fmt.Sprint(Text(&report.Chart, report.Renders, func(int) string { return "" }), report.Diagnostics)
				for aspect, want := range c.Want {
					if !slices.Equal(got[aspect], want) {
						t.Errorf("%s:\n got %q\nwant %q", aspect, got[aspect], want)
					}
				}
				for _, want := range c.Says {
					if !strings.Contains(account, want) {
						t.Errorf("%q is not in\n%.3000s", want, account)
					}
				}
			})
		}
	}
}

func TestTheCacheDropsTheLeastRecentlyUsed(t *testing.T) {
	c := testCase{
		Spec: `watchedResources: {cms: {store: on-demand}}`,
		// The second render reads the oldest body that is left, then the one that was dropped, then its neighbours.
		Show:     `{% if isNil(currentConfig) %}{{ len(cms) }}{% else %}{% for _, n := range []int{1001, 1000, 1001, 1003, 1002} %}{% resources.cms.Fetch("ns", n) %}{% end %}{% end %}`,
		Scenario: "until: 1m",
	}
	for i := range cachedBodies + 1 {
		c.Resources += fmt.Sprintf("---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: '%d', namespace: ns}}\n", 1000+i)
	}
	renders := Play(c.input(t)).Renders
	want := []Read{{"cms", "ns/1001", true}, {"cms", "ns/1000", false}, {"cms", "ns/1003", true}, {"cms", "ns/1002", false}}
	if renders[0].APIReads != cachedBodies+1 || !slices.Equal(renders[1].Reads, want) {
		t.Errorf("got %d reads, then %v", renders[0].APIReads, renders[1].Reads)
	}
}
