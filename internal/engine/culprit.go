package engine

import (
	"fmt"
	"maps"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/watch"
	"haplab/internal/drive/isolate"
	"haplab/internal/input/manifest"
	"haplab/internal/render"
	"haplab/internal/template/run"
)

// blame adds to the error of a failed render which one object it is due to, if there is such an object.
// The search may use as many steps as half a render, so that an error is never much slower to show than a limit.
func (j *job) blame(r *rendering) {
	const stepsPerObject = 200
	failure := r.output.Err()
	left := run.Limits{Steps: j.request.Limits.Steps}.ForObjects(0).Steps/2 - r.output.Steps
	if failure == nil || len(r.output.Needs) > 0 || left <= r.output.Steps {
		return
	}
	objects := slices.DeleteFunc(slices.Clone(r.key.objects.Items), func(o manifest.Object) bool { return !j.stores.Holds(&o) })
	search := isolate.Search{All: isolate.Trial{Cause: failure.Message, Failed: true}}
	for _, o := range objects {
		search.Names = append(search.Names, o.Name)
	}
	search.Try = func(withheld []int) isolate.Trial {
		revisions := make([]watch.Revision, len(withheld))
		for i, index := range withheld {
			revisions[i].Object = objects[index]
		}
		// A trial makes no request of its own, and its calls for another module do not void the render.
		in := render.Input{Stores: j.stores.With(revisions), HTTP: readOnce{contents: maps.Clone(r.http.contents)}, Now: r.now}
		in.Offload, in.Limits, in.Version = j.options.Offload, j.request.Limits, j.version
		in.Limits.Steps = left
		result := r.key.program.Render(in)
		left -= result.Steps + stepsPerObject*int64(len(objects))
		if err := result.Err(); err != nil {
			return isolate.Trial{Cause: err.Message, Failed: true, Abort: left <= 0}
		}
		return isolate.Trial{Abort: left <= 0}
	}
	index, found := search.Culprit()
	if !found {
		return
	}
	o := objects[index]
	title := watch.Title(o.Content)
	failure.Message += fmt.Sprintf(" (without %s the render succeeds, so a controller would hold that object back)", title)
	r.output.Diagnostics.Infof(diag.Resources, o.Place(), "the render fails with %s, and succeeds without it", title).
		Coded(diag.FailingObject)
}
