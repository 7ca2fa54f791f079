// Package lynq reconciles a LynqForm and one row against live objects, as the Lynq operator would, and explains
// field by field what is kept and what is overwritten.
//
// Text becomes a form (package form) and a cluster (package cluster). A pass renders each entry (desired.go, package
// tmpl), copies in what is ignored (package ignore) and writes it (pass.go). A scenario strings passes and other
// people's changes together (scenario.go, play.go).
package lynq

import (
	"maps"
	"slices"
	"strings"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/yaml"
	"haplab/internal/lynq/cluster"
	"haplab/internal/lynq/form"
	"haplab/internal/lynq/tmpl"
	"haplab/internal/protocol"
)

// run is the state of one request.
type run struct {
	request *protocol.Request
	result  *Result
	// noted holds the notes that are among the diagnostics already.
	noted map[string]bool
	// unmatched holds the paths that have matched nothing so far.
	unmatched map[diag.Place]bool

	start   time.Time
	elapsed time.Duration

	templates *tmpl.Renderer
	cluster   *cluster.Cluster
	form      *form.Form
	editor    form.Editor
	row       row
	notReady  map[string]bool
	// node is nil while the row has none.
	node *node
	// nodes counts those made so far, to give each its own uid.
	nodes int
}

// abort is the panic that ends a run which is past a limit. Its diagnostic has been added.
type abort struct{}

// Reconcile answers a request. It never panics, and every problem is a diagnostic of the result.
func Reconcile(request *protocol.Request) (result *Result) {
	result = &Result{Outcome: protocol.Outcome{Diagnostics: diag.List{}}}
	defer func() {
		if cause := recover(); cause != nil {
			if cause != (abort{}) {
				result.Diagnostics = append(result.Diagnostics, protocol.Crash(cause))
			}
			*result = Result{Outcome: protocol.Outcome{Diagnostics: result.Diagnostics}}
		}
	}()
	r := &run{request: request, result: result, noted: map[string]bool{}, unmatched: map[diag.Place]bool{}, notReady: map[string]bool{}}
	r.templates = tmpl.New(request.Limits, r.now)
	r.cluster = cluster.New(r.now)
	r.setClock()
	r.readForm()
	r.readResources()
	scenario := r.readScenario()
	if result.Failed() {
		return result
	}
	r.readRow()
	result.Form = r.summary()
	r.play(scenario)
	r.finish()
	return result
}

func (r *run) now() time.Time { return r.start.Add(r.elapsed) }

// setClock starts at a fixed time unless the request gives one, so that the same input gives the same result.
func (r *run) setClock() {
	r.start = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
	if r.request.Now == "" {
		return
	}
	given, err := time.Parse(time.RFC3339, r.request.Now)
	if err != nil {
		r.result.Diagnostics.Errorf(diag.Config, diag.Place{}, "the time %q is not in RFC 3339", r.request.Now)
	}
	r.start = given.UTC()
}

// stepsPerValue is what it costs to take one value of an object through a step, against a step of a template.
const stepsPerValue = 3

// spend pays for work from the budget of the templates, so that one limit bounds the whole run.
func (r *run) spend(at diag.Place, steps int) {
	if err := r.templates.Spend(steps); err != nil {
		r.stop(at, err)
	}
}

func (r *run) stop(at diag.Place, err error) {
	r.result.Diagnostics.Errorf(diag.Render, at, "%v", err)
	panic(abort{})
}

func (r *run) summary() *Summary {
	summary := &Summary{Name: r.form.Name, Node: r.nodeName(), Entries: []EntrySummary{}}
	variables := map[string]bool{"uid": true}
	for _, e := range r.form.Entries {
		r.spend(e.Place(), stepsPerPath)
		entry := EntrySummary{ID: e.ID, Place: e.Place(), Slot: r.editor.Slot(e)}
		for i, path := range e.IgnoreFields {
			r.spend(e.Place("ignoreFields", i), stepsPerPath)
			entry.IgnoreFields = append(entry.IgnoreFields, IgnoredPath{path.Text, r.editor.Removal(e, i)})
		}
		summary.Entries = append(summary.Entries, entry)
		e.Strings(func(n *yaml.Node) {
			if parsed, _ := r.templates.Parse(n.Text); parsed != nil {
				for _, use := range parsed.Variables {
					variables[use.Name] = true
				}
			}
		})
	}
	if variables["host"] {
		variables["hostOrUrl"] = true
	}
	maps.DeleteFunc(variables, func(name string, _ bool) bool { return slices.Contains(derived, name) })
	summary.Variables = plain.Keys(variables)
	return summary
}

func (r *run) finish() {
	r.result.Objects = []map[string]any{}
	var held, sent []string
	for _, key := range r.cluster.Keys() {
		object := r.cluster.Get(key).Whole()
		r.result.Objects = append(r.result.Objects, object)
		held = append(held, yaml.Marshal(object))
	}
	for _, step := range slices.Backward(r.result.Steps) {
		if step.Action != Pass && step.Action != DeleteNode {
			continue
		}
		for _, entry := range step.Entries {
			if entry.Sent != "" {
				sent = append(sent, entry.Sent)
			}
		}
		break
	}
	r.result.Files = map[string]string{SentFile: strings.Join(sent, "---\n"), ClusterFile: strings.Join(held, "---\n")}
}
