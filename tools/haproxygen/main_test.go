package main

import (
	"os"
	"reflect"
	"strings"
	"testing"
)

func TestTheTableIsWrittenAsItIsRead(t *testing.T) {
	text, err := os.ReadFile("../../internal/haproxy/keywords/keywords.txt")
	if err != nil {
		t.Fatal(err)
	}
	if parseTable(string(text)).String() != string(text) {
		t.Error("keywords.txt changes when it is read and written")
	}
}

func TestManual(t *testing.T) {
	m := parseManual(`   version 3.2

4.1. Proxy keywords matrix
---
option fast          (*)  X (!)  -  X  X

4.2. Alphabetically sorted keywords reference
---

Some prose that goes
on for a while
  indented

option fast { on | off }
no option fast
  A description.
`)
	line, marks := m.row("option fast")
	got := []any{m.version, line, marks, m.keywords(proxyChapters, "option "), len(m.entries)}
	if want := []any{"3.2", "option fast", "X-XX", map[string][]string{"fast": {"{ on | off }"}}, 2}; !reflect.DeepEqual(got, want) {
		t.Errorf("read %v, want %v", got, want)
	}
}

func TestDump(t *testing.T) {
	got := facts{}
	parseDump(`# List of registered sample converter functions:
base64: str => bin
# List of registered sample fetch functions:
[ . Y . Y ] rate(integer[,table]): sint
`).addSamples(got)
	if want := (facts{"converter": {"base64": "bin str 0"}, "fetch": {"rate": "a sint 1it"}}); !reflect.DeepEqual(got, want) {
		t.Errorf("read %v, want %v", got, want)
	}
}

func TestProbes(t *testing.T) {
	p, err := newProber("haproxy", t.TempDir())
	if err != nil {
		t.Fatalf("%v; on Debian: apt-get install haproxy", err)
	}
	s := &surveyor{prober: p, doc: &manual{}, found: facts{}}
	usages := map[string][]string{"http-reuse": {"{ never | safe }"}, "disabled": nil, "reqadd": nil, "imagined": nil}
	if err := s.try(group{scope: "proxy", header: listenHeader, usages: usages, placed: true}); err != nil {
		t.Fatal(err)
	}
	if want := (facts{"proxy": {"http-reuse": "in=yywyy ( never | safe ) ...", "disabled": "-"}}); !reflect.DeepEqual(s.found, want) {
		t.Errorf("found %v, want %v", s.found, want)
	}
}

func FuzzReaders(f *testing.F) {
	f.Add("4.2. A\n---\nacl <name>\n  text\n# List of registered ACL keywords:\na = b -m str\n[global]\ndaemon 2.6-3.4 -\n")
	f.Fuzz(func(t *testing.T, text string) {
		parseManual(text).keywords(".", "")
		parseDump(text).addSamples(facts{})
		if !strings.HasPrefix(parseTable(text).String(), "# Code generated") {
			t.Error("the table lacks its heading")
		}
	})
}
