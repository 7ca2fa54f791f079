package render

import (
	"fmt"
	"slices"

	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/store"
	"haplab/internal/protocol"
	"haplab/internal/render/incremental"
)

// Kept is what a render leaves for the next. A read only names what was asked for; what it saw is here.
//
// What may be kept, and for how long:
//
//   - The piece of an instance, while its component's code, its object, its props and each of its reads are unchanged.
//     A body can reach nothing else. The one exception is the time that transitionTime gave, which stays as it does
//     in HAPTIC; whoever sets the clock back must drop what was kept.
//   - The settlement of a group, while it has the very same instances.
//   - A section as the post-processors left it, while its text and their code are unchanged and they had no effect.
//   - Never the piece of a root: roots share values that they may change, so what one read is not known.
//   - Nothing of a render that failed or was an admission. Those leave what was kept as it was.
//   - Nothing across a change of watches, schemas or limits.
//
// A piece that is reused is charged for again, so that no limit depends on what is kept.
type Kept struct {
	watches []watchShape
	limits  protocol.Limits
	// watched has the entries of each store, and derived the same after the owners' changes.
	watched, derived [][]*store.Entry
	// bindings is keyed by component.
	bindings map[string][]*binding
	groups   map[string]*settled

	processors []string
	// sections gives the processed form of each section's text.
	sections map[string]*piece
}

// Components names those that have an instance for an object of a watch, and those whose whenAnyPathExists skips it.
func (k *Kept) Components(source string, id store.ID) (active, skipping []string) {
	for name, bindings := range k.bindings {
		for _, b := range bindings {
			if b.source != source || !b.evaluated || b.component.Projection {
				continue
			}
			if _, found := slices.BinarySearchFunc(b.instances, id, (*instance).Compare); found {
				active = append(active, name)
			} else {
				skipping = append(skipping, name)
			}
		}
	}
	slices.Sort(active)
	slices.Sort(skipping)
	return active, skipping
}

// watchShape is what a body can tell of a watch, but for its objects.
type watchShape struct {
	settings string
	objects  *schema.Type
}

func (p *Program) describeWatches() {
	for _, w := range p.watches[:len(p.watches)-1] {
		settings := fmt.Sprintf("%q %q %q %q %t", w.Key, w.APIVersion, valuesOf(w.Entry.IndexBy), w.Namespaces, w.Entry.OnDemand)
		p.shapes = append(p.shapes, watchShape{settings, w.Type})
	}
}

// openKept starts what this render keeps, and takes what the last one kept if that still holds.
func (s *state) openKept() {
	s.next = &Kept{
		watches: s.program.shapes, limits: s.in.Limits, bindings: map[string][]*binding{}, groups: map[string]*settled{},
		processors: s.program.describeProcessors(), sections: map[string]*piece{},
	}
	s.previous, s.whyAfresh = &Kept{}, "nothing was kept from an earlier render"
	if s.in.Kept == nil {
		return
	}
	if last := s.in.Kept; slices.Equal(last.watches, s.next.watches) && last.limits == s.next.limits {
		s.previous, s.whyAfresh = last, ""
	} else {
		s.whyAfresh = "the watches, schemas or limits changed"
	}
}

// snapshot gives the entries that every store has now. A store never changes a list that it gave out.
func (s *state) snapshot() [][]*store.Entry {
	all := make([][]*store.Entry, len(s.readings))
	for i, w := range s.program.watches {
		if r := &s.readings[i]; r.store != nil {
			all[i] = r.store.List().Entries()
		} else if watched := s.in.Stores.Store(w.Key); watched != nil {
			all[i] = watched.List().Entries()
		}
	}
	return all
}

// changesOf compares a store with that of the last render: as it is watched while the owners run, and afterwards as derived.
func (s *state) changesOf(index int) *incremental.Changes {
	if s.changes[index] == nil {
		before, now := s.previous.derived, s.next.derived
		if now == nil {
			before, now = s.previous.watched, s.next.watched
		}
		s.changes[index] = incremental.Compare(before[index], now[index])
	}
	return s.changes[index]
}

type readKind uint8

const (
	listRead readKind = iota
	keyedRead
	winnerRead
	valuesRead
	countRead
	urlRead
)

// A read is something that a body asked for, whether or not it was there.
type read struct {
	kind  readKind
	store int
	// key holds the joined keys of a store, or the key in a cell.
	group, cell, key string
	url              urlSeen
}

// noteRead records a read of the running instance, if there is one.
func (s *state) noteRead(r read) {
	const longestScan, readBytes = 16, 128
	p := &s.running
	if p.instance == nil || slices.Contains(p.reads[max(0, len(p.reads)-longestScan):], r) {
		return
	}
	s.thread.Alloc(readBytes + len(r.key))
	p.reads = append(p.reads, r)
}

// staleRead says which of a kept piece's reads would now see something else, or gives "". It goes by their order, so it
// asks for nothing that the body would not.
func (s *state) staleRead(p *piece) string {
	for i := range p.reads {
		var why string
		switch r := &p.reads[i]; r.kind {
		case listRead:
			if changes := s.changesOf(r.store).Objects; len(changes) > 0 {
				why = s.describeChange(r.store, &changes[0])
			}
		case keyedRead:
			if change := s.changesOf(r.store).Under(r.key); change != nil {
				why = s.describeChange(r.store, change)
			}
		case urlRead:
			if !s.stillSeen(r.key, r.url) {
				why = "the content of " + r.key + " changed"
			}
		default:
			why = s.staleShare(r)
		}
		if why != "" {
			return why
		}
	}
	return ""
}

func (s *state) describeChange(store int, change *incremental.Change) string {
	return fmt.Sprintf("%s %s %s", s.program.watches[store].Key, change.ID, change.Verb())
}

func (s *state) staleShare(r *read) string {
	last, next := s.previous.groups[r.group].settlement(), s.next.groups[r.group].settlement()
	if last == next {
		return ""
	}
	before, now := last.Cell(r.cell), next.Cell(r.cell)
	switch r.kind {
	case winnerRead:
		if a, b := before.Winner(r.key), now.Winner(r.key); a != b && (a == nil || b == nil || !incremental.Equal(a.Value, b.Value)) {
			return fmt.Sprintf("the winner of %q in the cell %q of %q changed", r.key, r.cell, r.group)
		}
	case countRead:
		if len(before.Winners) != len(now.Winners) {
			return fmt.Sprintf("the count of the cell %q of %q changed", r.cell, r.group)
		}
	default:
		same, known := s.sameCells[*r]
		if !known {
			same = incremental.Equal(before.Values(), now.Values())
			s.sameCells[*r] = same
		}
		if !same {
			return fmt.Sprintf("the values of the cell %q of %q changed", r.cell, r.group)
		}
	}
	return ""
}

// tally records that an instance ran, and why.
func (s *state) tally(owner *incremental.Owner, why string) {
	const mostCauses, mostListed = 20, 20
	report := s.result.Instances
	report.Ran++
	if len(report.Causes) >= mostCauses && !slices.ContainsFunc(report.Causes, func(c protocol.InstanceCause) bool { return c.Because == why }) {
		why = "other things changed"
	}
	i := slices.IndexFunc(report.Causes, func(c protocol.InstanceCause) bool { return c.Because == why })
	if i < 0 {
		i, report.Causes = len(report.Causes), append(report.Causes, protocol.InstanceCause{Because: why})
	}
	cause := &report.Causes[i]
	if cause.Count++; len(cause.First) < mostListed {
		cause.First = append(cause.First, *describeInstance(owner))
	}
}

func describeInstance(owner *incremental.Owner) *protocol.Instance {
	return &protocol.Instance{Component: owner.Component, Store: owner.Source, Namespace: owner.Namespace, Name: owner.Name}
}
