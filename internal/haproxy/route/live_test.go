package route_test

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/tls"
	"fmt"
	"io"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"haplab/internal/haproxy"
	"haplab/internal/haproxy/route"
	"haplab/internal/haproxy/syntax"
	"haplab/internal/host/folder"
)

// live is a real HAProxy that runs a copy of a configuration. In the copy every bind is a socket of the test, and every
// server a mock of the test or one of those binds; whatever else names an address is left out.
type live struct {
	t   *testing.T
	dir string
	// entries has the socket for each bind line, which takes the client's addresses from a PROXY header.
	entries map[int]string
	// hops has the address that stands for each bind's own, for the servers that lead there.
	hops map[string]string
	// reserved holds their ports until HAProxy starts, so that no mock takes one.
	reserved  []net.Listener
	hasTables bool
	received  chan observation
	mockTLS   *tls.Config
}

// observation is what came of a request.
type observation struct {
	outcome                   route.Outcome
	backend, server, location string
	status                    int
	request                   route.Message
	certificate               []byte
}

func startHAProxy(t *testing.T, program string, in haproxy.Input) (*live, error) {
	// The path of a socket must be short, which that of t.TempDir is not.
	dir, err := os.MkdirTemp("", "route") //nolint:usetesting // See above.
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	pair, err := tls.LoadX509KeyPair("../testdata/edge/certs/site.pem", "../testdata/edge/certs/site.pem")
	if err != nil {
		return nil, err
	}
	l := &live{
		t: t, dir: dir, entries: map[int]string{}, hops: map[string]string{}, received: make(chan observation, 16),
		mockTLS: &tls.Config{Certificates: []tls.Certificate{pair}},
	}
	// An update of OCSP would call the address in a certificate.
	relocate := strings.NewReplacer(cmp.Or(in.BaseDir, haproxy.DefaultBaseDir)+"/", dir+"/", "ocsp-update on", "ocsp-update off")
	files := map[string]string{}
	for name, text := range in.Files {
		files[name] = relocate.Replace(text)
	}
	files[haproxy.ConfigName] = relocate.Replace(l.isolate(in.Parse()))
	if err := folder.Write(dir, files); err != nil {
		return nil, err
	}
	return l, l.run(program)
}

func (l *live) run(program string) error {
	var output bytes.Buffer
	cmd := exec.CommandContext(l.t.Context(), program, "-db", "-f", haproxy.ConfigName)
	cmd.Dir, cmd.Stderr = l.dir, &output
	for _, listener := range l.reserved {
		_ = listener.Close()
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	ended := make(chan struct{})
	go func() { _ = cmd.Wait(); close(ended) }()
	l.t.Cleanup(func() { <-ended })
	for l.command("show version") == "" {
		select {
		case <-ended:
			return fmt.Errorf("HAProxy did not start: %s", output.String())
		case <-time.After(10 * time.Millisecond):
		}
	}
	return nil
}

func (l *live) command(line string) string {
	conn, err := net.Dial("unix", filepath.Join(l.dir, "admin.sock"))
	if err != nil {
		return ""
	}
	defer conn.Close()
	fmt.Fprintln(conn, line)
	answer, _ := io.ReadAll(conn)
	return string(answer)
}

// What the copy keeps of the sections and the global settings, and what it drops of a proxy's lines.
var (
	keptSections = []string{"defaults", "frontend", "backend", "listen", "userlist", "http-errors", "cache"}
	keptGlobals  = regexp.MustCompile(`^(expose-|set-var|ssl-default-|crt-base|ca-base|tune\.(stick|bufsize|vars|maxrewrite))`)
	droppedLines = regexp.MustCompile(`^(log |email-alert|source|dispatch|external-check|filter spoe|(http|tcp)-check|option \S*(chk|check)|` +
		`(option )?transparent|load-server-state)|send-spoe-group|do-resolve`)
	serverWords = regexp.MustCompile(` ((weight|cookie|id) \S+|(no-)?backup|disabled|enabled)\b`)
	hopWords    = regexp.MustCompile(` ((proto|sni|alpn) \S+|send-proxy\S*|ssl\b)`)
	peers       = regexp.MustCompile(` peers \S+`)
	delays      = regexp.MustCompile(`^(tcp-request inspect-delay|timeout tarpit) .*`)
)

// isolate gives the copy of a configuration.
func (l *live) isolate(tree *syntax.Tree) string {
	var out strings.Builder
	// Where one file is searched by several match methods, HAProxy's cache answers one with the result of another.
	fmt.Fprintf(&out, "global\n nbthread 1\n maxconn 100\n tune.pattern.cache-size 0\n stats socket %s/admin.sock level admin\n", l.dir)
	for _, section := range tree.Sections {
		for _, line := range section.Lines {
			if text := tree.Source(line); section.Kind == "global" && keptGlobals.MatchString(text) {
				fmt.Fprintln(&out, "", text)
			}
		}
	}
	l.planHops(tree)
	for _, section := range tree.Sections {
		if slices.Contains(keptSections, section.Kind) {
			fmt.Fprintln(&out, tree.Source(section.Header))
			for _, line := range section.Lines {
				fmt.Fprintln(&out, "", l.isolateLine(tree, section.Name, line))
			}
		}
	}
	return out.String()
}

// hopKey is the same for a bind's address and for a server's address that leads to it.
func hopKey(address string) string {
	for _, prefix := range []string{"unix@", "127.0.0.1", "localhost", "*"} {
		address = strings.TrimPrefix(address, prefix)
	}
	return address
}

func (l *live) planHops(tree *syntax.Tree) {
	addresses := map[string][]string{}
	for _, section := range tree.Sections {
		for _, line := range section.Lines {
			switch keyword := tree.Word(line, 0).Text; keyword {
			case "bind":
				addresses[keyword] = append(addresses[keyword], hopKey(tree.Word(line, 1).Text))
			case "server":
				addresses[keyword] = append(addresses[keyword], hopKey(tree.Word(line, 2).Text))
			}
		}
	}
	for i, key := range addresses["bind"] {
		switch {
		case !slices.Contains(addresses["server"], key):
		case strings.HasPrefix(key, ":"):
			free := l.listen()
			l.hops[key] = free.Addr().String()
			l.reserved = append(l.reserved, free)
		default:
			l.hops[key] = fmt.Sprintf("unix@%s/hop%d.sock", l.dir, i)
		}
	}
}

func (l *live) isolateLine(tree *syntax.Tree, proxy string, line syntax.Line) string {
	text, words := tree.Source(line), tree.Words(nil, line)
	after := func(i int) string { return tree.Text[words[i].End:words[len(words)-1].End] }
	kept := func(pattern *regexp.Regexp, i int) string {
		return strings.Join(pattern.FindAllString(after(i), -1), "")
	}
	switch words[0].Text {
	case "bind":
		if strings.HasPrefix(words[1].Text, "quic") {
			return ""
		}
		l.entries[int(line.Number)] = fmt.Sprintf("%s/%d.sock", l.dir, line.Number)
		text = "bind unix@" + l.entries[int(line.Number)] + after(1) + " accept-proxy"
		if hop := l.hops[hopKey(words[1].Text)]; hop != "" {
			text += "\n bind " + hop + after(1)
		}
		return text
	case "default-server":
		return "default-server" + kept(serverWords, 0)
	case "server":
		if hop := l.hops[hopKey(words[2].Text)]; hop != "" {
			return "server " + words[1].Text + " " + hop + kept(serverWords, 2) + kept(hopWords, 2) + " verify none"
		}
		return "server " + words[1].Text + " " + l.mock(proxy, words[1].Text) + kept(serverWords, 2)
	case "server-template":
		return "server-template " + words[1].Text + " " + words[2].Text + " " + l.mock(proxy, "") + kept(serverWords, 3)
	case "stick-table":
		l.hasTables = true
		return peers.ReplaceAllString(text, "")
	}
	if droppedLines.MatchString(strings.Join(strings.Fields(text), " ")) {
		return ""
	}
	return delays.ReplaceAllString(text, "$1 200ms")
}

func (l *live) listen() net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(func() { _ = listener.Close() })
	return listener
}

// mock starts a server that reports each request, and gives its address.
func (l *live) mock(backend, server string) string {
	listener := l.listen()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go l.serve(conn, observation{outcome: route.Forward, backend: backend, server: server})
		}
	}()
	return listener.Addr().String()
}

// peeked is a connection of which the first bytes were looked at.
type peeked struct {
	net.Conn
	reader io.Reader
}

func (p peeked) Read(data []byte) (int, error) { return p.reader.Read(data) }

func (l *live) serve(conn net.Conn, seen observation) {
	defer conn.Close()
	reader := bufio.NewReader(conn)
	const handshakeRecord = 0x16
	if first, err := reader.Peek(1); err == nil && first[0] == handshakeRecord {
		conn = tls.Server(peeked{conn, reader}, l.mockTLS)
		reader = bufio.NewReader(conn)
	}
	line, headers := readHead(reader)
	if line == "" {
		return
	}
	method, rest, _ := strings.Cut(line, " ")
	seen.request = route.Message{Method: method, URI: strings.TrimSuffix(rest, " HTTP/1.1"), Headers: headers}
	l.received <- seen
	fmt.Fprint(conn, "HTTP/1.1 200 OK\r\nCache-Control: no-store\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
}

func readHead(reader *bufio.Reader) (first string, headers map[string][]string) {
	first, _ = reader.ReadString('\n')
	headers = map[string][]string{}
	for {
		line, _ := reader.ReadString('\n')
		name, value, found := strings.Cut(line, ":")
		if !found {
			return strings.TrimSpace(first), headers
		}
		name = strings.ToLower(name)
		headers[name] = append(headers[name], strings.Trim(value, " \t\r\n"))
	}
}

// send makes a request at a bind line, as if to a port.
func (l *live) send(r route.Request, bindLine, port int) observation {
	if l.hasTables {
		for _, table := range regexp.MustCompile(`# table: ([^,]+), .*used:[1-9]`).FindAllStringSubmatch(l.command("show table"), -1) {
			l.command("clear table " + table[1])
		}
	}
	conn, err := net.Dial("unix", l.entries[bindLine])
	if err != nil {
		l.t.Fatal(err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(20 * time.Second))
	family, source, destination := "TCP4", cmp.Or(r.Source, route.DefaultSource), "198.51.100.1"
	if strings.Contains(source, ":") {
		family, destination = "TCP6", "2001:db8::1"
	}
	fmt.Fprintf(conn, "PROXY %s %s %s 50000 %d\r\n", family, source, destination, port)

	scheme, rest, _ := strings.Cut(r.URL, "://")
	rest, _, _ = strings.Cut(rest, "#")
	authority, uri, _ := strings.Cut(rest, "/")
	var certificate []byte
	if scheme == "https" {
		host, _, _ := strings.Cut(authority, ":")
		client := tls.Client(conn, &tls.Config{ServerName: host, InsecureSkipVerify: true})
		if client.Handshake() != nil {
			return observation{outcome: route.Close}
		}
		conn, certificate = client, client.ConnectionState().PeerCertificates[0].Raw
	}
	seen := l.exchange(conn, requestHead(r, authority, "/"+uri))
	seen.certificate = certificate
	return seen
}

func requestHead(r route.Request, authority, uri string) string {
	var head strings.Builder
	fmt.Fprintf(&head, "%s %s HTTP/1.1\r\n", cmp.Or(r.Method, "GET"), uri)
	if r.Headers["Host"] == nil {
		fmt.Fprintf(&head, "Host: %s\r\n", authority)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Headers)) {
		for _, value := range r.Headers[name] {
			fmt.Fprintf(&head, "%s: %s\r\n", name, value)
		}
	}
	return head.String() + "\r\n"
}

func (l *live) exchange(conn net.Conn, head string) observation {
	fmt.Fprint(conn, head)
	line, headers := readHead(bufio.NewReader(conn))
	select {
	case seen := <-l.received:
		return seen
	default:
	}
	if line == "" {
		return observation{outcome: route.Close}
	}
	_, status, _ := strings.Cut(line, " ")
	return observation{outcome: route.Respond, status: int(syntax.Atoi(status)), location: append(headers["location"], "")[0]}
}
