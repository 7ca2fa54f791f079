//go:build js && wasm

package bridge

import (
	"math"
	"runtime"
	"runtime/debug"
	"time"
)

// heap keeps garbage collection out of requests.
//
// Wasm has one thread and no preemption, so nothing marks in the background. A collection that begins during a request
// lasts for most of it, and all that time every store of a pointer takes the slow path: a third of a heavy render.
type heap struct {
	// live is the size after the last collection here, and reserved what the memory has been grown to at once.
	live, reserved uint64
	idle           *time.Timer
}

const (
	// heldPerByte is about what the engine holds for each byte of input.
	heldPerByte = 20
	// headroom is what may be allocated without a collection, beyond a share of what is held.
	headroom = 96 << 20
	// smallHeap is the size below which none of this matters.
	smallHeap = 32 << 20
	// pause is how long typing must stop before a collection that could still wait.
	pause = 400 * time.Millisecond
)

// prepare makes room for a request with so much input.
func (h *heap) prepare(inputBytes int) {
	if h.idle != nil {
		h.idle.Stop()
	}
	// The runtime grows the memory in small steps, and each makes the JavaScript engine collect too. What is
	// allocated here is free again at once.
	expected := uint64(inputBytes) * heldPerByte
	if room := expected * 3 / 2; room > max(2*h.reserved, smallHeap) {
		h.reserved = room
		runtime.KeepAlive(make([]byte, room))
		h.collect()
	}
	if expected < smallHeap/2 {
		debug.SetGCPercent(100 + 100*headroom/smallHeap)
		debug.SetMemoryLimit(math.MaxInt64)
		return
	}
	// The percentage is of what is live now, which is little before a first load. The limit stands for it after a collection.
	goal := max(expected, h.live)*3/2 + headroom
	debug.SetGCPercent(int(100*goal/max(h.live, 1<<20)) - 100)
	debug.SetMemoryLimit(int64(goal) * 4)
}

// tidy collects after an answer has gone out: at once if the next request might have to, and else in a pause.
func (h *heap) tidy() {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	switch {
	case stats.HeapAlloc < smallHeap:
	case stats.HeapAlloc > stats.NextGC*2/3:
		h.idle = time.AfterFunc(time.Millisecond, h.collect)
	case stats.HeapAlloc > h.live+h.live/4:
		h.idle = time.AfterFunc(pause, h.collect)
	}
}

func (h *heap) collect() {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	h.live = stats.HeapAlloc
}
