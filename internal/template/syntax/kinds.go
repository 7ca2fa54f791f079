package syntax

// The methods that sort the nodes into expressions and statements.

func (*BadExpr) expr()       {}
func (*Ident) expr()         {}
func (*Literal) expr()       {}
func (*CompositeLit) expr()  {}
func (*KeyValue) expr()      {}
func (*FuncLit) expr()       {}
func (*Lambda) expr()        {}
func (*Paren) expr()         {}
func (*Selector) expr()      {}
func (*Index) expr()         {}
func (*Wildcard) expr()      {}
func (*Slice) expr()         {}
func (*TypeAssert) expr()    {}
func (*Call) expr()          {}
func (*Pipe) expr()          {}
func (*Unary) expr()         {}
func (*Binary) expr()        {}
func (*DefaultExpr) expr()   {}
func (*RenderExpr) expr()    {}
func (*GoExpr) expr()        {}
func (*SliceType) expr()     {}
func (*ArrayType) expr()     {}
func (*MapType) expr()       {}
func (*StructType) expr()    {}
func (*InterfaceType) expr() {}
func (*FuncType) expr()      {}

func (*BadStmt) stmt()        {}
func (*Text) stmt()           {}
func (*ShowStmt) stmt()       {}
func (*ExprStmt) stmt()       {}
func (*AssignStmt) stmt()     {}
func (*IncDecStmt) stmt()     {}
func (*ValueDecl) stmt()      {}
func (*TypeDecl) stmt()       {}
func (*MacroDecl) stmt()      {}
func (*ImportDecl) stmt()     {}
func (*ExtendsDecl) stmt()    {}
func (*Block) stmt()          {}
func (*IfStmt) stmt()         {}
func (*ForStmt) stmt()        {}
func (*RangeStmt) stmt()      {}
func (*SwitchStmt) stmt()     {}
func (*TypeSwitchStmt) stmt() {}
func (*BranchStmt) stmt()     {}
func (*LabeledStmt) stmt()    {}
func (*ReturnStmt) stmt()     {}
func (*DeferStmt) stmt()      {}
func (*UsingStmt) stmt()      {}
