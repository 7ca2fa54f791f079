package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// lexeme is one token at its place. A semicolon inserted at a line's end, and the end of an unclosed tag, are empty.
type lexeme struct {
	Span
	kind    Token
	op      Token  // the operator of an OpAssign
	problem string // why the token is malformed
}

// tagKind is the form of a tag that holds code.
type tagKind uint8

const (
	showTag      tagKind = iota // {{ }}
	statementTag                // {% %}
	codeTag                     // {%% %%}
)

func (k tagKind) opener() string { return [...]string{"{{", "{%", "{%%"}[k] }
func (k tagKind) closer() string { return [...]string{"}}", "%}", "%%}"}[k] }

// tag is a tag split into tokens, the last of which is a TagEnd.
type tag struct {
	Span
	kind                tagKind
	leftDash, rightDash bool
	tokens              []lexeme
	// problem says that the closer is wrong or missing. The tag then ends where it most likely should.
	problem *Error
	// overrun counts the bytes that were scanned in search of a missing closer, and will be scanned again.
	overrun int
}

// scanner splits the inside of one tag into tokens.
type scanner struct {
	tag
	src    string
	pos    int
	braces int // how many are open
	// swallowed is the place of a closer that stands in a // comment, or 0.
	swallowed int
}

// scanTag reads the tag that opens at src[from], with at most limit tokens. It reuses the storage of buffer.
func scanTag(src string, from int, kind tagKind, limit int, buffer []lexeme) tag {
	s := scanner{src: src, pos: from + len(kind.opener()), tag: tag{Span: Span{From: from}, kind: kind, tokens: buffer[:0]}}
	if s.pos+1 < len(src) && src[s.pos] == '-' && isWhitespace(src[s.pos+1]) {
		s.leftDash = true
		s.pos++
	}
	for len(s.tokens) <= limit {
		s.skipSpace()
		rest := src[s.pos:]
		if rest == "" || strings.HasPrefix(rest, "{%") || strings.HasPrefix(rest, "{#") {
			s.endUnclosed()
			return s.tag
		}
		if s.scanCloser() {
			return s.tag
		}
		s.scanToken()
	}
	s.emit(TagEnd, 0)
	return s.tag
}

func isBlank(c byte) bool      { return c == ' ' || c == '\t' || c == '\r' }
func isWhitespace(c byte) bool { return c == '\n' || isBlank(c) }
func isDigit(c byte) bool      { return '0' <= c && c <= '9' }

// emit adds a token of the next size bytes.
func (s *scanner) emit(kind Token, size int) *lexeme {
	s.tokens = append(s.tokens, lexeme{Span: Span{s.pos, s.pos + size}, kind: kind})
	s.pos += size
	return &s.tokens[len(s.tokens)-1]
}

// wantsSemicolon reports whether a line that ended here would end a statement.
func (s *scanner) wantsSemicolon() bool {
	if len(s.tokens) == 0 {
		return false
	}
	switch s.tokens[len(s.tokens)-1].kind {
	case Name, Int, Float, Rune, String, Break, Continue, Fallthrough, Return, Inc, Dec, RParen, RBracket, RBrace, Illegal:
		return true
	case InheritContext:
		return s.kind == codeTag || s.braces > 0
	}
	return false
}

// skipSpace passes whitespace and comments, and inserts semicolons as Go does.
func (s *scanner) skipSpace() {
	for s.pos < len(s.src) {
		rest := s.src[s.pos:]
		size := 1
		switch {
		case isWhitespace(rest[0]):
		case strings.HasPrefix(rest, "//"):
			size = lineLength(rest)
			if at := strings.Index(rest[:size], s.kind.closer()); at >= 0 && s.swallowed == 0 {
				s.swallowed = s.pos + at
			}
		case strings.HasPrefix(rest, "/*"):
			length := strings.Index(rest[2:], "*/")
			if length < 0 {
				s.emit(Illegal, s.brokenLength()).problem = "this comment has no closing */"
				continue
			}
			size = length + 4
		default:
			return
		}
		if strings.IndexByte(rest[:size], '\n') >= 0 && s.wantsSemicolon() {
			s.emit(Semicolon, 0)
		}
		s.pos += size
	}
}

// EndsInComment reports whether a // or /* comment is open at the end of some code.
func EndsInComment(code string) bool {
	// Only a comment that is open takes in all of this ending.
	s := scanner{src: code + " */", tag: tag{kind: codeTag}}
	for s.pos < len(s.src) {
		if s.skipSpace(); s.pos == len(s.src) {
			return true
		}
		s.scanToken()
	}
	return false
}

func lineLength(text string) int {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		return end
	}
	return len(text)
}

// brokenLength says how far an unterminated literal or comment is taken to run: to the tag's closer on the same
// line, or else to the line's end.
func (s *scanner) brokenLength() int {
	line := s.src[s.pos:]
	line = line[:lineLength(line)]
	if at := strings.Index(line, s.kind.closer()); at > 0 {
		return len(strings.TrimRight(strings.TrimSuffix(line[:at], "-"), " \t"))
	}
	return len(line)
}

// scanCloser ends the tag if a closer comes next. That of another kind of tag is an error, and ends it too.
func (s *scanner) scanCloser() bool {
	rest, dash := strings.CutPrefix(s.src[s.pos:], "-")
	var closer string
	switch {
	case strings.HasPrefix(rest, "%%}"):
		closer = "%%}"
	case strings.HasPrefix(rest, "%}"):
		closer = "%}"
	case s.braces > 0 || s.kind == codeTag:
		return false
	case strings.HasPrefix(rest, "}}"):
		closer = "}}"
	case strings.HasPrefix(rest, "}") && !dash:
		closer = "}"
	default:
		return false
	}
	s.rightDash = dash && (s.kind != codeTag || !s.wantsSemicolon())
	if last := len(s.tokens) - 1; s.kind == statementTag && last >= 0 && s.tokens[last].isNewline() {
		s.tokens = s.tokens[:last]
	}
	end := s.emit(TagEnd, len(s.src)-s.pos-len(rest)+len(closer))
	s.To = end.To
	if closer != s.kind.closer() {
		s.problem = &Error{end.Span, fmt.Sprintf("unexpected %s: a tag that opens with %s closes with %s", closer, s.kind.opener(), s.kind.closer())}
	}
	return true
}

func (l lexeme) isNewline() bool { return l.kind == Semicolon && l.From == l.To }

// endUnclosed ends a tag that has no closer: before the next tag and, unless it is meant for many lines, with its line.
func (s *scanner) endUnclosed() {
	end := s.pos
	if s.kind != codeTag {
		end = s.From + lineLength(s.src[s.From:end])
	}
	for i, t := range s.tokens {
		opensTag := t.kind == LBrace && strings.HasPrefix(s.src[t.From:], "{{") && (i == 0 || !s.tokens[i-1].mayPrecedeLiteral(t))
		if opensTag || t.To > end || t.From == end {
			s.tokens, end = s.tokens[:i], min(end, t.From)
			break
		}
	}
	s.overrun, s.pos, s.To = s.pos-end, end, end
	s.emit(TagEnd, 0)
	s.problem = &Error{Span{s.From, s.From + len(s.kind.opener())}, fmt.Sprintf("this %s has no closing %s", s.kind.opener(), s.kind.closer())}
	if s.swallowed > 0 && s.swallowed < end {
		s.problem.Message += ": a // comment runs to the end of its line, closer included; use /* */"
	}
}

// mayPrecedeLiteral reports whether the brace after l looks like that of a composite literal.
func (l lexeme) mayPrecedeLiteral(brace lexeme) bool {
	return l.To == brace.From && (l.kind == Name || l.kind == RBrace || l.kind == LBrace)
}

func (s *scanner) scanToken() {
	rest := s.src[s.pos:]
	switch c := rest[0]; {
	case isDigit(c) || c == '.' && len(rest) > 1 && isDigit(rest[1]):
		s.scanNumber()
	case c == '"' || c == '\'' || c == '`':
		s.scanQuoted()
	default:
		if size := wordLength(rest); size > 0 {
			s.scanWord(size)
		} else {
			s.scanOperator()
		}
	}
}

// wordLength gives the length of the letters, digits and underscores that text starts with.
func wordLength(text string) int {
	for i, r := range text {
		if r != '_' && !unicode.IsLetter(r) && (!unicode.IsDigit(r) || i == 0) {
			return i
		}
	}
	return len(text)
}

func (s *scanner) scanWord(size int) {
	kind := lookup(s.src[s.pos : s.pos+size])
	if kind == Map && !strings.HasPrefix(strings.TrimLeft(s.src[s.pos+size:], " \t"), "[") {
		kind = Name
	}
	s.emit(kind, size)
}

// scanOperator takes the longest operator that comes next.
func (s *scanner) scanOperator() {
	rest := s.src[s.pos:]
	kind, size := Illegal, 0
	for t := Add; t <= Colon; t++ {
		if text := tokenText[t]; text[0] == rest[0] && len(text) > size && strings.HasPrefix(rest, text) {
			kind, size = t, len(text)
		}
	}
	switch {
	case kind == Illegal:
		r, width := utf8.DecodeRuneInString(rest)
		s.emit(Illegal, width).problem = illegalCharacter(r)
		return
	case kind <= AndNot && strings.HasPrefix(rest[size:], "="):
		s.emit(OpAssign, size+1).op = kind
		return
	case kind == LBrace:
		s.braces++
	case kind == RBrace && s.braces > 0:
		s.braces--
	}
	s.emit(kind, size)
}

func illegalCharacter(r rune) string {
	switch r {
	case '?':
		return "unexpected ?: there is no optional chaining and no conditional operator; use dig, fallback or if"
	case '$':
		return "unexpected $: variables are written without it"
	case '~':
		return "unexpected ~: strings are joined with +"
	case '#':
		return "unexpected #: a comment inside a tag is written /* like this */"
	case '“', '”', '„', '‘', '’':
		return fmt.Sprintf(`unexpected typographic quote %c: write "`, r)
	case '\u00a0':
		return "unexpected non-breaking space (U+00A0): write an ordinary space"
	}
	return fmt.Sprintf("unexpected character %#U", r)
}
