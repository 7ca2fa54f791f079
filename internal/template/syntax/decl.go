package syntax

// group parses a declaration's keyword, then one spec, or any number in parentheses. spec is told where its node starts.
func (p *parser) group(spec func(from int)) {
	from := p.tok.From
	p.next()
	if !p.accept(LParen) {
		spec(from)
		return
	}
	for !p.at(RParen) && !p.at(TagEnd) {
		spec(p.tok.From)
		if !p.accept(Semicolon) {
			break
		}
	}
	p.closeBracket(RParen, ") or a new line")
}

func (p *parser) valueDecl() Stmt {
	from := p.tok.From
	node := &ValueDecl{Const: p.at(Const)}
	p.group(func(int) { node.Specs = append(node.Specs, p.valueSpec(node)) })
	node.Span = p.since(from)
	return node
}

// valueSpec parses the next spec of decl.
func (p *parser) valueSpec(decl *ValueDecl) *ValueSpec {
	spec := &ValueSpec{Names: p.names()}
	if p.atType() {
		spec.Type = p.typ()
	}
	if p.at(Define) {
		p.errorf(p.tok.Span, "unexpected := in a declaration: write =")
	}
	switch {
	case p.accept(Assign), p.accept(Define):
		spec.Values = p.exprList()
	case decl.Const && (spec.Type != nil || len(decl.Specs) == 0):
		p.unexpected("= and the constant's value")
		spec.Values = []Expr{&BadExpr{p.missing()}}
	case !decl.Const && spec.Type == nil:
		p.unexpected("a type or =")
		spec.Type = &BadExpr{p.missing()}
	}
	spec.Span = p.since(spec.Names[0].From)
	return spec
}

func (p *parser) typeSpec(from int) Stmt {
	node := &TypeDecl{Name: p.name()}
	node.Alias = p.accept(Assign)
	if p.at(LBracket) && p.peek() == Name && p.tag.tokens[p.index+2].kind == Name {
		p.errorf(p.tok.Span, "there are no generic types")
	}
	node.Type = p.typ()
	node.Span = p.since(from)
	return node
}

func (p *parser) importSpec(from int) Stmt {
	node := &ImportDecl{}
	if token := p.tok; p.accept(Dot) || p.peek() == String && p.accept(Name) {
		node.Name = &Ident{token.Span, p.text(token)}
	}
	if node.Path = p.path("import"); node.Path == nil {
		return &BadStmt{p.since(from)}
	}
	if keyword := p.tok; p.accept(For) {
		if node.Name != nil {
			p.errorf(keyword.Span, "an import has a name or a for list, not both")
		}
		if star := p.tok; p.accept(Mul) {
			p.errorf(star.Span, `there is no "for *": without for, import brings in every exported name`)
		} else {
			node.For = p.names()
		}
	}
	node.Span = p.since(from)
	return node
}

func (p *parser) extendsDecl() Stmt {
	from := p.tok.From
	p.next()
	p.extends = true
	path := p.path("extends")
	if path == nil {
		return &BadStmt{p.since(from)}
	}
	return &ExtendsDecl{p.since(from), path}
}

// path parses the string after a keyword that names templates. It gives nil if there is none.
func (p *parser) path(keyword string) *Literal {
	if !p.at(String) {
		p.unexpected("a string literal: " + keyword + " is resolved before the template runs")
		return nil
	}
	path, _ := p.literal().(*Literal)
	return path
}
