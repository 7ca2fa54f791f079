package complete

import (
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/manifest"
)

const serviceNameLabel = "kubernetes.io/service-name"

// serviceSlices is what a Service got for some Pods.
type serviceSlices struct {
	pods   []pod
	slices []*manifest.Content
	// unknownPort is a named target port that one of the Pods lacks.
	unknownPort string
}

// wantsSlices reports whether the EndpointSlice controller looks after a Service.
func wantsSlices(service *manifest.Content) bool {
	spec := plain.At[object](service.Data, "spec")
	return spec["type"] != "ExternalName" && len(plain.At[object](spec, "selector")) > 0
}

// serviceOf names the Service that an EndpointSlice belongs to.
func serviceOf(slice *manifest.Content) string {
	return plain.At[string](slice.Data, "metadata", "labels", serviceNameLabel)
}

func (c *controller) addSlices(service *manifest.Object) {
	var pods []pod
	matches := c.selected(service.Namespace, plain.At[object](service.Data, "spec", "selector"))
	for _, w := range matches {
		pods = append(pods, c.podsOf(w)...)
	}
	if !c.hasWorkloads {
		pods = c.addressed(service.Namespace, madeUpPods(nil, service.Content, nodes))
	} else if len(matches) == 0 {
		c.warn(diag.NoEndpoints, service, []any{"spec", "selector"}, "has no endpoints: its selector matches no Deployment, StatefulSet, DaemonSet or Pod in its namespace")
	}
	if c.work += len(pods) * (workPerEndpoint + len(plain.At[[]any](service.Data, "spec", "ports"))); c.work > maxWork {
		return
	}
	got, known := c.memos.slices.find(service.Content)
	if !known || !slices.Equal(got.pods, pods) {
		got = slicesFor(service.Content, pods)
	}
	c.memos.slices.used[service.Content] = got
	if got.unknownPort != "" {
		c.warn(diag.NoEndpoints, service, []any{"spec", "ports"}, "has the targetPort %q, but a Pod that it selects has no port of that name", got.unknownPort)
	}
	for _, slice := range got.slices {
		c.made = append(c.made, Made{slice, service})
	}
}

// slicesFor gives one slice for each set of port numbers that the Pods have, and an empty one for no Pods.
func slicesFor(service *manifest.Content, pods []pod) serviceSlices {
	got := serviceSlices{pods: pods}
	if len(pods) == 0 {
		got.slices = append(got.slices, newSlice(service, "", []any{}))
	}
	byPorts := map[string]*manifest.Content{}
	var slice *manifest.Content
	for i, p := range pods {
		if i == 0 || p.owner != pods[i-1].owner {
			ports, key := got.portsOf(service, p)
			if strings.Contains(p.ip, ":") {
				key += "IPv6"
			}
			if byPorts[key] == nil {
				byPorts[key] = newSlice(service, key, ports)
				got.slices = append(got.slices, byPorts[key])
			}
			slice = byPorts[key]
		}
		slice.Data["endpoints"] = append(plain.At[[]any](slice.Data, "endpoints"), endpoint(service, p))
	}
	return got
}

// portsOf gives the ports of a Pod's slice, and a text that is the same for the Pods that can share it.
func (s *serviceSlices) portsOf(service *manifest.Content, p pod) (ports []any, key string) {
	ports = []any{}
	for _, port := range mappings(service.Data, "spec", "ports") {
		number := p.portOf(port)
		if name, named := port["targetPort"].(string); named {
			key += strconv.FormatInt(number, 10) + " "
			if number == 0 {
				s.unknownPort = name
				continue
			}
		}
		entry := object{"name": plain.At[string](port, "name"), "port": number, "protocol": port["protocol"]}
		if protocol := port["appProtocol"]; protocol != nil {
			entry["appProtocol"] = protocol
		}
		ports = append(ports, entry)
	}
	return ports, key
}

func newSlice(service *manifest.Content, key string, ports []any) *manifest.Content {
	metadata := object{
		"name":              service.Name + "-" + suffix(service.Namespace, service.Name, key),
		"creationTimestamp": creationTime(service),
		"labels":            plain.At[object](service.Data, "metadata", "labels"),
		"ownerReferences": []any{object{
			"apiVersion": "v1", "kind": "Service", "name": service.Name, "uid": plain.At[string](service.Data, "metadata", "uid"),
			"controller": true, "blockOwnerDeletion": true,
		}},
	}
	labels := own(metadata, "labels")
	labels[serviceNameLabel], labels["endpointslice.kubernetes.io/managed-by"] = service.Name, "endpointslice-controller.k8s.io"
	if plain.At[string](service.Data, "spec", "clusterIP") == "None" {
		labels["service.kubernetes.io/headless"] = ""
	}
	stamp(metadata, sliceType.kind, service.Namespace, true)
	family := "IPv4"
	if strings.HasSuffix(key, "IPv6") {
		family = "IPv6"
	}
	return manifest.NewContent(object{
		"apiVersion": sliceType.apiVersion, "kind": sliceType.kind, "metadata": metadata, "addressType": family, "ports": ports, "endpoints": []any{},
	})
}

// healthy is shared by the endpoints that are.
var healthy = object{"ready": true, "serving": true, "terminating": false}

func endpoint(service *manifest.Content, p pod) object {
	conditions := healthy
	if !p.ready || p.terminating {
		published := plain.At[bool](service.Data["spec"], "publishNotReadyAddresses")
		conditions = object{"ready": published, "serving": p.ready, "terminating": p.terminating}
	}
	e := object{
		"addresses":  []any{p.ip},
		"conditions": conditions,
		"nodeName":   p.node,
		"targetRef":  object{"kind": "Pod", "namespace": service.Namespace, "name": p.name, "uid": p.uid},
	}
	if p.hostname != "" && p.subdomain == service.Name {
		e["hostname"] = p.hostname
	}
	return e
}
