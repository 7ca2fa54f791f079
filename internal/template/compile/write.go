package compile

import (
	"fmt"
	"strconv"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// piece is literal text, then maybe one value. Its kind says which field gives that.
type piece struct {
	text string
	kind pieceKind

	operand operand
	string  stringFn
	int     intFn
	call    *call

	textWriter, valueWriter int32
	textAt, at              *run.Pos
}

type pieceKind uint8

const (
	noValue pieceKind = iota
	boxedPiece
	stringPiece
	intPiece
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
			pieces = append(pieces, piece{text: s.Text, textAt: &s.Pos, textWriter: c.writer(s.Pos, true)})
		case *ir.Show:
			at := &s.X.Info().Pos
			writer := c.writer(*at, false)
			for _, part := range concatenated(nil, s.X) {
				if len(pieces) == 0 || pieces[len(pieces)-1].kind != noValue {
					pieces = append(pieces, piece{})
				}
				p := &pieces[len(pieces)-1]
				p.at, p.valueWriter = at, writer
				c.setValue(p, part)
			}
		}
	}
	c.work += 3 * len(pieces)
	return func(f *frame) flow {
		m := f.m
		for i := range pieces {
			p := &pieces[i]
			captured := 0
			if m.origins != nil {
				captured = f.markText(p)
			}
			m.write(p.text, p.textAt)
			var text string
			switch p.kind {
			case noValue:
				continue
			case boxedPiece:
				v := p.operand.get(f)
				var ok bool
				if text, ok = v.(string); !ok {
					f.writeValue(p, v, captured)
					continue
				}
			case stringPiece:
				text = p.string(f)
			case intPiece:
				f.writeInt(p, p.int(f))
				continue
			case callPiece:
				if results := p.call.run(f); results != nil {
					text = results[0].s
				}
			}
			if m.origins != nil && text != "" {
				f.markString(p, text, captured)
			}
			m.write(text, p.at)
		}
		return proceed
	}
}

func (c *compiler) setValue(p *piece, e ir.Expr) {
	typ := e.Info().Type
	call, isCall := e.(*ir.Call)
	switch {
	case typ.Kind == types.KindTuple:
		p.kind, p.operand = boxedPiece, operand{slot: -1, eval: c.valueUnlessError(e)}
	case typ.Kind == types.KindString && isCall:
		p.kind, p.call = callPiece, c.call(call, textShown)
	case typ.Kind == types.KindString && computesUnboxed(e):
		p.kind, p.string = stringPiece, c.string(e)
	case typ.IsInteger() && !typ.IsUnsigned() && !typ.IsDefined():
		c.work += lookupWork
		p.kind, p.int = intPiece, c.int(e)
	default:
		c.work += lookupWork
		p.kind, p.operand = boxedPiece, c.operand(e)
	}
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

func (m *machine) write(text string, at *run.Pos) {
	if len(text) > cap(m.out)-len(m.out) {
		m.grow(len(text), at)
	}
	m.out = append(m.out, text...)
}

// writeValue writes anything but a plain string.
func (f *frame) writeValue(p *piece, v value.Value, captured int) {
	// The numbers of watched objects are int64, and behind a pointer where they are optional.
	number := v
	if pointer, ok := v.(*value.Pointer); ok && pointer.Slot != nil && pointer.Type.Elem.Kind == types.KindInt64 {
		number = pointer.Load()
	}
	if n, ok := number.(int64); ok {
		f.writeInt(p, n)
		return
	}
	text, ok := value.Shown(v)
	if !ok {
		f.fail(p.at, "cannot show a value of type %s: use join or toJSON, or range over it", value.TypeOf(v))
	}
	f.m.StepAt((allocWork+len(text))/workPerStep, p.at)
	if f.m.origins != nil && text != "" {
		f.markString(p, text, captured)
	}
	f.m.write(text, p.at)
}

func (f *frame) writeInt(p *piece, n int64) {
	const longest = len("-9223372036854775808")
	m := f.m
	if m.origins != nil {
		f.mark(p.valueWriter)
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
