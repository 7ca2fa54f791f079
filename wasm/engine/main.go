//go:build js && wasm

// Command engine is the first wasm module: the engine behind the bridge.
package main

import (
	"encoding/json"
	"math/rand/v2"
	"time"

	"haplab/internal/engine"
	"haplab/internal/host/bridge"
	"haplab/internal/protocol"
	"haplab/internal/render/offload"
)

func main() {
	e := engine.New(engine.Options{Now: time.Now, Random: random{}, Offload: askDecoder, Compare: askComparer})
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
