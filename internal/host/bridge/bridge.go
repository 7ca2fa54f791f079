//go:build js && wasm

// Package bridge connects a wasm module to its JavaScript host, web/src/engine/instance.ts.
//
// A request and its result cross as JSON, but their texts cross beside it as bytes: escaping megabytes
// on every keystroke would cost more than the render. A text that the last request had does not cross again.
package bridge

import (
	"encoding/json"
	"os"
	"syscall/js"
	"unsafe"

	"haplab/internal/base/diag"
	"haplab/internal/protocol"
)

// Module is what a wasm program offers.
type Module struct {
	// Answer carries out a request.
	Answer func(*protocol.Request) protocol.Answer
	// Call, if set, answers another module's [Call].
	Call func([]byte) []byte
}

// port is the object that the host left under the global name in the program's first argument.
var port js.Value

// Serve hands the module to the host and never returns.
func Serve(module Module) {
	port = js.Global().Get(os.Args[1])
	s := &server{module: module}
	exports := map[string]any{"answer": js.FuncOf(func(_ js.Value, args []js.Value) any { return s.answer(args[0], args[1]) })}
	if module.Call != nil {
		exports["call"] = js.FuncOf(func(_ js.Value, args []js.Value) any { return toJS(module.Call(fromJS(args[0]))) })
	}
	port.Call("ready", exports)
	select {}
}

// Call calls another module in the same worker. It reports false when that one is not loaded:
// name it in the result's Needs, and the host loads it and asks again.
func Call(module string, input []byte) ([]byte, bool) {
	output := port.Call("call", module, toJS(input))
	if output.IsUndefined() {
		return nil, false
	}
	return fromJS(output), true
}

type server struct {
	module Module
	// texts holds those of the last request, in the order of Request.Files.
	texts []string
	heap  heap
}

// answer takes the request as JSON and, for each of its files, bytes or an index into the last request's texts.
// It returns the result as JSON, followed by the path and the bytes of each file.
func (s *server) answer(encoded, texts js.Value) []any {
	last := s.texts
	s.texts = make([]string, texts.Length())
	for i := range s.texts {
		if text := texts.Index(i); text.Type() == js.TypeNumber {
			s.texts[i] = last[text.Int()]
		} else {
			bytes := fromJS(text)
			s.texts[i] = unsafe.String(unsafe.SliceData(bytes), len(bytes))
		}
	}
	size := 0
	for _, text := range s.texts {
		size += len(text)
	}
	s.heap.prepare(size)
	defer s.heap.tidy()
	answer := s.run(fromJS(encoded))
	outcome := answer.Shared()
	if outcome.Diagnostics == nil {
		outcome.Diagnostics = diag.List{}
	}
	outcome.Diagnostics.FillCodes()
	files := outcome.Files
	outcome.Files = nil
	result, err := json.Marshal(answer)
	outcome.Files = files
	if err != nil {
		result, _ = json.Marshal(protocol.Outcome{Diagnostics: diag.List{protocol.Crash(err)}})
		files = nil
	}
	reply := []any{toJS(result)}
	for path, text := range files {
		reply = append(reply, path, toJS(unsafe.Slice(unsafe.StringData(text), len(text))))
	}
	return reply
}

func (s *server) run(encoded []byte) (answer protocol.Answer) {
	defer func() {
		if cause := recover(); cause != nil {
			answer = &protocol.Outcome{Diagnostics: diag.List{protocol.Crash(cause)}}
		}
	}()
	var request protocol.Request
	if err := json.Unmarshal(encoded, &request); err != nil {
		outcome := &protocol.Outcome{}
		outcome.Diagnostics.Errorf(diag.Config, diag.Place{}, "the request is malformed: %v", err)
		return outcome
	}
	for i, file := range request.Files() {
		file.Text = s.texts[i]
	}
	return s.module.Answer(&request)
}

func fromJS(array js.Value) []byte {
	bytes := make([]byte, array.Length())
	js.CopyBytesToGo(bytes, array)
	return bytes
}

func toJS(bytes []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(bytes))
	js.CopyBytesToJS(array, bytes)
	return array
}
