package schema

import "maps"

type object = map[string]any

func ofType(name string) object { return object{"type": name} }

func withProperties(properties object) object {
	return object{"type": "object", "properties": properties}
}

// identifying gives the properties of metadata that every type has.
func identifying() object {
	text := object{"type": "object", "additionalProperties": ofType("string")}
	return object{"name": ofType("string"), "namespace": ofType("string"), "labels": text, "annotations": text}
}

// EnvelopeRoot is the schema of a watch whose own is unavailable.
func EnvelopeRoot() map[string]any {
	return withProperties(object{"apiVersion": ofType("string"), "kind": ofType("string"), "metadata": withProperties(identifying())})
}

// withMetadata completes the root's metadata, which a CustomResourceDefinition leaves to the API server.
func withMetadata(root object) object {
	root = unwrap(root)
	metadata := unwrap(field[object](root, "properties", "metadata"))
	if metadata["$ref"] != nil {
		return root
	}
	properties := object{"uid": ofType("string"), "resourceVersion": ofType("string")}
	if declared := field[object](metadata, "properties"); len(declared) > 0 {
		maps.Copy(properties, declared)
		metadata = with(metadata, "properties", properties)
	} else {
		maps.Copy(properties, identifying())
		properties["creationTimestamp"], properties["generation"] = ofType("string"), ofType("integer")
		metadata = withProperties(properties)
	}
	return with(root, "properties", with(field[object](root, "properties"), "metadata", metadata))
}

func with(mapping object, key string, v any) object {
	extended := make(object, len(mapping)+1)
	maps.Copy(extended, mapping)
	extended[key] = v
	return extended
}
