package route

import (
	"cmp"
	re2 "regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/cost"
	"haplab/internal/base/plain"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
)

// anyHost stands in for the host of a rule that takes every host.
const anyHost = "example.com"

// Suggest derives requests from Ingresses, HTTPRoutes, GRPCRoutes and TLSRoutes: one for each host and match, in the order
// of the objects, and none twice. Each names its object.
func Suggest(objects []manifest.Object) []Request {
	s := suggester{seen: map[string]bool{}, gateways: map[string]map[string]any{}}
	for _, o := range objects {
		if o.Kind == "Gateway" {
			s.gateways[o.Namespace+"/"+o.Name] = o.Data
		}
	}
	for _, o := range objects {
		s.object = &protocol.ObjectRef{APIVersion: o.APIVersion, Kind: o.Kind, Namespace: o.Namespace, Name: o.Name}
		switch spec := o.Data["spec"]; o.Kind {
		case "Ingress":
			s.ingress(spec)
		case "HTTPRoute", "GRPCRoute", "TLSRoute":
			s.gatewayRoute(spec)
		}
	}
	return s.requests
}

type suggester struct {
	gateways map[string]map[string]any
	object   *protocol.ObjectRef
	requests []Request
	seen     map[string]bool
}

func (s *suggester) add(r Request) {
	key := r.Label() + plain.JSON(r.Headers)
	if !s.seen[key] && r.Validate() == nil {
		s.seen[key], r.Object = true, s.object
		s.requests = append(s.requests, r)
	}
}

func list(value any, path ...any) []any { return plain.At[[]any](value, path...) }

// listOrOne gives a list, or one empty item for a list that is empty and so means everything.
func listOrOne(value any, path ...any) []any {
	if items := list(value, path...); len(items) > 0 {
		return items
	}
	return []any{nil}
}

func textAt(value any, path ...any) string { return plain.At[string](value, path...) }

func exampleHost(pattern string) string {
	return strings.Replace(cmp.Or(pattern, anyHost), "*", "www", 1)
}

func (s *suggester) ingress(spec any) {
	var secured []any
	for _, tls := range list(spec, "tls") {
		secured = append(secured, list(tls, "hosts")...)
	}
	for _, rule := range listOrOne(spec, "rules") {
		host, scheme := textAt(rule, "host"), "http://"
		if slices.ContainsFunc(secured, func(name any) bool { return name == host }) {
			scheme = "https://"
		}
		for _, p := range listOrOne(rule, "http", "paths") {
			path := textAt(p, "path")
			if textAt(p, "pathType") != "Exact" && strings.ContainsAny(path, `^$*+?([\`) {
				path = exampleMatch(path)
			}
			s.add(Request{URL: scheme + exampleHost(host) + "/" + strings.TrimPrefix(path, "/")})
		}
	}
}

func (s *suggester) gatewayRoute(spec any) {
	for _, origin := range s.origins(spec) {
		for _, rule := range listOrOne(spec, "rules") {
			for _, match := range listOrOne(rule, "matches") {
				s.add(s.matching(origin, match))
			}
		}
	}
}

// origins gives the scheme, host and port of each way in which a route is reached, by the listeners of its Gateways.
func (s *suggester) origins(spec any) []string {
	var listeners []any
	for _, parent := range list(spec, "parentRefs") {
		gateway := s.gateways[cmp.Or(textAt(parent, "namespace"), s.object.Namespace)+"/"+textAt(parent, "name")]
		for _, listener := range list(gateway, "spec", "listeners") {
			if section := textAt(parent, "sectionName"); section == "" || section == textAt(listener, "name") {
				listeners = append(listeners, listener)
			}
		}
	}
	var origins []string
	for _, listener := range listOrOne(listeners) {
		scheme, usualPort := "http://", int64(80)
		if protocol := textAt(listener, "protocol"); protocol == "HTTPS" || protocol == "TLS" || s.object.Kind == "TLSRoute" {
			scheme, usualPort = "https://", 443
		}
		port := ""
		if n := plain.At[int64](listener, "port"); n != 0 && n != usualPort {
			port = ":" + strconv.FormatInt(n, 10)
		}
		for _, hostname := range listOrOne(spec, "hostnames") {
			if host, shared := sharedHost(textAt(hostname), textAt(listener, "hostname")); shared {
				origins = append(origins, scheme+exampleHost(host)+port)
			}
		}
	}
	return origins
}

// sharedHost gives the narrower of two host names, which may be wildcards or empty, if one takes in the other.
func sharedHost(a, b string) (string, bool) {
	covers := func(wide, narrow string) bool {
		return wide == "" || wide == narrow || strings.HasPrefix(wide, "*") && strings.HasSuffix(narrow, wide[1:])
	}
	if covers(a, b) {
		return b, true
	}
	return a, covers(b, a)
}

// matching makes a request that fits one match of a route.
func (s *suggester) matching(origin string, match any) Request {
	example := func(test any) string {
		if textAt(test, "type") == "RegularExpression" {
			return exampleMatch(textAt(test, "value"))
		}
		return textAt(test, "value")
	}
	path, _ := plain.Get(match, "path")
	r := Request{URL: origin + "/" + strings.TrimPrefix(example(path), "/"), Method: textAt(match, "method")}
	if s.object.Kind == "GRPCRoute" {
		r.Method = "POST"
		r.URL += cmp.Or(textAt(match, "method", "service"), "example.Service") + "/" + cmp.Or(textAt(match, "method", "method"), "Call")
		r.AddHeader("Content-Type", "application/grpc")
	}
	for _, header := range list(match, "headers") {
		r.AddHeader(textAt(header, "name"), example(header))
	}
	for _, parameter := range list(match, "queryParams") {
		r.URL = withQuery(r.URL, textAt(parameter, "name")+"="+example(parameter))
	}
	return r
}

// exampleMatch gives a short text that a regular expression matches, or the expression itself if RE2 cannot read it.
func exampleMatch(source string) string {
	if cost.ParseRegexp(source) > maxCompileCost {
		return source
	}
	tree, err := re2.Parse(source, re2.Perl)
	if err != nil || cost.ProgramOf(tree).Instructions > maxRequestBytes {
		return source
	}
	var out strings.Builder
	writeExample(&out, tree)
	return out.String()
}

func writeExample(out *strings.Builder, node *re2.Regexp) {
	subs := node.Sub
	switch node.Op {
	case re2.OpLiteral:
		out.WriteString(string(node.Rune))
	case re2.OpAnyChar, re2.OpAnyCharNotNL:
		out.WriteByte('a')
	case re2.OpCharClass:
		out.WriteRune(exampleRune(node.Rune))
	case re2.OpStar, re2.OpQuest:
		subs = nil
	case re2.OpAlternate:
		subs = subs[:1]
	case re2.OpRepeat:
		subs = slices.Repeat(subs, node.Min)
	}
	for _, sub := range subs {
		writeExample(out, sub)
	}
}

// exampleRune gives a character of a class, which is a list of ranges.
func exampleRune(ranges []rune) rune {
	for _, r := range "a1A-" {
		for i := 0; i < len(ranges); i += 2 {
			if ranges[i] <= r && r <= ranges[i+1] {
				return r
			}
		}
	}
	return append(ranges, 'a')[0]
}
