package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/engine"
	"haplab/internal/host/folder"
	"haplab/internal/input/chart/presets"
	"haplab/internal/protocol"
)

var presetsVerb = verb{
	name:    "presets",
	usage:   "--chart CHART --out DIR [flags]",
	summary: "Write the presets that HAPTIC's manual names, for a site to host",
	run:     runPresets,
}

func runPresets(c *call) error {
	in := c.chartOnlyFlags()
	c.gateFlags()
	format := c.formatFlag("text", "json")
	out := c.flags.String("out", "", "write the presets and the chart's archive into `DIR`, which the site serves as presets/")
	if err := in.parseChartOnly(); err != nil {
		return err
	}
	if *out == "" {
		return wrongCall("name the folder with --out DIR")
	}
	request := in.chartRequest(protocol.OpenChart, in.chart)
	archive := chartArchive(request, in.askChart(request))
	result := &presets.Result{}
	if !in.problems.HasErrors() {
		result = presets.Make(&in.charts, request)
		problems, untyped := renderPresets(result)
		if untyped {
			request.Untyped = true
			result = presets.Make(&in.charts, request)
			problems, _ = renderPresets(result)
		}
		result.Diagnostics = append(result.Diagnostics, problems...)
	}
	result.Diagnostics = slices.Concat(in.problems, result.Diagnostics)
	if !result.Failed() {
		files := maps.Clone(result.Files)
		files[result.Chart.ArchiveName()] = archive
		if err := folder.Write(*out, files); err != nil {
			result.Diagnostics.Errorf(diag.Config, diag.Place{}, "%v", err)
		}
	}
	return c.finish(*format, &protocol.Request{Config: request.Config}, result, func() error {
		if result.Failed() {
			return nil
		}
		return c.printReport(fmt.Sprintf("Wrote %s and the presets %s to %s\n", result.Chart.ArchiveName(), strings.Join(result.Presets, ", "), *out))
	})
}

// renderPresets tries each preset as the page would, and warns of those that fail. untyped says that they would not without schemas.
func renderPresets(made *presets.Result) (problems diag.List, untyped bool) {
	in := &inputs{schemas: schemaSources{bundled: true}}
	schemas := in.readSchemas()
	for _, id := range made.Presets {
		file := func(suffix string) []protocol.File {
			return []protocol.File{{Name: id + suffix, Text: made.Files[id+suffix]}}
		}
		request := &protocol.Request{Op: protocol.Render, Config: file(presets.ConfigSuffix), Resources: file(presets.ResourcesSuffix), Schemas: schemas}
		found := in.ask(request, engine.Options{}).Diagnostics
		if i := slices.IndexFunc(found, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); i >= 0 {
			untyped = untyped || slices.ContainsFunc(found[i].Fixes, func(fix diag.Fix) bool { return fix.Setting == "untyped" })
			problems.Warnf(diag.Config, diag.Place{}, "the preset %q opens with an error: %s", id, found[i]).Coded(diag.PresetMismatch)
		}
	}
	return problems, untyped
}
