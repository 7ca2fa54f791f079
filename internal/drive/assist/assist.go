// Package assist answers an editor's questions about the place of its cursor: completion, hover, signature help and
// definitions. Inside a template the checker answers; elsewhere the config's field list and the schemas do.
package assist

import (
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
	"haplab/internal/template"
)

// Assistance answers one question. Its fields are empty where there is nothing to say.
type Assistance struct {
	// From is the column, on the cursor's line, at which the text that an option replaces begins.
	From       int         `json:"from,omitempty"`
	Options    []Option    `json:"options,omitempty"`
	Hover      *Hover      `json:"hover,omitempty"`
	Signature  *Signature  `json:"signature,omitempty"`
	Definition *diag.Place `json:"definition,omitempty"`
}

// Option is something that may be typed. Options come most relevant first.
type Option struct {
	Label string `json:"label"`
	// Kind is variable, constant, function, method, property, type, namespace, keyword or text.
	Kind string `json:"kind"`
	// Detail is its type or signature.
	Detail string `json:"detail,omitempty"`
	// Insert, when set, is typed in place of Label, and also replaces the Back characters before From.
	Insert string        `json:"insert,omitempty"`
	Back   int           `json:"back,omitempty"`
	Doc    Documentation `json:"doc,omitzero"`
}

// Documentation is a text, or the place of one among the field descriptions that the site publishes.
type Documentation struct {
	Text string `json:"text,omitempty"`
	// Schema names a bundled schema, such as ingresses.networking.k8s.io, and Path one of its fields.
	Schema string `json:"schema,omitempty"`
	Path   string `json:"path,omitempty"`
}

// Hover describes a name.
type Hover struct {
	Place diag.Place `json:"place"`
	// Code is the name with its type.
	Code string        `json:"code"`
	Doc  Documentation `json:"doc,omitzero"`
}

// Signature describes a call.
type Signature struct {
	Name    string   `json:"name"`
	Params  []string `json:"params" ts:"nonnull"`
	Results string   `json:"results,omitempty"`
	// Active is the index of the parameter at the cursor. It is past the last when there are too many arguments.
	Active int    `json:"active"`
	Doc    string `json:"doc,omitempty"`
}

// Workspace is the user's input, as far as it could be read.
type Workspace struct {
	Config  *config.Config
	Watches []*watch.Watch
	// Removed lists the optional watches that are not served.
	Removed []string
	Objects []manifest.Object
	Schemas *schema.Set
	// Index lists the schemas that exist, loaded or not.
	Index []protocol.SchemaEntry
}

// An Assistant keeps parsed templates between questions. The zero value is ready for use.
type Assistant struct{ compiler template.Compiler }

// Answer answers the question op about a spot.
func (a *Assistant) Answer(op protocol.Op, spot *Spot, w *Workspace) *Assistance {
	if chart := w.Config.Chart; !spot.inValuesSpec && slices.Contains(chart.Files, spot.cursor.File) {
		return spot.answerValues(op, chart.Defaults)
	}
	if spot.inTemplate() {
		q := a.ask(spot, w)
		switch {
		case q == nil:
			return &Assistance{}
		case op == protocol.Complete:
			return q.complete()
		case op == protocol.Hover:
			return &Assistance{Hover: q.hover()}
		case op == protocol.Signature:
			return &Assistance{Signature: q.signature()}
		}
		return &Assistance{Definition: q.definition()}
	}
	switch {
	case op == protocol.Complete && spot.inConfig:
		return spot.completeConfig(w)
	case op == protocol.Complete:
		return spot.completeObject(w)
	case op == protocol.Hover && spot.inConfig:
		return &Assistance{Hover: spot.hoverConfig(w)}
	case op == protocol.Hover:
		return &Assistance{Hover: spot.hoverObject(w)}
	case op == protocol.Definition && spot.namesWatch():
		return &Assistance{Definition: w.watchPlace(spot.text)}
	case op == protocol.Definition && spot.namesGroup():
		return &Assistance{Definition: w.groupPlace(spot.text)}
	}
	return &Assistance{}
}

func (w *Workspace) watch(key string) *watch.Watch {
	for _, each := range w.Watches {
		if each.Key == key {
			return each
		}
	}
	return nil
}

func (w *Workspace) watchPlace(key string) *diag.Place {
	for _, entry := range w.Config.Watches {
		if entry.Key.Value == key {
			place := entry.Key.Place()
			return &place
		}
	}
	return nil
}

// documentation reads the Doc of a field or a declaration.
func documentation(doc string) Documentation {
	if name, path, ok := schema.DocKey(doc); ok {
		return Documentation{Schema: name, Path: path}
	}
	return Documentation{Text: doc}
}
