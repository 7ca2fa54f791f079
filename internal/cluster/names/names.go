// Package names checks the names, labels and annotation keys of an object as an API server does.
package names

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"haplab/internal/base/plain"
	"haplab/internal/cluster/schema"
	"haplab/internal/input/manifest"
)

// A Fault is a name, label or annotation that an API server refuses, whatever the schema says.
type Fault struct {
	Path []any
	// IsKey says that the last key of Path is at fault, and not its value.
	IsKey   bool
	Problem string
	// Right is a spelling that would pass, if one is obvious.
	Right string
}

// A nameRule is what a kind of name must look like.
type nameRule struct {
	check func(string) []string
	wants string
}

var (
	subdomain   = nameRule{content.IsDNS1123Subdomain, "at most 253 lower-case letters, digits, - and ., with a letter or digit at each end"}
	dnsLabel    = nameRule{content.IsDNS1123Label, "at most 63 lower-case letters, digits and -, with a letter or digit at each end"}
	serviceName = nameRule{isServiceName, "at most 63 lower-case letters, digits and -, beginning with a letter and not ending in -"}
	labelKey    = nameRule{content.IsLabelKey, "an optional domain and /, then " + labelText}
	// An annotation's domain may have capitals.
	annotationKey = nameRule{func(key string) []string { return content.IsLabelKey(strings.ToLower(key)) }, labelKey.wants}
	labelValue    = nameRule{content.IsLabelValue, labelText}
)

const mostFaults = 100

const labelText = "at most 63 letters, digits, -, _ and ., with a letter or digit at each end"

func subdomainOf(longest int) nameRule {
	check := func(name string) []string {
		if len(name) > longest {
			return []string{"too long"}
		}
		return subdomain.check(name)
	}
	return nameRule{check, strings.Replace(subdomain.wants, "253", strconv.Itoa(longest), 1)}
}

func isServiceName(name string) []string {
	if name != "" && name[0] <= '9' {
		return []string{"no letter first"}
	}
	return content.IsDNS1123Label(name)
}

// nameRuleOf reports false for the built-in kinds with rules of their own, such as a ClusterRole.
func nameRuleOf(c *manifest.Content) (nameRule, bool) {
	group := schema.Group(c.APIVersion)
	switch {
	case group == "" && c.Kind == "Service":
		return serviceName, true
	case group == "" && c.Kind == "Namespace", group == "apps" && c.Kind == "StatefulSet":
		return dnsLabel, true
	case group == "batch" && c.Kind == "Job":
		return subdomainOf(63), true // It becomes a label of the Job's pods.
	case group == "batch" && c.Kind == "CronJob":
		return subdomainOf(52), true // Its Jobs add a time to it.
	case c.Kind == "" || c.Kind == "Event" || c.Kind == "IPAddress":
		return nameRule{}, false
	}
	return subdomain, !schema.IsBuiltIn(group) || slices.Contains([]string{"", "apps", "autoscaling", "batch", "discovery.k8s.io", "networking.k8s.io"}, group)
}

// Check checks an object's metadata. needsName is false for what may be no Kubernetes object, such as a Kustomization.
func Check(c *manifest.Content, needsName bool) []Fault {
	var found []Fault
	check := func(rule nameRule, what, text string, isKey bool, path ...any) {
		if len(found) > mostFaults || len(rule.check(text)) == 0 {
			return
		}
		bad := Fault{Path: path, IsKey: isKey, Problem: fmt.Sprintf("an API server refuses the %s %.80q: it wants %s", what, text, rule.wants)}
		if right := strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(text)); len(rule.check(right)) == 0 {
			bad.Right = right
		}
		found = append(found, bad)
	}
	metadata := plain.At[plain.Map](c.Data, "metadata")
	if rule, known := nameRuleOf(c); known && c.Name != "" {
		check(rule, "name", c.Name, false, "metadata", "name")
	}
	if needsName && c.Name == "" && (metadata["name"] == nil || metadata["name"] == "") && metadata["generateName"] == nil {
		found = append(found, Fault{Path: []any{"metadata"}, Problem: "an API server refuses an object without metadata.name"})
	}
	if c.Namespace != "" {
		check(dnsLabel, "namespace", c.Namespace, false, "metadata", "namespace")
	}
	labels := plain.At[plain.Map](metadata, "labels")
	for _, key := range plain.Keys(labels) {
		check(labelKey, "label key", key, true, "metadata", "labels", key)
		check(labelValue, "label value", plain.At[string](labels, key), false, "metadata", "labels", key)
	}
	for _, key := range plain.Keys(plain.At[plain.Map](metadata, "annotations")) {
		check(annotationKey, "annotation key", key, true, "metadata", "annotations", key)
	}
	return found
}
