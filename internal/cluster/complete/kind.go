package complete

import (
	"reflect"
	"slices"
	"strings"

	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
	"haplab/schemas"
)

const gatewayGroup = "gateway.networking.k8s.io"

// typeName is an API version and a kind.
type typeName struct{ apiVersion, kind string }

// A kind says how the objects of one type are stored.
type kind struct {
	// rule is that of the version written. It is never nil.
	rule                   *rule
	namespaced, generation bool
	// bundled says that the schema is not among the user's, so that no other check speaks of it.
	bundled bool
	// versions lists those in which watches read the objects. The first is the written one, unless no watch reads that.
	versions []version
	// stranded is a version that a watch reads and the objects cannot be converted to.
	stranded string
}

type version struct {
	name string
	rule *rule
}

func (k *kind) equal(other *kind) bool {
	return k.rule == other.rule && k.namespaced == other.namespaced && k.bundled == other.bundled &&
		k.stranded == other.stranded && slices.Equal(k.versions, other.versions)
}

// withGeneration lists the built-in kinds that count their generations. Every custom resource does.
const withGeneration = " CronJob CustomResourceDefinition DaemonSet Deployment EndpointSlice Ingress IngressClass Job " +
	"MutatingWebhookConfiguration NetworkPolicy Pod PodDisruptionBudget ReplicaSet StatefulSet ValidatingWebhookConfiguration "

func (s *server) kindOf(name typeName) *kind {
	if k := s.kinds[name]; k != nil {
		return k
	}
	written, group := s.schemaOf(name), schema.Group(name.apiVersion)
	k := &kind{
		rule:       s.ruleOf(name, written),
		namespaced: !watch.IsClusterScoped(name.apiVersion, schema.PluralOf(name.kind)),
		generation: !schema.IsBuiltIn(group) || strings.Contains(withGeneration, " "+name.kind+" "),
		bundled:    written != s.Schemas.ForKind(name.apiVersion, name.kind),
	}
	if written != nil && written.Scope != "" {
		k.namespaced = written.Scope != "Cluster"
	}
	for _, w := range s.Watches {
		if schema.Group(w.APIVersion) != group || !w.HasKind(name.kind) ||
			slices.ContainsFunc(k.versions, func(v version) bool { return v.name == w.APIVersion }) {
			continue
		}
		read := typeName{w.APIVersion, name.kind}
		switch target := s.schemaOf(read); {
		case read == name:
			k.versions = slices.Insert(k.versions, 0, version{name.apiVersion, k.rule})
		case written != nil && target != nil && !schema.IsBuiltIn(group) && (written.Convertible || group == gatewayGroup):
			k.versions = append(k.versions, version{read.apiVersion, s.ruleOf(read, target)})
		default:
			k.stranded = w.APIVersion
		}
	}
	if k.versions == nil {
		if workload := group == "apps"; workload && !s.WatchesMayChange {
			// No template can see its defaults, which are the larger part of the work.
			k.rule = builtInRule("")
		}
		k.versions = []version{{name.apiVersion, k.rule}}
	}
	s.kinds[name] = k
	return k
}

// schemaOf falls back on the bundled Gateway API, so that its defaults do not depend on whether watches are typed.
func (s *server) schemaOf(name typeName) *schema.Schema {
	if own := s.Schemas.ForKind(name.apiVersion, name.kind); own != nil || schema.Group(name.apiVersion) != gatewayGroup {
		return own
	}
	for _, own := range s.Schemas.All() {
		if own.Convertible && own.Kind == name.kind && schema.Group(own.APIVersion) == gatewayGroup {
			return nil // The user's definition does not serve this version.
		}
	}
	file := schema.PluralOf(name.kind) + "." + gatewayGroup + ".json"
	return s.memos.bundled.get(file, func() *schema.Set {
		text, _ := schemas.Gateway.ReadFile(file) // An unknown kind has no file, and so no schema.
		set, _ := new(schema.Loader).Load([]manifest.Source{{Name: file, Text: string(text)}}, nil)
		return set
	}).ForKind(name.apiVersion, name.kind)
}

func (s *server) ruleOf(name typeName, of *schema.Schema) *rule {
	if schema.IsBuiltIn(schema.Group(name.apiVersion)) {
		return builtInRule(name.kind)
	}
	if of == nil {
		return builtInRule("")
	}
	// Plain data never changes, so one map is one schema.
	return s.memos.rules.get(reflect.ValueOf(of.Root).UnsafePointer(), func() *rule { return rootRule(of.Root) })
}
