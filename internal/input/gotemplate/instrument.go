package gotemplate

import (
	"slices"
	"text/template/parse"
)

// rewriter adds probes to a parsed template:
//   - every list of nodes starts with a mark that spends a step for each node in it;
//   - every call of a template stands between marks that spend and return depth;
//   - every argument and every result that is not a literal passes through the weigh function. In a lazy dialect
//     the functions weigh for themselves, which leaves what is printed, and the operands of built-ins and methods.
type rewriter struct {
	dialect *Dialect
	deepest int
	// steps is what the methods named in the current list cost.
	steps int
}

// instrument rewrites tree in place, and returns how deep its blocks go.
func instrument(tree *parse.Tree, dialect *Dialect) int {
	w := rewriter{dialect: dialect}
	w.list(tree.Root, 1)
	return w.deepest
}

func (w *rewriter) list(list *parse.ListNode, depth int) {
	if list == nil {
		return
	}
	w.deepest = max(w.deepest, depth)
	outer := w.steps
	w.steps = len(list.Nodes) + 1
	nodes := []parse.Node{nil}
	for _, node := range list.Nodes {
		switch n := node.(type) {
		case *parse.ActionNode:
			w.pipe(n.Pipe)
			if w.dialect.Lazy && len(n.Pipe.Decl) == 0 {
				n.Pipe.Cmds = append(n.Pipe.Cmds, probe(weighName, n.Pos))
			}
		case *parse.IfNode:
			w.branch(&n.BranchNode, depth)
		case *parse.RangeNode:
			w.branch(&n.BranchNode, depth)
			if w.dialect.Lazy {
				n.Pipe.Cmds = append(n.Pipe.Cmds, probe(glanceName, n.Pos))
			}
		case *parse.WithNode:
			w.branch(&n.BranchNode, depth)
		case *parse.TemplateNode:
			w.pipe(n.Pipe)
			nodes = append(nodes, mark(&enterMark, depth), n, mark(&leaveMark, depth))
			continue
		}
		nodes = append(nodes, node)
	}
	nodes[0] = mark(&stepMark, w.steps)
	list.Nodes, w.steps = nodes, outer
}

func (w *rewriter) branch(n *parse.BranchNode, depth int) {
	w.pipe(n.Pipe)
	w.list(n.ElseList, depth+1)
	w.list(n.List, depth+1)
}

func (w *rewriter) pipe(pipe *parse.PipeNode) {
	if pipe == nil {
		return
	}
	var commands []*parse.CommandNode
	for position, command := range pipe.Cmds {
		first, result := w.weighs(command, position > 0)
		if w.dialect.Lazy && position > 0 && first <= len(command.Args) {
			commands = append(commands, probe(weighName, command.Pos))
		}
		for i, argument := range command.Args {
			if literal := w.operand(argument); i >= first && !literal {
				command.Args[i] = weighed(argument)
			}
		}
		commands = append(commands, command)
		if result {
			commands = append(commands, probe(weighName, command.Pos))
		}
	}
	pipe.Cmds = commands
}

// comparisonBuiltins are the built-in functions that read whole operands and cannot be replaced.
var comparisonBuiltins = []string{"eq", "ne", "lt", "le", "gt", "ge"}

// weighs says from which of a command's words on the operands are weighed, and whether its result is.
func (w *rewriter) weighs(command *parse.CommandNode, piped bool) (first int, result bool) {
	none := len(command.Args) + 1
	function, named := command.Args[0].(*parse.IdentifierNode)
	switch {
	case !w.dialect.Lazy:
		return 1, true
	case !named:
		// Only a method takes arguments.
		return 1, piped || len(command.Args) > 1 || w.methodSteps(command.Args[0]) > 0
	case function.Ident == "index":
		return 2, false
	case slices.Contains(comparisonBuiltins, function.Ident):
		return 1, false
	}
	return none, false
}

// methodSteps returns what the slow methods in a chain of fields cost.
func (w *rewriter) methodSteps(node parse.Node) (steps int) {
	var names []string
	switch n := node.(type) {
	case *parse.FieldNode:
		names = n.Ident
	case *parse.VariableNode:
		names = n.Ident
	case *parse.ChainNode:
		names = n.Field
	}
	for _, name := range names {
		steps += w.dialect.Methods[name]
	}
	return steps
}

// operand rewrites what is inside an operand, and reports whether it is a literal that needs no weighing.
func (w *rewriter) operand(node parse.Node) (literal bool) {
	w.steps += w.methodSteps(node)
	switch n := node.(type) {
	case *parse.BoolNode, *parse.NumberNode, *parse.NilNode:
		return true
	case *parse.StringNode:
		return len(n.Text) <= longestFreeLiteral
	case *parse.PipeNode:
		w.pipe(n)
	case *parse.ChainNode:
		w.operand(n.Node)
	}
	return false
}

const longestFreeLiteral = 256

func probe(name string, at parse.Pos) *parse.CommandNode {
	return commandOf(parse.NewIdentifier(name).SetPos(at))
}

// weighed returns the operand `(node | weigh)`.
func weighed(node parse.Node) parse.Node {
	commands := []*parse.CommandNode{commandOf(node), probe(weighName, node.Position())}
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
