package schema

import (
	"fmt"
	"maps"
	"strings"

	"haplab/internal/base/plain"
	"haplab/internal/input/manifest"
)

const (
	kindExtension = "x-kubernetes-group-version-kind"
	// maxExpanded bounds the parts of a kind's schema once its references are written out. A CronJob has about 1,500.
	maxExpanded = 100_000
)

// fromOpenAPI reads the answer of `kubectl get --raw /openapi/v3/...`: the kinds that its paths list, or every kind when it has no paths.
func fromOpenAPI(document manifest.Object) (schemas []*Schema, problem string) {
	r := resolver{components: field[object](document.Data, "components", "schemas"), resolved: map[string]expansion{}}
	listed := listedKinds(field[object](document.Data, "paths"))
	for _, name := range plain.Keys(r.components) {
		for _, kind := range field[[]any](r.components[name], kindExtension) {
			s, served := listed[kindOf(kind)]
			if !served && len(listed) > 0 {
				continue
			}
			root := r.component(name)
			if root.size > maxExpanded {
				return nil, fmt.Sprintf("the schema %s has more than the limit of %d parts once its references are written out", name, maxExpanded)
			}
			s.APIVersion, s.Kind = kindOf(kind)[0], kindOf(kind)[1]
			s.Root, s.document = root.node, document
			schemas = append(schemas, &s)
		}
	}
	return schemas, ""
}

// kindOf gives the API version and kind of a {group, version, kind}.
func kindOf(entry any) [2]string {
	return [2]string{join(field[string](entry, "group"), field[string](entry, "version")), field[string](entry, "kind")}
}

// listedKinds gives the plural and scope of each kind that a path lists.
func listedKinds(paths object) map[[2]string]Schema {
	listed := map[[2]string]Schema{}
	for _, path := range plain.Keys(paths) {
		get := field[object](paths[path], "get")
		if get["x-kubernetes-action"] != "list" {
			continue
		}
		kind := kindOf(get[kindExtension])
		s := Schema{Plural: path[strings.LastIndexByte(path, '/')+1:], Scope: "Cluster"}
		if strings.Contains(path, "/{namespace}/") || listed[kind].Scope == "Namespaced" {
			s.Scope = "Namespaced"
		}
		listed[kind] = s
	}
	return listed
}

// A resolver writes references out. All uses of a component share its parts.
type resolver struct {
	components object
	resolved   map[string]expansion
}

// An expansion is a schema without references, and the number of its parts, counting each use of a shared one.
type expansion struct {
	node object
	size int
}

func (r *resolver) component(name string) expansion {
	if _, begun := r.resolved[name]; !begun {
		// This is what a reference back into the component finds.
		r.resolved[name] = expansion{object{preserveUnknown: true}, 1}
		r.resolved[name] = r.expand(field[object](r.components, name))
	}
	return r.resolved[name]
}

// expand leaves a reference that leads nowhere in place, as an error for the watch that meets it.
func (r *resolver) expand(node object) expansion {
	name, local := strings.CutPrefix(field[string](node, "$ref"), "#/components/schemas/")
	if local && r.components[name] != nil {
		return r.component(name)
	}
	if member := soleMember(node); member != nil && !field[bool](node, preserveUnknown) {
		// The API server wraps a reference so, to give it a description of its own.
		inner := r.expand(member)
		if description := node["description"]; description != nil {
			inner.node = with(inner.node, "description", description)
		}
		return inner
	}
	out := expansion{maps.Clone(node), 1}
	part := func(node object) object {
		inner := r.expand(node)
		out.size = min(out.size+inner.size, maxExpanded+1)
		return inner.node
	}
	for _, key := range []string{"items", "additionalProperties"} {
		if inner := field[object](node, key); inner != nil {
			out.node[key] = part(inner)
		}
	}
	if written := field[object](node, "properties"); written != nil {
		properties := make(object, len(written))
		for _, key := range plain.Keys(written) {
			properties[key] = part(field[object](written, key))
		}
		out.node["properties"] = properties
	}
	return out
}
