package check

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"haplab/internal/template/ir"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// A constant is a bool, a string or an exact number, a *big.Rat.

const (
	// maxConstantBits bounds the numerator and denominator of a constant.
	maxConstantBits = 4096
	// longestNumber bounds a literal, and maxExponentDigits its exponent, so that reading one is quick.
	longestNumber     = 1000
	maxExponentDigits = 4
)

func untypedConstant(t *types.Type, v any) operand {
	return operand{typ: t, constant: v, untyped: true}
}

func integer(n int64) *big.Rat { return new(big.Rat).SetInt64(n) }

func (c *checker) literal(e *syntax.Literal) operand {
	switch e.Kind {
	case syntax.String:
		return untypedConstant(types.String, e.Value)
	case syntax.Rune:
		return untypedConstant(types.Int32, integer(int64(e.Rune)))
	}
	n, t := parseNumber(e), types.Int
	if n == nil || tooLarge(n) {
		return c.invalid(e, "the number is too large or malformed")
	}
	if e.Kind == syntax.Float {
		t = types.Float64
	}
	return untypedConstant(t, n)
}

func parseNumber(e *syntax.Literal) *big.Rat {
	if len(e.Value) > longestNumber {
		return nil
	}
	if e.Kind == syntax.Int {
		if n, ok := new(big.Int).SetString(e.Value, 0); ok {
			return new(big.Rat).SetInt(n)
		}
		return nil
	}
	if i := strings.LastIndexAny(e.Value, "eEpP"); i >= 0 && len(strings.TrimLeft(e.Value[i+1:], "+-0_")) > maxExponentDigits {
		return nil
	}
	n, _ := new(big.Rat).SetString(e.Value)
	return n
}

func tooLarge(n *big.Rat) bool {
	return n.Num().BitLen() > maxConstantBits || n.Denom().BitLen() > maxConstantBits
}

// represent gives the constant v as a value of type t holds it, or says why it cannot.
func represent(v any, t *types.Type) (rounded any, problem string) {
	n, isNumber := v.(*big.Rat)
	_, isString := v.(string)
	switch {
	case isNumber != t.IsNumeric(), isString != (t.Kind == types.KindString), !t.IsScalar():
		return nil, mismatch
	case !isNumber:
		return v, ""
	case t.IsFloat():
		f, _ := n.Float64()
		if t.Kind == types.KindFloat32 {
			single, _ := n.Float32()
			f = float64(single)
		}
		if math.IsInf(f, 0) {
			return nil, "overflows"
		}
		return new(big.Rat).SetFloat64(f), ""
	case !n.IsInt():
		return nil, "is truncated by"
	case !fits(n.Num(), t):
		return nil, "overflows"
	}
	return n, ""
}

// mismatch is the problem of a constant of quite another kind.
const mismatch = "is not"

func fits(n *big.Int, t *types.Type) bool {
	if t.IsUnsigned() {
		return n.Sign() >= 0 && n.BitLen() <= t.Bits()
	}
	if n.Sign() < 0 {
		n = new(big.Int).Not(n)
	}
	return n.BitLen() < t.Bits()
}

// boxed gives a constant that t represents as a run-time value.
func boxed(v any, t *types.Type) value.Value {
	n, ok := v.(*big.Rat)
	switch {
	case !ok:
		return value.Define(t, v)
	case t.IsFloat():
		f, _ := n.Float64()
		return value.FromFloat(t, f)
	case t.IsUnsigned():
		return value.FromInt(t, int64(n.Num().Uint64()))
	}
	return value.FromInt(t, n.Num().Int64())
}

func constantText(v any) string {
	switch v := v.(type) {
	case string:
		return strconv.Quote(v)
	case *big.Rat:
		if v.IsInt() && v.Num().BitLen() < 200 {
			return v.Num().String()
		}
		f, _ := v.Float64()
		return value.Text(f)
	}
	return value.Text(v)
}

// foldNumbers applies an arithmetic operator other than a shift. A divisor is not zero.
func foldNumbers(op ir.Op, x, y *big.Rat, whole bool) *big.Rat {
	z, n := new(big.Rat), new(big.Int)
	switch op {
	case ir.Add:
		return z.Add(x, y)
	case ir.Sub:
		return z.Sub(x, y)
	case ir.Mul:
		return z.Mul(x, y)
	case ir.Div:
		if !whole {
			return z.Quo(x, y)
		}
		n.Quo(x.Num(), y.Num())
	case ir.Rem:
		n.Rem(x.Num(), y.Num())
	case ir.And:
		n.And(x.Num(), y.Num())
	case ir.Or:
		n.Or(x.Num(), y.Num())
	case ir.Xor:
		n.Xor(x.Num(), y.Num())
	default:
		n.AndNot(x.Num(), y.Num())
	}
	return z.SetInt(n)
}

func foldComparison(op ir.Op, x, y any) bool {
	order := 0
	switch x := x.(type) {
	case *big.Rat:
		order = x.Cmp(y.(*big.Rat))
	case string:
		order = strings.Compare(x, y.(string))
	default:
		if x != y {
			order = 1
		}
	}
	switch op {
	case ir.Eq:
		return order == 0
	case ir.Ne:
		return order != 0
	case ir.Lt:
		return order < 0
	case ir.Le:
		return order <= 0
	case ir.Gt:
		return order > 0
	default:
		return order >= 0
	}
}

// folded makes the result of an operation on constants like x.
func (c *checker) folded(at syntax.Node, x operand, v any) operand {
	if n, ok := v.(*big.Rat); ok && tooLarge(n) {
		return c.invalid(at, "the constant is too large")
	}
	result := operand{typ: x.typ, constant: v, untyped: true, node: at}
	if x.untyped {
		return result
	}
	return c.typed(result, x.typ, "")
}
