package haproxy

import (
	"slices"
	"strings"
)

// stages is a set of moments in the life of a request, with the bits of HAProxy's own dump of its fetches.
type stages uint32

const (
	frontendSwitch      stages = 1 << 5
	backendServerChoice stages = 1 << 9
	logging             stages = 1 << 18

	connection      stages = 1 << 0
	session         stages = 1 << 1
	requestContent  stages = 1<<2 | 1<<6
	requestHeaders  stages = 1<<3 | 1<<7
	responseContent stages = 1<<11 | 1<<15
	responseHeaders stages = 1<<12 | 1<<16

	backendStages stages = 1<<15 - 1<<6
)

// ruleStages gives the stages of a rule set's scope, and 0 for any other.
func ruleStages(scope string) stages {
	switch strings.TrimPrefix(scope, "proxy ") {
	case "tcp-request connection", "quic-initial":
		return connection
	case "tcp-request session":
		return session
	case "tcp-request content":
		return requestContent
	case "http-request":
		return requestHeaders
	case "tcp-response content":
		return responseContent
	case "http-response", "http-after-response":
		return responseHeaders
	}
	return 0
}

// own keeps the stages that the proxy goes through.
func (p *proxy) own(s stages) stages {
	if !p.front {
		s &= backendStages
	}
	if !p.back {
		s &^= backendStages
	}
	return s
}

// action checks the arguments and the condition of the action k.
func (c *checker) action(set *scope, k *keyword) {
	c.stages = c.proxy.own(set.rules)
	if len(k.args) == 1 && k.args[0].anything {
		c.skipToCondition()
	} else {
		c.match(k.args)
	}
	if k.name == "track-sc" && !c.failed {
		c.tracker()
	}
	c.optionalCondition(set.rules)
}

func (c *checker) tracker() {
	w := &c.words[c.last]
	if number := w.text[len("track-sc"):]; strings.Trim(number, digits) != "" || atoi(number) > 2 && !c.moreTrackers {
		c.errorf(w.span, `the trackers are track-sc0 to track-sc2, unless "tune.stick-counters" allows more`)
	} else if c.countLiterals("table") == 0 {
		c.refer("table", word{span: w.span})
	}
}

func isConditionWord(text string) bool { return text == "if" || text == "unless" }

func (c *checker) skipToCondition() {
	for c.more() && !isConditionWord(c.peek().text) {
		c.next++
	}
}

func (c *checker) optionalCondition(at stages) {
	if c.stages = c.proxy.own(at); c.more() && !c.failed {
		c.condition()
	}
}

var predefinedACLs = []string{
	"TRUE", "FALSE", "LOCALHOST", "HTTP", "HTTP_1.0", "HTTP_1.1", "HTTP_2.0", "HTTP_3.0", "HTTP_CONTENT",
	"HTTP_URL_ABS", "HTTP_URL_SLASH", "HTTP_URL_STAR", "RDP_COOKIE", "REQ_CONTENT", "WAIT_END",
	"METH_CONNECT", "METH_DELETE", "METH_GET", "METH_HEAD", "METH_OPTIONS", "METH_POST", "METH_PUT", "METH_TRACE",
}

// condition reads "if" or "unless" and the rest of the line.
func (c *checker) condition() {
	if !isConditionWord(c.peek().text) {
		c.unexpected(nil, "if", "unless")
		return
	}
	for c.next++; c.more() && !c.failed; {
		w := c.take()
		name := strings.TrimLeft(w.text, "!")
		can := ^stages(0)
		switch {
		case name == "" || name == "||" || strings.EqualFold(name, "or"):
		case name == "{":
			if c.inlineACL(w); !c.failed {
				can, w = c.aclStages, c.criterion
				name = w.text
			}
		default:
			can = c.namedACL(w, name)
		}
		if c.stages != 0 && can&c.stages == 0 {
			c.warnf(w.span, "%q never matches here: what it tests is not known at this stage", name)
		}
	}
}

func (c *checker) inlineACL(open *word) {
	all := c.words
	length := slices.IndexFunc(all[c.next:], func(w word) bool { return w.text == "}" })
	switch {
	case length < 0 && strings.HasSuffix(all[len(all)-1].text, "}"):
		c.errorf(all[len(all)-1].span, `"}" must be a word of its own: put a space before it`)
	case length < 0:
		c.errorf(open.span, `this "{" has no "}"`)
	case length == 0:
		c.errorf(span{open.start, c.peek().end}, "there is no criterion between the braces")
	default:
		c.words = all[:c.next+length]
		c.acl()
		c.words, c.next = all, len(c.words)+1
	}
}

func (c *checker) namedACL(w *word, name string) stages {
	if can, ok := c.acls[name]; ok {
		return can
	}
	at := c.within(w, 0, name)
	switch {
	case c.anyACL || slices.Contains(predefinedACLs, name):
	case name == "}":
		c.errorf(at, `this "}" has no "{"`)
	case name[0] == '{':
		c.errorf(at, `"{" must be a word of its own: put a space after it`)
	case name == "&&" || strings.EqualFold(name, "and"):
		c.errorf(at, "a condition has no %q: terms that stand side by side must all hold", name)
	default:
		var candidates []string
		if c.listening() && (c.errors < maxSuggestions || len(c.acls) < 100) {
			candidates = append(sortedNames(c.acls), predefinedACLs...)
		}
		c.suggest(at, name, candidates, "no ACL %q is declared above in this section", name)
	}
	return ^stages(0)
}

// reply checks the parts of an HTTP response that a rule gives.
func (c *checker) reply() {
	bodies := c.countLiterals("file", "lf-file", "string", "lf-string")
	switch {
	case bodies+c.countLiterals("errorfile", "errorfiles", "default-errorfiles") > 1:
		c.errorf(c.subjectSpan(), "%q gives more than one body", c.subject())
	case c.more() && !isConditionWord(c.peek().text):
		// The word at which the reply stopped is the better thing to report.
	case c.countLiterals("lf-file", "string", "lf-string") > 0 && c.countLiterals("content-type") == 0:
		c.errorf(c.subjectSpan(), `%q gives a body, and so needs "content-type"`, c.subject())
	}
}
