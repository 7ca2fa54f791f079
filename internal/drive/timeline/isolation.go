package timeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/base/sorting"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch"
	"haplab/internal/drive/isolate"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
	"haplab/internal/render"
)

// An identity tells the objects of a cluster apart.
type identity struct {
	apiVersion, kind, key string
	store.ID
}

func (id identity) String() string { return id.kind + " " + id.ID.String() }

func (id identity) compare(other identity) int {
	return cmp.Or(
		cmp.Compare(schema.Group(id.apiVersion), schema.Group(other.apiVersion)), cmp.Compare(id.kind, other.kind),
		id.Compare(other.ID), cmp.Compare(id.apiVersion, other.apiVersion), cmp.Compare(id.key, other.key))
}

// An unaccepted is a change that the stores show, and that no good render has had yet.
type unaccepted struct {
	// Revision undoes it.
	watch.Revision
	id identity
	// cause, unless empty, is why a render has rejected the object as it is now.
	cause string
	// hold is the index into Chart.Holds of the hold that lasts, or -1.
	hold int
	// stores lists the watch keys that it concerns.
	stores []string
}

// observe notes a change of an object in a store. Before is nil for a new one.
func (s *simulation) observe(o manifest.Object, before *manifest.Content, key string) {
	id := identity{o.APIVersion, o.Kind, o.Key, s.cluster.idOf(&o)}
	u := s.unaccepted[id]
	if u == nil {
		u = &unaccepted{Revision: watch.Revision{Object: o, Instead: before}, id: id, hold: -1}
		s.unaccepted[id] = u
	}
	if u.cause = ""; !slices.Contains(u.stores, key) {
		u.stores = append(u.stores, key)
	}
}

// observeAll starts afresh, as a controller does: it has accepted nothing, and every stored object is new to it.
func (s *simulation) observeAll(objects []manifest.Object) {
	for _, u := range s.unaccepted {
		s.release(u)
	}
	for _, o := range objects {
		for _, w := range s.Watches {
			if s.stores.Entry(w, &o) != nil {
				s.observe(o, nil, w.Key)
			}
		}
	}
}

func (s *simulation) sortedUnaccepted() []*unaccepted {
	return sorting.Stable(slices.Collect(maps.Values(s.unaccepted)), func(a, b *unaccepted) int { return a.id.compare(b.id) })
}

// without gives the stores as they would be without some changes.
func (s *simulation) without(changes []*unaccepted) *watch.Stores {
	revisions, copied := make([]watch.Revision, len(changes)), map[string]bool{}
	for i, u := range changes {
		revisions[i] = u.Revision
		for _, key := range u.stores {
			copied[key] = true
		}
	}
	for key := range copied {
		s.work += stepsPerCopiedEntry * int64(s.stores.Store(key).Len())
	}
	return s.stores.With(revisions)
}

// rejected lists the changes that are held, and have not changed again since.
func (s *simulation) rejected() []*unaccepted {
	return slices.DeleteFunc(s.sortedUnaccepted(), func(u *unaccepted) bool { return u.cause == "" })
}

// An attempt is a deploying render with the check of its output.
type attempt struct {
	*render.Result
	source *deployingSource
	check  assessment
}

func (s *simulation) attemptRender(stores render.Stores) (attempt, isolate.Trial) {
	a := attempt{source: &deployingSource{s: s}}
	a.Result = s.execute(stores, a.source, nil)
	a.check = s.assess(a.Result)
	outside := a.source.lacksCritical || s.api.failed
	return a, isolate.Trial{Cause: a.check.cause, Failed: a.Err() != nil, Abort: outside || s.limitReached(0) != ""}
}

// reconcile renders with every change that can be taken, and holds the others. It also says what that comes to, if anything.
func (s *simulation) reconcile() (chosen attempt, remarks []string) {
	chosen, all := s.attemptRender(s.stores)
	changes := s.sortedUnaccepted()
	pick := func(indexes []int) (picked []*unaccepted) {
		for _, i := range indexes {
			picked = append(picked, changes[i])
		}
		return picked
	}
	search := isolate.Search{All: all, Try: func(withheld []int) isolate.Trial {
		_, trial := s.attemptRender(s.without(pick(withheld)))
		return trial
	}}
	causes := map[*unaccepted]string{}
	if all.Cause != "" && !all.Abort {
		for _, u := range changes {
			search.Names = append(search.Names, u.id.Name)
		}
		var withheld []int
		for _, held := range search.Select() {
			withheld, causes[changes[held.Index]] = append(withheld, held.Index), held.Cause
		}
		if withheld != nil {
			chosen, _ = s.attemptRender(s.without(pick(withheld)))
		} else if search.Aborted {
			s.warn(diag.List{{Severity: diag.Warning, Class: diag.Scenario, Code: diag.SearchGivenUp, Place: s.Scenario.place(), Message: searchGivenUp}})
		}
	}
	if chosen.Err() != nil {
		return chosen, nil
	}
	return chosen, s.settle(changes, causes)
}

const searchGivenUp = "the search for the objects that spoil a render was given up, so none is held; a controller may hold some"

// settle accepts the changes that have no cause against them, and holds the others.
func (s *simulation) settle(changes []*unaccepted, causes map[*unaccepted]string) (remarks []string) {
	var held, mended []string
	for _, u := range changes {
		if cause := causes[u]; cause != "" {
			s.hold(u, cause)
			held = append(held, u.id.String())
			continue
		}
		if u.hold >= 0 {
			mended = append(mended, u.id.String())
		}
		s.release(u)
	}
	if held != nil {
		remarks = append(remarks, "it holds back "+enumerate(held))
	}
	if mended != nil {
		remarks = append(remarks, "it no longer holds back "+enumerate(mended))
	}
	return remarks
}

func (s *simulation) hold(u *unaccepted, cause string) {
	holds := &s.report.Chart.Holds
	if u.cause == cause {
		return
	}
	s.endHold(u)
	consequence := "keeps its last valid revision"
	if u.Instead == nil {
		consequence = "stays out"
	}
	sentence := fmt.Sprintf("the change is held, and the object %s: %s", consequence, clip(cause))
	u.cause, u.hold = cause, len(*holds)
	*holds = append(*holds, Hold{Kind: u.id.kind, Object: u.id.ID.String(), Stores: u.stores, Render: len(s.report.Renders), Sentence: sentence})
	object := protocol.ObjectRef{APIVersion: u.id.apiVersion, Kind: u.id.kind, Namespace: u.id.Namespace, Name: u.id.Name}
	s.renderer.rejections = append(s.renderer.rejections, protocol.Event{Type: "Warning", Reason: "InputRejected", Message: sentence, Object: &object})
}

func (s *simulation) endHold(u *unaccepted) {
	if u.hold >= 0 {
		s.report.Chart.Holds[u.hold].UntilRender = new(len(s.report.Renders))
	}
}

func (s *simulation) release(u *unaccepted) {
	s.endHold(u)
	delete(s.unaccepted, u.id)
}
