package config

import (
	"fmt"
	"reflect"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/input/yaml"
)

// rule merges the values of a key that two mappings share.
type rule func(under, over yaml.Pair) *yaml.Node

// combine merges two mappings key by key. When either is something else, the later one wins.
func combine(under, over *yaml.Node, shared rule) *yaml.Node {
	if over == nil {
		return under
	}
	if !under.Is(yaml.Map) || over.Kind != yaml.Map {
		return over
	}
	pairs := slices.Clone(under.Pairs)
	index := make(map[string]int, len(pairs))
	for i, pair := range pairs {
		index[pair.Key.Text] = i
	}
	for _, pair := range over.Pairs {
		if i, ok := index[pair.Key.Text]; ok {
			pairs[i] = yaml.Pair{Key: pair.Key, Value: shared(pairs[i], pair)}
		} else {
			pairs = append(pairs, pair)
		}
	}
	return over.With(pairs)
}

// merge merges mappings at every depth. A later scalar or list replaces an earlier one.
func merge(under, over *yaml.Node) *yaml.Node { return combine(under, over, deeply) }

func deeply(under, over yaml.Pair) *yaml.Node { return merge(under.Value, over.Value) }

// section merges a mapping in which a key with nothing under it, such as a bare `maps:`, changes nothing.
func section(under, over *yaml.Node, shared rule) *yaml.Node {
	return combine(under, over, func(under, over yaml.Pair) *yaml.Node {
		if over.Value.IsNull() {
			return under.Value
		}
		return shared(under, over)
	})
}

// strictness says what happens to a template or a test that two specs define.
type strictness uint8

const (
	blend   strictness = iota // bare files and Helm values: the entries merge like any mapping
	replace                   // a config over its libraryRefs: its template replaces the library's, but not its test
	refuse                    // one library over another
)

func (l *loader) mergeSpecs(under, over *yaml.Node, mode strictness) *yaml.Node {
	return section(under, over, func(under, over yaml.Pair) *yaml.Node {
		field := over.Key.Text
		entry := func(under, over yaml.Pair) *yaml.Node {
			if mode == blend || isAside(over, SpecField().Lookup(field, "")) {
				return deeply(under, over)
			}
			if mode == refuse || field == "validationTests" {
				l.clash(under, over, field)
			}
			return over.Value
		}
		switch field {
		case string(MainRoot):
			return entry(under, over)
		case "templateSnippets", string(MapRoot), string(FileRoot), string(CertificateRoot), string(K8sRoot):
			return combine(under.Value, over.Value, entry)
		case "validationTests":
			return combine(under.Value, over.Value, func(under, over yaml.Pair) *yaml.Node {
				if over.Key.Text == globalName {
					return l.mergeGlobal(under.Value, over.Value, mode)
				}
				return entry(under, over)
			})
		case "templatingSettings":
			return section(under.Value, over.Value, deeply)
		}
		return deeply(under, over)
	})
}

func (l *loader) clash(under, over yaml.Pair, field string) {
	path, advice := field, "only the config itself may replace an entry of a library"
	if field != over.Key.Text {
		path = join(field, over.Key.Text)
	}
	if field == "validationTests" {
		advice = "give one of the tests another name"
	}
	l.errorf(over.Key.Place(), "%s is defined by %s (%s) and again by %s: %s",
		path, l.ownerOf(under.Key), under.Key.Place(), l.ownerOf(over.Key), advice)
}

// ownerOf names the library or config in which a key was written.
func (l *loader) ownerOf(key *yaml.Node) string {
	if l.errors > mostReported {
		return ""
	}
	holds := func(n *yaml.Node) bool {
		return slices.ContainsFunc(n.Entries(), func(pair yaml.Pair) bool { return pair.Key == key })
	}
	for _, y := range slices.Concat(l.libraries, l.layers) {
		if y.name() != "" && (holds(y.spec) || slices.ContainsFunc(y.spec.Pairs, func(pair yaml.Pair) bool { return holds(pair.Value) })) {
			return fmt.Sprintf("%s %q", y.object.Get("kind").Str(), y.name())
		}
	}
	return "the config"
}

// mergeGlobal lets every source add to the _global test.
func (l *loader) mergeGlobal(under, over *yaml.Node, mode strictness) *yaml.Node {
	if over.IsNull() {
		return under
	}
	return section(under, over, func(under, over yaml.Pair) *yaml.Node {
		field := over.Key.Text
		agree := func(under, over yaml.Pair) *yaml.Node {
			if mode != blend && !reflect.DeepEqual(under.Value.Plain(), over.Value.Plain()) {
				l.errorf(over.Place(), "validationTests._global has two different values for %q: this one, and the one at %s",
					over.Key.Text, under.Place())
			}
			return deeply(under, over)
		}
		switch field {
		case "fixtures":
			return section(under.Value, over.Value, concatenate)
		case "httpResources":
			return concatenate(under, over)
		case "extraContext", "currentFiles":
			return combine(under.Value, over.Value, agree)
		case "minHAProxyVersion":
			return agree(under, over)
		}
		return deeply(under, over)
	})
}

func concatenate(under, over yaml.Pair) *yaml.Node {
	joined := *over.Value
	if joined.Kind == yaml.List {
		joined.Items = slices.Concat(under.Value.Items, joined.Items)
	}
	return &joined
}

// mostLayers bounds the merge, whose work is the number of layers times the number of entries.
const mostLayers = 256

// merge returns the merged spec, and the extraContext of everything beneath the config itself.
func (l *loader) merge() (spec, libraryContext *yaml.Node) {
	if len(l.layers)+len(l.libraries) > mostLayers {
		l.errorf(l.start, "there are more than the limit of %d configs and libraries to merge", mostLayers)
		l.layers, l.libraries, l.unreadable = nil, nil, true
	}
	l.chooseInstall()
	l.applyChartRun()
	l.warnOfSeveralConfigs()
	layers := l.layers
	if l.given.Merged != nil {
		layers = l.applyValues(layers)
	}
	if len(layers) == 0 { // a library being worked on alone
		for _, library := range l.libraries {
			spec = l.mergeSpecs(spec, l.librarySpec(library), refuse)
		}
		return spec, nil
	}
	// The config itself is the first layer that a chart rendered, or else the last.
	own := slices.IndexFunc(layers, layer.isRendered)
	if own < 0 {
		own = len(layers) - 1
	}
	var beneath, libraries *yaml.Node
	for i, y := range layers {
		if i == own {
			beneath = spec
		}
		spec = l.mergeSpecs(spec, y.spec, blend)
	}
	if !l.isMergedSpec(spec) {
		libraries = l.mergeLibraries(spec.Get("libraryRefs"))
	}
	// HAPTIC's merge leaves the last library's revision behind, where it means nothing.
	spec = spec.With(slices.DeleteFunc(slices.Clone(spec.Pairs), func(pair yaml.Pair) bool { return pair.Key.Text == "revision" }))
	libraryContext = merge(libraries.Get("templatingSettings", "extraContext"), beneath.Get("templatingSettings", "extraContext"))
	return l.mergeSpecs(libraries, spec, replace), libraryContext
}

func (l *loader) warnOfSeveralConfigs() {
	seen := false
	for _, y := range l.layers {
		if y.object != nil && seen {
			l.warnf(y.object.Get("kind").Place(), "a controller reads one %s; this one is merged over the one before it", ConfigKind).
				Coded(diag.GivenTwice)
		}
		seen = seen || y.object != nil
	}
}

func (l *loader) mergeLibraries(refs *yaml.Node) (spec *yaml.Node) {
	byName, used := map[string]layer{}, map[string]bool{}
	var names []string
	for _, library := range l.libraries {
		if _, repeated := byName[library.name()]; repeated {
			l.warnf(library.object.Place(), "the library %q is given twice, and only this one counts", library.name()).
				Coded(diag.GivenTwice)
		}
		byName[library.name()], names = library, append(names, library.name())
	}
	for i, ref := range refs.Elements() {
		name, revision := textOf(ref.Get("name")), ref.Get("revision")
		library, found := byName[name.Value]
		switch have := library.spec.Get("revision"); {
		case !ref.Is(yaml.Map): // reported with the other wrong types
		case name.Value == "" || revision.IsNull():
			l.errorf(ref.Place(), "libraryRefs[%d] needs both a name and a revision", i)
		case len(l.libraries) == 0 && !l.unreadable:
			l.errorf(name.Place(), "libraryRefs[%d]: the input has no %s named %q, nor any other. A config needs its libraries: "+
				"`kubectl get htplcfg,htpllib -o yaml` prints both", i, LibraryKind, name.Value)
			l.unreadable = true
		case !found && !l.unreadable:
			l.notOneOf(name, names, "libraryRefs[%d]: the input has no %s named %q", i, LibraryKind, name.Value)
		case used[name.Value]:
			l.errorf(name.Place(), "libraryRefs names the library %q twice", name.Value)
		case found:
			if !have.IsNull() && have.Text != revision.Text {
				d := l.errorf(revision.Place(), "libraryRefs[%d] asks for revision %q of the library %q, which is at revision %q",
					i, revision.Text, name.Value, have.Text)
				d.Fixes = []diag.Fix{diag.Replace(revision.Place(), fmt.Sprintf("%q", have.Text))}
			}
			spec = l.mergeSpecs(spec, l.librarySpec(library), refuse)
		}
		used[name.Value] = true
		l.missingLibrary = l.missingLibrary || !found
	}
	l.unreadable = l.unreadable || l.missingLibrary
	for _, library := range l.libraries {
		if !used[library.name()] && !l.unreadable {
			l.warnf(library.object.Get("kind").Place(), "the library %q is not used, because libraryRefs does not name it", library.name()).
				Coded(diag.UnusedLibrary)
		}
	}
	return spec
}

// librarySpec checks what only a library object must and must not have, and returns what it contributes.
func (l *loader) librarySpec(library layer) *yaml.Node {
	if revision := library.spec.Pair("revision"); revision.Value.IsNull() {
		l.errorf(library.object.Get("kind").Place(), "the library %q needs spec.revision", library.name())
	} else {
		l.conform(revision, leaf("revision", ShapeString, ""), "revision", false)
	}
	allowed := []string{"templateSnippets", string(MapRoot), string(FileRoot), string(CertificateRoot), string(K8sRoot),
		string(MainRoot), "templatingSettings", "validationTests"}
	return library.spec.With(slices.DeleteFunc(slices.Clone(library.spec.Pairs), func(pair yaml.Pair) bool {
		name := pair.Key.Text
		forbidden := SpecField().Child(name) != nil && !slices.Contains(allowed, name)
		if forbidden {
			l.errorf(pair.Key.Place(), "the library %q cannot carry %s: move it to the config", library.name(), name)
		}
		return forbidden || name == "revision"
	}))
}
