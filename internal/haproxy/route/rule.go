package route

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// ruleSet is a list of rules that run together.
type ruleSet int

const (
	connectionRules ruleSet = iota
	sessionRules
	contentRules
	httpRules
	redirectRules
	backendRules
	serverRules
	persistRules
	monitorRules
	responseRules
	afterResponseRules
	ruleSets
)

var stageOf = [ruleSets]keywords.Stages{
	connectionRules: keywords.Connection, sessionRules: keywords.Session, contentRules: keywords.RequestContent,
	httpRules: keywords.RequestHeaders, responseRules: keywords.ResponseHeaders, afterResponseRules: keywords.ResponseHeaders,
}

// rule is an action with its condition.
type rule struct {
	site
	// condition is nil for a rule that always applies.
	condition *condition
	// guard is its first test, if that must hold and only compares with the strings of its line.
	guard *test
	// doubt says why it is not known whether the rule applies, whatever its condition gives.
	doubt string
	action
}

// action is what a rule does.
type action struct {
	// run carries it out, and reports whether that ends the rule set.
	run func(*trace) (stop bool)
	// spoil makes unknown all that run could change. Without it, a rule that may or may not apply decides the outcome.
	spoil func(t *trace, why value)
	// variable is the one that it sets, if it does.
	variable string
}

// addRule compiles a line if it is a rule.
func (p *proxy) addRule(line syntax.Line, words []syntax.Word) bool {
	set, skip := ruleSetOf(at(words, 0), at(words, 1))
	if set == ruleSets {
		return false
	}
	words = words[skip:]
	end := conditionStart(words, fixedWords(set, at(words, 0)))
	r := p.newRule(line, words[end:])
	words = words[:end]
	switch set {
	case redirectRules:
		r.action = p.redirect(words, false)
	case backendRules:
		r.action = p.backendRule(words)
	case serverRules:
		r.action = p.serverRule(words)
	case persistRules, monitorRules:
		r.run = func(*trace) bool { return true }
	default:
		r.action = p.action(set, words)
		if at(words, 0) == "normalize-uri" && r.condition != nil {
			r.action = normalizeAction(at(words, 1), at(words, 2), true)
		}
	}
	// An environment variable in an argument leaves open what the action does.
	r.doubt = cmp.Or(r.doubt, doubtOf(line, words))
	p.rules[set] = append(p.rules[set], r)
	return true
}

func (p *proxy) newRule(line syntax.Line, conditionWords []syntax.Word) *rule {
	r := &rule{site: site{p, line}, doubt: doubtOf(line, nil)}
	if len(conditionWords) > 0 {
		r.condition = p.condition(line, conditionWords)
		r.guard = r.condition.guard()
	}
	return r
}

// ruleSetOf gives the set that a line's first words name, or ruleSets, and how many words name it.
func ruleSetOf(first, second string) (ruleSet, int) {
	switch first {
	case "http-request":
		return httpRules, 1
	case "http-response":
		return responseRules, 1
	case "http-after-response":
		return afterResponseRules, 1
	case "redirect":
		return redirectRules, 1
	case "use_backend":
		return backendRules, 1
	case "use-server":
		return serverRules, 1
	case "force-persist", "ignore-persist":
		return persistRules, 1
	}
	switch first + " " + second {
	case "tcp-request connection":
		return connectionRules, 2
	case "tcp-request session":
		return sessionRules, 2
	case "tcp-request content":
		return contentRules, 2
	case "monitor fail":
		return monitorRules, 2
	}
	return ruleSets, 0
}

// fixedWords counts the first words of a rule that cannot begin its condition, even if they read "if".
func fixedWords(set ruleSet, first string) int {
	switch {
	case set == persistRules || set == monitorRules:
		return 0
	case first == "set-header" || first == "add-header":
		return 3
	}
	return 1
}

func conditionStart(words []syntax.Word, from int) int {
	for i := from; i < len(words); i++ {
		if syntax.BeginsCondition(words[i].Text) {
			return i
		}
	}
	return len(words)
}

// runSet runs a proxy's rules of one set, after those of its defaults section.
func (t *trace) runSet(p *proxy, set ruleSet) {
	stage := p.stage(stageOf[set])
	if p.defaults == nil || t.runRules(p.defaults.rules[set], stage) == nil {
		t.runRules(p.rules[set], stage)
	}
}

// runRules gives the rule that ended the list, or nil.
func (t *trace) runRules(rules []*rule, stage keywords.Stages) *rule {
	t.epoch++
	t.Steps = slices.Grow(t.Steps, min(len(rules), maxIdleSteps-t.keptIdle+spareSteps))
	for _, r := range rules {
		if t.done() && stage&^keywords.ResponseHeaders != 0 {
			return nil
		}
		t.stage = stage
		if r.guard != nil && t.turnsAway(r) {
			continue
		}
		t.begin(RuleStep, r.site)
		stop := t.runRule(r)
		t.commit()
		if t.step.Applied || t.step.Unknown != "" || t.step.Set != nil {
			t.epoch++
		}
		if stop {
			return r
		}
	}
	return nil
}

// turnsAway is the short way past a rule for another host, of which a frontend may have thousands. It reports whether the
// guard fails on a reading that is at hand, and then records what runRule would.
func (t *trace) turnsAway(r *rule) bool {
	latest, list := r.guard.latest, r.guard.lists[0]
	if latest.epoch != t.epoch || len(latest.values) != 1 || latest.values[0].kind != str {
		return false
	}
	text := latest.values[0].text
	for i := range list.entries {
		if key := list.entries[i].text; len(key) == len(text) && (key == text || list.folded && strings.EqualFold(key, text)) {
			return false
		}
	}
	t.work.spent += len(list.entries)
	t.leftUnset(r.variable, latest.uses)
	if t.stage == keywords.FrontendSwitch {
		t.noteMiss(list, text)
	}
	if t.keptIdle == maxIdleSteps {
		t.OmittedSteps++
		return true
	}
	t.keptIdle++
	t.Steps = append(t.Steps, Step{
		Kind: RuleStep, Place: r.place(), Section: r.owner.label, Text: t.tree.Source(r.line), Saw: latest.unmatched, uses: latest.uses,
	})
	return true
}

func (t *trace) runRule(r *rule) (stop bool) {
	holds := yes
	if r.condition != nil {
		holds = t.holds(r.condition)
	}
	if r.doubt != "" && !isNo(&holds) {
		holds = unknownValue(r.doubt)
	}
	t.step.Applied = holds.number != 0
	switch {
	case t.work.spent > maxWork:
		t.giveUp(tooMuchWork)
	case holds.kind != unknown && !t.step.Applied:
		t.leftUnset(r.variable, t.step.uses)
	case holds.kind != unknown:
		return r.run(t) || t.Outcome == Unknown
	case r.spoil == nil:
		t.giveUp(holds.text)
	default:
		t.step.Unknown = holds.text
		r.spoil(t, holds)
	}
	return t.Outcome == Unknown
}

// target compiles the name of a backend or a server, which may be a format.
func (p *proxy) target(words []syntax.Word) *format {
	if len(words) == 0 {
		return &format{}
	}
	return p.format(words[0], false)
}

func (p *proxy) backendRule(words []syntax.Word) action {
	target := p.target(words)
	return action{run: func(t *trace) bool {
		name := t.text(target)
		if name.kind == unknown {
			t.giveUp(name.text)
			return true
		}
		return t.useBackend(name.text)
	}}
}

// useBackend chooses a backend, and reports whether the search is over. A name that leads nowhere ends it too.
func (t *trace) useBackend(name string) bool {
	t.step.Mattered = true
	backend := t.backends[name]
	switch {
	case backend == nil:
		t.misses = append(t.misses, miss{step: len(t.Steps), key: name})
		t.changed("backend", value{})
	case !backend.compiled().has("disabled"):
		t.backend = backend
		t.changed("backend", stringValue(name))
	case t.in.Version.AtLeast(3, 4):
		return false
	default:
		t.giveUp(fmt.Sprintf("the backend %s is disabled, and maintenance releases differ on what follows", name))
	}
	return true
}
