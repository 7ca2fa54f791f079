package route

import (
	"cmp"
	"errors"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy/syntax"
	"haplab/internal/input/fields"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
)

// MaxRequests bounds a requests file.
const MaxRequests = 10_000

// Read reads a requests file, and reports every mistake in it. A request with a mistake is left out.
// The file is a list, of which an item is a mapping, a URL or a curl command.
func Read(source manifest.Source, limits yaml.Limits) ([]Request, diag.List) {
	documents, problems := manifest.Parse(source, manifest.Options{Class: diag.Requests, Limits: limits})
	r := &reader{fields.Reader{Class: diag.Requests, Problems: problems, AsWritten: true}}
	var requests []Request
	for _, document := range documents {
		if !document.Is(yaml.List) {
			r.Errorf(document.Place(), `a requests file is a list, not %s: begin each request with "- url: "`, document.Describe())
		}
		for _, item := range document.Elements() {
			if len(requests)+len(r.Problems) >= MaxRequests {
				r.Errorf(item.Place(), "the file has more than the limit of %d requests", MaxRequests)
				return requests, r.Problems
			}
			before := len(r.Problems)
			if request := r.request(item); !r.Problems[before:].HasErrors() {
				requests = append(requests, request)
			}
		}
	}
	return requests, r.Problems
}

type reader struct{ fields.Reader }

func (r *reader) request(n *yaml.Node) Request {
	before := len(r.Problems)
	url := n
	if !n.Is(yaml.String) {
		if !r.Mapping(n, "a request", "name", "url", "method", "headers", "source", "frontend", "expect") {
			return Request{}
		}
		url = n.Get("url")
	}
	if url.IsNull() {
		if len(r.Problems) == before {
			r.Errorf(n.Place(), "this request has no url")
		}
		return Request{}
	}
	request, err := Parse(r.Text(url, "url"))
	if err != nil {
		r.Errorf(url.Place(), "%v", err)
	}
	text := func(key string) string { return r.String(n, key) }
	request.Name, request.Source, request.Frontend = text("name"), text("source"), text("frontend")
	request.Method, request.Place = cmp.Or(text("method"), request.Method), n.Place()
	for name, values := range r.headers(n.Get("headers")) {
		request.AddHeader(name, values...)
	}
	request.Expect = r.expectation(n.Get("expect"))
	if mistake, ok := errors.AsType[*FieldError](request.Validate()); ok && len(r.Problems) == before {
		r.Errorf(cmp.Or(n.Get(mistake.Field), url).Place(), "%v", mistake)
	}
	return request
}

func (r *reader) headers(n *yaml.Node) map[string][]string {
	if n.IsNull() || !r.Is(n, "headers", yaml.Map) {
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
			values = append(values, r.Text(item, "the value of a header"))
		}
		headers[pair.Key.Text] = values
	}
	return headers
}

func (r *reader) expectation(n *yaml.Node) *Expectation {
	if n.IsNull() || !r.Mapping(n, "expect", "outcome", "frontend", "backend", "status", "location", "uri", "headers") {
		return nil
	}
	text := func(key string) string { return r.String(n, key) }
	e := &Expectation{
		Outcome: Outcome(text("outcome")), Frontend: text("frontend"), Backend: text("backend"), Location: text("location"),
		URI: text("uri"), Headers: r.headers(n.Get("headers")),
	}
	if !slices.Contains([]Outcome{"", Forward, Respond, Close}, e.Outcome) {
		r.Errorf(n.Get("outcome").Place(), "an expected outcome is forward, respond or close, not %q", syntax.Clip(string(e.Outcome)))
	}
	e.Status = int(r.Int(n, "status", 0, 100, 999))
	return e
}
