// Package timeline plays a scenario against a config on a virtual clock: objects change, watches
// debounce, URLs are refreshed, and the same stores and renderer as in a plain render do the work.
package timeline

import (
	"slices"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/input/manifest"
	"haplab/internal/input/scenario"
	"haplab/internal/input/yaml"
	"haplab/internal/render/fetch"
)

// A Scenario says what happens around the controller, and when.
type Scenario struct {
	// HTTP holds what URLs answer at first.
	HTTP map[string]fetch.Answer

	answerPlaces map[string]diag.Place
	steps        []step
	renderTime   time.Duration
	until        time.Duration
	// untilNode is nil when the scenario leaves the end open.
	untilNode *yaml.Node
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
	node *yaml.Node

	target scenario.Target
	url    string
	answer fetch.Answer
	// failure is the message of the API or of HAProxy. Empty ends an earlier failure.
	failure, matching string
}

var actions = []Action{Apply, Patch, Delete, Redeliver, Admit, SetHTTP, SetAPI, SetHAProxy, EditConfig}

// ReadScenario reads a scenario and reports every mistake in it. An empty text is a scenario without steps.
func ReadScenario(source manifest.Source, limits yaml.Limits) (*Scenario, diag.List) {
	opened, root := scenario.Open(source, limits, "a scenario", "http", "steps", "until", "renderTime")
	r := &reader{opened}
	r.AsWritten = true
	s := &Scenario{HTTP: map[string]fetch.Answer{}, answerPlaces: map[string]diag.Place{}}
	if root != nil {
		r.scenario(s, root)
	}
	return s, r.Problems
}

type reader struct{ scenario.Reader }

func (r *reader) scenario(s *Scenario, root *yaml.Node) {
	for _, item := range r.Field(root, "http", yaml.List).Elements() {
		url, answer := r.answer(item)
		if _, repeated := s.HTTP[url]; repeated && url != "" {
			r.Errorf(item.Get("url").Place(), "%s has an answer already: change it later with an http step", url)
		}
		s.HTTP[url], s.answerPlaces[url] = answer, item.Place()
	}
	for _, item := range r.Field(root, "steps", yaml.List).Elements() {
		s.steps = append(s.steps, r.step(item))
	}
	s.renderTime = r.Duration(root, "renderTime", 0)
	if root.Get("until").IsNull() {
		return
	}
	s.until, s.untilNode = r.Duration(root, "until", 0), root.Get("until")
	if i := slices.IndexFunc(s.steps, func(st step) bool { return st.at > s.until }); i >= 0 && !r.Problems.HasErrors() {
		r.Problems.Warnf(diag.Scenario, s.steps[i].place, "this step at %v is never reached: the timeline ends at %v", s.steps[i].at, s.until).
			Coded(diag.StepNotReached)
	}
}

func (r *reader) step(n *yaml.Node) step {
	s := step{place: n.Place()}
	s.action, s.node = scenario.Action(&r.Reader, n, "a step", actions)
	if !n.Is(yaml.Map) {
		return s
	}
	if n.Get("at").IsNull() {
		r.Errorf(s.place, "this step needs a time, such as `at: 1s`")
	}
	s.at, s.note = r.Duration(n, "at", 0), r.String(n, "note")
	r.action(&s)
	return s
}

func (r *reader) action(s *step) {
	n, name := s.node, string(s.action)
	switch s.action {
	case Apply, Admit:
		s.target = r.Object(n, name)
	case Patch:
		if s.target = r.Target(n, name, "merge"); n.Is(yaml.Map) && !n.Get("merge").Is(yaml.Map) {
			r.Errorf(n.Place(), "patch needs `merge`, a mapping of the fields to change; null removes a field")
		}
	case Delete, Redeliver:
		s.target = r.Target(n, name)
	case SetHTTP:
		s.url, s.answer = r.answer(n)
	case SetAPI:
		if r.Mapping(n, name, "error") {
			s.failure = r.String(n, "error")
		}
	case SetHAProxy:
		if r.Mapping(n, name, "error", "matching") {
			if s.failure, s.matching = r.String(n, "error"), r.String(n, "matching"); s.matching != "" {
				s.failure = r.RequiredString(n, name, "error")
			}
		}
	case EditConfig:
		r.Is(n, name, yaml.Map)
	}
}

func (r *reader) answer(n *yaml.Node) (url string, a fetch.Answer) {
	if !r.Mapping(n, "an HTTP answer", "url", "body", "status", "etag", "lastModified", "latency", "error", "requireHeaders") {
		return "", a
	}
	url = r.RequiredString(n, "an HTTP answer", "url")
	a.Body, a.ETag, a.LastModified, a.Error = r.String(n, "body"), r.String(n, "etag"), r.String(n, "lastModified"), r.String(n, "error")
	a.Latency = r.Duration(n, "latency", 0)
	a.Status = int(r.Int(n, "status", 0, 100, 599))
	if !n.Get("requireHeaders").IsNull() {
		a.Require = map[string]string{}
	}
	for _, pair := range r.Field(n, "requireHeaders", yaml.Map).Entries() {
		a.Require[pair.Key.Text] = r.Text(pair.Value, pair.Key.Text)
	}
	return url, a
}
