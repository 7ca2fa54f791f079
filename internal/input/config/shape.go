package config

import (
	"fmt"
	"strconv"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/base/texts"
	"haplab/internal/input/yaml"
)

// conform checks a value against its field, and returns it without the parts that are unknown or of the wrong type.
// It returns nil when the value itself is of the wrong type. What lost a part through an error is noted in l.flawed.
func (l *loader) conform(at yaml.Pair, field *Field, path string, lenient bool) *yaml.Node {
	n, errors := at.Value, l.errors
	lenient = lenient || field.ClusterOnly
	if n.IsNull() || field.Shape == ShapeAny {
		return n
	}
	if want, description := field.Shape.kind(); n.Kind != want {
		l.wrongType(at, field, path, description, lenient)
		return nil
	}
	switch field.Shape {
	case ShapeObject, ShapeNamed:
		n = l.conformEntries(n, field, path, lenient)
	case ShapeList, ShapeStrings:
		n = l.conformItems(n, field, path, lenient)
	default:
	}
	if l.errors > errors {
		l.flawed[n] = true
	}
	return n
}

func (s Shape) kind() (kind yaml.Kind, description string) {
	switch s {
	case ShapeString, ShapeTemplate:
		return yaml.String, "a string"
	case ShapeBool:
		return yaml.Bool, "true or false"
	case ShapeInt:
		return yaml.Int, "a whole number"
	case ShapeStrings:
		return yaml.List, "a list of strings"
	case ShapeList:
		return yaml.List, "a list"
	default:
		return yaml.Map, "a mapping"
	}
}

func (l *loader) conformEntries(n *yaml.Node, field *Field, path string, lenient bool) *yaml.Node {
	kept := make([]yaml.Pair, 0, len(n.Pairs))
	for _, pair := range n.Pairs {
		child := field.Child(pair.Key.Text)
		switch {
		case isAside(pair, child):
		case child == nil:
			l.unknownKey(pair.Key, field, path)
		default:
			if value := l.conform(pair, child, join(path, pair.Key.Text), lenient); !value.IsNull() {
				kept = append(kept, yaml.Pair{Key: pair.Key, Value: value})
			} else if value != nil && child.Shape == ShapeList && field.Shape == ShapeNamed {
				kept = append(kept, pair) // a fixture key with no objects must still name a watch
			}
		}
	}
	return n.With(kept)
}

// isAside reports whether an entry only holds an anchor or a directive to the Helm chart. Such keys begin with an
// underscore, but so may the name of a real snippet or test.
func isAside(pair yaml.Pair, field *Field) bool {
	if !strings.HasPrefix(pair.Key.Text, "_") || pair.Key.Text == globalName {
		return false
	}
	if field == nil || field.Shape != ShapeObject {
		return field == nil
	}
	return pair.Value.Get("template") == nil && pair.Value.Get("assertions") == nil && pair.Value.Get("indexBy") == nil
}

func (l *loader) conformItems(n *yaml.Node, field *Field, path string, lenient bool) *yaml.Node {
	element := field.Element
	if element == nil {
		element = &Field{Shape: ShapeString}
	}
	kept := *n
	kept.Items = make([]*yaml.Node, 0, len(n.Items))
	for i, item := range n.Items {
		at, itemPath := yaml.Pair{Value: item}, path+"["+strconv.Itoa(i)+"]"
		if item.IsNull() {
			_, description := element.Shape.kind()
			l.wrongType(at, element, itemPath, description, lenient)
		} else if item = l.conform(at, element, itemPath, lenient); item != nil {
			kept.Items = append(kept.Items, item)
		}
	}
	return &kept
}

func join(path, key string) string {
	key = texts.Clip(key, 100)
	if path == "" {
		return key
	}
	return path + "." + key
}

func (l *loader) wrongType(at yaml.Pair, field *Field, path, description string, lenient bool) {
	n := at.Value
	place, advice, fix := at.Place(), "", ""
	switch want, _ := field.Shape.kind(); {
	case want == yaml.String && n.Kind != yaml.Null && n.Kind < yaml.String:
		advice, fix = "write "+strconv.Quote(n.Text), strconv.Quote(n.Text)
	case field.Name == "labelSelector":
		advice = `write the labels as "key=value,key=value"`
	case field.Shape == ShapeTemplate:
		advice = "put the template in quotes, or indent it under `" + field.Name + ": |`"
	case field.Shape == ShapeStrings && n.Kind == yaml.String && len(n.Text) < 200 && !strings.ContainsAny(n.Text, "\n'"):
		fix = "['" + strings.Join(strings.Split(strings.ReplaceAll(n.Text, ", ", ","), ","), "', '") + "']"
		advice = "write " + fix
	case want == yaml.Bool && (n.Text == "true" || n.Text == "false"):
		advice, fix = "remove the quotes", n.Text
	case n.Kind == yaml.String && field.Child("template") != nil && field.Shape == ShapeObject:
		advice = "put the text under a `template:` key"
	case want == yaml.List && n.Kind == yaml.Map:
		advice = "begin each item with a dash"
	}
	message := fmt.Sprintf("%s must be %s, but is %s", path, description, n.Describe())
	if advice != "" {
		message += ": " + advice
	}
	report := l.errorf
	if lenient {
		report = l.warnf
	}
	if d := report(place, "%s", message); fix != "" && place.EndColumn-place.Column > min(1, len(n.Text)-1) {
		d.Fixes = []diag.Fix{diag.Replace(place, fix)}
	}
}

// otherName maps a key that people guess, and that is no misspelling, to the real one.
func otherName(key string) string {
	switch key {
	case "snippets":
		return "templateSnippets"
	case "watches", "resources":
		return "watchedResources"
	case "tests":
		return "validationTests"
	case "certificates":
		return "sslCertificates"
	case "kind", "plural":
		return "resources"
	case "selector", "labels":
		return "labelSelector"
	case "index":
		return "indexBy"
	}
	return ""
}

func (l *loader) unknownKey(key *yaml.Node, in *Field, path string) {
	message := fmt.Sprintf("unknown key %.100q is ignored", key.Text)
	if path != "" {
		message = fmt.Sprintf("unknown key %.100q in %s is ignored", key.Text, path)
	}
	near := spell.Nearest(key.Text, in.names())
	if other := otherName(key.Text); near == "" && in.Child(other) != nil {
		near = other
	}
	if near != "" {
		d := l.warnf(key.Place(), "%s; did you mean %q?", message, near).Coded(diag.UnknownKey)
		if near != "resources" || key.Text != "kind" { // a kind is not a plural, so renaming the key is not enough
			d.Fixes = []diag.Fix{diag.Replace(key.Place(), near)}
		}
		return
	}
	if home, ok := homeOf(key.Text, SpecField(), ""); ok && home == "" {
		message += "; it belongs at the top of the spec, so check its indentation"
	} else if ok {
		message += "; it belongs in " + home
	}
	l.warnf(key.Place(), "%s", message).Coded(diag.UnknownKey)
}

// homeOf finds the first place where a key is known.
func homeOf(key string, f *Field, path string) (string, bool) {
	switch {
	case f.ClusterOnly:
		return "", false
	case f.Shape == ShapeNamed:
		return homeOf(key, f.Element, path+".<name>")
	case f.Shape == ShapeList:
		return homeOf(key, f.Element, path+"[]")
	case f.Child(key) != nil:
		return path, true
	}
	for _, child := range f.Fields {
		if home, ok := homeOf(key, child, join(path, child.Name)); ok {
			return home, true
		}
	}
	return "", false
}
