package syntax

import "slices"

// statements parses statements in Go's syntax up to one of the stop tokens, and appends them to list.
func (p *parser) statements(list []Stmt, stop ...Token) []Stmt {
	done := func() bool { return p.at(TagEnd) || slices.Contains(stop, p.tok.kind) }
	for !done() {
		if p.accept(Semicolon) {
			continue
		}
		start := p.index
		list = p.statement(list)
		if !done() && (!p.at(Semicolon) || p.peek() == BitOr || p.peek() == Else) {
			p.unexpectedAfterStatement()
			p.accept(Semicolon)
			if p.index == start {
				p.next()
			}
			p.skipStatement()
		}
		if p.at(Semicolon) {
			p.failed = false
		}
	}
	return list
}

// skipStatement passes the rest of a broken statement.
func (p *parser) skipStatement() {
	for depth := 0; !p.at(TagEnd) && (depth > 0 || !p.at(Semicolon) && !p.at(RBrace)); p.next() {
		depth = max(0, depth+p.tok.kind.bracketDepth())
	}
}

// statement parses one statement and appends it to list. A group of imports or types gives several.
func (p *parser) statement(list []Stmt) []Stmt {
	switch p.tok.kind {
	case Import:
		p.quiet = true
		p.group(func(from int) { list = append(list, p.importSpec(from)) })
		return list
	case Type:
		if p.peek() != Define && p.peek() != Assign {
			p.group(func(from int) { list = append(list, p.typeSpec(from)) })
			return list
		}
	}
	return append(list, p.singleStatement())
}

func (p *parser) singleStatement() Stmt {
	keyword := p.tok
	if next := p.peek(); next == Define || next == Assign {
		return p.simpleStatement()
	}
	switch keyword.kind {
	case Var, Const:
		return p.valueDecl()
	case If:
		return p.ifStmt()
	case For:
		return p.forStmt()
	case Switch, Select:
		return p.switchStmt()
	case Break, Continue, Fallthrough:
		return p.branch()
	case Return:
		return p.returnStmt()
	case Defer:
		return p.deferStmt()
	case Extends:
		return p.extendsDecl()
	case Show:
		if !p.inFunc {
			p.next()
			return p.show(keyword.From, p.exprList())
		}
	case Macro:
		if !p.braces {
			return p.macro()
		}
	case LBrace:
		if p.braces {
			return p.braceBlock()
		}
	case Name:
		if p.peek() == Colon {
			return p.labeled()
		}
	}
	if p.refuseStatement() {
		p.next()
		p.skipStatement()
		return &BadStmt{p.since(keyword.From)}
	}
	return p.simpleStatement()
}

// refuseStatement reports whether the next keyword starts a statement that cannot stand here, and says why.
func (p *parser) refuseStatement() bool {
	switch at := p.tok.Span; p.tok.kind {
	case Show:
		p.errorf(at, "a function literal cannot show: return the text, or use a macro")
	case Macro, Raw, Using:
		p.errorf(at, "%s needs a {%% %%} tag of its own", p.tok.kind)
	case Go:
		p.errorf(at, "go is not a statement: write {{ go Macro() }}")
	case Goto:
		p.errorf(at, "goto is not supported")
	case End, Else, Case, Default:
		p.misplaced()
	case Func:
		if p.peek() != Name {
			return false
		}
		p.errorf(at, "functions cannot be declared by name: write var name = func(...) { ... }")
	default:
		return false
	}
	return true
}

// simpleStatement parses an expression statement, an assignment, ++ or --.
func (p *parser) simpleStatement() Stmt {
	return p.finishSimple(p.exprList())
}

// finishSimple parses the rest of a simple statement that starts with the expressions left.
func (p *parser) finishSimple(left []Expr) Stmt {
	p.quiet = true
	from, operator := left[0].Pos(), p.tok
	switch operator.kind {
	case Assign, Define, OpAssign:
		p.next()
		node := &AssignStmt{Lhs: left, Op: operator.kind, OpPos: operator.From, Rhs: p.exprList()}
		node.Span = p.since(from)
		if operator.kind == OpAssign {
			node.Op = operator.op
			if len(left) > 1 || len(node.Rhs) > 1 {
				p.errorf(operator.Span, "%s takes one operand on each side", p.text(operator))
				return &BadStmt{node.Span}
			}
		}
		return node
	}
	if len(left) > 1 {
		p.unexpected(":= or =")
		return &BadStmt{p.since(from)}
	}
	if p.accept(Inc) || p.accept(Dec) {
		return &IncDecStmt{p.since(from), left[0], operator.kind}
	}
	return &ExprStmt{p.since(from), left[0]}
}

// show makes the statement that writes exprs. It is quiet if all it writes is one snippet.
func (p *parser) show(from int, exprs []Expr) Stmt {
	x := Unparen(exprs[0])
	if concurrent, ok := x.(*GoExpr); ok {
		x = concurrent.X
	}
	if render, ok := x.(*RenderExpr); ok && !render.Glob && len(exprs) == 1 {
		p.quiet = true
	}
	return &ShowStmt{p.since(from), exprs}
}

func (p *parser) atStatementEnd() bool { return p.at(TagEnd) || p.at(Semicolon) || p.at(RBrace) }

func (p *parser) branch() Stmt {
	keyword := p.tok
	p.next()
	p.quiet = true
	node := &BranchStmt{Op: keyword.kind}
	if keyword.kind != Fallthrough && p.at(Name) {
		node.Label = p.name()
	}
	node.Span = p.since(keyword.From)
	return node
}

func (p *parser) labeled() Stmt {
	p.quiet = true
	node := &LabeledStmt{Label: p.name()}
	p.next()
	if p.at(Name) && p.peek() == Colon {
		p.errorf(p.tok.Span, "a statement can have only one label")
	} else if !p.atStatementEnd() {
		node.Stmt = p.singleStatement()
	}
	node.Span = p.since(node.Label.From)
	return node
}

func (p *parser) returnStmt() Stmt {
	from := p.tok.From
	p.next()
	node := &ReturnStmt{}
	if !p.atStatementEnd() {
		node.Results = p.exprList()
	}
	node.Span = p.since(from)
	return node
}

func (p *parser) deferStmt() Stmt {
	from := p.tok.From
	p.next()
	x := p.expr()
	call, ok := x.(*Call)
	if !ok {
		p.errorf(spanOf(x), "defer needs a call")
		return &BadStmt{p.since(from)}
	}
	return &DeferStmt{p.since(from), call}
}

func spanOf(n Node) Span { return Span{n.Pos(), n.End()} }

// braceBlock parses statements in braces.
func (p *parser) braceBlock() *Block {
	open := p.tok
	if !p.expect(LBrace) {
		return &Block{Span: p.missing()}
	}
	p.enter()
	defer p.leave()
	braces, inHeader := p.braces, p.inHeader
	p.braces, p.inHeader = true, false
	block := &Block{Stmts: p.statements(nil, RBrace)}
	p.braces, p.inHeader = braces, inHeader
	p.closeBrace(open)
	block.Span = p.since(open.From)
	return block
}

func (p *parser) closeBrace(open lexeme) {
	if !p.accept(RBrace) {
		p.errorf(open.Span, "this { has no closing } within its tag")
		p.missing()
	}
}
