package route

import (
	"maps"
	"slices"
	"strings"
)

// The names of a request's parts, where they stand among those of headers.
const (
	methodPart = ":method"
	uriPart    = ":uri"
)

// message is a request on its way, or the headers of an answer.
type message struct {
	method, uri value
	headers     []header
	// unknownHeaders says, by name, why the lines of a header are unknown. They are not in headers.
	unknownHeaders map[string]string
}

// header is a line, with its name in lower case.
type header struct{ name, value string }

// lines gives the value of each line of a header.
func (m *message) lines(name string) []string {
	var values []string
	for _, h := range m.headers {
		if h.name == name {
			values = append(values, h.value)
		}
	}
	return values
}

func (m *message) removeHeader(name string) {
	m.headers = slices.DeleteFunc(m.headers, func(h header) bool { return h.name == name })
	delete(m.unknownHeaders, name)
}

func (m *message) addHeader(name string, v value) {
	if _, spoilt := m.unknownHeaders[name]; spoilt {
		return
	}
	if v.known() {
		m.headers = append(m.headers, header{name, trimBlanks(v.String())})
		return
	}
	m.removeHeader(name)
	if m.unknownHeaders == nil {
		m.unknownHeaders = map[string]string{}
	}
	m.unknownHeaders[name] = v.text
}

// export gives the message for a result.
func (m *message) export() *Message {
	out := &Message{Headers: map[string][]string{}, Unknown: map[string]string{}}
	maps.Copy(out.Unknown, m.unknownHeaders)
	for _, h := range m.headers {
		out.Headers[h.name] = append(out.Headers[h.name], h.value)
	}
	for name, v := range map[string]value{methodPart: m.method, uriPart: m.uri} {
		if v.kind == unknown {
			out.Unknown[name] = v.text
		}
	}
	if m.method.known() {
		out.Method = m.method.text
	}
	if m.uri.known() {
		out.URI = m.uri.text
	}
	return out
}

// cutValue splits a header's line at the first of some separators that is not in quotes.
func cutValue(line, separators string) (first, rest string, found bool) {
	for i, quoted := 0, false; i < len(line); i++ {
		switch b := line[i]; {
		case quoted && b == '\\':
			i++
		case b == '"':
			quoted = !quoted
		case !quoted && strings.IndexByte(separators, b) >= 0:
			return line[:i], line[i+1:], true
		}
	}
	return line, "", false
}

// splitValues gives the parts of a line between its commas, with the blanks around them.
func splitValues(line string) []string {
	var parts []string
	for more := true; more; {
		var part string
		part, line, more = cutValue(line, ",")
		parts = append(parts, part)
	}
	return parts
}

type cookie struct {
	name, value string
	// bare marks "name=" with nothing around it at the end of a list, which HAProxy does not find by its name.
	bare bool
	// spaced says that blanks stand beside its "=".
	spaced bool
}

// cookies reads a Cookie header. A part without "=" is no cookie, and neither is one whose name begins with "$".
func cookies(line string) []cookie {
	var all []cookie
	for _, list := range splitValues(line) {
		for list = trimBlanks(list); list != ""; {
			end := strings.IndexAny(list+";", "=;")
			name := trimBlanks(list[:end])
			if end == len(list) || list[end] == ';' {
				list = list[min(end+1, len(list)):]
				continue
			}
			text, rest, _ := cutValue(list[end+1:], ";")
			c := cookie{name: name, value: trimBlanks(text), bare: list == name+"="}
			c.spaced = !strings.Contains(list[:end+1+len(text)], name+"="+c.value)
			list = rest
			if !strings.HasPrefix(name, "$") {
				all = append(all, c)
			}
		}
	}
	return all
}

// splitURI gives what stands before the path of a URI, its path, and its query with the question mark.
// The path is missing from a URI that is neither absolute nor begins with a slash.
func splitURI(uri string) (origin, path, query string) {
	if !strings.HasPrefix(uri, "/") {
		scheme, rest, absolute := strings.Cut(uri, "://")
		start := strings.IndexByte(rest, '/')
		if !absolute || start < 0 || !isToken(scheme) {
			return uri, "", ""
		}
		origin, uri = uri[:len(uri)-len(rest)+start], rest[start:]
	}
	end := strings.IndexByte(uri+"?", '?')
	return origin, uri[:end], uri[end:]
}
