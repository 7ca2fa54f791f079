package main

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/drive/compare"
	"haplab/internal/drive/reload"
	"haplab/internal/engine"
	"haplab/internal/host/project"
	"haplab/internal/protocol"
)

var diffVerb = verb{
	name:    "diff",
	usage:   "-f CONFIG [-r RESOURCES] --from OLD | --from-resources OLD | --from-values OLD | --from-project OLD [flags]",
	summary: "Tell what a change alters, whether HAProxy reloads, and whose requests move",
	run:     runDiff,
}

// oldSide holds the flags in which the old side differs from the new one.
type oldSide struct {
	configs, resources []string
	chart              chartSource
	project            string
}

func runDiff(c *call) error {
	in, old := c.inputFlags(), &oldSide{}
	c.repeated(&in.configs, "to", "the same as --file `FILE`")
	c.repeated(&old.configs, "from", "the old config or library: a `FILE` or a folder")
	c.repeated(&old.resources, "from-resources", "the old Kubernetes objects: a `FILE` or a folder")
	c.repeated(&old.chart.values, "from-values", "`FILE` of the chart's old values")
	c.flags.StringVar(&old.chart.path, "from-chart", "", "the old Helm chart: a `DIR|TGZ`")
	c.flags.StringVar(&old.project, "from-project", "", "the old project, with all its inputs and settings: its `FILE` or its folder")
	in.scenarioFlag("`FILE` that says what URLs answer")
	in.requestsFlag()
	test := c.flags.String("test", "", "render both sides with the fixtures of their validation test of this `NAME`")
	c.listFlag(&in.base.Diff.AgentOps, "agent-ops", "the only `KINDS` of operation that the pod's agent has", reload.OpKinds())
	var failOn []string
	c.listFlag(&failOn, "fail-on", "give status 1 on `WHAT`: reload, or route for a request that moves", []string{"reload", "route"})
	all := c.flags.Bool("all", false, "follow every derived request, list more than 20 operations and moves, and cut no diff short")
	c.gateFlags()
	format, transport := c.formatFlag("text", "json", "markdown", "human"), c.httpFlag()
	c.flags.BoolVar(&in.base.BareTemplate, "bare", false, "take the config file as one template, not as YAML")
	if err := c.parseFlagsOnly(); err != nil {
		return err
	}
	in.base.Diff.Exhaustive = *all || slices.Contains(failOn, "route")
	if *test != "" {
		in.base.Tests = []string{*test}
	}
	request, err := old.request(in)
	if err != nil {
		return err
	}
	result := in.ask(request, engine.Options{HTTP: transport(), Compare: compare.Answer})
	err = c.finish(*format, sideToQuote(request, result), result, func() error {
		if result.Comparison == nil {
			return nil
		}
		report := compare.Report{Decision: result.Decision, Comparison: result.Comparison, HAProxy: result.HAProxy, All: *all}
		if *format == "markdown" {
			return c.printReport(report.Markdown())
		}
		return c.printReport(report.Text())
	})
	if err != nil {
		return err
	}
	reloads := result.Verdict == reload.Reload && !result.Unchanged
	if slices.Contains(failOn, "reload") && reloads || slices.Contains(failOn, "route") && len(result.Traffic.Moved) > 0 {
		return errFailed
	}
	return nil
}

// sideToQuote gives the side that the diagnostics are about. The two may have different texts under one name.
func sideToQuote(request *protocol.Request, result *engine.Result) *protocol.Request {
	if slices.ContainsFunc(result.Diagnostics, func(d diag.Diagnostic) bool { return strings.HasPrefix(d.Message, engine.SideFailure("old")) }) {
		return request.From
	}
	side := *request
	side.From = nil
	return &side
}

// listFlag declares a flag that takes some of the choices, with commas or repeated.
func (c *call) listFlag(values *[]string, name, usage string, choices []string) {
	c.flags.Func(name, usage, func(list string) error {
		for value := range strings.SplitSeq(list, ",") {
			if value = strings.TrimSpace(value); !slices.Contains(choices, value) {
				return errors.New("want some of " + strings.Join(choices, ", "))
			}
			*values = append(*values, value)
		}
		return nil
	})
}

// request reads both sides. What is given for one side alone stands for the other too.
func (old *oldSide) request(in *inputs) (*protocol.Request, error) {
	paths := slices.Concat(old.configs, old.resources, old.chart.values, []string{old.chart.path})
	newPaths := slices.Concat(in.configs, in.resources, in.chart.values, []string{in.chart.path, in.scenario, in.requests})
	switch {
	case len(paths) == 1 && old.chart.path == "" && old.project != "":
		return in.againstProject(old.project)
	case old.project != "":
		return nil, wrongCall("--from-project names the whole old side, so it takes no other --from")
	case len(paths) == 1 && old.chart.path == "":
		return nil, wrongCall("name the old side with --from, --from-resources, --from-values, --from-chart or --from-project")
	case slices.ContainsFunc(slices.Concat(paths, newPaths), func(path string) bool { return strings.HasPrefix(path, "pod://") }):
		return nil, wrongCall("haplab asks no cluster, so a side cannot be a pod: name the files that are deployed")
	case len(slices.DeleteFunc(slices.Concat(paths, newPaths), func(path string) bool { return path != "-" })) > 1:
		return nil, wrongCall("standard input (-) can be read only once")
	case old.chart.values != nil && old.chart.path == "" && in.chart.path == "":
		return nil, wrongCall("--from-values needs --chart")
	case in.base.Tests != nil && old.resources != nil:
		return nil, wrongCall("--test renders with the test's fixtures, so it cannot compare --from-resources")
	}
	if old.resources != nil && in.resources == nil {
		in.problems.Warnf(diag.Resources, diag.Place{}, "there is no -r, so both sides have the objects of --from-resources").
			Coded(diag.AssumedInput)
		in.resources, old.resources = old.resources, nil
	}
	if in.configs == nil && in.chart.path == "" {
		in.configs, old.configs = old.configs, nil
		in.chart.path, old.chart.path = old.chart.path, ""
	}
	request, err := in.request(protocol.Diff)
	if err != nil {
		return nil, err
	}
	in.nameSide("new", 0)
	known, from := len(in.problems), *request
	if old.resources != nil {
		from.Resources = in.readAll(diag.Resources, old.resources)
	}
	from.Config = old.config(in, request.Config)
	request.From = &from
	in.nameSide("old", known)
	return request, nil
}

// againstProject reads both sides, the old one as a call in that project would. The call's own settings hold for both.
func (in *inputs) againstProject(path string) (*protocol.Request, error) {
	request, err := in.request(protocol.Diff)
	if err != nil {
		return nil, err
	}
	in.nameSide("new", 0)
	again := in.call.anew()
	old := again.inputFlags()
	old.scenarioFlag("")
	again.flags.BoolVar(&old.base.BareTemplate, "bare", false, "")
	for name, values := range in.call.typed {
		if again.flags.Lookup(name) != nil && !project.IsPathFlag(name) {
			for _, value := range values {
				err = cmp.Or(err, again.set(name, value))
			}
		}
	}
	if err = cmp.Or(err, again.set("project", path), again.applyProject(nil)); err != nil {
		return nil, err
	}
	if request.From, err = old.request(protocol.Diff); err != nil {
		return nil, err
	}
	request.From.Tests = request.Tests
	in.problems = append(in.problems, engine.SideErrors("old", old.problems)...)
	return request, nil
}

// nameSide has the errors among the problems from an index on name their side. The old side's warnings are of no interest.
func (in *inputs) nameSide(name string, first int) {
	if problems := in.problems[first:]; name == "old" || problems.HasErrors() {
		in.problems = append(in.problems[:first], engine.SideErrors(name, problems)...)
	}
}

// config gives the old side's config: the output of its chart, and then its files. Current is the same for the new side.
func (old *oldSide) config(in *inputs, current []protocol.File) []protocol.File {
	charted, files := current[:in.charted], current[in.charted:]
	if old.configs != nil {
		files = in.readAll(diag.Config, old.configs)
	}
	if source := old.chart; (source.path != "" || source.values != nil) && !in.problems.HasErrors() {
		if source.path == "" {
			source.path = in.chart.path
		}
		if source.values == nil {
			source.values = in.chart.values
		}
		charted = in.chartConfig(source)
	}
	return slices.Concat(charted, files)
}
