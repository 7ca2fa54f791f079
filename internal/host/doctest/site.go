package doctest

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"haplab/internal/protocol"
)

// A Page is a file with examples in it.
type Page struct {
	Path string
	Site Site
}

// IsMarkdown tells a page's source from built HTML.
func IsMarkdown(name string) bool {
	return !strings.HasPrefix(strings.ToLower(filepath.Ext(name)), ".htm")
}

// A Site says which file an address in a page leads to, once the page is published.
type Site struct {
	// Root is the folder that is published. No file outside it is read.
	Root string
	// MkDocs says that MkDocs builds its Markdown.
	MkDocs bool
	// base is the path of Root's address, and flat says that a.md becomes a.html and not a/.
	base string
	flat bool
}

// mkdocsKey finds a key by its line, because the file often holds tags that only Python reads.
var mkdocsKey = regexp.MustCompile(`(?m)^(docs_dir|site_url|use_directory_urls): *["']?([^"'\s#]+)`)

// FindSite gives the MkDocs site that a page is a source of, or else the site whose root is fallback.
func FindSite(source, fallback string) Site {
	for dir := filepath.Clean(source); ; dir = filepath.Join(dir, "..") {
		if site, ok := mkdocsSite(dir); ok && within(site.Root, source) {
			return site
		}
		if within(dir, filepath.Join(dir, "..")) {
			return Site{Root: fallback}
		}
	}
}

func mkdocsSite(dir string) (Site, bool) {
	for _, name := range []string{"mkdocs.yml", "mkdocs.yaml"} {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			continue
		}
		keys := map[string]string{}
		for _, match := range mkdocsKey.FindAllStringSubmatch(string(text), -1) {
			keys[match[1]] = match[2]
		}
		site := Site{Root: filepath.Join(dir, cmp.Or(keys["docs_dir"], "docs")), MkDocs: true}
		site.flat = strings.EqualFold(keys["use_directory_urls"], "false")
		if address, err := url.Parse(keys["site_url"]); err == nil {
			site.base = strings.TrimSuffix(address.Path, "/")
		}
		return site, true
	}
	return Site{}, false
}

// relative gives the slash-separated path from dir to name.
func relative(dir, name string) string {
	dir, _ = filepath.Abs(dir) // These fail only without a working directory, and then so does every read.
	name, _ = filepath.Abs(name)
	inner, _ := filepath.Rel(dir, name)
	return filepath.ToSlash(inner)
}

func within(dir, name string) bool { return fs.ValidPath(relative(dir, name)) }

// folderOf gives the folder, from the root, that a page's relative addresses start in.
func (s Site) folderOf(page string) string {
	inner := relative(s.Root, page)
	stem := strings.TrimSuffix(path.Base(inner), path.Ext(inner))
	if s.MkDocs && !s.flat && IsMarkdown(page) && stem != "index" && stem != "README" {
		return path.Join(path.Dir(inner), stem)
	}
	return path.Dir(inner)
}

// read gives the file that a browser would get for an address in a page.
func (s Site) read(page, address string) (protocol.File, error) {
	target, err := url.Parse(address)
	switch {
	case err != nil:
		return protocol.File{}, fmt.Errorf("%q is not an address", address)
	case target.Host != "" || target.Scheme != "":
		return protocol.File{}, notRunError(address + " is on another site, and docs check opens no connection")
	}
	name := path.Join(s.folderOf(page), target.Path)
	if path.IsAbs(target.Path) {
		name = relative("/"+s.base, target.Path)
	}
	if !fs.ValidPath(name) {
		return protocol.File{}, fmt.Errorf("%s leads out of the site's folder %s; --root names another", address, s.Root)
	}
	root, err := os.OpenRoot(s.Root)
	if err != nil {
		return protocol.File{}, err
	}
	defer root.Close()
	file := filepath.Join(s.Root, name)
	text, err := root.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s leads to %s, which does not exist", address, file)
		if _, beside := os.Stat(filepath.Join(filepath.Dir(page), target.Path)); beside == nil {
			err = fmt.Errorf("%w; MkDocs publishes this page as a folder, so write ../%s", err, address)
		}
	}
	return protocol.File{Name: file, Text: string(text)}, err
}
