package compile

import (
	"slices"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// intBuiltin compiles len, cap and copy.
func (c *compiler) intBuiltin(e *ir.Builtin) intFn {
	kind := e.Args[0].Info().Type.Kind
	if kind == types.KindString {
		x := c.string(e.Args[0])
		return func(f *frame) int64 { return int64(len(x(f))) }
	}
	x := c.operand(e.Args[0])
	switch {
	case kind == types.KindMap:
		return func(f *frame) int64 { return int64(x.get(f).(*value.Map).Len()) }
	case e.Name == ir.Len:
		return func(f *frame) int64 { return int64(len(x.get(f).(*value.Slice).Elems)) }
	case e.Name == ir.Cap:
		return func(f *frame) int64 { return int64(capacityOf(x.get(f).(*value.Slice))) }
	}
	y := c.operand(e.Args[1])
	return func(f *frame) int64 {
		to, from := x.get(f).(*value.Slice), y.get(f).(*value.Slice)
		elems := f.elementsOf(from, min(len(to.Elems), len(from.Elems)), &e.Pos)
		if to.Frozen && len(elems) > 0 {
			f.fail(&e.Pos, readOnly)
		}
		return int64(copy(to.Elems, elems))
	}
}

// elementsOf gives the first n elements of list, to be stored elsewhere.
func (f *frame) elementsOf(list *value.Slice, n int, at *run.Pos) []value.Value {
	f.scan(n*valueSize, at)
	elems := list.Elems[:n]
	if list.Type.Elem.HasArray() {
		elems = slices.Clone(elems)
		for i, elem := range elems {
			elems[i] = f.copyOf(list.Type.Elem, elem, at)
		}
	}
	return elems
}

func (c *compiler) builtin(e *ir.Builtin) valueFn {
	switch e.Name {
	case ir.Append, ir.AppendSlice:
		return c.appendCall(e)
	case ir.Delete:
		return c.deleteCall(e)
	case ir.Clear:
		return c.clearCall(e)
	case ir.Make:
		return c.makeCall(e)
	case ir.Panic:
		return c.panicCall(e)
	case ir.Recover:
		return recoverValue
	default:
		x := c.value(e.Args[0])
		return func(f *frame) value.Value {
			err, ok := x(f).(error)
			if !ok {
				f.fail(&e.Pos, "cannot call Error: the error is nil")
			}
			return err.Error()
		}
	}
}

func (c *compiler) appendCall(e *ir.Builtin) valueFn {
	c.work += 2 * allocWork
	operands := make([]operand, len(e.Args))
	for i, arg := range e.Args {
		operands[i] = c.operand(arg)
	}
	return func(f *frame) value.Value {
		list := operands[0].get(f).(*value.Slice)
		added := make([]value.Value, 0, 4)
		for i := 1; i < len(operands); i++ {
			added = append(added, operands[i].get(f))
		}
		if e.Name == ir.AppendSlice {
			from := added[0].(*value.Slice)
			added = f.elementsOf(from, len(from.Elems), &e.Pos)
		}
		if len(added) == 0 {
			return list
		}
		elems := list.Elems
		if need := len(elems) + len(added); need > capacityOf(list) {
			// Doubling is what Go does for the small slices whose sharing a template could notice.
			room := max(need, 2*capacityOf(list))
			f.allocValues(room, &e.Pos)
			elems = append(make([]value.Value, 0, room), f.elementsOf(list, len(elems), &e.Pos)...)
		}
		f.allocValues(0, &e.Pos)
		return &value.Slice{Type: e.Type, Elems: append(elems, added...)}
	}
}

func (c *compiler) deleteCall(e *ir.Builtin) valueFn {
	c.work += 3 * lookupWork
	x, key := c.operand(e.Args[0]), c.operand(e.Args[1])
	return func(f *frame) value.Value {
		m, k := x.get(f).(*value.Map), key.get(f)
		if m.Frozen() {
			f.fail(&e.Pos, readOnly)
		}
		f.checkKey(m, k, &e.Pos)
		m.Delete(k)
		return nil
	}
}

func (c *compiler) clearCall(e *ir.Builtin) valueFn {
	x := c.operand(e.Args[0])
	return func(f *frame) value.Value {
		switch v := x.get(f).(type) {
		case *value.Map:
			if v.Frozen() {
				f.fail(&e.Pos, readOnly)
			}
			v.Clear()
		case *value.Slice:
			if v.Frozen && len(v.Elems) > 0 {
				f.fail(&e.Pos, readOnly)
			}
			f.m.StepAt(len(v.Elems)/2, &e.Pos)
			clear(v.Elems)
			f.fillZeros(v.Type.Elem, v.Elems, &e.Pos)
		}
		return nil
	}
}

func (c *compiler) makeCall(e *ir.Builtin) valueFn {
	c.work += 2 * allocWork
	sizes := make([]intFn, len(e.Args))
	for i, arg := range e.Args {
		sizes[i] = c.int(arg)
	}
	return func(f *frame) value.Value {
		var length, capacity int
		for i, size := range sizes {
			if capacity = int(size(f)); i == 0 {
				length = capacity
			}
		}
		if e.Type.Kind == types.KindMap {
			// The size is only a hint, and entries are charged as they come.
			f.m.AllocAt(entrySize, &e.Pos)
			return value.NewMap(e.Type, 0)
		}
		if length < 0 || capacity < length {
			f.fail(&e.Pos, "make: length %d and capacity %d are out of range", length, capacity)
		}
		f.allocValues(capacity, &e.Pos)
		elems := make([]value.Value, length, capacity)
		f.fillZeros(e.Type.Elem, elems, &e.Pos)
		return &value.Slice{Type: e.Type, Elems: elems}
	}
}
