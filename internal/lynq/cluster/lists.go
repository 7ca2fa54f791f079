package cluster

import (
	"encoding/json"
	"strings"

	"sigs.k8s.io/structured-merge-diff/v6/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"haplab/internal/base/plain"
)

// A layout is what managedFields show of a type that has no schema here: which of its lists merge item by item.
type layout struct {
	fields map[string]*layout
	// item is set for such a list, and keys name the fields that tell its items apart. A set has none.
	item *layout
	keys []string
}

// learn adds what one level of a fieldsV1 shows.
func (l *layout) learn(owned plain.Map) {
	for _, element := range plain.Keys(owned) {
		inside, _ := owned[element].(plain.Map)
		switch kind, name, _ := strings.Cut(element, ":"); {
		case kind == "f" && len(inside) > 0:
			if l.fields == nil {
				l.fields = map[string]*layout{}
			}
			if l.fields[name] == nil {
				l.fields[name] = &layout{}
			}
			l.fields[name].learn(inside)
		case kind == "k" || kind == "v":
			if l.item == nil {
				l.item = &layout{}
			}
			var keys plain.Map
			if kind == "k" && json.Unmarshal([]byte(name), &keys) == nil && len(keys) > len(l.keys) {
				l.keys = plain.Keys(keys)
			}
			l.item.learn(inside)
		}
	}
}

// typeRef takes any value, like the deduced type that stands for the parts of which nothing is known.
func (l *layout) typeRef() schema.TypeRef {
	deduced := "__untyped_deduced_"
	atom, _ := parser().Schema.Resolve(schema.TypeRef{NamedType: &deduced})
	atom.Map = &schema.Map{ElementType: schema.TypeRef{NamedType: &deduced}, ElementRelationship: schema.Separable}
	for _, name := range plain.Keys(l.fields) {
		atom.Fields = append(atom.Fields, schema.StructField{Name: name, Type: l.fields[name].typeRef()})
	}
	if l.item != nil {
		atom.List = &schema.List{ElementType: l.item.typeRef(), ElementRelationship: schema.Associative, Keys: l.keys}
	}
	return schema.TypeRef{Inlined: atom}
}

type groupKind struct{ group, kind string }

// A customKind is a kind without a schema here, of which the cluster was given objects.
type customKind struct {
	layout layout
	// parseable is made from layout when it is first needed.
	parseable *typed.ParseableType
}

func (c *Cluster) learnLists(key Key, managedFields []any) {
	id := groupKind{key.Group, key.Kind}
	if c.customKinds[id] == nil {
		c.customKinds[id] = &customKind{}
	}
	for _, entry := range managedFields {
		c.customKinds[id].layout.learn(plain.At[plain.Map](entry, "fieldsV1"))
	}
	c.customKinds[id].parseable = nil
}

// typeOf returns an object's type, and whether Kubernetes' schema has it.
func (c *Cluster) typeOf(data plain.Map) (t typed.ParseableType, known bool) {
	if t = builtinType(data); t.IsValid() {
		return t, true
	}
	key := KeyOf(data)
	kind := c.customKinds[groupKind{key.Group, key.Kind}]
	if kind == nil {
		kind = &customKind{}
	}
	if kind.parseable == nil {
		delete(kind.layout.fields, "metadata")
		metadata := "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"
		root := kind.layout.typeRef().Inlined.Map
		root.Fields = append(root.Fields, schema.StructField{Name: "metadata", Type: schema.TypeRef{NamedType: &metadata}})
		kind.parseable = &typed.ParseableType{Schema: &parser().Schema, TypeRef: schema.TypeRef{Inlined: schema.Atom{Map: root}}}
	}
	return *kind.parseable, false
}
