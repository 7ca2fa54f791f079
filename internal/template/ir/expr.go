package ir

import (
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// Expr is an expression.
type Expr interface{ Info() *Node }

// Node is what every expression has. Type is a tuple for a call with no result or several, and for the comma-ok
// forms of MapIndex, AnyIndex and Assert.
type Node struct {
	Type *types.Type
	Pos  run.Pos
}

// Info returns n.
func (n *Node) Info() *Node { return n }

// Op is an operator.
type Op uint8

// The operators.
const (
	Add Op = iota
	Sub
	Mul
	Div
	Rem
	And
	Or
	Xor
	AndNot
	Shl
	Shr
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	Neg
	Complement
	Not
	AndAlso
	OrElse
)

type (
	// Const is a scalar constant.
	Const struct {
		Node
		Value value.Value
	}
	// Zero is the zero value of its type. The literal nil is one.
	Zero struct{ Node }
	// VarRef is a local variable, maybe of an enclosing function.
	VarRef struct {
		Node
		Var *Var
	}
	// GlobalRef is a global variable.
	GlobalRef struct {
		Node
		Global *Global
	}
	// Closure is a function as a value. Without Func.Free it may belong to another file.
	Closure struct {
		Node
		Func *Func
	}
	// HostRef is a host function as a value, or a method bound to Receiver.
	HostRef struct {
		Node
		Func     *run.Func
		Receiver Expr
	}
	// Unary is Neg, Complement or Not.
	Unary struct {
		Node
		Op Op
		X  Expr
	}
	// Binary is arithmetic on numbers, Add to Shr. The count of a shift may have any integer type.
	Binary struct {
		Node
		Op   Op
		X, Y Expr
	}
	// Compare is Eq to Ge. Only numbers and strings are ordered.
	Compare struct {
		Node
		Op   Op
		X, Y Expr
	}
	// Logical is AndAlso or OrElse on two booleans.
	Logical struct {
		Node
		Op   Op
		X, Y Expr
	}
	// Truth is value.Truth of X, which may have any type.
	Truth struct {
		Node
		X Expr
	}
	// IsNil is X == nil. An interface that holds a nil pointer, slice or map is not nil.
	IsNil struct {
		Node
		X Expr
	}
	// IsType reports whether the assertion X.(Of) holds.
	IsType struct {
		Node
		X  Expr
		Of *types.Type
	}
	// Contains looks in X: a string for the string or rune Y, a slice or array for the element Y, a map for the key Y.
	Contains struct {
		Node
		X, Y Expr
	}
	// Concat joins any number of strings. It is +, and render_glob.
	Concat struct {
		Node
		Parts []Expr
	}
	// OwnLines joins strings as on_own_lines does.
	OwnLines struct {
		Node
		Parts []Expr
	}
	// ToText is value.Text of X, but "" for a nil interface. It is the other operand of a string +.
	ToText struct {
		Node
		X Expr
	}
	// Convert is value.Convert. To an interface type it only boxes X.
	Convert struct {
		Node
		X Expr
	}
	// FromAny is value.FromAny, and a render error that names both types if that fails.
	FromAny struct {
		Node
		X Expr
	}
	// Assert is X.(Of).
	Assert struct {
		Node
		X  Expr
		Of *types.Type
	}
	// Copy is value.Copy. It surrounds each use as a value of something whose type HasArray.
	// Range, append and copy must copy such elements themselves.
	Copy struct {
		Node
		X Expr
	}
	// Field selects from X, a struct or a pointer to one.
	Field struct {
		Node
		X     Expr
		Index int
	}
	// HostField is a field of a host's object.
	HostField struct {
		Node
		X     Expr
		Field *run.Var
	}
	// Deref is *X.
	Deref struct {
		Node
		X Expr
	}
	// Addr is &X, where X is something that Assign can store in, other than a MapIndex.
	Addr struct {
		Node
		X Expr
	}
	// New is a pointer to a new variable that holds X. It is new(T) and &T{...}.
	New struct {
		Node
		X Expr
	}
	// Index is X[Index] on a string, slice or array. The index may have any integer type.
	Index struct {
		Node
		X, Index Expr
	}
	// MapIndex is X[Key] on a map.
	MapIndex struct {
		Node
		X, Key Expr
	}
	// AnyIndex is X[Key] on an any, with a string key.
	AnyIndex struct {
		Node
		X, Key Expr
	}
	// Slice is X[Low:High:Max] on a string, slice or array. Each bound may be nil.
	Slice struct {
		Node
		X, Low, High, Max Expr
	}
	// ListLit is a slice or array literal. A nil element is a zero value.
	ListLit struct {
		Node
		Elems []Expr
	}
	// MapLit is a map literal.
	MapLit struct {
		Node
		Keys, Values []Expr
	}
	// StructLit is a struct literal, with one entry for each field. A nil entry is a zero value.
	StructLit struct {
		Node
		Fields []Expr
	}
	// Call calls a function value, with variadic arguments already in one slice.
	// A render expression is a Call of the Closure of a File.
	Call struct {
		Node
		Func Expr
		Args []Expr
	}
	// HostCall calls a host function, or a method of Receiver, which is a render error when that is nil.
	// Variadic arguments come one by one; with Spread, the last is a slice of them.
	HostCall struct {
		Node
		Func     *run.Func
		Receiver Expr
		Args     []Expr
		Spread   bool
	}
	// Builtin calls a built-in function. See BuiltinName.
	Builtin struct {
		Node
		Name BuiltinName
		Args []Expr
	}
	// First is the first member of X, a tuple.
	First struct {
		Node
		X Expr
	}
	// Seq runs Stmts, which do not jump or return, and then gives X. They may write: "go M()" is a Show, then "".
	Seq struct {
		Node
		Stmts []Stmt
		X     Expr
	}
)

// BuiltinName identifies a built-in function.
type BuiltinName uint8

// The built-in functions.
const (
	Len         BuiltinName = iota // of a string, slice, array or map
	Cap                            // of a slice or array
	Append                         // a slice, then elements
	AppendSlice                    // a slice, then a slice with the same element type
	CopySlice                      // two slices with the same element type
	Delete                         // a map and a key
	Clear                          // a map or a slice
	Make                           // the sizes, of any integer type, of a map or slice of the Node's type
	Panic                          // an any
	Recover                        // no arguments
	ErrorText                      // the Error method of an error
)
