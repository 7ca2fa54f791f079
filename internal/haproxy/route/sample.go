package route

import (
	"cmp"
	"fmt"
	"strings"

	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// expression is a compiled sample expression.
type expression struct {
	fetch
	// stages are those at which the fetch has a value.
	stages     keywords.Stages
	converters []converter
	// out is its type as package keywords names it.
	out string
}

// fetch takes a sample. One that can have several values, which an ACL tries in turn, has all too.
type fetch struct {
	one func(*trace) value
	all func(*trace) []value
}

func constant(v value) fetch { return fetch{one: func(*trace) value { return v }} }

// converter turns a known value of the type in into another.
type converter struct {
	in      kind
	convert func(*trace, value) value
}

func (p *proxy) expression(word syntax.Word) *expression {
	parsed := p.tree.Expression(word)
	if parsed.Rest != "" {
		return malformed(word.Text)
	}
	return p.compile(&parsed, parsed.Calls[0].Name.Text)
}

func malformed(text string) *expression {
	reason := fmt.Sprintf("%q is malformed", syntax.Clip(text))
	return &expression{fetch: constant(unknownValue(reason)), stages: keywords.AllStages}
}

// compile takes the name of the fetch apart, since that of an ACL's criterion may stand for another.
func (p *proxy) compile(parsed *syntax.Expression, name string) *expression {
	call, converters := parsed.Calls[0], parsed.Calls[1:]
	if last := parsed.Calls[len(parsed.Calls)-1]; last.Unclosed || last.Name.Text == "" {
		return malformed(p.tree.Text[call.Start:last.End])
	}
	if call.Name.Dynamic {
		return &expression{fetch: constant(unknownValue("an expression reads an environment variable")), stages: keywords.AllStages}
	}
	call.Name.Text = name
	e := &expression{fetch: constant(notModelled("fetch", name)), stages: keywords.AllStages, out: "?"}
	if known := p.table.Fetches[name]; known != nil {
		e.stages, e.out = known.Stages, known.Output("?")
		if f := p.fetch(&call, converters); f.one != nil {
			e.fetch = f
		}
	}
	for i := range converters {
		name := converters[i].Name.Text
		c, known := p.converter(&converters[i]), p.table.Converters[name]
		if c.convert == nil || known == nil {
			c = converter{anyKind, func(*trace, value) value { return notModelled("converter", name) }}
		}
		e.converters = append(e.converters, c)
		e.out = cmp.Or(known, &keywords.Sample{Opaque: true}).Output(e.out)
	}
	return e
}

// evaluate gives the value for the current result of any random draw. Most callers want trace.sample.
func (e *expression) evaluate(t *trace) value {
	if e.stages&t.stage == 0 {
		return value{}
	}
	return e.convert(t, e.one(t))
}

func (e *expression) convert(t *trace, v value) value {
	t.work.spent += 1 + len(e.converters)
	for _, c := range e.converters {
		if v = v.as(c.in); !v.known() {
			return value{kind: v.kind, text: v.text}
		}
		v = c.convert(t, v)
	}
	return v
}

func (t *trace) sample(e *expression) value { return t.decide(func() value { return e.evaluate(t) }) }

// format is a compiled log-format string.
type format struct {
	parts []formatPart
	// escapes writes the control characters of a sample with percent signs, as in headers and URIs.
	escapes bool
}

type formatPart struct {
	literal    string
	expression *expression
	// absent is what stands for a missing sample.
	absent string
}

func literalFormat(text string) *format { return &format{parts: []formatPart{{literal: text}}} }

// aliases has, for the items of a format that are known before a request is forwarded, an expression and what stands for
// its lack.
var aliases = map[string][2]string{"ci": {"src", "unix"}, "fi": {"dst", "unix"}, "f": {"fe_name"}, "ID": {"unique-id", "-"}}

func (p *proxy) format(word syntax.Word, escapes bool) *format {
	parsed := p.tree.Format(word)
	if parsed.Flaw != nil {
		return &format{parts: []formatPart{{expression: malformed(word.Text)}}}
	}
	f := &format{escapes: escapes}
	// The flags of %o hold for the items after it.
	shared := ""
	for _, item := range parsed.Items {
		part := formatPart{literal: item.Literal}
		switch alias := item.Alias.Text; {
		case alias == "o":
			shared += "," + item.Flags
		case item.Expression != nil:
			name := item.Expression.Calls[0].Name.Text
			part.expression = p.compile(item.Expression, name)
			if capturedAliases[name] != "" {
				part.expression.fetch = capturedLine(name, p)
			}
		case alias == "fp":
			part.expression = &expression{fetch: fetch{one: frontendPort}, stages: keywords.AllStages}
		case aliases[alias][0] != "":
			part.expression, part.absent = p.expression(syntax.Word{Text: aliases[alias][0]}), aliases[alias][1]
		case alias != "":
			part.expression = &expression{fetch: fetch{one: requestLineAlias(alias)}, stages: keywords.AllStages}
		}
		if flags := strings.Trim(shared+","+item.Flags, ","); part.expression != nil && flags != "" {
			part.expression = &expression{fetch: constant(notModelled("format flag", flags)), stages: keywords.AllStages}
		}
		f.parts = append(f.parts, part)
	}
	return f
}

func frontendPort(t *trace) value {
	return cmp.Or(t.destination.port, unknownValue("a Unix socket has a number in place of a port"))
}

// requestLineAlias gives an item of the request line, which HAProxy keeps as the frontend received it.
func requestLineAlias(alias string) func(*trace) value {
	return func(t *trace) value {
		if !t.isHTTP || !t.firstURI.known() || !t.firstMethod.known() || !t.version.known() || len(t.firstURI.text) > 900 {
			return notModelled("format item", "%"+alias)
		}
		_, path, query := splitURI(t.firstURI.text)
		switch alias {
		case "HM":
			return t.firstMethod
		case "HP", "HPO":
			return stringValue(path)
		case "HQ":
			return stringValue(query)
		case "HU":
			return t.firstURI
		case "HV":
			return stringValue("HTTP/1.1")
		}
		return notModelled("format item", "%"+alias)
	}
}

// capturedAliases has the item of a format that each fetch of the captured request line equals.
var capturedAliases = map[string]string{"capture.req.method": "HM", "capture.req.uri": "HU", "capture.req.ver": "HV"}

// capturedLine compiles such a fetch. A frontend keeps the line only if its log or another of its formats needs it;
// formatOwner is the proxy in whose format the fetch stands, if it does.
func capturedLine(name string, formatOwner *proxy) fetch {
	return fetch{one: func(t *trace) value {
		front := t.frontend
		logged := front.has("option httplog") && !front.has("log-format") && !front.has("option tcplog")
		if front.has("log-steps") || front.mode != "http" || formatOwner != front && !logged {
			return unknownValue("the request line is captured only if the frontend's log needs it")
		}
		return requestLineAlias(capturedAliases[name])(t)
	}}
}

func (f *format) evaluate(t *trace) value {
	if len(f.parts) == 1 && f.parts[0].expression == nil {
		return stringValue(f.parts[0].literal)
	}
	var text strings.Builder
	for _, part := range f.parts {
		if part.expression == nil {
			text.WriteString(part.literal)
			continue
		}
		switch v := part.expression.evaluate(t).as(str); {
		case v.kind == unknown:
			return v
		case v.kind == missing:
			text.WriteString(part.absent)
		case f.escapes:
			text.WriteString(escapeBytes(v.text, func(b byte) bool { return isControl(rune(b)) }))
		default:
			text.WriteString(v.text)
		}
	}
	return stringValue(text.String())
}

// text gives a string, or an unknown value.
func (t *trace) text(f *format) value { return t.decide(func() value { return f.evaluate(t) }) }
