package watch

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Label is one requirement of a label selector.
type Label struct{ Key, Value string }

// ParseLabelSelector parses comma-separated key=value pairs. Of a repeated key the last value is kept.
//
// apimachinery's parser would add a seventh to the engine's download, and would accept the other
// operators, which HAPTIC refuses. A test holds this one to its syntax.
func ParseLabelSelector(text string) ([]Label, error) {
	const blanks = " \t\r\n"
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	var labels []Label
	position := map[string]int{}
	for pair := range strings.SplitSeq(text, ",") {
		pair = strings.Trim(pair, blanks)
		key, value, found := strings.Cut(pair, "=")
		key, value = strings.Trim(key, blanks), strings.Trim(strings.TrimPrefix(value, "="), blanks)
		switch {
		case pair == "":
			return nil, errors.New("a comma must stand between two key=value pairs")
		case !found || strings.HasSuffix(key, "!"):
			return nil, fmt.Errorf("%q is not key=value, and a watch supports no other operator: filter in the template instead", pair)
		case !isLabelKey(key):
			return nil, fmt.Errorf("%q is not a label key: an optional DNS prefix and /, then %s", key, nameRule)
		case value != "" && !isLabelName(value):
			return nil, fmt.Errorf("%q is not a label value: %s", value, nameRule)
		}
		if at, repeated := position[key]; repeated {
			labels[at].Value = value
			continue
		}
		position[key] = len(labels)
		labels = append(labels, Label{key, value})
	}
	return labels, nil
}

const nameRule = "at most 63 letters, digits, -, _ and ., with a letter or digit at both ends"

func isLabelKey(key string) bool {
	prefix, name, prefixed := strings.Cut(key, "/")
	if !prefixed {
		return isLabelName(key)
	}
	return isLabelName(name) && len(prefix) <= 253 && prefix == strings.ToLower(prefix) &&
		!slices.ContainsFunc(strings.Split(prefix, "."), func(part string) bool { return !isWord(part, "-") })
}

func isLabelName(name string) bool { return len(name) <= 63 && isWord(name, "-_.") }

// isWord reports whether text is ASCII letters and digits, with any of inner between them.
func isWord(text, inner string) bool {
	for i, c := range []byte(text) {
		alphanumeric := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
		if !alphanumeric && (i == 0 || i == len(text)-1 || strings.IndexByte(inner, c) < 0) {
			return false
		}
	}
	return text != ""
}

// FieldSelector passes the objects whose text at Path is Value.
type FieldSelector struct {
	Path  *Path
	Value string
}

// ParseFieldSelector parses path=value. It returns nil for a blank selector.
func ParseFieldSelector(text string) (*FieldSelector, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil //nolint:nilnil // no selector is a valid selector
	}
	left, value, found := strings.Cut(text, "=")
	if !found {
		return nil, errors.New("it must be path=value")
	}
	path, err := ParsePath(strings.TrimSpace(left))
	if err != nil {
		return nil, fmt.Errorf("the path before the first = does not parse: %w", err)
	}
	return &FieldSelector{path, strings.TrimSpace(value)}, nil
}
