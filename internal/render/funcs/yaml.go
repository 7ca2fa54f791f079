package funcs

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"haplab/internal/input/manifest"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// What the YAML library takes for each byte that it reads or writes.
const (
	stepsPerYAMLByte = 16
	bytesPerYAMLByte = 64
)

var yamlFormat = format{
	read: func(c *run.Call, text string) (any, error) {
		data, _, err := readYAML(c, text)
		return data, err
	},
	field: func(f types.Field, key string) bool {
		name, _ := yamlName(f)
		return name == key
	},
}

func parseYAML(c *run.Call) value.Value {
	data, more, err := readYAML(c, c.String(0))
	if err == nil && more {
		err = errors.New("the text holds more than one YAML document")
	}
	if err != nil {
		return failure(c, err)
	}
	v, err := yamlFormat.build(c, data, types.Any)
	return results(c, v, err)
}

// readYAML reads the first document, and reports whether another follows.
func readYAML(c *run.Call, text string) (data any, more bool, err error) {
	c.Step(product(len(text)+entryBytes, stepsPerYAMLByte))
	c.Alloc(product(len(text), bytesPerYAMLByte))
	// The library recurses without a bound that a browser's stack could bear, and aliases can form cycles.
	// Package manifest refuses such text first. Its own values are of no use here, for it reads scalars as Kubernetes does.
	if _, err := manifest.Values(text, manifest.Limits{}); err != nil {
		return nil, false, err
	}
	var first, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if err := decoder.Decode(&first); errors.Is(err, io.EOF) {
		return nil, false, nil
	} else if err != nil {
		return nil, false, err
	}
	data, err = fromYAML(c, first.Content[0])
	return data, !errors.Is(decoder.Decode(&second), io.EOF), err
}

func fromYAML(c *run.Call, n *yaml.Node) (data any, err error) {
	c.Step(stepsPerYAMLByte + len(n.Value)/mappedPerStep)
	c.Alloc(entryBytes)
	switch n.Kind {
	case yaml.AliasNode:
		return fromYAML(c, n.Alias)
	case yaml.MappingNode:
		return fromYAMLMapping(c, n)
	case yaml.SequenceNode:
		items := make([]any, len(n.Content))
		for i := 0; i < len(items) && err == nil; i++ {
			items[i], err = fromYAML(c, n.Content[i])
		}
		return items, err
	default:
		err = n.Decode(&data)
		switch data.(type) {
		case nil, string:
			return data, err
		case time.Time:
			return n.Value, err
		}
		return yamlScalar{value: data, text: n.Value}, err
	}
}

func fromYAMLMapping(c *run.Call, n *yaml.Node) (any, error) {
	mapping := map[string]any{}
	var merged []any
	for pair := range slices.Chunk(n.Content, 2) {
		key := pair[0]
		if key.Alias != nil {
			key = key.Alias
		}
		v, err := fromYAML(c, pair[1])
		if err != nil {
			return nil, err
		}
		_, repeated := mapping[key.Value]
		switch list, isList := v.([]any); {
		case repeated:
			return nil, fmt.Errorf("line %d: the key %q is repeated", pair[0].Line, key.Value)
		case key.Tag != "!!merge":
			mapping[key.Value] = v
		case isList:
			merged = append(merged, list...)
		default:
			merged = append(merged, v)
		}
	}
	for _, source := range merged {
		defaults, _ := source.(map[string]any)
		for key, v := range defaults {
			if _, given := mapping[key]; !given {
				mapping[key] = v
			}
		}
	}
	return mapping, nil
}

// yamlName gives the key of a field, which is its name in lower case unless a yaml tag says otherwise.
func yamlName(f types.Field) (name string, omitEmpty bool) {
	name, options, _ := strings.Cut(reflect.StructTag(f.Tag).Get("yaml"), ",")
	if name == "" {
		name = strings.ToLower(f.Name)
	}
	return name, strings.Contains(options, "omitempty")
}

func marshalYAML(c *run.Call) value.Value {
	chargeYAML(c, c.Args[0])
	data, err := toYAML(c, c.Args[0], 0)
	if err != nil {
		return failure(c, err)
	}
	text, err := yaml.Marshal(data)
	return results(c, string(text), err)
}

func chargeYAML(c *run.Call, v value.Value) {
	c.ChargeTree(v)
	size, _ := value.Weigh(v, c.Limits.Output)
	c.Step(4 * int(size))
	c.Alloc(product(int(size), bytesPerYAMLByte/4))
}

// toYAML gives a Go value that the YAML library writes as it would write v.
func toYAML(c *run.Call, v value.Value, depth int) (data any, err error) {
	const indentation = 4
	c.Alloc(indentation * depth)
	switch v := v.(type) {
	case string:
		c.Alloc(product(strings.Count(v, "\n"), indentation*depth))
	case *value.Pointer:
		return toYAML(c, pointee(v), depth)
	case *value.Slice:
		return listToYAML(c, v.Elems, depth)
	case *value.Struct:
		return structToYAML(c, v, depth)
	case *value.Map:
		mapping := make(map[any]any, v.Len())
		for _, e := range v.Entries() {
			if !value.TypeOf(e.Key).IsScalar() {
				return nil, fmt.Errorf("cannot marshal a key of type %s", value.TypeOf(e.Key))
			}
			if mapping[value.Basic(e.Key)], err = toYAML(c, e.Value, depth+1); err != nil {
				return nil, err
			}
		}
		return mapping, nil
	case *value.Func, *value.Object:
		if t, isTime := timeIn(v); isTime {
			return t, nil
		}
		return nil, fmt.Errorf("cannot marshal type: %s", value.TypeOf(v))
	}
	return value.Printable(v), nil
}

func listToYAML(c *run.Call, items []value.Value, depth int) (list []any, err error) {
	list = make([]any, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		list[i], err = toYAML(c, items[i], depth+1)
	}
	return list, err
}

// structToYAML keeps the order of the fields: it encodes names and values as one list, which is what a mapping node holds.
func structToYAML(c *run.Call, s *value.Struct, depth int) (any, error) {
	chargeYAML(c, s)
	var pairs []value.Value
	for i, f := range s.Type.Fields {
		if name, omitEmpty := yamlName(f); f.File == "" && name != "-" && (!omitEmpty || value.Truth(s.Fields[i])) {
			pairs = append(pairs, name, s.Fields[i])
		}
	}
	list, err := listToYAML(c, pairs, depth)
	if err != nil {
		return nil, err
	}
	node := &yaml.Node{}
	err = node.Encode(list)
	node.Kind, node.Tag = yaml.MappingNode, "!!map"
	return node, err
}
