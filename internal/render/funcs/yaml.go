package funcs

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	goyaml "go.yaml.in/yaml/v3"

	"haplab/internal/base/cost"
	"haplab/internal/input/yaml"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// What reading or writing YAML takes for each byte.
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
	c.Step(2 * cost.ParseFloats(text))
	c.Alloc(product(len(text), bytesPerYAMLByte))
	docs, err := yaml.AsWritten(text)
	if len(docs) == 0 || err != nil {
		return nil, false, err
	}
	data, err = fromYAML(c, docs[0])
	return data, len(docs) > 1, err
}

// fromYAML follows go-yaml v3, which HAPTIC's functions read with.
func fromYAML(c *run.Call, n *yaml.Node) (data any, err error) {
	c.Step(stepsPerYAMLByte + len(n.Text)/mappedPerStep)
	c.Alloc(entryBytes)
	switch n.Kind {
	case yaml.Map:
		return fromYAMLMapping(c, n)
	case yaml.List:
		items := make([]any, len(n.Items))
		for i := 0; i < len(items) && err == nil; i++ {
			items[i], err = fromYAML(c, n.Items[i])
		}
		return items, err
	case yaml.Null, yaml.String:
		return n.Plain(), nil
	}
	scalar := yamlScalar{value: n.Plain(), text: n.Text}
	if i, isInt := scalar.value.(int64); isInt {
		scalar.value = int(i)
	} else if u, err := strconv.ParseUint(n.Text, 0, 64); err == nil {
		scalar.value = u
	}
	return scalar, nil
}

func fromYAMLMapping(c *run.Call, n *yaml.Node) (any, error) {
	mapping := map[string]any{}
	var merged []any
	for _, pair := range n.Pairs {
		v, err := fromYAML(c, pair.Value)
		if err != nil {
			return nil, err
		}
		_, repeated := mapping[pair.Key.Text]
		switch list, isList := v.([]any); {
		case pair.Key.Kind >= yaml.List:
			return nil, fmt.Errorf("line %d: a key cannot be %s", pair.Key.Place().Line, pair.Key.Kind)
		case repeated:
			return nil, fmt.Errorf("line %d: the key %q is repeated", pair.Key.Place().Line, pair.Key.Text)
		case !pair.Key.IsMergeKey():
			mapping[pair.Key.Text] = v
		case isList:
			merged = append(merged, list...)
		default:
			merged = append(merged, v)
		}
	}
	for _, source := range merged {
		defaults, isMap := source.(map[string]any)
		if !isMap {
			return nil, fmt.Errorf("line %d: << merges a mapping or a list of mappings", n.Place().Line)
		}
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
	text, err := goyaml.Marshal(data)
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

// fieldKey is a field's number, a space and its name. The library sorts keys by the numbers in them, so fields keep their order.
type fieldKey string

// MarshalYAML gives the name alone.
func (k fieldKey) MarshalYAML() (any, error) {
	_, name, _ := strings.Cut(string(k), " ")
	return name, nil
}

func structToYAML(c *run.Call, s *value.Struct, depth int) (data any, err error) {
	chargeYAML(c, s)
	mapping := map[fieldKey]any{}
	for i, f := range s.Type.Fields {
		if name, omitEmpty := yamlName(f); f.File == "" && name != "-" && (!omitEmpty || value.Truth(s.Fields[i])) {
			if mapping[fieldKey(strconv.Itoa(i)+" "+name)], err = toYAML(c, s.Fields[i], depth+1); err != nil {
				return nil, err
			}
		}
	}
	return mapping, nil
}
