package chart

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"text/template"

	"github.com/BurntSushi/toml"
	yamlv3 "go.yaml.in/yaml/v3"
	k8syaml "sigs.k8s.io/yaml"

	"haplab/internal/base/plain"
	"haplab/internal/input/yaml"
)

// functions returns what Helm adds to Sprig.
func (r *renderer) functions() template.FuncMap {
	return template.FuncMap{
		"include": r.include, "tpl": r.tpl, "required": required,
		"toYaml": lenient(toYAML), "mustToYaml": toYAML, "toYamlPretty": lenient(toPrettyYAML),
		"toJson": lenient(toJSON), "mustToJson": toJSON,
		"toToml": toTOMLOrError, "mustToToml": toTOML,
		"fromYaml": fromYAML, "fromYamlArray": decodeList(unmarshalYAML),
		"fromJson": decodeMap(json.Unmarshal), "fromJsonArray": decodeList(json.Unmarshal),
		"fromToml": decodeMap(toml.Unmarshal),
		// `helm template` asks neither a cluster nor a name server.
		"lookup":        func(_, _, _, _ string) plain.Map { return plain.Map{} },
		"getHostByName": func(string) string { return "" },

		"genSelfSignedCert": genSelfSignedCert,
	}
}

func required(message string, value any) (any, error) {
	if value == nil || value == "" {
		return nil, errors.New(message)
	}
	return value, nil
}

// lenient makes an encoder give nothing for what it cannot write.
func lenient(encode func(any) (string, error)) func(any) string {
	return func(value any) string {
		text, _ := encode(value)
		return text
	}
}

func toYAML(value any) (string, error) {
	text, err := k8syaml.Marshal(value)
	return strings.TrimSuffix(string(text), "\n"), err
}

func toPrettyYAML(value any) (string, error) {
	var text strings.Builder
	encoder := yamlv3.NewEncoder(&text)
	encoder.SetIndent(2)
	err := encoder.Encode(value)
	return strings.TrimSuffix(text.String(), "\n"), err
}

func toJSON(value any) (string, error) {
	text, err := json.Marshal(value)
	return string(text), err
}

func toTOML(value any) (string, error) {
	text, err := toml.Marshal(value)
	return string(text), err
}

func toTOMLOrError(value any) string {
	text, err := toTOML(value)
	if err != nil {
		return err.Error()
	}
	return text
}

// decodeMap and decodeList make functions that put an error into their result, as Helm's do.
func decodeMap(unmarshal func([]byte, any) error) func(string) plain.Map {
	return func(text string) plain.Map {
		decoded := plain.Map{}
		if err := unmarshal([]byte(text), &decoded); err != nil {
			decoded["Error"] = err.Error()
		}
		return decoded
	}
}

func decodeList(unmarshal func([]byte, any) error) func(string) []any {
	return func(text string) []any {
		decoded := []any{}
		if err := unmarshal([]byte(text), &decoded); err != nil {
			return []any{err.Error()}
		}
		return decoded
	}
}

var fromYAML = decodeMap(unmarshalYAML)

// unmarshalYAML reads the first document into a map or a list. It uses haplab's reader, which has limits on nesting and aliases.
func unmarshalYAML(text []byte, into any) error {
	docs, err := yaml.Values(string(text), yaml.Limits{})
	if err != nil {
		return fmt.Errorf("error converting YAML to JSON: %w", err)
	}
	if len(docs) == 0 {
		return nil
	}
	first := asJSON(docs[0])
	if target, ok := into.(*plain.Map); ok {
		if mapping, ok := first.(plain.Map); ok {
			*target = mapping
			return nil
		}
	}
	if err := json.Unmarshal([]byte(plain.JSON(first)), into); err != nil {
		return fmt.Errorf("error unmarshaling JSON: while decoding JSON: %w", err)
	}
	return nil
}
