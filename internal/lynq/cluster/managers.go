package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"haplab/internal/base/plain"
)

// The operations of a manager.
const (
	OperationApply  = "Apply"
	OperationUpdate = "Update"
)

// Manager is one entry of managedFields. The same name under another operation or subresource is another manager.
type Manager struct {
	Name        string `json:"name"`
	Operation   string `json:"operation"`
	Subresource string `json:"subresource,omitempty"`
}

const idSeparator = "\x00"

func (m Manager) id() string { return m.Operation + idSeparator + m.Subresource + idSeparator + m.Name }

func managerOf(id string) Manager {
	parts := strings.SplitN(id, idSeparator, 3)
	return Manager{Operation: parts[0], Subresource: parts[1], Name: parts[2]}
}

// unmanaged holds the fields that a server gives to nobody.
func unmanaged() *fieldpath.Set {
	set := fieldpath.NewSet(fieldpath.MakePathOrDie("apiVersion"), fieldpath.MakePathOrDie("kind"), fieldpath.MakePathOrDie("metadata"))
	for _, name := range slices.Concat([]string{"name", "namespace"}, serverFields) {
		set.Insert(fieldpath.MakePathOrDie("metadata", name))
	}
	return set
}

// serverFields are the metadata that only the server writes.
var serverFields = []string{"creationTimestamp", "generation", "resourceVersion", "selfLink", "uid"}

// readManagers fills in an object's managers from its managedFields.
func (o *Object) readManagers(entries []any) error {
	for i, entry := range entries {
		text := func(key string) string { return plain.At[string](entry, key) }
		manager := Manager{Name: text("manager"), Operation: text("operation"), Subresource: text("subresource")}
		if manager.Operation != OperationApply && manager.Operation != OperationUpdate {
			return fmt.Errorf("managedFields[%d].operation must be Apply or Update", i)
		}
		set := fieldpath.NewSet()
		if fields := plain.At[plain.Map](entry, "fieldsV1"); fields != nil {
			if err := set.FromJSON(strings.NewReader(plain.JSON(fields))); err != nil {
				return fmt.Errorf("managedFields[%d].fieldsV1 cannot be read: %w", i, err)
			}
		}
		id := manager.id()
		if earlier, ok := o.managers[id]; ok {
			set = set.Union(earlier.Set())
		}
		version := fieldpath.APIVersion(cmp.Or(text("apiVersion"), plain.At[string](o.Data, "apiVersion")))
		o.managers[id] = fieldpath.NewVersionedSet(set, version, manager.Operation == OperationApply)
		o.times[id] = text("time")
	}
	return nil
}

// managedFields writes the managers in a server's order: applies first, then by time and name.
func (o *Object) managedFields() (entries []any) {
	ids := plain.Keys(o.managers)
	slices.SortStableFunc(ids, func(a, b string) int {
		x, y := managerOf(a), managerOf(b)
		return cmp.Or(cmp.Compare(x.Operation, y.Operation), cmp.Compare(o.times[a], o.times[b]), cmp.Compare(x.Name, y.Name))
	})
	for _, id := range ids {
		manager, owned := managerOf(id), o.managers[id]
		fields, _ := owned.Set().ToJSON() // It fails only on values that are not JSON.
		entry := plain.Map{
			"manager": manager.Name, "operation": manager.Operation, "apiVersion": string(owned.APIVersion()),
			"fieldsType": "FieldsV1", "fieldsV1": decodeJSON(fields),
		}
		if manager.Subresource != "" {
			entry["subresource"] = manager.Subresource
		}
		if o.times[id] != "" {
			entry["time"] = o.times[id]
		}
		entries = append(entries, entry)
	}
	return entries
}

// Owners returns the managers that own a field or anything inside it, by name. A nil object has none.
func (o *Object) Owners(field Field) (owners []Manager) {
	if o == nil {
		return nil
	}
	for id, owned := range o.managers {
		inside := owned.Set()
		for _, element := range field.path {
			inside = inside.WithPrefix(element)
		}
		if owned.Set().Has(field.path) || !inside.Empty() {
			owners = append(owners, managerOf(id))
		}
	}
	slices.SortFunc(owners, func(a, b Manager) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.id(), b.id())) })
	return owners
}

// Unowned reports whether the object has no managers, as when it was pasted without its managedFields.
func (o *Object) Unowned() bool { return len(o.managers) == 0 }
