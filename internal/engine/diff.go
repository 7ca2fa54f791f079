package engine

import (
	"io"
	"reflect"
	"slices"
	"strings"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/cluster/watch"
	"haplab/internal/drive/reload"
	"haplab/internal/drive/validate"
	"haplab/internal/haproxy"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
	"haplab/internal/render"
)

// CompareModule is the wasm module that a result asks for when Options.Compare has no answer.
const CompareModule = "compare"

// A side is a good render, kept so that comparing it need not repeat it.
type side struct {
	// input is the request without what has no part in a render.
	input   protocol.Request
	now     time.Time
	version haproxy.Version
	output  *render.Result
	objects *manifest.Objects
	watches []*watch.Watch
}

// sides holds the last two renders, which an edit is judged by, and the old side of the last comparison, which may be a pin.
type sides struct{ last, previous, baseline *side }

func inputOf(request *protocol.Request) protocol.Request {
	input := *request
	input.Op, input.Want, input.Page, input.SkipCheck = protocol.Render, protocol.Want{}, protocol.Page{}, false
	input.From, input.Diff, input.Requests = nil, protocol.Diffing{}, nil
	return input
}

func (s *sides) find(input protocol.Request) *side {
	for _, known := range []*side{s.last, s.previous, s.baseline} {
		if known != nil && reflect.DeepEqual(known.input, input) {
			return known
		}
	}
	return nil
}

// remember keeps a render, unless it holds what a second one would not: random bytes, or answers from the network.
func (j *job) remember(in *inputs, output *render.Result, now time.Time) {
	if output.Err() != nil || j.request.Op != protocol.Render {
		return
	}
	j.side = &side{input: inputOf(j.request), now: now, version: j.version, output: output, objects: in.objects, watches: in.watches}
	if random, _ := j.options.Random.(*noticedReader); j.options.HTTP != nil || random != nil && random.used {
		return
	}
	if s := &j.sides; s.last == nil || !reflect.DeepEqual(s.last.input, j.side.input) {
		s.previous = s.last
	}
	j.sides.last = j.side
}

// A noticedReader tells whether it has been read.
type noticedReader struct {
	io.Reader
	used bool
}

func (r *noticedReader) Read(bytes []byte) (int, error) {
	r.used = true
	return r.Reader.Read(bytes)
}

// diff compares the render of the request with that of its From. Both see one time and the same random bytes.
func (j *job) diff() {
	from, asked := j.request.From, j.request.Diff
	if from == nil {
		j.refuse("there is no old side to compare with")
		return
	}
	for _, kind := range asked.AgentOps {
		if !slices.Contains(reload.OpKinds(), kind) {
			j.refuse("there is no operation %q, only %s", kind, strings.Join(reload.OpKinds(), ", "))
			return
		}
	}
	before, after := j.sides.find(inputOf(from)), j.sides.find(inputOf(j.request))
	if before == nil {
		if before = j.renderSide("old", from, j.now); before == nil {
			return
		}
	}
	if j.options.HTTP == nil {
		j.sides.baseline = before
	}
	now := j.now
	if before.output.Volatile {
		now = before.now
	}
	if after == nil || !asked.VerdictOnly || before.output.Volatile && after.output.Volatile && !after.now.Equal(now) {
		if after = j.renderSide("new", j.request, now); after == nil {
			return
		}
	}
	target := reload.Target{Version: after.version, AgentOps: asked.AgentOps}
	j.result.Decision = reload.Decide(reload.SideOf(before.output), reload.SideOf(after.output), target)
	if !asked.VerdictOnly {
		j.compare(before, after)
	}
}

// renderSide gives nil after reporting why there is no render. Of a good one, only the new side's warnings are reported.
func (j *job) renderSide(name string, request *protocol.Request, now time.Time) *side {
	input := inputOf(request)
	quiet := name == "old" || j.request.Diff.VerdictOnly
	input.SkipCheck = quiet || request.SkipCheck
	sub := &job{caches: j.caches, options: j.options, request: &input, result: &Result{}}
	sub.options.Now, sub.options.Random = func() time.Time { return now }, nil
	switch {
	case !sub.readSettings():
	case len(input.Tests) > 0:
		sub.renderTest()
	default:
		sub.render()
	}
	j.unanswered = j.unanswered || sub.unanswered
	if needs := sub.result.Needs; needs != nil {
		j.need(*needs)
		return nil
	}
	if sub.result.Failed() || sub.side == nil {
		j.reportSide(SideErrors(name, sub.result.Diagnostics), sub.inputs)
		return nil
	}
	if !quiet {
		j.report(sub.result.Diagnostics)
		j.result.HAProxy = sub.result.HAProxy
	}
	return sub.side
}

// reportSide reports the errors of a side, without the secret values that a template may have put into them.
func (j *job) reportSide(errors diag.List, in *inputs) {
	if in != nil && !j.request.Diff.VerdictOnly {
		call := &protocol.CompareCall{To: protocol.Snapshot{Objects: objectsToCompare(in.objects, in.watches)}, Limits: j.request.Limits}
		if j.askComparer(call, messagesOf(errors)) == nil {
			return
		}
	}
	j.report(errors)
}

func messagesOf(list diag.List) (texts []*string) {
	for i := range list {
		texts = append(texts, &list[i].Message)
	}
	return texts
}

// SideFailure is how the errors of a side begin.
func SideFailure(name string) string { return "the " + name + " side does not render: " }

// SideErrors gives the errors among the problems of the "old" or the "new" side, and has each name that side.
func SideErrors(name string, problems diag.List) (errors diag.List) {
	for _, d := range problems {
		if d.Severity == diag.Error {
			d.Message = SideFailure(name) + d.Message
			errors = append(errors, d)
		}
	}
	return errors
}

// renderTest renders with the fixtures of the request's first test, in place of its resources.
func (j *job) renderTest() {
	in := j.read()
	if in == nil {
		return
	}
	program := j.compile(in)
	if program == nil {
		return
	}
	suite := validate.Suite{
		Program: program, Watches: in.watches, Only: j.request.Tests[:1], Namespace: j.request.Namespace,
		Input: render.Input{Now: j.now, Offload: j.offload, Limits: j.request.Limits, Version: j.version},
	}
	output, fixtures, problems := suite.Render()
	if j.report(problems); output != nil {
		in.objects = &manifest.Objects{Items: fixtures}
		j.remember(in, output, j.now)
	}
}

// compare adds the diffs and the traffic, and takes secret values out of the rest of the result.
func (j *job) compare(before, after *side) {
	d := j.result.Decision
	texts := messagesOf(j.result.Diagnostics)
	for i := range d.Ops {
		if op := &d.Ops[i]; op.Key != "" {
			texts = append(texts, &op.Key, &op.Value, &op.Text)
		}
	}
	for i := range d.Reasons {
		texts = append(texts, &d.Reasons[i])
	}
	if j.result.HAProxy != nil {
		report := *j.result.HAProxy
		report.Findings, j.result.HAProxy = slices.Clone(report.Findings), &report
		for i := range report.Findings {
			texts = append(texts, &report.Findings[i].Message)
		}
	}
	call := &protocol.CompareCall{
		From: before.snapshot(), To: after.snapshot(),
		Requests: j.request.Requests, Limits: j.request.Limits, Exhaustive: j.request.Diff.Exhaustive,
	}
	if answer := j.askComparer(call, texts); answer != nil {
		j.report(answer.Diagnostics)
		j.result.Comparison = &answer.Comparison
	}
}

// askComparer has the secret values taken out of texts. It gives nil after saying in the result why there is no answer.
func (j *job) askComparer(call *protocol.CompareCall, texts []*string) *protocol.CompareAnswer {
	for _, text := range texts {
		call.Texts = append(call.Texts, *text)
	}
	var answer *protocol.CompareAnswer
	if j.options.Compare != nil {
		answer = j.options.Compare(call)
	}
	if answer == nil {
		j.need(protocol.Needs{Modules: []string{CompareModule}})
		return nil
	}
	if answer.Failed() {
		*j.result = Result{Outcome: answer.Outcome}
		return nil
	}
	for i, text := range texts {
		*text = answer.Texts[i]
	}
	return answer
}

func (s *side) snapshot() protocol.Snapshot {
	out := s.output
	snapshot := protocol.Snapshot{
		Files: out.Files, BaseDir: out.BaseDir, Version: string(s.version),
		StatusPatches: out.StatusPatches, Events: out.Events, Applied: out.Applied,
		Objects: objectsToCompare(s.objects, s.watches),
	}
	for _, file := range out.Outputs {
		if file.Kind == protocol.Certificate || file.Kind == protocol.Secret || out.Plan.Files[file.Path].Sensitive {
			snapshot.Secret = append(snapshot.Secret, file.Path)
		}
	}
	return snapshot
}

// objectsToCompare gives the objects that hold secrets, and those that requests are derived from.
func objectsToCompare(objects *manifest.Objects, watches []*watch.Watch) (data []plain.Map) {
	for _, o := range objects.Items {
		if o.Kind == "" {
			o.Content = withKind(o, watches)
		}
		if o.Kind == "Secret" || o.Kind == "Ingress" || o.Kind == "Gateway" || strings.HasSuffix(o.Kind, "Route") {
			data = append(data, o.Data)
		}
	}
	return data
}

// withKind gives an object that is listed under a watch key the kind of that watch.
func withKind(o manifest.Object, watches []*watch.Watch) *manifest.Content {
	for _, w := range watches {
		for _, kind := range []string{w.Kind, "Secret", "Ingress"} {
			if w.Key == o.Key && kind != "" && w.HasKind(kind) {
				return manifest.NewContent(plain.MergePatch(o.Data, plain.Map{"kind": kind}))
			}
		}
	}
	return o.Content
}
