package check

import (
	"slices"

	"haplab/internal/template/run"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

// Probe is what the checker knows about one position, for completion, hover and signature help.
type Probe struct {
	// Reached says that a root reaches the file.
	Reached bool
	File    string
	Offset  int
	Tree    *syntax.File

	// Scope lists the names in sight, innermost first.
	Scope []*Symbol
	// Name is the name or the selector's field at the position, with what it stands for.
	Name   syntax.Span
	Symbol *Symbol
	// Selector is set when the position is after a dot or in the list of an import; Members is what may stand there.
	Selector bool
	Members  []*Symbol
	// Base is the expression before that dot.
	Base syntax.Expr
	// Call is the innermost call whose parentheses hold the position.
	Call *ProbedCall
	// Types gives the type of each expression of the file.
	Types map[syntax.Expr]*types.Type

	// unit is the instance of the file that is observed: the first one checked.
	unit *unit
}

// ProbedCall is a call around a probe's position.
type ProbedCall struct {
	Callee *Symbol
	Fun    syntax.Expr
	// Args begin with the piped value, if there is one. Active is the index of the one at the position.
	Args   []syntax.Expr
	Active int
}

// Inspect checks the roots for what they tell about a position. A file that no root reaches is checked on its own.
func Inspect(files Files, roots []string, env *run.Env, file string, offset int) *Probe {
	c := newChecker(files, env)
	p := &Probe{File: file, Offset: offset, Types: map[syntax.Expr]*types.Type{}}
	p.Tree, _ = files.Parse(file)
	c.probe = p
	c.bounded(func() {
		if slices.Contains(roots, file) {
			roots = []string{file}
		}
		for i := 0; i < len(roots) && p.unit == nil; i++ {
			c.root(roots[i])
		}
		if p.Reached = p.unit != nil; p.Tree != nil && !p.Reached {
			c.unreached(&unit{name: file}, p.Tree)
		}
	})
	return p
}

func (c *checker) unreached(u *unit, tree *syntax.File) {
	writes := slices.ContainsFunc(tree.Stmts, func(s syntax.Stmt) bool {
		switch s.(type) {
		case *syntax.MacroDecl, *syntax.ValueDecl, *syntax.TypeDecl, *syntax.ImportDecl:
			return false
		}
		return !isBlankText(s)
	})
	if writes {
		c.runnable(u, tree, nil, nil)
	} else {
		c.declarations(u, tree, tree.Stmts, nil)
	}
}

func (c *checker) observeFile(u *unit) {
	if p := c.probe; p != nil && p.unit == nil && p.File == u.name {
		p.unit = u
	}
}

// probed reports whether the probe's position is in n or at its end.
func (c *checker) probed(n syntax.Node) bool {
	p := c.probe
	return p != nil && p.unit == c.unit && n.Pos() <= p.Offset && p.Offset <= n.End()
}

func (c *checker) observeScope(n syntax.Node) {
	if c.probed(n) {
		c.probe.Scope = c.scope.visible(nil)
	}
}

func (c *checker) observeName(id *syntax.Ident, sym *Symbol) {
	if c.probed(id) {
		c.probe.Name, c.probe.Symbol = id.Span, sym
	}
}

// observe is called for each expression after its parts.
func (c *checker) observe(e syntax.Expr, x operand) {
	p := c.probe
	if p == nil || p.unit != c.unit {
		return
	}
	p.Types[e] = x.typ
	name, _ := e.(*syntax.Ident)
	if selector, ok := e.(*syntax.Selector); ok {
		name = selector.Sel
	}
	if name == nil || !c.probed(name) || x.bad() {
		return
	}
	p.Name, p.Symbol = name.Span, x.symbol
	if x.symbol == nil {
		p.Symbol = &Symbol{Name: name.Name, Kind: Field, Type: x.typ}
	}
}

func (c *checker) observeMembers(e *syntax.Selector, x operand) {
	if !c.probed(syntax.Span{From: e.X.End() + 1, To: e.Sel.To}) {
		return
	}
	c.probe.Selector, c.probe.Base = true, e.X
	if !x.bad() {
		c.probe.Members = c.members(x, isExported(e.Sel.Name))
	}
}

func (c *checker) observeImport(d *syntax.ImportDecl, library *unit) {
	if len(d.For) > 0 && c.probed(syntax.Span{From: d.For[0].From, To: d.To}) {
		c.probe.Selector, c.probe.Members = true, library.exportList()
	}
}

// observeCall is called for each call before its arguments, so the innermost comes last.
func (c *checker) observeCall(s *site, callee operand) {
	inside := syntax.Span{From: s.call.Lparen + 1, To: s.call.To - 1}
	if s.call.Unclosed {
		inside.To = s.call.To + 1
	}
	if !c.probed(inside) || callee.bad() || callee.mode == typeMode {
		return
	}
	call := &ProbedCall{Callee: callee.symbol, Fun: s.call.Fun, Args: s.args}
	if call.Callee == nil {
		call.Callee = &Symbol{Name: c.text(s.call.Fun), Type: callee.typ}
	}
	for _, arg := range s.args {
		if arg.End() < c.probe.Offset {
			call.Active++
		}
	}
	c.probe.Call = call
}
