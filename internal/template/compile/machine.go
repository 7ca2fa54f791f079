package compile

import (
	"fmt"
	"math"
	"sync"

	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

// What things cost. Compiling counts each closure as one unit of work, and a few units make a step.
const (
	workPerStep = 4
	callWork    = 8  // a call of a function, the template's or the host's
	allocWork   = 8  // a small allocation
	lookupWork  = 4  // finding a key in a map
	bytesInStep = 64 // of a string that is copied, compared or hashed
	// callbackSteps is what a call costs on top when its arguments and results are boxed.
	callbackSteps = 6

	valueSize  = 16
	headerSize = 48 // of a slice, struct, pointer or function
	entrySize  = 96 // of a map's entry, with its share of the index
	slotSize   = 40
	// freeFrameSize is the largest frame that costs nothing. The depth limit bounds how many there are.
	freeFrameSize = 32 << 10

	// callFrames is the Go frames from a call's closure to the statements of the function called.
	callFrames = 3
	// hostFrames is the most that a host function, such as a sort, takes before it calls back.
	hostFrames = 12
)

// machine is the state of one run.
type machine struct {
	*run.Thread
	program *Program
	out     []byte
	*scratch

	base    frame  // stands for the host, which calls the root
	top     *frame // the last that is in use, maybe only to collect arguments
	current *frame // the one that is running

	globals []value.Value
	isSet   []bool // by global
	started []bool // by function, for initialisers

	origins   *origins // nil unless they are being recorded
	tracer    *tracer  // nil without a clock
	panicking *panicState
}

// scratch is the storage that one run leaves to the next.
type scratch struct {
	buffer []byte
	marks  []mark
	parts  []string // a stack of the operands of concatenations
}

var scratchPool = sync.Pool{New: func() any { return new(scratch) }}

// frame holds the variables of one call. Frames form a stack whose members are reused, uncleared.
type frame struct {
	m     *machine
	slots []slot
	args  []value.Value // of the host calls in progress
	call  run.Call

	fn         *function
	caller     *frame
	site       *site // where it was called from
	callback   *site // where its host calls last called back from
	callbackAt *run.Pos
	next       *frame
	captures   int   // where its text starts in the output, if that is to be cut off; else -1
	link       int32 // its index in origins.links, or unlinked
	deferred   []*value.Func
}

func newMachine(p *Program, t *run.Thread) *machine {
	m := &machine{
		Thread: t, program: p,
		globals: make([]value.Value, p.globals), isSet: make([]bool, p.globals), started: make([]bool, len(p.functions)),
	}
	m.base = frame{m: m, fn: &function{}}
	return m
}

// reset readies the machine for a run.
func (m *machine) reset() {
	clear(m.isSet)
	clear(m.started)
	m.scratch = scratchPool.Get().(*scratch)
	m.out = m.buffer[:0:min(cap(m.buffer), m.outputLimit())]
	m.top, m.current = &m.base, &m.base
}

// release gives the buffers away. Unless it is to be reset, the machine stays usable, as the host may have kept one of
// its functions.
func (m *machine) release(toBeReset bool) {
	m.buffer = m.out
	if m.origins != nil {
		m.marks = m.origins.marks
	}
	clear(m.parts[:cap(m.parts)])
	m.parts = m.parts[:0]
	scratchPool.Put(m.scratch)
	m.out, m.origins, m.tracer, m.scratch = nil, nil, nil, nil
	if !toBeReset {
		m.scratch = new(scratch)
	}
}

func (m *machine) outputLimit() int { return int(min(m.Limits.Output, math.MaxInt32)) }

// reserve takes the next frame for a call of fn. The caller fills in the arguments, then runs it.
func (m *machine) reserve(fn *function, from *site) *frame {
	f := m.top.next
	if f == nil || len(f.slots) < fn.slots || len(f.args) < fn.args {
		f = m.enlarge(fn, from)
	}
	m.top, f.fn, f.captures = f, fn, -1
	return f
}

func (m *machine) enlarge(fn *function, from *site) *frame {
	if m.top.next == nil {
		m.top.next = &frame{m: m, call: run.Call{Thread: m.Thread}}
	}
	f := m.top.next
	slots, args := max(fn.slots, len(f.slots)), max(fn.args, len(f.args))
	// A session keeps its frames, so to charge for small ones would make the cost of a run depend on the runs before it.
	if size := slots*slotSize + args*valueSize; size > freeFrameSize {
		m.AllocAt(size, &from.pos)
	}
	f.slots, f.args = make([]slot, slots), make([]value.Value, args)
	return f
}

// run runs the function of a reserved frame. Its results stay in the frame until the next call.
func (m *machine) run(f *frame, from *site) {
	fn, depth := f.fn, m.Depth()
	if depth+from.depth+fn.height > m.Limits.Depth {
		m.tooDeep(from)
	}
	m.StepAt(fn.steps, &from.pos)
	m.SetDepth(depth + from.depth)
	f.caller, f.site, f.link = m.current, from, unlinked
	m.current = f
	if m.tracer != nil {
		m.tracer.enter(f)
	}
	runBlock(f, fn.body)
	if m.tracer != nil {
		m.tracer.leave(f)
	}
	m.current = f.caller
	m.SetDepth(depth)
}

func (m *machine) tooDeep(from *site) {
	m.At = &from.pos
	m.Stop(fmt.Sprintf("the call depth limit of %d was reached: is there an endless recursion?", m.Limits.Depth))
}

// fail ends the render with an error that a template can recover from.
func (f *frame) fail(at *run.Pos, format string, args ...any) {
	f.m.At = at
	f.m.Fail(format, args...)
}

// scan charges for passing over size bytes.
func (f *frame) scan(size int, at *run.Pos) { f.m.StepAt(size/bytesInStep, at) }

// allocValues charges for a slice, struct or array of n values.
func (f *frame) allocValues(n int, at *run.Pos) {
	f.m.AllocAt(headerSize+min(n, math.MaxInt/(2*valueSize))*valueSize, at)
}

// weigh makes sure that v can be walked as a whole, and charges for that.
func (f *frame) weigh(v value.Value, at *run.Pos) {
	switch v.(type) {
	case *value.Slice, *value.Map, *value.Struct, *value.Pointer:
		f.m.At = at
		f.m.ChargeTree(v)
	}
}
