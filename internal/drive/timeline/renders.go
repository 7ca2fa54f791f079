package timeline

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"haplab/internal/drive/reload"
	"haplab/internal/protocol"
	"haplab/internal/render"
	"haplab/internal/render/fetch"
)

// A renderer runs one deploying render at a time. Triggers that arrive meanwhile merge into one more.
type renderer struct {
	waiting triggers
	// busyUntil is the end of the render that runs, if busy.
	busy      bool
	busyUntil time.Duration
	// current is what the next render sees as currentConfig and currentFiles.
	current render.Current
	kept    *render.Kept
	// cautions are the check's warnings about the last output.
	cautions []string
	// rejections are the events of the holds that the running render has begun.
	rejections []protocol.Event
	// recorded holds the events of the last render that succeeded.
	recorded map[recordedEvent]bool
}

// triggers are the reasons for the next render. There is none while cause is empty.
type triggers struct {
	cause Cause
	names []string
	steps []int
}

type recordedEvent struct {
	object          protocol.ObjectRef
	reason, message string
}

// trigger asks for a render. Name is the watch key or the URL that asks, if any.
func (s *simulation) trigger(cause Cause, name string, steps []int) {
	w := &s.renderer.waiting
	if name != "" && !slices.Contains(w.names, name) {
		w.names = append(w.names, name)
	}
	w.steps = append(w.steps, steps...)
	if w.cause != "" {
		return
	}
	if w.cause = cause; s.renderer.busy {
		return
	}
	if s.running <= rankStep {
		s.schedule(s.now, rankStepRender, s.startRender)
	} else {
		s.schedule(s.now, rankTimerRender, s.startRender)
	}
}

// whenRendered begins the sentence of a step that has just triggered a render.
func (s *simulation) whenRendered() string {
	if s.renderer.busy {
		return fmt.Sprintf("render at %v, after the one that is running", s.renderer.busyUntil)
	}
	return "render at once"
}

// execute runs the templates now.
func (s *simulation) execute(stores render.Stores, source fetch.Source, subject *render.Subject) *render.Result {
	const stepsPerRender = 1000
	s.api.failed, s.api.traceless = false, subject != nil
	in := s.Render
	in.Now, in.Stores, in.HTTP, in.Admission, in.Current = in.Now.Add(s.now), stores, source, subject, s.renderer.current
	in.Kept = s.renderer.kept
	result := s.Program.Render(in)
	s.work += stepsPerRender + result.Steps + sizeOf(result.Files)
	s.warn(result.Diagnostics)
	return result
}

func sizeOf(files map[string]string) (bytes int64) {
	for path, text := range files {
		bytes += int64(len(path) + len(text))
	}
	return bytes
}

func (s *simulation) startRender() {
	r, index := &s.renderer, len(s.report.Renders)
	why := r.waiting
	r.waiting = triggers{}
	for _, step := range why.steps {
		if s.report.Steps[step].Render == nil {
			s.report.Steps[step].Render = &index
		}
	}
	s.api.reads, s.api.hits, s.api.log = 0, 0, nil
	chosen, remarks := s.reconcile()
	result := chosen.Result
	used, missing := chosen.source.commit()
	record := Render{
		AtMs: s.ms(), EndMs: (s.now + s.Scenario.renderTime).Milliseconds(), Cause: why.cause, Triggers: why.names,
		Files: result.Files, APIReads: s.api.reads, CacheHits: s.api.hits, Reads: s.api.log, Instances: result.Instances,
	}
	s.judge(&record, chosen)
	if result.Instances != nil && result.Instances.Total > 0 && s.report.Last != nil {
		remarks = append(remarks, result.Instances.String())
	}
	record.Sentence = strings.Join(append([]string{record.Sentence}, remarks...), "; ")
	s.report.Renders = append(s.report.Renders, record)
	s.tell("render", fmt.Sprintf("#%d, %s", index+1, why.cause), record.Sentence).Render = &index
	s.listed += sizeOf(result.Files) + int64(len(record.Error))
	for _, e := range r.rejections {
		s.emit(e)
	}
	r.rejections = nil

	end := func() {
		r.busy = false
		if result.Err() == nil {
			r.kept = result.Kept
			s.succeeded(index, result, used)
		}
		s.fetchMissing(missing)
	}
	if s.Scenario.renderTime == 0 {
		end()
		return
	}
	r.busy, r.busyUntil = true, s.now+s.Scenario.renderTime
	s.after(s.Scenario.renderTime, func() {
		queued := r.waiting.cause != ""
		if end(); queued {
			s.schedule(s.now, rankTimerRender, s.startRender)
		}
	})
}

// judge fills in what came of a render.
func (s *simulation) judge(record *Render, result attempt) {
	why := map[Cause]string{
		Initial:       "every watch is in sync",
		WatchFired:    enumerate(record.Triggers) + " fired",
		HTTPContent:   "the content of " + enumerate(record.Triggers) + " is new",
		ConfigChanged: "the config changed",
		Drift:         "the drift interval has passed",
	}[record.Cause]
	last := s.report.Last
	if err := result.Err(); err != nil {
		record.Error, record.ErrorPlace = err.Message, &err.Place
		consequence := "the last good output stays"
		if last == nil {
			consequence = "nothing is deployed"
		}
		record.Sentence = fmt.Sprintf("%s, but the render fails, so %s: %s", why, consequence, clip(err.Message))
		return
	}
	var before map[string]string
	if last != nil {
		before = last.Files
	}
	switch record.Changed = changedPaths(before, result.Files); {
	case last == nil:
		record.Sentence = why + ", which gives the first output"
	case len(record.Changed) == 0:
		record.Sentence = why + ", and the output stays the same"
	default:
		record.Sentence = fmt.Sprintf("%s, which changes %s", why, enumerate(record.Changed))
	}
	record.Invalid, s.renderer.cautions = result.check.objection, result.check.cautions
}

func changedPaths(before, after map[string]string) []string {
	paths := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool {
		old, was := before[path]
		text, is := after[path]
		return was == is && old == text
	})
}

// succeeded hands on the output of a render that has ended. An event that the render before also recorded is not listed again.
func (s *simulation) succeeded(index int, result *render.Result, used []version) {
	r, recorded := &s.renderer, map[recordedEvent]bool{}
	for _, e := range result.Events {
		key := recordedEvent{*e.Object, e.Reason, e.Message}
		if recorded[key] = true; !r.recorded[key] {
			s.emit(e)
		}
	}
	s.report.Last, r.recorded, r.current = result, recorded, result.Current()
	s.offer(&output{render: index, Side: reload.SideOf(result), current: r.current, used: used})
}

func (s *simulation) emit(e protocol.Event) {
	e.AtMs = s.ms()
	s.report.Events = append(s.report.Events, e)
	s.tell("event", e.Reason, clip(e.Message))
	s.listed += bytesPerEntry + int64(len(e.Reason)+len(e.Message))
}
