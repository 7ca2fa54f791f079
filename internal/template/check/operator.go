package check

import (
	"math/big"
	"slices"

	"haplab/internal/template/ir"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

var operators = [...]ir.Op{
	syntax.Add: ir.Add, syntax.Sub: ir.Sub, syntax.Mul: ir.Mul, syntax.Quo: ir.Div, syntax.Rem: ir.Rem,
	syntax.BitAnd: ir.And, syntax.BitOr: ir.Or, syntax.Xor: ir.Xor, syntax.AndNot: ir.AndNot,
	syntax.Shl: ir.Shl, syntax.Shr: ir.Shr,
	syntax.Eql: ir.Eq, syntax.Neq: ir.Ne, syntax.Lss: ir.Lt, syntax.Leq: ir.Le, syntax.Gtr: ir.Gt, syntax.Geq: ir.Ge,
}

// longestFoldedString is the length from which constant strings are joined at run time, under its limits.
const longestFoldedString = 1 << 16

// binaryChain checks a + b + c + ... in a loop, so that a long chain takes no stack.
func (c *checker) binaryChain(e *syntax.Binary) operand {
	chain := []*syntax.Binary{e}
	for left, ok := e.X.(*syntax.Binary); ok; left, ok = left.X.(*syntax.Binary) {
		chain = append(chain, left)
	}
	x := c.value(chain[len(chain)-1].X)
	for _, link := range slices.Backward(chain) {
		x = c.binary(link, link.Op, x, c.value(link.Y))
		x.node = link
	}
	return x
}

func (c *checker) binary(at syntax.Node, op syntax.Token, x, y operand) operand {
	if x.bad() || y.bad() {
		return invalidOperand()
	}
	switch op {
	case syntax.And, syntax.Or:
		return c.logical(at, op, c.truth(x), c.truth(y))
	case syntax.LogicalAnd, syntax.LogicalOr:
		return c.logical(at, op, x, y)
	case syntax.Contains:
		return c.contains(at, x, y)
	case syntax.NotContains:
		return c.not(at, c.contains(at, x, y))
	case syntax.Eql, syntax.Neq:
		return c.equality(at, op, x, y)
	}
	switch {
	case x.isNil() || y.isNil():
		return c.invalid(at, "operator %s is not defined on nil", op)
	case op == syntax.Add && (x.typ.Kind == types.KindString || y.typ.Kind == types.KindString):
		return c.concat(at, x, y)
	case x.typ.Kind == types.KindAny && y.typ.Kind == types.KindAny:
		return c.invalid(at, "operator %s is not defined on two values of type any; convert one with tostring or toint", op)
	}
	x, y = c.likeOther(x, y), c.likeOther(y, x)
	if op == syntax.Shl || op == syntax.Shr {
		return c.shift(at, op, x, y)
	}
	if x, y = c.match(at, op, x, y); x.bad() {
		return x
	}
	if operators[op] >= ir.Lt {
		if !x.typ.IsNumeric() && x.typ.Kind != types.KindString {
			return c.undefinedOperator(at, op, x)
		}
		return c.compare(at, op, x, y)
	}
	return c.arithmetic(at, op, x, y)
}

func (c *checker) undefinedOperator(at syntax.Node, op syntax.Token, x operand) operand {
	hint := ""
	switch {
	case x.typ.Kind == types.KindPointer:
		hint = conversionHint(x.typ, x.typ.Elem)
	case op == syntax.LogicalNot:
		hint = "; not takes any type"
	case op == syntax.LogicalAnd || op == syntax.LogicalOr:
		hint = "; and and or take any type"
	}
	return c.invalid(at, "operator %s is not defined on %s%s", op, x, hint)
}

// likeOther converts an any to the type of the other operand.
func (c *checker) likeOther(x, other operand) operand {
	if x.typ.Kind != types.KindAny {
		return x
	}
	return operand{typ: other.typ, code: &ir.FromAny{Node: c.node(x.node, other.typ), X: x.code}, node: x.node}
}

// match brings two operands to one type. Both results are invalid if that cannot be done.
func (c *checker) match(at syntax.Node, op syntax.Token, x, y operand) (operand, operand) {
	switch {
	case x.typ.IsNumeric() != y.typ.IsNumeric(), !x.typ.IsNumeric() && x.typ.Kind != y.typ.Kind:
	case x.untyped && y.untyped:
		// Of int, rune and float, the later wins, and their kinds are in that order.
		t := x.typ
		if y.typ.Kind > t.Kind {
			t = y.typ
		}
		if x.late == nil && y.late == nil {
			x.typ, y.typ = t, t
		} else {
			x, y = c.typed(x, t, ""), c.typed(y, t, "")
		}
	case x.untyped:
		x = c.typed(x, y.typ, "")
	case y.untyped:
		y = c.typed(y, x.typ, "")
	}
	switch {
	case x.bad() || y.bad():
	case types.Identical(x.typ, y.typ):
		return x, y
	case types.Assignable(y.typ, x.typ):
		return x, valueOf(converted(c.code(y), x.typ))
	default:
		hint := conversionHint(x.typ, y.typ)
		if y.typ.Kind == types.KindPointer {
			hint = conversionHint(y.typ, x.typ)
		}
		if x.typ.Kind == types.KindPointer && y.untyped || y.typ.Kind == types.KindPointer && x.untyped {
			hint = "; a pointer must be tested for nil and followed with *, or read with tostring or toint"
		}
		c.errorf(at, "mismatched types for %s: %s and %s%s", op, x, y, hint)
	}
	return invalidOperand(), invalidOperand()
}

func (c *checker) arithmetic(at syntax.Node, token syntax.Token, x, y operand) operand {
	op := operators[token]
	if !x.typ.IsNumeric() || op > ir.Div && !x.typ.IsInteger() {
		return c.undefinedOperator(at, token, x)
	}
	a, leftKnown := x.number()
	b, rightKnown := y.number()
	if (op == ir.Div || op == ir.Rem) && rightKnown && b.Sign() == 0 && (leftKnown || x.typ.IsInteger()) {
		return c.invalid(at, "division by zero")
	}
	if leftKnown && rightKnown {
		return c.folded(at, x, foldNumbers(op, a, b, x.typ.IsInteger()))
	}
	return valueOf(&ir.Binary{Node: c.node(at, x.typ), Op: op, X: c.code(x), Y: c.code(y)})
}

func (c *checker) shift(at syntax.Node, token syntax.Token, x, y operand) operand {
	a, leftKnown := x.number()
	if leftKnown && x.untyped && a.IsInt() && x.typ.IsFloat() {
		x.typ = types.Int
	}
	if !x.typ.IsInteger() {
		return c.undefinedOperator(at, token, x)
	}
	count, n := c.size(y, "a shift count")
	shifted := func(t *types.Type) ir.Expr {
		return &ir.Binary{Node: c.node(at, t), Op: operators[token], X: c.code(c.typed(x, t, "")), Y: count}
	}
	switch {
	case leftKnown && n > maxConstantBits:
		return c.invalid(at, "the shift count is too large")
	case leftKnown && n >= 0 && token == syntax.Shl:
		return c.folded(at, x, new(big.Rat).SetInt(new(big.Int).Lsh(a.Num(), uint(n))))
	case leftKnown && n >= 0:
		return c.folded(at, x, new(big.Rat).SetInt(new(big.Int).Rsh(a.Num(), uint(n))))
	case leftKnown && x.untyped:
		return operand{typ: x.typ, untyped: true, late: shifted}
	}
	return valueOf(shifted(x.typ))
}

// concat is + with a string on at least one side.
func (c *checker) concat(at syntax.Node, x, y operand) operand {
	if x, y = c.match(at, syntax.Add, c.asText(x, y.typ), c.asText(y, x.typ)); x.bad() {
		return x
	}
	a, leftKnown := x.constant.(string)
	b, rightKnown := y.constant.(string)
	if leftKnown && rightKnown && len(a)+len(b) < longestFoldedString {
		c.charge(at, (len(a)+len(b))/256)
		return c.folded(at, x, a+b)
	}
	var parts []ir.Expr
	for _, side := range []ir.Expr{c.code(x), c.code(y)} {
		if chain, ok := side.(*ir.Concat); ok && parts == nil {
			parts = chain.Parts
		} else {
			parts = append(parts, side)
		}
	}
	return valueOf(&ir.Concat{Node: c.node(at, x.typ), Parts: parts})
}

// asText turns x into a string of type t, unless it is a string.
func (c *checker) asText(x operand, t *types.Type) operand {
	if x.typ.Kind == types.KindString {
		return x
	}
	code := c.code(x)
	if k, ok := code.(*ir.Const); ok {
		return operand{typ: types.String, untyped: true, constant: value.Text(k.Value), node: x.node}
	}
	return valueOf(converted(&ir.ToText{Node: c.node(x.node, types.String), X: code}, t))
}

func (c *checker) equality(at syntax.Node, op syntax.Token, x, y operand) operand {
	if x.isNil() {
		x, y = y, x
	}
	if y.isNil() {
		if !x.typ.IsNilable() {
			return c.invalid(at, "%s cannot be compared with nil%s", x, nilHint(x.typ))
		}
		test := untypedBool(&ir.IsNil{Node: c.node(at, types.Bool), X: x.code})
		if op == syntax.Neq {
			return c.not(at, test)
		}
		return test
	}
	for _, side := range []operand{x, y} {
		if !side.typ.IsComparable() {
			return c.invalid(at, "%s cannot be compared with %s", side, op)
		}
	}
	if x.typ.Kind == types.KindAny || y.typ.Kind == types.KindAny {
		x, y = valueOf(c.assign(x, types.Any, "")), valueOf(c.assign(y, types.Any, ""))
	} else if x, y = c.match(at, op, x, y); x.bad() {
		return x
	}
	return c.compare(at, op, x, y)
}

func nilHint(t *types.Type) string {
	switch t.Kind {
	case types.KindString:
		return `; an absent string is ""`
	case types.KindStruct:
		return "; an absent object is the zero value, which is false in if and not"
	default:
		return ""
	}
}

func (c *checker) compare(at syntax.Node, op syntax.Token, x, y operand) operand {
	if x.constant != nil && y.constant != nil {
		return untypedConstant(types.Bool, foldComparison(operators[op], x.constant, y.constant))
	}
	return untypedBool(&ir.Compare{Node: c.node(at, types.Bool), Op: operators[op], X: c.code(x), Y: c.code(y)})
}

// truth gives what if makes of x.
func (c *checker) truth(x operand) operand {
	switch {
	case x.bad(), types.Identical(x.typ, types.Bool):
		return x
	case x.isNil():
		return c.invalid(x.node, "nil cannot be a condition")
	}
	code := c.code(x)
	if k, ok := code.(*ir.Const); ok {
		return operand{typ: types.Bool, constant: value.Truth(k.Value), node: x.node}
	}
	return valueOf(&ir.Truth{Node: c.node(x.node, types.Bool), X: code})
}

func (c *checker) logical(at syntax.Node, token syntax.Token, x, y operand) operand {
	for _, side := range []operand{x, y} {
		if side.bad() {
			return side
		} else if side.typ.Kind != types.KindBool {
			return c.undefinedOperator(at, token, side)
		}
	}
	untyped := x.untyped && y.untyped
	if x, y = c.match(at, token, x, y); x.bad() {
		return x
	}
	op := ir.OrElse
	if token == syntax.And || token == syntax.LogicalAnd {
		op = ir.AndAlso
	}
	if x.constant != nil && y.constant != nil {
		if x.constant == (op == ir.AndAlso) {
			return y
		}
		return x
	}
	code := &ir.Logical{Node: c.node(at, x.typ), Op: op, X: c.code(x), Y: c.code(y)}
	if untyped {
		return untypedBool(code)
	}
	return valueOf(code)
}

// not negates a boolean.
func (c *checker) not(at syntax.Node, x operand) operand {
	if x.bad() {
		return x
	}
	if b, known := x.constant.(bool); known {
		return c.folded(at, x, !b)
	}
	code := &ir.Unary{Node: c.node(at, x.typ), Op: ir.Not, X: c.code(x)}
	if x.untyped {
		return untypedBool(code)
	}
	return valueOf(code)
}

func (c *checker) contains(at syntax.Node, x, y operand) operand {
	var sought *types.Type
	switch x.typ.Kind {
	case types.KindString:
		if sought = x.typ; y.typ.Kind == types.KindInt32 || y.untyped && y.typ.IsInteger() {
			sought = types.Int32
		}
	case types.KindSlice, types.KindArray:
		sought = x.typ.Elem
	case types.KindMap:
		sought = x.typ.Key
	default:
		return c.undefinedOperator(at, syntax.Contains, x)
	}
	if !sought.IsComparable() || !y.typ.IsComparable() {
		return c.invalid(at, "contains cannot compare %s with the elements of %s", y, x)
	}
	return untypedBool(&ir.Contains{Node: c.node(at, types.Bool), X: c.code(x), Y: c.assign(y, sought, "after contains")})
}
