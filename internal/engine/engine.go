// Package engine owns the pipeline from input text to result, and the caches along it.
// The command line and the wasm bridge are thin callers of it.
package engine

import (
	"haplab/internal/diag"
	"haplab/internal/protocol"
)

// Options holds what the engine takes from its host.
type Options struct{}

// Engine answers requests, and reuses the work of earlier ones where the input is unchanged.
// It is not safe for concurrent use.
type Engine struct {
	options Options
}

// New returns an engine with empty caches.
func New(options Options) *Engine {
	return &Engine{options: options}
}

// Do answers a request. It never panics, and every problem is a diagnostic of the result.
func (e *Engine) Do(request *protocol.Request) *Result {
	result := &Result{}
	result.Diagnostics.Errorf(diag.Config, diag.Place{}, "the engine has no operation %q", request.Op)
	return result
}
