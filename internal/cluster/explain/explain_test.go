package explain

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/watch"
	"haplab/internal/cluster/watch/watchtest"
	"haplab/internal/protocol"
)

const selective = `watchedResources:
  services:
    apiVersion: v1
    resources: services
    indexBy: [metadata.namespace, metadata.name]
    labelSelector: app=shop
    fieldSelector: spec.type=ClusterIP
    ignoreFields: [status, metadata.annotations.note]
`

const web = `apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
  labels: {app: shop}
  annotations: {note: "a\tb"}
spec:
  type: ClusterIP
status: {ready: true, ratio: 0.5, ports: [80, null], none: {}}
`

func input(t testing.TB, cfg, resources string) Input {
	t.Helper()
	objects := watchtest.Objects(t, resources)
	set, _ := new(schema.Loader).Load(watchtest.Bundled(t, "services.json"), nil)
	watches, removed, _ := watch.Resolve(watchtest.Config(t, cfg), set, watch.Options{})
	in := Input{Stores: &watch.Stores{}, Objects: objects, Removed: removed}
	in.Stores.Sync(watches, objects, "")
	return in
}

func explain(in Input) *Report { return new(Explainer).Explain(in, protocol.Page{}) }

// Each flaw gets its reason, and a fix after which the object is in a store.
func TestRefusalsAndTheirFixes(t *testing.T) {
	flawed := func(old, replacement string) string { return strings.Replace(web, old, replacement, 1) }
	const asJSON = `{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web", "namespace": "shop"}, "spec": {"type": "ClusterIP"}}`
	for _, c := range []struct{ cfg, object, want string }{
		{selective, flawed("apiVersion: v1", "apiVersion: v2"), "version: its apiVersion is v2, and the watch takes only v1"},
		{selective, flawed("apiVersion: v1\n", ""), "incomplete: it has no apiVersion"},
		{selective, flawed("Service", "service"), "kind: its kind is service, and the watch takes Service"},
		{selective, flawed("Service", "Servce"), `unwatched: no watch takes v1 Servce; watch "services" takes Service`},
		{selective, flawed("Service", "Secret"), "unwatched: no watch takes v1 Secret"},
		{strings.Replace(selective, "resources: services", "resources: servics", 1), web, "the plural of this kind is services"},
		{selective + "    namespaces: [mall]", web, `namespaces: its namespace is "shop", and the watch is limited to mall`},
		{selective, flawed("app: shop", "app: blog"), `labelSelector: its label app is "blog", and labelSelector needs app=shop`},
		{selective, flawed("app: shop", ""), "it has no label app"},
		{selective, flawed("app: shop", "b: c"), "it has no label app"},
		{selective, flawed("  labels: {app: shop}\n", ""), "it has no label app"},
		{selective, asJSON, "it has no label app"},
		{selective, flawed("ClusterIP", "NodePort"), `fieldSelector: its spec.type is "NodePort", and fieldSelector needs "ClusterIP"`},
		{selective, flawed("spec:\n  type: ClusterIP\n", ""), "it has no spec.type"},
		{selective, flawed("  type:", "  tpye:"), `the object has "tpye", not "type"`},
		{selective, flawed("  namespace: shop\n", ""), "indexBy: it has no metadata.namespace"},
	} {
		refused := explain(input(t, c.cfg, c.object)).Objects[0].Refused
		if len(refused) != 1 || !strings.Contains(string(refused[0].Reason)+": "+refused[0].Message, c.want) {
			t.Errorf("got %+v, want %s", refused, c.want)
			continue
		}
		wasJSON := json.Valid([]byte(c.object))
		watchtest.Apply(t, refused[0].Fixes, &c.cfg, &c.object)
		if report := explain(input(t, c.cfg, c.object)); report.LeftOut != 0 || wasJSON && !json.Valid([]byte(c.object)) {
			t.Errorf("%s, fixed:\n%s\n%s\n%s", c.want, c.cfg, c.object, report.Text())
		}
	}
}

func TestTheFixForAFieldSelectorKeepsTheFieldsType(t *testing.T) {
	for _, c := range []struct{ selector, field, want string }{
		{"spec.publishNotReadyAddresses=true", "publishNotReadyAddresses: false", "publishNotReadyAddresses: true\n"},
		{"spec.publishNotReadyAddresses=true", "type: x", "publishNotReadyAddresses: true\n"},
		{"spec.publishNotReadyAddresses=on", "publishNotReadyAddresses: false", ""},
		{"spec.healthCheckNodePort=80", "healthCheckNodePort: '81'", "healthCheckNodePort: 80\n"},
		{"spec.healthCheckNodePort=080", "healthCheckNodePort: 81", ""},
		{"spec.externalName=80", "type: x", `externalName: "80"`},
		{"spec.selector.on=true", "type: x", `: "true"`},
		{"metadata.labels.canary=true", "type: x", `canary: "true"`},
		{"spec.undeclared=true", "undeclared: maybe", `undeclared: "true"`},
		{"spec.undeclared=2", "undeclared: 1", "undeclared: 2\n"},
		{"spec.undeclared=false", "type: x", "undeclared: false\n"},
	} {
		cfg := strings.Replace(selective, "spec.type=ClusterIP", c.selector, 1)
		object := strings.Replace(web, "type: ClusterIP", c.field, 1)
		fixes := explain(input(t, cfg, object)).Objects[0].Refused[0].Fixes
		if c.want == "" {
			if fixes != nil {
				t.Errorf("%s can match no value of that type, but has the fix %+v", c.selector, fixes)
			}
			continue
		}
		watchtest.Apply(t, fixes, &cfg, &object)
		if !strings.Contains(object, c.want) || explain(input(t, cfg, object)).LeftOut != 0 {
			t.Errorf("%s: want a match with %s, got\n%s", c.selector, c.want, object)
		}
	}
}

func TestSizesAreThoseOfJSON(t *testing.T) {
	in := input(t, selective, web)
	whole, _ := json.Marshal(in.Objects[0].Data)
	kept, _ := json.Marshal(in.Stores.Store("services").List().Entries()[0].Object)
	if got := explain(in).Stores[0]; got.Bytes != len(kept) || got.SavedBytes != len(whole)-len(kept) {
		t.Errorf("got %d and %d, want %d and %d", got.Bytes, got.SavedBytes, len(kept), len(whole)-len(kept))
	}
}

// named gives a passing Service for each namespace/name.
func named(names ...string) string {
	documents := make([]string, len(names))
	for i, name := range names {
		namespace, name, _ := strings.Cut(name, "/")
		documents[i] = strings.NewReplacer("name: web", "name: "+name, "namespace: shop", "namespace: "+namespace).Replace(web)
	}
	return strings.Join(documents, "---\n")
}

func TestTry(t *testing.T) {
	in := input(t, selective, named("shop/web", "shop/api", "blog/feed")+"---\n"+strings.Replace(named("shop/cart"), "app: shop", "", 1))
	for keys, want := range map[string]string{
		"":          "3 found",
		"shop":      "2 found",
		"a b c":     "not 3",
		"shpo":      `no object has metadata.namespace "shpo" [shop]`,
		"shop wbe":  `no object under "shop" has metadata.name "wbe" [shop web]`,
		"shop feed": `"feed" [blog feed]`,
		"web shop":  "the keys are in the wrong order [shop web]",
		"shop cart": "Service shop/cart is among the resources, but not in the store: it has no label app",
	} {
		trial := Try(in, protocol.Lookup{Store: "services", Keys: strings.Fields(keys)})
		got := fmt.Sprint(len(trial.Found), " found ", trial.Error)
		if trial.Absence != nil {
			got = fmt.Sprint(trial.Absence.Message, " ", trial.Absence.Nearest[0])
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", keys, got, want)
		}
	}
}

func manyNames(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf("ns-%d/app-%d", i%2, i)
	}
	return names
}

func TestALargeReportIsPaged(t *testing.T) {
	in := input(t, selective, named(manyNames(2000)...)+"---\nkind: Odd\n")
	for page, want := range map[protocol.Page]string{
		{}:                             "2001 200 app-0",
		{Offset: 1990, Limit: 5}:       "2001 5 app-1990",
		{Limit: -1}:                    "2001 2001 app-0",
		{Filter: "SERVICE  1/app-199"}: "6 6 app-199",
		{LeftOut: true}:                "1 1 ",
	} {
		report := new(Explainer).Explain(in, page)
		if got := fmt.Sprint(report.Matched, len(report.Objects), " ", report.Objects[0].Name); got != want || report.LeftOut != 1 {
			t.Errorf("%+v: got %s, want %s", page, got, want)
		}
		for _, namespace := range report.Stores[0].Index.Children {
			if listed := len(namespace.Children); listed+namespace.More != 1000 || listed == 0 || (page.Limit < 0) != (namespace.More == 0) {
				t.Errorf("%+v: %s lists %d, and %d more", page, namespace.Key, listed, namespace.More)
			}
		}
	}
}

func TestText(t *testing.T) {
	in := input(t, selective, strings.Replace(web, "0.5", "1", 1)+"---\n"+web+"---\n"+strings.Replace(named("shop/api"), "ClusterIP", "NodePort", 1))
	in.Misses = []Lookup{{Store: "services", Method: "Fetch", Keys: []string{"shop", "www"}, Place: in.Stores.Watches()[0].Entry.Key.Place(), Count: 2}}
	const want = `Objects: 3, of which 2 entered no store
  Service shop/web (resources.yaml:1:1)
    not in services: a later object has the same name and replaces it, at resources.yaml:12:1
  Service shop/web (resources.yaml:12:1)
    in services under "shop", "web"
  Service shop/api (resources.yaml:23:1)
    not in services: its spec.type is "NodePort", and fieldSelector needs "ClusterIP"
      fix: Set type to "ClusterIP" (resources.yaml:31:9)

Stores: 1
  services: v1 services, typed, 1 object, 150 bytes
    trimmed status: 64 bytes from 1 object
    trimmed metadata.annotations.note: 13 bytes from 1 object
    indexed by metadata.namespace, metadata.name
      "shop" (1)
        "web": shop/web

Lookups that found nothing: 1
  services.Fetch("shop", "www") (config.yaml:2:3, 2 times)
    no object under "shop" has metadata.name "www"
    nearest: "shop", "web"
`
	if got := explain(in).Text(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func BenchmarkExplain(b *testing.B) {
	in := input(b, selective, named(manyNames(50_000)...))
	for i := range maxMisses {
		in.Misses = append(in.Misses, Lookup{Store: "services", Keys: []string{"ns-0", fmt.Sprint("app-", 2*i+1)}})
	}
	var explainer Explainer
	explainer.Explain(in, protocol.Page{})
	for b.Loop() {
		explainer.Explain(in, protocol.Page{})
	}
}

func TestAWholeReportIsBoundedByWatchesTimesObjects(t *testing.T) {
	const watches, objects = 100, 2500
	cfg, resources := "watchedResources:", ""
	for i := range watches {
		cfg += fmt.Sprintf("\n  w%d: {apiVersion: v1, resources: services, indexBy: [metadata.name]}", i)
	}
	for i := range objects {
		resources += fmt.Sprintf("---\n{apiVersion: v1, kind: Service, metadata: {name: s%d}}\n", i)
	}
	in := Input{Stores: &watch.Stores{}, Objects: watchtest.Objects(t, resources)}
	resolved, _, _ := watch.Resolve(watchtest.Config(t, cfg), nil, watch.Options{})
	in.Stores.Sync(resolved, in.Objects, "")
	report := new(Explainer).Explain(in, protocol.Page{Limit: -1})
	if len(report.Objects) != maxListed/watches || report.Stores[watches-1].Index.More == 0 || !strings.Contains(report.Text(), "  and 500 more\n") {
		t.Errorf("%d objects are listed, and %d left out of a tree", len(report.Objects), report.Stores[watches-1].Index.More)
	}
}
