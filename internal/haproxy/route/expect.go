package route

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Expectation is what should come of a request. A field that is empty is not compared.
type Expectation struct {
	Outcome  Outcome `json:"outcome,omitempty"`
	Frontend string  `json:"frontend,omitempty"`
	Backend  string  `json:"backend,omitempty"`
	Status   int     `json:"status,omitempty"`
	Location string  `json:"location,omitempty"`
	// URI and Headers are those that the server gets. A header without values must be absent.
	URI     string              `json:"uri,omitempty"`
	Headers map[string][]string `json:"headers,omitempty"`
}

// failures lists what does not hold. An expectation must hold on every branch, and none holds for an unknown outcome.
func (e *Expectation) failures(route *Route) []string {
	if e == nil {
		return nil
	}
	if route.Branches == nil {
		return e.compare(&route.Path)
	}
	var all []string
	for i := range route.Branches {
		branch := &route.Branches[i]
		for _, failure := range e.compare(&branch.Path) {
			all = append(all, "for "+percent(branch.Share)+" of the requests, "+failure)
		}
	}
	return all
}

func (e *Expectation) compare(p *Path) []string {
	if p.Outcome == Unknown {
		return []string{"the outcome is unknown: " + p.Reason}
	}
	var failures []string
	request := cmp.Or(p.Request, &Message{})
	differ := func(what, key, want, got string) {
		switch reason, unknown := request.Unknown[key]; {
		case unknown:
			failures = append(failures, fmt.Sprintf("the %s is unknown: %s", what, reason))
		case want != got:
			failures = append(failures, fmt.Sprintf("the %s is %s, not %s", what, cmp.Or(got, "absent"), cmp.Or(want, "absent")))
		}
	}
	number := func(n int) string { return strings.TrimPrefix(strconv.Itoa(n), "0") }
	for _, field := range []struct{ what, key, want, got string }{
		{"outcome", "", string(e.Outcome), string(p.Outcome)},
		{"frontend", "", e.Frontend, p.Frontend},
		{"backend", "", e.Backend, p.Backend},
		{"status", "", number(e.Status), number(p.Status)},
		{"location", "", e.Location, p.Location},
		{"uri", uriPart, e.URI, request.URI},
	} {
		if field.want != "" {
			differ(field.what, field.key, field.want, field.got)
		}
	}
	if p.Request == nil && len(e.Headers) > 0 {
		return append(failures, "no server gets the request, or its headers")
	}
	for _, name := range slices.Sorted(maps.Keys(e.Headers)) {
		key := strings.ToLower(name)
		differ("header "+name, key, quoted(e.Headers[name]), quoted(request.Headers[key]))
	}
	return failures
}

func quoted(values []string) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = strconv.Quote(v)
	}
	return strings.Join(parts, " and ")
}
