// Package engine owns the pipeline from input text to result, and the caches along it.
// The command line and the wasm bridge are thin callers of it.
//
//	config text ──▶ config ──▶ watches ──▶ program ──┐
//	schema files ──▶ schemas ──▲    │                ▼
//	resource text ──▶ objects ──────┴─▶ stores ──▶ render ──▶ HAProxy check
//
// A result depends on its request alone. Each stage remembers its last input, and is skipped when that is unchanged.
package engine

import (
	"io"
	"slices"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/complete"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/watch"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/check"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
	"haplab/internal/render/fetch"
	"haplab/internal/render/offload"
)

// OffloadModule is the wasm module that a result asks for when Options.Offload has no answer.
const OffloadModule = "decode"

// Options holds what the engine takes from its host. Each may be left out.
type Options struct {
	// Now gives the time for requests that name none, and times the trace. Without it the time is the Unix epoch.
	Now func() time.Time
	// Random feeds randBytes. Without it every render gets the same bytes.
	Random io.Reader
	// HTTP makes real requests for the URLs that the scenario does not answer. Without it none is made.
	HTTP fetch.Transport
	// Offload answers public_key_info and untar_gz. When it cannot, the result needs OffloadModule.
	Offload offload.Provider
	// Compare gives the diffs and the moved requests of a Diff request. When it gives nil, the result needs CompareModule.
	Compare func(*protocol.CompareCall) *protocol.CompareAnswer
	// Checker decides haproxy_valid. The default is the static check.
	Checker haproxy.Checker
	// Workers is how many validation tests may wait for Checker at once.
	Workers int
	// Complete serves the requests that ask for a completed cluster.
	Complete func(complete.Input) *complete.Result
	// CheckObjects warns of objects that do not fit their schemas, at places that known does not speak of.
	CheckObjects func(objects []manifest.Object, schemas *schema.Set, watches []*watch.Watch, known diag.List) diag.List
}

// Engine answers requests, and reuses the work of earlier ones where the input is unchanged.
// It is not safe for concurrent use. A result shares data with the caches, so it must not be changed.
type Engine struct {
	options Options
	caches  *caches
}

// New returns an engine with empty caches.
func New(options Options) *Engine {
	if options.Now == nil {
		options.Now = func() time.Time { return time.Unix(0, 0) }
	}
	if options.Checker == nil {
		options.Checker = check.Static
	}
	return &Engine{options: options, caches: &caches{}}
}

// A job is one request on its way through the stages. Each stage adds its diagnostics to the result.
type job struct {
	*caches
	options Options
	request *protocol.Request
	result  *Result

	version haproxy.Version
	now     time.Time
	// unanswered says that an offloaded call got no answer, so whatever was rendered is void.
	unanswered bool
	// inputs is what has been read, and side the render, if it was good.
	inputs *inputs
	side   *side
}

// Do answers a request. It never panics, and every problem is a diagnostic of the result.
func (e *Engine) Do(request *protocol.Request) (result *Result) {
	defer func() {
		if cause := recover(); cause != nil {
			// A stage that stopped halfway may have left its cache inconsistent.
			e.caches = &caches{}
			result = &Result{Outcome: protocol.Outcome{Diagnostics: diag.List{protocol.Crash(cause)}}}
		}
	}()
	j := &job{caches: e.caches, options: e.options, request: request, result: &Result{}}
	if random := e.options.Random; random != nil {
		j.options.Random = &noticedReader{Reader: random}
	}
	if j.readSettings() {
		j.dispatch()
	}
	if j.unanswered {
		j.last = nil
		j.need(protocol.Needs{Modules: []string{OffloadModule}})
	}
	return j.result
}

func (j *job) dispatch() {
	switch j.request.Op {
	case protocol.Render, protocol.Inspect:
		j.render()
	case protocol.Validate:
		j.validate()
	case protocol.Simulate:
		j.simulate()
	case protocol.Diff:
		j.diff()
	case protocol.Fetch:
		j.fetch()
	case protocol.FindEdits:
		j.findEdits()
	case protocol.Identify:
		j.identify()
	case protocol.Check:
		j.check()
	case protocol.Complete, protocol.Hover, protocol.Signature, protocol.Definition:
		j.assist()
	default:
		j.refuse("the engine has no operation %q", j.request.Op)
	}
}

func (j *job) readSettings() bool {
	var err error
	if j.version, err = haproxy.ParseVersion(j.request.HAProxyVersion); err != nil {
		j.refuse("%v", err)
	}
	j.now = j.options.Now().UTC()
	if text := j.request.Now; text != "" {
		if j.now, err = time.Parse(time.RFC3339, text); err != nil {
			j.refuse("the time %q is not in RFC 3339, such as 2026-01-02T15:04:05Z", text)
		}
	}
	return !j.result.Failed()
}

// refuse reports a mistake in the request itself.
func (j *job) refuse(format string, args ...any) {
	j.result.Diagnostics.Errorf(diag.Config, diag.Place{}, format, args...)
}

func (j *job) report(lists ...diag.List) {
	j.result.Diagnostics = append(j.result.Diagnostics, slices.Concat(lists...)...)
}

// need replaces the result by a plea to the host.
func (j *job) need(needs protocol.Needs) {
	*j.result = Result{Outcome: protocol.Outcome{Needs: &needs}}
}

// offload is Options.Offload, and notes a call that it could not answer.
func (j *job) offload(call offload.Call) (answer offload.Answer, ok bool) {
	if j.options.Offload != nil {
		answer, ok = j.options.Offload(call)
	}
	j.unanswered = j.unanswered || !ok
	return answer, ok
}

// stopwatch gives the time since the call of stopwatch.
func (j *job) stopwatch() func() time.Duration {
	start := j.options.Now()
	return func() time.Duration { return j.options.Now().Sub(start) }
}
