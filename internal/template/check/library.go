package check

import (
	"maps"
	"slices"
	"strings"

	"haplab/internal/template/ir"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

func (u *unit) exportList() []*Symbol {
	var list []*Symbol
	for _, name := range slices.Sorted(maps.Keys(u.exports)) {
		list = append(list, u.exports[name])
	}
	return list
}

func (c *checker) importDecl(d *syntax.ImportDecl) {
	c.enter(d)
	defer c.leave()
	name := c.resolvePath(d.Path.Value)
	library := c.libraries[name]
	if library == nil {
		var tree *syntax.File
		if library, tree = c.reach(d.Path, "import"); library == nil {
			for _, id := range d.For {
				c.declare(id, &Symbol{Kind: Constant, Type: types.Invalid, constant: invalidOperand()})
			}
			return
		}
		c.declarations(library, tree, tree.Stmts, nil)
		c.libraries[name] = library
	}
	c.unit.uses = append(c.unit.uses, use{library, c.pos(d.Path)})
	c.observeImport(d, library)
	switch {
	case len(d.For) > 0:
		for _, id := range d.For {
			if sym := c.exported(library, id); sym != nil {
				c.observeName(id, sym)
				c.bind(id, sym)
			} else {
				c.declare(id, &Symbol{Kind: Constant, Type: types.Invalid, constant: invalidOperand()})
			}
		}
	case d.Name == nil || d.Name.Name == ".":
		c.charge(d, len(library.exports))
		for _, sym := range library.exportList() {
			c.bind(d, sym)
		}
	default:
		c.declare(d.Name, &Symbol{Kind: Prefix, library: library})
	}
}

// declarations checks an imported or extending file. Its names are all declared first, since their order is free.
func (c *checker) declarations(u *unit, tree *syntax.File, list []syntax.Stmt, visible []*Symbol) {
	c.inFile(u, visible, func() {
		c.openScope()
		u.scope, u.exports = c.scope, map[string]*Symbol{}
		// Constants and types emit no code, but the expressions in them need a function to be in.
		c.frame = &frame{fn: &ir.Func{Kind: ir.Literal}}
		p := &pending{checker: c, home: c.context}
		for _, s := range c.imports(list) {
			p.add(s)
		}
		for _, sym := range p.symbols {
			c.settle(spanOf(sym.Pos), sym)
		}
		c.observeScope(tree)
		for _, body := range p.bodies {
			body()
		}
	})
}

// pending holds the declarations of one file until they are needed.
type pending struct {
	*checker
	home    context
	symbols []*Symbol
	bodies  []func()
}

func (p *pending) add(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.MacroDecl:
		sym := &Symbol{Kind: Macro, Signature: p.signatureText(s.Type)}
		p.later(s.Name, sym, func() {
			sym.fn = p.newMacro(s.Name.Name, s.Name, s.Type)
			sym.Type = sym.fn.Type
		})
		p.bodies = append(p.bodies, func() { p.macroBody(sym.fn, s.Type, s.Body) })
	case *syntax.TypeDecl:
		sym := &Symbol{Kind: TypeName}
		p.later(s.Name, sym, func() { sym.settleType(p.declaredType(s)) })
	case *syntax.ValueDecl:
		p.addValues(s)
	case *syntax.ImportDecl:
		p.stmt(s)
	case *syntax.BadStmt:
	case *syntax.Text:
		if !isBlankText(s) {
			from := s.To - len(strings.TrimLeft(s.Text, " \t\r\n"))
			p.errorf(syntax.Span{From: from, To: s.To}, "an imported or extending file writes nothing, so it cannot hold text outside a macro")
		}
	default:
		p.errorf(s, "the top level of an imported or extending file holds only import, macro, var, const and type")
	}
}

// later declares sym, and has resolve run in the file's own context when the symbol is first needed.
func (p *pending) later(name *syntax.Ident, sym *Symbol, resolve func()) {
	sym.resolve = func() {
		saved := p.context
		p.context = p.home
		resolve()
		p.context = saved
	}
	p.declare(name, sym)
	p.symbols = append(p.symbols, sym)
	if isExported(name.Name) && p.unit.exports[name.Name] == nil {
		p.unit.exports[name.Name] = sym
	}
}

func (p *pending) addValues(d *syntax.ValueDecl) {
	if d.Const {
		eachConstant(d, func(name *syntax.Ident, k constantSpec) {
			sym := &Symbol{Kind: Constant}
			p.later(name, sym, func() {
				sym.constant = p.constantValue(name, k)
				sym.Type = sym.constant.typ
			})
		})
		return
	}
	for _, spec := range d.Specs {
		group := make([]*Symbol, len(spec.Names))
		for i, name := range spec.Names {
			group[i] = &Symbol{Kind: Variable, global: p.newGlobal(name.Name, nil)}
			p.later(name, group[i], func() { p.variables(spec, group) })
		}
	}
}

// variables checks one line of variables, which share an initialiser.
func (p *pending) variables(spec *syntax.ValueSpec, group []*Symbol) {
	for _, sym := range group {
		sym.resolve, sym.resolving = nil, true
	}
	declared := p.optionalType(spec.Type)
	fn := p.newLiteral(spec, types.FuncOf(nil, nil, false))
	for _, sym := range group {
		sym.Type, sym.global.Type, sym.global.Init = declared, declared, fn
	}
	p.inside(fn, func() {
		for i, code := range p.initialValues(spec, declared) {
			sym := group[i]
			sym.Type, sym.global.Type, sym.resolving = code.Info().Type, code.Info().Type, false
			p.store(p.useVariable(spec.Names[i], sym), code)
		}
	})
	p.unit.inits = append(p.unit.inits, fn)
}
