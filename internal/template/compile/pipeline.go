package compile

import (
	"slices"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

// A stage is a call of a host function with a shortcut, whose arguments are constants but for the first.
type stage struct {
	run.Shortcut
	call      *ir.HostCall
	constants []value.Value
}

func stageOf(e ir.Expr) (s stage, ok bool) {
	s.call, ok = e.(*ir.HostCall)
	if !ok || s.call.Func.Shortcut == nil || s.call.Spread {
		return s, false
	}
	for _, arg := range s.call.Args[1:] {
		constant, ok := constantOf(arg)
		if !ok {
			return s, false
		}
		s.constants = append(s.constants, constant)
	}
	shortcut := s.call.Func.Shortcut(s.constants)
	if shortcut == nil {
		return s, false
	}
	s.Shortcut = *shortcut
	return s, true
}

// pipeline compiles a row of stages, such as `x | dig("a") | fallback("") | tostring()`, into one closure.
// It gives nil when e does not end in a stage.
func (c *compiler) pipeline(e ir.Expr) valueFn {
	var stages []stage
	first := c.args
	for s, ok := stageOf(e); ok; s, ok = stageOf(e) {
		stages, e = append(stages, s), unboxing(s.call.Args[0])
		c.fn.args = max(c.fn.args, first+len(s.call.Args))
		c.work += callWork + 2*len(s.call.Args)
	}
	if stages == nil {
		return nil
	}
	slices.Reverse(stages)
	start := c.operand(e)
	return func(f *frame) value.Value {
		v := start.get(f)
		for i := range stages {
			s, result, ordinary := &stages[i], v, true
			if s.Path != nil {
				result, ordinary = value.Dig(v, s.Path)
			}
			if result == nil {
				result = s.Otherwise
			}
			if _, isString := result.(string); !ordinary || s.Text && !isString {
				result = s.run(f, first, v)
			}
			v = result
		}
		return v
	}
}

// run makes the whole call, with its arguments from a position of the frame's on.
func (s *stage) run(f *frame, first int, v value.Value) value.Value {
	call := &f.call
	call.Args = append(append(f.args[first:first], v), s.constants...)
	call.Func, call.Receiver, call.Result = s.call.Func, nil, firstResult(s.call.Type)
	f.m.At = &s.call.Pos
	return call.Func.Body(call)
}
