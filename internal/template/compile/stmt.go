package compile

import (
	"fmt"
	"slices"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

// flow says how a statement ended. Each loop and switch has a number of its own for break, and the next for continue.
type flow int

const (
	proceed flow = iota
	returning
	firstTarget
)

type stmt func(*frame) flow

func runBlock(f *frame, block []stmt) flow {
	for _, s := range block {
		if how := s(f); how != proceed {
			return how
		}
	}
	return proceed
}

// breakOf gives the flow that leaves a loop or switch.
func (c *compiler) breakOf(target *ir.Target) flow {
	how, ok := c.targets[target]
	if !ok {
		how = firstTarget + flow(2*len(c.targets))
		c.targets[target] = how
	}
	return how
}

func (c *compiler) block(list []ir.Stmt) []stmt {
	c.enter()
	defer c.leave()
	var block []stmt
	for len(list) > 0 {
		c.work++
		n := slices.IndexFunc(list, func(s ir.Stmt) bool { return !isWrite(s) })
		if n < 0 {
			n = len(list)
		}
		if n > 0 {
			block = append(block, c.writes(list[:n]))
		} else {
			block, n = append(block, c.stmt(list[0])), 1
		}
		list = list[n:]
	}
	return block
}

// metered compiles something, and gives the steps that it costs in place of adding them to what is around it.
func (c *compiler) metered(compile func()) int {
	outer := c.work
	c.work = 0
	compile()
	steps := 1 + c.work/workPerStep
	c.work = outer
	return steps
}

// branch compiles a block that may not run. A large one pays for itself when it does, and a small one is paid in advance.
func (c *compiler) branch(list []ir.Stmt, at *run.Pos) []stmt {
	const largeBranch = 8
	var block []stmt
	steps := c.metered(func() { block = c.block(list) })
	if steps < largeBranch {
		c.work += (steps - 1) * workPerStep
		return block
	}
	return slices.Insert(block, 0, func(f *frame) flow {
		f.m.StepAt(steps, at)
		return proceed
	})
}

func (c *compiler) stmt(s ir.Stmt) stmt {
	switch s := s.(type) {
	case *ir.Eval:
		return c.eval(s.X)
	case *ir.Declare:
		return c.declare(s)
	case *ir.Unpack:
		return c.unpack(s)
	case *ir.Assign:
		return c.assign(s)
	case *ir.If:
		return c.ifStmt(s)
	case *ir.For:
		return c.forStmt(s)
	case *ir.Range:
		return c.rangeStmt(s)
	case *ir.Switch:
		return c.switchStmt(s)
	case *ir.Jump:
		how := c.breakOf(s.Target)
		if s.Continue {
			how++
		}
		return func(*frame) flow { return how }
	case *ir.Return:
		return func(*frame) flow { return returning }
	case *ir.Defer:
		return c.deferStmt(s)
	}
	panic(fmt.Sprintf("compile: unknown statement %T", s))
}

func (c *compiler) eval(e ir.Expr) stmt {
	if e, ok := e.(*ir.Call); ok {
		call := c.call(e, textDropped)
		return func(f *frame) flow {
			call.run(f)
			return proceed
		}
	}
	x := c.value(e)
	return func(f *frame) flow {
		x(f)
		return proceed
	}
}

func (c *compiler) declare(s *ir.Declare) stmt {
	v, init := c.variable(s.Var), s.Init
	if init == nil {
		init = &ir.Zero{Node: ir.Node{Type: v.typ, Pos: c.fn.pos}}
	}
	if !v.inCell {
		return c.setSlot(v.slot, init)
	}
	c.work += allocWork
	x, at := c.value(init), &init.Info().Pos
	return func(f *frame) flow {
		v.declare(f, x(f), at)
		return proceed
	}
}

func (c *compiler) setSlot(index int, e ir.Expr) stmt {
	if classOf(e.Info().Type) == boxedClass {
		x := c.value(e)
		return func(f *frame) flow {
			f.slots[index].v = x(f)
			return proceed
		}
	}
	if call, isCall := e.(*ir.HostCall); isCall {
		x, class := c.value(call), classOf(call.Type)
		return func(f *frame) flow {
			f.slots[index].store(class, x(f))
			return proceed
		}
	}
	if _, isVariable := e.(*ir.VarRef); !isVariable && classOf(e.Info().Type) == stringClass && computesUnboxed(e) {
		x := c.string(e)
		return func(f *frame) flow {
			f.slots[index].setString(x(f))
			return proceed
		}
	}
	store := c.store(e)
	return func(f *frame) flow {
		store(f, &f.slots[index])
		return proceed
	}
}

func (c *compiler) unpack(s *ir.Unpack) stmt {
	vars := make([]*variable, len(s.Vars))
	for i, v := range s.Vars {
		if v != nil {
			vars[i] = new(c.variable(v))
		}
	}
	c.work += 2 * len(vars)
	at := &s.X.Info().Pos
	if lookup := c.commaOk(s.X); lookup != nil {
		return func(f *frame) flow {
			x, ok := lookup(f)
			declareAll(f, vars, []value.Value{x, ok}, at)
			return proceed
		}
	}
	x := c.value(s.X)
	return func(f *frame) flow {
		declareAll(f, vars, x(f).(value.Tuple), at)
		return proceed
	}
}

func declareAll(f *frame, vars []*variable, values []value.Value, at *run.Pos) {
	for i, v := range vars {
		if v != nil {
			v.declare(f, values[i], at)
		}
	}
}

func (c *compiler) ifStmt(s *ir.If) stmt {
	type branch struct {
		init, body []stmt
		cond       boolFn
	}
	branches := make([]branch, len(s.Branches))
	at := &c.fn.pos
	for i, b := range s.Branches {
		at = &b.Cond.Info().Pos
		branches[i] = branch{init: c.block(b.Init), cond: c.bool(b.Cond), body: c.branch(b.Body, at)}
	}
	otherwise := c.branch(s.Else, at)
	if len(branches) == 1 && branches[0].init == nil {
		cond, body := branches[0].cond, branches[0].body
		return func(f *frame) flow {
			if cond(f) {
				return runBlock(f, body)
			}
			return runBlock(f, otherwise)
		}
	}
	return func(f *frame) flow {
		for i := range branches {
			b := &branches[i]
			if runBlock(f, b.init); b.cond(f) {
				return runBlock(f, b.body)
			}
		}
		return runBlock(f, otherwise)
	}
}

func (c *compiler) switchStmt(s *ir.Switch) stmt {
	type test struct {
		cond  boolFn
		index int
	}
	var tests []test
	bodies := make([][]stmt, len(s.Cases))
	fallback, exit := len(s.Cases), c.breakOf(s.Target)
	for i, clause := range s.Cases {
		if len(clause.Conds) == 0 {
			fallback = i
		}
		for _, cond := range clause.Conds {
			tests = append(tests, test{c.bool(cond), i})
		}
		bodies[i] = c.branch(clause.Body, &c.fn.pos)
	}
	return func(f *frame) flow {
		i := fallback
		for _, t := range tests {
			if t.cond(f) {
				i = t.index
				break
			}
		}
		for ; i < len(bodies); i++ {
			how := runBlock(f, bodies[i])
			if how == exit {
				break
			}
			if how != proceed || !s.Cases[i].Fallthrough {
				return how
			}
		}
		return proceed
	}
}
