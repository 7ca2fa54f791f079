package route

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"haplab/internal/haproxy/syntax"
)

// harmless are the actions that change neither the request nor its way.
var harmless = []string{
	"attach-srv", "cache-store", "disable-l7-retry", "do-log", "early-hint", "ot-group", "pause", "set-bandwidth-limit", "set-bc-mark",
	"set-bc-tos", "set-fc-mark", "set-fc-tos", "set-log-level", "set-mark", "set-nice", "set-priority-class", "set-priority-offset",
	"set-retries", "set-timeout", "set-tos", "strict-mode", "wait-for-body", "wait-for-handshake",
}

// effect makes an action that cannot end its rule set.
func effect(run func(*trace), spoil func(*trace, value)) action {
	return action{run: func(t *trace) bool { run(t); return false }, spoil: spoil}
}

func spoilNothing(*trace, value) {}

// final makes an action that ends its rule set.
func final(run func(*trace)) action {
	return action{run: func(t *trace) bool {
		t.step.Mattered = true
		run(t)
		return true
	}}
}

// opaque makes an action of which anything may come.
func opaque(reason string) action { return final(func(t *trace) { t.giveUp(reason) }) }

// action compiles the words of a rule between its set and its condition.
func (p *proxy) action(set ruleSet, words []syntax.Word) action {
	if len(words) == 0 {
		return opaque("a rule has no action")
	}
	call := &p.tree.Expression(words[0]).Calls[0]
	name, args := call.Name.Text, words[1:]
	if slices.Contains(harmless, name) {
		return effect(func(*trace) {}, spoilNothing)
	}
	for _, compile := range []func(ruleSet, *syntax.Call, []syntax.Word) action{p.endingAction, p.stateAction, p.rewriteAction} {
		if a := compile(set, call, args); a.run != nil {
			return a
		}
	}
	return opaque(notModelled("action", name).text)
}

// endingAction compiles an action that ends its rule set.
func (p *proxy) endingAction(set ruleSet, call *syntax.Call, args []syntax.Word) action {
	name := call.Name.Text
	if set == responseRules && name != "allow" && name != "set-status" {
		// To replace an answer that came through a hop is not followed.
		return action{}
	}
	switch name {
	case "allow", "accept":
		return final(func(*trace) {})
	case "reject", "silent-drop":
		return final(func(t *trace) { t.close("") })
	case "redirect":
		return p.redirect(args, true)
	case "return", "deny", "tarpit":
		return p.reply(name, args)
	case "auth":
		return final(func(t *trace) { t.fail(401, "") })
	case "use-service":
		if set == httpRules && at(args, 0) == "prometheus-exporter" {
			return final((*trace).serveMetrics)
		}
		return opaque(notModelled("service", at(args, 0)).text)
	case "switch-mode":
		return final(func(t *trace) {
			if !t.isHTTP {
				t.parseHTTP()
			}
		})
	case "set-status":
		status := int(syntax.Atoi(at(args, 0)))
		return effect(func(t *trace) {
			t.Status, t.step.Mattered = status, true
			t.changed("status", intValue(int64(status)))
		}, nil)
	}
	return action{}
}

// stateAction compiles an action that changes what later rules see, but not the request.
func (p *proxy) stateAction(_ ruleSet, call *syntax.Call, args []syntax.Word) action {
	first := call.Arg(0)
	switch name := call.Name.Text; {
	case name == "unset-var":
		return effect(func(t *trace) { t.store(first, variable{}) }, spoilVariable(first))
	case strings.HasPrefix(name, "sc-"):
		return effect((*trace).changeCounters, func(t *trace, _ value) { t.changeCounters() })
	case name == "cache-use":
		return p.useCache(at(args, 0))
	case name == "expect-proxy":
		return effect(func(t *trace) { t.expectsProxy = true }, nil)
	case len(args) == 0:
	case name == "set-var" || name == "set-var-fmt":
		return p.setVariable(call, args[0])
	case name == "do-resolve":
		return always(spoilVariable(first), "do-resolve asks a name server")
	case name == "send-spoe-group":
		return always(func(t *trace, _ value) { t.askAgent(p, args[0].Text) }, "")
	case name == "set-map" || name == "del-map" || name == "add-acl" || name == "del-acl":
		file, _ := p.locator.Locate(first)
		return always(func(t *trace, _ value) { t.changedFiles = append(t.changedFiles, cmp.Or(file.Name, first)) }, "")
	case name == "capture":
		return p.captureAction(args)
	case strings.HasPrefix(name, "track-sc"):
		return p.track(syntax.Atoi(name[len("track-sc"):]), args)
	case name == "set-src" || name == "set-dst" || name == "set-src-port" || name == "set-dst-port":
		return p.setEndpoint(name, args[0])
	}
	return action{}
}

// always makes an action whose effect is unknown even when it is sure to run.
func always(spoil func(*trace, value), reason string) action {
	return effect(func(t *trace) { spoil(t, unknownValue(reason)) }, spoil)
}

func (p *proxy) setEndpoint(name string, word syntax.Word) action {
	e := p.expression(word)
	side, isPort := strings.CutSuffix(strings.TrimPrefix(name, "set-"), "-port")
	set := func(t *trace, v value) {
		end := &t.destination
		if side == "src" {
			end = &t.source
		}
		if isPort {
			end.port = v
		} else {
			end.address = v
		}
		t.changed(strings.TrimPrefix(name, "set-"), v)
	}
	return effect(func(t *trace) {
		v := t.sample(e)
		if isPort {
			v = v.as(integer)
			v.number &= math.MaxUint16
		} else {
			v = v.as(address)
		}
		if v.kind != missing {
			set(t, v)
		}
	}, set)
}

// capture is a slot that a frontend keeps a text in. The header is empty for one that a rule fills.
type capture struct {
	header string
	length int
}

func (p *proxy) addCapture(words []syntax.Word) {
	length, _ := after(words, "len")
	switch at(words, 0) + " " + at(words, 1) {
	case "request header":
		p.captures = append(p.captures, capture{lower(at(words, 2)), int(syntax.Atoi(length))})
	case "capture request":
		p.captures = append(p.captures, capture{length: int(syntax.Atoi(length))})
	}
}

func (p *proxy) captureAction(args []syntax.Word) action {
	e, slot := p.expression(args[0]), syntax.Atoi(at(args, 2))
	if at(args, 1) == "len" {
		p.captures = append(p.captures, capture{length: int(slot)})
		slot = int64(len(p.captures) - 1)
	}
	return effect(func(t *trace) { t.capture(slot, t.sample(e).as(str)) }, func(t *trace, why value) { t.capture(slot, why) })
}

func (t *trace) capture(slot int64, v value) {
	if v.kind == missing || slot < 0 || slot >= int64(len(t.frontend.captures)) {
		return
	}
	if v.known() {
		v.text = v.text[:min(len(v.text), max(t.frontend.captures[slot].length, 0))]
	}
	if t.captures == nil {
		t.captures = map[int64]value{}
	}
	t.captures[slot] = v
}

// captureHeaders fills the slots of "capture request header", which HAProxy does only for a frontend that logs them.
func (t *trace) captureHeaders() {
	for slot, c := range t.frontend.captures {
		if len(t.lines(c.header)) > 0 {
			t.capture(int64(slot), unknownValue("a header is captured only if the frontend's log needs it"))
		}
	}
}
