package check

import (
	"slices"
	"strconv"
	"strings"
)

// match reads the words of a pattern. It stops at the line's first error.
func (c *checker) match(parts pattern) {
	for i := range parts {
		switch p := &parts[i]; {
		case c.failed:
			return
		case p.Anything:
			c.next = len(c.words)
		case p.Value != nil:
			c.matchValue(p.Value)
		case p.Optional:
			c.matchOptional(p)
		case !c.more():
			c.missing(alternatives(p.Literals(c.version)))
		case !p.Begins(c.peek().Text):
			c.unexpected(p)
		case p.Choices != nil:
			c.match(p.Choose(c.peek().Text))
		default:
			c.matchLiteral(p)
		}
	}
}

func (c *checker) matchValue(v *value) {
	noun, read := reader(v.Kind)
	if noun != "" && !c.more() {
		c.missing(detailedNoun(noun, v))
	} else {
		read(c, v)
	}
}

func (c *checker) matchOptional(p *part) {
	for c.more() && !c.failed {
		choice := p.Choose(c.peek().Text)
		if choice == nil {
			c.passed = append(c.passed, passedPart{p, c.next})
			return
		}
		if c.match(choice); !p.Repeat {
			return
		}
	}
}

func (c *checker) matchLiteral(p *part) {
	w := c.take()
	if p.Since > c.version {
		c.errorf(w.Span, "%q needs HAProxy %s or later", w.Text, p.Since)
	}
	c.literals = append(c.literals, c.next-1)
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
			due = append(due, passed.Literals(c.version)...)
		}
	}
	if p != nil {
		due = append(due, p.Literals(c.version)...)
	}
	due = append(due, also...)
	w := c.peek()
	switch {
	case len(due) == 0:
		c.errorf(w.Span, "%q takes no more arguments, but %q follows", c.subject(), w.Text)
	case len(due) > maxListed:
		c.suggest(w.Span, w.Text, due, "%q does not take %q here", c.subject(), w.Text)
	default:
		c.suggest(w.Span, w.Text, due, "%q expects %s here, not %q", c.subject(), alternatives(due), w.Text)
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
		if c.literalIndex(w) > 0 {
			n++
		}
	}
	return n
}

// literalIndex gives the index of the last of the words that the line's pattern has matched, or 0.
func (c *checker) literalIndex(words ...string) int {
	for _, i := range slices.Backward(c.literals) {
		if slices.Contains(words, c.words[i].Text) {
			return i
		}
	}
	return 0
}

// literal gives the word at literalIndex, or nil.
func (c *checker) literal(words ...string) *word {
	if i := c.literalIndex(words...); i > 0 {
		return &c.words[i]
	}
	return nil
}

// valueWord gives the word whose text valueOf gives. That must not be empty.
func (c *checker) valueWord(name string) word { return c.words[c.literalIndex(name)+1] }

// valueOf gives the text after the word at literalIndex, or nothing.
func (c *checker) valueOf(words ...string) string {
	if i := c.literalIndex(words...); i > 0 {
		return c.arg(i + 1)
	}
	return ""
}
