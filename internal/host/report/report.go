// Package report writes the verdicts of a command for a CI system: as JUnit XML, or as GitHub's workflow commands.
package report

import (
	"fmt"
	"slices"
	"strings"

	"haplab/internal/base/diag"
)

// A Case is one thing that a command judged: a test, a request, a file or an example.
type Case struct {
	Name    string
	Place   diag.Place
	Seconds float64
	// Skipped says why there is no verdict.
	Skipped string
	// Failures is empty when it passed.
	Failures diag.List
	// Detail is what a reader needs beside the failures.
	Detail string
}

// A Run is all that one command found. It has a failure exactly when the command fails.
type Run struct {
	Command string
	Cases   []Case
	// Failures fail the run, and Remarks do not. Neither belongs to a case.
	Failures, Remarks diag.List
}

// New sorts a command's diagnostics by whether they fail it, and leaves out those that a case has.
func New(command string, cases []Case, diagnostics diag.List, fails func(diag.Diagnostic) bool) *Run {
	run := &Run{Command: command, Cases: slices.Clone(cases)}
	inCase := map[string]bool{}
	for i := range run.Cases {
		c := &run.Cases[i]
		c.Failures = slices.DeleteFunc(slices.Clone(c.Failures), func(d diag.Diagnostic) bool { return !fails(d) })
		c.Failures.FillCodes()
		for _, d := range c.Failures {
			inCase[d.String()] = true
		}
	}
	for _, d := range diagnostics {
		switch {
		case inCase[d.String()]:
		case fails(d):
			run.Failures = append(run.Failures, d)
		default:
			run.Remarks = append(run.Remarks, d)
		}
	}
	return run
}

// Failed reports whether anything fails the run.
func (r *Run) Failed() bool {
	return len(r.Failures) > 0 || slices.ContainsFunc(r.Cases, func(c Case) bool { return len(c.Failures) > 0 })
}

// Count gives the verdict in one line, which quotes none of the input.
func (r *Run) Count() string {
	var parts []string
	if failed, skipped := r.count(); len(r.Cases) > 0 {
		parts = append(parts, fmt.Sprintf("%d passed, %d failed, %d skipped", len(r.Cases)-failed-skipped, failed, skipped))
	}
	switch n := len(r.Failures); {
	case n == 1:
		parts = append(parts, "1 diagnostic fails the run")
	case n > 1:
		parts = append(parts, fmt.Sprintf("%d diagnostics fail the run", n))
	case len(parts) == 0:
		parts = append(parts, "passed")
	}
	return r.Command + ": " + strings.Join(parts, "; ")
}

func (r *Run) count() (failed, skipped int) {
	for _, c := range r.Cases {
		if len(c.Failures) > 0 {
			failed++
		} else if c.Skipped != "" {
			skipped++
		}
	}
	return failed, skipped
}

// trail gives, a line each, the way to a diagnostic's place and its place in the output.
func trail(d diag.Diagnostic) string {
	var out strings.Builder
	for _, frame := range d.Chain[:min(len(d.Chain), longestChain)] {
		fmt.Fprintf(&out, "\nin %s, from %s", frame.Name, frame.Place)
	}
	if n := len(d.Chain) - longestChain; n > 0 {
		fmt.Fprintf(&out, "\nand %d more", n)
	}
	if d.Output != nil && *d.Output != d.Place {
		fmt.Fprintf(&out, "\nin the output at %s", d.Output)
	}
	return out.String()
}

const longestChain = 10
