// Package route follows an HTTP request through an HAProxy configuration and its files, as HAProxy would.
//
// It never guesses. A value that cannot be known is unknown, and so is all that is computed from it. That is harmless
// until it decides where the request goes; then the outcome is Unknown, and the step says what was lacking.
//
// A Router compiles each section of the tree when a request first reaches it. A trace is one request's way through them.
package route

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"haplab/internal/haproxy"
	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// Router traces requests through one configuration. It is not safe for concurrent use.
type Router struct {
	// Now is the time that the fetch date gives. Without it, that is unknown.
	Now time.Time

	in      haproxy.Input
	tree    *syntax.Tree
	table   *keywords.Table
	locator *haproxy.Locator

	frontends []*proxy
	backends  map[string]*proxy
	binds     []*bind
	// sections has the userlists and the http-errors sections, and tables the stick-tables of peers sections.
	sections map[sectionName]*syntax.Section
	tables   map[string]syntax.Line
	// globalRules set the variables of the process, and bindDefaults are the words of ssl-default-bind-options.
	globalRules  []*rule
	bindDefaults []syntax.Word

	// epoch grows whenever a sample may have changed.
	epoch int

	files   map[patternUse]*patterns
	regexes map[regexKey]*regex
}

type sectionName struct{ kind, name string }

// New parses a configuration for tracing.
func New(in haproxy.Input) *Router {
	r := &Router{
		in: in, tree: in.Parse(), table: keywords.For(in.Version), locator: haproxy.NewLocator(in),
		backends: map[string]*proxy{}, sections: map[sectionName]*syntax.Section{}, tables: map[string]syntax.Line{},
		files: map[patternUse]*patterns{}, regexes: map[regexKey]*regex{},
	}
	defaults := map[string]*proxy{}
	var latest *proxy
	for i := range r.tree.Sections {
		switch section := &r.tree.Sections[i]; section.Kind {
		case "defaults":
			latest = r.newProxy(section, defaults, nil)
			defaults[section.Name] = latest
		case "frontend", "backend", "listen":
			r.addProxy(r.newProxy(section, defaults, latest))
		case "global":
			r.readGlobal(section)
		case "peers":
			for _, line := range section.Lines {
				if r.tree.Word(line, 0).Text == "table" {
					r.tables[section.Name+"/"+r.tree.Word(line, 1).Text] = line
				}
			}
		default:
			if name := (sectionName{section.Kind, section.Name}); r.sections[name] == nil {
				r.sections[name] = section
			}
		}
	}
	return r
}

func (r *Router) addProxy(p *proxy) {
	if p.section.Kind != "frontend" && r.backends[p.name] == nil {
		r.backends[p.name] = p
	}
	if p.section.Kind != "backend" {
		r.frontends = append(r.frontends, p)
		r.readBinds(p)
	}
}

func (r *Router) readGlobal(section *syntax.Section) {
	global := &proxy{Router: r, section: section, label: "global"}
	for _, line := range section.Lines {
		words := r.tree.Words(nil, line)
		switch keyword := at(words, 0); keyword {
		case "ssl-default-bind-options":
			r.bindDefaults = append(r.bindDefaults, words[1:]...)
		case "set-var", "set-var-fmt":
			if len(words) > 2 {
				set := global.newRule(line, nil)
				set.action = global.setVariable(&syntax.Call{Name: words[0], Args: words[1:2]}, words[2])
				r.globalRules = append(r.globalRules, set)
			}
		default:
			r.locator.NoteGlobal(keyword, at(words, 1), at(words, 2))
		}
	}
}

// at gives the text of a word, or nothing if there are fewer.
func at(words []syntax.Word, i int) string {
	if i < len(words) {
		return words[i].Text
	}
	return ""
}

// after gives the text that follows a word, and whether that word is there.
func after(words []syntax.Word, name string) (string, bool) {
	i := slices.IndexFunc(words, func(w syntax.Word) bool { return w.Text == name })
	if i < 0 {
		return "", false
	}
	return at(words, i+1), true
}

func has(words []syntax.Word, name string) bool {
	_, found := after(words, name)
	return found
}

// Trace follows a request. One that is not valid has the outcome Unknown.
func (r *Router) Trace(request Request) Route {
	route := Route{Asked: request}
	sent, err := request.parse()
	if err != nil {
		route.Path = Path{Outcome: Unknown, Reason: err.Error(), Steps: []Step{}}
	} else {
		r.explore(&route, sent)
	}
	route.Failures = request.Expect.failures(&route)
	return route
}

// maxRuns bounds the ways through a request's random choices.
const maxRuns = 64

// explore runs a request once for each way through its random choices. The likeliest result stands for the route.
func (r *Router) explore(route *Route, sent *sent) {
	work := new(budget)
	var script []int
	for runs := 1; ; runs++ {
		t := r.newTrace(route, sent, script, work)
		t.run()
		script = t.nextScript()
		if script != nil && runs == maxRuns {
			route.Path, route.Branches = t.withoutResult(fmt.Sprintf("its random choices have more than %d outcomes", maxRuns)), nil
			return
		}
		i := slices.IndexFunc(route.Branches, func(b Branch) bool { return b.SameResult(&t.Path) })
		if i >= 0 {
			route.Branches[i].Share += t.share
		} else {
			route.Branches = append(route.Branches, Branch{Share: t.share, Path: t.Path})
		}
		if script == nil {
			break
		}
	}
	slices.SortStableFunc(route.Branches, func(a, b Branch) int { return cmp.Compare(b.Share, a.Share) })
	route.Path = route.Branches[0].Path
	if len(route.Branches) == 1 {
		route.Branches = nil
		return
	}
	route.Assumptions = append(route.Assumptions, "a random draw takes the likeliest branch, with "+percent(route.Branches[0].Share))
}
