package timeline

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"haplab/internal/base/plain"
	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
)

const manyWatches = `
watchedResources:
  cms: {ignoreFields: [metadata.annotations.tick]}
  labelled: {apiVersion: v1, resources: configmaps, labelSelector: app=shop, indexBy: [data.v, metadata.name], debounceInterval: "0"}
  lazy: {apiVersion: v1, resources: configmaps, fieldSelector: data.v=1, indexBy: [metadata.labels.app], store: on-demand}
  scoped: {apiVersion: v1, resources: configmaps, namespaces: [n0], indexBy: [metadata.namespace, data.v], debounceInterval: 1s}
`

const showAll = `{% for _, key := range []string{"cms", "labelled", "lazy", "scoped"} %}{% for _, c := range resource(key) %}` +
	`{{ key }}:{{ dig(c, "metadata", "namespace") }}/{{ dig(c, "metadata", "name") }}={{ toJSON(dig(c, "data")) }} {% end %}{% end %}`

// randomSteps gives a scenario, and the objects that it leaves.
func randomSteps(random *rand.Rand) (scenario string, final map[string]any) {
	type object = map[string]any
	pick := func(choices ...any) any { return choices[random.IntN(len(choices))] }
	var steps []object
	final = object{}
	for i := range 60 {
		namespace, name := pick("n0", "n1"), pick("a", "b", "c")
		id, step := fmt.Sprint(namespace, "/", name), object{"at": fmt.Sprint(40*i, "ms")}
		named := object{"kind": "ConfigMap", "namespace": namespace, "name": name}
		patch := pick(
			object{"data": object{"v": pick("1", "2", nil)}},
			object{"metadata": object{"labels": object{"app": pick("shop", "blog", nil)}}},
			object{"metadata": object{"annotations": object{"tick": fmt.Sprint(i)}}},
		)
		switch choice := random.IntN(8); {
		case final[id] == nil || choice == 0:
			final[id] = plain.MergePatch(object{"apiVersion": "v1", "kind": "ConfigMap", "metadata": object{"namespace": namespace, "name": name}}, patch.(object))
			step["apply"] = final[id]
		case choice == 1:
			step["delete"] = named
			delete(final, id)
		case choice == 2:
			step["redeliver"] = named
		default:
			named["merge"], step["patch"], final[id] = patch, named, plain.MergePatch(final[id], patch.(object))
		}
		steps = append(steps, step)
	}
	text, _ := json.Marshal(object{"steps": steps})
	return string(text), final
}

// dump gives what every read of a store returns, without the resource versions.
func dump(t *testing.T, st *store.Store) (reads []string) {
	for _, entry := range st.List().Entries() {
		body, err := st.Body(entry)
		if err != nil {
			t.Fatal(err)
		}
		reads = append(reads, fmt.Sprint(entry.ID, entry.Keys, withVersion(body, nil)))
		for n := range entry.Keys {
			group, _ := st.Fetch(entry.Keys[:n+1]...)
			for _, other := range group.Entries() {
				reads = append(reads, other.String())
			}
		}
	}
	return reads
}

// replay gives a store's last content as a page works it out from the lane.
func replay(l *lane) []Stored {
	content := map[string]Stored{}
	for _, object := range l.Initial {
		content[object.Object] = object
	}
	for _, change := range l.Changes {
		if content[change.Object] = change.Stored; change.Effect == Removed || change.Effect == Outside {
			delete(content, change.Object)
		}
	}
	replayed := []Stored{}
	for _, name := range slices.Sorted(maps.Keys(content)) {
		replayed = append(replayed, content[name])
	}
	return replayed
}

func TestStoresAfterChangesEqualFreshOnes(t *testing.T) {
	for seed := range uint64(40) {
		scenario, final := randomSteps(rand.New(rand.NewPCG(seed, 0)))
		in := testCase{Spec: manyWatches, Show: showAll, Resources: "# none", Scenario: scenario}.input(t)
		s := play(in)

		var objects []manifest.Object
		for _, data := range final {
			objects = append(objects, manifest.Object{Content: manifest.NewContent(data.(map[string]any))})
		}
		fresh := &watch.Stores{}
		fresh.Sync(in.Watches, objects, "")
		for _, l := range s.laneOrder {
			if got, want := dump(t, s.stores.Store(l.Key)), dump(t, fresh.Store(l.Key)); !slices.Equal(got, want) {
				t.Fatalf("seed %d, store %s:\n got %v\nwant %v", seed, l.Key, got, want)
			}
			if got, want := replay(l), s.contentOf(l.Key); !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d, lane %s:\n got %v\nwant %v", seed, l.Key, got, want)
			}
		}
		in.Render.Stores = fresh
		if got, want := s.report.Last.Files, in.Program.Render(in.Render).Files; want == nil || !maps.Equal(got, want) {
			t.Fatalf("seed %d: the last render is\n%v, a plain one\n%v", seed, got, want)
		}
	}
}
