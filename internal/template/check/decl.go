package check

import (
	"haplab/internal/template/ir"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

func (c *checker) valueDecl(d *syntax.ValueDecl) {
	if d.Const {
		eachConstant(d, func(name *syntax.Ident, k constantSpec) {
			x := c.constantValue(name, k)
			c.declare(name, &Symbol{Kind: Constant, Type: x.typ, constant: x})
		})
		return
	}
	for _, spec := range d.Specs {
		for i, code := range c.initialValues(spec, c.optionalType(spec.Type)) {
			c.emit(&ir.Declare{Var: c.declareVar(spec.Names[i], code.Info().Type), Init: code})
		}
	}
}

func (c *checker) optionalType(e syntax.Expr) *types.Type {
	if e == nil {
		return nil
	}
	return c.typeExpr(e)
}

// initialValues gives the first value of each variable of spec. t is their declared type, or nil.
func (c *checker) initialValues(spec *syntax.ValueSpec, t *types.Type) []ir.Expr {
	codes := make([]ir.Expr, len(spec.Names))
	var values []operand
	if len(spec.Values) > 0 {
		values = c.values(spec, spec.Values, len(codes), true)
	} else if t == nil {
		t = types.Invalid
	}
	for i, name := range spec.Names {
		switch {
		case t == nil:
			codes[i] = c.copied(values[i])
			continue
		case values != nil:
			codes[i] = c.assign(values[i], t, "in the declaration of "+name.Name)
		}
		// The variable has its declared type even when the value is wrong.
		if codes[i] == nil || codes[i].Info().Type == types.Invalid {
			codes[i] = &ir.Zero{Node: c.node(name, t)}
		}
	}
	return codes
}

// constantSpec is what defines one constant: it may repeat an earlier line of its group.
type constantSpec struct {
	*syntax.ValueSpec
	iota, index, count int
}

func eachConstant(d *syntax.ValueDecl, visit func(*syntax.Ident, constantSpec)) {
	var last *syntax.ValueSpec
	for i, spec := range d.Specs {
		if last == nil || spec.Type != nil || len(spec.Values) > 0 {
			last = spec
		}
		for j, name := range spec.Names {
			visit(name, constantSpec{ValueSpec: last, iota: i, index: j, count: len(spec.Names)})
		}
	}
}

func (c *checker) constantValue(name *syntax.Ident, k constantSpec) operand {
	if len(k.Values) != k.count {
		return c.invalid(name, "the number of values is %d, and must be %d", len(k.Values), k.count)
	}
	c.iota = k.iota
	x := c.single(c.whole(k.Values[k.index]))
	c.iota = -1
	t := c.optionalType(k.Type)
	switch {
	case x.bad() || t == types.Invalid:
		return invalidOperand()
	case x.constant == nil:
		return c.invalid(x.node, "%s is not a constant; declare it with var", x)
	case t != nil && (!t.IsScalar() || !x.untyped && !types.Identical(x.typ, t)):
		return c.cannotUse(x, t, "in a constant")
	case t != nil:
		return c.typed(x, t, "in a constant")
	}
	return x
}

func (c *checker) declaredType(d *syntax.TypeDecl) *types.Type {
	t := c.typeExpr(d.Type)
	if d.Alias || t == types.Invalid {
		return t
	}
	return types.Define(d.Name.Name, t)
}

// settleType ends the declaration of a type, during which its name is in scope but must not be used.
func (s *Symbol) settleType(t *types.Type) { s.Type, s.resolving = t, false }
