package check

import (
	"slices"

	"haplab/internal/template/ir"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

// target is a loop or switch that break and continue can name.
type target struct {
	*ir.Target
	label string
	loop  bool
}

// breakable checks s if it is a loop or a switch, in a scope of its own.
func (c *checker) breakable(s syntax.Stmt, label string) bool {
	t := &target{Target: &ir.Target{Pos: c.pos(s)}, label: label}
	c.openScope()
	defer c.closeScope()
	switch s := s.(type) {
	case *syntax.ForStmt:
		t.loop = true
		c.forStmt(s, t)
	case *syntax.RangeStmt:
		t.loop = true
		c.rangeStmt(s, t, wildcards(s))
	case *syntax.SwitchStmt:
		c.switchStmt(s, t)
	case *syntax.TypeSwitchStmt:
		c.typeSwitch(s, t)
	default:
		return false
	}
	return true
}

// within gives the code that body emits, where break and continue can reach t.
func (c *checker) within(t *target, body func()) []ir.Stmt {
	f := c.frame
	f.targets = append(f.targets, t)
	code := c.collect(body)
	f.targets = f.targets[:len(f.targets)-1]
	return code
}

func (c *checker) labeled(s *syntax.LabeledStmt) {
	f := c.frame
	if f.labels[s.Label.Name] {
		c.errorf(s.Label, "the label %s is declared twice", s.Label.Name)
	}
	if f.labels == nil {
		f.labels = map[string]bool{}
	}
	f.labels[s.Label.Name] = true
	switch s.Stmt.(type) {
	case *syntax.ForStmt, *syntax.RangeStmt, *syntax.SwitchStmt, *syntax.TypeSwitchStmt:
		c.breakable(s.Stmt, s.Label.Name)
	default:
		c.stmt(s.Stmt)
	}
}

func (c *checker) branch(s *syntax.BranchStmt) {
	if s.Op == syntax.Fallthrough {
		c.errorf(s, "fallthrough must end a case that is not the last, and cannot stand in a type switch")
		return
	}
	f := c.frame
	for _, t := range slices.Backward(f.targets) {
		if s.Label != nil && s.Label.Name != t.label || s.Op == syntax.Continue && !t.loop {
			continue
		}
		if s.Op == syntax.Break {
			if f.broken == nil {
				f.broken = map[*ir.Target]bool{}
			}
			f.broken[t.Target] = true
		}
		c.emit(&ir.Jump{Target: t.Target, Continue: s.Op == syntax.Continue})
		return
	}
	if s.Label != nil {
		c.errorf(s.Label, "no enclosing loop has the label %s", s.Label.Name)
	} else {
		c.errorf(s, "%s is not in a loop", s.Op)
	}
}

// boolean checks a condition that must be a real bool.
func (c *checker) boolean(e syntax.Expr, what string) ir.Expr {
	x := c.value(e)
	if !x.bad() && x.typ.Kind != types.KindBool {
		x = c.invalid(e, "%s must be a bool, and %s is not", what, x)
	}
	return converted(c.code(x), types.Bool)
}

func (c *checker) forStmt(s *syntax.ForStmt, t *target) {
	c.stmt(s.Init)
	code := &ir.For{Target: t.Target}
	if s.Cond != nil {
		code.Cond = c.boolean(s.Cond, "the condition of for")
	}
	if post, ok := s.Post.(*syntax.AssignStmt); ok && post.Op == syntax.Define {
		c.errorf(post, "the last clause of for cannot declare variables")
	}
	code.Post = c.collect(func() { c.stmt(s.Post) })
	code.Body = c.within(t, func() { c.scoped(s.Body, s.Body.Stmts) })
	c.emit(code)
}

// wildcards lists each [*] that a field follows in the chain after range, from left to right.
func wildcards(s *syntax.RangeStmt) []*syntax.Wildcard {
	var list []*syntax.Wildcard
	for e := s.X; !s.In; {
		switch link := e.(type) {
		case *syntax.Selector:
			if w, ok := link.X.(*syntax.Wildcard); ok {
				list = append(list, w)
			}
			e = link.X
		case *syntax.Wildcard:
			e = link.X
		case *syntax.Index:
			e = link.X
		default:
			slices.Reverse(list)
			return list
		}
	}
	return nil
}

func (c *checker) rangeStmt(s *syntax.RangeStmt, t *target, outer []*syntax.Wildcard) {
	if len(outer) > 0 {
		w := outer[0]
		c.enter(w)
		x, _, elem := c.ranged(w.X)
		loop := &ir.Range{Target: &ir.Target{Pos: t.Pos}, X: x, Value: c.newTemp(elem)}
		loop.Value.Assigned, c.bound[w] = true, loop.Value
		loop.Body = c.collect(func() { c.rangeStmt(s, t, outer[1:]) })
		c.emit(loop)
		c.leave()
		return
	}
	x, keyType, elemType := c.ranged(s.X)
	key, elem := s.Key, s.Value
	if s.In && x.Info().Type.Kind == types.KindMap {
		key, elem = elem, nil
	}
	loop := &ir.Range{Target: t.Target, X: x}
	c.openScope()
	loop.Body = c.within(t, func() {
		loop.Key, loop.Value = c.loopVar(key, keyType, s.Define), c.loopVar(elem, elemType, s.Define)
		c.scoped(s.Body, s.Body.Stmts)
	})
	c.closeScope()
	loop.Else = c.block(s.Else)
	c.emit(loop)
}

// ranged checks what follows range, and gives the types of its keys and elements.
func (c *checker) ranged(e syntax.Expr) (code ir.Expr, key, elem *types.Type) {
	x := c.throughPointer(c.value(e))
	switch t := x.typ; t.Kind {
	case types.KindString:
		return c.code(x), types.Int, types.Int32
	case types.KindSlice, types.KindArray:
		return c.copied(x), types.Int, t.Elem
	case types.KindMap:
		return x.code, t.Key, t.Elem
	case types.KindAny:
		return x.code, types.Any, types.Any
	case types.KindInvalid:
	default:
		hint := ""
		if t.IsInteger() {
			hint = "; to count, range over seq(n)"
		}
		c.errorf(e, "cannot range over %s%s", x, hint)
	}
	return invalidCode(), types.Invalid, types.Invalid
}

// loopVar gives the variable that a range sets. One that is not declared by the loop is assigned from it in each turn.
func (c *checker) loopVar(e syntax.Expr, t *types.Type, define bool) *ir.Var {
	if e == nil || isBlank(e) {
		return nil
	}
	v := c.newTemp(t)
	if !define {
		place := c.place(e)
		c.store(place, c.assign(valueOf(c.ref(e, v)), place.Info().Type, "in range"))
	} else if id := c.newName(e); id != nil {
		v = c.declareVar(id, t)
	}
	v.Assigned = true
	return v
}

func (c *checker) switchStmt(s *syntax.SwitchStmt, t *target) {
	c.stmt(s.Init)
	var tag operand
	if s.Tag != nil {
		tag = valueOf(c.temp(c.copied(c.value(s.Tag))))
		tag.node = s.Tag
	}
	code, seen := &ir.Switch{Target: t.Target}, constantSet{}
	for i, clause := range s.Cases {
		var k ir.Case
		for _, e := range clause.List {
			if s.Tag == nil {
				k.Conds = append(k.Conds, c.boolean(e, "a case of a switch without a value"))
				continue
			}
			cond := c.code(c.binary(e, syntax.Eql, tag, c.value(e)))
			if test, ok := cond.(*ir.Compare); ok && seen.repeats(test.Y) {
				c.errorf(e, "the case %s is given twice", c.text(e))
			}
			k.Conds = append(k.Conds, cond)
		}
		body := clause.Body.Stmts
		if last := len(body) - 1; last >= 0 && i < len(s.Cases)-1 {
			if jump, ok := body[last].(*syntax.BranchStmt); ok && jump.Op == syntax.Fallthrough {
				body, k.Fallthrough = body[:last], true
			}
		}
		k.Body = c.within(t, func() { c.scoped(clause.Body, body) })
		code.Cases = append(code.Cases, k)
	}
	c.emit(code)
}

func (c *checker) typeSwitch(s *syntax.TypeSwitchStmt, t *target) {
	c.stmt(s.Init)
	x := c.value(s.X)
	if !x.bad() && !x.typ.IsInterface() {
		x = c.invalid(s.X, "cannot switch on the type of %s: it already has a type; write any(%s).(type)", x, c.text(s.X))
	}
	subject := c.temp(c.code(x))
	code, seen := &ir.Switch{Target: t.Target}, map[string]bool{}
	for _, clause := range s.Cases {
		var k ir.Case
		narrowed := subject
		for _, e := range clause.List {
			of := c.caseType(e)
			if seen[of.ID()] && of != types.Invalid {
				// Two watches of one kind, like two objects of one shape, have the same type.
				c.errorf(e, "the case %s is given twice: an earlier case has the same type", c.text(e))
			}
			seen[of.ID()] = true
			if of == types.Nil {
				k.Conds = append(k.Conds, &ir.IsNil{Node: c.node(e, types.Bool), X: subject})
				continue
			}
			k.Conds = append(k.Conds, &ir.IsType{Node: c.node(e, types.Bool), X: subject, Of: of})
			if len(clause.List) == 1 {
				narrowed = c.copied(valueOf(&ir.Assert{Node: c.node(e, of), X: subject, Of: of}))
			}
		}
		k.Body = c.within(t, func() {
			c.openScope()
			if s.Name != nil {
				c.emit(&ir.Declare{Var: c.declareVar(s.Name, narrowed.Info().Type), Init: narrowed})
			}
			c.scoped(clause.Body, clause.Body.Stmts)
			c.closeScope()
		})
		code.Cases = append(code.Cases, k)
	}
	c.emit(code)
}

func (c *checker) caseType(e syntax.Expr) *types.Type {
	if id, ok := e.(*syntax.Ident); ok {
		if sym, _ := c.scope.lookup(id.Name); sym != nil && sym.Type == types.Nil {
			return types.Nil
		}
	}
	return c.typeExpr(e)
}
