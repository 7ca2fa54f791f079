package render

import (
	"fmt"
	"slices"

	"haplab/internal/input/config"
)

// bindingsPrefix turns a component's name into that of its bindings template. No glob matches such a name, and relative
// paths resolve from it as they do from the component.
const bindingsPrefix = "./"

// A component is a snippet whose template is a body, which runs once for each object of the watches that it is bound to.
type component struct {
	*config.Incremental
	name  string
	group *group
	code  *code
}

// A group holds the components that compete for keys and are mounted together, in name order.
type group struct {
	name       string
	components []*component
}

func (g *group) has(effect string) bool {
	return slices.ContainsFunc(g.components, func(c *component) bool { return c.Has(effect) })
}

// code is all that decides what a body does, but for its inputs.
type code struct {
	keys string
	// files has the names of the body and of what it reaches, each followed by its text.
	files []string
}

func (c *code) equal(other *code) bool {
	return c == other || c.keys == other.keys && slices.Equal(c.files, other.files)
}

// addComponent declares a component. They come in name order.
func (p *Program) addComponent(snippet *config.Snippet) {
	keys := snippet.Incremental
	if p.groups[keys.Group] == nil {
		p.groups[keys.Group] = &group{name: keys.Group}
	}
	c := &component{Incremental: keys, name: snippet.Name, group: p.groups[keys.Group]}
	c.group.components = append(c.group.components, c)
	p.components, p.componentsByName[c.name] = append(p.components, c), c
	if !c.Projection {
		p.bodies.Roots = append(p.bodies.Roots, c.name)
	}
	if c.Bindings.Value != "" {
		p.bindings.add(bindingsPrefix+c.name, c.Bindings)
		p.bindings.Roots = append(p.bindings.Roots, bindingsPrefix+c.name)
	}
}

// describeCode fills in the code of each component, once the bodies are compiled.
func (p *Program) describeCode() {
	for _, c := range p.components {
		c.code = &code{keys: fmt.Sprintf("%q %q %q %#v %t", c.Group, valuesOf(c.Effects), valuesOf(c.Consumed()), c.Paths, c.Projection)}
		if c.Projection {
			continue
		}
		for _, name := range p.bodies.compiled.Reaches(c.name) {
			c.code.files = append(c.code.files, name, p.bodies.Sources[name])
		}
	}
}

func valuesOf(texts []config.Text) []string {
	values := make([]string, len(texts))
	for i, text := range texts {
		values[i] = text.Value
	}
	return values
}
