package render

import (
	"slices"

	"haplab/internal/input/config"
	"haplab/internal/template"
	"haplab/internal/template/syntax"
)

// Source is a root or a snippet of a program.
type Source struct {
	Name string
	Text config.Text
	// Snippet is nil for a root.
	Snippet *config.Snippet
	// Reached says that it is an entry point, or that one renders or imports it, however indirectly.
	Reached bool
	Tree    *syntax.File
	// Errors can only be those of a source that is not reached.
	Errors []syntax.Error
}

// describeSources lists the roots and the snippets that remain.
func (p *Program) describeSources(compiler *template.Compiler) {
	reached := map[string]bool{}
	for _, t := range []*Templates{p.main, p.bodies, p.bindings} {
		for _, root := range t.Roots {
			for _, name := range t.compiled.Reaches(root) {
				reached[name] = true
			}
		}
	}
	// A projection has no body to compile.
	for _, c := range p.components {
		reached[c.name] = true
	}
	parse := compiler.Parser(p.main.Sources)
	add := func(name string, snippet *config.Snippet) {
		s := Source{Name: name, Text: p.main.Texts[name], Snippet: snippet, Reached: reached[name]}
		s.Tree, s.Errors = parse(name)
		p.Sources = append(p.Sources, s)
	}
	for _, name := range slices.Concat(p.main.Roots, p.bindings.Roots) {
		add(name, nil)
	}
	for _, snippet := range p.remaining {
		add(snippet.Name, snippet)
	}
}
