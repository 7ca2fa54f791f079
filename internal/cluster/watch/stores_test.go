package watch

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch/watchtest"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
)

func service(namespace, name, app string) manifest.Object {
	metadata := map[string]any{"name": name, "labels": map[string]any{"app": app}, "annotations": map[string]any{"a": "b"}}
	if namespace != "" {
		metadata["namespace"] = namespace
	}
	return manifest.Object{Content: manifest.NewContent(map[string]any{"apiVersion": "v1", "kind": "Service", "metadata": metadata})}
}

func resolve(t testing.TB, cfg string) []*Watch {
	watches, _, _ := Resolve(watchtest.Config(t, cfg), nil, Options{})
	return watches
}

func dump(s *Stores, key string) string {
	var lines []string
	for _, e := range s.Store(key).List().Entries() {
		lines = append(lines, fmt.Sprint(e.ID, e.Keys, e.Object))
	}
	return strings.Join(lines, "\n")
}

func TestSyncAgreesWithFreshStores(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	configs := [][]*Watch{
		resolve(t, services()),
		resolve(t, services("labelSelector: app=a")),
		resolve(t, services("indexBy: [metadata.labels.app]", "ignoreFields: [metadata.annotations]")),
	}
	var kept Stores
	var objects []manifest.Object
	watches, namespace := configs[0], ""
	for range 3000 {
		at := random.IntN(len(objects) + 1)
		fresh := service(pick("", "x", "y"), pick("p", "q", "r"), pick("a", "b"))
		fresh.Key = pick("", "", "", "s")
		switch n := random.IntN(20); {
		case n == 0:
			watches = configs[random.IntN(len(configs))]
		case n == 1:
			namespace = pick("", "x")
		case n == 2:
			random.Shuffle(len(objects), func(i, j int) { objects[i], objects[j] = objects[j], objects[i] })
		case n == 3:
			kept.Apply(nil, fresh.Content)
		case n < 9 || at == len(objects):
			objects = slices.Insert(objects, at, fresh)
		case n < 10:
			objects = append(objects, objects[at])
		case n < 13:
			objects[at] = fresh
		default:
			objects = slices.Delete(objects, at, min(at+2, len(objects)))
		}
		var cold Stores
		got := fmt.Sprint(kept.Sync(watches, objects, namespace), dump(&kept, "s"))
		if want := fmt.Sprint(cold.Sync(watches, objects, namespace), dump(&cold, "s")); got != want {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func manyServices(n int) []manifest.Object {
	objects := make([]manifest.Object, n)
	for i := range objects {
		objects[i] = service(fmt.Sprint("ns-", i%50), fmt.Sprint("app-", i), "a")
	}
	return objects
}

func TestSyncJudgesOnlyWhatChanged(t *testing.T) {
	var stores Stores
	objects := manyServices(100)
	stores.Sync(resolve(t, services()), objects, "")
	objects[3], objects[90] = service("x", "a", "a"), service("x", "b", "a")
	stores.Sync(resolve(t, services("debounceInterval: 1s")), objects, "")
	if stores.Judged() != 2 || stores.Store("s").Len() != 100 {
		t.Errorf("judged %d objects, and holds %d", stores.Judged(), stores.Store("s").Len())
	}
}

func TestALaterDuplicateCountsEvenIfRefused(t *testing.T) {
	var stores Stores
	stores.Sync(resolve(t, services("labelSelector: app=a")), []manifest.Object{service("x", "p", "a"), service("x", "p", "b")}, "")
	if got := dump(&stores, "s"); got != "" {
		t.Errorf("got %s", got)
	}
}

func TestNamesThatAreNumbersDiffer(t *testing.T) {
	const object = "---\n{apiVersion: v1, kind: Service, metadata: {namespace: x, name: %d}}\n"
	if stores, _ := fill(t, services(), fmt.Sprintf(object+object, 1, 2), nil); stores.Store("s").Len() != 2 {
		t.Errorf("got %s", dump(stores, "s"))
	}
}

func TestApply(t *testing.T) {
	version := func(fields string) *manifest.Content {
		if fields == "" {
			return nil
		}
		f := strings.Fields(fields)
		text := fmt.Sprintf("{apiVersion: v1, kind: Service, metadata: {name: p, resourceVersion: '%s', labels: {app: %s}}, spec: {%s}}", f[0], f[1], strings.Join(f[2:], " "))
		return read(t, text)[0].Content
	}
	for _, c := range []struct{ store, before, after, want string }{
		{"full", "", "1 a type: A", "created true [] [] 1"},
		{"full", "", "1 b type: A", "outside false [] [] 0"},
		{"full", "1 a type: A", "2 a type: A, x: null", "updated true [spec.x] [] 1"},
		{"full", "1 a type: A, beat: 1", "2 a type: B, beat: 2", "updated true [spec.type] [spec.beat] 1 moved"},
		{"full", "1 a type: A, beat: 1", "2 a type: A, beat: 2", "unchanged false [] [spec.beat] 1"},
		{"on-demand", "1 a type: A, beat: 1", "2 a type: A, beat: 2", "invalidated true [] [spec.beat] 1"},
		{"on-demand", "1 a type: A", "1 a type: A", "redelivered false [] [] 1"},
		{"full", "1 a type: A", "2 b type: A", "left true [metadata.labels.app] [] 0"},
		{"full", "1 a type: A", "2 a", "left true [spec.type] [] 0"},
		{"full", "1 a", "2 a type: A", "entered true [spec.type] [] 1"},
		{"full", "1 a type: A", "", "deleted true [] [] 0"},
		{"full", "1 b type: A", "", "outside false [] [] 0"},
	} {
		stores, _ := fill(t, services("indexBy: [spec.type]", "labelSelector: app=a", "ignoreFields: [spec.beat]", "store: "+c.store), "", nil)
		if c.before != "" {
			stores.Apply(nil, version(c.before))
		}
		change := stores.Apply(version(c.before), version(c.after))[0]
		got := fmt.Sprint(change.Effect, " ", change.Triggers, change.Fields, change.Trimmed, stores.Store("s").Len())
		if change.Moved {
			got += " moved"
		}
		if got != c.want {
			t.Errorf("%q to %q: got %s, want %s", c.before, c.after, got, c.want)
		}
	}
}

func TestOnDemandKeepsKeysOnly(t *testing.T) {
	object := service("", "p", "a")
	var failure error
	stores := Stores{Read: func(*Watch, *store.Entry) (map[string]any, error) { return object.Data, failure }}
	stores.Sync(resolve(t, services("store: on-demand", "ignoreFields: [metadata.annotations]")), []manifest.Object{object}, "x")
	s := stores.Store("s")
	entry, _ := s.GetSingle("x", "p")
	body, _ := s.Body(entry)
	if got := fmt.Sprint(body["metadata"]); entry.Object != nil || got != "map[labels:map[app:a] name:p namespace:x]" {
		t.Errorf("the entry holds %v, and the body has %s", entry.Object, got)
	}
	failure = errors.New("down")
	if _, err := s.Body(entry); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

func TestOverlay(t *testing.T) {
	var stores Stores
	stores.Sync(resolve(t, `watchedResources:
  a: {apiVersion: v1, resources: services, indexBy: [metadata.name], labelSelector: app=a, enableValidationWebhook: true}
  b: {apiVersion: v2, resources: services, indexBy: [metadata.name], labelSelector: app=b}
  c: {apiVersion: v1, resources: services, indexBy: [metadata.name], labelSelector: app=c}
  d: {apiVersion: other.io/v1, resources: services, indexBy: [metadata.name]}`), []manifest.Object{service("x", "p", "a")}, "")
	before, proposed := dump(&stores, "a"), service("x", "p", "b").Content
	overlaid, keys := stores.Overlay(proposed)
	if fmt.Sprint(keys) != "[a b]" || overlaid.Store("a").Len() != 0 || overlaid.Store("b").Len() != 1 {
		t.Errorf("changed %v", keys)
	}
	if dump(&stores, "a") != before || stores.Store("b").Len() != 0 {
		t.Error("the overlay changed the stores")
	}
	if !stores.Validates(proposed) || stores.Validates(&manifest.Content{APIVersion: "other.io/v1", Kind: "Service"}) {
		t.Error("the wrong types are validated")
	}
}

func TestFixtures(t *testing.T) {
	watches := resolve(t, services("labelSelector: app=a", "ignoreFields: [spec]", "namespaces: [other]"))
	under := func(key, text string) []config.Fixtures {
		return []config.Fixtures{{Key: config.Text{Value: key}, Objects: read(t, text)}}
	}
	const object = "{metadata: {namespace: x, name: p}, spec: 1}"
	stores, problems := Fixtures(watches, append(under("s", object), under(PodsKey, object)...), FixtureOptions{})
	const want = "x/p [x p] map[apiVersion:v1 kind:Service metadata:map[name:p namespace:x] spec:1]"
	if got := dump(stores, "s"); got != want || problems != nil || stores.Store(PodsKey).Len() != 1 {
		t.Errorf("got %s, %v", got, problems)
	}
	stores, _ = Fixtures(watches, under("s", object), FixtureOptions{Scoped: true})
	if _, err := stores.Store("s").Fetch("x"); err == nil || stores.Store("s").Len() != 0 {
		t.Error("the namespaces do not apply")
	}
	for want, fixtures := range map[string][]config.Fixtures{
		"no watch has that key": under("z", object),
		"no metadata.namespace": under("s", "{metadata: {name: p}}"),
	} {
		if _, problems := Fixtures(watches, fixtures, FixtureOptions{}); !problems.HasErrors() || !strings.Contains(problems[0].Message, want) {
			t.Errorf("got %v, want %s", problems, want)
		}
	}
}

func BenchmarkSync(b *testing.B) {
	watches, objects := resolve(b, services("ignoreFields: [metadata.annotations]")), manyServices(50_000)
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			var stores Stores
			stores.Sync(watches, objects, "")
			stores.Store("s").List().Entries()
		}
	})
	b.Run("one-edit", func(b *testing.B) {
		var stores Stores
		stores.Sync(watches, objects, "")
		stores.Store("s").List().Entries()
		for b.Loop() {
			objects[25_000] = service("ns-0", "app-25000", "b")
			stores.Sync(watches, objects, "")
			stores.Store("s").List().Entries()
		}
	})
}
