package funcs

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"haplab/internal/base/cost"
	"haplab/internal/input/yaml"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

func documents() Topic {
	return Topic{Title: "JSON and YAML", Funcs: []*run.Func{
		fn("toJSON", "(v any) string", "Writes compact JSON with sorted keys. Fails for a value that JSON cannot hold.",
			func(c *run.Call) value.Value {
				text, err := compactJSON(c, c.Args[0])
				if err != nil {
					c.Abort("%v", err)
				}
				return string(text)
			}),
		fn("marshalJSON", "(v any) (string, error)", "Is toJSON, but returns the error.",
			func(c *run.Call) value.Value {
				text, err := compactJSON(c, c.Args[0])
				return results(c, string(text), err)
			}),
		fn("marshalJSONIndent", "(v any, prefix, indent string) (string, error)", "Writes JSON with one element to a line.",
			func(c *run.Call) value.Value {
				text, err := indentedJSON(c, c.Args[0], c.String(1), c.String(2))
				return results(c, text, err)
			}),
		fn("marshalYAML", "(v any) (string, error)", "Writes YAML, indented by four spaces.", marshalYAML),
		fn("parse_json", "(text string) (any, error)", "Reads one JSON value. Every number is a float64.",
			func(c *run.Call) value.Value {
				v, err := jsonFormat.decode(c, c.String(0), types.Any)
				if err != nil {
					return failure(c, fmt.Errorf("parse_json: %w", err))
				}
				return value.Tuple{v, nil}
			}),
		fn("json_string_array_pattern", "(s string) string",
			"Gives a regular expression for a JSON array of strings that has s among them, however it is escaped.", jsonArrayPattern),
		fn("parse_yaml", "(text string) (any, error)", "Reads one YAML document. A repeated key or a second document is an error.", parseYAML),
		fn("unmarshalJSON", "(data string, ptr any) error", "Reads JSON into what ptr points to. Numbers in an any are float64.", unmarshal(jsonFormat)),
		fn("unmarshalYAML", "(data string, ptr any) error", "Reads YAML into what ptr points to.", unmarshal(yamlFormat)),
	}}
}

// stepsPerJSONByte is the cost of the reflective encoder and decoder.
const stepsPerJSONByte = 1

func compactJSON(c *run.Call, v value.Value) ([]byte, error) {
	c.ChargeTree(v)
	text, err := value.JSON(v)
	c.Alloc(len(text))
	c.Step(stepsPerJSONByte * len(text))
	return text, err
}

func indentedJSON(c *run.Call, v value.Value, prefix, indent string) (string, error) {
	compact, err := compactJSON(c, v)
	if err != nil {
		return "", err
	}
	walkJSON(compact, func(depth int) { makeText(c.Thread, 2+len(prefix)+product(depth, len(indent))) })
	var out bytes.Buffer
	err = json.Indent(&out, compact, prefix, indent)
	return out.String(), err
}

// walkJSON calls visit with the depth after each bracket and comma.
func walkJSON(text []byte, visit func(depth int)) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case b == '\\':
			i++
		case b == '"':
			quoted = !quoted
		case quoted:
		case b == '[' || b == '{':
			depth++
			visit(depth)
		case b == ']' || b == '}':
			depth--
			visit(depth)
		case b == ',':
			visit(depth)
		}
	}
}

var jsonFormat = format{
	read:  readJSON,
	field: func(f types.Field, key string) bool { return f.JSON != "-" && strings.EqualFold(jsonName(f), key) },
}

func readJSON(c *run.Call, text string) (any, error) {
	c.Step(stepsPerJSONByte * len(text))
	c.Alloc(2 * len(text))
	deepest := 0
	walkJSON([]byte(text), func(depth int) {
		c.Alloc(entryBytes)
		deepest = max(deepest, depth)
	})
	if deepest > yaml.DefaultDepth {
		return nil, fmt.Errorf("the JSON is nested more than %d levels deep", yaml.DefaultDepth)
	}
	c.Step(cost.ParseFloats(text))
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var data any
	if err := decoder.Decode(&data); err != nil {
		return nil, err
	}
	if strings.TrimSpace(text[decoder.InputOffset():]) != "" {
		return nil, errors.New("there is text after the JSON value")
	}
	return data, nil
}

// jsonNumber gives a number for a variable of type t: with every digit for an integer, and else as a float64.
func jsonNumber(n json.Number, t *types.Type) (value.Value, error) {
	switch {
	case t.IsUnsigned():
		return strconv.ParseUint(n.String(), 10, 64)
	case t.IsInteger():
		return n.Int64()
	}
	return n.Float64()
}
