package route

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"haplab/internal/haproxy/syntax"
)

// agent is an SPOE filter. All that is known of its answers is how the variables that it sets are called.
type agent struct {
	engine string
	// prefix is what follows the scope in those names. It is empty if the agent's file cannot be read.
	prefix string
	// onEvents says that it is asked without a rule.
	onEvents bool
}

func (p *proxy) addFilter(line syntax.Line, words []syntax.Word) {
	switch name := at(words, 0); {
	case name == "spoe":
		engine, _ := after(words, "engine")
		config, _ := after(words, "config")
		p.agents = append(p.agents, p.readAgent(engine, config))
	case strings.HasPrefix(name, "lua."):
		p.unreadable = fmt.Sprintf("the filter at line %d runs Lua", line.Number)
	}
}

// readAgent reads an SPOE file. Of one with several agents, it takes each variable for one of theirs.
func (r *Router) readAgent(engine, config string) agent {
	file, _ := r.locator.Locate(config)
	a := agent{engine: engine, onEvents: !file.Read}
	tree := syntax.Parse(file.Content, r.in.Version.String())
	agents := 0
	for _, section := range tree.Sections {
		for _, line := range section.Lines {
			switch words := tree.Words(nil, line); {
			case at(words, 0) == "spoe-agent":
				agents++
				a.prefix = at(words, 1) + "."
			case at(words, 0) == "option" && at(words, 1) == "var-prefix":
				a.prefix = at(words, 2) + "."
			case at(words, 0) == "event":
				a.onEvents = true
			}
		}
	}
	if agents != 1 {
		a.prefix = ""
	}
	return a
}

// startAgents notes the agents of a proxy that are asked on events.
func (t *trace) startAgents(p *proxy) {
	for _, a := range p.agents {
		if a.onEvents {
			t.agentPrefixes = append(t.agentPrefixes, a.prefix)
		}
	}
}

// askAgent forgets each variable that the agent of an engine may set.
func (t *trace) askAgent(p *proxy, engine string) {
	prefix := ""
	if i := slices.IndexFunc(p.agents, func(a agent) bool { return a.engine == engine }); i >= 0 {
		prefix = p.agents[i].prefix
	}
	t.agentPrefixes = append(t.agentPrefixes, prefix)
	maps.DeleteFunc(t.variables, func(name string, _ variable) bool { return hasAgentPrefix(name, prefix) })
	t.step.Unknown = "the answer of an SPOE agent cannot be known"
}

func (t *trace) isAgents(name string) bool {
	return slices.ContainsFunc(t.agentPrefixes, func(prefix string) bool { return hasAgentPrefix(name, prefix) })
}

func hasAgentPrefix(name, prefix string) bool {
	_, rest, _ := strings.Cut(name, ".")
	return strings.HasPrefix(rest, prefix)
}
