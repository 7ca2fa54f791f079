package complete

import (
	"encoding/base64"
	"maps"
	"strconv"
	"strings"
	"sync"

	"haplab/internal/base/plain"
)

// builtInDefaults has the defaults that depend on no other field, as path=value, with list levels left out.
// A value @name stands for the defaults under that name, which apply where the field is present.
var builtInDefaults = map[string]string{
	"Service":       "spec={} spec.type=ClusterIP spec.sessionAffinity=None spec.ports.protocol=TCP status={} status.loadBalancer={}",
	"Secret":        "type=Opaque",
	"Namespace":     "spec={} status={} status.phase=Active",
	"Endpoints":     "subsets.ports.protocol=TCP",
	"EndpointSlice": "ports.name= ports.protocol=TCP endpoints.conditions={}",
	"Ingress":       "spec={} status={} status.loadBalancer={}",
	"IngressClass":  "spec.parameters.scope=Cluster",
	"Pod":           "spec=@pod spec.enableServiceLinks=true",
	"Deployment": "spec=@workload spec.replicas=1 spec.progressDeadlineSeconds=600 " +
		"spec.strategy={} spec.strategy.type=RollingUpdate",
	"DaemonSet": "spec=@workload spec.updateStrategy={} spec.updateStrategy.type=RollingUpdate",
	"StatefulSet": "spec=@workload spec.replicas=1 spec.podManagementPolicy=OrderedReady spec.serviceName= " +
		"spec.updateStrategy={} spec.updateStrategy.type=RollingUpdate spec.persistentVolumeClaimRetentionPolicy={} " +
		"spec.persistentVolumeClaimRetentionPolicy.whenDeleted=Retain spec.persistentVolumeClaimRetentionPolicy.whenScaled=Retain",

	"@workload": "revisionHistoryLimit=10 template.spec=@pod",
	"@pod": "restartPolicy=Always dnsPolicy=ClusterFirst schedulerName=default-scheduler terminationGracePeriodSeconds=30 " +
		"securityContext={} containers=@container initContainers=@container volumes.secret.defaultMode=420 " +
		"volumes.configMap.defaultMode=420 volumes.projected.defaultMode=420 volumes.downwardAPI.defaultMode=420",
	"@container": "resources={} terminationMessagePath=/dev/termination-log terminationMessagePolicy=File ports.protocol=TCP " +
		"env.valueFrom.fieldRef.apiVersion=v1 livenessProbe=@probe readinessProbe=@probe startupProbe=@probe",
	"@probe": "timeoutSeconds=1 periodSeconds=10 successThreshold=1 failureThreshold=3 httpGet.path=/ httpGet.scheme=HTTP grpc.service=",
}

var (
	builtInRules map[string]*rule
	readBuiltIn  sync.Once
)

func readBuiltInRules() {
	rules := map[string]*rule{"": {}}
	for name, table := range builtInDefaults {
		rules[name] = &rule{builtIn: true}
		rules[name].read(table)
	}
	for _, r := range rules {
		r.keepEnvelope()
	}
	builtInRules = rules
}

// builtInRule gives, for a kind without defaults, the rule that leaves all but the metadata alone.
func builtInRule(kind string) *rule {
	readBuiltIn.Do(readBuiltInRules)
	if r := builtInRules[kind]; r != nil {
		return r
	}
	return builtInRules[""]
}

func (r *rule) read(table string) {
	for entry := range strings.FieldsSeq(table) {
		path, text, _ := strings.Cut(entry, "=")
		parent, field := r, r
		for name := range strings.SplitSeq(path, ".") {
			if parent = field; parent.fields[name] == nil {
				parent.add(name, &rule{builtIn: true})
			}
			field = parent.fields[name]
		}
		if strings.HasPrefix(text, "@") {
			field.read(builtInDefaults[text])
			continue
		}
		field.value = text
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			field.value = n
		} else if text == "true" {
			field.value = true
		} else if text == "{}" {
			field.value, field.fields = object{}, map[string]*rule{}
		}
		parent.defaults = append(parent.defaults, field)
	}
}

// fill gives a field a value unless it has one.
func fill(mapping object, name string, value any) {
	if old := mapping[name]; mapping != nil && (old == nil || old == "" || old == int64(0) || plain.Empty(old)) {
		mapping[name] = value
	}
}

// own replaces a mapping that may be shared with what was written by a copy, and gives that.
func own(parent object, name string) object {
	mapping := object{}
	maps.Copy(mapping, plain.At[object](parent, name))
	if parent != nil {
		parent[name] = mapping
	}
	return mapping
}

// mappings gives the items of a list that are mappings.
func mappings(data any, path ...any) []object {
	var found []object
	for _, item := range plain.At[[]any](data, path...) {
		if mapping, ok := item.(object); ok {
			found = append(found, mapping)
		}
	}
	return found
}

// finish adds the defaults of a built-in kind that depend on other fields. It writes only to mappings that a rule has copied.
func (a admission) finish(data object) {
	spec := plain.At[object](data, "spec")
	switch (typeName{a.written.APIVersion, a.written.Kind}) {
	case serviceType:
		finishService(spec, a.allotted)
	case secretType:
		foldStringData(data)
	case typeName{"v1", "Namespace"}:
		own(plain.At[object](data, "metadata"), "labels")["kubernetes.io/metadata.name"] = a.written.Name
		fill(spec, "finalizers", []any{"kubernetes"})
	case ingressType:
		if _, annotated := plain.Get(data, "metadata", "annotations", "kubernetes.io/ingress.class"); !annotated && a.ingressClass != "" {
			fill(spec, "ingressClassName", a.ingressClass)
		}
	case podType:
		finishPod(spec)
		requestLimits(spec)
	case deploymentType:
		finishWorkload(spec, "strategy", object{"maxSurge": "25%", "maxUnavailable": "25%"})
	case daemonSetType:
		finishWorkload(spec, "updateStrategy", object{"maxSurge": int64(0), "maxUnavailable": int64(1)})
	case statefulSetType:
		finishWorkload(spec, "updateStrategy", object{"partition": int64(0)})
	}
}

func foldStringData(secret object) {
	if texts := plain.At[object](secret, "stringData"); len(texts) > 0 {
		data := own(secret, "data")
		for key, value := range texts {
			data[key] = value // A value that is no string has its warning, and a server would refuse it.
			if text, ok := value.(string); ok || value == nil {
				data[key] = base64.StdEncoding.EncodeToString([]byte(text))
			}
		}
	}
	delete(secret, "stringData")
}

func finishWorkload(spec object, strategyField string, rolling object) {
	if strategy := plain.At[object](spec, strategyField); strategy["type"] == "RollingUpdate" {
		maps.Copy(rolling, plain.At[object](strategy, "rollingUpdate"))
		strategy["rollingUpdate"] = rolling
	}
	finishPod(plain.At[object](spec, "template", "spec"))
}

func containers(podSpec object) []object {
	return append(mappings(podSpec, "containers"), mappings(podSpec, "initContainers")...)
}

func finishPod(spec object) {
	if account := spec["serviceAccountName"]; account != nil {
		spec["serviceAccount"] = account
	}
	for _, volume := range mappings(spec, "volumes") {
		if len(volume) == 1 {
			fill(volume, "emptyDir", object{})
		}
	}
	for _, container := range containers(spec) {
		image, _, pinned := strings.Cut(plain.At[string](container, "image"), "@")
		_, tag, tagged := strings.Cut(image[strings.LastIndexByte(image, '/')+1:], ":")
		if tag == "latest" || !tagged && !pinned {
			fill(container, "imagePullPolicy", "Always")
		} else {
			fill(container, "imagePullPolicy", "IfNotPresent")
		}
	}
}

// requestLimits makes a container request what it is limited to, unless it says otherwise.
func requestLimits(spec object) {
	for _, container := range containers(spec) {
		resources := plain.At[object](container, "resources")
		if limits := plain.At[object](resources, "limits"); len(limits) > 0 {
			resources["requests"] = plain.MergePatch(limits, plain.At[object](resources, "requests"))
		}
	}
}
