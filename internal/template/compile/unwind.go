package compile

import (
	"errors"
	"fmt"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

// This file holds what happens when a render fails: the error's chain, deferred calls, panic and recover.

// panicState is a failure for which the deferred calls of a frame are running.
type panicState struct {
	err   *run.Error // nil once recovered
	value value.Value
	owner *frame
}

// raised is the Go panic of a template's call of panic, or of a failure on its way on after deferred calls.
type raised struct {
	err   *run.Error
	value value.Value
}

// asError gives the error for a Go panic, while the frames still stand as they did at that moment.
func (m *machine) asError(cause any) *run.Error {
	var err *run.Error
	switch cause := cause.(type) {
	case raised:
		err = cause.err
	case *run.Error:
		err = cause
	default:
		err = &run.Error{Message: fmt.Sprintf("internal error in haplab, not in the template: %v", cause), Fatal: true}
		if m.At != nil {
			err.Pos = *m.At
		}
	}
	if err.Chain == nil {
		err.Chain = m.current.chain()
	}
	return err
}

// inChain reports whether the call of f is a step on the way to a place.
func (f *frame) inChain() bool { return !f.site.outermost && f.fn.label != "" }

// chain describes how the frame was reached.
func (f *frame) chain() *run.Link {
	var first *run.Link
	for next := &first; f.caller != nil; f = f.caller {
		if f.inChain() {
			*next = &run.Link{Name: f.fn.label, From: f.site.pos}
			next = &(*next).Outer
		}
	}
	return first
}

// unwind drops the calls that a failure has left unfinished above frame f, with the text that they were capturing.
func (m *machine) unwind(f *frame) {
	for ; m.current != f; m.current = m.current.caller {
		if m.current.captures >= 0 {
			m.truncate(m.current.captures)
		}
		if m.tracer != nil {
			m.tracer.leave(m.current)
		}
	}
	m.top = f
}

// runDeferring runs body, then the calls that it deferred. A fatal error runs none of them.
func (f *frame) runDeferring(body []stmt) {
	m, outer := f.m, f.m.panicking
	f.deferred = f.deferred[:0]
	state := panicState{owner: f}
	f.protect(&state, func() { runBlock(f, body) })
	for len(f.deferred) > 0 && (state.err == nil || !state.err.Fatal) {
		last := len(f.deferred) - 1
		deferred := f.deferred[last]
		f.deferred = f.deferred[:last]
		m.panicking = &state
		f.protect(&state, func() { deferred.Call(nil) })
	}
	m.panicking = outer
	if state.err != nil {
		panic(raised{state.err, state.value})
	}
}

// protect calls do, and records in state how that failed, if it did.
func (f *frame) protect(state *panicState, do func()) {
	const failureSteps = 200 // unwinding is slow in wasm
	m, depth, parts := f.m, f.m.Depth(), len(f.m.parts)
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		state.err = m.asError(cause)
		if r, ok := cause.(raised); ok {
			state.value = r.value
		} else {
			state.value = errors.New(state.err.Message)
		}
		frames := m.Depth() - depth
		m.unwind(f)
		m.SetDepth(depth)
		m.parts = m.parts[:parts]
		if !state.err.Fatal {
			m.StepAt(failureSteps+depth+8*frames+len(state.err.Message)/bytesInStep, &state.err.Pos)
		}
	}()
	do()
}

func (c *compiler) deferStmt(s *ir.Defer) stmt {
	fn := c.value(s.Func)
	return func(f *frame) flow {
		f.deferred = append(f.deferred, fn(f).(*value.Func))
		return proceed
	}
}

// recoverValue stops the failure for which f was deferred. A deferred call with arguments has a wrapper between the two.
func recoverValue(f *frame) value.Value {
	state := f.m.panicking
	if state == nil || state.err == nil || f.caller != state.owner && f.caller.caller != state.owner {
		return nil
	}
	state.err = nil
	return state.value
}

func (c *compiler) panicCall(e *ir.Builtin) valueFn {
	x := c.value(e.Args[0])
	return func(f *frame) value.Value {
		v := x(f)
		f.weigh(v, &e.Pos)
		panic(raised{&run.Error{Pos: e.Pos, Message: "panic: " + value.Text(v)}, v})
	}
}
