//go:build js && wasm

// Command objects is the wasm module that checks pasted objects against their schemas.
package main

import (
	"haplab/internal/cluster/objectcheck"
	"haplab/internal/host/bridge"
	"haplab/internal/protocol"
)

func main() {
	var module objectcheck.Module
	bridge.Serve(bridge.Module{Answer: func(request *protocol.Request) protocol.Answer { return module.Answer(request) }})
}
