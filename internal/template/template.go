// Package template compiles and runs HAPTIC's template language, a dialect of Scriggo.
//
// It knows nothing of Kubernetes or HAProxy: functions and variables are handed to it in a run.Env.
// The stages are the packages syntax, check and compile.
package template

import (
	"haplab/internal/template/run"
)

// Sources maps the name of each root and snippet to its text.
type Sources map[string]string

// Compiler compiles sets of templates, parsing only the texts that changed since the last set.
// The zero value is ready to use.
type Compiler struct {
	// Parses counts the texts parsed so far.
	Parses int
}

// Program is a compiled set of roots. It can be run any number of times.
type Program struct{}

// Compile checks the roots and every file that they reach. It gives a program or all the errors.
func (c *Compiler) Compile(sources Sources, roots []string, env *run.Env) (*Program, []*run.Error) {
	return nil, []*run.Error{{Message: "the template checker is not built yet"}}
}

// Run renders one root.
func (p *Program) Run(thread *run.Thread, root string) (run.Output, *run.Error) {
	return run.Output{}, &run.Error{Message: "the template compiler is not built yet"}
}
