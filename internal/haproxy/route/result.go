package route

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/protocol"
)

// Outcome says how a request ends.
type Outcome string

// The outcomes.
const (
	// Forward sends it to a server.
	Forward Outcome = "forward"
	// Respond is an answer by HAProxy itself.
	Respond Outcome = "respond"
	// Close ends the connection without an answer.
	Close Outcome = "close"
	// Unknown says that something which cannot be known decides it.
	Unknown Outcome = "unknown"
)

// Route is where a request goes.
type Route struct {
	Asked Request `json:"asked"`
	// Path is that of the likeliest branch, if there are several.
	Path
	// Branches has every result of a random choice, the likeliest first. It is empty where chance plays no part.
	Branches []Branch `json:"branches,omitempty"`
	// Assumptions lists what had to be assumed about the running HAProxy and the client.
	Assumptions []string `json:"assumptions,omitempty"`
	// Failures says which expectations do not hold.
	Failures []string `json:"failures,omitempty"`
}

// Branch is one result of a random choice.
type Branch struct {
	// Share is the part of the requests that take it, above 0 and below 1.
	Share float64 `json:"share"`
	Path
}

// Path is one way through the configuration, with its end.
type Path struct {
	Outcome Outcome `json:"outcome"`
	// Frontend and Backend are the last of each that the request reached.
	Frontend string `json:"frontend,omitempty"`
	Backend  string `json:"backend,omitempty"`
	// Servers names those that could get a forwarded request, in the order written.
	Servers []string `json:"servers,omitempty"`
	// Request is the request as the server gets it.
	Request  *Message `json:"request,omitempty"`
	Status   int      `json:"status,omitempty"`
	Location string   `json:"location,omitempty"`
	// Certificate is the file that the server name selects.
	Certificate string `json:"certificate,omitempty"`
	// Reason says what was lacking for an unknown outcome, and why for an end that no rule asks for.
	Reason string `json:"reason,omitempty"`
	// Miss is what came nearest to matching, for a 404 or a 503.
	Miss  *Miss  `json:"miss,omitempty"`
	Steps []Step `json:"steps" ts:"nonnull"`
	// OmittedSteps counts the rules that did not apply beyond the first 500, which are not in Steps.
	OmittedSteps int `json:"omittedSteps,omitempty"`
}

// Message is a request as a server gets it.
type Message struct {
	Method string `json:"method,omitempty"`
	URI    string `json:"uri,omitempty"`
	// Headers maps a name in lower case to a value for each of its lines.
	Headers map[string][]string `json:"headers" ts:"nonnull"`
	// Unknown says why a part is left out. A key is ":method", ":uri" or the name of a header.
	Unknown map[string]string `json:"unknown,omitempty"`
}

// Miss is a map entry or a pattern that nearly matched.
type Miss struct {
	Message string `json:"message"`
	diag.Place
}

// StepKind says what sort of line a step is.
type StepKind string

// The kinds of step.
const (
	// BindStep enters a frontend.
	BindStep StepKind = "bind"
	// RuleStep is a rule, or a setting that acts on the request.
	RuleStep StepKind = "rule"
	// BackendStep enters a backend.
	BackendStep StepKind = "backend"
	// ServerStep is a server that could get the request.
	ServerStep StepKind = "server"
)

// Step is a line that ran or was tried.
type Step struct {
	Kind StepKind `json:"kind"`
	// Place is in the output.
	diag.Place
	// Section is the one that the line stands in, such as "frontend web".
	Section string `json:"section"`
	Text    string `json:"text"`
	// Applied is false where the condition did not hold, or is unknown.
	Applied bool `json:"applied"`
	// Mattered marks a step that ends or changes the request, or chooses its way, and each that such a step depends on.
	Mattered bool `json:"mattered,omitempty"`
	// Unknown says what was lacking to tell whether it applies, or what it does.
	Unknown string   `json:"unknown,omitempty"`
	Saw     []Seen   `json:"saw,omitempty"`
	Lookups []Lookup `json:"lookups,omitempty"`
	Set     []Change `json:"set,omitempty"`
	Source

	// uses has the earlier steps whose results this one read.
	uses []int
}

// Source is where a line of output came from, as far as that is known.
type Source struct {
	// Template is the template line that wrote it, and Instance names the object that it was written for.
	Template *diag.Place        `json:"template,omitempty"`
	Instance *protocol.Instance `json:"instance,omitempty"`
}

// Seen is what one test of a condition saw.
type Seen struct {
	Sample string `json:"sample"`
	// Values is empty where the sample has no value, or an unknown one.
	Values  []string `json:"values,omitempty"`
	Matched bool     `json:"matched"`
	Unknown bool     `json:"unknown,omitempty"`
}

// Lookup is a search of a map, a pattern file or a crt-list.
type Lookup struct {
	// Place is the entry that answered. Its line is 0 if none did.
	diag.Place
	// Key is what was looked for. Entry and Value are the two sides of the line that answered.
	Key   string `json:"key"`
	Entry string `json:"entry,omitempty"`
	Value string `json:"value,omitempty"`
	Source
}

// Change is something that a step set: a variable, "header NAME", "uri", "method", "source", "backend" and the like.
type Change struct {
	Name string `json:"name"`
	// Value is absent for what was removed, or has become unknown.
	Value   *string `json:"value,omitempty"`
	Unknown bool    `json:"unknown,omitempty"`
}

// SameResult reports whether two paths end alike, whatever their steps.
func (p *Path) SameResult(other *Path) bool {
	same := p.Outcome == other.Outcome && p.Frontend == other.Frontend && p.Backend == other.Backend &&
		p.Status == other.Status && p.Location == other.Location && p.Certificate == other.Certificate &&
		slices.Equal(p.Servers, other.Servers)
	if a, b := p.Request, other.Request; same && a != nil && b != nil {
		return a.Method == b.Method && a.URI == b.URI && maps.EqualFunc(a.Headers, b.Headers, slices.Equal)
	}
	return same
}

// withoutResult gives the steps so far, with an unknown end.
func (p *Path) withoutResult(reason string) Path {
	return Path{
		Outcome: Unknown, Reason: reason, Frontend: p.Frontend, Backend: p.Backend, Certificate: p.Certificate,
		Steps: p.Steps, OmittedSteps: p.OmittedSteps,
	}
}

// Summary says in a few words how the path ends.
func (p *Path) Summary() string {
	switch {
	case p.Outcome == Forward:
		return "backend " + p.Backend
	case p.Outcome == Close:
		return "connection closed"
	case p.Outcome == Unknown:
		return "unknown"
	case p.Location != "":
		return fmt.Sprintf("status %d to %s", p.Status, p.Location)
	}
	return fmt.Sprintf("status %d", p.Status)
}

// Summary says in a few words where the request goes, with the share of each branch.
func (r *Route) Summary() string {
	if r.Branches == nil {
		return r.Path.Summary()
	}
	parts := make([]string, len(r.Branches))
	for i := range r.Branches {
		parts[i] = percent(r.Branches[i].Share) + " " + r.Branches[i].Summary()
	}
	return strings.Join(parts, ", ")
}

func percent(share float64) string {
	return strconv.FormatFloat(math.Round(share*1e4)/100, 'f', -1, 64) + "%"
}
