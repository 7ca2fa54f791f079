package timeline

import (
	"fmt"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/base/spell"
	"haplab/internal/input/manifest"
	"haplab/internal/input/scenario"
)

func (st *step) subject() string {
	switch st.action {
	case SetHTTP:
		return st.url
	case SetAPI:
		return "API server"
	case SetHAProxy:
		return "HAProxy"
	case EditConfig:
		return "config"
	default:
		return st.target.String()
	}
}

// take carries out step i.
func (s *simulation) take(i int) {
	st := &s.Scenario.steps[i]
	var sentence string
	switch st.action {
	case Apply:
		before, _ := s.cluster.find(s.stored(st.target))
		sentence = s.write(i, before, manifest.ObjectOf(st.node).Data)
	case Patch, Delete, Redeliver:
		sentence = s.change(i)
	case Admit:
		sentence = s.admit(&s.report.Steps[i], s.completed(manifest.ObjectOf(st.node).Content))
	case SetHTTP:
		sentence = s.answer(i)
	case SetAPI:
		if s.api.failure, sentence = st.failure, "no render: the API answers again"; st.failure != "" {
			sentence = "no render: from now on, a render fails if an on-demand store needs an object that is not cached"
		}
	case SetHAProxy:
		sentence = s.deployer.refuse(st.failure, st.matching)
	case EditConfig:
		sentence = s.reconfigure(i)
	}
	s.report.Steps[i].Sentence = sentence
	s.tell(string(st.action), st.subject(), sentence)
}

// change carries out a step on an object that must exist.
func (s *simulation) change(i int) string {
	st := &s.Scenario.steps[i]
	before, exists := s.cluster.find(s.stored(st.target))
	switch {
	case !exists:
		return s.missing(st)
	case st.action == Redeliver:
		return s.deliver(i, before.Content, before.Content)
	case st.action == Delete:
		s.cluster.remove(before)
		return s.announce(i, before.Content, nil)
	}
	after := manifest.NewContent(plain.MergePatch(before.Data, st.node.Get("merge").Plain().(plain.Map)))
	if after.APIVersion != before.APIVersion || after.Kind != before.Kind || s.cluster.idOf(&manifest.Object{Content: after}) != s.cluster.idOf(&before) {
		const why = "a patch cannot change an object's apiVersion, kind, namespace or name"
		s.report.Diagnostics.Errorf(diag.Scenario, st.node.Pair("merge").Place(), "%s: delete it, and apply the new one", why)
		return "no render: " + why
	}
	return s.write(i, before, after.Data)
}

// missing reports a step whose object is not there. Only a patch is lost by that, so only that is an error.
func (s *simulation) missing(st *step) string {
	const stepsPerObject = 100
	var titles []string
	for _, o := range s.cluster.list() {
		titles = append(titles, scenario.Target{Kind: o.Kind, Namespace: o.Namespace, Name: o.Name}.String())
		s.work += stepsPerObject
	}
	why := fmt.Sprintf("there is no %s at %v", st.target, s.now)
	if near := spell.Nearest(st.target.String(), titles); near != "" {
		why += "; did you mean " + near + "?"
	}
	add := s.report.Diagnostics.Warnf
	if st.action == Patch {
		add = s.report.Diagnostics.Errorf
	}
	add(diag.Scenario, st.node.Get("name").Place(), "%s", why)
	return "no render: " + why
}

// write creates or replaces an object. Before has no content for a creation.
func (s *simulation) write(i int, before manifest.Object, data map[string]any) string {
	data = s.completed(manifest.NewContent(data)).Data
	if before.Content != nil {
		s.work += workOn(before.Content)
		if sameObject(before.Data, data) {
			return "no render: nothing changed, so the API server keeps the resourceVersion and tells no watch"
		}
		s.cluster.remove(before)
	}
	after := s.cluster.stamp(data)
	s.cluster.put(manifest.Object{Content: after})
	return s.announce(i, before.Content, after)
}

// reconfigure loads the config with one more edit. As in a controller, a config that does not load leaves the old one running.
func (s *simulation) reconfigure(i int) string {
	const stepsPerCompile, stepsPerObject = 2_000_000, 200
	edits := append(slices.Clip(s.edits), s.Scenario.steps[i].node)
	setup, problems := s.Reconfigure(edits)
	s.work += stepsPerCompile + stepsPerObject*int64(len(s.cluster.objects))*int64(1+len(setup.Watches))
	if setup.Program == nil {
		sentence := "no render: the edited config does not load, so the old one keeps running"
		if first := slices.IndexFunc(problems, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); first >= 0 {
			refusal := problems[first]
			sentence += ": " + clip(refusal.Message)
			refusal.Severity, refusal.Message = diag.Warning, fmt.Sprintf("the config step at %v is refused: %s", s.now, refusal.Message)
			refusal.Code = diag.StepRefused
			s.warn(diag.List{refusal})
		}
		return sentence
	}
	// What is wrong with the config's own files has been reported already.
	s.warn(slices.DeleteFunc(problems, func(d diag.Diagnostic) bool { return d.File != s.Scenario.steps[i].place.File }))
	before := map[string][]Stored{}
	for _, l := range s.laneOrder {
		before[l.Key] = s.contentOf(l.Key)
	}
	s.Setup, s.edits = setup, edits
	objects := s.cluster.list()
	s.cluster.watches = setup.Watches
	clear(s.cluster.objects)
	for _, o := range objects {
		s.cluster.put(o)
	}
	s.fillStores()
	for _, l := range s.laneOrder {
		l.refilled(s.ms(), i, before[l.Key], s.contentOf(l.Key))
		s.listed += bytesPerEntry * int64(len(before[l.Key]))
	}
	s.report.Steps[i].Triggered = true
	s.trigger(ConfigChanged, "", []int{i})
	return s.whenRendered() + ": the config changed, so the watches start afresh"
}
