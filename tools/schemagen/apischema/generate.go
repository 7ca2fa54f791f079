// Package apischema derives OpenAPI schemas and field descriptions from the Go types of the
// Kubernetes and Gateway APIs. It reads the modules' source, so it needs the go command.
package apischema

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3gen"
	"k8s.io/apimachinery/pkg/api/resource"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Schemas returns the files of the bundled schema directory by name: one CustomResourceDefinition
// a kind, as compact JSON without descriptions.
func Schemas() (map[string][]byte, error) {
	return generate(func(k kind, root *openapi3.Schema) any {
		walk(root, "", func(_ string, s *openapi3.Schema) { s.Description = "" })
		return definition(k, root)
	})
}

// Descriptions returns a JSON object for each file of Schemas, under the same name. It maps the
// dotted path of a field, with list and map levels left out ("spec.rules.host"), to its
// description. The empty path describes the kind.
func Descriptions() (map[string][]byte, error) {
	return generate(func(_ kind, root *openapi3.Schema) any {
		descriptions := map[string]string{}
		walk(root, "", func(path string, s *openapi3.Schema) {
			if s.Description != "" {
				descriptions[path] = s.Description
			}
		})
		return descriptions
	})
}

func generate(content func(kind, *openapi3.Schema) any) (map[string][]byte, error) {
	files, comments := map[string][]byte{}, source{}
	for _, k := range kinds {
		root, err := comments.schema(k.goType)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", k.name(), err)
		}
		if err := constrain(k, root); err != nil {
			return nil, fmt.Errorf("%s: %w", k.name(), err)
		}
		text, err := json.Marshal(content(k, root))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", k.name(), err)
		}
		files[k.name()+".json"] = append(text, '\n')
	}
	return files, nil
}

func definition(k kind, root *openapi3.Schema) map[string]any {
	versions := make([]any, len(k.versions))
	for i, name := range k.versions {
		versions[i] = map[string]any{"name": name, "served": true, "storage": i == 0, "schema": map[string]any{"openAPIV3Schema": root}}
	}
	return map[string]any{
		"apiVersion": "apiextensions.k8s.io/v1",
		"kind":       "CustomResourceDefinition",
		"metadata":   map[string]any{"name": k.name()},
		"spec": map[string]any{
			"group":    k.group,
			"scope":    k.scope,
			"names":    map[string]any{"kind": k.goType.Name(), "plural": k.plural},
			"versions": versions,
		},
	}
}

func walk(s *openapi3.Schema, path string, visit func(string, *openapi3.Schema)) {
	visit(path, s)
	for name, property := range s.Properties {
		walk(property.Value, strings.TrimPrefix(path+"."+name, "."), visit)
	}
	for _, element := range []*openapi3.SchemaRef{s.Items, s.AdditionalProperties.Schema} {
		if element != nil {
			walk(element.Value, path, visit)
		}
	}
}

func (s source) schema(t reflect.Type) (*openapi3.Schema, error) {
	ref, err := openapi3gen.NewSchemaRefForValue(reflect.New(t).Interface(), nil,
		openapi3gen.SchemaCustomizer(s.customize), openapi3gen.ThrowErrorOnCycle())
	if err != nil {
		return nil, err
	}
	about, err := s.of(t, "")
	ref.Value.Description = about.prose()
	return ref.Value, err
}

// customize corrects what reflection gives for one type to what the API publishes.
func (s source) customize(_ string, t reflect.Type, _ reflect.StructTag, schema *openapi3.Schema) error {
	schema.Nullable, schema.Min, schema.Max = false, nil, nil
	switch t {
	case reflect.TypeFor[meta.Time](), reflect.TypeFor[meta.MicroTime]():
		*schema = *openapi3.NewDateTimeSchema()
	case reflect.TypeFor[resource.Quantity]():
		*schema = *openapi3.NewStringSchema().WithFormat("quantity")
	case reflect.TypeFor[intstr.IntOrString]():
		*schema = openapi3.Schema{Extensions: map[string]any{"x-kubernetes-int-or-string": true}}
	case reflect.TypeFor[meta.FieldsV1]():
		*schema = *openapi3.NewObjectSchema()
	default:
		if t.Kind() != reflect.Struct {
			return nil
		}
		schema.Type = &openapi3.Types{openapi3.TypeObject}
		err := s.annotate(t, schema)
		slices.Sort(schema.Required)
		return err
	}
	return nil
}

// annotate adds required and the descriptions for the fields of t, inlined ones included.
func (s source) annotate(t reflect.Type, schema *openapi3.Schema) error {
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous && name == "" {
			if err := s.annotate(field.Type, schema); err != nil {
				return err
			}
		}
		property := schema.Properties[name]
		if property == nil {
			continue
		}
		about, err := s.of(t, field.Name)
		if err != nil {
			return err
		}
		property.Value.Description = about.prose()
		if about.required(strings.Contains(options, "omitempty")) {
			schema.Required = append(schema.Required, name)
		}
	}
	return nil
}
