package render

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/input/config"
	"haplab/internal/protocol"
	"haplab/internal/render/fetch"
	"haplab/internal/render/funcs"
	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

// state is one render in progress. It is the Host of its thread.
type state struct {
	funcs.State
	program *Program
	in      *Input
	thread  *run.Thread
	result  *Result
	running recording
	// effects holds those of the pieces that have been folded.
	effects funcs.Effects

	variables map[string]value.Value
	// unprocessed is the variable input.
	unprocessed string
	// readings has one element for each of the program's watches.
	readings []reading
	keys     []string
	misses   map[missKey]int
	fetched  map[string]fetched
	warned   map[string]bool

	registered map[[2]string]registration
	files      map[string]string
	outputs    []protocol.Output
	applied    []protocol.Applied
	size       int64
	origins    *origins
}

func stateOf(t *run.Thread) *state { return t.Host.(*state) }

// Render runs every root: haproxy.cfg, then the maps, files, certificates and k8sResources.
func (p *Program) Render(in Input) *Result {
	s := p.newState(&in)
	var failure *diag.Diagnostic
	for i := 0; i < len(p.roots) && failure == nil; i++ {
		failure = s.renderRoot(&p.roots[i])
	}
	r := s.result
	r.Needs, r.Volatile, r.Steps, r.Trace = s.Needs, s.effects.Volatile, s.thread.StepsUsed(), s.trace()
	switch {
	case len(r.Needs) > 0:
		r.Diagnostics.Errorf(diag.Render, diag.Place{}, "%s needs a module that is not loaded", r.Needs[0].Function)
	case failure != nil:
		r.Diagnostics = append(r.Diagnostics, *failure)
	default:
		slices.SortFunc(s.outputs, compareOutputs)
		r.Files, r.Outputs, r.Applied, r.StatusPatches, r.Events = s.files, s.outputs, s.applied, s.effects.StatusPatches, s.effects.Events
		if in.Want.Origins {
			r.Origins = &s.origins.Origins
		}
	}
	return r
}

func compareOutputs(a, b protocol.Output) int {
	order := func(o protocol.Output) string {
		if o.Kind == protocol.MainConfig {
			return ""
		}
		return o.Path
	}
	return strings.Compare(order(a), order(b))
}

func (p *Program) newState(in *Input) *state {
	if in.HTTP == nil {
		in.HTTP = fetch.Direct{}
	}
	s := &state{
		State:   funcs.State{Now: in.Now, Random: in.Random, Offload: in.Offload, Compared: in.Compared},
		program: p, in: in,
		result:     &Result{BaseDir: path.Dir(path.Clean(p.Config.Dataplane.MapsDir))},
		variables:  map[string]value.Value{},
		readings:   make([]reading, len(p.watches)),
		misses:     map[missKey]int{},
		fetched:    map[string]fetched{},
		warned:     map[string]bool{},
		registered: map[[2]string]registration{},
		files:      map[string]string{},
		origins:    newOrigins(in.Want.Origins),
		running:    recording{piece: &piece{}},
	}
	objects := 0
	for _, w := range p.watches {
		if store := in.Stores.Store(w.Key); store != nil {
			objects += store.Len()
		}
	}
	limits := run.Limits{Steps: in.Limits.Steps, Depth: int(in.Limits.Depth), Alloc: in.Limits.MemoryBytes, Output: in.Limits.OutputBytes}
	s.thread = run.NewThread(s, limits.ForObjects(objects))
	if in.Want.Trace {
		if s.thread.Clock = in.Stopwatch; in.Stopwatch == nil {
			s.thread.Clock = func() time.Duration { return 0 }
		}
	}
	return s
}

// kindOf gives the kind of file that each kind of root yields, as GetPath takes it.
var kindOf = map[config.RootKind]string{config.MapRoot: "map", config.FileRoot: "file", config.CertificateRoot: "cert"}

func (s *state) renderRoot(r *root) *diag.Diagnostic {
	// A mistake in generated YAML is shown at the template line that wrote it.
	s.thread.Origins = s.in.Want.Origins || r.Kind == config.K8sRoot
	content, failure := s.write(s.program.main, r.source)
	if failure != nil {
		return failure
	}
	if !strings.HasSuffix(content.value, "\n") {
		content.value += "\n"
	}
	if content, failure = s.postProcess(r, content); failure != nil {
		return failure
	}
	if r.Kind == config.K8sRoot {
		return s.apply(r, content)
	}
	var err error
	output := protocol.Output{Path: protocol.MainFile, Kind: protocol.MainConfig}
	if r.Kind != config.MainRoot {
		output, err = pathOf(&s.program.Config.Dataplane, r.Name, kindOf[r.Kind])
	}
	if err == nil {
		err = s.countFile(output, content.value)
	}
	if err == nil {
		err = s.addFile(output, content)
	}
	if err != nil {
		return renderError(cmp.Or(r.Key, r.Template.Node).Place(), err.Error())
	}
	return nil
}

func renderError(at diag.Place, message string) *diag.Diagnostic {
	return &diag.Diagnostic{Severity: diag.Error, Class: diag.Render, Message: message, Place: at}
}

// write runs a root or a post-processor, and folds its piece.
func (s *state) write(t *Templates, name string) (text, *diag.Diagnostic) {
	p, err := s.execute(func() (run.Output, *run.Error) { return t.compiled.Run(s.thread, name) })
	failure := s.fold(p, t)
	if err != nil {
		failure = new(t.Diagnostic(diag.Render, err))
	}
	return text{value: p.text, origins: s.origins.of(t, p.origins)}, failure
}

// position is the place in a template of the call that is being made.
func (s *state) position() run.Pos {
	if s.thread.At == nil {
		return run.Pos{}
	}
	return *s.thread.At
}

func (s *state) trace() []protocol.TraceEntry {
	var entries []protocol.TraceEntry
	// A snippet that inherits its context is compiled once for each site, but is one entry.
	position := map[run.Pos]int{}
	for _, timing := range s.thread.Trace {
		i, known := position[timing.Pos]
		if !known {
			i, position[timing.Pos] = len(entries), len(entries)
			entries = append(entries, s.program.traceEntry(timing))
		}
		entries[i].Calls += int64(timing.Calls)
		entries[i].TotalMs += timing.Total.Seconds() * 1000
		entries[i].SelfMs += timing.Self.Seconds() * 1000
	}
	return entries
}

func (p *Program) traceEntry(timing *run.Timing) protocol.TraceEntry {
	t, file := p.main, timing.Pos.File
	if _, isMain := t.Texts[file]; !isMain {
		t = p.processors
	}
	entry := protocol.TraceEntry{Name: file, Kind: "snippet", Place: t.Place(run.Pos{File: file, Start: timing.Pos.Start})}
	if timing.Name != "" {
		entry.Name, entry.Kind = timing.Name, "macro"
	} else if slices.Contains(t.Roots, file) {
		entry.Kind = "root"
	}
	return entry
}
