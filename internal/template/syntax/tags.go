package syntax

import (
	"slices"
	"strings"
)

// This file parses the outer layer of a template: text, comments, and the tags that open and close blocks.

func (p *parser) skipShebang() {
	if strings.HasPrefix(p.src, "#!") {
		p.offset = min(lineLength(p.src)+1, len(p.src))
	}
}

// content parses text and tags into list, up to a {% %} tag that starts with one of the stop keywords. It leaves
// that tag open at its keyword, and gives the offset where the content ends.
func (p *parser) content(list *[]Stmt, stop ...Token) int {
	p.lists = append(p.lists, list)
	for p.inTag || p.nextTag(list) {
		if p.tag.kind == statementTag && slices.Contains(stop, p.tok.kind) {
			return p.tag.From
		}
		switch p.tag.kind {
		case showTag:
			*list = append(*list, p.showTag())
		case statementTag:
			*list = p.statementTag(*list)
		case codeTag:
			p.braces = true
			*list = p.statements(*list, TagEnd)
			p.braces = false
		}
		// A block that lacks its end leaves the end tag of an outer block open.
		if !p.atTag(End) {
			p.finishTag()
		}
	}
	return len(p.src)
}

// atTag reports whether a {% %} tag has just been opened, and starts with the keyword.
func (p *parser) atTag(keyword Token) bool {
	return p.inTag && p.index == 0 && p.tag.kind == statementTag && p.at(keyword)
}

// nextTag adds the text before the next tag to list, passes comments, and opens that tag if there is one.
// A nil list stands for the place before the first case of a switch, where only whitespace may be.
func (p *parser) nextTag(list *[]Stmt) bool {
	for !p.abandoned {
		p.addText(list, p.textEnd())
		rest := p.src[p.offset:]
		switch {
		case p.tokens > MaxTokens:
			p.tooLarge(p.offset)
		case rest == "":
			return false
		case strings.HasPrefix(rest, "{#"):
			if comment := p.comment(); list == nil {
				p.report(comment, "a comment cannot stand between switch and its first case")
			}
		default:
			p.openTag()
			return true
		}
	}
	return false
}

func (p *parser) tooLarge(at int) {
	p.abandon(Span{at, at}, "the template is too large: the limit is %d tokens", MaxTokens)
}

// textEnd finds the next opener, or the end of the file.
func (p *parser) textEnd() int {
	for i := p.offset; i+1 < len(p.src); i++ {
		switch c, next := p.src[i], p.src[i+1]; {
		case c == '{' && (next == '{' || next == '%' || next == '#'):
			return i
		case c == '#' && next == '}':
			p.report(Span{i, i + 2}, `unexpected #}: no comment is open; to write it, use {{ "#}" }}`)
		}
	}
	return len(p.src)
}

// addText consumes the text up to end.
func (p *parser) addText(list *[]Stmt, end int) {
	if end == p.offset {
		return
	}
	node := &Text{Span{p.offset, end}, p.src[p.offset:end]}
	p.offset = end
	p.tokens++
	p.trimmer.text(node, list != nil)
	if list != nil {
		*list = append(*list, node)
	} else if rest := strings.TrimLeft(node.Text, whitespace); rest != "" {
		from := end - len(rest)
		p.report(Span{from, from + lineLength(rest)}, "text cannot stand between switch and its first case")
	}
}

// dropUnwritten removes the text that trimming has emptied, and whitespace after a fallthrough.
func dropUnwritten(list []Stmt) []Stmt {
	kept := list[:0]
	fallsThrough := false
	for _, stmt := range list {
		if text, ok := stmt.(*Text); ok && (text.Text == "" || fallsThrough && strings.Trim(text.Text, whitespace) == "") {
			continue
		}
		branch, ok := stmt.(*BranchStmt)
		fallsThrough = ok && branch.Op == Fallthrough
		kept = append(kept, stmt)
	}
	return kept
}

// comment consumes a comment with those nested in it.
func (p *parser) comment() Span {
	from := p.offset
	leftDash := strings.HasPrefix(p.src[from:], "{#-")
	end, depth := from+2, 1
	for depth > 0 && end < len(p.src) {
		switch rest := p.src[end:]; {
		case strings.HasPrefix(rest, "{#"):
			end, depth = end+2, depth+1
		case strings.HasPrefix(rest, "#}"):
			end, depth = end+2, depth-1
		default:
			end++
		}
	}
	if depth > 0 {
		message := "this {# has no closing #}"
		if strings.Contains(p.src[from:], "#}") {
			message += ": comments nest, so each {# inside needs its own"
		}
		// What else is open may well be closed within the comment.
		p.abandon(Span{from, from + 2}, "%s", message)
	}
	p.offset = end
	p.tokens++
	p.trimmer.tag(from, tagTraits{
		leftDash: leftDash, rightDash: strings.HasSuffix(p.src[from:end], "-#}"),
		quiet: true, stopsDash: true, endsFile: end == len(p.src),
	})
	return Span{from, end}
}

func (p *parser) openTag() {
	kind := showTag
	if rest := p.src[p.offset:]; strings.HasPrefix(rest, "{%%") {
		kind = codeTag
	} else if rest[1] == '%' {
		kind = statementTag
	}
	p.tag = scanTag(p.src, p.offset, kind, MaxTokens-p.tokens, p.tag.tokens)
	p.index, p.tok = 0, p.tag.tokens[0]
	p.inTag, p.quiet, p.failed = true, false, false
	p.tokens += len(p.tag.tokens)
	if p.tokens > MaxTokens {
		p.tag.To = p.tag.tokens[len(p.tag.tokens)-1].To
		p.tooLarge(p.tag.From)
	}
	p.offset = p.tag.To
	p.tags = append(p.tags, p.tag.Span)
	if problem := p.tag.problem; problem != nil {
		// An unterminated literal is the likelier cause.
		if i := slices.IndexFunc(p.tag.tokens, func(l lexeme) bool { return l.kind == String && l.problem != "" }); i >= 0 {
			problem = &Error{p.tag.tokens[i].Span, p.tag.tokens[i].problem}
		}
		p.report(problem.Span, "%s", problem.Message)
		if p.overrun += p.tag.overrun; p.overrun > maxOverrun {
			p.abandon(problem.Span, "too many syntax errors")
		}
	}
	if kind == statementTag {
		p.correctForeignKeyword()
	}
}

// finishTag consumes the closer of the open tag, if a tag is open.
func (p *parser) finishTag() {
	if !p.inTag {
		return
	}
	if !p.at(TagEnd) {
		p.unexpectedInTag()
		p.skipToTagEnd()
	}
	p.inTag = false
	first := p.tag.tokens[0].kind
	p.trimmer.tag(p.tag.From, tagTraits{
		leftDash: p.tag.leftDash, rightDash: p.tag.rightDash, quiet: p.quiet,
		stopsDash: p.tag.kind != statementTag || first == Show || first == Raw,
	})
}

// showTag parses the inside of {{ }}.
func (p *parser) showTag() Stmt {
	from := p.tok.From
	switch p.tok.kind {
	case TagEnd:
		p.errorf(p.tag.Span, "{{ }} needs an expression")
	case If, Else, End, For, Range, Switch, Case, Var, Const, Import, Show, Break, Continue, Return:
		p.errorf(p.tok.Span, "unexpected keyword %s: {{ }} holds an expression; statements go in {%% %%}", p.tok.kind)
	}
	return p.show(from, []Expr{p.expr()})
}

// statementTag parses the statement of a {% %} tag, with its body if it has one, and appends it to list.
func (p *parser) statementTag(list []Stmt) []Stmt {
	from := p.tok.From
	switch {
	case p.at(TagEnd):
		p.errorf(p.tag.Span, "{%% %%} needs a statement")
		return list
	case p.at(Raw):
		return p.raw(list)
	case p.extends && len(p.open) == 0 && p.at(Name) && p.peek() == TagEnd:
		return append(list, p.endlessMacro())
	}
	count := len(list)
	list = p.statement(list)
	if len(list) == count+1 && p.inTag && p.at(Semicolon) && p.peek() == Using {
		list[count] = p.using(from, list[count])
	}
	return list
}

// tagBody finishes the tag that opens a block, and parses the block's content up to one of the stop keywords.
func (p *parser) tagBody(keyword Token, stop ...Token) *Block {
	if len(p.open) == p.maxNesting {
		p.abandon(p.tag.Span, "nesting is too deep: the limit is %d levels", p.maxNesting)
	}
	p.quiet = p.quiet || keyword != Using && keyword != Switch
	p.finishTag()
	p.open = append(p.open, keyword)
	block := &Block{Span: Span{From: p.offset}}
	block.To = p.content(&block.Stmts, stop...)
	p.open = p.open[:len(p.open)-1]
	p.last = block.To
	return block
}

// end consumes the {% end %} of the block that keyword opened.
func (p *parser) end(keyword lexeme) {
	if p.braces {
		return
	}
	if !p.inTag {
		p.report(keyword.Span, "this %s has no {%% end %%}", keyword.kind)
		return
	}
	named := p.peek()
	if named != keyword.kind && slices.Contains(p.open, named) {
		p.report(keyword.Span, "this %s has no {%% end %%} before the {%% end %s %%} around it", keyword.kind, named)
		return
	}
	p.next()
	if !p.accept(keyword.kind) && !p.at(TagEnd) {
		p.errorf(p.tok.Span, "unexpected %s: the block to end here is %s", p.describe(p.tok), keyword.kind)
	}
	p.quiet = true
	p.last = p.tag.To
}

// raw parses {% raw %}, whose content is plain text, and its end tag.
func (p *parser) raw(list []Stmt) []Stmt {
	keyword := p.tok
	p.next()
	marker, closer := "", "{% end raw %}"
	if p.at(Name) {
		marker = p.name().Name
		closer = "{% end raw " + marker + " %}"
	}
	p.quiet = true
	p.finishTag()
	end := rawEnd(p.src, p.offset, marker)
	p.addText(&list, end)
	if end == len(p.src) {
		p.abandon(keyword.Span, "this raw has no %s (which cannot have a dash)", closer)
		return list
	}
	p.openTag()
	p.skipToTagEnd()
	p.quiet = true
	return list
}

// rawEnd finds the tag that ends a raw block, or gives len(src).
func rawEnd(src string, from int, marker string) int {
	for {
		at := strings.Index(src[from:], "{%")
		if at < 0 {
			return len(src)
		}
		from += at + 2
		var words []string
		rest := strings.TrimLeft(src[from:], whitespace)
		for size := wordLength(rest); size > 0 && len(words) < 3; size = wordLength(rest) {
			words = append(words, rest[:size])
			rest = strings.TrimLeft(rest[size:], whitespace)
		}
		inside := strings.Join(words, " ")
		if strings.HasPrefix(rest, "%}") && (inside == "end raw "+marker || marker == "" && (inside == "end" || inside == "end raw")) {
			return from - 2
		}
	}
}

// macro parses a macro declaration.
func (p *parser) macro() Stmt {
	keyword := p.tok
	p.next()
	node := &MacroDecl{Name: p.name()}
	node.Type = p.macroSignature(p.last)
	node.Body = p.tagBody(Macro, End)
	p.end(keyword)
	node.Span = p.since(keyword.From)
	return node
}

// endlessMacro parses {% Name %} in an extending file: a macro that runs to the end of the file.
func (p *parser) endlessMacro() Stmt {
	node := &MacroDecl{Name: p.name()}
	node.Type = &FuncType{Span: p.since(p.last), Macro: true}
	node.Body = p.tagBody(Macro)
	node.Span = p.since(node.Name.From)
	return node
}

// using parses what follows stmt in {% stmt; using %}body{% end %}.
func (p *parser) using(from int, stmt Stmt) Stmt {
	p.next()
	keyword := p.tok
	p.next()
	node := &UsingStmt{Stmt: stmt}
	if !takesUsing(stmt) {
		p.errorf(keyword.Span, "using can only follow var, an assignment, show or a call")
		node.Stmt = &BadStmt{Span{stmt.Pos(), stmt.End()}}
	}
	if start := p.tok.From; p.accept(Macro) {
		node.Macro = p.macroSignature(start)
	} else if !p.at(TagEnd) {
		node.Type = p.formatType()
	}
	node.Body = p.tagBody(Using, End)
	p.end(keyword)
	node.Span = p.since(from)
	return node
}

func takesUsing(stmt Stmt) bool {
	switch s := stmt.(type) {
	case *ValueDecl:
		return !s.Const
	case *AssignStmt, *ShowStmt, *ExprStmt:
		return true
	}
	return false
}
