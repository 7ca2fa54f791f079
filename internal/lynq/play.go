package lynq

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/fields"
	"haplab/internal/input/yaml"
	"haplab/internal/lynq/cluster"
	"haplab/internal/lynq/form"
	"haplab/internal/lynq/ignore"
)

// play runs Lynq's first pass and then the scenario. Lynq acts only in the steps that say so, which lets a scenario
// show the moment between a change and its reconcile. One more pass follows a change that it has not seen.
func (r *run) play(s script) {
	for _, id := range s.notReady {
		r.notReady[id.Text] = r.entryNamed(id) != nil
	}
	r.take(plannedStep{action: Pass})
	last := plannedStep{action: Pass}
	for _, last = range s.steps {
		r.take(last)
	}
	if s.until > last.at || last.action != Pass && last.action != DeleteNode {
		r.take(plannedStep{action: Pass, at: cmp.Or(s.until, last.at+time.Second)})
	}
}

func (r *run) take(planned plannedStep) {
	r.elapsed = planned.at
	step := Step{AtMs: planned.at.Milliseconds(), Action: planned.action, Note: planned.note, Place: planned.place, Entries: []Entry{}}
	switch planned.action {
	case Pass:
		step.Title = "Reconcile"
		r.pass(&step, planned.node.Get("resync").Plain() == true)
		if len(step.Entries) > 0 && !slices.ContainsFunc(step.Entries, func(e Entry) bool { return e.Verdict != Created }) {
			step.Title = "Create"
		}
	case DeleteNode:
		if name := planned.node.Get("name"); name != nil && name.Text != r.nodeName() && name.Text != r.form.Name {
			step.Title, step.Problem = "Nothing is deleted", fmt.Sprintf("the form is %s and its node is %s, not %s", r.form.Name, r.nodeName(), name.Text)
			r.warnOnce(diag.LynqScenarioStep, planned.place, "this step changes nothing: "+step.Problem)
			r.observe(&step, nil)
			break
		}
		r.row["activate"] = "false"
		r.pass(&step, false)
	default:
		before := map[cluster.Key]*cluster.Object{}
		if err := r.change(planned, &step, before); err != nil {
			step.Problem = err.Error()
			r.warnOnce(diag.LynqScenarioStep, planned.place, "this step changes nothing: "+step.Problem)
		}
		r.observe(&step, before)
	}
	for _, entry := range step.Entries {
		for _, note := range entry.Notes {
			note.Message = fmt.Sprintf("entry %q: %s", entry.ID, note.Message)
			r.publish(note.Diagnostic)
		}
	}
	r.result.Steps = append(r.result.Steps, step)
}

// change carries out a step that is not Lynq's. The error is a refusal, after which the timeline goes on.
func (r *run) change(planned plannedStep, step *Step, before map[cluster.Key]*cluster.Object) error {
	n := planned.node
	switch planned.action {
	case SetValues:
		var changes []string
		for _, pair := range n.Pairs {
			// A value is its text as written, so 1.20 stays 1.20. SQL's NULL is the empty string.
			if r.row[pair.Key.Text] = pair.Value.Text; pair.Value.IsNull() {
				r.row[pair.Key.Text] = ""
			}
			changes = append(changes, pair.Key.Text+" = "+cmp.Or(r.row[pair.Key.Text], `""`))
		}
		step.Title = "Row changes: " + strings.Join(changes, ", ")
	case SetReady, SetNotReady:
		r.notReady[n.Text] = planned.action == SetNotReady
		step.Title = n.Text + map[Action]string{SetReady: " becomes ready", SetNotReady: " is not ready"}[planned.action]
		if r.entryNamed(n) == nil {
			return errNoEntry
		}
	case ChangeEntry:
		return r.changeEntry(n, step)
	case ReplaceForm:
		step.Title = "Form is replaced"
		return r.replaceForm(n)
	default:
		if patch := n.Get("merge"); n.Get("kind").Str() == "LynqForm" && patch != nil && n.Get("name").Str() == r.form.Name {
			step.Title = "Form changes: " + describeEdit(n)
			r.spend(patch.Place(), stepsPerValue*plain.Count(patch.Plain()))
			return r.replaceForm(r.form.Merged(patch))
		}
		return r.writeAsOther(planned, step, before)
	}
	return nil
}

func (r *run) changeEntry(n *yaml.Node, step *Step) error {
	id := n.Get("id")
	if step.Title = fmt.Sprintf("Form changes %s: %s", id.Text, describeEdit(n)); n.Get("remove").Plain() == true {
		step.Title = "Form drops " + id.Text
	}
	e := r.entryNamed(id)
	if e == nil {
		return errNoEntry
	}
	var changed *yaml.Node
	if patch := n.Get("merge"); !patch.IsNull() {
		r.spend(patch.Place(), stepsPerValue*plain.Count(patch.Plain()))
		changed = e.Merged(patch)
	} else if set := n.Get("set"); !set.IsNull() {
		places, err := r.placesToSet(set.Pairs[0], e.Manifest)
		if err != nil {
			return err
		}
		changed = e.Setting(places, set.Pairs[0].Value)
	}
	return r.replaceForm(r.form.With(e, changed))
}

// placesToSet follows the path of a set step, and pays for writing its value to each place.
func (r *run) placesToSet(set yaml.Pair, object plain.Map) ([]ignore.Place, error) {
	path, _ := ignore.Parse(set.Key.Text) // The reader has parsed it.
	places, visits := path.Places(object)
	r.spend(set.Key.Place(), stepsPerValue*visits+len(places)*(plain.Count(set.Value.Plain())+plain.Count(object)/8))
	if len(places) == 0 {
		return nil, fmt.Errorf("%s matches nothing. To add a field, use merge", path.Text)
	}
	return places, nil
}

var errNoEntry = errors.New("the form has no such entry")

// entryNamed finds the entry that a step names, and warns if there is none.
func (r *run) entryNamed(id *yaml.Node) *form.Entry {
	e := r.form.Entry(id.Text)
	if e == nil {
		fields.Suggest(r.result.Diagnostics.Warnf(diag.Scenario, id.Place(), "the form has no entry %q", id.Text).
			Coded(diag.LynqScenarioStep), id, r.form.IDs())
	}
	return e
}

// replaceForm puts a form in place unless Lynq's webhook would refuse it.
func (r *run) replaceForm(document *yaml.Node) error {
	options := r.formOptions(diag.Scenario)
	options.Namespace = r.form.Namespace
	next, problems := form.Read(document, options)
	var refusal error
	for _, problem := range problems {
		if problem.Class == diag.Render {
			r.stop(problem.Place, errors.New(problem.Message))
		}
		if problem.Severity == diag.Error {
			refusal = cmp.Or(refusal, errors.New("the form is refused: "+problem.Message))
		}
		if r.classOf(problem.Place) == diag.Scenario {
			problem.Severity, problem.Code = diag.Warning, diag.LynqScenarioStep
			r.publish(problem)
		}
	}
	switch {
	case refusal != nil:
		return refusal
	case next.HubID != r.form.HubID:
		return fmt.Errorf("the form is refused: hubId cannot change from %q", r.form.HubID)
	case next.Name != r.form.Name || next.Namespace != r.form.Namespace:
		return fmt.Errorf("this is another form: the one in place is %s/%s", r.form.Namespace, r.form.Name)
	}
	r.form = next
	return nil
}

func (r *run) writeAsOther(planned plannedStep, step *Step, before map[cluster.Key]*cluster.Object) error {
	n, manager := planned.node, cmp.Or(planned.manager, "kubectl")
	data, _ := n.Plain().(plain.Map)
	if planned.action != ApplyObject {
		data = plain.Map{"apiVersion": data["apiVersion"], "kind": data["kind"], "metadata": plain.Map{"name": data["name"], "namespace": data["namespace"]}}
	}
	data = r.inNamespace(data)
	key := cluster.KeyOf(data)
	if data["apiVersion"] == nil {
		key = r.inAnyGroup(key)
	}
	live := r.cluster.Get(key)
	before[key] = live
	r.spend(planned.place, stepsPerValue*(plain.Count(n.Plain())+live.Cost()))
	switch planned.action {
	case ApplyObject:
		step.Title = fmt.Sprintf("%s applies %s %s", manager, key.Kind, key.Name)
		return r.cluster.Apply(data, manager, planned.force)
	case PatchObject:
		step.Title = fmt.Sprintf("%s changes %s: %s", manager, key.Name, describeEdit(n))
	default:
		step.Title = fmt.Sprintf("%s deletes %s %s", manager, key.Kind, key.Name)
	}
	if live == nil {
		return fmt.Errorf("the cluster has no %s", key)
	}
	if planned.action == DeleteObject {
		r.cluster.Delete(key)
		return nil
	}
	if patch, ok := n.Get("merge").Plain().(plain.Map); ok {
		return r.cluster.Patch(key, patch, manager, planned.subresource)
	}
	set, changed := n.Get("set").Pairs[0], plain.Clone(live.Data)
	places, err := r.placesToSet(set, changed)
	if err != nil {
		return err
	}
	ignore.Set(changed, places, set.Value.Plain())
	return r.cluster.Update(key, changed, manager, planned.subresource)
}

// inAnyGroup completes the key of a step that names no apiVersion.
func (r *run) inAnyGroup(key cluster.Key) cluster.Key {
	keys := r.cluster.Keys()
	r.spend(diag.Place{}, len(keys))
	for _, held := range keys {
		if key.Group = held.Group; key == held {
			break
		}
	}
	return key
}

// describeEdit names what a step's merge or set changes, briefly.
func describeEdit(n *yaml.Node) string {
	if set := n.Get("set"); !set.IsNull() {
		path := strings.TrimSuffix(set.Pairs[0].Key.Text, "']")
		separator := map[bool]string{true: ".", false: "'"}[path == set.Pairs[0].Key.Text]
		return path[strings.LastIndex(path, separator)+1:] + " = " + cmp.Or(Brief(set.Pairs[0].Value.Plain()), "null")
	}
	patch := n.Get("merge")
	if patch.IsNull() {
		return ""
	}
	for len(patch.Pairs) == 1 && len(patch.Pairs[0].Value.Pairs) > 0 {
		patch = patch.Pairs[0].Value
	}
	var parts []string
	for _, pair := range patch.Pairs[:min(len(patch.Pairs), mostListed)] {
		switch {
		case pair.Value.IsNull():
			parts = append(parts, "no "+pair.Key.Text)
		case len(pair.Value.Pairs) > 0 || slices.ContainsFunc(pair.Value.Items, func(n *yaml.Node) bool { return n.Is(yaml.Map) }):
			parts = append(parts, pair.Key.Text)
		default:
			parts = append(parts, pair.Key.Text+" = "+Brief(pair.Value.Plain()))
		}
	}
	return strings.Join(parts, ", ")
}
