package validate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/sorting"
	"haplab/internal/protocol"
)

// TestReport is the outcome of a run. Its JSON is that of `haptic validate`, with further fields.
type TestReport struct {
	// TotalTests counts the tests that ran.
	TotalTests  int `json:"totalTests"`
	PassedTests int `json:"passedTests"`
	FailedTests int `json:"failedTests"`
	// Duration is in seconds.
	Duration float64 `json:"duration"`
	// Tests lists the tests that ran, by name.
	Tests []TestResult `json:"tests" ts:"nonnull"`
	// SkippedTests lists the others, by name.
	SkippedTests []SkippedTest `json:"skippedTests,omitempty"`
}

// SkippedTest is a test that did not run.
type SkippedTest struct {
	TestName string `json:"testName"`
	// Stripped says that the test needs a type or field that is not served. Otherwise it needs a newer HAProxy.
	Stripped bool       `json:"stripped"`
	Reason   string     `json:"reason"`
	Place    diag.Place `json:"place"`
}

// TestResult is the outcome of one test.
type TestResult struct {
	TestName    string `json:"testName"`
	Description string `json:"description"`
	Passed      bool   `json:"passed"`
	// Duration is in seconds.
	Duration float64 `json:"duration"`
	// RenderError says why there is no output, whether or not the test expects that.
	RenderError string `json:"renderError,omitempty"`
	// Problem is RenderError with its place, when it is what fails the test.
	Problem    *diag.Diagnostic  `json:"problem,omitempty"`
	Assertions []AssertionResult `json:"assertions" ts:"nonnull"`
	// Place is the test's name in the config.
	Place diag.Place `json:"place"`
	// Files holds the render's outputs by path, and each k8sResources text under k8s/, when they were asked for.
	Files map[string]string `json:"files,omitempty"`
	// Trace is the cost of each root, snippet and macro, when it was asked for.
	Trace []protocol.TraceEntry `json:"trace,omitempty"`
	// Comparisons lists what sort_by compared, when that was asked for.
	Comparisons []string `json:"comparisons,omitempty"`
}

// AssertionResult is the outcome of one assertion. The capitals in its JSON are HAPTIC's.
type AssertionResult struct {
	Type        string `json:"Type"`
	Description string `json:"Description"`
	Passed      bool   `json:"Passed"`
	Error       string `json:"Error"`
	Target      string `json:"target,omitempty"`
	// TargetSize is in bytes.
	TargetSize int `json:"targetSize,omitempty"`
	// TargetPreview is the start of the target of a failed assertion.
	TargetPreview string `json:"targetPreview,omitempty"`
	// Warning says why it may not check what was meant. It is among the diagnostics too.
	Warning string `json:"warning,omitempty"`
	// CheckedBy says whether a real HAProxy or the static check judged the output.
	CheckedBy string     `json:"checkedBy,omitempty"`
	Place     diag.Place `json:"place"`
}

// Failures gives an error for each reason why the test fails, at its place.
func (t *TestResult) Failures() diag.List {
	if t.Passed {
		return nil
	}
	var failures diag.List
	fail := func(at diag.Place, why string) *diag.Diagnostic {
		return failures.Errorf(diag.Config, cmp.Or(at, t.Place), "the test %s fails: %s", t.TestName, why).Coded(diag.TestFailed)
	}
	if t.Problem != nil {
		fail(t.Problem.Place, t.Problem.Message).Chain = t.Problem.Chain
	}
	for _, a := range t.Assertions {
		if !a.Passed {
			fail(a.Place, strings.TrimPrefix(a.Description+": ", ": ")+a.Error)
		}
	}
	if failures == nil {
		fail(t.Place, t.RenderError)
	}
	return failures
}

// Detail chooses what a summary shows beyond the verdicts. The run must have been asked to record it.
type Detail struct {
	// Targets adds the name, size and start of the target to each failed assertion.
	Targets bool
	// Files adds every output.
	Files bool
	// Roots adds the time of each root, and Snippets the slowest snippets of the whole run.
	Roots, Snippets bool
	// FailuresOnly leaves out the tests and assertions that passed, and only counts those that did not run.
	FailuresOnly bool
}

// Summary writes the report for a person.
func (r *TestReport) Summary(detail Detail) string {
	var out strings.Builder
	for _, stripped := range []bool{true, false} {
		for _, test := range r.SkippedTests {
			if test.Stripped == stripped && !detail.FailuresOnly {
				fmt.Fprintf(&out, "⊘ %s %s: %s\n", test.TestName, map[bool]string{true: "stripped", false: "skipped"}[stripped], test.Reason)
			}
		}
	}
	if len(r.SkippedTests) > 0 && !detail.FailuresOnly {
		out.WriteByte('\n')
	}
	for _, test := range r.Tests {
		if !test.Passed || !detail.FailuresOnly {
			test.summarize(&out, detail)
		}
	}
	if detail.Snippets {
		r.profile(&out)
	}
	fmt.Fprintf(&out, "Tests: %d passed, %d failed, %d total (%.3fs)", r.PassedTests, r.FailedTests, r.TotalTests, r.Duration)
	if len(r.SkippedTests) > 0 && detail.FailuresOnly {
		fmt.Fprintf(&out, "; %d not run", len(r.SkippedTests))
	}
	return out.String() + "\n"
}

func tick(passed bool) string {
	if passed {
		return "✓"
	}
	return "✗"
}

// indented writes a text with each of its lines indented.
func indented(out *strings.Builder, by int, text string) {
	for line := range strings.Lines(text) {
		fmt.Fprintf(out, "%*s%s\n", by, "", strings.TrimSuffix(line, "\n"))
	}
}

func (t *TestResult) summarize(out *strings.Builder, detail Detail) {
	fmt.Fprintf(out, "%s %s (%.3fs)\n", tick(t.Passed), t.TestName, t.Duration)
	indented(out, 2, t.Description)
	if t.Problem != nil {
		indented(out, 2, "✗ rendering")
		indented(out, 4, "Error: "+t.Problem.String())
	}
	for _, a := range t.Assertions {
		if a.Passed && detail.FailuresOnly {
			continue
		}
		title := a.Description
		if title == "" {
			title = a.Type
		}
		indented(out, 2, tick(a.Passed)+" "+title)
		if !a.Passed {
			indented(out, 4, "Error: "+a.Error)
			indented(out, 4, "At: "+a.Place.String())
		}
		if a.CheckedBy != "" {
			indented(out, 4, "Checked by: "+a.CheckedBy)
		}
		if !a.Passed && detail.Targets && a.Target != "" {
			indented(out, 4, fmt.Sprintf("Target: %s (%d bytes)", a.Target, a.TargetSize))
			indented(out, 6, a.TargetPreview)
		}
	}
	for _, entry := range t.Trace {
		if detail.Roots && entry.Kind == "root" {
			fmt.Fprintf(out, "  Rendered %s in %.3fms\n", entry.Name, entry.TotalMs)
		}
	}
	for _, comparison := range t.Comparisons {
		indented(out, 2, comparison)
	}
	for _, path := range slices.Sorted(maps.Keys(t.Files)) {
		if detail.Files {
			fmt.Fprintf(out, "\n### %s: %s\n%s\n", t.TestName, path, strings.TrimSuffix(t.Files[path], "\n"))
		}
	}
	out.WriteByte('\n')
}

// slowestShown is how many snippets a profile lists.
const slowestShown = 20

func (r *TestReport) profile(out *strings.Builder) {
	totals := map[string]protocol.TraceEntry{}
	for _, test := range r.Tests {
		for _, entry := range test.Trace {
			if sum := totals[entry.Name]; entry.Kind == "snippet" || entry.Kind == "component" {
				entry.Calls, entry.TotalMs, entry.SelfMs = entry.Calls+sum.Calls, entry.TotalMs+sum.TotalMs, entry.SelfMs+sum.SelfMs
				totals[entry.Name] = entry
			}
		}
	}
	slowest := sorting.Stable(slices.Collect(maps.Values(totals)), func(a, b protocol.TraceEntry) int {
		return cmp.Or(cmp.Compare(b.TotalMs, a.TotalMs), strings.Compare(a.Name, b.Name))
	})
	fmt.Fprintf(out, "Slowest snippets:\n  %10s %10s %8s  %s\n", "total ms", "self ms", "calls", "name")
	for _, entry := range slowest[:min(len(slowest), slowestShown)] {
		fmt.Fprintf(out, "  %10.3f %10.3f %8d  %s\n", entry.TotalMs, entry.SelfMs, entry.Calls, entry.Name)
	}
	out.WriteByte('\n')
}
