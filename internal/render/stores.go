package render

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/config"
	"haplab/internal/render/funcs"
	"haplab/internal/render/incremental"
	"haplab/internal/template/check"
	"haplab/internal/template/run"
	"haplab/internal/template/syntax"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

const (
	resourcesDoc = "Has one store for each key of `watchedResources`."
	// slotBytes is what a read allocates for each object that it returns.
	slotBytes = 16
)

var (
	podsType       = types.NewOpaque("Store")
	controllerType = types.MapOf(types.String, podsType)
)

// podsWatch describes controller.haproxy_pods as far as a render needs it.
func podsWatch() *watch.Watch {
	w := &watch.Watch{Key: watch.PodsKey, APIVersion: "v1", Plural: "pods", Entry: &config.Watch{}}
	w.Type, _ = (*schema.Set)(nil).Type(schema.Use{Key: "haproxy_pods"})
	return w
}

// A reading is one render's access to one store.
type reading struct {
	// index is the position of the watch in Program.watches.
	index int
	watch *watch.Watch
	store *store.Store
	view  *schema.View
	// derived says that store is this render's own copy.
	derived bool
}

// A storeIndex is the data of a store's value: its position in Program.watches.
type storeIndex int

func storeTopic() funcs.Topic {
	return funcs.Topic{
		Title: "Stores",
		Intro: "`resources.key` is the store of a watch, and the variable `key` holds its `List()`. With a schema an object is a `*resources.key.T`; " +
			"without one it is a map in an `any`. Objects are read-only, and always come in order of namespace and name. " +
			"The keys of a read are the first values of `indexBy`, compared as text.",
		Funcs: []*run.Func{
			{Name: "resource", Signature: "(name string) []any", Doc: "Gives the objects of a store that is chosen at run time, and none for an unknown name.", Body: resource},
			{Name: "deriveResource", Signature: deriveSignature, Body: deriveResource,
				Doc: "Gives a copy of an object with a path set, which later reads of its store return for the rest of the render. It fails once the config has a component."},
		},
		Objects: []*run.Object{{Type: podsType, Doc: "The store of a watch.", Methods: storeMethods(podsWatch())}},
	}
}

func storeMethods(w *watch.Watch) []*run.Func {
	method := func(name, signature, doc string, body func(*run.Call, *reading) value.Value) *run.Func {
		return &run.Func{
			Name: name, Signature: signature, Doc: doc, Types: map[string]*types.Type{"Object": w.Type.Elem},
			Body: func(c *run.Call) value.Value {
				return body(c, stateOf(c.Thread).open(int(c.Data().(storeIndex))))
			},
		}
	}
	by := ""
	if len(w.Index) > 0 {
		paths := make([]string, len(w.Entry.IndexBy))
		for i, path := range w.Entry.IndexBy {
			paths[i] = path.Value
		}
		by = " The keys are " + strings.Join(paths, ", ") + "."
	}
	return []*run.Func{
		method("List", "() []Object", "Gives every object.", func(c *run.Call, r *reading) value.Value { return r.list(c.Thread) }),
		method("Fetch", "(keys ...any) []Object", "Gives the objects whose first index values equal the keys."+by, fetchObjects),
		method("GetSingle", "(keys ...any) Object", "Gives the one object that Fetch would give, or nil. Fails when there are several."+by, getSingle),
		method("APIVersion", "() string", "Gives the version that the watch uses.", func(_ *run.Call, r *reading) value.Value { return r.watch.APIVersion }),
	}
}

// declareStores adds resources.
func declareStores(env *run.Env, watches []*watch.Watch, removed []string) {
	all := &run.Object{Doc: resourcesDoc, Indexed: true, Type: types.NewOpaque("Resources").Noted(types.Note{Missing: func(name string) string {
		switch {
		case slices.Contains(removed, name):
			return unserved(name)
		case len(watches) == 1:
			return "the config has no watchedResources"
		}
		return ""
	}})}
	env.Objects, env.Vars = append(env.Objects, all), append(env.Vars, service("resources", all.Type, resourcesDoc))
	for i, w := range watches[:len(watches)-1] {
		doc := describeStore(w)
		one := &run.Object{
			Type: storeType(w), Doc: doc, Methods: storeMethods(w),
			TypeMember: w.Type.Nested, TypeNames: w.Type.NestedNames,
		}
		object := &value.Object{Type: one.Type, Data: storeIndex(i)}
		env.Objects = append(env.Objects, one)
		all.Fields = append(all.Fields, &run.Var{Name: w.Key, Type: one.Type, Doc: doc, Get: func(*run.Thread, value.Value) value.Value { return object }})
	}
}

func describeStore(w *watch.Watch) string {
	return fmt.Sprintf("The %s of %s, %s.", w.Plural, w.APIVersion, w.Type.State)
}

// declareLists adds a variable for each watch whose key is free as a name.
func declareLists(env *run.Env, watches []*watch.Watch) {
	taken := names(env)
	for i, w := range watches[:len(watches)-1] {
		if !taken[w.Key] && isFreeName(w.Key) {
			env.Vars = append(env.Vars, &run.Var{Name: w.Key, Type: w.Type.Slice, Doc: describeStore(w), Get: func(t *run.Thread, _ value.Value) value.Value {
				return stateOf(t).open(i).list(t)
			}})
		}
	}
}

// isFreeName reports whether key is an identifier that means nothing in the language.
func isFreeName(key string) bool {
	for i, r := range key {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return !syntax.IsKeyword(key) && !check.Predeclared(key)
}

// storeType tells why a store lacks a nested type, when the reason is a missing schema.
func storeType(w *watch.Watch) *types.Type {
	return types.NewOpaque("resources." + w.Key).Noted(types.Note{Missing: func(name string) string {
		if w.Type.State == schema.Typed || spell.Nearest(name, []string{"List", "Fetch", "GetSingle", "APIVersion"}) != "" {
			return ""
		}
		return fmt.Sprintf("a store has List, Fetch, GetSingle and APIVersion, and there is no schema for %s to give it nested types", w.Key)
	}})
}

func controller(s *state) value.Value {
	stores := value.NewMap(controllerType, 1)
	stores.Put("haproxy_pods", &value.Object{Type: podsType, Data: storeIndex(len(s.readings) - 1)})
	return stores
}

func (s *state) open(index int) *reading {
	r := &s.readings[index]
	if r.view == nil {
		r.index, r.watch = index, s.program.watches[index]
		if r.store = s.in.Stores.Store(r.watch.Key); r.store == nil {
			s.thread.Stop(fmt.Sprintf("store %q does not exist", r.watch.Key))
		}
		r.view = schema.NewView(r.store, r.watch.Type)
	}
	return r
}

// watchIndex gives the position of a watch of the config, or -1.
func (p *Program) watchIndex(key string) int {
	return slices.IndexFunc(p.watches[:len(p.watches)-1], func(w *watch.Watch) bool { return w.Key == key })
}

func (s *state) openNamed(key string) *reading {
	i := s.program.watchIndex(key)
	if i < 0 {
		return nil
	}
	return s.open(i)
}

// verify ends the render if a read with these keys failed.
func (r *reading) verify(t *run.Thread, keys []string, err error) {
	if err == nil {
		return
	}
	scope := r.store.Namespaces
	outOfScope := len(scope) > 0 && len(keys) > 0 && len(keys) <= len(r.store.IndexBy) && !slices.Contains(scope, keys[0])
	stateOf(t).result.StoreFailed = !outOfScope
	t.Stop(err.Error())
}

func (r *reading) list(t *run.Thread) *value.Slice {
	if r.watch.Entry.OnDemand {
		stateOf(t).warn(diag.OnDemandList,
			fmt.Sprintf("List() on the on-demand store %q reads every one of its objects from the API: read it by key, or make it `store: full`", r.watch.Key))
	}
	stateOf(t).noteRead(read{kind: listRead, store: r.index})
	objects, err := r.view.List()
	r.verify(t, nil, err)
	return charged(t, objects)
}

func charged(t *run.Thread, objects *value.Slice) *value.Slice {
	t.Alloc(slotBytes * len(objects.Elems))
	t.Step(len(objects.Elems) / 4)
	objects.Frozen = stateOf(t).running.instance != nil
	return objects
}

func fetchObjects(c *run.Call, r *reading) value.Value {
	s := stateOf(c.Thread)
	objects, err := r.view.Fetch(s.keysOf(c, r)...)
	r.verify(c.Thread, s.keys, err)
	if len(objects.Elems) == 0 {
		s.missed(r.watch.Key, c.Func.Name, s.keys)
	}
	return charged(c.Thread, objects)
}

func getSingle(c *run.Call, r *reading) value.Value {
	s := stateOf(c.Thread)
	object, found, err := r.view.GetSingle(s.keysOf(c, r)...)
	r.verify(c.Thread, s.keys, err)
	if !found {
		s.missed(r.watch.Key, c.Func.Name, s.keys)
	}
	return object
}

// keysOf turns the arguments of a read into text, and records the read. The result lasts until the next read.
func (s *state) keysOf(c *run.Call, r *reading) []string {
	s.keys = s.keys[:0]
	for _, arg := range c.Args {
		key, isString := arg.(string)
		if !isString {
			key = keyText(c, arg)
		}
		c.Step(1 + len(key)/32)
		s.keys = append(s.keys, key)
	}
	if s.running.instance != nil {
		s.noteRead(read{kind: keyedRead, store: r.index, key: incremental.JoinKeys(s.keys)})
	}
	return s.keys
}

func keyText(c *run.Call, v value.Value) string {
	if text, ok := value.Shown(v); ok && !value.IsNil(v) {
		return text
	}
	c.ChargeTree(v)
	return value.Text(v)
}

func (s *state) missed(store, method string, keys []string) {
	const longestKeys = 4096
	p := &s.running
	key := missKey{s.position(), store, incremental.JoinKeys(keys)}
	if i, known := p.missed[key]; known {
		p.misses[i].count++
	} else if len(p.misses) < maxMisses && len(key.joined) <= longestKeys {
		if p.missed == nil {
			p.missed = map[missKey]int{}
		}
		p.missed[key] = len(p.misses)
		p.misses = append(p.misses, miss{missKey: key, method: method, keys: slices.Clone(keys), count: 1})
	}
}

func resource(c *run.Call) value.Value {
	r := stateOf(c.Thread).openNamed(c.String(0))
	if r == nil {
		return value.NewSlice(types.AnySlice, nil)
	}
	return value.NewSlice(types.AnySlice, r.list(c.Thread).Elems)
}
