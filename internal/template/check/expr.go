package check

import (
	"haplab/internal/template/ir"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

// value checks an expression that must give one value.
func (c *checker) value(e syntax.Expr) operand { return c.single(c.expr(e)) }

// expr checks anything that is written as an expression: a value, a call, a type or the name of a function.
func (c *checker) expr(e syntax.Expr) operand {
	c.enter(e)
	x := c.exprByKind(e)
	c.leave()
	x.node = e
	c.observe(e, x)
	return x
}

func (c *checker) exprByKind(e syntax.Expr) operand {
	switch e := e.(type) {
	case *syntax.Ident:
		return c.ident(e)
	case *syntax.Literal:
		return c.literal(e)
	case *syntax.Paren:
		return c.expr(e.X)
	case *syntax.Selector:
		return c.selector(e)
	case *syntax.Call:
		return c.call(e, e, e.Args)
	case *syntax.Pipe:
		return first(c.call(e, e.Call, append([]syntax.Expr{e.X}, e.Call.Args...)))
	case *syntax.Binary:
		return c.binaryChain(e)
	case *syntax.Unary:
		return c.unary(e)
	case *syntax.Index:
		return c.index(e)
	case *syntax.Slice:
		return c.slice(e)
	case *syntax.TypeAssert:
		return c.assertion(e)
	case *syntax.CompositeLit:
		return c.composite(e, nil)
	case *syntax.FuncLit:
		return c.funcLit(e)
	case *syntax.RenderExpr:
		return c.render(e)
	case *syntax.GoExpr:
		return c.goExpr(e)
	case *syntax.SliceType, *syntax.ArrayType, *syntax.MapType, *syntax.StructType, *syntax.InterfaceType, *syntax.FuncType:
		return operand{mode: typeMode, typ: c.typeLiteral(e)}
	}
	return c.misplaced(e)
}

// misplaced handles the forms that have a meaning only in certain places.
func (c *checker) misplaced(e syntax.Expr) operand {
	switch e := e.(type) {
	case *syntax.Wildcard:
		if v := c.bound[e]; v != nil {
			return valueOf(c.ref(e, v))
		}
		c.expr(e.X)
		return c.invalid(e, "[*] is allowed only in the selector chain after range, and must be followed by .field")
	case *syntax.Lambda:
		c.lambda(e, types.Invalid, nil)
		return c.invalid(e, "a lambda is allowed only as the argument of a call; elsewhere write a func literal")
	case *syntax.DefaultExpr:
		return c.invalid(e, "default must be the whole expression of a {{ }}, show, declaration or assignment")
	case *syntax.KeyValue:
		return c.invalid(e, "key: value is allowed only in a literal")
	}
	c.faults++
	return invalidOperand()
}

func (c *checker) ident(e *syntax.Ident) operand {
	c.observeScope(e)
	switch e.Name {
	case "":
		c.faults++
		return invalidOperand()
	case "_":
		return c.invalid(e, "_ cannot be read")
	}
	sym, _ := c.scope.lookup(e.Name)
	if sym == nil {
		c.undefined(e)
		return invalidOperand()
	}
	return c.use(e, sym)
}

// use gives the operand that sym stands for.
func (c *checker) use(at syntax.Node, sym *Symbol) operand {
	if !c.settle(at, sym) {
		return invalidOperand()
	}
	x := operand{typ: sym.Type}
	switch sym.Kind {
	case Constant:
		x = c.useConstant(at, sym)
	case TypeName:
		x.mode = typeMode
	case Prefix:
		x = operand{mode: prefixMode, typ: types.Void}
	case Builtin, Function:
		x = operand{mode: calleeMode, typ: types.Void}
	case Variable:
		x.mode, x.code = variableMode, c.useVariable(at, sym)
	default:
		x.code = c.useVariable(at, sym)
	}
	x.symbol = sym
	return x
}

func (c *checker) useConstant(at syntax.Node, sym *Symbol) operand {
	if sym.constant.typ != nil {
		return sym.constant
	}
	if c.iota < 0 {
		return c.invalid(at, "iota is allowed only in a const declaration")
	}
	return untypedConstant(types.Int, integer(int64(c.iota)))
}

func (c *checker) useVariable(at syntax.Node, sym *Symbol) ir.Expr {
	switch {
	case sym.local != nil:
		return c.ref(at, sym.local)
	case sym.fn != nil:
		return &ir.Closure{Node: c.node(at, sym.Type), Func: sym.fn}
	case sym.global == nil:
		sym.global = c.newGlobal(sym.Name, sym.Type)
		sym.global.Host = sym.hostVar
	}
	return &ir.GlobalRef{Node: c.node(at, sym.Type), Global: sym.global}
}

func (c *checker) newGlobal(name string, t *types.Type) *ir.Global {
	g := &ir.Global{Index: len(c.program.Globals), Name: name, Type: t}
	c.program.Globals = append(c.program.Globals, g)
	return g
}

func (c *checker) assertion(e *syntax.TypeAssert) operand {
	x := c.value(e.X)
	if e.Type == nil {
		return c.invalid(e, ".(type) is allowed only in the header of a switch")
	}
	t := c.typeExpr(e.Type)
	if t == types.Invalid {
		return invalidOperand()
	}
	if !x.bad() && !x.typ.IsInterface() {
		c.errorf(e, "cannot assert on %s: it already has a type, and is not an any", x)
	}
	return valueOf(&ir.Assert{Node: c.node(e, t), X: c.code(x), Of: t})
}

// goExpr writes in place what the original writes concurrently.
func (c *checker) goExpr(e *syntax.GoExpr) operand {
	x := c.value(e.X)
	_, isRender := e.X.(*syntax.RenderExpr)
	_, isCall := x.code.(*ir.Call)
	_, isHostCall := x.code.(*ir.HostCall)
	switch {
	case x.bad():
		return x
	case c.host.env.NoGo != "":
		return c.invalid(e, "%s", c.host.env.NoGo)
	case !isRender && (!isCall && !isHostCall || x.typ.Kind != types.KindString):
		return c.invalid(e, "go must be followed by the call of a macro, or by render")
	case c.frame.fn.Kind == ir.Literal:
		return c.invalid(e, "go is not allowed in a function literal, which cannot write")
	}
	node := c.node(e, types.String)
	return valueOf(&ir.Seq{Node: node, Stmts: []ir.Stmt{&ir.Show{X: c.code(x)}}, X: &ir.Const{Node: node, Value: ""}})
}

// whole checks the whole expression of a show, declaration or assignment, where default may stand.
func (c *checker) whole(e syntax.Expr) operand {
	d, ok := e.(*syntax.DefaultExpr)
	if !ok {
		return c.asValue(c.expr(e))
	}
	exists := c.exists(d.X)
	otherwise := c.asValue(c.expr(d.Y))
	if exists {
		return c.asValue(c.expr(d.X))
	}
	return otherwise
}

// exists decides the left side of default.
func (c *checker) exists(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.RenderExpr:
		if e.Glob {
			c.errorf(e, "default cannot follow render_glob")
			return true
		}
		tree, _ := c.files.Parse(c.resolvePath(e.Path.Value))
		return tree != nil
	case *syntax.Ident:
		sym, in := c.scope.lookup(e.Name)
		if sym != nil && in != c.host.scope && in != c.host.scope.outer {
			c.errorf(e, "%s is not a global: default is decided at compile time; for a nil value use fallback", e.Name)
		}
		return sym != nil
	case *syntax.Call:
		id, ok := e.Fun.(*syntax.Ident)
		if !ok || !c.unit.layout {
			c.errorf(e, "a call may stand before default only in a layout; for a nil value use fallback")
			return true
		}
		sym, _ := c.scope.lookup(id.Name)
		if sym == nil {
			c.skim(e.Args)
		} else if sym.Kind != Macro {
			c.errorf(e, "%s is not a macro, so default cannot follow it", id.Name)
		}
		return sym != nil
	}
	return true
}

// skim checks expressions whose use is lost to an error, for the mistakes within them.
func (c *checker) skim(list []syntax.Expr) {
	for _, e := range list {
		switch e := e.(type) {
		case *syntax.Lambda:
			c.lambda(e, types.Invalid, nil)
		case *syntax.KeyValue:
			c.skim([]syntax.Expr{e.Value})
		case *syntax.CompositeLit:
			c.composite(e, types.Invalid)
		default:
			c.expr(e)
		}
	}
}
