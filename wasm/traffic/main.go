//go:build js && wasm

// Command traffic is the wasm module that follows requests through rendered files. The page fetches it on first use.
package main

import (
	"haplab/internal/haproxy/route"
	"haplab/internal/host/bridge"
	"haplab/internal/protocol"
)

func main() {
	var module route.Module
	bridge.Serve(bridge.Module{Answer: func(request *protocol.Request) protocol.Answer { return module.Answer(request) }})
}
