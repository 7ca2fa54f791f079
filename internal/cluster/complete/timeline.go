package complete

import (
	"maps"
	"reflect"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/manifest"
)

func (s *server) Fork() Server {
	fork := *s
	fork.kinds, fork.owners, fork.warned = maps.Clone(s.kinds), maps.Clone(s.owners), nil
	fork.made, fork.deleted = map[identity]*manifest.Content{}, map[identity]bool{}
	for _, m := range s.result.Made {
		fork.made[identityOf(m.Content)] = m.Content
	}
	fork.memos.age()
	return &fork
}

func (s *server) Admit(written *manifest.Content, stored func(*manifest.Content) *manifest.Content) *manifest.Content {
	after := s.admission(written).store().content
	before := stored(after)
	if before == nil {
		return after
	}
	// What the server gave the object at its creation stays.
	kept := object{}
	for _, path := range [][]any{{"metadata", "uid"}, {"metadata", "creationTimestamp"}, {"metadata", "generation"}, {"spec", "clusterIP"}} {
		value, had := plain.Get(before.Data, path...)
		if _, has := plain.Get(after.Data, path...); had && has && (path[0] == "metadata" || typeOf(after) == serviceType) {
			plain.Ensure(kept, path[0].(string))[path[1].(string)] = value
		}
	}
	after = s.admission(manifest.NewContent(plain.MergePatch(kept, written.Data))).store().content
	metadata := plain.At[object](after.Data, "metadata")
	generation := plain.At[int64](before.Data, "metadata", "generation")
	if metadata["generation"] == generation && !reflect.DeepEqual(desired(before), desired(after)) {
		metadata["generation"] = generation + 1
	}
	return after
}

// desired is the part of an object whose change makes a new generation.
func desired(c *manifest.Content) object {
	return plain.MergePatch(c.Data, object{"metadata": nil, "status": nil})
}

// An Event is a change to a made-up object. Before is nil for a creation, and After for a deletion.
type Event struct{ Before, After *manifest.Content }

func (s *server) React(subject *manifest.Content, deleted bool, objects []manifest.Object) ([]Event, diag.List) {
	id := identityOf(subject)
	delete(s.made, id)
	s.deleted[id] = deleted
	s.problems, s.ingressClass = nil, defaultIngressClass(objects)
	s.memos.age()
	written := slices.DeleteFunc(slices.Clone(objects), func(o manifest.Object) bool { return s.made[identityOf(o.Content)] != nil })

	var events []Event
	old := s.made
	s.made = make(map[identity]*manifest.Content, len(old))
	for _, m := range s.derive(written) {
		id := identityOf(m.Content)
		if before := old[id]; before != m.Content && (before == nil || !reflect.DeepEqual(before.Data, m.Data)) {
			events = append(events, Event{before, m.Content})
		}
		s.made[id] = m.Content
	}
	for _, o := range objects {
		if id := identityOf(o.Content); old[id] != nil && s.made[id] == nil {
			events = append(events, Event{Before: old[id]})
		}
	}
	return events, s.problems
}

func (s *server) StoredVersion(apiVersion, kind string) string {
	return s.kindOf(typeName{apiVersion, kind}).versions[0].name
}
