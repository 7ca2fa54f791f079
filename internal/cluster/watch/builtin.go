package watch

import (
	"slices"
	"strings"

	"haplab/internal/cluster/schema"
)

// These stand in for a schema where Kubernetes' own types have none.
const (
	clusterScopedPlurals = "apiservices certificatesigningrequests clusterrolebindings clusterroles clustertrustbundles " +
		"componentstatuses csidrivers csinodes customresourcedefinitions deviceclasses flowschemas gatewayclasses ingressclasses " +
		"ipaddresses mutatingadmissionpolicies mutatingadmissionpolicybindings mutatingwebhookconfigurations namespaces nodes " +
		"persistentvolumes priorityclasses prioritylevelconfigurations resourceslices runtimeclasses servicecidrs storageclasses " +
		"validatingadmissionpolicies validatingadmissionpolicybindings validatingwebhookconfigurations volumeattachments " +
		"volumeattributesclasses"
)

// IsClusterScoped knows the types of Kubernetes and the Gateway API.
func IsClusterScoped(apiVersion, plural string) bool {
	group := schema.Group(apiVersion)
	return (group == "" || strings.HasSuffix(group, ".k8s.io")) && slices.Contains(strings.Fields(clusterScopedPlurals), plural)
}

// knownKinds has, by group, the kinds that are commonly watched.
var knownKinds = map[string]string{
	"":                  "ConfigMap Endpoints Event Namespace Node PersistentVolume PersistentVolumeClaim Pod Secret Service ServiceAccount",
	"apps":              "DaemonSet Deployment ReplicaSet StatefulSet",
	"batch":             "CronJob Job",
	"discovery.k8s.io":  "EndpointSlice",
	"networking.k8s.io": "Ingress IngressClass NetworkPolicy",
	"gateway.networking.k8s.io": "BackendTLSPolicy GRPCRoute Gateway GatewayClass HTTPRoute ListenerSet ReferenceGrant " +
		"TCPRoute TLSRoute UDPRoute",
	"apiextensions.k8s.io": "CustomResourceDefinition",
}

func knownPlurals(apiVersion string) []string {
	plurals := strings.Fields(knownKinds[schema.Group(apiVersion)])
	for i, kind := range plurals {
		plurals[i] = schema.PluralOf(kind)
	}
	return plurals
}

func isKnownPlural(apiVersion, plural string) bool {
	return slices.Contains(knownPlurals(apiVersion), plural)
}

func isKnownKind(kind string) bool { return builtInKind(schema.PluralOf(kind)) == kind }

func builtInKind(plural string) string {
	for _, kinds := range knownKinds {
		for kind := range strings.FieldsSeq(kinds) {
			if schema.PluralOf(kind) == plural {
				return kind
			}
		}
	}
	return ""
}

func guessKind(plural string) string {
	for _, ending := range [][2]string{{"ies", "y"}, {"sses", "ss"}, {"xes", "x"}, {"s", ""}} {
		if stem, found := strings.CutSuffix(plural, ending[0]); found {
			return schema.GoName(stem + ending[1])
		}
	}
	return schema.GoName(plural)
}
