package examples

import (
	"os"
	"path/filepath"
	"testing"

	"haplab/internal/engine"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/binary"
	"haplab/internal/haproxy/check"
	"haplab/internal/host/gallery"
	"haplab/internal/protocol"
	"haplab/internal/render/offload/decode"
)

func bundledSchemas(t *testing.T) []protocol.File {
	t.Helper()
	paths, err := filepath.Glob("../schemas/*.json")
	if err != nil {
		t.Fatal(err)
	}
	var files []protocol.File
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, protocol.File{Name: filepath.Base(path), Text: string(text)})
	}
	return files
}

// TestHAProxyAcceptsTheExamples judges expected/, which the engine's TestExamples holds equal to a render,
// and runs each example's validation tests with the real binary behind haproxy_valid.
func TestHAProxyAcceptsTheExamples(t *testing.T) {
	h, err := binary.Open("haproxy")
	if err != nil {
		t.Fatalf("%v; on Debian: apt-get install haproxy", err)
	}
	all, err := gallery.Load(FS)
	if err != nil || len(all) == 0 {
		t.Fatalf("%d examples: %v", len(all), err)
	}
	schemas, e := bundledSchemas(t), engine.New(engine.Options{Offload: decode.Provide, Checker: h.Check})
	for _, example := range all {
		if example.Mode == gallery.LynqMode || example.Broken {
			continue // They have no haproxy.cfg to accept.
		}
		t.Run(example.ID, func(t *testing.T) {
			request := example.Request(schemas)
			rendered := e.Do(request)
			in := haproxy.Input{Config: example.Files[haproxy.ConfigName], Files: example.Files, BaseDir: rendered.BaseDir}
			if f := h.Check(in).Err(); f != nil {
				t.Errorf("HAProxy %s refuses it: %s", h.Version, f)
			}
			for _, in.Version = range haproxy.Versions() {
				if f := check.Static(in).Err(); f != nil {
					t.Errorf("the static check for %s refuses it: %s", in.Version, f)
				}
			}
			if len(rendered.TestNames) > 0 {
				request.Op = protocol.Validate
				if result := e.Do(request); result.TestReport == nil || result.PassedTests != len(rendered.TestNames) {
					t.Errorf("not every test passes: %+v, %v", result.TestReport, result.Diagnostics)
				}
			}
		})
	}
}
