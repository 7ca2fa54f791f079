// Package shape reads typed fields from the mappings of a form or scenario, and reports the wrong ones in place.
package shape

import (
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/input/manifest"
)

// Reader collects the problems of one document. A field that is wrong reads as if it were missing.
type Reader struct {
	Class    diag.Class
	Problems diag.List
}

// Errorf adds an error.
func (r *Reader) Errorf(at diag.Place, format string, args ...any) *diag.Diagnostic {
	return r.Problems.Errorf(r.Class, at, format, args...)
}

// Suggest adds the candidate nearest to a string to a diagnostic about it.
func Suggest(d *diag.Diagnostic, word *manifest.Node, candidates []string) {
	if near := spell.Nearest(word.Text, candidates); near != "" {
		d.Message += "; did you mean " + near + "?"
		d.Fixes = append(d.Fixes, diag.Replace(word.Place(), manifest.Quote(near)))
	}
}

// Keys reports the keys of n that are not known, with the given severity.
func (r *Reader) Keys(n *manifest.Node, what string, severity diag.Severity, known ...string) {
	for _, pair := range n.Entries() {
		if !slices.Contains(known, pair.Key.Text) {
			d := r.Errorf(pair.Key.Place(), "%s has no field %q", what, pair.Key.Text)
			d.Severity = severity
			Suggest(d, pair.Key, known)
		}
	}
}

// Is reports whether n is of the given kind, and adds an error if it is not.
func (r *Reader) Is(n *manifest.Node, name string, kind manifest.Kind) bool {
	if n.Is(kind) {
		return true
	}
	d := r.Errorf(n.Place(), "%s must be %s, but it is %s", name, kind, n.Describe())
	if kind == manifest.String && n != nil && n.Kind < manifest.String && n.Text != "" {
		d.Fixes = []diag.Fix{diag.Replace(n.Place(), `"`+n.Text+`"`)}
	}
	return false
}

// Field returns a field of the given kind, or nil.
func (r *Reader) Field(n *manifest.Node, key string, kind manifest.Kind) *manifest.Node {
	if value := n.Get(key); !value.IsNull() && r.Is(value, key, kind) {
		return value
	}
	return nil
}

// Required is Field for one that must be there.
func (r *Reader) Required(n *manifest.Node, what, key string, kind manifest.Kind) *manifest.Node {
	if n.Get(key).IsNull() {
		r.Errorf(n.Place(), "%s needs %s", what, key)
	}
	return r.Field(n, key, kind)
}

// String returns a string field, or "".
func (r *Reader) String(n *manifest.Node, key string) string {
	return r.Field(n, key, manifest.String).Str()
}

// Bool returns a boolean field, or the fallback.
func (r *Reader) Bool(n *manifest.Node, key string, fallback bool) bool {
	if value := r.Field(n, key, manifest.Bool); value != nil {
		return value.Plain() == true
	}
	return fallback
}

// Int returns a whole number from least to most, or the fallback.
func (r *Reader) Int(n *manifest.Node, key string, fallback, least, most int64) int64 {
	value := n.Get(key)
	if value.IsNull() {
		return fallback
	}
	if number, ok := value.Plain().(int64); ok && number >= least && number <= most {
		return number
	}
	r.Errorf(value.Place(), "%s must be a whole number from %d to %d, but it is %s", key, least, most, value.Describe())
	return fallback
}

// Choice returns one of the choices. The first is the default.
func (r *Reader) Choice(n *manifest.Node, key string, choices ...string) string {
	value := r.Field(n, key, manifest.String)
	if value == nil {
		return choices[0]
	}
	if !slices.Contains(choices, value.Text) {
		Suggest(r.Errorf(value.Place(), "%s must be %s, not %q", key, strings.Join(choices, " or "), value.Text), value, choices)
	}
	return value.Text
}

// Strings returns a list of strings.
func (r *Reader) Strings(n *manifest.Node, key string) (list []string) {
	for _, item := range r.Field(n, key, manifest.List).Elements() {
		if r.Is(item, "an item of "+key, manifest.String) {
			list = append(list, item.Text)
		}
	}
	return list
}

// StringMap returns a mapping of strings.
func (r *Reader) StringMap(n *manifest.Node, key string) map[string]string {
	values := map[string]string{}
	for _, pair := range r.Field(n, key, manifest.Map).Entries() {
		if r.Is(pair.Value, key+"."+pair.Key.Text, manifest.String) {
			values[pair.Key.Text] = pair.Value.Text
		}
	}
	return values
}
