//go:build js && wasm

// Command migration is the wasm module that classifies the annotations of other ingress controllers.
package main

import (
	"haplab/internal/drive/migration"
	"haplab/internal/host/bridge"
	"haplab/internal/protocol"
)

func main() {
	var module migration.Module
	bridge.Serve(bridge.Module{Answer: func(request *protocol.Request) protocol.Answer { return module.Answer(request) }})
}
