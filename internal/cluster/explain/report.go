// Package explain tells why each object is in a store or is not, what the stores hold, and why a lookup found nothing.
package explain

import (
	"haplab/internal/base/diag"
	"haplab/internal/cluster/complete"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch"
	"haplab/internal/protocol"
)

// Report explains one render. Its size is bounded whatever the number of objects.
type Report struct {
	// Total counts the objects, LeftOut those that entered no store, and Matched those that the page's filters pass.
	Total   int `json:"total"`
	LeftOut int `json:"leftOut"`
	Matched int `json:"matched"`
	// MadeUp counts the objects that completion added. They come last.
	MadeUp int `json:"madeUp,omitempty"`
	// Objects is one page of the matched objects, in the order written.
	Objects []Object `json:"objects" ts:"nonnull"`
	Stores  []Store  `json:"stores" ts:"nonnull"`
	Misses  []Miss   `json:"misses" ts:"nonnull"`
	// MoreMisses counts the lookups that found nothing and are not listed.
	MoreMisses int `json:"moreMisses,omitempty"`
}

// Object is the fate of one object.
type Object struct {
	protocol.ObjectRef
	Place   diag.Place `json:"place"`
	Entered []Entry    `json:"entered,omitempty"`
	// Refused has a reason for each watch of the object's kind that it did not enter, or one for there being none.
	Refused []Refusal `json:"refused,omitempty"`
	// Added is what completion did to the object.
	Added *complete.Additions `json:"added,omitempty"`
}

// Entry is an object's presence in a store.
type Entry struct {
	Store string   `json:"store"`
	Keys  []string `json:"keys" ts:"nonnull"`
	// Components have an instance for the object, and SkippedBy have none because of their whenAnyPathExists.
	// Neither is known after a failed render.
	Components []string `json:"components,omitempty"`
	SkippedBy  []string `json:"skippedBy,omitempty"`
}

// The reasons that are not a watch's own.
const (
	// Incomplete is an object without an apiVersion or a kind.
	Incomplete watch.Reason = "incomplete"
	// Unwatched is an object that no watch is for.
	Unwatched watch.Reason = "unwatched"
	// Replaced is an object whose namespace and name come again later.
	Replaced watch.Reason = "replaced"
)

// Refusal is why an object is not in a store.
type Refusal struct {
	// Store is empty when no watch is concerned.
	Store string `json:"store,omitempty"`
	// Reason is kind, version, namespaces, labelSelector, fieldSelector, indexBy, incomplete, unwatched or replaced.
	Reason watch.Reason `json:"reason"`
	// Message is a clause about the object: "it has no label app, and labelSelector needs app=shop".
	Message string `json:"message"`
	// Cause is the setting that refused the object, or the object that replaced it.
	Cause diag.Place `json:"cause,omitzero"`
	Fixes []diag.Fix `json:"fixes,omitempty"`
}

// Store describes the store of one watch.
type Store struct {
	Key        string `json:"key"`
	APIVersion string `json:"apiVersion"`
	Resources  string `json:"resources"`
	// State is typed, untyped or envelope.
	State    schema.State `json:"state"`
	OnDemand bool         `json:"onDemand,omitempty"`
	IndexBy  []string     `json:"indexBy" ts:"nonnull"`
	Place    diag.Place   `json:"place"`
	// Index is the root of the index. Trying a branch's keys gives what the report leaves out of it.
	Index Branch `json:"index"`
	// Bytes is the size of the stored objects as compact JSON, and SavedBytes what trimming took from it.
	Bytes      int       `json:"bytes"`
	SavedBytes int       `json:"savedBytes"`
	Trimmed    []Trimmed `json:"trimmed,omitempty"`
}

// Trimmed is what one path of ignoreFields removed from a store.
type Trimmed struct {
	Path    string `json:"path"`
	Objects int    `json:"objects"`
	Bytes   int    `json:"bytes"`
}

// Branch is a node of an index: the objects that share the keys leading to it.
type Branch struct {
	// Key is the index value that leads here. The root has none.
	Key string `json:"key"`
	// Count is the number of objects beneath.
	Count int `json:"count"`
	// Children has the values of the next index path, and Objects is set when there is no next.
	Children []Branch   `json:"children,omitempty"`
	Objects  []store.ID `json:"objects,omitempty"`
	// More counts the children or objects that are not listed.
	More int `json:"more,omitempty"`
}

// Lookup is a keyed read by a template.
type Lookup struct {
	Store string `json:"store"`
	// Method is Fetch or GetSingle.
	Method string     `json:"method"`
	Keys   []string   `json:"keys" ts:"nonnull"`
	Place  diag.Place `json:"place"`
	// Count says how often these keys were asked for at this place.
	Count int `json:"count"`
}

// Miss is a lookup that found nothing.
type Miss struct {
	Lookup
	Absence
}

// Absence is what can be said about keys that find nothing.
type Absence struct {
	// Message says which key has no object, or which object would have matched and why the store lacks it.
	Message string `json:"message"`
	// Nearest lists keys that do find something, the most similar first.
	Nearest [][]string `json:"nearest,omitempty"`
	// Object is the place of the object that would have matched, and Fixes would let it in.
	Object diag.Place `json:"object,omitzero"`
	Fixes  []diag.Fix `json:"fixes,omitempty"`
}

// Trial is the outcome of trying keys on a store.
type Trial struct {
	// Error is what a template would fail with.
	Error string `json:"error,omitempty"`
	// Found lists the first of the objects, in the order of a read. Branch.Count has their number.
	Found  []protocol.ObjectRef `json:"found,omitempty"`
	Branch Branch               `json:"branch"`
	// Absence is set when the keys are valid and find nothing.
	Absence *Absence `json:"absence,omitempty"`
}
