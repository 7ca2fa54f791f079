package watch

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/client-go/third_party/forked/golang/template"
	"k8s.io/client-go/util/jsonpath"
)

const (
	// maxPathBytes bounds the recursion of the parser, which goes one call deeper for each step.
	maxPathBytes = 512
	// maxPathValues bounds what one step may find. Unions and recursive descent multiply it.
	maxPathValues = 100_000
)

// Path is a path of indexBy or fieldSelector: kubectl's JSONPath without the braces.
//
// It is parsed by client-go, as HAPTIC's are, and evaluated here. client-go visits a mapping in
// random order and without a bound, while a playground must give the same answer every time.
type Path struct {
	// Text is the path as written.
	Text string
	root *jsonpath.ListNode
	// steps is the path as far as it is made of keys and subscripts.
	steps []step
	// plain says that the whole path is keys.
	plain bool
}

// step goes to the value of a key, or into a list.
type step struct {
	key  string
	list bool
}

// ParsePath parses a path.
func ParsePath(text string) (*Path, error) {
	switch {
	case strings.TrimSpace(text) == "":
		return nil, errors.New("it is empty")
	case len(text) > maxPathBytes:
		return nil, fmt.Errorf("it is longer than %d bytes", maxPathBytes)
	}
	parsed, err := jsonpath.Parse("", "{."+strings.TrimPrefix(text, ".")+"}")
	if err != nil {
		return nil, err
	}
	p := &Path{Text: text, root: parsed.Root, plain: len(parsed.Root.Nodes) == 1}
	action, _ := parsed.Root.Nodes[0].(*jsonpath.ListNode)
	for _, node := range action.Nodes {
		switch node := node.(type) {
		case *jsonpath.FieldNode:
			p.steps = append(p.steps, step{key: node.Value})
		case *jsonpath.ArrayNode, *jsonpath.FilterNode:
			p.steps, p.plain = append(p.steps, step{list: true}), false
		default:
			p.plain = false
			return p, nil
		}
	}
	return p, nil
}

// Keys returns the keys of a path that has nothing else, and otherwise nil.
func (p *Path) Keys() []string {
	if !p.plain {
		return nil
	}
	return keysOf(p.steps)
}

func keysOf(steps []step) []string {
	var keys []string
	for _, s := range steps {
		if !s.list {
			keys = append(keys, s.key)
		}
	}
	return keys
}

// Eval returns the text of the first value that the path finds.
func (p *Path) Eval(object map[string]any) (text string, found bool) {
	if p.plain {
		var value any = object
		for _, s := range p.steps {
			mapping, _ := value.(map[string]any)
			if value, found = mapping[s.key]; !found {
				return "", false
			}
		}
		return Text(value), true
	}
	value, found := First(p.root, object)
	return Text(value), found
}

// First returns the first value that a parsed JSONPath template finds, visiting mappings in the order of their keys.
// It finds nothing if any of the template's actions fails.
func First(template *jsonpath.ListNode, object map[string]any) (value any, found bool) {
	var first []any
	for i, node := range template.Nodes {
		values, ok := eval([]any{object}, node)
		if !ok {
			return nil, false
		}
		if i == 0 {
			first = values
		}
	}
	if len(first) == 0 {
		return nil, false
	}
	return first[0], true
}

// Text gives the form in which a field's value is indexed and compared.
func Text(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case int64:
		return strconv.FormatInt(value, 10)
	case float64:
		return strconv.FormatFloat(value, 'f', 6, 64)
	}
	return fmt.Sprint(value)
}

// eval applies a node to each input. Where client-go fails, ok is false and the whole path is missing.
func eval(input []any, node jsonpath.Node) (output []any, ok bool) {
	switch node := node.(type) {
	case *jsonpath.ListNode:
		for _, next := range node.Nodes {
			if input, ok = eval(input, next); !ok {
				return input, false
			}
		}
		return input, true
	case *jsonpath.UnionNode:
		for _, member := range node.Nodes {
			values, ok := eval(input, member)
			if output = append(output, values...); !ok || len(output) > maxPathValues {
				return input, false
			}
		}
		return output, true
	case *jsonpath.TextNode:
		return []any{node.Text}, true
	case *jsonpath.IdentifierNode:
		return input, false
	}
	for _, value := range input {
		if array, isArray := node.(*jsonpath.ArrayNode); isArray && value != nil {
			var empty bool
			// An empty range ends the whole step in client-go, also for the lists that follow.
			if output, empty, ok = appendRange(output, value, array); ok && empty {
				break
			}
		} else {
			output, ok = appendStep(output, value, node)
		}
		if !ok || len(output) > maxPathValues {
			return input, false
		}
	}
	return output, node.Type() != jsonpath.NodeField || len(output) > 0 || len(input) == 0
}

func appendStep(output []any, value any, node jsonpath.Node) ([]any, bool) {
	switch node := node.(type) {
	case *jsonpath.FieldNode:
		mapping, _ := value.(map[string]any)
		if found, has := mapping[node.Value]; has {
			output = append(output, found)
		}
	case *jsonpath.WildcardNode:
		output = append(output, children(value)...)
	case *jsonpath.RecursiveNode:
		output = appendContainers(output, value)
	case *jsonpath.FilterNode:
		return appendMatches(output, value, node)
	case *jsonpath.IntNode:
		output = append(output, int64(node.Value))
	case *jsonpath.FloatNode:
		output = append(output, node.Value)
	case *jsonpath.BoolNode:
		output = append(output, node.Value)
	}
	return output, true
}

func children(value any) []any {
	mapping, _ := value.(map[string]any)
	list, _ := value.([]any)
	for _, key := range slices.Sorted(maps.Keys(mapping)) {
		list = append(list, mapping[key])
	}
	return list
}

func appendContainers(output []any, value any) []any {
	inner := children(value)
	if len(inner) > 0 {
		output = append(output, value)
	}
	for _, child := range inner {
		output = appendContainers(output, child)
	}
	return output
}

func appendRange(output []any, value any, node *jsonpath.ArrayNode) (_ []any, empty, ok bool) {
	list, isList := value.([]any)
	if !isList {
		return nil, false, false
	}
	from, to, stride := node.Params[0], node.Params[1], node.Params[2]
	if from.Value < 0 {
		from.Value += len(list)
	}
	if !to.Known {
		to.Value = len(list)
	}
	if to.Value < 0 || to.Value == 0 && to.Derived {
		to.Value += len(list)
	}
	if from.Value == to.Value {
		return output, true, true
	}
	if from.Value < 0 || from.Value > to.Value || to.Value > len(list) || stride.Known && stride.Value <= 0 {
		return nil, false, false
	}
	for i := from.Value; i < to.Value; i += min(max(stride.Value, 1), len(list)) {
		output = append(output, list[i])
	}
	return output, false, true
}

func appendMatches(output []any, value any, filter *jsonpath.FilterNode) ([]any, bool) {
	list, isList := value.([]any)
	for _, element := range list {
		match, ok := matches(element, filter)
		if !ok {
			return nil, false
		}
		if match {
			output = append(output, element)
		}
	}
	return output, isList
}

func matches(element any, filter *jsonpath.FilterNode) (match, ok bool) {
	left, ok := eval([]any{element}, filter.Left)
	if filter.Operator == "exists" {
		return len(left) > 0, true
	}
	if !ok || len(left) != 1 {
		return false, ok && len(left) == 0
	}
	right, ok := eval([]any{element}, filter.Right)
	if !ok || len(right) != 1 {
		return false, ok && len(right) == 0
	}
	var err error
	switch filter.Operator {
	case "==":
		match, err = template.Equal(left[0], right[0])
	case "!=":
		match, err = template.NotEqual(left[0], right[0])
	case "<":
		match, err = template.Less(left[0], right[0])
	case "<=":
		match, err = template.LessEqual(left[0], right[0])
	case ">":
		match, err = template.Greater(left[0], right[0])
	case ">=":
		match, err = template.GreaterEqual(left[0], right[0])
	default:
		return false, false
	}
	return match, err == nil
}
