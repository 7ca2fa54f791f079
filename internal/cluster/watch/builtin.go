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
	// irregularKinds are those that guessKind gets wrong.
	irregularKinds = "BackendTLSPolicy ConfigMap CronJob CustomResourceDefinition DaemonSet EndpointSlice Endpoints GRPCRoute " +
		"GatewayClass HTTPRoute IngressClass ListenerSet NetworkPolicy PersistentVolume PersistentVolumeClaim ReferenceGrant " +
		"ReplicaSet ServiceAccount StatefulSet TCPRoute TLSRoute UDPRoute"
)

// IsClusterScoped knows the types of Kubernetes and the Gateway API.
func IsClusterScoped(apiVersion, plural string) bool {
	group := schema.Group(apiVersion)
	return (group == "" || strings.HasSuffix(group, ".k8s.io")) && slices.Contains(strings.Fields(clusterScopedPlurals), plural)
}

func builtInKind(plural string) string {
	for kind := range strings.FieldsSeq(irregularKinds) {
		if schema.PluralOf(kind) == plural {
			return kind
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
