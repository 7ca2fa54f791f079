package syntax

import "strings"

// Format is a log-format string.
type Format struct {
	Items []Item
	// Flaw, if set, lies after the last item.
	Flaw *Flaw
}

// Item is a part of a format: a literal text, an alias such as %ci, or an expression in %[].
type Item struct {
	Literal    string
	Alias      Word
	Expression *Expression
	// Name is what stands in %(), and Flags what stands in %{}.
	Name  Word
	Flags string
}

// Format parses a word as a log-format string, in which % begins an item: %(name){flags}, then an alias or [expression].
func (t *Tree) Format(w Word) Format {
	var f Format
	for c := (cursor{tree: t, word: &w}); c.rest() != "" && f.Flaw == nil; {
		literal, _, _ := strings.Cut(c.rest(), "%")
		if literal == "" {
			c.item(&f)
			continue
		}
		f.Items = append(f.Items, Item{Literal: literal})
		c.i += len(literal)
	}
	return f
}

// item reads from a percent sign on.
func (c *cursor) item(f *Format) {
	start := c.i
	c.i++
	item := Item{Name: c.bracketed('(', ')'), Flags: c.bracketed('{', '}').Text}
	switch rest := c.rest(); {
	case rest == "" || IsDigit(rest[0]) || rest[0] == ' ' || rest[0] == '\t':
		f.Flaw = flaw(c.tree.Within(c.word, start, "%"), `"%%" begins an item in this string: write "%%%%" for a percent sign`)
		return
	case rest[0] == '[':
		c.i++
		e := c.expression()
		item.Expression = &e
		if strings.HasPrefix(c.rest(), "]") {
			c.i++
		} else {
			read := c.since(start)
			f.Flaw = flaw(read.Span, `a "]" or a comma is due after %q`, Clip(read.Text))
		}
	case IsLetter(rest[0]):
		from := c.i
		for c.rest() != "" && (IsLetter(c.rest()[0]) || IsDigit(c.rest()[0])) {
			c.i++
		}
		item.Alias = c.since(from)
	default:
		item.Literal = rest[:1]
		c.i++
	}
	f.Items = append(f.Items, item)
}

// bracketed reads a part in brackets, to the end of the word if it is not closed, and gives what is inside.
func (c *cursor) bracketed(open, closing byte) Word {
	rest := c.rest()
	if rest == "" || rest[0] != open {
		return Word{}
	}
	inside, _, _ := strings.Cut(rest[1:], string(closing))
	start := c.i + 1
	c.i = min(start+len(inside)+1, len(c.word.Text))
	return c.tree.part(c.word, start, start+len(inside))
}
