package check

import (
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// own keeps the stages that the proxy goes through.
func (p *proxy) own(s stages) stages {
	if !p.front {
		s &= keywords.BackendStages
	}
	if !p.back {
		s &^= keywords.BackendStages
	}
	return s
}

// action checks the arguments and the condition of the action k.
func (c *checker) action(set *scope, k *keyword) {
	c.stages = c.proxy.own(set.Rules)
	if len(k.Args) == 1 && k.Args[0].Anything {
		c.skipToCondition()
	} else {
		c.match(k.Args)
	}
	if !c.failed {
		c.noteAction(k)
	}
	c.optionalCondition(set.Rules)
}

// noteAction notes what an action declares, and what it needs of other lines.
func (c *checker) noteAction(k *keyword) {
	switch k.Name {
	case "track-sc":
		c.tracker()
	case "capture":
		side := "request"
		if strings.HasSuffix(c.arg(0), "response") {
			side = "response"
		}
		if c.literal("len") != nil {
			c.proxy.addCapture(side)
		} else if c.proxy.front {
			c.referAbout("capture", *c.previous(), word{Text: side})
		}
	case "cache-use", "cache-store":
		c.addFilter(filter{kind: word{Span: c.previous().Span, Text: "cache"}, name: c.previous().Text, implicit: true})
	case "del-header":
		if c.literal("reg") != nil && c.atLeast("3.4") {
			c.regex(c.arg(c.last+1), c.words[c.last+1].Span)
		}
	case "wait-for-body":
		if w := c.literal("use-large-buffer"); w != nil {
			c.refer("large buffer", *w)
		}
	}
}

func (c *checker) tracker() {
	w := &c.words[c.last]
	if number := w.Text[len("track-sc"):]; strings.Trim(number, digits) != "" || syntax.Atoi(number) > 2 && !c.moreTrackers {
		c.errorf(w.Span, `the trackers are track-sc0 to track-sc2, unless "tune.stick-counters" allows more`)
	} else {
		c.referByKey(w.Span)
	}
}

func (c *checker) skipToCondition() {
	for c.more() && !syntax.BeginsCondition(c.peek().Text) {
		c.next++
	}
}

func (c *checker) optionalCondition(at stages) {
	if c.stages = c.proxy.own(at); c.more() && !c.failed {
		c.condition()
	}
}

// condition reads "if" or "unless" and the rest of the line.
func (c *checker) condition() {
	if !syntax.BeginsCondition(c.peek().Text) {
		c.unexpected(nil, "if", "unless")
		return
	}
	condition := c.tree.Condition(c.words[c.next:])
	c.next = len(c.words)
	for _, terms := range condition.Alternatives {
		for i := 0; i < len(terms) && !c.failed; i++ {
			c.term(&terms[i])
		}
	}
	c.flaw(condition.Flaw)
}

func (c *checker) term(term *syntax.Term) {
	var can stages
	w := &term.Name
	if term.Inline == nil {
		can = c.namedACL(w.Text, w.Span)
	} else {
		c.acl(term.Inline)
		can, w = c.aclStages, c.criterion
	}
	if c.stages != 0 && can&c.stages == 0 {
		c.warnf(w.Span, "%q never matches here: what it tests is not known at this stage", w.Text).Coded(diag.HAProxyNoEffect)
	}
}

func (c *checker) namedACL(name string, at span) stages {
	if can, ok := c.acls[name]; ok {
		return can
	}
	switch {
	case c.anyACL || syntax.PredefinedACLs[name] != "":
	case name == "}":
		c.errorf(at, `this "}" has no "{"`)
	case name[0] == '{':
		c.errorf(at, `"{" must be a word of its own: put a space after it`)
	case name == "&&" || strings.EqualFold(name, "and"):
		c.errorf(at, "a condition has no %q: terms that stand side by side must all hold", name)
	default:
		var candidates []string
		if c.listening() && (c.errors < maxSuggestions || len(c.acls) < 100) {
			candidates = append(sortedNames(c.acls), sortedNames(syntax.PredefinedACLs)...)
		}
		c.suggest(at, name, candidates, "no ACL %q is declared above in this section", name)
	}
	return keywords.AllStages
}
