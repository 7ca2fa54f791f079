package yaml

import (
	"encoding/base64"
	"strings"
)

func isProperty(c byte) bool { return c == '&' || c == '!' }

// propertiesStandApart reports whether the anchor and tag at pos belong to a node on later lines, or to a block scalar.
// Otherwise they belong to the next node on this line, even if that is only the first key of a mapping.
func (p *parser) propertiesStandApart() bool {
	at := p.pos
	for isProperty(p.at(at)) {
		for !isWhite(p.at(at)) {
			at++
		}
		at = skipBlanks(p.src, at)
	}
	return strings.IndexByte("\n#|>", p.at(at)) >= 0
}

// withProperties reads an anchor, a tag or both, and then the node that they describe.
func (p *parser) withProperties(inFlow bool, read func() *Node) *Node {
	start := p.pos
	var name, tag string
	for end := p.pos; isProperty(p.at(end)); end = skipBlanks(p.src, p.pos) {
		switch p.pos = end; {
		case p.src[end] == '&' && name == "":
			name = p.name()
		case p.src[end] == '!' && tag == "":
			tag = p.tag()
		default:
			fail(Invalid, end, end+1, "a string that starts with %c needs quotes", p.src[start])
		}
		if inFlow {
			p.skipFlow()
		}
	}
	described := func() *Node {
		n := read()
		if at, _ := p.span(n); at < start || n.anchored && name != "" || n.tagged && tag != "" {
			fail(Invalid, start, start+1, "an alias takes no anchor or tag, and another value only one of each")
		}
		if tag != "" {
			p.applyTag(n, tag)
		}
		return n
	}
	if name == "" {
		return described()
	}
	return p.define(name, described)
}

// name reads the name after & or *.
func (p *parser) name() string {
	start := p.pos
	for p.pos++; isNameByte(p.at(p.pos)); {
		p.pos++
	}
	if c := p.at(p.pos); p.pos == start+1 || !isWhite(c) && strings.IndexByte(",]}:?%@`", c) < 0 {
		fail(Invalid, start, p.pos, "a string that starts with %c needs quotes", p.src[start])
	}
	return p.src[start+1 : p.pos]
}

// tag reads a tag, and returns its short form.
func (p *parser) tag() string {
	start := p.pos
	for !isWhite(p.at(p.pos)) {
		p.pos++
	}
	tag := p.src[start:p.pos]
	uri, valid := tag[1:], tag != "!!"
	if inner, isFull := strings.CutPrefix(uri, "<"); isFull {
		uri, valid = strings.CutSuffix(inner, ">")
		tag = strings.Replace(uri, "tag:yaml.org,2002:", "!!", 1)
	} else if handle, _, hasHandle := strings.Cut(uri, "!"); hasHandle && handle != "" && allOf(handle, "") {
		valid = false // only a %TAG directive could define it
	}
	if !valid || tag == "" || !allOf(uri, ";/?:@&=+$,.!~*'()[]%") {
		fail(Invalid, start, p.pos, "a string that starts with ! needs quotes")
	}
	return tag
}

// allOf reports whether text has only the bytes of names, and some others.
func allOf(text, others string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > '~' || !isNameByte(byte(r)) && !strings.ContainsRune(others, r) })
}

func (b *Builder) applyTag(n *Node, tag string) {
	if n.tagged = true; n.Kind >= List {
		return
	}
	n.Kind, n.bits = String, 0
	switch tag {
	case "!!binary":
		data, err := base64.StdEncoding.DecodeString(n.Text)
		if err != nil {
			b.refuse(n, "a !!binary value must be base64")
		}
		n.Text, n.derived = string(data), true
		if !b.asWritten {
			n.Text = string([]rune(n.Text)) // JSON replaces each byte that is not UTF-8
		}
	case "!!null", "!!bool", "!!int", "!!float":
		b.resolve(n)
		if tag != [...]string{Null: "!!null", Bool: "!!bool", Int: "!!int", Float: "!!float", String: ""}[n.Kind] &&
			(tag != "!!float" || n.Kind != Int) {
			b.refuse(n, "%s is not a %s", Excerpt(n.Text), tag)
		}
	case "!", "!!merge":
		n.tagged = n.Text != mergeKey
	case "!!str", "!!timestamp":
	default:
		b.Warn(n, "", "YAML takes %s for a tag and drops it: put the whole value in quotes to keep it", Excerpt(tag))
	}
}
