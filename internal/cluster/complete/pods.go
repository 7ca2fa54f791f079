package complete

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/cluster/store"
	"haplab/internal/input/manifest"
)

const (
	// nodes is the size of the cluster, and so the number of a DaemonSet's Pods.
	nodes = 2
	// maxReplicas is the most endpoints that an EndpointSlice can hold.
	maxReplicas = 1000
)

var nodeNames = [nodes]string{"node-1", "node-2"}

// A pod is a pasted Pod, or one replica of a workload, as an endpoint shows it.
type pod struct {
	// owner is the Pod or the workload. It is nil when there are no workloads at all.
	owner               *manifest.Content
	name, uid, node, ip string
	hostname, subdomain string
	ready, terminating  bool
}

// A workload is anything that a Service can select.
type workload struct {
	*manifest.Object
	labels object
	// pods is filled on first use.
	pods []pod
}

// label is one label in one namespace.
type label struct{ namespace, key, value string }

// IsWorkload reports whether an object is a Pod, or makes Pods that Services can select.
func IsWorkload(c *manifest.Content) bool { return template(c) != nil }

// template gives the Pod that an object is, or that it makes copies of.
func template(c *manifest.Content) object {
	switch typeOf(c) {
	case podType:
		return c.Data
	case deploymentType, statefulSetType, daemonSetType:
		return plain.At[object](c.Data, "spec", "template")
	}
	return nil
}

// indexWorkloads lists the workloads under each of their labels. A workload whose own Pods were pasted is left to those.
func indexWorkloads(objects []*manifest.Object) map[label][]*workload {
	owners := map[identity]bool{}
	for _, o := range objects {
		for _, ref := range mappings(o.Data["metadata"], "ownerReferences") {
			kind, name := plain.At[string](ref, "kind"), plain.At[string](ref, "name")
			if kind == "ReplicaSet" {
				kind, name = "Deployment", name[:max(strings.LastIndexByte(name, '-'), 0)]
			}
			owners[identity{typeName{"apps/v1", kind}, store.ID{Namespace: o.Namespace, Name: name}}] = true
		}
	}
	index := map[label][]*workload{}
	for _, o := range objects {
		if owners[identityOf(o.Content)] {
			continue
		}
		w := &workload{Object: o, labels: plain.At[object](template(o.Content), "metadata", "labels")}
		for key, value := range w.labels {
			if value, ok := value.(string); ok {
				at := label{o.Namespace, key, value}
				index[at] = append(index[at], w)
			}
		}
	}
	return index
}

// selected gives the workloads that have all of a selector's labels, by name.
func (c *controller) selected(namespace string, selector object) []*workload {
	var fewest []*workload
	for key := range selector {
		candidates := c.workloads[label{namespace, key, plain.At[string](selector, key)}]
		if len(candidates) == 0 {
			return nil
		}
		if fewest == nil || len(candidates) < len(fewest) {
			fewest = candidates
		}
	}
	c.work += len(fewest) * len(selector)
	matches := slices.DeleteFunc(slices.Clone(fewest), func(w *workload) bool {
		for key := range selector {
			if w.labels[key] != any(plain.At[string](selector, key)) {
				return true
			}
		}
		return false
	})
	slices.SortFunc(matches, func(a, b *workload) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind)) })
	return matches
}

// podsOf gives a workload's Pods, with their addresses.
func (c *controller) podsOf(w *workload) []pod {
	if w.pods != nil {
		return w.pods
	}
	replicas, counted := plain.At[object](w.Data, "spec")["replicas"].(int64)
	switch {
	case w.Kind == "Pod":
		w.pods = pastedPod(w.Content)
	case w.Kind == "DaemonSet":
		w.pods = madeUpPods(w.Content, w.Content, nodes)
	case !counted:
		w.pods = madeUpPods(w.Content, w.Content, 1)
	case replicas > maxReplicas:
		c.warn(diag.NoEndpoints, w.Object, []any{"spec", "replicas"}, "gets only %d endpoints, which is the most that one EndpointSlice holds", maxReplicas)
		fallthrough
	default:
		w.pods = madeUpPods(w.Content, w.Content, int(min(max(replicas, 0), maxReplicas)))
	}
	return c.addressed(w.Namespace, w.pods)
}

// addressed gives an address to each Pod that has none.
func (c *controller) addressed(namespace string, pods []pod) []pod {
	for i := range pods {
		if pods[i].ip == "" {
			pods[i].ip = address(podAddresses.take(c.podOwners, namespace+"/"+pods[i].name))
		}
	}
	return pods
}

// madeUpPods gives Pods that are named after an object.
func madeUpPods(owner, after *manifest.Content, count int) []pod {
	pods := make([]pod, count)
	for i := range pods {
		ordinal := strconv.Itoa(i)
		p := pod{owner: owner, name: after.Name + "-" + suffix(after.Kind, after.Name, ordinal), node: nodeNames[i%nodes], ready: true}
		if after.Kind == "StatefulSet" {
			p.name = after.Name + "-" + ordinal
			p.hostname, p.subdomain = p.name, plain.At[string](after.Data, "spec", "serviceName")
		}
		p.uid = uid("Pod", after.Namespace, p.name)
		pods[i] = p
	}
	return pods
}

// pastedPod takes a Pod without a status to be ready. One that has ended is no endpoint.
func pastedPod(c *manifest.Content) []pod {
	text := func(path ...any) string { return plain.At[string](c.Data, path...) }
	phase := text("status", "phase")
	if phase == "Succeeded" || phase == "Failed" {
		return nil
	}
	p := pod{
		owner: c, name: c.Name, uid: text("metadata", "uid"), node: cmp.Or(text("spec", "nodeName"), nodeNames[0]), ip: text("status", "podIP"),
		hostname: text("spec", "hostname"), subdomain: text("spec", "subdomain"),
		ready: phase == "" || phase == "Running", terminating: text("metadata", "deletionTimestamp") != "",
	}
	for _, condition := range mappings(c.Data, "status", "conditions") {
		if condition["type"] == "Ready" {
			p.ready = condition["status"] == "True" || condition["status"] == true
		}
	}
	return []pod{p}
}

// portOf gives the number that a Service's port leads to in the Pod, or 0 when no container has a port of that name.
func (p pod) portOf(port object) int64 {
	name, named := port["targetPort"].(string)
	switch {
	case !named:
		return plain.At[int64](port, "targetPort")
	case p.owner == nil:
		return plain.At[int64](port, "port")
	}
	for _, container := range containers(plain.At[object](template(p.owner), "spec")) {
		for _, declared := range mappings(container, "ports") {
			if declared["name"] == name && cmp.Or(plain.At[string](declared, "protocol"), "TCP") == plain.At[string](port, "protocol") {
				return plain.At[int64](declared, "containerPort")
			}
		}
	}
	return 0
}
