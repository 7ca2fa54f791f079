package lynq

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/yaml"
	"haplab/internal/lynq/cluster"
	"haplab/internal/lynq/form"
	"haplab/internal/lynq/ignore"
	"haplab/internal/protocol"
)

// Lynq's names in managedFields: for server-side apply, and for every other write.
const (
	applyManager  = "lynq-operator"
	updateManager = "manager"
)

// resyncInterval is how often Lynq writes although the hash is the same.
const resyncInterval = 10 * time.Minute

// work is one entry in one step.
type work struct {
	*draft
	cluster *cluster.Cluster
	report  Entry
	// live and result are the object before and after the step.
	live, result *cluster.Object
	// desired is the draft's object with the ignored fields copied in, and effects says what each path did to it.
	desired plain.Map
	effects []ignore.Effect
	// asLynq is what desired would be by Lynq's code, if that differs.
	asLynq plain.Map
	// err is the server's answer to a write that it refused.
	err error
}

func (r *run) newWork(d *draft) *work {
	e, key := d.entry, d.key()
	live := r.cluster.Get(key)
	r.spend(e.Place(), stepsPerValue*live.Cost())
	return &work{draft: d, cluster: r.cluster, live: live, result: live, report: Entry{
		ID:      e.ID,
		Object:  protocol.ObjectRef{APIVersion: plain.At[string](d.ref, "apiVersion"), Kind: key.Kind, Namespace: key.Namespace, Name: key.Name},
		Verdict: Idle,
		Policies: map[string]string{
			"creationPolicy": e.CreationPolicy, "conflictPolicy": e.ConflictPolicy,
			"deletionPolicy": e.DeletionPolicy, "patchStrategy": e.PatchStrategy,
		},
	}}
}

func (w *work) decide(verdict Verdict, format string, args ...any) {
	w.report.Verdict, w.report.Message = verdict, fmt.Sprintf(format, args...)
}

func (r *run) drafts() []*draft {
	drafts := make([]*draft, len(r.form.Entries))
	for i, e := range r.form.Entries {
		drafts[i] = r.draft(e)
	}
	return drafts
}

// pass is one reconcile of the row.
func (r *run) pass(step *Step, forced bool) {
	if !r.row.active() {
		r.deleteNode(step)
		return
	}
	if r.node == nil {
		r.node = r.newNode()
	}
	drafts := r.drafts()
	if i := slices.IndexFunc(drafts, func(d *draft) bool { return d.stopsRow }); i >= 0 {
		step.Problem = fmt.Sprintf("nothing is written for the row, as the name, a label or an annotation of entry %q fails: %s", drafts[i].entry.ID, drafts[i].failure.message)
		r.warnOnce(diag.LynqNotApplied, drafts[i].failure.at, step.Problem)
		r.observe(step, nil)
		return
	}
	if forced = forced || r.elapsed-r.node.resynced >= resyncInterval; forced {
		step.Title, r.node.resynced = "Forced resync", r.elapsed
	}
	r.cleanUp(step, drafts)
	done := map[string]*work{}
	for _, d := range drafts {
		w := r.newWork(d)
		if !w.heldBack(done) {
			r.reconcile(w, forced)
		}
		done[d.entry.ID] = w
		r.describe(w)
		r.explain(w)
		step.Entries = append(step.Entries, w.report)
	}
	step.Conditions = conditions(step.Entries)
}

// heldBack decides whether an entry's dependencies stop it.
func (w *work) heldBack(done map[string]*work) bool {
	var failed, pending string
	for _, id := range slices.Backward(w.entry.DependIDs) {
		switch report := done[id].report; {
		case report.Verdict == Failed || report.Verdict == Conflicted || report.Verdict == Skipped:
			failed = id
		case report.Verdict == Waiting || report.NotReady:
			pending = id
		}
	}
	switch {
	case failed != "" && w.entry.SkipOnDependencyFailure:
		w.decide(Skipped, "it depends on %q, which failed or was skipped", failed)
	case failed == "" && pending != "":
		w.decide(Waiting, "it waits for %q to be ready", pending)
	}
	return w.report.Verdict != Idle
}

func (r *run) reconcile(w *work, forced bool) {
	if w.failure != nil {
		w.decide(Failed, "%s", w.failure.message)
		return
	}
	if w.entry.CreationPolicy == form.Once && w.live.Annotation(onceAnnotation) == "true" {
		w.decide(Unchanged, "creationPolicy is Once, and the object is marked as created")
		return
	}
	adopted := r.adopt(w.key())
	r.keepIgnored(w, r.cluster.Get(w.key()))
	if adopted || forced || hash(w.desired) != w.live.Annotation(hashAnnotation) {
		sent := r.stamp(w.desired, w.live)
		w.report.Sent = yaml.Marshal(sent)
		w.asLynq = r.tryAsLynq(w)
		w.err = write(r.cluster, w.entry, sent)
		w.report.Verdict, w.report.Message = verdictOf(w.live, w.err)
	} else {
		w.decide(Unchanged, "the hash is the one last applied, so nothing is sent")
		w.asLynq = r.tryAsLynq(w)
	}
	w.result = r.cluster.Get(w.key())
	if w.report.Verdict == Conflicted {
		r.emit("Warning", "ResourceConflict", w.report)
	}
	if w.err == nil {
		r.checkReady(w)
	}
}

// stepsPerPath is what a path costs besides the places that it visits.
const stepsPerPath = 50

// keepIgnored fills in desired. For an object that is missing or written once, the paths only mark their fields.
func (r *run) keepIgnored(w *work, live *cluster.Object) {
	w.desired = plain.Clone(w.object)
	if len(w.entry.IgnoreFields) == 0 {
		return
	}
	source, target := w.object, plain.Clone(w.object)
	if w.ignores(live) {
		source, target = live.Whole(), w.desired
	}
	for i, path := range w.entry.IgnoreFields {
		at := w.entry.Place("ignoreFields", i)
		effect, err := path.Apply(source, target)
		if err != nil {
			r.stop(at, err)
		}
		r.spend(at, stepsPerPath+stepsPerValue*effect.Visits+plain.Count(source)/8)
		w.effects = append(w.effects, effect)
	}
}

// ignores reports whether ignoreFields is in force.
func (w *work) ignores(live *cluster.Object) bool {
	return live != nil && w.entry.CreationPolicy != form.Once
}

// stamp returns desired with its hash and start time.
func (r *run) stamp(desired plain.Map, live *cluster.Object) plain.Map {
	sum, started := hash(desired), live.Annotation(startTimeAnnotation)
	if sum != live.Annotation(hashAnnotation) || started == "" {
		started = r.now().Format(time.RFC3339Nano)
	}
	return plain.MergePatch(desired, annotate(plain.Map{hashAnnotation: sum, startTimeAnnotation: started}))
}

func write(to *cluster.Cluster, e *form.Entry, object plain.Map) error {
	switch e.PatchStrategy {
	case form.Merge:
		return to.Patch(cluster.KeyOf(object), object, updateManager, "")
	case form.Replace:
		return to.Replace(object, updateManager, "")
	}
	return to.Apply(object, applyManager, e.ConflictPolicy == form.Force)
}

func verdictOf(live *cluster.Object, err error) (Verdict, string) {
	_, conflict := errors.AsType[*cluster.ConflictError](err)
	switch {
	case conflict:
		return Conflicted, "the whole object is refused, as " + err.Error()
	case err != nil:
		return Failed, "the server refuses the object: " + err.Error()
	case live == nil:
		return Created, ""
	}
	return Applied, ""
}

// readyAtOnce lists the kinds of a form's lists that have no readiness to wait for.
var readyAtOnce = []string{"ConfigMap", "CronJob", "NetworkPolicy", "PodDisruptionBudget", "Secret", "ServiceAccount"}

func canBeUnready(object plain.Map) bool {
	kind := plain.At[string](object, "kind")
	return !slices.Contains(readyAtOnce, kind) && (kind != "Service" || plain.At[string](object, "spec", "type") == "LoadBalancer")
}

// checkReady goes by the scenario alone, as no pods run here.
func (r *run) checkReady(w *work) {
	if !w.entry.WaitForReady || !r.notReady[w.entry.ID] || !canBeUnready(w.result.Content()) {
		return
	}
	w.report.NotReady = true
	started, err := time.Parse(time.RFC3339Nano, w.result.Annotation(startTimeAnnotation))
	if timeout := time.Duration(w.entry.TimeoutSeconds) * time.Second; err == nil && r.now().Sub(started) >= timeout {
		w.decide(Failed, "it is not ready %d seconds after it was written", w.entry.TimeoutSeconds)
	}
}

func (r *run) emit(kind, reason string, about Entry) {
	r.result.Events = append(r.result.Events, protocol.Event{
		AtMs: r.elapsed.Milliseconds(), Type: kind, Reason: reason, Message: about.Message, Object: &about.Object,
	})
}

func conditions(entries []Entry) []string {
	has := func(verdicts ...Verdict) bool {
		return slices.ContainsFunc(entries, func(e Entry) bool { return slices.Contains(verdicts, e.Verdict) })
	}
	switch {
	case has(Conflicted):
		return []string{"Conflicted", "Degraded"}
	case has(Failed, Skipped):
		return []string{"Degraded"}
	case has(Waiting) || slices.ContainsFunc(entries, func(e Entry) bool { return e.NotReady }):
		return []string{"Progressing"}
	}
	return []string{"Ready"}
}

// observe reports the entries in a step that Lynq takes no part in. before holds the one object that it changed.
func (r *run) observe(step *Step, before map[cluster.Key]*cluster.Object) {
	for _, d := range r.drafts() {
		w := r.newWork(d)
		if old, changed := before[d.key()]; changed {
			w.live = old
		}
		r.describe(w)
		step.Entries = append(step.Entries, w.report)
	}
}

// describe fills in what the report says about the object.
func (r *run) describe(w *work) {
	for _, path := range w.entry.IgnoreFields {
		w.report.IgnoreFields = append(w.report.IgnoreFields, path.Text)
	}
	if w.desired == nil && w.object != nil {
		r.keepIgnored(w, w.result)
	}
	if w.result != nil {
		w.report.Held = yaml.Marshal(w.result.Data)
		if managers, ok := plain.Get(w.result.Whole(), "metadata", "managedFields"); ok {
			r.spend(w.entry.Place(), plain.Count(managers))
			w.report.ManagedFields = yaml.Marshal(plain.Map{"managedFields": managers})
		}
	}
	if w.failure == nil {
		w.report.Fields = w.compare()
	}
}
