package watch

import (
	"maps"
	"slices"

	"haplab/internal/cluster/store"
	"haplab/internal/input/manifest"
)

// Reason names the step at which a watch turned an object away.
type Reason string

// The reasons, in the order of the steps.
const (
	// WrongKind is an object of another type, and WrongVersion one of the watch's type at another version.
	WrongKind    Reason = "kind"
	WrongVersion Reason = "version"
	// OutsideNamespaces, LabelMismatch and FieldMismatch are the watch's three filters.
	OutsideNamespaces Reason = "namespaces"
	LabelMismatch     Reason = "labelSelector"
	FieldMismatch     Reason = "fieldSelector"
	// MissingIndex is an object that lacks an indexed field.
	MissingIndex Reason = "indexBy"
)

// Refusal is why an object is not in a store. The zero value refuses nothing.
type Refusal struct {
	Reason Reason
	// At is the position of the label or the index path that decided.
	At int
	// Got is the value that a filter found, if Present.
	Got     string
	Present bool
}

// Takes reports whether an object is of the watch's version and kind, or is listed under its key.
func (w *Watch) Takes(o *manifest.Object) bool {
	if o.Key != "" || w.listedOnly {
		return o.Key == w.Key
	}
	return o.APIVersion == w.APIVersion && w.HasKind(o.Kind)
}

// ID identifies an object in the watch's store. namespace is given to a namespaced object that has none.
func (w *Watch) ID(c *manifest.Content, namespace string) store.ID {
	id := store.ID{Namespace: c.Namespace, Name: c.Name}
	if id.Namespace == "" || id.Name == "" {
		// A name that was read as a number still tells objects apart.
		metadata, _ := c.Data["metadata"].(map[string]any)
		id = store.ID{Namespace: Text(metadata["namespace"]), Name: Text(metadata["name"])}
	}
	if id.Namespace == "" && w.Namespaced {
		id.Namespace = namespace
	}
	return id
}

// Judge gives the entry that an object makes in the watch's store, or nil and the reason.
// An object that is listed under the watch's key passes no selector and is not trimmed.
func (w *Watch) Judge(o *manifest.Object, namespace string) (*store.Entry, Refusal) {
	if !w.Takes(o) {
		if o.Key == "" && w.HasKind(o.Kind) {
			return nil, Refusal{Reason: WrongVersion}
		}
		return nil, Refusal{Reason: WrongKind}
	}
	id := w.ID(o.Content, namespace)
	if w.Namespaces != nil && !slices.Contains(w.Namespaces, id.Namespace) {
		return nil, Refusal{Reason: OutsideNamespaces, Got: id.Namespace, Present: id.Namespace != ""}
	}
	data := withNamespace(o.Content, id.Namespace)
	metadata, _ := data["metadata"].(map[string]any)
	var refusal Refusal
	if o.Key != "" {
		data = w.withType(o.Content, data)
	} else if data, refusal = w.filter(data, metadata); refusal.Reason != "" {
		return nil, refusal
	}
	keys := make([]string, len(w.Index))
	for i, path := range w.Index {
		var found bool
		if keys[i], found = path.Eval(data); !found {
			return nil, Refusal{Reason: MissingIndex, At: i}
		}
	}
	return &store.Entry{ID: id, Keys: keys, Version: Text(metadata["resourceVersion"]), Object: data}, Refusal{}
}

// filter applies the label selector to the object as written, and the field selector to what trimming leaves.
func (w *Watch) filter(data, metadata map[string]any) (map[string]any, Refusal) {
	labels, _ := metadata["labels"].(map[string]any)
	for i, label := range w.Labels {
		if got, present := labels[label.Key]; !present || Text(got) != label.Value {
			return nil, Refusal{Reason: LabelMismatch, At: i, Got: Text(got), Present: present}
		}
	}
	data = w.Trim(data)
	if w.Field != nil {
		if got, present := w.Field.Path.Eval(data); !present || got != w.Field.Value {
			return nil, Refusal{Reason: FieldMismatch, Got: got, Present: present}
		}
	}
	return data, Refusal{}
}

// Trim returns an object without the watch's ignored fields.
func (w *Watch) Trim(data map[string]any) map[string]any {
	for _, trim := range w.Trims {
		data = trim.Apply(data, nil)
	}
	return data
}

// Complete returns an object's data with the namespace of its ID.
func (w *Watch) Complete(c *manifest.Content, namespace string) map[string]any {
	return withNamespace(c, w.ID(c, namespace).Namespace)
}

func withNamespace(c *manifest.Content, namespace string) map[string]any {
	if namespace == c.Namespace {
		return c.Data
	}
	written, _ := c.Data["metadata"].(map[string]any)
	return with(c.Data, "metadata", with(written, "namespace", namespace))
}

// withType fills in the apiVersion and kind that a fixture may leave out.
func (w *Watch) withType(c *manifest.Content, data map[string]any) map[string]any {
	if c.APIVersion == "" {
		data = with(data, "apiVersion", w.APIVersion)
	}
	if c.Kind == "" {
		data = with(data, "kind", w.objectKind())
	}
	return data
}

func with(mapping map[string]any, key string, value any) map[string]any {
	extended := make(map[string]any, len(mapping)+1)
	maps.Copy(extended, mapping)
	extended[key] = value
	return extended
}
