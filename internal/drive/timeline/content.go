package timeline

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/protocol"
	"haplab/internal/render"
	"haplab/internal/render/fetch"
)

// criticalRetry is how long a critical URL without an interval waits after a failed fetch.
const criticalRetry = 30 * time.Second

// A url is one URL: its history, and the state of its content.
type url struct {
	URLLane
	content
	// asked says that a template has declared it at some time.
	asked bool
	// rejected holds the bodies that have been counted as rejected.
	rejected map[string]bool
}

// content is what is dropped when a URL is forgotten, or is declared in another way.
type content struct {
	declared    bool
	declaration fetch.Declaration
	// body is what deploying renders see, and confirmed the last body that HAProxy took. Both are nil at first.
	body, confirmed *string
	validators      fetch.Validators
	// candidate is an answer that awaits validation.
	candidate *fetch.Response
	// held says that the last answer reproduced an output that HAProxy had refused.
	held bool
	// err is why the last fetch failed, while there is no body.
	err error

	// timer is for the next attempt or answer while fetching, and else for the next refresh.
	fetching bool
	timer    *event
	// round is that of the validation for which it was last fetched.
	round int
	// expiry forgets the URL.
	expiry *event
}

// A version is the content of a URL as one render saw it.
type version struct {
	url  *url
	body *string
}

func (c *content) holds(body string) bool { return c.body != nil && *c.body == body }

func (c *content) state() URLState {
	switch {
	case !c.declared:
		return Forgotten
	case c.body == nil && c.err != nil:
		return Failed
	case c.body == nil:
		return FirstPending
	case c.candidate != nil || c.held:
		return RefreshPending
	case c.body != c.confirmed:
		return Provisional
	}
	return Accepted
}

// seen is what a deploying render gets.
func (c *content) seen() fetch.Content {
	if c.body != nil {
		return fetch.Content{Body: *c.body}
	}
	return fetch.Content{Pending: c.err == nil, Err: c.err}
}

// note records the state that a URL is in now.
func (s *simulation) note(u *url, format string, args ...any) {
	t := Transition{AtMs: s.ms(), State: u.state(), Body: clip(u.seen().Body), Sentence: fmt.Sprintf(format, args...)}
	u.States = append(u.States, t)
	s.tell("content", u.URL, t.Sentence)
	s.listed += bytesPerEntry + int64(len(u.URL)+len(t.Body)+len(t.Sentence))
}

func (u *url) reset() {
	u.timer.cancel()
	u.expiry.cancel()
	u.content = content{}
}

// use notes that a render has read a URL.
func (s *simulation) use(d fetch.Declaration) *url {
	u := s.web.lane(d.URL)
	if difference := u.declaration.Difference(d); !u.declared || difference != "" {
		why := "a template asks for it"
		if u.declared {
			why = "it is declared in another way (" + difference + ")"
		}
		u.reset()
		u.asked, u.declared, u.declaration, u.IntervalMs, u.round = true, true, d, d.Interval.Milliseconds(), -1
		s.note(u, "%s, and renders get \"\" until its content is fetched and validated", why)
	}
	u.expiry.cancel()
	s.expireLater(u)
	return u
}

func (s *simulation) expireLater(u *url) {
	unread := 2 * s.driftInterval()
	u.expiry = s.recur(unread, func() {
		if u.candidate != nil || u.held {
			s.expireLater(u)
			return
		}
		u.reset()
		s.note(u, "no render has read it for %v, so it is forgotten and no longer refreshed", unread)
	})
}

// A deployingSource gives accepted content only, and never makes a request.
// It changes nothing, because its render may be a trial that is thrown away.
type deployingSource struct {
	s    *simulation
	read []fetch.Declaration
	// lacksCritical says that a critical URL had no content, which is no object's fault.
	lacksCritical bool
}

func (d *deployingSource) Read(declaration fetch.Declaration) (fetch.Content, error) {
	d.read = append(d.read, declaration)
	seen := fetch.Content{Pending: true}
	if u := d.s.web.urls[declaration.URL]; u != nil && u.declared && u.declaration.Difference(declaration) == "" {
		seen = u.seen()
	}
	d.lacksCritical = d.lacksCritical || declaration.Critical && (seen.Pending || seen.Err != nil)
	return seen, nil
}

func (*deployingSource) Pending(string) bool { return false }

// commit notes the URLs of the render that counts, and gives those that had content and those that had none.
func (d *deployingSource) commit() (used []version, missing []*url) {
	for _, declaration := range d.read {
		if u := d.s.use(declaration); u.body == nil {
			missing = append(missing, u)
		} else {
			used = append(used, version{u, u.body})
		}
	}
	return used, missing
}

func (s *simulation) fetchMissing(missing []*url) {
	for _, u := range missing {
		if u.body == nil {
			s.fetch(u)
		}
	}
}

// fetched takes the end of a fetch, after all its attempts.
func (s *simulation) fetched(u *url, outcome fetch.Outcome) {
	u.fetching, u.timer = false, nil
	switch before := u.state(); {
	case outcome.Err != nil && u.body == nil:
		if u.err = outcome.Err; before != Failed {
			s.note(u, "it cannot be fetched, so renders get \"\", or fail if it is critical: %s", clip(u.err.Error()))
		}
	case outcome.Err != nil, outcome.Unchanged:
	case u.holds(outcome.Body):
		if u.validators, u.held = outcome.Validators, false; before == RefreshPending {
			s.note(u, "the server has the accepted content again")
		}
	default:
		if u.candidate, u.err = &outcome.Response, nil; before != u.state() {
			s.note(u, "new content has arrived, and is withheld until it is validated")
		}
	}
	if u.declaration.Interval > 0 {
		s.refreshLater(u)
	} else if u.declaration.Critical && u.state() == Failed {
		u.timer = s.recur(criticalRetry, func() { s.fetch(u) })
	}
	s.validate()
}

func (s *simulation) refreshLater(u *url) {
	u.timer = s.recur(u.declaration.Interval, func() {
		s.refreshLater(u)
		s.fetch(u)
	})
}

// A validatingSource gives candidates in place of accepted content. It fetches the URLs that a deploying
// render has not reached, because a critical one before them stopped it.
type validatingSource struct {
	s *simulation
	// tried lists the URLs whose candidate the render read.
	tried []*url
	// incomplete says that the render lacks an answer that is on its way.
	incomplete bool
}

func (v *validatingSource) Read(d fetch.Declaration) (fetch.Content, error) {
	u := v.s.use(d)
	if u.candidate != nil {
		v.tried = append(v.tried, u)
		return fetch.Content{Body: u.candidate.Body}, nil
	}
	if u.body == nil {
		if u.round < 0 || d.Critical && u.round != v.s.web.round {
			v.s.fetch(u)
		}
		v.incomplete = v.incomplete || u.fetching && (d.Critical || u.err == nil)
	}
	return u.seen(), nil
}

func (*validatingSource) Pending(string) bool { return false }

// validate renders with the candidates and checks the output. That decides on all of them together.
func (s *simulation) validate() {
	if !slices.ContainsFunc(s.web.order, func(u *url) bool { return u.candidate != nil }) {
		return
	}
	source := &validatingSource{s: s}
	result := s.execute(s.without(s.rejected()), source, s.refreshed())
	if source.incomplete {
		return // The end of that fetch validates again.
	}
	s.web.round++
	check := s.assess(result)
	refusedBefore := slices.ContainsFunc(s.web.refused, func(files map[string]string) bool { return maps.Equal(files, result.Files) })
	for _, u := range s.web.order {
		candidate := u.candidate
		if candidate == nil {
			continue
		}
		u.candidate, u.held = nil, false
		switch {
		case !slices.Contains(source.tried, u):
			s.note(u, "the validating render did not read it, so the new content is dropped")
		case check.objection != "":
			s.reject(u, candidate.Body, check.objection)
		case refusedBefore:
			u.held, u.validators = true, fetch.Validators{}
			s.note(u, "this content gives the output that HAProxy refused, so it stays pending")
		default:
			u.body, u.validators = &candidate.Body, candidate.Validators
			s.note(u, "the content passes validation and is accepted, provisionally until HAProxy takes it%s", s.caution(u, check))
			s.trigger(HTTPContent, u.URL, nil)
		}
	}
}

// refreshed gives the subject of a validation: the URLs whose candidates would replace accepted content. It is nil for none.
func (s *simulation) refreshed() *render.Subject {
	var urls []string
	for _, u := range s.web.order {
		if u.candidate != nil && u.body != nil {
			urls = append(urls, u.URL)
		}
	}
	if urls == nil {
		return nil
	}
	slices.Sort(urls)
	return &render.Subject{URLs: urls}
}

// caution reports the first warning of the HAProxy check that a URL's new content brings, and gives the end of a sentence.
func (s *simulation) caution(u *url, c assessment) string {
	for _, message := range c.cautions {
		if !slices.Contains(s.renderer.cautions, message) {
			s.warnOfAnswer(u, "this content is accepted, but a controller's `haproxy -c` may refuse it: "+message)
			return "; but a controller's `haproxy -c` may refuse it: " + clip(message)
		}
	}
	return ""
}

func (s *simulation) warnOfAnswer(u *url, message string) {
	s.warn(diag.List{{Severity: diag.Warning, Class: diag.Scenario, Code: diag.SuspectContent, Place: s.answerPlace(u), Message: message}})
}

func (s *simulation) reject(u *url, body, objection string) {
	if u.body == nil {
		s.note(u, "its content fails validation, so nothing is accepted: %s", clip(objection))
		s.warnOfAnswer(u, fmt.Sprintf("the first content of %s fails validation, so on the timeline templates get \"\" for it. "+
			"A plain render takes the answers under http as accepted, so its output can differ: %s", clip(u.URL), clip(objection)))
		return
	}
	u.validators = fetch.Validators{}
	s.note(u, "the new content fails validation, so the old one stays: %s", clip(objection))
	if !u.rejected[body] {
		u.rejected[body] = true
		s.report.Metrics[RejectedMetric]++
		s.emit(protocol.Event{Type: "Warning", Reason: "HTTPContentRejected", Message: fmt.Sprintf("the new content of %s fails validation, and the previous content stays in use: %s", u.URL, objection)})
	}
}

// confirm notes that HAProxy runs an output with this content.
func (s *simulation) confirm(used []version) {
	for _, v := range used {
		if u := v.url; u.body != nil && u.confirmed != v.body {
			if u.confirmed = v.body; u.body == v.body {
				s.note(u, "HAProxy has taken an output with this content, so it is accepted for good")
			}
		}
	}
}

// revoke takes back the provisional content of an output that HAProxy has refused.
func (s *simulation) revoke(o *output, refusal string) {
	revoked := false
	for _, v := range o.used {
		u := v.url
		if u.body != v.body || u.body == u.confirmed {
			continue
		}
		revoked, u.body, u.validators = true, u.confirmed, fetch.Validators{}
		consequence := "the last confirmed content returns"
		if u.body == nil {
			consequence = "it is pending again"
		}
		s.note(u, "HAProxy refused the output with this content, so %s", consequence)
		s.emit(protocol.Event{Type: "Warning", Reason: "HTTPContentRevoked", Message: fmt.Sprintf("HAProxy refused a configuration with the content of %s, so %s: %s", u.URL, consequence, refusal)})
		s.trigger(HTTPContent, u.URL, nil)
	}
	if revoked {
		s.web.refused = append(s.web.refused, o.Files)
	}
}
