package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/merge"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"haplab/internal/base/plain"
)

// LargestObject is the size of the largest request that an API server takes.
const LargestObject = 3 << 20

// ErrTooLarge refuses an object over LargestObject.
var ErrTooLarge = errors.New("the object is larger than 3 MiB, the limit of an API server")

// Conflict is a field that an apply would change and another manager owns.
type Conflict struct {
	// Field is the ID of the Field.
	Field string
	Owner Manager
}

// ConflictError refuses a whole apply.
type ConflictError struct{ Conflicts []Conflict }

func (e *ConflictError) Error() string {
	var parts []string
	for _, conflict := range e.Conflicts[:min(len(e.Conflicts), mostProblems)] {
		parts = append(parts, fmt.Sprintf("%s is owned by %s", conflict.Field, conflict.Owner.Name))
	}
	if more := len(e.Conflicts) - len(parts); more > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(parts, ", ")
}

// sameVersion converts nothing: the versions of a kind are taken to have the same fields.
type sameVersion struct{}

func (sameVersion) Convert(object *typed.TypedValue, _ fieldpath.APIVersion) (*typed.TypedValue, error) {
	return object, nil
}
func (sameVersion) IsMissingVersionError(error) bool { return false }

var updater = (&merge.UpdaterBuilder{Converter: sameVersion{}, ReturnInputOnNoop: true}).BuildUpdater()

// Apply is server-side apply. Without force, a conflict gives a *ConflictError and changes nothing.
func (c *Cluster) Apply(data plain.Map, name string, force bool) error {
	if _, ok := plain.Get(data, "metadata", "managedFields"); ok {
		return errors.New("metadata.managedFields must be nil")
	}
	return c.write(data, Manager{Name: name, Operation: OperationApply}, force)
}

// Replace overwrites or creates an object as an ordinary update, which never conflicts.
func (c *Cluster) Replace(data plain.Map, name, subresource string) error {
	return c.write(data, Manager{Name: name, Operation: OperationUpdate, Subresource: subresource}, true)
}

// Patch is an ordinary update by a JSON merge patch. A missing object is created from the patch.
func (c *Cluster) Patch(key Key, patch plain.Map, name, subresource string) error {
	return c.Update(key, plain.MergePatch(c.Get(key).Content(), patch), name, subresource)
}

// Update is Replace for a changed copy of the object that has the given key.
func (c *Cluster) Update(key Key, changed plain.Map, name, subresource string) error {
	if KeyOf(changed) != key {
		return errors.New("an update cannot change the kind, namespace or name")
	}
	return c.Replace(changed, name, subresource)
}

func (c *Cluster) write(data plain.Map, manager Manager, force bool) error {
	if plain.Size(data, LargestObject) > LargestObject {
		return ErrTooLarge
	}
	key := KeyOf(data)
	old := cmp.Or(c.objects[key], &Object{Data: plain.Map{}})
	t, known := c.typeOf(data)
	live, sent := plain.Clone(old.Data), admit(data, old.Data, manager, known)
	dropUnknown(live, t)
	before, err := asTyped(t, live, typed.AllowDuplicates)
	if err != nil {
		return fmt.Errorf("the live object is not valid: %w", err)
	}
	after, managers, err := change(t, before, sent, old.managers, manager, force)
	if err != nil {
		return err
	}
	object := &Object{Data: withoutNulls(after.AsValue().Unstructured(), known).(plain.Map), managers: managers, times: map[string]string{}}
	if err := invalid(slices.Concat(convert(object.Data), checkMetadata(object.Data))); err != nil {
		return err
	}
	maps.Copy(object.times, old.times)
	id := manager.id()
	if owned, ok := managers[id]; ok {
		managers[id] = fieldpath.NewVersionedSet(owned.Set().Difference(unmanaged()), owned.APIVersion(), owned.Applied())
		if managers[id].Set().Empty() {
			delete(managers, id)
		}
	}
	if !managers.Equals(old.managers) || !plain.Equal(object.Data, old.Data) {
		object.times[id] = c.now().Format(time.RFC3339)
	}
	c.objects[key] = object
	return nil
}

// admit returns a copy of what was sent, without what the sender has no say in.
func admit(data, live plain.Map, manager Manager, known bool) plain.Map {
	sent := plain.Clone(data)
	metadata := plain.Ensure(sent, "metadata")
	delete(metadata, "managedFields")
	if !Namespaced(plain.At[string](sent, "kind")) {
		delete(metadata, "namespace")
	}
	keep := func(to, from plain.Map, key string) {
		delete(to, key)
		if value, ok := from[key]; ok && manager.Operation == OperationUpdate {
			to[key] = value
		}
	}
	for _, key := range serverFields {
		keep(metadata, plain.At[plain.Map](live, "metadata"), key)
	}
	if known && manager.Subresource != "status" {
		keep(sent, live, "status")
	}
	return sent
}

func change(t typed.ParseableType, before *typed.TypedValue, sent plain.Map, managers fieldpath.ManagedFields, manager Manager, force bool) (*typed.TypedValue, fieldpath.ManagedFields, error) {
	version := fieldpath.APIVersion(plain.At[string](sent, "apiVersion"))
	if manager.Operation == OperationUpdate {
		dropUnknown(sent, t)
		convert(sent) // What is wrong stays as it is, and is refused with the result.
		after, err := asTyped(t, sent, typed.AllowDuplicates)
		if err != nil {
			return nil, nil, err
		}
		return updater.Update(before, after, version, managers.Copy(), manager.id())
	}
	config, err := asTyped(t, sent)
	if err != nil {
		return nil, nil, err
	}
	after, managers, err := updater.Apply(before, config, version, managers.Copy(), manager.id(), force)
	conflicts, ok := errors.AsType[merge.Conflicts](err)
	if !ok {
		return after, managers, err
	}
	refusal := &ConflictError{}
	for _, conflict := range conflicts {
		refusal.Conflicts = append(refusal.Conflicts, Conflict{Field: conflict.Path.String(), Owner: managerOf(conflict.Manager)})
	}
	slices.SortFunc(refusal.Conflicts, func(a, b Conflict) int {
		return cmp.Or(cmp.Compare(a.Field, b.Field), cmp.Compare(a.Owner.id(), b.Owner.id()))
	})
	return nil, nil, refusal
}

// withoutNulls copies a merged object as a server stores it. Pruning leaves null where a map or list was emptied,
// and a built-in kind keeps no empty labels, annotations or owner references.
func withoutNulls(value any, known bool) any {
	switch v := value.(type) {
	case plain.Map:
		kept := make(plain.Map, len(v))
		for key, item := range v {
			item = withoutNulls(item, known)
			emptied := known && slices.Contains([]string{"labels", "annotations", "ownerReferences"}, key) && plain.Empty(item)
			if item != nil && !emptied {
				kept[key] = item
			}
		}
		return kept
	case []any:
		kept := make([]any, len(v))
		for i, item := range v {
			kept[i] = withoutNulls(item, known)
		}
		return kept
	}
	return value
}
