package syntax

func (p *parser) exprList() []Expr {
	list := []Expr{p.expr()}
	for p.accept(Comma) {
		list = append(list, p.expr())
	}
	return list
}

// expr parses an expression: a chain of pipes, which bind loosest.
func (p *parser) expr() Expr {
	x := p.binary(1)
	for p.at(BitOr) {
		at := p.tok.From
		p.next()
		call := p.pipeStage(p.binary(1))
		x = &Pipe{p.since(x.Pos()), x, at, call}
	}
	return x
}

// pipeStage gives the call that stands on the right of a pipe.
func (p *parser) pipeStage(x Expr) *Call {
	at := spanOf(x)
	switch stage := Unparen(x).(type) {
	case *Call:
		return stage
	case *Ident, *Selector:
		p.errorf(at, "the right side of | must be a call: write %s()", p.excerpt(at))
		return &Call{Span: at, Fun: x, Lparen: at.To, Unclosed: true}
	case *Binary:
		p.errorf(at, "the right side of | must be a call, and | binds looser than %[1]s: write (x | f()) %[1]s y", stage.Op)
	default:
		p.errorf(at, "the right side of | must be a call: it is the pipe, and there is no bitwise or")
	}
	return &Call{Span: at, Fun: &BadExpr{at}, Lparen: at.To, Unclosed: true}
}

// binary parses operators of the given precedence and above.
func (p *parser) binary(level int) Expr {
	x := p.unary()
	for {
		op, at := p.tok.kind, p.tok.From
		if op == Not && p.peek() == Contains {
			op = NotContains
		}
		if op.Precedence() < level {
			return x
		}
		if op == NotContains {
			p.next()
		}
		p.next()
		y := p.binary(op.Precedence() + 1)
		x = &Binary{p.since(x.Pos()), x, op, at, y}
	}
}

func (p *parser) unary() Expr {
	p.enter()
	defer p.leave()
	switch operator := p.tok; operator.kind {
	case Add, Sub, LogicalNot, Not, Xor, BitAnd, Mul:
		p.next()
		x := p.unary()
		return &Unary{p.since(operator.From), operator.kind, x}
	case Go:
		p.next()
		x := Unparen(p.unary())
		switch x.(type) {
		case *Call, *RenderExpr:
			return &GoExpr{p.since(operator.From), x}
		}
		p.errorf(spanOf(x), "go needs a macro call, render or render_glob")
		return &BadExpr{p.since(operator.From)}
	}
	return p.postfix(p.operand())
}

func (p *parser) operand() Expr {
	from := p.tok.From
	switch p.tok.kind {
	case Name:
		name := p.name()
		if !p.accept(Arrow) {
			return name
		}
		body := p.expr()
		return &Lambda{p.since(from), name, body}
	case Int, Float, Rune, String:
		return p.literal()
	case LParen:
		return p.paren()
	case Render, RenderGlob:
		return p.render()
	case Func:
		p.next()
		signature := p.signature(from)
		if !p.at(LBrace) {
			return signature
		}
		outer := p.inFunc
		p.inFunc = true
		body := p.braceBlock()
		p.inFunc = outer
		return &FuncLit{p.since(from), signature, body}
	case LBracket, Map, Struct, Interface, Chan:
		return p.typ()
	case Macro:
		if p.peek() == LParen {
			return p.typ()
		}
	}
	return p.badOperand()
}

// enclosed parses an expression within brackets, where a brace cannot open a body.
func (p *parser) enclosed() Expr {
	outer := p.inHeader
	p.inHeader = false
	x := p.expr()
	p.inHeader = outer
	return x
}

func (p *parser) paren() Expr {
	from := p.tok.From
	p.next()
	x := p.enclosed()
	if p.at(Comma) {
		p.errorf(p.tok.Span, "unexpected comma: there are no tuples, and a lambda has one parameter; for more, write a func literal")
	}
	p.closeBracket(RParen, ")")
	if p.at(Arrow) {
		p.errorf(p.since(from), "the parameter of a lambda is one name, without parentheses")
		p.next()
		p.expr()
		return &BadExpr{p.since(from)}
	}
	return &Paren{p.since(from), x}
}

func (p *parser) render() Expr {
	keyword := p.tok
	p.next()
	node := &RenderExpr{Glob: keyword.kind == RenderGlob, Path: p.path(keyword.kind.String())}
	if node.Path == nil {
		return &BadExpr{p.since(keyword.From)}
	}
	node.Inherit = p.accept(InheritContext)
	node.Span = p.since(keyword.From)
	return node
}

// postfix parses the selectors, indexes, calls and literal values that follow x.
func (p *parser) postfix(x Expr) Expr {
	for {
		switch p.tok.kind {
		case Dot:
			if p.peek() == LParen {
				x = p.assertion(x)
			} else {
				x = p.selector(x)
			}
		case LBracket:
			x = p.indexOrSlice(x)
		case LParen:
			x = p.call(x)
		case LBrace:
			if !p.startsLiteral(x) {
				return x
			}
			x = p.compositeLit(x.Pos(), x)
		case Default:
			if p.peek() == Colon {
				return x
			}
			return p.defaultExpr(x)
		default:
			return x
		}
	}
}

// startsLiteral reports whether the next brace opens a composite literal of type x.
func (p *parser) startsLiteral(x Expr) bool {
	switch x.(type) {
	case *Ident, *Selector:
		return !p.inHeader && (p.braces || p.peek() != TagEnd || p.tag.kind == showTag)
	case *SliceType, *ArrayType, *MapType, *StructType:
		return true
	}
	return false
}

func (p *parser) selector(x Expr) Expr {
	p.next()
	var name *Ident
	switch token := p.tok; {
	case token.kind == Name:
		name = p.name()
	case token.kind.isKeyword() && token.From == p.last:
		word := token.kind.String()
		p.errorf(token.Span, `%[1]s is a reserved word and cannot follow a dot: write ["%[1]s"] for a key, or .%[2]c%[3]s for a field`,
			word, word[0]-'a'+'A', word[1:])
		p.next()
		name = &Ident{Span: token.Span}
	default:
		p.unexpected("a name after the dot")
		name = &Ident{Span: p.since(p.last)}
	}
	return &Selector{p.since(x.Pos()), x, name}
}

func (p *parser) assertion(x Expr) Expr {
	p.next()
	p.next()
	node := &TypeAssert{X: x}
	if !p.accept(Type) {
		node.Type = p.typ()
	}
	p.closeBracket(RParen, ")")
	node.Span = p.since(x.Pos())
	return node
}

func (p *parser) indexOrSlice(x Expr) Expr {
	p.next()
	if p.at(Mul) && p.peek() == RBracket {
		p.next()
		p.next()
		return &Wildcard{p.since(x.Pos()), x}
	}
	var bounds [3]Expr
	colons := 0
	if !p.at(Colon) {
		bounds[0] = p.enclosed()
	}
	for colons < 2 && p.accept(Colon) {
		colons++
		if !p.at(Colon) && !p.at(RBracket) {
			bounds[colons] = p.enclosed()
		}
	}
	p.closeBracket(RBracket, "]")
	at := p.since(x.Pos())
	switch {
	case colons == 0:
		return &Index{at, x, bounds[0]}
	case colons == 2 && (bounds[1] == nil || bounds[2] == nil):
		p.errorf(at, "a slice with two colons needs its second and third index")
		return &BadExpr{at}
	}
	return &Slice{at, x, bounds[0], bounds[1], bounds[2]}
}

func (p *parser) call(fun Expr) Expr {
	node := &Call{Fun: fun, Lparen: p.tok.From}
	p.next()
	node.Unclosed = !p.commaList(RParen, func() {
		if node.Spread {
			p.errorf(p.tok.Span, "only the last argument can be followed by ...")
		}
		node.Args = append(node.Args, p.expr())
		node.Spread = p.accept(Ellipsis)
		if p.at(Assign) {
			p.errorf(p.tok.Span, "unexpected =: there are no named arguments")
		}
	})
	node.Span = p.since(fun.Pos())
	return node
}

// compositeLit parses the braces of a literal of type typ, which is nil where it is elided.
func (p *parser) compositeLit(from int, typ Expr) Expr {
	node := &CompositeLit{Type: typ}
	p.next()
	p.commaList(RBrace, func() {
		element := p.element()
		if p.accept(Colon) {
			value := p.element()
			element = &KeyValue{p.since(element.Pos()), element, value}
		}
		node.Elems = append(node.Elems, element)
	})
	node.Span = p.since(from)
	return node
}

func (p *parser) element() Expr {
	if !p.at(LBrace) {
		return p.expr()
	}
	p.enter()
	defer p.leave()
	return p.compositeLit(p.tok.From, nil)
}

// defaultExpr parses the rest of x default y, where y runs as far right as it can.
func (p *parser) defaultExpr(x Expr) Expr {
	keyword := p.tok
	valid := false
	switch left := x.(type) {
	case *Ident, *Call:
		valid = true
	case *RenderExpr:
		valid = !left.Glob
	}
	if !valid {
		p.errorf(keyword.Span, "default can only follow a global's name, a macro call or render; to replace nil, write x | fallback(y)")
	}
	p.next()
	y := p.expr()
	if !valid {
		return &BadExpr{p.since(x.Pos())}
	}
	return &DefaultExpr{p.since(x.Pos()), x, y}
}
