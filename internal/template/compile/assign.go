package compile

import (
	"fmt"
	"slices"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

const readOnly = "cannot change a watched resource or other data of the host: it is read-only, so change a copy"

func (c *compiler) assign(s *ir.Assign) stmt {
	typ, at := s.To.Info().Type, &s.To.Info().Pos
	if to, ok := s.To.(*ir.MapIndex); ok {
		return c.assignKey(to, s.From)
	}
	if index, ok := c.local(s.To); ok && typ.Kind != types.KindArray {
		return c.setSlot(index, s.From)
	}
	place, from := c.place(s.To), c.value(s.From)
	return func(f *frame) flow {
		to := place(f)
		v := from(f)
		if to.Frozen {
			f.fail(at, readOnly)
		}
		if typ.Kind == types.KindArray {
			overwrite(to.Load().(*value.Slice), v.(*value.Slice))
			return proceed
		}
		// Each struct on the path is replaced.
		inner := *to.Slot
		for _, i := range to.Path {
			fields := inner.(*value.Struct).Fields
			f.allocValues(len(fields), at)
			inner = fields[i]
		}
		to.Store(v)
		return proceed
	}
}

// overwrite assigns an array in place, so that slices of it and pointers into it see the change.
func overwrite(to, from *value.Slice) {
	for i, elem := range from.Elems {
		if to.Type.Elem.Kind == types.KindArray {
			overwrite(to.Elems[i].(*value.Slice), elem.(*value.Slice))
		} else {
			to.Elems[i] = elem
		}
	}
}

func (c *compiler) assignKey(to *ir.MapIndex, e ir.Expr) stmt {
	c.work += 2 * lookupWork
	x, key, from, at := c.operand(to.X), c.value(to.Key), c.value(e), &to.Pos
	return func(f *frame) flow {
		m, k, v := x.get(f).(*value.Map), key(f), from(f)
		switch {
		case m.IsNil():
			f.fail(at, "assignment to an entry in a nil map: make the map first")
		case m.Frozen():
			f.fail(at, readOnly)
		}
		f.setKey(m, k, v, at)
		return proceed
	}
}

// placeFn finds where something is stored. The pointer has no type.
type placeFn func(*frame) value.Pointer

func (c *compiler) place(e ir.Expr) placeFn {
	c.enter()
	defer c.leave()
	c.work += allocWork / 2
	switch e := e.(type) {
	case *ir.VarRef:
		v := c.variable(e.Var)
		if v.inCell {
			return func(f *frame) value.Pointer { return value.Pointer{Slot: v.cell(f)} }
		}
		return func(f *frame) value.Pointer { return value.Pointer{Slot: &f.slots[v.slot].v} }
	case *ir.GlobalRef:
		global := c.global(e)
		return func(f *frame) value.Pointer { return value.Pointer{Slot: global(f)} }
	case *ir.Deref:
		return c.pointee(e.X, &e.Pos)
	case *ir.Index:
		x, index := c.operand(e.X), c.int(e.Index)
		return func(f *frame) value.Pointer {
			list := x.get(f).(*value.Slice)
			return value.Pointer{Slot: &list.Elems[f.checkIndex(index(f), len(list.Elems), &e.Pos)], Frozen: list.Frozen}
		}
	case *ir.Field:
		return c.fieldPlace(e)
	}
	panic(fmt.Sprintf("compile: cannot store in %T", e))
}

func (c *compiler) pointee(pointer ir.Expr, at *run.Pos) placeFn {
	x := c.operand(pointer)
	return func(f *frame) value.Pointer {
		p := x.get(f).(*value.Pointer)
		if p.Slot == nil {
			f.nilPointer(p, step{kind: toPointee, at: at})
		}
		return *p
	}
}

func (c *compiler) fieldPlace(e *ir.Field) placeFn {
	c.work += 3 * allocWork
	var outer placeFn
	if e.X.Info().Type.Kind == types.KindPointer {
		outer = c.pointee(e.X, &e.Pos)
	} else {
		outer = c.place(e.X)
	}
	path := []int{e.Index}
	return func(f *frame) value.Pointer {
		p := outer(f)
		if p.Path == nil {
			p.Path = path
		} else {
			p.Path = slices.Concat(p.Path, path)
		}
		return p
	}
}

func (c *compiler) addr(e *ir.Addr) valueFn {
	c.work += allocWork
	place := c.place(e.X)
	return func(f *frame) value.Value {
		p := place(f)
		f.allocValues(len(p.Path), &e.Pos)
		p.Type = e.Type
		return &p
	}
}
