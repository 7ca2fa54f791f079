package render

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/base/sorting"
	"haplab/internal/cluster/store"
	"haplab/internal/input/config"
	"haplab/internal/protocol"
	"haplab/internal/render/fetch"
	"haplab/internal/render/funcs"
	"haplab/internal/render/incremental"
	"haplab/internal/render/plan"
	"haplab/internal/template"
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

	variables map[string]value.Value
	// unprocessed is the variable input.
	unprocessed string
	// readings has one element for each of the program's watches.
	readings []reading
	keys     []string
	fetched  map[string]*fetched

	// registered and registry let a call know at once that it clashes with an earlier one.
	registered map[[2]string]registration
	registry   plan.Registry

	folded
	componentState
	// wantsOrigins says that the render failed at a line of output, whose place only origins can tell.
	wantsOrigins bool
}

// folded is what the pieces of a render add up to.
type folded struct {
	effects funcs.Effects
	misses  map[missKey]int
	warned  map[string]bool
	// impure says that a piece had an effect of any kind.
	impure bool

	files   map[string]string
	planned map[string]plan.File
	outputs []protocol.Output
	applied []protocol.Applied
	size    int64
	origins *origins
}

// componentState is what a render knows of its components.
type componentState struct {
	previous, next *Kept
	// whyAfresh says why previous is empty, if it is.
	whyAfresh string
	// changes and sameCells remember how the stores and the cells differ from those of previous.
	changes   []*incremental.Changes
	sameCells map[read]bool

	session *template.Session
	items   map[*store.Entry]value.Value
	// instanceFailure is the error of an instance, which ends the root around it.
	instanceFailure *diag.Diagnostic

	// rounds is that of the running root. mountedAt and readAt give the last place at which any root used each group.
	rounds            *incremental.Rounds
	mountedAt, readAt map[string]run.Pos
	mounted           map[*component]*plan.Fragment
	// winners gives the offer that won each backend's name. It is nil until the offers are settled.
	winners map[string]*backendOffer
}

func stateOf(t *run.Thread) *state { return t.Host.(*state) }

// Render runs the bindings templates and the owners, and then every root: haproxy.cfg, the maps, files, certificates and
// k8sResources.
func (p *Program) Render(in Input) *Result {
	s := p.newState(&in)
	failure := s.renderAll()
	if s.wantsOrigins {
		in.Want.Origins, in.HTTP = true, readAgain{in.HTTP, s.fetched}
		return p.Render(in)
	}
	r := s.result
	r.Needs, r.Volatile, r.Steps, r.Trace = s.Needs, s.effects.Volatile, s.thread.StepsUsed(), s.trace()
	switch {
	case len(r.Needs) > 0:
		r.Diagnostics.Errorf(diag.Render, diag.Place{}, "%s needs a module that is not loaded", r.Needs[0].Function)
	case failure != nil:
		failure.Message = plan.Mask(failure.Message)
		r.Diagnostics = append(r.Diagnostics, *failure)
	default:
		s.succeed()
		return r
	}
	r.Plan, r.Instances = nil, nil
	return r
}

func (s *state) renderAll() *diag.Diagnostic {
	s.openKept()
	s.declareOrders()
	if len(s.program.components) > 0 {
		s.result.Instances = &protocol.Instances{}
		if failure := s.bind(); failure != nil {
			return failure
		}
		if failure := s.derive(); failure != nil {
			return failure
		}
	}
	var main *incremental.Rounds
	for i := range s.program.roots {
		s.rounds = &incremental.Rounds{Main: main}
		if failure := s.renderRoot(&s.program.roots[i]); failure != nil {
			return failure
		}
		main = cmp.Or(main, s.rounds)
	}
	return s.finishGroups()
}

func (s *state) succeed() {
	r := s.result
	sorting.Stable(s.outputs, compareOutputs)
	r.Files, r.Outputs, r.Applied, r.StatusPatches, r.Events = s.files, s.outputs, s.applied, s.effects.StatusPatches, s.effects.Events
	r.ReadDeployedFiles = s.variables["currentFiles"] != nil || s.variables["currentSensitiveFiles"] != nil
	for path, file := range s.planned {
		if file.Kind == plan.MapFile {
			s.planned[path] = s.registry.Map(path)
		}
	}
	s.warnOfForeignMaps()
	if s.in.Want.Origins {
		r.Origins = &s.origins.Origins
	}
	if s.in.Admission == nil {
		r.Kept = s.next
	}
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
		State:   funcs.State{Now: in.Now, Random: in.Random, Offload: in.Offload, Blobs: in.Blobs, Compared: in.Compared},
		program: p, in: in,
		result:     &Result{BaseDir: path.Dir(path.Clean(p.Config.Dataplane.MapsDir))},
		running:    recording{piece: &piece{}},
		variables:  map[string]value.Value{},
		readings:   make([]reading, len(p.watches)),
		fetched:    map[string]*fetched{},
		registered: map[[2]string]registration{},
		folded: folded{
			misses: map[missKey]int{}, warned: map[string]bool{}, files: map[string]string{}, planned: map[string]plan.File{},
			origins: newOrigins(in.Want.Origins),
		},
		componentState: componentState{
			changes: make([]*incremental.Changes, len(p.watches)), sameCells: map[read]bool{}, items: map[*store.Entry]value.Value{},
			mountedAt: map[string]run.Pos{}, readAt: map[string]run.Pos{}, mounted: map[*component]*plan.Fragment{},
		},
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
	if failure == nil {
		failure = s.finishRoot(r)
	}
	if failure == nil {
		content.value = withFinalNewline(content.value)
		content, failure = s.postProcess(r, content)
	}
	if failure == nil && r.Kind == config.MainRoot {
		content, failure = s.assemble(r, content)
	} else {
		// Nothing replaces a token here, and its nonce would differ from run to run.
		content.value = plan.Mask(content.value)
	}
	if failure != nil {
		return failure
	}
	if r.Kind == config.K8sRoot {
		return s.apply(r, content)
	}
	var err error
	output := outputFile{Output: protocol.Output{Path: protocol.MainFile, Kind: protocol.MainConfig}}
	if r.Kind != config.MainRoot {
		output, err = describeFile(&s.program.Config.Dataplane, r.Name, kindOf[r.Kind], r.ReloadOnPush)
	}
	if err == nil {
		err = s.countFile(output.Path, content.value)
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
	return &diag.Diagnostic{Severity: diag.Error, Class: diag.Render, Code: diag.GeneralCode(diag.Error, diag.Render), Message: message, Place: at}
}

// write runs a root, a bindings template or a post-processor, and folds its piece.
func (s *state) write(t *Templates, name string) (text, *diag.Diagnostic) {
	p, err := s.execute(nil, func() (run.Output, *run.Error) { return t.compiled.Run(s.thread, name) })
	failure := s.fold(p, t)
	if err != nil {
		failure = s.diagnose(t, err)
	}
	return text{value: p.text, origins: s.origins.of(t, p.origins)}, failure
}

// diagnose describes the error that ended a template. That of an instance keeps its place, and its chain goes on through the mount.
func (s *state) diagnose(t *Templates, err *run.Error) *diag.Diagnostic {
	d := t.Diagnostic(diag.Render, err)
	inner := s.instanceFailure
	if inner == nil {
		return &d
	}
	if err.Pos.File != "" {
		inner.Chain = slices.Concat(inner.Chain, []diag.Frame{{Name: "the component", Place: d.Place}}, d.Chain)
	}
	return inner
}

// position is the place in a template of the call that is being made.
func (s *state) position() run.Pos {
	if s.thread.At == nil {
		return run.Pos{}
	}
	return *s.thread.At
}
