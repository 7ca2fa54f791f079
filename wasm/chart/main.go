//go:build js && wasm

// Command chart is the wasm module that runs a Helm chart, which the page fetches only when it is given one.
package main

import (
	"encoding/base64"

	"haplab/internal/host/bridge"
	"haplab/internal/input/chart"
	"haplab/internal/input/chart/presets"
	"haplab/internal/protocol"
)

func main() {
	var session chart.Session
	bridge.Serve(bridge.Module{Answer: func(request *protocol.Request) protocol.Answer {
		// A JavaScript string cannot hold an archive's bytes, so the chart's files cross in base64.
		for i, file := range request.Resources {
			content, err := base64.StdEncoding.DecodeString(file.Text)
			if err != nil {
				return &protocol.Outcome{Diagnostics: chart.Refusal(file.Name, err)}
			}
			request.Resources[i].Text = string(content)
		}
		if request.Op == protocol.Presets {
			return presets.Make(&session, request)
		}
		return session.Answer(request)
	}})
}
