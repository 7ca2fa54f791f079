package compile

import (
	"cmp"
	"fmt"
	"strings"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

func (c *compiler) bool(e ir.Expr) boolFn {
	c.enter()
	defer c.leave()
	if !computesUnboxed(e) {
		x := c.operand(e)
		return func(f *frame) bool { return asBool(x.get(f)) }
	}
	switch e := e.(type) {
	case *ir.VarRef:
		index := c.variable(e.Var).slot
		return func(f *frame) bool { return f.slots[index].n != 0 }
	case *ir.Call:
		call := c.call(e, textReturned)
		return func(f *frame) bool { return call.run(f)[0].n != 0 }
	case *ir.Convert:
		return c.bool(e.X)
	case *ir.Unary:
		return c.not(e.X)
	case *ir.Logical:
		x, y := c.bool(e.X), c.bool(e.Y)
		if e.Op == ir.AndAlso {
			return func(f *frame) bool { return x(f) && y(f) }
		}
		return func(f *frame) bool { return x(f) || y(f) }
	case *ir.Compare:
		return c.compare(e)
	case *ir.Truth:
		return c.truth(e)
	case *ir.IsNil:
		return c.isNil(e, true)
	case *ir.IsType:
		x := c.operand(e.X)
		return func(f *frame) bool { return value.Is(x.get(f), e.Of) }
	case *ir.Contains:
		return c.contains(e)
	}
	panic(fmt.Sprintf("compile: %T is no boolean expression", e))
}

func (c *compiler) not(e ir.Expr) boolFn {
	if test, ok := e.(*ir.IsNil); ok {
		return c.isNil(test, false)
	}
	x := c.bool(e)
	return func(f *frame) bool { return !x(f) }
}

// isNil compiles x == nil or, if want is false, x != nil.
func (c *compiler) isNil(e *ir.IsNil, want bool) boolFn {
	x := c.operand(e.X)
	if e.X.Info().Type.IsInterface() {
		return func(f *frame) bool { return (x.get(f) == nil) == want }
	}
	return func(f *frame) bool { return value.IsNil(x.get(f)) == want }
}

func (c *compiler) truth(e *ir.Truth) boolFn {
	switch classOf(e.X.Info().Type) {
	case boolClass:
		return c.bool(e.X)
	case stringClass:
		x := c.string(e.X)
		return func(f *frame) bool { return x(f) != "" }
	case intClass:
		x := c.int(e.X)
		return func(f *frame) bool { return x(f) != 0 }
	default:
		c.work += 2
		x := c.operand(e.X)
		return func(f *frame) bool {
			v := x.get(f)
			if b, ok := v.(bool); ok {
				return b
			}
			f.m.StepAt(value.TypeOf(v).Cells()-1, &e.Pos)
			return value.Truth(v)
		}
	}
}

func (c *compiler) compare(e *ir.Compare) boolFn {
	typ, want := e.X.Info().Type, e.Op == ir.Eq
	switch classOf(typ) {
	case stringClass:
		return c.compareStrings(e)
	case intClass:
		if typ.IsUnsigned() {
			return ordered(e.Op, c.unsigned(e.X), c.unsigned(e.Y))
		}
		return ordered(e.Op, c.int(e.X), c.int(e.Y))
	case floatClass:
		return ordered(e.Op, c.float(e.X), c.float(e.Y))
	case boolClass:
		x, y := c.bool(e.X), c.bool(e.Y)
		return func(f *frame) bool { return (x(f) == y(f)) == want }
	default:
		c.work += lookupWork
		x, y := c.operand(e.X), c.operand(e.Y)
		return func(f *frame) bool { return f.equal(x.get(f), y.get(f), &e.Pos) == want }
	}
}

func (c *compiler) unsigned(e ir.Expr) func(*frame) uint64 {
	c.enter()
	defer c.leave()
	x := c.int(e)
	return func(f *frame) uint64 { return uint64(x(f)) }
}

func (c *compiler) compareStrings(e *ir.Compare) boolFn {
	if constant, ok := constantOf(e.Y); ok && (e.Op == ir.Eq || e.Op == ir.Ne) {
		x, y, want := c.string(e.X), asString(constant), e.Op == ir.Eq
		c.work += len(y) / bytesInStep * workPerStep
		if index, ok := c.local(e.X); ok && y == "" {
			return func(f *frame) bool { return (f.slots[index].s == "") == want }
		}
		return func(f *frame) bool { return (x(f) == y) == want }
	}
	c.enter()
	defer c.leave()
	x, y := c.string(e.X), c.string(e.Y)
	order := func(f *frame) int64 {
		a, b := x(f), y(f)
		f.scan(min(len(a), len(b)), &e.Pos)
		return int64(strings.Compare(a, b))
	}
	return ordered(e.Op, order, func(*frame) int64 { return 0 })
}

func ordered[T cmp.Ordered](op ir.Op, x, y func(*frame) T) boolFn {
	switch op {
	case ir.Eq:
		return func(f *frame) bool { return x(f) == y(f) }
	case ir.Ne:
		return func(f *frame) bool { return x(f) != y(f) }
	case ir.Lt:
		return func(f *frame) bool { return x(f) < y(f) }
	case ir.Le:
		return func(f *frame) bool { return x(f) <= y(f) }
	case ir.Gt:
		return func(f *frame) bool { return x(f) > y(f) }
	default:
		return func(f *frame) bool { return x(f) >= y(f) }
	}
}

// equal is == on boxed values.
func (f *frame) equal(a, b value.Value, at *run.Pos) bool {
	f.chargeComparison(a, 0, at)
	equal, ok := value.Equal(a, b)
	if !ok {
		f.fail(at, "cannot compare two values of type %s", value.TypeOf(a))
	}
	return equal
}

// chargeComparison makes sure that v can be compared or hashed in bounded time and depth, and charges for that.
// Unlike weigh, it follows no pointer, slice or map, as == does not.
func (f *frame) chargeComparison(v value.Value, depth int, at *run.Pos) {
	var parts []value.Value
	switch v := value.Basic(v).(type) {
	case string:
		f.scan(len(v), at)
	case *value.Struct:
		parts = v.Fields
	case *value.Slice:
		if v.Type.Kind == types.KindArray {
			parts = v.Elems
		}
	}
	if depth > value.MaxDepth {
		f.fail(at, "%v", value.ErrTooDeep)
	}
	for _, part := range parts {
		f.m.StepAt(2, at)
		f.chargeComparison(part, depth+1, at)
	}
}

func (c *compiler) contains(e *ir.Contains) boolFn {
	c.work += lookupWork
	at := &e.Pos
	switch e.X.Info().Type.Kind {
	case types.KindString:
		return c.stringContains(e)
	case types.KindMap:
		lookup := c.mapIndex(&ir.MapIndex{Node: e.Node, X: e.X, Key: e.Y})
		return func(f *frame) bool {
			_, found := lookup(f)
			return found
		}
	default:
		x, y := c.operand(e.X), c.operand(e.Y)
		return func(f *frame) bool {
			list, wanted := x.get(f).(*value.Slice), y.get(f)
			for _, elem := range list.Elems {
				if f.m.StepAt(1, at); f.equal(elem, wanted, at) {
					return true
				}
			}
			return false
		}
	}
}

func (c *compiler) stringContains(e *ir.Contains) boolFn {
	const searchCost = 8 // times that of a comparison
	c.enter()
	defer c.leave()
	x := c.string(e.X)
	var y stringFn
	if e.Y.Info().Type.Kind == types.KindString {
		y = c.string(e.Y)
	} else {
		r := c.int(e.Y)
		y = func(f *frame) string { return string(rune(r(f))) }
	}
	return func(f *frame) bool {
		s := x(f)
		f.scan(len(s)*searchCost, &e.Pos)
		return strings.Contains(s, y(f))
	}
}
