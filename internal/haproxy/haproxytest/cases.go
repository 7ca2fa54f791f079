// Package haproxytest reads the cases that both the static check and the real HAProxy are tested on.
package haproxytest

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy"
)

const head = "defaults\n  mode http\n  timeout client 1s\n  timeout connect 1s\n  timeout server 1s\nfrontend web\n  bind :80\n"

// Case is a configuration with all that is to be found in it.
type Case struct {
	Title string
	haproxy.Input
	Want []Expectation
}

// Expectation describes a finding by the text at its place and a part of its message.
type Expectation struct {
	Severity      diag.Severity
	Line          int
	Text, Message string
}

var mark = regexp.MustCompile(` #([!?]) (.*?) \| (.*)`)

// Cases reads the cases of a version from cases.txt in the testdata folder.
func Cases(t testing.TB, testdata string, version haproxy.Version) []Case {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testdata, "cases.txt"))
	if err != nil {
		t.Fatal(err)
	}
	files := Folder(t, filepath.Join(testdata, "edge")).Files
	var cases []Case
	for _, block := range strings.Split(strings.TrimSuffix(string(text), "\n"), "\n== ")[1:] {
		title, body, _ := strings.Cut(block, "\n")
		span, _, _ := strings.Cut(title, ":")
		if span != "all" && (string(version) < span[:3] || span[len(span)-3:] < string(version)) {
			continue
		}
		c := Case{Title: title, Input: haproxy.Input{Config: mark.ReplaceAllString(head+body, "") + "\n", Files: files, Version: version}}
		for i, line := range strings.Split(head+body, "\n") {
			if m := mark.FindStringSubmatch(line); m != nil {
				severity := map[string]diag.Severity{"!": diag.Error, "?": diag.Warning}[m[1]]
				c.Want = append(c.Want, Expectation{severity, i + 1, m[2], m[3]})
			}
		}
		cases = append(cases, c)
	}
	return cases
}

// Folder reads a haproxy.cfg with the files around it.
func Folder(t testing.TB, dir string) haproxy.Input {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return haproxy.Input{Config: files[haproxy.ConfigName], Files: files}
}
