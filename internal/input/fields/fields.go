// Package fields reads typed fields from the mappings of the files that users write, and reports the wrong ones in place.
package fields

import (
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/input/yaml"
)

// Reader collects the problems of one document. A field that is wrong reads as if it were missing.
type Reader struct {
	Class    diag.Class
	Problems diag.List
	// AsWritten lets a number or a boolean stand for a string, so that `body: 10` and `etag: 1` need no quotes.
	AsWritten bool
}

// Errorf adds an error.
func (r *Reader) Errorf(at diag.Place, format string, args ...any) *diag.Diagnostic {
	return r.Problems.Errorf(r.Class, at, format, args...)
}

// Suggest adds the candidate nearest to a string to a diagnostic about it, and reports whether there is one.
func Suggest(d *diag.Diagnostic, word *yaml.Node, candidates []string) bool {
	near := spell.Nearest(word.Text, candidates)
	if near != "" {
		d.Message += "; did you mean " + near + "?"
		d.Fixes = append(d.Fixes, diag.Replace(word.Place(), yaml.Quote(near)))
	}
	return near != ""
}

// Keys reports the keys of n that are not known, with the given severity. One that begins with _ only holds an anchor.
func (r *Reader) Keys(n *yaml.Node, what string, severity diag.Severity, known ...string) {
	for _, pair := range n.Entries() {
		if slices.Contains(known, pair.Key.Text) || strings.HasPrefix(pair.Key.Text, "_") {
			continue
		}
		d := r.Errorf(pair.Key.Place(), "%s has no field %s", what, yaml.Excerpt(pair.Key.Text))
		d.Severity, d.Code = severity, diag.UnknownKey
		if !Suggest(d, pair.Key, known) && len(known) > 0 {
			d.Message += ", only " + strings.Join(known, ", ")
		}
	}
}

// Mapping reports whether n is a mapping, and refuses its unknown keys.
func (r *Reader) Mapping(n *yaml.Node, what string, known ...string) bool {
	r.Keys(n, what, diag.Error, known...)
	return r.Is(n, what, yaml.Map)
}

// Is reports whether n is of the given kind, and adds an error if it is not.
func (r *Reader) Is(n *yaml.Node, name string, kind yaml.Kind) bool {
	if n.Is(kind) || r.AsWritten && kind == yaml.String && !n.IsNull() && n.Kind < yaml.String {
		return true
	}
	d := r.Errorf(n.Place(), "%s must be %s, but it is %s", name, kind, n.Describe())
	if kind == yaml.String && n != nil && n.Kind < yaml.String && n.Text != "" {
		d.Fixes = []diag.Fix{diag.Replace(n.Place(), `"`+n.Text+`"`)}
	}
	return false
}

// Field returns a field of the given kind, or nil.
func (r *Reader) Field(n *yaml.Node, key string, kind yaml.Kind) *yaml.Node {
	if value := n.Get(key); !value.IsNull() && r.Is(value, key, kind) {
		return value
	}
	return nil
}

// Required is Field for one that must be there.
func (r *Reader) Required(n *yaml.Node, what, key string, kind yaml.Kind) *yaml.Node {
	if n.Get(key).IsNull() {
		r.Errorf(n.Place(), "%s needs %s", what, key)
	}
	return r.Field(n, key, kind)
}

// Text returns a string, or "" for what is missing or wrong.
func (r *Reader) Text(n *yaml.Node, name string) string {
	if n.IsNull() || !r.Is(n, name, yaml.String) {
		return ""
	}
	return n.Text
}

// String returns a string field, or "".
func (r *Reader) String(n *yaml.Node, key string) string { return r.Text(n.Get(key), key) }

// RequiredString is String for one that must be there, and not be empty.
func (r *Reader) RequiredString(n *yaml.Node, what, key string) string {
	if value := n.Get(key); value.IsNull() || value.Is(yaml.String) && value.Text == "" {
		r.Errorf(n.Place(), "%s needs %s", what, key)
	}
	return r.String(n, key)
}

// Bool returns a boolean field, or the fallback.
func (r *Reader) Bool(n *yaml.Node, key string, fallback bool) bool {
	if value := r.Field(n, key, yaml.Bool); value != nil {
		return value.Plain() == true
	}
	return fallback
}

// Int returns a whole number from least to most, or the fallback.
func (r *Reader) Int(n *yaml.Node, key string, fallback, least, most int64) int64 {
	value := n.Get(key)
	if value.IsNull() {
		return fallback
	}
	number, ok := value.Plain().(int64)
	if !ok && r.AsWritten {
		quoted, err := strconv.ParseInt(value.Text, 10, 64)
		number, ok = quoted, err == nil
	}
	if ok && number >= least && number <= most {
		return number
	}
	r.Errorf(value.Place(), "%s must be a whole number from %d to %d, but it is %s", key, least, most, value.Describe())
	return fallback
}

// Choice returns one of the choices. The first is the default.
func (r *Reader) Choice(n *yaml.Node, key string, choices ...string) string {
	value := r.Field(n, key, yaml.String)
	if value == nil {
		return choices[0]
	}
	if !slices.Contains(choices, value.Text) {
		Suggest(r.Errorf(value.Place(), "%s must be %s, not %q", key, strings.Join(choices, " or "), value.Text), value, choices)
	}
	return value.Text
}

// Strings returns a list of strings.
func (r *Reader) Strings(n *yaml.Node, key string) (list []string) {
	for _, item := range r.Field(n, key, yaml.List).Elements() {
		if r.Is(item, "an item of "+key, yaml.String) {
			list = append(list, item.Text)
		}
	}
	return list
}

// StringMap returns a mapping of strings.
func (r *Reader) StringMap(n *yaml.Node, key string) map[string]string {
	values := map[string]string{}
	for _, pair := range r.Field(n, key, yaml.Map).Entries() {
		if r.Is(pair.Value, key+"."+pair.Key.Text, yaml.String) {
			values[pair.Key.Text] = pair.Value.Text
		}
	}
	return values
}
