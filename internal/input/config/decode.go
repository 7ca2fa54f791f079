package config

import (
	"cmp"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/cost"
	"haplab/internal/base/diag"
	"haplab/internal/base/sorting"
	"haplab/internal/input/manifest"
)

func textOf(n *manifest.Node) Text {
	if !n.Is(manifest.String) {
		return Text{}
	}
	return Text{n.Text, n}
}

func textsOf(list *manifest.Node) []Text {
	var texts []Text
	for _, item := range list.Elements() {
		texts = append(texts, textOf(item))
	}
	return texts
}

func flag(n *manifest.Node, otherwise bool) bool {
	if value, ok := n.Plain().(bool); ok {
		return value
	}
	return otherwise
}

func number(n *manifest.Node) int {
	value, _ := n.Plain().(int64)
	return int(value)
}

func byName(mapping *manifest.Node) []manifest.Pair {
	return sorting.Stable(slices.Clone(mapping.Entries()), func(a, b manifest.Pair) int {
		return strings.Compare(a.Key.Text, b.Key.Text)
	})
}

// decode checks a merged spec and gives it its typed form.
func (l *loader) decode(merged, libraryContext *manifest.Node) *Config {
	if merged == nil {
		merged = merged.With(nil)
	}
	spec := l.conform(manifest.Pair{Value: merged}, SpecField(), "", false)
	c := &Config{Spec: merged, IgnoreFields: textsOf(spec.Get("watchedResourcesIgnoreFields")), Dataplane: dataplane(spec.Get("dataplane"))}

	var watchKeys []string
	for _, pair := range byName(merged.Get("watchedResources")) {
		watchKeys = append(watchKeys, pair.Key.Text)
	}
	for _, pair := range byName(spec.Get("watchedResources")) {
		if w := l.watch(pair); w != nil {
			c.Watches = append(c.Watches, w)
		}
	}
	c.Incomplete = l.missingLibrary || len(c.Watches) < len(spec.Get("watchedResources").Entries())
	l.decodeRoots(c, spec, merged)
	for _, pair := range byName(spec.Get("templateSnippets")) {
		c.Snippets = append(c.Snippets, l.snippet(pair, watchKeys))
	}
	l.checkGroups(c.Snippets)
	l.decodeSettings(c, spec.Get("templatingSettings"), libraryContext)
	c.Global = &Test{Name: globalName}
	for _, pair := range byName(spec.Get("validationTests")) {
		if test := l.test(pair, watchKeys); test.Name == globalName {
			c.Global = test
		} else {
			c.Tests = append(c.Tests, test)
		}
	}
	return c
}

func (l *loader) decodeRoots(c *Config, spec, merged *manifest.Node) {
	main := spec.Pair(string(MainRoot))
	written := merged.Pair(string(MainRoot))
	switch {
	case main.Value.Get("template").Str() != "":
		c.Main = l.root(MainRoot, MainName, main, string(MainRoot))
	case l.unreadable || l.flawed[main.Value] || main.Value == nil && !written.Value.IsNull():
	case l.options.Bare:
		l.errorf(l.start, "the template is empty")
	case l.given.Merged != nil && written.Key == nil:
		l.errorf(l.given.Merged.Place(), "haproxyConfig.template is required: these Helm values have none, so give the chart with them (--chart)")
	default:
		l.errorf(written.Key.Place(), "haproxyConfig.template is required, and must not be empty")
	}
	roots := func(kind RootKind) (group []*Root) {
		for _, pair := range byName(spec.Get(string(kind))) {
			group = append(group, l.root(kind, pair.Key.Text, pair, join(string(kind), pair.Key.Text)))
		}
		return group
	}
	c.Maps, c.Files, c.Certificates, c.K8sResources = roots(MapRoot), roots(FileRoot), roots(CertificateRoot), roots(K8sRoot)
}

func (l *loader) root(kind RootKind, name string, entry manifest.Pair, path string) *Root {
	n := entry.Value
	l.refuseReservedName(name, entry.Key)
	root := &Root{
		Kind: kind, Name: name, Key: entry.Key, Template: l.template(entry, path),
		Ordered: flag(n.Get("ordered"), true), ReloadOnPush: flag(n.Get("reloadOnPush"), true),
	}
	for i, step := range n.Get("postProcessing").Elements() {
		if l.flawed[step] {
			continue
		}
		if processor, ok := l.postProcessor(step, path+".postProcessing["+strconv.Itoa(i)+"]"); ok {
			root.PostProcessors = append(root.PostProcessors, processor)
		}
	}
	return root
}

func (l *loader) template(entry manifest.Pair, path string) Text {
	n := entry.Value.Get("template")
	if n == nil {
		if !l.flawed[entry.Value] && !l.unreadable {
			l.warnf(entry.Key.Place(), "%s has no template, so it is empty", path).Coded(diag.EmptyTemplate)
		}
		n = entry.Key.Derive("")
	}
	return textOf(n)
}

// canCompile charges a pattern to what all of a config may cost.
func (l *loader) canCompile(pattern string) bool {
	const limit = 50_000_000
	if l.patternSteps += 2 * cost.ParseRegexp(pattern); l.patternSteps > limit {
		return false
	}
	if tree, err := syntax.Parse(pattern, syntax.Perl); err == nil {
		l.patternSteps += cost.ProgramOf(tree).Compile()
	}
	return l.patternSteps <= limit
}

func (l *loader) postProcessor(step *manifest.Node, path string) (PostProcessor, bool) {
	params, errors := step.Get("params"), l.errors
	p := PostProcessor{Type: textOf(step.Get("type")), Source: textOf(params.Get("source")), Replace: params.Get("replace").Str()}
	switch p.Type.Value {
	case RegexReplace:
		pattern := params.Get("pattern")
		if pattern == nil || params.Get("replace") == nil {
			l.errorf(p.Type.Place(), `%s: regex_replace needs params.pattern and params.replace, which may be ""`, path)
			break
		}
		if !l.canCompile(pattern.Text) {
			l.errorf(pattern.Place(), "%s.params.pattern passes the limit on the work of compiling a config's patterns", path)
			break
		}
		var err error
		if p.Pattern, err = regexp.Compile(pattern.Text); err != nil {
			l.errorf(pattern.Place(), "%s.params.pattern is not a valid RE2 pattern: %s", path, strings.TrimPrefix(err.Error(), "error parsing regexp: "))
		}
	case TemplateProcessor:
		if p.Source.Value == "" {
			l.errorf(p.Type.Place(), "%s: a template step needs params.source", path)
		}
	case "":
		l.errorf(step.Place(), "%s needs a type: %s or %s", path, RegexReplace, TemplateProcessor)
	default:
		l.notOneOf(p.Type, []string{RegexReplace, TemplateProcessor},
			"%s: unknown post-processor type %q; the types are %s and %s", path, p.Type.Value, RegexReplace, TemplateProcessor)
	}
	return p, l.errors == errors
}

func (l *loader) snippet(entry manifest.Pair, watchKeys []string) *Snippet {
	path := join("templateSnippets", entry.Key.Text)
	s := &Snippet{Name: entry.Key.Text, Key: entry.Key, Template: l.template(entry, path), Requires: l.requires(entry.Value, path, watchKeys)}
	l.refuseReservedName(s.Name, s.Key)
	if keys := entry.Value.Pair("incremental"); !keys.Value.IsNull() {
		s.Incremental = l.incremental(s, keys, watchKeys)
	}
	return s
}

func (l *loader) requires(entry *manifest.Node, path string, watchKeys []string) []Text {
	return slices.DeleteFunc(textsOf(entry.Get("requires")), func(key Text) bool {
		_, known := slices.BinarySearch(watchKeys, key.Value)
		if !known && !l.unreadable {
			l.notOneOf(key, watchKeys, "%s.requires names %q, which is not a key of watchedResources", path, key.Value)
		}
		return !known
	})
}

func (l *loader) decodeSettings(c *Config, settings, libraryContext *manifest.Node) {
	if engine := textOf(settings.Get("engine")); engine.Value != "" && engine.Value != "scriggo" {
		l.notOneOf(engine, []string{"scriggo"}, "templatingSettings.engine is %q, but the only engine is scriggo", engine.Value)
	}
	c.ExtraContext = l.context(settings.Get("extraContext"))
	if test := settings.Get("testExtraContext"); test != nil {
		c.TestContext = MergeContexts(contextOf(libraryContext), l.context(test))
	}
}

// context reads an extraContext. No schema says which of its values are meant as strings, so it warns of the words
// that only YAML takes for booleans, and of the numbers that a template would not write as they stand.
func (l *loader) context(n *manifest.Node) map[string]any {
	l.warnOfWords(n)
	return contextOf(n)
}

func (l *loader) warnOfWords(n *manifest.Node) {
	if n.Is(manifest.Bool) && !strings.EqualFold(n.Text, "true") && !strings.EqualFold(n.Text, "false") {
		d := l.warnf(n.Place(), "an unquoted %s is the boolean %v: write that, or %q for the string", n.Text, n.Plain(), n.Text).
			Coded(diag.UnquotedValue)
		d.Fixes = []diag.Fix{diag.Replace(n.Place(), strconv.Quote(n.Text)), diag.Replace(n.Place(), strconv.FormatBool(flag(n, false)))}
	}
	if read := changedNumber(n); read != "" {
		d := l.warnf(n.Place(), "templates see an unquoted %s as the number %s: write %q to keep it as it stands", n.Text, read, n.Text).
			Coded(diag.UnquotedValue)
		d.Fixes = []diag.Fix{diag.Replace(n.Place(), strconv.Quote(n.Text))}
	}
	for _, pair := range n.Entries() {
		l.warnOfWords(pair.Value)
	}
	for _, item := range n.Elements() {
		l.warnOfWords(item)
	}
}

func dataplane(n *manifest.Node) Dataplane {
	setting := func(key, otherwise string) string { return cmp.Or(n.Get(key).Str(), otherwise) }
	return Dataplane{
		MapsDir:                 setting("mapsDir", "/etc/haproxy/maps"),
		SSLCertsDir:             setting("sslCertsDir", "/etc/haproxy/certs"),
		GeneralStorageDir:       setting("generalStorageDir", "/etc/haproxy/general"),
		SecretsDir:              setting("secretsDir", "/etc/haproxy/secrets"),
		ConfigFile:              setting("configFile", "/etc/haproxy/haproxy.cfg"),
		Port:                    cmp.Or(number(n.Get("port")), 5555),
		MinDeploymentInterval:   setting("minDeploymentInterval", "2s"),
		DriftPreventionInterval: setting("driftPreventionInterval", "60s"),
		DeploymentTimeout:       setting("deploymentTimeout", "30s"),
	}
}
