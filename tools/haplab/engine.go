package main

import (
	"slices"

	"haplab/internal/engine"
	"haplab/internal/protocol"
)

// ask gives a request to a fresh engine, unless one of its files could not be read.
func (in *inputs) ask(request *protocol.Request, options engine.Options) *engine.Result {
	result := &engine.Result{}
	if !in.problems.HasErrors() {
		result = engine.New(options).Do(request)
	}
	result.Diagnostics = slices.Concat(in.problems, result.Diagnostics)
	return result
}
