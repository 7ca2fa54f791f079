package compile

import (
	"fmt"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// The forms of a compiled expression. Each of the compiler's methods of the same names accepts any expression of a
// fitting type: computesUnboxed says which of them does the work, and the other boxes or unboxes.
type (
	valueFn  func(*frame) value.Value
	stringFn func(*frame) string
	intFn    func(*frame) int64
	floatFn  func(*frame) float64
	boolFn   func(*frame) bool
)

// computesUnboxed reports whether e makes a scalar, as opposed to finding one that is boxed already.
func computesUnboxed(e ir.Expr) bool {
	if !e.Info().Type.IsScalar() {
		return false
	}
	switch e := e.(type) {
	case *ir.Unary, *ir.Binary, *ir.Compare, *ir.Logical, *ir.Truth, *ir.IsNil, *ir.IsType, *ir.Contains,
		*ir.Concat, *ir.OwnLines, *ir.ToText, *ir.Slice, *ir.Call:
		return true
	case *ir.VarRef:
		return !inCell(e.Var)
	case *ir.Index:
		return e.X.Info().Type.Kind == types.KindString
	case *ir.Convert:
		from := e.X.Info().Type
		return from.IsNumeric() && e.Type.IsNumeric() || from.Kind == e.Type.Kind
	case *ir.Builtin:
		return e.Name == ir.Len || e.Name == ir.Cap || e.Name == ir.CopySlice
	}
	return false
}

// constantOf gives the value of e, if that is the same at every evaluation.
func constantOf(e ir.Expr) (value.Value, bool) {
	switch e := e.(type) {
	case *ir.Const:
		return e.Value, true
	case *ir.Zero:
		if !e.Type.HasArray() {
			return value.Zero(e.Type), true
		}
	case *ir.Convert:
		if e.Type.IsInterface() {
			return constantOf(e.X)
		}
	}
	return nil, false
}

// unboxing strips conversions to an interface, which change nothing of a boxed value.
func unboxing(e ir.Expr) ir.Expr {
	for {
		conversion, ok := e.(*ir.Convert)
		if !ok || !conversion.Type.IsInterface() {
			return e
		}
		e = conversion.X
	}
}

func (c *compiler) value(e ir.Expr) valueFn {
	c.enter()
	defer c.leave()
	e = unboxing(e)
	if constant, ok := constantOf(e); ok {
		return func(*frame) value.Value { return constant }
	}
	if computesUnboxed(e) {
		return c.box(e)
	}
	if lookup := c.commaOk(e); lookup != nil {
		return func(f *frame) value.Value {
			v, ok := lookup(f)
			return value.Tuple{v, ok}
		}
	}
	if _, _, ok := lastStep(e); ok {
		x := c.operand(e)
		return x.get
	}
	if read := c.read(e); read != nil {
		return read
	}
	return c.compute(e)
}

// read compiles an expression that finds a value somewhere, and gives nil for any other.
func (c *compiler) read(e ir.Expr) valueFn {
	switch e := e.(type) {
	case *ir.VarRef:
		v := c.variable(e.Var)
		if v.inCell {
			return func(f *frame) value.Value { return *v.cell(f) }
		}
		index := v.slot
		return func(f *frame) value.Value { return f.slots[index].v }
	case *ir.GlobalRef:
		global := c.global(e)
		return func(f *frame) value.Value { return *global(f) }
	case *ir.HostField:
		return c.hostField(e)
	case *ir.Index:
		return c.element(e)
	case *ir.MapIndex:
		return dropOk(c.mapIndex(e))
	case *ir.AnyIndex:
		return dropOk(c.anyIndex(e))
	case *ir.Assert:
		return c.assert(e)
	case *ir.First:
		x := c.value(e.X)
		return func(f *frame) value.Value { return x(f).(value.Tuple)[0] }
	}
	return nil
}

// compute compiles an expression that makes a boxed value.
func (c *compiler) compute(e ir.Expr) valueFn {
	switch e := e.(type) {
	case *ir.Zero:
		return func(f *frame) value.Value { return f.zero(e.Type, &e.Pos) }
	case *ir.Closure:
		return c.closure(e)
	case *ir.HostRef:
		return c.hostRef(e)
	case *ir.Convert:
		return c.convert(e)
	case *ir.FromAny:
		return c.fromAny(e)
	case *ir.Copy:
		x := c.value(e.X)
		return func(f *frame) value.Value { return f.copyOf(e.Type, x(f), &e.Pos) }
	case *ir.Addr:
		return c.addr(e)
	case *ir.New:
		return c.newPointer(e)
	case *ir.Slice:
		return c.sliceList(e)
	case *ir.ListLit:
		return c.listLit(e)
	case *ir.MapLit:
		return c.mapLit(e)
	case *ir.StructLit:
		return c.structLit(e)
	case *ir.Call:
		return c.callValue(e)
	case *ir.HostCall:
		return c.hostCall(e)
	case *ir.Builtin:
		return c.builtin(e)
	case *ir.Seq:
		block, x := c.block(e.Stmts), c.value(e.X)
		return func(f *frame) value.Value {
			runBlock(f, block)
			return x(f)
		}
	}
	panic(fmt.Sprintf("compile: unknown expression %T", e))
}

// box compiles a scalar expression to its boxed value.
func (c *compiler) box(e ir.Expr) valueFn {
	typ := e.Info().Type
	if index, ok := c.local(e); ok {
		c.work += allocWork / 2
		return func(f *frame) value.Value { return f.slots[index].load(typ) }
	}
	switch classOf(typ) {
	case boolClass:
		x := c.bool(e)
		return func(f *frame) value.Value { return value.Define(typ, x(f)) }
	case stringClass:
		c.work += allocWork
		x := c.string(e)
		return func(f *frame) value.Value { return value.Define(typ, x(f)) }
	case intClass:
		c.work += allocWork
		x := c.int(e)
		return func(f *frame) value.Value { return value.FromInt(typ, x(f)) }
	default:
		c.work += allocWork
		x := c.float(e)
		return func(f *frame) value.Value { return value.FromFloat(typ, x(f)) }
	}
}

// zero gives the zero value of t, which is fresh if it holds an array.
func (f *frame) zero(t *types.Type, at *run.Pos) value.Value {
	if t.HasArray() {
		f.allocValues(t.Cells(), at)
	}
	return value.Zero(t)
}
