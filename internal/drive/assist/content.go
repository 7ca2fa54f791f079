package assist

import (
	"slices"
	"strings"

	"haplab/internal/cluster/schema"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

// content is what keys lead to from an expression: the fields of its static type, or else what the user's own data
// has there. That covers dig, which the checker sees as a function of any, and the keys of extraContext and of labels.
type content struct {
	typ  *types.Type
	doc  string
	data outline
}

func (c content) fields() []types.Field {
	if c.typ == nil {
		return nil
	}
	if c.typ.Kind == types.KindPointer {
		return c.typ.Elem.Fields
	}
	return c.typ.Fields
}

func (c content) child(key string) content {
	next := content{data: c.data.child(key)}
	for _, f := range c.fields() {
		if f.JSON == key || f.Name == key {
			return content{typ: f.Type, doc: f.Doc, data: c.data.child(keyOf(f))}
		}
	}
	if c.typ != nil && c.typ.Kind == types.KindMap {
		next.typ = c.typ.Elem
	}
	return next
}

func keyOf(f types.Field) string {
	if f.JSON != "" {
		return f.JSON
	}
	return f.Name
}

func (c content) options() []Option {
	var options []Option
	for _, f := range c.fields() {
		options = append(options, Option{Label: keyOf(f), Kind: "property", Detail: f.Type.String(), Doc: documentation(f.Doc)})
	}
	if options == nil {
		return c.data.options()
	}
	return options
}

// contentOf follows an expression as far as its keys are written out.
func (q *question) contentOf(e syntax.Expr) content {
	switch e := syntax.Unparen(e).(type) {
	case *syntax.Selector:
		if inner := q.contentOf(e.X).child(e.Sel.Name); inner.data.known() {
			inner.typ = q.probe.Types[e]
			return inner
		}
	case *syntax.Index:
		if key, ok := e.Index.(*syntax.Literal); ok && key.Kind == syntax.String {
			return q.contentOf(e.X).child(key.Value)
		}
	case *syntax.Call:
		if dug, ok := q.dig(e.Fun, e.Args); ok {
			return dug
		}
	case *syntax.Pipe:
		if dug, ok := q.dig(e.Call.Fun, append([]syntax.Expr{e.X}, e.Call.Args...)); ok {
			return dug
		}
	}
	c := content{typ: q.probe.Types[e]}
	if isName(e, "extraContext") {
		c.data.samples = []any{q.workspace.Config.ExtraContext}
	}
	if q.inBody && isName(e, "item") && c.typ != nil && c.typ.Kind == types.KindMap {
		c.data = q.item()
	}
	for _, w := range q.workspace.Watches {
		if c.typ != nil && (c.typ == w.Type.Elem || w.Type.State == schema.Typed && types.Identical(c.typ, w.Type.Elem)) {
			c.data.samples = q.workspace.outline(w.APIVersion, w.Plural).samples
		}
	}
	return c
}

// dig gives what a call of dig or dig_string with these arguments reaches.
func (q *question) dig(fun syntax.Expr, args []syntax.Expr) (content, bool) {
	firstKey := 1
	if isName(fun, "dig_string") {
		firstKey = 2
	} else if !isName(fun, "dig") {
		return content{}, false
	}
	if len(args) < firstKey {
		return content{}, false
	}
	c := q.contentOf(args[0])
	for _, arg := range args[firstKey:] {
		key, ok := arg.(*syntax.Literal)
		if !ok {
			return content{}, false
		}
		c = c.child(key.Value)
	}
	return c, true
}

// container gives what the string at the cursor is a key of.
func (q *question) container() content {
	if index, ok := q.owner.(*syntax.Index); ok && index.Index == syntax.Expr(q.literal) {
		return q.contentOf(index.X)
	}
	if call := q.probe.Call; call != nil {
		if i := slices.Index(call.Args, syntax.Expr(q.literal)); i > 0 {
			c, _ := q.dig(call.Fun, call.Args[:i])
			return c
		}
	}
	return content{}
}

func (q *question) hoverKey() *Hover {
	c := q.container().child(q.literal.Value)
	switch {
	case strings.Contains(q.text[q.literal.From:q.literal.To], "\n"):
		return nil
	case c.doc == "" && c.data.schema != nil:
		return c.data.hover(q.Spot, q.literal.From, q.literal.To)
	case c.doc == "":
		return nil
	}
	return &Hover{Place: q.place(q.literal.From, q.literal.To), Code: q.literal.Value + " " + c.typ.String(), Doc: documentation(c.doc)}
}
