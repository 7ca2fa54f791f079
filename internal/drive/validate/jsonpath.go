package validate

import (
	"fmt"
	"maps"
	"strconv"
	"strings"

	"k8s.io/client-go/util/jsonpath"

	"haplab/internal/input/config"
)

// Each recursive descent and each union multiplies the library's results, and its parser recurses for every step.
const (
	longestExpression = 1000
	mostDescents      = 2
	mostUnions        = 8
)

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
	if len(expression) > longestExpression || strings.Count(expression, "..") > mostDescents ||
		strings.Count(expression, ",") > mostUnions || strings.Count(expression, "range") > mostDescents {
		return "", fmt.Sprintf("jsonpath is over the limit of %d characters, %d `..` or ranges, and %d commas", longestExpression, mostDescents, mostUnions)
	}
	// The library panics on some expressions that it parses.
	defer func() {
		if cause := recover(); cause != nil {
			problem = fmt.Sprintf("jsonpath %#q cannot be evaluated: %v", expression, cause)
		}
	}()
	path := jsonpath.New("assertion")
	if err := path.Parse(expression); err != nil {
		return "", fmt.Sprintf("invalid jsonpath %#q: %v", expression, err)
	}
	results, err := path.FindResults(data)
	if err != nil {
		return "", fmt.Sprintf("jsonpath %#q has no result: %v", expression, err)
	}
	if len(results) == 0 || len(results[0]) == 0 {
		return "", fmt.Sprintf("jsonpath %#q has no result", expression)
	}
	first := results[0][0].Interface()
	// Every number of extraContext is a float, and a million must read as a template writes it.
	if number, isFloat := first.(float64); isFloat {
		return strconv.FormatFloat(number, 'f', -1, 64), ""
	}
	return fmt.Sprint(first), ""
}
