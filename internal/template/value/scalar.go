package value

import "haplab/internal/template/types"

func scalarType(v Value) *types.Type {
	switch v.(type) {
	case string:
		return types.String
	case bool:
		return types.Bool
	case int:
		return types.Int
	case int64:
		return types.Int64
	case float64:
		return types.Float64
	case int8:
		return types.Int8
	case int16:
		return types.Int16
	case int32:
		return types.Int32
	case uint:
		return types.Uint
	case uint8:
		return types.Uint8
	case uint16:
		return types.Uint16
	case uint32:
		return types.Uint32
	case uint64:
		return types.Uint64
	case uintptr:
		return types.Uintptr
	case float32:
		return types.Float32
	case error:
		return types.Error
	}
	return types.Invalid
}

// Define gives the predeclared scalar v the type t, whose underlying type it has.
func Define(t *types.Type, v Value) Value {
	if t.IsDefined() {
		return Named{Type: t, Value: v}
	}
	return v
}

// Basic returns v without its defined type, if it is a scalar that has one.
func Basic(v Value) Value {
	if n, ok := v.(Named); ok {
		return n.Value
	}
	return v
}

// FromInt converts n to the numeric type t, wrapping as Go does.
func FromInt(t *types.Type, n int64) Value {
	var v Value
	switch t.Kind {
	case types.KindInt:
		v = int(n)
	case types.KindInt8:
		v = int8(n)
	case types.KindInt16:
		v = int16(n)
	case types.KindInt32:
		v = int32(n)
	case types.KindUint:
		v = uint(n)
	case types.KindUint8:
		v = uint8(n)
	case types.KindUint16:
		v = uint16(n)
	case types.KindUint32:
		v = uint32(n)
	case types.KindUint64:
		v = uint64(n)
	case types.KindUintptr:
		v = uintptr(n)
	case types.KindFloat32:
		v = float32(n)
	case types.KindFloat64:
		v = float64(n)
	default:
		v = n
	}
	return Define(t, v)
}

// FromFloat converts f to the numeric type t, cutting towards zero for an integer.
func FromFloat(t *types.Type, f float64) Value {
	switch {
	case t.Kind == types.KindFloat32:
		return Define(t, float32(f))
	case t.Kind == types.KindFloat64:
		return Define(t, f)
	case t.IsUnsigned() && f >= 1<<63:
		return FromInt(t, int64(uint64(f)))
	}
	return FromInt(t, int64(f))
}

// AsInt returns the bits of a value of any integer type.
func AsInt(v Value) (int64, bool) {
	switch v := v.(type) {
	case int:
		return int64(v), true
	case int64:
		return v, true
	case int8:
		return int64(v), true
	case int16:
		return int64(v), true
	case int32:
		return int64(v), true
	case uint:
		return int64(v), true
	case uint8:
		return int64(v), true
	case uint16:
		return int64(v), true
	case uint32:
		return int64(v), true
	case uint64:
		return int64(v), true
	case uintptr:
		return int64(v), true
	case Named:
		return AsInt(v.Value)
	}
	return 0, false
}

// AsFloat returns a value of any numeric type as a float64.
func AsFloat(v Value) (float64, bool) {
	switch v := Basic(v).(type) {
	case float64:
		return v, true
	case float32:
		return float64(v), true
	}
	n, ok := AsInt(v)
	if n < 0 && TypeOf(v).IsUnsigned() {
		return float64(uint64(n)), true
	}
	return float64(n), ok
}

// AsString returns a value of any string type.
func AsString(v Value) (string, bool) {
	s, ok := Basic(v).(string)
	return s, ok
}
