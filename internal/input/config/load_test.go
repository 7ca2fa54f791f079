package config

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	k8syaml "sigs.k8s.io/yaml"

	"haplab/internal/base/diag"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
)

// loadCase is an entry of testdata/cases.yaml.
type loadCase struct {
	Name string
	// Config is the one source, or Files lists several.
	Config string
	Files  []manifest.Source
	// Spec maps dotted paths of the merged spec to their values.
	Spec map[string]any
	// Says holds the start of each diagnostic, and Fix the text of the first one's fix.
	Says []string
	Fix  string
}

func loadCases(t testing.TB) []loadCase {
	t.Helper()
	var cases []loadCase
	text, err := os.ReadFile("testdata/cases.yaml")
	if err == nil {
		err = k8syaml.UnmarshalStrict(text, &cases)
	}
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func load(text string) (*Config, diag.List) {
	return Load([]manifest.Source{{Name: "c", Text: text}}, Options{})
}

func TestCases(t *testing.T) {
	for _, c := range loadCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			if c.Files == nil {
				c.Files = []manifest.Source{{Name: "c", Text: c.Config}}
			}
			cfg, diags := Load(c.Files, Options{})
			if len(diags) != len(c.Says) {
				t.Fatalf("got %q, want %q", diags, c.Says)
			}
			for i, d := range diags {
				if !strings.HasPrefix(d.String(), c.Says[i]) {
					t.Errorf("got %q, want %q", d, c.Says[i])
				}
			}
			if c.Fix != "" && (len(diags[0].Fixes) == 0 || diags[0].Fixes[0].Edits[0].Text != c.Fix) {
				t.Errorf("got the fixes %v, want %q", diags[0].Fixes, c.Fix)
			}
			for path, want := range c.Spec {
				if got := cfg.Spec.Get(strings.Split(path, ".")...).Plain(); yaml.Marshal(got) != yaml.Marshal(want) {
					t.Errorf("%s is %v, want %v", path, got, want)
				}
			}
		})
	}
}

func TestTypedForm(t *testing.T) {
	cfg, diags := load(`
haproxyConfig:
  template: |
    a
     b
maps: {z: {template: z, ordered: false}, a: {template: a}}
files: {f: {template: f}}
dataplane: {mapsDir: /srv/m}
templatingSettings: {extraContext: {port: 80, list: [{size: 1}]}}
watchedResources:
  pods: {apiVersion: v1, resources: pods, indexBy: [metadata.name], store: on-demand}
`)
	var roots []string
	for _, root := range cfg.Roots() {
		roots = append(roots, fmt.Sprint(root.Name, " ", root.Ordered))
	}
	w := cfg.Watches[0]
	got := []any{len(diags), roots, cfg.Main.Template.Span(3, 0).String(), cfg.Dataplane.MapsDir, cfg.Dataplane.SSLCertsDir,
		cfg.ExtraContext, w.APIVersions[0].Value, w.OnDemand, w.NamespacesSetting, w.IndexBy[0].Place().String()}
	want := []any{0, []string{"haproxy.cfg true", "a true", "z false", "f true"}, "c:5:6", "/srv/m", "/etc/haproxy/certs",
		map[string]any{"port": 80.0, "list": []any{map[string]any{"size": 1.0}}}, "v1", true, "watchedResources.pods.namespaces", "c:11:53"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestBareTemplate(t *testing.T) {
	cfg, diags := Load([]manifest.Source{{Name: "lib", Text: "templateSnippets: {a: {template: b}}"}, {Name: "t", Text: "a: {{ 1 }}"}}, Options{Bare: true})
	if len(diags) > 0 || cfg.Main.Template.Value != "a: {{ 1 }}\n" || cfg.Main.Template.Span(3, 0).String() != "t:1:4" || len(cfg.Snippets) != 1 {
		t.Errorf("got %+v, %v", cfg.Main, diags)
	}
}

func TestEveryFieldIsDocumented(t *testing.T) {
	var visit func(f *Field)
	visit = func(f *Field) {
		if !strings.HasSuffix(f.Doc, ".") || (f.Element != nil) != (f.Shape == ShapeList || f.Shape == ShapeNamed) {
			t.Errorf("%+v", f)
		}
		if f.Element != nil {
			visit(f.Element)
		}
		for _, child := range f.Fields {
			visit(child)
		}
	}
	visit(SpecField())
	if f := SpecField().Lookup("maps", "host.map", "postProcessing", "params", "source"); f == nil || f.Shape != ShapeTemplate {
		t.Errorf("got %+v", f)
	}
}

func FuzzLoad(f *testing.F) {
	for _, c := range loadCases(f) {
		f.Add(c.Config)
	}
	f.Fuzz(func(t *testing.T, text string) {
		cfg, diags := load(text)
		if cfg.Main == nil && !diags.HasErrors() {
			t.Errorf("no main template and no error: %v", diags)
		}
		if _, err := yaml.Values(cfg.Dump(), yaml.Limits{}); err != nil {
			t.Errorf("the dump is unreadable: %v", err)
		}
	})
}

// BenchmarkLoad reads 130 snippets of 3 KB each, which is what every edit of a large config costs.
func BenchmarkLoad(b *testing.B) {
	snippets := map[string]any{}
	for i := range 130 {
		snippets[fmt.Sprint("snippet-", i)] = map[string]any{"template": strings.Repeat("  server {{ name }} {{ address }}:{{ port }} check\n", 55)}
	}
	text := yaml.Marshal(map[string]any{"haproxyConfig": map[string]any{"template": "global"}, "templateSnippets": snippets})
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		load(text)
	}
}
