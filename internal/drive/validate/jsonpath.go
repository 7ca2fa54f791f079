package validate

import (
	"fmt"
	"maps"
	"strconv"

	"k8s.io/client-go/util/jsonpath"

	"haplab/internal/cluster/watch"
	"haplab/internal/input/config"
)

// longestExpression bounds the recursion of the parser, which goes one call deeper for each step.
const longestExpression = 1000

func (t *trial) jsonPath(a config.Assertion) string {
	context := map[string]any{}
	maps.Copy(context, t.input.ExtraContext)
	maps.Copy(context, t.Program.Context(t.input))
	got, problem := firstResult(a.JSONPath.Value, context)
	if want := a.Expected.Value; problem == "" && want != "" && got != want {
		return fmt.Sprintf("jsonpath %#q: expected %q, got %q", a.JSONPath.Value, want, preview(got))
	}
	return problem
}

func firstResult(expression string, data map[string]any) (text, problem string) {
	if len(expression) > longestExpression {
		return "", fmt.Sprintf("jsonpath is over the limit of %d characters", longestExpression)
	}
	parsed, err := jsonpath.Parse("assertion", expression)
	if err != nil {
		return "", fmt.Sprintf("invalid jsonpath %#q: %v", expression, err)
	}
	first, found := watch.First(firstTurn(parsed.Root), data)
	if !found {
		return "", fmt.Sprintf("jsonpath %#q has no result", expression)
	}
	// Every number of extraContext is a float, and a million must read as a template writes it.
	if number, isFloat := first.(float64); isFloat {
		return strconv.FormatFloat(number, 'f', -1, 64), ""
	}
	return fmt.Sprint(first), ""
}

// firstTurn rewrites a template with {range} to the one path that gives its first result:
// {range .a[*]}{.b}{end} to {.a[*].b}.
func firstTurn(template *jsonpath.ListNode) *jsonpath.ListNode {
	path := &jsonpath.ListNode{NodeType: jsonpath.NodeList}
	for i, node := range template.Nodes {
		steps, isRange := rangeOf(node)
		switch {
		case isRange:
			path.Nodes = append(path.Nodes, steps...)
		case i == 0:
			return &jsonpath.ListNode{Nodes: template.Nodes[:firstRange(template)]}
		default:
			path.Nodes = append(path.Nodes, node)
			return &jsonpath.ListNode{Nodes: []jsonpath.Node{path}}
		}
	}
	return template
}

func firstRange(template *jsonpath.ListNode) int {
	for i, node := range template.Nodes {
		if _, isRange := rangeOf(node); isRange {
			return i
		}
	}
	return len(template.Nodes)
}

// rangeOf gives the path of a {range} action.
func rangeOf(node jsonpath.Node) ([]jsonpath.Node, bool) {
	if action, isAction := node.(*jsonpath.ListNode); isAction && len(action.Nodes) > 0 {
		if word, isWord := action.Nodes[0].(*jsonpath.IdentifierNode); isWord && word.Name == "range" {
			return action.Nodes[1:], true
		}
	}
	return nil, false
}
