package route

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/check"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
	"haplab/internal/protocol"
)

// Result answers a Route or a Suggest request.
type Result struct {
	protocol.Outcome
	// Routes has an entry for each request that could be read: those of the requests file, then the typed one.
	Routes []Route `json:"routes,omitzero"`
	// Suggestions are requests that the resources have a rule for, and MoreSuggestions counts those past the page.
	Suggestions     []Request `json:"suggestions,omitzero"`
	MoreSuggestions int       `json:"moreSuggestions,omitempty"`
}

// Module answers requests without an engine. It keeps the tree of the last rendered files, so that a further request
// against them is cheap. The zero value is ready for use.
type Module struct {
	rendered []protocol.File
	router   *Router
	// refusal is the first error of the check on those files.
	refusal *haproxy.Finding

	originsText string
	origins     *protocol.Origins

	reader    manifest.Reader
	resources []protocol.File
	suggested []Request
}

// Answer carries out a Route or a Suggest request.
func (m *Module) Answer(request *protocol.Request) *Result {
	result := &Result{}
	limits := manifest.LimitsOf(request.Limits)
	if request.Op == protocol.Suggest {
		m.suggest(result, request, limits)
		return result
	}
	var requests []Request
	if request.Requests != nil {
		requests, result.Diagnostics = Read(manifest.Source(*request.Requests), limits)
	}
	if request.Address != "" {
		typed, err := Parse(request.Address)
		if err = cmp.Or(err, typed.Validate()); err != nil {
			result.Diagnostics.Errorf(diag.Requests, diag.Place{}, "%v", err)
		} else {
			requests = append(requests, typed)
		}
	}
	version, err := haproxy.ParseVersion(request.HAProxyVersion)
	if err != nil {
		result.Diagnostics.Errorf(diag.Config, diag.Place{}, "%v", err)
		return result
	}
	m.load(request, version)
	m.router.Now = TimeOf(request)
	result.Routes = m.router.TraceAll(requests, m.origins, m.refusal)
	return result
}

// TimeOf gives the time that a request names, or else the clock's.
func TimeOf(request *protocol.Request) time.Time {
	if now, err := time.Parse(time.RFC3339, request.Now); err == nil {
		return now
	}
	return time.Now()
}

func (m *Module) load(request *protocol.Request, version haproxy.Version) {
	if r := m.router; r == nil || r.in.Version != version || r.in.BaseDir != request.BaseDir || !slices.Equal(m.rendered, request.Rendered) {
		in := haproxy.Input{Files: map[string]string{}, BaseDir: request.BaseDir, Version: version}
		for _, file := range request.Rendered {
			in.Files[file.Name] = file.Text
		}
		in.Config = in.Files[haproxy.ConfigName]
		m.rendered, m.router = request.Rendered, New(in)
		m.refusal = m.router.Check().Err()
	}
	if text := cmp.Or(request.Origins, &protocol.File{}).Text; text != m.originsText {
		m.originsText, m.origins = text, nil
		if json.Unmarshal([]byte(text), &m.origins) != nil {
			m.origins = nil
		}
	}
}

// defaultSuggestions is how many are given unless the page says otherwise.
const defaultSuggestions = 200

func (m *Module) suggest(result *Result, request *protocol.Request, limits yaml.Limits) {
	if !slices.Equal(request.Resources, m.resources) {
		// What cannot be read is the engine's to report.
		objects, _ := m.reader.Read(manifest.SourcesOf(request.Resources), manifest.Options{Class: diag.Resources, Limits: limits})
		m.resources, m.suggested = request.Resources, Suggest(objects.Items)
	}
	result.Suggestions = []Request{}
	words, limit := strings.Fields(lower(request.Page.Filter)), cmp.Or(request.Page.Limit, defaultSuggestions)
	for _, r := range m.suggested {
		text := lower(r.Label() + " " + r.Object.Kind + " " + r.Object.Namespace + "/" + r.Object.Name)
		switch {
		case slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }):
		case len(result.Suggestions) == limit:
			result.MoreSuggestions++
		default:
			result.Suggestions = append(result.Suggestions, r)
		}
	}
}

// Check runs the static check on the router's tree.
func (r *Router) Check() haproxy.Report { return check.Tree(r.tree, r.in) }

// TraceAll traces requests, and gives their steps the template lines and objects that origins knows. If the check has
// refused the configuration, each route says so. Either may be nil.
func (r *Router) TraceAll(requests []Request, origins *protocol.Origins, refusal *haproxy.Finding) []Route {
	routes := make([]Route, len(requests))
	for i, request := range requests {
		route := &routes[i]
		*route = r.Trace(request)
		if refusal != nil {
			route.Assumptions = append(route.Assumptions, "HAProxy starts, though the check refuses "+refusal.Place.String())
		}
		route.locate(origins)
		for j := range route.Branches {
			route.Branches[j].locate(origins)
		}
	}
	return routes
}

func (p *Path) locate(origins *protocol.Origins) {
	for i := range p.Steps {
		step := &p.Steps[i]
		step.Source = sourceOf(origins.At(step.Place))
		for j := range step.Lookups {
			step.Lookups[j].Source = sourceOf(origins.At(step.Lookups[j].Place))
		}
	}
}

func sourceOf(origin *protocol.Origin) Source {
	if origin == nil {
		return Source{}
	}
	return Source{Template: &origin.Place, Instance: origin.Instance}
}
