package check

import (
	"testing"

	"haplab/internal/haproxy"
	"haplab/internal/haproxy/keywords"
)

func TestEveryPatternCanBeRead(t *testing.T) {
	var walk func(where string, parts pattern)
	walk = func(where string, parts pattern) {
		for _, p := range parts {
			if p.Value != nil {
				if _, read := reader(p.Value.Kind); read == nil {
					t.Errorf("%s has a value of an unknown kind", where)
				}
				if v := p.Value; v.Kind == "form" && keywords.Forms()[v.Detail] == nil || v.Kind == "at" && keywords.NamedStage(v.Detail) == 0 {
					t.Errorf("%s has the unknown %s %s", where, v.Kind, v.Detail)
				}
			}
			for _, choice := range p.Choices {
				if walk(where, choice); len(choice) == 0 {
					t.Errorf("%s has an empty choice", where)
				}
			}
		}
	}
	for name, form := range keywords.Forms() {
		if form.Fits("\r\n;") {
			t.Errorf("the form %s takes anything", name)
		}
	}
	for _, version := range haproxy.Versions() {
		table := keywords.For(version)
		for name, parts := range table.Calls {
			walk(name, parts)
		}
		for _, noun := range []string{"fetch", "converter"} {
			for name, s := range samples(table, noun) {
				walk(name, s.Args)
			}
		}
		for _, s := range keywords.For(version).Scopes {
			for name, k := range s.Words {
				walk(s.Name+" "+name, k.Args)
			}
		}
	}
}
