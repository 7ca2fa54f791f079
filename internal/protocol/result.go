package protocol

import (
	"fmt"
	"slices"

	"haplab/internal/base/diag"
)

// MainFile is the path of the main output.
const MainFile = "haproxy.cfg"

// Outcome is the part of a result that every operation shares. A module embeds it in its own
// result type, beside its reports.
type Outcome struct {
	// Files maps the path of each output to its text. A failed render has none.
	Files       map[string]string `json:"files,omitempty"`
	Diagnostics diag.List         `json:"diagnostics" ts:"nonnull"`
	// Silenced holds the warnings and notes that the command line was told to leave out.
	Silenced diag.List `json:"silenced,omitempty"`
	// Needs is set when the host must load something and ask again.
	Needs *Needs `json:"needs,omitempty"`
}

// Answer is a result type that embeds Outcome.
type Answer interface {
	Shared() *Outcome
}

// Shared returns the outcome itself, and so makes every type that embeds it an Answer.
func (o *Outcome) Shared() *Outcome { return o }

// Failed reports whether there is an error other than a finding of the HAProxy check.
func (o *Outcome) Failed() bool {
	return slices.ContainsFunc(o.Diagnostics, func(d diag.Diagnostic) bool {
		return d.Severity == diag.Error && d.Class != diag.HAProxy
	})
}

// Crash describes a panic, which is always a bug of ours, as a diagnostic.
func Crash(cause any) diag.Diagnostic {
	return diag.Diagnostic{
		Severity: diag.Error,
		Class:    diag.Render,
		Code:     diag.InternalError,
		Message:  fmt.Sprintf("internal error: %v. This is a bug in haplab: please report it with this input", cause),
	}
}

// Needs lists what a module lacks to answer a request.
type Needs struct {
	// Schemas names files of the request's SchemaIndex.
	Schemas []string `json:"schemas,omitempty"`
	// Modules names wasm modules.
	Modules []string `json:"modules,omitempty"`
}

// Kind says what an output is for.
type Kind string

// The kinds of output.
const (
	MainConfig  Kind = "config"
	MapFile     Kind = "map"
	GeneralFile Kind = "file"
	Certificate Kind = "certificate"
	CrtList     Kind = "crt-list"
	Secret      Kind = "secret"
)

// Output describes one entry of Files.
type Output struct {
	Path string `json:"path"`
	Kind Kind   `json:"kind"`
}

// ObjectRef identifies a Kubernetes object.
type ObjectRef struct {
	APIVersion string `json:"apiVersion,omitempty"`
	Kind       string `json:"kind,omitempty"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name"`
}

// StatusPatch is what templates want written to the status of one object.
type StatusPatch struct {
	Object ObjectRef `json:"object"`
	// Phases maps "rendered", "deployed", "renderFailed" or "deployFailed" to a status.
	Phases map[string]any `json:"phases" ts:"nonnull"`
}

// Event is a Kubernetes event.
type Event struct {
	// AtMs is the time on a timeline, and zero for a plain render.
	AtMs    int64      `json:"atMs"`
	Type    string     `json:"type"`
	Reason  string     `json:"reason"`
	Message string     `json:"message"`
	Object  *ObjectRef `json:"object,omitempty"`
}

// Applied is the output of one k8sResources template.
type Applied struct {
	// Name is the template's key in k8sResources.
	Name    string      `json:"name"`
	Text    string      `json:"text"`
	Objects []ObjectRef `json:"objects,omitempty"`
}

// TraceEntry is the cost of one root, snippet or macro in a render.
type TraceEntry struct {
	Name string `json:"name"`
	// Kind is "root", "snippet", "macro", "component" or "bindings".
	Kind  string `json:"kind"`
	Calls int64  `json:"calls"`
	// TotalMs includes what it rendered or called, and SelfMs does not.
	TotalMs float64    `json:"totalMs"`
	SelfMs  float64    `json:"selfMs"`
	Place   diag.Place `json:"place,omitzero"`
}

// URLUse is a URL that a template asked for.
type URLUse struct {
	URL string `json:"url"`
	// Answered is false when neither the scenario nor a real request supplied a response.
	Answered bool `json:"answered"`
}

// Origin is a place in a template, and the way there.
type Origin struct {
	diag.Place
	// Chain lists the snippets and macros that led to the place, innermost first.
	Chain []diag.Frame `json:"chain,omitempty"`
	// Instance is set when the place is in the body of a component.
	Instance *Instance `json:"instance,omitempty"`
}

// Origins says which template line wrote each line of output.
type Origins struct {
	// Sites holds each distinct origin once.
	Sites []Origin `json:"sites" ts:"nonnull"`
	// Lines maps a path of Files to an index into Sites for each of its lines, or -1 where none is known.
	Lines map[string][]int32 `json:"lines" ts:"nonnull"`
}

// At gives the origin of a line of output, or nil. The origins may be nil too.
func (o *Origins) At(place diag.Place) *Origin {
	if o == nil {
		return nil
	}
	sites := o.Lines[place.File]
	if place.Line < 1 || place.Line > len(sites) || sites[place.Line-1] < 0 || int(sites[place.Line-1]) >= len(o.Sites) {
		return nil
	}
	return &o.Sites[sites[place.Line-1]]
}

// CertificateDetails describes one PEM block. It never holds key material.
type CertificateDetails struct {
	// File is the name of the text that holds the block, and Line its first line there.
	File string `json:"file"`
	Line int    `json:"line"`
	// Type is the block's label, such as "CERTIFICATE" or "PRIVATE KEY".
	Type    string `json:"type"`
	Subject string `json:"subject,omitempty"`
	Issuer  string `json:"issuer,omitempty"`
	// Names lists the subject's alternative names.
	Names []string `json:"names,omitempty"`
	// NotBefore and NotAfter are in RFC 3339.
	NotBefore string `json:"notBefore,omitempty"`
	NotAfter  string `json:"notAfter,omitempty"`
	// Key describes the key, such as "RSA 2048" or "ECDSA P-256".
	Key    string `json:"key,omitempty"`
	Serial string `json:"serial,omitempty"`
	// Fingerprint is the certificate's SHA-256, in hexadecimal.
	Fingerprint string `json:"fingerprint,omitempty"`
	CA          bool   `json:"ca,omitempty"`
	// Problem says why the block cannot be read, or that a key does not belong to the certificate.
	Problem string `json:"problem,omitempty"`
}
