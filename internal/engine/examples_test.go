package engine

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/objectcheck"
	"haplab/internal/host/folder"
	"haplab/internal/host/gallery"
	"haplab/internal/render/offload/decode"
)

var update = flag.Bool("update", false, "write examples/*/expected from the renders")

// The site shows expected/ before the engine has arrived, so it must be what the engine gives.
func TestExamples(t *testing.T) {
	const dir = "../../examples"
	examples, err := gallery.Load(os.DirFS(dir))
	if err != nil || len(examples) == 0 {
		t.Fatalf("%d examples: %v", len(examples), err)
	}
	schemas, e := bundledSchemas(t), New(Options{Offload: decode.Provide, CheckObjects: new(objectcheck.Checker).Check})
	for _, example := range examples {
		if example.Mode == gallery.LynqMode {
			continue // Another module answers those.
		}
		t.Run(example.ID, func(t *testing.T) {
			result := e.Do(example.Request(schemas))
			if expected := filepath.Join(dir, example.ID, "expected"); *update {
				if err := os.RemoveAll(expected); err != nil {
					t.Fatal(err)
				}
				if example.Broken && len(result.Files) == 0 {
					return // An empty folder cannot be embedded.
				}
				if err := folder.Write(expected, result.Files); err != nil {
					t.Fatal(err)
				}
			} else if !maps.Equal(result.Files, example.Files) {
				t.Errorf("expected/ differs; if that is meant, run this test with -update. Got %q, %v", result.Files, result.Diagnostics)
			}
			// The page does not check an example's objects. One example is about warnings.
			for _, d := range result.Diagnostics {
				if d.Class != diag.HAProxy && d.Severity == diag.Warning && example.ID != "missing-object" {
					t.Errorf("it opens with %v", d)
				}
			}
			if failed := result.Failed() || ofClass(result, diag.HAProxy).HasErrors(); failed != example.Broken {
				t.Errorf("broken is %v in example.yaml, but the diagnostics are %v", example.Broken, result.Diagnostics)
			}
		})
	}
}
