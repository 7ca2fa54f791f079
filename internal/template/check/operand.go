package check

import (
	"fmt"
	"math/big"
	"strings"

	"haplab/internal/base/texts"
	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

// operand is what the checker knows about an expression.
type operand struct {
	mode mode
	// typ is the default type when untyped is set.
	typ     *types.Type
	untyped bool
	// One of constant, late and code gives the value, unless it is nil or invalid.
	constant any
	// late makes the code of an untyped value that is no constant (a comparison, 1 << n) once its type is known.
	late func(*types.Type) ir.Expr
	code ir.Expr

	node   syntax.Node
	symbol *Symbol
	// receiver is the object of a method.
	receiver ir.Expr
	// dotted marks a dot selection from a map, after which further dots look keys up.
	dotted bool
}

type mode uint8

const (
	valueMode    mode = iota
	variableMode      // addressable
	entryMode         // of a map: assignable, but not addressable
	typeMode
	calleeMode // a built-in, a host function or a method
	prefixMode
)

func (x operand) bad() bool { return x.typ == types.Invalid }

func (x operand) isNil() bool { return x.typ == types.Nil }

func (x operand) number() (*big.Rat, bool) {
	n, ok := x.constant.(*big.Rat)
	return n, ok
}

// describe gives x with its type, for a message.
func (c *checker) describe(x operand) string {
	if x.isNil() {
		return "nil"
	}
	return fmt.Sprintf("%s (%s)", c.text(x.node), x.typ)
}

func invalidOperand() operand { return operand{typ: types.Invalid} }

func (c *checker) invalid(at syntax.Node, format string, args ...any) operand {
	c.errorf(at, format, args...)
	return operand{typ: types.Invalid, node: at}
}

func (c *checker) node(at syntax.Node, t *types.Type) ir.Node {
	return ir.Node{Type: t, Pos: c.pos(at)}
}

func valueOf(code ir.Expr) operand {
	info := code.Info()
	return operand{typ: info.Type, code: code, node: spanOf(info.Pos)}
}

func spanOf(pos run.Pos) syntax.Span { return syntax.Span{From: pos.Start, To: pos.End} }

// untypedBool makes the result of a test, which fits any boolean type.
func untypedBool(code ir.Expr) operand {
	x := valueOf(code)
	x.code, x.untyped = nil, true
	x.late = func(t *types.Type) ir.Expr { return converted(code, t) }
	return x
}

// converted wraps code so that it has type t.
func converted(code ir.Expr, t *types.Type) ir.Expr {
	info := code.Info()
	if types.Identical(info.Type, t) {
		return code
	}
	return &ir.Convert{Node: ir.Node{Type: t, Pos: info.Pos}, X: code}
}

// typed gives the untyped x the type t. purpose, as in "in argument 1 of f", completes the message if it cannot.
func (c *checker) typed(x operand, t *types.Type, purpose string) operand {
	if !x.untyped || x.bad() {
		return x
	}
	if t.Kind == types.KindAny {
		t = x.typ
	}
	if x.late != nil {
		if t.IsInteger() != x.typ.IsInteger() || !t.IsInteger() && t.Kind != types.KindBool {
			return c.cannotUse(x, t, purpose)
		}
		return operand{typ: t, code: x.late(t), node: x.node}
	}
	v, problem := represent(x.constant, t)
	switch problem {
	case "":
		return operand{typ: t, constant: v, node: x.node}
	case mismatch:
		return c.cannotUse(x, t, purpose)
	}
	return c.invalid(x.node, "the constant %s %s %s", constantText(x.constant), problem, t)
}

func (c *checker) cannotUse(x operand, t *types.Type, purpose string) operand {
	if purpose != "" {
		purpose = " " + purpose
	}
	return c.invalid(x.node, "cannot use %s as %s%s%s", x, t, purpose, conversionHint(x.typ, t))
}

func conversionHint(from, to *types.Type) string {
	switch {
	case from.Kind == types.KindPointer && types.Assignable(from.Elem, to) && from.Elem.IsScalar():
		return "; it is a pointer: test it for nil and write * before it, or use tostring or toint"
	case from.IsNumeric() && to.IsNumeric():
		return fmt.Sprintf("; convert it with %s(...)", to)
	case from.IsNumeric() && to.Kind == types.KindString:
		return "; convert it with tostring(...)"
	case from.Kind == types.KindSlice && types.Identical(to, types.AnySlice):
		return "; convert it with toSlice(...)"
	}
	return ""
}

// code gives the code of the single value x, at its default type if it has no other.
func (c *checker) code(x operand) ir.Expr {
	if x.isNil() {
		x = c.invalid(x.node, "nil has no type here")
	}
	switch x = c.typed(x, x.typ, ""); {
	case x.constant != nil:
		return &ir.Const{Node: c.node(x.node, x.typ), Value: boxed(x.constant, x.typ)}
	case x.code == nil:
		return invalidCode()
	}
	return x.code
}

func invalidCode() ir.Expr { return &ir.Zero{Node: ir.Node{Type: types.Invalid}} }

// copied is code, for a value that is stored or passed on.
func (c *checker) copied(x operand) ir.Expr {
	code := c.code(x)
	switch code.(type) {
	case *ir.ListLit, *ir.StructLit, *ir.Zero, *ir.Call:
		return code
	}
	if info := code.Info(); info.Type.HasArray() {
		return &ir.Copy{Node: *info, X: code}
	}
	return code
}

// assign gives the code of x as a value of type t, converting implicitly where the language does.
func (c *checker) assign(x operand, t *types.Type, purpose string) ir.Expr {
	if t == types.Invalid {
		return invalidCode()
	}
	switch x = c.typed(x, t, purpose); {
	case x.bad():
		return invalidCode()
	case x.isNil() && t.IsNilable():
		return &ir.Zero{Node: c.node(x.node, t)}
	case !x.isNil() && types.Assignable(x.typ, t):
		return converted(c.copied(x), t)
	case x.typ.Kind == types.KindAny:
		return &ir.FromAny{Node: c.node(x.node, t), X: x.code}
	}
	c.cannotUse(x, t, purpose)
	return invalidCode()
}

// single makes sure that x is exactly one value.
func (c *checker) single(x operand) operand {
	switch x = c.asValue(x); {
	case x.typ.Kind != types.KindTuple:
		return x
	case givesOneValue(x):
		return first(x)
	case len(x.typ.Results) == 0:
		return c.invalid(x.node, "%s has no result", c.text(x.node))
	}
	return c.invalid(x.node, "%s gives %d values, %s, where one is wanted; assign them to variables, "+
		"or call it through a pipe, which keeps the first", c.text(x.node), len(x.typ.Results), x.typ)
}

// asValue makes sure that x is a value or the results of a call.
func (c *checker) asValue(x operand) operand {
	switch x.mode {
	case typeMode:
		if !x.bad() {
			return c.invalid(x.node, "%s is a type, not a value", c.text(x.node))
		}
	case prefixMode:
		return c.invalid(x.node, "%s is an import prefix: write %[1]s.Name", c.text(x.node))
	case calleeMode:
		f := x.symbol.hostFunc
		if f == nil || f.Adapt != nil {
			return c.invalid(x.node, "%s must be called", x.symbol.Name)
		}
		t := c.hostSignature(f)
		return operand{typ: t, code: &ir.HostRef{Node: c.node(x.node, t), Func: f, Receiver: x.receiver}, node: x.node}
	}
	return x
}

func givesOneValue(x operand) bool {
	call, ok := x.code.(*ir.HostCall)
	return ok && call.Func.OneValue
}

// first keeps the first result of a call that has several.
func first(x operand) operand {
	if x.typ.Kind != types.KindTuple || len(x.typ.Results) == 0 {
		return x
	}
	t := x.typ.Results[0]
	return operand{typ: t, code: &ir.First{Node: ir.Node{Type: t, Pos: x.code.Info().Pos}, X: x.code}, node: x.node}
}

// longestQuote is how much of an expression a message repeats.
const longestQuote = 60

// text gives the source of n on one line, for a message.
func (c *checker) text(n syntax.Node) string {
	source := c.files.Text(c.unit.name)
	if n == nil || n.Pos() >= n.End() || n.End() > len(source) {
		return "the value"
	}
	text := texts.Clip(source[n.Pos():n.End()], longestQuote)
	if strings.Contains(text, "\n") {
		text = strings.Join(strings.Fields(text), " ")
	}
	return text
}
