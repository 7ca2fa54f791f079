// Package config turns the text of HAPTIC configs, libraries and Helm values into one merged, checked configuration
// in which every value keeps its place.
package config

import (
	"regexp"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/manifest"
)

// MainName is the name of the root that haproxyConfig describes.
const MainName = "haproxy.cfg"

// Config is a merged spec. Named entries are sorted by name. Nothing in it is changed after [Load].
type Config struct {
	// Main is haproxyConfig. It is nil only when Load reported an error.
	Main         *Root
	Maps         []*Root
	Files        []*Root
	Certificates []*Root
	K8sResources []*Root
	Snippets     []*Snippet

	Watches []*Watch
	// IgnoreFields is watchedResourcesIgnoreFields.
	IgnoreFields []Text

	// ExtraContext is never nil. Every number in it is a float64.
	ExtraContext map[string]any
	// TestContext is the base context of validation tests when testExtraContext is set, and otherwise nil:
	// the libraries' extraContext with testExtraContext on top.
	TestContext map[string]any
	Dataplane   Dataplane

	Tests []*Test
	// Global is the _global entry of validationTests. It is never nil.
	Global *Test

	// Incomplete says that a watch or a library is left out because of an error. Compiling the templates would
	// only report each use of it.
	Incomplete bool

	// HAProxyVersion is the version that the chart's values or extraContext name, if any.
	HAProxyVersion Text
	// Chart is empty unless the sources hold a ChartRun.
	Chart ChartValues
	// Untyped says that the config object has the UntypedAnnotation.
	Untyped bool
	// Offered holds the default certificate's Secret, where the chart rendered it beside the config.
	Offered []manifest.Object

	// Spec is the merged spec as written.
	Spec *manifest.Node
}

// Text is a string with its place. A string that was not given has a nil Node.
type Text struct {
	Value string
	Node  *manifest.Node
}

// Place is the range of the whole scalar.
func (t Text) Place() diag.Place { return t.Node.Place() }

// Span is the place of the bytes from start to end of Value. With end <= start it is a point.
func (t Text) Span(start, end int) diag.Place { return t.Node.Span(start, end) }

// RootKind says which field of the spec a root comes from.
type RootKind string

// The kinds of root, named as their fields are.
const (
	MainRoot        RootKind = "haproxyConfig"
	MapRoot         RootKind = "maps"
	FileRoot        RootKind = "files"
	CertificateRoot RootKind = "sslCertificates"
	K8sRoot         RootKind = "k8sResources"
)

// Root is a template that yields an output.
type Root struct {
	Kind RootKind
	Name string
	// Key is the entry's name in the user's text.
	Key            *manifest.Node
	Template       Text
	PostProcessors []PostProcessor
	// Ordered (maps) and ReloadOnPush (files) steer deployment only. Both default to true.
	Ordered, ReloadOnPush bool
}

// Roots returns every root in the order of rendering.
func (c *Config) Roots() []*Root {
	var roots []*Root
	if c.Main != nil {
		roots = append(roots, c.Main)
	}
	for _, group := range [][]*Root{c.Maps, c.Files, c.Certificates, c.K8sResources} {
		roots = append(roots, group...)
	}
	return roots
}

// The types of post-processor.
const (
	RegexReplace      = "regex_replace"
	TemplateProcessor = "template"
)

// PostProcessor is a checked step of postProcessing.
type PostProcessor struct {
	Type Text
	// Pattern and Replace belong to regex_replace.
	Pattern *regexp.Regexp
	Replace string
	// Source belongs to template.
	Source Text
}

// Snippet is an entry of templateSnippets.
type Snippet struct {
	Name     string
	Key      *manifest.Node
	Template Text
	// Requires lists watch keys, each of which exists.
	Requires []Text
	// FromChart says that the snippet is of one of HAPTIC's own libraries.
	FromChart bool
	// InPreset says that it stands in a preset, where the chart's snippets cannot be told from the user's.
	InPreset bool
	// Incremental is nil unless the snippet is a component.
	Incremental *Incremental
}

// Watch is an entry of watchedResources. Its shape is checked; its paths and selectors are still text.
type Watch struct {
	// Key names the store.
	Key Text
	// APIVersions holds apiVersions, or apiVersion alone. It is not empty.
	APIVersions   []Text
	Optional      bool
	Resources     Text
	IndexBy       []Text
	LabelSelector Text
	FieldSelector Text
	// Namespaces is nil for all of them.
	Namespaces []Text
	// NamespacesSetting has its default filled in.
	NamespacesSetting string
	IgnoreFields      []Text
	// OnDemand is `store: on-demand`.
	OnDemand                bool
	EnableValidationWebhook bool
	// DebounceInterval is as written: no string is an error.
	DebounceInterval Text
	// Node is the whole entry.
	Node *manifest.Node
}

// Dataplane holds the dataplane settings, with defaults filled in.
type Dataplane struct {
	MapsDir, SSLCertsDir, GeneralStorageDir, SecretsDir, ConfigFile string
	Port                                                            int
	// The intervals are as written, in the syntax of time.ParseDuration.
	MinDeploymentInterval, DriftPreventionInterval, DeploymentTimeout string
}

// Test is an entry of validationTests.
type Test struct {
	Name        string
	Key         *manifest.Node
	Description string
	Fixtures    []Fixtures
	Assertions  []Assertion
	HTTP        []HTTPResource
	// ExtraContext is the test's own. Every number in it is a float64.
	ExtraContext map[string]any
	// CurrentServers maps backend name to server name. It is nil when not given.
	CurrentServers map[string]map[string]Server
	// CurrentConfig is HAProxy text.
	CurrentConfig            Text
	CurrentFiles             map[string]string
	MinHAProxyVersion        string
	Requires                 []Text
	RequiresFields           []Text
	UseDeploymentWatchScopes bool
}

// Fixtures are the objects that a test puts in one store. The key is not checked: a wrong one fails the test.
type Fixtures struct {
	Key     Text
	Objects []manifest.Object
}

// HTTPResource is what a URL answers during a test.
type HTTPResource struct {
	URL, Content string
	Pending      bool
}

// Server is a server of the configuration that is taken to be deployed.
type Server struct {
	Address string
	// Port is 0 when there is none.
	Port int
}

// Assertion is a check of a test. Its type and patterns are not checked: a wrong one fails the assertion.
type Assertion struct {
	Type, Target, Pattern, Expected, JSONPath Text
	Patterns                                  []Text
	Description                               string
	Node                                      *manifest.Node
}

// Options say how to read the sources.
type Options struct {
	// Bare takes the last source as the text of the main template, and not as YAML.
	Bare bool
	// Namespace is the release namespace that Helm values are installed in. Empty means "default".
	Namespace string
	Limits    manifest.Limits
}

// Dump writes the merged spec as YAML.
func (c *Config) Dump() string { return manifest.Marshal(c.Plain()) }

// Plain returns the merged spec as data that gives the same config without the libraries. Like HAPTIC's, it has the
// last library's revision, and the libraries' extraContext in its testExtraContext.
func (c *Config) Plain() map[string]any {
	spec, _ := plain.Clone(c.Spec.Plain()).(map[string]any)
	if c.TestContext != nil {
		plain.Ensure(spec, "templatingSettings")["testExtraContext"] = c.TestContext
	}
	if refs := c.Spec.Get("libraryRefs").Elements(); len(refs) > 0 {
		spec["revision"] = refs[len(refs)-1].Get("revision").Plain()
	}
	return spec
}
