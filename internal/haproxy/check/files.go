package check

import (
	"path"
	"strings"

	"haplab/internal/haproxy"
	"haplab/internal/haproxy/syntax"
)

// files is what is known of the files that the configuration names.
type files struct {
	locator *haproxy.Locator
	// visited holds the files that were found and read, by the way in which they were read.
	visited map[fileUse]bool
	// contents holds the files in which there are findings.
	contents map[string]string
}

type fileUse struct {
	name, as string
}

// openFile gives a file that was not yet read in this way, and reports one that is missing.
func (c *checker) openFile(name word, as, noun string) haproxy.File {
	use := fileUse{name.Text, as}
	if c.visited[use] || c.unsure {
		return haproxy.File{}
	}
	f, ok := c.locator.Locate(name.Text)
	if !ok {
		c.missingFile(name, noun)
		return haproxy.File{}
	}
	if c.visited == nil {
		c.visited = map[fileUse]bool{}
	}
	c.visited[use] = true
	return f
}

func (c *checker) missingFile(name word, noun string) {
	if c.in.Read != nil {
		c.errorf(name.Span, "the %s %q does not exist", noun, name.Text)
		return
	}
	var candidates []string
	if c.errors < maxSuggestions {
		for _, key := range sortedNames(c.in.Files) {
			if path.IsAbs(name.Text) {
				key = path.Join(c.locator.BaseDir(), key)
			}
			candidates = append(candidates, key)
		}
	}
	c.suggest(name.Span, name.Text, candidates, "the %s %q is not among the rendered files", noun, name.Text)
}

// fileArgument checks a file that a keyword names. The kind is the detail of the pattern's <file>.
func (c *checker) fileArgument(name word, kind string) {
	switch kind {
	case "error":
		if f := c.openFile(name, kind, "error file"); f.Read {
			if fault := responseFault(f.Content); fault != "" {
				c.errorf(name.Span, "the error file %q %s", name.Text, fault)
			} else if announced, actual := contentLength(f.Content); announced != actual {
				c.errorf(name.Span, "the error file %q has a body of %d bytes, but its Content-Length is %d", name.Text, actual, announced)
			}
		}
	case "certificate":
		c.certificate(name)
	case "crt-list":
		c.certificateList(name)
	case "ca":
		if strings.HasPrefix(name.Text, "@") {
			return
		}
		if f := c.openFile(name, kind, "CA file"); f.Read && !strings.Contains(f.Content, "-----BEGIN ") {
			c.errorf(name.Span, "the CA file %q holds nothing in PEM form", name.Text)
		}
	case "dh":
		if f := c.openFile(name, kind, "file"); f.Read && !strings.Contains(f.Content, "PARAMETERS-----") {
			c.errorf(name.Span, "the file %q holds no DH parameters in PEM form", name.Text)
		}
	default:
		c.openFile(name, kind, "file")
	}
}

// inside runs a check whose findings lie in another file.
func (c *checker) inside(f haproxy.File, check func(line string, at span)) {
	if c.contents == nil {
		c.contents = map[string]string{}
	}
	c.contents[f.Name], c.file = f.Content, f.Name
	for _, line := range syntax.Entries(f.Content) {
		c.failed = false
		check(line.Text, line.Span)
	}
	c.file, c.failed = haproxy.ConfigName, false
}

func (c *checker) content(name string) string {
	if name == haproxy.ConfigName {
		return c.in.Config
	}
	return c.contents[name]
}

// patternFile checks the file of an ACL or a map, whose keys are matched by method. values is the type of a
// map's values, and empty for a list.
func (c *checker) patternFile(name word, method, values string) {
	isMap := values != ""
	if c.atLeast("3.0") {
		if strings.HasPrefix(name.Text, "virt@") || strings.HasPrefix(name.Text, "opt@") {
			return
		}
		name.Text = strings.TrimPrefix(name.Text, "file@")
	}
	noun := "pattern file"
	if isMap {
		noun = "map"
	}
	f := c.openFile(name, method+values, noun)
	if !f.Read || f.Name == haproxy.ConfigName || method != "ip" && method != "int" && method != "reg" && method != "regm" && values != "sint" && values != "addr" {
		return
	}
	c.inside(f, func(key string, at span) {
		if n := strings.IndexAny(key, " \t"); n >= 0 && (isMap || method == "int") {
			value := strings.TrimLeft(key[n:], " \t")
			c.mapValue(values, value, between(at.End-len(value), at.End))
			key, at.End = key[:n], at.Start+n
		}
		if method == "ip" && values != "" {
			c.literalNetwork(key, at)
		} else {
			c.aclPattern(method, key, at)
		}
	})
}

func (c *checker) mapValue(sampleType, text string, at span) {
	if sampleType == "sint" && !isInteger(text) || sampleType == "addr" && !isIPv4(text) && !isIPv6(strings.Trim(text, "[]")) {
		c.errorf(at, "the map is read for values of type %s, which %q is not", typeName(sampleType), text)
	}
}

func (c *checker) certificate(name word) {
	if strings.HasPrefix(name.Text, "@") && c.file == haproxy.ConfigName {
		c.refer("certificate", name)
	}
	// A crt-store gives certificates names and places of their own.
	if c.storesCertificates || strings.HasPrefix(name.Text, "@") {
		return
	}
	if _, ok := c.locator.Locate(name.Text); !ok {
		for _, bundle := range []string{".rsa", ".ecdsa", ".dsa"} {
			if _, ok := c.locator.Locate(name.Text + bundle); ok {
				return
			}
		}
	}
	f := c.openFile(name, "certificate", "certificate")
	switch {
	case !f.Read:
	case !strings.Contains(f.Content, "CERTIFICATE-----"):
		c.errorf(name.Span, "the file %q holds no certificate in PEM form", name.Text)
	case !strings.Contains(f.Content, "PRIVATE KEY-----"):
		_, beside := c.locator.Locate(name.Text + ".key")
		_, instead := c.locator.Locate(strings.TrimSuffix(name.Text, path.Ext(name.Text)) + ".key")
		if !beside && !instead {
			c.errorf(name.Span, "the certificate %q has no private key, in it or in a .key file beside it", name.Text)
		}
	}
}

func (c *checker) certificateList(name word) {
	f, _ := c.locator.Locate(name.Text)
	c.emptyList = f.Read && strings.TrimSpace(f.Content) == ""
	if f = c.openFile(name, "crt-list", "crt-list"); !f.Read || f.Name == haproxy.ConfigName {
		return
	}
	c.inside(f, func(line string, at span) {
		n := strings.IndexAny(line+" ", " \t[")
		if n > 0 && !strings.Contains(line, "acme") {
			c.certificate(word{Span: between(at.Start, at.Start+n), Text: line[:n]})
		}
		c.certificateOptions(line, at.Start)
	})
}

// certificateOptions checks the words in brackets on a line of a crt-list, which begins at an offset.
func (c *checker) certificateOptions(line string, offset int) {
	before, inside, found := strings.Cut(line, "[")
	if !found {
		return
	}
	bracket := between(offset+len(before), offset+len(before)+1)
	inside, _, closed := strings.Cut(inside, "]")
	if !closed {
		c.errorf(bracket, `this "[" has no "]"`)
	}
	var words []word
	start := 0
	for text := range strings.FieldsSeq(inside) {
		start += strings.Index(inside[start:], text)
		words = append(words, word{Span: between(bracket.End+start, bracket.End+start+len(text)), Text: text})
		start += len(text)
	}
	c.matchCall(word{Span: bracket, Text: "crt-list"}, words)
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
			announced = int(syntax.Atoi(value))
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
