package tmpl

import (
	"cmp"
	"fmt"
	"slices"
	"text/template/parse"
)

// rewriter adds probes to a parsed template:
//   - every list of nodes starts with a mark that spends a step for each node in it;
//   - every call of a template stands between marks that spend and return depth;
//   - every argument and every result that is not a literal passes through the weigh function.
type rewriter struct {
	template *Template
	refused  *Error
	// rebound is true where dot is no longer the row.
	rebound bool
}

// instrument rewrites t in place and records what it uses. It reports the first refused function.
func instrument(t *Template) *Error {
	w := rewriter{template: t}
	for _, named := range t.program.Templates() {
		if named.Tree != nil {
			w.rebound = named.Name() != rootName
			w.list(named.Root, 1)
		}
	}
	byOffset := func(a, b Use) int { return cmp.Compare(a.Offset, b.Offset) }
	slices.SortFunc(t.Variables, byOffset)
	slices.SortFunc(t.Volatile, byOffset)
	return w.refused
}

func (w *rewriter) list(list *parse.ListNode, depth int) {
	if list == nil {
		return
	}
	nodes := []parse.Node{mark(&stepMark, len(list.Nodes)+1)}
	for _, node := range list.Nodes {
		switch n := node.(type) {
		case *parse.ActionNode:
			w.pipe(n.Pipe)
		case *parse.IfNode:
			w.branch(&n.BranchNode, depth, w.rebound)
		case *parse.RangeNode:
			w.branch(&n.BranchNode, depth, true)
		case *parse.WithNode:
			w.branch(&n.BranchNode, depth, true)
		case *parse.TemplateNode:
			w.pipe(n.Pipe)
			nodes = append(nodes, mark(&enterMark, depth), n, mark(&leaveMark, depth))
			continue
		}
		nodes = append(nodes, node)
	}
	list.Nodes = nodes
}

func (w *rewriter) branch(n *parse.BranchNode, depth int, rebound bool) {
	w.pipe(n.Pipe)
	w.list(n.ElseList, depth+1)
	outer := w.rebound
	w.rebound = rebound
	w.list(n.List, depth+1)
	w.rebound = outer
}

func (w *rewriter) pipe(pipe *parse.PipeNode) {
	if pipe == nil {
		return
	}
	var commands []*parse.CommandNode
	for _, command := range pipe.Cmds {
		w.noteIndex(command.Args)
		for i, argument := range command.Args {
			if literal := w.operand(argument); i > 0 && !literal {
				command.Args[i] = weighed(argument)
			}
		}
		commands = append(commands, command, commandOf(parse.NewIdentifier(weighName).SetPos(command.Pos)))
	}
	pipe.Cmds = commands
}

// operand rewrites what is inside an operand, and reports whether it is a literal that needs no weighing.
func (w *rewriter) operand(node parse.Node) (literal bool) {
	switch n := node.(type) {
	case *parse.BoolNode, *parse.NumberNode, *parse.NilNode:
		return true
	case *parse.StringNode:
		return len(n.Text) <= longestFreeLiteral
	case *parse.PipeNode:
		w.pipe(n)
	case *parse.ChainNode:
		w.operand(n.Node)
	case *parse.FieldNode:
		if !w.rebound {
			w.noteVariable(n.Ident[0], n)
		}
	case *parse.VariableNode:
		if len(n.Ident) > 1 && n.Ident[0] == "$" {
			w.noteVariable(n.Ident[1], n)
		}
	case *parse.IdentifierNode:
		w.noteFunction(n)
	}
	return false
}

const longestFreeLiteral = 256

// noteIndex records the variable of `index . "name"`.
func (w *rewriter) noteIndex(words []parse.Node) {
	if len(words) != 3 || w.rebound || words[1].Type() != parse.NodeDot {
		return
	}
	function, _ := words[0].(*parse.IdentifierNode)
	if key, ok := words[2].(*parse.StringNode); ok && function != nil && function.Ident == "index" {
		w.noteVariable(key.Text, key)
	}
}

func (w *rewriter) noteVariable(name string, at parse.Node) {
	w.template.Variables = append(w.template.Variables, Use{name, int(at.Position())})
}

func (w *rewriter) noteFunction(n *parse.IdentifierNode) {
	if slices.Contains(volatile, n.Ident) {
		w.template.Volatile = append(w.template.Volatile, Use{n.Ident, int(n.Pos)})
	}
	if reads, ok := refused[n.Ident]; ok && (w.refused == nil || int(n.Pos) < w.refused.Offset) {
		message := fmt.Sprintf("function %q is refused: it reads %s. Pass the value in the row instead", n.Ident, reads)
		w.refused = &Error{Cause: Refused, Offset: int(n.Pos), Message: message}
	}
}

// weighed returns the operand `(node | weigh)`.
func weighed(node parse.Node) parse.Node {
	weigh := parse.NewIdentifier(weighName).SetPos(node.Position())
	commands := []*parse.CommandNode{commandOf(node), commandOf(weigh)}
	return &parse.PipeNode{NodeType: parse.NodePipe, Pos: node.Position(), Cmds: commands}
}

func commandOf(node parse.Node) *parse.CommandNode {
	return &parse.CommandNode{NodeType: parse.NodeCommand, Pos: node.Position(), Args: []parse.Node{node}}
}

// A mark is text that the meter recognises by its address, so no template can forge one. Its length is its amount.
// Writing it costs far less than calling a function would.
type markBytes [1 << 16]byte

var stepMark, enterMark, leaveMark markBytes

func mark(kind *markBytes, amount int) parse.Node {
	return &parse.TextNode{NodeType: parse.NodeText, Text: kind[:min(amount, len(kind))]}
}
