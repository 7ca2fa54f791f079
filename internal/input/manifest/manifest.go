// Package manifest reads the YAML and JSON that users write or paste, as Kubernetes would read it, and keeps the
// place of every value in the user's own text.
//
// [Parse] gives trees of positioned nodes, for configs, scenarios and forms. A [Reader] gives Kubernetes objects as
// plain data, keeps no nodes, and parses again only what changed.
package manifest

import (
	"haplab/internal/base/diag"
	"haplab/internal/input/yaml"
)

// Source is one input: a file, or the text of an editor.
type Source struct {
	Name string
	Text string
}

// Options say how to read a source.
type Options struct {
	// Class is given to every diagnostic.
	Class  diag.Class
	Limits yaml.Limits
	// Overridden makes Parse keep the entries that a repeated or merged key overrides, after those that count.
	Overridden bool
}
