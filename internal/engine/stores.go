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
		j.result.Trial = explain.Try(j.explained(in, nil), *j.request.Lookup)
	}
}

// explained is what a render was made from, as package explain takes it.
func (j *job) explained(in *inputs, misses []render.Miss) explain.Input {
	input := explain.Input{Stores: &j.stores, Objects: in.objects.Items, Removed: in.removed, Completion: in.completion}
	for _, miss := range misses {
		input.Misses = append(input.Misses, explain.Lookup(miss))
	}
	return input
}
