package lynq

import (
	"haplab/internal/base/diag"
	"haplab/internal/lynq/cluster"
	"haplab/internal/lynq/form"
	"haplab/internal/protocol"
)

// The paths of a result's files.
const (
	// SentFile holds what Lynq sent in its last pass.
	SentFile = "sent.yaml"
	// ClusterFile holds every object at the end, with managedFields, so it can be the input of another run.
	ClusterFile = "cluster.yaml"
)

// Result is the answer to a reconcile. Input that is refused gives diagnostics alone.
type Result struct {
	protocol.Outcome
	// Objects is the cluster at the end.
	Objects []map[string]any `json:"objects,omitzero"`
	Events  []protocol.Event `json:"events,omitempty"`
	// Form describes the form as it was given, before any step changed it.
	Form *Summary `json:"form,omitempty"`
	// Steps starts with Lynq's first pass, and goes on with the scenario.
	Steps []Step `json:"steps,omitempty"`
}

// Summary describes a form.
type Summary struct {
	Name string `json:"name"`
	// Node is the name of the LynqNode.
	Node string `json:"node"`
	// Variables lists the row values that the templates name.
	Variables []string       `json:"variables" ts:"nonnull"`
	Entries   []EntrySummary `json:"entries" ts:"nonnull"`
}

// EntrySummary describes an entry, and how to edit its ignoreFields.
type EntrySummary struct {
	ID           string        `json:"id"`
	Place        diag.Place    `json:"place"`
	IgnoreFields []IgnoredPath `json:"ignoreFields,omitempty"`
	// Slot is where to add a path. It is absent when the list is written in a way that cannot be edited.
	Slot *form.Slot `json:"slot,omitempty"`
}

// IgnoredPath is an item of ignoreFields.
type IgnoredPath struct {
	Path    string     `json:"path"`
	Removal *diag.Edit `json:"removal,omitempty"`
}

// Action says what happens in a step. It is the step's key in a scenario.
type Action string

// The actions.
const (
	// Pass is one reconcile by Lynq.
	Pass Action = "reconcile"
	// ApplyObject is server-side apply by another manager.
	ApplyObject Action = "apply"
	// PatchObject is an ordinary update by another manager.
	PatchObject  Action = "patch"
	DeleteObject Action = "delete"
	// SetValues changes the row.
	SetValues Action = "values"
	// ChangeEntry patches or removes one entry of the form.
	ChangeEntry Action = "entry"
	// ReplaceForm puts another form in place.
	ReplaceForm Action = "form"
	SetReady    Action = "ready"
	SetNotReady Action = "notReady"
	// DeleteNode deactivates the row, and so deletes its LynqNode.
	DeleteNode Action = "deleteNode"
)

// Step is one moment of the timeline, with the state of every entry after it.
type Step struct {
	AtMs   int64  `json:"atMs"`
	Action Action `json:"action"`
	Title  string `json:"title"`
	// Note is the scenario's own comment.
	Note string `json:"note,omitempty"`
	// Place is where the scenario has the step. The first pass, and one that ends the timeline, have none.
	Place diag.Place `json:"place,omitzero"`
	// Problem says why the step was refused, or why a pass stopped before its first entry.
	Problem string `json:"problem,omitempty"`
	// Conditions are those of the LynqNode that are true after a pass: Ready, Progressing, Degraded, Conflicted.
	Conditions []string `json:"conditions,omitempty"`
	Entries    []Entry  `json:"entries" ts:"nonnull"`
}

// Verdict says what became of an entry in a step.
type Verdict string

// The verdicts.
const (
	Created Verdict = "created"
	Applied Verdict = "applied"
	// Unchanged means that nothing was sent: the hash was the same, or the object is written only once.
	Unchanged  Verdict = "unchanged"
	Conflicted Verdict = "conflict"
	Failed     Verdict = "failed"
	// Skipped means that a dependency failed, and Waiting that one is not ready.
	Skipped  Verdict = "skipped"
	Waiting  Verdict = "waiting"
	Deleted  Verdict = "deleted"
	Orphaned Verdict = "orphaned"
	// Idle means that Lynq did nothing to the entry in this step.
	Idle Verdict = "idle"
)

// Entry is one entry of the form in one step.
type Entry struct {
	ID      string             `json:"id"`
	Object  protocol.ObjectRef `json:"object"`
	Verdict Verdict            `json:"outcome"`
	Message string             `json:"message,omitempty"`
	// NotReady is set when the object holds back the entries that depend on it.
	NotReady bool `json:"notReady,omitempty"`
	// Policies are the entry's creation, conflict and deletion policies and its patch strategy, by field name.
	Policies map[string]string `json:"policies,omitempty"`
	// IgnoreFields is the list as it is in this step.
	IgnoreFields []string `json:"ignoreFields,omitempty"`
	// Sent is the request's body, as YAML.
	Sent string `json:"sent,omitempty"`
	// Held is the object afterwards, as YAML. Its managedFields are in ManagedFields.
	Held          string `json:"held,omitempty"`
	ManagedFields string `json:"managedFields,omitempty"`
	// Fields leaves out the name, the status and Lynq's own labels, annotations and owner reference.
	Fields []Field `json:"fields,omitempty"`
	// Notes holds the diagnostics about this entry that apply to this step.
	Notes []Note `json:"notes,omitempty"`
	// AsLynq is set when a path selects several places, and Lynq's code would give another result than its guide.
	AsLynq *Alternative `json:"asLynq,omitempty"`
}

// Note is a diagnostic about an entry.
type Note struct {
	diag.Diagnostic
	// Guide names the subject on which Lynq's guide and code differ, if the note is about that.
	Guide string `json:"guide,omitempty"`
}

// Alternative is what Lynq's code would make of an entry.
type Alternative struct {
	Verdict Verdict `json:"outcome"`
	Sent    string  `json:"sent,omitempty"`
	Held    string  `json:"held,omitempty"`
}

// State says how a field of the result relates to the template.
type State string

// The states.
const (
	// Synced has the template's value.
	Synced State = "synced"
	// Kept is left as it is by a path of ignoreFields.
	Kept State = "kept"
	// InConflict would change, and another manager owns it.
	InConflict State = "conflict"
	// Blocked would change, but the whole object was refused.
	Blocked State = "blocked"
	// Drifted differs from the template, and nothing was sent.
	Drifted State = "drifted"
	// Unmanaged is not in the template, and stays.
	Unmanaged State = "unmanaged"
	// Removed was in the live object and is gone.
	Removed State = "removed"
)

// Field compares one field of the template, the live object and the result. A value is absent where the field is.
type Field struct {
	// Labels lead to the field for a reader: keys, and list items by their names.
	Labels []string `json:"labels" ts:"nonnull"`
	// Steps are the parts of the path that selects the field, one for each label.
	Steps []string `json:"steps" ts:"nonnull"`
	// Path is what to add to ignoreFields. It is absent when no path could keep the field.
	Path     string `json:"path,omitempty"`
	State    State  `json:"state"`
	Template any    `json:"template,omitempty"`
	Live     any    `json:"live,omitempty"`
	Result   any    `json:"result,omitempty"`
	// AsLynq is the value that Lynq's code would send, where that is another one.
	AsLynq any `json:"asLynq,omitempty"`
	// Owners own the field in the result, and LiveOwners owned it before.
	Owners     []cluster.Manager `json:"owners,omitempty"`
	LiveOwners []cluster.Manager `json:"liveOwners,omitempty"`
	// IgnoredBy is the path of ignoreFields that covers the field, even when it is not in force, as at creation.
	IgnoredBy string `json:"ignoredBy,omitempty"`
}
