package complete

import (
	"maps"
	"reflect"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/manifest"
)

// Server gives a server that starts from the result, for a timeline to change. The result stays as it is.
func (r *Result) Server() *Server {
	s := *r.server
	s.kinds, s.owners, s.warned = maps.Clone(s.kinds), maps.Clone(s.owners), nil
	s.made, s.deleted = map[identity]*manifest.Content{}, map[identity]bool{}
	for _, m := range r.Made {
		s.made[identityOf(m.Content)] = m.Content
	}
	s.memos.age()
	return &s
}

// Admit gives an object as the server would store it. stored looks up the object that this would replace, or gives nil.
func (s *Server) Admit(written *manifest.Content, stored func(*manifest.Content) *manifest.Content) *manifest.Content {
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

// React tells what the cluster's controllers do after a step has written or deleted an object. objects is the whole
// cluster after that step. A made-up object that a step writes is the user's from then on, and a deleted Secret gets no stand-in.
func (s *Server) React(subject *manifest.Content, deleted bool, objects []manifest.Object) ([]Event, diag.List) {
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

// StoredVersion gives the API version that an object has after Admit.
func (s *Server) StoredVersion(apiVersion, kind string) string {
	return s.kindOf(typeName{apiVersion, kind}).versions[0].name
}
