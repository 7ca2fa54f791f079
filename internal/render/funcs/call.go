package funcs

import (
	"errors"
	"math"

	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// What work costs, against a step that stands for one turn of a template's loop.
const (
	// slotBytes is one element of a slice, and entryBytes one entry of a map.
	slotBytes  = 16
	entryBytes = 96
	// scannedPerStep is how many bytes a search or copy covers in a step, and
	// mappedPerStep how many a function that looks at each character does.
	scannedPerStep = 32
	mappedPerStep  = 4
	// stepsPerFloat is for finding the shortest digits of one.
	stepsPerFloat = 8
)

// product multiplies two sizes, and saturates where that would overflow.
func product(a, b int) int {
	const ceiling = math.MaxInt >> 2
	if b > 0 && a > ceiling/b {
		return ceiling
	}
	return a * b
}

// makeText charges for building a string of n bytes.
func makeText(t *run.Thread, n int) {
	t.Alloc(n)
	t.Step(n / scannedPerStep)
}

// makeSlots charges for building a slice of n elements.
func makeSlots(t *run.Thread, n int) {
	t.Alloc(product(n, slotBytes))
	t.Step(n)
}

// makeMap charges for a map of n entries and returns it empty.
func makeMap(c *run.Call, t *types.Type, n int) *value.Map {
	c.Alloc(product(n+1, entryBytes))
	c.Step(2 * n)
	return value.NewMap(t, n)
}

// stringsOf charges for a []string and returns it.
func stringsOf(c *run.Call, list []string) value.Value {
	makeSlots(c.Thread, 2*len(list))
	return value.Strings(list)
}

// textOf is tostring. It fails the render for a value that has no text.
func textOf(c *run.Call, v value.Value) string {
	switch v := value.Basic(v).(type) {
	case string:
		return v
	case float32, float64:
		if f, _ := value.AsFloat(v); math.IsNaN(f) || math.IsInf(f, 0) {
			c.Abort("%v has no text", v)
		}
		c.Step(stepsPerFloat)
	}
	text, ok := value.Shown(v)
	if !ok {
		c.Abort("a %s has no text: only strings, numbers and booleans do (toJSON writes any value)", value.TypeOf(v))
	}
	// That of a float can have hundreds of digits.
	if len(text) > slotBytes {
		c.Step(len(text) / mappedPerStep)
		c.Alloc(len(text))
	}
	return text
}

// scan gives the text of argument i, and charges for reading it once.
func scan(c *run.Call, i int) string {
	s := textOf(c, c.Args[i])
	c.Step(len(s) / scannedPerStep)
	return s
}

// mapped makes the body of a function that turns each character of a text into a few.
func mapped(f func(string) string) func(*run.Call) value.Value {
	return func(c *run.Call) value.Value {
		s := textOf(c, c.Args[0])
		c.Step(len(s) / 2)
		result := f(s)
		c.Alloc(len(result))
		return result
	}
}

// elements gives the elements of any slice, and none for another value.
func elements(c *run.Call, v value.Value) []value.Value {
	s, ok := v.(*value.Slice)
	if !ok {
		return nil
	}
	c.Step(len(s.Elems))
	return s.Elems
}

func isSliceOrNil(v value.Value) bool {
	_, isSlice := v.(*value.Slice)
	return isSlice || v == nil
}

// isList reports whether v is a []any or a []string, the only slices that some functions know.
func isList(v value.Value) bool {
	return value.Is(v, types.AnySlice) || value.Is(v, types.StringSlice)
}

func textsOf(c *run.Call, items []value.Value) []string {
	makeSlots(c.Thread, len(items))
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = textOf(c, item)
	}
	return texts
}

// entries gives the entries of a map with string keys in order, and false for another value.
func entries(c *run.Call, v value.Value) ([]value.Entry, bool) {
	const sortSteps = 8
	m, ok := v.(*value.Map)
	if !ok || m.Type.Key.Kind != types.KindString {
		return nil, false
	}
	c.Step(sortSteps * m.Len())
	return m.Entries(), true
}

// results gives (v, nil), or the zero value with the error.
func results(c *run.Call, v value.Value, err error) value.Value {
	if err != nil {
		return failure(c, err)
	}
	return value.Tuple{v, nil}
}

func failure(c *run.Call, err error) value.Value {
	return value.Tuple{value.Zero(c.Result), errorValue(c, err)}
}

// errorValue gives err in a form that templates can compare and keep. A message may quote a long argument.
func errorValue(c *run.Call, err error) value.Value {
	message := err.Error()
	c.Step(len(message) / 2)
	c.Alloc(len(message))
	return errors.New(message)
}

// Plain charges for v as a whole and gives it as plain data. It fails the render for a value that JSON cannot hold.
func Plain(c *run.Call, v value.Value) any {
	c.ChargeTree(v)
	data, err := value.ToPlain(v)
	if err != nil {
		c.Abort("%v", err)
	}
	return data
}
