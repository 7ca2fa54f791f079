package complete

import (
	"haplab/internal/base/plain"
	"haplab/internal/input/yaml"
)

type object = map[string]any

// maxDefaulted bounds the bytes that defaults add to a cluster. Defaults within defaults multiply.
const maxDefaulted = yaml.DefaultBytes

// A rule says what an API server does to one part of an object. A part without a rule stays as it is.
type rule struct {
	fields map[string]*rule
	// defaults lists the fields that have a value for when they are absent.
	defaults []*rule
	// each is the rule of a list's items or a map's values. Without it, the items of a list follow this rule itself.
	each *rule

	name string
	// value is the default, and size about its bytes.
	value any
	size  int

	prunes, nullable bool
	// final says that the default has had its own defaults applied, so that objects share it.
	final bool
	// builtIn says that the part is a Go struct's field, which cannot tell an empty string from none.
	builtIn bool
}

// A tally is what rules did to one object.
type tally struct {
	added int
	// pruned is the first by name of the unknown fields that were dropped.
	pruned string
}

func (r *rule) apply(value any, t *tally) any {
	if r == nil || r.fields == nil && r.each == nil && !r.prunes {
		return value
	}
	switch value := value.(type) {
	case object:
		return r.applyToMapping(value, t)
	case []any:
		item := r
		if r.each != nil {
			item = r.each
		}
		list := make([]any, len(value))
		for i := range value {
			list[i] = item.apply(value[i], t)
		}
		return list
	}
	return value
}

// applyToMapping gives a new mapping, which shares with the old one the parts that have no rule.
func (r *rule) applyToMapping(written object, t *tally) object {
	mapping := make(object, len(written)+len(r.defaults))
	for name, value := range written {
		field, declared := r.fields[name]
		if !declared {
			field = r.each
		}
		switch {
		case field == nil && r.prunes:
			if t.pruned == "" || name < t.pruned {
				t.pruned = name
			}
		case value == nil && (r.builtIn || field != nil && !field.nullable):
		case value == "" && field != nil && field.builtIn && field.value != nil:
		default:
			mapping[name] = field.apply(value, t)
		}
	}
	for _, field := range r.defaults {
		if _, present := mapping[field.name]; !present && t.added <= maxDefaulted {
			t.added += field.size
			mapping[field.name] = field.value
			if !field.final {
				mapping[field.name] = field.apply(field.value, t)
			}
		}
	}
	return mapping
}

// rootRule gives the rule of a custom resource.
func rootRule(root object) *rule {
	r := ruleOf(root)
	r.keepEnvelope()
	return r
}

func ruleOf(node object) *rule {
	r := &rule{value: node["default"], size: plain.Size(node["default"], maxDefaulted), nullable: node["nullable"] == true}
	if properties := plain.At[object](node, "properties"); properties != nil {
		r.fields = make(map[string]*rule, len(properties))
		for _, name := range plain.Keys(properties) {
			r.add(name, ruleOf(plain.At[object](properties, name)))
		}
	}
	for _, key := range []string{"items", "additionalProperties"} {
		if inner := plain.At[object](node, key); inner != nil {
			r.each = ruleOf(inner)
		}
	}
	r.prunes = node["type"] == "object" && node["x-kubernetes-preserve-unknown-fields"] != true && node["additionalProperties"] != true
	if node["x-kubernetes-embedded-resource"] == true {
		r.keepEnvelope()
	}
	return r
}

func (r *rule) add(name string, field *rule) {
	if r.fields == nil {
		r.fields = map[string]*rule{}
	}
	r.fields[name], field.name = field, name
	if field.value != nil && !field.builtIn {
		var t tally
		field.value, field.final = field.apply(field.value, &t), true
		field.size = min(field.size+t.added, maxDefaulted+1)
	}
	if field.value != nil {
		r.defaults = append(r.defaults, field)
	}
}

// keepEnvelope exempts from the schema the fields that every object has.
func (r *rule) keepEnvelope() {
	r.add("apiVersion", &rule{})
	r.add("kind", &rule{})
	r.add("metadata", &rule{fields: map[string]*rule{}, builtIn: true, value: object{}})
}
