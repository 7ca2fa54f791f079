package timeline

import (
	"cmp"
	"fmt"

	"haplab/internal/input/scenario"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
)

func targetOf(c *manifest.Content) scenario.Target {
	return scenario.Target{APIVersion: c.APIVersion, Kind: c.Kind, Namespace: c.Namespace, Name: c.Name}
}

// completed gives an object as the API server would store it, when the cluster is completed.
func (s *simulation) completed(written *manifest.Content) *manifest.Content {
	if s.Server == nil {
		return written
	}
	return s.Server.Admit(written, func(c *manifest.Content) *manifest.Content {
		stored, _ := s.cluster.find(targetOf(c))
		return stored.Content
	})
}

// stored gives the version in which the cluster holds the object that a step names.
func (s *simulation) stored(t scenario.Target) scenario.Target {
	if s.Server != nil && t.APIVersion != "" {
		t.APIVersion = s.Server.StoredVersion(t.APIVersion, t.Kind)
	}
	return t
}

// announce delivers the change of step i, and then those that the controllers of a completed cluster make because of it.
func (s *simulation) announce(i int, before, after *manifest.Content) string {
	const stepsPerObject, mostNamed = 100, 3
	sentence := s.deliver(i, before, after)
	if s.Server == nil {
		return sentence
	}
	objects := s.cluster.list()
	s.work += stepsPerObject * int64(len(objects))
	events, problems := s.Server.React(cmp.Or(after, before), after == nil, objects)
	for _, d := range problems {
		// What is wrong with the pasted objects has been reported already.
		pasted := d.File != ""
		d.Place = s.Scenario.steps[i].place
		if d.Severity == diag.Error {
			s.report.Diagnostics = append(s.report.Diagnostics, d)
		} else if !pasted {
			s.warn(diag.List{d})
		}
	}
	triggered := s.report.Steps[i].Triggered
	for n, event := range events {
		subject := cmp.Or(event.After, event.Before)
		old, exists := s.cluster.find(targetOf(subject))
		if exists {
			s.cluster.remove(old)
		}
		if event.After != nil {
			event.After = s.cluster.stamp(event.After.Data)
			s.cluster.put(manifest.Object{Content: event.After})
		}
		outcome := s.deliver(i, old.Content, event.After)
		switch {
		case s.report.Steps[i].Triggered && !triggered:
			triggered, sentence = true, fmt.Sprintf("%s follows; %s", watch.Title(subject), outcome)
		case n < mostNamed:
			sentence += fmt.Sprintf("; %s follows", watch.Title(subject))
		}
	}
	s.report.Steps[i].Triggered = triggered
	return sentence
}
