package chart

import (
	"encoding/base64"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/Masterminds/semver/v3"
	"github.com/gobwas/glob"

	"haplab/internal/base/plain"
)

// This file holds what a template finds in its dot. The exported names are those that templates call.

// valuesObject is .Values. As in Helm it has a type of its own, which Sprig's dig refuses.
type valuesObject plain.Map

func (v valuesObject) AsMap() plain.Map { return v }

// filesObject is .Files.
type filesObject map[string][]byte

func newFilesObject(files Files) filesObject {
	object := make(filesObject, len(files))
	for name, text := range files {
		object[name] = []byte(text)
	}
	return object
}

func (f filesObject) Get(name string) string { return string(f[name]) }

func (f filesObject) GetBytes(name string) []byte { return append([]byte{}, f[name]...) }

func (f filesObject) Lines(name string) []string {
	if len(f[name]) == 0 {
		return []string{}
	}
	return strings.Split(strings.TrimSuffix(f.Get(name), "\n"), "\n")
}

// mostWildcards bounds the backtracking of a match.
const mostWildcards = 6

func (f filesObject) Glob(pattern string) (filesObject, error) {
	if strings.Count(strings.ReplaceAll(pattern, "**", "*"), "*") > mostWildcards || len(pattern) > 256 {
		return nil, fmt.Errorf("a pattern may have at most %d wildcards and 256 characters", mostWildcards)
	}
	matcher, err := glob.Compile(pattern, '/')
	matched := filesObject{}
	for name, content := range f {
		// Helm takes a broken pattern for one that matches everything.
		if err != nil || matcher.Match(name) {
			matched[name] = content
		}
	}
	return matched, nil
}

func (f filesObject) AsConfig() string {
	return f.byBaseName(func(content []byte) string { return string(content) })
}

func (f filesObject) AsSecrets() string { return f.byBaseName(base64.StdEncoding.EncodeToString) }

func (f filesObject) byBaseName(encode func([]byte) string) string {
	entries := plain.Map{}
	for _, name := range plain.Keys(f) {
		entries[path.Base(name)] = encode(f[name])
	}
	text, _ := toYAML(entries) // Strings can always be written.
	return text
}

// slowMethods are the steps that the methods of .Files cost, beyond their results.
var slowMethods = map[string]int{"Glob": 2000, "AsConfig": 50_000, "AsSecrets": 50_000}

// chartObject is .Chart.
func (c *Chart) chartObject() plain.Map {
	maintainers, dependencies := []any{}, []any{}
	for _, m := range c.Maintainers {
		maintainers = append(maintainers, plain.Map{"Name": m.Name, "Email": m.Email, "URL": m.URL})
	}
	for _, d := range c.Dependencies {
		dependencies = append(dependencies, plain.Map{
			"Name": d.Name, "Version": d.Version, "Repository": d.Repository, "Condition": d.Condition, "Alias": d.Alias,
			"Tags": anyList(d.Tags), "Enabled": true, "ImportValues": append([]any{}, plain.Clone(d.ImportValues)...),
		})
	}
	return plain.Map{
		"APIVersion": c.APIVersion, "Name": c.Name, "Version": c.Version, "AppVersion": c.AppVersion, "KubeVersion": c.KubeVersion,
		"Type": c.Type, "Description": c.Description, "Home": c.Home, "Icon": c.Icon, "Condition": c.Condition, "Tags": c.Tags,
		"Deprecated": c.Deprecated, "Sources": anyList(c.Sources), "Keywords": anyList(c.Keywords), "Annotations": c.Annotations,
		"Maintainers": maintainers, "Dependencies": dependencies, "IsRoot": c.dir == "",
	}
}

func anyList(texts []string) []any {
	list := make([]any, len(texts))
	for i, text := range texts {
		list[i] = text
	}
	return list
}

// capabilities is .Capabilities.
type capabilities struct {
	KubeVersion kubeVersion
	APIVersions apiVersions
	HelmVersion struct{ Version, GitCommit, GitTreeState, GoVersion string }
}

type kubeVersion struct{ Version, Major, Minor string }

func (v kubeVersion) String() string     { return v.Version }
func (v kubeVersion) GitVersion() string { return v.Version }

type apiVersions []string

func (v apiVersions) Has(version string) bool { return slices.Contains(v, version) }

// What Helm 4.2 assumes without a cluster.
const (
	helmVersion = "v4.2.0"
	// DefaultKubeVersion is .Capabilities.KubeVersion when none is chosen.
	DefaultKubeVersion = "v1.36.0"
	builtInGroups      = `admissionregistration.k8s.io:v1,v1alpha1,v1beta1 internal.apiserver.k8s.io:v1alpha1 apps:v1,v1beta1,v1beta2
		authentication.k8s.io:v1,v1alpha1,v1beta1 authorization.k8s.io:v1,v1beta1 autoscaling:v1,v2 batch:v1,v1beta1
		certificates.k8s.io:v1,v1beta1,v1alpha1 coordination.k8s.io:v1alpha2,v1beta1,v1 discovery.k8s.io:v1,v1beta1
		events.k8s.io:v1,v1beta1 extensions:v1beta1 flowcontrol.apiserver.k8s.io:v1,v1beta1,v1beta2,v1beta3
		networking.k8s.io:v1,v1beta1 node.k8s.io:v1,v1alpha1,v1beta1 policy:v1,v1beta1 rbac.authorization.k8s.io:v1,v1beta1,v1alpha1
		resource.k8s.io:v1,v1beta2,v1beta1,v1alpha3 scheduling.k8s.io:v1alpha2,v1beta1,v1 storage.k8s.io:v1beta1,v1,v1alpha1
		storagemigration.k8s.io:v1beta1 apiextensions.k8s.io:v1beta1,v1`
)

func newCapabilities(kube string, added []string) (*capabilities, error) {
	parsed, err := semver.NewVersion(kube)
	if err != nil {
		return nil, fmt.Errorf("the Kubernetes version %q is not one such as 1.36.0", kube)
	}
	c := &capabilities{APIVersions: apiVersions{"v1"}}
	c.KubeVersion = kubeVersion{"v" + strings.TrimPrefix(kube, "v"), strconv.FormatUint(parsed.Major(), 10), strconv.FormatUint(parsed.Minor(), 10)}
	c.HelmVersion.Version = helmVersion
	for entry := range strings.FieldsSeq(builtInGroups) {
		group, versions, _ := strings.Cut(entry, ":")
		for version := range strings.SplitSeq(versions, ",") {
			c.APIVersions = append(c.APIVersions, group+"/"+version)
		}
	}
	for _, list := range added {
		c.APIVersions = append(c.APIVersions, strings.Split(list, ",")...)
	}
	return c, nil
}
