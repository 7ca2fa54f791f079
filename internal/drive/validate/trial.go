package validate

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/watch"
	"haplab/internal/haproxy"
	"haplab/internal/input/config"
	"haplab/internal/protocol"
	"haplab/internal/render"
	"haplab/internal/render/fetch"
	"haplab/internal/template/run"
)

// budgets is how many renders' step budgets all tests have together, so that an endless loop that every test
// reaches is not waited for in each.
const budgets = 3

// trial is one test being run.
type trial struct {
	*Suite
	test   *config.Test
	input  render.Input
	output *render.Result
	// waited is the time spent waiting for other tests' renders.
	waited time.Duration
}

func (s *Suite) run(test *config.Test) TestResult {
	started := s.clock()
	t := trial{Suite: s, test: test}
	result := TestResult{TestName: test.Name, Description: test.Description, Place: test.Key.Place(), Assertions: []AssertionResult{}}
	if result.Problem = t.prepare(); result.Problem != nil {
		result.RenderError = result.Problem.Message
	} else {
		t.judge(&result)
	}
	result.Passed = result.Problem == nil && !slices.ContainsFunc(result.Assertions, func(a AssertionResult) bool { return !a.Passed })
	result.Duration = (s.clock() - started - t.waited).Seconds()
	return result
}

// inTurn runs work that uses the program or the watches, which tests share.
func (t *trial) inTurn(work func()) {
	asked := t.clock()
	t.rendering.Lock()
	defer t.rendering.Unlock()
	t.waited += t.clock() - asked
	work()
}

func (t *trial) render(input render.Input) (output *render.Result) {
	t.inTurn(func() {
		output = t.Program.Render(input)
		t.steps += output.Steps
	})
	return output
}

// prepare makes the render's input, or says what is wrong with the test.
func (t *trial) prepare() *diag.Diagnostic {
	cfg, test := t.Program.Config, t.test
	t.input = t.Input
	var problems diag.List
	t.inTurn(func() {
		if t.steps/budgets >= cmp.Or(t.Input.Limits.Steps, run.DefaultLimits.Steps) {
			problems.Errorf(diag.Render, test.Key.Place(), "not run: the tests before it used up the limit of %d step budgets", budgets)
			return
		}
		t.input.Stores, problems = watch.Fixtures(t.Watches, slices.Concat(t.served(cfg.Global.Fixtures), test.Fixtures),
			watch.FixtureOptions{Scoped: test.UseDeploymentWatchScopes, Namespace: t.Namespace})
	})
	if test.CurrentConfig.Value != "" && test.CurrentServers != nil {
		problems.Errorf(diag.Config, test.CurrentConfig.Place(), "the test sets both currentConfig and currentServers: keep one")
	}
	if i := slices.IndexFunc(problems, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); i >= 0 {
		return &problems[i]
	}

	mocks := fetch.Mocks{}
	for _, resource := range slices.Concat(cfg.Global.HTTP, test.HTTP) {
		mocks[resource.URL] = fetch.Content{Body: resource.Content, Pending: resource.Pending}
	}
	t.input.HTTP = mocks
	t.input.ExtraContext = t.contextOver(cfg.ExtraContext)
	if cfg.TestContext != nil {
		t.input.ExtraContext = t.contextOver(cfg.TestContext)
	}
	t.input.Current = render.Current{Config: currentConfig(test), Files: map[string]string{}}
	maps.Copy(t.input.Current.Files, cfg.Global.CurrentFiles)
	maps.Copy(t.input.Current.Files, test.CurrentFiles)
	return nil
}

// served leaves out the global fixtures of optional watches that were removed, which no test asked for.
func (t *trial) served(fixtures []config.Fixtures) []config.Fixtures {
	return slices.DeleteFunc(slices.Clone(fixtures), func(group config.Fixtures) bool {
		return slices.ContainsFunc(t.Program.Config.Watches, func(w *config.Watch) bool { return w.Key.Value == group.Key.Value }) &&
			!slices.ContainsFunc(t.Watches, func(w *watch.Watch) bool { return w.Key == group.Key.Value })
	})
}

func (t *trial) contextOver(base map[string]any) map[string]any {
	return config.MergeContexts(config.MergeContexts(base, t.Program.Config.Global.ExtraContext), t.test.ExtraContext)
}

func currentConfig(test *config.Test) *render.CurrentConfig {
	if test.CurrentConfig.Value != "" {
		return &render.CurrentConfig{Backends: haproxy.Backends(test.CurrentConfig.Value)}
	}
	if test.CurrentServers == nil {
		return nil
	}
	current := &render.CurrentConfig{}
	for _, name := range slices.Sorted(maps.Keys(test.CurrentServers)) {
		backend, servers := haproxy.Backend{Name: name}, test.CurrentServers[name]
		for _, name := range slices.Sorted(maps.Keys(servers)) {
			server := haproxy.Server{Name: name, Address: servers[name].Address}
			if port := int64(servers[name].Port); port != 0 {
				server.Port = &port
			}
			backend.Servers = append(backend.Servers, server)
		}
		current.Backends = append(current.Backends, backend)
	}
	return current
}

// judge renders and runs the assertions.
func (t *trial) judge(result *TestResult) {
	input := t.input
	if t.KeepComparisons {
		input.Compared = func(line string) { result.Comparisons = append(result.Comparisons, line) }
	}
	t.output = t.render(input)
	result.Trace = t.output.Trace
	failure := t.output.Err()
	if failure != nil {
		result.RenderError = failure.Message
		expected := slices.ContainsFunc(t.test.Assertions, func(a config.Assertion) bool { return a.Target.Value == errorTarget })
		if !expected || t.output.StoreFailed {
			result.Problem = failure
		}
	}
	for _, a := range t.test.Assertions {
		result.Assertions = append(result.Assertions, t.assert(a))
	}
	if cfg := t.Program.Config; failure == nil && cfg.TestContext != nil {
		if deployed := t.contextOver(cfg.ExtraContext); !reflect.DeepEqual(deployed, t.input.ExtraContext) {
			result.Assertions = append(result.Assertions, t.assertDeployable(deployed))
		}
	}
	if t.KeepFiles && failure == nil {
		result.Files = maps.Clone(t.output.Files)
		for _, applied := range t.output.Applied {
			result.Files["k8s/"+applied.Name+".yaml"] = applied.Text
		}
	}
}

// assertDeployable renders the fixtures with the context that a cluster would use, which testExtraContext hides
// from the test's own assertions.
func (t *trial) assertDeployable(context map[string]any) AssertionResult {
	result := AssertionResult{Type: "deployment_values", Description: "renders with the config's own extraContext", Place: t.test.Key.Place()}
	input := t.input
	input.ExtraContext, input.Want = context, protocol.Want{}
	output := t.render(input)
	if failure := output.Err(); failure != nil {
		result.Error = failure.String()
	} else if slices.ContainsFunc(t.test.Assertions, func(a config.Assertion) bool { return a.Type.Value == "haproxy_valid" }) {
		result.CheckedBy, result.Error = t.check(output)
	}
	result.Passed = result.Error == ""
	return result
}
