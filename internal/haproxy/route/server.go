package route

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// server is a server line, or one slot of a server-template.
type server struct {
	site
	name, cookie     string
	weight           int
	disabled, backup bool
	// doubt says why its part in the choice is not known.
	doubt string
	link
}

// link is how a server is spoken to.
type link struct {
	socket         socket
	tls, sendProxy bool
	// http2 says that HTTP/2 may be spoken.
	http2     bool
	sni       syntax.Word
	noAutoSNI bool
}

// maxSlots bounds the servers of one server-template.
const maxSlots = 4096

func (p *proxy) addServers(line syntax.Line, words []syntax.Word) {
	isTemplate := at(words, 0) == "server-template"
	first := 3
	if isTemplate {
		first++
	}
	if len(words) < first {
		p.doubt(line)
		return
	}
	s := server{site: site{p, line}, name: words[1].Text, weight: 1, doubt: doubtOf(line, words[1:first-1])}
	s.socket = parseSocket(words[first-1].Text)
	for _, o := range options(p.table.Server, slices.Concat(p.serverDefaults, words[first:])) {
		s.apply(o)
	}
	if !isTemplate {
		p.servers = append(p.servers, &s)
		return
	}
	from, to, isRange := strings.Cut(words[2].Text, "-")
	if !isRange {
		from, to = "1", from
	}
	if syntax.Atoi(to)-syntax.Atoi(from) >= maxSlots {
		p.unreadable = fmt.Sprintf("the server-template at line %d has more than the limit of %d servers", line.Number, maxSlots)
		return
	}
	for n := syntax.Atoi(from); n <= syntax.Atoi(to); n++ {
		slot := s
		slot.name += strconv.FormatInt(n, 10)
		p.servers = append(p.servers, &slot)
	}
}

func (s *server) apply(o option) {
	name, negated := strings.CutPrefix(o.name, "no-")
	switch name {
	case "disabled", "enabled":
		s.disabled = name == "disabled"
	case "backup":
		s.backup = !negated
	case "weight":
		s.weight = int(syntax.Atoi(o.value.Text))
		s.doubt = cmp.Or(s.doubt, doubtOf(s.line, []syntax.Word{o.value}))
	case "cookie":
		s.cookie = o.value.Text
	case "ssl":
		s.tls = !negated
	case "send-proxy", "send-proxy-v2", "send-proxy-v2-ssl", "send-proxy-v2-ssl-cn":
		s.sendProxy = !negated
	case "proto", "alpn":
		s.http2 = strings.Contains(o.value.Text, "h2")
	case "sni":
		s.sni = o.value
	case "sni-auto":
		s.noAutoSNI = negated
	case "redir":
		s.doubt = fmt.Sprintf(`haplab does not follow the "redir" of the server %s`, s.name)
	}
}

func (p *proxy) serverRule(words []syntax.Word) action {
	target := p.target(words)
	return action{run: func(t *trace) bool {
		name := t.text(target)
		if name.kind == unknown {
			t.giveUp(name.text)
			return true
		}
		i := slices.IndexFunc(p.servers, func(s *server) bool { return s.name == name.text })
		if i >= 0 && p.servers[i].disabled && !t.forced {
			return false
		}
		if i >= 0 {
			t.useServer(p.servers[i])
		}
		return true
	}}
}

func (t *trace) useServer(s *server) {
	t.target, t.step.Mattered = s, true
	t.changed("server", stringValue(s.name))
}

const healthyServers = "the servers are healthy"

// usable gives the servers that the balancing chooses among: the active ones, else a backup.
func (p *proxy) usable() []*server {
	var active, backups []*server
	for _, s := range p.servers {
		switch {
		case s.doubt == "" && (s.disabled || s.weight == 0):
		case s.backup:
			backups = append(backups, s)
		default:
			active = append(active, s)
		}
	}
	if active != nil {
		return active
	}
	if p.has("option allbackups") {
		return backups
	}
	return backups[:min(len(backups), 1)]
}

// chooseServer ends the request at its servers, or takes it to the bind that they lead to.
func (t *trace) chooseServer() {
	p, servers := t.backend, []*server{t.target}
	if t.target == nil {
		servers = p.usable()
	}
	if p.has("dispatch") || p.has("option transparent") || p.has("use-fcgi-app") {
		t.giveUp(fmt.Sprintf("haplab does not follow the dispatch, transparent or FastCGI mode of the backend %s", p.name))
		return
	}
	if len(servers) == 0 {
		t.unavailable(fmt.Sprintf("the backend %s has no usable server", p.name))
		return
	}
	t.assume(healthyServers)
	if p.has("stick-table") {
		t.assume(emptyTables)
	}
	servers, next := t.chooseHop(servers)
	for i, s := range servers {
		if i == 0 || s.line != servers[i-1].line {
			t.begin(ServerStep, s.site)
			if s.doubt != "" {
				t.giveUp(s.doubt)
			}
			t.commit()
		}
	}
	t.leave(servers)
	switch {
	case t.done():
	case next != nil:
		t.hop(servers[0], next)
	case t.uri.known() && (t.uri.text == "" || strings.ContainsFunc(t.uri.text, func(r rune) bool { return r <= ' ' })):
		t.giveUp(fmt.Sprintf("the rewritten URI %q is malformed", syntax.Clip(t.uri.text)))
	default:
		t.Outcome, t.Request = Forward, t.export()
		for _, s := range servers {
			t.Servers = append(t.Servers, s.name)
		}
	}
}

// chooseHop groups servers by the bind of this configuration that they lead to, if any, and takes one group by its weight.
func (t *trace) chooseHop(servers []*server) ([]*server, *bind) {
	var binds []*bind
	var groups [][]*server
	var weights []int
	for _, s := range servers {
		next := t.bindAt(s.socket)
		i := slices.Index(binds, next)
		if i < 0 {
			i = len(binds)
			binds, groups, weights = append(binds, next), append(groups, nil), append(weights, 0)
		}
		groups[i] = append(groups[i], s)
		weights[i] += max(s.weight, 1)
	}
	if len(groups) > 1 {
		t.assume("the balancing follows the weights of the servers")
	}
	i := t.choose(weights)
	return groups[i], binds[i]
}

// hop makes the connection from a server to a bind. It keeps the addresses only through the PROXY protocol.
func (t *trace) hop(s *server, next *bind) {
	c := connection{bind: next, encrypted: t.encrypted, serverName: t.serverName, version: t.version, sentProxy: s.sendProxy}
	if s.socket.path == "" {
		c.peer = endpoint{addressValue(netip.AddrFrom4([4]byte{127, 0, 0, 1})), ephemeralPort}
		c.local = endpoint{addressValue(s.socket.ip), intValue(int64(s.socket.low))}
		if s.socket.ip.Is6() {
			c.peer.address = c.local.address
		}
	}
	c.announced = [2]endpoint{t.source, t.destination}
	if ip := &c.announced[0].address.ip; ip.Is4() && t.hops == 0 && t.sent.source.Is6() {
		// The header has one family, and the destination is that of a client on IPv6.
		*ip = netip.AddrFrom16(ip.As16())
	}
	if t.isHTTP {
		t.relays = append(t.relays, t.stream)
		c.version = stringValue("1.1")
		if s.http2 || s.tls {
			c.version = unknownValue("the version of HTTP on a hop is negotiated")
		}
	}
	switch {
	case has(t.tree.Words(nil, s.line), "tcp-md5sig"):
		t.giveUp(signedSegments)
	case s.tls && t.encrypted:
		t.giveUp("haplab does not follow TLS inside TLS")
	case s.tls:
		c.encrypted, c.serverName = true, t.serverNameFor(s)
	}
	t.connection = c
}

func (t *trace) serverNameFor(s *server) value {
	switch {
	case s.sni.Text != "":
		t.stage = keywords.AllStages
		return t.sample(s.owner.expression(s.sni)).as(str)
	case t.isHTTP && !s.noAutoSNI && t.in.Version.AtLeast(3, 3):
		return t.sample(s.owner.expression(syntax.Word{Text: "req.hdr(host),host_only"}))
	}
	return value{}
}
