package main

import (
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"haplab/web/page"
)

func TestManualIsWholeAndItsLinksLeadSomewhere(t *testing.T) {
	t.Chdir("../..")
	s := &site{files: map[string][]byte{}}
	if err := s.addManual(); err != nil {
		t.Fatal(err)
	}
	sources, _ := filepath.Glob(manualDir + "*.md")
	for _, source := range sources {
		if s.files[strings.TrimSuffix(source, ".md")+".html"] == nil {
			t.Errorf("the README's table does not list %s", source)
		}
	}
	link := regexp.MustCompile(`<(?:a href|img src)="([^":#]*)(?:#([^"]*))?"`)
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		_, body, _ := strings.Cut(string(s.files[name]), "<main ")
		for _, match := range link.FindAllStringSubmatch(body, -1) {
			target := name
			if match[1] != "" {
				target = path.Join(manualDir, match[1])
			}
			if text := s.files[target]; text == nil || match[2] != "" && !strings.Contains(string(text), `id="`+match[2]+`"`) {
				t.Errorf("%s: %s leads nowhere", name, match[0])
			}
		}
	}
}

func TestSectionsHoldTheTextThatAReaderSees(t *testing.T) {
	var body strings.Builder
	source := "# Title\nOne\nline.\n## The `<b>` tag\n| Flag | Does |\n|---|---|\n| `-a` | this & that |\n| `-b` | less |\n"
	if err := markdown.Convert([]byte(source), &body); err != nil {
		t.Fatal(err)
	}
	want := []section{
		{"p.html", "Page", "Page", "One line."},
		{"p.html#the-b-tag", "Page", "The <b> tag", "-a · this & that\n-b · less"},
	}
	if got := sectionsOf(page.Chapter{Title: "Page", Name: "p"}, body.String()); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
