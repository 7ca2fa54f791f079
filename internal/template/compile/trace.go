package compile

import (
	"time"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
)

// tracer adds the calls of files and macros, and their time, to a thread's trace.
type tracer struct {
	thread *run.Thread
	// entries is keyed by place, because a snippet is compiled anew for each inherit_context.
	entries map[traceKey]*traceEntry
	stack   []activation
}

type traceKey struct {
	name string
	pos  run.Pos
}

type traceEntry struct {
	*run.Timing
	active int // calls in progress: only the outermost of a recursion adds to the total
}

type activation struct {
	entry         *traceEntry
	start, others time.Duration
}

// tracerOf gives the one tracer of a thread, so that the time of a nested run is not counted as its caller's own.
func tracerOf(t *run.Thread) *tracer {
	if t.Tracer == nil {
		t.Tracer = &tracer{thread: t, entries: map[traceKey]*traceEntry{}}
	}
	return t.Tracer.(*tracer)
}

func (t *tracer) enter(f *frame) {
	if !f.fn.writes() {
		return
	}
	key := traceKey{pos: f.fn.pos}
	if f.fn.kind == ir.Macro {
		key.name = f.fn.name
	}
	entry := t.entries[key]
	if entry == nil {
		entry = &traceEntry{Timing: &run.Timing{Name: key.name, Pos: key.pos}}
		t.entries[key] = entry
		t.thread.Trace = append(t.thread.Trace, entry.Timing)
	}
	entry.Calls++
	entry.active++
	t.stack = append(t.stack, activation{entry: entry, start: t.thread.Clock()})
}

func (t *tracer) leave(f *frame) {
	if !f.fn.writes() {
		return
	}
	last := len(t.stack) - 1
	call := t.stack[last]
	t.stack = t.stack[:last]
	elapsed := t.thread.Clock() - call.start
	call.entry.Self += elapsed - call.others
	if call.entry.active--; call.entry.active == 0 {
		call.entry.Total += elapsed
	}
	if last > 0 {
		t.stack[last-1].others += elapsed
	}
}
