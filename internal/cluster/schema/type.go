package schema

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/template/types"
)

// State says how much templates know about a watch's objects.
type State string

// The states.
const (
	// Typed objects are structs derived from a schema.
	Typed State = "typed"
	// Untyped objects are maps.
	Untyped State = "untyped"
	// Envelope objects have only apiVersion, kind, and the name, namespace, labels and annotations.
	Envelope State = "envelope"
)

// Type is what templates see of one watch.
type Type struct {
	State State
	// T is resources.key.T: a struct, or any when Untyped.
	T *types.Type
	// Elem is what GetSingle gives: *T, or any.
	Elem *types.Type
	// Slice is what List and Fetch give.
	Slice *types.Type

	// shape is nil when Untyped.
	shape *shape
	// names is filled on first use.
	names *nestedNames
}

// Use is a watch's use of a schema.
type Use struct {
	// Key is the watch key.
	Key string
	// Schema is nil for a watch without one.
	Schema *Schema
	// Trimmed lists paths of keys whose fields leave the type.
	Trimmed [][]string
	// Unavailable asks for the envelope.
	Unavailable bool
}

type derived struct {
	use Use
	typ *Type
}

// keptTypes bounds a loader's cache, which gains an entry for each keystroke in a watch key.
const keptTypes = 256

// Type derives the type of a watch. While a use is unchanged, sets of one Loader give the same pointer,
// which keeps converted objects valid. After an error the type is Untyped.
func (s *Set) Type(use Use) (*Type, diag.List) {
	if s == nil || s.loader == nil {
		return derive(use)
	}
	l := s.loader
	if old, found := l.types[use.Key]; found && old.use.equal(use) {
		return old.typ, nil
	}
	typ, problems := derive(use)
	if problems == nil {
		if l.types == nil || len(l.types) >= keptTypes {
			l.types = map[string]derived{}
		}
		l.types[use.Key] = derived{use, typ}
	}
	return typ, problems
}

func (u Use) equal(other Use) bool {
	if u.Unavailable != other.Unavailable || !slices.EqualFunc(u.Trimmed, other.Trimmed, slices.Equal) {
		return false
	}
	a, b := u.Schema, other.Schema
	if a == nil || b == nil {
		return a == b
	}
	// Plain data never changes, so one map is one schema.
	return a.name() == b.name() && reflect.ValueOf(a.Root).UnsafePointer() == reflect.ValueOf(b.Root).UnsafePointer()
}

func derive(use Use) (*Type, diag.List) {
	b := builder{use: use}
	var root map[string]any
	state := Typed
	switch {
	case use.Unavailable:
		state, root = Envelope, EnvelopeRoot()
	case use.Schema == nil:
		return untyped(fmt.Sprintf("watch %q has no schema, so its objects are untyped", use.Key),
			", or supply a schema: use --bundled-schemas for Kubernetes and the Gateway API, paste its CustomResourceDefinition "+
				"among the resources, or name a folder with --schema-dir"), nil
	default:
		root = withMetadata(use.Schema.Root)
	}
	s := b.build(root, position{trimmed: use.Trimmed})
	if s.typ.Kind != types.KindStruct || b.problems != nil {
		return untyped(fmt.Sprintf("the schema of watch %q declares no usable fields, so its objects are untyped", use.Key), ""), b.problems
	}
	elem := types.PointerTo(s.typ)
	return &Type{State: state, T: s.typ, Elem: elem, Slice: types.SliceOf(elem), shape: s}, nil
}

func untyped(why, remedy string) *Type {
	t := opaque(why, remedy)
	return &Type{State: Untyped, T: t, Elem: t, Slice: types.SliceOf(t)}
}

// opaque is an any that tells why it has no fields.
func opaque(why, remedy string) *types.Type {
	return types.Any.Noted(types.Note{Missing: func(name string) string {
		return fmt.Sprintf("%s: read the field with dig(value, %q)%s", why, name, remedy)
	}})
}

// HasPath reports whether the schema declares a dotted path, written without its list levels.
// Whatever lies in a map or in a part that the schema leaves open counts as declared.
func (s *Schema) HasPath(path string) bool {
	node := s.Root
	for key := range strings.SplitSeq(path, ".") {
		if node = element(node); node == nil {
			return false
		}
		next := field[map[string]any](node, "properties", key)
		if next == nil {
			next = field[map[string]any](node, "additionalProperties")
		}
		if next == nil {
			return field[bool](node, preserveUnknown) || field[bool](node, "additionalProperties")
		}
		node = next
	}
	return true
}

// ListAt gives how many of keys lead to the first list that the others go through, or 0 when they meet none.
func (s *Schema) ListAt(keys []string) int {
	node := unwrap(s.Root)
	for depth, key := range keys {
		if typeOf(node) == "array" {
			return depth
		}
		node = unwrap(field[map[string]any](node, "properties", key))
	}
	return 0
}

// element looks through lists and single allOfs.
func element(node map[string]any) map[string]any {
	for node = unwrap(node); typeOf(node) == "array"; {
		node = unwrap(field[map[string]any](node, "items"))
	}
	return node
}
