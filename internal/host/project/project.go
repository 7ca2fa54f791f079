// Package project reads haplab.yaml, which names a project's inputs once. Each key stands for a flag of the command line.
package project

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/base/texts"
	"haplab/internal/input/fields"
	"haplab/internal/input/manifest"
)

// FileName is what a project's file is called, unless --project names another.
const FileName = "haplab.yaml"

// A key says which flag it supplies, and what its value is: one word unless it says otherwise.
type key struct {
	flag string
	// path is relative to the project's file. list takes several values, and pairs a mapping for a flag of KEY=VALUE.
	path, list, pairs, boolean bool
}

var keys = map[string]key{
	"config":             {flag: "file", path: true, list: true},
	"chart":              {flag: "chart", path: true},
	"values":             {flag: "values", path: true, list: true},
	"release":            {flag: "release"},
	"apiVersions":        {flag: "api-versions", list: true},
	"kubeVersion":        {flag: "kube-version"},
	"untyped":            {flag: "untyped", boolean: true},
	"resources":          {flag: "resources", path: true, list: true},
	"schemas":            {flag: "schema-dir", path: true, list: true},
	"unavailableSchemas": {flag: "schema-unavailable", list: true},
	"requests":           {flag: "requests", path: true},
	"scenario":           {flag: "scenario", path: true},
	"namespace":          {flag: "namespace"},
	"haproxyVersion":     {flag: "haproxy-version"},
	"complete":           {flag: "complete", boolean: true},
	"bare":               {flag: "bare", boolean: true},
	"now":                {flag: "now"},
	"strict":             {flag: "strict", boolean: true},
	"silence":            {flag: "silence", list: true},
	"set":                {flag: "set", pairs: true},
}

// IsPathFlag reports whether a flag names a file or folder of inputs.
func IsPathFlag(flag string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(keys)), func(k key) bool { return k.path && k.flag == flag })
}

// A Setting is one value for one flag.
type Setting struct {
	Key, Flag, Value string
	Place            diag.Place
}

// Missing says why a setting names no file or folder. It gives "" if there is one, or if the value is no path.
func (s Setting) Missing() string {
	if _, err := os.Stat(s.Value); !IsPathFlag(s.Flag) || !errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	advice := ""
	switch {
	case strings.ContainsAny(s.Value, "*?"):
		advice = "; a pattern is not expanded, but a folder stands for its files"
	case strings.Contains(s.Value, ":/"):
		advice = "; haplab downloads nothing, so name a copy on the disk"
	case strings.Contains(s.Value, ", "):
		advice = "; several paths go in brackets"
	case strings.Contains(filepath.ToSlash(s.Value), `\`):
		advice = "; write / between folders"
	}
	return "there is no file or folder " + s.Value + advice
}

// IsFile reports whether a file in a folder of inputs is a project's own. A config or objects may bear that name too,
// so it must also have a key that names inputs.
func IsFile(path string) bool {
	if filepath.Base(path) != FileName {
		return false
	}
	text, _ := os.ReadFile(path) // The reader of inputs reports a file that cannot be read.
	documents, _ := manifest.Parse(manifest.Source{Text: texts.Decode(string(text))}, manifest.Options{})
	return len(documents) == 1 && slices.ContainsFunc(documents[0].Entries(), func(pair manifest.Pair) bool {
		return keys[pair.Key.Text].path
	})
}

// Find looks for a project's file in the working directory and above it, as far as the top of a git repository.
// It gives a relative path, or "".
func Find() string {
	for dir := "."; ; dir = filepath.Join(dir, "..") {
		if exists(filepath.Join(dir, FileName)) {
			return filepath.Join(dir, FileName)
		}
		if full, err := filepath.Abs(dir); err != nil || full == filepath.Dir(full) || exists(filepath.Join(dir, ".git")) {
			return ""
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

type reader struct {
	fields.Reader
	dir      string
	settings []Setting
}

// Read gives the settings of a project's file, with paths that lead from the working directory.
func Read(source manifest.Source) ([]Setting, diag.List) {
	documents, problems := manifest.Parse(source, manifest.Options{Class: diag.Config})
	r := &reader{Reader: fields.Reader{Class: diag.Config, Problems: problems}, dir: filepath.Dir(source.Name)}
	for i, document := range documents {
		switch {
		case i > 0:
			r.Errorf(document.Place(), "a project is one document, and this is another")
		case r.Mapping(document, "a project", plain.Keys(keys)...):
			for _, pair := range document.Entries() {
				r.entry(pair)
			}
		}
	}
	return r.settings, r.Problems
}

func (r *reader) entry(pair manifest.Pair) {
	name := pair.Key.Text
	k, known := keys[name]
	switch {
	case !known || pair.Value.IsNull():
	case k.pairs && !r.Is(pair.Value, name, manifest.Map):
	case k.pairs:
		for _, inner := range pair.Value.Entries() {
			r.value(name, inner.Key.Text+"=", inner.Value)
		}
	case k.list && pair.Value.Is(manifest.List):
		for _, item := range pair.Value.Elements() {
			r.value(name, "", item)
		}
	default:
		r.value(name, "", pair.Value)
	}
}

func (r *reader) value(name, prefix string, node *manifest.Node) {
	k := keys[name]
	setting := Setting{Key: name, Flag: k.flag, Value: prefix + node.Text, Place: node.Place()}
	switch {
	case k.boolean && !r.Is(node, name, manifest.Bool):
		return
	case k.boolean:
		setting.Value = strconv.FormatBool(node.Plain() == true)
	case node.IsNull() || node.Is(manifest.List) || node.Is(manifest.Map) || k.path && node.Text == "":
		wanted := map[bool]string{true: "a path", false: "a word"}[k.path]
		r.Errorf(setting.Place, "%s needs %s here, not %s", name, wanted, node.Describe())
		return
	case name == "namespace" && node.Text != "" && len(content.IsDNS1123Label(node.Text)) > 0:
		r.Errorf(setting.Place, "%.80q cannot be a namespace, which has at most 63 lower-case letters, digits and -", node.Text)
		return
	case name == "schemas" && node.Text == "bundled":
		setting.Flag, setting.Value = "bundled-schemas", "true"
	case k.path && !filepath.IsAbs(node.Text):
		// A lone dash would be read as standard input.
		if setting.Value = filepath.Join(r.dir, node.Text); setting.Value == "-" {
			setting.Value = "./-"
		}
	}
	r.settings = append(r.settings, setting)
}
