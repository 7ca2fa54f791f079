//go:build js && wasm

// Command decode is the module with x509, gzip and tar: it describes certificates, and answers
// the calls that the engine offloads.
package main

import (
	"encoding/json"

	"haplab/internal/host/bridge"
	"haplab/internal/protocol"
	"haplab/internal/render/certs"
	"haplab/internal/render/offload"
	"haplab/internal/render/offload/decode"
)

func main() {
	bridge.Serve(bridge.Module{
		Answer: func(request *protocol.Request) protocol.Answer { return certs.Describe(request.Resources) },
		Call: func(input []byte) []byte {
			var call offload.Call
			_ = json.Unmarshal(input, &call) // A call that cannot be read names no function, which Answer reports.
			output, _ := json.Marshal(decode.Answer(call))
			return output
		},
	})
}
