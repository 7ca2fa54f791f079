package binary

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"haplab/internal/haproxy"
)

// stage is a render's files in a temporary folder, which stands in for the directory where they are deployed.
type stage struct {
	in haproxy.Input
	// base is the folder, and deployed the directory that it stands for.
	base, deployed string
	// absolute matches the start of a path into the deployed files.
	absolute *regexp.Regexp
}

var (
	originLine = regexp.MustCompile(`(?m)^([ \t]*default-path[ \t]+origin[ \t]+)("[^"\n]*"|'[^'\n]*'|[^\s#]+)`)
	// writtenFile matches the lines whose file HAProxy may create even under -c.
	writtenFile = regexp.MustCompile(`(?m)^([ \t]*(?:backing-file|account-key|shm-stats-file)[ \t]+)(?:"[^"\n]*"|'[^'\n]*'|[^\s#]+)`)
)

func newStage(dir string, in haproxy.Input) *stage {
	s := &stage{in: in, base: dir, deployed: path.Clean(cmp.Or(in.BaseDir, haproxy.DefaultBaseDir))}
	// Only the folders and files of the render move, so that a path such as /etc/haproxy/errors/503.http stays.
	tops := map[string]bool{}
	alternatives := `\x00`
	for name := range in.Files {
		if top, _, _ := strings.Cut(path.Clean(name), "/"); !tops[top] {
			tops[top] = true
			alternatives += "|" + regexp.QuoteMeta(strings.ToValidUTF8(path.Join(s.deployed, top), "?"))
		}
	}
	s.absolute = regexp.MustCompile(`(?m)(?:^|[\s("',@=]|-base[ \t]+)(?:` + alternatives + `)(?:$|[\s/)"',])`)
	return s
}

func (s *stage) configPath() string { return filepath.Join(s.base, haproxy.ConfigName) }

// write puts every file in place. os.Root refuses a name that leads out of the folder.
func (s *stage) write() error {
	root, err := os.OpenRoot(s.base)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	for name, content := range s.in.Files {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("the file name %q leads out of the configuration's folder", name)
		}
		if err := root.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return err
		}
		// Crt-lists and SPOE files name other files. An error page must keep its length.
		if !strings.HasPrefix(content, "HTTP/") {
			content = s.relocate(content)
		}
		if err := root.WriteFile(name, []byte(content), 0o600); err != nil {
			return err
		}
	}
	return root.WriteFile(haproxy.ConfigName, []byte(s.config()), 0o600)
}

// config gives the configuration with its paths leading into the folder. Every line keeps its number.
func (s *stage) config() string {
	text := originLine.ReplaceAllStringFunc(s.relocate(s.in.Config), func(line string) string {
		match := originLine.FindStringSubmatch(line)
		if strings.HasPrefix(strings.Trim(match[2], `"'`), s.base) {
			return line
		}
		return match[1] + "'" + s.base + "'"
	})
	count := 0
	return writtenFile.ReplaceAllStringFunc(text, func(line string) string {
		count++
		return fmt.Sprintf("%s'%s/.written-%d'", writtenFile.FindStringSubmatch(line)[1], s.base, count)
	})
}

func (s *stage) relocate(text string) string {
	prefix := strings.TrimSuffix(s.deployed, "/") + "/"
	if !strings.Contains(text, s.deployed) {
		return text
	}
	return s.absolute.ReplaceAllStringFunc(text, func(match string) string {
		return strings.Replace(match, prefix, s.base+"/", 1)
	})
}

// restore puts the deployed directory back into HAProxy's messages.
func (s *stage) restore(output string) string { return strings.ReplaceAll(output, s.base, s.deployed) }
