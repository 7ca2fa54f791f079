package render

import (
	"errors"
	"fmt"
	"slices"

	"haplab/internal/cluster/store"
	"haplab/internal/render/incremental"
	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

// evaluateProjection gives a binding of a projection its one instance, which has no object of its own.
func (s *state) evaluateProjection(b *binding, kept []*instance, why string) {
	if why == "" {
		s.revisit(b, kept[0])
	} else {
		s.adopt(b, s.runInstance(b, store.ID{}, false), why)
	}
}

// project does what a projection has in place of a body: it looks up one object and offers it.
func (s *state) project(r *instanceRun) *run.Error {
	outer, at := s.thread.At, run.Pos{File: bindingsPrefix + r.component.name}
	s.thread.At = &at
	defer func() { s.thread.At = outer }()
	return s.thread.Guard(func() {
		offer := &incremental.Offer{At: at, Owner: r.owner}
		keys, err := readProjection(r.props, offer)
		if err != nil {
			s.thread.Stop(err.Error())
		}
		source := s.open(r.store)
		s.noteRead(read{kind: keyedRead, store: r.store, key: incremental.JoinKeys(keys)})
		entry, err := source.store.GetSingle(keys...)
		if source.verify(s.thread, keys, err); entry == nil {
			s.missed(r.source, "Fetch", keys)
			return
		}
		offer.Value = value.FromPlain(s.body(r.store, entry), value.Plain{Frozen: true})
		s.running.offers = append(s.running.offers, offer)
	})
}

// readProjection gives the keys to look up, and fills in where the object is offered.
func readProjection(props *value.Map, offer *incremental.Offer) (keys []string, err error) {
	texts := map[string]*string{"cell": &offer.Cell, "key": &offer.Key, "rank": &offer.Rank}
	for _, prop := range props.Entries() {
		list, _ := prop.Value.(*value.Slice)
		switch to := texts[prop.Name]; {
		case to != nil:
			if *to, _ = prop.Value.(string); *to == "" {
				return nil, fmt.Errorf("the prop %q of a projection must be a string that is not empty", prop.Name)
			}
		case prop.Name != "keys":
			return nil, fmt.Errorf("a projection has no prop %q: it takes keys, cell, key and rank", prop.Name)
		case list != nil:
			for _, key := range list.Elems {
				text, _ := key.(string)
				keys = append(keys, text)
			}
		}
	}
	if len(keys) == 0 || slices.Contains(keys, "") {
		return nil, errors.New(`the prop "keys" of a projection must be a list of one or more strings, none of them empty`)
	}
	if offer.Cell == "" || offer.Key == "" {
		return nil, errors.New(`a projection needs the props "cell" and "key"`)
	}
	return keys, nil
}
