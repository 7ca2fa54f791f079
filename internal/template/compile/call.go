package compile

import (
	"slices"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// site is a place from which functions are called.
type site struct {
	pos run.Pos
	// id counts from 1, and is 0 for a site that was made at run time.
	id int
	// depth is the Go frames between the caller's start and the callee's.
	depth int
	// outermost marks the host's call of a root, which is no part of a chain.
	outermost bool
}

func (c *compiler) site(pos run.Pos) *site {
	c.program.sites++
	return &site{pos: pos, id: c.program.sites, depth: c.depth + callFrames}
}

// textUse is what becomes of the text that a macro or file writes.
type textUse uint8

const (
	textReturned textUse = iota
	textShown
	textDropped
)

// call is a call of a template's function, or of a function value.
type call struct {
	*site
	typ    *types.Type
	static *function // the callee, if it is known and captures nothing
	callee valueFn
	args   []argument
	text   textUse
}

// An argument is copied from a slot of the caller, unless it has a store. Most are: a snippet that inherits its context takes
// every variable.
type argument struct {
	slot  int
	store storeFn
}

func (c *compiler) argument(e ir.Expr) argument {
	if from, ok := c.local(e); ok {
		c.work++
		return argument{slot: from}
	}
	return argument{store: c.store(e)}
}

func (a *argument) pass(f *frame, to *slot) {
	if a.store == nil {
		*to = f.slots[a.slot]
	} else {
		a.store(f, to)
	}
}

func (c *compiler) call(e *ir.Call, text textUse) *call {
	c.enter()
	defer c.leave()
	compiled := &call{site: c.site(e.Pos), typ: e.Func.Info().Type, text: text}
	if known, ok := e.Func.(*ir.Closure); ok && len(known.Func.Free) == 0 {
		compiled.static = &c.program.functions[known.Func.Index]
	} else {
		compiled.callee = c.value(e.Func)
	}
	for _, arg := range e.Args {
		compiled.args = append(compiled.args, c.argument(arg))
	}
	return compiled
}

// run makes the call. It gives the slots of the results, which last until the next call, or nil if the callee wrote
// text that was shown or dropped.
func (c *call) run(f *frame) []slot {
	m, top := f.m, f.m.top
	fn := c.static
	var free []slot
	if fn == nil {
		callee := c.callee(f).(*value.Func)
		own, ok := callee.Closure.(*closure)
		if !ok || own.m != m {
			return c.runBoxed(f, callee)
		}
		fn, free = own.fn, own.free
	}
	inner := m.reserve(fn, c.site)
	for i := range c.args {
		c.args[i].pass(f, &inner.slots[i])
	}
	if len(free) > 0 {
		copy(inner.slots[fn.free:], free)
	}
	results := inner.slots[len(c.args):]
	switch {
	case !fn.writes():
		m.run(inner, c.site)
	case c.text == textReturned:
		results[0].setString(m.capture(inner, c.site))
	case c.text == textShown:
		m.run(inner, c.site)
		results = nil
	default:
		inner.captures = len(m.out)
		m.run(inner, c.site)
		f.scan(len(m.out)-inner.captures, &c.pos)
		m.truncate(inner.captures)
		results = nil
	}
	m.top = top
	return results
}

// runBoxed calls a function of the host, or of another run.
func (c *call) runBoxed(f *frame, callee *value.Func) []slot {
	slots := make([]slot, len(c.args)+len(c.typ.Results))
	args := make([]value.Value, len(c.args))
	for i := range c.args {
		c.args[i].pass(f, &slots[i])
		args[i] = slots[i].load(c.typ.Params[i])
	}
	if callee.Call == nil {
		f.fail(&c.pos, "the function that is called is nil")
	}
	f.m.StepAt(2*callbackSteps, &c.pos)
	f.m.At = &c.pos
	depth := f.m.Depth()
	f.m.SetDepth(depth + c.depth)
	result := callee.Call(args)
	f.m.SetDepth(depth)
	results := slots[len(args):]
	for i, t := range c.typ.Results {
		if len(results) == 1 {
			results[i].store(classOf(t), result)
		} else {
			results[i].store(classOf(t), result.(value.Tuple)[i])
		}
	}
	return results
}

// callValue compiles a call whose results are wanted boxed.
func (c *compiler) callValue(e *ir.Call) valueFn {
	call := c.call(e, textReturned)
	results := call.typ.Results
	if len(results) > 1 {
		c.work += 2 * allocWork
	}
	return func(f *frame) value.Value { return loadResults(call.run(f), results) }
}

// hostCall compiles a call of a host's function or method. The arguments are collected in a part of the frame that
// the calls among them leave alone.
func (c *compiler) hostCall(e *ir.HostCall) valueFn {
	if fused := c.pipeline(e); fused != nil {
		return fused
	}
	c.work += callWork
	var receiver valueFn
	if e.Receiver != nil {
		receiver = c.value(e.Receiver)
	}
	first, end := c.args, c.args+len(e.Args)
	c.args, c.fn.args = end, max(c.fn.args, end)
	operands := make([]operand, len(e.Args))
	for i, arg := range e.Args {
		operands[i] = c.operand(arg)
	}
	c.args = first
	fn, result, spread, at := e.Func, firstResult(e.Type), e.Spread, &e.Pos
	return func(f *frame) value.Value {
		var self value.Value
		if receiver != nil {
			self = receiver(f)
		}
		args := f.args[first:end:end]
		for i := range operands {
			args[i] = operands[i].get(f)
		}
		if spread {
			args = f.spread(args, at)
		}
		if receiver != nil && value.IsNil(self) {
			f.fail(at, "cannot call %s: the value before the dot is nil", fn.Name)
		}
		f.m.At = at
		call := &f.call
		call.Func, call.Receiver, call.Args, call.Result = fn, self, args, result
		return fn.Body(call)
	}
}

func firstResult(t *types.Type) *types.Type {
	if t.Kind == types.KindTuple && len(t.Results) > 0 {
		return t.Results[0]
	}
	return t
}

// spread replaces the last argument, a slice, with its elements.
func (f *frame) spread(args []value.Value, at *run.Pos) []value.Value {
	last := len(args) - 1
	rest := args[last].(*value.Slice).Elems
	f.scan(len(rest)*valueSize, at)
	return slices.Concat(args[:last], rest)
}

// hostRef compiles a host's function, or a bound method, as a value.
func (c *compiler) hostRef(e *ir.HostRef) valueFn {
	c.work += 2 * allocWork
	receiver := func(*frame) value.Value { return nil }
	if e.Receiver != nil {
		receiver = c.value(e.Receiver)
	}
	result := firstResult(types.TupleOf(e.Type.Results...))
	return func(f *frame) value.Value {
		m, self := f.m, receiver(f)
		if e.Receiver != nil && value.IsNil(self) {
			f.fail(&e.Pos, "cannot use %s: the value before the dot is nil", e.Func.Name)
		}
		m.AllocAt(2*headerSize, &e.Pos)
		return &value.Func{Type: e.Type, Call: func(args []value.Value) value.Value {
			// Host functions can be made to call each other without any template's function in between.
			depth := m.Depth()
			if depth+hostFrames > m.Limits.Depth {
				m.tooDeep(&site{pos: e.Pos})
			}
			m.StepAt(callbackSteps, &e.Pos)
			if e.Type.Variadic {
				args = m.current.spread(args, &e.Pos)
			}
			m.SetDepth(depth + hostFrames)
			v := e.Func.Body(&run.Call{Thread: m.Thread, Func: e.Func, Receiver: self, Args: args, Result: result})
			m.SetDepth(depth)
			return v
		}}
	}
}

func (c *compiler) hostField(e *ir.HostField) valueFn {
	c.work += lookupWork
	x, field, at := c.operand(e.X), e.Field, &e.Pos
	return func(f *frame) value.Value {
		self := x.get(f)
		if value.IsNil(self) {
			f.fail(at, "cannot read %s: the value before the dot is nil", field.Name)
		}
		f.m.At = at
		return field.Get(f.m.Thread, self)
	}
}
