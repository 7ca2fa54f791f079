package objectcheck

import (
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
)

// Module answers CheckObjects requests without an engine, and redoes only what changed since the last.
// The zero value is ready for use.
type Module struct {
	reader  manifest.Reader
	loader  schema.Loader
	checker Checker
}

// Answer gives the warnings of the request's resources. What cannot be read is the engine's to report.
func (m *Module) Answer(request *protocol.Request) *protocol.Outcome {
	limits := manifest.LimitsOf(request.Limits)
	objects, known := m.reader.Read(manifest.SourcesOf(request.Resources), manifest.Options{Class: diag.Resources, Limits: limits})
	// Only the keyed form needs the config, to tell the type of its objects.
	cfg := &config.Config{}
	if len(objects.Keys) > 0 {
		cfg, _ = config.Load(manifest.SourcesOf(request.Config), config.Options{Bare: request.BareTemplate, Limits: limits})
	}
	if missing := missingSchemas(request, objects.Items, cfg); missing != nil {
		return &protocol.Outcome{Needs: &protocol.Needs{Schemas: missing}}
	}
	m.loader.Limits = limits
	schemas, _ := m.loader.Load(manifest.SourcesOf(request.Schemas), objects.Items)
	watches, _, _ := watch.Resolve(cfg, schemas, watch.Options{})
	return &protocol.Outcome{Diagnostics: m.checker.Check(objects.Items, schemas, watches, known)}
}

func missingSchemas(request *protocol.Request, objects []manifest.Object, cfg *config.Config) []string {
	var plurals []string
	for _, w := range cfg.Watches {
		plurals = append(plurals, w.Resources.Value)
	}
	kinds := map[string]bool{}
	for _, o := range objects {
		kinds[o.Kind] = true
	}
	needed := schema.Needed(request.SchemaIndex, plurals...)
	for _, entry := range request.SchemaIndex {
		if kinds[entry.Kind] && !slices.Contains(needed, entry.File) {
			needed = append(needed, entry.File)
		}
	}
	var missing []string
	for _, name := range needed {
		if !slices.ContainsFunc(request.Schemas, func(f protocol.File) bool { return f.Name == name }) {
			missing = append(missing, name)
		}
	}
	return missing
}
