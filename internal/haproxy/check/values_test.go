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
			}
			for _, choice := range p.Choices {
				if walk(where, choice); len(choice) == 0 {
					t.Errorf("%s has an empty choice", where)
				}
			}
		}
	}
	for _, version := range haproxy.Versions() {
		for _, s := range keywords.For(version).Scopes {
			for name, k := range s.Words {
				walk(s.Name+" "+name, k.Args)
			}
		}
	}
}
