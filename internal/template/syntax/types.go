package syntax

import "slices"

// atType reports whether the next token can start a type.
func (p *parser) atType() bool {
	switch p.tok.kind {
	case Name, Mul, LBracket, LParen, Map, Struct, Interface, Func, Macro, Chan, ChanArrow:
		return true
	}
	return false
}

func (p *parser) typ() Expr {
	p.enter()
	defer p.leave()
	first := p.tok
	if !p.atType() {
		p.unexpected("a type")
		return &BadExpr{p.missing()}
	}
	if p.at(Name) {
		var x Expr = p.name()
		// A watch whose key is no identifier can be named only so: resources["tls-secrets"].T.
		if p.at(LBracket) && p.peek() == String {
			x = p.indexOrSlice(x)
		}
		for p.at(Dot) && p.peek() != LParen {
			x = p.selector(x)
		}
		return x
	}
	p.next()
	switch first.kind {
	case Mul:
		elem := p.typ()
		return &Unary{p.since(first.From), Mul, elem}
	case LParen:
		inner := p.typ()
		p.closeBracket(RParen, ")")
		return &Paren{p.since(first.From), inner}
	case LBracket:
		return p.sliceOrArrayType(first.From)
	case Map:
		p.expect(LBracket)
		key := p.typ()
		p.closeBracket(RBracket, "]")
		value := p.typ()
		return &MapType{p.since(first.From), key, value}
	case Struct:
		return p.structType(first.From)
	case Interface:
		return p.interfaceType(first.From)
	case Func:
		return p.signature(first.From)
	case Macro:
		return p.macroSignature(first.From)
	}
	p.errorf(first.Span, "channels are not supported")
	p.typ()
	return &BadExpr{p.since(first.From)}
}

func (p *parser) sliceOrArrayType(from int) Expr {
	if p.accept(RBracket) {
		if !p.atType() {
			p.unexpected("an element type: an empty list is written []any{}")
		}
		elem := p.typ()
		return &SliceType{p.since(from), elem}
	}
	node := &ArrayType{}
	if !p.accept(Ellipsis) {
		node.Len = p.enclosed()
	}
	if p.at(Comma) || p.at(RBracket) && p.peek() == TagEnd {
		p.errorf(p.since(from), "a list is written with its type and braces, as in []any{1, 2}")
		p.closeBracket(RBracket, "]")
		return &BadExpr{p.since(from)}
	}
	p.closeBracket(RBracket, "]")
	node.Elem = p.typ()
	node.Span = p.since(from)
	return node
}

func (p *parser) interfaceType(from int) Expr {
	if !p.expect(LBrace) {
		return &BadExpr{p.since(from)}
	}
	if !p.at(RBrace) && !p.at(TagEnd) {
		p.errorf(p.tok.Span, "an interface cannot have methods: only interface{} and error exist")
	}
	p.closeBracket(RBrace, "}")
	return &InterfaceType{p.since(from)}
}

func (p *parser) structType(from int) Expr {
	if !p.expect(LBrace) {
		return &BadExpr{p.since(from)}
	}
	node := &StructType{}
	for !p.at(RBrace) && !p.at(TagEnd) {
		node.Fields = append(node.Fields, p.field())
		if !p.accept(Semicolon) {
			break
		}
	}
	p.closeBracket(RBrace, "; or }")
	node.Span = p.since(from)
	return node
}

func (p *parser) field() *Field {
	from, next := p.tok.From, p.peek()
	field := &Field{}
	embedded := p.at(Mul) || p.at(Name) && (next == Dot || next == Semicolon || next == RBrace || next == String)
	if !embedded {
		field.Names = p.names()
	}
	field.Type = p.typ()
	if p.at(String) {
		field.Tag, _ = p.literal().(*Literal)
	}
	field.Span = p.since(from)
	return field
}

// signature parses parameters and results. The node starts at from.
func (p *parser) signature(from int) *FuncType {
	node := &FuncType{}
	node.Params, node.Variadic = p.parameters()
	if start := p.tok; start.kind == LParen {
		var variadic bool
		if node.Results, variadic = p.parameters(); variadic {
			p.errorf(p.since(start.From), "a result cannot have ...")
		}
	} else if p.atType() {
		result := p.typ()
		node.Results = []*Field{{Span: spanOf(result), Type: result}}
	}
	node.Span = p.since(from)
	return node
}

// macroSignature parses a macro's parameters and result, each of which may be left out.
func (p *parser) macroSignature(from int) *FuncType {
	node := &FuncType{Macro: true}
	if p.at(LParen) {
		node.Params, node.Variadic = p.parameters()
	}
	if p.atType() {
		if result := p.formatType(); result != nil {
			node.Results = []*Field{{Span: spanOf(result), Type: result}}
		}
	}
	node.Span = p.since(from)
	return node
}

// formatType parses the type of a body's text. It gives nil for any other type.
func (p *parser) formatType() Expr {
	x := p.typ()
	if name, ok := x.(*Ident); ok {
		switch name.Name {
		case "string", "html", "css", "js", "json", "markdown":
			return name
		}
	}
	p.errorf(spanOf(x), "a macro gives the text that it writes, so its result is string, not %s; for other results, write a func literal",
		p.excerpt(spanOf(x)))
	return nil
}

// parameters parses a list in parentheses whose entries are all types, or all names with a type after each group.
func (p *parser) parameters() (fields []*Field, variadic bool) {
	if !p.expect(LParen) {
		return nil, false
	}
	named := false
	p.commaList(RParen, func() {
		if variadic {
			p.errorf(fields[len(fields)-1].Span, "only the last parameter can have ...")
		}
		from, next := p.tok.From, p.peek()
		field := &Field{}
		if p.at(Name) && next != Comma && next != RParen && next != Dot && next != TagEnd || p.tok.kind.isKeyword() && !p.atType() {
			field.Names, named = []*Ident{p.name()}, true
		}
		variadic = p.accept(Ellipsis)
		field.Type = p.typ()
		if p.at(Assign) {
			p.errorf(p.tok.Span, "unexpected =: parameters have no default values")
		}
		field.Span = p.since(from)
		fields = append(fields, field)
	})
	if !named {
		return fields, variadic
	}
	fields = p.groupParameters(fields)
	if last := fields[len(fields)-1]; variadic && len(last.Names) > 1 {
		p.errorf(last.Span, "only the last parameter can have ...")
	}
	return fields, variadic
}

// groupParameters turns the entries that were read as types into names of the typed entry after them.
func (p *parser) groupParameters(entries []*Field) []*Field {
	var fields []*Field
	var names []*Ident
	for _, entry := range entries {
		if entry.Names != nil {
			entry.Names = slices.Concat(names, entry.Names)
			entry.From = entry.Names[0].From
			fields, names = append(fields, entry), nil
			continue
		}
		name, ok := entry.Type.(*Ident)
		if !ok {
			p.errorf(entry.Span, "this parameter needs a name, as the others have")
			name = &Ident{Span: entry.Span}
		}
		names = append(names, name)
	}
	if len(names) > 0 {
		last := names[len(names)-1]
		p.errorf(last.Span, "parameter %s needs a type", last.Name)
		fields = append(fields, &Field{Span: Span{names[0].From, last.To}, Names: names, Type: &BadExpr{Span{last.To, last.To}}})
	}
	return fields
}
