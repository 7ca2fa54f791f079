package keywords

import (
	"slices"
	"strings"
	"testing"

	"haplab/internal/haproxy"
	"haplab/internal/haproxy/syntax"
)

func TestTablesAreWellFormed(t *testing.T) {
	known := map[string]bool{}
	for _, version := range versions {
		scopes := For(version).Scopes
		for name := range scopes["section"].Words {
			if !syntax.IsSection(name) {
				t.Errorf("the parser does not know the section %s", name)
			}
			if scopes[name] == nil && !slices.Contains([]string{"defaults", "frontend", "backend", "listen"}, name) {
				t.Errorf("the section %s of %s has no keywords", name, version)
			}
		}
		for name := range For(version).Fetches {
			known["fetch "+name] = true
		}
		for name := range For(version).Converters {
			known["converter "+name] = true
		}
		for _, s := range scopes {
			for name := range s.Words {
				known[s.Name+" "+name], known["call "+name] = true, true
				known["action "+name] = known["action "+name] || s.Rules != 0
			}
		}
	}
	for heading, line := range entries(argumentsText) {
		names, _, _ := strings.Cut(line, " ")
		names, _, _ = strings.Cut(names, "@")
		for name := range strings.SplitSeq(names, ",") {
			if line[0] != '$' && name != "*" && !known[heading+" "+name] {
				t.Errorf("arguments.txt describes %s %s, which no version has", heading, name)
			}
		}
	}
}

func BenchmarkLoadTable(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		new(Table).load(haproxy.Default)
	}
}
