package check

import (
	"slices"

	"haplab/internal/template/ir"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

type builtinDeclaration struct {
	name, signature, doc string
	fewest, most         int
}

var builtins = []builtinDeclaration{
	{"len", "(v T) int", "Counts the bytes of a string, or the elements of a slice, array or map.", 1, 1},
	{"cap", "(items []T) int", "Gives the capacity of a slice or array.", 1, 1},
	{"append", "(items []T, more ...T) []T", "Gives the slice with more elements at its end.", 1, -1},
	{"copy", "(to, from []T) int", "Copies elements between slices, and gives their number.", 2, 2},
	{"delete", "(m map[K]V, key K)", "Removes a key from a map.", 2, 2},
	{"clear", "(v T)", "Empties a map, or sets the elements of a slice to zero.", 1, 1},
	{"make", "(t Type, size ...int) Type", "Makes a slice or a map.", 1, 3},
	{"new", "(t Type) *Type", "Gives a pointer to a new zero value.", 1, 1},
	{"panic", "(v any)", "Ends the render with an error that names v, unless a deferred function recovers.", 1, 1},
	{"recover", "() any", "Stops a panic from within a deferred function, and gives its value.", 0, 0},
	{"print", "(values ...any)", "Evaluates its arguments and writes nothing.", 0, -1},
	{"println", "(values ...any)", "Evaluates its arguments and writes nothing.", 0, -1},
	{ownLinesName, `(render_glob "pattern") string`, "Joins the outputs of a render_glob so that each starts on a line of its own.", 1, 1},
}

func (c *checker) builtin(s *site, sym *Symbol) operand {
	b := builtins[slices.IndexFunc(builtins, func(b builtinDeclaration) bool { return b.name == sym.Name })]
	if s.call.Spread {
		if b.fewest, b.most = 2, 2; b.name != "append" {
			return c.invalid(s.call, "... cannot be used with %s", b.name)
		}
	}
	if !c.countArguments(s, len(s.args), b.fewest, b.most, b.signature) {
		c.skim(s.args)
		return invalidOperand()
	}
	switch b.name {
	case "make":
		return c.builtinMake(s)
	case "new":
		t := c.typeExpr(s.args[0])
		return valueOf(&ir.New{Node: c.node(s.call, c.derived(s.call, t, types.PointerTo)), X: &ir.Zero{Node: c.node(s.call, t)}})
	case ownLinesName:
		return c.ownLines(s)
	}
	args := make([]operand, len(s.args))
	for i := range args {
		args[i] = c.argument(s, i)
	}
	if b.fewest > 0 && args[0].bad() {
		return args[0]
	}
	if x, ok := c.builtinOnValues(s, b.name, args); ok {
		return x
	}
	hint := ""
	if args[0].typ.Kind == types.KindAny {
		hint = "; give it a type first, with toSlice, tostring or an assertion"
	}
	return c.invalid(args[0].node, "%s cannot take %s%s", b.name, args[0], hint)
}

func (c *checker) builtinCall(s *site, name ir.BuiltinName, result *types.Type, args ...ir.Expr) operand {
	return valueOf(&ir.Builtin{Node: c.node(s.call, result), Name: name, Args: args})
}

// builtinOnValues checks a built-in whose arguments are all values. ok is false when the first has the wrong type.
func (c *checker) builtinOnValues(s *site, name string, args []operand) (result operand, ok bool) {
	switch name {
	case "recover":
		return c.builtinCall(s, ir.Recover, types.Any), true
	case "panic":
		return c.builtinCall(s, ir.Panic, types.Void, c.assign(args[0], types.Any, "")), true
	case "print", "println":
		seq := &ir.Seq{Node: c.node(s.call, types.Void), X: &ir.Zero{Node: c.node(s.call, types.Any)}}
		for _, x := range args {
			seq.Stmts = append(seq.Stmts, &ir.Eval{X: c.code(x)})
		}
		return valueOf(seq), true
	case "len", "cap":
		return c.length(s, name == "cap", c.throughPointer(args[0]))
	}
	switch x, t := args[0], args[0].typ; {
	case name == "append" && t.Kind == types.KindSlice:
		return c.builtinAppend(s, x, args[1:]), true
	case name == "copy" && t.Kind == types.KindSlice:
		return c.builtinCall(s, ir.CopySlice, types.Int, x.code, c.elementsLike(args[1], t, "in copy")), true
	case name == "delete" && t.Kind == types.KindMap:
		return c.builtinCall(s, ir.Delete, types.Void, x.code, c.assign(args[1], t.Key, "as a map key")), true
	case name == "clear" && (t.Kind == types.KindMap || t.Kind == types.KindSlice):
		return c.builtinCall(s, ir.Clear, types.Void, x.code), true
	}
	return operand{}, false
}

func (c *checker) length(s *site, capacity bool, x operand) (operand, bool) {
	kind := x.typ.Kind
	switch {
	case kind != types.KindSlice && kind != types.KindArray && (capacity || kind != types.KindString && kind != types.KindMap):
		return operand{}, false
	case x.constant != nil, kind == types.KindArray && x.mode == variableMode:
		return operand{typ: types.Int, constant: integer(int64(knownLength(x)))}, true
	case capacity:
		return c.builtinCall(s, ir.Cap, types.Int, x.code), true
	}
	return c.builtinCall(s, ir.Len, types.Int, x.code), true
}

func (c *checker) builtinAppend(s *site, list operand, more []operand) operand {
	if s.call.Spread {
		return c.builtinCall(s, ir.AppendSlice, list.typ, list.code, c.elementsLike(more[0], list.typ, "in append"))
	}
	args := []ir.Expr{list.code}
	for _, x := range more {
		args = append(args, c.assign(x, list.typ.Elem, "in append"))
	}
	return c.builtinCall(s, ir.Append, list.typ, args...)
}

// elementsLike gives x as a slice with the element type of t. A string will do for bytes.
func (c *checker) elementsLike(x operand, t *types.Type, purpose string) ir.Expr {
	want := types.SliceOf(t.Elem)
	if x.typ.Kind == types.KindString && t.Elem.Kind == types.KindUint8 {
		return converted(c.code(x), want)
	}
	return c.assign(x, want, purpose)
}

func (c *checker) builtinMake(s *site) operand {
	t := c.typeExpr(s.args[0])
	var sizes []ir.Expr
	var known []int
	for _, e := range s.args[1:] {
		code, n := c.size(c.likeOther(c.value(e), operand{typ: types.Int}), "a size")
		sizes, known = append(sizes, code), append(known, n)
	}
	switch {
	case t == types.Invalid:
	case t.Kind != types.KindSlice && t.Kind != types.KindMap:
		return c.invalid(s.args[0], "make takes a slice or map type, not %s", t)
	case t.Kind == types.KindSlice && len(sizes) == 0:
		c.errorf(s.call, "make needs the length of the slice")
	case t.Kind == types.KindMap && len(sizes) == 2:
		c.errorf(s.call, "make takes one size for a map")
	case len(sizes) == 2 && known[1] != unknown && known[0] > known[1]:
		c.errorf(s.call, "the length is larger than the capacity")
	}
	return c.builtinCall(s, ir.Make, t, sizes...)
}

func (c *checker) ownLines(s *site) operand {
	glob, ok := syntax.Unparen(s.args[0]).(*syntax.RenderExpr)
	if !ok || !glob.Glob {
		c.skim(s.args)
		return c.invalid(s.args[0], `on_own_lines takes nothing but render_glob "pattern"`)
	}
	return valueOf(&ir.OwnLines{Node: c.node(s.whole, types.String), Parts: c.globParts(glob)})
}
