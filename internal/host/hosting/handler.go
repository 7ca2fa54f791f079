package hosting

import (
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"path"
	"strconv"
	"strings"
)

// types does not depend on the machine's MIME tables, which are sometimes wrong about scripts.
var types = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".json": "application/json",
	".yaml": "text/plain; charset=utf-8",
	".svg":  "image/svg+xml",
}

// encodings lists the precompressed forms of a file, best first.
var encodings = []struct{ name, suffix string }{{"br", ".br"}, {"gzip", ".gz"}}

// Handler serves the files below dir and nothing else, not even through a symbolic link.
func Handler(dir string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			w.Header().Set("Allow", "GET, HEAD")
			http.Error(w, "method not allowed", http.StatusMethodNotAllowed)
			return
		}
		if !serveFile(w, r, dir) {
			// Without CORS, an embed on another origin could not tell a missing file from a network error.
			w.Header().Set("Access-Control-Allow-Origin", "*")
			http.NotFound(w, r)
		}
	})
}

func serveFile(w http.ResponseWriter, r *http.Request, dir string) bool {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	if !fs.ValidPath(name) || strings.Contains("/"+name, "/.") {
		return false
	}
	// The folder is opened for each request, so that a rebuild may replace it.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return false
	}
	defer root.Close()
	info, err := root.Stat(name)
	if err != nil {
		return false
	}
	if info.IsDir() {
		http.Redirect(w, r, r.URL.EscapedPath()+"/", http.StatusMovedPermanently)
		return true
	}
	stored, encoding := name, ""
	for _, candidate := range encodings {
		if packed, err := root.Stat(name + candidate.suffix); err == nil && accepts(r, candidate.name) {
			stored, encoding, info = name+candidate.suffix, candidate.name, packed
			break
		}
	}
	if !info.Mode().IsRegular() {
		return false
	}
	file, err := root.Open(stored)
	if err != nil {
		return false
	}
	defer file.Close()

	setHeaders(w.Header(), name)
	w.Header().Set("ETag", fmt.Sprintf(`"%x-%x"`, info.ModTime().UnixNano(), info.Size()))
	if encoding != "" {
		w.Header().Set("Content-Encoding", encoding)
	}
	http.ServeContent(w, r, name, info.ModTime(), file)
	return true
}

func setHeaders(header http.Header, name string) {
	kind := types[path.Ext(name)]
	if kind == "" {
		kind = mime.TypeByExtension(path.Ext(name))
	}
	if kind == "" {
		kind = "application/octet-stream"
	}
	header.Set("Content-Type", kind)
	header.Set("Cache-Control", revalidate)
	header.Set("Vary", "Accept-Encoding")
	for _, rule := range Rules {
		if rule.matches("/" + name) {
			for key, value := range rule.Values {
				header.Set(key, value)
			}
		}
	}
}

func accepts(r *http.Request, encoding string) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		name, weight, weighed := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if name == encoding {
			q, _ := strconv.ParseFloat(weight, 64)
			return !weighed || q > 0
		}
	}
	return false
}
