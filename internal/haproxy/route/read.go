package route

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/haproxy/syntax"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
)

// MaxRequests bounds a requests file.
const MaxRequests = 10_000

// Read reads a requests file, and reports every mistake in it. A request with a mistake is left out.
// The file is a list, of which an item is a mapping, a URL or a curl command.
func Read(source manifest.Source, limits yaml.Limits) ([]Request, diag.List) {
	documents, problems := manifest.Parse(source, manifest.Options{Class: diag.Requests, Limits: limits})
	r := &reader{problems: problems}
	var requests []Request
	for _, document := range documents {
		if !document.Is(yaml.List) {
			r.errorf(document.Place(), `a requests file is a list, not %s: begin each request with "- url: "`, document.Describe())
		}
		for _, item := range document.Elements() {
			if len(requests)+len(r.problems) >= MaxRequests {
				r.errorf(item.Place(), "the file has more than the limit of %d requests", MaxRequests)
				return requests, r.problems
			}
			before := len(r.problems)
			if request := r.request(item); !r.problems[before:].HasErrors() {
				requests = append(requests, request)
			}
		}
	}
	return requests, r.problems
}

type reader struct{ problems diag.List }

func (r *reader) errorf(at diag.Place, format string, args ...any) *diag.Diagnostic {
	return r.problems.Errorf(diag.Requests, at, format, args...)
}

// mapping reports a node that is no mapping, and each key that is not among the known.
func (r *reader) mapping(n *yaml.Node, what string, known ...string) bool {
	if !n.Is(yaml.Map) {
		r.errorf(n.Place(), "%s is a mapping, not %s", what, n.Describe())
		return false
	}
	for _, pair := range n.Pairs {
		key := pair.Key.Text
		if known == nil || slices.Contains(known, key) {
			continue
		}
		d := r.errorf(pair.Key.Place(), "%s has no key %q", what, syntax.Clip(key))
		if near := spell.Nearest(key, known); near != "" {
			d.Message += fmt.Sprintf("; did you mean %q?", near)
			d.Fixes = []diag.Fix{diag.Replace(d.Place, near)}
		} else {
			d.Message += ": it takes " + strings.Join(known, ", ")
		}
	}
	return true
}

// scalar gives a value as it is written, so that a header's 1 or true needs no quotes.
func (r *reader) scalar(n *yaml.Node, what string) string {
	if n.IsNull() {
		return ""
	}
	if n.Is(yaml.List) || n.Is(yaml.Map) {
		r.errorf(n.Place(), "%s is a text, not %s", what, n.Describe())
	}
	return n.Text
}

func (r *reader) request(n *yaml.Node) Request {
	before := len(r.problems)
	url := n
	if !n.Is(yaml.String) {
		if !r.mapping(n, "a request", "name", "url", "method", "headers", "source", "frontend", "expect") {
			return Request{}
		}
		url = n.Get("url")
	}
	if url.IsNull() {
		if len(r.problems) == before {
			r.errorf(n.Place(), "this request has no url")
		}
		return Request{}
	}
	request, err := Parse(r.scalar(url, "url"))
	if err != nil {
		r.errorf(url.Place(), "%v", err)
	}
	text := func(key string) string { return r.scalar(n.Get(key), key) }
	request.Name, request.Source, request.Frontend = text("name"), text("source"), text("frontend")
	request.Method, request.Place = cmp.Or(text("method"), request.Method), n.Place()
	for name, values := range r.headers(n.Get("headers")) {
		request.AddHeader(name, values...)
	}
	request.Expect = r.expectation(n.Get("expect"))
	if mistake, ok := errors.AsType[*FieldError](request.Validate()); ok && len(r.problems) == before {
		r.errorf(cmp.Or(n.Get(mistake.Field), url).Place(), "%v", mistake)
	}
	return request
}

func (r *reader) headers(n *yaml.Node) map[string][]string {
	if n.IsNull() || !r.mapping(n, "headers") {
		return nil
	}
	headers := map[string][]string{}
	for _, pair := range n.Pairs {
		items := []*yaml.Node{pair.Value}
		if pair.Value.Is(yaml.List) {
			items = pair.Value.Items
		}
		values := []string{}
		for _, item := range items {
			values = append(values, r.scalar(item, "the value of a header"))
		}
		headers[pair.Key.Text] = values
	}
	return headers
}

func (r *reader) expectation(n *yaml.Node) *Expectation {
	if n.IsNull() || !r.mapping(n, "expect", "outcome", "frontend", "backend", "status", "location", "uri", "headers") {
		return nil
	}
	text := func(key string) string { return r.scalar(n.Get(key), key) }
	e := &Expectation{
		Outcome: Outcome(text("outcome")), Frontend: text("frontend"), Backend: text("backend"), Location: text("location"),
		URI: text("uri"), Headers: r.headers(n.Get("headers")),
	}
	if !slices.Contains([]Outcome{"", Forward, Respond, Close}, e.Outcome) {
		r.errorf(n.Get("outcome").Place(), "an expected outcome is forward, respond or close, not %q", syntax.Clip(string(e.Outcome)))
	}
	if status := text("status"); status != "" {
		e.Status, _ = strconv.Atoi(status)
		if e.Status < 100 || e.Status > 999 {
			r.errorf(n.Get("status").Place(), "a status is a number from 100 to 999, not %q", syntax.Clip(status))
		}
	}
	return e
}
