// Package render runs a config's templates as HAPTIC does. It declares the context variables,
// compiles every root once against the types of the watches, and then renders any number of times.
package render

import (
	"io"
	"path"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/store"
	"haplab/internal/haproxy"
	"haplab/internal/protocol"
	"haplab/internal/render/fetch"
	"haplab/internal/render/offload"
	"haplab/internal/render/plan"
)

// Stores gives the store of a watch key, as *watch.Stores does.
type Stores interface {
	Store(key string) *store.Store
}

// Input is what one render sees. Only Stores is required.
type Input struct {
	Stores Stores
	// HTTP answers http.Fetch. When it is nil, no URL has a response.
	HTTP fetch.Source
	// Blobs answers blob.Fetch. Instances do not note what they read from it, so it must not differ from that of Kept.
	Blobs fetch.Source
	// Now is the time that templates see.
	Now time.Time
	// Stopwatch times the trace. When it is nil, the trace counts calls only.
	Stopwatch func() time.Duration
	// Random feeds randBytes. When it is nil, every render gets the same series of bytes.
	Random io.Reader
	// Offload answers public_key_info and untar_gz. When it is nil, their calls end up in Result.Needs.
	Offload offload.Provider
	Limits  protocol.Limits
	// Version decides the capabilities.
	Version haproxy.Version
	// ExtraContext, unless nil, stands in for the config's own.
	ExtraContext map[string]any
	// Admission makes this an admission render.
	Admission *Subject
	// Current is what was deployed before. The zero value makes this a first render.
	Current Current
	// Kept, unless nil, is that of an earlier render, whose pieces this one may reuse.
	Kept *Kept
	// Want asks for Result.Trace and Result.Origins.
	Want protocol.Want
	// Compared, when set, gets a line for each of the first comparisons that sort_by makes by criteria.
	Compared func(line string)
}

// Subject is the object that an admission render is about.
type Subject struct {
	Namespace, Name string
	// Stores lists the watch keys that the object would change.
	Stores []string
	// URLs, instead of the others, lists the URLs whose refreshed content is being validated.
	URLs []string
}

// Current is the output that is deployed, as templates see it.
type Current struct {
	// Config is currentConfig.
	Config *CurrentConfig
	// Files is currentFiles, by base name.
	Files map[string]string
	// SensitiveFiles is currentSensitiveFiles, likewise.
	SensitiveFiles map[string]string
}

// CurrentConfig is the part of a deployed haproxy.cfg that templates can read.
type CurrentConfig struct {
	Backends []haproxy.Backend
}

// Miss is a keyed read that found nothing.
type Miss struct {
	Store  string
	Method string
	Keys   []string
	Place  diag.Place
	// Count says how often these keys were asked for at this place.
	Count int
}

// Result is the end of a render. A failed one has Diagnostics, URLs, Misses and Trace, but no output.
type Result struct {
	// Files maps the path of each output to its text.
	Files map[string]string
	// Outputs lists Files with their kinds: haproxy.cfg, then the others by path.
	Outputs []protocol.Output
	// BaseDir is the absolute directory that the paths are relative to.
	BaseDir       string
	Applied       []protocol.Applied
	StatusPatches []protocol.StatusPatch
	Events        []protocol.Event
	URLs          []protocol.URLUse
	Misses        []Miss
	Trace         []protocol.TraceEntry
	Origins       *protocol.Origins
	Plan          *plan.Plan
	// Kept is nil after a failure and after an admission.
	Kept *Kept
	// Instances is nil for a config without components.
	Instances *protocol.Instances
	// Diagnostics holds warnings and, after a failure, one error.
	Diagnostics diag.List
	// Needs lists offloaded calls that had no answer. The render counts as failed until they have one.
	Needs []offload.Call
	// StoreFailed says that the error is a misuse of a store or a failed conversion, which a
	// validation test cannot expect. A read outside the watched namespaces does not count.
	StoreFailed bool
	// Volatile says that a template used the time or random bytes, so the same input may give another result.
	Volatile bool
	// ReadDeployedFiles says that a template used currentFiles or currentSensitiveFiles.
	ReadDeployedFiles bool
	// Steps is how much of the step budget the render used.
	Steps int64
}

// Err returns the error that ended the render, or nil.
func (r *Result) Err() *diag.Diagnostic {
	for i, d := range r.Diagnostics {
		if d.Severity == diag.Error {
			return &r.Diagnostics[i]
		}
	}
	return nil
}

// Current gives what the next render sees once this one is deployed.
func (r *Result) Current() Current {
	files, sensitive := map[string]string{}, map[string]string{}
	for _, output := range r.Outputs {
		if output.Kind == protocol.MapFile || output.Kind == protocol.GeneralFile || output.Kind == protocol.CrtList {
			files[path.Base(output.Path)] = r.Files[output.Path]
		} else if r.Plan.Files[output.Path].Sensitive {
			sensitive[path.Base(output.Path)] = r.Files[output.Path]
		}
	}
	return Current{Config: &CurrentConfig{Backends: haproxy.Backends(r.Files[protocol.MainFile])}, Files: files, SensitiveFiles: sensitive}
}

// CheckInput gives the output as the HAProxy check takes it.
func (r *Result) CheckInput(version haproxy.Version) haproxy.Input {
	return haproxy.Input{Config: r.Files[protocol.MainFile], Files: r.Files, BaseDir: r.BaseDir, Version: version}
}
