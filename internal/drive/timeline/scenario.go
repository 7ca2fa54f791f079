// Package timeline plays a scenario against a config on a virtual clock: objects change, watches
// debounce, URLs are refreshed, and the same stores and renderer as in a plain render do the work.
package timeline

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/input/manifest"
	"haplab/internal/render/fetch"
)

// longest bounds every time in a scenario, so that sums of them cannot overflow.
const longest = 10 * 365 * 24 * time.Hour

// A Scenario says what happens around the controller, and when.
type Scenario struct {
	// HTTP holds what URLs answer at first.
	HTTP map[string]fetch.Answer

	answerPlaces map[string]diag.Place
	steps        []step
	renderTime   time.Duration
	until        time.Duration
	// untilNode is nil when the scenario leaves the end open.
	untilNode *manifest.Node
}

// place is where to report a problem of the whole scenario.
func (s *Scenario) place() diag.Place {
	if s.untilNode == nil && len(s.steps) > 0 {
		return s.steps[len(s.steps)-1].place
	}
	return s.untilNode.Place()
}

// A step holds the fields that its action uses.
type step struct {
	at     time.Duration
	action Action
	note   string
	place  diag.Place
	// node is the action's value.
	node *manifest.Node

	target target
	url    string
	answer fetch.Answer
	// failure is the message of the API or of HAProxy. Empty ends an earlier failure.
	failure, matching string
}

// A target names an object of the cluster. The apiVersion and the namespace may be left out.
type target struct{ apiVersion, kind, namespace, name string }

func (t target) String() string {
	if t.namespace == "" {
		return t.kind + " " + t.name
	}
	return t.kind + " " + t.namespace + "/" + t.name
}

var actions = []string{
	string(Apply), string(Patch), string(Delete), string(Redeliver), string(Admit),
	string(SetHTTP), string(SetAPI), string(SetHAProxy), string(EditConfig),
}

// ReadScenario reads a scenario and reports every mistake in it. An empty text is a scenario without steps.
func ReadScenario(source manifest.Source, limits manifest.Limits) (*Scenario, diag.List) {
	documents, problems := manifest.Parse(source, manifest.Options{Class: diag.Scenario, Limits: limits})
	r := &reader{problems: problems}
	s := &Scenario{HTTP: map[string]fetch.Answer{}, answerPlaces: map[string]diag.Place{}}
	if len(documents) > 1 {
		r.errorf(documents[1].Place(), "a scenario is one document: put all steps in one list")
	}
	if len(documents) > 0 && r.mapping(documents[0], "a scenario", "http", "steps", "until", "renderTime") {
		r.scenario(s, documents[0])
	}
	return s, r.problems
}

type reader struct{ problems diag.List }

func (r *reader) errorf(at diag.Place, format string, args ...any) *diag.Diagnostic {
	return r.problems.Errorf(diag.Scenario, at, format, args...)
}

func (r *reader) scenario(s *Scenario, root *manifest.Node) {
	for _, item := range r.list(root, "http") {
		url, answer := r.answer(item)
		if _, repeated := s.HTTP[url]; repeated && url != "" {
			r.errorf(item.Get("url").Place(), "%s has an answer already: change it later with an http step", url)
		}
		s.HTTP[url], s.answerPlaces[url] = answer, item.Place()
	}
	for _, item := range r.list(root, "steps") {
		s.steps = append(s.steps, r.step(item))
	}
	s.renderTime = r.duration(root, "renderTime")
	if root.Get("until").IsNull() {
		return
	}
	s.until, s.untilNode = r.duration(root, "until"), root.Get("until")
	if i := slices.IndexFunc(s.steps, func(st step) bool { return st.at > s.until }); i >= 0 && !r.problems.HasErrors() {
		r.problems.Warnf(diag.Scenario, s.steps[i].place, "this step at %v is never reached: the timeline ends at %v", s.steps[i].at, s.until)
	}
}

func (r *reader) step(n *manifest.Node) step {
	s := step{place: n.Place()}
	before := len(r.problems)
	if !r.mapping(n, "a step", slices.Concat(actions, []string{"at", "note"})...) {
		return s
	}
	for _, pair := range n.Pairs {
		switch {
		case !slices.Contains(actions, pair.Key.Text):
		case s.action != "":
			r.errorf(pair.Key.Place(), "a step does one thing, but this one has both %s and %s", s.action, pair.Key.Text)
		default:
			s.action, s.node = Action(pair.Key.Text), pair.Value
		}
	}
	if s.action == "" && len(r.problems) == before {
		r.errorf(s.place, "this step does nothing: give it one of %s", strings.Join(actions, ", "))
	}
	if n.Get("at").IsNull() {
		r.errorf(s.place, "this step needs a time, such as `at: 1s`")
	}
	s.at, s.note = r.duration(n, "at"), r.text(n, "note")
	r.action(&s)
	return s
}

func (r *reader) action(s *step) {
	n, name := s.node, string(s.action)
	switch s.action {
	case Apply, Admit:
		if r.is(n, name, manifest.Map) {
			s.target = target{r.required(n, "apiVersion"), r.required(n, "kind"), n.Get("metadata", "namespace").Str(), n.Get("metadata", "name").Str()}
			if s.target.name == "" {
				r.errorf(n.Place(), "the object needs a string in metadata.name")
			}
		}
	case Patch:
		if s.target = r.target(n, name, "merge"); n.Is(manifest.Map) && !n.Get("merge").Is(manifest.Map) {
			r.errorf(n.Place(), "patch needs `merge`, a mapping of the fields to change; null removes a field")
		}
	case Delete, Redeliver:
		s.target = r.target(n, name)
	case SetHTTP:
		s.url, s.answer = r.answer(n)
	case SetAPI:
		if r.mapping(n, name, "error") {
			s.failure = r.text(n, "error")
		}
	case SetHAProxy:
		if r.mapping(n, name, "error", "matching") {
			if s.failure, s.matching = r.text(n, "error"), r.text(n, "matching"); s.matching != "" {
				s.failure = r.required(n, "error")
			}
		}
	case EditConfig:
		r.is(n, name, manifest.Map)
	}
}

func (r *reader) target(n *manifest.Node, what string, more ...string) target {
	if !r.mapping(n, what, append(more, "apiVersion", "kind", "namespace", "name")...) {
		return target{}
	}
	return target{r.text(n, "apiVersion"), r.required(n, "kind"), r.text(n, "namespace"), r.required(n, "name")}
}

func (r *reader) answer(n *manifest.Node) (url string, a fetch.Answer) {
	if !r.mapping(n, "an HTTP answer", "url", "body", "status", "etag", "lastModified", "latency", "error", "requireHeaders") {
		return "", a
	}
	url = r.required(n, "url")
	a.Body, a.ETag, a.LastModified, a.Error = r.text(n, "body"), r.text(n, "etag"), r.text(n, "lastModified"), r.text(n, "error")
	a.Latency = r.duration(n, "latency")
	if status := n.Get("status"); !status.IsNull() {
		if a.Status, _ = strconv.Atoi(status.Text); a.Status < 100 || a.Status > 599 {
			r.errorf(n.Pair("status").Place(), "status must be a number from 100 to 599, not %s", status.Describe())
		}
	}
	if headers := n.Get("requireHeaders"); !headers.IsNull() && r.is(headers, "requireHeaders", manifest.Map) {
		a.Require = map[string]string{}
		for _, pair := range headers.Pairs {
			a.Require[pair.Key.Text] = r.scalar(pair)
		}
	}
	return url, a
}

func (r *reader) is(n *manifest.Node, what string, kind manifest.Kind) bool {
	if !n.Is(kind) {
		r.errorf(n.Place(), "%s must be %s, not %s", what, kind, n.Describe())
	}
	return n.Is(kind)
}

// mapping reports whether n is a mapping, and refuses its unknown keys.
func (r *reader) mapping(n *manifest.Node, what string, keys ...string) bool {
	for _, pair := range n.Entries() {
		key := pair.Key.Text
		if slices.Contains(keys, key) || strings.HasPrefix(key, "_") {
			continue
		}
		if near := spell.Nearest(key, keys); near != "" {
			d := r.errorf(pair.Key.Place(), "%s has no field %q: did you mean %s?", what, key, near)
			d.Fixes = []diag.Fix{diag.Replace(pair.Key.Place(), near)}
		} else {
			r.errorf(pair.Key.Place(), "%s has no field %q, only %s", what, key, strings.Join(keys, ", "))
		}
	}
	return r.is(n, what, manifest.Map)
}

func (r *reader) list(n *manifest.Node, key string) []*manifest.Node {
	if n = n.Get(key); n.IsNull() || !r.is(n, key, manifest.List) {
		return nil
	}
	return n.Items
}

func (r *reader) text(n *manifest.Node, key string) string { return r.scalar(n.Pair(key)) }

// scalar takes a number or a boolean as it was written, so that `body: 10` and `etag: 1` need no quotes.
func (r *reader) scalar(pair manifest.Pair) string {
	switch {
	case pair.Value.IsNull():
		return ""
	case pair.Value.Kind >= manifest.List:
		r.errorf(pair.Place(), "%s must be a string, not %s", pair.Key.Text, pair.Value.Describe())
	}
	return pair.Value.Text
}

func (r *reader) required(n *manifest.Node, key string) string {
	before := len(r.problems)
	text := r.text(n, key)
	if text == "" && len(r.problems) == before {
		r.errorf(n.Place(), "`%s` is missing here", key)
	}
	return text
}

func (r *reader) duration(n *manifest.Node, key string) time.Duration {
	pair := n.Pair(key)
	if pair.Value.IsNull() {
		return 0
	}
	d, err := time.ParseDuration(pair.Value.Text)
	switch {
	case err != nil || d < 0:
		problem := r.errorf(pair.Place(), "%s must be a duration such as 500ms, 10s or 1m30s, not %s", key, pair.Value.Describe())
		if d, err := time.ParseDuration(pair.Value.Text + "s"); err == nil && d > 0 && pair.Value.Kind != manifest.String {
			problem.Fixes = []diag.Fix{diag.Replace(pair.Place(), pair.Value.Text+"s")}
		}
	case d > longest:
		r.errorf(pair.Place(), "%s must not be more than ten years", key)
	default:
		return d
	}
	return 0
}
