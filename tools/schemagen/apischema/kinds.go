package apischema

import (
	"reflect"
	"strings"

	core "k8s.io/api/core/v1"
	discovery "k8s.io/api/discovery/v1"
	networking "k8s.io/api/networking/v1"
	gateway "sigs.k8s.io/gateway-api/apis/v1"
)

// kind is one bundled resource type. Its versions share one Go type, as they do upstream.
type kind struct {
	goType               reflect.Type
	group, plural, scope string
	versions             []string
}

func bundle[T any](group, plural, scope string, versions ...string) kind {
	return kind{reflect.TypeFor[T](), group, plural, scope, versions}
}

const (
	namespaced = "Namespaced"
	cluster    = "Cluster"
)

// kinds lists the Gateway API's versions as its standard channel serves them.
var kinds = []kind{
	bundle[core.ConfigMap](core.GroupName, "configmaps", namespaced, "v1"),
	bundle[core.Endpoints](core.GroupName, "endpoints", namespaced, "v1"), //nolint:staticcheck // deprecated, but still served and watched
	bundle[core.Namespace](core.GroupName, "namespaces", cluster, "v1"),
	bundle[core.Pod](core.GroupName, "pods", namespaced, "v1"),
	bundle[core.Secret](core.GroupName, "secrets", namespaced, "v1"),
	bundle[core.Service](core.GroupName, "services", namespaced, "v1"),
	bundle[discovery.EndpointSlice](discovery.GroupName, "endpointslices", namespaced, "v1"),
	bundle[networking.Ingress](networking.GroupName, "ingresses", namespaced, "v1"),
	bundle[networking.IngressClass](networking.GroupName, "ingressclasses", cluster, "v1"),
	bundle[gateway.BackendTLSPolicy](gateway.GroupName, "backendtlspolicies", namespaced, "v1"),
	bundle[gateway.Gateway](gateway.GroupName, "gateways", namespaced, "v1", "v1beta1"),
	bundle[gateway.GatewayClass](gateway.GroupName, "gatewayclasses", cluster, "v1", "v1beta1"),
	bundle[gateway.GRPCRoute](gateway.GroupName, "grpcroutes", namespaced, "v1"),
	bundle[gateway.HTTPRoute](gateway.GroupName, "httproutes", namespaced, "v1", "v1beta1"),
	bundle[gateway.ListenerSet](gateway.GroupName, "listenersets", namespaced, "v1"),
	bundle[gateway.ReferenceGrant](gateway.GroupName, "referencegrants", namespaced, "v1", "v1beta1"),
	bundle[gateway.TCPRoute](gateway.GroupName, "tcproutes", namespaced, "v1"),
	bundle[gateway.TLSRoute](gateway.GroupName, "tlsroutes", namespaced, "v1"),
	bundle[gateway.UDPRoute](gateway.GroupName, "udproutes", namespaced, "v1"),
}

// name is the name that the kind's CustomResourceDefinition has, or would have.
func (k kind) name() string { return strings.TrimSuffix(k.plural+"."+k.group, ".") }
