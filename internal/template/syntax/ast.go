// Package syntax parses the text of one template into a tree.
//
// The tree is immutable, so one parse serves every compilation that reaches the template. Whitespace is trimmed
// while parsing, and comments leave no node. Tags leave none either: the statements of a {%% %%} stand directly in
// the enclosing list, and a body is the same Block whether braces or {% end %} closed it. Types are expressions.
//
// Parsing always gives a tree. Where the text is broken the tree holds a BadExpr, a BadStmt or an Ident with an
// empty name, and an Error has been reported: later stages should pass over these without a message of their own.
// A child is nil only where its comment says so.
//
// The parser checks the grammar, and nothing that needs to know more: where import, extends, return, break,
// fallthrough, default, go, [*], .(type) and lambdas may stand, and which expressions may be statements, is for
// the checker to say.
package syntax

// The bounds on the shape of a tree, which let later stages recurse over it.
const (
	// MaxNesting bounds how deep tags nest, and how deep blocks, brackets and unary operators nest within a tag.
	MaxNesting = 200
	// MaxHeight bounds the nodes on any path down a tree, which long chains of operators or selectors add to.
	MaxHeight = 1000
	// MaxTokens bounds the tokens of a template, and with them the memory that its tree takes.
	MaxTokens = 1_000_000
)

// Span is a range of byte offsets in a template's text. To is exclusive.
type Span struct{ From, To int }

// Pos gives the offset of the first byte.
func (s Span) Pos() int { return s.From }

// End gives the offset after the last byte.
func (s Span) End() int { return s.To }

// Error is a syntax error.
type Error struct {
	Span
	Message string
}

func (e Error) Error() string { return e.Message }

// Node is any part of the tree.
type Node interface {
	Pos() int
	End() int
}

// Expr is an expression or a type.
type Expr interface {
	Node
	expr()
}

// Stmt is a statement, a declaration or text. Its span leaves out the tag's delimiters, except that one closed by
// {% end %} runs to the end of that tag.
type Stmt interface {
	Node
	stmt()
}

// File is a parsed template.
type File struct {
	Span
	Stmts []Stmt
	// Tags lists the {{ }}, {% %} and {%% %%} tags in order, with their delimiters. An editor tells code from text by it.
	Tags []Span
}

// Field is a group of parameters, results or struct fields of one type.
type Field struct {
	Span
	Names []*Ident // empty for an unnamed parameter or result, and for an embedded field
	Type  Expr     // for a variadic parameter, the element type
	Tag   *Literal // a struct field's tag, or nil
}

// Expressions.
type (
	// BadExpr stands where an expression could not be parsed.
	BadExpr struct{ Span }

	// Ident is a name. It is empty where a name is missing, or where a reserved word stands in its place.
	Ident struct {
		Span
		Name string
	}

	// Literal is a number, rune or string.
	Literal struct {
		Span
		Kind Token // Int, Float, Rune or String
		// Value is the decoded text of a String. For an Int or Float it is the source text, well-formed by Go's rules
		// (prefixes and underscores included), as big.Int.SetString(s, 0) and big.ParseFloat(s, 0, ...) read it.
		Value string
		Rune  rune // of a Rune
	}

	// CompositeLit is Type{Elems}. An element is an expression or a KeyValue.
	CompositeLit struct {
		Span
		Type  Expr // nil where it is elided, inside another literal
		Elems []Expr
	}

	// KeyValue is Key: Value in a CompositeLit.
	KeyValue struct {
		Span
		Key, Value Expr
	}

	// FuncLit is func(...) ... { Body }.
	FuncLit struct {
		Span
		Type *FuncType
		Body *Block
	}

	// Lambda is Param => Body.
	Lambda struct {
		Span
		Param *Ident
		Body  Expr
	}

	// Paren is (X).
	Paren struct {
		Span
		X Expr
	}

	// Selector is X.Sel.
	Selector struct {
		Span
		X   Expr
		Sel *Ident
	}

	// Index is X[Index].
	Index struct {
		Span
		X, Index Expr
	}

	// Wildcard is X[*].
	Wildcard struct {
		Span
		X Expr
	}

	// Slice is X[Low:High] or X[Low:High:Max]. A bound that is left out is nil.
	Slice struct {
		Span
		X, Low, High, Max Expr
	}

	// TypeAssert is X.(Type).
	TypeAssert struct {
		Span
		X    Expr
		Type Expr // nil for X.(type) anywhere but in the header of a switch, which is an error
	}

	// Call is Fun(Args), a call or a conversion.
	Call struct {
		Span
		Fun    Expr
		Lparen int
		Args   []Expr
		Spread bool // the last argument is followed by ...
		// Unclosed is set when the ) is missing or the arguments are broken.
		// An error has been reported, and the count of arguments means nothing.
		Unclosed bool
	}

	// Pipe is X | Call, which passes X before the arguments of Call. A right side that is no call is a syntax
	// error, and is wrapped in an Unclosed call without arguments.
	Pipe struct {
		Span
		X     Expr
		OpPos int
		Call  *Call
	}

	// Unary is Op X. Op is Add, Sub, LogicalNot, Not, Xor, BitAnd, or Mul for an indirection or a pointer type.
	Unary struct {
		Span
		Op Token
		X  Expr
	}

	// Binary is X Op Y, for an Op whose Precedence is above 0.
	Binary struct {
		Span
		X     Expr
		Op    Token
		OpPos int
		Y     Expr
	}

	// DefaultExpr is X default Y. X is an Ident, a Call or a RenderExpr.
	DefaultExpr struct {
		Span
		X, Y Expr
	}

	// RenderExpr is render Path or render_glob Path, with or without inherit_context.
	RenderExpr struct {
		Span
		Glob    bool
		Path    *Literal // a String
		Inherit bool
	}

	// GoExpr is go X. X is a Call or a RenderExpr.
	GoExpr struct {
		Span
		X Expr
	}
)

// Types. A pointer type is a Unary, and a named type an Ident or a Selector.
type (
	// SliceType is []Elem.
	SliceType struct {
		Span
		Elem Expr
	}

	// ArrayType is [Len]Elem.
	ArrayType struct {
		Span
		Len  Expr // nil for [...]Elem
		Elem Expr
	}

	// MapType is map[Key]Value.
	MapType struct {
		Span
		Key, Value Expr
	}

	// StructType is struct{Fields}.
	StructType struct {
		Span
		Fields []*Field
	}

	// InterfaceType is interface{}. The parser refuses methods.
	InterfaceType struct{ Span }

	// FuncType is the signature of a function or macro.
	FuncType struct {
		Span
		Params   []*Field
		Variadic bool // the last parameter is ...T
		Results  []*Field
		// Macro is set for a macro, and for the type macro(...). Its result is a string whether or not Results names one.
		Macro bool
	}
)

// Statements.
type (
	// BadStmt stands where a statement could not be parsed.
	BadStmt struct{ Span }

	// Text is text to write, after trimming. It is never empty, and is exactly the source's bytes in its span.
	Text struct {
		Span
		Text string
	}

	// ShowStmt is {{ x }} or show x, y.
	ShowStmt struct {
		Span
		Exprs []Expr
	}

	// ExprStmt is an expression on its own. The form {% Name %} of an extending file is parsed as a MacroDecl.
	ExprStmt struct {
		Span
		X Expr
	}

	// AssignStmt is Lhs = Rhs, Lhs := Rhs or Lhs op= Rhs.
	AssignStmt struct {
		Span
		Lhs   []Expr //nolint:revive // spelt as in go/ast
		Op    Token  // Assign, Define, or for op= the operator itself (Add, BitOr, ...), with one operand a side
		OpPos int
		Rhs   []Expr //nolint:revive // spelt as in go/ast
	}

	// IncDecStmt is X++ or X--.
	IncDecStmt struct {
		Span
		X  Expr
		Op Token // Inc or Dec
	}

	// ValueDecl is a var or const declaration. It has one spec unless it is a group in parentheses.
	ValueDecl struct {
		Span
		Const bool
		Specs []*ValueSpec // the index is iota
	}

	// ValueSpec is Names Type = Values. A constant with neither type nor values repeats the spec before it.
	ValueSpec struct {
		Span
		Names  []*Ident
		Type   Expr // or nil
		Values []Expr
	}

	// TypeDecl is type Name Type or type Name = Type. A group gives one for each name.
	TypeDecl struct {
		Span
		Name  *Ident
		Alias bool
		Type  Expr
	}

	// MacroDecl is {% macro Name(...) %}Body{% end %}.
	MacroDecl struct {
		Span
		Name *Ident
		Type *FuncType
		Body *Block
	}

	// ImportDecl is import Name Path for For. A group gives one for each path.
	ImportDecl struct {
		Span
		Name *Ident   // nil, ".", "_" or a prefix
		Path *Literal // a String
		For  []*Ident
	}

	// ExtendsDecl is extends Path.
	ExtendsDecl struct {
		Span
		Path *Literal // a String
	}

	// Block is a list of statements with a scope of its own. Its span covers the whole scope: the braces, or all
	// between the opening tag and the tag that ends it.
	Block struct {
		Span
		Stmts []Stmt
	}

	// IfStmt is an if with all its else-ifs. Each clause is in the scope of the Init of those before it.
	IfStmt struct {
		Span
		Clauses []*IfClause
		Else    *Block // or nil
	}

	// IfClause is if Init; Cond and its body.
	IfClause struct {
		Span
		Init Stmt // or nil
		Cond Expr
		Body *Block
	}

	// ForStmt is for Init; Cond; Post. Each of the three may be nil.
	ForStmt struct {
		Span
		Init Stmt
		Cond Expr
		Post Stmt
		Body *Block
	}

	// RangeStmt is for Key, Value := range X, or with In, for Value in X.
	RangeStmt struct {
		Span
		Key, Value Expr // each may be nil. With In, Key is nil and Value an Ident.
		Define     bool // the variables are declared, not assigned; set with In
		In         bool
		X          Expr
		Body       *Block
		Else       *Block // or nil
	}

	// SwitchStmt is switch Init; Tag and its cases.
	SwitchStmt struct {
		Span
		Init  Stmt // or nil
		Tag   Expr // or nil
		Cases []*CaseClause
	}

	// TypeSwitchStmt is switch Init; Name := X.(type) and its cases.
	TypeSwitchStmt struct {
		Span
		Init  Stmt   // or nil
		Name  *Ident // or nil
		X     Expr
		Cases []*CaseClause
	}

	// CaseClause is case List or, with no List, default. The parser refuses a second default, and drops blank text
	// after a fallthrough.
	CaseClause struct {
		Span
		List []Expr
		Body *Block
	}

	// BranchStmt is break, continue or fallthrough.
	BranchStmt struct {
		Span
		Op    Token  // Break, Continue or Fallthrough
		Label *Ident // or nil
	}

	// LabeledStmt is Label: Stmt.
	LabeledStmt struct {
		Span
		Label *Ident
		Stmt  Stmt // nil when the label ends its tag or block
	}

	// ReturnStmt is return Results.
	ReturnStmt struct {
		Span
		Results []Expr
	}

	// DeferStmt is defer Call.
	DeferStmt struct {
		Span
		Call *Call
	}

	// UsingStmt is {% Stmt; using %}Body{% end %}.
	UsingStmt struct {
		Span
		Stmt  Stmt      // a ValueDecl of variables, AssignStmt, ShowStmt or ExprStmt
		Macro *FuncType // for using macro(...), else nil
		Type  Expr      // for using string and the like, else nil
		Body  *Block
	}
)
