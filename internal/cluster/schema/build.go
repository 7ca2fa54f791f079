package schema

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"haplab/internal/base/diag"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

const (
	// maxDepth is the level below which HAPTIC gives up on types.
	maxDepth        = 32
	preserveUnknown = "x-kubernetes-preserve-unknown-fields"
)

// shape is a type with what converting to it needs.
type shape struct {
	typ  *types.Type
	zero value.Value
	// parts are the shapes of a struct's fields, or the one of an element.
	parts []*shape
	// quantity marks a string that may be written as a number, which the API server stores as a string.
	quantity bool
}

func newShape(t *types.Type, parts ...*shape) *shape {
	return &shape{typ: t, zero: value.Zero(t), parts: parts}
}

// position is where a schema stands within its root.
type position struct {
	depth int
	// path is the JSON names that lead here, and name their Go names joined.
	path, name string
	// steps counts those names.
	steps int
	// trimmed is what remains of the trim paths that lead here.
	trimmed [][]string
}

func (p position) deeper() position {
	p.depth++
	return p
}

// enter goes to a property, unless that is trimmed.
func (p position) enter(key string) (inner position, kept bool) {
	inner = position{p.depth + 1, strings.TrimPrefix(p.path+"."+key, "."), p.name + GoName(key), p.steps + 1, nil}
	for _, path := range p.trimmed {
		if path[0] == key {
			if len(path) == 1 {
				return inner, false
			}
			inner.trimmed = append(inner.trimmed, path[1:])
		}
	}
	return inner, true
}

type builder struct {
	use      Use
	problems diag.List
}

func (b *builder) build(node map[string]any, at position) *shape {
	if at.depth > maxDepth {
		return b.open(at, fmt.Sprintf("is nested more than %d levels deep", maxDepth))
	}
	if ref, found := node["$ref"]; found && b.problems == nil {
		b.problems.Errorf(diag.Config, b.use.Schema.Place(),
			"the schema of watch %q in %s has $ref %q at %q, which is not among the file's components: write the schema in place",
			b.use.Key, b.use.Schema.Place().File, fmt.Sprint(ref), at.path)
	}
	if field[bool](node, preserveUnknown) {
		return b.open(at, "has "+preserveUnknown)
	}
	if member := soleMember(node); member != nil {
		return b.build(member, at.deeper())
	}
	switch typeOf(node) {
	case "string":
		s := newShape(types.String)
		s.quantity = field[string](node, "format") == "quantity"
		return s
	case "integer":
		return newShape(types.Int64)
	case "number":
		return newShape(types.Float64)
	case "boolean":
		return newShape(types.Bool)
	case "array":
		elem := b.build(field[map[string]any](node, "items"), at.deeper())
		return newShape(types.SliceOf(elem.typ), elem)
	case "object":
		if len(field[map[string]any](node, "properties")) > 0 {
			return b.structure(node, at)
		}
		if values := field[map[string]any](node, "additionalProperties"); values != nil || field[bool](node, "additionalProperties") {
			at.trimmed = nil
			elem := b.build(values, at.deeper())
			return newShape(types.MapOf(types.String, elem.typ), elem)
		}
		return b.open(at, "has no properties")
	}
	return b.open(at, "has no single type")
}

// open is the shape of a part that the schema gives no static type.
func (b *builder) open(at position, why string) *shape {
	return newShape(opaque(fmt.Sprintf("in the schema of watch %q, %s %s, so it is untyped", b.use.Key, at.path, why), ""))
}

func (b *builder) structure(node map[string]any, at position) *shape {
	properties := field[map[string]any](node, "properties")
	required := map[string]bool{}
	for _, name := range field[[]any](node, "required") {
		required[field[string](name)] = true
	}
	var fields []types.Field
	var parts []*shape
	var removed []string
	taken := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		inner, kept := at.enter(key)
		if !kept {
			removed = append(removed, key)
			continue
		}
		name := GoName(key)
		if strings.IndexFunc(name, unicode.IsUpper) != 0 {
			return b.open(at, fmt.Sprintf("has the property %q, which does not begin with a letter", key))
		}
		if other, clash := taken[name]; clash {
			return b.open(at, fmt.Sprintf("has the properties %q and %q, which would both be the field %s", other, key, name))
		}
		taken[name] = key
		property := field[map[string]any](properties, key)
		part := b.build(property, inner)
		if !required[key] && (part.typ.IsNumeric() || part.typ.Kind == types.KindBool) {
			part = newShape(types.PointerTo(part.typ), part)
		}
		parts = append(parts, part)
		fields = append(fields, types.Field{Name: name, JSON: key, Type: part.typ, OmitEmpty: !required[key], Doc: b.doc(property, inner)})
	}
	if fields == nil {
		return b.open(at, "loses every field to ignoreFields")
	}
	return newShape(types.StructOf(fields).Noted(b.note(at, removed)), parts...)
}

func (b *builder) note(at position, removed []string) types.Note {
	key := b.use.Key
	note := types.Note{Label: "resources." + key + ".T"}
	switch {
	case at.steps > maxNameSteps:
		note.Label = at.path + " of " + note.Label
	case at.steps > 0:
		note.Label = "resources." + key + "." + unreserved(at.name)
	}
	switch {
	case b.use.Unavailable:
		note.Missing = func(string) string {
			return "no schema for " + key + ": it is marked unavailable, which leaves only apiVersion, kind, " +
				"and the name, namespace, labels and annotations of metadata"
		}
	case removed != nil:
		note.Missing = func(name string) string {
			if i := slices.IndexFunc(removed, func(field string) bool { return field == name || GoName(field) == name }); i >= 0 {
				return fmt.Sprintf("ignoreFields or watchedResourcesIgnoreFields trims %s from watch %q",
					strings.TrimPrefix(at.path+"."+removed[i], "."), key)
			}
			return ""
		}
	}
	return note
}

const docKeyPrefix = "\x00"

func (b *builder) doc(property map[string]any, at position) string {
	if description := field[string](property, "description"); description != "" || b.use.Schema == nil {
		return description
	}
	return docKeyPrefix + b.use.Schema.name() + docKeyPrefix + at.path
}

// DocKey reads the Doc of a field whose schema holds no description, as the bundled ones do not.
// It gives the type's name, such as ingresses.networking.k8s.io, and the field's dotted path without
// list and map levels. When ok is false, doc is the description itself.
func DocKey(doc string) (name, path string, ok bool) {
	key, ok := strings.CutPrefix(doc, docKeyPrefix)
	if !ok {
		return "", "", false
	}
	return strings.Cut(key, docKeyPrefix)
}

// GoName gives the Go spelling of a JSON name. No acronym is recognised.
func GoName(key string) string {
	name := []rune(key)
	for i, r := range name {
		if i == 0 {
			name[i] = unicode.ToUpper(r)
		} else if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			name[i] = '_'
		}
	}
	return string(name)
}

// typeOf gives a schema's type, or the first of its types that is not null.
func typeOf(node map[string]any) string {
	for _, name := range field[[]any](node, "type") {
		if name := field[string](name); name != "null" && name != "" {
			return name
		}
	}
	return field[string](node, "type")
}

func soleMember(node map[string]any) map[string]any {
	if members := field[[]any](node, "allOf"); len(members) == 1 {
		return field[map[string]any](members[0])
	}
	return nil
}

// unwrap gives the schema that decides a node's type.
func unwrap(node map[string]any) map[string]any {
	for soleMember(node) != nil && !field[bool](node, preserveUnknown) && node["$ref"] == nil {
		node = soleMember(node)
	}
	return node
}
