package haproxy

import (
	"slices"
	"strings"
	"testing"
)

func TestTablesAreWellFormed(t *testing.T) {
	var walk func(where string, parts pattern)
	walk = func(where string, parts pattern) {
		for _, p := range parts {
			if p.value != nil && p.value.read == nil {
				t.Errorf("%s has a value of an unknown kind", where)
			}
			for _, choice := range p.choices {
				if walk(where, choice); len(choice) == 0 {
					t.Errorf("%s has an empty choice", where)
				}
			}
		}
	}
	known := map[string]bool{}
	for i, version := range versions {
		scopes := tableFor(i).scopes
		for name := range scopes["section"].words {
			if scopes[name] == nil && !slices.Contains([]string{"defaults", "frontend", "backend", "listen"}, name) {
				t.Errorf("the section %s of %s has no keywords", name, version)
			}
		}
		for _, s := range scopes {
			for name, k := range s.words {
				walk(s.name+" "+name, k.args)
				known[s.name+" "+name] = true
				known["action "+name] = known["action "+name] || s.rules != 0
			}
		}
	}
	for heading, line := range entries(argumentsText) {
		names, _, _ := strings.Cut(line, " ")
		for name := range strings.SplitSeq(names, ",") {
			if line[0] != '$' && name != "*" && !known[heading+" "+name] {
				t.Errorf("arguments.txt describes %s %s, which no version has", heading, name)
			}
		}
	}
}

// FuzzSplit holds that the text at a word's span is that word again.
func FuzzSplit(f *testing.F) {
	f.Add("a \"b c\"'d' e\\ f\\x41 # g\r\n\t\"${H}\" '' \\")
	f.Fuzz(func(t *testing.T, text string) {
		for lines := (splitter{text: text}); lines.scan(); {
			if lines.flaw != nil {
				continue
			}
			for _, w := range lines.words {
				again := splitter{text: text[w.start:w.end]}
				if !again.scan() || len(again.words) != 1 || again.words[0].text != w.text {
					t.Errorf("%q at %v splits into %+v", w.text, w.span, again.words)
				}
			}
		}
	})
}

func BenchmarkLoadTable(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		new(table).load(Default)
	}
}
