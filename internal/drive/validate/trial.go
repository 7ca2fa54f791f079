package validate

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/watch"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/syntax"
	"haplab/internal/input/config"
	"haplab/internal/protocol"
	"haplab/internal/render"
	"haplab/internal/render/fetch"
	"haplab/internal/template/run"
)

// trial is one test being run.
type trial struct {
	*Suite
	test   *config.Test
	input  render.Input
	output *render.Result
	// tree is that of the output's haproxy.cfg, once a target needs it.
	tree *syntax.Tree
	// thread is charged for the patterns of the assertion at hand.
	thread *run.Thread
	// checks finish the assertions that wait for HAProxy. They use nothing that another test changes.
	checks []func(*TestResult)
}

// run does all of a test but its checks, which the function that it returns does.
func (s *Suite) run(test *config.Test) (finish func() TestResult) {
	started := s.clock()
	t := trial{Suite: s, test: test}
	result := TestResult{TestName: test.Name, Description: test.Description, Place: test.Key.Place(), Assertions: []AssertionResult{}}
	if result.Problem = t.prepare(); result.Problem != nil {
		result.RenderError = result.Problem.Message
	} else {
		t.judge(&result)
	}
	spent := s.clock() - started
	return func() TestResult {
		started := s.clock()
		for _, check := range t.checks {
			check(&result)
		}
		result.Passed = result.Problem == nil && !slices.ContainsFunc(result.Assertions, func(a AssertionResult) bool { return !a.Passed })
		result.Duration = (spent + s.clock() - started).Seconds()
		return result
	}
}

func (t *trial) render(input render.Input) *render.Result {
	output := t.Program.Render(input)
	t.charge(output.Steps, 1)
	return output
}

// prepare makes the render's input, or says what is wrong with the test.
func (t *trial) prepare() *diag.Diagnostic {
	cfg, test := t.Program.Config, t.test
	t.input = t.Input
	if reason := t.exhausted(); reason != "" {
		return &diag.Diagnostic{Severity: diag.Error, Class: diag.Render, Code: diag.TestFailed, Place: test.Key.Place(), Message: "not run: " + reason}
	}
	t.tests++
	fixtures := slices.Concat(t.served(cfg.Global.Fixtures), test.Fixtures)
	for _, group := range fixtures {
		t.steps += int64(len(group.Objects))
	}
	options := watch.FixtureOptions{Scoped: test.UseDeploymentWatchScopes, Namespace: t.Namespace, Reuse: &t.stores}
	if options.Scoped {
		options.Reuse = &t.scopedStores
	}
	var problems diag.List
	t.input.Stores, problems = watch.Fixtures(t.Watches, fixtures, options)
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
	t.input.HTTP, t.input.Blobs = mocks, mocks
	t.input.ExtraContext = t.contextOver(cfg.ExtraContext)
	if cfg.TestContext != nil {
		t.input.ExtraContext = t.contextOver(cfg.TestContext)
	}
	t.input.Admission = admissionIn(t.input.ExtraContext)
	t.input.Current = render.Current{Config: currentConfig(test), Files: map[string]string{}, SensitiveFiles: map[string]string{}}
	for _, files := range []map[string]string{cfg.Global.CurrentFiles, test.CurrentFiles} {
		for name, text := range files {
			if name, sensitive := strings.CutPrefix(name, "sensitive-file/"); sensitive {
				t.input.Current.SensitiveFiles[name] = text
			} else {
				t.input.Current.Files[name] = text
			}
		}
	}
	return nil
}

// admissionIn gives the admission that a test acts out with the keys renderMode and admissionSubject, or nil.
func admissionIn(context map[string]any) *render.Subject {
	if context["renderMode"] != "admission" {
		return nil
	}
	about, _ := context["admissionSubject"].(map[string]any)
	subject := &render.Subject{}
	subject.Namespace, _ = about["namespace"].(string)
	subject.Name, _ = about["name"].(string)
	if stores, listed := about["stores"].(map[string]any); listed {
		subject.Stores = slices.Sorted(maps.Keys(stores))
	} else if store, named := about["store"].(string); named {
		subject.Stores = []string{store}
	}
	return subject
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
	expected := slices.ContainsFunc(t.test.Assertions, func(a config.Assertion) bool { return a.Target.Value == errorTarget })
	if failure != nil {
		result.RenderError = failure.Message
		if !expected || t.output.StoreFailed {
			result.Problem = failure
		}
	}
	for i, a := range t.test.Assertions {
		result.Assertions = append(result.Assertions, t.assert(i, a))
	}
	if cfg := t.Program.Config; failure == nil && !expected && cfg.TestContext != nil {
		if deployed := t.contextOver(cfg.ExtraContext); !reflect.DeepEqual(deployed, t.input.ExtraContext) {
			result.Assertions = append(result.Assertions, t.assertDeployable(deployed))
		}
	}
	if failure == nil && !expected {
		result.Assertions = append(result.Assertions, t.failedUnasked()...)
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
	input.ExtraContext, input.Admission, input.Want = context, admissionIn(context), protocol.Want{}
	output := t.render(input)
	if failure := output.Err(); failure != nil {
		result.Error = failure.String()
	} else if t.asserts("haproxy_valid") {
		t.checkLater(len(t.test.Assertions), output)
	}
	result.Passed = result.Error == ""
	return result
}
