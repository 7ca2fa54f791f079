package route

import (
	"cmp"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// fetch compiles a fetch, given the converters after it. It is empty for one that is not modelled.
func (p *proxy) fetch(call *syntax.Call, converters []syntax.Call) fetch {
	name, first := call.Name.Text, call.Arg(0)
	if one := connectionFetches[name]; one != nil {
		return fetch{one: one}
	}
	if f := p.httpFetch(call); f.one != nil {
		return whenParsed(f)
	}
	switch name {
	case "var":
		return variableFetch(call)
	case "rand":
		return randomFetch(call, converters)
	case "date":
		return fetch{one: func(t *trace) value { return t.date(call) }}
	case "nbsrv":
		return fetch{one: func(t *trace) value { return t.usableServers(cmp.Or(first, p.name)) }}
	case "srv_is_up":
		return fetch{one: func(t *trace) value { return t.serverIsUp(p, first) }}
	case "capture.req.hdr":
		return fetch{one: func(t *trace) value { return t.captures[syntax.Atoi(first)] }}
	case "capture.req.method", "capture.req.uri", "capture.req.ver":
		return capturedLine(name, nil)
	case "acl":
		return p.aclFetch(call)
	}
	if v, ok := literal(name, first); ok {
		return constant(v)
	}
	if one := p.payloadFetch(call); one != nil {
		return fetch{one: one}
	}
	if strings.HasPrefix(name, "ssl_c_") {
		return fetch{one: func(t *trace) value { return t.clientCertificate(name) }}
	}
	return fetch{one: p.counterFetch(call)}
}

func literal(name, text string) (value, bool) {
	switch name {
	case "always_true", "always_false":
		return boolValue(name == "always_true"), true
	case "str":
		return stringValue(text), true
	case "int":
		return intValue(leadingInteger(text)), true
	case "bool":
		return boolValue(lower(text) == "true" || text == "1"), true
	case "ipv4", "ipv6":
		return addressValue(parseAddress(text)), true
	case "meth":
		return value{kind: method, text: text}, true
	case "bin":
		data, err := hex.DecodeString(text)
		return binaryValue(data), err == nil
	}
	return value{}, false
}

func variableFetch(call *syntax.Call) fetch {
	name := call.Arg(0)
	var fallback value
	if len(call.Args) > 1 {
		fallback = stringValue(call.Arg(1))
	}
	return fetch{one: func(t *trace) value {
		if v := t.variable(name); v.kind != missing || !t.exists(name) {
			return v
		}
		return fallback
	}}
}

// randomFetch draws only among the remainders, if all that is taken of the number is a remainder.
func randomFetch(call *syntax.Call, converters []syntax.Call) fetch {
	const whole = 1 << 32
	size := cmp.Or(leadingInteger(call.Arg(0)), whole)
	return fetch{one: func(t *trace) value {
		if len(converters) > 0 && converters[0].Name.Text == "mod" {
			divisor := t.operand(converters[0].Arg(0))
			if !divisor.known() {
				return divisor
			}
			if n := max(divisor.number, -divisor.number, 1); size == whole || size%n == 0 {
				return t.random(call, n)
			}
		}
		return t.random(call, size)
	}}
}

// connectionFetches take no argument, and need nothing of the request.
var connectionFetches = map[string]func(*trace) value{
	"src":         func(t *trace) value { t.read("src"); return t.source.address },
	"src_port":    func(t *trace) value { return t.source.port },
	"dst":         func(t *trace) value { t.read("dst"); return t.destination.address },
	"dst_port":    func(t *trace) value { return t.destination.port },
	"fc_src":      func(t *trace) value { return t.peer.address },
	"fc_dst":      func(t *trace) value { return t.local.address },
	"fc_dst_port": func(t *trace) value { return t.local.port },

	"fc_rcvd_proxy": func(t *trace) value { return boolValue(t.proxied) },
	"fc_http_major": func(t *trace) value { return t.version.as(integer) },
	"fe_name":       func(t *trace) value { return stringValue(t.frontend.name) },
	"fe_defbe":      func(t *trace) value { return nonEmpty(at(t.frontend.settings["default_backend"].words, 0)) },
	"so_name":       func(t *trace) value { return nonEmpty(t.bind.name) },
	"be_name":       func(t *trace) value { return stringValue(cmp.Or(t.backend, t.frontend).name) },
	"stopping":      func(*trace) value { return boolValue(false) },

	"ssl_fc":            func(t *trace) value { return boolValue(t.secure) },
	"ssl_fc_has_sni":    func(t *trace) value { return t.overTLS(boolValue(t.serverName.known()), boolValue(false)) },
	"ssl_fc_has_early":  func(t *trace) value { return t.overTLS(boolValue(false), value{}) },
	"ssl_fc_has_crt":    func(t *trace) value { return t.clientCertificate("ssl_c_used") },
	"ssl_fc_sni":        func(t *trace) value { return t.overTLS(t.serverName, value{}) },
	"ssl_fc_alpn":       negotiated,
	"ssl_fc_protocol":   negotiated,
	"ssl_fc_cipher":     negotiated,
	"ssl_fc_session_id": negotiated,

	"status":     (*trace).answerStatus,
	"txn.status": (*trace).answerStatus,
}

func init() {
	// Its format has fetches, so the table cannot name it.
	connectionFetches["unique-id"] = (*trace).uniqueID
}

func nonEmpty(text string) value {
	if text == "" {
		return value{}
	}
	return stringValue(text)
}

func (t *trace) overTLS(with, without value) value {
	if t.secure {
		return with
	}
	return without
}

func negotiated(t *trace) value {
	return t.overTLS(unknownValue("the client and HAProxy negotiate the details of TLS"), value{})
}

// date is the fetch of that name. Its arguments are an offset and a unit.
func (t *trace) date(call *syntax.Call) value {
	if t.Now.IsZero() || cmp.Or(call.Arg(1), "s") != "s" {
		return unknownValue("the time of the request is not known")
	}
	t.assume("the time is " + t.Now.UTC().Format(time.RFC3339))
	return intValue(t.Now.Unix() + leadingInteger(call.Arg(0)))
}

func (t *trace) answerStatus() value {
	if t.response == nil {
		return value{}
	}
	return intValue(int64(t.Status))
}

func (t *trace) clientCertificate(name string) value {
	if !t.secure {
		return value{}
	}
	t.assume(noClientCertificate)
	switch name {
	case "ssl_c_used":
		return boolValue(false)
	case "ssl_c_verify", "ssl_c_err", "ssl_c_ca_err", "ssl_c_ca_err_depth":
		return intValue(0)
	}
	return value{}
}

func (t *trace) usableServers(backend string) value {
	p := t.backends[backend]
	if p == nil {
		return value{}
	}
	t.assume(healthyServers)
	return intValue(int64(len(p.compiled().usable())))
}

func (t *trace) serverIsUp(p *proxy, name string) value {
	if backend, server, found := strings.Cut(name, "/"); found {
		p, name = t.backends[backend], server
	}
	if p == nil {
		return value{}
	}
	t.assume(healthyServers)
	return boolValue(slices.ContainsFunc(p.compiled().servers, func(s *server) bool { return s.name == name && !s.disabled }))
}

// payloadFetch compiles a fetch that reads the first bytes of a connection, or gives nil.
func (p *proxy) payloadFetch(call *syntax.Call) func(*trace) value {
	var read func(*trace) value
	switch name := strings.Replace(call.Name.Text, "req_", "req.", 1); name {
	case "wait_end":
		return func(t *trace) value {
			t.waitForBytes()
			return boolValue(true)
		}
	case "req.ssl_sni":
		read = func(t *trace) value { return t.inHello(t.serverName) }
	case "req.ssl_hello_type":
		read = func(t *trace) value { return t.inHello(intValue(1)) }
	case "req.ssl_ver", "req.ssl_alpn", "req.ssl_ec_ext":
		read = func(t *trace) value { return t.inHello(notModelled("fetch", name)) }
	case "req.proto_http":
		read = func(t *trace) value { return cmp.Or(t.inHello(boolValue(false)), boolValue(true)) }
	case "req.payload", "payload":
		read = func(t *trace) value { return t.payload(syntax.Atoi(call.Arg(0)), syntax.Atoi(call.Arg(1))) }
	case "req.len":
		read = func(*trace) value { return someBytes }
	default:
		return nil
	}
	return func(t *trace) value {
		if !t.waitForBytes() {
			return notArrived
		}
		return read(t)
	}
}

var notArrived = unknownValue(`the request may not have arrived yet: no content rule waits for it, with a "tcp-request inspect-delay"`)

// someBytes is the length of a request or a hello. It is unknown, but for being at least that of the shortest request.
var someBytes = value{kind: unknown, text: "the number of bytes that have arrived is not known", number: int64(len("GET / HTTP/1.1\r\nHost: a\r\n\r\n"))}

// waitForBytes reports whether the request's bytes are sure to be there. A content rule waits for them, given a delay.
func (t *trace) waitForBytes() bool {
	if t.stage&keywords.RequestContent != 0 && cmp.Or(t.backend, t.frontend).has("tcp-request inspect-delay") {
		t.arrived = true
		t.epoch++
	}
	return t.arrived
}

// inHello gives a value if the connection begins with the hello of TLS.
func (t *trace) inHello(v value) value {
	if t.encrypted {
		return v
	}
	return value{}
}

// payload gives bytes of the connection, as far as every client sends the same: the request line, or the start of a record.
func (t *trace) payload(offset, length int64) value {
	known := "\x16\x03"
	if !t.encrypted && t.method.known() && t.uri.known() && t.version.known() {
		known = t.method.text + " " + t.uri.text + " HTTP/1.1\r\n"
	} else if !t.encrypted {
		known = ""
	}
	if t.isHTTP || offset < 0 || offset > int64(len(known)) {
		return notModelled("fetch", "req.payload")
	}
	if length <= 0 || offset+length > int64(len(known)) {
		return value{kind: unknown, text: "the bytes of a connection depend on the client", prefix: known[offset:]}
	}
	return value{kind: binary, text: known[offset:][:length]}
}
