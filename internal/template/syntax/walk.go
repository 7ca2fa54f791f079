package syntax

// Inspect calls visit for node and, unless that returns false, for all below it in source order.
func Inspect(node Node, visit func(Node) bool) {
	if visit(node) {
		Children(node, func(child Node) { Inspect(child, visit) })
	}
}

// Unparen gives x without the parentheses around it.
func Unparen(x Expr) Expr {
	for {
		paren, ok := x.(*Paren)
		if !ok {
			return x
		}
		x = paren.X
	}
}

// Children calls visit for each direct child of node, in source order.
func Children(node Node, visit func(Node)) {
	switch n := node.(type) {
	case Expr:
		exprChildren(n, visit)
	case Stmt:
		stmtChildren(n, visit)
	case *File:
		each(visit, n.Stmts...)
	case *Field:
		each(visit, n.Names...)
		visit(n.Type)
		each(visit, n.Tag)
	case *ValueSpec:
		each(visit, n.Names...)
		each(visit, n.Type)
		each(visit, n.Values...)
	case *IfClause:
		each[Node](visit, n.Init, n.Cond, n.Body)
	case *CaseClause:
		each(visit, n.List...)
		visit(n.Body)
	}
}

// each visits the nodes that are not nil.
func each[N interface {
	Node
	comparable
}](visit func(Node), nodes ...N) {
	var none N
	for _, n := range nodes {
		if n != none {
			visit(n)
		}
	}
}

func exprChildren(x Expr, visit func(Node)) {
	switch n := x.(type) {
	case *CompositeLit:
		each(visit, n.Type)
		each(visit, n.Elems...)
	case *KeyValue:
		each(visit, n.Key, n.Value)
	case *FuncLit:
		each[Node](visit, n.Type, n.Body)
	case *Lambda:
		each[Node](visit, n.Param, n.Body)
	case *Paren:
		visit(n.X)
	case *Selector:
		each[Node](visit, n.X, n.Sel)
	case *Index:
		each(visit, n.X, n.Index)
	case *Wildcard:
		visit(n.X)
	case *Slice:
		each(visit, n.X, n.Low, n.High, n.Max)
	case *TypeAssert:
		each(visit, n.X, n.Type)
	case *Call:
		visit(n.Fun)
		each(visit, n.Args...)
	case *Pipe:
		each[Node](visit, n.X, n.Call)
	case *Unary:
		visit(n.X)
	case *Binary:
		each(visit, n.X, n.Y)
	case *DefaultExpr:
		each(visit, n.X, n.Y)
	case *RenderExpr:
		visit(n.Path)
	case *GoExpr:
		visit(n.X)
	case *SliceType:
		visit(n.Elem)
	case *ArrayType:
		each(visit, n.Len, n.Elem)
	case *MapType:
		each(visit, n.Key, n.Value)
	case *StructType:
		each(visit, n.Fields...)
	case *FuncType:
		each(visit, n.Params...)
		each(visit, n.Results...)
	}
}

func stmtChildren(s Stmt, visit func(Node)) {
	switch n := s.(type) {
	case *ShowStmt:
		each(visit, n.Exprs...)
	case *ExprStmt:
		visit(n.X)
	case *AssignStmt:
		each(visit, n.Lhs...)
		each(visit, n.Rhs...)
	case *IncDecStmt:
		visit(n.X)
	case *ValueDecl:
		each(visit, n.Specs...)
	case *TypeDecl:
		each[Node](visit, n.Name, n.Type)
	case *MacroDecl:
		each[Node](visit, n.Name, n.Type, n.Body)
	case *ImportDecl:
		each(visit, n.Name)
		visit(n.Path)
		each(visit, n.For...)
	case *ExtendsDecl:
		visit(n.Path)
	case *Block:
		each(visit, n.Stmts...)
	case *IfStmt:
		each(visit, n.Clauses...)
		each(visit, n.Else)
	case *ForStmt:
		each[Node](visit, n.Init, n.Cond, n.Post, n.Body)
	case *RangeStmt:
		each(visit, n.Key, n.Value, n.X)
		each(visit, n.Body, n.Else)
	case *SwitchStmt:
		each[Node](visit, n.Init, n.Tag)
		each(visit, n.Cases...)
	case *TypeSwitchStmt:
		each(visit, n.Init)
		each(visit, n.Name)
		visit(n.X)
		each(visit, n.Cases...)
	case *BranchStmt:
		each(visit, n.Label)
	case *LabeledStmt:
		each[Node](visit, n.Label, n.Stmt)
	case *ReturnStmt:
		each(visit, n.Results...)
	case *DeferStmt:
		visit(n.Call)
	case *UsingStmt:
		visit(n.Stmt)
		each(visit, n.Macro)
		each[Node](visit, n.Type, n.Body)
	}
}
