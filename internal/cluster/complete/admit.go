package complete

import (
	"cmp"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/manifest"
)

// The types that get more than defaults.
var (
	serviceType      = typeName{"v1", "Service"}
	secretType       = typeName{"v1", "Secret"}
	podType          = typeName{"v1", "Pod"}
	sliceType        = typeName{"discovery.k8s.io/v1", "EndpointSlice"}
	ingressType      = typeName{"networking.k8s.io/v1", "Ingress"}
	ingressClassType = typeName{"networking.k8s.io/v1", "IngressClass"}
	deploymentType   = typeName{"apps/v1", "Deployment"}
	daemonSetType    = typeName{"apps/v1", "DaemonSet"}
	statefulSetType  = typeName{"apps/v1", "StatefulSet"}
)

func typeOf(c *manifest.Content) typeName { return typeName{c.APIVersion, c.Kind} }

// epoch is the creation time before the first that is made up, unless a pasted one is later.
const epoch = "2026-01-01T00:00:00Z"

// An admission is all that the stored form of an object depends on.
type admission struct {
	written    *manifest.Content
	rule       *rule
	version    version
	generation bool
	// namespace is empty for a cluster-scoped object.
	namespace string
	// created is zero when the object has a creation time.
	created      int64
	ingressClass string
	allotted     allotment
}

type admitted struct {
	admission
	content *manifest.Content
	tally
}

func isComplete(o *manifest.Object) bool { return o.Key == "" && o.APIVersion != "" && o.Kind != "" }

func creationTime(c *manifest.Content) string {
	return plain.At[string](c.Data["metadata"], "creationTimestamp")
}

// admitAll gives the objects as an API server would store them.
func (s *server) admitAll(written []manifest.Object) []manifest.Object {
	latest := epoch
	for i := range written {
		latest = max(latest, creationTime(written[i].Content))
		if typeOf(written[i].Content) == serviceType {
			s.reserve(written[i].Content)
		}
	}
	start, err := time.Parse(time.RFC3339, latest)
	if err != nil {
		start, _ = time.Parse(time.RFC3339, epoch)
	}
	s.clock, s.ingressClass = start.Unix(), defaultIngressClass(written)

	objects := append(make([]manifest.Object, 0, len(written)+len(written)/2), written...)
	added := 0
	for i := range objects {
		o := &objects[i]
		if !isComplete(o) {
			continue
		}
		k, a := s.kindOf(typeOf(o.Content)), s.admission(o.Content)
		stored, _ := s.memos.admitted.find(o.Content)
		if stored == nil || stored.admission != a {
			stored = a.store()
		}
		s.memos.admitted.used[o.Content] = stored
		if added += stored.added; added > maxDefaulted {
			s.problems.Errorf(diag.Resources, o.Place(), "the defaults of the schemas pass the limit of %d MiB here", maxDefaulted>>20)
			break
		}
		o.Content = stored.content
		if k.stranded != "" {
			s.warn(diag.NotCompleted, o, []any{"apiVersion"}, "is left out of the watch of %s: it is written in %s, "+
				"and only versions that one definition serves without a conversion webhook are converted", k.stranded, o.APIVersion)
		}
		if k.bundled && stored.pruned != "" {
			s.warn(diag.NotCompleted, o, nil, "loses the field %q, which the Gateway API does not have there", stored.pruned)
		}
	}
	return objects
}

func (s *server) admission(written *manifest.Content) admission {
	k := s.kindOf(typeOf(written))
	a := admission{written: written, rule: k.rule, version: k.versions[0], generation: k.generation}
	if k.namespaced {
		a.namespace = cmp.Or(written.Namespace, s.Namespace)
	}
	if creationTime(written) == "" {
		s.clock++
		a.created = s.clock
	}
	switch typeOf(written) {
	case ingressType:
		a.ingressClass = s.ingressClass
	case serviceType:
		a.allotted = s.allot(written)
	}
	return a
}

func (a admission) store() *admitted {
	var t tally
	data := a.rule.applyToMapping(a.written.Data, &t)
	if a.version.name != a.written.APIVersion {
		data = a.version.convert(data, &t)
	}
	if metadata := plain.At[object](data, "metadata"); metadata != nil {
		if a.namespace == "" {
			delete(metadata, "namespace")
		}
		stamp(metadata, a.written.Kind, a.namespace, a.generation)
		if a.created != 0 {
			metadata["creationTimestamp"] = time.Unix(a.created, 0).UTC().Format(time.RFC3339)
		}
	}
	if a.rule != builtInRule("") {
		a.finish(data)
	}
	return &admitted{a, manifest.NewContent(data), t}
}

func (v version) convert(data object, t *tally) object {
	data = v.rule.applyToMapping(data, t)
	data["apiVersion"] = v.name
	return data
}

// stamp gives metadata what a server gives every object, but for the time.
func stamp(metadata object, kind, namespace string, generation bool) {
	if namespace != "" {
		fill(metadata, "namespace", namespace)
	}
	if prefix := plain.At[string](metadata, "generateName"); prefix != "" {
		fill(metadata, "name", prefix+suffix(kind, namespace, prefix))
	}
	fill(metadata, "uid", uid(kind, namespace, plain.At[string](metadata, "name")))
	if generation {
		fill(metadata, "generation", int64(1))
	}
}

// defaultIngressClass gives the newest class that is marked as the default. Of two that are as old, the first by name wins.
func defaultIngressClass(objects []manifest.Object) string {
	var name, newest string
	for i := range objects {
		o := &objects[i]
		if typeOf(o.Content) != ingressClassType ||
			plain.At[string](o.Data, "metadata", "annotations", "ingressclass.kubernetes.io/is-default-class") != "true" {
			continue
		}
		// A time that is yet to be made up is later than all before it.
		const unstamped = "~"
		if created := cmp.Or(creationTime(o.Content), unstamped); created == unstamped || created > newest || created == newest && o.Name < name {
			name, newest = o.Name, created
		}
	}
	return name
}

// draw gives a number that depends on the words alone. It is FNV-1a, stirred so that similar names lie far apart.
func draw(words ...string) uint64 {
	const prime = 1099511628211
	n := uint64(14695981039346656037)
	for _, word := range words {
		for i := range len(word) {
			n = (n ^ uint64(word[i])) * prime
		}
		n *= prime
	}
	n *= 0x9e3779b97f4a7c15
	return n ^ n>>32
}

func uid(kind, namespace, name string) string {
	text := []byte("xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx")
	halves := [2]uint64{draw(kind, namespace, name), draw(name, namespace, kind)}
	for i := range text {
		if text[i] == 'x' {
			text[i] = "0123456789abcdef"[halves[i/18]&15]
			halves[i/18] >>= 4
		}
	}
	return string(text)
}

// suffix gives five letters, such as a server appends to a generated name.
func suffix(words ...string) string {
	const alphabet = "bcdfghjklmnpqrstvwxz2456789"
	letters, n := make([]byte, 5), draw(words...)
	for i := range letters {
		letters[i] = alphabet[n%uint64(len(alphabet))]
		n /= uint64(len(alphabet))
	}
	return string(letters)
}
