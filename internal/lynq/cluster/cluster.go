// Package cluster is a small API server: it holds objects, tracks which manager owns each field, and answers
// server-side apply with the library that Kubernetes uses. It adds no defaults and checks only metadata and field types.
package cluster

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"haplab/internal/base/plain"
)

// Key identifies an object. The version is no part of it.
type Key struct{ Group, Kind, Namespace, Name string }

// KeyOf returns an object's key.
func KeyOf(data plain.Map) Key {
	group, _ := splitAPIVersion(plain.At[string](data, "apiVersion"))
	key := Key{Group: group, Kind: plain.At[string](data, "kind"), Name: plain.At[string](data, "metadata", "name")}
	if Namespaced(key.Kind) {
		key.Namespace = plain.At[string](data, "metadata", "namespace")
	}
	return key
}

// String gives the kind, namespace and name.
func (k Key) String() string {
	if k.Namespace == "" {
		return k.Kind + " " + k.Name
	}
	return k.Kind + " " + k.Namespace + "/" + k.Name
}

// Object is one state of a stored object. It never changes.
type Object struct {
	// Data is the object without its managedFields.
	Data     plain.Map
	managers fieldpath.ManagedFields
	times    map[string]string
}

// Whole returns the object with its managedFields. The result shares all but its top two levels with Data.
func (o *Object) Whole() plain.Map {
	if len(o.managers) == 0 {
		return o.Data
	}
	return plain.MergePatch(o.Data, plain.Map{"metadata": plain.Map{"managedFields": o.managedFields()}})
}

// Content returns Data, or nil for a nil object.
func (o *Object) Content() plain.Map {
	if o == nil {
		return nil
	}
	return o.Data
}

// Cost measures the work of writing to the object, as plain.Count does. Every manager is asked about every field.
func (o *Object) Cost() int {
	if o == nil {
		return 0
	}
	return plain.Count(o.Data) * (1 + len(o.managers)/16)
}

// Annotation returns an annotation's value, or "" when it or the object is missing.
func (o *Object) Annotation(key string) string {
	return plain.At[string](o.Content(), "metadata", "annotations", key)
}

// Cluster holds objects.
type Cluster struct {
	objects     map[Key]*Object
	customKinds map[groupKind]*customKind
	now         func() time.Time
}

// New returns an empty cluster that stamps managedFields with the given clock.
func New(now func() time.Time) *Cluster {
	return &Cluster{objects: map[Key]*Object{}, customKinds: map[groupKind]*customKind{}, now: now}
}

// Load stores an object as kubectl printed it. It returns the fields that its kind does not have, which are left out.
func (c *Cluster) Load(data plain.Map) (dropped []string, err error) {
	object := &Object{Data: plain.Clone(data), managers: fieldpath.ManagedFields{}, times: map[string]string{}}
	metadata := plain.Ensure(object.Data, "metadata")
	entries, _ := metadata["managedFields"].([]any)
	delete(metadata, "managedFields")
	if err := object.readManagers(entries); err != nil {
		return nil, err
	}
	if t := builtinType(data); t.IsValid() {
		dropped = dropUnknown(object.Data, t)
	} else {
		c.learnLists(KeyOf(data), entries)
	}
	convert(object.Data)
	c.objects[KeyOf(data)] = object
	return dropped, nil
}

// Get returns an object, or nil.
func (c *Cluster) Get(key Key) *Object { return c.objects[key] }

// Delete removes an object. Removing a Namespace removes what is in it.
func (c *Cluster) Delete(key Key) {
	if c.objects[key] != nil && key.Group == "" && key.Kind == "Namespace" {
		maps.DeleteFunc(c.objects, func(k Key, _ *Object) bool { return k.Namespace == key.Name })
	}
	delete(c.objects, key)
}

// Keys lists the objects by kind, namespace and name.
func (c *Cluster) Keys() []Key {
	return slices.SortedFunc(maps.Keys(c.objects), func(a, b Key) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Group, b.Group))
	})
}

// Only returns a cluster that holds just one of this one's objects, for trying a write.
func (c *Cluster) Only(key Key) *Cluster {
	trial := New(c.now)
	trial.customKinds = c.customKinds
	if object := c.objects[key]; object != nil {
		trial.objects[key] = object
	}
	return trial
}
