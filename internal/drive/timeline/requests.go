package timeline

import (
	"errors"
	"fmt"
	"maps"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
	"haplab/internal/render/fetch"
)

// web is the servers that templates fetch from, and what the controller knows about each URL.
type web struct {
	server fetch.Server
	urls   map[string]*url
	// order lists the URLs by their first appearance.
	order []*url
	// round counts the validations that have ended.
	round int
	// refused holds the outputs whose refusal revoked some content.
	refused []map[string]string
}

func newWeb(answers map[string]fetch.Answer) web {
	w := web{server: fetch.Server{Answers: map[string]fetch.Answer{}}, urls: map[string]*url{}}
	maps.Copy(w.server.Answers, answers)
	return w
}

func (w *web) lane(address string) *url {
	if w.urls[address] == nil {
		w.urls[address] = &url{URLLane: URLLane{URL: address, Steps: []int{}, Requests: []Request{}, States: []Transition{}}, rejected: map[string]bool{}}
		w.order = append(w.order, w.urls[address])
	}
	return w.urls[address]
}

// request is the transport of a timeline. Hours of virtual time pass in a moment, so a real server is
// asked only once, and its answer then stands for the rest of the timeline.
func (s *simulation) request(r fetch.Request) (fetch.Response, error) {
	s.work += 100
	if _, known := s.web.server.Answers[r.URL]; !known && s.Transport != nil {
		var answer fetch.Answer
		var err error
		if answer.Response, err = s.Transport(r); errors.Is(err, fetch.ErrNoResponse) {
			return answer.Response, err
		} else if err != nil {
			answer.Error = err.Error()
		}
		s.web.server.Answers[r.URL] = answer
	}
	return s.web.server.Get(r)
}

// answer carries out an http step.
func (s *simulation) answer(i int) string {
	st := &s.Scenario.steps[i]
	u := s.web.lane(st.url)
	u.Steps, s.web.server.Answers[st.url] = append(u.Steps, i), st.answer
	next := s.nextAnswer(i)
	switch {
	case !u.declared:
		return "no render: no template asks for this URL now"
	case u.fetching && next != nil:
		return fmt.Sprintf("no render yet: a request is under way, and a later one gets the new answer only if it comes before %v", next.at)
	case u.fetching:
		return "no render yet: a request is under way, and the next one gets the new answer"
	case u.timer != nil && next != nil && next.at <= u.timer.at:
		return fmt.Sprintf("no render: the step at %v replaces this answer before the refresh at %v can get it", next.at, u.timer.at)
	case u.timer != nil && u.timer.at > s.horizon:
		return fmt.Sprintf("no render: the next refresh is at %v, after the end; set until to see it", u.timer.at)
	case u.timer != nil:
		return fmt.Sprintf("no render yet: the refresh at %v gets the new answer", u.timer.at)
	case u.body == nil:
		return "no render yet: the URL is tried again after the next render"
	}
	return "no render: the URL has no interval, so it is never fetched again"
}

// nextAnswer gives the step that replaces the answer of step i, or nil.
func (s *simulation) nextAnswer(i int) (next *step) {
	steps := s.Scenario.steps
	s.work += int64(len(steps))
	for j := range steps {
		st := &steps[j]
		later := st.at > steps[i].at || st.at == steps[i].at && j > i
		if later && st.action == SetHTTP && st.url == steps[i].url && (next == nil || st.at < next.at) {
			next = st
		}
	}
	return next
}

// answerPlace is where the scenario says what a URL answers now.
func (s *simulation) answerPlace(u *url) diag.Place {
	if len(u.Steps) > 0 {
		return s.Scenario.steps[u.Steps[len(u.Steps)-1]].place
	}
	return s.Scenario.answerPlaces[u.URL]
}

// fetch begins to fetch a URL, unless that is under way or its answer awaits validation.
func (s *simulation) fetch(u *url) {
	if !u.declared || u.fetching || u.candidate != nil {
		return
	}
	u.timer.cancel()
	u.fetching, u.round = true, s.web.round
	u.timer = s.after(0, func() { s.attempt(u, 1) })
}

func (s *simulation) attempt(u *url, number int) {
	outcome := u.declaration.Attempt(s.request, u.validators)
	wait, again := u.declaration.Retry(number)
	again = again && outcome.Err != nil && !errors.Is(outcome.Err, fetch.ErrNoResponse)
	record := Request{
		AtMs: s.ms(), EndMs: (s.now + outcome.Latency).Milliseconds(), Attempt: number,
		Conditional: u.validators != fetch.Validators{}, Status: outcome.Status, Sentence: u.describe(outcome, wait, again),
	}
	if outcome.Err != nil {
		record.Error = clip(outcome.Err.Error())
	}
	u.Requests = append(u.Requests, record)
	s.tell("request", u.URL, record.Sentence)
	if again {
		u.timer = s.after(outcome.Latency+wait, func() { s.attempt(u, number+1) })
	} else {
		u.timer = s.after(outcome.Latency, func() { s.fetched(u, outcome) })
	}
}

func (u *url) describe(outcome fetch.Outcome, wait time.Duration, again bool) string {
	switch {
	case again:
		return fmt.Sprintf("the request fails and is repeated after %v: %s", wait, clip(outcome.Err.Error()))
	case outcome.Err != nil && u.body != nil:
		return "the refresh fails, and the accepted content stays: " + clip(outcome.Err.Error())
	case outcome.Err != nil:
		return "the request fails: " + clip(outcome.Err.Error())
	case outcome.Unchanged:
		return "304 Not Modified, so there is no render"
	case u.holds(outcome.Body):
		return "the same content again, so there is no render"
	}
	return fmt.Sprintf("status %d with %s", outcome.Status, texts.Count(len(outcome.Body), "byte"))
}
