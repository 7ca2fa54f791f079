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

// Compile checks a config's templates against its watches. It gives a program or the errors.
func (c *Compiler) Compile(cfg *config.Config, _ []*watch.Watch, _ []string, _ protocol.Limits) (*Program, diag.List) {
	return &Program{Config: cfg}, nil
}

// Render runs every root.
func (p *Program) Render(in Input) *Result {
	result := &Result{}
	result.Diagnostics.Errorf(diag.Render, diag.Place{}, "templates cannot run yet")
	return result
}
