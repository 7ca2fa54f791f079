package hosting

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// WatchQuery makes the page follow the project at projectPath.
const (
	WatchQuery  = "?watch"
	projectPath = "/project.json"
)

// A Project is work on this machine that the playground follows.
type Project struct {
	// Load reads it. It gives what the page is sent, and the files and folders that this depends on.
	Load func() (answer any, paths []string)

	mutex sync.Mutex
	paths []string
}

// Handler serves the project beside a site. No part of a request names a file, so nothing but its inputs can be read.
func (p *Project) Handler(site http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", site)
	mux.HandleFunc("GET "+projectPath, p.serve)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery == "" {
			http.Redirect(w, r, "/"+WatchQuery, http.StatusFound)
		} else {
			site.ServeHTTP(w, r)
		}
	})
	return mux
}

// serve answers with no content while the version that the page has seen is current.
func (p *Project) serve(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if !fromOwnOrigin(r) {
		http.Error(w, "the project is served only to its own playground", http.StatusForbidden)
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	// The version is taken before the files are read, so a change in between is sent again, and never missed.
	version := fingerprint(p.paths)
	if r.URL.Query().Get("seen") == version {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	var answer any
	answer, p.paths = p.Load()
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string]any{"version": version, "project": answer}) // A page that has gone needs no answer.
}

// fromOwnOrigin refuses other sites' pages, also one whose own name has been made to resolve to loopback.
func fromOwnOrigin(r *http.Request) bool {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = r.Host
	}
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	return (host == "127.0.0.1" || host == "localhost") &&
		(origin == "" || origin == "http://"+r.Host) &&
		(site == "" || site == "same-origin" || site == "none")
}

// fingerprint changes when a file at or below one of the paths is saved, added or removed.
func fingerprint(paths []string) string {
	sum := fnv.New64a()
	for _, root := range paths {
		if target, err := filepath.EvalSymlinks(root); err == nil {
			root = target
		}
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error { // What cannot be read counts as absent.
			if entry != nil && entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), ".") {
				return fs.SkipDir
			}
			if info, err := os.Stat(path); err == nil {
				fmt.Fprintln(sum, path, info.Size(), info.ModTime().UnixNano(), info.Mode())
			}
			return nil
		})
	}
	return fmt.Sprintf("%x", sum.Sum64())
}
