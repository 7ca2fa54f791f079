// Package schema reads OpenAPI schemas of Kubernetes types, derives the types that templates see,
// and converts stored objects to values of those types.
package schema

import (
	"cmp"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/input/manifest"
)

// Schema describes one kind at one version.
type Schema struct {
	// APIVersion is "v1" or "group/version".
	APIVersion string
	Kind       string
	// Plural is empty for a bare schema, which is matched by its kind.
	Plural string
	// Scope is "Namespaced", "Cluster", or empty when the source does not say.
	Scope string
	// Convertible says that a CustomResourceDefinition converts between its versions by changing apiVersion alone.
	Convertible bool
	// Root is the OpenAPI v3 schema of the whole object.
	Root map[string]any

	document manifest.Object
}

// Place is where the schema's document begins.
func (s *Schema) Place() diag.Place { return s.document.Place() }

// name is that of the type's CustomResourceDefinition.
func (s *Schema) name() string {
	return strings.TrimSuffix(cmp.Or(s.Plural, PluralOf(s.Kind))+"."+Group(s.APIVersion), ".")
}

// Describes reports whether the schema is of the type with this plural, at any version.
func (s *Schema) Describes(plural string) bool {
	if s.Plural != "" {
		return s.Plural == plural
	}
	return IsPluralOf(plural, s.Kind)
}

// Set is the schemas that stand in for a cluster's API discovery. A nil Set is empty.
type Set struct {
	// Directory says that a schema directory supplied schemas, so a type that the set lacks is not served.
	Directory bool

	// schemas has each version and kind once. Later ones win.
	schemas []*Schema
	byKind  map[[2]string]*Schema
	loader  *Loader
}

// All returns the schemas in the order read.
func (s *Set) All() []*Schema {
	if s == nil {
		return nil
	}
	return s.schemas
}

// Find returns the schema of a plural at a version, or nil.
func (s *Set) Find(apiVersion, plural string) *Schema {
	for _, schema := range slices.Backward(s.All()) {
		if schema.APIVersion == apiVersion && schema.Describes(plural) {
			return schema
		}
	}
	return nil
}

// ForKind returns the schema of a kind at a version, or nil.
func (s *Set) ForKind(apiVersion, kind string) *Schema {
	if s == nil {
		return nil
	}
	return s.byKind[[2]string{apiVersion, kind}]
}

// Versions lists the API versions at which the set has a plural in one of groups.
func (s *Set) Versions(plural string, groups ...string) []string {
	var versions []string
	for _, schema := range s.All() {
		meant := func(group string) bool { return MeansGroup(group, Group(schema.APIVersion)) }
		if schema.Describes(plural) && slices.ContainsFunc(groups, meant) {
			versions = append(versions, schema.APIVersion)
		}
	}
	return versions
}

// Group returns the group of an API version, which is empty for the core group.
func Group(apiVersion string) string {
	return apiVersion[:max(strings.LastIndexByte(apiVersion, '/'), 0)]
}

// builtInGroups lists, without their ending, the groups of Kubernetes itself that end in .k8s.io.
const builtInGroups = " admissionregistration apiextensions apiregistration certificates coordination discovery events flowcontrol.apiserver " +
	"networking node rbac.authorization resource scheduling storage "

// IsBuiltIn reports whether a group is served by the API server's own code, and not by CustomResourceDefinitions.
func IsBuiltIn(group string) bool {
	stem, cut := strings.CutSuffix(group, ".k8s.io")
	return !strings.Contains(group, ".") || cut && strings.Contains(builtInGroups, " "+stem+" ")
}

// MeansGroup reports whether a type written with one group is the type of that name in another: the groups are the same, or
// differ by a typo, or the type has moved within Kubernetes, as from extensions. Istio's Gateway is not the Gateway API's.
func MeansGroup(written, group string) bool {
	if !strings.Contains(written, ".") {
		return !strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io")
	}
	return written == group || spell.Nearest(written, []string{group}) != "" && spell.Distance(written, group) <= 1
}

// IsPluralOf reports whether plural can be the resource name of kind, by the rules of English that Kubernetes uses.
// Hyphens in the plural do not count.
func IsPluralOf(plural, kind string) bool {
	plural = strings.ReplaceAll(plural, "-", "")
	n := len(kind)
	if n == 0 || len(plural) < n || !strings.EqualFold(plural[:n-1], kind[:n-1]) || plural != strings.ToLower(plural) {
		return false
	}
	if strings.EqualFold(plural[n-1:n], kind[n-1:]) {
		return plural[n:] == "" || plural[n:] == "s" || plural[n:] == "es"
	}
	return strings.EqualFold(kind[n-1:], "y") && plural[n-1:] == "ies"
}

// PluralOf guesses the resource name of a kind.
func PluralOf(kind string) string {
	name := strings.ToLower(kind)
	endsIn := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
	}
	switch {
	case name == "endpoints":
		return name
	case endsIn("s", "x", "ch", "sh"):
		return name + "es"
	case endsIn("y") && !endsIn("ay", "ey", "oy"):
		return name[:len(name)-1] + "ies"
	}
	return name + "s"
}
