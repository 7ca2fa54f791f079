package compile

import (
	"slices"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// function is a compiled file, macro or function literal. Its slots start with the parameters, then the results
// (for a file or macro, its text), then the variables that it captures.
type function struct {
	index       int
	kind        ir.FuncKind
	name, label string
	pos         run.Pos
	body        []stmt

	slots, args int // the sizes of a frame
	free        int // the first slot of the captured variables
	steps       int // what a call costs, besides its loops and larger branches
	height      int // the Go frames that the body takes at most, besides its calls
}

func (fn *function) writes() bool { return fn.kind != ir.Literal }

// compiler compiles one function.
type compiler struct {
	program *Program
	fn      *function
	slots   map[*ir.Var]int
	targets map[*ir.Target]flow
	args    int // in use by the host calls being compiled
	depth   int // the closures around the one being compiled
	work    int // not yet charged to a loop, a branch or the function
}

func (p *Program) compileFunction(source *ir.Func) {
	fn := &p.functions[source.Index]
	*fn = function{index: source.Index, kind: source.Kind, name: source.Name, label: source.Label, pos: source.Pos}
	c := &compiler{program: p, fn: fn, slots: map[*ir.Var]int{}, targets: map[*ir.Target]flow{}}
	for _, v := range slices.Concat(source.Params, source.Results) {
		c.slots[v] = fn.slots
		fn.slots++
	}
	if fn.writes() {
		fn.slots++
	}
	fn.free = fn.slots
	for _, v := range source.Free {
		c.variable(v)
	}
	c.work = callWork + len(source.Free)
	fn.body = append(c.prologue(source), c.body(source)...)
	fn.steps = c.work / workPerStep
	fn.height += callFrames
}

// prologue moves the parameters that need a cell into one, and zeroes the results.
func (c *compiler) prologue(source *ir.Func) []stmt {
	var list []stmt
	for _, param := range source.Params {
		if v := c.variable(param); v.inCell {
			c.work += allocWork
			list = append(list, func(f *frame) flow {
				v.declare(f, f.slots[v.slot].load(v.typ), &source.Pos)
				return proceed
			})
		}
	}
	for _, result := range source.Results {
		list = append(list, c.declare(&ir.Declare{Var: result}))
	}
	return list
}

// body compiles a function's statements. Where deferred calls must run, or results be taken out of their cells, it
// wraps them in one statement that does so after a return.
func (c *compiler) body(source *ir.Func) []stmt {
	var cells []variable
	for _, result := range source.Results {
		if v := c.variable(result); v.inCell {
			cells = append(cells, v)
		}
	}
	if !source.HasDefer && cells == nil {
		return c.block(source.Body)
	}
	c.depth += callFrames
	c.work += callWork
	body := c.block(source.Body)
	return []stmt{func(f *frame) flow {
		f.runDeferring(body)
		for _, v := range cells {
			f.slots[v.slot].store(v.class, *v.cell(f))
		}
		return proceed
	}}
}

// enter counts a closure around those compiled before the matching leave.
func (c *compiler) enter() {
	c.work++
	c.depth++
	c.fn.height = max(c.fn.height, c.depth)
}

func (c *compiler) leave() { c.depth-- }

// closure is the Closure of a value.Func.
type closure struct {
	m    *machine
	fn   *function
	free []slot
}

// closure compiles the making of a function value. It copies the slots that the function captures: those of
// variables that can change hold a cell.
func (c *compiler) closure(e *ir.Closure) valueFn {
	fn := &c.program.functions[e.Func.Index]
	captured := make([]int, len(e.Func.Free))
	for i, v := range e.Func.Free {
		captured[i] = c.variable(v).slot
	}
	c.work += 7*allocWork + len(captured)
	typ, at := e.Type, &e.Pos
	return func(f *frame) value.Value {
		f.m.AllocAt(3*headerSize+len(captured)*slotSize, at)
		made := &closure{m: f.m, fn: fn, free: make([]slot, len(captured))}
		for i, from := range captured {
			made.free[i] = f.slots[from]
		}
		return &value.Func{Type: typ, Closure: made, Call: func(args []value.Value) value.Value { return made.call(typ, args) }}
	}
}

// call runs the function for the host, or for another run.
func (c *closure) call(typ *types.Type, args []value.Value) value.Value {
	m, top := c.m, c.m.top
	from := m.callbackSite()
	m.StepAt(callbackSteps, &from.pos)
	f := m.reserve(c.fn, from)
	for i, arg := range args {
		f.slots[i].store(classOf(typ.Params[i]), arg)
	}
	copy(f.slots[c.fn.free:], c.free)
	results := f.slots[len(typ.Params):]
	if c.fn.writes() {
		results[0].setString(m.capture(f, from))
	} else {
		m.run(f, from)
	}
	m.top = top
	return loadResults(results, typ.Results)
}

// loadResults gives nil for no result, and a tuple for several.
func loadResults(slots []slot, results []*types.Type) value.Value {
	switch len(results) {
	case 0:
		return nil
	case 1:
		return slots[0].load(results[0])
	}
	tuple := make(value.Tuple, len(results))
	for i, t := range results {
		tuple[i] = slots[i].load(t)
	}
	return tuple
}

// callbackSite describes the call of a function value from within the current frame's host call.
func (m *machine) callbackSite() *site {
	f := m.current
	if depth := f.fn.height + hostFrames; f.callback == nil || f.callbackAt != m.At || f.callback.depth != depth {
		f.callback, f.callbackAt = &site{pos: f.fn.pos, depth: depth}, m.At
		if m.At != nil {
			f.callback.pos = *m.At
		}
	}
	return f.callback
}
