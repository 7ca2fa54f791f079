package objectcheck

import (
	"fmt"
	"regexp/syntax"

	"github.com/getkin/kin-openapi/openapi3"

	"haplab/internal/base/plain"
)

const (
	// maxMatching bounds the work of matching patterns in one check, in instructions times bytes.
	maxMatching = 1_000_000_000
	// formWork is what it costs to try one form of a oneOf or the like.
	formWork = 200
	// patternSize is the extension under which a schema notes the instructions of its pattern.
	patternSize = "x-pattern-size"
)

// constrain adds a schema's required fields, pattern, bounds and choices. A field with a default need not be written.
func constrain(s *openapi3.Schema, node object) {
	for _, name := range plain.At[[]any](node, "required") {
		if name, ok := name.(string); ok && s.Properties[name] != nil && !hasDefault(plain.At[object](node, "properties", name)) {
			s.Required = append(s.Required, name)
		}
	}
	addBounds(s, node)
	addChoices(s, node)
}

// addBounds adds a schema's pattern and its bounds.
func addBounds(s *openapi3.Schema, node object) {
	// A pattern that Go cannot read is none that an API server has accepted.
	pattern := plain.At[string](node, "pattern")
	if tree, err := syntax.Parse(pattern, syntax.Perl); err == nil && pattern != "" {
		program, _ := syntax.Compile(tree.Simplify())
		s.Pattern, s.Extensions = pattern, object{patternSize: int64(len(program.Inst))}
	}
	s.Min, s.Max = number(node["minimum"]), number(node["maximum"])
	if s.Min != nil && node["exclusiveMinimum"] == true {
		s.WithExclusiveMin(true)
	}
	if s.Max != nil && node["exclusiveMaximum"] == true {
		s.WithExclusiveMax(true)
	}
	least := func(key string) uint64 { return uint64(max(plain.At[int64](node, key), 0)) }
	most := func(key string) *uint64 {
		if _, given := node[key].(int64); given {
			return new(least(key))
		}
		return nil
	}
	s.MinLength, s.MinItems, s.MinProps = least("minLength"), least("minItems"), least("minProperties")
	s.MaxLength, s.MaxItems, s.MaxProps = most("maxLength"), most("maxItems"), most("maxProperties")
}

// hasDefault does not count the zero values that an API server publishes as the defaults of its own required fields.
func hasDefault(node object) bool {
	value := node["default"]
	return value != nil && value != "" && value != int64(0)
}

func number(value any) *float64 {
	switch value := value.(type) {
	case int64:
		return new(float64(value))
	case float64:
		return &value
	}
	return nil
}

// matchingWork estimates what it costs to match the patterns and the forms of a schema against a value.
func matchingWork(rules *openapi3.SchemaRef, value any) (work int64) {
	if rules == nil {
		return 0
	}
	forms := members(rules.Value)
	if choices := choicesOf(rules.Value); choices != nil {
		forms = members(choices)
	}
	for _, form := range forms {
		if work += formWork + matchingWork(form, value); work > maxMatching {
			return work
		}
	}
	switch value := value.(type) {
	case string:
		work += plain.At[int64](rules.Value.Extensions, patternSize) * int64(len(value))
	case []any:
		for _, item := range value {
			if work += matchingWork(rules.Value.Items, item); work > maxMatching {
				break
			}
		}
	case object:
		for key, item := range value {
			if work += matchingWork(ruleOfField(rules.Value, key), item); work > maxMatching {
				break
			}
		}
	}
	return work
}

func ruleOfField(s *openapi3.Schema, name string) *openapi3.SchemaRef {
	if declared := s.Properties[name]; declared != nil {
		return declared
	}
	return s.AdditionalProperties.Schema
}

// violation ends a sentence about a value that breaks a constraint. It is empty for a fault of another sort.
func violation(fault *openapi3.SchemaError, value any) string {
	s := fault.Schema
	size := func(bound string, n uint64, unit string) string {
		return fmt.Sprintf("must have %s %d %s", bound, n, unit)
	}
	bound := func(relation string, n *float64) string {
		return fmt.Sprintf("is %v, but must be %s %v", value, relation, *n)
	}
	switch fault.SchemaField {
	case "required":
		return "is required"
	case "pattern":
		return fmt.Sprintf("is %.80q, which does not match the pattern %.200s", value, s.Pattern)
	case "minimum":
		return bound("at least", s.Min)
	case "maximum":
		return bound("at most", s.Max)
	case "exclusiveMinimum":
		return bound("more than", s.Min)
	case "exclusiveMaximum":
		return bound("less than", s.Max)
	case "minLength":
		return size("at least", s.MinLength, "characters")
	case "maxLength":
		return size("at most", *s.MaxLength, "characters")
	case "minItems":
		return size("at least", s.MinItems, "items")
	case "maxItems":
		return size("at most", *s.MaxItems, "items")
	case "minProperties":
		return size("at least", s.MinProps, "entries")
	case "maxProperties":
		return size("at most", *s.MaxProps, "entries")
	}
	return ""
}
