package tmpl

import (
	"cmp"
	"fmt"
	"slices"
	"text/template/parse"

	"haplab/internal/input/gotemplate"
)

// Use is a name at its offset in a template's text.
type Use struct {
	Name   string
	Offset int
}

func inOrder(list []Use) []Use {
	slices.SortFunc(list, func(a, b Use) int { return cmp.Compare(a.Offset, b.Offset) })
	return list
}

// uses collects what a template names.
type uses struct {
	variables, volatile []Use
	// refused is the first function that no template may name.
	refused *gotemplate.Error
}

func (u *uses) inspect(tree *parse.Tree) { u.walk(tree.Root, tree.Name == rootName) }

// walk visits a node. atRow is true while dot is the row.
func (u *uses) walk(node parse.Node, atRow bool) {
	switch n := node.(type) {
	case *parse.ListNode:
		for _, item := range n.Nodes {
			u.walk(item, atRow)
		}
	case *parse.ActionNode:
		u.walk(n.Pipe, atRow)
	case *parse.IfNode:
		u.branch(&n.BranchNode, atRow, atRow)
	case *parse.RangeNode:
		u.branch(&n.BranchNode, atRow, false)
	case *parse.WithNode:
		u.branch(&n.BranchNode, atRow, false)
	case *parse.TemplateNode:
		if n.Pipe != nil {
			u.walk(n.Pipe, atRow)
		}
	case *parse.PipeNode:
		for _, command := range n.Cmds {
			if atRow {
				u.noteIndex(command.Args)
			}
			for _, word := range command.Args {
				u.walk(word, atRow)
			}
		}
	case *parse.ChainNode:
		u.walk(n.Node, atRow)
	case *parse.FieldNode:
		if atRow {
			u.noteVariable(n.Ident[0], n)
		}
	case *parse.VariableNode:
		if len(n.Ident) > 1 && n.Ident[0] == "$" {
			u.noteVariable(n.Ident[1], n)
		}
	case *parse.IdentifierNode:
		u.noteFunction(n)
	}
}

func (u *uses) branch(n *parse.BranchNode, atRow, bodyAtRow bool) {
	u.walk(n.Pipe, atRow)
	u.walk(n.List, bodyAtRow)
	if n.ElseList != nil {
		u.walk(n.ElseList, atRow)
	}
}

// noteIndex records the variable of `index . "name"`.
func (u *uses) noteIndex(words []parse.Node) {
	if len(words) != 3 || words[1].Type() != parse.NodeDot {
		return
	}
	function, _ := words[0].(*parse.IdentifierNode)
	if key, ok := words[2].(*parse.StringNode); ok && function != nil && function.Ident == "index" {
		u.noteVariable(key.Text, key)
	}
}

func (u *uses) noteVariable(name string, at parse.Node) {
	u.variables = append(u.variables, Use{name, int(at.Position())})
}

func (u *uses) noteFunction(n *parse.IdentifierNode) {
	if slices.Contains(volatile, n.Ident) {
		u.volatile = append(u.volatile, Use{n.Ident, int(n.Pos)})
	}
	if reads, ok := refused[n.Ident]; ok && (u.refused == nil || int(n.Pos) < u.refused.Offset) {
		message := fmt.Sprintf("function %q is refused: it reads %s. Pass the value in the row instead", n.Ident, reads)
		u.refused = &gotemplate.Error{Cause: gotemplate.Refused, Offset: int(n.Pos), Message: message}
	}
}
