package render

import (
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/store"
	"haplab/internal/render/funcs"
	"haplab/internal/render/incremental"
	"haplab/internal/render/plan"
	"haplab/internal/template/run"
)

// The bounds on what one render reports.
const (
	maxWarnings = 100
	maxMisses   = 1000
)

// A piece is what came of running one template once. A function adds its effect to the running piece, and leaves the
// render alone; the render folds the pieces in a fixed order. A piece holds positions in templates and never places in
// the user's text, so it stays good while that text moves.
type piece struct {
	text string
	// origins has one entry for each line of text, if located says that they were asked for.
	origins []run.Origin
	located bool

	effects  funcs.Effects
	warnings []warning
	misses   []miss
	files    []file
	// These effects are an instance's.
	offers   []*incremental.Offer
	backends []backendOffer
	profiles []*plan.Section
	derived  *store.Entry

	// reads are recorded only for an instance, as no other piece that can read anything is reused.
	reads []read
	// cost leaves out the setups, for which a render pays once.
	cost run.Cost
}

type warning struct {
	code    diag.Code
	message string
	at      run.Pos
}

// A miss is a keyed read that found nothing.
type miss struct {
	missKey
	method string
	keys   []string
	count  int
}

type missKey struct {
	at run.Pos
	// joined holds the keys.
	store, joined string
}

// A file is an output that a template registered.
type file struct {
	outputFile
	content string
	at      run.Pos
}

// A recording is the piece that is being made.
type recording struct {
	*piece
	// instance is nil unless a body is running.
	instance *instanceRun
	// missed gives the position of each of the piece's misses.
	missed map[missKey]int
}

// execute makes a piece of whatever work runs. After an error the piece holds what happened until then. Calls nest, and
// the cost of the outer piece includes that of the inner.
func (s *state) execute(instance *instanceRun, work func() (run.Output, *run.Error)) (*piece, *run.Error) {
	p := &piece{located: s.thread.Origins}
	outer, outerEffects, keeping, before := s.running, s.Effects, s.Keeping, s.thread.Used()
	s.running, s.Effects, s.Keeping = recording{piece: p, instance: instance}, funcs.Effects{}, keeping || instance != nil
	output, err := work()
	p.text, p.origins, p.effects = output.Text, output.Origins, s.Effects
	p.cost = s.thread.Used().Minus(before).Minus(p.effects.SetupCost)
	s.running, s.Effects, s.Keeping = outer, outerEffects, keeping
	if keeping {
		s.AddSetups(&p.effects)
	}
	return p, err
}

// respend charges for a kept piece as if it had run. It reports false if that would pass a limit.
func (s *state) respend(p *piece) bool {
	if len(p.effects.Setups) > 0 && s.thread.Guard(func() { p.effects.RunSetups(s.thread) }) != nil {
		return false
	}
	return s.thread.Spend(p.cost)
}

// warn reports a problem at the call that is being made.
func (s *state) warn(code diag.Code, message string) {
	p := s.running
	if len(p.warnings) < maxWarnings && !slices.ContainsFunc(p.warnings, func(w warning) bool { return w.message == message }) {
		p.warnings = append(p.warnings, warning{code, message, s.position()})
	}
}

// foldNotes adds a piece's warnings and misses to the result, each once in a render. T holds the templates that it ran.
func (s *state) foldNotes(p *piece, t *Templates) {
	for _, w := range p.warnings {
		if !s.warned[w.message] && len(s.warned) < maxWarnings {
			s.warned[w.message] = true
			s.result.Diagnostics.Warnf(diag.Render, t.Place(w.at), "%s", w.message).Coded(w.code)
		}
	}
	for i := range p.misses {
		m := &p.misses[i]
		if at, known := s.misses[m.missKey]; known {
			s.result.Misses[at].Count += m.count
		} else if len(s.misses) < maxMisses {
			s.misses[m.missKey] = len(s.result.Misses)
			s.result.Misses = append(s.result.Misses, Miss{Store: m.store, Method: m.method, Keys: m.keys, Place: t.Place(m.at), Count: m.count})
		}
	}
}

// fold adds all effects of a piece to the render.
func (s *state) fold(p *piece, t *Templates) *diag.Diagnostic {
	s.foldNotes(p, t)
	s.effects.AddEvents(p.effects.Events...)
	if err := s.effects.AddStatus(&p.effects); err != nil {
		return renderError(t.Place(err.Pos), err.Message)
	}
	s.effects.Volatile = s.effects.Volatile || p.effects.Volatile
	s.impure = s.impure || !p.effects.Pure() || len(p.warnings) > 0
	for _, f := range p.files {
		if err := s.addFile(f.outputFile, text{value: f.content, origins: s.origins.same(t, originAt(f.at), f.content)}); err != nil {
			return renderError(t.Place(f.at), err.Error())
		}
	}
	return nil
}
