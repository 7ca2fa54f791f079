package incremental

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// Copy gives what a reader gets of an offered value: a read-only copy, as decoding its JSON would give it.
func Copy(t *run.Thread, v value.Value) (value.Value, error) { return copyValue(t, v, 0) }

func copyValue(t *run.Thread, v value.Value, depth int) (_ value.Value, err error) {
	const bytesPerValue, bytesPerStep = 64, 64
	t.Step(2)
	t.Alloc(bytesPerValue)
	if depth > value.MaxDepth {
		return nil, value.ErrTooDeep
	}
	switch v := value.Basic(v).(type) {
	case nil, bool:
		return v, nil
	case string:
		if t.Step(len(v) / bytesPerStep); !utf8.ValidString(v) {
			return nil, errors.New("a string in the value is not valid UTF-8")
		}
		return v, nil
	case float32:
		// JSON has the shortest digits that tell float32s apart.
		f, _ := strconv.ParseFloat(strconv.FormatFloat(float64(v), 'g', -1, 32), 64)
		return copyFloat(f)
	case float64:
		return copyFloat(v)
	}
	switch {
	case !value.Is(v, types.AnySlice) && !value.Is(v, types.AnyMap):
		n, isInt := value.AsInt(v)
		if isInt && n < 0 && value.TypeOf(v).IsUnsigned() {
			return float64(uint64(n)), nil
		}
		if isInt {
			return n, nil
		}
		return nil, fmt.Errorf("a %s cannot be published: use nil, booleans, numbers, strings, map[string]any and []any "+
			"(toSlice converts a list)", value.TypeOf(v))
	case value.IsNil(v):
		return nil, nil
	case value.Is(v, types.AnySlice):
		elems := slices.Clone(v.(*value.Slice).Elems)
		for i := 0; i < len(elems) && err == nil; i++ {
			elems[i], err = copyValue(t, elems[i], depth+1)
		}
		return &value.Slice{Type: types.AnySlice, Elems: elems, Frozen: true}, err
	}
	entries := v.(*value.Map).Entries()
	copied := value.NewMap(types.AnyMap, len(entries))
	for _, entry := range entries {
		if !utf8.ValidString(entry.Name) {
			return nil, errors.New("a key in the value is not valid UTF-8")
		}
		item, err := copyValue(t, entry.Value, depth+1)
		if err != nil {
			return nil, err
		}
		copied.Set(entry.Key, item)
	}
	return copied.Freeze(), nil
}

func copyFloat(f float64) (value.Value, error) {
	switch {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return nil, fmt.Errorf("%v cannot be published", f)
	case f == math.Trunc(f) && math.Abs(f) < math.MaxInt64:
		return int64(f), nil
	default:
		return f, nil
	}
}

// Decode reads valid JSON as a read-only value, in which a number without fraction or exponent is an int64.
func Decode(text []byte) value.Value {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var data any
	_ = decoder.Decode(&data)
	return value.FromPlain(withNumbers(data), value.Plain{Frozen: true})
}

func withNumbers(data any) any {
	switch data := data.(type) {
	case json.Number:
		if n, err := data.Int64(); err == nil {
			return n
		}
		f, _ := data.Float64()
		return f
	case []any:
		for i, item := range data {
			data[i] = withNumbers(item)
		}
	case map[string]any:
		for key, item := range data {
			data[key] = withNumbers(item)
		}
	}
	return data
}

// Equal compares two values that Copy gave.
func Equal(a, b value.Value) bool {
	switch a := a.(type) {
	case *value.Slice:
		b, ok := b.(*value.Slice)
		return ok && (a == b || slices.EqualFunc(a.Elems, b.Elems, Equal))
	case *value.Map:
		b, ok := b.(*value.Map)
		same := func(x, y value.Entry) bool { return x.Name == y.Name && Equal(x.Value, y.Value) }
		return ok && (a == b || slices.EqualFunc(a.Entries(), b.Entries(), same))
	}
	return a == b
}
