package check

import (
	"haplab/internal/base/diag"

	"slices"
	"strconv"
	"strings"

	"haplab/internal/haproxy/syntax"
)

// names is what the configuration declares, and what it refers to.
type names struct {
	proxies []*proxy
	// proxyNamed has the latest proxy of each name.
	proxyNamed   map[string]*proxy
	lastDefaults *proxy
	// declared has the line of each section that is no proxy, and of other names by their kind. It is 0 if unsure.
	declared   map[declaration]int
	references []reference
	// sharedTables has the type of the keys of each table of a peers section.
	sharedTables map[string]string
	// anyName says that some section takes its name from the environment.
	anyName bool
	listens bool
	local
}

// local is what is known only within a proxy section.
type local struct {
	// servers has the line of each server without an id, and the negated line of each with one.
	servers map[string]int
	// acls has the stages at which each ACL can match, and aclStages those of the latest criterion.
	acls      map[string]stages
	aclStages stages
	anyACL    bool
	// latestRule is the rule above that runs last, and latestRank its place in HAProxy's order.
	latestRule          string
	latestRank          int
	httpSteps, tcpSteps checkSteps
}

type declaration struct{ kind, name string }

// reference is a use of a name that may be declared further down.
type reference struct {
	kind string
	name word
	// about is what else the kind needs, such as the userlist of a group.
	about word
	from  *proxy
}

func newNames() names {
	return names{sharedTables: map[string]string{}, proxyNamed: map[string]*proxy{}, declared: map[declaration]int{}, local: local{servers: map[string]int{}, acls: map[string]stages{}}}
}

func (l *local) forgetSection() { *l = local{servers: emptied(l.servers), acls: emptied(l.acls)} }

// emptied keeps a small map for the next section. Clearing a large one would cost as much for each section that follows.
func emptied[T any](m map[string]T) map[string]T {
	if len(m) > 256 {
		return map[string]T{}
	}
	clear(m)
	return m
}

// define declares a name, and returns the line of a certain earlier declaration, or 0.
func (c *checker) define(kind, name string) int {
	key := declaration{kind, name}
	first := c.declared[key]
	if c.declared[key] = first; first == 0 && !c.unsure {
		c.declared[key] = c.line
	}
	return first
}

func (c *checker) addProxy(p *proxy) {
	if p.isDefaults() {
		c.lastDefaults = p
	}
	c.proxies = append(c.proxies, p)
	if p.name == "" {
		return
	}
	// The chain keeps the latest two of each section, so that a name repeated for every object stays cheap.
	p.namesake = c.proxyNamed[p.name]
	c.proxyNamed[p.name] = p
	same := 0
	for q := p; q.namesake != nil; q = q.namesake {
		if q.namesake.section == p.section {
			if same++; same == 2 {
				q.namesake = q.namesake.namesake
				break
			}
		}
	}
}

func (c *checker) findProxy(name string, fits func(*proxy) bool) *proxy {
	p := c.proxyNamed[name]
	for p != nil && !fits(p) {
		p = p.namesake
	}
	return p
}

func (c *checker) proxyNames(fits func(*proxy) bool) []string {
	var found []string
	for _, p := range c.proxies {
		if fits(p) && p.name != "" {
			found = append(found, p.name)
		}
	}
	return found
}

// mostSlots bounds the names that are noted for one server-template.
const mostSlots = 64

// addServerTemplate notes the names that a prefix and "N" or "FROM-TO" stand for. From 3.3 on, HAProxy overlooks their clashes.
func (c *checker) addServerTemplate() {
	if len(c.words) < 3 || c.atLeast("3.3") {
		return
	}
	from, to, isRange := strings.Cut(c.words[2].Text, "-")
	if !isRange {
		from, to = "1", from
	}
	first, err := strconv.Atoi(from)
	last, _ := strconv.Atoi(to)
	for i, errors := first, c.errors; err == nil && i <= last && i-first < mostSlots && c.errors == errors; i++ {
		c.addServer(word{Span: c.words[1].Span, Text: c.words[1].Text + strconv.Itoa(i)})
	}
}

func (c *checker) addServer(w word) {
	if c.unsure {
		c.proxy.severalNames = true
		return
	}
	line := c.line
	numbered := slices.ContainsFunc(c.words[2:], func(w word) bool { return w.Text == "id" })
	if numbered {
		line = -line
	}
	first, repeated := c.servers[w.Text]
	switch {
	case !repeated:
		c.servers[w.Text] = line
		c.proxy.severalNames = c.proxy.severalNames || len(c.servers) > 1
	case c.proxy.disabled:
	case c.atLeast("3.3"):
		c.proxy.repeatedServers = append(c.proxy.repeatedServers, repeatedServer{w, max(first, -first)})
	case first > 0 && !numbered:
		c.errorf(w.Span, serverNameTaken, w.Text, max(first, -first))
	case c.atLeast("3.1"):
		c.warnf(w.Span, serverNameTaken+", which HAProxy 3.3 refuses", w.Text, max(first, -first)).Coded(diag.HAProxyDeprecated)
	}
}

const serverNameTaken = "the server name %q is already taken at line %d"

// repeatedServer is a name that the server at an earlier line has too.
type repeatedServer struct {
	name  word
	first int
}

// finishServerNames follows 3.3.0 and 3.4.0, which mean to refuse every repeat but find one only in a backend whose
// servers all have that name.
func (c *checker) finishServerNames(p *proxy) {
	for _, r := range p.repeatedServers {
		if c.failed = false; p.severalNames {
			c.warnf(r.name.Span, serverNameTaken+". HAProxy %s.0 overlooks that here, but other releases refuse it", r.name.Text, r.first, c.version)
		} else {
			c.errorf(r.name.Span, serverNameTaken, r.name.Text, r.first)
		}
	}
}

// refer notes a name for link. A kind is that of a section, or "route" for a backend that takes the proxy's traffic.
func (c *checker) refer(kind string, name word) { c.referAbout(kind, name, word{}) }

func (c *checker) referAbout(kind string, name, about word) {
	// In a defaults section, only a name that means the same for every heir is judged.
	shared := name.Text != "" && (kind == "http-errors" || kind == "userlist" || kind == "backend" || kind == "table")
	if !c.unsure && (c.proxy == nil || !c.proxy.isDefaults() || shared) {
		c.references = append(c.references, reference{kind, name, about, c.proxy})
	}
}

// link checks all that needs the whole configuration. HAProxy does none of it for a disabled proxy.
func (c *checker) link() {
	c.linking = true
	for _, p := range c.proxies {
		if !p.isDefaults() && !p.disabled && !p.unsure {
			c.finish(p)
		}
	}
	for i := range c.references {
		if r := &c.references[i]; !c.anyName && (r.from == nil || !r.from.disabled && (!r.from.isDefaults() || r.from.servesHTTP)) {
			c.failed = false
			c.resolve(r)
		}
	}
	if c.failed = false; !c.listens && c.errors == 0 {
		c.warnf(between(-1, -1), `there is no "bind" line, so HAProxy would not start`).Coded(diag.HAProxyNoBind)
	}
}

func (c *checker) resolve(r *reference) {
	name := r.name.Text
	switch r.kind {
	case "route":
		if target := c.resolveProxy(r.name, "backend", (*proxy).isBackend); target != nil {
			c.checkRoute(r, target)
		}
	case "backend":
		c.resolveProxy(r.name, r.kind, (*proxy).isBackend)
	case "frontend":
		c.resolveProxy(r.name, r.kind, (*proxy).isFrontend)
	case "server":
		c.resolveServer(r)
	case "table":
		c.resolveTable(r)
	case "stored":
		if p := c.findProxy(name, func(p *proxy) bool { return p.keyType != "" }); p != nil && !p.vague && !slices.Contains(p.stores, r.about.Text) {
			c.errorf(r.name.Span, "this needs the stick-table %q to store %s", name, r.about.Text)
		}
	case "authority":
		if !c.serversUnverified || name == "required" {
			c.errorf(r.name.Span, `the server's certificate is to be verified, but against what? Add "ca-file", or "verify none"`)
		}
	case "track":
		c.resolveTrack(r)
	case "bwlim", "spoe":
		c.resolveFilter(r)
	case "group", "user":
		c.resolveMember(r)
	case "mode":
		if mode := r.from.effectiveMode(); !r.from.vague && mode != r.about.Text && (r.about.Text != "tcp" || mode == "http") {
			c.errorf(r.name.Span, `%q needs "mode %s", but the %s %q is in mode %s`, name, r.about.Text, r.from.section, r.from.name, mode)
		}
	case "log":
		c.resolveLog(r.about.Text, r.name)
	case "capture":
		if !r.from.vague && syntax.Atoi(name) >= int64(*r.from.captures(r.about.Text)) {
			c.errorf(r.name.Span, `there is no %s capture %s: they count from 0, and "declare capture" adds one`, r.about.Text, name)
		}
	case "http check":
		if !r.from.vague && !r.from.checksBy("httpchk") {
			c.errorf(r.name.Span, `a check in %q needs "option httpchk"`, name)
		}
	case "large buffer":
		if !c.largeBuffers {
			c.errorf(r.name.Span, `%q needs "tune.bufsize.large" in the global section`, name)
		}
	case "certificate":
		if _, ok := c.declared[declaration{r.kind, name}]; !ok {
			c.suggest(r.name.Span, name, c.declaredNames(r.kind), "no crt-store loads a certificate %q", name)
		}
	case "check":
		if !r.from.checksConnect && !r.from.vague {
			c.errorf(r.name.Span, `the server has "check", but no port to check: add one to its address, or "port"`)
		}
	default:
		if !c.hasSection(r.kind, name) {
			c.suggest(r.name.Span, name, c.declaredNames(r.kind), "there is no %s section %q", r.kind, name)
		}
	}
}

// hasSection is true too of those that HAProxy makes by itself.
func (c *checker) hasSection(kind, name string) bool {
	_, declared := c.declared[declaration{kind, name}]
	return declared || kind == "resolvers" && name == "default" || kind == "ring" && slices.Contains([]string{"buf0", "dpapi", "stdout", "stderr"}, name)
}

// resolveLog finds the ring, backend or profile of a log line. HAProxy does so only as it starts, so this is no error.
func (c *checker) resolveLog(kind string, name word) {
	const outcome = `: "haproxy -c" passes, but HAProxy does not start`
	switch p := c.findProxy(name.Text, (*proxy).isBackend); {
	case kind == "backend" && p != nil:
		if !p.vague && p.mode != "log" {
			c.warnf(name.Span, `the backend %q needs "mode log" to take logs`+outcome, name.Text)
		}
	case !c.hasSection(kind, name.Text):
		c.warnf(name.Span, "there is no %s section %q"+outcome, kind, name.Text)
	}
}

// resolveMember finds a user or a group in its userlist. A missing userlist is reported by itself.
func (c *checker) resolveMember(r *reference) {
	list := r.about.Text
	_, hasList := c.declared[declaration{"userlist", list}]
	if _, ok := c.declared[declaration{r.kind + " " + list, r.name.Text}]; hasList && !ok {
		c.suggest(r.name.Span, r.name.Text, c.declaredNames(r.kind+" "+list), "the userlist %q has no %s %q", list, r.kind, r.name.Text)
	}
}

func (c *checker) declaredNames(kind string) []string {
	if !c.listening() {
		return nil
	}
	var found []string
	for d := range c.declared {
		if d.kind == kind {
			found = append(found, d.name)
		}
	}
	slices.Sort(found)
	return found
}

// maxSuggestions bounds the searches for a near proxy name, each of which may compare thousands.
const maxSuggestions = 10

func (c *checker) resolveProxy(name word, noun string, fits func(*proxy) bool) *proxy {
	p := c.findProxy(name.Text, fits)
	// A proxy can also be named by its number.
	if p == nil && !strings.HasPrefix(name.Text, "#") {
		var candidates []string
		if c.errors < maxSuggestions {
			candidates = c.proxyNames(fits)
		}
		c.suggest(name.Span, name.Text, candidates, "there is no %s %q", noun, name.Text)
	}
	return p
}

func (c *checker) checkRoute(r *reference, target *proxy) {
	from, to := r.from.effectiveMode(), target.effectiveMode()
	switch {
	case r.from.vague || target.vague:
	case target == r.from:
		c.errorf(r.name.Span, "the %s section %q cannot be its own backend", target.section, target.name)
	case from != to && (from != "tcp" || to != "http"):
		c.errorf(r.name.Span, "the %s %q is in mode %s, but the backend %q (line %d) is in mode %s", r.from.section, r.from.name, from, target.name, target.line, to)
	}
}

func (c *checker) resolveServer(r *reference) {
	p, name := r.from, r.name.Text
	if backend, server, ok := strings.Cut(name, "/"); ok {
		p, name = c.resolveProxy(word{Span: r.name.Span, Text: backend}, "backend", (*proxy).isBackend), server
	}
	if p == nil || p.vague || strings.HasPrefix(name, "#") {
		return
	}
	// Few configurations refer to servers, so the names are gathered on demand.
	if p.serverNames == nil {
		p.serverNames = map[string]bool{}
		for _, line := range p.lines {
			switch name := c.tree.Word(line, 1).Text; c.tree.Word(line, 0).Text {
			case "server":
				p.serverNames[name] = true
			case "server-template":
				p.serverNames[strings.TrimRight(name, digits)+"*"] = true
			}
		}
	}
	if !p.serverNames[name] && !p.serverNames[strings.TrimRight(name, digits)+"*"] {
		var candidates []string
		if c.errors < maxSuggestions {
			candidates = sortedNames(p.serverNames)
		}
		c.suggest(r.name.Span, name, candidates, "the %s %q has no server %q", p.section, p.name, name)
	}
}
