package route

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// proxy is a defaults, frontend, backend or listen section. All but its name is filled by compiled.
type proxy struct {
	*Router
	section     *syntax.Section
	name, label string
	defaults    *proxy

	isCompiled bool
	// unreadable says why nothing can be said of a request that enters the section.
	unreadable string
	// settings has the latest line for each keyword that acts on a request, inherited or not, with the words after it.
	settings map[string]setting
	mode     string
	// errorPages are the lines that replace HAProxy's own answers, the oldest first.
	errorPages     []setting
	acceptsInvalid bool

	rules [ruleSets][]*rule
	acls  map[string][]*test
	// readings has the latest of each criterion, by its text.
	readings map[string]*reading
	// serverDefaults are the words of the default-server lines so far.
	serverDefaults []syntax.Word
	servers        []*server
	agents         []agent
	// captures has the capture slots that are declared, in order.
	captures []capture
	// statsUsers has the "user:password" of each "stats auth".
	statsUsers []string
}

type setting struct {
	site
	words []syntax.Word
}

// settingKeywords are the keywords, of one word or two, of which the latest line holds.
var settingKeywords = []string{
	"mode", "default_backend", "monitor-uri", "cookie", "dynamic-cookie-key", "dispatch", "stick-table", "disabled", "unique-id-format",
	"unique-id-header", "http-send-name-header", "use-fcgi-app", "compression offload", "stats enable", "stats uri",
	"stats http-request", "tcp-request inspect-delay", "option allbackups", "option forwarded", "option forwardfor", "option originalto", "option persist",
	"option transparent", "option httpclose", "option http-server-close", "option http-restrict-req-hdr-names",
	"option httplog", "option tcplog", "log-format", "log-steps",
	"option accept-invalid-http-request", "option accept-unsafe-violations-in-http-request",
}

func (r *Router) newProxy(section *syntax.Section, named map[string]*proxy, latest *proxy) *proxy {
	p := &proxy{Router: r, section: section, name: section.Name, defaults: latest}
	p.label = strings.TrimSpace(section.Kind + " " + section.Name)
	for i := 1; i <= 2; i++ {
		if r.tree.Word(section.Header, i).Text == "from" {
			p.defaults = named[r.tree.Word(section.Header, i+1).Text]
		}
	}
	return p
}

// compiled reads the section's lines, the first time.
func (p *proxy) compiled() *proxy {
	if p.isCompiled {
		return p
	}
	p.isCompiled, p.settings, p.acls = true, map[string]setting{}, map[string][]*test{}
	p.readings = map[string]*reading{}
	if parent := p.defaults; parent != nil {
		p.settings = maps.Clone(parent.compiled().settings)
		p.unreadable, p.errorPages = parent.unreadable, slices.Clip(parent.errorPages)
		p.serverDefaults, p.statsUsers = slices.Clip(parent.serverDefaults), slices.Clip(parent.statsUsers)
	}
	if p.section.Header.Unsure {
		p.doubt(p.section.Header)
	}
	// A later acl line adds to an ACL for the rules above it too.
	for _, line := range p.section.Lines {
		if p.tree.Word(line, 0).Text == "acl" {
			p.addACL(line)
		}
	}
	for _, line := range p.section.Lines {
		p.readLine(line, p.tree.Words(nil, line))
	}
	p.mode = cmp.Or(at(p.settings["mode"].words, 0), "tcp")
	if p.mode != "tcp" && p.mode != "http" {
		p.unreadable = fmt.Sprintf("the %s is in mode %s", p.label, p.mode)
	}
	p.acceptsInvalid = p.has("option accept-invalid-http-request") || p.has("option accept-unsafe-violations-in-http-request")
	return p
}

func (p *proxy) has(keyword string) bool { return p.settings[keyword].owner != nil }

// doubt makes the section unreadable, because of a line that cannot be read for sure.
func (p *proxy) doubt(line syntax.Line) {
	p.unreadable = cmp.Or(p.unreadable, doubtOf(line, nil), environmentAt(line))
}

// doubtOf says why a line, with some of its words, cannot be read for sure. It is empty if it can.
func doubtOf(line syntax.Line, words []syntax.Word) string {
	switch {
	case line.Flawed:
		return fmt.Sprintf("line %d has a mistake of syntax", line.Number)
	case line.Unsure:
		return fmt.Sprintf("line %d is in an .if block that depends on the environment or the build", line.Number)
	case slices.ContainsFunc(words, func(w syntax.Word) bool { return w.Dynamic }):
		return environmentAt(line)
	}
	return ""
}

func environmentAt(line syntax.Line) string {
	return fmt.Sprintf("line %d reads an environment variable", line.Number)
}

func (p *proxy) readLine(line syntax.Line, words []syntax.Word) {
	s := setting{site{p, line}, words[min(1, len(words)):]}
	switch keyword := at(words, 0); {
	case line.Flawed:
		p.doubt(line)
	case p.addRule(line, words):
	case keyword == "server" || keyword == "server-template":
		p.addServers(line, words)
	case keyword == "default-server":
		p.serverDefaults = append(p.serverDefaults, s.words...)
	case keyword == "enabled":
		delete(p.settings, "disabled")
	case keyword == "filter":
		p.addFilter(line, s.words)
	case keyword == "capture" || keyword == "declare":
		p.addCapture(s.words)
	case strings.HasPrefix(keyword, "errorfile") || strings.HasPrefix(keyword, "errorloc") || keyword == "http-error":
		p.errorPages = append(p.errorPages, setting{s.site, words})
	case keyword == "stats" && at(words, 1) == "auth":
		p.statsUsers = append(p.statsUsers, at(words, 2))
		p.settings["stats enable"] = s
	case keyword == "no" || keyword == "default":
		delete(p.settings, at(words, 1)+" "+at(words, 2))
	default:
		p.addSetting(keyword, s)
	}
}

func (p *proxy) addSetting(keyword string, s setting) {
	if keyword == "stats" {
		// Any stats line turns the page on.
		p.settings["stats enable"] = s
	}
	if len(s.words) > 0 && (keyword == "option" || keyword == "stats" || keyword == "compression" || keyword == "tcp-request") {
		keyword, s.words = keyword+" "+s.words[0].Text, s.words[1:]
	}
	if !slices.Contains(settingKeywords, keyword) {
		return
	}
	p.settings[keyword] = s
	if doubtOf(s.line, s.words) != "" && !slices.Contains([]string{"stick-table", "dynamic-cookie-key", "unique-id-format", "log-format"}, keyword) {
		p.doubt(s.line)
	}
}

// stage keeps the bits of a stage for the side that the proxy is on.
func (p *proxy) stage(both keywords.Stages) keywords.Stages {
	if p.section.Kind == "backend" {
		return both & keywords.BackendStages
	}
	return both &^ keywords.BackendStages
}

// runSetting records a step for a setting, if the proxy has it, and lets act carry it out.
func (t *trace) runSetting(p *proxy, keyword string, act func(*trace, []syntax.Word)) {
	if s := p.settings[keyword]; s.owner != nil && !t.done() {
		t.begin(RuleStep, s.site)
		act(t, s.words)
		t.commit()
	}
}

// option is a word of a bind or server line, with its value if it takes one.
type option struct {
	name  string
	value syntax.Word
}

// options pairs the words of a bind or server line, by the keywords of a scope.
func options(scope *keywords.Scope, words []syntax.Word) []option {
	var list []option
	for i := 0; i < len(words); i++ {
		o := option{name: words[i].Text}
		if k := scope.Find(o.name); k != nil && len(k.Args) > 0 && i+1 < len(words) {
			i++
			o.value = words[i]
		}
		list = append(list, o)
	}
	return list
}
