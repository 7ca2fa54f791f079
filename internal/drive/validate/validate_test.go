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
	"haplab/internal/haproxy/syntax"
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
		if report.TotalTests != len(suite.Program.Config.Tests) || report.FailedTests == 0 {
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
	for i := range mostRunaways + 1 {
		text += fmt.Sprintf("  t%d: {assertions: [{}]}\n", i)
	}
	suite := suiteOf(t, text)
	suite.Input.Limits.Steps = 1000
	if report, _ := suite.Run(); report.FailedTests != mostRunaways+1 || !strings.HasPrefix(report.Tests[mostRunaways].RenderError, "not run") {
		t.Errorf("got %+v", report)
	}
}

func TestVerdictsAtTheSharedLimitDoNotDependOnWorkers(t *testing.T) {
	text := "haproxyConfig: {template: '{% for i := 0; i < 1000; i++ %}{% end %}'}\nvalidationTests:\n"
	for i := range 16 {
		text += fmt.Sprintf("  t%02d: {assertions: [{type: haproxy_valid}]}\n", i)
	}
	one := suiteOf(t, text)
	one.Only = []string{"t00"}
	one.Run()
	for _, workers := range []int{1, 3, 16} {
		suite := suiteOf(t, text)
		suite.Workers, suite.Input.Limits.Steps = workers, one.steps+1
		suite.Check = func(haproxy.Input) haproxy.Report { return haproxy.Report{} }
		report, _ := suite.Run()
		for i, test := range report.Tests {
			if test.Passed != (i <= sharedBudgets) || !test.Passed && !strings.Contains(test.RenderError, "limit of 10 step budgets") {
				t.Errorf("%d workers: %+v", workers, test)
			}
		}
	}
}

func TestAssertionsThatMayCheckNothing(t *testing.T) {
	const spec = `haproxyConfig: {template: "backend b\nhttp-request deny\n  backend c\n  retries 1\n"}
maps: {host.map: {template: x}}
files: {long: {template: '{% for i := 0; i < 20000; i++ %}aaaaa{% end %}'}}
templatingSettings: {extraContext: {pools: {h: 8, g: 7, f: 6, e: 5, d: 4, c: 3, b: 2, a: 1}, list: [{k: x}, {k: z}]}}
validationTests:
  t:
    assertions:
    - `
	for _, c := range []struct{ assertion, failure, warning string }{
		{"{type: not_contains, target: 'backend:b', pattern: deny}", "found in backend:b, at line 2", `unindented line "http-request deny"`},
		{"{type: not_contains, target: 'backend:b', pattern: retries}", "", "unindented"},
		{"{type: contains, target: 'backend:c', pattern: retries}", "", ""},
		{"{type: not_contains, target: maps/host.map, pattern: x}", "", `is unknown, so haproxy.cfg is examined; did you mean "map:host.map"?`},
		{"{type: contains, target: 'bakend:z', pattern: b}", "", `did you mean "backend:z"?`},
		{"{type: contains, target: haproxy.cfg}", "", "contains has no pattern"},
		{"{type: match_order, patterns: ['', b]}", "", "one of the patterns is empty"},
		{"{type: jsonpath, jsonpath: '{.pools.*}', expected: '1'}", "", ""},
		{"{type: jsonpath, jsonpath: '{range .list[*]}{.k}{end}', expected: x}", "", ""},
		{"{type: match_count, target: 'file:long', pattern: 'a*b|a', expected: '1'}", "too much work: the step limit of 1000000", ""},
	} {
		suite := suiteOf(t, spec+c.assertion)
		suite.Input.Limits.Steps = 1_000_000
		report, diags := suite.Run()
		a := report.Tests[0].Assertions[0]
		if a.Passed != (c.failure == "") || !strings.Contains(a.Error, c.failure) {
			t.Errorf("%s: got the error %q, want %q", c.assertion, a.Error, c.failure)
		}
		if (len(diags) == 0) != (c.warning == "") || c.warning != "" && (diags[0].Line != 8 || !strings.Contains(diags[0].Message, c.warning)) {
			t.Errorf("%s: got %v, want %q at line 8", c.assertion, diags, c.warning)
		}
	}
}

// globalFixtures has tests that each add a Service, or replace a global one, and expect to see no other test's.
func globalFixtures(objects, tests int) string {
	var text strings.Builder
	text.WriteString(`haproxyConfig: {template: '{{ len(resources.s.Fetch("own")) }} {{ len(resources.s.Fetch("replaced")) }}'}
watchedResources: {s: {apiVersion: v1, resources: services, indexBy: [metadata.labels.role]}}
validationTests:
  _global:
    fixtures:
      s:
`)
	for i := range objects {
		fmt.Fprintf(&text, "      - metadata: {name: g%d, labels: {role: global}}\n", i)
	}
	for i := range tests {
		name, role, want := fmt.Sprint("own", i), "own", "1 0"
		if i%2 == 1 {
			name, role, want = fmt.Sprint("g", i), "replaced", "0 1"
		}
		fmt.Fprintf(&text, "  t%d:\n    fixtures: {s: [{metadata: {name: %s, labels: {role: %s}}}]}\n", i, name, role)
		fmt.Fprintf(&text, "    assertions: [{type: contains, pattern: '^%s'}]\n", want)
	}
	return text.String()
}

func TestGlobalFixturesAreIndexedOnce(t *testing.T) {
	suite := suiteOf(t, globalFixtures(100, 6))
	if report, _ := suite.Run(); report.PassedTests != 6 || suite.stores.Judged() > 2 {
		t.Errorf("the last test judged %d objects: %+v", suite.stores.Judged(), report)
	}
}

func FuzzTargets(f *testing.F) {
	f.Add("defaults a from b\ndefaults b from a\nbackend c from a\n  x\n", "c")
	f.Add("{range .a[*]}{..b[0,1]}{end}{.a[?(@.b>1)]}", "")
	f.Fuzz(func(t *testing.T, text, name string) {
		texts := map[string]string{}
		if addBackends(texts, syntax.Parse(text, "3.4"), name); len(texts[name]) > len(text) {
			t.Errorf("the backend is longer than its config: %q", texts[name])
		}
		firstResult(text, map[string]any{"a": []any{map[string]any{"b": []any{1.0, nil}}}})
	})
}

func TestAFailedAssertionDoesNotQuoteASecret(t *testing.T) {
	report, _ := suiteOf(t, `
haproxyConfig: {template: '{% _, _ = fileRegistry.Register("secret", "key", "hidden " + hex(randBytes(4))) %}'}
validationTests:
  quiet:
    assertions:
    - {type: not_contains, target: secret:key, pattern: "h.d"}
    - {type: equals, target: secret:key, expected: other}
    - {type: deterministic}
`).Run()
	for _, a := range report.Tests[0].Assertions {
		if a.Passed || strings.Contains(a.Error+a.TargetPreview, "hidden") {
			t.Errorf("%s: passed is %v, with %q and the preview %q", a.Type, a.Passed, a.Error, a.TargetPreview)
		}
	}
}
