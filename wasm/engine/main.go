//go:build js && wasm

// Command engine is the first wasm module: the engine behind the bridge.
package main

import (
	"haplab/internal/engine"
	"haplab/internal/host/browser"
)

func main() { browser.Serve(engine.Options{}) }
