package yaml

import "strings"

// skipFlow moves to the next token inside brackets.
func (p *parser) skipFlow() {
	for ; p.pos < len(p.src); p.pos++ {
		switch c := p.src[p.pos]; c {
		case ' ', '\t':
		case '\n':
			p.line = p.pos + 1
		case '#':
			p.pos = lineEnd(p.src, p.pos) - 1
		default:
			if c != '/' || !p.json || p.at(p.pos+1) != '/' {
				return
			}
			p.pos = lineEnd(p.src, p.pos) - 1 // documentation comments its JSON
		}
	}
}

// next moves to the next token inside the brackets that begin at open, and returns its first byte.
func (p *parser) next(open int) byte {
	if p.skipFlow(); p.pos == len(p.src) {
		fail(Unclosed, open, open+1, "this %c is never closed", p.src[open])
	}
	return p.src[p.pos]
}

// separate moves past the comma after an element, or stays at the closing bracket.
func (p *parser) separate(open int, closer byte) {
	end, line := p.pos, p.line
	switch c := p.next(open); {
	case c == ',':
		p.pos++
	case c == closer:
	case p.json && p.line != line && c != ']' && c != '}':
		fail(Invalid, end, 0, "a comma is missing here")
	case c == '?':
		fail(Invalid, p.pos, p.pos+1, "inside brackets, a string that contains ? needs quotes")
	case p.line > open && !p.json:
		fail(Invalid, open, open+1, "this %c is not closed, or a comma is missing after %s",
			p.src[open], Excerpt(strings.TrimSpace(p.src[max(line, open):end])))
	default:
		fail(Invalid, p.pos, p.pos+1, "expected a comma or %c, found %s; inside brackets, a string that contains brackets needs quotes",
			closer, Excerpt(p.src[p.pos:]))
	}
}

func (p *parser) flowList() *Node {
	open := p.pos
	n, from := p.open(List, open)
	for p.pos++; p.next(open) != ']'; p.separate(open, ']') {
		start, line := p.pos, p.line
		item, explicit := p.flowKey(open)
		if explicit || p.line == line && p.at(skipBlanks(p.src, p.pos)) == ':' {
			// [a: b] is short for [{a: b}].
			mapping, first := p.open(Map, start)
			p.flowEntry(open, item, start, line, explicit)
			item = p.closeMap(mapping, first)
		}
		p.addItem(item)
	}
	p.pos++
	return p.closeList(n, from)
}

func (p *parser) flowMap() *Node {
	open := p.pos
	n, from := p.open(Map, open)
	for p.pos++; p.next(open) != '}'; p.separate(open, '}') {
		start, line := p.pos, p.line
		key, explicit := p.flowKey(open)
		p.flowEntry(open, key, start, line, explicit)
	}
	p.pos++
	return p.closeMap(n, from)
}

// flowKey reads the first node of an element, and reports whether a ? marks it as a key.
func (p *parser) flowKey(open int) (key *Node, explicit bool) {
	if explicit = p.src[p.pos] == '?'; explicit {
		p.pos++
		p.next(open)
	}
	return p.inline(-1, true), explicit
}

// flowEntry reads the value, if there is one, of a key that began at start on a line, and adds the entry.
func (p *parser) flowEntry(open int, key *Node, start, line int, explicit bool) {
	var value *Node
	if p.next(open) == ':' {
		if !explicit && !p.json && p.line != line {
			fail(Invalid, open, open+1, "this %c is not closed before the key that follows it", p.src[open])
		}
		if !explicit {
			p.checkKeyLength(start)
		}
		p.pos++
		if c := p.next(open); c != ',' && c != '}' && c != ']' {
			value = p.inline(-1, true)
		}
	}
	if value == nil {
		value = p.node(Null, p.pos, p.pos)
	}
	p.openPairs = append(p.openPairs, Pair{key, value})
}
