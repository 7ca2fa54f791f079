package syntax

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Constants are exact, so the size of a number must be bounded where it is written.
const (
	maxNumberLength   = 1000
	maxExponentDigits = 4
)

// scanNumber takes all that could belong to a number, then judges it as a whole.
func (s *scanner) scanNumber() {
	rest := s.src[s.pos:]
	exponents := "eE"
	if len(rest) > 1 && rest[0] == '0' && rest[1]|0x20 == 'x' {
		exponents = "pP"
	}
	size, point := 0, false
	for ; size < len(rest); size++ {
		c := rest[size]
		if c == '.' && !point {
			point = true
			continue
		}
		sign := (c == '+' || c == '-') && strings.IndexByte(exponents, rest[size-1]) >= 0
		if letter := c | 0x20; !sign && !isDigit(c) && c != '_' && (letter < 'a' || letter > 'z') {
			break
		}
	}
	text := rest[:size]
	kind, valid := Int, validInteger(text)
	exponent := strings.IndexAny(text, exponents)
	if point || exponent >= 0 {
		_, err := strconv.ParseFloat(text, 64)
		kind, valid = Float, !errors.Is(err, strconv.ErrSyntax)
	}
	token := s.emit(kind, size)
	switch {
	case size > maxNumberLength, valid && exponent >= 0 && len(strings.TrimLeft(text[exponent+1:], "+-0")) > maxExponentDigits:
		token.problem = "this number is too large"
	case strings.HasSuffix(text, "i") && strings.Trim(text, "0123456789._") == "i":
		token.problem = "complex numbers are not supported"
	case !valid && strings.Trim(text, "0123456789") == "":
		token.problem = "invalid number " + text + ": a leading 0 makes it octal"
	case !valid:
		token.problem = "invalid number " + text
	}
}

func validInteger(text string) bool {
	digits, allowed := text, "0123456789_"
	if len(text) > 1 && text[0] == '0' {
		switch text[1] | 0x20 {
		case 'x':
			digits, allowed = text[2:], "0123456789abcdefABCDEF_"
		case 'b':
			digits, allowed = text[2:], "01_"
		case 'o':
			digits, allowed = text[2:], "01234567_"
		default:
			allowed = "01234567_"
		}
	}
	return digits != "" && strings.Trim(digits, allowed) == "" && !strings.Contains(digits, "__") && !strings.HasSuffix(digits, "_")
}

// scanQuoted finds the end of a string or rune. The parser decodes it.
func (s *scanner) scanQuoted() {
	rest := s.src[s.pos:]
	quote, kind := rest[0], String
	if quote == '\'' {
		kind = Rune
	}
	for i := 1; i < len(rest) && (rest[i] != '\n' || quote == '`'); i++ {
		switch {
		case rest[i] == quote:
			s.emit(kind, i+1)
			return
		case rest[i] == '\\' && quote != '`' && !strings.HasPrefix(rest[i+1:], "\n"):
			i++
		}
	}
	s.emit(kind, s.brokenLength()).problem = "this " + kind.String() + " has no closing " + string(quote)
}

// literal parses a number, rune or string. An unterminated string keeps its text, for completion.
func (p *parser) literal() Expr {
	token, text := p.tok, p.text(p.tok)
	p.next()
	node := &Literal{Span: token.Span, Kind: token.kind, Value: text}
	switch {
	case token.problem != "":
		p.errorf(token.Span, "%s", token.problem)
		if token.kind != String {
			return &BadExpr{token.Span}
		}
		node.Value = text[1:]
	case token.kind == String:
		node.Value = p.unquote(token)
	case token.kind == Rune:
		r, _, tail, err := strconv.UnquoteChar(text[1:len(text)-1], '\'')
		if err != nil || tail != "" {
			p.errorf(token.Span, "single quotes hold exactly one character: write a string in double quotes")
			return &BadExpr{token.Span}
		}
		node.Value, node.Rune = "", r
	}
	return node
}

// unquote decodes a terminated string. If an escape is wrong it reports that, and gives the text as written.
func (p *parser) unquote(token lexeme) string {
	text := p.text(token)
	if value, err := strconv.Unquote(text); err == nil {
		return value
	}
	inner := text[1 : len(text)-1]
	for rest := inner; rest != ""; {
		_, _, tail, err := strconv.UnquoteChar(rest, '"')
		if err != nil {
			_, width := utf8.DecodeRuneInString(rest[1:])
			at := token.To - 1 - len(rest)
			p.errorf(Span{at, at + 1 + width}, "invalid escape %s in a string: double the backslash, or use back quotes", rest[:1+width])
			break
		}
		rest = tail
	}
	return inner
}
