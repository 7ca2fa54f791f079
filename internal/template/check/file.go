package check

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/spell"
	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

// unit is one checked instance of a file: a root, a rendered snippet or an imported one.
type unit struct {
	name string
	// chain is how the file was first reached.
	chain *run.Link
	// entry is set for a root and its layout.
	entry, layout bool
	uses          []use

	// fn is the code of a file that is run.
	fn *ir.Func

	// The rest describes an imported file.
	scope   *scope
	exports map[string]*Symbol
	inits   []*ir.Func
}

// use is an import or a render.
type use struct {
	of *unit
	at run.Pos
}

func (c *checker) root(name string) {
	u := &unit{name: name, entry: true}
	tree := c.parse(u)
	if tree == nil {
		c.report(&run.Error{Pos: run.Pos{File: name}, Message: "there is no template " + strconv.Quote(name)})
		return
	}
	root := &ir.Root{Main: c.entry(u, tree, nil)}
	c.program.Roots[name] = root
	c.link(root, u)
}

// entry checks a root or a layout, which sees the names that the extending file exports.
func (c *checker) entry(u *unit, tree *syntax.File, extending *unit) *ir.Func {
	var visible []*Symbol
	if extending != nil {
		visible = extending.exportList()
	}
	at := slices.IndexFunc(tree.Stmts, func(s syntax.Stmt) bool { return !isBlankText(s) })
	extends, ok := (*syntax.ExtendsDecl)(nil), false
	if at >= 0 {
		extends, ok = tree.Stmts[at].(*syntax.ExtendsDecl)
	}
	if !ok {
		c.runnable(u, tree, visible, nil)
		return u.fn
	}
	c.declarations(u, tree, tree.Stmts[at+1:], visible)
	var main *ir.Func
	c.inFile(u, nil, func() {
		if layout, tree := c.reach(extends.Path, "layout"); layout != nil {
			layout.entry, layout.layout = true, true
			u.uses = append(u.uses, use{layout, c.pos(extends)})
			main = c.entry(layout, tree, u)
		}
	})
	return main
}

func isBlankText(s syntax.Stmt) bool {
	text, ok := s.(*syntax.Text)
	return ok && strings.Trim(text.Text, " \t\r\n") == ""
}

// link lists the initialisers of all that u reaches, and refuses a file that is both imported and rendered.
func (c *checker) link(root *ir.Root, u *unit) {
	seen, imported := map[*unit]bool{}, map[string]bool{}
	type visit struct {
		*unit
		next int
	}
	for stack := []visit{{unit: u}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if top.next == len(top.uses) {
			root.Inits = append(root.Inits, top.inits...)
			stack = stack[:len(stack)-1]
			continue
		}
		use := top.uses[top.next]
		top.next++
		isImport := use.of.exports != nil
		if earlier, ok := imported[use.of.name]; ok && earlier != isImport {
			c.report(&run.Error{Pos: use.at, Chain: top.chain, Message: strconv.Quote(use.of.name) + " is both imported and rendered"})
		}
		imported[use.of.name] = isImport
		if !seen[use.of] {
			seen[use.of] = true
			stack = append(stack, visit{unit: use.of})
		}
	}
	imported[u.name] = false
	root.Files = slices.Sorted(maps.Keys(imported))
}

func (c *checker) parse(u *unit) *syntax.File {
	tree, errs := c.files.Parse(u.name)
	for _, err := range errs {
		c.report(&run.Error{Pos: run.Pos{File: u.name, Start: err.From, End: err.To}, Message: err.Message, Chain: u.chain})
	}
	return tree
}

// inFile runs work in the context of u, with the symbols of another file in sight.
func (c *checker) inFile(u *unit, visible []*Symbol, work func()) {
	saved := c.context
	c.context = context{unit: u, scope: newScope(c.host.scope), iota: -1}
	for _, sym := range visible {
		c.scope.insert(sym)
	}
	c.open = append(c.open, u.name)
	c.observeFile(u)
	work()
	c.open = c.open[:len(c.open)-1]
	c.context = saved
}

// runnable checks a file that writes. Each inherited variable becomes a parameter.
func (c *checker) runnable(u *unit, tree *syntax.File, visible, inherited []*Symbol) {
	params := make([]*types.Type, len(inherited))
	for i, sym := range inherited {
		params[i] = sym.Type
	}
	c.inFile(u, visible, func() {
		u.fn = c.newFunc(ir.File, u.name, snippetLabel(u.name), syntax.Span{}, types.FuncOf(params, []*types.Type{types.String}, false))
		c.inside(u.fn, func() {
			for _, sym := range inherited {
				copied := *sym
				copied.local = &ir.Var{Name: sym.Name, Type: sym.Type, Owner: u.fn}
				u.fn.Params = append(u.fn.Params, copied.local)
				c.scope.insert(&copied)
			}
			c.statements(tree, c.imports(tree.Stmts))
		})
	})
}

func snippetLabel(name string) string { return "snippet " + strconv.Quote(name) }

// imports checks the imports that list begins with, and gives the rest.
func (c *checker) imports(list []syntax.Stmt) []syntax.Stmt {
	var rest []syntax.Stmt
	for i, s := range list {
		switch s := s.(type) {
		case *syntax.ImportDecl:
			c.importDecl(s)
		case *syntax.Text, *syntax.BadStmt:
			rest = append(rest, s)
		default:
			return append(rest, list[i:]...)
		}
	}
	return rest
}

// resolvePath makes a path relative to the root.
func (c *checker) resolvePath(name string) string {
	if strings.HasPrefix(name, "/") {
		return name[1:]
	}
	if !strings.Contains(name, "/") && !strings.Contains(c.unit.name, "/") {
		return name
	}
	return path.Join(path.Dir(c.unit.name), name)
}

func (c *checker) reach(literal *syntax.Literal, role string) (*unit, *syntax.File) {
	return c.reachNamed(literal, c.resolvePath(literal.Value), role)
}

// reachNamed begins a new instance of a file, unless it is missing or already being checked.
func (c *checker) reachNamed(at *syntax.Literal, name, role string) (*unit, *syntax.File) {
	if hosted, err := c.host.hosted(name); hosted != nil || err != nil {
		c.errorf(at, "%v", cmp.Or(err, fmt.Errorf("%q can only be rendered", name)))
		return nil, nil
	}
	if i := slices.Index(c.open, name); i >= 0 {
		c.errorf(at, "cycle: %s", strings.Join(append(slices.Clone(c.open[i:]), name), " → "))
		return nil, nil
	}
	u := &unit{name: name, chain: &run.Link{Name: role + " " + strconv.Quote(name), From: c.pos(at), Outer: c.unit.chain}}
	if tree := c.parse(u); tree != nil {
		return u, tree
	}
	if explain := c.host.env.MissingFile; explain != nil && explain(name) != "" {
		c.errorf(at, "there is no snippet %q: %s", name, explain(name))
		return nil, nil
	}
	// Each suggestion reads all names.
	const mostSuggestions = 20
	var near string
	if c.faults < mostSuggestions {
		near = spell.Nearest(name, c.files.Names())
	}
	if near != "" {
		near = strconv.Quote(near)
	}
	c.misspelt(at, near, "there is no snippet %q", name)
	return nil, nil
}

func (c *checker) render(e *syntax.RenderExpr) operand {
	if e.Glob {
		return valueOf(&ir.Concat{Node: c.node(e, types.String), Parts: c.globParts(e)})
	}
	return valueOf(c.renderFile(e, c.resolvePath(e.Path.Value)))
}

func (c *checker) globParts(e *syntax.RenderExpr) []ir.Expr {
	pattern := c.resolvePath(e.Path.Value)
	if _, err := path.Match(pattern, ""); err != nil || e.Path.Value == "" {
		c.errorf(e.Path, "%q is not a valid pattern", e.Path.Value)
		return nil
	}
	var parts []ir.Expr
	all := c.files.Names()
	c.charge(e, len(all)/16)
	for _, name := range all {
		if matched, _ := path.Match(pattern, name); matched {
			parts = append(parts, c.renderFile(e, name))
		}
	}
	return parts
}

// renderFile gives the call of one file. Without inherit_context every site shares one instance of it.
func (c *checker) renderFile(e *syntax.RenderExpr, name string) ir.Expr {
	c.enter(e)
	defer c.leave()
	call := &ir.Call{Node: c.node(e, types.String)}
	if hosted, _ := c.host.hosted(name); hosted != nil {
		return &ir.HostCall{Node: call.Node, Func: hosted}
	}
	u := c.snippets[name]
	if u == nil || e.Inherit {
		var tree *syntax.File
		if u, tree = c.reachNamed(e.Path, name, "snippet"); u == nil {
			return &ir.Zero{Node: call.Node}
		}
		var visible, inherited []*Symbol
		if e.Inherit {
			visible, inherited = c.inheritance(e)
		} else {
			c.snippets[name] = u
		}
		c.runnable(u, tree, visible, inherited)
		for _, sym := range inherited {
			call.Args = append(call.Args, c.copied(valueOf(c.ref(e, sym.local))))
		}
	} else if slices.Contains(c.open, name) {
		c.reachNamed(e.Path, name, "snippet")
	}
	c.unit.uses = append(c.unit.uses, use{u, c.pos(e.Path)})
	call.Func = &ir.Closure{Node: c.node(e, u.fn.Type), Func: u.fn}
	return call
}

// inheritance splits the template's own names in sight into local variables and the rest.
func (c *checker) inheritance(at syntax.Node) (visible, locals []*Symbol) {
	for _, sym := range c.scope.visible(c.host.scope) {
		c.charge(at, 1)
		if sym.local != nil {
			locals = append(locals, sym)
		} else {
			visible = append(visible, sym)
		}
	}
	return visible, locals
}
