package timeline

import (
	"cmp"

	"haplab/internal/input/manifest"
	"haplab/internal/render"
	"haplab/internal/render/fetch"
)

// stepsPerCopiedEntry is what it costs to lay a proposal over a store, for each object in it.
const stepsPerCopiedEntry = 20

// admit asks the webhook about an object. The render lies over the stores, and nothing of it is kept.
func (s *simulation) admit(step *Step, proposed *manifest.Content) string {
	if !s.stores.Validates(proposed) {
		step.Allowed = new(true)
		return "allowed without a check: no watch of this type sets enableValidationWebhook"
	}
	overlaid, keys := s.stores.Overlay(proposed)
	for _, key := range keys {
		s.work += stepsPerCopiedEntry * int64(s.stores.Store(key).Len())
	}
	namespace := cmp.Or(proposed.Namespace, s.cluster.idOf(&manifest.Object{Content: proposed}).Namespace)
	result := s.execute(overlaid, admissionSource{s}, &render.Subject{Namespace: namespace, Name: proposed.Name, Stores: keys})
	step.Message = s.objection(result)
	step.Allowed = new(result.Err() == nil && step.Message == "")
	s.listed += int64(len(step.Message))
	switch {
	case result.Err() != nil:
		return "denied, because the render fails with it: " + clip(step.Message)
	case step.Message != "":
		return "denied, because HAProxy would refuse the output: " + clip(step.Message)
	case len(keys) == 0:
		return "allowed: it would enter no store, and the output is valid"
	}
	return "allowed: with it in " + enumerate(keys) + ", the output is valid"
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
