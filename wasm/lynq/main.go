//go:build js && wasm

// Command lynq is the wasm module of Lynq mode, which the page fetches only for a LynqForm.
package main

import (
	"haplab/internal/host/bridge"
	"haplab/internal/lynq"
	"haplab/internal/protocol"
)

func main() {
	bridge.Serve(bridge.Module{Answer: func(request *protocol.Request) protocol.Answer { return lynq.Reconcile(request) }})
}
