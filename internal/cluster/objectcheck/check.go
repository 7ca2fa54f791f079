// Package objectcheck warns of pasted objects that an API server would refuse: for their names, or because they do not
// fit their schema's fields, types, enums, patterns, bounds and choices.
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
	"haplab/internal/cluster/names"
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
	results map[checked]verdict
}

type verdict struct {
	names   []names.Fault
	faults  []*openapi3.SchemaError
	misfits []misfit
	// work is that of matching patterns.
	work int64
}

type checked struct {
	content *manifest.Content
	rules   *openapi3.Schema
}

// Check checks the names of every object, and the rest of those that have a schema: that of their kind, or of the watch
// that they are listed under. It says nothing about a place that one of known already speaks of.
func (c *Checker) Check(objects []manifest.Object, schemas *schema.Set, watches []*watch.Watch, known diag.List) diag.List {
	last := *c
	c.rules, c.results = map[any]*openapi3.Schema{}, make(map[checked]verdict, len(last.results))
	spoken := map[string]bool{}
	for _, d := range known {
		spoken[d.Place.String()] = true
	}
	var warnings diag.List
	var trees manifest.Trees
	var work int64
	for i := range objects {
		o := &objects[i]
		key := checked{content: o.Content}
		if s := schemaOf(o, schemas, watches); s != nil {
			key.rules = c.rulesOf(s, last.rules)
		}
		v, seen := last.results[key]
		if !seen && key.rules != nil && o.Values() > maxValues {
			warnings.Infof(diag.Resources, o.Place(), "%s is not checked against its schema: it holds more than %d values", watch.Title(o.Content), maxValues).
				Coded(diag.UncheckedObject)
			continue
		}
		if !seen {
			v = key.judge(maxMatching - work)
		}
		if work += v.work; work > maxMatching {
			warnings.Infof(diag.Resources, o.Place(), "objects are not checked from here on: matching the patterns of their schemas would take too long").
				Coded(diag.UncheckedObject)
			break
		}
		c.results[key] = v
		for _, warning := range v.describe(o, key.rules, &trees) {
			if len(warnings) >= MaxWarnings {
				warnings.Infof(diag.Resources, warning.Place, "objects are not checked against their schemas from here on, after %d warnings", MaxWarnings).
					Coded(diag.UncheckedObject)
				return warnings
			}
			if !spoken[warning.Place.String()] {
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings
}

// judge looks for no faults when that would be more work than is allowed.
func (c checked) judge(allowed int64) verdict {
	v := verdict{names: names.Check(c.content, c.rules != nil)}
	if c.rules == nil {
		return v
	}
	if v.work = matchingWork(c.rules.NewRef(), c.content.Data); v.work <= allowed {
		v.faults = slices.DeleteFunc(flatten(nil, c.rules.VisitJSON(c.content.Data, openapi3.MultiErrors())), c.excuses)
		v.misfits = findMisfits(nil, c.rules.NewRef(), c.content.Data, nil)
	}
	return v
}

// excuses reports whether an API server lets a fault pass. It takes no status from the author of an object, and in its own
// kinds an empty string or a zero is the same as no value.
func (c checked) excuses(fault *openapi3.SchemaError) bool {
	path := fault.JSONPointer()
	if fault.SchemaField == "required" {
		// A server publishes an EndpointSlice's endpoints as required, and yet accepts a slice without them.
		return path[0] == "status" || c.content.Kind == "EndpointSlice" && len(path) == 1 && path[0] == "endpoints"
	}
	at := locate(c.content.Data, c.rules, path)
	return (at.value == "" || at.value == int64(0)) && fault.SchemaField != "type" && fault.Schema != undeclared &&
		schema.IsBuiltIn(schema.Group(c.content.APIVersion)) && !slices.Contains(at.parent.Required, path[len(path)-1])
}

// describe gives the warnings in the order of the text.
func (v verdict) describe(o *manifest.Object, rules *openapi3.Schema, trees *manifest.Trees) (found diag.List) {
	for _, bad := range v.names {
		entry, _ := trees.Attach(o).Node().Find(bad.Path...)
		node, place := entry.Value, trees.Attach(o).FieldPlace(bad.Path...)
		if bad.IsKey {
			node, place = entry.Key, entry.Key.Place()
		}
		if d := found.Warnf(diag.Resources, place, "%s: %s", watch.Title(o.Content), bad.Problem).
			Coded(diag.SchemaMismatch); bad.Right != "" {
			d.Fixes = watch.Replacing(node, bad.Right)
		}
	}
	for _, fault := range v.faults {
		found = append(found, describe(trees.Attach(o), rules, fault))
	}
	for _, m := range v.misfits {
		at := locate(o.Data, rules, m.pointer)
		found.Warnf(diag.Resources, trees.Attach(o).FieldPlace(at.path...), "%s: %s %s", watch.Title(o.Content), cmp.Or(at.name, "it"), m.problem).
			Coded(diag.SchemaMismatch)
	}
	slices.SortStableFunc(found, func(a, b diag.Diagnostic) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return found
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
			next = ruleOfField(rules, step)
		}
		rules = next.Value
	}
	at.name = strings.TrimPrefix(at.name, ".")
	return at
}

func describe(o *manifest.Object, rules *openapi3.Schema, fault *openapi3.SchemaError) diag.Diagnostic {
	at := locate(o.Data, rules, fault.JSONPointer())
	entry, _ := o.Node().Find(at.path...)
	d := diag.Diagnostic{Severity: diag.Warning, Class: diag.Resources, Code: diag.SchemaMismatch, Place: o.FieldPlace(at.path...)}
	problem := violation(fault, at.value)
	switch {
	case problem != "":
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
