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
		compiled := root{main: &p.functions[r.Main.Index]}
		for _, init := range r.Inits {
			compiled.inits = append(compiled.inits, &p.functions[init.Index])
		}
		p.roots[name] = compiled
	}
	return p
}

// Run renders a root, with all globals unset at the start.
func (p *Program) Run(t *run.Thread, name string) (output run.Output, err *run.Error) {
	r, ok := p.roots[name]
	if !ok {
		return run.Output{}, &run.Error{Message: fmt.Sprintf("%q was not compiled as an entry point", name)}
	}
	m := newMachine(p, t)
	at, depth := t.At, t.Depth()
	defer func() {
		if cause := recover(); cause != nil {
			err = m.asError(cause)
			m.unwind(&m.base)
		}
		t.At = at
		t.SetDepth(depth)
		m.release()
	}()
	start := &site{pos: r.main.pos, depth: hostFrames, outermost: true}
	for _, init := range r.inits {
		m.initialise(init, start)
	}
	m.run(m.reserve(r.main, start), start)
	output.Text = string(m.out)
	output.Origins = m.lineOrigins(output.Text)
	return output, nil
}
