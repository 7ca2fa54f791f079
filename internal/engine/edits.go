package engine

import (
	"haplab/internal/base/diag"
	"haplab/internal/drive/timeline"
	"haplab/internal/input/manifest"
)

// findEdits finds none in a text with an error, since a broken object would read as a deleted one.
func (j *job) findEdits() {
	last := j.request.From
	if last == nil || last.From == nil {
		j.refuse("give the resources of the last step in from, and those of the start in from.from")
		return
	}
	options := manifest.Options{Class: diag.Resources, Limits: j.limits()}
	current, problems := j.objects.get(j.request.Resources, options, j.readObjects)
	if j.report(problems); !problems.HasErrors() {
		starting, _ := j.starting.Read(manifest.SourcesOf(last.From.Resources), options)
		recorded, _ := j.recorded.Read(manifest.SourcesOf(last.Resources), options)
		j.result.Edits = timeline.FindEdits(starting.Items, recorded.Items, current.Items)
	}
}
