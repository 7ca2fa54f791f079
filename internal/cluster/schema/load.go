package schema

import (
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
)

const definitionKind = "CustomResourceDefinition"

// File is a file of a schema directory.
type File = manifest.Source

// Loader reads schemas, and keeps the files of its last call and the types derived from them.
// The zero value is ready for use.
type Loader struct {
	// Limits bounds the reading of each file.
	Limits yaml.Limits

	files map[string]*loaded
	types map[string]derived
}

type loaded struct {
	text     string
	limits   yaml.Limits
	schemas  []*Schema
	problems diag.List
}

// Load reads a schema directory's files, in the order given, and then the CustomResourceDefinitions
// among objects. One of those replaces every version of its kind, as applying it to a cluster would.
func (l *Loader) Load(files []File, objects []manifest.Object) (*Set, diag.List) {
	set := &Set{loader: l}
	var problems diag.List
	kept := make(map[string]*loaded, len(files))
	for _, file := range files {
		read := l.files[file.Name]
		if read == nil || read.text != file.Text || read.limits != l.Limits {
			read = readFile(file, l.Limits)
		}
		kept[file.Name] = read
		problems = append(problems, read.problems...)
		set.schemas = append(set.schemas, read.schemas...)
	}
	l.files = kept
	set.Directory = len(set.schemas) > 0
	// pasted has, for each group and kind, the position of the first schema of its last definition.
	pasted := map[[2]string]int{}
	for i := range objects {
		if objects[i].Kind != definitionKind {
			continue
		}
		schemas, problem := fromDefinition(objects[i])
		if problem != "" {
			problems.Warnf(diag.Resources, objects[i].Place(), "CustomResourceDefinition %s types no watch: it %s", objects[i].Name, problem).
				Coded(diag.UnusableCRD)
			continue
		}
		pasted[[2]string{Group(schemas[0].APIVersion), schemas[0].Kind}] = len(set.schemas)
		set.schemas = append(set.schemas, schemas...)
	}
	set.byKind = make(map[[2]string]*Schema, len(set.schemas))
	for i, s := range set.schemas {
		if i >= pasted[[2]string{Group(s.APIVersion), s.Kind}] {
			set.byKind[[2]string{s.APIVersion, s.Kind}] = s
		}
	}
	set.schemas = slices.DeleteFunc(set.schemas, func(s *Schema) bool { return set.ForKind(s.APIVersion, s.Kind) != s })
	return set, problems
}

func readFile(file File, limits yaml.Limits) *loaded {
	documents, problems := manifest.Parse(file, manifest.Options{Class: diag.Config, Limits: limits})
	read := &loaded{text: file.Text, limits: limits}
	// The reader's remarks are about objects to be applied, and a schema's defaults and examples are not.
	for _, problem := range problems {
		if problem.Severity == diag.Error {
			problem.Message = "schema file " + file.Name + ": " + problem.Message
			read.problems = append(read.problems, problem)
		}
	}
	for _, document := range documents {
		items := []*yaml.Node{document}
		kind := document.Get("kind").Str()
		if strings.HasSuffix(kind, "List") && document.Get("items").Is(yaml.List) {
			items = document.Get("items").Items
		}
		for _, item := range items {
			schemas, problem := fromDocument(manifest.ObjectOf(item), kind == definitionKind+"List")
			if problem != "" {
				read.problems.Errorf(diag.Config, item.Place(), "schema file %s: %s", file.Name, problem)
			}
			read.schemas = append(read.schemas, schemas...)
		}
	}
	return read
}

func fromDocument(document manifest.Object, isDefinition bool) (schemas []*Schema, problem string) {
	switch {
	case isDefinition || document.Kind == definitionKind:
		if schemas, problem = fromDefinition(document); problem != "" {
			problem = "the CustomResourceDefinition " + problem
		}
		return schemas, problem
	case document.Kind != "" && document.APIVersion != "":
		return nil, ""
	case document.Data["components"] != nil:
		return fromOpenAPI(document)
	case document.Data["paths"] != nil:
		return nil, "this is OpenAPI v2, or the index of v3: save the answer for one API version, as of " +
			"`kubectl get --raw /openapi/v3/apis/networking.k8s.io/v1`"
	}
	names := field[[]any](document.Data, kindExtension)
	if len(names) == 0 {
		return nil, "a schema that is not a CustomResourceDefinition needs " + kindExtension + ", a list of {group, version, kind}"
	}
	for _, name := range names {
		version, kind := field[string](name, "version"), field[string](name, "kind")
		if version == "" || kind == "" {
			return nil, "every entry of " + kindExtension + " needs a version and a kind"
		}
		schemas = append(schemas, &Schema{
			APIVersion: join(field[string](name, "group"), version), Kind: kind, Root: document.Data, document: document,
		})
	}
	return schemas, ""
}

// fromDefinition gives at least one schema, or what the definition lacks.
func fromDefinition(document manifest.Object) (schemas []*Schema, problem string) {
	spec := document.Data["spec"]
	plural := field[string](spec, "names", "plural")
	if plural == "" {
		return nil, "has no spec.names.plural"
	}
	for _, version := range field[[]any](spec, "versions") {
		root := field[map[string]any](version, "schema", "openAPIV3Schema")
		if root == nil || !field[bool](version, "served") {
			continue
		}
		schemas = append(schemas, &Schema{
			APIVersion:  join(field[string](spec, "group"), field[string](version, "name")),
			Kind:        field[string](spec, "names", "kind"),
			Plural:      plural,
			Scope:       field[string](spec, "scope"),
			Convertible: field[string](spec, "conversion", "strategy") != "Webhook",
			Root:        root,
			document:    document,
		})
	}
	if schemas == nil {
		return nil, "has no entry of spec.versions with served: true and a schema.openAPIV3Schema"
	}
	return schemas, ""
}

func join(group, version string) string {
	if group == "" {
		return version
	}
	return group + "/" + version
}

// field follows keys through plain data. It gives the zero T for what is missing or of another type.
func field[T any](data any, keys ...string) T {
	for _, key := range keys {
		mapping, _ := data.(map[string]any)
		data = mapping[key]
	}
	found, _ := data.(T)
	return found
}
