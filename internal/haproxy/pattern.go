package haproxy

import (
	"slices"
	"strconv"
	"strings"
)

// A pattern describes the words after a keyword. Its parts are separated by spaces:
//
//	name          that word; name* any word that begins so; name@3.1 from that version on
//	<kind:detail> a value, which one of the readers in values.go checks
//	( a | b )     one of the sequences, chosen by the next word
//	[ a | b ]     at most one
//	{ a | b }     any number
//	...           any further words
//	$name         the text of a definition
type pattern []part

type part struct {
	literal string
	prefix  bool
	// since is the index of the first version that has the literal.
	since int

	value *value

	choices          []pattern
	optional, repeat bool

	anything bool
}

// patternParser reads the notation. The tables are ours and a test reads all of them, so it checks little.
type patternParser struct {
	tokens      []string
	definitions map[string]string
}

func parsePattern(text string, definitions map[string]string) pattern {
	p := patternParser{strings.Fields(text), definitions}
	return p.sequence()
}

func (p *patternParser) sequence() pattern {
	var parts pattern
	for len(p.tokens) > 0 && strings.IndexByte(")]}|", p.tokens[0][0]) < 0 {
		token := p.tokens[0]
		p.tokens = p.tokens[1:]
		switch token[0] {
		case '$':
			p.tokens = append(strings.Fields(p.definitions[token]), p.tokens...)
		case '(', '[', '{':
			group := part{optional: token != "(", repeat: token == "{"}
			for more := true; more; p.tokens = p.tokens[1:] {
				group.choices = append(group.choices, p.sequence())
				more = p.tokens[0] == "|"
			}
			parts = append(parts, group)
		case '<':
			parts = append(parts, part{value: newValue(token[1 : len(token)-1])})
		case '.':
			parts = append(parts, part{anything: true})
		default:
			var literal part
			text, since, dated := strings.Cut(token, "@")
			if dated {
				literal.since = Version(since).index()
			}
			literal.literal, literal.prefix = strings.CutSuffix(text, "*")
			parts = append(parts, literal)
		}
	}
	return parts
}

// begins reports whether a word can be the first of the part.
func (p *part) begins(text string) bool {
	switch {
	case p.literal != "":
		return text == p.literal || p.prefix && strings.HasPrefix(text, p.literal)
	case p.choices != nil:
		return p.choose(text) != nil
	}
	return true
}

func (p *part) choose(text string) pattern {
	for _, choice := range p.choices {
		if choice[0].begins(text) {
			return choice
		}
	}
	return nil
}

// literals lists the words with which the part can begin.
func (p *part) literals(version int) []string {
	if p.literal != "" && p.since <= version {
		return []string{p.literal}
	}
	var all []string
	for _, choice := range p.choices {
		all = append(all, choice[0].literals(version)...)
	}
	return all
}

// match reads the words of a pattern. It stops at the line's first error.
func (c *checker) match(parts pattern) {
	for i := range parts {
		switch p := &parts[i]; {
		case c.failed:
			return
		case p.anything:
			c.next = len(c.words)
		case p.value != nil:
			c.matchValue(p.value)
		case p.optional:
			c.matchOptional(p)
		case !c.more():
			c.missing(alternatives(p.literals(c.version)))
		case !p.begins(c.peek().text):
			c.unexpected(p)
		case p.choices != nil:
			c.match(p.choose(c.peek().text))
		default:
			c.matchLiteral(p)
		}
	}
}

func (c *checker) matchValue(v *value) {
	if v.noun != "" && !c.more() {
		c.missing(v.noun)
	} else {
		v.read(c, v)
	}
}

func (c *checker) matchOptional(p *part) {
	for c.more() && !c.failed {
		choice := p.choose(c.peek().text)
		if choice == nil {
			c.passed = append(c.passed, passedPart{p, c.next})
			return
		}
		if c.match(choice); !p.repeat {
			return
		}
	}
}

func (c *checker) matchLiteral(p *part) {
	w := c.take()
	if p.since > c.version {
		c.errorf(w.span, "%q needs HAProxy %s or later", w.text, versions[p.since])
	}
	c.literals = append(c.literals, p.literal)
}

// passedPart is an optional part that did not fit a word, which may be a misspelling of it.
type passedPart struct {
	*part
	at int
}

// unexpected reports the next word, where p, if not nil, or the end of the line was due.
func (c *checker) unexpected(p *part, also ...string) {
	var due []string
	for _, passed := range c.passed {
		if passed.at == c.next {
			due = append(due, passed.literals(c.version)...)
		}
	}
	if p != nil {
		due = append(due, p.literals(c.version)...)
	}
	due = append(due, also...)
	w := c.peek()
	switch {
	case len(due) == 0:
		c.errorf(w.span, "%q takes no more arguments, but %q follows", c.subject(), w.text)
	case len(due) > maxListed:
		c.suggest(w.span, w.text, due, "%q does not take %q here", c.subject(), w.text)
	default:
		c.suggest(w.span, w.text, due, "%q expects %s here, not %q", c.subject(), alternatives(due), w.text)
	}
}

// maxListed is the number of alternatives that a message spells out.
const maxListed = 12

func alternatives(words []string) string {
	quoted := make([]string, 0, len(words))
	for _, w := range words[:min(len(words), maxListed)] {
		quoted = append(quoted, strconv.Quote(w))
	}
	if len(words) > maxListed {
		quoted = append(quoted, "the like")
	}
	if len(quoted) < 2 {
		return strings.Join(quoted, "")
	}
	return strings.Join(quoted[:len(quoted)-1], ", ") + " or " + quoted[len(quoted)-1]
}

// countLiterals says how many of the words the line's pattern has matched.
func (c *checker) countLiterals(words ...string) int {
	n := 0
	for _, w := range words {
		if slices.Contains(c.literals, w) {
			n++
		}
	}
	return n
}
