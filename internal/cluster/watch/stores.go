package watch

import (
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/store"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
)

// PodsKey is the key under which fixtures fill controller.haproxy_pods.
const PodsKey = "haproxy-pods"

// Stores holds the store of each watch. The zero value is empty and ready for use.
// It is not safe for concurrent use.
type Stores struct {
	// Read, when set before the first Sync, makes the stores of on-demand watches keep keys only. It
	// gives the object as the API has it. Without it they keep bodies, which gives the same results.
	Read func(w *Watch, entry *store.Entry) (map[string]any, error)

	watches []*Watch
	// filled has one member for each watch, in order, and then that of PodsKey.
	filled    []*filled
	namespace string
	// synced is the list that the stores show, unless changed says that Apply has been at them since.
	synced  []source
	changed bool
	judged  int
}

// source is the identity of an object in a list, which does not depend on its place.
type source struct {
	content *manifest.Content
	key     string
}

// filled is a store, with what each object of its type in the list came to.
type filled struct {
	watch  *Watch
	store  *store.Store
	claims map[store.ID]claim
	// refusals counts the claims by their reason.
	refusals map[Reason]int
}

// claim is the objects of the list that have one ID. Only the last counts, as if they were applied in order.
type claim struct {
	count  int
	last   source
	reason Reason
}

// Watches returns the watches of the last Sync.
func (s *Stores) Watches() []*Watch { return s.watches }

// Namespace returns the namespace of the last Sync.
func (s *Stores) Namespace() string { return s.namespace }

// Judged counts the objects that the last Sync had to select, trim and index, once for each watch.
func (s *Stores) Judged() int { return s.judged }

// Store returns the store of a watch key or of PodsKey, or nil.
func (s *Stores) Store(key string) *store.Store {
	if f := s.find(key); f != nil {
		return f.store
	}
	return nil
}

// Watch returns the watch of a key or of PodsKey, or nil.
func (s *Stores) Watch(key string) *Watch {
	if f := s.find(key); f != nil {
		return f.watch
	}
	return nil
}

// Entry returns the entry that an object of the last Sync has in a watch's store. It is nil when the
// watch refused the object, or a later one replaced it.
func (s *Stores) Entry(w *Watch, o *manifest.Object) *store.Entry {
	if !w.Takes(o) {
		return nil
	}
	f, id := s.find(w.Key), w.ID(o.Content, s.namespace)
	if f.claims[id].last != sourceOf(o) {
		return nil
	}
	return f.store.Get(id)
}

// Has reports whether any store has an object of the last Sync.
func (s *Stores) Has(o *manifest.Object) bool {
	return slices.ContainsFunc(s.watches, func(w *Watch) bool { return s.Entry(w, o) != nil })
}

func (s *Stores) find(key string) *filled {
	for _, f := range s.filled {
		if f.watch.Key == key {
			return f
		}
	}
	return nil
}

// Sync makes the stores show a list of objects. namespace, unless empty, is given to namespaced objects
// that have none. Only objects whose Content is new are judged again, and only a watch whose filters,
// trimming or index changed is filled again. The diagnostics are warnings about objects left out.
func (s *Stores) Sync(watches []*Watch, objects []manifest.Object, namespace string) diag.List {
	s.fill(watches, objects, namespace)
	var problems diag.List
	for _, f := range s.filled {
		s.warnOfKeys(f, objects, &problems)
		s.noteSelectors(f, objects, &problems)
	}
	s.warnOfTypes(objects, &problems)
	return problems
}

func (s *Stores) fill(watches []*Watch, objects []manifest.Object, namespace string) {
	if s.changed || namespace != s.namespace {
		s.filled, s.changed = nil, false
	}
	s.namespace, s.judged = namespace, 0
	gone, came := s.compare(objects)
	next := make([]*filled, 0, len(watches)+1)
	for _, w := range append(slices.Clip(watches), podsWatch()) {
		f := s.find(w.Key)
		if f != nil && f.watch.fingerprint == w.fingerprint {
			f.watch = w
			s.update(f, gone, came, objects)
		} else {
			f = s.newFilled(w)
			s.update(f, nil, objects, objects)
		}
		next = append(next, f)
	}
	s.watches, s.filled = watches, next
}

// compare records a new list, and returns the stretches of the old and the new one that differ.
func (s *Stores) compare(objects []manifest.Object) (gone []source, came []manifest.Object) {
	start, oldEnd, newEnd := changed(len(s.synced), len(objects), func(old, i int) bool { return s.synced[old] == sourceOf(&objects[i]) })
	gone, came = slices.Clone(s.synced[start:oldEnd]), objects[start:newEnd]
	sources := make([]source, len(came))
	for i := range came {
		sources[i] = sourceOf(&came[i])
	}
	s.synced = slices.Replace(s.synced, start, oldEnd, sources...)
	return gone, came
}

func sourceOf(o *manifest.Object) source { return source{o.Content, o.Key} }

func (s source) object() *manifest.Object { return &manifest.Object{Content: s.content, Key: s.key} }

func (s *Stores) newFilled(w *Watch) *filled {
	f := &filled{watch: w, refusals: map[Reason]int{}}
	c := store.Config{Name: w.Key, Namespaces: w.Namespaces, NamespacesSetting: w.Entry.NamespacesSetting}
	for _, text := range w.Entry.IndexBy {
		c.IndexBy = append(c.IndexBy, text.Value)
	}
	if read := s.Read; read != nil && w.Entry.OnDemand {
		c.Reader = func(entry *store.Entry) (map[string]any, error) {
			data, err := read(f.watch, entry)
			if err != nil {
				return nil, err
			}
			return f.watch.Trim(withNamespace(manifest.NewContent(data), entry.Namespace)), nil
		}
	}
	f.store = store.New(c)
	return f
}

// update brings a store up to date after gone was replaced by came in the list all.
func (s *Stores) update(f *filled, gone []source, came, all []manifest.Object) {
	w := f.watch
	if w.Index == nil {
		return
	}
	// For each ID concerned: how the count of its objects changes, how many are in came, and the last.
	type turn struct {
		id          store.ID
		delta, came int
		last        source
	}
	taken := 0
	for i := range came {
		if w.Takes(&came[i]) {
			taken++
		}
	}
	turns, position := make([]turn, 0, taken), make(map[store.ID]int, taken)
	if len(f.claims) == 0 {
		f.claims = make(map[store.ID]claim, taken)
	}
	turnOf := func(c *manifest.Content) *turn {
		id := w.ID(c, s.namespace)
		at, found := position[id]
		if !found {
			at, position[id], turns = len(turns), len(turns), append(turns, turn{id: id})
		}
		return &turns[at]
	}
	for _, old := range gone {
		if w.Takes(old.object()) {
			turnOf(old.content).delta--
		}
	}
	for i := range came {
		if o := &came[i]; w.Takes(o) {
			t := turnOf(o.Content)
			t.delta, t.came, t.last = t.delta+1, t.came+1, sourceOf(o)
		}
	}
	// Only a duplicate outside the changed stretch calls for a look at the whole list.
	if slices.ContainsFunc(turns, func(t turn) bool { return f.claims[t.id].count+t.delta > t.came }) {
		for i := range all {
			if o := &all[i]; w.Takes(o) {
				if at, found := position[w.ID(o.Content, s.namespace)]; found {
					turns[at].last = sourceOf(o)
				}
			}
		}
	}
	for _, t := range turns {
		s.settle(f, t.id, t.delta, t.last)
	}
}

// settle makes the store show last, the one object of an ID that counts, or nothing if it is the zero source.
func (s *Stores) settle(f *filled, id store.ID, delta int, last source) {
	c := f.claims[id]
	c.count += delta
	if c.last != last {
		if c.reason != "" {
			f.refusals[c.reason]--
		}
		var entry *store.Entry
		var refusal Refusal
		if last.content != nil {
			entry, refusal = f.watch.Judge(last.object(), s.namespace)
			s.judged++
		}
		f.set(id, entry)
		if c.last, c.reason = last, refusal.Reason; c.reason != "" {
			f.refusals[c.reason]++
		}
	}
	if c.count == 0 {
		delete(f.claims, id)
	} else {
		f.claims[id] = c
	}
}

// set stores a fresh entry, or removes the object when entry is nil.
func (f *filled) set(id store.ID, entry *store.Entry) {
	if entry == nil {
		f.store.Delete(id)
		return
	}
	if f.store.Reader != nil {
		entry.Object = nil
	}
	f.store.Put(entry)
}

// podsWatch fills controller.haproxy_pods.
func podsWatch() *Watch {
	w := &Watch{Key: PodsKey, APIVersion: "v1", Plural: "pods", Kind: "Pod", Namespaced: true, listedOnly: true, Entry: &config.Watch{}}
	w.Type, _ = (*schema.Set)(nil).Type(schema.Use{Key: PodsKey})
	for _, key := range []string{"namespace", "name"} {
		w.Index = append(w.Index, &Path{Text: "metadata." + key, steps: []step{{key: "metadata"}, {key: key}}, plain: true})
		w.Entry.IndexBy = append(w.Entry.IndexBy, config.Text{Value: "metadata." + key})
	}
	return w
}
