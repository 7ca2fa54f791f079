package compile

import (
	"slices"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// operand is a boxed expression in the form that most are: a variable or constant, and a path of fields, pointers and
// constant indexes from there. Reading it takes one direct call in place of a closure for each node.
type operand struct {
	eval     valueFn // the start of the path, unless that is a slot or a constant
	slot     int     // or -1
	constant value.Value
	path     []step
}

// step leads from a value to a part of it.
type step struct {
	kind  stepKind
	index int
	at    *run.Pos
}

type stepKind uint8

const (
	toField stepKind = iota
	toFieldOfPointee
	toPointee
	toElement
)

// lastStep splits e into the expression that it selects from and the step, if it is one that a path can take.
func lastStep(e ir.Expr) (ir.Expr, step, bool) {
	switch e := e.(type) {
	case *ir.Field:
		if e.X.Info().Type.Kind == types.KindPointer {
			return e.X, step{toFieldOfPointee, e.Index, &e.Pos}, true
		}
		return e.X, step{toField, e.Index, &e.Pos}, true
	case *ir.Deref:
		return e.X, step{toPointee, 0, &e.Pos}, true
	case *ir.Index:
		if index, ok := constantOf(e.Index); ok && e.X.Info().Type.Kind != types.KindString {
			return e.X, step{toElement, int(asInt(index)), &e.Pos}, true
		}
	}
	return e, step{}, false
}

func (c *compiler) operand(e ir.Expr) operand {
	c.enter()
	defer c.leave()
	o := operand{slot: -1}
	e, last, ok := lastStep(unboxing(e))
	for ; ok; e, last, ok = lastStep(e) {
		o.path = append(o.path, last)
	}
	slices.Reverse(o.path)
	c.work += len(o.path) / 2
	if constant, ok := constantOf(e); ok {
		o.constant = constant
	} else if index, ok := c.local(e); ok && !e.Info().Type.IsScalar() {
		o.slot = index
	} else {
		o.eval = c.value(e)
	}
	return o
}

// get is where a render spends most of its time. It returns after each failure, which never happens, because the loop
// then has no call that its variables must outlive, and keeps them in registers.
func (o *operand) get(f *frame) value.Value {
	var v value.Value
	switch {
	case o.slot >= 0:
		v = f.slots[o.slot].v
	case o.eval != nil:
		v = o.eval(f)
	default:
		v = o.constant
	}
	for _, s := range o.path {
		if s.kind != toField {
			if s.kind == toElement {
				elems := v.(*value.Slice).Elems
				if uint(s.index) >= uint(len(elems)) {
					f.outOfRange(int64(s.index), len(elems), s.at)
					return nil
				}
				v = elems[s.index]
				continue
			}
			p := v.(*value.Pointer)
			if p.Slot == nil {
				f.nilPointer(p, s)
				return nil
			}
			if v = p.Load(); s.kind == toPointee {
				continue
			}
		}
		v = v.(*value.Struct).Fields[s.index]
	}
	return v
}

func (f *frame) nilPointer(p *value.Pointer, s step) {
	if s.kind == toPointee {
		f.fail(s.at, "nil pointer dereference: the %s is nil", p.Type)
	}
	field := &p.Type.Elem.Fields[s.index]
	name := field.Name
	if field.JSON != "" && field.JSON != "-" {
		name = field.JSON
	}
	f.fail(s.at, "nil pointer dereference: cannot read %s, as the value before the dot is nil", name)
}
