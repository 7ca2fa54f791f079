package syntax

import "strings"

// Expression is a sample expression: a fetch, then converters, with commas between.
type Expression struct {
	// Calls has at least the fetch. A call without a name, or an unclosed one, is the last.
	Calls []Call
	// Rest is what follows in the word: nothing, unless the expression stands in a format or has a mistake.
	Rest string
}

// Call is a fetch, a converter or an action, with its arguments.
type Call struct {
	// Span covers the name and the parentheses.
	Span
	Name Word
	// Args is nil without parentheses. Empty parentheses hold one empty argument.
	Args []Word
	// Unclosed says that the word ends inside the parentheses. The argument that it ends in is not in Args.
	Unclosed bool
}

// Arg gives the text of an argument, or nothing if there are fewer.
func (c *Call) Arg(i int) string {
	if i < len(c.Args) {
		return c.Args[i].Text
	}
	return ""
}

// Identifier gives the name of a fetch or converter with which a text begins.
func Identifier(text string) string {
	for i := range len(text) {
		if b := text[i]; !IsLetter(b) && !IsDigit(b) && b != '.' && b != '_' && b != '-' && b != '+' && b != ':' {
			return text[:i]
		}
	}
	return text
}

// cursor is a position in the text of a word.
type cursor struct {
	tree *Tree
	word *Word
	i    int
}

func (c *cursor) rest() string { return c.word.Text[c.i:] }

// since gives what was read from an index on.
func (c *cursor) since(start int) Word { return c.tree.part(c.word, start, c.i) }

// Expression parses a word as a sample expression.
func (t *Tree) Expression(w Word) Expression {
	c := cursor{tree: t, word: &w}
	return c.expression()
}

func (c *cursor) expression() Expression {
	var e Expression
	for {
		call := c.call()
		e.Calls = append(e.Calls, call)
		if call.Name.Text == "" || !strings.HasPrefix(c.rest(), ",") {
			break
		}
		c.i = len(c.word.Text) - len(strings.TrimLeft(c.rest(), ","))
		if c.rest() == "" {
			break
		}
	}
	e.Rest = c.rest()
	return e
}

func (c *cursor) call() Call {
	start := c.i
	c.i += len(Identifier(c.rest()))
	call := Call{Name: c.since(start)}
	if call.Name.Text != "" && strings.HasPrefix(c.rest(), "(") {
		c.arguments(&call)
	}
	call.Span = c.since(start).Span
	return call
}

func (c *cursor) arguments(call *Call) {
	for {
		c.i++
		start := c.i
		text := c.argument()
		if c.rest() == "" {
			call.Unclosed = true
			return
		}
		call.Args = append(call.Args, Word{Span: c.tree.Within(c.word, start, text), Text: text, Dynamic: c.word.Dynamic})
		if c.word.Text[c.i] == ')' {
			c.i++
			return
		}
	}
}

// argument reads up to a comma or a closing parenthesis. Arguments have quotes and escapes of their own.
func (c *cursor) argument() string {
	rest := c.rest()
	n := 0
	for n < len(rest) && rest[n] != ',' && rest[n] != ')' && byteClass[rest[n]] != quoteByte {
		n++
	}
	if n == len(rest) || byteClass[rest[n]] != quoteByte {
		c.i += n
		return rest[:n]
	}
	out := []byte(rest[:n])
	for quote := byte(0); n < len(rest) && (quote != 0 || rest[n] != ',' && rest[n] != ')'); n++ {
		escapes := rest[n] == '\\' && quote != '\'' && n+1 < len(rest)
		switch b := rest[n]; {
		case b == quote:
			quote = 0
		case quote == 0 && (b == '"' || b == '\''):
			quote = b
		case escapes && strings.IndexByte(escaped, rest[n+1]) >= 0:
			n++
			out = append(out, unescaped[strings.IndexByte(escaped, rest[n])])
		default:
			out = append(out, b)
		}
	}
	c.i += n
	return string(out)
}

// A backslash before a byte of escaped gives the byte of unescaped at the same index.
const (
	escaped   = `\ "'rnt`
	unescaped = "\\ \"'\r\n\t"
)
