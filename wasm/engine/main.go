//go:build js && wasm

// Command engine is the first wasm module: the engine behind the bridge.
package main

import (
	"haplab/internal/bridge"
	"haplab/internal/engine"
	"haplab/internal/protocol"
)

func main() {
	e := engine.New(engine.Options{})
	bridge.Serve(bridge.Module{Answer: func(request *protocol.Request) protocol.Answer { return e.Do(request) }})
}
