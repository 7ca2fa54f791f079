package check

import (
	"slices"
	"strings"

	"haplab/internal/haproxy/syntax"
)

// serverOptions is what the words of default-server and server lines add up to.
type serverOptions struct {
	// ssl, checkSSL and check are the places of those words, or zero.
	ssl, checkSSL, check                   span
	checkPort, agent, agentPort, authority bool
	// rare says that the line has a word that checkRareWords knows.
	rare                          bool
	verify                        string
	resolvers, track, certificate *word
}

// endpointWord reads one word of a bind or server line with its value. It returns nil after an error.
func (c *checker) endpointWord(s *scope) *keyword {
	k := c.find(s)
	if k == nil {
		return nil
	}
	c.first, c.last = c.next, c.next
	c.literals = append(c.literals, c.next)
	c.next++
	c.admit(k)
	if c.match(k.Args); c.failed {
		return nil
	}
	return k
}

func (c *checker) bindWords() {
	address := c.previous()
	for c.more() {
		if c.endpointWord(c.table.Bind) == nil {
			return
		}
	}
	if id := c.literal("id"); id != nil && (strings.Contains(address.Text, ",") || isPortRange(address.Text)) {
		c.errorf(id.Span, `"id" is for a single socket, but %q is several`, address.Text)
	}
	p := c.proxy
	if p == nil || c.unsure || p.disabled || !p.front {
		return
	}
	c.checkProtocol()
	ssl, quic := c.literal("ssl"), strings.HasPrefix(address.Text, "quic") && strings.Contains(address.Text, "@")
	if proto := c.valueOf("proto"); proto != "" && proto != "qmux" && quic != (proto == "quic") {
		c.errorf(c.valueWord("proto").Span, "the protocol %q cannot be spoken on %q", proto, address.Text)
	}
	if ssl == nil && quic {
		ssl = address
	}
	if ssl == nil {
		return
	}
	// The lines of a crt-list may name authorities of their own.
	hasList := c.literal("crt-list") != nil
	certificates := hasList && !c.emptyList || c.literal("crt", "default-crt", "strict-sni", "generate-certificates") != nil
	if !certificates && p.bareBind.End == 0 {
		p.bareBind = ssl.Span
	}
	if verify := c.literal("verify"); verify != nil && c.valueOf("verify") != "none" && certificates && !hasList && c.literal("ca-file", "ca-verify-file") == nil {
		c.errorf(verify.Span, `"verify" needs a "ca-file" to verify clients against`)
	}
	if w := c.literal("generate-certificates"); w != nil && c.literal("ca-sign-file") == nil {
		c.errorf(w.Span, `"generate-certificates" needs a "ca-sign-file"`)
	}
	if c.literal("crt") != nil {
		c.checkTLSWords()
	}
}

func isPortRange(address string) bool {
	_, port, _ := syntax.CutPort(address)
	low, high, isRange := strings.Cut(port, "-")
	return isRange && syntax.IsDigits(low) && low != high
}

// checkProtocol notes the mode that the line's "proto" needs.
func (c *checker) checkProtocol() {
	switch i := c.literalIndex("proto"); c.valueOf("proto") {
	case "h1", "h2", "fcgi":
		c.referAbout("mode", c.words[i+1], word{Text: "http"})
	case "none":
		c.referAbout("mode", c.words[i+1], word{Text: "tcp"})
	}
}

// checkTLSWords reports what no TLS library can work with. Which ciphers exist is a fact of the build.
func (c *checker) checkTLSWords() {
	versions := []string{"SSLv3", "TLSv1.0", "TLSv1.1", "TLSv1.2", "TLSv1.3"}
	low, high := c.valueOf("ssl-min-ver"), c.valueOf("ssl-max-ver")
	if high != "" && slices.Index(versions, low) > slices.Index(versions, high) {
		c.errorf(c.valueWord("ssl-max-ver").Span, "the highest TLS version, %s, is below the lowest, %s", high, low)
	}
	if suites := c.valueOf("ciphersuites"); suites != "" && !strings.Contains(suites, "TLS_") {
		c.errorf(c.valueWord("ciphersuites").Span, `%q has no suite of TLS 1.3: older ciphers go after "ciphers"`, suites)
	}
	if curves := c.valueOf("curves"); strings.Contains(curves, ",") {
		c.errorf(c.valueWord("curves").Span, `the curves in %q are separated by ":", not by ","`, curves)
	}
	isOlder := func(name string) bool {
		return !strings.HasPrefix(name, "TLS_AES_") && !strings.HasPrefix(name, "TLS_CHACHA20_")
	}
	if ciphers := c.valueOf("ciphers"); ciphers != "" && ciphers == strings.ToLower(ciphers) {
		c.errorf(c.valueWord("ciphers").Span, "%q names no cipher: they are written in capitals, as in ECDHE+AESGCM", ciphers)
	} else if ciphers != "" && !slices.ContainsFunc(strings.Split(ciphers, ":"), isOlder) {
		c.errorf(c.valueWord("ciphers").Span, `%q has only suites of TLS 1.3, which go after "ciphersuites"`, ciphers)
	}
}

func (c *checker) serverWords() {
	p, portless, isDefault := c.proxy, c.portless, c.arg(0) == "default-server"
	var o serverOptions
	if p != nil {
		o = p.server
		o.rare = false
	}
	for c.more() {
		k := c.endpointWord(c.table.Server)
		if k == nil {
			if p != nil && isDefault {
				p.vague = true
			}
			return
		}
		c.noteServerWord(&o, k, isDefault)
	}
	switch {
	case p == nil:
		if o.ssl.End > 0 && o.certificate != nil && !isDefault {
			c.certificate(*o.certificate)
		}
	case isDefault:
		p.server = o
	case !p.vague && !p.disabled:
		c.finishServer(&o, portless)
	}
}

func (c *checker) noteServerWord(o *serverOptions, k *keyword, isDefault bool) {
	var at span
	if !strings.HasPrefix(k.Name, "no-") {
		at = c.words[c.last].Span
	}
	switch k.Name {
	case "ssl", "no-ssl":
		o.ssl = at
	case "check-ssl", "no-check-ssl":
		o.checkSSL = at
	case "check", "no-check":
		o.check = at
	case "agent-check", "no-agent-check":
		o.agent = at.End > 0
	case "agent-port":
		o.agentPort = syntax.Atoi(c.previous().Text) != 0
	case "port":
		o.checkPort = syntax.Atoi(c.previous().Text) != 0 || o.checkPort
	case "healthcheck":
		o.checkPort = true
	case "addr":
		o.checkPort = o.checkPort || !c.portless
	case "crt":
		o.certificate = c.kept(c.last + 1)
	case "ca-file":
		o.authority = true
	case "verify":
		o.verify = c.previous().Text
	case "resolvers":
		o.resolvers = c.kept(c.last + 1)
	case "track":
		o.track, o.rare = c.kept(c.last+1), true
	case "guid", "id", "no-sslv3", "no-tlsv10", "no-tlsv11", "no-tlsv12", "no-tlsv13":
		if isDefault && c.atLeast("3.4") {
			c.errorf(c.subjectSpan(), `%q is not allowed on a "default-server" line`, k.Name)
		}
	case "observe":
		if p := c.proxy; p != nil && !p.vague && c.previous().Text == "layer7" && p.effectiveMode() != "http" {
			c.warnf(c.previous().Span, `"observe layer7" is ignored without "mode http" above it`)
		}
	case "init-state", "check-proto", "proto", "redir", "ssl-max-ver", "ciphers", "ciphersuites":
		o.rare = true
	}
}

// ownWord gives the place of an option if it stands on this line, or else that of the server's name.
func (c *checker) ownWord(option span) span {
	if option.Start > c.words[0].Start {
		return option
	}
	return c.words[1].Span
}

func (c *checker) finishServer(o *serverOptions, portless bool) {
	p, tls := c.proxy, o.ssl
	if tls.End == 0 {
		tls = o.checkSSL
	}
	if tls.End > 0 && !o.authority && o.verify != "none" {
		c.refer("authority", word{Span: c.ownWord(tls), Text: o.verify})
	} else if o.check.End > 0 && !o.authority && o.verify != "none" && p.bareCheck.End == 0 {
		p.bareCheck = word{Span: c.ownWord(o.check), Text: o.verify}
	}
	if tls.End > 0 && o.certificate != nil {
		c.certificate(*o.certificate)
	}
	if o.resolvers != nil {
		c.refer("resolvers", *o.resolvers)
	}
	if o.check.End > 0 && !o.checkPort && portless {
		c.refer("check", word{Span: c.ownWord(o.check)})
	}
	if o.agent && !o.agentPort {
		at := c.words[1].Span
		if w := c.literal("agent-check"); w != nil {
			at = w.Span
		}
		c.errorf(at, `"agent-check" needs an "agent-port"`)
	}
	if c.anyTrack {
		c.noteTracking(o)
	}
	if !o.rare {
		return
	}
	if c.checkProtocol(); tls.End > 0 {
		c.checkTLSWords()
	}
	if w := c.literal("redir"); w != nil {
		c.referAbout("mode", *w, word{Text: "http"})
	}
	if w := c.literal("init-state"); w != nil && o.track != nil && c.valueOf("init-state") != "none" && c.atLeast("3.4") {
		c.errorf(w.Span, `a server cannot have both "track" and "init-state"`)
	}
	if proto := c.valueOf("check-proto"); o.check.End > 0 && (proto == "h1" || proto == "h2" || proto == "fcgi") && c.literal("healthcheck") == nil {
		c.refer("http check", c.valueWord("check-proto"))
	}
	if c.valueOf("proto") == "fcgi" && !slices.ContainsFunc(p.lines, c.usesFastCGI) {
		c.errorf(c.valueWord("proto").Span, `a FastCGI server needs "use-fcgi-app" in its backend`)
	}
}

func (c *checker) usesFastCGI(line syntax.Line) bool {
	return c.tree.Word(line, 0).Text == "use-fcgi-app" || c.tree.Word(line, 1).Text == "fcgi-app"
}

func (c *checker) noteTracking(o *serverOptions) {
	p, t := c.proxy, trackable{checked: o.check.End > 0 || o.agent}
	if o.track != nil {
		t.tracks = o.track.Text
		if o.check.End > 0 {
			c.errorf(c.ownWord(o.track.Span), `a server cannot have both "track" and "check"`)
		} else {
			c.referAbout("track", *o.track, c.words[1])
		}
	}
	if p.trackables == nil {
		p.trackables = map[string]trackable{}
	}
	p.trackables[c.arg(1)] = t
}
