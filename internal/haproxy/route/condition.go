package route

import (
	"fmt"
	"strings"

	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// condition is a compiled condition: alternatives, each of terms that must all hold.
type condition struct {
	unless       bool
	alternatives [][]term
}

// term holds if one of its tests matches.
type term struct {
	negated bool
	tests   []*test
}

// test is one line of an ACL.
type test struct {
	site
	// text is the criterion as it is written.
	text string
	*expression
	// method is the way of matching, and lists has the patterns of each file and of the line.
	method string
	lists  []*patterns
	// doubt says why its result is unknown.
	doubt string
}

func (p *proxy) condition(line syntax.Line, words []syntax.Word) *condition {
	parsed := p.tree.Condition(words)
	c := &condition{unless: parsed.Unless}
	if parsed.Flaw != nil {
		c.alternatives = [][]term{{{tests: []*test{{doubt: parsed.Flaw.Message}}}}}
		return c
	}
	for _, terms := range parsed.Alternatives {
		compiled := make([]term, len(terms))
		for i, t := range terms {
			compiled[i].negated = t.Negated
			if t.Inline != nil {
				compiled[i].tests = []*test{p.test(line, t.Inline)}
			} else {
				compiled[i].tests = p.namedACL(line, t.Name.Text)
			}
		}
		c.alternatives = append(c.alternatives, compiled)
	}
	return c
}

func (p *proxy) addACL(line syntax.Line) {
	if words := p.tree.Words(nil, line); len(words) > 2 {
		acl := p.tree.ACL(words[2:])
		p.acls[words[1].Text] = append(p.acls[words[1].Text], p.test(line, &acl))
	}
}

func (p *proxy) namedACL(line syntax.Line, name string) []*test {
	if tests := p.acls[name]; tests != nil {
		return tests
	}
	definition := syntax.PredefinedACLs[name]
	if definition == "" {
		return []*test{{text: name, doubt: fmt.Sprintf("no ACL %q is declared", syntax.Clip(name))}}
	}
	var words []syntax.Word
	for text := range strings.FieldsSeq(definition) {
		words = append(words, syntax.Word{Text: text})
	}
	acl := p.tree.ACL(words)
	return []*test{p.test(line, &acl)}
}

// aclFetch compiles acl(a,!b), which holds if all the named ACLs do. Only those declared above it are seen.
func (p *proxy) aclFetch(call *syntax.Call) fetch {
	var terms []term
	for _, argument := range call.Args {
		name, negated := strings.CutPrefix(argument.Text, "!")
		terms = append(terms, term{negated, p.namedACL(syntax.Line{}, name)})
	}
	return fetch{one: func(t *trace) value { return t.all(terms, (*test).run) }}
}

func (p *proxy) test(line syntax.Line, acl *syntax.ACL) *test {
	name := acl.Criterion.Calls[0].Name.Text
	x := &test{site: site{p, line}, text: acl.Word.Text, doubt: doubtOf(line, acl.Patterns)}
	keyword := p.table.ACLs[name]
	if keyword != nil {
		name = keyword.Fetch
	}
	x.expression = p.compile(&acl.Criterion, name)
	if acl.Criterion.Rest != "" {
		x.expression = malformed(acl.Word.Text)
	}
	x.method = keywords.DefaultMethod(x.out)
	plainKeyword := keyword != nil && len(acl.Criterion.Calls) == 1
	if plainKeyword {
		x.method = keyword.Match
	}
	if x.method == "" || x.method == "?" {
		x.method = "str"
	}
	use := patternUse{}
	for _, flag := range acl.Flags {
		use.folded = use.folded || flag.Name.Text == "-i"
		use.isMap = use.isMap || flag.Name.Text == "-M"
		if flag.Name.Text == "-m" && flag.Value != nil {
			x.method, plainKeyword = flag.Value.Text, false
		}
		if flag.Name.Text == "-f" && flag.Value != nil {
			use.name, use.method = flag.Value.Text, x.method
			x.lists = append(x.lists, p.patternFile(use))
		}
	}
	x.lists = append(x.lists, p.linePatterns(x.method, use.folded, line, acl.Patterns, plainKeyword && name == "method"))
	if plainKeyword && name == "http_auth_group" {
		x.expression = p.groupsOf(x.expression, acl.Criterion.Calls[0].Arg(0))
	}
	return x
}

// groupsOf has http_auth_group give the groups of its user, which is what its ACL matches.
func (p *proxy) groupsOf(user *expression, userlist string) *expression {
	groups := *user
	groups.all = func(t *trace) []value {
		if v := user.one(t); !v.known() {
			return []value{v}
		}
		var values []value
		_, names := p.authenticate(userlist, t.credentials())
		for _, name := range names {
			values = append(values, stringValue(name))
		}
		return values
	}
	return &groups
}

var (
	yes = boolValue(true)
	no  = boolValue(false)
)

// holds gives yes, no, or an unknown value. What is unknown does not count where the rest decides.
func (t *trace) holds(c *condition) value {
	result := no
	for i := 0; i < len(c.alternatives) && result != yes; i++ {
		result = either(result, t.all(c.alternatives[i], decideTest))
	}
	return negate(result, c.unless)
}

func decideTest(x *test, t *trace) value { return t.decide(func() value { return x.run(t) }) }

func (t *trace) all(terms []term, run func(*test, *trace) value) value {
	result := yes
	for _, term := range terms {
		matches := no
		for i := 0; i < len(term.tests) && matches != yes; i++ {
			matches = either(matches, run(term.tests[i], t))
		}
		if matches = negate(matches, term.negated); matches == no {
			return no
		}
		if result == yes {
			result = matches
		}
	}
	return result
}

func either(a, b value) value {
	if a == no || b == yes {
		return b
	}
	return a
}

func negate(v value, negated bool) value {
	if negated && v.known() {
		return boolValue(v == no)
	}
	return v
}

// run tries each value of the sample until one matches, and records what it saw.
func (x *test) run(t *trace) value {
	var values []value
	var single [1]value
	switch {
	case x.doubt != "":
		single[0] = unknownValue(x.doubt)
		values = single[:]
	case x.stages&t.stage == 0:
	case x.all != nil:
		values = x.all(t)
	default:
		single[0] = x.one(t)
		values = single[:]
	}
	result := no
	seen := Seen{Sample: x.text}
	recording := !t.muted && t.keptIdle < maxIdleSteps
	for i := 0; i < len(values) && result != yes; i++ {
		v := values[i]
		if x.doubt == "" {
			v = x.convert(t, v)
		}
		if v.kind == missing {
			break
		}
		result = either(result, x.match(t, v))
		if v.known() && (recording || result == yes) {
			seen.Values = append(seen.Values, v.shown())
		}
	}
	if recording || !t.muted && result != no {
		seen.Matched, seen.Unknown = result == yes, result.kind == unknown
		t.step.Saw = append(t.step.Saw, seen)
	}
	return result
}

func (x *test) match(t *trace, v value) value {
	switch {
	case v.kind == unknown && x.doubt == "" && len(x.lists) == 1:
		return x.lists[0].matchPartly(v)
	case v.kind == unknown:
		return v
	case x.method == "found":
		return yes
	case x.method == "bool":
		return boolValue(v.as(boolean).number != 0)
	}
	result := no
	v = v.as(x.lists[0].takes())
	for i := 0; i < len(x.lists) && result != yes && v.known(); i++ {
		if found, why := t.search(x.lists[i], v); why != "" {
			result = unknownValue(why)
		} else if found != nil {
			result = yes
		}
	}
	return result
}
