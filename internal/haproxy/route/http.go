package route

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"haplab/internal/haproxy/syntax"
)

// whenParsed guards a fetch of the request. In mode tcp it has a value only for plain HTTP that has arrived.
func whenParsed(f fetch) fetch {
	guard := func(t *trace) (value, bool) {
		switch {
		case t.isHTTP:
			return value{}, true
		case !t.waitForBytes():
			return notArrived, false
		}
		return value{}, !t.encrypted
	}
	guarded := fetch{one: func(t *trace) value {
		if v, parsed := guard(t); !parsed {
			return v
		}
		return f.one(t)
	}}
	if f.all != nil {
		guarded.all = func(t *trace) []value {
			if v, parsed := guard(t); !parsed {
				return []value{v}
			}
			return f.all(t)
		}
	}
	return guarded
}

// httpFetch compiles a fetch that reads the request. It is empty for any other.
func (p *proxy) httpFetch(call *syntax.Call) fetch {
	name := strings.TrimPrefix(call.Name.Text, "req.")
	switch name {
	case "hdr", "fhdr", "hdr_val", "hdr_ip", "hdr_cnt", "fhdr_cnt":
		return headerFetch(name, call)
	case "cook", "cookie", "cook_val", "cook_cnt":
		return cookieFetch(name, call.Arg(0))
	case "url_param", "urlp", "urlp_val":
		return parameterFetch(name, call)
	case "url", "path", "pathq", "query", "base", "baseq":
		return fetch{one: func(t *trace) value { return t.uriPart(name, call.Arg(0) == "with_qm") }}
	case "method":
		return fetch{one: (*trace).currentMethod}
	case "ver", "req_ver":
		return fetch{one: func(t *trace) value { return t.version }}
	case "http_first_req":
		return constant(boolValue(true))
	case "body", "body_len", "body_size", "body_param":
		return fetch{one: func(t *trace) value { return t.body(name) }}
	}
	if strings.HasPrefix(name, "http_auth") {
		return fetch{one: p.authFetch(name, call.Arg(0))}
	}
	return fetch{}
}

var standardMethods = []string{"OPTIONS", "GET", "HEAD", "POST", "PUT", "DELETE", "TRACE", "CONNECT"}

// currentMethod is the method that rules see. HAProxy remembers a standard one, whatever set-method does.
func (t *trace) currentMethod() value {
	if !t.isHTTP {
		return unknownValue("in mode tcp, HAProxy has a method only once another fetch has parsed the request")
	}
	if t.firstMethod.known() && slices.Contains(standardMethods, t.firstMethod.text) {
		return t.firstMethod
	}
	t.read("method")
	if t.method.known() && slices.Contains(standardMethods, t.method.text) {
		return unknownValue("HAProxy does not recognise a standard method that set-method has put in place of another kind")
	}
	return t.method
}

func (t *trace) uriPart(name string, withMark bool) value {
	t.read("uri")
	if t.uri.kind == unknown {
		return t.uri
	}
	_, path, query := splitURI(t.uri.text)
	switch name {
	case "url":
		// HTTP/2 has absolute URIs.
		if t.version.kind == unknown {
			return t.version
		}
		return t.uri
	case "query":
		_, rest, found := strings.Cut(t.uri.text, "?")
		if !found {
			return value{}
		}
		if withMark && rest != "" {
			rest = "?" + rest
		}
		return stringValue(rest)
	case "pathq", "baseq":
		path += query
	}
	if name[0] == 'p' {
		return nonEmpty(path)
	}
	host := t.firstValue("host")
	if host.kind == unknown {
		return host
	}
	return nonEmpty(host.text + path)
}

func (t *trace) body(name string) value {
	length := t.firstValue("content-length").as(integer)
	switch {
	case length.kind == unknown:
		return length
	case name == "body_size" || name == "body_len" && length.number == 0:
		return intValue(length.number)
	case length.number > 0:
		return unknownValue("the body of the request is not given")
	case name == "body":
		return value{kind: binary}
	}
	return value{}
}

// headerValues gives the values of a header: each line, or each part of a line between commas. The empty name is any.
func (t *trace) headerValues(name string, wholeLines bool) []value {
	t.read("header " + name)
	if reason, spoilt := t.unknownHeaders[name]; spoilt {
		return []value{unknownValue(reason)}
	}
	if name == "" {
		return []value{unknownValue("a client sends more headers than those that are given")}
	}
	var values []value
	for _, h := range t.headers {
		switch {
		case h.name != name:
		case wholeLines || !strings.Contains(h.value, ","):
			values = append(values, stringValue(h.value))
		default:
			for _, part := range splitValues(h.value) {
				values = append(values, stringValue(trimBlanks(part)))
			}
		}
	}
	return values
}

func (t *trace) firstValue(name string) value {
	return occurrence(t.headerValues(name, false), 1)
}

// occurrence gives the nth of some values, counted from the end if n is negative. HAProxy keeps the last ten for that.
func occurrence(values []value, n int64) value {
	switch count := int64(len(values)); {
	case count > 0 && values[0].kind == unknown:
		return values[0]
	case n > 0 && n <= count:
		return values[n-1]
	case n < 0 && -n <= min(count, 10):
		return values[count+n]
	}
	return value{}
}

func count(values []value) value {
	if len(values) > 0 && values[0].kind == unknown {
		return values[0]
	}
	return intValue(int64(len(values)))
}

// listFetch makes a fetch of several values. Outside an ACL it gives the nth, and each passes through read.
func listFetch(list func(*trace) []value, n int64, read func(value) value) fetch {
	through := func(v value) value {
		if v.known() && read != nil {
			return read(v)
		}
		return v
	}
	return fetch{
		one: func(t *trace) value { return through(occurrence(list(t), n)) },
		all: func(t *trace) []value {
			values := list(t)
			for i := range values {
				values[i] = through(values[i])
			}
			return slices.DeleteFunc(values, func(v value) bool { return v.kind == missing })
		},
	}
}

func headerFetch(name string, call *syntax.Call) fetch {
	header, n := lower(call.Arg(0)), leadingInteger(call.Arg(1))
	list := func(t *trace) []value { return t.headerValues(header, name[0] == 'f') }
	if strings.HasSuffix(name, "_cnt") {
		return fetch{one: func(t *trace) value { return count(list(t)) }}
	}
	f := listFetch(list, cmp.Or(n, -1), map[string]func(value) value{"hdr_val": smallInteger, "hdr_ip": headerAddress}[name])
	if n != 0 {
		f.all = nil
	}
	return f
}

// smallInteger reads a number as the _val fetches do: in 32 bits, and taking a character below "0" for a digit.
func smallInteger(v value) value {
	digits, negative := strings.CutPrefix(v.text, "-")
	var n int32
	for i := 0; i < len(digits) && int8(digits[i]) <= '9'; i++ {
		n = n*10 + int32(int8(digits[i])) - '0'
	}
	if negative {
		n = -n
	}
	return intValue(int64(n))
}

// headerAddress reads an address, with a port after IPv4 or brackets around IPv6.
func headerAddress(v value) value {
	if withPort, err := netip.ParseAddrPort(v.text); err == nil && withPort.Addr().Is4() {
		return addressValue(withPort.Addr())
	}
	text := v.text
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") && strings.Contains(text, ":") {
		text = text[1 : len(text)-1]
	}
	if ip := parseAddress(text); !ip.Is4() || strings.Trim(text, "0123456789.") == "" {
		return addressValue(ip)
	}
	return value{}
}

func cookieFetch(name, cookieName string) fetch {
	list := func(t *trace) []value {
		var values []value
		for _, line := range t.headerValues("cookie", true) {
			if line.kind == unknown {
				return []value{line}
			}
			for _, c := range cookies(line.text) {
				if cookieName == "" || c.name == cookieName && !c.bare {
					values = append(values, stringValue(c.value))
				}
			}
		}
		return values
	}
	n := int64(-1)
	if cookieName == "" {
		n = 1
	}
	switch name {
	case "cook_cnt":
		return fetch{one: func(t *trace) value { return count(list(t)) }}
	case "cook_val":
		return listFetch(list, n, smallInteger)
	}
	return listFetch(list, n, nil)
}

func parameterFetch(name string, call *syntax.Call) fetch {
	wanted, start, folded := call.Arg(0), cmp.Or(call.Arg(1), "?")[:1], strings.HasPrefix(call.Arg(2), "i")
	list := func(t *trace) []value {
		t.read("uri")
		if t.uri.kind == unknown {
			return []value{t.uri}
		}
		_, parameters, _ := strings.Cut(t.uri.text, start)
		var values []value
		for _, parameter := range strings.FieldsFunc(parameters, func(r rune) bool { return r == '&' || r == ';' || r == rune(start[0]) }) {
			key, text, found := strings.Cut(parameter, "=")
			if found && (wanted == "" || key == wanted || folded && lower(key) == lower(wanted)) {
				values = append(values, stringValue(text))
			}
		}
		return values
	}
	if name == "urlp_val" {
		return listFetch(list, 1, smallInteger)
	}
	return listFetch(list, 1, nil)
}
