package check

import (
	"slices"
	"strconv"
	"strings"

	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// registered stands for a fetch or converter that a Lua script may have registered.
var registered = &sample{Opaque: true, Stages: keywords.AllStages}

// sampleChain checks an expression that stands in the word w, and returns its fetch and its type, which is "?" when
// unknown. The fetch is looked up unless it is given. It is nil only after an error.
func (c *checker) sampleChain(w *word, e *syntax.Expression, fetch *sample) (*sample, string) {
	fetch = c.sampleCall(w, &e.Calls[0], fetch, "fetch")
	if fetch == nil {
		return nil, "?"
	}
	out := fetch.Output("?")
	for i := 1; i < len(e.Calls) && !c.failed; i++ {
		name := &e.Calls[i].Name
		converter := c.sampleCall(w, &e.Calls[i], nil, "converter")
		if converter == nil {
			break
		}
		if !converter.Opaque && !converts(out, converter.In) {
			c.errorf(name.Span, "the converter %q takes %s, but is given %s", name.Text, typeName(converter.In), typeName(out))
		}
		out = converter.Output(out)
	}
	return fetch, out
}

// converts reports whether HAProxy can cast one type to another. It is true for every type that is not known.
func converts(from, to string) bool {
	isAddress := to == "addr" || to == "ipv4" || to == "ipv6"
	isNumber := to == "sint" || to == "bool"
	switch from {
	case "bool":
		return !isAddress
	case "addr", "ipv6":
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

func samples(t *table, noun string) map[string]*sample {
	if noun == "fetch" {
		return t.Fetches
	}
	return t.Converters
}

// sampleCall checks one fetch or converter with its arguments.
func (c *checker) sampleCall(w *word, call *syntax.Call, s *sample, noun string) *sample {
	name := call.Name.Text
	if s == nil {
		s = samples(c.table, noun)[name]
	}
	switch {
	case s != nil:
	case c.isLua(name):
		s = registered
	case name == "":
		c.errorf(w.Span, "a %s is missing in %q", noun, w.Text)
		return nil
	default:
		c.unknownSample(call.Name, noun, w == c.criterion)
		return nil
	}
	c.sampleArguments(w, call, s, noun)
	return s
}

func (c *checker) unknownSample(name word, noun string, isCriterion bool) {
	if !c.listening() {
		c.errorf(name.Span, "")
		return
	}
	candidates := sortedNames(samples(c.table, noun))
	if noun == "fetch" && isCriterion {
		candidates = append(candidates, sortedNames(c.table.ACLs)...)
	} else if noun == "fetch" && c.table.ACLs[name.Text] != nil {
		c.errorf(name.Span, "%q is a criterion of ACLs, and no fetch", name.Text)
	}
	c.unknown(name.Span, noun, name.Text, candidates, func(t *table) bool { return samples(t, noun)[name.Text] != nil })
}

func (c *checker) sampleArguments(w *word, call *syntax.Call, s *sample, noun string) {
	name, args := call.Name, call.Args
	if args == nil && !call.Unclosed && s.Required > 0 {
		// HAProxy then takes the first argument as empty, which is enough for some.
		args = []word{{Span: name.Span}}
	}
	for i := 0; i < len(args) && !c.failed; i++ {
		if i < len(s.Parameters) {
			c.sampleArgument(w, name.Text, s, i, args[i])
		} else if !s.Opaque && (args[i].Text != "" || i > 0) {
			c.errorf(args[i].Span, "the %s %q takes %s", noun, name.Text, argumentCount("at most", len(s.Parameters)))
		}
	}
	if call.Unclosed {
		c.errorf(call.Span, `the %s %q lacks its ")": an expression with a space in it needs quotes`, noun, name.Text)
	} else if len(args) < s.Required {
		c.errorf(name.Span, "the %s %q takes %s", noun, name.Text, argumentCount("at least", s.Required))
	}
	if s.Args != nil && !c.failed {
		c.sampleValues(call, s.Args)
	}
	if name.Text == "jwt_verify" && len(args) > 1 && !c.failed && c.atLeast("3.4") {
		c.tokenKey(args[0].Text, args[1])
	}
}

// tokenKey checks the key of jwt_verify, which is a file unless the algorithm takes a secret or either is a variable.
func (c *checker) tokenKey(algorithm string, key word) {
	scope, _, _ := strings.Cut(key.Text, ".")
	if strings.Index(algorithm, "S") == 1 && algorithm[0] != 'H' && !slices.Contains(variableScopes, scope) && !c.storesCertificates {
		c.fileArgument(key, "")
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

// sampleArgument checks one argument by its parameter's letter, which tools/haproxygen assigns.
func (c *checker) sampleArgument(e *word, name string, s *sample, index int, arg word) {
	switch letter := s.Parameters[index]; {
	case letter == 'i':
		if arg.Text == "" && index < s.Required || afterDigits(strings.TrimLeft(arg.Text, "+-")) != "" {
			c.errorf(arg.Span, "argument %d of %q must be an integer", index+1, name)
		}
	case name == "ipmask" && index == 0 && arg.Text == "":
		c.errorf(e.Span, "%q needs a mask, such as 24", name)
	case letter == 'r':
		c.regex(arg.Text, arg.Span)
	case letter == 't':
		c.refer("table", arg)
	case letter == 'u' && arg.Text == "":
		c.errorf(e.Span, "%q needs the name of a userlist", name)
	case letter == 'b' && arg.Text == "" && c.proxy != nil && !c.proxy.back:
		c.errorf(e.Span, "in a frontend, %q needs the name of a backend", name)
	case letter == 'f' && arg.Text == "" && c.proxy != nil && !c.proxy.front:
		c.errorf(e.Span, "in a backend, %q needs the name of a frontend", name)
	case letter != 's':
		if kind := referenceKind(letter); kind != "" && arg.Text != "" {
			c.refer(kind, arg)
		}
	case index == 0 && name == "acl" && arg.Text == "":
		c.errorf(e.Span, "%q needs the name of an ACL", name)
	case index == 0 && name == "json_query" && arg.Text == "":
		c.errorf(e.Span, "%q needs a path, such as $.name", name)
	case index == 1 && (name == "field" || name == "word") && arg.Text == "":
		c.errorf(e.Span, "%q needs the characters at which to cut", name)
	case index == 1 && strings.HasPrefix(name, "map_") && s.Out == "addr" && arg.Text != "" && !isIPv4(arg.Text) && !isIPv6(arg.Text):
		c.errorf(arg.Span, "the default of %q must be an IP address", name)
	case index > 0:
	case name == "var" || name == "set-var" || name == "unset-var":
		c.variable(arg.Text, arg.Span)
	case name == "map" || strings.HasPrefix(name, "map_"):
		method, _, _ := strings.Cut(strings.TrimPrefix(name, "map_"), "_")
		if arg.Text == "" {
			c.errorf(e.Span, "%q needs the name of a map file", name)
		} else {
			c.patternFile(arg, method, s.Out)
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

func (c *checker) endOfExpression(w *word, e *syntax.Expression) {
	if rest := e.Rest; rest != "" && !c.failed {
		at := c.tree.Within(w, len(w.Text)-len(rest), rest)
		c.errorf(at, "unexpected %q in the expression %q: a converter follows a comma", rest, w.Text)
	}
}

// expressionWords reads an expression from the line. HAProxy also takes each following word that is a converter.
// With here, the fetch must have a value at the line's stage.
func (c *checker) expressionWords(alone, here bool) {
	w := c.take()
	e := c.tree.Expression(*w)
	fetch, out := c.sampleChain(w, &e, nil)
	c.expression = word{Span: w.Span, Text: out}
	c.endOfExpression(w, &e)
	for !alone && c.more() && c.isConverter(c.peek().Text) {
		c.next++
	}
	if here {
		c.checkStage(fetch, &e)
	}
}

func (c *checker) isConverter(text string) bool {
	return c.table.Converters[syntax.Identifier(text)] != nil || c.isLua(text)
}

// isLua reports whether a script may have registered a name.
func (c *checker) isLua(name string) bool { return c.lua && strings.HasPrefix(name, "lua.") }

// checkStage reports a fetch that has no value when the line runs.
func (c *checker) checkStage(fetch *sample, e *syntax.Expression) {
	if name := e.Calls[0].Name; !c.failed && c.stages != 0 && fetch.Stages&c.stages == 0 {
		c.errorf(name.Span, "the fetch %q has no value at the stage at which this line runs", name.Text)
	}
}

var variableScopes = []string{"proc", "sess", "txn", "req", "res", "check", "psess", "ptxn", "preq", "pres"}

func (c *checker) variable(text string, at span) {
	scope, name, _ := strings.Cut(text, ".")
	if name == "" || !slices.Contains(variableScopes, scope) {
		c.errorf(at, `the variable %q must begin with its scope: "proc.", "sess.", "txn.", "req.", "res." or "check."`, text)
	}
	for i := range len(name) {
		if b := name[i]; !syntax.IsLetter(b) && !syntax.IsDigit(b) && b != '_' && b != '.' {
			c.errorf(at, `the variable %q may only have letters, digits, "_" and "." in its name`, text)
			return
		}
	}
}
