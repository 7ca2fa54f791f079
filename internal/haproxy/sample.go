package haproxy

import (
	"slices"
	"strconv"
	"strings"
)

// expression is a position in a word that holds a sample expression: a fetch, then converters, with commas between.
type expression struct {
	*word
	i int
	// converted says that a converter was read.
	converted bool
}

func (e *expression) rest() string { return e.text[e.i:] }

func identifierLength(text string) int {
	for i := range len(text) {
		if b := text[i]; !isLetter(b) && !isDigit(b) && b != '.' && b != '_' && b != '-' && b != '+' && b != ':' {
			return i
		}
	}
	return len(text)
}

// registered stands for a fetch or converter that a Lua script may have registered.
var registered = &sample{opaque: true, stages: ^stages(0)}

// sampleChain reads an expression as far as it goes, and returns its fetch and its type, which is "?" when unknown.
// The fetch is looked up unless it is given. It is nil only after an error.
func (c *checker) sampleChain(e *expression, fetch *sample) (*sample, string) {
	if fetch = c.sampleCall(e, fetch, "fetch"); fetch == nil {
		return nil, "?"
	}
	out := fetch.output("?")
	for !c.failed && strings.HasPrefix(e.rest(), ",") {
		if e.i = len(e.text) - len(strings.TrimLeft(e.rest(), ",")); e.rest() == "" {
			break
		}
		start := e.i
		converter := c.sampleCall(e, nil, "converter")
		if converter == nil {
			break
		}
		if !converter.opaque && !converts(out, converter.in) {
			name := e.text[start:][:identifierLength(e.text[start:])]
			c.errorf(c.within(e.word, start, name), "the converter %q takes %s, but is given %s", name, typeName(converter.in), typeName(out))
		}
		out, e.converted = converter.output(out), true
	}
	return fetch, out
}

func (s *sample) output(in string) string {
	switch {
	case s.opaque, s.out == "same" && s.in != "any", s.out == "any" && s.in == "any":
		return "?"
	case s.out == "same":
		return in
	}
	return s.out
}

// converts reports whether HAProxy can cast one type to another. It is true for every type that is not known.
func converts(from, to string) bool {
	isAddress := to == "addr" || to == "ipv4" || to == "ipv6"
	isNumber := to == "sint" || to == "bool"
	switch from {
	case "bool":
		return !isAddress
	case "ipv6":
		return !isNumber
	case "bin", "meth":
		return !isAddress && !isNumber
	}
	return true
}

func typeName(sampleType string) string {
	switch sampleType {
	case "sint":
		return "integer"
	case "bin":
		return "binary"
	case "bool":
		return "boolean"
	case "meth":
		return "method"
	case "addr":
		return "address"
	}
	return sampleType
}

func (t *table) samples(noun string) map[string]*sample {
	if noun == "fetch" {
		return t.fetches
	}
	return t.converters
}

// sampleCall reads one fetch or converter with its arguments.
func (c *checker) sampleCall(e *expression, s *sample, noun string) *sample {
	start := e.i
	e.i += identifierLength(e.rest())
	name := e.text[start:e.i]
	if s == nil {
		s = c.table.samples(noun)[name]
	}
	switch {
	case s != nil:
	case c.isLua(name):
		s = registered
	case name == "":
		c.errorf(e.span, "a %s is missing in %q", noun, e.text)
		return nil
	default:
		c.unknownSample(e, start, noun)
		return nil
	}
	c.sampleArguments(e, s, start, noun)
	return s
}

func (c *checker) unknownSample(e *expression, start int, noun string) {
	name := e.text[start:e.i]
	at := c.within(e.word, start, name)
	if !c.listening() {
		c.errorf(at, "")
		return
	}
	candidates := sortedNames(c.table.samples(noun))
	if noun == "fetch" && e.word == c.criterion {
		candidates = append(candidates, sortedNames(c.table.acls)...)
	} else if noun == "fetch" && c.table.acls[name] != nil {
		c.errorf(at, "%q is a criterion of ACLs, and no fetch", name)
	}
	c.unknown(at, noun, name, candidates, func(t *table) bool { return t.samples(noun)[name] != nil })
}

// sampleArguments reads the parentheses after the name that begins at start.
func (c *checker) sampleArguments(e *expression, s *sample, start int, noun string) {
	name := e.text[start:e.i]
	count := 0
	if !strings.HasPrefix(e.rest(), "(") {
		// HAProxy then takes the first argument as empty, which is enough for some.
		if s.required > 0 {
			c.sampleArgument(e, name, s, 0, word{span: c.within(e.word, start, name)})
			count++
		}
	} else {
		for closed := false; !closed && !c.failed; count++ {
			e.i++
			begin := e.i
			text := e.argument()
			if e.rest() == "" {
				c.errorf(c.within(e.word, start, e.text[start:]), `the %s %q lacks its ")": an expression with a space in it needs quotes`, noun, name)
				return
			}
			closed = e.text[e.i] == ')'
			if count < len(s.parameters) {
				c.sampleArgument(e, name, s, count, word{span: c.within(e.word, begin, text), text: text})
			} else if !s.opaque && (text != "" || count > 0) {
				c.errorf(c.within(e.word, start, name), "the %s %q takes %s", noun, name, argumentCount("at most", len(s.parameters)))
			}
		}
		e.i = min(e.i+1, len(e.text))
	}
	if count < s.required {
		c.errorf(c.within(e.word, start, name), "the %s %q takes %s", noun, name, argumentCount("at least", s.required))
	}
}

func argumentCount(bound string, n int) string {
	switch n {
	case 0:
		return "no arguments"
	case 1:
		return bound + " one argument"
	}
	return bound + " " + strconv.Itoa(n) + " arguments"
}

// argument reads up to a comma or a closing parenthesis. Arguments have quotes and escapes of their own.
func (e *expression) argument() string {
	rest := e.rest()
	n := 0
	for n < len(rest) && rest[n] != ',' && rest[n] != ')' && byteClass[rest[n]] != quoteByte {
		n++
	}
	if n == len(rest) || byteClass[rest[n]] != quoteByte {
		e.i += n
		return rest[:n]
	}
	out := []byte(rest[:n])
	for quote := byte(0); n < len(rest) && (quote != 0 || rest[n] != ',' && rest[n] != ')'); n++ {
		switch b := rest[n]; {
		case b == quote:
			quote = 0
		case quote == 0 && (b == '"' || b == '\''):
			quote = b
		case b == '\\' && quote != '\'' && n+1 < len(rest) && strings.IndexByte(`\ "'`, rest[n+1]) >= 0:
			n++
			out = append(out, rest[n])
		default:
			out = append(out, b)
		}
	}
	e.i += n
	return string(out)
}

// sampleArgument checks one argument by its parameter's letter, which tools/haproxygen assigns.
func (c *checker) sampleArgument(e *expression, name string, s *sample, index int, arg word) {
	switch letter := s.parameters[index]; {
	case letter == 'i':
		if arg.text == "" && index < s.required || strings.Trim(arg.text, digits+"+-") != "" {
			c.errorf(arg.span, "argument %d of %q must be an integer", index+1, name)
		}
	case letter == 'r':
		c.regex(arg.text, arg.span)
	case letter == 't':
		c.refer("table", arg)
	case letter != 's':
		if kind := referenceKind(letter); kind != "" && arg.text != "" {
			c.refer(kind, arg)
		}
	case index == 1 && name == "concat" && arg.text != "":
		c.variable(arg.text, arg.span)
	case index == 1 && (name == "field" || name == "word") && arg.text == "":
		c.errorf(e.span, "%q needs the characters at which to cut", name)
	case index > 0:
	case name == "var" || name == "set-var" || name == "unset-var":
		c.variable(arg.text, arg.span)
	case name == "map" || strings.HasPrefix(name, "map_"):
		method, _, _ := strings.Cut(strings.TrimPrefix(name, "map_"), "_")
		if arg.text == "" {
			c.errorf(e.span, "%q needs the name of a map file", name)
		} else {
			c.patternFile(arg, method, true)
		}
	}
}

func referenceKind(letter byte) string {
	switch letter {
	case 'b':
		return "backend"
	case 'f':
		return "frontend"
	case 'u':
		return "userlist"
	case 'v':
		return "server"
	}
	return ""
}

func (c *checker) endOfExpression(e *expression) {
	if e.rest() != "" && !c.failed {
		c.errorf(c.within(e.word, e.i, e.rest()), "unexpected %q in the expression %q: a converter follows a comma", e.rest(), e.text)
	}
}

// expressionWords reads an expression from the line. HAProxy also takes each following word that is a converter.
func (c *checker) expressionWords(alone bool) *sample {
	e := expression{word: c.take()}
	fetch, _ := c.sampleChain(&e, nil)
	c.endOfExpression(&e)
	for !alone && c.more() && c.isConverter(c.peek().text) {
		c.next++
	}
	return fetch
}

func (c *checker) isConverter(text string) bool {
	return c.table.converters[text[:identifierLength(text)]] != nil || c.isLua(text)
}

// isLua reports whether a script may have registered a name.
func (c *checker) isLua(name string) bool { return c.lua && strings.HasPrefix(name, "lua.") }

// checkStage reports a fetch that has no value when the line runs.
func (c *checker) checkStage(fetch *sample, w *word, start int) {
	if !c.failed && c.stages != 0 && fetch.stages&c.stages == 0 {
		name := w.text[start:][:identifierLength(w.text[start:])]
		c.errorf(c.within(w, start, name), "the fetch %q has no value at the stage at which this line runs", name)
	}
}

var variableScopes = []string{"proc", "sess", "txn", "req", "res", "check", "psess", "ptxn", "preq", "pres"}

func (c *checker) variable(text string, at span) {
	scope, name, _ := strings.Cut(text, ".")
	if name == "" || !slices.Contains(variableScopes, scope) {
		c.errorf(at, `the variable %q must begin with its scope: "proc.", "sess.", "txn.", "req.", "res." or "check."`, text)
	}
	for i := range len(name) {
		if b := name[i]; !isLetter(b) && !isDigit(b) && b != '_' && b != '.' {
			c.errorf(at, `the variable %q may only have letters, digits, "_" and "." in its name`, text)
			return
		}
	}
}
