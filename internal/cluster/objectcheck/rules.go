package objectcheck

import (
	"fmt"
	"maps"

	"github.com/getkin/kin-openapi/openapi3"
)

type object = map[string]any

// maxEnumBytes bounds the enums that are checked, because kin-openapi copies one into each of its errors.
const maxEnumBytes = 2048

// undeclared is the schema of every field that its object does not declare. It accepts no value.
var undeclared = &openapi3.Schema{Always: new(false)}

// rootRules gives what a whole object must satisfy. Every type has apiVersion, kind and the standard metadata.
func rootRules(root object) *openapi3.Schema {
	s := rules(root)
	if s.Type.Is(openapi3.TypeObject) {
		addEnvelope(s)
	}
	return s
}

// rules keeps of a schema what says that a field exists and what it may hold. Null means absent.
func rules(node object) *openapi3.Schema {
	open, _ := node["x-kubernetes-preserve-unknown-fields"].(bool)
	if members, _ := node["allOf"].([]any); len(members) == 1 && !open && node["properties"] == nil {
		member, _ := members[0].(object)
		return rules(member)
	}
	s := &openapi3.Schema{Nullable: true, Type: typesOf(node), Default: node["default"]}
	if enum, _ := node["enum"].([]any); len(enum) > 0 && len(fmt.Sprint(enum)) <= maxEnumBytes {
		s.Enum = enum
	}
	if items, ok := node["items"].(object); ok {
		s.WithItems(rules(items))
	}
	properties, _ := node["properties"].(object)
	for name, property := range properties {
		inner, _ := property.(object)
		s.WithProperty(name, rules(inner))
	}
	if others, ok := node["additionalProperties"].(object); ok {
		s.WithAdditionalProperties(rules(others))
	} else if len(properties) > 0 && !open && node["additionalProperties"] != true {
		s.WithAdditionalProperties(undeclared)
	}
	if node["x-kubernetes-embedded-resource"] == true {
		addEnvelope(s)
	}
	constrain(s, node)
	return s
}

func typesOf(node object) *openapi3.Types {
	switch {
	case node["x-kubernetes-int-or-string"] == true || node["format"] == "int-or-string":
		return &openapi3.Types{openapi3.TypeString, openapi3.TypeInteger}
	case node["format"] == "quantity":
		return &openapi3.Types{openapi3.TypeString, openapi3.TypeNumber}
	}
	names, isList := node["type"].([]any)
	if !isList {
		names = []any{node["type"]}
	}
	var types openapi3.Types
	for _, name := range names {
		switch name, _ := name.(string); name {
		case openapi3.TypeString, openapi3.TypeInteger, openapi3.TypeNumber, openapi3.TypeBoolean, openapi3.TypeArray, openapi3.TypeObject:
			types = append(types, name)
		}
	}
	if types == nil {
		return nil
	}
	return &types
}

func addEnvelope(s *openapi3.Schema) {
	of := func(name string) *openapi3.Schema { return rules(object{"type": name}) }
	metadata := of("object").WithAdditionalProperties(undeclared)
	for typeName, names := range map[string][]string{
		"string":  {"name", "generateName", "namespace", "selfLink", "uid", "resourceVersion", "creationTimestamp", "deletionTimestamp"},
		"integer": {"generation", "deletionGracePeriodSeconds"},
		"array":   {"ownerReferences", "finalizers", "managedFields"},
	} {
		for _, name := range names {
			metadata.WithProperty(name, of(typeName))
		}
	}
	text := of("object").WithAdditionalProperties(of("string"))
	metadata.WithProperty("labels", text).WithProperty("annotations", text)
	if declared := s.Properties["metadata"]; declared != nil {
		maps.Copy(metadata.Properties, declared.Value.Properties)
	}
	s.WithProperty("metadata", metadata).WithProperty("apiVersion", of("string")).WithProperty("kind", of("string"))
}
