package syntax

// Token is a kind of lexical token. In the tree, tokens name operators and the kinds of literals and declarations.
type Token uint8

// The tokens.
const (
	Illegal Token = iota
	EOF
	TagEnd // the closer of the current tag

	Name
	Int
	Float
	Rune
	String

	Add    // +
	Sub    // -
	Mul    // *
	Quo    // /
	Rem    // %
	BitAnd // &
	BitOr  // |, which is the pipe in an expression and "or" only in |=
	Xor    // ^
	Shl    // <<
	Shr    // >>
	AndNot // &^

	LogicalAnd // &&
	LogicalOr  // ||
	LogicalNot // !
	Eql        // ==
	Neq        // !=
	Lss        // <
	Leq        // <=
	Gtr        // >
	Geq        // >=

	NotContains // not contains

	Assign   // =
	Define   // :=
	OpAssign // += and the like
	Inc      // ++
	Dec      // --

	Arrow     // =>
	ChanArrow // <-
	Ellipsis  // ...
	LParen    // (
	RParen    // )
	LBracket  // [
	RBracket  // ]
	LBrace    // {
	RBrace    // }
	Comma     // ,
	Dot       // .
	Semicolon // ;
	Colon     // :

	// The keywords, from And to Var.

	And
	Break
	Case
	Chan
	Const
	Contains
	Continue
	Default
	Defer
	Else
	End
	Extends
	Fallthrough
	For
	Func
	Go
	Goto
	If
	Import
	In
	InheritContext
	Interface
	Macro
	Map
	Not
	Or
	Package
	Range
	Raw
	Render
	RenderGlob
	Return
	Select
	Show
	Struct
	Switch
	Type
	Using
	Var
)

var tokenText = [...]string{
	Illegal: "illegal token", EOF: "end of template", TagEnd: "end of tag",
	Name: "name", Int: "integer", Float: "number", Rune: "rune", String: "string",
	Add: "+", Sub: "-", Mul: "*", Quo: "/", Rem: "%", BitAnd: "&", BitOr: "|", Xor: "^", Shl: "<<", Shr: ">>", AndNot: "&^",
	LogicalAnd: "&&", LogicalOr: "||", LogicalNot: "!",
	Eql: "==", Neq: "!=", Lss: "<", Leq: "<=", Gtr: ">", Geq: ">=", NotContains: "not contains",
	Assign: "=", Define: ":=", OpAssign: "op=", Inc: "++", Dec: "--",
	Arrow: "=>", ChanArrow: "<-", Ellipsis: "...",
	LParen: "(", RParen: ")", LBracket: "[", RBracket: "]", LBrace: "{", RBrace: "}",
	Comma: ",", Dot: ".", Semicolon: ";", Colon: ":",
	And: "and", Break: "break", Case: "case", Chan: "chan", Const: "const", Contains: "contains", Continue: "continue",
	Default: "default", Defer: "defer", Else: "else", End: "end", Extends: "extends", Fallthrough: "fallthrough",
	For: "for", Func: "func", Go: "go", Goto: "goto", If: "if", Import: "import", In: "in",
	InheritContext: "inherit_context", Interface: "interface", Macro: "macro", Map: "map", Not: "not", Or: "or",
	Package: "package", Range: "range", Raw: "raw", Render: "render", RenderGlob: "render_glob", Return: "return",
	Select: "select", Show: "show", Struct: "struct", Switch: "switch", Type: "type", Using: "using", Var: "var",
}

// String gives an operator or keyword as it is written, and a description of any other token.
func (t Token) String() string { return tokenText[t] }

func (t Token) isKeyword() bool { return t >= And }

// Precedence gives the level of a binary operator, from 1 (or) to 5 (multiplication), and 0 for any other token.
func (t Token) Precedence() int {
	switch t {
	case LogicalOr, Or:
		return 1
	case LogicalAnd, And:
		return 2
	case Eql, Neq, Lss, Leq, Gtr, Geq, Contains, NotContains:
		return 3
	case Add, Sub, Xor:
		return 4
	case Mul, Quo, Rem, Shl, Shr, BitAnd, AndNot:
		return 5
	}
	return 0
}

// Keywords lists the reserved words in alphabetical order.
func Keywords() []string { return append([]string(nil), tokenText[And:]...) }

// IsKeyword reports whether word is reserved, and so cannot be a name or follow a dot.
func IsKeyword(word string) bool { return lookup(word) != Name }

// lookup gives the keyword that word spells, or Name.
func lookup(word string) Token {
	low, high := And, Var+1
	for low < high {
		middle := low + (high-low)/2
		switch text := tokenText[middle]; {
		case text == word:
			return middle
		case text < word:
			low = middle + 1
		default:
			high = middle
		}
	}
	return Name
}
