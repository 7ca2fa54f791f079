package render

import (
	"haplab/internal/config"
	"haplab/internal/diag"
)

// A Compiler compiles configs, and parses again only the templates that changed. The zero value is ready for use.
type Compiler struct{}

// A Program is a compiled config. It is not safe for concurrent use.
type Program struct {
	Config *config.Config
}

// Render runs every root.
func (p *Program) Render(in Input) *Result {
	result := &Result{}
	result.Diagnostics.Errorf(diag.Render, diag.Place{}, "templates cannot run yet")
	return result
}
