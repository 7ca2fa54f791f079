// Package funcs declares the functions that templates can call: HAPTIC's own, and those of Scriggo
// that HAPTIC exposes. Each file holds one topic of the reference page.
//
// A function charges the thread before it works: steps for what it reads, bytes for what it makes.
// So no argument, however large, shared or cyclic, takes a render past its budgets.
package funcs

import (
	"io"
	"slices"
	"time"

	"haplab/internal/render/fetch"
	"haplab/internal/render/offload"
	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

// A Topic is a section of the reference page.
type Topic struct {
	Title string
	// Intro is Markdown that applies to all of the topic's functions.
	Intro   string
	Funcs   []*run.Func
	Objects []*run.Object
}

// Topics declares every function. The thread that runs them must have a Host that embeds State.
func Topics() []Topic {
	return []Topic{
		navigation(), conversion(), stringTopic().Costing(2), wording().Costing(3), formatting().Costing(8), regexps().Costing(8),
		collections().Costing(4), pipelines().Costing(4), numbers().Costing(6), networks(), urls().Costing(32), encodings().Costing(4),
		documents().Costing(48), times().Costing(8), control().Costing(6), status().Costing(16), offloaded(),
	}
}

// Costing makes each call of the topic's functions and methods cost steps, whatever its arguments.
// A step should take about the same time everywhere, so that the step limit ends any endless loop equally soon.
func (t Topic) Costing(steps int) Topic {
	all := slices.Clone(t.Funcs)
	for _, object := range t.Objects {
		all = append(all, object.Methods...)
	}
	for _, f := range all {
		body := f.Body
		f.Body = func(c *run.Call) value.Value {
			c.Step(steps)
			return body(c)
		}
	}
	return t
}

// State is what the functions take from their host, and what they keep during one render.
type State struct {
	Now time.Time
	// Random feeds randBytes. When it is nil, every render gets the same series of bytes.
	Random  io.Reader
	Offload offload.Provider
	// Blobs answers blob.Fetch. When it is nil, every handle is empty.
	Blobs fetch.Source
	// Compared, when set, gets a line for each of the first comparisons that sort_by makes by criteria.
	Compared func(line string)

	// Effects are those of the running template.
	Effects
	// Keeping says that a later render may reuse the run of the running template.
	Keeping bool
	// Needs lists the offloaded calls that had no answer.
	Needs []offload.Call

	shared    map[string]value.Value
	compared  int
	seenKey   []byte
	regexps   map[string]*Regexp
	offloaded map[[2]string]offload.Answer
}

func (s *State) functionState() *State { return s }

func stateOf(t *run.Thread) *State {
	return t.Host.(interface{ functionState() *State }).functionState()
}

// fn declares a function that needs none of the further fields of run.Func.
func fn(name, signature, doc string, body func(*run.Call) value.Value) *run.Func {
	return &run.Func{Name: name, Signature: signature, Doc: doc, Body: body}
}

// atMost makes the variadic parameter of f stand for optional ones.
func atMost(args int, f *run.Func) *run.Func {
	f.MaxArgs = args
	return f
}

// alias declares f again under another name.
func alias(name string, f *run.Func) *run.Func {
	other := *f
	other.Name, other.Doc = name, "The same as `"+f.Name+"`."
	return &other
}
