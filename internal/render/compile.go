package render

import (
	"fmt"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/config"
	"haplab/internal/protocol"
	"haplab/internal/template"
	"haplab/internal/template/run"
)

// Templates is a set of templates that share a name space, with what they can use.
type Templates struct {
	Sources template.Sources
	// Roots names the entry points, in the order of rendering.
	Roots []string
	Env   *run.Env
	// Texts gives each source with its place in the user's YAML.
	Texts map[string]config.Text

	compiled *template.Program
}

func (t *Templates) add(name string, text config.Text) {
	t.Sources[name], t.Texts[name] = text.Value, text
}

// addRoot adds an entry point. Two kinds of root may use one name, and each still renders its own text.
func (t *Templates) addRoot(name string, kind config.RootKind, text config.Text) string {
	for _, taken := t.Texts[name]; taken; _, taken = t.Texts[name] {
		name = fmt.Sprintf("%s (%s)", name, kind)
	}
	t.add(name, text)
	t.Roots = append(t.Roots, name)
	return name
}

// A root is an entry of the config with the names that its templates have.
type root struct {
	*config.Root
	source string
	// processors has the name of the source of each post-processor that is a template.
	processors []string
}

// Declared is a config's templates, as the checker takes them. All but the post-processors have the same sources.
type Declared struct {
	// Main has the roots, Bodies the components, and Bindings their bindings templates.
	Main, Bodies, Bindings, Processors *Templates
}

// Declare sorts a config's templates by what they can use. Removed lists the optional watches that are not served.
func Declare(cfg *config.Config, watches []*watch.Watch, removed []string) Declared {
	p := declare(cfg, watches, removed)
	return Declared{p.main, p.bodies, p.bindings, p.processors}
}

func declare(cfg *config.Config, watches []*watch.Watch, removed []string) *Program {
	p := &Program{
		Config:     cfg,
		watches:    append(slices.Clip(watches), podsWatch()),
		main:       &Templates{Sources: template.Sources{}, Texts: map[string]config.Text{}},
		processors: &Templates{Sources: template.Sources{}, Texts: map[string]config.Text{}, Env: processorEnv()},
		groups:     map[string]*group{}, componentsByName: map[string]*component{},
	}
	p.bodies, p.bindings = new(*p.main), new(*p.main)
	for _, entry := range cfg.Roots() {
		r := root{Root: entry, source: p.main.addRoot(entry.Name, entry.Kind, entry.Template), processors: make([]string, len(entry.PostProcessors))}
		for i, step := range entry.PostProcessors {
			if step.Type.Value == config.TemplateProcessor {
				r.processors[i] = p.processors.addRoot(fmt.Sprintf("%s postProcessing[%d]", r.source, i), entry.Kind, step.Source)
			}
		}
		p.roots = append(p.roots, r)
	}
	lacking := map[string]string{}
	for _, snippet := range cfg.Snippets {
		if i := slices.IndexFunc(snippet.Requires, func(key config.Text) bool { return slices.Contains(removed, key.Value) }); i >= 0 {
			lacking[snippet.Name] = snippet.Requires[i].Value
			continue
		}
		p.snippets = append(p.snippets, snippet.Name)
		if _, hidden := p.main.Texts[snippet.Name]; !hidden {
			p.main.add(snippet.Name, snippet.Template)
			if p.remaining = append(p.remaining, snippet); snippet.Incremental != nil {
				p.addComponent(snippet)
			}
		}
	}
	p.main.Env = p.mainEnv(removed, lacking)
	if p.components != nil {
		p.bodies.Env, p.bindings.Env = p.bodyEnv(removed), p.bindingsEnv()
	}
	return p
}

// A Compiler compiles configs, and parses again only the templates that changed. The zero value is ready for use.
type Compiler struct {
	main, processors template.Compiler
}

// Parses counts the templates parsed so far.
func (c *Compiler) Parses() int { return c.main.Parses + c.processors.Parses }

// A Program is a compiled config. It is not safe for concurrent use.
type Program struct {
	Config *config.Config
	// Sources lists the roots and snippets.
	Sources []Source

	// watches ends with that of controller.haproxy_pods.
	watches  []*watch.Watch
	roots    []root
	snippets []string

	// remaining has the snippets that neither an optional watch removed nor a root hides.
	remaining []*config.Snippet
	shapes    []watchShape

	// components are in name order.
	components       []*component
	componentsByName map[string]*component
	groups           map[string]*group

	main, bodies, bindings, processors *Templates
}

// Compile checks every root and what it reaches. Removed lists the optional watches that are not
// served. The program is nil when there is an error.
func (c *Compiler) Compile(cfg *config.Config, watches []*watch.Watch, removed []string, limits protocol.Limits) (*Program, diag.List) {
	type mistake struct {
		at      run.Pos
		message string
	}
	var problems diag.List
	reported := map[mistake]bool{}
	compile := func(compiler *template.Compiler, t *Templates) {
		if len(t.Roots) == 0 {
			return
		}
		compiler.Nesting = int(limits.Nesting)
		compiled, errs := compiler.Compile(t.Sources, t.Roots, t.Env)
		for _, err := range errs {
			// A snippet that several sets reach has its mistakes in each.
			if key := (mistake{err.Pos, err.Message}); !reported[key] {
				reported[key], problems = true, append(problems, t.Diagnostic(diag.Compile, err))
			}
		}
		t.compiled = compiled
	}
	p := declare(cfg, watches, removed)
	for _, snippet := range cfg.Snippets {
		if slices.Contains(p.main.Roots, snippet.Name) {
			problems.Warnf(diag.Config, snippet.Key.Place(), "the snippet %q is never used: roots and snippets share one name space, and a root of that name hides it", snippet.Name).
				Coded(diag.UnusedSnippet)
		}
	}
	problems = append(problems, cfg.CheckRemaining(p.remaining)...)
	compile(&c.main, p.main)
	compile(&c.main, p.bodies)
	compile(&c.main, p.bindings)
	compile(&c.processors, p.processors)
	if problems.HasErrors() {
		return nil, problems
	}
	p.describeSources(&c.main)
	p.describeCode()
	p.describeWatches()
	return p, problems
}
