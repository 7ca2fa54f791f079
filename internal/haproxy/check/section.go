package check

import (
	"fmt"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy/syntax"
)

// open begins a section.
func (c *checker) open(section string) {
	c.forgetSection()
	if c.unsure && c.proxy != nil {
		// The lines that follow may yet belong to it.
		c.proxy.vague = true
	}
	c.section, c.lost, c.proxy = section, c.unsure, nil
	c.next = 1
	c.pastGlobal = c.pastGlobal || section != "global" && !c.unsure
	if len(c.words) > 1 && c.words[1].Dynamic {
		c.anyName = true
	}
	switch section {
	case "defaults", "frontend", "backend", "listen":
		c.scope = c.table.Scopes["proxy"]
		c.openProxy()
		return
	case "global", "traces", "namespace_list":
		if section == "global" && c.more() {
			c.unexpected(nil)
		}
	case "crt-store":
		c.storesCertificates, c.sectionName = true, c.arg(1)
	default:
		c.openNamed()
	}
	c.scope = c.table.Scopes[section]
}

func (c *checker) openNamed() {
	if !c.more() {
		c.missing("a name")
		return
	}
	w := c.take()
	c.checkName(w, c.section)
	c.sectionName = w.Text
	if c.more() && (c.section == "userlist" || c.section == "peers" || c.section == "cache") {
		c.unexpected(nil)
	}
	if other := c.findProxy(w.Text, func(p *proxy) bool { return !p.isDefaults() && !p.unsure }); other != nil && c.section == "log-forward" {
		c.errorf(w.Span, "the name %q is already taken by the %s section at line %d", w.Text, other.section, other.line)
	}
	first := c.define(c.section, w.Text)
	switch {
	case first == 0:
	case c.section == "userlist":
		c.warnf(w.Span, "the userlist %q is ignored, as line %d has one of that name", w.Text, first).Coded(diag.HAProxyNoEffect)
	default:
		c.errorf(w.Span, "the %s section %q is already declared at line %d", c.section, w.Text, first)
	}
}

// checkName allows the characters that HAProxy allows in the name of a section, a server or an ACL.
func (c *checker) checkName(w *word, what string) {
	if at, fault := c.nameFault(w, what); fault != "" {
		c.errorf(at, "%s", fault)
	}
}

func (c *checker) nameFault(w *word, what string) (span, string) {
	for i, r := range w.Text {
		if r > 'z' || !syntax.IsLetter(byte(r)) && !syntax.IsDigit(byte(r)) && r != '-' && r != '_' && r != '.' && r != ':' {
			const fault = `%q is not allowed in the %s name %q: use letters, digits, "-", "_", "." and ":"`
			return c.tree.Within(w, i, string(r)), fmt.Sprintf(fault, string(r), what, w.Text)
		}
	}
	return span{}, ""
}

// checkProxyName is lenient where HAProxy is: 3.4.0 forgets its own alert once the proxy has taken its defaults.
func (c *checker) checkProxyName(w *word) {
	if c.lastDefaults == nil || !c.atLeast("3.4") {
		c.checkName(w, c.section)
	} else if at, fault := c.nameFault(w, c.section); fault != "" {
		c.warnf(at, "%s. HAProxy 3.4.0 prints an alert and goes on, but other releases refuse it", fault)
	}
}

func (c *checker) openProxy() {
	p := &proxy{section: c.section, line: c.line, header: c.words[0].Span, unsure: c.unsure, lines: c.current.Lines}
	p.front = c.section != "backend"
	p.back = c.section != "frontend"
	c.proxy = p
	switch {
	case p.isDefaults() && c.arg(1) == "from" && len(c.words) == 3:
	case c.more():
		w := c.take()
		p.name, p.header.End = w.Text, w.End
		if !p.isDefaults() {
			c.checkProxyName(w)
		}
		c.checkUnique(p, w.Span)
	case !p.isDefaults():
		c.missing("a name")
	}
	if parent := c.parent(p); parent != nil {
		c.inherit(p, parent)
	}
	p.vague = p.vague || c.unsure
	c.addProxy(p)
}

func (c *checker) checkUnique(p *proxy, at span) {
	for other := c.proxyNamed[p.name]; other != nil; other = other.namesake {
		const taken = "the name %q is already taken by the %s section at line %d"
		switch {
		case other.unsure:
		case p.isDefaults() && other.isDefaults():
			if other.referenced {
				c.errorf(at, taken+`, to which a "from" refers`, p.name, other.section, other.line)
			}
		case p.front && p.back && !p.isDefaults() && !other.front && !c.atLeast("3.1"):
			// These versions compare a listen section only with the frontends.
			c.warnf(at, taken+", which HAProxy 3.1 refuses", p.name, other.section, other.line).Coded(diag.HAProxyDeprecated)
		case !p.isDefaults() && !other.isDefaults() && (p.front && other.front || p.back && other.back), c.atLeast("3.3"):
			c.errorf(at, taken, p.name, other.section, other.line)
		case c.atLeast("3.1"):
			c.warnf(at, taken+", which HAProxy 3.3 refuses", p.name, other.section, other.line).Coded(diag.HAProxyDeprecated)
		}
	}
}

// parent reads the rest of a proxy's header, and gives the defaults section from which it inherits.
func (c *checker) parent(p *proxy) *proxy {
	switch {
	case c.arg(c.next) == "from":
	case p.isDefaults():
		return nil
	default:
		if c.more() && (p.front && c.atLeast("3.3") || !c.dropped(p)) {
			c.unexpected(nil, "from")
		}
		return c.lastDefaults
	}
	if c.next++; !c.more() {
		if !p.isDefaults() && !c.dropped(p) {
			c.missing("the name of a defaults section")
		}
		p.vague = true
		return nil
	}
	w := c.take()
	if c.more() && !p.isDefaults() {
		c.unexpected(nil)
	}
	parent := c.findProxy(w.Text, (*proxy).isDefaults)
	if parent == nil {
		if p.vague = true; !c.anyName && c.listening() {
			c.suggest(w.Span, w.Text, c.proxyNames((*proxy).isDefaults), "no defaults section %q is declared above", w.Text)
		}
		return nil
	}
	parent.referenced = parent.referenced || !c.unsure
	if twin := parent.namesake; twin != nil && twin.isDefaults() && !twin.unsure && !parent.unsure {
		c.errorf(w.Span, "the defaults sections at lines %d and %d are both called %q", twin.line, parent.line, w.Text)
	}
	return parent
}

// dropped reports whether HAProxy passes over a header with a stray word. It does so in silence and refuses only the
// lines below it, so an empty section is no error, but declares nothing.
func (c *checker) dropped(p *proxy) bool {
	if len(c.current.Lines) > 0 {
		return false
	}
	c.warnf(p.header, "HAProxy ignores this %s section, because of what follows its name", p.section).Coded(diag.HAProxyNoEffect)
	p.name, p.unsure = "", true
	return true
}

// inherit copies the settings of a defaults section. One that has rules serves only frontends, or only backends.
func (c *checker) inherit(p, parent *proxy) {
	p.settings, p.parent = parent.settings, parent
	if !parent.hasRules || parent.vague || c.unsure {
		return
	}
	switch {
	case p.front && p.back:
		c.errorf(p.header, "a %s section cannot inherit from the defaults section %q, which has rules", p.section, parent.name)
	case parent.needsSection != "" && parent.needsSection != p.section:
		c.errorf(p.header, "a %s cannot inherit from the defaults section %q, which has a rule for a %s", p.section, parent.name, parent.needsSection)
	case parent.serves != "" && parent.serves != p.section:
		c.errorf(p.header, "frontends and backends cannot both inherit from the defaults section %q, which has rules", parent.name)
	default:
		parent.serves = p.section
	}
}

// endOtherLine notes what a line outside the proxies means for the rest.
func (c *checker) endOtherLine(k *keyword) {
	switch {
	case c.section == "global":
		c.endGlobalLine(k)
	case k.Name == "table":
		name := c.sectionName + "/" + c.arg(1)
		if first := c.define("table", name); first != 0 && len(c.words) > 1 && c.atLeast("3.4") {
			c.errorf(c.words[1].Span, "the table %q is already declared at line %d", name, first)
		}
		c.sharedTables[name] = c.keyType()
	case c.section == "userlist":
		c.define(k.Name+" "+c.sectionName, c.arg(1))
	case k.Name == "load":
		for _, name := range []string{c.valueOf("crt"), c.valueOf("alias")} {
			c.define("certificate", "@"+c.sectionName+"/"+name)
		}
		c.anyName = c.anyName || c.unsure
	case k.Name == "bind" && c.section == "peers":
		if first := c.define("peers bind", c.sectionName); first != 0 {
			c.errorf(c.words[0].Span, `a peers section has only one "bind", and line %d is one`, first)
		}
		c.listens = true
	case k.Name == "nameserver" && len(c.words) > 1:
		if first := c.define("nameserver", c.sectionName+"/"+c.arg(1)); first != 0 {
			c.errorf(c.words[1].Span, "the name server %q is already declared at line %d", c.arg(1), first)
		}
	case c.section == "log-forward" || c.section == "peers":
		c.listens = true
	}
}

// closeSection checks what a section that is no proxy must have, once its lines are found to be right.
func (c *checker) closeSection() {
	if c.section != "cache" && c.section != "fcgi-app" && c.section != "peers" {
		return
	}
	first := map[string]word{}
	value := map[string]word{}
	for _, line := range c.current.Lines {
		keyword := c.tree.Word(line, 0)
		first[keyword.Text], value[keyword.Text] = keyword, c.tree.Word(line, 1)
		if line.Unsure || line.Flawed || keyword.Dynamic || value[keyword.Text].Dynamic {
			return
		}
	}
	name := c.tree.Word(c.current.Header, 1)
	total, largest := value["total-max-size"], value["max-object-size"]
	switch {
	case c.section == "cache" && total.Text == "":
		c.errorf(name.Span, `the cache %q needs a "total-max-size"`, name.Text)
	case c.section == "cache" && syntax.Atoi(largest.Text) > syntax.Atoi(total.Text)<<19:
		c.errorf(largest.Span, "an object may take at most half of the cache, which is %d bytes", syntax.Atoi(total.Text)<<19)
	case c.section == "fcgi-app" && value["docroot"].Text == "":
		c.errorf(name.Span, `the fcgi-app %q needs a "docroot"`, name.Text)
	case first["peer"].Text != "" && first["bind"].Text != "":
		c.errorf(first["peer"].Span, `beside "bind", a peer is declared with "server"`)
	}
}

// beginGlobalLine handles the settings that can be given only once. HAProxy does not read the arguments of a repeat.
func (c *checker) beginGlobalLine(k *keyword) {
	switch k.Name {
	case "nbthread", "thread-groups", "thread-group":
		if c.pastGlobal && c.atLeast("3.0") {
			c.errorf(c.words[0].Span, "%q must stand before every section but global", k.Name)
		}
	case "crt-base", "ca-base":
		if first := c.define("global", k.Name); first != 0 {
			c.errorf(c.words[0].Span, "%q is already set at line %d", k.Name, first)
		}
	case "maxconn", "maxconnrate", "maxsessrate", "maxsslrate", "maxpipes", "pidfile", "chroot", "uid", "gid",
		"user", "group", "ulimit-n", "fd-hard-limit", "spread-checks", "log-send-hostname", "server-state-base",
		"server-state-file", "stats-file", "tune.maxaccept", "tune.maxpollevents", "tune.runqueue-depth", "tune.rcvbuf.client",
		"tune.rcvbuf.server", "tune.sndbuf.client", "tune.sndbuf.server", "tune.notsent-lowat.client", "tune.notsent-lowat.server":
		_, repeated := c.declared[declaration{"global", k.Name}]
		if first := c.define("global", k.Name); first != 0 {
			c.warnf(c.words[0].Span, "%q is already set at line %d", k.Name, first).Coded(diag.HAProxyNoEffect)
		}
		c.unsure = c.unsure || repeated
	}
}

func (c *checker) endGlobalLine(k *keyword) {
	switch k.Name {
	case "expose-experimental-directives":
		c.experimental = true
	case "lua-load", "lua-load-per-thread":
		c.lua = true
	case "ssl-server-verify":
		c.serversUnverified = c.serversUnverified || c.arg(1) != "required"
	case "external-check":
		c.externalChecks = true
	case "tune.bufsize.large":
		c.largeBuffers = true
	case "h1-case-adjust":
		if len(c.words) > 2 && !strings.EqualFold(c.arg(1), c.arg(2)) {
			c.errorf(c.words[2].Span, "%q may differ from %q only in case", c.arg(2), c.arg(1))
		} else if first := c.define(k.Name, strings.ToLower(c.arg(1))); first != 0 && len(c.words) > 1 {
			c.errorf(c.words[1].Span, "the case of %q is already adjusted at line %d", c.arg(1), first)
		}
	case "set-var", "set-var-fmt":
		if len(c.words) > 1 && !strings.HasPrefix(c.arg(1), "proc.") {
			c.errorf(c.words[1].Span, `the global section sets only variables that begin with "proc."`)
		}
	case "tune.stick-counters":
		c.moreTrackers = true
	case "ssl-default-bind-options":
		c.strictSNI = c.strictSNI || c.countLiterals("strict-sni") > 0
	case "stats":
		c.listens = c.listens || c.arg(1) == "socket"
	default:
		c.locator.NoteGlobal(k.Name, c.arg(1), c.arg(2))
	}
}
