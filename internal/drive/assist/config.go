package assist

import (
	"slices"

	"haplab/internal/input/config"
	"haplab/internal/input/yaml"
)

// watchEntry gives the entry of watchedResources that the cursor is in, or nil.
func (s *Spot) watchEntry() *yaml.Node {
	if s.inConfig && len(s.steps) > 2 && s.steps[0].key == "watchedResources" {
		return s.steps[2].mapping
	}
	return nil
}

func (s *Spot) lastKey() string { return s.steps[len(s.steps)-1].key }

// namesWatch reports whether the cursor is on a watch key that is used, not declared.
func (s *Spot) namesWatch() bool {
	if s.field() == nil {
		return false
	}
	if s.isKey {
		return s.field().Name == "fixtures"
	}
	return s.lastKey() == "requires" || s.inIncremental("source")
}

func (s *Spot) completeConfig(w *Workspace) *Assistance {
	field := s.field()
	switch {
	case field == nil:
		return &Assistance{}
	case s.namesWatch():
		return s.offer(0, s.asKeys(w.watchOptions()))
	case s.isKey:
		if field.Shape == config.ShapeList {
			field = field.Element
		}
		var options []Option
		for _, f := range field.Fields {
			options = append(options, Option{Label: f.Name, Kind: "property", Detail: shapeName(f), Doc: Documentation{Text: f.Doc}})
		}
		return s.offer(0, s.asKeys(options))
	case s.namesGroup():
		return s.offer(0, w.groupOptions())
	case s.pathSyntax() != noPath:
		return s.completePath(w)
	case field.Shape == config.ShapeBool:
		return s.offer(0, itemTexts("true", "false"))
	case s.watchEntry() != nil && field.Name == "resources":
		return s.offer(0, w.typeNames(pluralPart, typeName{apiVersionPart: s.watchEntry().Get("apiVersion").Str()}))
	case s.watchEntry() != nil && (field.Name == "apiVersion" || field.Name == "apiVersions"):
		return s.offer(0, w.typeNames(apiVersionPart, typeName{pluralPart: s.watchEntry().Get("resources").Str()}))
	}
	return s.offer(0, itemTexts(field.Values...))
}

// asKeys drops the options that the mapping already has, and adds the colon that a new key lacks.
func (s *Spot) asKeys(options []Option) []Option {
	if !s.isKey {
		return options
	}
	mapping := s.steps[len(s.steps)-1].mapping
	options = slices.DeleteFunc(options, func(o Option) bool { return mapping.Get(o.Label) != nil })
	for i := range options {
		if s.newKey {
			options[i].Insert = options[i].Label + ": "
		}
	}
	return options
}

func shapeName(f *config.Field) string {
	switch f.Shape {
	case config.ShapeStrings:
		return "list of strings"
	case config.ShapeNamed, config.ShapeData:
		return "map"
	default:
		return string(f.Shape)
	}
}

func itemTexts(list ...string) []Option {
	options := make([]Option, len(list))
	for i, text := range list {
		options[i] = Option{Label: text, Kind: "text"}
	}
	return options
}

// distinctTexts offers each text once, in order. It sorts the list in place.
func distinctTexts(list []string) []Option {
	slices.Sort(list)
	return itemTexts(slices.Compact(list)...)
}

func (w *Workspace) watchOptions() []Option {
	var options []Option
	for _, each := range w.Watches {
		options = append(options, Option{Label: each.Key, Kind: "namespace", Detail: each.APIVersion + " " + each.Plural})
	}
	return options
}

func (s *Spot) hoverConfig(w *Workspace) *Hover {
	if s.pathSyntax() != noPath {
		return s.hoverPath(w)
	}
	parent := s.field()
	if parent == nil || !s.isKey {
		return nil
	}
	f := parent.Lookup(s.text)
	if f == nil || f.Name == "" {
		return nil
	}
	return &Hover{Place: s.place(0, len(s.text)), Code: f.Name + ": " + shapeName(f), Doc: Documentation{Text: f.Doc}}
}
