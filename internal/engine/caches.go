package engine

import (
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/complete"
	"haplab/internal/cluster/explain"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/watch"
	"haplab/internal/drive/assist"
	"haplab/internal/drive/unused"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
	"haplab/internal/render"
)

// caches holds what outlives a request. Nothing in it grows with the number of requests.
type caches struct {
	// These skip a stage whose whole input is unchanged.
	config  memo[protocol.File, config.Options, *config.Config]
	objects memo[protocol.File, manifest.Options, *manifest.Objects]
	program memo[watchShape, compileSettings, *render.Program]
	last    *rendering
	sides   sides

	// These redo only the changed part of a stage: a document, a schema file, a template, an object.
	configs   config.Reader
	reader    manifest.Reader
	starting  manifest.Reader
	recorded  manifest.Reader
	loader    schema.Loader
	compiler  render.Compiler
	assistant assist.Assistant
	stores    watch.Stores
	// kept has the pieces of the last good render, and keptAt the time that its request named.
	kept      *render.Kept
	keptAt    string
	offerer   complete.Offerer
	unused    unused.Finder
	explainer explain.Explainer
}

// A memo remembers what a stage made of its last input, which is a list and some settings.
type memo[Item, Settings comparable, Value any] struct {
	filled      bool
	items       []Item
	settings    Settings
	value       Value
	diagnostics diag.List
}

func (m *memo[Item, Settings, Value]) get(items []Item, settings Settings, compute func(Settings) (Value, diag.List)) (Value, diag.List) {
	if !m.filled || m.settings != settings || !slices.Equal(m.items, items) {
		m.value, m.diagnostics = compute(settings)
		m.filled, m.items, m.settings = true, slices.Clone(items), settings
	}
	return m.value, m.diagnostics
}

type compileSettings struct {
	config *config.Config
	limits protocol.Limits
}

// watchShape is what templates know of a watch, beyond what the config says.
type watchShape struct {
	key, apiVersion, kind string
	objects               *schema.Type
}
