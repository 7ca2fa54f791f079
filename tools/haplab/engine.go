package main

import (
	"crypto/rand"
	"slices"
	"time"

	"haplab/internal/cluster/complete"
	"haplab/internal/cluster/objectcheck"
	"haplab/internal/engine"
	"haplab/internal/protocol"
	"haplab/internal/render/offload/decode"
)

// ask gives a request to a fresh engine, unless one of its files could not be read.
// The options need only say what the verb adds: HTTP and Checker.
func (in *inputs) ask(request *protocol.Request, options engine.Options) *engine.Result {
	options.Now, options.Random, options.Offload = time.Now, rand.Reader, decode.Provide
	options.CheckObjects, options.Complete = new(objectcheck.Checker).Check, new(complete.Completer).Complete
	result := &engine.Result{}
	if !in.problems.HasErrors() {
		result = engine.New(options).Do(request)
	}
	result.Diagnostics = slices.Concat(in.problems, result.Diagnostics)
	return result
}
