package cluster

import (
	"slices"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/schema"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"haplab/internal/base/plain"
)

// Field is a unit of ownership: a scalar, or a list or mapping that is one value.
type Field struct {
	// ID is the same for the same field of two states of an object, wherever its list item stands.
	// It is written as a server names a field in a conflict.
	ID    string
	Steps []Step
	Value any
	path  fieldpath.Path
}

// Step leads to a mapping's value or a list's item.
type Step struct {
	// At is a key (string) or a position (int).
	At any
	// Keys are the fields that tell a list item from the others, as far as the item spells them out.
	Keys plain.Map
}

// Place returns the keys and positions that lead to the field.
func (f Field) Place() []any {
	place := make([]any, len(f.Steps))
	for i, step := range f.Steps {
		place[i] = step.At
	}
	return place
}

// Fields lists the fields of an object that a manager can own, without its status.
func (c *Cluster) Fields(data plain.Map) []Field {
	if data == nil {
		return nil
	}
	t, _ := c.typeOf(data)
	w := fieldWalker{skip: unmanaged()}
	w.skip.Insert(fieldpath.MakePathOrDie("metadata", "managedFields"))
	for _, key := range plain.Keys(data) {
		if key != "status" {
			atom, _ := parser().Schema.Resolve(t.TypeRef)
			w.entry(Field{}, atom.Map, key, data[key])
		}
	}
	return w.fields
}

type fieldWalker struct {
	skip   *fieldpath.Set
	fields []Field
}

func (f Field) child(step Step, element fieldpath.PathElement, value any) Field {
	return Field{
		ID:    f.ID + element.String(),
		Steps: append(slices.Clip(f.Steps), step),
		Value: value,
		path:  append(slices.Clip(f.path), element),
	}
}

func (w *fieldWalker) entry(parent Field, m *schema.Map, key string, value any) {
	field := parent.child(Step{At: key}, fieldpath.PathElement{FieldName: &key}, value)
	if w.skip.Has(field.path) && field.ID != ".metadata" {
		return
	}
	w.walk(field, fieldType(m, key))
}

func (w *fieldWalker) walk(field Field, t schema.TypeRef) {
	atom, _ := parser().Schema.Resolve(t)
	switch v := field.Value.(type) {
	case nil:
		return
	case plain.Map:
		if atom.Map != nil && atom.Map.ElementRelationship != schema.Atomic && len(v) > 0 {
			for _, key := range plain.Keys(v) {
				w.entry(field, atom.Map, key, v[key])
			}
			return
		}
	case []any:
		if atom.List != nil && len(atom.Keys) > 0 && len(v) > 0 {
			for i, item := range v {
				step, element := itemStep(atom.List, i, item)
				w.walk(field.child(step, element, item), atom.List.ElementType)
			}
			return
		}
	}
	w.fields = append(w.fields, field)
}

// itemStep identifies an item of a keyed list. A key that it leaves out has the schema's default, such as TCP.
func itemStep(list *schema.List, position int, item any) (Step, fieldpath.PathElement) {
	step := Step{At: position, Keys: plain.Map{}}
	itemType, _ := parser().Schema.Resolve(list.ElementType)
	var keys value.FieldList
	for _, name := range list.Keys {
		key, ok := plain.Get(item, name)
		if ok {
			step.Keys[name] = key
		} else if declared, _ := itemType.FindField(name); declared.Default != nil {
			key = declared.Default
		} else {
			continue
		}
		keys = append(keys, value.Field{Name: name, Value: value.NewValueInterface(key)})
	}
	keys.Sort()
	return step, fieldpath.PathElement{Key: &keys}
}
