package value

import "errors"

// MaxDepth is how deeply a value may be nested and still be walked.
const MaxDepth = 256

// The reasons for which a value cannot be walked.
var (
	ErrTooDeep  = errors.New("the value contains itself, or is nested more than 256 levels deep")
	ErrTooLarge = errors.New("the value is too large")
)

// nodeWeight is what one value costs, in bytes, besides its text.
const nodeWeight = 16

// freeName is how much of a field's name is not counted. Most fields of an object are empty and never written, so
// only a name that could multiply the text has a weight.
const freeName = 64

// Weigh estimates the bytes that v takes when written out, counting a shared part each time it is reached.
// It gives up as soon as that passes limit.
func Weigh(v Value, limit int64) (int64, error) {
	s := scale{left: limit}
	s.add(v, 0)
	return limit - s.left, s.err
}

// WeighWithTypes is Weigh for a form that names the type of each part, as %#v does.
func WeighWithTypes(v Value, limit int64) (int64, error) {
	s := scale{left: limit, withTypes: true}
	s.add(v, 0)
	return limit - s.left, s.err
}

type scale struct {
	left      int64
	withTypes bool
	err       error
}

func (s *scale) add(v Value, depth int) {
	switch s.left -= nodeWeight; {
	case s.err != nil:
		return
	case depth > MaxDepth:
		s.err = ErrTooDeep
		return
	case s.withTypes:
		s.left -= int64(len(GoTypeName(v)))
	}
	switch v := Basic(v).(type) {
	case string:
		s.left -= int64(len(v))
	case *Pointer:
		if v.Slot != nil {
			s.add(v.Load(), depth+1)
		}
	case *Map:
		for _, e := range v.Entries() {
			s.add(e.Key, depth+1)
			s.add(e.Value, depth+1)
		}
	case *Struct:
		for i, field := range v.Fields {
			declared := &v.Type.Fields[i]
			s.left -= int64(max(len(declared.Name), len(declared.JSON), len(declared.Tag), freeName) - freeName)
			s.add(field, depth+1)
		}
	default:
		for _, part := range parts(v) {
			s.add(part, depth+1)
		}
	}
	if s.left < 0 && s.err == nil {
		s.err = ErrTooLarge
	}
}
