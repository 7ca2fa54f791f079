package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/host/report"
	"haplab/internal/host/terminal"
	"haplab/internal/protocol"
)

// formatFlag declares -o. The first format is the default.
func (c *call) formatFlag(formats ...string) *string {
	format := formats[0]
	choices := strings.Join(formats, ", ")
	c.flags.Func("output", fmt.Sprintf("`FORMAT` of the result: %s (default %s)", choices, format), func(value string) error {
		if !slices.Contains(formats, value) {
			return fmt.Errorf("want one of %s", choices)
		}
		format = value
		return nil
	})
	c.shorthand("o", "output")
	return &format
}

// printJSON writes a value to standard output.
func (c *call) printJSON(value any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(c.stdout, terminal.SafeJSON(text.String()))
	return err
}

// printReport writes text for a person to standard output, with terminal escapes spelt out.
func (c *call) printReport(text string) error {
	_, err := io.WriteString(c.stdout, terminal.Safe(text))
	return err
}

// printFile writes a rendered file to standard output: byte for byte into a pipe or file, and as a report to a terminal.
func (c *call) printFile(text string) error {
	if file, ok := c.stdout.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
			return c.printReport(text)
		}
	}
	_, err := io.WriteString(c.stdout, text)
	return err
}

// printDiagnostics writes an outcome's diagnostics to standard error, quoting the request's files and the outputs.
func (c *call) printDiagnostics(request *protocol.Request, outcome *protocol.Outcome) {
	printer := terminal.Printer{Texts: map[string]string{}}
	maps.Copy(printer.Texts, outcome.Files)
	for _, file := range request.Files() {
		printer.Texts[file.Name] = file.Text
	}
	for _, d := range outcome.Diagnostics {
		printer.Print(c.stderr, d)
	}
	if slices.ContainsFunc(outcome.Diagnostics, func(d diag.Diagnostic) bool { return strings.Contains(d.Message, "limit of ") }) {
		fmt.Fprintf(c.stderr, "The --max flags raise limits: see `haplab help %s`.\n", c.flags.Name())
	}
}

// finish prints an answer: as JSON, as a report for CI, or as diagnostics followed by whatever text prints.
// It returns errFailed when a diagnostic or one of the cases fails the call's gate.
func (c *call) finish(format string, request *protocol.Request, answer protocol.Answer, text func() error, cases ...report.Case) error {
	outcome := answer.Shared()
	outcome.Diagnostics.FillCodes()
	c.gate.silence(outcome)
	run := report.New("haplab "+c.flags.Name(), cases, outcome.Diagnostics, c.gate.fails)
	var err error
	switch format {
	case "json":
		err = c.printJSON(answer)
	case "junit":
		err = c.printJUnit(run, request, outcome)
	case "github":
		err = c.printGitHub(run, outcome)
	default:
		c.printGated(request, outcome)
		err = text()
	}
	if err == nil && run.Failed() {
		return errFailed
	}
	return err
}
