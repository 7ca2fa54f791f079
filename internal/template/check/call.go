package check

import (
	"strconv"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

// site is one call as it is written. For a pipe, args begin with the piped value.
type site struct {
	// whole is the call or the pipe, and call the part with the parentheses.
	whole syntax.Node
	call  *syntax.Call
	args  []syntax.Expr
	// before unpacks the results of g in f(g()).
	before []ir.Stmt
}

func (s *site) piped() bool { return len(s.args) > len(s.call.Args) }

func (c *checker) call(whole syntax.Node, call *syntax.Call, args []syntax.Expr) operand {
	s := &site{whole: whole, call: call, args: args}
	callee := c.expr(call.Fun)
	c.observeCall(s, callee)
	var result operand
	switch {
	case callee.bad():
		c.skim(args)
		return invalidOperand()
	case callee.mode == typeMode:
		return c.conversion(s, callee.typ)
	case callee.mode != calleeMode:
		result = c.callValue(s, c.single(callee))
	case callee.symbol == errorMethod:
		c.countArguments(s, len(args), 0, 0, errorMethod.Signature)
		return valueOf(&ir.Builtin{Node: c.node(call, types.String), Name: ir.ErrorText, Args: []ir.Expr{callee.receiver}})
	case callee.symbol.Kind == Builtin:
		return c.builtin(s, callee.symbol)
	default:
		result = c.callHost(s, callee.symbol.hostFunc, callee.receiver)
	}
	if call.Unclosed {
		return invalidOperand()
	}
	if s.before != nil && !result.bad() {
		return valueOf(&ir.Seq{Node: *result.code.Info(), Stmts: s.before, X: result.code})
	}
	return result
}

func (c *checker) callValue(s *site, callee operand) operand {
	t := callee.typ
	if t.Kind != types.KindFunc {
		c.skim(s.args)
		if callee.bad() {
			return callee
		}
		return c.invalid(s.call.Fun, "%s is not a function%s", callee, c.shadowHint(s.call.Fun))
	}
	signature := types.FuncOf(t.Params, t.Results, t.Variadic).String()[len("func"):]
	if callee.symbol != nil && callee.symbol.Signature != "" {
		signature = callee.symbol.Signature
	}
	args := c.arguments(s, t, 0, signature)
	if last := len(t.Params) - 1; t.Variadic && !s.call.Spread && len(args) >= last {
		var rest ir.Expr = &ir.Zero{Node: c.node(s.call, t.Params[last])}
		if len(args) > last {
			rest = &ir.ListLit{Node: *rest.Info(), Elems: args[last:]}
		}
		args = append(args[:last:last], rest)
	}
	return valueOf(&ir.Call{Node: c.node(s.call, types.TupleOf(t.Results...)), Func: callee.code, Args: args})
}

func (c *checker) shadowHint(fun syntax.Expr) string {
	if id, ok := fun.(*syntax.Ident); ok {
		if sym, _ := c.host.scope.lookup(id.Name); sym != nil && (sym.Kind == Function || sym.Kind == Builtin) {
			return "; this variable hides the function of that name"
		}
	}
	return ""
}

func (c *checker) callHost(s *site, f *run.Func, receiver ir.Expr) operand {
	t := c.hostSignature(f)
	call := &ir.HostCall{Func: f, Receiver: receiver, Spread: s.call.Spread}
	results := t.Results
	if f.Adapt == nil {
		call.Args = c.arguments(s, t, f.MaxArgs, f.Signature)
	} else if call.Args, results = c.adapt(s, f, t); results == nil {
		return invalidOperand()
	}
	call.Node = c.node(s.call, types.TupleOf(results...))
	return valueOf(call)
}

// argument checks argument i, which is not a lambda. A pipe passes on only a first result.
func (c *checker) argument(s *site, i int) operand {
	x := c.expr(s.args[i])
	if i == 0 && s.piped() {
		x = first(c.asValue(x))
	}
	return c.single(x)
}

// arguments checks the arguments of a call of a function of type t, and gives them one by one.
func (c *checker) arguments(s *site, t *types.Type, most int, signature string) []ir.Expr {
	var given []operand
	if len(s.args) == 1 && !s.piped() && !s.call.Spread {
		given = c.spreadResults(s)
	}
	n := max(len(s.args), len(given))
	fewest, most := arity(t, most, s.call.Spread)
	c.countArguments(s, n, fewest, most, signature)
	if s.call.Spread && !t.Variadic {
		c.errorf(s.call, "%s does not take a variable number of arguments, so ... cannot be used", c.text(s.call.Fun))
	}
	args := make([]ir.Expr, n)
	for i := range args {
		want := parameter(t, i, s.call.Spread)
		var x operand
		if given != nil {
			x = given[i]
		} else if lambda, ok := s.args[i].(*syntax.Lambda); ok {
			x = c.lambdaFor(lambda, want)
		} else {
			x = c.argument(s, i)
		}
		if types.Identical(x.typ, want) && !x.untyped {
			args[i] = c.copied(x)
		} else {
			args[i] = c.assign(x, want, "in argument "+strconv.Itoa(i+1)+" of "+c.text(s.call.Fun))
		}
	}
	return args
}

// spreadResults checks a sole argument that is a call, whose several results are then the arguments.
func (c *checker) spreadResults(s *site) []operand {
	if _, ok := syntax.Unparen(s.args[0]).(*syntax.Call); !ok {
		return nil
	}
	x := c.expr(s.args[0])
	if x.typ.Kind != types.KindTuple || len(x.typ.Results) == 0 || givesOneValue(x) {
		return []operand{c.single(x)}
	}
	unpack, given := c.unpack(x)
	s.before = []ir.Stmt{unpack}
	return given
}

// arity gives the fewest and most arguments that t takes. most is negative when there is no bound.
func arity(t *types.Type, bound int, spread bool) (fewest, most int) {
	switch n := len(t.Params); {
	case !t.Variadic || spread:
		return n, n
	case bound > 0:
		return n - 1, bound
	default:
		return n - 1, -1
	}
}

func parameter(t *types.Type, i int, spread bool) *types.Type {
	switch last := len(t.Params) - 1; {
	case t.Variadic && !spread && i >= last:
		return t.Params[last].Elem
	case i > last:
		return types.Invalid
	}
	return t.Params[i]
}

// countArguments reports whether there is a right number of arguments.
func (c *checker) countArguments(s *site, n, fewest, most int, signature string) bool {
	if n >= fewest && (most < 0 || n <= most) {
		return true
	}
	if s.call.Unclosed {
		c.faults++
		return false
	}
	problem, piped := "not enough", ""
	if n >= fewest {
		problem = "too many"
	}
	if s.piped() {
		piped = ", counting the piped value"
	} else if n > len(s.args) {
		piped = ", since " + c.text(s.args[0]) + " has several results"
	}
	c.errorf(s.call, "%s arguments for %s%s: got %d%s", problem, c.text(s.call.Fun), signature, n, piped)
	return false
}

// adapt checks the call of a function whose result types follow from those of its arguments.
func (c *checker) adapt(s *site, f *run.Func, t *types.Type) (args []ir.Expr, results []*types.Type) {
	fewest, most := arity(t, f.MaxArgs, false)
	valid := c.countArguments(s, len(s.args), fewest, most, f.Signature)
	if s.call.Spread {
		c.errorf(s.call, "... cannot be used with %s", f.Name)
	}
	given := make([]*types.Type, len(s.args))
	for i, e := range s.args {
		var x operand
		if lambda, ok := e.(*syntax.Lambda); ok {
			x = c.lambda(lambda, elementOf(given[0]), nil)
		} else {
			x = c.argument(s, i)
		}
		given[i], valid = x.typ, valid && !x.bad()
		args = append(args, c.assign(x, types.Any, ""))
	}
	if !valid {
		return nil, nil
	}
	results, err := f.Adapt(given)
	if err != nil {
		c.errorf(s.call, "%v", err)
		return nil, nil
	}
	return args, results
}

// elementOf gives the parameter type of a lambda that is applied to the elements of t.
func elementOf(t *types.Type) *types.Type {
	switch {
	case t == types.Invalid:
		return t
	case t != nil && (t.Kind == types.KindSlice || t.Kind == types.KindArray):
		return t.Elem
	}
	return types.Any
}

func (c *checker) conversion(s *site, t *types.Type) operand {
	if !c.countArguments(s, len(s.args), 1, 1, "(value)") {
		c.skim(s.args)
		return valueOf(&ir.Zero{Node: c.node(s.call, t)})
	}
	x := c.argument(s, 0)
	if x.constant != nil && t.IsScalar() {
		if n, ok := x.number(); ok && t.Kind == types.KindString && x.typ.IsInteger() {
			r := rune(-1)
			if fits(n.Num(), types.Int32) {
				r = rune(n.Num().Int64())
			}
			x.constant = string(r)
		}
		x.untyped = true
		return c.typed(x, t, "in a conversion")
	}
	switch {
	case x.bad():
	case x.isNil(), x.late != nil && t.IsInteger():
		return valueOf(c.assign(x, t, "in a conversion"))
	case types.Convertible(x.typ, t):
		return valueOf(converted(c.copied(x), t))
	case x.typ.Kind == types.KindAny:
		c.errorf(s.whole, "cannot convert %s to %s; assert it with .(%[2]s), or use toint, tofloat or tostring", x, t)
	default:
		c.errorf(s.whole, "cannot convert %s to %s", x, t)
	}
	return valueOf(&ir.Zero{Node: c.node(s.call, t)})
}
