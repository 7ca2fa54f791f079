package timeline

import (
	"haplab/internal/base/diag"
	"haplab/internal/drive/reload"
	"haplab/internal/protocol"
	"haplab/internal/render"
)

const (
	// RejectedMetric counts the versions of HTTP content that failed validation.
	RejectedMetric = "haptic_http_content_rejected_total"
	// HeldMetric counts the objects whose changes are held.
	HeldMetric = "haptic_rejected_watched_inputs"
)

// Report is the account of a simulation. Every list is in order of time, and times count from the first render.
type Report struct {
	// Steps has one entry for each step of the scenario in the order written.
	Steps []Step
	// Renders lists the deploying renders, not those for admission or for validating HTTP content.
	Renders []Render
	Events  []protocol.Event
	Metrics map[string]int64
	Chart   Chart
	// Last is the last render that succeeded, or nil.
	Last *render.Result
	// URLs lists every URL that a template asked for.
	URLs []protocol.URLUse
	// Diagnostics holds the warnings of the renders, and what is wrong with the scenario. A failed render is not among them.
	Diagnostics diag.List
}

// Action says what a step does. It is the step's key in the scenario.
type Action string

// The actions.
const (
	Apply      Action = "apply"
	Patch      Action = "patch"
	Delete     Action = "delete"
	Redeliver  Action = "redeliver"
	Admit      Action = "admit"
	SetHTTP    Action = "http"
	SetAPI     Action = "api"
	SetHAProxy Action = "haproxy"
	EditConfig Action = "config"
)

// Step is what came of one step of the scenario.
type Step struct {
	AtMs   int64  `json:"atMs"`
	Action Action `json:"action"`
	// Subject names what the step is about, such as "Ingress shop/web" or a URL.
	Subject string `json:"subject"`
	// Note is the scenario's own remark.
	Note string `json:"note,omitempty"`
	// Triggered says that the step asked for a render, at once or after a debounce.
	Triggered bool `json:"triggered"`
	// Allowed is the webhook's answer to an admit step, and Message its reason for a denial.
	Allowed *bool  `json:"allowed,omitempty"`
	Message string `json:"message,omitempty"`
	// Warnings holds the events that an admission's render recorded on its object.
	Warnings []string `json:"warnings,omitempty"`
	// Sentence says in plain words what happened and why.
	Sentence string `json:"sentence"`
	// Render is the index of the render that the step triggered, if that ran before the end.
	Render *int `json:"render,omitempty"`
	// Place is in the scenario.
	Place diag.Place `json:"place"`
}

// Cause says why a render ran. When triggers merge, it is that of the first.
type Cause string

// The causes.
const (
	Initial       Cause = "initial"
	WatchFired    Cause = "watch"
	HTTPContent   Cause = "http"
	ConfigChanged Cause = "config"
	Drift         Cause = "drift"
)

// Render is one deploying render.
type Render struct {
	// AtMs is when it began and took its snapshot. EndMs is later only when the scenario sets renderTime.
	AtMs  int64 `json:"atMs"`
	EndMs int64 `json:"endMs"`
	Cause Cause `json:"cause"`
	// Triggers lists the watch keys and URLs that asked for it.
	Triggers []string `json:"triggers,omitempty"`
	// Files is absent after a failure: the last good output then stays deployed.
	Files map[string]string `json:"files,omitempty"`
	// Changed lists the paths that differ from the last render that succeeded.
	Changed []string `json:"changed,omitempty"`
	Error   string   `json:"error,omitempty"`
	// ErrorPlace is the place in the template where the render failed.
	ErrorPlace *diag.Place `json:"errorPlace,omitempty"`
	// Invalid is the HAProxy check's first objection to an output that holding changes back cannot mend. It is deployed all the same.
	Invalid string `json:"invalid,omitempty"`
	// APIReads counts the requests of on-demand stores, and CacheHits the bodies that needed none.
	APIReads  int `json:"apiReads"`
	CacheHits int `json:"cacheHits"`
	// Reads lists the first of these reads.
	Reads []Read `json:"reads,omitempty"`
	// Instances says which instances of components had to run. It is absent after a failure, and without components.
	Instances *protocol.Instances `json:"instances,omitempty"`
	// Sentence says in plain words why it ran and what came of it.
	Sentence string `json:"sentence"`
}

// Read is an on-demand store's need for the body of one object.
type Read struct {
	Store string `json:"store"`
	// Object is namespace/name.
	Object string `json:"object"`
	Cached bool   `json:"cached"`
}

// Chart holds what a drawing of the timeline needs beside steps, renders and events.
type Chart struct {
	EndMs   int64       `json:"endMs"`
	Watches []WatchLane `json:"watches" ts:"nonnull"`
	URLs    []URLLane   `json:"urls" ts:"nonnull"`
	// Holds lists the changes that were kept out of the output.
	Holds []Hold `json:"holds" ts:"nonnull"`
	// Deployments lists the reloads and the runtime updates. A render whose output HAProxy has already needs none.
	Deployments []Deployment `json:"deployments" ts:"nonnull"`
	// Account tells everything in the order in which it happened, also within one moment.
	Account []Entry `json:"account" ts:"nonnull"`
}

// Hold is a time during which the change of an object is kept out of the output, because it would spoil it.
type Hold struct {
	Kind string `json:"kind"`
	// Object is namespace/name, or the name alone.
	Object string `json:"object"`
	// Stores lists the watch keys that the change concerns.
	Stores []string `json:"stores" ts:"nonnull"`
	// Render is the index of the render that rejected it, and UntilRender of the one that ended this hold, if any did.
	Render      int    `json:"render"`
	UntilRender *int   `json:"untilRender,omitempty"`
	Sentence    string `json:"sentence"`
}

// WatchLane is the history of one store. Its content at a moment is Initial with the Changes until then applied.
type WatchLane struct {
	Key        string   `json:"key"`
	IndexBy    []string `json:"indexBy" ts:"nonnull"`
	OnDemand   bool     `json:"onDemand"`
	DebounceMs int64    `json:"debounceMs"`
	// Initial is the store's content at the first render.
	Initial []Stored      `json:"initial" ts:"nonnull"`
	Changes []StoreChange `json:"changes" ts:"nonnull"`
	Firings []Firing      `json:"firings" ts:"nonnull"`
}

// Stored is an object in a store.
type Stored struct {
	// Object is namespace/name, or the name alone.
	Object string `json:"object"`
	// Keys holds its value for each index path.
	Keys []string `json:"keys,omitempty"`
}

// Effect says what a change did to a store.
type Effect string

// The effects. The last two leave the store's content as it was.
const (
	Added   Effect = "added"
	Updated Effect = "updated"
	// Moved is an update that changed the index keys.
	Moved   Effect = "moved"
	Removed Effect = "removed"
	// Ignored is an update in which nothing that the store keeps differs.
	Ignored Effect = "ignored"
	// Outside is a change to an object that is not in the store before or after.
	Outside Effect = "outside"
)

// StoreChange is what one step did to one store.
type StoreChange struct {
	AtMs int64 `json:"atMs"`
	// Step is an index into the steps.
	Step   int    `json:"step"`
	Effect Effect `json:"effect"`
	// Stored has the object's keys after the change.
	Stored
	Triggered bool `json:"triggered"`
	// Fields lists the first fields that an update changed and the store keeps, and Ignored those that it trims.
	Fields  []string `json:"fields,omitempty"`
	Ignored []string `json:"ignored,omitempty"`
	// Sentence is the part of the step's sentence that is about this store.
	Sentence string `json:"sentence"`
}

// Firing is a watch asking for a render. Changes from AtMs until QuietUntilMs wait for the next firing.
type Firing struct {
	AtMs         int64 `json:"atMs"`
	QuietUntilMs int64 `json:"quietUntilMs"`
	// Steps are the indexes of the steps whose changes it covers.
	Steps []int `json:"steps" ts:"nonnull"`
}

// URLState is a stage in the life of a URL's content.
type URLState string

// The states.
const (
	FirstPending   URLState = "firstPending"
	Failed         URLState = "failed"
	Provisional    URLState = "provisional"
	Accepted       URLState = "accepted"
	RefreshPending URLState = "refreshPending"
	Forgotten      URLState = "forgotten"
)

// URLLane is the history of one URL.
type URLLane struct {
	URL string `json:"url"`
	// IntervalMs is the refresh period of its latest declaration, and zero for none.
	IntervalMs int64 `json:"intervalMs"`
	// Steps are the indexes of the steps that changed its answer.
	Steps    []int        `json:"steps" ts:"nonnull"`
	Requests []Request    `json:"requests" ts:"nonnull"`
	States   []Transition `json:"states" ts:"nonnull"`
}

// Request is one attempt to fetch a URL.
type Request struct {
	AtMs  int64 `json:"atMs"`
	EndMs int64 `json:"endMs"`
	// Attempt counts from 1 within a fetch.
	Attempt     int  `json:"attempt"`
	Conditional bool `json:"conditional"`
	// Status is zero when there was no response.
	Status   int    `json:"status"`
	Error    string `json:"error,omitempty"`
	Sentence string `json:"sentence"`
}

// Transition is a URL entering a state, which lasts until the next one.
type Transition struct {
	AtMs  int64    `json:"atMs"`
	State URLState `json:"state"`
	// Body is the beginning of the content that a deploying render now sees.
	Body     string `json:"body"`
	Sentence string `json:"sentence"`
}

// Deployment is an output handed to HAProxy.
type Deployment struct {
	// ReadyMs is when the first output that waited for it was rendered. AtMs is later when pacing held it back.
	ReadyMs int64 `json:"readyMs"`
	AtMs    int64 `json:"atMs"`
	// Render is the index of the render whose output it is.
	Render int `json:"render"`
	// Decision says how it gets there from what ran before.
	reload.Decision
	// Refused is HAProxy's reason for keeping its previous configuration.
	Refused  string `json:"refused,omitempty"`
	Sentence string `json:"sentence"`
}
