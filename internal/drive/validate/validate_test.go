package validate

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/watch"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/check"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
	"haplab/internal/render"
)

func suiteOf(t *testing.T, text string, schemas ...manifest.Source) *Suite {
	t.Helper()
	cfg, diags := config.Load([]manifest.Source{{Name: "c", Text: text}}, config.Options{})
	set, _ := new(schema.Loader).Load(schemas, nil)
	watches, removed, _ := watch.Resolve(cfg, set, watch.Options{Validate: true})
	program, problems := new(render.Compiler).Compile(cfg, watches, removed, protocol.Limits{})
	if len(diags) > 0 || program == nil {
		t.Fatal(diags, problems)
	}
	return &Suite{Program: program, Watches: watches, Check: check.Static}
}

func sourceOf(t *testing.T, path string) manifest.Source {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return manifest.Source{Name: path, Text: string(text)}
}

func TestVerdicts(t *testing.T) {
	for _, workers := range []int{1, 4} {
		suite := suiteOf(t, sourceOf(t, "testdata/verdicts.yaml").Text)
		suite.Workers = workers
		report, _ := suite.Run()
		if report.TotalTests != len(suite.Program.Config.Tests) || report.Succeeded() {
			t.Errorf("%d tests ran, and %d failed", report.TotalTests, report.FailedTests)
		}
		for _, test := range report.Tests {
			errors := test.RenderError
			for _, a := range test.Assertions {
				errors += a.Error
			}
			if want, fails := strings.CutPrefix(test.Description, "fails: "); test.Passed == fails || !strings.Contains(errors, want) {
				t.Errorf("%s: passed is %v, with the errors %q", test.TestName, test.Passed, errors)
			}
		}
	}
}

func TestSummary(t *testing.T) {
	suite := suiteOf(t, `
haproxyConfig: {template: "# {{ extraContext.tier }}{% if extraContext.broken %}{{ fail(\"unfit\") }}{% end %}"}
templatingSettings: {extraContext: {broken: true}, testExtraContext: {tier: test}}
watchedResources:
  services: {apiVersion: v1, resources: services, indexBy: [metadata.name]}
  routes: {apiVersion: a.example/v1, resources: routes, indexBy: [metadata.name], optional: true}
validationTests:
  _global: {fixtures: {routes: [{metadata: {name: a}}]}}
  b: {extraContext: {broken: false}, requiresFields: [services.spec.ports.port], assertions: [{type: contains, pattern: test}]}
  a: {description: Two lines, assertions: [{type: contains, pattern: x, description: Has x}, {type: haproxy_valid}]}
  newer: {minHAProxyVersion: "3.10", assertions: [{}]}
  unserved: {requires: [routes], assertions: [{}]}
  unknown: {requiresFields: [services.spec.colour], assertions: [{}]}
`, sourceOf(t, "../../../schemas/services.json"))
	suite.Check = func(haproxy.Input) haproxy.Report { return haproxy.Report{Method: haproxy.Binary, Version: "3.4.1"} }
	report, _ := suite.Run()
	want := `⊘ unknown stripped: it requires the field "services.spec.colour", which the schema lacks
⊘ unserved stripped: it requires the watch "routes", whose type is not served
⊘ newer skipped: it needs HAProxy 3.10, and the version is 3.4

✗ a (0.000s)
  Two lines
  ✗ Has x
    Error: pattern ` + "`x`" + ` not found in haproxy.cfg
    At: c:10:44
    Target: haproxy.cfg (7 bytes)
      # test
  ✓ haproxy_valid
    Checked by: haproxy -c, version 3.4.1
  ✗ renders with the config's own extraContext
    Error: c:2:84: unfit
    At: c:10:3

✓ b (0.000s)
  ✓ contains
  ✓ renders with the config's own extraContext

Tests: 1 passed, 1 failed, 2 total (0.000s)
`
	if got := report.Summary(Detail{Targets: true}); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestAnEndlessLoopIsNotWaitedForInEveryTest(t *testing.T) {
	text := "haproxyConfig: {template: '{% for %}{% end %}'}\nvalidationTests:\n"
	for i := range budgets + 1 {
		text += fmt.Sprintf("  t%d: {assertions: [{}]}\n", i)
	}
	suite := suiteOf(t, text)
	suite.Input.Limits.Steps = 1000
	if report, _ := suite.Run(); report.FailedTests != budgets+1 || !strings.HasPrefix(report.Tests[budgets].RenderError, "not run") {
		t.Errorf("got %+v", report)
	}
}

func FuzzTargets(f *testing.F) {
	f.Add("defaults a from b\ndefaults b from a\nbackend c from a\n  x\n", "c")
	f.Add("{range .a[*]}{..b[0,1]}{end}{.a[?(@.b>1)]}", "")
	f.Fuzz(func(t *testing.T, text, name string) {
		texts := map[string]string{}
		if addBackends(texts, text, name); len(texts[name]) > len(text) {
			t.Errorf("the backend is longer than its config: %q", texts[name])
		}
		firstResult(text, map[string]any{"a": []any{map[string]any{"b": []any{1.0, nil}}}})
	})
}
