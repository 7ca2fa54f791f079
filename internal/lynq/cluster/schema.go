package cluster

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	yaml "go.yaml.in/yaml/v2"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"haplab/internal/base/plain"
)

// schemaJSON is written by tools/applyschema.
//
//go:embed schema.json
var schemaJSON []byte

var parser = sync.OnceValue(func() *typed.Parser {
	var p typed.Parser
	// The schema's types carry only YAML tags.
	if err := yaml.Unmarshal(schemaJSON, &p.Schema); err != nil {
		panic(err)
	}
	return &p
})

// builtinType returns an object's type in Kubernetes' schema. It is not valid for a kind that the schema lacks.
func builtinType(data plain.Map) typed.ParseableType {
	group, version := splitAPIVersion(plain.At[string](data, "apiVersion"))
	group = strings.TrimSuffix(cmp.Or(group, "core"), ".k8s.io")
	return parser().Type(fmt.Sprintf("io.k8s.api.%s.%s.%s", group, version, plain.At[string](data, "kind")))
}

// HasSchema reports whether the list keys and field types of an object's kind are known.
func HasSchema(data plain.Map) bool { return builtinType(data).IsValid() }

func splitAPIVersion(apiVersion string) (group, version string) {
	if group, version, ok := strings.Cut(apiVersion, "/"); ok {
		return group, version
	}
	return "", apiVersion
}

// clusterScoped lists the built-in kinds that have no namespace.
var clusterScoped = []string{
	"APIService", "CSIDriver", "ClusterRole", "ClusterRoleBinding", "CustomResourceDefinition", "GatewayClass",
	"IngressClass", "MutatingWebhookConfiguration", "Namespace", "Node", "PersistentVolume", "PriorityClass",
	"RuntimeClass", "StorageClass", "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding",
	"ValidatingWebhookConfiguration",
}

// Namespaced reports whether objects of a kind live in a namespace.
func Namespaced(kind string) bool { return !slices.Contains(clusterScoped, kind) }

// fieldType returns the type of a mapping's value, which is the zero TypeRef when the mapping cannot have that key.
func fieldType(m *schema.Map, key string) schema.TypeRef {
	if field, ok := m.FindField(key); ok {
		return field.Type
	}
	return m.ElementType
}

// visitEntries calls visit for each entry of each mapping in a value, in order. path is written as a Field's ID is.
// visit may change or delete its entry.
func visitEntries(value any, t schema.TypeRef, path string, visit func(in plain.Map, key, path string, t schema.TypeRef)) {
	atom, _ := parser().Schema.Resolve(t)
	switch v := value.(type) {
	case plain.Map:
		if atom.Map == nil {
			return
		}
		for _, key := range plain.Keys(v) {
			inner := fieldType(atom.Map, key)
			visit(v, key, path+"."+key, inner)
			visitEntries(v[key], inner, path+"."+key, visit)
		}
	case []any:
		if atom.List == nil {
			return
		}
		for i, item := range v {
			element := fieldpath.PathElement{Index: &i}
			if len(atom.Keys) > 0 {
				_, element = itemStep(atom.List, i, item)
			}
			visitEntries(item, atom.List.ElementType, path+element.String(), visit)
		}
	}
}

// dropUnknown removes the fields that the schema lacks, as a server does on every write but an apply. It returns their paths.
func dropUnknown(data plain.Map, t typed.ParseableType) (dropped []string) {
	visitEntries(data, t.TypeRef, "", func(in plain.Map, key, path string, t schema.TypeRef) {
		if t == (schema.TypeRef{}) {
			delete(in, key)
			dropped = append(dropped, path)
		}
	})
	return dropped
}

// InvalidError is the server's refusal of an object that does not fit its schema.
type InvalidError struct {
	// Problems each name a field and what is wrong with it.
	Problems []string
}

func (e *InvalidError) Error() string { return strings.Join(e.Problems, "; ") }

const mostProblems = 5

// invalid returns the refusal for some problems, or nil for none.
func invalid(problems []string) error {
	if len(problems) == 0 {
		return nil
	}
	slices.Sort(problems)
	return &InvalidError{problems[:min(len(problems), mostProblems)]}
}

// asTyped takes the unknown fields out of data. The library would name just one of a mapping's, at random.
func asTyped(t typed.ParseableType, data plain.Map, options ...typed.ValidationOptions) (*typed.TypedValue, error) {
	var problems []string
	for _, path := range dropUnknown(data, t) {
		problems = append(problems, path+": field not declared in schema")
	}
	value, err := t.FromUnstructured(data, options...)
	faults, ok := errors.AsType[typed.ValidationErrors](err)
	if err != nil && !ok {
		return nil, err
	}
	for _, fault := range faults {
		// The library prints the offending value as a Go struct, addresses and all.
		message, _, _ := strings.Cut(fault.ErrorMessage, ", got &")
		problems = append(problems, strings.TrimPrefix(fault.Path+": "+message, ": "))
	}
	return value, invalid(problems)
}

func decodeJSON(text []byte) (value any) {
	_ = json.Unmarshal(text, &value) // The text comes from an encoder.
	return value
}
