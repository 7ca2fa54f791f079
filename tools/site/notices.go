package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"haplab/tools/internal/wasmfile"
)

const noticesFile = "notices.txt"

const noticesIntro = `Notices

haplab's site, its command line and its npm package hold the works of others that are listed here, each under its own
licence. This file grants no licence to haplab itself.

- The bundled schemas, with their descriptions of fields, are generated from k8s.io/api, k8s.io/apimachinery and
  sigs.k8s.io/gateway-api.
- The time zones are those of the IANA database, which is in the public domain, as Go ships them.
- The table of HAProxy's keywords holds facts only: names, arguments, sections and versions. It has none of HAProxy's code,
  and no sentence of its manual.
`

// schemaSources are the modules whose text is in schemas/, whether or not a program links them.
var schemaSources = []string{"k8s.io/api", "k8s.io/apimachinery", "sigs.k8s.io/gateway-api"}

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-.]\w+)*$`)

// works maps the name of each work that is shipped to the folders that may hold its notices.
type works map[string][]string

func (w works) add(name string, dirs ...string) {
	w[name] = append(w[name], dirs...)
}

// addPackages adds the modules of a listing in packageFormat. Code that a module took from elsewhere has its
// notice beside it, so every folder from a package up to its module counts.
func (w works) addPackages(listing []byte) {
	for line := range strings.Lines(string(listing)) {
		if fields := strings.Split(strings.TrimSpace(line), "\t"); len(fields) == 3 {
			for dir := fields[2]; strings.HasPrefix(dir, fields[1]); dir = filepath.Dir(dir) {
				w.add(fields[0], dir)
			}
		}
	}
}

const packageFormat = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}\t{{$.Dir}}{{end}}{{end}}"

// addScript adds the npm package that a bundled file belongs to, if any. The path is relative to web/src.
func (w works) addScript(input string) {
	const modules = "node_modules/"
	at := strings.LastIndex(input, modules)
	if at < 0 {
		return
	}
	name, rest, _ := strings.Cut(input[at+len(modules):], "/")
	if strings.HasPrefix(name, "@") {
		inScope, _, _ := strings.Cut(rest, "/")
		name += "/" + inScope
	}
	w.add(name+" (npm)", filepath.Join("web/src", input[:at], modules, name))
}

// addNotices lists what the modules and the command line link, and what the steps before it have bundled.
func (s *site) addNotices() error {
	listing, err := wasmfile.Go("list", "-deps", "-f", packageFormat, "./wasm/...")
	if err != nil {
		return err
	}
	s.works.addPackages(listing)
	for _, args := range [][]string{
		{"list", "-deps", "-f", packageFormat, "./tools/haplab"},
		slices.Concat([]string{"list", "-m", "-f", "{{.Path}} {{.Version}}\t{{.Dir}}\t{{.Dir}}"}, schemaSources),
	} {
		if listing, err = exec.Command("go", args...).Output(); err != nil {
			return fmt.Errorf("go list: %w", err)
		}
		s.works.addPackages(listing)
	}
	root, err := goRoot()
	if err != nil {
		return err
	}
	// Debian keeps the toolchain's licence elsewhere. golang.org/x/text has the same one.
	goDirs := []string{root}
	for name, dirs := range s.works {
		if strings.HasPrefix(name, "golang.org/x/text ") {
			goDirs = append(goDirs, dirs...)
		}
	}
	s.works.add("Go: the runtime, the standard library and wasm_exec.js", goDirs...)
	s.files[noticesFile], err = s.works.notices()
	return err
}

// notices gives each text once, below the works that it applies to.
func (w works) notices() ([]byte, error) {
	var order []string
	holders := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(w)) {
		texts, err := noticesIn(w[name])
		if err != nil {
			return nil, fmt.Errorf("the notices of %s: %w", name, err)
		}
		for _, text := range texts {
			if holders[text] == nil {
				order = append(order, text)
			}
			holders[text] = append(holders[text], name)
		}
	}
	out := []byte(noticesIntro)
	rule := strings.Repeat("=", 80)
	for _, text := range order {
		out = fmt.Appendf(out, "\n%s\n%s\n%[1]s\n\n%[3]s\n", rule, strings.Join(slices.Compact(holders[text]), "\n"), text)
	}
	return out, nil
}

func noticesIn(dirs []string) ([]string, error) {
	var texts []string
	for _, dir := range slices.Compact(slices.Sorted(slices.Values(dirs))) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.IsDir() || !noticeName.MatchString(entry.Name()) || filepath.Ext(entry.Name()) == ".go" {
				continue
			}
			text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			texts = append(texts, strings.Trim(string(text), "\r\n"))
		}
	}
	if texts == nil {
		return nil, errors.New("it has no licence file")
	}
	return texts, nil
}
