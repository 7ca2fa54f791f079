package engine

import (
	"haplab/internal/cluster/explain"
	"haplab/internal/render"
)

// fetch answers a Fetch request. It needs no template, so it works while one is broken.
func (j *job) fetch() {
	if j.request.Lookup == nil {
		j.refuse("the request has no lookup")
		return
	}
	if in := j.read(); in != nil {
		j.fillStores(in)
		j.result.Trial = explain.Try(j.explained(in, &render.Result{}), *j.request.Lookup)
	}
}

// explained is what a render was made from, as package explain takes it.
func (j *job) explained(in *inputs, output *render.Result) explain.Input {
	input := explain.Input{Stores: &j.stores, Objects: in.objects.Items, Removed: in.removed, Completion: in.completion}
	if output.Kept != nil {
		input.Components = output.Kept.Components
	}
	for _, miss := range output.Misses {
		input.Misses = append(input.Misses, explain.Lookup(miss))
	}
	return input
}
