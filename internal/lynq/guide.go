package lynq

import (
	"cmp"
	"fmt"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/yaml"
	"haplab/internal/lynq/cluster"
	"haplab/internal/lynq/form"
	"haplab/internal/lynq/ignore"
)

// noteGuide says where Lynq's guide and its code differ, when that bears on this entry in this pass.
func (r *run) noteGuide(w *work) {
	e, fields := w.entry, w.report.Fields
	say := func(subject, key, about, format string) {
		if about != "" {
			n := r.note(w, diag.Info, e.Place(key), format, about)
			n.Code = diag.LynqGuideDiffers
			n.Guide = subject
		}
	}
	applied := w.report.Verdict == Applied
	byOthers := func(owners []cluster.Manager) bool {
		return slices.ContainsFunc(owners, func(m cluster.Manager) bool { return !isApplier(m) })
	}
	if applied && e.PatchStrategy == form.Apply {
		say("copying", "ignoreFields", names(fields, func(f Field) bool {
			return f.State == Kept && len(f.LiveOwners) > 0 && !byOthers(f.LiveOwners)
		}), "Lynq sends the live value of %s. Its guide says that an ignored field is left out, but Lynq is the only owner, so the server would then delete it")
		say("co-ownership", "ignoreFields", names(fields, func(f Field) bool {
			return f.State == Kept && byOthers(f.LiveOwners) && !slices.ContainsFunc(f.LiveOwners, isApplier) && slices.ContainsFunc(f.Owners, isApplier)
		}), "Lynq sends the live value of %s, where its guide says that it is left out. So a change to it does cause a write, and Lynq becomes co-owner: another server-side applier must then force")
		say("force-event", "conflictPolicy", names(fields, func(f Field) bool {
			return e.ConflictPolicy == form.Force && f.Result != nil && byOthers(f.LiveOwners) && !byOthers(f.Owners)
		}), "Force takes %s from another manager without a trace: Lynq's policy page mentions a ForceApply event, which the code never emits")
	}
	if applied && e.PatchStrategy == form.Merge {
		say("merge", "patchStrategy", names(fields, func(f Field) bool { return f.State == Removed }),
			"merge replaces each list whole, and so removes %s. Lynq's policy page calls it a strategic merge, which would keep that, but it is a JSON merge patch")
	}
	if applied && e.CreationPolicy == form.Once {
		say("once", "creationPolicy", w.key().String(),
			"%s exists, and is written all the same, ignored fields included: Once goes by the annotation "+onceAnnotation+", not by existence as the guide says")
	}
	say("unignoring", "ignoreFields", names(fields, func(f Field) bool { return f.State == InConflict && r.wasIgnored(e, f) }),
		"Lynq's guide says that taking a path off ignoreFields brings back the template's value. Another manager owns %s, so that needs conflictPolicy: Force, or patchStrategy: merge or replace")
	for _, field := range fields {
		if field.State == Kept {
			r.node.ignored[[2]string{e.ID, field.Name()}] = true
		}
	}
	if w.asLynq != nil {
		r.noteWildcard(w)
	}
}

// wasIgnored reports whether a field was on the list: in an earlier pass, or before the list was left empty.
func (r *run) wasIgnored(e *form.Entry, field Field) bool {
	emptied := e.Node.Get("ignoreFields") != nil && len(e.IgnoreFields) == 0
	// Lynq becomes co-owner of what it ignores.
	return r.node.ignored[[2]string{e.ID, field.Name()}] || emptied && slices.ContainsFunc(field.LiveOwners, isApplier)
}

// tryAsLynq returns the desired object as Lynq's code would make it, if that differs from ours, and reports what
// writing it would do. It must run before the entry's own write.
func (r *run) tryAsLynq(w *work) plain.Map {
	if !w.ignores(w.live) || !slices.ContainsFunc(w.entry.IgnoreFields, ignore.Path.Fans) {
		return nil
	}
	live, desired := r.cluster.Get(w.key()).Whole(), plain.Clone(w.object)
	for _, path := range w.entry.IgnoreFields {
		if path.ApplyAsLynq(live, desired); plain.Size(desired, cluster.LargestObject) > cluster.LargestObject {
			w.report.AsLynq = &Alternative{Verdict: Failed}
			return w.object
		}
		r.spend(w.entry.Place("ignoreFields"), stepsPerValue*plain.Count(desired))
		desired = plain.Clone(desired)
	}
	if plain.Equal(desired, w.desired) {
		return nil
	}
	trial, sent := r.cluster.Only(w.key()), r.stamp(desired, w.live)
	verdict, _ := verdictOf(w.live, write(trial, w.entry, sent))
	w.report.AsLynq = &Alternative{Verdict: verdict, Sent: yaml.Marshal(sent), Held: yaml.Marshal(trial.Get(w.key()).Data)}
	return desired
}

// noteWildcard warns at each path that Lynq's code treats otherwise, and offers one path for each of its places.
func (r *run) noteWildcard(w *work) {
	consequence := map[Verdict]string{Conflicted: ", and be stuck in a conflict", Failed: ", and the server would refuse it"}[w.report.AsLynq.Verdict]
	live := w.live.Whole()
	for i, path := range w.entry.IgnoreFields {
		ours, theirs := plain.Clone(w.object), plain.Clone(w.object)
		effect, _ := path.Apply(live, ours) // It has been applied without an error before.
		path.ApplyAsLynq(live, theirs)
		if plain.Size(theirs, cluster.LargestObject) <= cluster.LargestObject && plain.Equal(ours, theirs) {
			continue
		}
		values := list(w.report.Fields, func(f Field) string {
			if f.AsLynq == nil || f.IgnoredBy != path.Text && f.IgnoredBy != "" {
				return ""
			}
			return fmt.Sprintf("%s for %s", Brief(f.AsLynq), shortName(f))
		})
		n := r.note(w, diag.Warning, w.entry.Place("ignoreFields", i),
			"a real cluster differs. Here each match of %s keeps its own value, as Lynq's guide promises for a wildcard. Lynq's code gives them all the first match: it would send %s%s",
			path.Text, cmp.Or(values, "another object"), consequence)
		n.Code = diag.LynqGuideDiffers
		n.Guide = "wildcard"
		var paths []string
		for _, pair := range slices.Concat(effect.Copied, effect.Dropped) {
			paths = append(paths, pair.Desired.String())
		}
		if len(paths) > 0 {
			n.Message += fmt.Sprintf(". One path for each place is safe in both: %s", abridged(paths))
			n.Fixes = r.editor.Replacement(w.entry, i, "Use one path for each place", paths...)
		}
	}
}
