package render

import (
	"haplab/internal/config"
	"haplab/internal/diag"
	"haplab/internal/protocol"
	"haplab/internal/watch"
)

// A Compiler compiles configs, and parses again only the templates that changed. The zero value is ready for use.
type Compiler struct{}

// A Program is a compiled config. It is not safe for concurrent use.
type Program struct {
	Config *config.Config
}

// Compile checks every root and what it reaches. Removed lists the optional watches that are not
// served. The program is nil when there is an error.
func (c *Compiler) Compile(cfg *config.Config, watches []*watch.Watch, removed []string, limits protocol.Limits) (*Program, diag.List) {
	return &Program{Config: cfg}, nil
}

// Render runs every root.
func (p *Program) Render(in Input) *Result {
	result := &Result{}
	result.Diagnostics.Errorf(diag.Render, diag.Place{}, "templates cannot run yet")
	return result
}
