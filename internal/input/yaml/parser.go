package yaml

import (
	"strings"
	"unicode/utf8"
)

// parser reads one document. It accepts what the parser of Kubernetes does, and in JSON also all of JSON's escapes.
type parser struct {
	*Builder
	// src is the text as it was written, but for the stand-ins of unicodeBreaks.
	src, written string
	pos          int
	line         int // where the line of pos starts
	// first is where the first token of that line starts.
	first int
	// tabsUntil ends the white space after the last plain scalar, in which a line may begin with a tab.
	tabsUntil int
	json      bool
}

// longestKey is how many characters YAML looks ahead for the colon of a key.
const longestKey = 1024

func parseDocument(b *Builder, text string) *Node {
	p := parser{Builder: b, src: text, written: text, first: -1, json: startsJSON(text)}
	p.checkCharacters()
	root := p.value(-1, afterDash)
	if p.skip(); p.pos < len(text) {
		p.misplaced()
	}
	b.checkNumber(root, "")
	return root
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
			if fresh && !p.json && p.pos >= p.tabsUntil {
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
	end := skipBlanks(p.src, p.pos)
	panic(&Problem{Cause: Invalid, Start: p.pos, End: end, Fix: strings.ReplaceAll(p.src[p.pos:end], "	", "  "),
		Message: "YAML does not allow a tab in indentation: use spaces"})
}

// misplaced fails at a token that continues none of the open collections.
func (p *parser) misplaced() {
	end := lineEnd(p.src, p.pos)
	if p.pos != p.first {
		fail(Invalid, p.pos, end, "unexpected %s after a complete value; to make it part of the value, put quotes around the whole",
			Excerpt(p.src[p.pos:end]))
	}
	fail(Invalid, p.pos, end, "the indentation of this line matches no key or list item above it")
}

// position says what comes before a value.
type position uint8

const (
	afterDash     position = 1 << iota // or at the start: a list or mapping may begin on the same line
	afterKey                           // a list may be indented as far as the key
	afterProperty                      // an anchor or a tag, on a line above
	afterBoth                          // two such lines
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
	case isProperty(c) && p.propertiesStandApart():
		if where&afterBoth != 0 {
			fail(Invalid, p.pos, p.pos+1, "a value takes only one anchor and one tag")
		}
		next := where&afterKey | afterProperty
		if where&afterProperty != 0 {
			next |= afterBoth
		}
		return p.withProperties(false, func() *Node { return p.value(parent, next) })
	case p.sees('?') && mayNest:
		return p.mapping(column, nil, p.pos)
	case c == '|' || c == '>':
		return p.blockScalar(parent)
	case p.sees('-'):
		if !mayNest {
			fail(Invalid, p.pos, p.pos+1, "a list cannot begin on the line of its key: move it to the next line, or put the value in quotes")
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
		fail(Invalid, skipWhite(p.src, p.line), p.pos+1,
			"this key continues the value above it: check its indentation, and that the line above has its colon and a space after it")
	case !mayNest:
		fail(Invalid, p.pos, p.pos+1, "a value that contains `: ` or ends in a colon needs quotes; a nested key needs a line of its own")
	}
	return p.mapping(column, n, start)
}

// seesColon moves to the colon after a key, if there is one.
func (p *parser) seesColon() bool {
	at := skipBlanks(p.src, p.pos)
	if p.at(at) != ':' || !isWhite(p.at(at+1)) {
		return false
	}
	p.pos = at
	return true
}

func (p *parser) list(indent int) *Node {
	n, from := p.open(List, p.pos)
	for {
		p.addItem(p.afterIndicator(indent, afterDash))
		if !p.continues(indent) || !p.sees('-') {
			return p.closeList(n, from)
		}
	}
}

// afterIndicator reads the node after the - of an item, or the ? or : of an explicit entry.
func (p *parser) afterIndicator(indent int, where position) *Node {
	p.pos++
	if next := skipSpaces(p.src, p.pos); p.at(next) == '\t' {
		p.pos = next
		p.tab()
	}
	return p.value(indent, where)
}

// continues moves to the next token, and reports whether it is in the column of an open collection.
func (p *parser) continues(indent int) bool {
	if !p.skip() || p.column() > indent {
		p.misplaced()
	}
	return p.column() == indent
}

// mapping reads entries. The first key, which begins at start, is read, and pos is at its colon.
// An entry that begins with ? has a nil key until it is read.
func (p *parser) mapping(indent int, key *Node, start int) *Node {
	n, from := p.open(Map, start)
	for {
		pair := p.entry(indent, key, start)
		p.openPairs = append(p.openPairs, pair)
		if !p.continues(indent) {
			return p.closeMap(n, from)
		}
		start = p.pos
		if p.sees('-') {
			fail(Invalid, start, start+1, "a list item stands among the keys of a mapping: check its indentation")
		}
		if key = nil; p.sees('?') {
			continue
		}
		line := p.line
		if key = p.inline(len(p.src), false); p.line != line || !p.seesColon() {
			p.missingColon(start)
		}
	}
}

func (p *parser) entry(indent int, key *Node, start int) Pair {
	if key != nil {
		p.checkKeyLength(start)
		p.pos++
		return Pair{key, p.value(indent, afterKey)}
	}
	key = p.afterIndicator(indent, afterDash|afterKey)
	if end := p.pos; !p.continues(indent) || !p.sees(':') {
		return Pair{key, p.node(Null, end, end)}
	}
	return Pair{key, p.afterIndicator(indent, afterDash|afterKey)}
}

// checkKeyLength looks at the key from start to pos, which has no ? before it.
func (p *parser) checkKeyLength(start int) {
	if p.pos-start > longestKey && !p.json && utf8.RuneCountInString(p.src[start:p.pos]) > longestKey {
		fail(Invalid, start, 0, "YAML allows a key of more than %d characters only after `? `", longestKey)
	}
}

func (p *parser) missingColon(start int) {
	text := p.src[start:lineEnd(p.src, start)]
	if key, _, ok := strings.Cut(text, ":"); ok && !strings.ContainsAny(key, ` "'{[`) {
		panic(&Problem{Cause: Invalid, Start: start, End: start + len(key) + 1, Fix: key + ": ",
			Message: "a space must follow the colon after " + Excerpt(key)})
	}
	fail(Invalid, start, start+len(text), "expected `key: value`, found %s; if it belongs to the value above, indent it further",
		Excerpt(text))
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
		return p.withProperties(inFlow, func() *Node { return p.describedInline(parent, inFlow) })
	case '?', ':':
		if inFlow || p.sees(c) {
			fail(Invalid, p.pos, p.pos+1, "a string that starts with %c needs quotes", c)
		}
	case '-':
		if p.sees(c) {
			fail(Invalid, p.pos, p.pos+1, "a list inside brackets is written [a, b], without dashes")
		}
	case ',', ']', '}':
		fail(Invalid, p.pos, p.pos+1, "expected a value, found %c", c)
	case '%', '@', '`', '|', '>':
		fail(Invalid, p.pos, p.pos+1, "a string that starts with %c needs quotes", c)
	}
	return p.plainScalar(parent, inFlow)
}

// describedInline reads what follows an anchor or a tag, which may be nothing.
func (p *parser) describedInline(parent int, inFlow bool) *Node {
	end := p.pos
	p.pos = skipBlanks(p.src, p.pos)
	switch c := p.at(p.pos); {
	case c == '\n' || c == '#' || p.sees(':') || inFlow && strings.IndexByte(",]}:", c) >= 0:
		return p.node(Null, end, end)
	case !inFlow && p.sees('-'):
		fail(Invalid, p.pos, p.pos+1, "a list cannot begin on the line of its anchor or tag: move it to the next line")
	}
	return p.inline(parent, inFlow)
}
