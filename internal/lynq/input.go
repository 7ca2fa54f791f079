package lynq

import (
	"cmp"
	"strings"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
	"haplab/internal/lynq/cluster"
	"haplab/internal/lynq/form"
)

func (r *run) readOptions(class diag.Class) manifest.Options {
	limits := r.request.Limits
	return manifest.Options{Class: class, Limits: yaml.Limits{Bytes: int(limits.InputBytes), Depth: int(limits.Nesting), Aliased: int(limits.AliasNodes)}}
}

func (r *run) report(problems diag.List) {
	r.result.Diagnostics = append(r.result.Diagnostics, problems...)
}

func (r *run) formOptions(class diag.Class) form.Options {
	return form.Options{Class: class, Namespace: r.request.Namespace, Templates: r.templates}
}

// readForm takes the first form of the config files, and explains whatever else they hold.
func (r *run) readForm() {
	found := false
	var first diag.Place
	hint := "a LynqForm has kind: LynqForm, or starts at spec: or at a list such as deployments:"
	for _, file := range r.request.Config {
		source := manifest.Source(file)
		first = cmp.Or(first, diag.Place{File: file.Name, Line: 1, Column: 1})
		documents, problems := manifest.Parse(source, r.readOptions(diag.Config))
		r.report(problems)
		for _, document := range withoutLists(documents) {
			kind := document.Get("kind").Str()
			switch {
			case form.Is(document) && !found:
				found, r.editor = true, form.NewEditor(source)
				r.form, problems = form.Read(document, r.formOptions(diag.Config))
				r.report(problems)
			case form.Is(document):
				r.result.Diagnostics.Warnf(diag.Config, document.Place(), "only the first LynqForm is reconciled, so this one is left out").
					Coded(diag.SkippedDocument)
			case kind == "LynqHub":
				r.result.Diagnostics.Infof(diag.Config, document.Place(), "a LynqHub is not read: the row values stand for its database").
					Coded(diag.SkippedDocument)
			case kind == "HAProxyTemplateConfig" || document.Get("haproxyConfig") != nil || document.Get("spec", "haproxyConfig") != nil:
				hint = "this is a HAPTIC config, which `haplab render` takes"
			case kind != "":
				r.result.Diagnostics.Warnf(diag.Config, document.Place(), "this %s is left out: live objects belong with the resources, not with the form", kind).
					Coded(diag.SkippedDocument)
			}
		}
	}
	if !found && !r.result.Failed() {
		r.result.Diagnostics.Errorf(diag.Config, first, "there is no LynqForm here: %s", hint)
	}
}

func withoutLists(documents []*yaml.Node) (items []*yaml.Node) {
	for _, document := range documents {
		if manifest.IsList(document) {
			items = append(items, document.Get("items").Elements()...)
		} else {
			items = append(items, document)
		}
	}
	return items
}

func (r *run) readResources() {
	var sources []manifest.Source
	for _, file := range r.request.Resources {
		sources = append(sources, manifest.Source(file))
	}
	objects, problems := new(manifest.Reader).Read(sources, r.readOptions(diag.Resources))
	r.report(problems)
	notes := &r.result.Diagnostics
	for _, object := range objects.Items {
		switch {
		case object.Kind == "LynqForm":
			notes.Warnf(diag.Resources, object.Place(), "this LynqForm is not reconciled: the form goes in the config, and live objects here").
				Coded(diag.SkippedDocument)
			continue
		case object.APIVersion == "" || object.Kind == "" || object.Name == "":
			notes.Errorf(diag.Resources, object.Place(), "a live object needs apiVersion, kind and metadata.name")
			continue
		}
		data := r.inNamespace(object.Data)
		if key := cluster.KeyOf(data); r.cluster.Get(key) != nil {
			notes.Warnf(diag.Resources, object.Place(), "%s is given twice, and this one replaces the first", key).Coded(diag.GivenTwice)
		}
		dropped, err := r.cluster.Load(data)
		if err != nil {
			notes.Errorf(diag.Resources, object.FieldPlace("metadata", "managedFields"), "%v", err)
		}
		if len(dropped) > 0 {
			notes.Warnf(diag.Resources, object.Place(), "a %s has no field %s, so a server would not hold it", object.Kind, strings.Join(dropped, ", ")).
				Coded(diag.SchemaMismatch)
		}
		// The clock never starts before what the objects say has happened.
		stamp := plain.At[string](data, "metadata", "annotations", startTimeAnnotation)
		if applied, err := time.Parse(time.RFC3339Nano, stamp); err == nil && r.request.Now == "" && applied.After(r.start) {
			r.start = applied.UTC()
		}
	}
}

// namespace is for an object that has none.
func (r *run) namespace() string {
	if r.request.Namespace == "" && r.form != nil {
		return r.form.Namespace
	}
	return cmp.Or(r.request.Namespace, "default")
}

func (r *run) inNamespace(data plain.Map) plain.Map {
	if key := cluster.KeyOf(data); key.Namespace != "" || !cluster.Namespaced(key.Kind) {
		return data
	}
	return plain.MergePatch(data, plain.Map{"metadata": plain.Map{"namespace": r.namespace()}})
}
