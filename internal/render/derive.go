package render

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/store"
	"haplab/internal/input/config"
	"haplab/internal/render/funcs"
	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

const deriveSignature = "(name string, item any, path string, v any) any"

func derivingTopic() funcs.Topic {
	return funcs.Topic{
		Title: "Deriving in a component",
		Intro: "A component with the effect `deriveResource` owns the watches that it is bound to. Owners run before any root.",
		Funcs: []*run.Func{{
			Name: "deriveResource", Signature: deriveSignature, Body: needing(config.DeriveResource, deriveOwnObject),
			Doc: "Gives a copy of the instance's object with a path set, which everyone else then sees. " +
				"It takes `source`, and `item` or the result of the call before.",
		}},
	}
}

// changedCopy gives argument 1 with the path of argument 2 set to argument 3.
func changedCopy(c *run.Call, object any) value.Value {
	derived := value.FromPlain(object, value.Plain{})
	if !funcs.SetPath(c, derived, c.String(2), funcs.AnnotationText(c, c.String(2), c.Args[3])) {
		c.Abort("cannot set %q in this object", c.String(2))
	}
	return derived
}

// replace makes later reads of this render give an object in place of an entry's.
func (r *reading) replace(t *run.Thread, original *store.Entry, object map[string]any) *store.Entry {
	entry := &store.Entry{ID: original.ID, Keys: original.Keys, Version: original.Version, Object: object}
	r.own(t).Put(entry)
	return entry
}

// deriveResource is the form of a root.
func deriveResource(c *run.Call) value.Value {
	s := stateOf(c.Thread)
	if len(s.program.components) > 0 {
		c.Abort("a root cannot derive once the config has a component: do it in a component with the effect %s", config.DeriveResource)
	}
	r := s.openNamed(c.String(0))
	if r == nil {
		c.Abort("there is no store %q", c.String(0))
	}
	derived := changedCopy(c, funcs.Plain(c, c.Args[1]))
	ref, _ := funcs.Identify(c, c.Args[1])
	original := r.store.Get(store.ID{Namespace: ref.Namespace, Name: ref.Name})
	if data, isObject := funcs.Plain(c, derived).(map[string]any); original != nil && isObject {
		r.replace(c.Thread, original, data)
	}
	return derived
}

func deriveOwnObject(c *run.Call) value.Value {
	s := stateOf(c.Thread)
	p, r := s.running.piece, s.running.instance
	if c.String(0) != r.source {
		c.Abort("the first argument is %q, but this instance can change only its own object of %q", c.String(0), r.source)
	}
	latest, want := s.body(r.store, r.entry), "item"
	if p.derived != nil {
		latest, want = p.derived.Object, "the result of the call before"
	}
	if !reflect.DeepEqual(funcs.Plain(c, c.Args[1]), any(latest)) {
		c.Abort("the second argument must be %s, unchanged", want)
	}
	derived := changedCopy(c, latest)
	p.derived = s.open(r.store).replace(c.Thread, r.entry, funcs.Plain(c, derived).(map[string]any))
	return derived
}

// derive runs the owners, by watch key, and then lets the stores show their changes.
func (s *state) derive() *diag.Diagnostic {
	owners := map[string]*binding{}
	for _, c := range s.program.components {
		for _, b := range s.next.bindings[c.name] {
			if !c.Has(config.DeriveResource) {
				break
			}
			if other := owners[b.source]; other != nil {
				return renderError(c.Key.Place(), fmt.Sprintf("the components %q and %q both have the effect %s for %s, and a watch can have one owner",
					other.component.name, c.name, config.DeriveResource, b.source))
			}
			owners[b.source] = b
		}
	}
	s.next.watched = s.snapshot()
	for _, source := range slices.Sorted(maps.Keys(owners)) {
		b := owners[source]
		err := s.thread.Guard(func() {
			s.open(b.store).own(s.thread)
			s.evaluate(b)
		})
		if err != nil {
			return s.diagnose(s.program.bodies, err)
		}
	}
	for _, b := range owners {
		for _, i := range b.instances {
			if i.derived != nil {
				s.readings[b.store].store.Put(i.derived)
			}
		}
	}
	s.next.derived = s.snapshot()
	clear(s.changes)
	return nil
}

// own gives a copy of the store that this render may change, and reads from it from now on.
func (r *reading) own(t *run.Thread) *store.Store {
	if r.derived {
		return r.store
	}
	t.Step(r.store.Len() * len(r.store.IndexBy))
	r.store, r.derived = r.store.Clone(), true
	if read := r.store.Reader; read != nil {
		r.store.Reader = func(e *store.Entry) (map[string]any, error) {
			if e.Object != nil {
				return e.Object, nil
			}
			return read(e)
		}
	}
	r.view = schema.NewView(r.store, r.watch.Type)
	return r.store
}
