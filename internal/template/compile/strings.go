package compile

import (
	"fmt"
	"strings"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
)

func (c *compiler) string(e ir.Expr) stringFn {
	c.enter()
	defer c.leave()
	if constant, ok := constantOf(e); ok {
		s := asString(constant)
		return func(*frame) string { return s }
	}
	if !computesUnboxed(e) {
		x := c.operand(e)
		return func(f *frame) string { return asString(x.get(f)) }
	}
	switch e := e.(type) {
	case *ir.VarRef:
		index := c.variable(e.Var).slot
		return func(f *frame) string { return f.slots[index].s }
	case *ir.Call:
		c.work += allocWork
		call := c.call(e, textReturned)
		return func(f *frame) string { return call.run(f)[0].s }
	case *ir.Convert:
		return c.string(e.X)
	case *ir.Concat:
		return c.join(concatenated(nil, e), &e.Pos, func(parts []string) string { return strings.Join(parts, "") })
	case *ir.OwnLines:
		return c.join(e.Parts, &e.Pos, onOwnLines)
	case *ir.ToText:
		x := c.value(e.X)
		return func(f *frame) string {
			if v := x(f); v != nil {
				return f.text(v, &e.Pos)
			}
			return ""
		}
	case *ir.Slice:
		text, bounds := c.string(e.X), c.bounds(e)
		return func(f *frame) string {
			s := text(f)
			low, high, _ := bounds(f, len(s), len(s))
			return s[low:high]
		}
	}
	panic(fmt.Sprintf("compile: %T is no string expression", e))
}

// concatenated appends to list the operands of a concatenation, and of those within it.
func concatenated(list []ir.Expr, e ir.Expr) []ir.Expr {
	concat, ok := e.(*ir.Concat)
	if !ok {
		return append(list, e)
	}
	for _, part := range concat.Parts {
		list = concatenated(list, part)
	}
	return list
}

// join compiles an operation that makes one string of several, about as long as they are together.
func (c *compiler) join(operands []ir.Expr, at *run.Pos, combine func([]string) string) stringFn {
	c.work += allocWork + len(operands)
	parts := make([]stringFn, len(operands))
	for i, operand := range operands {
		parts[i] = c.string(operand)
	}
	return func(f *frame) string {
		m := f.m
		first, size := len(m.parts), 0
		for _, part := range parts {
			s := part(f)
			m.parts = append(m.parts, s)
			size += len(s)
		}
		m.AllocAt(size, at)
		joined := combine(m.parts[first:])
		m.parts = m.parts[:first]
		return joined
	}
}

// onOwnLines joins the outputs of snippets so that none shares a line with another, or with the text before them.
func onOwnLines(parts []string) string {
	joined := joinOnOwnLines(parts)
	if firstLineHasText(joined) {
		return "\n" + joined
	}
	return joined
}

// joinOnOwnLines joins by halves, as HAPTIC does: where a part is blank, the grouping decides where a break goes.
func joinOnOwnLines(parts []string) string {
	if len(parts) < 2 {
		return strings.Join(parts, "")
	}
	left, right := joinOnOwnLines(parts[:len(parts)/2]), joinOnOwnLines(parts[len(parts)/2:])
	if lastLine := left[strings.LastIndexByte(left, '\n')+1:]; firstLineHasText(lastLine) && firstLineHasText(right) {
		return left + "\n" + right
	}
	return left + right
}

func firstLineHasText(s string) bool {
	i := skipBlanks(s, 0)
	return i < len(s) && s[i] != '\n'
}

// skipBlanks gives the offset of the first byte from i on that is no space, tab or CR.
func skipBlanks(s string, i int) int {
	for i < len(s) && (s[i] == ' ' || s[i] == '\t' || s[i] == '\r') {
		i++
	}
	return i
}
