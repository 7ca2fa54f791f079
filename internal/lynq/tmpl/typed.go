package tmpl

import (
	"math"
	"strconv"
	"strings"
)

// A template can only print text, so int, float and bool print a prefix that says which type is meant.
const (
	typePrefix  = "__LYNQ_TYPE_"
	intPrefix   = typePrefix + "INT__"
	floatPrefix = typePrefix + "FLOAT__"
	boolPrefix  = typePrefix + "BOOL__"
)

// Typed returns the value that rendered text stands for: a number or boolean if it is just a prefix and a valid
// value, and otherwise the text.
func Typed(text string) any {
	if rest, ok := strings.CutPrefix(text, intPrefix); ok {
		if number, err := strconv.ParseInt(rest, 10, 64); err == nil {
			return number
		}
	}
	if rest, ok := strings.CutPrefix(text, floatPrefix); ok {
		if number, err := strconv.ParseFloat(rest, 64); err == nil && !math.IsNaN(number) && !math.IsInf(number, 0) {
			return number
		}
	}
	if rest, ok := strings.CutPrefix(text, boolPrefix); ok && (rest == "true" || rest == "false") {
		return rest == "true"
	}
	return text
}

// Untyped returns rendered text without a leading prefix, for a place that holds only strings.
func Untyped(text string) string {
	for _, prefix := range []string{intPrefix, floatPrefix, boolPrefix} {
		if rest, ok := strings.CutPrefix(text, prefix); ok {
			return rest
		}
	}
	return text
}

// ShowsPrefix reports whether a prefix is left in text that will be sent.
func ShowsPrefix(text string) bool { return strings.Contains(text, typePrefix) }
