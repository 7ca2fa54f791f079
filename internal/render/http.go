package render

import (
	"errors"
	"fmt"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/protocol"
	"haplab/internal/render/fetch"
	"haplab/internal/render/funcs"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// The bounds on the URLs of one render, each of which may become a real request.
const (
	maxURLs    = 1000
	longestURL = 8192
)

var httpType = types.NewOpaque("HTTP")

func httpTopic() funcs.Topic {
	return funcs.Topic{
		Title: "HTTP",
		Intro: "The options of `Fetch` are `interval` (none), `timeout` (`30s`), `retries` (2), `critical` (false) and `acceptStatus`. " +
			"Its auth has a `type`: `bearer` with `token`, `basic` with `username` and `password`, or `header` with `headers`. " +
			"Responses come from the [scenario](timeline.md#http-content).",
		Objects: []*run.Object{{Type: httpType, Doc: "The type of `http`.", Methods: []*run.Func{
			{Name: "Fetch", Signature: "(urlOptionsAuth ...any) (any, error)", OneValue: true, Body: fetchURL,
				Doc: "Gives the body of a URL as a string, and \"\" while there is none. Without content, a critical URL fails the render."},
			{Name: "Pending", Signature: "(url string) bool", Body: isPending,
				Doc: "Reports whether this render withheld the URL's content, because that is not yet accepted."},
		}}},
	}
}

// A fetched is the one read of a URL in a render.
type fetched struct {
	declaration fetch.Declaration
	content     fetch.Content
	// err fails the render.
	err error
}

func fetchURL(c *run.Call) value.Value {
	s := stateOf(c.Thread)
	d := declaration(c)
	s.Setup(c.Thread, "\x00"+d.URL, func(t *run.Thread) { stateOf(t).fetch(d) })
	f := s.fetch(d)
	if f.err != nil {
		c.Stop(fmt.Sprintf("http.Fetch: %s: %v", d.URL, f.err))
	}
	if difference := f.declaration.Difference(d); difference != "" {
		c.Stop(fmt.Sprintf("http.Fetch: %s is declared twice in one render, with %s", d.URL, difference))
	}
	s.noteRead(read{kind: urlRead, key: d.URL, url: urlSeen{&f.declaration, f.content.Body, f.content.Pending, errorText(f.content.Err)}})
	if d.UsesDelay {
		s.warn(diag.FetchDelayOption, "http.Fetch: HAPTIC now rejects the option delay: call it interval")
	}
	switch {
	case d.Critical && f.content.Err != nil:
		c.Stop(fmt.Sprintf("http.Fetch: the critical URL %s has no content: %v", d.URL, f.content.Err))
	case d.Critical && f.content.Pending:
		c.Stop(fmt.Sprintf("http.Fetch: the critical URL %s has no content yet: it is pending until it has been fetched and validated", d.URL))
	case f.content.Err != nil:
		s.warn(diag.FetchFailed, fmt.Sprintf("http.Fetch gives \"\" for %s: %v", d.URL, f.content.Err))
	}
	return value.Tuple{f.content.Body, nil}
}

func declaration(c *run.Call) fetch.Declaration {
	var args [3]any
	if len(c.Args) == 0 || len(c.Args) > len(args) {
		c.Stop("http.Fetch takes a URL, and optionally options and auth")
	}
	for i, arg := range c.Args {
		args[i] = funcs.Plain(c, arg)
	}
	// Plain data makes a number of a Duration, and a number is no duration.
	if options, isMap := args[1].(map[string]any); isMap {
		given, _ := value.Basic(c.Args[1]).(*value.Map)
		for key, option := range options {
			if nanoseconds, isNumber := option.(int64); isNumber && given != nil {
				if v, _ := given.Get(key); value.TypeOf(v) == types.Duration {
					options[key] = time.Duration(nanoseconds).String()
				}
			}
		}
	}
	d, err := fetch.Declare(args[0], args[1], args[2])
	if err != nil {
		c.Stop("http.Fetch: " + err.Error())
	}
	if len(d.URL) > longestURL {
		c.Stop(fmt.Sprintf("http.Fetch: the URL is longer than the limit of %d bytes", longestURL))
	}
	return d
}

func (s *state) fetch(d fetch.Declaration) *fetched {
	if f := s.fetched[d.URL]; f != nil {
		return f
	}
	if len(s.fetched) == maxURLs {
		s.thread.Stop(fmt.Sprintf("http.Fetch: the limit of %d URLs in a render was reached", maxURLs))
	}
	content, err := s.in.HTTP.Read(d)
	s.result.URLs = append(s.result.URLs, protocol.URLUse{URL: d.URL, Answered: err == nil && !errors.Is(content.Err, fetch.ErrNoResponse)})
	s.thread.Alloc(len(content.Body))
	s.fetched[d.URL] = &fetched{d, content, err}
	return s.fetched[d.URL]
}

func isPending(c *run.Call) value.Value {
	s, url := stateOf(c.Thread), c.String(0)
	if len(url) > longestURL {
		return false
	}
	pending := s.pending(url)
	s.noteRead(read{kind: urlRead, key: url, url: urlSeen{pending: pending}})
	return pending
}

func (s *state) pending(url string) bool {
	if f := s.fetched[url]; f != nil {
		return f.content.Pending
	}
	return s.in.HTTP.Pending(url)
}

// urlSeen is what http.Fetch gave or, without a declaration, http.Pending.
type urlSeen struct {
	declaration *fetch.Declaration
	body        string
	pending     bool
	problem     string
}

// stillSeen makes a kept piece's read of a URL again.
func (s *state) stillSeen(url string, seen urlSeen) bool {
	if seen.declaration == nil {
		return s.pending(url) == seen.pending
	}
	f := s.fetch(*seen.declaration)
	now := urlSeen{seen.declaration, f.content.Body, f.content.Pending, errorText(f.content.Err)}
	return f.err == nil && f.declaration.Difference(*seen.declaration) == "" && now == seen
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// readAgain answers a second run of a render with what the first one read.
type readAgain struct {
	fetch.Source
	first map[string]*fetched
}

func (r readAgain) Read(d fetch.Declaration) (fetch.Content, error) {
	if f := r.first[d.URL]; f != nil {
		return f.content, f.err
	}
	return r.Source.Read(d)
}
