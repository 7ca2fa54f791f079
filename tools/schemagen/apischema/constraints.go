package apischema

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	gateway "sigs.k8s.io/gateway-api/apis/v1"
	"sigs.k8s.io/yaml"
)

// constrain adds what the Go types do not tell: defaults, enums, patterns, bounds and choices.
func constrain(k kind, root *openapi3.Schema) error {
	if k.group != gateway.GroupName {
		walk(root, "", func(path string, s *openapi3.Schema) {
			if add := builtInConstraints[k.plural+" "+path]; add != nil && s.Items == nil {
				add(s)
			}
		})
		return nil
	}
	published, err := publishedSchema(k)
	if err == nil {
		copyConstraints(root, published)
	}
	return err
}

// publishedSchema reads the definition of the experimental channel, which has every field of the Go type.
func publishedSchema(k kind) (*openapi3.Schema, error) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "sigs.k8s.io/gateway-api").Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	text, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(module)), "config/crd/experimental", k.group+"_"+k.plural+".yaml"))
	if err != nil {
		return nil, err
	}
	var crd struct {
		Spec struct {
			Versions []struct {
				Name   string
				Schema struct{ OpenAPIV3Schema *openapi3.Schema }
			}
		}
	}
	if err := yaml.Unmarshal(text, &crd); err != nil {
		return nil, err
	}
	for _, version := range crd.Spec.Versions {
		if version.Name == k.versions[0] {
			return version.Schema.OpenAPIV3Schema, nil
		}
	}
	return nil, fmt.Errorf("the published definition has no version %s", k.versions[0])
}

func copyConstraints(to, from *openapi3.Schema) {
	to.Default, to.Enum, to.Pattern, to.Min, to.Max = from.Default, from.Enum, from.Pattern, from.Min, from.Max
	to.MinLength, to.MaxLength, to.MinItems, to.MaxItems, to.MaxProps = from.MinLength, from.MaxLength, from.MinItems, from.MaxItems, from.MaxProps
	to.OneOf = from.OneOf
	both := func(to, from *openapi3.SchemaRef) {
		if to != nil && from != nil {
			copyConstraints(to.Value, from.Value)
		}
	}
	for name, property := range to.Properties {
		both(property, from.Properties[name])
	}
	both(to.Items, from.Items)
	both(to.AdditionalProperties.Schema, from.AdditionalProperties.Schema)
}

const dnsLabel = `[a-z0-9]([-a-z0-9]*[a-z0-9])?`

func oneOf(values ...any) func(*openapi3.Schema) {
	return func(s *openapi3.Schema) { s.WithEnum(values...) }
}

func port(s *openapi3.Schema)     { s.WithMin(1).WithMax(65535) }
func portName(s *openapi3.Schema) { s.WithPattern(`^` + dnsLabel + `$`).WithMaxLength(63) }
func protocol(s *openapi3.Schema) { s.WithEnum("SCTP", "TCP", "UDP") }
func host(s *openapi3.Schema) {
	s.WithPattern(`^(\*\.)?` + dnsLabel + `(\.` + dnsLabel + `)*$`).WithMaxLength(253)
}

// builtInConstraints has, by plural and path, what an API server checks in code about the fields that routing depends on.
var builtInConstraints = map[string]func(*openapi3.Schema){
	"services spec.type":                  oneOf("ClusterIP", "ExternalName", "LoadBalancer", "NodePort"),
	"services spec.sessionAffinity":       oneOf("ClientIP", "None"),
	"services spec.externalTrafficPolicy": oneOf("Cluster", "Local"),
	"services spec.internalTrafficPolicy": oneOf("Cluster", "Local"),
	"services spec.ports.name":            portName,
	"services spec.ports.port":            port,
	"services spec.ports.nodePort":        port,
	"services spec.ports.protocol":        protocol,

	"endpoints subsets.ports.port":     port,
	"endpoints subsets.ports.protocol": protocol,

	"endpointslices addressType":    oneOf("FQDN", "IPv4", "IPv6"),
	"endpointslices ports.name":     portName,
	"endpointslices ports.protocol": protocol,

	"pods spec.containers.ports.containerPort": port,
	"pods spec.containers.ports.protocol":      protocol,

	"ingresses spec.rules.host":                                   host,
	"ingresses spec.tls.hosts":                                    host,
	"ingresses spec.rules.http.paths.pathType":                    oneOf("Exact", "ImplementationSpecific", "Prefix"),
	"ingresses spec.rules.http.paths.backend.service.port.number": port,
	"ingresses spec.defaultBackend.service.port.number":           port,
}
