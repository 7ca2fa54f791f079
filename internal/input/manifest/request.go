package manifest

import (
	"haplab/internal/input/yaml"
	"haplab/internal/protocol"
)

// SourcesOf returns the files of a request as sources.
func SourcesOf(files []protocol.File) []Source {
	sources := make([]Source, len(files))
	for i, file := range files {
		sources[i] = Source(file)
	}
	return sources
}

// LimitsOf returns the part of a request's limits that bounds reading.
func LimitsOf(l protocol.Limits) yaml.Limits {
	return yaml.Limits{Bytes: int(l.InputBytes), Depth: int(l.Nesting), Aliased: int(l.AliasNodes)}
}
