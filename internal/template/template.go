// Package template compiles and runs HAPTIC's template language, a dialect of Scriggo.
//
// It knows nothing of Kubernetes or HAProxy: functions and variables are handed to it in a run.Env.
// The stages are the packages syntax, check and compile.
package template

import (
	"haplab/internal/template/check"
	"haplab/internal/template/compile"
	"haplab/internal/template/run"
	"haplab/internal/template/syntax"
)

// Compiler compiles sets of templates, parsing only the texts that changed since the last set.
// The zero value is ready to use.
type Compiler struct {
	// Parses counts the texts parsed so far.
	Parses int

	// Nesting, when set, bounds nesting in place of syntax.MaxNesting.
	Nesting int

	trees map[string]*parsed
}

// Program is a compiled set of roots. It can be run any number of times.
type Program = compile.Program

// Session runs many roots of a program cheaply.
type Session = compile.Session

// Compile checks the roots and every file that they reach. It gives a program or all the errors.
func (c *Compiler) Compile(sources Sources, roots []string, env *run.Env) (*Program, []*run.Error) {
	checked, errs := check.Check(c.open(sources), roots, env)
	if len(errs) > 0 {
		return nil, errs
	}
	return compile.Compile(checked), nil
}

// Inspect tells what the checker knows about a byte offset in one file, whatever is wrong there or elsewhere.
func (c *Compiler) Inspect(sources Sources, roots []string, env *run.Env, file string, offset int) *check.Probe {
	return check.Inspect(c.open(sources), roots, env, file, offset)
}

// Parser gives the trees of sources, whether or not a root reaches them. It is good until the compiler is used again.
func (c *Compiler) Parser(sources Sources) func(name string) (*syntax.File, []syntax.Error) {
	return c.open(sources).Parse
}
