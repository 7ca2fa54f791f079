package compile

import (
	"math"
	"slices"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// class is how the values of a type are held when they are not boxed.
type class uint8

const (
	boxedClass  class = iota
	stringClass       // every string type
	intClass          // every integer type, as the int64 that it converts to
	floatClass
	boolClass
)

func classOf(t *types.Type) class {
	switch {
	case t.Kind == types.KindString:
		return stringClass
	case t.Kind == types.KindBool:
		return boolClass
	case t.IsInteger():
		return intClass
	case t.IsFloat():
		return floatClass
	}
	return boxedClass
}

// slot holds one variable: a string in s, a number or boolean in n, anything else in v.
// For a string, v is nil or the same string boxed, which saves boxing it again for each host call.
type slot struct {
	v value.Value
	s string
	n int64
}

func (s *slot) setString(text string) { s.s, s.v = text, nil }

func (s *slot) float() float64 { return math.Float64frombits(uint64(s.n)) }

func (s *slot) setFloat(x float64) { s.n = int64(math.Float64bits(x)) }

func (s *slot) setBool(b bool) {
	s.n = 0
	if b {
		s.n = 1
	}
}

// store unboxes v into the slot.
func (s *slot) store(class class, v value.Value) {
	switch class {
	case boxedClass:
		s.v = v
	case stringClass:
		s.v, s.s = v, asString(v)
	case intClass:
		s.n = asInt(v)
	case floatClass:
		s.setFloat(asFloat(v))
	case boolClass:
		s.setBool(asBool(v))
	}
}

// load boxes what the slot holds, which has type t.
func (s *slot) load(t *types.Type) value.Value {
	switch classOf(t) {
	case stringClass:
		if s.v == nil {
			s.v = value.Define(t, s.s)
		}
	case intClass:
		return value.FromInt(t, s.n)
	case floatClass:
		return value.FromFloat(t, s.float())
	case boolClass:
		return value.Define(t, s.n != 0)
	}
	return s.v
}

func asString(v value.Value) string {
	if s, ok := v.(string); ok {
		return s
	}
	return v.(value.Named).Value.(string)
}

func asBool(v value.Value) bool {
	if b, ok := v.(bool); ok {
		return b
	}
	return v.(value.Named).Value.(bool)
}

func asInt(v value.Value) int64 {
	n, _ := value.AsInt(v)
	return n
}

func asFloat(v value.Value) float64 {
	x, _ := value.AsFloat(v)
	return x
}

// variable is the place of a local variable. One that is pointed to, or that changes while a closure shares it,
// lives boxed in a cell, and its slot holds a pointer to that.
type variable struct {
	slot   int
	typ    *types.Type
	class  class
	inCell bool
}

func inCell(v *ir.Var) bool {
	return v.Addressed || v.Captured && (v.Assigned || slices.Contains(v.Owner.Results, v))
}

func (c *compiler) variable(v *ir.Var) variable {
	index, ok := c.slots[v]
	if !ok {
		index = c.fn.slots
		c.slots[v] = index
		c.fn.slots++
	}
	return variable{slot: index, typ: v.Type, class: classOf(v.Type), inCell: inCell(v)}
}

func (v *variable) cell(f *frame) *value.Value { return f.slots[v.slot].v.(*value.Value) }

// declare makes a fresh instance of the variable.
func (v *variable) declare(f *frame, x value.Value, at *run.Pos) {
	if v.inCell {
		f.m.AllocAt(valueSize, at)
		f.slots[v.slot].v = new(x)
	} else {
		f.slots[v.slot].store(v.class, x)
	}
}

// set changes the current instance of the variable.
func (v *variable) set(f *frame, x value.Value) {
	if v.inCell {
		*v.cell(f) = x
	} else {
		f.slots[v.slot].store(v.class, x)
	}
}

// local gives the slot of e, if that is a variable without a cell.
func (c *compiler) local(e ir.Expr) (int, bool) {
	if ref, ok := e.(*ir.VarRef); ok && !inCell(ref.Var) {
		return c.variable(ref.Var).slot, true
	}
	return 0, false
}

// storeFn evaluates an expression into a slot, which may be of another frame.
type storeFn func(f *frame, to *slot)

func (c *compiler) store(e ir.Expr) storeFn {
	c.enter()
	defer c.leave()
	if from, ok := c.local(e); ok {
		return func(f *frame, to *slot) { *to = f.slots[from] }
	}
	class := classOf(e.Info().Type)
	if constant, ok := constantOf(e); ok {
		var filled slot
		filled.store(class, constant)
		return func(_ *frame, to *slot) { *to = filled }
	}
	switch {
	case class == boxedClass:
		x := c.operand(e)
		return func(f *frame, to *slot) { to.v = x.get(f) }
	case !computesUnboxed(e):
		x := c.operand(e)
		return func(f *frame, to *slot) { to.store(class, x.get(f)) }
	case class == stringClass:
		x := c.string(e)
		return func(f *frame, to *slot) { to.setString(x(f)) }
	case class == intClass:
		x := c.int(e)
		return func(f *frame, to *slot) { to.n = x(f) }
	case class == floatClass:
		x := c.float(e)
		return func(f *frame, to *slot) { to.setFloat(x(f)) }
	}
	x := c.bool(e)
	return func(f *frame, to *slot) { to.setBool(x(f)) }
}

// global compiles the finding of a global variable, which its first use initialises.
func (c *compiler) global(e *ir.GlobalRef) func(*frame) *value.Value {
	g, from := e.Global, c.site(e.Pos)
	index := g.Index
	return func(f *frame) *value.Value {
		if !f.m.isSet[index] {
			f.setGlobal(g, from)
		}
		return &f.m.globals[index]
	}
}

func (f *frame) setGlobal(g *ir.Global, from *site) {
	m := f.m
	if g.Host != nil {
		m.At = &from.pos
		m.globals[g.Index] = g.Host.Get(m.Thread, nil)
	} else {
		m.globals[g.Index] = f.zero(g.Type, &from.pos)
	}
	m.isSet[g.Index] = true
	if g.Init != nil {
		m.initialise(&m.program.functions[g.Init.Index], from)
	}
}

// initialise runs an initialiser of globals, unless it has been started before.
func (m *machine) initialise(init *function, from *site) {
	if !m.started[init.index] {
		m.started[init.index] = true
		top := m.top
		m.run(m.reserve(init, from), from)
		m.top = top
	}
}
