package template

import (
	"maps"
	"slices"

	"haplab/internal/template/run"
	"haplab/internal/template/syntax"
)

// Sources maps the name of each root and snippet to its text.
type Sources map[string]string

type parsed struct {
	text    string
	nesting int
	tree    *syntax.File
	errors  []syntax.Error
}

// files is a set of sources as the checker reads it. A file is parsed when it is first reached.
type files struct {
	compiler *Compiler
	sources  Sources
	names    []string
	nesting  int
}

// open forgets the trees of files that are gone, so that the cache never outgrows the sources.
func (c *Compiler) open(sources Sources) *files {
	if c.trees == nil {
		c.trees = map[string]*parsed{}
	}
	nesting := run.Deepest(c.Nesting, syntax.MaxNesting)
	maps.DeleteFunc(c.trees, func(name string, p *parsed) bool {
		text, ok := sources[name]
		return !ok || text != p.text || nesting != p.nesting
	})
	return &files{compiler: c, sources: sources, names: slices.Sorted(maps.Keys(sources)), nesting: nesting}
}

func (f *files) Names() []string { return f.names }

func (f *files) Nesting() int { return f.nesting }

func (f *files) Text(name string) string { return f.sources[name] }

func (f *files) Parse(name string) (*syntax.File, []syntax.Error) {
	text, ok := f.sources[name]
	if !ok {
		return nil, nil
	}
	p := f.compiler.trees[name]
	if p == nil {
		p = &parsed{text: text, nesting: f.nesting}
		p.tree, p.errors = syntax.ParseNested(text, f.nesting)
		f.compiler.trees[name] = p
		f.compiler.Parses++
	}
	return p.tree, p.errors
}
