package compile

import (
	"fmt"
	"strconv"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// piece is one thing to write. Which field is set says what it is.
type piece struct {
	kind   pieceKind
	writer int32
	at     *run.Pos
	text   string
	slot   int
	string stringFn
	int    intFn
	value  valueFn
	call   *call
}

type pieceKind uint8

const (
	literalPiece pieceKind = iota
	slotPiece              // a string variable
	stringPiece
	intPiece
	valuePiece
	callPiece // writes in place if the callee is a macro or file
)

func isWrite(s ir.Stmt) bool {
	switch s.(type) {
	case *ir.Text, *ir.Show:
		return true
	}
	return false
}

// writes compiles a row of texts and shows into one statement.
func (c *compiler) writes(list []ir.Stmt) stmt {
	var pieces []piece
	for _, s := range list {
		switch s := s.(type) {
		case *ir.Text:
			pieces = append(pieces, piece{kind: literalPiece, text: s.Text, at: &s.Pos, writer: c.writer(s.Pos, true)})
		case *ir.Show:
			at := &s.X.Info().Pos
			writer := c.writer(*at, false)
			for _, part := range concatenated(nil, s.X) {
				p := c.piece(part)
				p.at, p.writer = at, writer
				pieces = append(pieces, p)
			}
		}
	}
	c.work += 2 * len(pieces)
	return func(f *frame) flow {
		m := f.m
		for i := range pieces {
			p := &pieces[i]
			text, captured := p.text, 0
			if m.origins != nil {
				captured = len(m.origins.captured)
			}
			switch p.kind {
			case literalPiece:
			case slotPiece:
				text = f.slots[p.slot].s
			case stringPiece:
				text = p.string(f)
			case intPiece:
				f.writeInt(p, p.int(f))
				continue
			case valuePiece:
				v := p.value(f)
				var ok bool
				if text, ok = v.(string); !ok {
					text = f.shown(v, p.at)
				}
			case callPiece:
				if results := p.call.run(f); results != nil {
					text = results[0].s
				}
			}
			if text == "" {
				continue
			}
			if m.origins != nil {
				f.markWrite(p, text, captured)
			}
			if len(text) > cap(m.out)-len(m.out) {
				m.grow(len(text), p.at)
			}
			m.out = append(m.out, text...)
		}
		return proceed
	}
}

func (c *compiler) piece(e ir.Expr) piece {
	typ := e.Info().Type
	if constant, ok := constantOf(e); ok {
		if text, ok := value.Shown(constant); ok {
			return piece{kind: literalPiece, text: text}
		}
	}
	call, isCall := e.(*ir.Call)
	switch {
	case typ.Kind == types.KindTuple:
		return piece{kind: valuePiece, value: c.valueUnlessError(e)}
	case typ.Kind == types.KindString && isCall:
		return piece{kind: callPiece, call: c.call(call, textShown)}
	case typ.Kind == types.KindString && computesUnboxed(e):
		if index, ok := c.local(e); ok {
			return piece{kind: slotPiece, slot: index}
		}
		return piece{kind: stringPiece, string: c.string(e)}
	case typ.IsInteger() && !typ.IsUnsigned() && !typ.IsDefined():
		c.work += lookupWork
		return piece{kind: intPiece, int: c.int(e)}
	}
	return piece{kind: valuePiece, value: c.value(e)}
}

// valueUnlessError compiles a call with a value and an error, which shows as nothing if it fails.
func (c *compiler) valueUnlessError(e ir.Expr) valueFn {
	c.enter()
	defer c.leave()
	x := c.value(e)
	return func(f *frame) value.Value {
		if results := x(f).(value.Tuple); results[1] == nil {
			return results[0]
		}
		return nil
	}
}

func (f *frame) shown(v value.Value, at *run.Pos) string {
	text, ok := value.Shown(v)
	if !ok {
		f.fail(at, "cannot show a value of type %s: use join or toJSON, or range over it", value.TypeOf(v))
	}
	f.m.StepAt(allocWork/workPerStep+len(text)/workPerStep, at)
	return text
}

func (f *frame) writeInt(p *piece, n int64) {
	const longest = len("-9223372036854775808")
	m := f.m
	if m.origins != nil {
		f.mark(p.writer)
	}
	if cap(m.out)-len(m.out) < longest {
		m.grow(len(strconv.FormatInt(n, 10)), p.at)
	}
	m.out = strconv.AppendInt(m.out, n, 10)
}

// grow makes room for n more bytes. The buffer never has more room than the limit, so only this has to check it.
func (m *machine) grow(n int, at *run.Pos) {
	const smallest = 4096
	need, limit := len(m.out)+n, m.outputLimit()
	if need > limit {
		m.At = at
		m.Stop(fmt.Sprintf("the output limit of %s was reached", run.Bytes(int64(limit))))
	}
	if need > cap(m.out) {
		m.out = append(make([]byte, 0, min(max(2*cap(m.out), need, smallest), limit)), m.out...)
	}
}

// capture runs a reserved frame, and gives what it wrote in place of leaving that in the output.
func (m *machine) capture(f *frame, from *site) string {
	start := len(m.out)
	f.captures = start
	m.run(f, from)
	m.AllocAt(len(m.out)-start, &from.pos)
	text := string(m.out[start:])
	if m.origins != nil {
		m.remember(f.fn, text, start)
	}
	m.truncate(start)
	return text
}

// truncate drops the output from an offset on.
func (m *machine) truncate(offset int) {
	m.out = m.out[:offset]
	if o := m.origins; o != nil {
		o.marks = o.marks[:o.firstMark(offset)]
	}
}
