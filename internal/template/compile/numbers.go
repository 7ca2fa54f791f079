package compile

import (
	"fmt"

	"haplab/internal/template/ir"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

func (c *compiler) int(e ir.Expr) intFn {
	c.enter()
	defer c.leave()
	if constant, ok := constantOf(e); ok {
		n := asInt(constant)
		return func(*frame) int64 { return n }
	}
	if !computesUnboxed(e) {
		x := c.operand(e)
		return func(f *frame) int64 { return asInt(x.get(f)) }
	}
	switch e := e.(type) {
	case *ir.VarRef:
		index := c.variable(e.Var).slot
		return func(f *frame) int64 { return f.slots[index].n }
	case *ir.Call:
		call := c.call(e, textReturned)
		return func(f *frame) int64 { return call.run(f)[0].n }
	case *ir.Index:
		text, index := c.string(e.X), c.int(e.Index)
		return func(f *frame) int64 {
			s := text(f)
			return int64(s[f.checkIndex(index(f), len(s), &e.Pos)])
		}
	case *ir.Builtin:
		return c.intBuiltin(e)
	}
	return c.wrapped(e)
}

// wrapped compiles an operation that can overflow. It is done in 64 bits, then cut to the size of its type.
func (c *compiler) wrapped(e ir.Expr) intFn {
	typ := e.Info().Type
	unused := 64 - typ.Bits()
	if unused == 0 {
		return c.wide(e)
	}
	c.enter()
	defer c.leave()
	x := c.wide(e)
	if typ.IsUnsigned() {
		return func(f *frame) int64 { return int64(uint64(x(f)) << unused >> unused) }
	}
	return func(f *frame) int64 { return x(f) << unused >> unused }
}

func (c *compiler) wide(e ir.Expr) intFn {
	switch e := e.(type) {
	case *ir.Unary:
		x := c.int(e.X)
		if e.Op == ir.Neg {
			return func(f *frame) int64 { return -x(f) }
		}
		return func(f *frame) int64 { return ^x(f) }
	case *ir.Binary:
		return c.intBinary(e)
	case *ir.Convert:
		if e.X.Info().Type.IsInteger() {
			return c.int(e.X)
		}
		x := c.float(e.X)
		return func(f *frame) int64 { return asInt(value.FromFloat(e.Type, x(f))) }
	}
	panic(fmt.Sprintf("compile: %T is no integer expression", e))
}

func (c *compiler) intBinary(e *ir.Binary) intFn {
	x, y := c.int(e.X), c.int(e.Y)
	switch e.Op {
	case ir.Add:
		return func(f *frame) int64 { return x(f) + y(f) }
	case ir.Sub:
		return func(f *frame) int64 { return x(f) - y(f) }
	case ir.Mul:
		return func(f *frame) int64 { return x(f) * y(f) }
	case ir.And:
		return func(f *frame) int64 { return x(f) & y(f) }
	case ir.Or:
		return func(f *frame) int64 { return x(f) | y(f) }
	case ir.Xor:
		return func(f *frame) int64 { return x(f) ^ y(f) }
	case ir.AndNot:
		return func(f *frame) int64 { return x(f) &^ y(f) }
	case ir.Shl, ir.Shr:
		return shift(e, x, y)
	default:
		return divide(e, x, y)
	}
}

func divide(e *ir.Binary, x, y intFn) intFn {
	unsigned, remainder := e.Type.IsUnsigned(), e.Op == ir.Rem
	return func(f *frame) int64 {
		a, b := x(f), y(f)
		if b == 0 {
			f.fail(&e.Pos, "integer division by zero")
		}
		switch {
		case unsigned && remainder:
			return int64(uint64(a) % uint64(b))
		case unsigned:
			return int64(uint64(a) / uint64(b))
		case remainder:
			return a % b
		}
		return a / b
	}
}

func shift(e *ir.Binary, x, y intFn) intFn {
	unsigned, signedCount := e.Type.IsUnsigned(), !e.Y.Info().Type.IsUnsigned()
	return func(f *frame) int64 {
		a, count := x(f), y(f)
		if count < 0 && signedCount {
			f.fail(&e.Pos, "negative shift count %d", count)
		}
		switch {
		case e.Op == ir.Shl:
			return a << uint64(count)
		case unsigned:
			return int64(uint64(a) >> uint64(count))
		}
		return a >> uint64(count)
	}
}

func (c *compiler) float(e ir.Expr) floatFn {
	c.enter()
	defer c.leave()
	if !computesUnboxed(e) {
		x := c.operand(e)
		return func(f *frame) float64 { return asFloat(x.get(f)) }
	}
	if index, ok := c.local(e); ok {
		return func(f *frame) float64 { return f.slots[index].float() }
	}
	if e.Info().Type.Kind == types.KindFloat64 {
		return c.double(e)
	}
	c.enter()
	defer c.leave()
	x := c.double(e)
	return func(f *frame) float64 { return float64(float32(x(f))) }
}

// double compiles an operation in 64 bits, whatever its type.
func (c *compiler) double(e ir.Expr) floatFn {
	switch e := e.(type) {
	case *ir.Call:
		call := c.call(e, textReturned)
		return func(f *frame) float64 { return call.run(f)[0].float() }
	case *ir.Unary:
		x := c.float(e.X)
		return func(f *frame) float64 { return -x(f) }
	case *ir.Binary:
		return c.floatBinary(e)
	case *ir.Convert:
		from := e.X.Info().Type
		if from.IsFloat() {
			return c.float(e.X)
		}
		x := c.int(e.X)
		if from.IsUnsigned() {
			return func(f *frame) float64 { return float64(uint64(x(f))) }
		}
		return func(f *frame) float64 { return float64(x(f)) }
	}
	panic(fmt.Sprintf("compile: %T is no floating-point expression", e))
}

func (c *compiler) floatBinary(e *ir.Binary) floatFn {
	x, y := c.float(e.X), c.float(e.Y)
	switch e.Op {
	case ir.Add:
		return func(f *frame) float64 { return x(f) + y(f) }
	case ir.Sub:
		return func(f *frame) float64 { return x(f) - y(f) }
	case ir.Mul:
		return func(f *frame) float64 { return x(f) * y(f) }
	default:
		return func(f *frame) float64 { return x(f) / y(f) }
	}
}
