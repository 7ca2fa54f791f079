package manifest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"haplab/internal/base/diag"
	"haplab/internal/input/yaml"
	"haplab/internal/input/yaml/yamltest"
)

// cluster writes n objects in each layout.
func cluster(n int) map[string]string {
	var items []any
	var docs []string
	for i := range n {
		var endpoints []any
		for j := range 3 {
			endpoints = append(endpoints, map[string]any{"addresses": []any{fmt.Sprintf("10.0.%d.%d", i%250, j)}, "conditions": map[string]any{"ready": true}})
		}
		items = append(items, map[string]any{
			"apiVersion": "discovery.k8s.io/v1", "kind": "EndpointSlice", "endpoints": endpoints, "ports": []any{map[string]any{"port": 8080}},
			"metadata": map[string]any{"name": fmt.Sprintf("web-%d-", i), "namespace": "shop"},
		})
		docs = append(docs, yaml.Marshal(items[i]))
	}
	list := map[string]any{"apiVersion": "v1", "kind": "List", "items": items}
	asJSON, _ := json.MarshalIndent(list, "", "    ")
	return map[string]string{"stream": strings.Join(docs, "---\n"), "list": yaml.Marshal(list), "json": string(asJSON)}
}

func TestAnEditParsesOneObject(t *testing.T) {
	for layout, text := range cluster(20) {
		var r Reader
		before, _ := r.Read([]Source{{Text: text}}, Options{})
		after, diags := r.Read([]Source{{Text: "\n" + strings.Replace(text, "web-7-", "api", 1)}}, Options{})
		if before.Parsed != 20 || after.Parsed != 1 || len(after.Items) != 20 || len(diags) > 0 || len(r.cache) != 20 {
			t.Fatalf("%s: parsed %d then %d, cached %d, %v", layout, before.Parsed, after.Parsed, len(r.cache), diags)
		}
		for i, object := range after.Items {
			if old := before.Items[i]; (object.Content == old.Content) != (i != 7) || object.Place().Line != old.Place().Line+1 {
				t.Errorf("%s: object %d at %v, before at %v", layout, i, object.Place(), old.Place())
			}
		}
	}
}

func TestKeyedForm(t *testing.T) {
	const keyed = "services:\n- metadata: {name: cart}\npods: []\n"
	got, _ := read(keyed)
	if len(got.Items) != 1 || got.Items[0].Key != "services" || got.Items[0].Place().String() != "in:2:3" ||
		len(got.Keys) != 2 || got.Keys[1].Place.Line != 3 {
		t.Errorf("got %+v", got)
	}
	for _, text := range []string{keyed + "---\n" + firstClean, keyed + "a: b\n", keyed + "kind: []\n"} {
		if got, _ := read(text); got.Keys != nil || got.Items[0].Key != "" {
			t.Errorf("%q is taken for the keyed form", text)
		}
	}
}

// describe gives all that a caller can learn from a read.
func describe(objects Objects, diags diag.List) (all []any) {
	for _, object := range objects.Items {
		all = append(all, object.Data, object.Key, object.Place(), object.FieldPlace("metadata", "name"))
	}
	return append(all, objects.Keys, diags)
}

func TestTheCacheChangesNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	layouts := cluster(4)
	for _, layout := range []string{"stream", "list", "json"} {
		var reader Reader
		text := layouts[layout]
		for range 300 {
			if r.IntN(2) == 0 {
				text = layouts[layout]
				reader.Read([]Source{{"in", text}}, Options{})
			}
			at := r.IntN(len(text))
			text = text[:at] + yamltest.Pick(r, append(yamltest.SyntaxParts, "\r", "\u00a0", "\n---\n", "```", "items:")) + text[min(len(text), at+r.IntN(2)*r.IntN(30)):]
			got := describe(reader.Read([]Source{{"in", text}}, Options{Class: diag.Resources}))
			if want := describe(read(text)); !reflect.DeepEqual(got, want) {
				t.Fatalf("%q:\n got %v\nwant %v", text, got, want)
			}
			checkReading(t, text)
		}
	}
}

// checkReading expects that reading item by item finds what the trees of whole documents hold, and that every place
// can be asked for.
func checkReading(t *testing.T, text string) {
	t.Helper()
	objects, diags := read(text)
	describe(objects, diags)
	docs, treeDiags := Parse(Source{Text: text}, Options{})
	whole := extractor{Builder: &yaml.Builder{}, out: &parsed{}}
	for _, doc := range docs {
		whole.collect(doc, nil, typeMeta{})
		for _, pair := range doc.Pairs {
			for i := range min(len(pair.Value.Text)+1, 20) {
				pair.Value.Span(i, i+2)
			}
		}
	}
	if want := dataOf(Objects{Items: whole.out.objects}); !treeDiags.HasErrors() && objects.Keys == nil && !reflect.DeepEqual(dataOf(objects), want) {
		t.Errorf("%q:\n got %v, %v\nwant %v", text, dataOf(objects), diags, want)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range pastes {
		f.Add(text)
	}
	f.Add("a: !!str \"b\\n\n c\"\nd: >\n e\n? f\n: !!binary aGk=\n")
	f.Fuzz(checkReading)
}

func FuzzEdit(f *testing.F) {
	for _, text := range cluster(2) {
		f.Add(text, uint(strings.Index(text, "shop")), uint(2), "a\n      b")
	}
	f.Fuzz(func(t *testing.T, text string, at, removed uint, inserted string) {
		var reader Reader
		reader.Read([]Source{{"in", text}}, Options{})
		at %= uint(len(text)) + 1
		text = text[:at] + inserted + text[min(uint(len(text)), at+removed%100):]
		if got, want := describe(reader.Read([]Source{{"in", text}}, Options{Class: diag.Resources})), describe(read(text)); !reflect.DeepEqual(got, want) {
			t.Errorf("%q:\n got %v\nwant %v", text, got, want)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	layouts := cluster(5000)
	for _, layout := range []string{"stream", "list", "json"} {
		versions := []string{layouts[layout], strings.Replace(layouts[layout], "web-2500-", "api", 1)}
		b.Run(layout+"/first", func(b *testing.B) {
			b.SetBytes(int64(len(versions[0])))
			for b.Loop() {
				read(versions[0])
			}
		})
		b.Run(layout+"/edit", func(b *testing.B) {
			var r Reader
			r.Read([]Source{{Text: versions[1]}}, Options{})
			for i := 0; b.Loop(); i++ {
				r.Read([]Source{{Text: versions[i%2]}}, Options{})
			}
		})
	}
}
