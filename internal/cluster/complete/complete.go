// Package complete turns manifests as they are kept in git into the objects that a controller would see. It does what an
// API server does on a write (versions, defaults, metadata), and then what a cluster's controllers add (EndpointSlices, TLS Secrets).
//
// Whatever is made up depends on the object that it belongs to and on nothing else, except that creation times follow
// the order written, and that of two objects that draw the same address the later takes the next.
package complete

import (
	"cmp"
	"maps"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
)

// maxWarnings is how many objects are named for one kind of problem.
const maxWarnings = 10

// Input is what a cluster is made from.
type Input struct {
	Objects *manifest.Objects
	Schemas *schema.Set
	// Watches decide in which version an object is read.
	Watches []*watch.Watch
	// WatchesMayChange says that a timeline may add to Watches.
	WatchesMayChange bool
	// Namespace is given to namespaced objects that have none. Empty means default.
	Namespace string
	// Certificates names the Secrets that the config itself needs.
	Certificates []store.ID
}

// Result is a completed cluster.
type Result struct {
	// Objects holds each object of the input, completed and at its place, and then those of Made, which have no place.
	Objects  *manifest.Objects
	Made     []Made
	Problems diag.List

	// Namespace is the one that was given to objects without one.
	Namespace string
	Server    Server
}

// Server is the cluster behind a result. It is an interface so that a program which never completes links none of it.
type Server interface {
	// Additions tells what was done to the object at a position of Result.Objects, or gives nil.
	Additions(position int, trees *manifest.Trees) *Additions
	// Fork gives a server that starts from the result, for a timeline to change with the other methods.
	Fork() Server
	// Admit gives an object as the server would store it. stored looks up the object that this would replace, or gives nil.
	Admit(written *manifest.Content, stored func(*manifest.Content) *manifest.Content) *manifest.Content
	// StoredVersion gives the API version that an object has after Admit.
	StoredVersion(apiVersion, kind string) string
	// React tells what the cluster's controllers do after a step has written or deleted an object. objects is the whole
	// cluster after that step. A made-up object that a step writes is the user's from then on, and a deleted Secret gets no stand-in.
	React(subject *manifest.Content, deleted bool, objects []manifest.Object) ([]Event, diag.List)
}

// Made is an object that nobody wrote.
type Made struct {
	*manifest.Content
	// For is the object that called for it. It is nil for a certificate of the config.
	For *manifest.Object
}

// Completer completes clusters. An object whose outcome is unchanged since the last call keeps its Content, so
// that the stages after this one skip it. The zero value is ready for use.
type Completer struct {
	last *server
}

// Complete does not change its input.
func (c *Completer) Complete(in Input) *Result {
	in.Namespace = cmp.Or(in.Namespace, "default")
	s := &server{Input: in, kinds: map[typeName]*kind{}, owners: map[int64]string{}}
	if c.last != nil {
		s.memos = c.last.memos
	}
	s.memos.age()
	if c.last != nil && s.repeats(c.last) {
		return c.last.result
	}
	written := in.Objects.Items
	s.memos.admitted.used = make(map[*manifest.Content]*admitted, len(written))
	objects := s.admitAll(written)
	made := s.derive(objects)
	for _, m := range made {
		objects = append(objects, manifest.Object{Content: m.Content})
	}
	if len(in.Objects.Keys) > 0 {
		s.problems.Infof(diag.Resources, in.Objects.Keys[0].Place, "objects that are listed under a watch key are not completed").
			Coded(diag.NotCompleted)
	}
	completed := &manifest.Objects{Items: objects, Keys: in.Objects.Keys, Parsed: in.Objects.Parsed}
	s.result = &Result{Objects: completed, Made: made, Problems: s.problems, Namespace: in.Namespace, Server: s}
	c.last = s
	return s.result
}

// A server is the state of one cluster.
type server struct {
	Input
	result *Result
	kinds  map[typeName]*kind
	// owners says who has each cluster address and node port.
	owners map[int64]string
	// clock is the last creation time, in Unix seconds.
	clock int64
	// ingressClass is the default class, or empty.
	ingressClass string
	// hasWorkloads stays true when a timeline deletes the last one.
	hasWorkloads bool
	// made and deleted serve a timeline: the objects that are made up at present, and the Secrets that a step removed.
	made    map[identity]*manifest.Content
	deleted map[identity]bool

	problems diag.List
	warned   map[string]int
	memos    memos
}

// repeats reports whether s would come to the same result as an earlier server.
func (s *server) repeats(earlier *server) bool {
	if s.Objects != earlier.Objects || s.Namespace != earlier.Namespace || s.WatchesMayChange != earlier.WatchesMayChange ||
		!slices.Equal(s.Certificates, earlier.Certificates) {
		return false
	}
	for name := range earlier.kinds {
		s.kindOf(name)
	}
	return maps.EqualFunc(s.kinds, earlier.kinds, (*kind).equal)
}

// warn tells of a problem of an object, unless enough others have had it.
func (s *server) warn(code diag.Code, o *manifest.Object, path []any, format string, args ...any) {
	if s.warned == nil {
		s.warned = map[string]int{}
	}
	s.warned[format]++
	switch n := s.warned[format]; {
	case n <= maxWarnings:
		s.problems.Warnf(diag.Resources, o.FieldPlace(path...), "%s "+format, append([]any{watch.Title(o.Content)}, args...)...).Coded(code)
	case n == maxWarnings+1:
		s.problems.Infof(diag.Resources, o.Place(), "%s and perhaps later objects have the same problem as %d before them",
			watch.Title(o.Content), maxWarnings).Coded(code)
	}
}

// memos holds what outlives a call.
type memos struct {
	bundled  memo[string, *schema.Set]
	rules    memo[any, *rule]
	admitted memo[*manifest.Content, *admitted]
	slices   memo[*manifest.Content, serviceSlices]
	copies   memo[versioned, *manifest.Content]
	standIns memo[store.ID, *manifest.Content]
}

func (m *memos) age() {
	m.bundled.age()
	m.rules.age()
	m.admitted.age()
	m.slices.age()
	m.copies.age()
	m.standIns.age()
}

// A memo keeps the values that were used since it was last aged, and those of the time before. So it does not grow with the edits.
type memo[K comparable, V any] struct{ used, old map[K]V }

func (m *memo[K, V]) age() { m.used, m.old = map[K]V{}, m.used }

func (m *memo[K, V]) find(key K) (V, bool) {
	value, found := m.used[key]
	if !found {
		value, found = m.old[key]
	}
	return value, found
}

func (m *memo[K, V]) get(key K, compute func() V) V {
	value, found := m.find(key)
	if !found {
		value = compute()
	}
	m.used[key] = value
	return value
}
