package route

import (
	"cmp"
	"fmt"
	"net/netip"
	"path"
	"slices"
	"strings"

	"haplab/internal/base/spell"
	"haplab/internal/haproxy/syntax"
)

// socket is an address of a bind or a server.
type socket struct {
	// path is that of a Unix or abstract socket, with its family.
	path string
	// ip is invalid for a name, and unspecified for every address.
	ip netip.Addr
	// low and high bound the ports. They are 0 if no port is known.
	low, high int
	// foreign marks a socket that takes no TCP connection, such as QUIC's.
	foreign bool
}

func parseSocket(text string) socket {
	text = strings.TrimPrefix(text, "stream+")
	family, rest, found := strings.Cut(text, "@")
	if !found {
		family, rest = "", text
	}
	switch {
	case family == "abns" || family == "abnsz":
		return socket{path: text}
	case family == "unix" || family == "uxst" || strings.HasPrefix(rest, "/"):
		return socket{path: "unix@" + path.Clean(rest)}
	case family != "" && !strings.HasPrefix(family, "ip") && !strings.Contains(family, "tcp"):
		return socket{foreign: true}
	}
	host, ports, _ := syntax.CutPort(rest)
	low, high, isRange := strings.Cut(ports, "-")
	if !isRange {
		high = low
	}
	var s socket
	if syntax.IsDigits(low) && syntax.IsDigits(high) {
		s.low, s.high = int(syntax.Atoi(low)), int(syntax.Atoi(high))
	}
	s.ip = parseHost(host)
	if host == "" || host == "*" {
		s.ip = netip.IPv4Unspecified()
	}
	return s
}

// parseHost gives the address that a host is without a name server.
func parseHost(host string) netip.Addr {
	if host == "localhost" {
		host = "127.0.0.1"
	}
	ip, _ := netip.ParseAddr(strings.Trim(host, "[]"))
	return ip
}

func (s socket) hasPort(port int) bool { return s.low > 0 && s.low <= port && port <= s.high }

// bind is one address of a bind line.
type bind struct {
	site
	socket
	options                    []option
	ssl, acceptsProxy          bool
	name, protocol, unreadable string
	// certificates is filled on the first handshake.
	certificates *certificates
}

const signedSegments = "haplab does not follow a connection with tcp-md5sig"

func (r *Router) readBinds(p *proxy) {
	for _, line := range p.section.Lines {
		if r.tree.Word(line, 0).Text != "bind" || r.tree.Word(line, 1).Text == "" {
			continue
		}
		words := r.tree.Words(nil, line)
		b := bind{site: site{p, line}, options: options(r.table.Bind, words[2:]), unreadable: doubtOf(line, nil)}
		for _, o := range b.options {
			b.ssl = b.ssl || o.name == "ssl"
			b.acceptsProxy = b.acceptsProxy || o.name == "accept-proxy"
			switch o.name {
			case "name":
				b.name = o.value.Text
			case "proto":
				b.protocol = o.value.Text
			case "tcp-md5sig":
				b.unreadable = signedSegments
			}
		}
		for address := range strings.SplitSeq(words[1].Text, ",") {
			if one := b; address != "" {
				one.socket = parseSocket(address)
				r.binds = append(r.binds, &one)
			}
		}
	}
}

// bindAt gives the bind that a server's address leads to: a Unix or abstract socket, or a port on loopback.
func (r *Router) bindAt(s socket) *bind {
	if s.path == "" && !s.ip.IsLoopback() {
		return nil
	}
	var found *bind
	for _, b := range r.binds {
		switch {
		case b.path != s.path || s.path == "" && !b.hasPort(s.low) || b.owner.compiled().has("disabled"):
		case b.ip == s.ip:
			return b
		case found == nil && b.ip.IsUnspecified() && (b.ip.Is6() || s.ip.Is4()):
			found = b
		}
	}
	return found
}

var ephemeralPort = unknownValue("the client's port is chosen by its system")

// connect makes the client's connection.
func (t *trace) connect() {
	s := t.sent
	b, reason := t.entryBind()
	if b == nil {
		t.Path = t.withoutResult(reason)
		return
	}
	local := endpoint{unknownValue("the address that the client connects to is not given"), unknownValue("the bind's port is not known")}
	if b.ip.IsValid() && !b.ip.IsUnspecified() {
		local.address = addressValue(b.ip)
	} else if ip := parseHost(s.host); ip.IsValid() {
		local.address = addressValue(ip)
	}
	if b.hasPort(s.wantedPort()) {
		local.port = intValue(int64(s.wantedPort()))
	} else if b.low > 0 {
		local.port = intValue(int64(b.low))
	}
	peer := endpoint{addressValue(s.source), ephemeralPort}
	t.connection = connection{bind: b, encrypted: s.tls, peer: peer, local: local, version: stringValue("1.1")}
	t.announced = [2]endpoint{peer, local}
	if _, err := netip.ParseAddr(strings.Trim(s.host, "[]")); s.tls && err != nil {
		t.serverName = stringValue(s.host)
	}
}

func (s *sent) wantedPort() int {
	if s.tls {
		return cmp.Or(s.port, 443)
	}
	return cmp.Or(s.port, 80)
}

// entryBind chooses the bind that the client connects to, or says why there is none.
func (t *trace) entryBind() (*bind, string) {
	s := t.sent
	var all, atPort, speaking []*bind
	for _, b := range t.binds {
		if b.foreign || s.Frontend != "" && b.owner.name != s.Frontend || b.owner.compiled().has("disabled") {
			continue
		}
		all = append(all, b)
		if b.hasPort(s.wantedPort()) && (s.Frontend == "" || b.speaks(s.tls)) {
			atPort = append(atPort, b)
		}
		if b.speaks(s.tls) && (b.path == "" || s.Frontend != "") {
			speaking = append(speaking, b)
		}
	}
	switch {
	case atPort != nil:
		return t.byAddress(atPort)
	case s.Frontend != "" && all != nil:
		return slices.Concat(speaking, all)[0], ""
	case s.Frontend != "":
		return t.unboundFrontend()
	case s.port != 0:
		return nil, fmt.Sprintf("no frontend is bound to port %d", s.port)
	case speaking == nil:
		scheme, _, _ := strings.Cut(s.URL, ":")
		return nil, fmt.Sprintf("no frontend is bound to port %d, and none speaks %s", s.wantedPort(), lower(scheme))
	}
	b := slices.MaxFunc(speaking, func(a, b *bind) int { return cmp.Compare(a.likelihood(s.tls), b.likelihood(s.tls)) })
	if slices.ContainsFunc(speaking, func(other *bind) bool { return other.owner != b.owner }) {
		const note = "no frontend is bound to port %d, so the likeliest takes the request: %s, at %s"
		t.assume(fmt.Sprintf(note, s.wantedPort(), b.owner.name, t.tree.Word(b.line, 1).Text))
	}
	return b, ""
}

// speaks reports whether a bind takes a scheme. One in mode tcp can pass TLS on.
func (b *bind) speaks(tls bool) bool { return b.ssl == tls || tls && b.owner.mode == "tcp" }

// likelihood ranks a bind as the one that a Service maps port 80 or 443 to.
func (b *bind) likelihood(tls bool) int {
	p, usual := b.owner, 8080
	if tls {
		usual = 8443
	}
	score := 0
	for _, sign := range []bool{b.hasPort(usual), len(p.rules[backendRules]) > 0 || p.has("default_backend"), p.mode == "http"} {
		score *= 2
		if sign {
			score++
		}
	}
	return score
}

// byAddress chooses among the binds of one port, by the URL's host if that is an address, else by the client's family.
func (t *trace) byAddress(binds []*bind) (*bind, string) {
	host := parseHost(t.sent.host)
	for _, fits := range []func(*bind) bool{
		func(b *bind) bool { return host.IsValid() && b.ip == host },
		func(b *bind) bool { return b.ip.IsUnspecified() && b.ip.Is4() == t.sent.source.Is4() },
		func(*bind) bool { return true },
	} {
		fitting := slices.DeleteFunc(slices.Clone(binds), func(b *bind) bool { return !fits(b) })
		if i := slices.IndexFunc(fitting, func(b *bind) bool { return b.owner != fitting[0].owner }); i >= 0 {
			const both = "the frontends %s and %s are both bound to port %d: name one"
			return nil, fmt.Sprintf(both, fitting[0].owner.name, fitting[i].owner.name, t.sent.wantedPort())
		}
		if len(fitting) > 0 {
			return fitting[0], ""
		}
	}
	return nil, ""
}

// unboundFrontend enters the named frontend of a fragment, which has no bind line.
func (t *trace) unboundFrontend() (*bind, string) {
	var names []string
	for _, p := range t.frontends {
		if p.name == t.sent.Frontend && p.compiled().has("disabled") {
			return nil, fmt.Sprintf("the frontend %s is disabled", p.name)
		}
		if p.name == t.sent.Frontend {
			return &bind{site: site{p, p.section.Header}, ssl: t.sent.tls}, ""
		}
		names = append(names, p.name)
	}
	reason := fmt.Sprintf("there is no frontend %q", syntax.Clip(t.sent.Frontend))
	if near := spell.Nearest(t.sent.Frontend, names); near != "" {
		reason += fmt.Sprintf("; did you mean %q?", near)
	}
	return nil, reason
}

// handshake reads the PROXY header and ends TLS. A client is taken to send that header where it is expected.
func (t *trace) handshake() {
	switch expected := t.bind.acceptsProxy || t.expectsProxy; {
	case expected && t.hops > 0 && !t.sentProxy, !expected && t.sentProxy:
		t.giveUp(fmt.Sprintf("only one side of the hop to the frontend %s speaks the PROXY protocol", t.Frontend))
		return
	case expected:
		if t.hops == 0 {
			t.assume("the client sends a PROXY header with the request's source")
		}
		t.proxied, t.source, t.destination = true, t.announced[0], t.announced[1]
	}
	switch {
	case t.bind.ssl && !t.encrypted:
		t.close("the bind speaks TLS, and the client does not")
	case t.bind.protocol == "h2" && t.version.known():
		t.close("the bind speaks only HTTP/2")
	case t.bind.ssl:
		t.encrypted, t.secure = false, true
		t.selectCertificate()
	}
}
