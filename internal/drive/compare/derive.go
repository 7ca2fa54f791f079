package compare

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"haplab/internal/base/plain"
	"haplab/internal/haproxy/route"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
)

// anyHost is the host of a request for a path that no host goes with.
const anyHost = "example.com"

// A deriver collects requests, each once.
type deriver struct {
	requests []route.Request
	seen     map[string]bool
	// named has the hosts that objects name, and secure says that a side takes TLS.
	named  map[string]bool
	secure bool
}

// deriveRequests gives requests for the hosts and paths of both sides, but for those that are given already.
// Those with a changed host come first.
func deriveRequests(given []route.Request, from, to *protocol.Snapshot, changed map[string]bool) []route.Request {
	d := &deriver{seen: map[string]bool{}, named: map[string]bool{}}
	for _, request := range given {
		d.seen[keyOf(&request)] = true
	}
	sides := []*protocol.Snapshot{to, from}
	for _, side := range sides {
		objects := make([]manifest.Object, len(side.Objects))
		for i, data := range side.Objects {
			objects[i].Content = manifest.NewContent(data)
		}
		for _, request := range route.Suggest(objects) {
			d.named[hostOf(request.URL)] = true
			d.add(request)
		}
		d.secure = d.secure || strings.Contains(side.Files[protocol.MainFile], " ssl ")
	}
	for _, side := range sides {
		d.readRules(side.Files[protocol.MainFile])
		for _, file := range plain.Keys(side.Files) {
			if path.Ext(file) == ".map" && !slices.Contains(side.Secret, file) && (side == to || side.Files[file] != to.Files[file]) {
				d.readMap(side.Files[file])
			}
		}
	}
	var first, rest []route.Request
	for _, request := range d.requests {
		if changed[hostOf(request.URL)] {
			first = append(first, request)
		} else {
			rest = append(rest, request)
		}
	}
	return append(first, rest...)
}

// keyOf takes a path with a slash at its end for the same path without, since a prefix is often written in both ways.
func keyOf(r *route.Request) string {
	key := strings.TrimSuffix(r.Label(), "/")
	if len(r.Headers) > 0 {
		key += plain.JSON(r.Headers)
	}
	return key
}

// below gives a request for a path beneath that of another. It shows a prefix that becomes an exact match, or the reverse.
func below(r route.Request) route.Request {
	end := strings.IndexByte(r.URL+"?", '?')
	r.URL = strings.TrimSuffix(r.URL[:end], "/") + "/example" + r.URL[end:]
	return r
}

func hostOf(url string) string {
	_, rest, _ := strings.Cut(url, "://")
	return rest[:strings.IndexAny(rest+"/", "/:?")]
}

func (d *deriver) add(request route.Request) {
	if key := keyOf(&request); !d.seen[key] {
		d.seen[key], d.requests = true, append(d.requests, request)
	}
}

// addPlace takes a host, which may be empty or begin with a wildcard, and a path.
func (d *deriver) addPlace(host, path string) {
	if host = strings.TrimPrefix(cmp.Or(host, anyHost), "*"); strings.HasPrefix(host, ".") {
		host = "www" + host
	}
	schemes := []string{"http://"}
	if d.secure && !d.named[host] {
		schemes = append(schemes, "https://")
	}
	for _, scheme := range schemes {
		if request := (route.Request{URL: scheme + host + cmp.Or(path, "/")}); !d.seen[keyOf(&request)] && request.Validate() == nil {
			d.add(request)
		}
	}
}

func isHostRune(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '-' || r == '.'
}

// isHost takes a name with a dot and a letter at its end, perhaps behind a wildcard.
func isHost(word string) bool {
	word = strings.TrimPrefix(word, "*")
	return strings.Contains(word, ".") && word[len(word)-1] >= 'A' && !strings.ContainsFunc(word, func(r rune) bool { return !isHostRune(r) })
}

// readMap takes the keys that are a host, a path, or both.
func (d *deriver) readMap(text string) {
	for line := range strings.Lines(text) {
		key := strings.TrimSpace(line)
		key = key[:strings.IndexAny(key+" ", " \t")]
		slash := strings.IndexByte(key+"/", '/')
		if host := key[:slash]; isHost(host) || host == "" && key != "" {
			d.addPlace(host, key[slash:])
		}
	}
}

// readRules takes the hosts and paths that a line of haproxy.cfg matches, each host with each path.
func (d *deriver) readRules(text string) {
	const mostPairs = 100
	for line := range strings.Lines(text) {
		if !strings.Contains(line, "ost)") && !strings.Contains(line, "path") && !strings.Contains(line, "_sni") {
			continue
		}
		var hosts, paths []string
		sample := ""
		for word := range strings.FieldsSeq(line) {
			switch lower := strings.ToLower(word); {
			case strings.Contains(lower, "(host)") || strings.Contains(lower, ".host)") || strings.HasSuffix(lower, "_sni"):
				sample = "host"
			case word == "path" || word == "path_beg" || word == "path_dir":
				sample = "path"
			case word == "}" || word == "-f" || word[0] == '#':
				sample = ""
			case sample == "host" && isHost(word):
				hosts = append(hosts, word)
			case sample == "path" && word[0] == '/':
				paths = append(paths, word)
			}
		}
		for i, host := range hosts {
			d.addPlace(host, "")
			for _, path := range paths[:min(len(paths), max(0, mostPairs-i*len(paths)))] {
				d.addPlace(host, path)
			}
		}
		for _, path := range paths {
			if hosts == nil {
				d.addPlace("", path)
			}
		}
	}
}

// changedHosts gives whatever could be a host in the lines that are added or removed, and anyHost, since those may name none.
func changedHosts(diffs []protocol.OutputDiff) map[string]bool {
	hosts := map[string]bool{anyHost: true}
	for _, diff := range diffs {
		for line := range strings.Lines(diff.Patch) {
			if line[0] != '+' && line[0] != '-' {
				continue
			}
			for word := range strings.FieldsFuncSeq(line[1:], func(r rune) bool { return !isHostRune(r) }) {
				if isHost(word) {
					hosts[word] = true
				}
			}
		}
	}
	return hosts
}
