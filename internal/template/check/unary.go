package check

import (
	"math/big"

	"haplab/internal/template/ir"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

func (c *checker) unary(e *syntax.Unary) operand {
	x := c.expr(e.X)
	if x.mode == typeMode && e.Op == syntax.Mul {
		return operand{mode: typeMode, typ: c.derived(e, x.typ, types.PointerTo)}
	}
	switch x = c.single(x); {
	case x.bad():
		return x
	case e.Op == syntax.Not:
		return c.not(e, c.truth(x))
	case e.Op == syntax.LogicalNot && x.typ.Kind == types.KindBool:
		return c.not(e, x)
	case e.Op == syntax.BitAnd:
		return c.address(e, x)
	case e.Op == syntax.Mul && x.typ.Kind == types.KindPointer:
		return c.deref(e, x)
	case e.Op == syntax.Add && x.typ.IsNumeric():
		x.mode = valueMode
		return x
	case e.Op == syntax.Sub && x.typ.IsNumeric():
		if n, known := x.number(); known {
			return c.folded(e, x, new(big.Rat).Neg(n))
		}
		return valueOf(&ir.Unary{Node: c.node(e, x.typ), Op: ir.Neg, X: c.code(x)})
	case e.Op == syntax.Xor && x.typ.IsInteger():
		if n, known := x.number(); known {
			return c.folded(e, x, complement(n, x.typ))
		}
		return valueOf(&ir.Unary{Node: c.node(e, x.typ), Op: ir.Complement, X: c.code(x)})
	}
	return c.undefinedOperator(e, e.Op, x)
}

func complement(n *big.Rat, t *types.Type) *big.Rat {
	flipped := new(big.Int).Not(n.Num())
	if t.IsUnsigned() {
		flipped.Add(flipped, new(big.Int).Lsh(big.NewInt(1), uint(t.Bits())))
	}
	return new(big.Rat).SetInt(flipped)
}

func (c *checker) deref(at syntax.Node, x operand) operand {
	return operand{mode: variableMode, typ: x.typ.Elem, code: &ir.Deref{Node: c.node(at, x.typ.Elem), X: x.code}, node: x.node}
}

func (c *checker) address(e *syntax.Unary, x operand) operand {
	node := c.node(e, types.PointerTo(x.typ))
	if _, ok := syntax.Unparen(e.X).(*syntax.CompositeLit); ok {
		return valueOf(&ir.New{Node: node, X: x.code})
	}
	if x.mode != variableMode {
		return c.invalid(e, "cannot take the address of %s", x)
	}
	if v := holder(x.code); v != nil {
		v.Addressed, v.Assigned = true, true
	}
	return valueOf(&ir.Addr{Node: node, X: x.code})
}

// holder finds the local variable that place is, or is a part of.
func holder(place ir.Expr) *ir.Var {
	for {
		switch p := place.(type) {
		case *ir.VarRef:
			return p.Var
		case *ir.Field:
			place = p.X
		case *ir.Index:
			place = p.X
		default:
			return nil
		}
		if kind := place.Info().Type.Kind; kind != types.KindStruct && kind != types.KindArray {
			return nil
		}
	}
}
