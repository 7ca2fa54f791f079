package engine

import (
	"cmp"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/drive/timeline"
	"haplab/internal/drive/unused"
	"haplab/internal/haproxy"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
	"haplab/internal/render"
	"haplab/internal/render/fetch"
)

// rendering is the last render, kept so that questions about it need not repeat it.
type rendering struct {
	key renderKey
	// A second run, for details that the first did not record, sees the same time and the same responses.
	now  time.Time
	http readOnce

	has    protocol.Want
	output *render.Result
	// instances is that of the first run.
	instances *protocol.Instances

	checked bool
	// verdict is nil when there is nothing to judge. findings holds its findings at their template lines.
	verdict  *haproxy.Report
	findings diag.List
}

// renderKey is all that a render depends on, but for the clock, random bytes and the network.
type renderKey struct {
	program        *render.Program
	objects        *manifest.Objects
	scenario       protocol.File
	namespace, now string
	version        haproxy.Version
	// clusterScoped has a letter for each watch, because a schema may change a scope and leave the type alone.
	clusterScoped string
}

func (j *job) render() {
	in := j.read()
	if in == nil {
		return
	}
	j.fillStores(in)
	scenario := j.readScenario()
	output := &render.Result{}
	if program := j.compile(in); program != nil {
		r := j.rendered(in, program, scenario)
		j.present(r)
		j.remember(in, r.output, r.now)
		output = r.output
		j.report(j.unused.Find(unused.Input{Program: program, Stores: &j.stores, Objects: in.objects.Items, Misses: output.Misses}))
	}
	if j.request.Want.Explain {
		j.result.Explain = j.explainer.Explain(j.explained(in, output), j.request.Page)
	}
}

// rendered gives the render of the inputs with the details that are wanted, and runs templates only when it must.
func (j *job) rendered(in *inputs, program *render.Program, scenario *timeline.Scenario) *rendering {
	key := renderKey{
		program: program, objects: in.objects, scenario: j.scenarioFile(),
		namespace: j.request.Namespace, now: j.request.Now, version: j.version, clusterScoped: scopes(in),
	}
	r := j.last
	if r == nil || r.key != key || j.request.Op != protocol.Inspect && (r.output.Volatile || j.options.HTTP != nil) {
		server := fetch.Server{Answers: scenario.HTTP, Otherwise: j.options.HTTP}
		// Findings need origins, and usually outlast an edit, so recording them at once saves a second run.
		has := protocol.Want{Origins: r != nil && len(r.findings) > 0}
		r = &rendering{key: key, now: j.now, has: has, http: readOnce{fetch.Direct{Transport: server.Get}, map[string]fetch.Content{}}}
		j.last = r
	}
	j.record(r, j.request.Want)
	if r.checked || j.request.SkipCheck {
		return r
	}
	for !r.checked {
		r.checked, r.verdict, r.findings = true, j.judge(r.output), nil
		if r.verdict != nil && len(r.verdict.Findings) > 0 {
			j.record(r, protocol.Want{Origins: true})
		}
	}
	if r.verdict != nil {
		r.findings = locate(r.verdict.Findings, r.output, j.request.Config)
	}
	return r
}

// record runs the templates, unless they have run and recorded the wanted details.
func (j *job) record(r *rendering, want protocol.Want) {
	want = protocol.Want{Trace: want.Trace || r.has.Trace, Origins: want.Origins || r.has.Origins}
	if r.output != nil && want == r.has {
		return
	}
	if j.keptAt != j.request.Now {
		j.kept, j.keptAt = nil, j.request.Now
	}
	kept, first := j.kept, r.output == nil
	if !first && want.Trace {
		// The first run has left nothing for this one to do, and so to time.
		kept = nil
	}
	r.has, r.output = want, r.key.program.Render(render.Input{
		Stores: &j.stores, HTTP: r.http, Now: r.now, Stopwatch: j.stopwatch(), Random: j.options.Random,
		Offload: j.offload, Limits: j.request.Limits, Version: j.version, Want: want, Kept: kept,
	})
	if j.kept = cmp.Or(r.output.Kept, j.kept); first {
		r.instances = r.output.Instances
	}
	j.placeInstances(r)
	j.blame(r)
	// Other random bytes may have made another output.
	r.checked = r.checked && !r.output.Volatile
}

func scopes(in *inputs) string {
	letters := make([]byte, len(in.watches))
	for i, w := range in.watches {
		if !w.Namespaced {
			letters[i] = 'c'
		}
	}
	return string(letters)
}

// readOnce keeps a second run of the templates from making real requests again.
type readOnce struct {
	fetch.Direct
	contents map[string]fetch.Content
}

func (s readOnce) Read(d fetch.Declaration) (content fetch.Content, err error) {
	content, known := s.contents[d.URL]
	if !known {
		if content, err = s.Direct.Read(d); err == nil {
			s.contents[d.URL] = content
		}
	}
	return content, err
}

// present fills the result with what was asked for, and no more, whatever else the rendering holds.
func (j *job) present(r *rendering) {
	out, result := r.output, j.result
	j.report(out.Diagnostics)
	if !j.request.SkipCheck {
		result.HAProxy = r.verdict
		j.report(r.findings)
	}
	if j.request.Want.Trace {
		result.Trace, result.Instances = out.Trace, r.instances
	}
	if j.request.Want.Origins {
		result.Origins = out.Origins
	}
	if j.request.Op == protocol.Inspect {
		return
	}
	result.Files, result.Outputs, result.BaseDir = out.Files, out.Outputs, out.BaseDir
	result.StatusPatches, result.Events, result.Applied, result.URLs = out.StatusPatches, out.Events, out.Applied, out.URLs
}
