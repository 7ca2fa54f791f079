package doctest

import (
	"errors"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/engine"
	"haplab/internal/host/gallery"
	"haplab/internal/lynq"
	"haplab/internal/protocol"
)

var errNoConfig = errors.New("the example has no code block, and names no example of the gallery")

// A Runner runs examples as the browser would.
type Runner struct {
	Engine  *engine.Engine
	Gallery []gallery.Example
	Schemas []protocol.File
}

// A Run is what became of one example.
type Run struct {
	*Example
	// Diagnostics have their places in the page. The example is broken if one is an error.
	Diagnostics diag.List
	// Skipped says that it could not be run.
	Skipped bool

	// source is the config, when the page does not show one itself. file and output are what the reader first sees.
	source, file, output string
}

// Run runs an example of the page with this name, and its solution.
func (r *Runner) Run(page string, e *Example) *Run {
	run := &Run{Example: e}
	at := diag.Place{File: page, Line: e.Line}
	if e.end == 0 {
		run.Diagnostics.Errorf(diag.Config, at, "the example's element is not closed")
		return run
	}
	in, err := e.resolve(r.Gallery)
	if _, run.Skipped = errors.AsType[noPresetError](err); run.Skipped {
		run.Diagnostics.Warnf(diag.Config, at, "%v", err)
		return run
	} else if err != nil {
		run.Diagnostics.Errorf(diag.Config, at, "%v", err)
		return run
	}
	if len(e.blocks) == 0 {
		run.source = in.config.Text
	}
	outcome, problems := r.attempt(page, e, in)
	run.file = protocol.MainFile
	if _, isLynq := outcome.Files[lynq.ClusterFile]; isLynq {
		run.file = lynq.ClusterFile
	}
	run.output = outcome.Files[run.file]

	// A challenge may begin with a mistake for the reader to mend. Beside a preset, a solution may be a fragment.
	meantToFail := e.has("broken") || in.from.Broken && in.config.Line == 0
	if e.solution != nil && !e.has("scenario") {
		in.config = *e.solution
		_, ofSolution := r.attempt(page, e, in)
		if !ofSolution.HasErrors() && problems.HasErrors() && !meantToFail {
			run.Diagnostics.Warnf(diag.Config, at, "the challenge begins with an error; if that is meant, add data-broken")
			problems = nil
		}
		run.Diagnostics = append(run.Diagnostics, ofSolution...)
	}
	if !meantToFail {
		run.Diagnostics = slices.Concat(problems, run.Diagnostics)
	} else if !problems.HasErrors() {
		run.Diagnostics.Errorf(diag.Config, at, "the example is marked as broken, but it runs")
	}
	return run
}

// attempt gives the outcome and its errors. Findings of the HAProxy check are left out, since an example is often a fragment.
func (r *Runner) attempt(page string, e *Example, in inputs) (*protocol.Outcome, diag.List) {
	request := e.request(in, r.Schemas)
	var outcome *protocol.Outcome
	if request.Op == protocol.Reconcile {
		outcome = lynq.Reconcile(request).Shared()
	} else {
		outcome = r.Engine.Do(request).Shared()
	}
	found := outcome.Diagnostics
	if request.Op == protocol.Render && request.Scenario != nil && !outcome.Failed() {
		request.Op = protocol.Simulate
		found = r.Engine.Do(request).Diagnostics
	}
	var problems diag.List
	for _, d := range found {
		if d.Severity == diag.Error && d.Class != diag.HAProxy {
			problems.Errorf(d.Class, e.locate(page, in, d.Place), "%s", d.Message)
		}
	}
	return outcome, problems
}
