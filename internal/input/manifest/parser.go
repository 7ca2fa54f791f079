package manifest

import (
	"strings"
	"unicode/utf8"
)

// parser is the quick parser. It reads one document that has no markers, and agrees with the library on every text
// that it accepts, except that JSON may use all of JSON's escapes. It leaves tags and explicit keys to the library.
type parser struct {
	*builder
	src  string
	pos  int
	line int // where the line of pos starts
	// first is where the first token of that line starts.
	first int
	json  bool
}

// longestKey is how far YAML looks for the colon of a key.
const longestKey = 1000

func parseQuickly(b *builder, text string) *Node {
	p := parser{builder: b, src: text, first: -1, json: startsJSON(text)}
	p.checkCharacters()
	root := p.value(-1, afterDash)
	if p.skip(); p.pos < len(text) {
		p.misplaced()
	}
	b.checkNumber(root, "")
	return root
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }
func isWhite(c byte) bool { return c == ' ' || c == '\n' || c == '\t' }
func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isNameByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '-'
}

func (p *parser) checkCharacters() {
	odd := -1
	for i := 0; i < len(p.src); i++ {
		if c := p.src[i]; c >= ' ' && c < 0x7F || c == '\n' || c == '\t' {
			continue
		}
		r, size := utf8.DecodeRuneInString(p.src[i:])
		switch {
		case r == utf8.RuneError && size == 1:
			fail(invalid, i, i+1, "the byte 0x%02X is not UTF-8: save the file as UTF-8", p.src[i])
		case r == 0x1B:
			fail(invalid, i, i+1, "this is a terminal's colour code, which YAML does not allow: copy the text without colours")
		case p.json && r >= ' ':
		case r == 0x85 || r == 0x2028 || r == 0x2029 || r == 0xFEFF: // YAML 1.1 takes the first three for line ends
			odd = i
		case r < 0xA0 || r == 0xFFFE || r == 0xFFFF:
			fail(invalid, i, i+size, "YAML does not allow the control character %U", r)
		}
		i += size - 1
	}
	if odd >= 0 {
		fail(unusual, odd, 0, "")
	}
}

// at returns a byte of the text, or a newline past its end.
func (p *parser) at(i int) byte {
	if i < len(p.src) {
		return p.src[i]
	}
	return '\n'
}

// sees reports whether the next token is an indicator that needs white space after it.
func (p *parser) sees(indicator byte) bool {
	return p.at(p.pos) == indicator && isWhite(p.at(p.pos+1))
}

// column is the indentation of the next token, or -1 at the end of the text.
func (p *parser) column() int {
	if p.pos == len(p.src) {
		return -1
	}
	return p.pos - p.line
}

// skip moves to the next token outside brackets, and reports whether it is the first of its line.
func (p *parser) skip() bool {
	fresh := p.pos == p.first || p.pos == 0
	for p.pos < len(p.src) {
		switch p.src[p.pos] {
		case ' ':
		case '\t':
			if fresh && !p.json {
				p.tab()
			}
		case '#':
			p.pos = lineEnd(p.src, p.pos) - 1
		case '\n':
			p.line, fresh = p.pos+1, true
		default:
			if fresh {
				p.first = p.pos
			}
			return fresh
		}
		p.pos++
	}
	return true
}

func (p *parser) tab() {
	end := p.pos
	for isBlank(p.at(end)) {
		end++
	}
	found := &problem{cause: malformed, start: p.pos, end: end, message: "YAML does not allow a tab in indentation: use spaces"}
	found.fix = strings.ReplaceAll(p.src[p.pos:end], "\t", "  ")
	if c := p.at(end); c == '\n' || c == '#' {
		found.cause = unusual // whether such a line is allowed depends on what came before it
	}
	panic(found)
}

// misplaced fails at a token that continues none of the open collections.
func (p *parser) misplaced() {
	end := lineEnd(p.src, p.pos)
	if p.pos != p.first {
		fail(malformed, p.pos, end, "unexpected %s after a complete value; to make it part of the value, put quotes around the whole",
			excerpt(p.src[p.pos:end]))
	}
	fail(malformed, p.pos, end, "the indentation of this line matches no key or list item above it")
}

// position says what comes before a value.
type position uint8

const (
	afterDash position = 1 << iota // or at the start: a list or mapping may begin on the same line
	afterKey                       // a list may be indented as far as the key
	afterAnchor
)

// value reads the node that belongs to a collection indented by parent.
func (p *parser) value(parent int, where position) *Node {
	start := p.pos
	fresh := p.skip()
	column := p.column()
	mayAlign := where&afterKey != 0 && p.sees('-') || p.at(p.pos) == '|' || p.at(p.pos) == '>'
	if fresh && (column < parent || column < 0 || column == parent && !mayAlign) {
		return p.node(Null, start, start)
	}
	mayNest := fresh || where&afterDash != 0
	switch c := p.src[p.pos]; {
	case where&afterAnchor != 0 && (c == '&' || c == '*'):
		fail(unusual, p.pos, 0, "")
	case c == '&':
		return p.define(p.name(), func() *Node { return p.value(parent, where&afterKey|afterAnchor) })
	case c == '|' || c == '>':
		return p.blockScalar(parent)
	case p.sees('-'):
		if !mayNest {
			fail(malformed, p.pos, p.pos+1, "a list cannot begin on the line of its key: move it to the next line, or put the value in quotes")
		}
		return p.list(column)
	}
	start, line := p.pos, p.line
	n := p.inline(parent, false)
	if !p.seesColon() {
		return n
	}
	switch {
	case p.line != line:
		fail(malformed, skipWhite(p.src, p.line), p.pos+1,
			"this key continues the value above it: check its indentation, and that the line above has its colon and a space after it")
	case !mayNest && where&afterAnchor != 0:
		fail(unusual, start, 0, "")
	case !mayNest:
		fail(malformed, p.pos, p.pos+1, "a value that contains `: ` or ends in a colon needs quotes; a nested key needs a line of its own")
	}
	return p.mapping(column, n, start)
}

// seesColon moves to the colon after a key, if there is one.
func (p *parser) seesColon() bool {
	at := p.pos
	for isBlank(p.at(at)) {
		at++
	}
	if p.at(at) != ':' || !isWhite(p.at(at+1)) {
		return false
	}
	p.pos = at
	return true
}

func (p *parser) list(indent int) *Node {
	n, from := p.open(List, p.pos)
	for {
		p.pos++
		if next := p.at(skipSpaces(p.src, p.pos)); next == '\t' {
			p.pos = skipSpaces(p.src, p.pos)
			p.tab()
		}
		p.addItem(p.value(indent, afterDash))
		if !p.continues(indent) || !p.sees('-') {
			return p.closeList(n, from)
		}
	}
}

func (b *builder) addItem(item *Node) {
	b.checkNumber(item, "")
	b.openItems = append(b.openItems, item)
}

func skipSpaces(text string, at int) int {
	for at < len(text) && text[at] == ' ' {
		at++
	}
	return at
}

// continues moves to the next token, and reports whether it is in the column of an open collection.
func (p *parser) continues(indent int) bool {
	if !p.skip() || p.column() > indent {
		p.misplaced()
	}
	return p.column() == indent
}

// mapping reads entries. The first key, which begins at start, is read, and pos is at its colon.
func (p *parser) mapping(indent int, key *Node, start int) *Node {
	n, from := p.open(Map, start)
	for {
		if p.pos-start > longestKey {
			fail(unusual, start, 0, "")
		}
		p.pos++
		value := p.value(indent, afterKey)
		p.openPairs = append(p.openPairs, Pair{key, value})
		if !p.continues(indent) {
			return p.closeMap(n, from)
		}
		start = p.pos
		if p.sees('-') {
			fail(malformed, start, start+1, "a list item stands among the keys of a mapping: check its indentation")
		}
		line := p.line
		if key = p.inline(len(p.src), false); p.line != line || !p.seesColon() {
			p.missingColon(start)
		}
	}
}

func (p *parser) missingColon(start int) {
	text := p.src[start:lineEnd(p.src, start)]
	if key, _, ok := strings.Cut(text, ":"); ok && !strings.ContainsAny(key, ` "'{[`) {
		panic(&problem{cause: malformed, start: start, end: start + len(key) + 1, fix: key + ": ",
			message: "a space must follow the colon after " + excerpt(key)})
	}
	fail(malformed, start, start+len(text), "expected `key: value`, found %s; if it belongs to the value above, indent it further", excerpt(text))
}

// name reads the name after & or *.
func (p *parser) name() string {
	start := p.pos
	for p.pos++; isNameByte(p.at(p.pos)); {
		p.pos++
	}
	if c := p.at(p.pos); p.pos == start+1 || !isWhite(c) && strings.IndexByte(",]}:?%@`", c) < 0 {
		fail(malformed, start, p.pos, "a string that starts with %c needs quotes", p.src[start])
	}
	return p.src[start+1 : p.pos]
}

// inline reads a node that is not laid out by indentation.
func (p *parser) inline(parent int, inFlow bool) *Node {
	switch c := p.src[p.pos]; c {
	case '[':
		return p.flowList()
	case '{':
		return p.flowMap()
	case '"', '\'':
		return p.quotedScalar()
	case '*':
		start := p.pos
		name := p.name()
		return p.alias(name, start, p.pos)
	case '!', '&':
		fail(unusual, p.pos, 0, "")
	case '?', ':':
		if inFlow || p.sees(c) {
			fail(unusual, p.pos, 0, "")
		}
	case '-':
		if p.sees(c) {
			fail(malformed, p.pos, p.pos+1, "a list inside brackets is written [a, b], without dashes")
		}
	case ',', ']', '}':
		fail(malformed, p.pos, p.pos+1, "expected a value, found %c", c)
	case '%', '@', '`', '|', '>':
		fail(malformed, p.pos, p.pos+1, "a string that starts with %c needs quotes", c)
	}
	return p.plainScalar(parent, inFlow)
}

// next moves to the next token inside the brackets that begin at open, and returns its first byte.
func (p *parser) next(open int) byte {
	for ; p.pos < len(p.src); p.pos++ {
		switch c := p.src[p.pos]; c {
		case ' ', '\t':
		case '\n':
			p.line = p.pos + 1
		case '#':
			p.pos = lineEnd(p.src, p.pos) - 1
		default:
			if c != '/' || !p.json || p.at(p.pos+1) != '/' {
				return c
			}
			p.pos = lineEnd(p.src, p.pos) - 1 // documentation comments its JSON
		}
	}
	fail(unclosed, open, open+1, "this %c is never closed", p.src[open])
	return 0
}

func (p *parser) flowValue(open int) *Node {
	if p.next(open) != '&' {
		return p.inline(-1, true)
	}
	return p.define(p.name(), func() *Node {
		if c := p.next(open); c == '*' || c == ',' || c == ']' || c == '}' {
			fail(unusual, p.pos, 0, "")
		}
		return p.inline(-1, true)
	})
}

// separate moves past the comma after an element, or stays at the closing bracket.
func (p *parser) separate(open int, closer byte) {
	end, line := p.pos, p.line
	switch c := p.next(open); {
	case c == ',':
		p.pos++
	case c == closer:
	case p.json && p.line != line && c != ']' && c != '}':
		fail(malformed, end, 0, "a comma is missing here")
	case c == '?':
		fail(malformed, p.pos, p.pos+1, "inside brackets, a string that contains ? needs quotes")
	case p.line > open && !p.json:
		fail(malformed, open, open+1, "this %c is not closed, or a comma is missing after %s", p.src[open], excerpt(strings.TrimSpace(p.src[max(line, open):end])))
	default:
		fail(malformed, p.pos, p.pos+1, "expected a comma or %c, found %s; inside brackets, a string that contains brackets needs quotes",
			closer, excerpt(p.src[p.pos:]))
	}
}

func (p *parser) flowList() *Node {
	open := p.pos
	n, from := p.open(List, open)
	for p.pos++; p.next(open) != ']'; p.separate(open, ']') {
		line := p.line
		p.addItem(p.flowValue(open))
		if p.at(skipSpaces(p.src, p.pos)) == ':' && p.line == line {
			fail(unusual, open, open+1, "this [ is not closed before the key that follows it")
		}
	}
	p.pos++
	return p.closeList(n, from)
}

func (p *parser) flowMap() *Node {
	open := p.pos
	n, from := p.open(Map, open)
	for p.pos++; p.next(open) != '}'; p.separate(open, '}') {
		start, line := p.pos, p.line
		key := p.flowValue(open)
		var value *Node
		if p.next(open) == ':' {
			if !p.json && (p.line != line || p.pos-start > longestKey) {
				fail(malformed, open, open+1, "this { is not closed before the key that follows it")
			}
			p.pos++
			if c := p.next(open); c != ',' && c != '}' {
				value = p.flowValue(open)
			}
		}
		if value == nil {
			value = p.node(Null, p.pos, p.pos)
		}
		p.openPairs = append(p.openPairs, Pair{key, value})
	}
	p.pos++
	return p.closeMap(n, from)
}
