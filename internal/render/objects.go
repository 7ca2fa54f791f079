package render

import (
	"errors"
	"fmt"

	"haplab/internal/base/diag"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
	"haplab/internal/protocol"
)

// apply reads the output of a k8sResources root, which must be Kubernetes objects.
func (s *state) apply(r *root, content text) *diag.Diagnostic {
	failure := func(format string, args ...any) *diag.Diagnostic {
		return renderError(r.Key.Place(), fmt.Sprintf("k8sResources.%s: ", r.Name)+fmt.Sprintf(format, args...))
	}
	if err := s.count(len(content.value)); err != nil {
		return failure("%v", err)
	}
	limits := s.in.Limits
	documents, err := yaml.Values(content.value, yaml.Limits{Bytes: int(limits.InputBytes), Depth: int(limits.Nesting), Aliased: int(limits.AliasNodes)})
	if syntax, isSyntax := errors.AsType[*yaml.SyntaxError](err); isSyntax {
		d := failure("line %d of the output is not valid YAML: %s", syntax.Line, syntax.Message)
		if site := content.origin(syntax.Line - 1); site != unknownSite {
			d.Place, d.Chain = s.origins.Sites[site].Place, s.origins.Sites[site].Chain
		}
		return d
	}
	applied := protocol.Applied{Name: r.Name, Text: content.value}
	for i, document := range documents {
		data, isMap := document.(map[string]any)
		object := manifest.NewContent(data)
		switch {
		case !isMap:
			return failure("document %d of the output is not a mapping with apiVersion, kind and metadata.name", i+1)
		case object.APIVersion == "":
			return failure("document %d of the output has no apiVersion", i+1)
		case object.Kind == "":
			return failure("document %d of the output has no kind", i+1)
		case object.Name == "":
			return failure("document %d of the output, a %s, has no metadata.name", i+1, object.Kind)
		}
		applied.Objects = append(applied.Objects, protocol.ObjectRef{APIVersion: object.APIVersion, Kind: object.Kind, Namespace: object.Namespace, Name: object.Name})
	}
	s.applied = append(s.applied, applied)
	return nil
}
