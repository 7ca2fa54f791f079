package check

import (
	"reflect"
	"slices"
	"strings"

	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

// typeExpr checks what is written where a type is expected. There, a selector that denotes a value stands for its type.
func (c *checker) typeExpr(e syntax.Expr) *types.Type {
	if star, ok := syntax.Unparen(e).(*syntax.Unary); ok && star.Op == syntax.Mul {
		c.enter(e)
		defer c.leave()
		return c.derived(e, c.typeExpr(star.X), types.PointerTo)
	}
	x := c.expr(e)
	if x.mode == typeMode || x.bad() {
		return x.typ
	}
	if _, ok := syntax.Unparen(e).(*syntax.Selector); ok {
		return c.single(x).typ
	}
	return c.invalid(e, "%s is not a type", c.text(e)).typ
}

// derived builds a type from elem, unless that is invalid.
func (c *checker) derived(at syntax.Node, elem *types.Type, build func(*types.Type) *types.Type) *types.Type {
	if elem == types.Invalid {
		return elem
	}
	return c.withinBounds(at, build(elem))
}

func (c *checker) withinBounds(at syntax.Node, t *types.Type) *types.Type {
	switch {
	case t.Cells() >= types.MaxCells:
		return c.invalid(at, "the type is too large: the limit is %d values", types.MaxCells).typ
	case t.Depth() > c.files.Nesting():
		return c.invalid(at, "the type is nested more than %d levels deep", c.files.Nesting()).typ
	}
	return t
}

func (c *checker) typeLiteral(e syntax.Expr) *types.Type {
	switch e := e.(type) {
	case *syntax.SliceType:
		return c.derived(e, c.typeExpr(e.Elem), types.SliceOf)
	case *syntax.ArrayType:
		return c.arrayType(e)
	case *syntax.MapType:
		key, elem := c.typeExpr(e.Key), c.typeExpr(e.Value)
		if !key.IsComparable() {
			key = c.invalid(e.Key, "%s cannot be a map's key: it cannot be compared", key).typ
		}
		if key == types.Invalid {
			return key
		}
		return c.derived(e, elem, func(elem *types.Type) *types.Type { return types.MapOf(key, elem) })
	case *syntax.StructType:
		return c.structType(e)
	case *syntax.FuncType:
		return c.withinBounds(e, c.funcType(e))
	}
	return types.Any
}

func (c *checker) arrayType(e *syntax.ArrayType) *types.Type {
	elem := c.typeExpr(e.Elem)
	if e.Len == nil {
		return c.invalid(e, "[...] is allowed only in an array literal").typ
	}
	length := c.value(e.Len)
	_, n := c.size(length, "an array's length")
	if n == unknown {
		if length.code != nil {
			c.errorf(e.Len, "an array's length must be a constant")
		}
		return types.Invalid
	}
	return c.arrayOf(e, n, elem)
}

func (c *checker) arrayOf(at syntax.Node, n int, elem *types.Type) *types.Type {
	return c.derived(at, elem, func(elem *types.Type) *types.Type { return types.ArrayOf(n, elem) })
}

func (c *checker) structType(e *syntax.StructType) *types.Type {
	var fields []types.Field
	seen, valid := map[string]bool{}, true
	for _, group := range e.Fields {
		field := types.Field{Type: c.typeExpr(group.Type), Embedded: len(group.Names) == 0}
		valid = valid && field.Type != types.Invalid
		if group.Tag != nil {
			field.Tag = group.Tag.Value
			parts := strings.Split(reflect.StructTag(field.Tag).Get("json"), ",")
			field.JSON, field.OmitEmpty = parts[0], slices.Contains(parts[1:], "omitempty")
		}
		ids := group.Names
		if field.Embedded {
			ids = []*syntax.Ident{embeddedName(group.Type)}
		}
		for _, id := range ids {
			if seen[id.Name] && id.Name != "_" {
				c.errorf(id, "the field %s is declared twice", id.Name)
			}
			seen[id.Name] = true
			if field.Name, field.File = id.Name, ""; !isExported(id.Name) {
				field.File = c.unit.name
			}
			fields = append(fields, field)
		}
	}
	if !valid {
		return types.Invalid
	}
	return c.withinBounds(e, types.StructOf(fields))
}

func embeddedName(e syntax.Expr) *syntax.Ident {
	switch e := e.(type) {
	case *syntax.Ident:
		return e
	case *syntax.Selector:
		return e.Sel
	case *syntax.Unary:
		return embeddedName(e.X)
	}
	return &syntax.Ident{Span: syntax.Span{From: e.Pos(), To: e.End()}, Name: "_"}
}

// funcType keeps an invalid parameter or result in its place, so that the others still help.
func (c *checker) funcType(e *syntax.FuncType) *types.Type {
	params, results := c.fieldTypes(e.Params), c.fieldTypes(e.Results)
	if e.Variadic {
		params[len(params)-1] = types.SliceOf(params[len(params)-1])
	}
	if e.Macro {
		results = []*types.Type{types.String}
	}
	return types.FuncOf(params, results, e.Variadic)
}

func (c *checker) fieldTypes(fields []*syntax.Field) []*types.Type {
	var list []*types.Type
	for _, field := range fields {
		t := c.typeExpr(field.Type)
		for range max(len(field.Names), 1) {
			list = append(list, t)
		}
	}
	return list
}
