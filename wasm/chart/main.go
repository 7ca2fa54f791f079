//go:build js && wasm

// Command chart is the wasm module that runs a Helm chart, which the page fetches only when it is given one.
package main

import (
	"haplab/internal/host/bridge"
	"haplab/internal/input/chart"
	"haplab/internal/input/chart/presets"
	"haplab/internal/protocol"
)

func main() {
	var session chart.Session
	bridge.Serve(bridge.Module{Answer: func(request *protocol.Request) protocol.Answer {
		if request.Op == protocol.Presets {
			return presets.Make(&session, request)
		}
		return session.Answer(request)
	}})
}
