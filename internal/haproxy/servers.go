package haproxy

import (
	"strconv"
	"strings"

	"haplab/internal/haproxy/syntax"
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
	tree := Input{Config: config}.Parse()
	for _, section := range tree.Sections {
		if section.Kind != "backend" || section.Name == "" {
			continue
		}
		backend := Backend{Name: section.Name}
		for _, line := range section.Lines {
			address := tree.Word(line, 2).Text
			if tree.Word(line, 0).Text == "server" && address != "" && !line.Flawed {
				backend.Servers = append(backend.Servers, readServer(tree.Word(line, 1).Text, address))
			}
		}
		backends = append(backends, backend)
	}
	return backends
}

func readServer(name, address string) Server {
	server := Server{Name: name, Address: address}
	if host, port, ok := syntax.CutPort(address); ok {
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
