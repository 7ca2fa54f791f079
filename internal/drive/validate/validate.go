// Package validate runs the validationTests of a config.
package validate

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/cluster/watch"
	"haplab/internal/haproxy"
	"haplab/internal/input/config"
	"haplab/internal/render"
)

// Suite is a compiled config with all that its tests need.
type Suite struct {
	Program *render.Program
	// Watches are the config's watches that are served. A test that requires another is stripped.
	Watches []*watch.Watch
	// Input is what every render starts from. A test sets its stores, HTTP, context and current output.
	Input render.Input
	// Check judges haproxy_valid.
	Check haproxy.Checker
	// Only names the tests to run, each by its name or a glob. Empty means all.
	Only []string
	// Namespace is given to namespaced fixtures that have none.
	Namespace string
	// KeepFiles and KeepComparisons fill those fields of each result.
	KeepFiles, KeepComparisons bool
	// Workers is how many tests may wait for Check at once. Renders always take turns.
	Workers int

	spending
	// stores and scopedStores hold the fixtures of the last test, so that the global ones are indexed once.
	stores, scopedStores watch.Stores
}

// Run runs the tests in the order of their names. The diagnostics say why it could not, or why none ran.
func (s *Suite) Run() (*TestReport, diag.List) {
	tests, diags := s.choose()
	if diags.HasErrors() {
		return nil, diags
	}
	started := s.clock()
	report := &TestReport{}
	tests = slices.DeleteFunc(tests, func(test *config.Test) bool {
		reason, stripped := s.excuse(test)
		if reason != "" {
			report.SkippedTests = append(report.SkippedTests, SkippedTest{test.Name, stripped, reason, test.Key.Place()})
		}
		return reason != ""
	})
	report.Tests = make([]TestResult, len(tests))
	overlap(len(tests), s.Workers, func(i int) func() {
		finish := s.run(tests[i])
		return func() { report.Tests[i] = finish() }
	})
	for _, result := range report.Tests {
		for _, a := range result.Assertions {
			if a.Warning != "" {
				diags.Warnf(diag.Config, a.Place, "%s", a.Warning).Coded(diag.WeakAssertion)
			}
		}
		if result.Passed {
			report.PassedTests++
		}
	}
	report.TotalTests, report.FailedTests = len(tests), len(tests)-report.PassedTests
	report.Duration = (s.clock() - started).Seconds()
	switch {
	case len(tests) > 0:
	case len(report.SkippedTests) > 0:
		diags.Errorf(diag.Config, report.SkippedTests[0].Place, "no test ran: every one is stripped or skipped").Coded(diag.NoTest)
	default:
		diags.Errorf(diag.Config, diag.Place{}, "no test ran: the config has no validationTests").Coded(diag.NoTest)
	}
	return report, diags
}

func (s *Suite) clock() time.Duration {
	if s.Input.Stopwatch == nil {
		return 0
	}
	return s.Input.Stopwatch()
}

// overlap calls begin for each index in order, and what that returns on up to so many workers at once.
// A panic surfaces in the caller, which may recover from it.
func overlap(n, workers int, begin func(int) (finish func())) {
	if workers <= 1 {
		for i := range n {
			begin(i)()
		}
		return
	}
	var group sync.WaitGroup
	slots, panics := make(chan struct{}, workers), make(chan any, n)
	for i := range n {
		finish := begin(i)
		slots <- struct{}{}
		group.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					panics <- cause
				}
				<-slots
			}()
			finish()
		})
	}
	if group.Wait(); len(panics) > 0 {
		panic(<-panics)
	}
}

func (s *Suite) choose() (tests []*config.Test, diags diag.List) {
	var names []string
	for _, test := range s.Program.Config.Tests {
		names = append(names, test.Name)
	}
	chosen := map[string]bool{}
	for _, asked := range s.Only {
		matches := matching(asked, names)
		if len(matches) == 0 {
			diags.Errorf(diag.Config, diag.Place{}, "validationTests has no test named %q%s", asked, suggest(asked, names)).
				Coded(diag.NoTest)
		}
		for _, name := range matches {
			chosen[name] = true
		}
	}
	for _, test := range s.Program.Config.Tests {
		if len(s.Only) == 0 || chosen[test.Name] {
			tests = append(tests, test)
		}
	}
	return tests, diags
}

// matching gives the name that is asked for, or else all that it matches as a glob. A slash is a character like any other.
func matching(asked string, names []string) []string {
	if slices.Contains(names, asked) {
		return []string{asked}
	}
	flat := func(text string) string { return strings.ReplaceAll(text, "/", "\x00") }
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		matches, _ := path.Match(flat(asked), flat(name)) // A malformed glob matches nothing, which is reported.
		return !matches
	})
}

func suggest(word string, candidates []string) string {
	if near := spell.Nearest(word, candidates); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}

// excuse says why a test does not run, or nothing when it does.
func (s *Suite) excuse(test *config.Test) (reason string, stripped bool) {
	for _, key := range test.Requires {
		if !slices.ContainsFunc(s.Watches, func(w *watch.Watch) bool { return w.Key == key.Value }) {
			return fmt.Sprintf("it requires the watch %q, whose type is not served", key.Value), true
		}
	}
	for _, field := range test.RequiresFields {
		for _, w := range s.Watches {
			if below, ok := strings.CutPrefix(field.Value, w.Key+"."); ok && w.Schema != nil && !w.Schema.HasPath(below) {
				return fmt.Sprintf("it requires the field %q, which the schema lacks", field.Value), true
			}
		}
	}
	first, rest, _ := strings.Cut(test.MinHAProxyVersion, ".")
	second, _, _ := strings.Cut(rest, ".")
	major, majorErr := strconv.Atoi(first)
	minor, minorErr := strconv.Atoi(second)
	if version := s.Input.Version; majorErr == nil && minorErr == nil && !version.AtLeast(major, minor) {
		return fmt.Sprintf("it needs HAProxy %s, and the version is %s", test.MinHAProxyVersion, version), false
	}
	return "", false
}
