// Package ir is a checked template: a typed tree in which every name is resolved and every conversion is explicit.
// Package check makes it, and package compile turns it into closures.
//
// The checker has already reduced the language. Constants are folded; pipes, lambdas, using, default, [*], for-in,
// op=, ++, parallel assignment and promoted fields are gone; and the operands of an operator, the two sides of an
// assignment, and an argument and its parameter have identical types. Scopes are gone too: a Var is its own identity.
//
// A node may be shared by several parents. Functions refer to each other in cycles and long chains, so walk them
// through Program.Funcs and not by recursion.
package ir

import (
	"haplab/internal/template/run"
	"haplab/internal/template/types"
)

// Program is a set of roots with everything that they reach.
type Program struct {
	Roots   map[string]*Root
	Funcs   []*Func
	Globals []*Global
}

// Root is an entry point. Each run of one starts with all globals unset.
type Root struct {
	// Inits are run first, in order, except for those that an earlier one has already needed.
	Inits []*Func
	// Main is a File without parameters.
	Main *Func
	// Files lists, in byte order, the root and every file that it reaches.
	Files []string
}

// FuncKind says what a Func was written as.
type FuncKind uint8

// The kinds of function.
const (
	// File is a root or a rendered snippet. It gives the text that it wrote. Its parameters are what it inherits.
	File FuncKind = iota
	// Macro gives the text that it wrote. The body of a using statement is one too.
	Macro
	// Literal is a function literal, a lambda, a deferred call or an initialiser. It gives its Results.
	Literal
)

// Func is a body of code with its own frame.
type Func struct {
	// Index is its position in Program.Funcs.
	Index int
	Kind  FuncKind
	// Name is the name of the file or macro, and Label what a run.Link calls it.
	Name, Label string
	Pos         run.Pos
	Type        *types.Type
	Params      []*Var
	// Results start as zero values. A return statement has been turned into assignments to them.
	Results []*Var
	// Free lists the variables of enclosing functions that it, or a function inside it, uses.
	Free     []*Var
	Body     []Stmt
	HasDefer bool
}

// Var is a local variable, a parameter or a temporary.
type Var struct {
	Name  string
	Type  *types.Type
	Owner *Func
	// Captured is set when a function other than Owner uses it.
	Captured bool
	// Addressed is set when an Addr points to it or into it.
	Addressed bool
	// Assigned is set when it, or a field of it, changes after its Declare. Loop variables and macros are.
	Assigned bool
	// Macro is set when the variable is a macro's name: once assigned it holds a closure of that Func.
	Macro *Func
}

// Global is a variable of the host or of an imported file. Its first use, read or write, initialises it.
type Global struct {
	// Index is its position in Program.Globals.
	Index int
	Name  string
	Type  *types.Type
	// Host gives the first value of a host's variable.
	Host *run.Var
	// Init assigns the first value of a file's variable, and maybe of others. It runs at most once, and while it does,
	// they are zero. With neither Host nor Init the first value is zero.
	Init *Func
}
