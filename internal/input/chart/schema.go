package chart

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/base/spell"
	"haplab/internal/base/texts"
	"haplab/internal/input/yaml"
)

// valuesSchema is a compiled values.schema.json.
type valuesSchema struct {
	compiler *jsonschema.Compiler
	root     *jsonschema.Schema
}

// noFetching is the loader of a schema's references to other documents.
type noFetching struct{}

func (noFetching) Load(url string) (any, error) {
	// Helm lets anything pass for a URN.
	if strings.HasPrefix(url, "urn:") {
		return true, nil
	}
	return nil, errors.New("haplab does not fetch what a schema refers to")
}

func compileSchema(text string) (*valuesSchema, error) {
	const url = "file:///" + schemaFile
	content, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	s := &valuesSchema{compiler: jsonschema.NewCompiler()}
	s.compiler.UseLoader(noFetching{})
	if err := s.compiler.AddResource(url, content); err != nil {
		return nil, err
	}
	s.root, err = s.compiler.Compile(url)
	return s, err
}

// mostFaults bounds the errors that one schema reports.
const mostFaults = 100

// checkValues holds the values of a chart and of its subcharts to their schemas. path leads to them in the user's values.
func (j *job) checkValues(c *Chart, values plain.Map, path []string) {
	if text := c.source(schemaFile); text != "" {
		schema, err := j.session.schema(text)
		if _, remote := errors.AsType[*jsonschema.LoadURLError](err); remote {
			j.result.Diagnostics.Warnf(diag.Config, diag.Place{File: j.fileName(c.dir + schemaFile)}, "the values are not checked: %v", err).
				Coded(diag.UncheckedValues)
		} else if err != nil {
			j.result.Diagnostics.Errorf(diag.Config, diag.Place{File: j.fileName(c.dir + schemaFile)}, "the schema cannot be read: %v", err).
				Coded(diag.ChartFailure)
		} else if fault, failed := errors.AsType[*jsonschema.ValidationError](schema.root.Validate(values)); failed {
			found := schema.explain(fault, j.values.Merged, path)
			slices.SortStableFunc(found, func(a, b diag.Diagnostic) int {
				return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, strings.Compare(a.Message, b.Message))
			})
			j.result.Diagnostics = append(j.result.Diagnostics, found[:min(len(found), mostFaults)]...)
		}
	}
	for _, subchart := range c.subcharts {
		j.checkValues(subchart, plain.At[plain.Map](values, subchart.Name), append(slices.Clone(path), subchart.Name))
	}
}

var english = message.NewPrinter(language.English)

// explain puts each cause of a fault at its place in the written values.
func (s *valuesSchema) explain(fault *jsonschema.ValidationError, written *yaml.Node, above []string) (found diag.List) {
	path := slices.Concat(above, fault.InstanceLocation)
	switch what := fault.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range fault.Causes {
			found = append(found, s.explain(cause, written, above)...)
		}
	case *kind.AdditionalProperties:
		var known []string
		if object, err := s.compiler.Compile(fault.SchemaURL); err == nil {
			known = plain.Keys(object.Properties)
		}
		slices.Sort(what.Properties)
		for _, key := range what.Properties[:min(len(what.Properties), mostFaults)] {
			full := append(slices.Clone(path), key)
			entry, exact := locate(written, full)
			d := found.Errorf(diag.Config, entry.Key.Place(), "the chart has no value %s", strings.Join(full, ".")).
				Coded(diag.ChartFailure)
			if near := spell.Nearest(key, known); near != "" && exact {
				d.Message += fmt.Sprintf("; did you mean %q?", near)
				d.Fixes = []diag.Fix{diag.Replace(entry.Key.Place(), yaml.Quote(near))}
			}
		}
	default:
		entry, _ := locate(written, path)
		found.Errorf(diag.Config, entry.Place(), "the chart's schema refuses %s: %s", cmp.Or(strings.Join(path, "."), "the values"), describe(fault)).
			Coded(diag.ChartFailure)
	}
	return found
}

// describe words a fault, and one that offers alternatives by what each of them wants.
func describe(fault *jsonschema.ValidationError) string {
	if len(fault.Causes) == 0 {
		return texts.Clip(fault.ErrorKind.LocalizedString(english), 300)
	}
	var causes []string
	for _, cause := range fault.Causes[:min(len(fault.Causes), 4)] {
		causes = append(causes, describe(cause))
	}
	return texts.Clip(strings.Join(causes, "; "), 600)
}

// locate returns the last entry on a path that the user wrote, and whether that is its end.
func locate(written *yaml.Node, path []string) (yaml.Pair, bool) {
	last := yaml.Pair{Value: written}
	for _, key := range path {
		var step any = key
		if position, err := strconv.Atoi(key); err == nil && last.Value.Is(yaml.List) {
			step = position
		}
		next, found := last.Value.Find(step)
		if !found {
			return last, false
		}
		last = next
	}
	return last, true
}
