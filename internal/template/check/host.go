package check

import (
	"slices"

	"haplab/internal/template/run"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

// host indexes the declarations of a run.Env.
type host struct {
	env *run.Env
	// scope holds the host's globals, inside the predeclared names.
	scope      *scope
	objects    map[string]*run.Object
	signatures map[*run.Func]*types.Type
	reserved   []string
}

const ownLinesName = "on_own_lines"

func predeclared() *scope {
	s := newScope(nil)
	for _, t := range []*types.Type{
		types.Bool, types.String, types.Any, types.Error, types.Float32, types.Float64,
		types.Int, types.Int8, types.Int16, types.Int32, types.Int64,
		types.Uint, types.Uint8, types.Uint16, types.Uint32, types.Uint64, types.Uintptr,
	} {
		s.insert(&Symbol{Name: t.Name, Kind: TypeName, Type: t})
	}
	s.insert(&Symbol{Name: "byte", Kind: TypeName, Type: types.Uint8})
	s.insert(&Symbol{Name: "rune", Kind: TypeName, Type: types.Int32})
	for _, format := range []string{"html", "css", "js", "json", "markdown"} {
		s.insert(&Symbol{Name: format, Kind: TypeName, Type: types.String})
	}
	s.insert(&Symbol{Name: "true", Kind: Constant, Type: types.Bool, constant: untypedConstant(types.Bool, true)})
	s.insert(&Symbol{Name: "false", Kind: Constant, Type: types.Bool, constant: untypedConstant(types.Bool, false)})
	s.insert(&Symbol{Name: "nil", Kind: Constant, Type: types.Nil, constant: operand{typ: types.Nil}})
	s.insert(&Symbol{Name: "iota", Kind: Constant, Type: types.Int})
	for _, b := range builtins {
		s.insert(&Symbol{Name: b.name, Kind: Builtin, Signature: b.signature, Doc: b.doc})
	}
	return s
}

// Predeclared reports whether the language itself gives name a meaning.
func Predeclared(name string) bool {
	sym, _ := predeclared().lookup(name)
	return sym != nil
}

// PredeclaredNames lists the language's own names of one kind, in alphabetical order.
func PredeclaredNames(kind SymbolKind) []string {
	var found []string
	for name, sym := range predeclared().symbols {
		if sym.Kind == kind {
			found = append(found, name)
		}
	}
	slices.Sort(found)
	return found
}

func newHost(env *run.Env) *host {
	h := &host{
		env:        env,
		scope:      newScope(predeclared()),
		objects:    map[string]*run.Object{},
		signatures: map[*run.Func]*types.Type{},
	}
	for _, f := range env.Funcs {
		if f.Name != ownLinesName {
			h.scope.insert(funcSymbol(f, Function))
		}
	}
	for _, v := range env.Vars {
		h.scope.insert(varSymbol(v, Variable))
		if v.Reserved {
			h.reserved = append(h.reserved, v.Name)
		}
	}
	for _, o := range env.Objects {
		h.objects[o.Type.ID()] = o
	}
	return h
}

func funcSymbol(f *run.Func, kind SymbolKind) *Symbol {
	return &Symbol{Name: f.Name, Kind: kind, Signature: f.Signature, Doc: f.Doc, hostFunc: f}
}

func varSymbol(v *run.Var, kind SymbolKind) *Symbol {
	return &Symbol{Name: v.Name, Kind: kind, Type: v.Type, Doc: v.Doc, hostVar: v}
}

func (h *host) object(t *types.Type) *run.Object {
	if t.Kind != types.KindOpaque && !t.IsDefined() {
		return nil
	}
	return h.objects[t.ID()]
}

func (h *host) hosted(file string) (*run.Func, error) {
	if h.env.Hosted == nil {
		return nil, nil
	}
	return h.env.Hosted(file)
}

func (h *host) whyUndefined(name string) string {
	switch name {
	case "complex", "real", "imag", "complex64", "complex128":
		return name + ": complex numbers are unsupported"
	case "close":
		return "close: channels are unsupported"
	}
	if h.env.Undefined != nil {
		return h.env.Undefined(name)
	}
	return ""
}

// hostSignature gives the type of a host function. That of an adaptive one has any for every parameter.
func (c *checker) hostSignature(f *run.Func) *types.Type {
	if t := c.host.signatures[f]; t != nil {
		return t
	}
	parsed, errs := syntax.ParseSignature(f.Signature)
	if len(errs) > 0 {
		panic("the signature of " + f.Name + " is malformed: " + errs[0].Message)
	}
	var t *types.Type
	if f.Adapt != nil {
		t = placeholderSignature(parsed)
	} else {
		saved := c.context
		c.context = context{unit: &unit{name: "the signature of " + f.Name}, scope: c.host.signatureScope(f), iota: -1}
		t = c.funcType(parsed)
		c.context = saved
	}
	c.host.signatures[f] = t
	return t
}

func (h *host) signatureScope(f *run.Func) *scope {
	s := newScope(h.scope.outer)
	s.insert(&Symbol{Name: types.Duration.Name, Kind: TypeName, Type: types.Duration})
	for _, o := range h.env.Objects {
		s.insert(&Symbol{Name: o.Type.Name, Kind: TypeName, Type: o.Type})
	}
	for name, t := range f.Types {
		s.insert(&Symbol{Name: name, Kind: TypeName, Type: t})
	}
	return s
}

func placeholderSignature(parsed *syntax.FuncType) *types.Type {
	var params []*types.Type
	for _, field := range parsed.Params {
		for range max(len(field.Names), 1) {
			params = append(params, types.Any)
		}
	}
	if parsed.Variadic {
		params[len(params)-1] = types.AnySlice
	}
	return types.FuncOf(params, nil, parsed.Variadic)
}
