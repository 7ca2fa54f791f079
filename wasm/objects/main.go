//go:build js && wasm

// Command objects is the wasm module that checks pasted objects against their schemas.
package main

import (
	"haplab/internal/bridge"
	"haplab/internal/objectcheck"
	"haplab/internal/protocol"
)

func main() {
	var module objectcheck.Module
	bridge.Serve(bridge.Module{Answer: func(request *protocol.Request) protocol.Answer { return module.Answer(request) }})
}
