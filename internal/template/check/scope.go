package check

import (
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"

	"haplab/internal/base/spell"
	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

// SymbolKind says what a name stands for.
type SymbolKind uint8

// The kinds of symbol.
const (
	Variable SymbolKind = iota
	Constant
	TypeName
	Macro
	Function
	Builtin
	Prefix // of import p "f"
	Field
	Method
)

// Symbol is a declared name, or a member of a type.
type Symbol struct {
	Name string
	Kind SymbolKind
	// Type is nil for a prefix, a built-in and a host function, which Signature describes.
	Type *types.Type
	// Signature gives the parameters and results of what can be called, with their names.
	Signature string
	Doc       string
	// Pos is the name in its declaration. It has no file when the name is not a template's.
	Pos run.Pos

	local    *ir.Var
	global   *ir.Global
	fn       *ir.Func
	hostFunc *run.Func
	hostVar  *run.Var
	constant operand
	library  *unit
	// resolve is set until a declaration of an imported file has been checked.
	resolve   func()
	resolving bool
}

type scope struct {
	outer   *scope
	symbols map[string]*Symbol
}

func newScope(outer *scope) *scope { return &scope{outer: outer} }

func (s *scope) insert(sym *Symbol) {
	if s.symbols == nil {
		s.symbols = map[string]*Symbol{}
	}
	s.symbols[sym.Name] = sym
}

// lookup finds a name and the scope that holds it.
func (s *scope) lookup(name string) (*Symbol, *scope) {
	for ; s != nil; s = s.outer {
		if sym := s.symbols[name]; sym != nil {
			return sym, s
		}
	}
	return nil, nil
}

// visible lists the names that are not shadowed, innermost scope first, up to but not including the scope end.
func (s *scope) visible(end *scope) []*Symbol {
	var list []*Symbol
	seen := map[string]bool{}
	for ; s != end; s = s.outer {
		for _, name := range slices.Sorted(maps.Keys(s.symbols)) {
			if !seen[name] {
				seen[name] = true
				list = append(list, s.symbols[name])
			}
		}
	}
	return list
}

func (c *checker) openScope()  { c.scope = newScope(c.scope) }
func (c *checker) closeScope() { c.scope = c.scope.outer }

// declare gives sym the name id in the current scope.
func (c *checker) declare(id *syntax.Ident, sym *Symbol) *Symbol {
	sym.Name, sym.Pos = id.Name, c.pos(id)
	if slices.Contains(c.host.reserved, id.Name) {
		c.errorf(id, "%s is reserved here, and cannot be declared", id.Name)
	}
	c.observeName(id, sym)
	c.bind(id, sym)
	return sym
}

func (c *checker) bind(at syntax.Node, sym *Symbol) {
	if sym.Name == "_" || sym.Name == "" {
		return
	}
	switch earlier := c.scope.symbols[sym.Name]; {
	case earlier == nil, earlier == sym, earlier.library != nil && earlier.library == sym.library:
		c.scope.insert(sym)
	case earlier.Pos.File == c.unit.name:
		c.errorf(at, "%s is declared twice in this block", sym.Name)
	case earlier.local != nil:
		c.errorf(at, "%s is declared twice: inherit_context already brings it from %q", sym.Name, earlier.Pos.File)
	default:
		c.errorf(at, "%s is declared twice: it is already imported from %q", sym.Name, earlier.Pos.File)
	}
}

// declareVar declares a local variable of the current function.
func (c *checker) declareVar(id *syntax.Ident, t *types.Type) *ir.Var {
	v := &ir.Var{Name: id.Name, Type: t, Owner: c.frame.fn}
	c.declare(id, &Symbol{Kind: Variable, Type: t, local: v})
	return v
}

// settle checks the declaration of sym, if that has not happened yet.
func (c *checker) settle(at syntax.Node, sym *Symbol) bool {
	if sym.resolving && sym.Type == nil {
		if sym.Kind == TypeName {
			c.errorf(at, "type %s refers to itself, and recursive types are not supported", sym.Name)
		} else {
			c.errorf(at, "%s is declared in terms of itself", sym.Name)
		}
		return false
	}
	if resolve := sym.resolve; resolve != nil {
		sym.resolve, sym.resolving = nil, true
		resolve()
		sym.resolving = false
	}
	return true
}

func (c *checker) undefined(id *syntax.Ident) {
	if len(c.errors) >= maxErrors {
		c.faults++
		return
	}
	if why := c.host.whyUndefined(id.Name); why != "" {
		c.errorf(id, "%s", why)
		return
	}
	if file := c.declaringFile(id.Name); file != "" {
		c.errorf(id, "undefined: %s; import it with {%% import %q for %s %%}", id.Name, file, id.Name)
		return
	}
	c.misspelt(id, spell.Nearest(id.Name, names(c.scope.visible(nil))), "undefined: %s", id.Name)
}

// declaringFile finds an imported file that exports name.
func (c *checker) declaringFile(name string) string {
	for _, file := range slices.Sorted(maps.Keys(c.libraries)) {
		if c.libraries[file].exports[name] != nil {
			return file
		}
	}
	return ""
}

func names(symbols []*Symbol) []string {
	list := make([]string, len(symbols))
	for i, sym := range symbols {
		list[i] = sym.Name
	}
	return list
}

func isExported(name string) bool {
	r, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(r)
}

func isBlank(e syntax.Expr) bool {
	id, ok := e.(*syntax.Ident)
	return ok && id.Name == "_"
}
