package route

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// miss is a search that found nothing. Without patterns, the key is the name of a backend that does not exist.
type miss struct {
	step     int
	patterns *patterns
	key      string
}

// noteMiss keeps a search of a file, or of the patterns of a use_backend rule.
func (t *trace) noteMiss(p *patterns, key string) {
	if p.file != "" || t.stage == keywords.FrontendSwitch {
		t.misses = append(t.misses, miss{step: len(t.Steps), patterns: p, key: key})
	}
}

// nearestMiss names the entry or the pattern that came nearest to matching. It passes over a map that answered another
// search, and over searches that had no part in the outcome.
func (t *trace) nearestMiss() *Miss {
	answered := map[string]bool{}
	for i := range t.Steps {
		for _, lookup := range t.Steps[i].Lookups {
			answered[lookup.File] = answered[lookup.File] || lookup.Line > 0
		}
	}
	var nearest miss
	var nearestEntry *entry
	best := 0.5
	for _, m := range t.misses {
		if m.patterns == nil {
			if m.key != "" {
				return t.missingBackend(m)
			}
			continue
		}
		if file := m.patterns.file; file != "" && (answered[file] || m.step >= len(t.Steps) || !t.Steps[m.step].Mattered) {
			continue
		}
		key := lower(m.key)
		for i := range m.patterns.entries {
			e := &m.patterns.entries[i]
			if d := distance(lower(e.key), key, m.patterns.method); d < best {
				best, nearest, nearestEntry = d, m, e
			}
		}
	}
	if nearestEntry == nil {
		return nil
	}
	return t.describeMiss(nearest, nearestEntry)
}

// distance says how much of the key b must change to match the entry a, both in lower case, from 0 to 1. It counts all between the first and the
// last difference. A difference in the path counts for less than one in the host, and one of case for next to nothing.
func distance(a, b, method string) float64 {
	switch method {
	case "beg":
		b = b[:min(len(b), len(a))]
	case "end":
		b = b[max(len(b)-len(a), 0):]
	case "str":
	default:
		return 1
	}
	longest := max(len(a), len(b), 1)
	start := commonPrefix(a, b)
	same := start
	for same < min(len(a), len(b)) && a[len(a)-1-same+start] == b[len(b)-1-same+start] {
		same++
	}
	d := (float64(longest-same) + 0.1) / float64(longest)
	if slash := strings.IndexByte(a, '/'); slash > 0 && start >= slash {
		return d / 2.5
	}
	return d
}

func commonPrefix(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func (t *trace) describeMiss(m miss, e *entry) *Miss {
	holder, place := "the map", diag.Place{File: m.patterns.file, Line: e.line}
	if place.File == "" {
		holder, place.File = fmt.Sprintf("line %d", e.line), haproxy.ConfigName
	} else if e.value == "" {
		holder = "the list"
	}
	_, path, _ := splitURI(t.uri.text)
	host, _ := splitHost(t.firstValue("host").text)
	entry, noun, key := e.key, "key", m.key
	if before, endsInPath := strings.CutSuffix(key, path); endsInPath && path != "" && strings.HasPrefix(entry, before+"/") {
		entry, noun, key = entry[len(before):], "path", path
	} else if lower(key) == lower(host) {
		noun = "host"
	}
	return &Miss{fmt.Sprintf("%s has `%s`, and the %s is `%s`", holder, syntax.Clip(entry), noun, syntax.Clip(key)), place}
}

func (t *trace) missingBackend(m miss) *Miss {
	message := fmt.Sprintf("a rule chooses the backend `%s`, which does not exist", syntax.Clip(m.key))
	if near := spell.Nearest(m.key, slices.Sorted(maps.Keys(t.backends))); near != "" {
		message += fmt.Sprintf("; there is `%s`", near)
	}
	return &Miss{message, t.Steps[m.step].Place}
}
