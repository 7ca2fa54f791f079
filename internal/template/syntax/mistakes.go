package syntax

import (
	"slices"
	"strings"
)

// This file explains the mistakes of people who know Go, Jinja or Helm better than this language.

// correctForeignKeyword reports a {% %} tag that starts with a keyword of Jinja, and goes on as if it had been
// written properly, so that the blocks around it still match.
func (p *parser) correctForeignKeyword() {
	if !p.at(Name) {
		return
	}
	word, next := p.text(p.tok), p.peek()
	beforeOperand := next == Name || next == String || next == Not || next == LogicalNot
	var instead []Token
	switch {
	case next == TagEnd && slices.Contains([]string{"endif", "endfor", "endmacro", "endswitch"}, word):
		instead = []Token{End}
	case beforeOperand && (word == "elif" || word == "elsif" || word == "elseif"):
		instead = []Token{Else, If}
	case beforeOperand && (word == "set" || word == "let"):
		instead = []Token{Var}
	case beforeOperand && word == "while":
		instead = []Token{For}
	case beforeOperand && word == "include":
		p.errorf(p.tok.Span, `there is no include: write {{ render "name" }}`)
		p.skipToTagEnd()
		return
	default:
		return
	}
	words := make([]string, len(instead))
	tokens := make([]lexeme, len(instead))
	for i, kind := range instead {
		words[i], tokens[i] = kind.String(), lexeme{Span: p.tok.Span, kind: kind}
	}
	p.tag.tokens = slices.Replace(p.tag.tokens, 0, 1, tokens...)
	p.tok = tokens[0]
	p.errorf(p.tok.Span, "there is no %s: write %s", word, strings.Join(words, " "))
}

// unexpectedInTag reports what is left over in a {{ }} or {% %} tag.
func (p *parser) unexpectedInTag() {
	at, show := p.tok.Span, p.tag.kind == showTag
	switch {
	case p.tok.isNewline() && p.peek() == TagEnd:
		p.errorf(at, "a line cannot end before }}: put the }} on this line")
	case p.tok.isNewline() && p.peek() == BitOr:
		p.unexpectedAfterStatement()
	case p.at(Semicolon) && p.peek() != TagEnd && !show:
		p.errorf(at, "{%% %%} holds one statement: use {%%%% %%%%} for several")
	case p.at(LBrace) && !show:
		p.errorf(at, "unexpected {: a block that opens in {%% %%} has no braces, and closes with {%% end %%}")
	case p.at(Colon) && !show:
		p.errorf(at, "unexpected colon at the end of a {%% %%} tag")
	case show && (p.at(Assign) || p.at(Define) || p.at(OpAssign) || p.at(Inc) || p.at(Dec)):
		p.errorf(at, "unexpected %s: {{ }} holds an expression; assignments go in {%% %%}", p.text(p.tok))
	case show && p.at(If):
		p.errorf(at, "there is no conditional expression: use {%% if %%}")
	case p.at(In), p.at(Not) && p.peek() == In:
		p.errorf(at, "in is no operator: write list contains x, or list not contains x")
	default:
		p.unexpected(p.tag.kind.closer())
	}
}

// unexpectedAfterStatement reports what follows a statement in place of its end.
func (p *parser) unexpectedAfterStatement() {
	switch {
	case p.tok.isNewline() && p.peek() == BitOr:
		p.errorf(p.tag.tokens[p.index+1].Span, "a line cannot start with |: put it at the end of the line before")
	case p.tok.isNewline() && p.peek() == Else:
		p.errorf(p.tag.tokens[p.index+1].Span, "else must stand on the line of the } before it")
	default:
		p.unexpected("the end of the statement")
	}
}

// misplaced reports a keyword that continues or ends a block which is not the innermost open one.
func (p *parser) misplaced() {
	at, keyword := p.tok.Span, p.tok.kind
	switch {
	case keyword == End && p.braces:
		p.errorf(at, "unexpected end: a block within a tag closes with }")
	case keyword == End:
		p.errorf(at, "unexpected end: no block is open")
	case keyword == Else:
		p.errorf(at, "unexpected else: it belongs to an if, or a for with range or in, that has had no else yet")
	case !p.braces && slices.Contains(p.open, Switch):
		p.errorf(at, "unexpected %s: the %s before it has no {%% end %%}", keyword, p.open[len(p.open)-1])
	default:
		p.errorf(at, "unexpected %s outside a switch", keyword)
	}
}

// badOperand reports what stands where an expression should start.
func (p *parser) badOperand() Expr {
	token, next := p.tok, p.peek()
	switch {
	case token.kind == Dot && next == Name:
		p.errorf(token.Span, "an expression cannot start with a dot: this is not a Go or Helm template")
	case token.kind == Default && next != Define && next != Assign:
		p.errorf(token.Span, "default is no function: write fallback(value)")
	case token.kind == LBrace && next == String:
		p.errorf(token.Span, `a map is written with its type, as in map[string]any{"a": 1}`)
	case token.kind.isKeyword() && (next == Define || next == Assign || next == Dot || next == Comma):
		return &BadExpr{p.name().Span}
	default:
		p.unexpected("an expression")
	}
	if p.accept(Illegal) {
		return &BadExpr{token.Span}
	}
	return &BadExpr{p.missing()}
}
