package check

import (
	"slices"
	"strings"
	"unicode"

	"haplab/internal/base/spell"
	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
)

// errorMethod is the one method that is not the host's.
var errorMethod = &Symbol{Name: "Error", Kind: Method, Signature: "() string", Doc: "Gives the error's message."}

func (c *checker) selector(e *syntax.Selector) operand {
	x := c.expr(e.X)
	if x.mode != typeMode && x.mode != prefixMode {
		x = c.single(x)
	}
	c.observeMembers(e, x)
	switch {
	case x.bad():
		return invalidOperand()
	case e.Sel.Name == "":
		c.faults++
		return invalidOperand()
	case x.mode == prefixMode:
		if sym := c.exported(x.symbol.library, e.Sel); sym != nil {
			return c.use(e, sym)
		}
		return invalidOperand()
	case x.mode == typeMode:
		// A store's T is a value in the original, so a selector on it names the type of a field.
		if _, ok := e.X.(*syntax.Selector); !ok {
			return c.invalid(e, "%s is a type, not a value", c.text(e.X))
		}
		field := c.member(e, operand{typ: x.typ, code: invalidCode(), node: e.X}, e.Sel)
		return operand{mode: typeMode, typ: field.typ, symbol: field.symbol}
	}
	return c.member(e, x, e.Sel)
}

// member resolves x.name by the first rule that fits.
func (c *checker) member(at syntax.Node, x operand, name *syntax.Ident) operand {
	if object := c.host.object(x.typ); object != nil {
		if member, ok := c.hostMember(at, x, object, name.Name); ok {
			return member
		}
	}
	key := operand{typ: types.String, untyped: true, constant: name.Name, node: name}
	var entry operand
	switch t := x.typ; {
	case t.Kind == types.KindError && name.Name == errorMethod.Name:
		return operand{mode: calleeMode, typ: types.Void, symbol: errorMethod, receiver: x.code}
	case hasDotKeys(t):
		entry = c.mapEntry(at, x, key)
	case t.Kind == types.KindAny && x.dotted:
		entry = c.anyEntry(at, x, key)
	default:
		return c.field(at, x, name)
	}
	entry.dotted = true
	return entry
}

func hasDotKeys(t *types.Type) bool {
	return t.Kind == types.KindMap && !t.IsDefined() && (t.Key.Kind == types.KindString || t.Key.Kind == types.KindAny)
}

func (c *checker) hostMember(at syntax.Node, x operand, object *run.Object, name string) (operand, bool) {
	for _, method := range object.Methods {
		if method.Name == name {
			return operand{mode: calleeMode, typ: types.Void, symbol: funcSymbol(method, Method), receiver: c.code(x)}, true
		}
	}
	for _, field := range object.Fields {
		if field.Name == name {
			code := &ir.HostField{Node: c.node(at, field.Type), X: c.code(x), Field: field}
			return operand{typ: field.Type, code: code, symbol: varSymbol(field, Field)}, true
		}
	}
	if object.TypeMember != nil {
		if t := object.TypeMember(name); t != nil {
			return operand{mode: typeMode, typ: t, symbol: &Symbol{Name: name, Kind: TypeName, Type: t}}, true
		}
	}
	return operand{}, false
}

// structOf gives the struct that t is or points to, or nil.
func structOf(t *types.Type) *types.Type {
	if t.Kind == types.KindPointer {
		t = t.Elem
	}
	if t.Kind != types.KindStruct {
		return nil
	}
	return t
}

func (c *checker) field(at syntax.Node, x operand, name *syntax.Ident) operand {
	path, ambiguous := c.fieldPath(at, structOf(x.typ), name.Name)
	if ambiguous {
		return c.invalid(name, "%s is ambiguous: several embedded structs of %s have it", name.Name, x)
	}
	if path == nil {
		return c.noMember(x, name)
	}
	for _, i := range path {
		f := &structOf(x.typ).Fields[i]
		next := operand{typ: f.Type, code: &ir.Field{Node: c.node(at, f.Type), X: x.code, Index: i}}
		if x.mode == variableMode || x.typ.Kind == types.KindPointer {
			next.mode = variableMode
		}
		if x = next; c.probe != nil {
			x.symbol = &Symbol{Name: name.Name, Kind: Field, Type: f.Type, Doc: f.Doc}
		}
		if f.Name == name.Name && c.isPrivate(f) {
			return c.invalid(name, "the lower-case field %s is private to %q", f.Name, f.File)
		}
	}
	return x
}

func (c *checker) isPrivate(f *types.Field) bool { return f.File != "" && f.File != c.unit.name }

// fieldPath finds the field of t, or the shallowest promoted one, as indexes from t inwards.
func (c *checker) fieldPath(at syntax.Node, t *types.Type, name string) (found []int, ambiguous bool) {
	if t == nil {
		return nil, false
	}
	type reached struct {
		t    *types.Type
		path []int
	}
	for level := []reached{{t: t}}; len(level) > 0 && found == nil; {
		var next []reached
		for _, r := range level {
			c.charge(at, 1)
			if i := r.t.FieldIndex(name); i >= 0 {
				found, ambiguous = append(slices.Clone(r.path), i), found != nil
				continue
			}
			for i := range r.t.Fields {
				if f := &r.t.Fields[i]; f.Embedded && structOf(f.Type) != nil {
					next = append(next, reached{structOf(f.Type), append(slices.Clone(r.path), i)})
				}
			}
		}
		level = next
	}
	return found, ambiguous
}

func (c *checker) noMember(x operand, name *syntax.Ident) operand {
	t := x.typ
	if t.Kind == types.KindPointer {
		t = t.Elem
	}
	why := ""
	if t.Note.Missing != nil {
		why = t.Note.Missing(name.Name)
	}
	switch {
	case why != "":
		return c.invalid(name, "%s has no field %s: %s", c.text(x.node), name.Name, why)
	case t.Kind == types.KindAny:
		return c.invalid(name, "%s has no field %s; read it with dig(%s, %[2]q)", x, name.Name, c.text(x.node))
	case t.Kind == types.KindSlice && structOf(t.Elem) != nil && structOf(t.Elem).FieldIndex(name.Name) >= 0:
		return c.invalid(name, "%s is a list, so it has no field %s; range over it, or pick an element", x, name.Name)
	}
	near := spell.Nearest(name.Name, names(c.members(x, isExported(name.Name))))
	c.misspelt(name, near, "%s has no field or method %s", x, name.Name)
	return invalidOperand()
}

// members lists what may follow x and a dot. A field with two spellings is listed once, by its Go name if goNames is set.
func (c *checker) members(x operand, goNames bool) []*Symbol {
	if x.mode == prefixMode {
		return x.symbol.library.exportList()
	}
	var list []*Symbol
	if x.typ.Kind == types.KindError {
		list = append(list, errorMethod)
	}
	if object := c.host.object(x.typ); object != nil {
		for _, method := range object.Methods {
			list = append(list, funcSymbol(method, Method))
		}
		for _, field := range object.Fields {
			list = append(list, varSymbol(field, Field))
		}
		if object.TypeNames != nil {
			for _, name := range object.TypeNames() {
				list = append(list, &Symbol{Name: name, Kind: TypeName, Type: object.TypeMember(name)})
			}
		}
	}
	return c.appendFields(list, structOf(x.typ), goNames, map[*types.Type]bool{})
}

func (c *checker) appendFields(list []*Symbol, t *types.Type, goNames bool, seen map[*types.Type]bool) []*Symbol {
	if t == nil || seen[t] {
		return list
	}
	seen[t] = true
	for i := range t.Fields {
		f := &t.Fields[i]
		sym := &Symbol{Name: f.Name, Kind: Field, Type: f.Type, Doc: f.Doc}
		if !goNames && canFollowDot(f.JSON) {
			sym.Name = f.JSON
		}
		if !c.isPrivate(f) {
			list = append(list, sym)
		}
		if f.Embedded {
			list = c.appendFields(list, structOf(f.Type), goNames, seen)
		}
	}
	return list
}

func canFollowDot(name string) bool {
	other := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return name != "" && !strings.ContainsFunc(name, other) && !unicode.IsDigit(rune(name[0])) && !syntax.IsKeyword(name)
}

// exported finds a name that an imported file exports, or reports why there is none.
func (c *checker) exported(library *unit, name *syntax.Ident) *Symbol {
	sym := library.exports[name.Name]
	switch {
	case sym != nil || name.Name == "":
	case !isExported(name.Name) && library.scope.symbols[name.Name] != nil:
		c.errorf(name, "%q does not export %s: only capitalised names can be imported", library.name, name.Name)
	default:
		c.misspelt(name, spell.Nearest(name.Name, names(library.exportList())), "%q does not declare %s", library.name, name.Name)
	}
	return sym
}
