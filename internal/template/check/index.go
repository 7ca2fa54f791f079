package check

import (
	"haplab/internal/template/ir"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

// unknown is the size of what is no constant.
const unknown = -1

// size checks an index, a length or a count: an integer that is not negative. It gives its code, and its value or unknown.
func (c *checker) size(x operand, what string) (ir.Expr, int) {
	if x.untyped && x.typ.IsNumeric() {
		x = c.typed(x, types.Int, "")
	}
	n, known := x.number()
	switch {
	case x.bad():
	case !x.typ.IsInteger():
		c.errorf(x.node, "cannot use %s as %s, which must be an integer", x, what)
	case !known:
		return x.code, unknown
	case n.Sign() < 0 || !n.Num().IsInt64():
		c.errorf(x.node, "cannot use %s as %s: it is negative or too large", constantText(n), what)
	default:
		return c.code(x), int(n.Num().Int64())
	}
	return invalidCode(), unknown
}

// knownLength gives the length of an array or a constant string, or unknown.
func knownLength(x operand) int {
	if s, ok := x.constant.(string); ok {
		return len(s)
	}
	if x.typ.Kind == types.KindArray {
		return x.typ.Len
	}
	return unknown
}

// throughPointer follows a pointer to an array, as indexing, slicing, len and range do.
func (c *checker) throughPointer(x operand) operand {
	if x.typ.Kind == types.KindPointer && x.typ.Elem.Kind == types.KindArray {
		return c.deref(x.node, x)
	}
	return x
}

func (c *checker) index(e *syntax.Index) operand {
	x, key := c.throughPointer(c.value(e.X)), c.value(e.Index)
	switch x.typ.Kind {
	case types.KindInvalid:
		return x
	case types.KindMap:
		return c.mapEntry(e, x, key)
	case types.KindAny:
		if !key.bad() && key.typ.Kind != types.KindString && key.typ.Kind != types.KindAny {
			return c.invalid(e, "%s takes only a string as its index; for a list, use toSlice or assert it first", x)
		}
		return c.anyEntry(e, x, key)
	case types.KindString, types.KindSlice, types.KindArray:
		return c.element(e, x, key)
	}
	if object := c.host.object(x.typ); object != nil && object.Indexed {
		name, ok := key.constant.(string)
		if !ok {
			return c.invalid(e.Index, "the key of %s must be a constant string", c.text(e.X))
		}
		return c.member(e, x, &syntax.Ident{Span: spanOf(c.pos(e.Index)), Name: name})
	}
	return c.invalid(e, "cannot index %s", x)
}

func (c *checker) mapEntry(at syntax.Node, x, key operand) operand {
	code := &ir.MapIndex{Node: c.node(at, x.typ.Elem), X: x.code, Key: c.assign(key, x.typ.Key, "as a map key")}
	return operand{mode: entryMode, typ: x.typ.Elem, code: code}
}

func (c *checker) anyEntry(at syntax.Node, x, key operand) operand {
	if key.typ.Kind == types.KindString {
		key = valueOf(converted(c.code(key), types.String))
	}
	return valueOf(&ir.AnyIndex{Node: c.node(at, types.Any), X: x.code, Key: c.assign(key, types.String, "as a key")})
}

func (c *checker) element(e *syntax.Index, x, key operand) operand {
	index, n := c.size(key, "an index")
	if length := knownLength(x); length != unknown && n >= length {
		c.errorf(e.Index, "index %d is out of range for length %d", n, length)
	}
	result := operand{typ: types.Uint8}
	if x.typ.Kind != types.KindString {
		result.typ = x.typ.Elem
		if x.typ.Kind == types.KindSlice || x.mode == variableMode {
			result.mode = variableMode
		}
	}
	result.code = &ir.Index{Node: c.node(e, result.typ), X: c.code(x), Index: index}
	return result
}

func (c *checker) slice(e *syntax.Slice) operand {
	x := c.throughPointer(c.value(e.X))
	var bounds [3]ir.Expr
	last, length := 0, knownLength(x)
	for i, bound := range []syntax.Expr{e.Low, e.High, e.Max} {
		if bound == nil {
			continue
		}
		var n int
		if bounds[i], n = c.size(c.value(bound), "a slice bound"); n == unknown {
			continue
		}
		if n < last || length != unknown && n > length {
			c.errorf(bound, "the slice bound %d is out of range", n)
		}
		last = n
	}
	t := x.typ
	switch {
	case x.bad():
		return x
	case t.Kind == types.KindArray && x.mode == variableMode:
		t = types.SliceOf(t.Elem)
	case t.Kind == types.KindString && e.Max != nil:
		return c.invalid(e, "a string takes two slice bounds, not three")
	case t.Kind != types.KindString && t.Kind != types.KindSlice:
		return c.invalid(e, "cannot slice %s", x)
	}
	return valueOf(&ir.Slice{Node: c.node(e, t), X: c.code(x), Low: bounds[0], High: bounds[1], Max: bounds[2]})
}
