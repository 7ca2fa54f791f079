package compile

import (
	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

func (c *compiler) convert(e *ir.Convert) valueFn {
	c.work += 2 * allocWork
	x := c.value(e.X)
	return func(f *frame) value.Value {
		v := x(f)
		f.chargeConversion(v, e.Type, &e.Pos)
		converted, ok := value.Convert(v, e.Type)
		if !ok {
			f.fail(&e.Pos, "cannot convert this %s to %s: it is too short", value.TypeOf(v), e.Type)
		}
		return converted
	}
}

// chargeConversion charges for the conversions that take more than a new header.
func (f *frame) chargeConversion(v value.Value, to *types.Type, at *run.Pos) {
	size := 0
	switch v := value.Basic(v).(type) {
	case string:
		if to.Kind == types.KindSlice {
			size = len(v)
		}
	case *value.Slice:
		switch to.Kind {
		case types.KindString:
			size = len(v.Elems)
		case types.KindArray:
			size = to.Cells()
		}
	case *value.Map:
		// Only maps of different shapes are copied.
		if to.Kind == types.KindMap && !types.Identical(v.Type.Elem, to.Elem) {
			size = v.Len() * entrySize / valueSize
		}
	default:
		if to.IsScalar() {
			return
		}
	}
	f.m.StepAt(size, at)
	f.allocValues(size, at)
}

func (c *compiler) fromAny(e *ir.FromAny) valueFn {
	c.work += lookupWork
	x, to, at := c.operand(e.X), e.Type, &e.Pos
	plainString := types.Identical(to, types.String)
	return func(f *frame) value.Value {
		v := x.get(f)
		if _, ok := v.(string); ok && plainString {
			return v
		}
		if v == nil {
			return f.zero(to, at)
		}
		if types.Identical(value.TypeOf(v), to) {
			return f.copyOf(to, v, at)
		}
		f.m.StepAt(2*allocWork/workPerStep, at)
		if to.Kind == types.KindString {
			return value.Define(to, f.text(v, at))
		}
		f.chargeConversion(v, to, at)
		converted, ok := value.FromAny(v, to)
		if !ok {
			f.fail(at, "cannot use a value of type %s as %s", value.TypeOf(v), to)
		}
		return f.copyOf(to, converted, at)
	}
}

// text gives the %v form of v.
func (f *frame) text(v value.Value, at *run.Pos) string {
	const formatSteps = 8
	if s, ok := v.(string); ok {
		return s
	}
	f.weigh(v, at)
	text := value.Text(v)
	f.m.StepAt(formatSteps+len(text), at)
	f.m.AllocAt(len(text), at)
	return text
}

func (c *compiler) assert(e *ir.Assert) valueFn {
	c.work += 2
	x := c.operand(e.X)
	return func(f *frame) value.Value {
		v := x.get(f)
		switch {
		case v == nil:
			f.fail(&e.Pos, "the assertion failed: the value is nil, not %s", e.Of)
		case !value.Is(v, e.Of):
			f.fail(&e.Pos, "the assertion failed: the value is %s, not %s", value.TypeOf(v), e.Of)
		}
		return v
	}
}

// lookupFn gives a value and true, or the zero value and false.
type lookupFn func(*frame) (value.Value, bool)

func dropOk(lookup lookupFn) valueFn {
	return func(f *frame) value.Value {
		v, _ := lookup(f)
		return v
	}
}

// commaOk compiles the two-valued form of an index or assertion, and gives nil for any other expression.
func (c *compiler) commaOk(e ir.Expr) lookupFn {
	if e.Info().Type.Kind != types.KindTuple {
		return nil
	}
	switch e := e.(type) {
	case *ir.MapIndex:
		return c.mapIndex(e)
	case *ir.AnyIndex:
		return c.anyIndex(e)
	case *ir.Assert:
		x := c.operand(e.X)
		return func(f *frame) (value.Value, bool) {
			if v := x.get(f); value.Is(v, e.Of) {
				return f.copyOf(e.Of, v, &e.Pos), true
			}
			return f.zero(e.Of, &e.Pos), false
		}
	}
	return nil
}
