package check

import (
	"slices"
	"strings"

	"haplab/internal/template/ir"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

// frame is the function being checked.
type frame struct {
	fn    *ir.Func
	outer *frame
	// out collects the statements of the current block.
	out []ir.Stmt
	// blocks counts the blocks that are open inside the function's body.
	blocks int
	// targets lists the enclosing loops and switches, outermost first.
	targets []*target
	// broken holds the targets that some break leaves.
	broken map[*ir.Target]bool
	labels map[string]bool
}

func (c *checker) newFunc(kind ir.FuncKind, name, label string, at syntax.Node, t *types.Type) *ir.Func {
	fn := &ir.Func{Index: len(c.program.Funcs), Kind: kind, Name: name, Label: label, Pos: c.pos(at), Type: t}
	c.program.Funcs = append(c.program.Funcs, fn)
	return fn
}

// inside runs body within fn, in a new scope, and makes what it emits the function's body.
func (c *checker) inside(fn *ir.Func, body func()) {
	saved := c.context
	c.scope, c.frame, c.iota = newScope(c.scope), &frame{fn: fn, outer: c.frame}, -1
	body()
	fn.Body = c.frame.out
	c.context = saved
}

func (c *checker) emit(s ir.Stmt) { c.frame.out = append(c.frame.out, s) }

// collect gives the statements that work emits, instead of adding them to the current block.
func (c *checker) collect(work func()) []ir.Stmt {
	saved := c.frame.out
	c.frame.out = nil
	work()
	list := c.frame.out
	c.frame.out = saved
	return list
}

// ref refers to v, and records it as free in each function between here and its owner.
func (c *checker) ref(at syntax.Node, v *ir.Var) ir.Expr {
	for f := c.frame; f != nil && f.fn != v.Owner; f = f.outer {
		v.Captured = true
		if !slices.Contains(f.fn.Free, v) {
			f.fn.Free = append(f.fn.Free, v)
		}
	}
	return &ir.VarRef{Node: c.node(at, v.Type), Var: v}
}

func (c *checker) newTemp(t *types.Type) *ir.Var { return &ir.Var{Type: t, Owner: c.frame.fn} }

// temp evaluates code now, and gives a reference to the value.
func (c *checker) temp(code ir.Expr) ir.Expr {
	if _, ok := code.(*ir.Const); ok {
		return code
	}
	info := code.Info()
	v := c.newTemp(info.Type)
	c.emit(&ir.Declare{Var: v, Init: code})
	return &ir.VarRef{Node: *info, Var: v}
}

// unpack gives the statement that evaluates the tuple x, and its members.
func (c *checker) unpack(x operand) (ir.Stmt, []operand) {
	unpack := &ir.Unpack{X: x.code}
	members := make([]operand, len(x.typ.Results))
	for i, t := range x.typ.Results {
		v := c.newTemp(t)
		unpack.Vars = append(unpack.Vars, v)
		members[i] = valueOf(c.ref(x.node, v))
	}
	return unpack, members
}

// parameters declares the variables of a list of parameters or results, whose types are given.
func (c *checker) parameters(fields []*syntax.Field, of []*types.Type) []*ir.Var {
	var vars []*ir.Var
	for _, field := range fields {
		if len(field.Names) == 0 {
			vars = append(vars, c.newTemp(of[len(vars)]))
		}
		for _, id := range field.Names {
			vars = append(vars, c.declareVar(id, of[len(vars)]))
		}
	}
	return vars
}

func (c *checker) newMacro(name string, at syntax.Node, signature *syntax.FuncType) *ir.Func {
	return c.newFunc(ir.Macro, name, "macro "+name, at, c.funcType(signature))
}

func (c *checker) macroBody(fn *ir.Func, signature *syntax.FuncType, body *syntax.Block) {
	c.inside(fn, func() {
		fn.Params = c.parameters(signature.Params, fn.Type.Params)
		c.statements(body, body.Stmts)
	})
}

// localMacro declares a macro in a rendered file or inside another macro, where it is a variable that holds a closure.
func (c *checker) localMacro(d *syntax.MacroDecl) {
	fn := c.newMacro(d.Name.Name, d.Name, d.Type)
	v := &ir.Var{Name: fn.Name, Type: fn.Type, Owner: c.frame.fn, Assigned: true, Macro: fn}
	c.declare(d.Name, &Symbol{Kind: Macro, Type: fn.Type, Signature: c.signatureText(d.Type), local: v})
	c.macroBody(fn, d.Type, d.Body)
	c.emit(&ir.Declare{Var: v})
	c.emit(&ir.Assign{To: c.ref(d.Name, v), From: &ir.Closure{Node: c.node(d.Name, fn.Type), Func: fn}})
}

// signatureText writes a macro's parameters with their names.
func (c *checker) signatureText(signature *syntax.FuncType) string {
	var params []string
	for i, field := range signature.Params {
		t := c.text(field.Type)
		if signature.Variadic && i == len(signature.Params)-1 {
			t = "..." + t
		}
		if len(field.Names) == 0 {
			params = append(params, t)
		}
		for _, id := range field.Names {
			params = append(params, id.Name+" "+t)
		}
	}
	return "(" + strings.Join(params, ", ") + ") string"
}

func (c *checker) newLiteral(at syntax.Node, t *types.Type) *ir.Func {
	return c.newFunc(ir.Literal, "", "function", at, t)
}

func (c *checker) funcLit(e *syntax.FuncLit) operand {
	fn := c.newLiteral(e, c.funcType(e.Type))
	c.inside(fn, func() {
		fn.Params = c.parameters(e.Type.Params, fn.Type.Params)
		fn.Results = c.parameters(e.Type.Results, fn.Type.Results)
		for _, result := range fn.Results {
			result.Assigned = true
		}
		faults := c.faults
		c.statements(e.Body, e.Body.Stmts)
		if len(fn.Results) > 0 && c.faults == faults && !c.frame.terminates(c.frame.out) {
			c.errorf(syntax.Span{From: max(e.Body.From, e.Body.To-1), To: e.Body.To}, "missing return at the end of the function")
		}
	})
	return valueOf(&ir.Closure{Node: c.node(e, fn.Type), Func: fn})
}

// lambdaFor checks a lambda that is passed where a value of type want is expected.
func (c *checker) lambdaFor(e *syntax.Lambda, want *types.Type) operand {
	if want.Kind == types.KindFunc && len(want.Params) == 1 && !want.Variadic {
		return c.lambda(e, want.Params[0], want.Results)
	}
	c.lambda(e, types.Invalid, nil)
	if want == types.Invalid {
		return invalidOperand()
	}
	return c.invalid(e, "a lambda is a function of one parameter, and %s is wanted here", want)
}

// lambda checks param => body. A body that is an untyped constant takes the type in results, if there is one.
func (c *checker) lambda(e *syntax.Lambda, param *types.Type, results []*types.Type) operand {
	fn := c.newLiteral(e, types.Invalid)
	c.enter(e)
	c.inside(fn, func() {
		fn.Params = []*ir.Var{c.declareVar(e.Param, param)}
		body := c.value(e.Body)
		if len(results) == 1 && (body.untyped || body.isNil()) {
			body = valueOf(c.assign(body, results[0], "as the lambda's result"))
		}
		code := c.copied(body)
		t := code.Info().Type
		if t != types.Invalid && param != types.Invalid {
			fn.Type = types.FuncOf([]*types.Type{param}, []*types.Type{t}, false)
		}
		fn.Results = []*ir.Var{c.newTemp(t)}
		c.store(c.ref(e.Body, fn.Results[0]), code)
		c.emit(&ir.Return{})
	})
	c.leave()
	return operand{typ: fn.Type, code: &ir.Closure{Node: c.node(e, fn.Type), Func: fn}, node: e}
}

func (c *checker) returnStmt(s *syntax.ReturnStmt) {
	switch fn := c.frame.fn; {
	case fn.Kind != ir.Literal && len(s.Results) > 0:
		c.skim(s.Results)
		c.errorf(s, "return takes no value here: a macro or snippet gives the text that it wrote")
	case fn.Kind == ir.File && (c.unit.entry || c.frame.blocks == 0):
		c.errorf(s, "return is allowed only in a macro, in a function, or inside a block of a rendered snippet")
	case len(s.Results) > 0:
		values := c.values(s, s.Results, len(fn.Results), false)
		codes := make([]ir.Expr, len(values))
		for i, x := range values {
			if codes[i] = c.assign(x, fn.Results[i].Type, "as a result"); len(values) > 1 {
				codes[i] = c.temp(codes[i])
			}
		}
		for i, code := range codes {
			c.store(c.ref(s, fn.Results[i]), code)
		}
	case len(fn.Results) > 0 && fn.Results[0].Name == "":
		c.errorf(s, "return needs a value of type %s", types.TupleOf(fn.Type.Results...))
	}
	c.emit(&ir.Return{})
}

// deferStmt evaluates the operands of the call now, and wraps the call itself in a closure.
func (c *checker) deferStmt(s *syntax.DeferStmt) {
	x := c.expr(s.Call)
	if !c.isStatement(x) {
		return
	}
	code := x.code
	if seq, ok := code.(*ir.Seq); ok {
		c.frame.out, code = append(c.frame.out, seq.Stmts...), seq.X
	}
	var operands []*ir.Expr
	var args []ir.Expr
	switch call := code.(type) {
	case *ir.Call:
		operands, args = []*ir.Expr{&call.Func}, call.Args
	case *ir.HostCall:
		operands, args = []*ir.Expr{&call.Receiver}, call.Args
	case *ir.Builtin:
		args = call.Args
	}
	for i := range args {
		operands = append(operands, &args[i])
	}
	for _, slot := range operands {
		if *slot != nil {
			*slot = c.temp(*slot)
		}
	}
	fn := c.newLiteral(s, types.FuncOf(nil, nil, false))
	c.inside(fn, func() {
		for _, slot := range operands {
			if held, ok := (*slot).(*ir.VarRef); ok {
				c.ref(s, held.Var)
			}
		}
		c.emit(&ir.Eval{X: code})
	})
	c.frame.fn.HasDefer = true
	c.emit(&ir.Defer{Func: &ir.Closure{Node: c.node(s, fn.Type), Func: fn}})
}

// terminates reports whether the end of list cannot be reached, by Go's rules.
func (f *frame) terminates(list []ir.Stmt) bool {
	if len(list) == 0 {
		return false
	}
	switch s := list[len(list)-1].(type) {
	case *ir.Return:
		return true
	case *ir.Eval:
		call, ok := s.X.(*ir.Builtin)
		return ok && call.Name == ir.Panic
	case *ir.If:
		return f.terminates(s.Else) && !slices.ContainsFunc(s.Branches, func(b ir.Branch) bool { return !f.terminates(b.Body) })
	case *ir.For:
		return s.Cond == nil && !f.broken[s.Target]
	case *ir.Switch:
		return !f.broken[s.Target] &&
			slices.ContainsFunc(s.Cases, func(k ir.Case) bool { return len(k.Conds) == 0 }) &&
			!slices.ContainsFunc(s.Cases, func(k ir.Case) bool { return !k.Fallthrough && !f.terminates(k.Body) })
	}
	return false
}
