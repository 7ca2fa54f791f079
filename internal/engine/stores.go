package engine

import (
	"haplab/internal/protocol"
	"haplab/internal/render"
)

// fetch answers a Fetch request. It needs no template, so it works while one is broken.
func (j *job) fetch() {
	lookup := j.request.Lookup
	if lookup == nil {
		j.refuse("the request has no lookup")
		return
	}
	in := j.read()
	if in == nil {
		return
	}
	j.fillStores(in)
	// The problems of the input are a render's to report.
	j.result.Diagnostics = nil
	store, watch := j.stores.Store(lookup.Store), j.stores.Watch(lookup.Store)
	if store == nil {
		j.refuse("no watch has the key %q", lookup.Store)
		return
	}
	group, err := store.Fetch(lookup.Keys...)
	if err != nil {
		j.refuse("%v", err)
		return
	}
	for _, entry := range group.Entries() {
		kind, _ := entry.Object["kind"].(string)
		j.result.Found = append(j.result.Found, protocol.ObjectRef{APIVersion: watch.APIVersion, Kind: kind, Namespace: entry.Namespace, Name: entry.Name})
	}
}

func (j *job) explain(*inputs, []render.Miss) {}
