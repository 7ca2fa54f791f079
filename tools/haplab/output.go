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

// finish prints an answer: as JSON, or as diagnostics followed by whatever text prints.
// It returns errFailed when the answer has an error other than a finding of the HAProxy check.
func (c *call) finish(format string, request *protocol.Request, answer protocol.Answer, text func() error) error {
	outcome := answer.Shared()
	outcome.Diagnostics.FillCodes()
	var err error
	if format == "json" {
		if outcome.Diagnostics == nil {
			outcome.Diagnostics = diag.List{}
		}
		err = c.printJSON(answer)
	} else {
		c.printDiagnostics(request, outcome)
		if !outcome.Failed() && outcome.Diagnostics.HasErrors() {
			fmt.Fprintln(c.stderr, "The render succeeded, but the HAProxy check refuses its output.")
		}
		err = text()
	}
	if err == nil && outcome.Failed() {
		return errFailed
	}
	return err
}
