package route

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"net/netip"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy/syntax"
	"haplab/internal/protocol"
)

// Request is an HTTP/1.1 request, as a user describes it.
type Request struct {
	Name string `json:"name,omitempty"`
	// URL has the scheme http or https. Its path and query are sent byte for byte.
	URL string `json:"url"`
	// Method is GET by default.
	Method string `json:"method,omitempty"`
	// Headers has a value for each line. They are sent after Host, in the order of their names.
	Headers map[string][]string `json:"headers,omitempty"`
	// Source is the address of the connection, DefaultSource by default.
	Source string `json:"source,omitempty"`
	// Frontend takes the request, whatever the port of the URL.
	Frontend string       `json:"frontend,omitempty"`
	Expect   *Expectation `json:"expect,omitempty"`
	// Object is what a suggested request was derived from.
	Object *protocol.ObjectRef `json:"object,omitempty"`
	// Place is where it stands in a requests file.
	Place diag.Place `json:"place,omitzero"`
}

// DefaultSource is an address that is reserved for documentation.
const DefaultSource = "192.0.2.1"

// maxRequestBytes is what HAProxy's default buffer takes of a request, with room for what it keeps beside each header.
const maxRequestBytes = 14_000

// Label gives the method and the URL.
func (r *Request) Label() string { return cmp.Or(r.Method, "GET") + " " + r.URL }

// Validate says what is wrong with a request, as a *FieldError.
func (r *Request) Validate() error {
	_, err := r.parse()
	return err
}

// FieldError is a mistake in one field of a request.
type FieldError struct {
	// Field is the key in a requests file.
	Field, Message string
}

func (e *FieldError) Error() string { return e.Message }

func wrong(field, format string, text string) error {
	return &FieldError{field, fmt.Sprintf(format, syntax.Clip(text))}
}

// sent is a request as it leaves the client.
type sent struct {
	*Request
	tls bool
	// host is without its port. The port is 0 if the URL has none.
	host        string
	port        int
	source      netip.Addr
	method, uri string
	headers     []header
}

func (r *Request) parse() (*sent, error) {
	s := &sent{Request: r, method: cmp.Or(r.Method, "GET")}
	authority, err := s.parseURL()
	if err != nil {
		return nil, err
	}
	if !isToken(s.method) {
		return nil, wrong("method", "%q is no HTTP method", s.method)
	}
	s.source, err = netip.ParseAddr(cmp.Or(r.Source, DefaultSource))
	if err != nil || s.source.Zone() != "" {
		return nil, wrong("source", "the source %q is no IP address", r.Source)
	}
	if err := s.parseHeaders(authority); err != nil {
		return nil, err
	}
	if len(s.bytes()) > maxRequestBytes {
		return nil, &FieldError{"url", fmt.Sprintf("the request has more than the limit of %d bytes", maxRequestBytes)}
	}
	return s, nil
}

func (s *sent) parseURL() (authority string, err error) {
	scheme, rest, _ := strings.Cut(s.URL, "://")
	s.tls = strings.EqualFold(scheme, "https")
	if !s.tls && !strings.EqualFold(scheme, "http") {
		return "", wrong("url", "the URL %q must begin with http:// or https://", s.URL)
	}
	if strings.ContainsFunc(rest, func(r rune) bool { return r <= ' ' || r == 0x7f }) {
		return "", wrong("url", "the URL %q has a space or a control character: write it with a percent sign, as in %%20", s.URL)
	}
	// No client sends the fragment.
	rest, _, _ = strings.Cut(rest, "#")
	end := strings.IndexAny(rest+"/", "/?")
	authority, s.uri = rest[:end], "/"+strings.TrimPrefix(rest[end:], "/")
	host, port, hasPort := syntax.CutPort(authority)
	s.host = host
	switch {
	case strings.Contains(authority, "@"):
		return "", wrong("url", "the URL has a user before the host %q: send an Authorization header instead", authority[strings.LastIndex(authority, "@")+1:])
	case host == "":
		return "", wrong("url", "the URL %q has no host", s.URL)
	case hasPort && (!syntax.IsDigits(port) || syntax.Atoi(port) < 1 || syntax.Atoi(port) > math.MaxUint16):
		return "", wrong("url", "the port %q is not a number from 1 to 65535", port)
	}
	s.port = int(syntax.Atoi(port))
	return authority, nil
}

func (s *sent) parseHeaders(authority string) error {
	var hosts []header
	for _, name := range slices.Sorted(maps.Keys(s.Headers)) {
		if !isToken(name) {
			return wrong("headers", "%q is no name of a header", name)
		}
		for _, text := range s.Headers[name] {
			if strings.ContainsFunc(text, isControl) {
				return wrong("headers", "the header %q has a line break or a control character", name)
			}
			line := header{strings.ToLower(name), trimBlanks(text)}
			if line.name == "host" {
				hosts = append(hosts, line)
			} else {
				s.headers = append(s.headers, line)
			}
		}
	}
	if hosts == nil {
		hosts = []header{{"host", authority}}
	}
	s.headers = append(hosts, s.headers...)
	return nil
}

// bytes gives the head of the request, as it crosses the wire but for the case of the names.
func (s *sent) bytes() string {
	var text strings.Builder
	text.WriteString(s.method + " " + s.uri + " HTTP/1.1\r\n")
	for _, h := range s.headers {
		text.WriteString(h.name + ": " + h.value + "\r\n")
	}
	return text.String() + "\r\n"
}

func isControl(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }

func isToken(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r)
	})
}

func trimBlanks(text string) string { return strings.Trim(text, " \t") }
