package timeline

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"haplab/internal/input/scenario"

	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
	"haplab/internal/render"
	"haplab/internal/render/fetch"
)

// stepsPerCopiedEntry is what it costs to lay a proposal over a store, for each object in it.
const stepsPerCopiedEntry = 20

// admit asks the webhook about an object. The renders lie over the stores, and nothing of them is kept.
func (s *simulation) admit(step *Step, proposed *manifest.Content) string {
	if !s.stores.Validates(proposed) {
		step.Allowed = new(true)
		return "allowed without a check: no watch of this type sets enableValidationWebhook"
	}
	r := s.review(s.stores, proposed)
	beside := ""
	if held := s.rejected(); r.denial != "" && len(held) > 0 {
		r, beside = s.review(s.without(held), proposed), ", leaving aside what is held"
	}
	step.Allowed, step.Message, step.Warnings = new(r.denial == ""), r.denial, r.warnings
	s.listed += int64(len(step.Message))
	sentence := r.sentence + beside
	if r.denial != "" {
		sentence += ": " + clip(r.denial)
	}
	for _, warning := range r.warnings {
		s.listed += int64(len(warning))
	}
	if len(r.warnings) > 0 {
		sentence += "; kubectl warns: " + clip(strings.Join(r.warnings, "; "))
	}
	return sentence
}

// A review is the webhook's answer for one state of the stores.
type review struct {
	sentence, denial string
	warnings         []string
}

func (s *simulation) review(stores *watch.Stores, proposed *manifest.Content) review {
	overlaid, keys := stores.Overlay(proposed)
	for _, key := range keys {
		s.work += stepsPerCopiedEntry * int64(stores.Store(key).Len())
	}
	namespace := cmp.Or(proposed.Namespace, s.cluster.idOf(&manifest.Object{Content: proposed}).Namespace)
	subject := &render.Subject{Namespace: namespace, Name: proposed.Name, Stores: keys}
	result := s.execute(overlaid, admissionSource{s}, subject)
	var r review
	switch objection := s.assess(result).objection; {
	case result.Err() != nil:
		return review{sentence: "denied, because the render fails with it", denial: objection}
	case objection == "" && len(keys) == 0:
		r.sentence = "allowed: it would enter no store, and the output is valid"
	case objection == "":
		r.sentence = "allowed: with it in " + enumerate(keys) + ", the output is valid"
	case maps.Equal(result.Files, s.execute(stores, admissionSource{s}, subject).Files):
		r.sentence = "allowed: the output is invalid already, and the object does not change it"
	default:
		return review{sentence: "denied, because HAProxy would refuse the output", denial: objection}
	}
	about := scenario.Target{Kind: proposed.Kind, Namespace: namespace, Name: proposed.Name}
	for _, e := range result.Events {
		if (scenario.Target{Kind: e.Object.Kind, Namespace: e.Object.Namespace, Name: e.Object.Name}) == about {
			r.warnings = append(r.warnings, fmt.Sprintf("%s on %s: %s", e.Reason, about, e.Message))
		}
	}
	return r
}

// An admissionSource gives accepted content, and fetches what is missing for its own render only.
type admissionSource struct{ s *simulation }

func (a admissionSource) Read(d fetch.Declaration) (fetch.Content, error) {
	if u := a.s.web.urls[d.URL]; u != nil && u.body != nil && u.declaration.Difference(d) == "" {
		return fetch.Content{Body: *u.body}, nil
	}
	return fetch.Direct{Transport: a.s.request}.Read(d)
}

func (admissionSource) Pending(string) bool { return false }
