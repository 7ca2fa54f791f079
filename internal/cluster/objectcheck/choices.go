package objectcheck

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"haplab/internal/base/plain"
)

// An API server judges oneOf, anyOf, allOf and not after it has dropped nulls and applied defaults. So they are kept
// beside a schema's other rules, and judged in a pass of their own.

// choicesKey is the extension under which a schema notes them, as another schema.
const choicesKey = "x-choices"

var addressFormats = openapi3.WithStringFormatValidators(map[string]openapi3.StringFormatValidator{
	"ipv4": openapi3.NewIPValidator(true),
	"ipv6": openapi3.NewIPValidator(false),
})

// addChoices leaves out what only repeats a type, as the anyOf of an int-or-string does.
func addChoices(s *openapi3.Schema, node object) {
	choices := &openapi3.Schema{}
	if !combine(choices, node) || len(s.Type.Slice()) > 1 || len(members(choices)) == 0 {
		return
	}
	if s.Extensions == nil {
		s.Extensions = object{}
	}
	s.Extensions[choicesKey] = choices
}

func choicesOf(s *openapi3.Schema) *openapi3.Schema {
	return plain.At[*openapi3.Schema](s.Extensions, choicesKey)
}

func members(s *openapi3.Schema) openapi3.SchemaRefs {
	all := slices.Concat(s.OneOf, s.AnyOf, s.AllOf)
	if s.Not != nil {
		all = append(all, s.Not)
	}
	return all
}

// combine gives s the oneOf, anyOf, allOf and not of a node. It reports whether each can be judged in full: a member
// that is judged in part would fit too often, which under oneOf and not is a false warning.
func combine(s *openapi3.Schema, node object) (known bool) {
	known = true
	var read func(value any) *openapi3.SchemaRef
	read = func(value any) *openapi3.SchemaRef {
		node, _ := value.(object)
		m := &openapi3.Schema{Type: typesOf(node), Format: plain.At[string](node, "format"), Enum: plain.At[[]any](node, "enum")}
		for name, property := range plain.At[object](node, "properties") {
			m.WithPropertyRef(name, read(property))
		}
		if items := node["items"]; items != nil {
			m.Items = read(items)
		}
		for _, name := range plain.At[[]any](node, "required") {
			m.Required = append(m.Required, fmt.Sprint(name))
		}
		addBounds(m, node)
		known = combine(m, node) && known && slices.Contains([]string{"", "ipv4", "ipv6"}, m.Format) &&
			node["multipleOf"] == nil && node["x-kubernetes-validations"] == nil && len(fmt.Sprint(m.Enum)) <= maxEnumBytes
		return m.NewRef()
	}
	for key, refs := range map[string]*openapi3.SchemaRefs{"oneOf": &s.OneOf, "anyOf": &s.AnyOf, "allOf": &s.AllOf} {
		for _, member := range plain.At[[]any](node, key) {
			*refs = append(*refs, read(member))
		}
	}
	if not := node["not"]; not != nil {
		s.Not = read(not)
	}
	return known
}

// A misfit is a value that the choices of its schema refuse.
type misfit struct {
	pointer []string
	problem string
}

// findMisfits adds those within a value, but no more than could be shown.
func findMisfits(found []misfit, rules *openapi3.SchemaRef, value any, pointer []string) []misfit {
	if rules == nil || value == nil || len(found) > MaxWarnings {
		return found
	}
	if choices := choicesOf(rules.Value); choices != nil {
		if problem := judgeChoices(choices, stored(rules, value)); problem != "" {
			found = append(found, misfit{slices.Clone(pointer), problem})
		}
	}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			found = findMisfits(found, rules.Value.Items, item, append(pointer, strconv.Itoa(i)))
		}
	case object:
		for key, item := range value {
			if len(pointer) > 0 || key != "status" {
				found = findMisfits(found, ruleOfField(rules.Value, key), item, append(pointer, key))
			}
		}
	}
	return found
}

// stored gives a copy of a value without its nulls and with its defaults.
func stored(rules *openapi3.SchemaRef, value any) any {
	if rules == nil {
		return value
	}
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = stored(rules.Value.Items, item)
		}
		return items
	case object:
		fields := object{}
		for key, property := range rules.Value.Properties {
			if property.Value.Default != nil {
				fields[key] = property.Value.Default
			}
		}
		for key, item := range value {
			if item != nil {
				fields[key] = stored(ruleOfField(rules.Value, key), item)
			}
		}
		return fields
	}
	return value
}

// judgeChoices ends a sentence about a value that does not fit. It is empty for one that does.
func judgeChoices(choices *openapi3.Schema, value any) string {
	fitting := func(refs ...*openapi3.SchemaRef) (n int) {
		for _, ref := range refs {
			if ref.Value.VisitJSON(value, addressFormats) == nil {
				n++
			}
		}
		return n
	}
	switch one := fitting(choices.OneOf...); {
	case one > 1:
		return "fits more than one of the forms in its schema's oneOf" + fieldsIn(choices.OneOf...)
	case one == 0 && choices.OneOf != nil:
		return "fits none of the forms in its schema's oneOf" + fieldsIn(choices.OneOf...)
	case choices.AnyOf != nil && fitting(choices.AnyOf...) == 0:
		return "fits none of the forms in its schema's anyOf" + fieldsIn(choices.AnyOf...)
	case fitting(choices.AllOf...) < len(choices.AllOf):
		return "does not fit every form in its schema's allOf" + fieldsIn(choices.AllOf...)
	case choices.Not != nil && fitting(choices.Not) > 0:
		return "has a form that its schema forbids" + fieldsIn(choices.Not)
	}
	return ""
}

// fieldsIn names the fields that some forms speak of, as the end of a message.
func fieldsIn(forms ...*openapi3.SchemaRef) string {
	var names []string
	for pending := slices.Clone(forms); len(pending) > 0; pending = pending[1:] {
		form := pending[0].Value
		names = append(names, form.Required...)
		for name := range form.Properties {
			names = append(names, name)
		}
		pending = append(pending, members(form)...)
	}
	if names == nil {
		return ""
	}
	slices.Sort(names)
	return fmt.Sprintf(": look at %.300s", strings.Join(slices.Compact(names), ", "))
}
