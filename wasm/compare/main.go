//go:build js && wasm

// Command compare is the module that the engine calls for the diffs of two renders, and the requests that they move.
package main

import (
	"encoding/json"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/drive/compare"
	"haplab/internal/host/bridge"
	"haplab/internal/protocol"
)

func main() { bridge.Serve(bridge.Module{Call: answer}) }

func answer(input []byte) (output []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			output, _ = json.Marshal(protocol.Outcome{Diagnostics: diag.List{protocol.Crash(cause)}})
		}
	}()
	var call protocol.CompareCall
	if err := json.Unmarshal(input, &call); err != nil {
		panic(err)
	}
	for _, object := range slices.Concat(call.From.Objects, call.To.Objects) {
		// JSON has made a float of each port.
		for _, listener := range plain.At[[]any](object, "spec", "listeners") {
			if port := plain.At[float64](listener, "port"); port != 0 {
				listener.(map[string]any)["port"] = int64(port)
			}
		}
	}
	output, _ = json.Marshal(compare.Answer(&call))
	return output
}
