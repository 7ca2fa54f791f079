package check

import (
	"slices"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

// statements checks the list that fills the span in, in the current scope.
func (c *checker) statements(in syntax.Node, list []syntax.Stmt) {
	from := in.Pos()
	for _, s := range list {
		c.observeScope(syntax.Span{From: from, To: s.End()})
		c.stmt(s)
		from = s.End() + 1
	}
	c.observeScope(syntax.Span{From: from, To: in.End()})
}

// block checks b in a scope of its own, and gives its code.
func (c *checker) block(b *syntax.Block) []ir.Stmt {
	if b == nil {
		return nil
	}
	return c.collect(func() { c.scoped(b, b.Stmts) })
}

func (c *checker) scoped(in syntax.Node, list []syntax.Stmt) {
	c.openScope()
	c.frame.blocks++
	c.statements(in, list)
	c.frame.blocks--
	c.closeScope()
}

func (c *checker) stmt(s syntax.Stmt) {
	if s == nil {
		return
	}
	c.enter(s)
	switch s := s.(type) {
	case *syntax.Text:
		c.emit(&ir.Text{Pos: c.pos(s), Text: s.Text})
	case *syntax.ShowStmt:
		c.show(s)
	case *syntax.ExprStmt:
		c.exprStmt(s)
	case *syntax.AssignStmt:
		c.assignStmt(s)
	case *syntax.IncDecStmt:
		c.incDec(s)
	case *syntax.ValueDecl:
		c.valueDecl(s)
	case *syntax.TypeDecl:
		c.declare(s.Name, &Symbol{Kind: TypeName, resolving: true}).settleType(c.declaredType(s))
	case *syntax.MacroDecl:
		c.localMacro(s)
	case *syntax.UsingStmt:
		c.using(s)
	case *syntax.Block:
		c.scoped(s, s.Stmts)
	case *syntax.IfStmt:
		c.ifStmt(s)
	case *syntax.BranchStmt:
		c.branch(s)
	case *syntax.LabeledStmt:
		c.labeled(s)
	case *syntax.ReturnStmt:
		c.returnStmt(s)
	case *syntax.DeferStmt:
		c.deferStmt(s)
	case *syntax.ImportDecl:
		c.errorf(s, "import must stand at the top of its file, before every other statement and {{ }}")
		c.importDecl(s)
	case *syntax.ExtendsDecl:
		c.errorf(s, "extends must come first, and only in a root template")
	default:
		if !c.breakable(s, "") {
			c.faults++
		}
	}
	c.leave()
}

func (c *checker) show(s *syntax.ShowStmt) {
	for _, e := range s.Exprs {
		x := c.whole(e)
		var shown *types.Type
		if results := x.typ.Results; x.typ.Kind == types.KindTuple && len(results) == 2 && results[1].Kind == types.KindError {
			shown = results[0]
		} else {
			x = c.single(x)
			shown = x.typ
		}
		if !c.showable(shown) {
			c.errorf(e, "cannot show %s%s", x, showHint(shown))
			continue
		}
		c.emit(&ir.Show{X: c.code(x)})
	}
}

func (c *checker) showable(t *types.Type) bool {
	if t.Kind == types.KindPointer && t.Elem.Kind != types.KindAny {
		t = t.Elem
	}
	if object := c.host.object(t); object != nil {
		return object.Shown || slices.ContainsFunc(object.Methods, func(m *run.Func) bool { return m.Name == "String" }) || t.IsScalar()
	}
	return t == types.Invalid || t.IsScalar() || t.IsInterface()
}

func showHint(t *types.Type) string {
	switch {
	case t.Kind == types.KindFunc:
		return "; call it with (...)"
	case t.Kind == types.KindSlice:
		return "; range over it, or use join or toJSON"
	case t.Kind == types.KindMap, structOf(t) != nil:
		return "; pick a part of it, or use toJSON"
	}
	return ""
}

func (c *checker) exprStmt(s *syntax.ExprStmt) {
	x := c.expr(s.X)
	if !c.isStatement(x) {
		return
	}
	if seq, ok := x.code.(*ir.Seq); ok {
		c.frame.out, x.code = append(c.frame.out, seq.Stmts...), seq.X
	}
	c.emit(&ir.Eval{X: x.code})
}

// isStatement reports whether x is a call that may stand on its own, and says so if it is not.
func (c *checker) isStatement(x operand) bool {
	if x.bad() {
		return false
	}
	_, isRender := syntax.Unparen(x.node.(syntax.Expr)).(*syntax.RenderExpr)
	switch code := x.code.(type) {
	case *ir.Call, *ir.HostCall, *ir.Seq, *ir.First:
		if !isRender {
			return true
		}
	case *ir.Builtin:
		if code.Name >= ir.CopySlice && code.Name != ir.Make {
			return true
		}
	}
	c.errorf(x.node, "%s is not used; to write a value, put it in {{ }}", c.text(x.node))
	return false
}

func (c *checker) ifStmt(s *syntax.IfStmt) {
	outer, code := c.scope, &ir.If{}
	for _, clause := range s.Clauses {
		var branch ir.Branch
		if clause.Init != nil {
			c.openScope()
			branch.Init = c.collect(func() { c.stmt(clause.Init) })
		}
		branch.Cond = c.code(c.truth(c.value(clause.Cond)))
		branch.Body = c.block(clause.Body)
		code.Branches = append(code.Branches, branch)
	}
	code.Else = c.block(s.Else)
	c.scope = outer
	c.emit(code)
}

// using makes the body a macro, binds itea to it or to its text, and checks the statement with that name in sight.
func (c *checker) using(s *syntax.UsingStmt) {
	signature := s.Macro
	if signature == nil {
		signature = &syntax.FuncType{Macro: true}
	}
	if s.Type != nil {
		if t := c.typeExpr(s.Type); t != types.String && t != types.Invalid {
			c.errorf(s.Type, "using gives a string, not %s", t)
		}
	}
	fn := c.newMacro("itea", s.Stmt, signature)
	c.macroBody(fn, signature, s.Body)
	var code ir.Expr = &ir.Closure{Node: c.node(s.Stmt, fn.Type), Func: fn}
	if s.Macro == nil {
		code = &ir.Call{Node: c.node(s.Stmt, types.String), Func: code}
	}
	itea := c.temp(code).(*ir.VarRef).Var

	// The statement declares its names in the current scope, so itea is slipped in just outside that.
	shadowed, home := c.scope.symbols["itea"], c.scope
	delete(home.symbols, "itea")
	home.outer = newScope(home.outer)
	home.outer.insert(&Symbol{Name: "itea", Kind: Variable, Type: itea.Type, Pos: c.pos(s.Stmt), local: itea})
	c.stmt(s.Stmt)
	home.outer = home.outer.outer
	if shadowed != nil {
		home.insert(shadowed)
	}

	mentioned := false
	syntax.Inspect(s.Stmt, func(n syntax.Node) bool {
		id, ok := n.(*syntax.Ident)
		mentioned = mentioned || ok && id.Name == "itea"
		return !mentioned
	})
	if !mentioned {
		c.errorf(s.Stmt, "the statement before using does not mention itea, which holds the body")
	}
}
