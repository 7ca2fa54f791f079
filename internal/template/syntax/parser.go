package syntax

import (
	"cmp"
	"fmt"

	"haplab/internal/base/sorting"
	"haplab/internal/base/texts"
)

// Where parsing gives up. Recovery looks ahead, so these also keep the time linear in the text.
const (
	maxErrors  = 100
	maxOverrun = 4 << 20
)

// Parse parses a template. It gives a tree whatever the text is, and the errors in the order of their places.
func Parse(text string) (*File, []Error) { return ParseNested(text, MaxNesting) }

// ParseNested is Parse with another limit in place of MaxNesting. MaxHeight grows with it.
func ParseNested(text string, nesting int) (*File, []Error) {
	p := &parser{src: text, maxNesting: nesting, trimmer: newTrimmer(text)}
	file := &File{Span: Span{0, len(text)}}
	p.skipShebang()
	p.content(&file.Stmts)
	p.trimmer.finish()
	for _, list := range p.lists {
		*list = dropUnwritten(*list)
	}
	for i, stmt := range file.Stmts {
		if p.tokens > MaxHeight/4 && p.tooHigh(stmt) {
			file.Stmts[i] = &BadStmt{Span{stmt.Pos(), stmt.End()}}
		}
	}
	file.Tags = p.tags
	sorting.Stable(p.errors, func(a, b Error) int { return cmp.Compare(a.From, b.From) })
	return file, p.errors
}

// ParseSignature parses the parameters and results of a function, such as "(s, sep string) ([]string, error)".
func ParseSignature(text string) (*FuncType, []Error) {
	s := scanner{src: text, tag: tag{kind: codeTag}}
	for s.skipSpace(); s.pos < len(text); s.skipSpace() {
		s.scanToken()
	}
	s.emit(TagEnd, 0)
	p := &parser{src: text, maxNesting: MaxNesting, tag: s.tag, tok: s.tokens[0]}
	node := p.signature(0)
	if !p.at(TagEnd) {
		p.unexpected("nothing more")
	}
	return node, p.errors
}

// parser descends recursively, through tags as through tokens.
type parser struct {
	src        string
	maxNesting int
	offset     int // where the text after the current tag starts

	tag   tag
	index int    // of tok in tag.tokens
	tok   lexeme // the next token
	last  int    // the end of what has been consumed
	quiet bool   // the tag holds a quiet statement
	inTag bool   // the tag has been opened, and not yet finished

	braces   bool    // bodies are in braces, not between tags
	inHeader bool    // a brace after a name opens the body of an if, for or switch, not a literal
	inFunc   bool    // within a function literal
	extends  bool    // the file extends a layout
	nesting  int     // within the tag
	open     []Token // the keywords of the blocks that wait for {% end %}

	// failed is set from an error to the end of its statement, where further errors would only follow from it.
	failed    bool
	failures  int
	overrun   int // of all tags together
	abandoned bool
	errors    []Error

	trimmer trimmer
	tokens  int
	tags    []Span
	lists   []*[]Stmt // those that may hold Text
}

func (p *parser) text(l lexeme) string { return p.src[l.From:l.To] }
func (p *parser) at(kind Token) bool   { return p.tok.kind == kind }

// next consumes a token, unless it ends the tag.
func (p *parser) next() {
	if p.tok.kind != TagEnd {
		p.last = p.tok.To
		p.index++
		p.tok = p.tag.tokens[p.index]
	}
}

// peek gives the kind of the token after the next.
func (p *parser) peek() Token {
	if p.at(TagEnd) {
		return TagEnd
	}
	return p.tag.tokens[p.index+1].kind
}

// accept consumes the next token if it is of the given kind.
func (p *parser) accept(kind Token) bool {
	found := p.at(kind)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(kind Token) bool {
	found := p.accept(kind)
	if !found {
		p.unexpected(kind.String())
	}
	return found
}

// since gives the span from an offset to the end of what has been consumed.
func (p *parser) since(from int) Span {
	p.last = max(from, p.last)
	return Span{from, p.last}
}

// missing gives the empty span of something that should stand before the next token.
func (p *parser) missing() Span { return p.since(p.tok.From) }

// report records an error that does not disturb the parse.
func (p *parser) report(at Span, format string, args ...any) {
	if p.abandoned {
		return
	}
	p.errors = append(p.errors, Error{at, fmt.Sprintf(format, args...)})
	if len(p.errors) >= maxErrors {
		p.abandon(at, "too many syntax errors")
	}
}

// errorf records an error, unless the statement has one already or its tag is not properly closed.
func (p *parser) errorf(at Span, format string, args ...any) {
	if p.failed {
		return
	}
	p.failed = true
	if p.tag.problem == nil {
		p.report(at, format, args...)
	}
	if p.failures++; p.failures >= 2*maxErrors {
		p.abandon(at, "too many syntax errors")
	}
}

// abandon records a last error and passes over the rest of the text, so that all that is open closes.
func (p *parser) abandon(at Span, format string, args ...any) {
	if p.abandoned {
		return
	}
	p.errors = append(p.errors, Error{at, fmt.Sprintf(format, args...)})
	p.abandoned = true
	if len(p.tag.tokens) > 0 {
		p.skipToTagEnd()
	}
}

func (p *parser) skipToTagEnd() {
	p.index = len(p.tag.tokens) - 1
	p.tok = p.tag.tokens[p.index]
}

// unexpected reports that the next token is not what the grammar wants.
func (p *parser) unexpected(want string) {
	switch {
	case p.tok.problem != "":
		p.errorf(p.tok.Span, "%s", p.tok.problem)
	case p.at(ChanArrow), p.at(Chan):
		p.errorf(p.tok.Span, "channels are not supported")
	default:
		p.errorf(p.tok.Span, "unexpected %s, expected %s", p.describe(p.tok), want)
	}
}

func (p *parser) describe(l lexeme) string {
	switch {
	case l.isNewline():
		return "end of line"
	case l.From == l.To:
		return "end of text"
	case l.kind.isKeyword():
		return "keyword " + l.kind.String()
	case l.kind >= Name && l.kind <= String:
		return l.kind.String() + " " + p.excerpt(l.Span)
	}
	return p.text(l)
}

// excerpt gives source text short enough for a message.
func (p *parser) excerpt(s Span) string {
	text := p.src[s.From:s.To]
	return texts.Clip(text, min(40, lineLength(text)))
}

// enter counts one level of nesting within a tag, which leave takes back. Past the limit no tokens remain, so the
// caller's recursion ends by itself.
func (p *parser) enter() {
	// The innermost operand counts as a level too.
	if p.nesting++; p.nesting > p.maxNesting+1 {
		p.abandon(p.tok.Span, "nesting is too deep: the limit is %d levels", p.maxNesting)
	}
}

func (p *parser) leave() { p.nesting-- }

// tooHigh reports whether a path down from root is longer than allowed, and records that as an error.
func (p *parser) tooHigh(root Node) bool {
	limit := max(MaxHeight, MaxHeight/MaxNesting*p.maxNesting)
	height, found := 0, false
	var visit func(Node)
	visit = func(n Node) {
		if height++; height > limit && !found {
			found = true
			p.errors = append(p.errors, Error{Span{n.Pos(), n.End()},
				fmt.Sprintf("nesting is too deep: the limit for a chain of operators, with all around it, is %d levels", limit)})
		}
		if !found {
			Children(n, visit)
		}
		height--
	}
	visit(root)
	return found
}

// closeBracket consumes a closing bracket, and reports whether it came next. If not, it skips to the matching one,
// where there is one.
func (p *parser) closeBracket(closer Token, want string) bool {
	if p.accept(closer) {
		return true
	}
	p.unexpected(want)
	depth := 0
	for i := p.index; depth >= 0 && i < len(p.tag.tokens); i++ {
		token := p.tag.tokens[i]
		if depth == 0 && token.kind == closer {
			p.index, p.tok = i, token
			p.next()
			return false
		}
		depth += token.kind.bracketDepth()
	}
	p.missing()
	return false
}

// bracketDepth is 1 for an opening bracket and -1 for a closing one.
func (t Token) bracketDepth() int {
	switch t {
	case LParen, LBracket, LBrace:
		return 1
	case RParen, RBracket, RBrace:
		return -1
	}
	return 0
}

// commaList parses items up to and with a closing bracket, and reports whether the list was well-formed.
func (p *parser) commaList(closer Token, item func()) bool {
	outer := p.inHeader
	p.inHeader = false
	for !p.at(closer) && !p.at(TagEnd) {
		item()
		if !p.accept(Comma) {
			break
		}
	}
	p.inHeader = outer
	if p.tok.isNewline() {
		p.errorf(p.tok.Span, "missing , or %s at the end of the line", closer)
	}
	return p.closeBracket(closer, ", or "+closer.String())
}

// name parses an identifier.
func (p *parser) name() *Ident {
	token := p.tok
	switch {
	case token.kind == Name:
		p.next()
		return &Ident{token.Span, p.text(token)}
	case token.kind.isKeyword():
		p.errorf(token.Span, "%s is a reserved word and cannot be a name", token.kind)
		p.next()
		return &Ident{Span: token.Span}
	}
	p.unexpected("a name")
	return &Ident{Span: p.missing()}
}

func (p *parser) names() []*Ident {
	list := []*Ident{p.name()}
	for p.accept(Comma) {
		list = append(list, p.name())
	}
	return list
}
