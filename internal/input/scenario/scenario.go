// Package scenario reads what the scenarios of timelines and of Lynq have in common: one document, steps that each do
// one thing, times, and the objects that steps name. What the actions are is up to each of them.
package scenario

import (
	"slices"
	"strings"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/input/fields"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
)

// Longest bounds every time, so that sums of them cannot overflow.
const Longest = 10 * 365 * 24 * time.Hour

// Keys are the top-level keys by which a text is known for a scenario.
var Keys = []string{"steps", "http", "until", "notReady"}

// Reader collects the problems of one scenario.
type Reader struct{ fields.Reader }

// Open parses a scenario, and checks its top-level keys. The root is nil when there is no mapping to read.
func Open(source manifest.Source, limits yaml.Limits, what string, keys ...string) (r Reader, root *yaml.Node) {
	documents, problems := manifest.Parse(source, manifest.Options{Class: diag.Scenario, Limits: limits})
	r = Reader{fields.Reader{Class: diag.Scenario, Problems: problems}}
	if len(documents) > 1 {
		r.Errorf(documents[1].Place(), "a scenario is one document: put all steps in one list")
	}
	if len(documents) > 0 && r.Mapping(documents[0], what, keys...) {
		root = documents[0]
	}
	return r, root
}

// Action checks the keys of a step, and returns the one that says what it does, with its value. Beside an action, a
// step may have at, note and the other keys given.
func Action[A ~string](r *Reader, step *yaml.Node, what string, actions []A, others ...string) (action A, value *yaml.Node) {
	var names []string
	for _, each := range actions {
		names = append(names, string(each))
	}
	before := len(r.Problems)
	r.Mapping(step, what, slices.Concat(names, []string{"at", "note"}, others)...)
	for _, pair := range step.Entries() {
		switch {
		case !slices.Contains(names, pair.Key.Text):
		case action != "":
			r.Errorf(pair.Key.Place(), "a step does one thing, but this one has both %s and %s", action, pair.Key.Text)
		default:
			action, value = A(pair.Key.Text), pair.Value
		}
	}
	if action == "" && len(r.Problems) == before {
		r.Errorf(step.Place(), "this step does nothing: give it one of %s", strings.Join(names, ", "))
	}
	return action, value
}

// Duration returns a field that holds a time or a span of time, or the fallback.
func (r *Reader) Duration(n *yaml.Node, key string, fallback time.Duration) time.Duration {
	pair := n.Pair(key)
	if pair.Value.IsNull() {
		return fallback
	}
	d, err := time.ParseDuration(pair.Value.Text)
	switch {
	case err != nil || d < 0:
		problem := r.Errorf(pair.Place(), "%s must be a duration such as 500ms, 10s or 1m30s, not %s", key, pair.Value.Describe())
		if d, err := time.ParseDuration(pair.Value.Text + "s"); err == nil && d > 0 && pair.Value.Kind != yaml.String {
			problem.Fixes = []diag.Fix{diag.Replace(pair.Place(), pair.Value.Text+"s")}
		}
	case d > Longest:
		r.Errorf(pair.Place(), "%s must not be more than ten years", key)
	default:
		return d
	}
	return fallback
}

// Target names an object of the cluster. The apiVersion and the namespace may be left out.
type Target struct{ APIVersion, Kind, Namespace, Name string }

func (t Target) String() string {
	if t.Namespace == "" {
		return t.Kind + " " + t.Name
	}
	return t.Kind + " " + t.Namespace + "/" + t.Name
}

// Target reads the value of a step that names an object, and may have more keys.
func (r *Reader) Target(n *yaml.Node, what string, more ...string) Target {
	if !r.Mapping(n, what, append(more, "apiVersion", "kind", "namespace", "name")...) {
		return Target{}
	}
	return Target{
		APIVersion: r.String(n, "apiVersion"), Kind: r.RequiredString(n, what, "kind"),
		Namespace: r.String(n, "namespace"), Name: r.RequiredString(n, what, "name"),
	}
}

// Object checks the value of a step that holds a whole object, and returns what that is called.
func (r *Reader) Object(n *yaml.Node, what string) Target {
	if !r.Is(n, what, yaml.Map) {
		return Target{}
	}
	t := Target{
		APIVersion: r.RequiredString(n, "the object", "apiVersion"), Kind: r.RequiredString(n, "the object", "kind"),
		Namespace: n.Get("metadata", "namespace").Str(), Name: n.Get("metadata", "name").Str(),
	}
	if t.Name == "" {
		r.Errorf(n.Place(), "the object needs a string in metadata.name")
	}
	return t
}
