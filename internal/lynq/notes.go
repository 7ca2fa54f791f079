package lynq

import (
	"errors"
	"fmt"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/base/texts"
	"haplab/internal/input/yaml"
	"haplab/internal/lynq/cluster"
	"haplab/internal/lynq/form"
)

// note adds a note to an entry's report. The result stays valid until the next one, for attaching a fix.
func (r *run) note(w *work, severity diag.Severity, at diag.Place, format string, args ...any) *Note {
	d := diag.Diagnostic{Severity: severity, Class: r.classOf(at), Place: at, Message: fmt.Sprintf(format, args...)}
	d.Code = diag.GeneralCode(severity, d.Class)
	w.report.Notes = append(w.report.Notes, Note{Diagnostic: d})
	return &w.report.Notes[len(w.report.Notes)-1]
}

func (r *run) classOf(at diag.Place) diag.Class {
	if r.request.Scenario != nil && at.File == r.request.Scenario.Name {
		return diag.Scenario
	}
	return diag.Config
}

// publish adds a diagnostic unless an earlier step has, and says which step it is about.
func (r *run) publish(d diag.Diagnostic) {
	if key := d.String(); !r.noted[key] {
		r.noted[key] = true
		if len(r.result.Steps) > 0 {
			d.Message = fmt.Sprintf("at %v, %s", r.elapsed, d.Message)
		}
		r.result.Diagnostics = append(r.result.Diagnostics, d)
	}
}

func (r *run) warnOnce(code diag.Code, at diag.Place, message string) {
	r.publish(diag.Diagnostic{Severity: diag.Warning, Class: r.classOf(at), Code: code, Place: at, Message: message})
}

// explain adds the notes about an entry in a pass.
func (r *run) explain(w *work) {
	r.noteVerdict(w)
	if w.failure != nil || w.report.Verdict == Skipped || w.report.Verdict == Waiting {
		return
	}
	r.noteTemplate(w)
	r.noteVersion(w)
	r.noteLive(w)
	for i := range w.effects {
		r.notePath(w, i)
	}
	r.noteGuide(w)
}

func (r *run) noteVerdict(w *work) {
	switch w.report.Verdict {
	case Failed:
		at, message := r.locateFailure(w)
		r.note(w, diag.Warning, at, "it failed: %s", message).Coded(diag.LynqNotApplied)
	case Skipped:
		r.note(w, diag.Warning, w.entry.Place("dependIds"), "it is skipped: %s", w.report.Message).Coded(diag.LynqNotApplied)
	case Conflicted:
		n := r.note(w, diag.Warning, w.entry.Place("conflictPolicy"), "conflict: %s. Ignore the field, or take it with conflictPolicy: Force", w.report.Message)
		n.Code = diag.LynqNotApplied
		for _, field := range w.report.Fields {
			if field.State == InConflict && field.Path != "" && len(n.Fixes) < mostListed {
				n.Fixes = append(n.Fixes, r.editor.Slot(w.entry).Fix(field.Path)...)
			}
		}
	default:
	}
}

// locateFailure finds the field of the manifest that the server refused.
func (r *run) locateFailure(w *work) (at diag.Place, message string) {
	if w.failure != nil {
		return w.failure.at, w.failure.message
	}
	invalid, ok := errors.AsType[*cluster.InvalidError](w.err)
	if !ok {
		return w.entry.Place(), w.report.Message
	}
	id, problem, _ := strings.Cut(invalid.Problems[0], ": ")
	if id == ".metadata.name" && w.entry.NameTemplate != "" {
		return w.entry.Place("nameTemplate"), w.report.Message
	}
	for _, field := range r.cluster.Fields(w.object) {
		if rest, inside := strings.CutPrefix(field.ID, id); !inside || rest != "" && rest[0] != '.' && rest[0] != '[' {
			continue
		}
		source, message := w.entry.Source(field.Place()...), w.report.Message
		if strings.Contains(source.Value.Str(), "{{") {
			if strings.Contains(problem, "expected numeric") {
				message += ". A template gives a string unless it ends in | int or | float"
			} else if strings.Contains(problem, "expected boolean") {
				message += ". A template gives a string unless it ends in | bool"
			}
		}
		return source.Place(), message
	}
	return w.entry.Place("spec"), w.report.Message
}

// noteTemplate points out what was written and does not arrive as it may seem.
func (r *run) noteTemplate(w *work) {
	e := w.entry
	if len(plain.At[plain.Map](e.Manifest, "metadata", "annotations")) > 0 {
		r.note(w, diag.Warning, e.Place("spec", "metadata", "annotations"), "Lynq discards the annotations of a manifest: move them to annotationsTemplate").
			Coded(diag.LynqDiscardedField)
	}
	if len(plain.At[plain.Map](e.Manifest, "metadata", "labels")) > 0 && !r.keepsLabels(e) {
		r.note(w, diag.Warning, e.Place("spec", "metadata", "labels"),
			"Lynq discards the labels of a manifest that has a labelsTemplate, has another namespace or is a Namespace: move them to labelsTemplate").
			Coded(diag.LynqDiscardedField)
	}
	if written := plain.At[string](e.Manifest, "metadata", "namespace"); written != "" && e.TargetNamespace == "" && written != r.form.Namespace {
		r.note(w, diag.Warning, e.Place("spec", "metadata", "namespace"), "Lynq overwrites the namespace of a manifest with %q: use targetNamespace", r.form.Namespace).
			Coded(diag.LynqDiscardedField)
	}
	for _, at := range w.prefixed {
		r.note(w, diag.Warning, at, "a __LYNQ_TYPE_ prefix is left in this text: int, float and bool work only when they make the whole value").
			Coded(diag.LynqTemplateValue)
	}
	for _, at := range w.valueless {
		r.note(w, diag.Warning, at, `this gives the text %s, because the row lacks a value that it asks for. Add | default "…"`, noValue).
			Coded(diag.LynqTemplateValue)
	}
	if e.CreationPolicy == form.Once {
		if len(e.IgnoreFields) > 0 {
			r.note(w, diag.Info, e.Place("ignoreFields"), "ignoreFields has no effect under creationPolicy: Once").
				Coded(diag.LynqIgnorePath)
		}
		return
	}
	r.noteStringData(w)
	e.Strings(func(n *yaml.Node) {
		if parsed, _ := r.templates.Parse(n.Text); parsed != nil && len(parsed.Volatile) > 0 {
			use := parsed.Volatile[0]
			r.note(w, diag.Info, n.Span(use.Offset, use.Offset+len(use.Name)),
				"%s gives another value on every pass, so Lynq rewrites the field each time unless it is ignored", use.Name).
				Coded(diag.LynqTemplateValue)
		}
	})
}

// noteLive says where the result rests on something that haplab cannot know.
func (r *run) noteLive(w *work) {
	if r.notReady[w.entry.ID] && !canBeUnready(w.object) {
		r.note(w, diag.Info, w.entry.Place(), "the scenario calls it not ready, but Lynq takes this %s as ready at once", w.key().Kind).
			Coded(diag.LynqReadiness)
	}
	if w.live == nil || w.report.Sent == "" || w.entry.PatchStrategy != form.Apply {
		return
	}
	if w.live.Unowned() {
		r.note(w, diag.Info, w.entry.Place(),
			"the live %s has no managedFields, so haplab takes it as unowned: nothing conflicts and nothing is pruned. Get it with kubectl get -o yaml --show-managed-fields", w.key()).
			Coded(diag.LynqReadiness)
	}
	if !cluster.HasSchema(w.object) {
		r.note(w, diag.Info, w.entry.Place("spec", "kind"), "haplab has no schema for %s, so its field types are not checked, and a list is one value unless live managedFields show its items", w.key().Kind).
			Coded(diag.LynqSchema)
	}
}

// mostListed bounds the fields that one note names.
const mostListed = 4

// list joins the first few of what describe says about the fields that it has something to say about.
func list(fields []Field, describe func(Field) string) string {
	var parts []string
	for _, field := range fields {
		if part := describe(field); part != "" {
			parts = append(parts, part)
		}
	}
	return abridged(parts)
}

func abridged(parts []string) string {
	if more := len(parts) - mostListed; more > 0 {
		parts = append(parts[:mostListed:mostListed], fmt.Sprintf("%d more", more))
	}
	return strings.Join(parts, ", ")
}

// names lists the fields that pass a test.
func names(fields []Field, test func(Field) bool) string {
	return list(fields, func(field Field) string {
		if test(field) {
			return shortName(field)
		}
		return ""
	})
}

// shortName leaves out the way to a pod's spec, which most fields of a workload share.
func shortName(field Field) string { return strings.TrimPrefix(field.Name(), "spec.template.spec.") }

// Brief writes a value on one short line, and "" for one that is absent.
func Brief(value any) string {
	const longest = 60
	text, isText := value.(string)
	if value == nil {
		return ""
	}
	if !isText || yaml.Quote(text) != text {
		text = plain.JSON(value)
	}
	return texts.Clip(text, longest)
}
