package doctest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/engine"
	"haplab/internal/host/gallery"
	"haplab/internal/lynq"
	"haplab/internal/protocol"
)

// A Runner runs examples as the browser would.
type Runner struct {
	Engine  *engine.Engine
	Gallery []gallery.Example
	Schemas []protocol.File
	// Presets holds the files that `haplab presets` wrote, by name.
	Presets map[string]string
	// Strict makes errors of a missing line, a failing test, an output that HAProxy refuses, and an example that is not run.
	Strict bool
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

// Run runs an example of a page, and its solution.
func (r *Runner) Run(page *Page, e *Example) *Run {
	run := &Run{Example: e}
	at := diag.Place{File: page.Path, Line: e.Line}
	in, err := r.resolve(page, e)
	if err = cmp.Or(e.markupError(page), err); err != nil {
		_, run.Skipped = errors.AsType[notRunError](err)
		d := run.Diagnostics.Errorf(diag.Config, at, "%v", err)
		if run.Skipped {
			d.Code = diag.ExampleNotRun
			r.soften(run.Diagnostics)
		}
		return run
	}
	if len(e.blocks) == 0 {
		run.source = in.config().Text
	}
	// A challenge may begin with a mistake for the reader to mend. Beside a preset, a solution may be a fragment.
	challenge := e.solution != nil && !e.has("scenario")
	// The gallery's own examples have tests of their own, and some show a mistake on purpose.
	borrowed := in.from.ID != "" && len(in.files[configRole]) == 1 && in.config().Line == 0
	first := r.attempt(page, e, in, e.has("broken") || r.Strict && !challenge && !borrowed)
	run.file, run.output = first.file, first.files[first.file]

	final := first
	if challenge {
		final = r.attempt(page, e, in.solved(*e.solution), r.Strict)
	}
	switch meantToFail := e.has("broken") || in.from.Broken && borrowed; {
	case meantToFail && len(first.problems) == 0:
		run.Diagnostics.Errorf(diag.Config, at, "the example is marked as broken, but it runs")
	case meantToFail:
	case challenge && len(first.problems) > 0 && len(final.problems) == 0:
		run.Diagnostics.Warnf(diag.Config, at, "the challenge begins with an error; if that is meant, add data-broken").
			Coded(diag.UnmarkedChallenge)
	default:
		run.Diagnostics = first.problems
	}
	if challenge {
		run.Diagnostics = append(run.Diagnostics, final.problems...)
	}
	if in.standIn != "" && !run.Diagnostics.HasErrors() {
		run.Skipped = true
		run.Diagnostics.Errorf(diag.Config, at, "%v", notRunError(fmt.Sprintf(
			"an example of haplab's stands in for HAPTIC's preset %q, and may not fit the page's task; --presets names a folder with the real one", in.standIn))).
			Coded(diag.ExampleNotRun)
		r.soften(run.Diagnostics)
	} else if final.files != nil {
		missing := e.missingLines(page.Path, final.files, final.file)
		r.soften(missing)
		run.Diagnostics = append(run.Diagnostics, missing...)
	}
	return run
}

// soften makes warnings of what only a strict check fails on.
func (r *Runner) soften(list diag.List) {
	for i := range list {
		if !r.Strict {
			list[i].Severity = diag.Warning
		}
	}
}

// markupError says why a browser would not find the example's blocks inside it.
func (e *Example) markupError(page *Page) error {
	const advice = "; put a <div> around the <" + elementName + ">"
	markdown := IsMarkdown(page.Path)
	switch {
	case e.end == 0:
		return errors.New("the example's element is not closed")
	case !markdown && e.cut:
		return errors.New("the example stands in a <p>, so a browser ends it before its first block" + advice)
	case markdown && page.Site.MkDocs && !e.wrapped && len(e.blocks)+len(e.generated) > 0:
		return errors.New("MkDocs makes a paragraph of the opening tag, which ends the example before its first block" + advice)
	}
	return nil
}

// An attempt is one render of an example.
type attempt struct {
	files map[string]string
	// file is the output that the reader first sees.
	file     string
	problems diag.List
}

// attempt runs the texts. Only a thorough one also runs their tests, and counts what the HAProxy check refuses.
func (r *Runner) attempt(page *Page, e *Example, in inputs, thorough bool) attempt {
	request := e.request(in, r.Schemas)
	var outcome *protocol.Outcome
	var rendered *engine.Result
	file := protocol.MainFile
	if request.Op == protocol.Reconcile {
		outcome, file = lynq.Reconcile(request).Shared(), lynq.ClusterFile
	} else {
		rendered = r.Engine.Do(request)
		outcome = rendered.Shared()
	}
	found := outcome.Diagnostics
	if request.Op == protocol.Render && !outcome.Failed() {
		if request.Scenario != nil {
			request.Op = protocol.Simulate
			found = r.Engine.Do(request).Diagnostics
		}
		for _, file := range in.texts(requestsRole) {
			found = slices.Concat(found, failedRequests(file, request, rendered, thorough))
		}
		if thorough {
			found = slices.Concat(found, r.failedTests(*request))
		}
	}
	result := attempt{files: outcome.Files, file: file}
	for _, d := range found {
		if d.Severity != diag.Error || d.Class == diag.HAProxy && (!thorough || e.has("fragment")) {
			continue
		}
		if d.Class == diag.HAProxy {
			d.Class, d.Message = diag.Render, "the HAProxy check refuses the output: "+d.Message
		}
		e.report(&result.problems, page.Path, in, d)
	}
	return result
}
