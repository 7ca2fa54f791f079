package main

import (
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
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
		_, body, _ := strings.Cut(string(s.files[name]), "<main>")
		for _, match := range link.FindAllStringSubmatch(body, -1) {
			target := name
			if match[1] != "" {
				target = path.Join(manualDir, match[1])
			}
			if page := s.files[target]; page == nil || match[2] != "" && !strings.Contains(string(page), `id="`+match[2]+`"`) {
				t.Errorf("%s: %s leads nowhere", name, match[0])
			}
		}
	}
}
