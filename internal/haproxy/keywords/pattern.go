package keywords

import (
	"strings"

	"haplab/internal/haproxy"
)

// A Pattern describes the words after a keyword. Its parts are separated by spaces:
//
//	name          that word; name* any word that begins so; name@3.1 from that version on
//	<kind:detail> a value, which one of the readers in package check checks; some take no word
//	( a | b )     one of the sequences, chosen by the next word
//	[ a | b ]     at most one
//	{ a | b }     any number
//	...           any further words
//	$name         the text of a definition
type Pattern []Part

// Part is one of these: a literal, a value, a group of choices, or any further words.
type Part struct {
	Literal string
	Prefix  bool
	// Since is the first version that has the literal, or empty.
	Since haproxy.Version

	Value *Value

	Choices          []Pattern
	Optional, Repeat bool

	Anything bool
}

// Value is the <kind:detail> part of a pattern.
type Value struct {
	Kind, Detail string
	// Details is the detail cut at its colons or commas.
	Details []string
}

func newValue(text string) *Value {
	kind, detail, _ := strings.Cut(text, ":")
	return &Value{kind, detail, strings.FieldsFunc(detail, func(r rune) bool { return r == ':' || r == ',' })}
}

// patternParser reads the notation. The tables are ours and a test reads all of them, so it checks little.
type patternParser struct {
	tokens      []string
	definitions map[string]string
}

func parsePattern(text string, definitions map[string]string) Pattern {
	p := patternParser{strings.Fields(text), definitions}
	return p.sequence()
}

func (p *patternParser) sequence() Pattern {
	var parts Pattern
	for len(p.tokens) > 0 && strings.IndexByte(")]}|", p.tokens[0][0]) < 0 {
		token := p.tokens[0]
		p.tokens = p.tokens[1:]
		switch token[0] {
		case '$':
			p.tokens = append(strings.Fields(p.definitions[token]), p.tokens...)
		case '(', '[', '{':
			group := Part{Optional: token != "(", Repeat: token == "{"}
			for more := true; more; p.tokens = p.tokens[1:] {
				group.Choices = append(group.Choices, p.sequence())
				more = p.tokens[0] == "|"
			}
			parts = append(parts, group)
		case '<':
			parts = append(parts, Part{Value: newValue(token[1 : len(token)-1])})
		case '.':
			parts = append(parts, Part{Anything: true})
		default:
			var literal Part
			text, since, dated := strings.Cut(token, "@")
			if dated {
				literal.Since = haproxy.Version(since)
			}
			literal.Literal, literal.Prefix = strings.CutSuffix(text, "*")
			parts = append(parts, literal)
		}
	}
	return parts
}

// Begins reports whether a word can be the first of the part.
func (p *Part) Begins(text string) bool {
	switch {
	case p.Literal != "":
		return text == p.Literal || p.Prefix && strings.HasPrefix(text, p.Literal)
	case p.Choices != nil:
		return p.Choose(text) != nil
	}
	return true
}

// Choose gives the choice that begins with a word, or nil.
func (p *Part) Choose(text string) Pattern {
	for _, choice := range p.Choices {
		if choice[0].Begins(text) {
			return choice
		}
	}
	return nil
}

// Literals lists the words with which the part can begin.
func (p *Part) Literals(version haproxy.Version) []string {
	if p.Literal != "" && p.Since <= version {
		return []string{p.Literal}
	}
	var all []string
	for _, choice := range p.Choices {
		all = append(all, choice[0].Literals(version)...)
	}
	return all
}
