package funcs

import (
	"cmp"
	"math"

	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

// The kinds of scalar that a component tells apart, in the order in which they sort.
const (
	boolScalar = iota
	signedScalar
	unsignedScalar
	floatScalar
	stringScalar
	nilScalar
)

// scalarOf gives v, or what it points to, as nil, a bool, an int64, a uint64, a finite float64 or a string.
// It fails the render for anything else.
func scalarOf(c *run.Call, v value.Value) value.Value {
	if p, isPointer := v.(*value.Pointer); isPointer && p.Type.Elem.IsScalar() {
		v = pointee(p)
	}
	v = value.Basic(v)
	switch v.(type) {
	case nil, bool, string, int64:
		return v
	}
	if n, isInteger := value.AsInt(v); isInteger {
		if value.TypeOf(v).IsUnsigned() {
			return uint64(n)
		}
		return n
	}
	f, isFloat := value.AsFloat(v)
	if !isFloat {
		c.Abort("needs a string, number or boolean, not a %s", value.TypeOf(v))
	}
	if math.IsNaN(f) || math.IsInf(f, 0) {
		c.Abort("%v is not a finite number", f)
	}
	return f
}

func scalarKind(scalar value.Value) int {
	switch scalar.(type) {
	case bool:
		return boolScalar
	case int64:
		return signedScalar
	case uint64:
		return unsignedScalar
	case float64:
		return floatScalar
	case string:
		return stringScalar
	}
	return nilScalar
}

// scalarIdentity gives a text that two scalars share when they have one kind and one value: 80, 80.0 and "80" differ.
func scalarIdentity(c *run.Call, v value.Value) string {
	identity := value.HashKey(scalarOf(c, v))
	c.Step(len(identity) / scannedPerStep)
	return identity
}

// unambiguousText gives a textOf that fails the render when it meets two different scalars with one text.
func unambiguousText() func(*run.Call, value.Value) string {
	kinds := map[string]int{}
	return func(c *run.Call, v value.Value) string {
		scalar := scalarOf(c, v)
		text, kind := textOf(c, scalar), scalarKind(scalar)
		if earlier, seen := kinds[text]; seen && earlier != kind {
			c.Abort("two keys of different types both have the text %q", text)
		}
		kinds[text] = kind
		return text
	}
}

// compareScalars orders the results of scalarOf: numbers by value, and what is otherwise unlike by kind.
func compareScalars(c *run.Call, a, b value.Value) int {
	byKind := cmp.Compare(scalarKind(a), scalarKind(b))
	if byKind == 0 || value.TypeOf(a).IsNumeric() && value.TypeOf(b).IsNumeric() {
		return cmp.Or(compareKeys(c, a, b), byKind)
	}
	return byKind
}
