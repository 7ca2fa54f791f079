package config

import (
	"maps"
	"strconv"
	"strings"

	"haplab/internal/input/yaml"
)

// contextOf returns a mapping as it is after a trip through JSON, with every number a float64. It is never nil.
func contextOf(n *yaml.Node) map[string]any {
	context := make(map[string]any, len(n.Entries()))
	for _, pair := range n.Entries() {
		context[pair.Key.Text] = contextValue(pair.Value)
	}
	return context
}

func contextValue(n *yaml.Node) any {
	switch n.Kind {
	case yaml.Map:
		return contextOf(n)
	case yaml.List:
		items := make([]any, len(n.Items))
		for i, item := range n.Items {
			items[i] = contextValue(item)
		}
		return items
	case yaml.Int:
		whole, _ := n.Plain().(int64)
		return float64(whole)
	default:
		return n.Plain()
	}
}

// changedNumber gives the text of a decimal number that loses digits as a float64, such as the version 3.10, and "" for
// any other value.
func changedNumber(n *yaml.Node) string {
	if !n.Is(yaml.Int) && !n.Is(yaml.Float) || strings.Trim(n.Text, "-.0123456789") != "" {
		return ""
	}
	// The reader warns of a leading zero, and a fraction below one is no version.
	if digits := strings.TrimPrefix(n.Text, "-"); digits[0] == '0' || digits[0] == '.' {
		return ""
	}
	number, _ := contextValue(n).(float64)
	if read := strconv.FormatFloat(number, 'f', -1, 64); read != n.Text {
		return read
	}
	return ""
}

const replaceMarker = "__replace__"

// MergeContexts lays one test context over another, at every depth, and changes neither. A nested mapping that holds
// `__replace__: true` replaces what is beneath it instead, and loses that marker.
func MergeContexts(under, over map[string]any) map[string]any {
	merged := make(map[string]any, len(under)+len(over))
	maps.Copy(merged, under)
	for key, value := range over {
		if nested, ok := value.(map[string]any); ok {
			beneath, _ := under[key].(map[string]any)
			replaces := nested[replaceMarker] == true
			if replaces {
				beneath = nil
			}
			if nested = MergeContexts(beneath, nested); replaces {
				delete(nested, replaceMarker)
			}
			value = nested
		}
		merged[key] = value
	}
	return merged
}
