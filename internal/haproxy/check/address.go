package check

import (
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy/syntax"
)

// Families are what can stand before an @. Those of socketFamilies have no host and no port.
var (
	socketFamilies = []string{"unix", "uxdg", "uxst", "abns", "abnsz", "fd", "sockpair", "rhttp"}
	hostFamilies   = []string{
		"ip", "ipv4", "ipv6", "tcp", "tcp4", "tcp6", "udp", "udp4", "udp6", "mptcp", "mptcp4", "mptcp6", "quic4", "quic6",
	}
)

// address checks an address for a role: bind, datagram, server, check, source, peer, nameserver or log.
// It reports whether it is an IP address without a port.
func (c *checker) address(text string, at span, role string) (portless bool) {
	host, port, _ := syntax.CutPort(text)
	// Most lines of a large configuration are servers at such an address.
	if role == "server" && len(port) <= 4 && syntax.IsDigits(port) && port[0] != '0' && isIPv4(host) {
		return false
	}
	// HAProxy expands environment variables in an address even without quotes.
	if strings.IndexByte(text, '$') >= 0 {
		return false
	}
	if kind, rest, ok := strings.Cut(text, "+"); ok && (kind == "stream" || kind == "dgram" || kind == "quic") {
		text = rest
	}
	if strings.HasPrefix(text, "/") {
		c.socketAddress("unix", text, at)
		return false
	}
	if family, rest, ok := strings.Cut(text, "@"); ok {
		if slices.Contains(socketFamilies, family) {
			c.socketAddress(family, rest, at)
			return false
		}
		if slices.Contains(hostFamilies, family) {
			text = rest
			c.checkDatagram(family, at, role)
		} else if role != "server" {
			c.errorf(at, "unknown address family %q", family+"@")
		}
	}
	host, port, _ = syntax.CutPort(text)
	c.port(text, port, at, role)
	c.host(host, at, role)
	return (port == "" || port == "0" || port[0] == '+' || port[0] == '-') && strings.Count(host, ".") == 3 && isIPv4(host)
}

func (c *checker) socketAddress(family, name string, at span) {
	// The system allows 107 bytes, of which a listener keeps some for a temporary name.
	const longestPath = 107
	if (family == "fd" || family == "sockpair") && !isInteger(name) {
		c.errorf(at, "%q is not the number of a file descriptor", name)
	} else if family == "unix" && len(name) > longestPath {
		c.errorf(at, "the path of a socket has at most %d bytes, and this one has %d", longestPath, len(name))
	}
}

// checkDatagram allows UDP only where logs or DNS are spoken.
func (c *checker) checkDatagram(family string, at span, role string) {
	switch {
	case role == "datagram" && strings.HasPrefix(family, "tcp"):
		c.errorf(at, `"dgram-bind" cannot listen on TCP: "bind" does`)
	case !strings.HasPrefix(family, "udp") || c.proxy == nil:
	case role == "bind":
		c.errorf(at, `"bind" cannot listen on UDP: only "dgram-bind" in a log-forward section can`)
	case role == "server":
		c.referAbout("mode", word{Span: at, Text: family + "@"}, word{Text: "log"})
	}
}

func (c *checker) port(address, port string, at span, role string) {
	required := role == "bind" || role == "datagram" || role == "peer" || role == "nameserver"
	if port == "" {
		if required {
			c.errorf(at, `the address %q needs a port, as in "%s"`, address, exampleWithPort(address))
		}
		return
	}
	if role == "server" && (port[0] == '+' || port[0] == '-') && strings.Trim(port[1:], digits) == "" {
		return
	}
	low, high := port, port
	if role == "bind" || role == "datagram" || role == "source" {
		if from, to, ok := strings.Cut(port, "-"); ok {
			low, high = from, to
		}
	}
	switch {
	case (role == "server" || role == "check") && syntax.IsDigit(port[0]) && strings.Contains(port, "-"):
		c.errorf(at, "a server has one port, not the range %q", port)
	case (!syntax.IsDigits(low) || !syntax.IsDigits(high)) && !c.atLeast("3.0") && (syntax.IsDigit(port[0]) || role == "server" && (port[0] == '+' || port[0] == '-')):
		c.warnf(at, "the port %q of %q is read as %d", port, address, syntax.Atoi(port)).Coded(diag.HAProxyValueMisread)
	case !syntax.IsDigits(low) || !syntax.IsDigits(high):
		c.errorf(at, "the port %q of %q is not a number", port, address)
	case syntax.Atoi(high) > 65535 || required && syntax.Atoi(low) == 0:
		c.errorf(at, "the port %q of %q is not between 1 and 65535", port, address)
	case syntax.Atoi(low) > syntax.Atoi(high):
		c.errorf(at, "the port range %q runs backwards", port)
	}
}

func exampleWithPort(address string) string {
	if syntax.IsDigits(address) {
		return ":" + address
	}
	return strings.TrimSuffix(address, ":") + ":80"
}

// host reports what can be neither an IP address nor a name. Whether a name resolves is a fact of the environment.
func (c *checker) host(host string, at span, role string) {
	if strings.HasPrefix(host, ".") || strings.Contains(host, "..") {
		c.errorf(at, "a part of the host %q is empty", host)
	}
	if host == "" || host == "*" || isIPv4(host) || isHostName(host) || isIPv6(strings.TrimSuffix(strings.TrimPrefix(host, "["), "]")) {
		return
	}
	const message = "%q is neither an IP address nor a host name"
	if role == "server" || strings.IndexByte(host, '%') >= 0 {
		// HAProxy takes it for a name, and with "init-addr none" or -dr starts all the same.
		c.warnf(at, message, host).Coded(diag.HAProxyHostName)
	} else {
		c.errorf(at, message, host)
	}
}

// network checks a pattern that addresses are matched against.
func (c *checker) network(text string, at span) {
	host, mask, masked := strings.Cut(text, "/")
	bits := int64(32)
	switch {
	case isIPv4(host):
	case isIPv6(host):
		bits = 128
	case strings.Contains(host, "-") && strings.Trim(host, digits+".-") == "":
		c.errorf(at, "%q is not an IP address or network: a range is written with a mask, as in 10.0.0.0/24", text)
	case isHostName(host):
		if host != "localhost" {
			c.warnf(at, "%q is no IP address, so HAProxy starts only if it resolves as a host name", host).Coded(diag.HAProxyHostName)
		}
	default:
		c.errorf(at, "%q is not an IP address or network", text)
	}
	if masked && !isMask(mask, bits) {
		c.errorf(at, "the mask of %q is not a number from 0 to %d", text, bits)
	}
}

// literalNetwork is network for the places at which HAProxy resolves no names.
func (c *checker) literalNetwork(text string, at span) {
	if host, _, _ := strings.Cut(text, "/"); isHostName(host) && !isIPv6(host) {
		c.errorf(at, "%q is not an IP address or network", text)
	} else {
		c.network(text, at)
	}
}

func isMask(text string, bits int64) bool {
	return strings.Contains(text, ".") && isIPv4(text) || isIPv6(text) || syntax.IsDigits(strings.TrimPrefix(text, "+")) && syntax.Atoi(text) <= bits
}

// isIPv4 also takes the short forms of the C library, such as 127.1.
func isIPv4(text string) bool {
	for parts := 1; parts <= 4; parts++ {
		n, value := 0, int64(0)
		for ; n < len(text) && n < 12 && syntax.IsDigit(text[n]); n++ {
			value = value*10 + int64(text[n]-'0')
		}
		octal := n > 1 && text[0] == '0'
		if n == len(text) {
			return n > 0 && (octal || value < 1<<(40-8*parts))
		}
		if n == 0 || text[n] != '.' || value > 255 && !octal {
			return false
		}
		text = text[n+1:]
	}
	return false
}

func isIPv6(text string) bool {
	before, after, shortened := strings.Cut(text, "::")
	groups := 0
	for _, half := range []string{before, after} {
		if half == "" {
			continue
		}
		for group := range strings.SplitSeq(half, ":") {
			if groups++; strings.Count(group, ".") == 3 && isIPv4(group) {
				groups++
			} else if group == "" || len(group) > 4 || strings.Trim(group, digits+"abcdefABCDEF") != "" {
				return false
			}
		}
	}
	return shortened && groups < 8 || !shortened && groups == 8
}

func isHostName(text string) bool {
	named := false
	for i := range len(text) {
		switch b := text[i]; {
		case syntax.IsLetter(b) || b == '_' || b == '-' || b >= 0x80:
			named = true
		case !syntax.IsDigit(b) && b != '.':
			return false
		}
	}
	return named
}
