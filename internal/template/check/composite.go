package check

import (
	"haplab/internal/base/spell"
	"haplab/internal/template/ir"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// composite checks a literal. implied is its type when that is left out inside another literal.
func (c *checker) composite(e *syntax.CompositeLit, implied *types.Type) operand {
	t := implied
	if array, ok := e.Type.(*syntax.ArrayType); ok && array.Len == nil {
		elem := c.typeExpr(array.Elem)
		elems := c.listElements(e, elem, unknown)
		return valueOf(&ir.ListLit{Node: c.node(e, c.arrayOf(e, len(elems), elem)), Elems: elems})
	}
	switch {
	case e.Type != nil:
		t = c.typeExpr(e.Type)
	case t == nil:
		t = c.invalid(e, "the literal has no type").typ
	case t.Kind == types.KindPointer:
		return valueOf(&ir.New{Node: c.node(e, t), X: c.code(c.composite(e, t.Elem))})
	}
	node := c.node(e, t)
	switch t.Kind {
	case types.KindStruct:
		return valueOf(&ir.StructLit{Node: node, Fields: c.structFields(e, t)})
	case types.KindSlice:
		return valueOf(&ir.ListLit{Node: node, Elems: c.listElements(e, t.Elem, unknown)})
	case types.KindArray:
		c.charge(e, t.Len/64)
		elems := make([]ir.Expr, t.Len)
		copy(elems, c.listElements(e, t.Elem, t.Len))
		return valueOf(&ir.ListLit{Node: node, Elems: elems})
	case types.KindMap:
		return valueOf(c.mapLiteral(e, node))
	case types.KindInvalid:
	default:
		c.errorf(e, "there is no literal of type %s", t)
	}
	c.skim(e.Elems)
	return invalidOperand()
}

// part checks an element, key or value of a literal.
func (c *checker) part(e syntax.Expr, t *types.Type) ir.Expr {
	if inner, ok := e.(*syntax.CompositeLit); ok && inner.Type == nil {
		c.enter(e)
		defer c.leave()
		return c.code(c.composite(inner, t))
	}
	return c.assign(c.value(e), t, "in a literal")
}

func (c *checker) listElements(e *syntax.CompositeLit, elem *types.Type, length int) []ir.Expr {
	if length == unknown {
		length = types.MaxCells
	}
	var elems []ir.Expr
	next := 0
	for _, item := range e.Elems {
		if pair, ok := item.(*syntax.KeyValue); ok {
			key := c.value(pair.Key)
			if _, n := c.size(key, "an index"); n != unknown {
				next = n
			} else if key.code != nil {
				c.errorf(pair.Key, "an index in a literal must be a constant")
			}
			item = pair.Value
		}
		code := c.part(item, elem)
		if next >= length {
			c.errorf(item, "index %d is out of range for length %d", next, length)
			continue
		}
		if next >= len(elems) {
			c.charge(item, (next-len(elems))/64)
			elems = append(elems, make([]ir.Expr, next+1-len(elems))...)
		}
		if elems[next] != nil {
			c.errorf(item, "index %d is given twice", next)
		}
		elems[next] = code
		next++
	}
	return elems
}

func (c *checker) mapLiteral(e *syntax.CompositeLit, node ir.Node) ir.Expr {
	literal := &ir.MapLit{Node: node}
	seen := constantSet{}
	for _, item := range e.Elems {
		pair, ok := item.(*syntax.KeyValue)
		if !ok {
			c.skim([]syntax.Expr{item})
			c.errorf(item, "an element of a map literal is written key: value")
			continue
		}
		key := c.part(pair.Key, node.Type.Key)
		if seen.repeats(key) {
			c.errorf(pair.Key, "the key %s is given twice", c.text(pair.Key))
		}
		literal.Keys = append(literal.Keys, key)
		literal.Values = append(literal.Values, c.part(pair.Value, node.Type.Elem))
	}
	return literal
}

// constantSet finds repeated constants among map keys or the cases of a switch.
type constantSet map[string]bool

func (s constantSet) repeats(code ir.Expr) bool {
	if box, ok := code.(*ir.Convert); ok {
		code = box.X
	}
	k, ok := code.(*ir.Const)
	if !ok {
		return false
	}
	key := value.HashKey(k.Value)
	repeated := s[key]
	s[key] = true
	return repeated
}

func (c *checker) structFields(e *syntax.CompositeLit, t *types.Type) []ir.Expr {
	fields := make([]ir.Expr, len(t.Fields))
	if len(e.Elems) == 0 {
		return fields
	}
	_, keyed := e.Elems[0].(*syntax.KeyValue)
	if !keyed && len(e.Elems) != len(fields) {
		c.errorf(e, "%s has %d fields, and the literal gives %d", t, len(fields), len(e.Elems))
	}
	for i, item := range e.Elems {
		pair, isPair := item.(*syntax.KeyValue)
		switch {
		case isPair != keyed:
			c.errorf(item, "a struct literal names all its fields or none")
			i = -1
		case isPair:
			i, item = c.keyedField(pair.Key, t), pair.Value
		}
		if i < 0 || i >= len(fields) {
			c.skim([]syntax.Expr{item})
			continue
		}
		switch f := &t.Fields[i]; {
		case fields[i] != nil:
			c.errorf(item, "the field %s is given twice", f.Name)
		case c.isPrivate(f):
			c.errorf(item, "the lower-case field %s is private to %q", f.Name, f.File)
		}
		fields[i] = c.assign(c.value(item), t.Fields[i].Type, "in the field "+t.Fields[i].Name)
	}
	return fields
}

func (c *checker) keyedField(key syntax.Expr, t *types.Type) int {
	id, ok := key.(*syntax.Ident)
	if !ok {
		c.errorf(key, "%s is not a field name", c.text(key))
		return -1
	}
	i := t.FieldIndex(id.Name)
	if i >= 0 && t.Fields[i].Name == id.Name {
		return i
	}
	if i >= 0 {
		c.misspelt(id, t.Fields[i].Name, "the JSON name %s works only after a dot, not in a literal", id.Name)
	} else {
		near := spell.Nearest(id.Name, names(c.members(operand{typ: t}, true)))
		c.misspelt(id, near, "%s has no field %s", t, id.Name)
	}
	return -1
}
