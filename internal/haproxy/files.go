package haproxy

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Locator finds the files that a configuration names, as HAProxy would.
type Locator struct {
	in Input
	// bases are the directories of default-path, crt-base and ca-base. A relative path may lie in any of them.
	bases []string
	// folders holds the directories of Input.Files, once one is asked for.
	folders map[string]bool
}

// File is the outcome of looking for a path.
type File struct {
	// Name is its key in Input.Files, or the path that Input.Read was given.
	Name, Content string
	// Read is false for a directory, and for a file outside the render.
	Read bool
}

// NewLocator looks among the files of an input.
func NewLocator(in Input) *Locator { return &Locator{in: in} }

// maxBases bounds the places in which each path is looked for.
const maxBases = 16

// NoteGlobal takes the first three words of a line of the global section, which may name a directory to look in.
func (l *Locator) NoteGlobal(keyword, first, second string) {
	switch {
	case keyword == "crt-base" || keyword == "ca-base":
		l.addBase(first)
	case keyword == "default-path" && first == "origin":
		l.addBase(second)
	}
}

func (l *Locator) addBase(dir string) {
	if len(l.bases) < maxBases && !slices.Contains(l.bases, dir) {
		for _, base := range l.bases {
			if !path.IsAbs(dir) {
				l.bases = append(l.bases, path.Join(base, dir))
			}
		}
		l.bases = append(l.bases, dir)
	}
}

// Locate finds the file that HAProxy would open for a path.
func (l *Locator) Locate(name string) (File, bool) {
	if f, ok := l.lookUp(name); ok || path.IsAbs(name) {
		return f, ok || l.foreign(name)
	}
	for _, base := range l.bases {
		joined := path.Join(base, name)
		if f, ok := l.lookUp(joined); ok || l.foreign(joined) && !l.rendersInto(name) {
			return f, true
		}
	}
	return File{}, l.in.Read == nil && strings.HasPrefix(name, "../")
}

// BaseDir gives the directory in which the files are deployed.
func (l *Locator) BaseDir() string { return path.Clean(cmp.Or(l.in.BaseDir, DefaultBaseDir)) }

// relative gives the key that a path would have in Input.Files.
func (l *Locator) relative(name string) string {
	return strings.TrimPrefix(path.Clean(name), strings.TrimSuffix(l.BaseDir(), "/")+"/")
}

// foreign reports whether a path lies where the image or a volume provides the files, and not the render.
func (l *Locator) foreign(name string) bool {
	key := l.relative(name)
	return l.in.Read == nil && (path.IsAbs(key) || path.IsAbs(name) && strings.HasPrefix(key, "errors/") && !l.isFolder("errors"))
}

// rendersInto reports whether a relative path leads into one of the render's directories.
func (l *Locator) rendersInto(name string) bool {
	dir := path.Dir(name)
	return dir != "." && (l.isFolder(dir) || slices.Contains([]string{"maps", "general", "certs", "ssl"}, dir))
}

func (l *Locator) isFolder(key string) bool {
	if l.folders == nil {
		l.folders = map[string]bool{}
		for name := range l.in.Files {
			for dir := path.Dir(name); !l.folders[dir]; dir = path.Dir(dir) {
				l.folders[dir] = true
			}
		}
	}
	return l.folders[key]
}

func (l *Locator) lookUp(name string) (File, bool) {
	if content, ok := l.in.Files[name]; ok {
		return File{name, content, true}, true
	}
	key := l.relative(name)
	if content, ok := l.in.Files[key]; ok {
		return File{key, content, true}, true
	}
	if l.isFolder(key) {
		return File{Name: key}, true
	}
	if l.in.Read == nil {
		return File{}, false
	}
	content, err := l.in.Read(name)
	return File{name, content, err == nil}, !errors.Is(err, fs.ErrNotExist)
}
