package assist

import (
	"maps"
	"slices"
	"strings"

	"haplab/internal/cluster/schema"
)

// mostSamples bounds the pasted objects that keys are gathered from.
const mostSamples = 2000

// An outline is what is known about one place in an object: its schema, and the values that pasted objects have there.
// Lists are looked through.
type outline struct {
	schema map[string]any
	// name and path find the description of a bundled schema's field.
	name, path string
	samples    []any
	list       bool
}

func outlineOf(s *schema.Schema) outline {
	if s == nil {
		return outline{}
	}
	return outline{schema: s.Root, name: strings.TrimSuffix(s.Plural+"."+schema.Group(s.APIVersion), ".")}
}

// outline describes the objects of a type.
func (w *Workspace) outline(apiVersion, plural string) outline {
	o := outlineOf(w.Schemas.Find(apiVersion, plural))
	for _, object := range w.Objects {
		if len(o.samples) < mostSamples && object.APIVersion == apiVersion && schema.IsPluralOf(plural, object.Kind) {
			o.samples = append(o.samples, object.Data)
		}
	}
	return o
}

func object(v any) map[string]any {
	m, _ := v.(map[string]any)
	return m
}

func (o outline) child(key string) outline {
	next := outline{name: o.name, path: o.path, schema: object(object(o.schema["properties"])[key])}
	if next.schema != nil {
		next.path = strings.TrimPrefix(o.path+"."+key, ".")
	} else {
		next.schema, next.name = object(o.schema["additionalProperties"]), ""
	}
	for _, sample := range o.samples {
		if v, ok := object(sample)[key]; ok {
			next.samples = append(next.samples, v)
		}
	}
	next.list = next.schema["type"] == "array" || slices.ContainsFunc(next.samples, isList)
	return next
}

func isList(v any) bool {
	_, ok := v.([]any)
	return ok
}

// element looks into a list.
func (o outline) element() outline {
	if !o.list {
		return o
	}
	next := outline{name: o.name, path: o.path, schema: object(o.schema["items"])}
	for _, sample := range o.samples {
		if items, _ := sample.([]any); len(next.samples) < mostSamples {
			next.samples = append(next.samples, items...)
		}
	}
	return next
}

// at follows keys.
func (o outline) at(keys []string) outline {
	for _, key := range keys {
		o = o.element().child(key)
	}
	return o
}

func (o outline) known() bool { return o.schema != nil || o.samples != nil }

// options lists the keys of the schema and of the samples.
func (o outline) options() []Option {
	keys := map[string]bool{}
	for _, source := range append([]any{o.schema["properties"]}, o.samples...) {
		for key := range object(source) {
			keys[key] = true
		}
	}
	var options []Option
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		described := outline{schema: o.schema, name: o.name, path: o.path}
		if object(o.schema["properties"])[key] == nil {
			described.samples = o.samples[:min(len(o.samples), 50)]
		}
		child := described.child(key)
		options = append(options, Option{Label: key, Kind: "property", Detail: child.typeName(), Doc: child.doc()})
	}
	return options
}

func (o outline) typeName() string {
	name, _ := o.schema["type"].(string)
	switch {
	case o.list:
		return "list"
	case o.schema["x-kubernetes-int-or-string"] == true:
		return "integer or string"
	}
	return name
}

func (o outline) doc() Documentation {
	if text, ok := o.schema["description"].(string); ok || o.name == "" || o.schema == nil {
		return Documentation{Text: text}
	}
	return Documentation{Schema: o.name, Path: o.path}
}

func (o outline) hover(s *Spot, from, to int) *Hover {
	if !o.known() {
		return nil
	}
	return &Hover{Place: s.place(from, to), Code: strings.TrimSuffix(s.text[from:to]+": "+o.typeName(), ": "), Doc: o.doc()}
}
