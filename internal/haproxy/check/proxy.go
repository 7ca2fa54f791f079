package check

import (
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// proxy is a defaults, frontend, backend or listen section.
type proxy struct {
	section, name string
	front, back   bool
	line          int
	header        span
	lines         []syntax.Line
	// unsure marks a section that HAProxy may skip.
	unsure bool
	// namesake is the previous proxy of the same name.
	namesake *proxy
	// parent is the defaults section from which it inherits, and servesHTTP marks one that an HTTP proxy inherits from.
	parent     *proxy
	servesHTTP bool
	settings

	hasBind, hasServers, hasRules bool
	// keyType is the sample type of the keys of its stick-table. It is empty without one, and "?" if any type fits.
	keyType string
	// stores are the data types of its stick-table.
	stores []string
	// balance is the section's own algorithm.
	balance *word
	filters []filter
	// statsRule is the first "stats http-request", and statsAuth says that there is a "stats auth" or "stats realm".
	statsRule span
	statsAuth bool
	// repeatedServers are judged once it is known whether the servers have several names.
	repeatedServers []repeatedServer
	severalNames    bool
	// trackables has the servers, if any server of the configuration may track another.
	trackables map[string]trackable
	// switches says that a rule chooses a backend or changes the mode, so that HTTP may be spoken in mode tcp.
	switches bool
	// httpRule is the first rule that needs mode http.
	httpRule word
	// bareBind is the first "ssl" without a certificate, and sharesCertificates says that the section gives one to all.
	bareBind           span
	sharesCertificates bool

	// bareCheck is the first "check" of a server that could not verify a certificate, with its "verify" as the text.
	bareCheck word
	// checksTLS says that a health-check rule connects with "ssl".
	checksTLS bool

	// referenced says that a "from" names this defaults section, and serves which kind of section inherits its rules.
	referenced bool
	serves     string
	// needsSection is the only kind of section in which one of its rules can run.
	needsSection string
	// serverNames is filled when a server is first looked for.
	serverNames map[string]bool
}

// settings is what a proxy inherits from its defaults section.
type settings struct {
	// vague says that a line could not be understood for sure, so that nothing may be concluded about the section.
	vague    bool
	disabled bool
	mode     string
	// checksConnect says that health checks have a way to find a port other than the server line.
	checksConnect bool
	// checkOption is the option that chooses the kind of health check, and checkCommand that of an external one.
	checkOption, checkCommand *word
	checkPath                 bool
	// compression is the first line that asks for it.
	compression                       *word
	requestCaptures, responseCaptures int
	// mailers is the section that alerts go to, and alerts has a bit each for their sender and their recipient.
	mailers  *word
	alerts   uint8
	timeouts uint8
	server   serverOptions
	// late is shared with the defaults section until a line changes it.
	late *lateWords
}

// lateWords are read by HAProxy only once a proxy is complete, so that just the last of each counts, and only if used.
type lateWords struct {
	defaultBackend, log, logSD, errorLog, uniqueID word
}

const (
	clientTimeout = 1 << iota
	connectTimeout
	serverTimeout
)

// The places for which a keyword has a letter.
const (
	anonymousDefaults = iota
	namedDefaults
	inFrontend
	inListen
	inBackend
)

func (p *proxy) isDefaults() bool { return p.section == "defaults" }

func (p *proxy) isBackend() bool { return p.back && !p.isDefaults() }

func (p *proxy) isFrontend() bool { return p.front && !p.isDefaults() }

func (p *proxy) placeIndex() int {
	switch {
	case !p.back:
		return inFrontend
	case !p.front:
		return inBackend
	case !p.isDefaults():
		return inListen
	case p.name != "":
		return namedDefaults
	}
	return anonymousDefaults
}

func (p *proxy) effectiveMode() string {
	switch p.mode {
	case "":
		return "tcp"
	case "haterm":
		return "http"
	}
	return p.mode
}

func (p *proxy) captures(side string) *int {
	if side == "response" {
		return &p.responseCaptures
	}
	return &p.requestCaptures
}

func (p *proxy) addCapture(side string) { *p.captures(side)++ }

// changeLate gives the proxy its own copy of the late words.
func (p *proxy) changeLate() *lateWords {
	own := new(lateWords)
	if p.late != nil {
		*own = *p.late
	}
	p.late = own
	return own
}

// beginProxyLine prepares what the arguments of a keyword are judged by.
func (c *checker) beginProxyLine(k *keyword) {
	switch k.Name {
	case "use_backend":
		c.stages = keywords.FrontendSwitch
	case "use-server":
		c.stages = keywords.BackendServerChoice
	case "redirect":
		c.stages = c.proxy.own(keywords.RequestHeaders)
	case "acl":
		// A faulty line still declares the name, so that its uses are not reported too.
		c.aclStages = keywords.AllStages
	}
}

// endProxyLine notes what a line means for its section.
func (c *checker) endProxyLine(k *keyword) {
	p := c.proxy
	switch k.Name {
	case "server":
		p.hasServers = true
		if len(c.words) > 1 {
			c.addServer(c.words[1])
		}
	case "server-template":
		p.hasServers, p.severalNames = true, true
		c.addServerTemplate()
	case "acl":
		c.addACL()
	case "bind":
		p.hasBind = true
		c.listens = true
	case "mode":
		p.mode = c.arg(1)
		p.vague = p.vague || c.failed
	case "timeout":
		p.timeouts |= timeoutBit(c.arg(1))
	case "disabled", "enabled":
		p.disabled = k.Name == "disabled"
	case "http-request", "http-response", "http-after-response", "redirect", "tcp-request", "tcp-response", "use_backend":
		c.noteRule(k)
	case "stick-table":
		if p.keyType != "" && !p.vague {
			c.errorf(c.words[0].Span, "a section has only one stick-table")
		}
		p.keyType, p.stores = c.keyType(), c.stored
	case "stick":
		if p.back && !c.failed {
			c.referByKey(c.words[0].Span)
		}
	case "http-check", "tcp-check":
		c.noteCheckRule(k)
	case "external-check":
		p.checksConnect, p.checkPath = true, p.checkPath || c.arg(1) == "path"
		if c.arg(1) == "command" {
			p.checkCommand = c.kept(2)
		}
	case "balance":
		p.balance = c.kept(1)
	case "filter":
		c.noteFilter()
	case "compression":
		if p.compression == nil {
			p.compression = c.kept(0)
		}
	case "capture", "declare":
		if side := c.literal("request", "response"); side != nil {
			p.addCapture(side.Text)
		}
	case "stats":
		c.noteStats()
	case "email-alert":
		c.noteAlert()
	case "ssl-f-use":
		p.sharesCertificates = true
		if i := c.literalIndex("crt"); i > 0 && p.front && !c.failed {
			c.certificate(c.words[i+1])
		}
	case "option":
		if strings.HasSuffix(c.arg(1), "log") && p.late != nil {
			p.changeLate().log = word{}
		}
		c.noteCheckOption()
	default:
		c.noteLateWord(k)
	}
}

func (c *checker) noteStats() {
	switch p := c.proxy; c.arg(1) {
	case "auth", "realm":
		p.statsAuth = true
	case "http-request":
		if p.statsRule.End == 0 {
			p.statsRule = c.words[1].Span
		}
	}
}

const (
	alertSender = 1 << iota
	alertRecipient
)

func (c *checker) noteAlert() {
	switch p := c.proxy; c.arg(1) {
	case "from":
		p.alerts |= alertSender
	case "to":
		p.alerts |= alertRecipient
	case "mailers":
		p.mailers = c.kept(2)
	}
}

func timeoutBit(name string) uint8 {
	switch name {
	case "client":
		return clientTimeout
	case "connect":
		return connectTimeout
	case "server", "tunnel":
		return serverTimeout
	}
	return 0
}

func (c *checker) noteLateWord(k *keyword) {
	var w word
	if len(c.words) > 1 && !c.unsure && !c.failed {
		w = c.words[1]
	}
	switch p := c.proxy; k.Name {
	case "default_backend":
		p.changeLate().defaultBackend = w
	case "log-format":
		p.changeLate().log = w
	case "log-format-sd":
		p.changeLate().logSD = w
	case "error-log-format":
		p.changeLate().errorLog = w
	case "unique-id-format":
		p.changeLate().uniqueID = w
	}
}

// noteRule warns of a rule that does not run in the order in which it is written.
func (c *checker) noteRule(k *keyword) {
	p, w := c.proxy, &c.words[0]
	p.hasRules = p.hasRules || c.arg(1) != "inspect-delay"
	if k.Name == "tcp-response" && c.arg(1) == "content" {
		p.needsSection = "backend"
	} else if k.Name == "tcp-request" && (c.arg(1) == "connection" || c.arg(1) == "session") {
		p.needsSection = "frontend"
	}
	p.switches = p.switches || k.Name == "use_backend" || c.arg(2) == "switch-mode"
	if p.httpRule.Text == "" && (k.Name[0] == 'h' || k.Name == "redirect") {
		p.httpRule = *w
	}
	rank := 0
	switch k.Name {
	case "tcp-request":
		if c.arg(1) != "inspect-delay" {
			rank = 1
		}
	case "http-request":
		rank = 2
	case "redirect":
		rank = 3
	case "use_backend":
		rank = 4
	}
	if rank >= c.latestRank {
		c.latestRank, c.latestRule = rank, k.Name
	} else if rank > 0 {
		c.warnf(w.Span, "this %q rule runs before the %q rule above it", k.Name, c.latestRule).Coded(diag.HAProxyRuleOrder)
	}
}

// finish checks what can only be told of a whole proxy.
func (c *checker) finish(p *proxy) {
	c.proxy = p
	if p.late != nil {
		c.finishLateWords(p)
	}
	c.finishServerNames(p)
	if c.failed = false; p.vague {
		return
	}
	mode := p.effectiveMode()
	if p.parent != nil && mode == "http" {
		p.parent.servesHTTP = true
	}
	if p.front && !p.hasBind {
		c.warnf(p.header, `the %s %q has no "bind" line`, p.section, p.name).Coded(diag.HAProxyNoBind)
	}
	var due uint8
	if p.front {
		due = clientTimeout
	}
	if p.hasServers {
		due |= connectTimeout | serverTimeout
	}
	if due&^p.timeouts != 0 && (mode == "tcp" || mode == "http") {
		c.warnf(p.header, "the %s %q lacks %s, so connections may hang for ever", p.section, p.name, timeoutNames(due&^p.timeouts)).
			Coded(diag.HAProxyNoTimeout)
	}
	if mode == "tcp" && p.httpRule.Text != "" && !p.switches && (p.late == nil || p.late.defaultBackend.Text == "") {
		c.warnf(p.httpRule.Span, `%q rules are ignored, as the %s %q is not in "mode http"`, p.httpRule.Text, p.section, p.name).
			Coded(diag.HAProxyNoEffect)
	}
	if p.bareBind.End > 0 && !p.sharesCertificates && !c.strictSNI {
		c.errorf(p.bareBind, `"ssl" needs a certificate, from "crt" or "crt-list"`)
	}
	if p.balance != nil && mode == "log" && !slices.Contains([]string{"roundrobin", "random", "sticky", "log-hash"}, strings.Split(p.balance.Text, "(")[0]) {
		c.errorf(p.balance.Span, `a log backend balances only by "roundrobin", "random", "sticky" or "log-hash"`)
	}
	if p.statsAuth && p.statsRule.End > 0 && mode == "http" {
		c.errorf(p.statsRule, `"stats http-request" cannot be used beside "stats auth" or "stats realm"`)
	}
	if p.mailers != nil && p.alerts == alertSender|alertRecipient {
		c.refer("mailers", *p.mailers)
	}
	if p.checksTLS && p.bareCheck.End > 0 {
		c.refer("authority", p.bareCheck)
	}
	c.finishExternalCheck(p)
	c.finishFilters(p)
}

func timeoutNames(bits uint8) string {
	var names []string
	for _, name := range []string{"client", "connect", "server"} {
		if bits&timeoutBit(name) != 0 {
			names = append(names, `"timeout `+name+`"`)
		}
	}
	return strings.Join(names, " and ")
}

func (c *checker) finishLateWords(p *proxy) {
	// A backend inherits none, but HAProxy looks up one that it names itself.
	if w := p.late.defaultBackend; w.Text != "" && p.front {
		c.refer("route", w)
	} else if w.Text != "" && w.Start > p.header.Start {
		c.refer("backend", w)
	}
	if !p.front {
		return
	}
	c.plainTCP = !c.atLeast("3.0") && !p.vague && p.effectiveMode() == "tcp"
	for _, w := range []*word{&p.late.log, &p.late.logSD, &p.late.errorLog} {
		c.failed, c.stages = false, keywords.Logging
		c.format(w)
	}
	c.plainTCP = false
	c.failed, c.stages = false, p.own(keywords.RequestHeaders)
	c.format(&p.late.uniqueID)
}
