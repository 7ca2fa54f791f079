package workload

import (
	"maps"
	"os"
	"runtime"
	"slices"
	"testing"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/watch"
	"haplab/internal/haproxy/check"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
	"haplab/internal/render"
	"haplab/internal/template/run"
)

// prepare does all that comes before a render, and gives the function that renders with the default limits.
func prepare(tb testing.TB, configText string, schemaNames []string, resources string, want protocol.Want) func() *render.Result {
	tb.Helper()
	var schemaFiles []manifest.Source
	for _, name := range schemaNames {
		text, err := os.ReadFile("../../../schemas/" + name)
		if err != nil {
			tb.Fatal(err)
		}
		schemaFiles = append(schemaFiles, manifest.Source{Name: name, Text: string(text)})
	}
	cfg, ofConfig := config.Load([]manifest.Source{{Name: "config.yaml", Text: configText}}, config.Options{})
	objects, ofObjects := new(manifest.Reader).Read([]manifest.Source{{Name: "resources.yaml", Text: resources}}, manifest.Options{Class: diag.Resources})
	schemas, ofSchemas := new(schema.Loader).Load(schemaFiles, nil)
	watches, _, ofWatches := watch.Resolve(cfg, schemas, watch.Options{})
	program, ofTemplates := new(render.Compiler).Compile(cfg, watches, nil, protocol.Limits{})
	stores := new(watch.Stores)
	if problems := slices.Concat(ofConfig, ofObjects, ofSchemas, ofWatches, ofTemplates, stores.Sync(watches, objects.Items, "")); problems.HasErrors() {
		tb.Fatal(problems)
	}
	return func() *render.Result {
		result := program.Render(render.Input{Stores: stores, Want: want})
		if err := result.Err(); err != nil {
			tb.Fatal(err)
		}
		return result
	}
}

// renderers gives each way of writing the cluster's backends, unprepared.
func renderers(cluster Cluster) []renderer {
	haplab := func(configText string, schemas []string, want protocol.Want) func(testing.TB) func() string {
		return func(tb testing.TB) func() string {
			once := prepare(tb, configText, schemas, cluster.Stream(), want)
			return func() string { return once().Files[protocol.MainFile] }
		}
	}
	return []renderer{
		{"haplab", haplab(Config, Schemas, protocol.Want{})},
		{"text-template", func(tb testing.TB) func() string { return textTemplate(tb, cluster) }},
		{"handwritten", func(testing.TB) func() string { return handwritten(cluster) }},
		{"haplab-origins", haplab(Config, Schemas, protocol.Want{Origins: true})},
		{"haplab-dig", haplab(DigConfig, nil, protocol.Want{})},
	}
}

type renderer struct {
	name    string
	prepare func(testing.TB) func() string
}

func TestAllGiveTheSameBytes(t *testing.T) {
	cluster := New(60)
	want := handwritten(cluster)()
	for _, r := range renderers(cluster) {
		if got := r.prepare(t)(); got != want {
			t.Errorf("%s gives\n%.600s\nwant\n%.600s", r.name, got, want)
		}
	}
	if got := prepare(t, Config, Schemas, cluster.List(), protocol.Want{})().Files[protocol.MainFile]; got != want {
		t.Errorf("the List gives\n%.600s\nwant\n%.600s", got, want)
	}
}

// Steps grow in proportion to the cluster, so a small one shows how much of the budget a large one takes.
func TestTenThousandIngressesFitTheStepBudget(t *testing.T) {
	const sample, large, headroom = 100, 10 * Size, 10
	resources := New(sample).Stream()
	for _, configText := range []string{Config, DigConfig} {
		steps := prepare(t, configText, Schemas, resources, protocol.Want{})().Steps * large / sample
		if steps == 0 || steps*headroom > run.DefaultLimits.Steps {
			t.Errorf("%d Ingresses take %d of %d steps", large, steps, run.DefaultLimits.Steps)
		}
	}
}

// BenchmarkIngressBackends measures a warm render: the config is compiled, and the objects are in their stores.
func BenchmarkIngressBackends(b *testing.B) {
	cluster := New(Size)
	want := handwritten(cluster)()
	for _, r := range renderers(cluster) {
		b.Run(r.name, func(b *testing.B) {
			render := r.prepare(b)
			if render() != want {
				b.Fatal("the output differs from the handwritten one")
			}
			runtime.GC()
			b.ReportAllocs()
			for b.Loop() {
				render()
			}
		})
	}
}

func TestTheLibraryHasOneOutputAndItsStatedWeight(t *testing.T) {
	const sample, stated = 30, 7000
	resources := New(sample).Stream()
	loops := prepare(t, LibraryOfLoops(), nil, resources, protocol.Want{})()
	components := prepare(t, LibraryOfComponents(), nil, resources, protocol.Want{})()
	if !maps.Equal(loops.Files, components.Files) {
		t.Errorf("the components give\n%.2000q\nand the loops\n%.2000q", components.Files, loops.Files)
	}
	if finding := check.Static(loops.CheckInput(protocol.DefaultHAProxyVersion)).Err(); finding != nil {
		t.Errorf("HAProxy would refuse the output: %v", finding)
	}
	if steps := loops.Steps / sample; steps < stated*9/10 || steps > stated*11/10 {
		t.Errorf("an Ingress takes %d steps, not about %d", steps, stated)
	}
}
