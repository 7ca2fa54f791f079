// Package compile turns checked templates into Go closures, and runs them.
//
// Each expression becomes a function of a frame that gives a string, an int64, a float64, a bool or, for any other
// type, a value.Value. A variable is a slot of the frame. All text goes to one buffer, so a macro or snippet that is
// only shown writes in place; one whose text is needed as a string writes there too, and the text is then cut off.
//
// Nothing can interrupt wasm code, so the closures count their own steps, stack depth and allocation against the
// budgets of a run.Thread. A render error is a panic with a *run.Error, which Run catches.
package compile

import (
	"fmt"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
)

// Program is a compiled set of roots. It never changes, so any number of threads can run it.
type Program struct {
	roots     map[string]root
	functions []function
	globals   int
	// writers are the places that write text, which marks refer to by index.
	writers []writer
	sites   int // how many calls there are
}

type root struct {
	inits []*function
	main  *function
	start *site
	files []string
}

// Compile compiles a program that has passed the checker.
func Compile(source *ir.Program) *Program {
	p := &Program{
		roots:     make(map[string]root, len(source.Roots)),
		functions: make([]function, len(source.Funcs)),
		globals:   len(source.Globals),
	}
	for _, fn := range source.Funcs {
		p.compileFunction(fn)
	}
	for name, r := range source.Roots {
		compiled := root{main: &p.functions[r.Main.Index], files: r.Files}
		compiled.start = &site{pos: compiled.main.pos, depth: hostFrames, outermost: true}
		for _, init := range r.Inits {
			compiled.inits = append(compiled.inits, &p.functions[init.Index])
		}
		p.roots[name] = compiled
	}
	return p
}

// Reaches lists, in byte order, a root and the files that it imports or renders, however indirectly.
func (p *Program) Reaches(name string) []string { return p.roots[name].files }

// A Session runs roots of a program on one thread, one after another. It reuses its storage, so that a short run costs
// little however large the program is.
type Session struct {
	program *Program
	thread  *run.Thread
	machine *machine
	// reusable says that no function value of a run outlives it.
	reusable bool
	// origins is kept for its tables, which are as large as the program.
	origins *origins
}

// Session opens a session for runs whose functions and variables the host does not keep.
func (p *Program) Session(t *run.Thread) *Session {
	return &Session{program: p, thread: t, reusable: true}
}

// Run renders a root in a session of its own. The host may keep and call the functions that it makes.
func (p *Program) Run(t *run.Thread, name string) (run.Output, *run.Error) {
	return (&Session{program: p, thread: t}).Run(name)
}

// Run renders a root, with all globals unset at the start.
func (s *Session) Run(name string) (output run.Output, err *run.Error) {
	r, ok := s.program.roots[name]
	if !ok {
		return run.Output{}, &run.Error{Message: fmt.Sprintf("%q was not compiled as an entry point", name)}
	}
	t := s.thread
	at, depth, adopt := t.At, t.Depth(), t.Adopt
	m := s.start()
	defer func() {
		if cause := recover(); cause != nil {
			err = m.asError(cause)
			m.unwind(&m.base)
			s.machine = nil
		}
		t.At, t.Adopt = at, adopt
		t.SetDepth(depth)
		m.release(s.reusable)
	}()
	for _, init := range r.inits {
		m.initialise(init, r.start)
	}
	m.run(m.reserve(r.main, r.start), r.start)
	output.Text = string(m.out)
	output.Origins = m.lineOrigins(output.Text)
	return output, nil
}

// start gives a machine in its first state.
func (s *Session) start() *machine {
	if s.machine == nil {
		s.machine = newMachine(s.program, s.thread)
	}
	m := s.machine
	m.reset()
	if m.Adopt = nil; m.Origins {
		if s.origins == nil {
			s.origins = newOrigins(s.program)
		}
		m.origins, m.Adopt = s.origins.reset(m.marks), s.origins.adopt
	}
	if m.Clock != nil {
		m.tracer = tracerOf(s.thread)
	}
	return m
}
