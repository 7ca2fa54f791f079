package syntax

// This file parses if, for and switch. Each has one grammar for both of its forms: with braces, and between tags.

// body parses the body of the statement that keyword opens. Between tags, it ends at one of the stop keywords.
func (p *parser) body(keyword Token, stop ...Token) *Block {
	p.quiet = true
	if !p.braces {
		return p.tagBody(keyword, stop...)
	}
	p.skipToBrace()
	return p.braceBlock()
}

// skipToBrace passes the rest of a broken header.
func (p *parser) skipToBrace() {
	if !p.at(LBrace) {
		p.unexpected("{")
	}
	for !p.at(LBrace) && !p.at(RBrace) && !p.at(TagEnd) && !p.tok.isNewline() {
		p.next()
	}
}

// atBody reports whether a header has ended.
func (p *parser) atBody() bool { return p.at(TagEnd) || p.at(LBrace) }

// header parses [init;] [statement], the header of an if or a switch.
func (p *parser) header() (init, last Stmt) {
	outer := p.inHeader
	p.inHeader = p.braces
	if !p.atBody() && !p.at(Semicolon) {
		last = p.simpleStatement()
	}
	if p.at(Semicolon) && (!p.tok.isNewline() || p.peek() != LBrace && p.peek() != BitOr) {
		p.next()
		init, last = last, nil
		if !p.atBody() {
			last = p.simpleStatement()
		}
	}
	p.inHeader = outer
	return init, last
}

// condition gives the expression that stmt should be.
func (p *parser) condition(stmt Stmt) Expr {
	switch s := stmt.(type) {
	case nil:
		p.unexpected("a condition")
		return &BadExpr{p.missing()}
	case *ExprStmt:
		return s.X
	case *AssignStmt:
		if s.Op == Assign {
			p.errorf(Span{s.OpPos, s.OpPos + 1}, "an assignment is no condition: compare with ==")
		}
	}
	p.errorf(spanOf(stmt), "%s is a statement, but a condition is needed", p.excerpt(spanOf(stmt)))
	return &BadExpr{spanOf(stmt)}
}

// acceptElse consumes an else that follows a body.
func (p *parser) acceptElse() bool { return p.inTag && p.accept(Else) }

func (p *parser) ifStmt() Stmt {
	keyword := p.tok
	node := &IfStmt{}
	for {
		from := p.tok.From
		p.next()
		init, last := p.header()
		clause := &IfClause{Init: init, Cond: p.condition(last)}
		clause.Body = p.body(If, Else, End)
		clause.Span = p.since(from)
		node.Clauses = append(node.Clauses, clause)
		if !p.acceptElse() {
			break
		}
		if !p.at(If) {
			node.Else = p.body(If, End)
			break
		}
	}
	p.end(keyword)
	node.Span = p.since(keyword.From)
	return node
}

func (p *parser) forStmt() Stmt {
	keyword := p.tok
	p.next()
	outer := p.inHeader
	p.inHeader = p.braces
	loop, ranged := p.forHeader()
	p.inHeader = outer
	if ranged == nil {
		loop.Body = p.body(For, End)
		p.end(keyword)
		loop.Span = p.since(keyword.From)
		return loop
	}
	ranged.Body = p.body(For, Else, End)
	if p.acceptElse() {
		ranged.Else = p.body(For, End)
	}
	p.end(keyword)
	ranged.Span = p.since(keyword.From)
	return ranged
}

// forHeader parses the header of a loop, and gives one of the two kinds.
func (p *parser) forHeader() (*ForStmt, *RangeStmt) {
	loop := &ForStmt{}
	switch {
	case p.atBody():
		return loop, nil
	case p.accept(Range):
		return nil, &RangeStmt{X: p.expr()}
	case !p.at(Semicolon):
		left := p.exprList()
		if p.at(In) || (p.at(Define) || p.at(Assign)) && p.peek() == Range {
			return nil, p.rangeClause(left)
		}
		loop.Init = p.finishSimple(left)
	}
	if !p.accept(Semicolon) {
		return &ForStmt{Cond: p.condition(loop.Init)}, nil
	}
	if !p.at(Semicolon) {
		loop.Cond = p.condition(p.simpleStatement())
	}
	if p.expect(Semicolon) && !p.atBody() {
		loop.Post = p.simpleStatement()
		if post, ok := loop.Post.(*AssignStmt); ok && post.Op == Define {
			p.errorf(post.Span, "the last part of a for cannot declare a variable")
		}
	}
	return loop, nil
}

// rangeClause parses what follows the variables of a loop with range or in.
func (p *parser) rangeClause(vars []Expr) *RangeStmt {
	node := &RangeStmt{Define: !p.at(Assign), In: p.at(In) && len(vars) == 1}
	if p.at(In) && !node.In {
		p.errorf(p.tok.Span, "in takes one variable: for two, write for k, v := range x")
	}
	if len(vars) > 2 {
		p.errorf(spanOf(vars[2]), "range gives at most two values")
	}
	for i, v := range vars {
		if _, ok := v.(*Ident); node.Define && !ok {
			p.errorf(spanOf(v), "a loop variable must be a name")
			vars[i] = &Ident{Span: spanOf(v)}
		}
	}
	switch {
	case node.In:
		node.Value = vars[0]
	case len(vars) == 1:
		node.Key = vars[0]
	default:
		node.Key, node.Value = vars[0], vars[1]
	}
	if !p.accept(In) {
		p.next()
		p.next()
	}
	node.X = p.expr()
	return node
}

// switchStmt parses a switch of either kind, and refuses a select.
func (p *parser) switchStmt() Stmt {
	keyword := p.tok
	if keyword.kind == Select {
		p.abandon(keyword.Span, "select is not supported, as channels are not")
		return &BadStmt{p.since(keyword.From)}
	}
	p.next()
	p.quiet = true
	init, last := p.header()
	name, subject := typeSwitchGuard(last)
	var tag Expr
	if last != nil && subject == nil {
		tag = p.condition(last)
	}
	cases := p.cases()
	p.end(keyword)
	if subject != nil {
		return &TypeSwitchStmt{p.since(keyword.From), init, name, subject, cases}
	}
	return &SwitchStmt{p.since(keyword.From), init, tag, cases}
}

// typeSwitchGuard takes [name :=] x.(type) apart. For any other statement x is nil.
func typeSwitchGuard(stmt Stmt) (name *Ident, x Expr) {
	switch s := stmt.(type) {
	case *ExprStmt:
		x = s.X
	case *AssignStmt:
		if name, _ = s.Lhs[0].(*Ident); name != nil && s.Op == Define && len(s.Lhs) == 1 && len(s.Rhs) == 1 {
			x = s.Rhs[0]
		}
	}
	if assertion, ok := x.(*TypeAssert); ok && assertion.Type == nil {
		return name, assertion.X
	}
	return nil, nil
}

// cases parses the body of a switch.
func (p *parser) cases() []*CaseClause {
	if !p.braces {
		p.finishTag()
		for p.nextTag(nil) && !p.atTag(Case) && !p.atTag(Default) && !p.atTag(End) {
			p.errorf(p.tag.Span, "a tag cannot stand between switch and its first case")
			p.finishTag()
		}
		return p.clauses()
	}
	p.skipToBrace()
	open := p.tok
	if !p.accept(LBrace) {
		return nil
	}
	p.enter()
	defer p.leave()
	if !p.at(Case) && !p.at(Default) && !p.at(RBrace) {
		p.unexpected("case or default")
		p.statements(nil, Case, Default, RBrace)
	}
	cases := p.clauses()
	p.closeBrace(open)
	return cases
}

func (p *parser) clauses() []*CaseClause {
	var cases []*CaseClause
	hasDefault := false
	for p.inTag && (p.at(Case) || p.at(Default)) {
		keyword := p.tok
		p.next()
		clause := &CaseClause{}
		repeated := keyword.kind == Default && hasDefault
		if keyword.kind == Case {
			clause.List = p.exprList()
		} else {
			hasDefault, p.quiet = true, true
		}
		if repeated {
			p.errorf(keyword.Span, "this switch has a default already")
			clause.List = []Expr{&BadExpr{keyword.Span}}
		}
		if p.braces {
			p.expect(Colon)
			from := p.last
			stmts := p.statements(nil, Case, Default, RBrace)
			p.missing()
			clause.Body = &Block{p.since(from), stmts}
		} else {
			clause.Body = p.tagBody(Switch, Case, Default, End)
		}
		clause.Span = p.since(keyword.From)
		cases = append(cases, clause)
	}
	return cases
}
