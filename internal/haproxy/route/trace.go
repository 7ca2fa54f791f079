package route

import (
	"fmt"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// trace is one request on one way through the configuration.
type trace struct {
	*Router
	Path
	route *Route
	sent  *sent
	work  *budget
	chance

	// The message crosses hops. The connection and the stream are new on each.
	message
	connection
	stream
	hops int
	// relays are the streams of the earlier hops that spoke HTTP, which the answer passes on its way back.
	relays []stream

	// step is the one being recorded, and keptIdle counts those in Steps that did not apply.
	step     Step
	keptIdle int
	// writers has, for a variable or a part of the message, the step that set it last and those that tried since.
	writers map[string][]int
	// misses are the searches that found nothing.
	misses []miss
	// changedFiles are the maps and pattern files that a rule has changed.
	changedFiles []string
	entries      map[tableKey]*tableEntry
	// process has the variables of the scope proc.
	process map[string]variable
}

// connection is what a frontend knows of its client.
type connection struct {
	bind *bind
	// bindStep is the index of its step.
	bindStep int
	// encrypted says that TLS is spoken and not yet ended, and secure that this frontend's bind ends it.
	encrypted, secure bool
	serverName        value
	// peer and local are the two ends of the socket, and proxied says that the PROXY protocol has replaced them.
	peer, local endpoint
	proxied     bool
	// sentProxy says that the client sends a PROXY header, with the source and destination in announced.
	sentProxy, expectsProxy bool
	announced               [2]endpoint
	// version is that of HTTP.
	version value
}

type endpoint struct{ address, port value }

// stream is what lasts from a frontend to a server.
type stream struct {
	frontend, backend *proxy
	stage             keywords.Stages
	// source and destination are what src and dst give.
	source, destination endpoint
	// isHTTP says that the request is parsed, and arrived that its bytes are sure to be there for a TCP rule.
	isHTTP, arrived bool
	// firstMethod and firstURI are those that the request came with.
	firstMethod, firstURI value
	variables             map[string]variable
	// agentPrefixes are the beginnings of the names of variables that an SPOE agent may have set.
	agentPrefixes []string
	tracked       map[int64]*tableEntry
	captures      map[int64]value
	// target is the server that a cookie or a rule has chosen.
	target *server
	// upgradeStep is the index of the first step after a backend has upgraded the connection to HTTP, or 0.
	upgradeStep int
	// forced lets them choose one that is disabled.
	forced bool
	// ignoresCookie says that an ignore-persist rule has applied.
	ignoresCookie bool
	// id is the unique ID, once it is computed.
	id value
	// response holds the headers of HAProxy's own answer while the rules for it run.
	response *message
}

// budget counts the work of all runs of one request: conditions tested, patterns compared and samples taken.
type budget struct{ spent int }

const (
	maxWork     = 20_000_000
	tooMuchWork = "the request takes more than the limit of 20 million comparisons"
	maxHops     = 16
	// maxIdleSteps bounds the steps that did not apply in a result.
	maxIdleSteps = 500
	// spareSteps is room for those that do apply, which saves copying them all.
	spareSteps = 64
)

func (r *Router) newTrace(route *Route, s *sent, script []int, work *budget) *trace {
	return &trace{
		Router: r, Path: Path{Steps: []Step{}}, route: route, sent: s, work: work, chance: chance{script: script, share: 1},
		message: message{method: value{kind: method, text: s.method}, uri: stringValue(s.uri), headers: slices.Clone(s.headers)},
		writers: map[string][]int{}, process: map[string]variable{},
	}
}

// done reports whether the request has its outcome.
func (t *trace) done() bool { return t.Outcome != "" }

// giveUp ends the request with an unknown outcome.
func (t *trace) giveUp(reason string) {
	t.Path = t.withoutResult(reason)
	t.step.Unknown, t.step.Mattered = reason, true
}

// close ends the connection. An earlier hop that speaks HTTP makes a 502 or a 503 of that, by what it had sent.
func (t *trace) close(reason string) {
	if len(t.relays) > 0 {
		t.giveUp(fmt.Sprintf("the frontend %s closes the connection of a hop, and the answer to that depends on timing", t.Frontend))
		return
	}
	t.Outcome, t.Reason, t.step.Mattered = Close, reason, true
}

func (t *trace) assume(assumption string) {
	if !slices.Contains(t.route.Assumptions, assumption) {
		t.route.Assumptions = append(t.route.Assumptions, assumption)
	}
}

// site is a line of the configuration.
type site struct {
	owner *proxy
	line  syntax.Line
}

func (s site) place() diag.Place {
	return diag.Place{File: haproxy.ConfigName, Line: int(s.line.Number)}
}

// begin starts to record a step, which commit adds to the path.
func (t *trace) begin(kind StepKind, s site) {
	t.step = Step{Kind: kind, Place: s.place(), Section: s.owner.label, Text: t.tree.Source(s.line), Applied: true}
	t.step.Mattered = kind != RuleStep
}

func (t *trace) commit() {
	if !t.step.Applied && t.step.Unknown == "" {
		if t.keptIdle == maxIdleSteps {
			t.OmittedSteps++
			return
		}
		t.keptIdle++
	}
	t.Steps = append(t.Steps, t.step)
}

// read notes that the step depends on those that set something.
func (t *trace) read(name string) {
	if !t.muted {
		t.step.uses = append(t.step.uses, t.writers[name]...)
	}
}

// keptWriters bounds the steps that a variable without a value depends on.
const keptWriters = 16

// leftUnset notes that a rule for a variable did not apply. While the variable has no value, what that rule read is why.
func (t *trace) leftUnset(name string, uses []int) {
	if name == "" {
		return
	}
	if _, isSet := t.scopeOf(name)[name]; isSet {
		return
	}
	for _, i := range uses {
		if writers := t.writers[name]; len(writers) < keptWriters && !slices.Contains(writers, i) {
			t.writers[name] = append(writers, i)
		}
	}
}

// tried notes that the step meant to set something, and had no value for it. The latest few are kept.
func (t *trace) tried(name string) {
	writers := t.writers[name]
	if len(writers) == keptWriters {
		writers = slices.Delete(writers, 1, 2)
	}
	t.writers[name] = append(writers, len(t.Steps))
}

// changed records what the step set.
func (t *trace) changed(name string, v value) {
	change := Change{Name: name, Unknown: v.kind == unknown}
	if v.known() {
		change.Value = new(v.shown())
	} else if change.Unknown {
		t.step.Unknown = v.text
	}
	t.step.Set = append(t.step.Set, change)
	t.writers[name] = []int{len(t.Steps)}
}

// markCauses marks every step that a step which mattered depends on. A step depends only on earlier ones.
func (t *trace) markCauses() {
	for i := len(t.Steps) - 1; i >= 0; i-- {
		step := &t.Steps[i]
		for _, earlier := range step.uses {
			if step.Mattered && earlier < i {
				t.Steps[earlier].Mattered = true
			}
		}
		step.uses = nil
	}
}
