package assist

import (
	"maps"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/watch"
	"haplab/internal/render"
	"haplab/internal/template/check"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

// A question is about a place inside a tag of a template.
type question struct {
	*Spot
	workspace *Workspace
	templates *render.Templates
	probe     *check.Probe
	// inBody says that the template runs as a part of a component's body.
	inBody bool
	// literal is the string that holds the cursor, and owner the node that it is a part of.
	literal *syntax.Literal
	owner   syntax.Node
}

// strayName stands for a template that the merged config does not use, because a later one replaces it.
const strayName = "(this template)"

// ask gives nil when the cursor is in a template's text or in a comment.
func (a *Assistant) ask(s *Spot, w *Workspace) *question {
	declared := render.Declare(w.Config, w.Watches, w.Removed)
	q := &question{Spot: s, workspace: w, templates: declared.Main}
	if slices.Contains(s.keys(), "postProcessing") {
		q.templates = declared.Processors
	}
	name, start := strayName, s.node.Place()
	for _, candidate := range slices.Sorted(maps.Keys(q.templates.Texts)) {
		if at := q.templates.Texts[candidate].Place(); at.File == start.File && at.Line == start.Line && at.Column == start.Column {
			name = candidate
		}
	}
	q.templates.Sources[name] = s.text
	inspect := func(t *render.Templates) *check.Probe {
		return a.compiler.Inspect(t.Sources, t.Roots, t.Env, name, s.offset)
	}
	q.probe = inspect(q.templates)
	// What no root reaches may be a component's body, a bindings template, or a snippet that only those use.
	for _, t := range []*render.Templates{declared.Bodies, declared.Bindings} {
		if q.probe.Reached || t.Roots == nil {
			continue
		}
		if probe := inspect(t); probe.Reached {
			q.templates, q.probe, q.inBody = t, probe, t == declared.Bodies
		}
	}
	if !slices.ContainsFunc(q.probe.Tree.Tags, q.inside) {
		return nil
	}
	var visit func(parent syntax.Node)
	visit = func(parent syntax.Node) {
		syntax.Children(parent, func(n syntax.Node) {
			if literal, ok := n.(*syntax.Literal); ok && literal.Kind == syntax.String && q.inString(literal) {
				q.literal, q.owner = literal, parent
			} else if n.Pos() <= s.offset && s.offset <= n.End() {
				visit(n)
			}
		})
	}
	visit(q.probe.Tree)
	return q
}

// inside reports whether the cursor is in the code of a tag, which may be unclosed, and not in a comment there.
func (q *question) inside(tag syntax.Span) bool {
	source := q.text[tag.From:tag.To]
	if strings.HasSuffix(source, "}}") || strings.HasSuffix(source, "%}") {
		tag.To -= len("}}")
	}
	from := tag.From + len("{{")
	return from <= q.offset && q.offset <= tag.To && !syntax.EndsInComment(q.text[from:q.offset])
}

func (q *question) inString(literal *syntax.Literal) bool {
	source := q.text[literal.From:literal.To]
	closed := len(source) > 1 && source[0] == source[len(source)-1]
	return literal.From < q.offset && (q.offset < literal.To || q.offset == literal.To && !closed)
}

// namesSnippet reports whether the string at the cursor is the path of a render, import or extends.
func (q *question) namesSnippet() bool {
	switch q.owner.(type) {
	case *syntax.RenderExpr, *syntax.ImportDecl, *syntax.ExtendsDecl:
		return true
	}
	return false
}

// store gives the watch whose store has type t, or nil.
func (q *question) store(t *types.Type) *watch.Watch {
	if t == nil || t.Kind != types.KindOpaque {
		return nil
	}
	key, _ := strings.CutPrefix(t.Name, "resources.")
	return q.workspace.watch(key)
}

// base gives the watch whose store stands before the dot at the cursor, or nil.
func (q *question) base() *watch.Watch { return q.store(q.probe.Types[q.probe.Base]) }

// detail gives the type or signature of sym, which is a member of the store of w if that is set.
func detail(sym *check.Symbol, w *watch.Watch) string {
	switch {
	case sym.Signature != "" && w != nil:
		return strings.Replace(sym.Signature, "Object", w.Type.Elem.String(), 1)
	case sym.Signature != "":
		return sym.Signature
	case sym.Type == nil, sym.Type == types.Invalid, sym.Kind == check.TypeName:
		return ""
	}
	return sym.Type.String()
}

func (q *question) hover() *Hover {
	if q.literal != nil {
		return q.hoverKey()
	}
	sym, name := q.probe.Symbol, q.probe.Name
	if q.probe.Selector && q.probe.Base != nil {
		if key := q.contentOf(q.probe.Base).child(q.text[name.From:name.To]); key.data.schema != nil {
			return key.data.hover(q.Spot, name.From, name.To)
		}
	}
	if sym == nil || sym.Type == types.Invalid {
		return nil
	}
	code := sym.Name + " " + detail(sym, nil)
	switch sym.Kind {
	case check.Macro:
		code = "macro " + sym.Name + sym.Signature
	case check.Function, check.Builtin, check.Method:
		code = "func " + sym.Name + detail(sym, q.base())
	case check.TypeName:
		code = "type " + sym.Name + " " + outlineType(sym.Type)
	}
	return &Hover{Place: q.place(name.From, name.To), Code: strings.TrimSpace(code), Doc: documentation(sym.Doc)}
}

// outlineType describes a type by its parts, not by its name.
func outlineType(t *types.Type) string {
	if t.Name != "" && !t.IsDefined() {
		return ""
	}
	return t.Underlying().Noted(types.Note{}).String()
}

func (q *question) definition() *diag.Place {
	if q.namesSnippet() {
		for _, snippet := range q.workspace.Config.Snippets {
			if snippet.Name == strings.TrimPrefix(q.literal.Value, "/") {
				place := snippet.Key.Place()
				return &place
			}
		}
	}
	if q.groupArgument() == 0 {
		return q.workspace.groupPlace(q.literal.Value)
	}
	if q.literal != nil {
		return q.workspace.watchPlace(q.literal.Value)
	}
	sym := q.probe.Symbol
	if sym == nil {
		return nil
	}
	if text, ok := q.templates.Texts[sym.Pos.File]; ok {
		place := text.Span(sym.Pos.Start, sym.Pos.End)
		return &place
	}
	if w := q.base(); w != nil {
		return q.workspace.watchPlace(w.Key)
	}
	if q.store(sym.Type) != nil || sym.Kind == check.Variable {
		return q.workspace.watchPlace(sym.Name)
	}
	return nil
}

func (q *question) signature() *Signature {
	call := q.probe.Call
	if call == nil {
		return nil
	}
	var store *watch.Watch
	if method, ok := call.Fun.(*syntax.Selector); ok {
		store = q.store(q.probe.Types[method.X])
	}
	text := strings.TrimPrefix(detail(call.Callee, store), "func")
	params, results, ok := splitSignature(text)
	if !ok {
		return nil
	}
	s := &Signature{Name: call.Callee.Name, Params: params, Results: results, Active: call.Active, Doc: documentation(call.Callee.Doc).Text}
	if last := len(params) - 1; store != nil && last >= 0 {
		s.Params = nil
		for _, path := range store.Entry.IndexBy {
			s.Params = append(s.Params, path.Value)
		}
	} else if last >= 0 && strings.Contains(params[last], "...") {
		s.Active = min(s.Active, last)
	}
	return s
}

// splitSignature splits "(a, b T) R" at its top-level commas.
func splitSignature(text string) (params []string, results string, ok bool) {
	if !strings.HasPrefix(text, "(") {
		return nil, "", false
	}
	params = []string{}
	depth, start := 0, 1
	for i, r := range text {
		switch r {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		if depth == 0 || depth == 1 && r == ',' {
			if param := strings.TrimSpace(text[start:i]); param != "" {
				params = append(params, param)
			}
			start = i + 1
		}
		if depth == 0 {
			return params, strings.TrimSpace(text[start:]), true
		}
	}
	return nil, "", false
}
