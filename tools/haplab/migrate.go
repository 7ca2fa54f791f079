package main

import (
	"errors"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/drive/migration"
	"haplab/internal/protocol"
)

var migrateVerb = verb{
	name:    "migrate",
	usage:   "-r FILE [--chart CHART] [flags]",
	summary: "Tell what HAPTIC makes of another ingress controller's annotations",
	run:     runMigrate,
}

// runMigrate keeps status 1 for findings to review, so that a pipeline can let those pass and still stop at the rest.
func runMigrate(c *call) error {
	in := c.inputFlags()
	c.silenceFlag()
	format := c.formatFlag("text", "json", "markdown")
	err := c.parseFlagsOnly()
	if wrong, ok := errors.AsType[*projectError](err); ok {
		return errors.Join(errBlocked, c.printProjectError(wrong))
	}
	if err != nil {
		return err
	}
	request, err := in.migrateRequest()
	if err != nil {
		return err
	}
	if in.problems.HasErrors() {
		return errors.Join(errBlocked, c.finish(*format, request, &protocol.Outcome{Diagnostics: in.problems}, func() error { return nil }))
	}
	result := new(migration.Module).Answer(request)
	result.Diagnostics = slices.Concat(in.problems, result.Diagnostics)
	err = c.finish(*format, request, result, func() error {
		if *format == "markdown" {
			return c.printReport(result.Markdown())
		}
		return c.printReport(result.Text())
	})
	switch {
	case result.Failed() || result.Counts[migration.Fails] > 0:
		return errBlocked
	case err == nil && result.Counts.NeedReview() > 0:
		return errFailed
	}
	return err
}

// migrateRequest reads the inputs. A chart is opened for its table, and not run.
func (in *inputs) migrateRequest() (*protocol.Request, error) {
	if len(in.resources) == 0 {
		return nil, wrongCall("name the Ingresses and ConfigMaps with -r FILE, a folder, or - for standard input")
	}
	if err := errors.Join(in.checkChartFlags(), in.checkStdin()); err != nil {
		return nil, err
	}
	in.problems = append(in.problems, in.call.projectWarnings...)
	request := in.base
	request.Op = protocol.Migrate
	request.Config, request.Resources = in.readAll(diag.Config, in.configs), in.readAll(diag.Resources, in.resources)
	if in.chart.path == "" {
		return &request, nil
	}
	opened := in.askChart(in.chartRequest(protocol.OpenChart, chartSource{path: in.chart.path}))
	if opened.Chart != nil {
		request.Coverage = &protocol.File{Name: opened.Chart.Name + " " + opened.Chart.Version, Text: plain.JSON(opened.Coverage)}
	}
	return &request, nil
}
