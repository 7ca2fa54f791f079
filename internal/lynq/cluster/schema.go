package cluster

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	yaml "go.yaml.in/yaml/v2"
	"sigs.k8s.io/structured-merge-diff/v6/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"haplab/internal/base/plain"
)

// schemaJSON is written by tools/applyschema.
//
//go:embed schema.json
var schemaJSON []byte

// otherKind describes every kind that has no schema here: metadata as usual, and elsewhere maps that merge by key
// and lists that are one value. That is also how a server treats a custom resource that declares no list types.
const otherKind = `{"types": [{"name": "other", "map": {
  "fields": [{"name": "metadata", "type": {"namedType": "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"}}],
  "elementType": {"namedType": "__untyped_deduced_"}}}]}`

var parser = sync.OnceValue(func() *typed.Parser {
	var p typed.Parser
	var other schema.Schema
	// The schema's types carry only YAML tags.
	if err := errors.Join(yaml.Unmarshal(schemaJSON, &p.Schema), yaml.Unmarshal([]byte(otherKind), &other)); err != nil {
		panic(err)
	}
	p.Schema.Types = append(p.Schema.Types, other.Types...)
	return &p
})

// typeOf returns an object's type, and whether Kubernetes' schema has it.
func typeOf(data plain.Map) (t typed.ParseableType, known bool) {
	group, version := splitAPIVersion(plain.At[string](data, "apiVersion"))
	if group == "" {
		group = "core"
	}
	t = parser().Type(fmt.Sprintf("io.k8s.api.%s.%s.%s", strings.TrimSuffix(group, ".k8s.io"), version, plain.At[string](data, "kind")))
	if t.IsValid() {
		return t, true
	}
	return parser().Type("other"), false
}

// HasSchema reports whether the list keys and field types of an object's kind are known.
func HasSchema(data plain.Map) bool {
	_, known := typeOf(data)
	return known
}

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

// fieldType returns the type of a mapping's value, and false when the mapping cannot have that key.
func fieldType(m *schema.Map, key string) (schema.TypeRef, bool) {
	if field, ok := m.FindField(key); ok {
		return field.Type, true
	}
	return m.ElementType, m.ElementType != schema.TypeRef{}
}

// dropUnknown removes the fields that the schema lacks, as a server does on every write but an apply.
// It returns their dotted paths.
func dropUnknown(value any, t schema.TypeRef, at string) (dropped []string) {
	atom, _ := parser().Schema.Resolve(t)
	switch v := value.(type) {
	case plain.Map:
		if atom.Map == nil {
			return nil
		}
		for _, key := range plain.Keys(v) {
			if inner, ok := fieldType(atom.Map, key); ok {
				dropped = append(dropped, dropUnknown(v[key], inner, at+"."+key)...)
			} else {
				delete(v, key)
				dropped = append(dropped, at+"."+key)
			}
		}
	case []any:
		if atom.List == nil {
			return nil
		}
		for i, item := range v {
			dropped = append(dropped, dropUnknown(item, atom.List.ElementType, fmt.Sprintf("%s[%d]", at, i))...)
		}
	}
	return dropped
}

// InvalidError is the server's refusal of an object that does not fit its schema.
type InvalidError struct {
	// Problems each name a field and what is wrong with it.
	Problems []string
}

func (e *InvalidError) Error() string { return strings.Join(e.Problems, "; ") }

const mostProblems = 5

func asTyped(t typed.ParseableType, data plain.Map, options ...typed.ValidationOptions) (*typed.TypedValue, error) {
	value, err := t.FromUnstructured(data, options...)
	problems, ok := errors.AsType[typed.ValidationErrors](err)
	if !ok {
		return value, err
	}
	invalid := &InvalidError{}
	for _, problem := range problems {
		// The library prints the offending value as a Go struct, addresses and all.
		message, _, _ := strings.Cut(problem.ErrorMessage, ", got &")
		invalid.Problems = append(invalid.Problems, strings.TrimPrefix(problem.Path+": "+message, ": "))
	}
	slices.Sort(invalid.Problems)
	invalid.Problems = invalid.Problems[:min(len(invalid.Problems), mostProblems)]
	return nil, invalid
}

func decodeJSON(text []byte) (value any) {
	_ = json.Unmarshal(text, &value) // The text comes from an encoder.
	return value
}
