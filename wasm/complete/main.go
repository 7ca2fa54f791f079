//go:build js && wasm

// Command complete is the engine with the means to complete a cluster, which would not fit into the first download.
// It is a whole engine because the objects cannot cross between modules on every keystroke.
package main

import (
	"haplab/internal/cluster/complete"
	"haplab/internal/engine"
	"haplab/internal/host/browser"
)

func main() { browser.Serve(engine.Options{Complete: new(complete.Completer).Complete}) }
