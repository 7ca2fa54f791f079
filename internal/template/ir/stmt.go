package ir

import "haplab/internal/template/run"

// Stmt is a statement.
type Stmt interface{ stmt() }

// Text writes literal text, whose first byte is at Pos.Start.
type Text struct {
	Pos  run.Pos
	Text string
}

// Show writes X as value.Shown does. Only an interface can hold something that cannot be shown.
// X may be a call with a value and an error: the value is then written if the error is nil.
type Show struct{ X Expr }

// Eval evaluates X and drops its results, a macro's text included.
type Eval struct{ X Expr }

// Declare makes a fresh instance of Var that holds Init, or the zero value if Init is nil.
type Declare struct {
	Var  *Var
	Init Expr
}

// Unpack declares Vars with the members of X, a tuple. A nil Var drops its member.
type Unpack struct {
	Vars []*Var
	X    Expr
}

// Assign stores From in To: a VarRef, GlobalRef, MapIndex, Deref, Index of a slice or array, or a Field of a pointer or
// of one of these other than MapIndex. A write to a nil map, or through anything frozen, is a render error.
type Assign struct{ To, From Expr }

// If runs the body of the first branch whose condition holds, or Else.
type If struct {
	Branches []Branch
	Else     []Stmt
}

// Branch is one "if" or "else if". Init runs before Cond is tested.
type Branch struct {
	Init []Stmt
	Cond Expr
	Body []Stmt
}

// Target identifies the loop or switch of a Jump.
type Target struct{ Pos run.Pos }

// For is a loop with a condition, which is nil for an endless one. Its init statement stands before it.
type For struct {
	Target *Target
	Cond   Expr
	Post   []Stmt
	Body   []Stmt
}

// Range loops over X: a string, slice, array, map or any. It declares Key and Value once for the whole loop; either may
// be nil. Over an any, both are of type any. A map is visited in ascending key order, over the entries present at
// the start. Else runs when there was no turn, and is not inside the loop for the purposes of a Jump.
type Range struct {
	Target     *Target
	Key, Value *Var
	X          Expr
	Body, Else []Stmt
}

// Switch enters the first case with a condition that holds, or else the default case, which has no Conds.
type Switch struct {
	Target *Target
	Cases  []Case
}

// Case is one clause of a Switch.
type Case struct {
	Conds       []Expr
	Body        []Stmt
	Fallthrough bool
}

// Jump is break or continue.
type Jump struct {
	Target   *Target
	Continue bool
}

// Return leaves the function.
type Return struct{}

// Defer has Func, a Closure without parameters, called when the function ends.
type Defer struct{ Func *Closure }

func (*Text) stmt()    {}
func (*Show) stmt()    {}
func (*Eval) stmt()    {}
func (*Declare) stmt() {}
func (*Unpack) stmt()  {}
func (*Assign) stmt()  {}
func (*If) stmt()      {}
func (*For) stmt()     {}
func (*Range) stmt()   {}
func (*Switch) stmt()  {}
func (*Jump) stmt()    {}
func (*Return) stmt()  {}
func (*Defer) stmt()   {}
