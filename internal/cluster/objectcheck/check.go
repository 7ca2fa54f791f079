// Package objectcheck warns of pasted objects that do not fit their schema: an unknown field, a value
// of the wrong type, or one that an enum does not list.
//
// It uses kin-openapi, which is larger than the engine, so the engine must not import it. The command
// line hands it to the engine, and the browser runs it as a module of its own.
package objectcheck

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
)

const (
	// MaxWarnings is where a check stops.
	MaxWarnings = 100
	// maxValues bounds the objects that are checked, because kin-openapi collects an object's every fault.
	maxValues = 50_000
)

// Checker checks objects, and remembers those of its last call. The zero value is ready for use.
type Checker struct {
	// rules is keyed by a schema's root, which is plain data and so never changes.
	rules   map[any]*openapi3.Schema
	results map[checked][]*openapi3.SchemaError
}

type checked struct {
	content *manifest.Content
	rules   *openapi3.Schema
}

// Check checks every object that has a schema: that of its kind, or of the watch that it is listed under.
// It says nothing about a place that one of known already speaks of.
func (c *Checker) Check(objects []manifest.Object, schemas *schema.Set, watches []*watch.Watch, known diag.List) diag.List {
	last := *c
	c.rules, c.results = map[any]*openapi3.Schema{}, make(map[checked][]*openapi3.SchemaError, len(last.results))
	spoken := map[string]bool{}
	for _, d := range known {
		spoken[d.Place.String()] = true
	}
	var warnings diag.List
	var trees manifest.Trees
	for i := range objects {
		o := &objects[i]
		s := schemaOf(o, schemas, watches)
		if s == nil {
			continue
		}
		key := checked{o.Content, c.rulesOf(s, last.rules)}
		faults, seen := last.results[key]
		if !seen && o.Values() > maxValues {
			warnings.Infof(diag.Resources, o.Place(), "%s is not checked against its schema: it holds more than %d values", watch.Title(o.Content), maxValues)
			continue
		}
		if !seen {
			faults = flatten(nil, key.rules.VisitJSON(o.Data, openapi3.MultiErrors()))
		}
		c.results[key] = faults
		var found diag.List
		for _, fault := range faults {
			found = append(found, describe(trees.Attach(o), key.rules, fault))
		}
		slices.SortStableFunc(found, func(a, b diag.Diagnostic) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
		for _, warning := range found {
			if len(warnings) >= MaxWarnings {
				warnings.Infof(diag.Resources, warning.Place, "objects are not checked against their schemas from here on, after %d warnings", MaxWarnings)
				return warnings
			}
			if !spoken[warning.Place.String()] {
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings
}

func schemaOf(o *manifest.Object, schemas *schema.Set, watches []*watch.Watch) *schema.Schema {
	if i := slices.IndexFunc(watches, func(w *watch.Watch) bool { return o.Key != "" && w.Key == o.Key }); i >= 0 {
		return watches[i].Schema
	}
	return schemas.ForKind(o.APIVersion, o.Kind)
}

func (c *Checker) rulesOf(s *schema.Schema, last map[any]*openapi3.Schema) *openapi3.Schema {
	key := reflect.ValueOf(s.Root).UnsafePointer()
	if c.rules[key] == nil {
		if c.rules[key] = last[key]; last[key] == nil {
			c.rules[key] = rootRules(s.Root)
		}
	}
	return c.rules[key]
}

// flatten lists the faults within an error, but no more than could be shown.
func flatten(faults []*openapi3.SchemaError, err error) []*openapi3.SchemaError {
	if several, ok := errors.AsType[openapi3.MultiError](err); ok {
		for _, inner := range several {
			faults = flatten(faults, inner)
		}
	} else if fault, ok := errors.AsType[*openapi3.SchemaError](err); ok && len(faults) <= MaxWarnings {
		faults = append(faults, fault)
	}
	return faults
}

// site is where in an object a fault is.
type site struct {
	path  []any
	name  string
	value any
	// parent is the schema of the mapping or list that holds the value.
	parent *openapi3.Schema
}

func locate(data any, rules *openapi3.Schema, pointer []string) site {
	at := site{value: data}
	for _, step := range pointer {
		at.parent = rules
		next := rules.Items
		if list, ok := at.value.([]any); ok {
			i, _ := strconv.Atoi(step)
			at.path, at.name, at.value = append(at.path, i), at.name+"["+step+"]", list[i]
		} else {
			mapping, _ := at.value.(object)
			at.path, at.name, at.value = append(at.path, step), at.name+schema.Step(step), mapping[step]
			if next = rules.Properties[step]; next == nil {
				next = rules.AdditionalProperties.Schema
			}
		}
		rules = next.Value
	}
	at.name = strings.TrimPrefix(at.name, ".")
	return at
}

func describe(o *manifest.Object, rules *openapi3.Schema, fault *openapi3.SchemaError) diag.Diagnostic {
	at := locate(o.Data, rules, fault.JSONPointer())
	entry, _ := o.Node().Find(at.path...)
	d := diag.Diagnostic{Severity: diag.Warning, Class: diag.Resources, Place: entry.Place()}
	var problem string
	switch {
	case fault.Schema == undeclared:
		problem, d.Place = "is not a field of its schema", entry.Key.Place()
		key, _ := at.path[len(at.path)-1].(string)
		if near := spell.Nearest(key, slices.Sorted(maps.Keys(at.parent.Properties))); near != "" {
			problem, d.Fixes = fmt.Sprintf("%s; did you mean %q?", problem, near), watch.Replacing(entry.Key, near)
		}
	case fault.SchemaField == "enum":
		allowed := make([]string, len(fault.Schema.Enum))
		for i, value := range fault.Schema.Enum {
			allowed[i] = watch.Text(value)
		}
		problem = fmt.Sprintf("is %s, but the schema allows only %.300s", entry.Value.Describe(), strings.Join(allowed, ", "))
		if near := spell.Nearest(entry.Value.Str(), allowed); near != "" {
			d.Fixes = watch.Replacing(entry.Value, near)
		}
	default:
		want := fault.Schema.Type.Slice()
		problem, d.Fixes = schema.Mismatch(at.value, strings.Join(want, " or ")), retype(entry.Value, want)
	}
	d.Message = fmt.Sprintf("%s: %s %s", watch.Title(o.Content), at.name, problem)
	return d
}

// retype offers to add or remove the quotes of a scalar, where that gives it the type wanted.
func retype(n *manifest.Node, want []string) []diag.Fix {
	_, notInteger := strconv.ParseInt(n.Str(), 10, 64)
	switch {
	case n == nil || n.Kind >= manifest.List:
		return nil
	case slices.Contains(want, openapi3.TypeString):
		return []diag.Fix{diag.Replace(n.Place(), strconv.Quote(n.Text))}
	case slices.Contains(want, openapi3.TypeInteger) && notInteger == nil && (n.Text == "0" || n.Text[0] != '0'),
		slices.Contains(want, openapi3.TypeBoolean) && (n.Str() == "true" || n.Str() == "false"):
		return []diag.Fix{diag.Replace(n.Place(), n.Text)}
	}
	return nil
}
