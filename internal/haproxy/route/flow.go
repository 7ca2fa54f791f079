package route

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// run takes the request from the client to its end, through every hop.
func (t *trace) run() {
	t.runRules(t.globalRules, keywords.AllStages)
	// Those ran when HAProxy started, and are no steps of a request.
	t.Steps = t.Steps[:0]
	clear(t.writers)
	for t.connect(); !t.done(); t.hops++ {
		if t.hops > maxHops {
			t.Path = t.withoutResult(fmt.Sprintf("the request goes round in a loop: it has passed %d hops", maxHops))
			break
		}
		t.stream = stream{frontend: t.bind.owner, source: t.peer, destination: t.local, variables: map[string]variable{}}
		for _, phase := range phases {
			if phase(t); t.done() {
				break
			}
		}
	}
	if t.Outcome == Respond {
		t.finishAnswer()
	}
	t.markCauses()
	if t.Status == 404 || t.Status == 503 {
		t.Miss = t.nearestMiss()
	}
}

// phases are what happens to a request between one bind and one server, in HAProxy's order.
var phases = []func(*trace){
	(*trace).accept,
	func(t *trace) { t.runSet(t.frontend, connectionRules) },
	(*trace).handshake,
	func(t *trace) { t.runSet(t.frontend, sessionRules) },
	(*trace).inspect,
	(*trace).frontendHTTP,
	(*trace).switchBackend,
	(*trace).backendRules,
	(*trace).finishRequest,
	(*trace).chooseServer,
}

func (t *trace) accept() {
	p := t.frontend.compiled()
	t.Frontend = p.name
	t.begin(BindStep, t.bind.site)
	t.bindStep = len(t.Steps)
	if reason := cmp.Or(p.unreadable, t.bind.unreadable); reason != "" {
		t.giveUp(reason)
	}
	t.commit()
}

// inspect runs the frontend's content rules. In mode http, HAProxy has parsed the request by then.
func (t *trace) inspect() {
	if t.frontend.mode == "http" {
		t.parseHTTP()
	}
	t.startAgents(t.frontend)
	t.runSet(t.frontend, contentRules)
}

// parseHTTP refuses what HAProxy's parser refuses.
func (t *trace) parseHTTP() {
	t.isHTTP, t.arrived, t.firstMethod, t.firstURI = true, true, t.method, t.uri
	hosts, lengths := t.lines("host"), t.lines("content-length")
	if len(lengths) > 1 && len(slices.Compact(lengths)) == 1 {
		t.removeHeader("content-length")
		t.message.addHeader("content-length", stringValue(lengths[0]))
	}
	switch {
	case t.encrypted:
		t.close("the client speaks TLS, and the bind has no ssl")
	case t.bind.protocol == "none":
		t.giveUp("the bind has proto none, with which HAProxy may not turn to HTTP")
	case t.method.text == "CONNECT" || t.method.text == "PRI":
		t.giveUp("haplab does not follow the method " + t.method.text)
	case t.uri.known() && !isASCII(t.uri.text) && !t.frontend.acceptsInvalid:
		t.fail(400, "the URL has a character that is not ASCII: write it with percent signs")
	case t.uri.known() && (!strings.HasPrefix(t.uri.text, "/") || strings.ContainsAny(t.uri.text, " \t#")):
		t.giveUp(fmt.Sprintf("haplab cannot tell how HAProxy parses the rewritten URI %q", syntax.Clip(t.uri.text)))
	case len(hosts) > 1 || len(hosts) == 1 && strings.ContainsFunc(hosts[0], isOddInHost):
		t.giveUp("versions of HAProxy differ on a Host header that is repeated or malformed")
	case !isPlainLength(t.lines("content-length")) || len(t.lines("transfer-encoding")) > 0:
		t.giveUp("haplab follows no Transfer-Encoding, and no Content-Length but one number")
	}
}

func isOddInHost(r rune) bool {
	return r > '~' || !syntax.IsLetter(byte(r)) && !syntax.IsDigit(byte(r)) && !strings.ContainsRune("-._:[]*", r)
}

func isPlainLength(values []string) bool {
	return len(values) == 0 || len(values) == 1 && syntax.IsDigits(values[0]) && len(values[0]) < 19
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

func (t *trace) frontendHTTP() {
	if !t.isHTTP {
		return
	}
	t.countRequest()
	t.captureHeaders()
	t.monitor()
	t.httpRules(t.frontend)
}

// httpRules runs what a frontend and a backend have in common.
func (t *trace) httpRules(p *proxy) {
	t.runSet(p, httpRules)
	t.runSetting(p, "option http-restrict-req-hdr-names", (*trace).restrictHeaderNames)
	t.stats(p)
	t.runRules(p.rules[redirectRules], p.stage(keywords.RequestHeaders))
}

func (t *trace) switchBackend() {
	front := t.frontend
	first := len(t.Steps)
	t.runRules(front.rules[backendRules], keywords.FrontendSwitch)
	if t.done() {
		return
	}
	// Where no rule chose, what the rules read is why.
	var uses []int
	for i := first; i < len(t.Steps) && t.backend == nil; i++ {
		uses = append(uses, t.Steps[i].uses...)
	}
	if t.backend == nil {
		t.runSetting(front, "default_backend", func(t *trace, words []syntax.Word) {
			t.step.uses = uses
			t.useBackend(at(words, 0))
		})
	}
	if t.backend == nil && front.section.Kind == "listen" {
		t.backend = front
	}
	if t.backend == nil && !t.done() {
		for _, i := range uses {
			t.Steps[i].Mattered = true
		}
		t.unavailable(fmt.Sprintf("no rule of the frontend %s chooses a backend, and it has no default_backend", front.name))
	}
}

// unavailable ends a request that has no server to go to.
func (t *trace) unavailable(reason string) {
	if t.isHTTP {
		t.fail(503, reason)
	} else {
		t.close(reason)
	}
}

func (t *trace) backendRules() {
	p := t.backend
	t.Backend = p.name
	t.begin(BackendStep, site{p, p.section.Header})
	if p.unreadable != "" {
		t.giveUp(p.unreadable)
	}
	t.commit()
	if p.mode == "http" && !t.isHTTP && !t.done() {
		t.upgrade()
	}
	t.decidePersistence()
	if p == t.frontend || t.done() {
		return
	}
	t.startAgents(p)
	t.runSet(p, contentRules)
	if t.isHTTP {
		t.httpRules(p)
	}
}

// decidePersistence runs force-persist and ignore-persist, which see the request before the backend's other rules change it.
func (t *trace) decidePersistence() {
	p := t.backend
	rules := p.rules[persistRules]
	if t.upgradeStep > 0 && len(rules) > 0 && !t.done() && (t.lines("cookie") != nil || p.rules[serverRules] != nil) {
		t.giveUp("after a frontend in mode tcp, the rules of persistence may not see the request")
	}
	applied := t.runRules(rules, keywords.BackendServerChoice)
	t.ignoresCookie = applied != nil && t.tree.Word(applied.line, 0).Text == "ignore-persist"
	t.forced = p.has("option persist") || applied != nil && !t.ignoresCookie
}

// upgrade has a backend in mode http take a connection from a frontend in mode tcp.
func (t *trace) upgrade() {
	t.parseHTTP()
	t.countRequest()
	if front := t.frontend; !t.done() && len(front.rules[httpRules])+len(front.rules[redirectRules]) > 0 {
		t.giveUp(fmt.Sprintf("the frontend %s has HTTP rules, but is in mode tcp", front.name))
	}
	t.upgradeStep = len(t.Steps)
}
