package haproxy

import (
	"strconv"
	"strings"
)

// Backend is a backend section, as far as templates see it in currentConfig.
type Backend struct {
	Name    string
	Servers []Server
}

// Server is a server line.
type Server struct {
	Name string
	// Address has neither the port nor the brackets of an IPv6 address.
	Address string
	// Port is nil when the line gives none.
	Port *int64
}

// Backends reads the server lines of every backend section, in the order of the text. It passes over what it cannot read.
func Backends(config string) []Backend {
	var backends []Backend
	inside := false
	for lines := (splitter{text: config}); lines.scan(); {
		words := lines.words
		switch {
		case lines.flaw != nil:
		case words[0].text == "server":
			if inside && len(words) >= 3 {
				last := &backends[len(backends)-1]
				last.Servers = append(last.Servers, readServer(words[1].text, words[2].text))
			}
		case isSection(words[0].text):
			if inside = words[0].text == "backend" && len(words) >= 2; inside {
				backends = append(backends, Backend{Name: words[1].text})
			}
		}
	}
	return backends
}

func readServer(name, address string) Server {
	server := Server{Name: name, Address: address}
	if host, port, ok := cutPort(address); ok {
		if n, err := strconv.ParseInt(port, 10, 64); err == nil {
			server.Address, server.Port = host, &n
		} else if port == "" {
			server.Address = host
		}
	}
	if strings.HasPrefix(server.Address, "[") {
		server.Address = strings.Trim(server.Address, "[]")
	}
	return server
}

// cutPort splits at the last colon, as HAProxy does even for an IPv6 address without brackets.
func cutPort(address string) (host, port string, ok bool) {
	i := strings.LastIndexByte(address, ':')
	if i < 0 || strings.HasSuffix(address, "]") {
		return address, "", false
	}
	return address[:i], address[i+1:], true
}

// isSection reports whether a word opens a section in any version.
func isSection(name string) bool {
	return tableFor(len(versions)-1).has("section", name) || name == "program"
}
