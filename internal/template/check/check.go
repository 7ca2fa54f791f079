// Package check resolves the names and types of parsed templates and reduces them to package ir.
//
// It goes on after an error. Whatever could not be understood gets types.Invalid, which fits everywhere
// and raises no further message, so each mistake is reported once and the rest stays useful to an editor.
package check

import (
	"fmt"
	"slices"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/syntax"
)

// Files is the flat name space of roots and snippets.
type Files interface {
	// Names lists every file, sorted bytewise.
	Names() []string
	Text(name string) string
	// Parse gives a file's tree and syntax errors, or a nil tree when there is no such file.
	Parse(name string) (*syntax.File, []syntax.Error)
	// Nesting gives the limit that the files are parsed with. The checker's own grows with it.
	Nesting() int
}

const (
	// maxDepth bounds the checker's own recursion, through all files, to fit the stack of a browser's worker.
	maxDepth = 700
	// maxWork bounds the nodes checked. inherit_context checks a file once for each site, which can multiply without end.
	maxWork = 1_000_000
	// maxErrors is where a list of errors stops being of use.
	maxErrors = 200
)

type checker struct {
	context
	files   Files
	host    *host
	program *ir.Program

	libraries map[string]*unit
	snippets  map[string]*unit
	// open lists the files being checked, outermost first.
	open []string
	// bound gives each [*] the loop variable that it stands for.
	bound map[*syntax.Wildcard]*ir.Var

	errors   []*run.Error
	reported map[reportKey]bool
	// faults counts errors, repeated ones too.
	faults      int
	depth, work int
	probe       *Probe
}

// context is where in the templates the checker is. Names of imported files are resolved on first use,
// which swaps the context for that of their declaration.
type context struct {
	unit  *unit
	scope *scope
	frame *frame
	// iota is the index of the constant being declared, or -1.
	iota int
}

type reportKey struct {
	pos     run.Pos
	message string
}

// abort unwinds the checker when a bound is reached.
type abort struct{}

// Check checks the roots and every file that they reach. The program is usable only when there are no errors.
func Check(files Files, roots []string, env *run.Env) (*ir.Program, []*run.Error) {
	c := newChecker(files, env)
	c.bounded(func() {
		for _, name := range roots {
			c.root(name)
		}
	})
	return c.program, c.errors
}

func newChecker(files Files, env *run.Env) *checker {
	c := &checker{
		files:     files,
		program:   &ir.Program{Roots: map[string]*ir.Root{}},
		libraries: map[string]*unit{},
		snippets:  map[string]*unit{},
		bound:     map[*syntax.Wildcard]*ir.Var{},
		reported:  map[reportKey]bool{},
	}
	c.host = newHost(env)
	c.context = context{unit: &unit{}, scope: c.host.scope, iota: -1}
	return c
}

func (c *checker) bounded(work func()) {
	defer func() {
		if r := recover(); r != nil && r != (abort{}) {
			panic(r)
		}
	}()
	work()
}

// enter accounts for one more level of recursion, at n. Each call is paired with leave.
func (c *checker) enter(n syntax.Node) {
	limit := max(maxDepth, maxDepth*c.files.Nesting()/syntax.MaxNesting)
	if c.depth++; c.depth > limit {
		c.errorf(n, "templates are nested too deeply: the limit is %d levels of snippets, blocks and expressions together", limit)
		panic(abort{})
	}
	c.charge(n, 1)
}

func (c *checker) leave() { c.depth-- }

func (c *checker) charge(n syntax.Node, work int) {
	if c.work += work; c.work > maxWork {
		c.errorf(n, "templates are too large: the limit is %d statements and expressions, "+
			"and a snippet counts again for each inherit_context that renders it", maxWork)
		panic(abort{})
	}
}

func (c *checker) pos(n syntax.Node) run.Pos {
	return run.Pos{File: c.unit.name, Start: n.Pos(), End: n.End()}
}

// errorf reports an error at n. An operand among the arguments is described with its type.
func (c *checker) errorf(n syntax.Node, message string, args ...any) {
	c.misspelt(n, "", message, args...)
}

// misspelt is errorf with "did you mean", if there is a near name.
func (c *checker) misspelt(n syntax.Node, near, message string, args ...any) {
	shown := slices.Clone(args)
	for i, arg := range shown {
		if x, ok := arg.(operand); ok {
			shown[i] = c.describe(x)
		}
	}
	text := fmt.Sprintf(message, shown...)
	if near != "" {
		text += "; did you mean " + near + "?"
	}
	c.report(&run.Error{Pos: c.pos(n), Message: text, Chain: c.unit.chain, Suggestion: near})
}

func (c *checker) report(err *run.Error) {
	c.faults++
	key := reportKey{err.Pos, err.Message}
	if !c.reported[key] && len(c.errors) < maxErrors {
		c.reported[key] = true
		c.errors = append(c.errors, err)
	}
}
