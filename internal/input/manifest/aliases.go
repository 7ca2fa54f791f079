package manifest

import (
	"haplab/internal/base/texts"
	"haplab/internal/input/yaml"
)

// The types of package yaml that this package's results are made of.
type (
	// Node is a value with its place.
	Node = yaml.Node
	// Pair is an entry of a mapping.
	Pair = yaml.Pair
	// Kind is the type of a node's value.
	Kind = yaml.Kind
	// Limits bound the work that one source can cause.
	Limits = yaml.Limits
	// SyntaxError is the first problem in a generated text.
	SyntaxError = yaml.SyntaxError
)

// The kinds of nodes, and the default limits.
const (
	Null           = yaml.Null
	Bool           = yaml.Bool
	Int            = yaml.Int
	Float          = yaml.Float
	String         = yaml.String
	List           = yaml.List
	Map            = yaml.Map
	DefaultBytes   = yaml.DefaultBytes
	DefaultDepth   = yaml.DefaultDepth
	DefaultAliased = yaml.DefaultAliased
)

// Values is [yaml.Values].
func Values(text string, limits Limits) ([]any, error) { return yaml.Values(text, limits) }

// Marshal is [yaml.Marshal].
func Marshal(value any) string { return yaml.Marshal(value) }

// Quote is [yaml.Quote].
func Quote(text string) string { return yaml.Quote(text) }

// Decode is [texts.Normalize].
func Decode(text string) string { return texts.Normalize(text) }
