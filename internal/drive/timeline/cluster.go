package timeline

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"haplab/internal/base/sorting"
	"haplab/internal/input/scenario"

	"haplab/internal/base/plain"
	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
)

// A cluster is the API server's side: every object as it is now, whether or not a watch takes it.
type cluster struct {
	// objects holds those of each namespace and name, in the order of their creation.
	objects map[store.ID][]manifest.Object
	// namespace is given to namespaced objects that have none.
	namespace string
	watches   []*watch.Watch
	version   int64
}

func newCluster(objects []manifest.Object, watches []*watch.Watch, namespace string) *cluster {
	c := &cluster{objects: map[store.ID][]manifest.Object{}, namespace: namespace, watches: watches}
	for _, o := range objects {
		if n, err := strconv.ParseUint(watch.VersionOf(o.Content), 10, 62); err == nil {
			c.version = max(c.version, int64(n))
		}
	}
	for _, o := range objects {
		if watch.VersionOf(o.Content) == "" {
			o.Content = c.stamp(o.Data)
		}
		c.put(o)
	}
	return c
}

func withVersion(data map[string]any, version any) map[string]any {
	return plain.MergePatch(data, plain.Map{"metadata": plain.Map{"resourceVersion": version}})
}

// stamp gives an object the next resourceVersion.
func (c *cluster) stamp(data map[string]any) *manifest.Content {
	c.version++
	return manifest.NewContent(withVersion(data, strconv.FormatInt(c.version, 10)))
}

func (c *cluster) idOf(o *manifest.Object) store.ID {
	for _, w := range c.watches {
		if w.Takes(o) {
			return w.ID(o.Content, c.namespace)
		}
	}
	return store.ID{Namespace: cmp.Or(o.Namespace, c.namespace), Name: o.Name}
}

func (c *cluster) put(o manifest.Object) {
	c.remove(o)
	id := c.idOf(&o)
	c.objects[id] = append(c.objects[id], o)
}

func (c *cluster) remove(o manifest.Object) {
	id := c.idOf(&o)
	c.objects[id] = slices.DeleteFunc(c.objects[id], func(other manifest.Object) bool {
		return other.Key == o.Key && other.APIVersion == o.APIVersion && other.Kind == o.Kind
	})
}

// find gives the object that a step names.
func (c *cluster) find(t scenario.Target) (manifest.Object, bool) {
	for _, namespace := range []string{t.Namespace, cmp.Or(t.Namespace, c.namespace)} {
		for _, o := range c.objects[store.ID{Namespace: namespace, Name: t.Name}] {
			if o.Kind == t.Kind && (t.APIVersion == "" || t.APIVersion == o.APIVersion) {
				return o, true
			}
		}
	}
	return manifest.Object{}, false
}

// body gives the object behind an entry of a watch's store.
func (c *cluster) body(w *watch.Watch, id store.ID) map[string]any {
	for _, o := range slices.Backward(c.objects[id]) {
		if w.Takes(&o) {
			return o.Data
		}
	}
	return nil
}

// list gives every object, by namespace and name.
func (c *cluster) list() []manifest.Object {
	var all []manifest.Object
	for _, id := range sorting.Sort(slices.Collect(maps.Keys(c.objects)), store.ID.Compare) {
		all = append(all, c.objects[id]...)
	}
	return all
}

// workOn gives the steps that it takes to copy or compare an object, which may be nil.
func workOn(c *manifest.Content) int64 {
	const stepsPerValue = 25
	if c == nil {
		return 0
	}
	return stepsPerValue * int64(c.Values())
}

// sameObject reports whether writing after over before would change nothing, so that a server would not store it.
func sameObject(before, after map[string]any) bool {
	// The two have one identity, whether or not they spell out their namespace.
	implied := map[string]any{"metadata": map[string]any{"resourceVersion": nil, "namespace": nil}}
	return reflect.DeepEqual(plain.MergePatch(before, implied), plain.MergePatch(after, implied))
}
