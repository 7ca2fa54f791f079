package config

import (
	"slices"
	"strings"

	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
)

const globalName = "_global"

// test reads an entry of validationTests.
func (l *loader) test(entry yaml.Pair, watchKeys []string) *Test {
	n, path := entry.Value, join("validationTests", entry.Key.Text)
	t := &Test{
		Name:                     entry.Key.Text,
		Key:                      entry.Key,
		Description:              n.Get("description").Str(),
		ExtraContext:             l.context(n.Get("extraContext")),
		CurrentServers:           servers(n.Get("currentServers")),
		CurrentConfig:            textOf(n.Get("currentConfig")),
		MinHAProxyVersion:        n.Get("minHAProxyVersion").Str(),
		Requires:                 l.requires(n, path, watchKeys),
		RequiresFields:           textsOf(n.Get("requiresFields")),
		UseDeploymentWatchScopes: flag(n.Get("useDeploymentWatchScopes"), false),
	}
	for _, pair := range n.Get("fixtures").Entries() {
		fixtures := Fixtures{Key: textOf(pair.Key)}
		for _, item := range pair.Value.Items {
			object := manifest.ObjectOf(item)
			object.Key = pair.Key.Text
			fixtures.Objects = append(fixtures.Objects, object)
		}
		t.Fixtures = append(t.Fixtures, fixtures)
	}
	for _, item := range n.Get("assertions").Elements() {
		t.Assertions = append(t.Assertions, assertion(item))
	}
	for i, item := range n.Get("httpResources").Elements() {
		if item.Get("url").Str() == "" && !l.flawed[item] {
			l.errorf(item.Place(), "%s.httpResources[%d] needs a url", path, i)
		}
		t.HTTP = append(t.HTTP, HTTPResource{item.Get("url").Str(), item.Get("content").Str(), flag(item.Get("pending"), false)})
	}
	if files := n.Get("currentFiles"); files != nil {
		t.CurrentFiles = map[string]string{}
		for _, pair := range files.Pairs {
			t.CurrentFiles[pair.Key.Text] = pair.Value.Text
		}
	}
	for _, field := range t.RequiresFields {
		// A watch key may itself hold dots.
		if !l.unreadable && !slices.ContainsFunc(watchKeys, func(key string) bool { return strings.HasPrefix(field.Value, key+".") }) {
			l.errorf(field.Place(), "%s.requiresFields has %q, which is not a key of watchedResources followed by a dotted path", path, field.Value)
		}
	}
	if t.Name == globalName && t.UseDeploymentWatchScopes {
		l.errorf(n.Pair("useDeploymentWatchScopes").Place(), "%s cannot set useDeploymentWatchScopes: set it in each test that needs it", path)
	}
	if t.Name != globalName && len(t.Assertions) == 0 && !l.flawed[n] {
		l.errorf(entry.Key.Place(), "%s needs at least one entry in assertions", path)
	}
	return t
}

func assertion(n *yaml.Node) Assertion {
	return Assertion{
		Type:        textOf(n.Get("type")),
		Target:      textOf(n.Get("target")),
		Pattern:     textOf(n.Get("pattern")),
		Expected:    textOf(n.Get("expected")),
		JSONPath:    textOf(n.Get("jsonpath")),
		Patterns:    textsOf(n.Get("patterns")),
		Description: n.Get("description").Str(),
		Node:        n,
	}
}

func servers(backends *yaml.Node) map[string]map[string]Server {
	if backends == nil {
		return nil
	}
	all := map[string]map[string]Server{}
	for _, backend := range backends.Pairs {
		all[backend.Key.Text] = map[string]Server{}
		for _, server := range backend.Value.Pairs {
			all[backend.Key.Text][server.Key.Text] = Server{server.Value.Get("address").Str(), number(server.Value.Get("port"))}
		}
	}
	return all
}
