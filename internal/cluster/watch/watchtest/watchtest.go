// Package watchtest reads the inputs of tests about watches, and applies the fixes that they are offered.
package watchtest

import (
	"os"
	"path/filepath"
	"testing"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
)

// The names that the texts have in diagnostics.
const (
	ConfigFile    = "config.yaml"
	ResourcesFile = "resources.yaml"
)

// Config reads a spec that lacks only its main template.
func Config(t testing.TB, text string) *config.Config {
	t.Helper()
	cfg, problems := config.Load([]manifest.Source{{Name: ConfigFile, Text: text + "\nhaproxyConfig: {template: x}\n"}}, config.Options{})
	if problems.HasErrors() {
		t.Fatalf("%s\n%v", text, problems)
	}
	return cfg
}

// Objects reads resources.
func Objects(t testing.TB, text string) []manifest.Object {
	t.Helper()
	objects, problems := new(manifest.Reader).Read([]manifest.Source{{Name: ResourcesFile, Text: text}}, manifest.Options{Class: diag.Resources})
	if problems.HasErrors() {
		t.Fatalf("%s\n%v", text, problems)
	}
	return objects.Items
}

// Bundled reads the files of the bundled schema directory that match a pattern, for a test in a package of internal/.
func Bundled(t testing.TB, pattern string) []manifest.Source {
	t.Helper()

	paths, _ := filepath.Glob(filepath.Join("../../../schemas", pattern))
	if len(paths) == 0 {
		t.Fatalf("no bundled schema matches %s", pattern)
	}
	files := make([]manifest.Source, len(paths))
	for i, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[i] = manifest.Source{Name: filepath.Base(path), Text: string(text)}
	}
	return files
}

// Apply makes the first of fixes in whichever of the two texts it is for.
func Apply(t testing.TB, fixes []diag.Fix, cfg, resources *string) {
	t.Helper()
	if len(fixes) == 0 || len(fixes[0].Edits) != 1 {
		t.Fatalf("want a fix of one edit, got %v", fixes)
	}
	edit, text := fixes[0].Edits[0], cfg
	if edit.File == ResourcesFile {
		text = resources
	}
	offset := texts.Index(*text).Offset
	start := offset(edit.Line, edit.Column)
	end := start
	if edit.EndLine > 0 {
		end = offset(edit.EndLine, edit.EndColumn)
	}
	*text = (*text)[:start] + edit.Text + (*text)[end:]
}
