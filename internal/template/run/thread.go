// Package run is what a template and its host share at run time: the declarations of the host's functions and
// variables, and the thread that carries a render's budgets.
package run

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"haplab/internal/template/value"
)

// Limits bound one render. A zero field takes its default.
type Limits struct {
	// Steps bounds loop turns and calls, and the work of host functions in proportion.
	Steps int64
	// Depth bounds nested calls, each weighted by how deep it stands in its caller's body. The unit is about one Go frame.
	Depth int
	// Alloc bounds the bytes that templates allocate, in all.
	Alloc int64
	// Output bounds the bytes of one output.
	Output int64
}

// DefaultLimits are the limits that apply unless the user raises them.
// The steps last a few seconds as wasm, and the depth is about two thirds of what a worker's stack holds in Chromium.
var DefaultLimits = Limits{Steps: 50_000_000, Depth: 4000, Alloc: 512 << 20, Output: 64 << 20}

// What each watched object adds to the default budgets.
const (
	stepsPerObject = 2000
	allocPerObject = 16 << 10
)

// ForObjects fills in the budgets that are not set, for a render that can read so many objects. No fixed budget both
// ends an endless loop quickly and lets a full set of libraries render a large cluster.
func (l Limits) ForObjects(objects int) Limits {
	const mebibyte = 1 << 20
	if l.Steps <= 0 {
		l.Steps = DefaultLimits.Steps + int64(objects)*stepsPerObject
	}
	if l.Alloc <= 0 {
		l.Alloc = DefaultLimits.Alloc + int64(objects)*allocPerObject/mebibyte*mebibyte
	}
	return l
}

// Deepest gives the value of a limit that guards the stack: standard unless another is asked for, and never more than
// the stack holds. That of wasm is the browser's, and has no room to spare; a native one has room for far more.
func Deepest(asked, standard int) int {
	const nativeFactor = 100
	switch {
	case asked <= 0:
		return standard
	case runtime.GOARCH == "wasm":
		return min(asked, standard)
	}
	return min(asked, nativeFactor*standard)
}

func (l Limits) withDefaults() Limits {
	or := func(n, otherwise int64) int64 {
		if n > 0 {
			return n
		}
		return otherwise
	}
	d := DefaultLimits
	return Limits{
		Steps: or(l.Steps, d.Steps), Depth: Deepest(l.Depth, d.Depth),
		Alloc: or(l.Alloc, d.Alloc), Output: or(l.Output, d.Output),
	}
}

// Thread is the state of one render. All its roots run on it, one after another, and share its budgets.
type Thread struct {
	// Host is the host's own state, for the bodies of its functions.
	Host   any
	Limits Limits
	// Origins asks for the origin of each output line.
	Origins bool
	// Adopt is set while a run records origins. A host function tells it where each line of the text that it is about to
	// return was written.
	Adopt func(text string, lines []Origin)
	// Clock, when set, has calls and time recorded in Trace. It gives the time since any fixed moment.
	Clock func() time.Duration
	// Trace has one entry for each file and macro that ran, in order of first call.
	Trace []*Timing
	// Tracer is the compiler's own record of Trace.
	Tracer any
	// At is the place being run. It is current whenever a host function is called.
	At *Pos

	steps int64
	alloc int64
	depth int
}

// Timing is the trace of one file or macro.
type Timing struct {
	// Name is the macro's name, or "" for the file itself.
	Name  string
	Pos   Pos
	Calls int
	// Total includes the time of what it called; Self does not.
	Total, Self time.Duration
}

// NewThread returns a thread with full budgets.
func NewThread(host any, limits Limits) *Thread {
	limits = limits.withDefaults()
	return &Thread{Host: host, Limits: limits, steps: limits.Steps, alloc: limits.Alloc}
}

// Step charges n steps. One step is about one turn of a loop.
func (t *Thread) Step(n int) {
	if t.steps -= int64(n); t.steps < 0 {
		t.outOfSteps()
	}
}

// StepsUsed gives the steps charged so far.
func (t *Thread) StepsUsed() int64 { return t.Limits.Steps - max(t.steps, 0) }

// Cost is a share of the budgets.
type Cost struct{ Steps, Alloc int64 }

// Plus gives the sum of two costs.
func (c Cost) Plus(other Cost) Cost { return Cost{c.Steps + other.Steps, c.Alloc + other.Alloc} }

// Minus gives the difference of two costs.
func (c Cost) Minus(other Cost) Cost { return Cost{c.Steps - other.Steps, c.Alloc - other.Alloc} }

// Used gives what has been charged so far.
func (t *Thread) Used() Cost { return Cost{t.StepsUsed(), t.Limits.Alloc - t.alloc} }

// Spend charges for work that was done earlier. It charges nothing, and reports false, if that would pass a limit.
func (t *Thread) Spend(cost Cost) bool {
	if cost.Steps > t.steps || cost.Alloc > t.alloc {
		return false
	}
	t.steps, t.alloc = t.steps-cost.Steps, t.alloc-cost.Alloc
	return true
}

// StepAt is Step for work at a place that need not be the current one.
func (t *Thread) StepAt(n int, at *Pos) {
	if t.steps -= int64(n); t.steps < 0 {
		t.At = at
		t.outOfSteps()
	}
}

func (t *Thread) outOfSteps() {
	t.Stop(fmt.Sprintf("the step limit of %d was reached: is there an endless loop?", t.Limits.Steps))
}

// Alloc charges n bytes that are about to be allocated. A negative n is taken for an overflow.
func (t *Thread) Alloc(n int) {
	if n < 0 || int64(n) > t.alloc {
		t.outOfMemory()
	}
	t.alloc -= int64(n)
}

func (t *Thread) outOfMemory() {
	t.Stop(fmt.Sprintf("the allocation limit of %s was reached", Bytes(t.Limits.Alloc)))
}

// Bytes describes the size of a limit.
func Bytes(n int64) string {
	if n%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}

// AllocAt is Alloc for a place that need not be the current one.
func (t *Thread) AllocAt(n int, at *Pos) {
	if uint64(n) > uint64(t.alloc) {
		t.At = at
		t.outOfMemory()
	}
	t.alloc -= int64(n)
}

// Depth gives the Go frames that the calls in progress take, as SetDepth last recorded it.
func (t *Thread) Depth() int { return t.depth }

// SetDepth records the Go frames in use. It is kept here because runs on one thread can nest.
func (t *Thread) SetDepth(frames int) { t.depth = frames }

// bytesPerStep is how much of a value a function is taken to walk in one step.
const bytesPerStep = 16

// ChargeTree makes sure that v can be walked as a whole, and charges for doing so.
func (t *Thread) ChargeTree(v value.Value) { t.chargeWeight(v, value.Weigh) }

// ChargeTreeWithTypes is ChargeTree for a form that names the type of each part.
func (t *Thread) ChargeTreeWithTypes(v value.Value) { t.chargeWeight(v, value.WeighWithTypes) }

func (t *Thread) chargeWeight(v value.Value, weigh func(value.Value, int64) (int64, error)) {
	size, err := weigh(v, min(t.alloc, t.Limits.Output))
	switch {
	case errors.Is(err, value.ErrTooLarge) && t.Limits.Output < t.alloc:
		t.Stop(fmt.Sprintf("this value is too large to write out within the output limit of %s", Bytes(t.Limits.Output)))
	case errors.Is(err, value.ErrTooLarge):
		t.outOfMemory()
	case err != nil:
		t.Fail("%v", err)
	}
	t.Alloc(int(size))
	t.Step(int(size / bytesPerStep))
}

// Fail ends the render with an error at the current place, unless the template recovers from it.
func (t *Thread) Fail(format string, args ...any) {
	panic(t.newError(fmt.Sprintf(format, args...), false))
}

// Stop ends the render with an error that no template can recover from.
func (t *Thread) Stop(message string) {
	panic(t.newError(message, true))
}

// Guard runs host code that charges the budgets while no template runs, and gives the error that ended it, if any.
func (t *Thread) Guard(work func()) (err *Error) {
	defer func() {
		if cause := recover(); cause != nil {
			var isOurs bool
			if err, isOurs = cause.(*Error); !isOurs {
				panic(cause)
			}
		}
	}()
	work()
	return nil
}

func (t *Thread) newError(message string, fatal bool) *Error {
	err := &Error{Message: message, Fatal: fatal}
	if t.At != nil {
		err.Pos = *t.At
	}
	return err
}
