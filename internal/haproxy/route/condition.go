package route

import (
	"cmp"
	"fmt"
	"slices"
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
	// latest is shared by the section's tests of the same criterion.
	latest *reading
}

// reading is what a criterion gave. A frontend may test the host in thousands of rules, so a reading is used again until a
// rule applies. One that drew a random number, searched a map or set a variable is not.
type reading struct {
	// epoch is that of the router when it was taken.
	epoch  int
	values []value
	uses   []int
	// unmatched is what a test records that it does not match.
	unmatched []Seen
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

// guard gives the test for rule.guard, or nil.
func (c *condition) guard() *test {
	if c.unless || len(c.alternatives) != 1 {
		return nil
	}
	first := c.alternatives[0][0]
	if x := first.tests[0]; !first.negated && len(first.tests) == 1 && x.doubt == "" && x.method == "str" && len(x.lists) == 1 {
		return x
	}
	return nil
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
	x.latest = cmp.Or(p.readings[x.text], &reading{})
	if name != "http_auth_group" {
		p.readings[x.text] = x.latest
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
	for i := 0; i < len(c.alternatives) && result.number == 0; i++ {
		result = either(result, t.all(c.alternatives[i], decideTest))
	}
	return negate(result, c.unless)
}

func decideTest(x *test, t *trace) value {
	if x.doubt == "" && x.latest.epoch == t.epoch {
		return x.run(t)
	}
	return t.decide(func() value { return x.run(t) })
}

func (t *trace) all(terms []term, run func(*test, *trace) value) value {
	result := yes
	for _, term := range terms {
		matches := no
		for i := 0; i < len(term.tests) && matches.number == 0; i++ {
			matches = either(matches, run(term.tests[i], t))
		}
		if matches = negate(matches, term.negated); isNo(&matches) {
			return no
		}
		if result.known() {
			result = matches
		}
	}
	return result
}

func isNo(v *value) bool { return v.kind == boolean && v.number == 0 }

func either(a, b value) value {
	if isNo(&a) || b.number != 0 {
		return b
	}
	return a
}

func negate(v value, negated bool) value {
	if negated && v.known() {
		return boolValue(v.number == 0)
	}
	return v
}

// run tries each value of the sample until one matches, and records what it saw.
func (x *test) run(t *trace) value {
	if x.doubt != "" {
		return unknownValue(x.doubt)
	}
	r := x.latest
	if r.epoch != t.epoch {
		x.read(t)
	} else if !t.muted {
		t.step.uses = joined(t.step.uses, r.uses)
	}
	t.work.spent++
	result := no
	for i := 0; i < len(r.values) && result.number == 0; i++ {
		result = either(result, x.match(t, &r.values[i]))
	}
	switch {
	case t.muted:
	case isNo(&result):
		t.step.Saw = joined(t.step.Saw, r.unmatched)
	default:
		seen := r.unmatched[0]
		seen.Matched, seen.Unknown = result.known(), !result.known()
		t.step.Saw = append(t.step.Saw, seen)
	}
	return result
}

// joined gives one list after another. It shares the second if the first is empty, as it mostly is.
func joined[T any](first, second []T) []T {
	if len(first) == 0 {
		return slices.Clip(second)
	}
	return append(first, second...)
}

// read takes the criterion's values. HAProxy gives up on the rest once a converter fails on one.
func (x *test) read(t *trace) {
	uses, records := len(t.step.uses), len(t.step.Lookups)+len(t.step.Set)+len(t.step.Saw)
	var values []value
	switch {
	case x.stages&t.stage == 0:
	case x.all != nil:
		values = x.all(t)
	default:
		values = []value{x.one(t)}
	}
	seen := Seen{Sample: x.text}
	for i := range values {
		values[i] = x.convert(t, values[i])
		if values[i].kind == missing {
			values = values[:i]
			break
		}
		if values[i].known() {
			seen.Values = append(seen.Values, values[i].shown())
		}
	}
	*x.latest = reading{values: values, uses: t.step.uses[uses:], unmatched: []Seen{seen}}
	if t.touched == nil && !t.muted && records == len(t.step.Lookups)+len(t.step.Set)+len(t.step.Saw) {
		x.latest.epoch = t.epoch
	}
}

func (x *test) match(t *trace, sample *value) value {
	switch {
	case sample.kind == unknown && len(x.lists) == 1:
		return x.lists[0].matchPartly(*sample)
	case sample.kind == unknown:
		return unknownValue(sample.text)
	case x.method == "found":
		return yes
	case x.method == "bool":
		return boolValue(sample.as(boolean).number != 0)
	}
	result := no
	v := sample.as(x.lists[0].takes())
	for i := 0; i < len(x.lists) && result.number == 0 && v.known(); i++ {
		if found, why := t.search(x.lists[i], v); why != "" {
			result = unknownValue(why)
		} else if found != nil {
			result = yes
		}
	}
	return result
}
