package engine

import (
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/watch"
	"haplab/internal/drive/timeline"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
	"haplab/internal/protocol"
	"haplab/internal/render"
)

// simulate plays the scenario. The result's files are those of the last render that succeeded.
func (j *job) simulate() {
	in := j.read()
	if in == nil {
		return
	}
	j.fillStores(in) // The timeline has stores of its own. These give the warnings about the objects.
	scenario := j.readScenario()
	program := j.compile(in)
	if program == nil {
		return
	}
	var missingSchemas []string
	server, namespace := j.serverOf(in)
	report := timeline.Play(timeline.Input{
		Setup: timeline.Setup{Program: program, Watches: in.watches},
		Reconfigure: func(edits []*yaml.Node) (timeline.Setup, diag.List) {
			options := config.Options{Bare: j.request.BareTemplate, Namespace: j.request.Namespace, Limits: j.limits()}
			cfg, problems := j.configs.Load(manifest.SourcesOf(j.request.Config), options, edits...)
			missingSchemas = append(missingSchemas, j.missingSchemas(cfg)...)
			return j.setUp(in, cfg, problems)
		},
		Scenario: scenario, Objects: in.objects.Items, Namespace: namespace, Server: server, Transport: j.options.HTTP,
		Render: render.Input{Now: j.now, Random: j.options.Random, Offload: j.offload, Limits: j.request.Limits, Version: j.version},
	})
	if missingSchemas != nil {
		slices.Sort(missingSchemas)
		j.need(protocol.Needs{Schemas: slices.Compact(missingSchemas)})
		return
	}
	j.report(report.Diagnostics)
	r := j.result
	r.Steps, r.Renders, r.Events, r.Metrics, r.URLs, r.Timeline = report.Steps, report.Renders, report.Events, report.Metrics, report.URLs, &report.Chart
	// A script finds these lists even when they are empty.
	r.Steps, r.Events = append([]timeline.Step{}, r.Steps...), append([]protocol.Event{}, r.Events...)
	if last := report.Last; last != nil && !r.Failed() {
		r.Files, r.Outputs, r.BaseDir, r.StatusPatches, r.Applied = last.Files, last.Outputs, last.BaseDir, last.StatusPatches, last.Applied
	}
}

// setUp takes a config that a scenario has edited through the stages after loading.
func (j *job) setUp(in *inputs, cfg *config.Config, problems diag.List) (timeline.Setup, diag.List) {
	watches, removed, found := watch.Resolve(cfg, in.schemas, watch.Options{Unavailable: j.request.UnavailableSchemas})
	if problems = slices.Concat(problems, found, j.checkLoad(in, watches)); problems.HasErrors() {
		return timeline.Setup{}, problems
	}
	program, found := j.compiler.Compile(cfg, watches, removed, j.request.Limits)
	return timeline.Setup{Program: program, Watches: watches}, append(problems, found...)
}
