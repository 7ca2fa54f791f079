package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"haplab/docs"
	"haplab/internal/base/diag"
	"haplab/internal/host/report"
	"haplab/internal/protocol"
)

// A gate decides which diagnostics a call shows, and which of them fail it.
type gate struct {
	strict, quiet bool
	silenced      []string
	// checksOnly says that the HAProxy check's verdict is the verb's own.
	checksOnly bool
}

// gateFlags declares --strict and --silence.
func (c *call) gateFlags() {
	c.flags.BoolVar(&c.gate.strict, "strict", false, "give status 1 for a warning, or an error of the HAProxy check")
	c.silenceFlag()
}

func (c *call) silenceFlag() {
	c.flags.Func("silence", "leave out the warnings and notes with this `CODE` (repeatable)", func(list string) error {
		warnings, onlyErrors := docs.Codes()
		for code := range strings.SplitSeq(list, ",") {
			code = strings.TrimSpace(code)
			switch {
			case slices.Contains(onlyErrors, code):
				return errors.New(code + " is an error, and only a warning or a note can be silenced")
			case !slices.Contains(warnings, code):
				return fmt.Errorf("no diagnostic has the code %q%s", code, suggestion(code, warnings, ""))
			}
			c.gate.silenced = append(c.gate.silenced, code)
		}
		return nil
	})
}

// verdictFlags declares --quiet, and -o with the reports for CI after the verb's own formats.
func (c *call) verdictFlags(formats ...string) *string {
	c.flags.BoolVar(&c.gate.quiet, "quiet", false, "print only the failures and the count")
	c.shorthand("q", "quiet")
	return c.formatFlag(append(formats, "junit", "github")...)
}

func (g *gate) silences(d diag.Diagnostic) bool {
	return d.Severity != diag.Error && slices.Contains(g.silenced, string(d.Code))
}

func (g *gate) fails(d diag.Diagnostic) bool {
	if d.Severity == diag.Error {
		return g.strict || g.checksOnly || !isRefusal(d)
	}
	return g.strict && d.Severity == diag.Warning && !g.silences(d)
}

// isRefusal reports whether a diagnostic says that HAProxy would not start.
func isRefusal(d diag.Diagnostic) bool {
	return d.Severity == diag.Error && d.Class == diag.HAProxy && d.Code != diag.UnreadableFile
}

// silence sets the silenced diagnostics of an outcome aside.
func (g *gate) silence(outcome *protocol.Outcome) {
	kept := diag.List{}
	for _, d := range outcome.Diagnostics {
		if g.silences(d) {
			outcome.Silenced = append(outcome.Silenced, d)
		} else {
			kept = append(kept, d)
		}
	}
	outcome.Diagnostics = kept
}

// printGated writes the diagnostics to standard error, and says what was left out and what decides the status.
func (c *call) printGated(request *protocol.Request, outcome *protocol.Outcome) {
	shown := *outcome
	if c.gate.quiet {
		shown.Diagnostics = slices.DeleteFunc(slices.Clone(shown.Diagnostics), func(d diag.Diagnostic) bool {
			return d.Severity != diag.Error && !c.gate.fails(d)
		})
	}
	c.printDiagnostics(request, &shown)
	if n := len(outcome.Diagnostics) - len(shown.Diagnostics); n > 0 {
		fmt.Fprintf(c.stderr, "Warnings and notes: %d left out by --quiet\n", n)
	}
	if !c.gate.quiet {
		printSilenced(c.stderr, outcome)
	}
	switch refused := slices.ContainsFunc(outcome.Diagnostics, isRefusal); {
	case outcome.Failed(), refused && c.gate.checksOnly:
	case refused && outcome.Files != nil:
		fmt.Fprintln(c.stderr, "The render succeeded, but the HAProxy check refuses its output.")
	case refused:
		fmt.Fprintln(c.stderr, "The HAProxy check refuses the configuration.")
	case !outcome.Diagnostics.HasErrors() && slices.ContainsFunc(outcome.Diagnostics, c.gate.fails):
		fmt.Fprintln(c.stderr, "A warning fails a strict run. Mend it, or name its [code] with --silence.")
	}
}

func printSilenced(w io.Writer, outcome *protocol.Outcome) {
	if n := len(outcome.Silenced); n > 0 {
		fmt.Fprintf(w, "Warnings and notes: %d silenced\n", n)
	}
}

// printJUnit writes the report to standard output, which is most often a file, and what failed to the log.
func (c *call) printJUnit(run *report.Run, request *protocol.Request, outcome *protocol.Outcome) error {
	logged := *outcome
	logged.Diagnostics = slices.Concat(run.Remarks, run.Failures)
	for _, judged := range run.Cases {
		logged.Diagnostics = append(logged.Diagnostics, judged.Failures...)
	}
	c.printGated(request, &logged)
	fmt.Fprintln(c.stderr, run.Count())
	text, err := run.JUnit()
	if err == nil {
		_, err = io.WriteString(c.stdout, text)
	}
	return err
}

func (c *call) printGitHub(run *report.Run, outcome *protocol.Outcome) error {
	shown := *run
	if c.gate.quiet {
		shown.Remarks = nil
	} else {
		printSilenced(c.stdout, outcome)
	}
	_, err := io.WriteString(c.stdout, shown.GitHub(inWorkspace))
	return err
}

// inWorkspace gives a file's path from the top of GitHub's checkout, or else from the working directory.
// It gives "" for standard input, a rendered file and whatever else is not on the disk.
func inWorkspace(file string) string {
	if _, err := os.Stat(file); err != nil {
		return ""
	}
	top, topErr := filepath.Abs(os.Getenv("GITHUB_WORKSPACE"))
	full, fullErr := filepath.Abs(file)
	path, err := filepath.Rel(top, full)
	if cmp.Or(topErr, fullErr, err) != nil || !filepath.IsLocal(path) {
		path = file
	}
	return filepath.ToSlash(path)
}
