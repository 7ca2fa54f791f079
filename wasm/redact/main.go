//go:build js && wasm

// Command redact is the wasm module that takes the secrets out of what is shared.
package main

import (
	"haplab/internal/drive/redact"
	"haplab/internal/host/bridge"
	"haplab/internal/protocol"
)

func main() {
	bridge.Serve(bridge.Module{Answer: func(request *protocol.Request) protocol.Answer {
		return &redact.Result{Redacted: redact.Request(request)}
	}})
}
