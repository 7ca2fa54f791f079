package lynq

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/yaml"
	"haplab/internal/lynq/cluster"
	"haplab/internal/lynq/form"
)

// memory is what a node keeps of an entry from one pass to the next.
type memory struct {
	identity
	draft *draft
}

type identity struct{ kind, namespace, name, id string }

func (r *run) remember(d *draft) memory {
	return memory{identity{d.key().Kind, cmp.Or(d.entry.TargetNamespace, r.form.Namespace), d.name, d.entry.ID}, d}
}

// cleanedKinds are those outside the core group that Lynq finds again by their kind alone.
var cleanedKinds = []string{"CronJob", "DaemonSet", "Deployment", "Ingress", "Job", "StatefulSet"}

// missed says why Lynq's clean-up overlooks the object, or is "".
func (m memory) missed() string {
	switch {
	case m.name == "":
		return "entries without a nameTemplate"
	case m.draft.key().Group != "" && !slices.Contains(cleanedKinds, m.kind):
		return "the kind " + m.kind
	case strings.Contains(m.namespace, "{{"):
		return "entries whose targetNamespace is a template"
	}
	return ""
}

// cleanUp removes the objects of entries that have left the form since the last pass.
func (r *run) cleanUp(step *Step, drafts []*draft) {
	earlier, current := r.node.remembered, map[identity]bool{}
	r.node.remembered = nil
	for _, d := range drafts {
		m := r.remember(d)
		current[m.identity] = true
		r.node.remembered = append(r.node.remembered, m)
	}
	for _, m := range earlier {
		if current[m.identity] || r.cluster.Get(m.draft.key()) == nil {
			continue
		}
		w := r.newWork(m.draft)
		if missed := m.missed(); missed != "" {
			w.decide(Idle, "its entry left the form, but the object stays: Lynq's clean-up misses %s", missed)
			r.note(w, diag.Warning, w.entry.Place(), "%s", w.report.Message).Coded(diag.LynqRemoval)
		} else {
			r.remove(w, w.live.Annotation(deletionAnnotation), "RemovedFromTemplate")
			w.report.Message = "its entry left the form, and " + w.report.Message
		}
		r.describe(w)
		step.Entries = append(step.Entries, w.report)
	}
}

// deleteNode is the pass of a row that is not active.
func (r *run) deleteNode(step *Step) {
	if r.node == nil && r.nodes > 0 {
		step.Title = "No node to reconcile"
		r.observe(step, nil)
		return
	}
	if r.node == nil {
		r.node = r.newNode()
		r.result.Diagnostics.Infof(diag.Config, diag.Place{}, "the row is not active, as activate is %q, so its node is deleted", r.row["activate"]).
			Coded(diag.LynqRemoval)
	}
	step.Title = "Node deleted"
	for _, d := range r.drafts() {
		w := r.newWork(d)
		if w.live != nil {
			r.remove(w, d.entry.DeletionPolicy, "LynqNodeDeleted")
		}
		r.describe(w)
		step.Entries = append(step.Entries, w.report)
	}
	// Kubernetes collects what the node alone owned, such as objects that the clean-up missed.
	keys := r.cluster.Keys()
	r.spend(step.Place, len(keys))
	for _, key := range keys {
		if owners := ownerReferences(r.cluster.Get(key)); len(owners) == 1 && plain.At[string](owners[0], "uid") == r.node.uid {
			r.cluster.Delete(key)
		}
	}
	r.node = nil
}

func (r *run) remove(w *work, policy, reason string) {
	if policy != form.Retain {
		r.cluster.Delete(w.key())
		w.decide(Deleted, "deletionPolicy is Delete")
	} else {
		patch := plain.Map{"metadata": plain.Map{
			"ownerReferences": nil,
			"labels":          plain.Map{nodeLabel: nil, nodeNamespaceLabel: nil, orphanedLabel: "true"},
			"annotations":     plain.Map{orphanedAtAnnotation: r.now().Format(time.RFC3339), orphanedReasonAnnotation: reason},
		}}
		w.report.Sent = yaml.Marshal(patch)
		w.decide(Orphaned, "deletionPolicy is Retain, so the object stays, marked as an orphan")
		if err := r.cluster.Patch(w.key(), patch, updateManager, ""); err != nil {
			w.decide(Failed, "the object cannot be marked as an orphan: %v", err)
		}
	}
	w.result = r.cluster.Get(w.key())
}

// adopt takes the orphan markers off an object, and reports whether it had any.
func (r *run) adopt(key cluster.Key) bool {
	live := r.cluster.Get(key)
	_, labelled := plain.Get(live.Content(), "metadata", "labels", orphanedLabel)
	if !labelled && live.Annotation(orphanedAtAnnotation) == "" && live.Annotation(orphanedReasonAnnotation) == "" {
		return false
	}
	patch := plain.Map{"metadata": plain.Map{
		"labels":      plain.Map{orphanedLabel: nil},
		"annotations": plain.Map{orphanedAtAnnotation: nil, orphanedReasonAnnotation: nil},
	}}
	// If the server refuses this, it refuses the write that follows too, and that is reported.
	_ = r.cluster.Patch(key, patch, updateManager, "")
	return true
}
