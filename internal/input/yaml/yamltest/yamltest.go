// Package yamltest holds what the tests of the readers share: the parser of Kubernetes, and random text.
package yamltest

import (
	"encoding/json"
	"math/rand/v2"
	"strings"

	k8syaml "sigs.k8s.io/yaml"
)

// Kubernetes reads one document as an API server does: to JSON, and from there with whole numbers as int64.
func Kubernetes(text string) (any, error) {
	data, err := k8syaml.YAMLToJSON([]byte(text))
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(strings.NewReader(string(data)))
	decoder.UseNumber()
	var value any
	err = decoder.Decode(&value)
	return withNumbers(value), err
}

func withNumbers(value any) any {
	switch v := value.(type) {
	case json.Number:
		if i, err := v.Int64(); err == nil {
			return i
		}
		f, _ := v.Float64()
		return f
	case []any:
		for i := range v {
			v[i] = withNumbers(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = withNumbers(v[key])
		}
	}
	return value
}

// Pick returns one of some texts.
func Pick(r *rand.Rand, from []string) string { return from[r.IntN(len(from))] }

// Jumble joins up to so many picks.
func Jumble(r *rand.Rand, from []string, most int) string {
	var text strings.Builder
	for range 1 + r.IntN(most) {
		text.WriteString(Pick(r, from))
	}
	return text.String()
}

// SyntaxParts are what random documents are made of.
var SyntaxParts = append([]string{
	"\n", "\n", "\n ", "\n  ", "\n  ", "\n   ", " ", " ", "\t", "a: ", "b: ", "c:", "- ", "- ",
	": ", ", ", " #", "&x ", "|\n", ">\n", "? ", "!!str ", "!t ", "\u2028", "\u0085",
},
	strings.Fields(`a b 1 - : [ ] { } ' " 'q' "q" \ \n *x |+ >- |1 ? # <<:`)...)
