//go:build js && wasm

// Package browser puts the engine behind the bridge, and lets it call the other modules.
package browser

import (
	"encoding/json"
	"math/rand/v2"
	"time"

	"haplab/internal/engine"
	"haplab/internal/host/bridge"
	"haplab/internal/protocol"
	"haplab/internal/render/offload"
)

// Serve never returns. The options need only say what a module adds to the first one.
func Serve(options engine.Options) {
	options.Now, options.Random, options.Offload, options.Compare = time.Now, random{}, askDecoder, askComparer
	e := engine.New(options)
	bridge.Serve(bridge.Module{Answer: func(request *protocol.Request) protocol.Answer { return e.Do(request) }})
}

func askDecoder(call offload.Call) (answer offload.Answer, ok bool) {
	input, _ := json.Marshal(call)
	output, loaded := bridge.Call(engine.OffloadModule, input)
	ok = loaded && json.Unmarshal(output, &answer) == nil
	return answer, ok
}

func askComparer(call *protocol.CompareCall) (answer *protocol.CompareAnswer) {
	input, _ := json.Marshal(call)
	if output, loaded := bridge.Call(engine.CompareModule, input); loaded {
		_ = json.Unmarshal(output, &answer) // The module writes this very type.
	}
	return answer
}

// random reads the runtime's generator, which is ChaCha8 seeded by the browser. crypto/rand would weigh far more.
type random struct{}

func (random) Read(bytes []byte) (int, error) {
	for i := range bytes {
		bytes[i] = byte(rand.Uint32())
	}
	return len(bytes), nil
}
