package haproxy

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// files is what is known of the files that the configuration names.
type files struct {
	// bases are the directories of default-path, crt-base and ca-base. A relative path may lie in any of them.
	bases []string
	// visited holds the files that were found and read, by the way in which they were read.
	visited map[fileUse]bool
	// contents holds the files in which there are findings.
	contents map[string]string
	// folders holds the directories of Input.Files, once one is asked for.
	folders map[string]bool
}

type fileUse struct {
	name, as string
}

// file is the outcome of looking for a path.
type file struct {
	// name is the path under which findings are reported.
	name, content string
	// read is false for a directory, and for a file outside the render.
	read bool
}

// maxBases bounds the places in which each path is looked for.
const maxBases = 16

func (c *checker) addBase(dir string) {
	if len(c.bases) < maxBases && !slices.Contains(c.bases, dir) {
		for _, base := range c.bases {
			if !path.IsAbs(dir) {
				c.bases = append(c.bases, path.Join(base, dir))
			}
		}
		c.bases = append(c.bases, dir)
	}
}

// locate finds the file that HAProxy would open for a path.
func (c *checker) locate(name string) (file, bool) {
	if f, ok := c.lookUp(name); ok || path.IsAbs(name) {
		return f, ok || c.foreign(name)
	}
	for _, base := range c.bases {
		joined := path.Join(base, name)
		if f, ok := c.lookUp(joined); ok || c.foreign(joined) && !c.rendersInto(name) {
			return f, true
		}
	}
	return file{}, c.in.Read == nil && strings.HasPrefix(name, "../")
}

func (c *checker) baseDir() string { return path.Clean(cmp.Or(c.in.BaseDir, DefaultBaseDir)) }

// relative gives the key that a path would have in Input.Files.
func (c *checker) relative(name string) string {
	return strings.TrimPrefix(path.Clean(name), strings.TrimSuffix(c.baseDir(), "/")+"/")
}

// foreign reports whether a path lies where the image or a volume provides the files, and not the render.
func (c *checker) foreign(name string) bool {
	key := c.relative(name)
	return c.in.Read == nil && (path.IsAbs(key) || path.IsAbs(name) && strings.HasPrefix(key, "errors/") && !c.isFolder("errors"))
}

// rendersInto reports whether a relative path leads into one of the render's directories.
func (c *checker) rendersInto(name string) bool {
	dir := path.Dir(name)
	return dir != "." && (c.isFolder(dir) || slices.Contains([]string{"maps", "general", "certs", "ssl"}, dir))
}

func (c *checker) isFolder(key string) bool {
	if c.folders == nil {
		c.folders = map[string]bool{}
		for name := range c.in.Files {
			for dir := path.Dir(name); !c.folders[dir]; dir = path.Dir(dir) {
				c.folders[dir] = true
			}
		}
	}
	return c.folders[key]
}

func (c *checker) lookUp(name string) (file, bool) {
	if content, ok := c.in.Files[name]; ok {
		return file{name, content, true}, true
	}
	key := c.relative(name)
	if content, ok := c.in.Files[key]; ok {
		return file{key, content, true}, true
	}
	if c.isFolder(key) {
		return file{name: key}, true
	}
	if c.in.Read == nil {
		return file{}, false
	}
	content, err := c.in.Read(name)
	return file{name, content, err == nil}, !errors.Is(err, fs.ErrNotExist)
}

// openFile gives a file that was not yet read in this way, and reports one that is missing.
func (c *checker) openFile(name word, as, noun string) file {
	use := fileUse{name.text, as}
	if c.visited[use] || c.unsure {
		return file{}
	}
	f, ok := c.locate(name.text)
	if !ok {
		c.missingFile(name, noun)
		return file{}
	}
	if c.visited == nil {
		c.visited = map[fileUse]bool{}
	}
	c.visited[use] = true
	return f
}

func (c *checker) missingFile(name word, noun string) {
	if c.in.Read != nil {
		c.errorf(name.span, "the %s %q does not exist", noun, name.text)
		return
	}
	var candidates []string
	if c.errors < maxSuggestions {
		for _, key := range sortedNames(c.in.Files) {
			if path.IsAbs(name.text) {
				key = path.Join(c.baseDir(), key)
			}
			candidates = append(candidates, key)
		}
	}
	c.suggest(name.span, name.text, candidates, "the %s %q is not among the rendered files", noun, name.text)
}

// fileArgument checks a file that a keyword names. The kind is the detail of the pattern's <file>.
func (c *checker) fileArgument(name word, kind string) {
	switch kind {
	case "error":
		if f := c.openFile(name, kind, "error file"); f.read {
			if fault := responseFault(f.content); fault != "" {
				c.errorf(name.span, "the error file %q %s", name.text, fault)
			} else if announced, actual := contentLength(f.content); announced != actual {
				c.errorf(name.span, "the error file %q has a body of %d bytes, but its Content-Length is %d", name.text, actual, announced)
			}
		}
	case "certificate":
		c.certificate(name)
	case "crt-list":
		c.certificateList(name)
	case "ca":
		if strings.HasPrefix(name.text, "@") {
			return
		}
		if f := c.openFile(name, kind, "CA file"); f.read && !strings.Contains(f.content, "-----BEGIN ") {
			c.errorf(name.span, "the CA file %q holds nothing in PEM form", name.text)
		}
	default:
		c.openFile(name, kind, "file")
	}
}

// inside runs a check whose findings lie in another file.
func (c *checker) inside(f file, check func(line string, at span)) {
	if c.contents == nil {
		c.contents = map[string]string{}
	}
	c.contents[f.name], c.file = f.content, f.name
	offset := 0
	for line := range strings.Lines(f.content) {
		text := strings.TrimLeft(line, " \t")
		start := offset + len(line) - len(text)
		offset += len(line)
		if text = strings.TrimRight(text, " \t\r\n"); text != "" && text[0] != '#' {
			c.failed = false
			check(text, span{start, start + len(text)})
		}
	}
	c.file, c.failed = ConfigName, false
}

func (c *checker) content(name string) string {
	if name == ConfigName {
		return c.in.Config
	}
	return c.contents[name]
}

// patternFile checks the file of an ACL or a map, whose keys are matched by method.
func (c *checker) patternFile(name word, method string, isMap bool) {
	if c.atLeast("3.0") {
		if strings.HasPrefix(name.text, "virt@") || strings.HasPrefix(name.text, "opt@") {
			return
		}
		name.text = strings.TrimPrefix(name.text, "file@")
	}
	noun := "pattern file"
	if isMap {
		noun = "map"
	}
	f := c.openFile(name, method, noun)
	if !f.read || f.name == ConfigName || method != "ip" && method != "int" && method != "reg" {
		return
	}
	c.inside(f, func(key string, at span) {
		if n := strings.IndexAny(key, " \t"); n >= 0 && (isMap || method == "int") {
			key, at.end = key[:n], at.start+n
		}
		c.aclPattern(method, key, at)
	})
}

func (c *checker) certificate(name word) {
	// A crt-store gives certificates names and places of their own.
	if c.storesCertificates || strings.HasPrefix(name.text, "@") {
		return
	}
	if _, ok := c.locate(name.text); !ok {
		for _, bundle := range []string{".rsa", ".ecdsa", ".dsa"} {
			if _, ok := c.locate(name.text + bundle); ok {
				return
			}
		}
	}
	f := c.openFile(name, "certificate", "certificate")
	switch {
	case !f.read:
	case !strings.Contains(f.content, "CERTIFICATE-----"):
		c.errorf(name.span, "the file %q holds no certificate in PEM form", name.text)
	case !strings.Contains(f.content, "PRIVATE KEY-----"):
		_, beside := c.locate(name.text + ".key")
		_, instead := c.locate(strings.TrimSuffix(name.text, path.Ext(name.text)) + ".key")
		if !beside && !instead {
			c.errorf(name.span, "the certificate %q has no private key, in it or in a .key file beside it", name.text)
		}
	}
}

func (c *checker) certificateList(name word) {
	f, _ := c.locate(name.text)
	c.emptyList = f.read && strings.TrimSpace(f.content) == ""
	if f = c.openFile(name, "crt-list", "crt-list"); !f.read || f.name == ConfigName {
		return
	}
	c.inside(f, func(line string, at span) {
		n := strings.IndexAny(line+" ", " \t[")
		if n > 0 && !strings.Contains(line, "acme") {
			c.certificate(word{span: span{at.start, at.start + n}, text: line[:n]})
		}
	})
}

// responseFault says why a text is no HTTP response. An empty file is allowed, and means that nothing is sent.
func responseFault(text string) string {
	switch {
	case text == "":
	case !strings.HasPrefix(strings.TrimLeft(text, "\r\n"), "HTTP/"):
		return `must begin with a status line, such as "HTTP/1.1 503 Service Unavailable"`
	case !strings.Contains(text, "\n\n") && !strings.Contains(text, "\n\r\n"):
		return "lacks the empty line that ends the headers"
	}
	return ""
}

// contentLength gives the length that a response announces and that of its body. They are equal if it announces none.
func contentLength(response string) (announced, actual int) {
	announced, actual = -1, len(response)
	for line := range strings.Lines(response) {
		actual -= len(line)
		name, value, _ := strings.Cut(line, ":")
		if strings.EqualFold(name, "content-length") {
			announced = int(atoi(value))
		}
		if strings.TrimRight(line, "\r\n") == "" {
			break
		}
	}
	if announced < 0 || strings.Contains(response[:min(len(response), 13)], "04") && actual == 0 {
		return actual, actual
	}
	return announced, actual
}
