package check

import (
	"haplab/internal/template/ir"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

// values checks the right side of an assignment, declaration or return, and gives exactly n operands.
// A call with n results is evaluated on the spot, and so is a comma-ok form if commaOK is set.
func (c *checker) values(at syntax.Node, list []syntax.Expr, n int, commaOK bool) []operand {
	given := make([]operand, len(list))
	for i, e := range list {
		if given[i] = c.whole(e); len(list) > 1 || n == 1 {
			given[i] = c.single(given[i])
		}
	}
	if len(list) == 1 && n != 1 {
		x := given[0]
		if n == 2 && commaOK {
			x = withOK(x)
		}
		if x.typ.Kind == types.KindTuple {
			var unpack ir.Stmt
			unpack, given = c.unpack(x)
			c.emit(unpack)
		}
	}
	if len(given) == n {
		return given
	}
	if len(given) != 1 || !given[0].bad() {
		hint := ""
		if _, piped := list[0].(*syntax.Pipe); piped && len(list) == 1 {
			hint = "; a pipe keeps only its first result"
		}
		c.errorf(at, "the number of values is %d, and must be %d%s", len(given), n, hint)
	}
	given = make([]operand, n)
	for i := range given {
		given[i] = operand{typ: types.Invalid, node: at}
	}
	return given
}

// withOK turns a lookup or an assertion into its form with two results.
func withOK(x operand) operand {
	switch x.code.(type) {
	case *ir.MapIndex, *ir.AnyIndex, *ir.Assert:
		x.typ = types.TupleOf(x.typ, types.Bool)
		x.code.Info().Type = x.typ
	}
	return x
}

// place checks the left side of an assignment.
func (c *checker) place(e syntax.Expr) ir.Expr {
	x := c.expr(e)
	if ref, isGlobal := x.code.(*ir.GlobalRef); isGlobal && ref.Global.Host != nil && ref.Global.Host.Reserved {
		c.errorf(e, "%s is reserved here, and cannot be assigned", ref.Global.Name)
	}
	if x.mode == variableMode || x.mode == entryMode {
		return x.code
	}
	why := ""
	switch code := x.code.(type) {
	case *ir.AnyIndex:
		why = ": it is inside an any; assert that to map[string]any first"
	case *ir.Field:
		why = ": the struct is a copy, from a map or a call; change it in a variable"
	case *ir.Index:
		if code.X.Info().Type.Kind == types.KindString {
			why = ": strings cannot be changed"
		}
	}
	if x.constant != nil {
		why = ": it is a constant"
	}
	if !x.bad() {
		c.errorf(e, "cannot assign to %s%s", c.text(e), why)
	}
	return invalidCode()
}

func (c *checker) store(place, code ir.Expr) {
	if v := holder(place); v != nil {
		v.Assigned = true
	}
	c.emit(&ir.Assign{To: place, From: code})
}

// pin evaluates the operands of place now, so that it can be used later, or twice. With variables
// set, even plain variables are read now.
func (c *checker) pin(place ir.Expr, variables bool) {
	hold := func(part *ir.Expr) {
		if _, plain := (*part).(*ir.VarRef); variables || !plain {
			*part = c.temp(*part)
		}
	}
	container := func(part *ir.Expr) {
		if kind := (*part).Info().Type.Kind; kind == types.KindStruct || kind == types.KindArray {
			c.pin(*part, variables)
		} else {
			hold(part)
		}
	}
	switch p := place.(type) {
	case *ir.MapIndex:
		hold(&p.X)
		hold(&p.Key)
	case *ir.Index:
		container(&p.X)
		hold(&p.Index)
	case *ir.Field:
		container(&p.X)
	case *ir.Deref:
		hold(&p.X)
	}
}

func (c *checker) assignStmt(s *syntax.AssignStmt) {
	switch s.Op {
	case syntax.Define:
		c.define(s)
	case syntax.Assign:
		places := make([]ir.Expr, len(s.Lhs))
		for i, e := range s.Lhs {
			if !isBlank(e) {
				if places[i] = c.place(e); len(places) > 1 {
					c.pin(places[i], true)
				}
			}
		}
		c.storeAll(places, c.values(s, s.Rhs, len(places), true))
	default:
		c.update(s)
	}
}

// storeAll evaluates all the values and then stores them. A nil place is the blank.
func (c *checker) storeAll(places []ir.Expr, values []operand) {
	codes := make([]ir.Expr, len(places))
	for i, place := range places {
		if place == nil {
			c.emit(&ir.Eval{X: c.code(values[i])})
		} else if codes[i] = c.assign(values[i], place.Info().Type, "in an assignment"); len(places) > 1 {
			codes[i] = c.temp(codes[i])
		}
	}
	for i, place := range places {
		if place != nil {
			c.store(place, codes[i])
		}
	}
}

// update checks op=.
func (c *checker) update(s *syntax.AssignStmt) {
	place := c.place(s.Lhs[0])
	c.pin(place, false)
	left := valueOf(place)
	result := c.binary(s, s.Op, left, c.value(s.Rhs[0]))
	result.node = s
	c.store(place, c.assign(result, left.typ, "in an assignment"))
}

func (c *checker) incDec(s *syntax.IncDecStmt) {
	place := c.place(s.X)
	t := place.Info().Type
	if !t.IsNumeric() {
		if t != types.Invalid {
			c.undefinedOperator(s, s.Op, operand{typ: t, node: s.X})
		}
		return
	}
	op := ir.Add
	if s.Op == syntax.Dec {
		op = ir.Sub
	}
	c.pin(place, false)
	one := &ir.Const{Node: c.node(s, t), Value: boxed(integer(1), t)}
	c.store(place, &ir.Binary{Node: one.Node, Op: op, X: place, Y: one})
}

// newName gives e if it is a name that := can declare.
func (c *checker) newName(e syntax.Expr) *syntax.Ident {
	id, ok := e.(*syntax.Ident)
	if _, bad := e.(*syntax.BadExpr); !ok && !bad {
		c.errorf(e, "only a name can stand before :=, and %s is not one", c.text(e))
	}
	return id
}

func (c *checker) define(s *syntax.AssignStmt) {
	values := c.values(s, s.Rhs, len(s.Lhs), true)
	var later []ir.Stmt
	fresh, seen := false, map[string]bool{}
	for i, e := range s.Lhs {
		id := c.newName(e)
		switch {
		case id == nil:
			fresh = true
		case id.Name == "_":
			c.emit(&ir.Eval{X: c.code(values[i])})
		case seen[id.Name]:
			c.errorf(id, "%s stands twice before :=", id.Name)
		case c.scope.symbols[id.Name] != nil:
			seen[id.Name] = true
			place := c.place(id)
			code := c.temp(c.assign(values[i], place.Info().Type, "in an assignment"))
			later = append(later, c.collect(func() { c.store(place, code) })...)
		default:
			seen[id.Name], fresh = true, true
			code := c.copied(values[i])
			c.emit(&ir.Declare{Var: c.declareVar(id, code.Info().Type), Init: code})
		}
	}
	if !fresh {
		c.errorf(s.Lhs[0], "no new variable before :=, since %s is already declared in this block; to assign, use =", c.text(s.Lhs[0]))
	}
	c.frame.out = append(c.frame.out, later...)
}
