package schema

import (
	"fmt"
	"slices"

	"haplab/internal/cluster/store"
	"haplab/internal/template/value"
)

// View gives one render the objects of one store as template values.
//
// Objects are frozen, and each is converted once: the value stays on its entry for later renders. The
// slice of a read is the caller's own, as it is in HAPTIC, so a template may reverse it.
type View struct {
	store *store.Store
	typ   *Type
	converter
	// read holds the bodies that came from the store's Reader. They are good for this render only.
	read map[*store.Entry]value.Value
}

// isOwn reports whether a memo is an object of the view's type.
func (v *View) isOwn(object value.Value) bool {
	if pointer, typed := object.(*value.Pointer); typed {
		return pointer.Type == v.typ.Elem
	}
	_, untyped := object.(*value.Map)
	return untyped && v.typ.shape == nil
}

// NewView returns a view for one render.
func NewView(s *store.Store, t *Type) *View {
	return &View{store: s, typ: t, converter: converter{keys: map[string]value.Value{}}}
}

// List returns every object.
func (v *View) List() (*value.Slice, error) { return v.slice(v.store.List()) }

// Fetch returns the objects whose first index values equal keys.
func (v *View) Fetch(keys ...string) (*value.Slice, error) {
	group, err := v.store.Fetch(keys...)
	if err != nil {
		return nil, err
	}
	return v.slice(group)
}

// GetSingle returns the one object that Fetch would give, or the nil of the type's Elem when found is false.
func (v *View) GetSingle(keys ...string) (object value.Value, found bool, err error) {
	entry, err := v.store.GetSingle(keys...)
	if entry == nil {
		return value.Zero(v.typ.Elem), false, err
	}
	object, err = v.object(entry)
	return object, true, err
}

func (v *View) slice(group *store.Group) (*value.Slice, error) {
	if group.Len() == 1 {
		one := &struct {
			value.Slice
			elems [1]value.Value
		}{}
		one.Type, one.Elems = v.typ.Slice, one.elems[:]
		if v.isOwn(group.Memo) {
			one.elems[0] = group.Memo
			return &one.Slice, nil
		}
		entry := group.Entries()[0]
		var err error
		one.elems[0], err = v.object(entry)
		group.Memo = entry.Memo
		return &one.Slice, err
	}
	if objects, ok := group.Memo.([]value.Value); ok && len(objects) > 0 && v.isOwn(objects[0]) {
		return value.NewSlice(v.typ.Slice, slices.Clip(slices.Clone(objects))), nil
	}
	elems := make([]value.Value, group.Len())
	for i, entry := range group.Entries() {
		var err error
		if elems[i], err = v.object(entry); err != nil {
			return nil, err
		}
	}
	if v.store.Reader == nil {
		group.Memo = slices.Clone(elems)
	}
	return value.NewSlice(v.typ.Slice, elems), nil
}

func (v *View) object(entry *store.Entry) (value.Value, error) {
	if v.isOwn(entry.Memo) {
		return entry.Memo, nil
	}
	if converted, ok := v.read[entry]; ok {
		return converted, nil
	}
	data, err := v.store.Body(entry)
	if err != nil {
		return nil, err
	}
	converted, err := v.converter.object(data, v.typ)
	if err != nil {
		return nil, fmt.Errorf("store %q cannot convert %s: %w", v.store.Name, entry.ID, err)
	}
	if entry.Object != nil {
		entry.Memo = converted
		return converted, nil
	}
	if v.read == nil {
		v.read = map[*store.Entry]value.Value{}
	}
	v.read[entry] = converted
	return converted, nil
}
