package config

import (
	"slices"
	"sync"
)

// Shape is the form that a field's value has.
type Shape string

// The shapes.
const (
	ShapeString   Shape = "string"
	ShapeTemplate Shape = "template"
	ShapeBool     Shape = "boolean"
	ShapeInt      Shape = "integer"
	// ShapeStrings is a list of strings.
	ShapeStrings Shape = "strings"
	// ShapeObject is a mapping with the keys in Fields.
	ShapeObject Shape = "object"
	// ShapeList is a list of Element.
	ShapeList Shape = "list"
	// ShapeNamed is a mapping from names of the user's choice to Element.
	ShapeNamed Shape = "named"
	// ShapeData is any mapping.
	ShapeData Shape = "data"
	// ShapeAny is any value.
	ShapeAny Shape = "any"
)

// Field describes a key of a config. Checking, completion and hover all read these descriptions.
type Field struct {
	Name  string
	Shape Shape
	// Doc is one line.
	Doc string
	// Values lists the usual values of a string, when they are few.
	Values  []string
	Fields  []*Field
	Element *Field
	// ClusterOnly fields do not affect a render, so a flaw in one is only a warning.
	ClusterOnly bool
}

// Child returns the field under a key of an object or of named entries, or nil.
func (f *Field) Child(key string) *Field {
	if f == nil {
		return nil
	}
	if f.Shape == ShapeNamed {
		return f.Element
	}
	if i := slices.IndexFunc(f.Fields, func(child *Field) bool { return child.Name == key }); i >= 0 {
		return f.Fields[i]
	}
	return nil
}

// Lookup follows keys from f, passing through lists. It returns nil when the path leaves the known fields.
func (f *Field) Lookup(path ...string) *Field {
	for _, key := range path {
		if f != nil && f.Shape == ShapeList {
			f = f.Element
		}
		f = f.Child(key)
	}
	return f
}

func (f *Field) names() []string {
	names := make([]string, len(f.Fields))
	for i, child := range f.Fields {
		names[i] = child.Name
	}
	return names
}

// SpecField describes a spec. The result is shared and must not be changed.
func SpecField() *Field { return specField() }

var specField = sync.OnceValue(describeSpec)
