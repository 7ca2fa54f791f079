package config

import (
	"cmp"
	"slices"
	"strings"

	"haplab/internal/base/plain"
	"haplab/internal/input/yaml"
)

// The effects that a component may declare.
const (
	PublishValue   = "publishValue"
	RecordEvent    = "recordEvent"
	StatusPatch    = "statusPatch"
	DeriveResource = "deriveResource"
	BackendPlan    = "backendPlan"
)

var effects = []string{PublishValue, RecordEvent, StatusPatch, DeriveResource, BackendPlan}

const projectionMode = "resourceProjection"

// reservedPrefixes begin the names that HAPTIC gives to what it makes of components.
var reservedPrefixes = []string{"__haptic_incremental__", "__haptic_incremental_bindings__"}

// Incremental makes a snippet a component: its template is a body that runs once for each object of a watch.
type Incremental struct {
	// Key is the word incremental in the user's text.
	Key *yaml.Node
	// Source names the one watch, unless Bindings is a template that chooses them.
	Source, Bindings Text
	// Paths is whenAnyPathExists. It is nil when every object is active.
	Paths [][]plain.Step
	// Group has its default filled in.
	Group                      string
	Consumes, OptionalConsumes []Text
	Effects                    []Text
	// Projection is `mode: resourceProjection`.
	Projection bool
	Root       Text
}

// Has reports whether the component declares an effect.
func (c *Incremental) Has(effect string) bool { return holds(c.Effects, effect) }

// Consumed lists the groups that the body may read.
func (c *Incremental) Consumed() []Text { return slices.Concat(c.Consumes, c.OptionalConsumes) }

// Reads reports whether the body may read a group.
func (c *Incremental) Reads(group string) bool {
	return holds(c.Consumes, group) || holds(c.OptionalConsumes, group)
}

func holds(list []Text, value string) bool {
	return slices.ContainsFunc(list, func(t Text) bool { return t.Value == value })
}

func describeIncremental() *Field {
	return object("incremental", "Makes the snippet a component, whose template runs once for each object of a watch.",
		leaf("source", ShapeString, "The watch key whose objects the body runs for. List it in requires too."),
		leaf("bindingsTemplate", ShapeTemplate, "Instead of source: writes a JSON object that maps watch keys to the body's props."),
		leaf("whenAnyPathExists", ShapeStrings, "Paths such as spec.rules[*].host. An object with none of them is skipped."),
		leaf("group", ShapeString, "Components of one group compete for keys and are rendered together. Default the snippet's name."),
		leaf("consumes", ShapeStrings, "Groups whose values the body reads."),
		leaf("optionalConsumes", ShapeStrings, "The same, for groups that may vanish with an optional watch."),
		leaf("effects", ShapeStrings, "What the body may do besides writing text.", effects...),
		leaf("mode", ShapeString, "Publishes one looked-up object for each binding, and runs no body.", projectionMode),
		leaf("root", ShapeString, "A label that lets HAPTIC run components in one batch. It changes no output."))
}

// incremental reads and checks the keys of a component, but for those that relate it to others.
func (l *loader) incremental(s *Snippet, entry yaml.Pair, watchKeys []string) *Incremental {
	n, path := entry.Value, join("templateSnippets", s.Name)+".incremental"
	mode := textOf(n.Get("mode"))
	c := &Incremental{
		Key: entry.Key, Source: textOf(n.Get("source")), Bindings: textOf(n.Get("bindingsTemplate")),
		Group:    cmp.Or(n.Get("group").Str(), s.Name),
		Consumes: textsOf(n.Get("consumes")), OptionalConsumes: textsOf(n.Get("optionalConsumes")),
		Effects: textsOf(n.Get("effects")), Projection: mode.Value == projectionMode, Root: textOf(n.Get("root")),
	}
	if l.flawed[n] {
		return c
	}
	if s.Template.Value == "" {
		l.errorf(s.Key.Place(), `the component %q needs a template: one with nothing to do has a comment, or {{- "" -}}`, s.Name)
	}
	l.checkSource(s, c, path, watchKeys)
	for i, effect := range c.Effects {
		if !slices.Contains(effects, effect.Value) {
			l.notOneOf(effect, effects, "%s.effects has the unknown effect %q; the effects are %s", path, effect.Value, strings.Join(effects, ", "))
		} else if holds(c.Effects[:i], effect.Value) {
			l.errorf(effect.Place(), "%s.effects lists %q twice", path, effect.Value)
		}
	}
	if mode.Value != "" && !c.Projection {
		l.notOneOf(mode, []string{projectionMode}, "%s.mode is %q, but the only mode is %s", path, mode.Value, projectionMode)
	}
	if c.Root.Value != strings.TrimSpace(c.Root.Value) {
		l.errorf(c.Root.Place(), "%s.root has blanks at an end: %q", path, c.Root.Value)
	}
	l.activation(c, n.Get("whenAnyPathExists"), path)
	if c.Projection {
		l.checkProjection(c, n, path)
	}
	return c
}

func (l *loader) checkSource(s *Snippet, c *Incremental, path string, watchKeys []string) {
	source := c.Source.Value
	switch {
	case (source == "") == (c.Bindings.Value == ""):
		l.errorf(c.Key.Place(), "%s needs exactly one of source and bindingsTemplate", path)
	case source == "" || l.unreadable:
	case !slices.Contains(watchKeys, source):
		l.notOneOf(c.Source, watchKeys, "%s.source names %q, which is not a key of watchedResources", path, source)
	case !holds(s.Requires, source):
		l.errorf(c.Source.Place(), "%s.source is %q, so the snippet's requires must list it: add `requires: [%[2]s]`", path, source)
	}
}

func (l *loader) activation(c *Incremental, list *yaml.Node, path string) {
	if list == nil || l.flawed[list] {
		return
	}
	path += ".whenAnyPathExists"
	texts := textsOf(list)
	switch {
	case len(texts) == 0:
		l.errorf(list.Place(), "%s is an empty list: leave it out to run for every object", path)
	case c.Has(DeriveResource):
		l.errorf(list.Place(), "%s cannot go with the effect %s, which must see every object", path, DeriveResource)
	}
	for i, text := range texts {
		steps, ok := plain.ParsePath(text.Value)
		switch {
		case !ok:
			l.errorf(text.Place(), "%s has the malformed path `%s`: a path is made of names, ['quoted keys'], [3] and [*]", path, text.Value)
		case holds(texts[:i], text.Value):
			l.errorf(text.Place(), "%s lists `%s` twice", path, text.Value)
		default:
			c.Paths = append(c.Paths, steps)
		}
	}
}

func (l *loader) checkProjection(c *Incremental, n *yaml.Node, path string) {
	for _, key := range []string{"source", "whenAnyPathExists", "root", "consumes", "optionalConsumes"} {
		if given := n.Pair(key); given.Value.Str() != "" || len(given.Value.Elements()) > 0 {
			l.errorf(given.Key.Place(), "%s is a %s, which takes a bindingsTemplate and no %s", path, projectionMode, key)
		}
	}
	if len(c.Effects) != 1 || !c.Has(PublishValue) {
		l.errorf(c.Key.Place(), "%s is a %s, which needs exactly `effects: [%s]`", path, projectionMode, PublishValue)
	}
}

func (l *loader) refuseReservedName(name string, key *yaml.Node) {
	for _, prefix := range reservedPrefixes {
		if strings.HasPrefix(name, prefix) {
			l.errorf(key.Place(), "the name %q begins with %s, which HAPTIC keeps for itself", name, prefix)
		}
	}
}
