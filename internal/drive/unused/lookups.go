package unused

import (
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
	"haplab/internal/render"
)

// maxCompared bounds the keys that the misses of one render are compared with.
const maxCompared = 500_000

// A nearMiss is a lookup whose key at one position has a near name in the store.
type nearMiss struct {
	render.Miss
	at   int
	near string
}

// nearMisses warns, once for each name, of the lookups that found nothing because of a typo.
func nearMisses(in Input) diag.List {
	var warnings diag.List
	told, budget := map[string]bool{}, maxCompared
	var kinds map[string][]string
	for _, miss := range in.Misses {
		m, found := nearMissOf(miss, in.Stores.Store(miss.Store), &budget)
		if !found || told[m.Keys[m.at]] || len(warnings) == maxWarnings {
			continue
		}
		if kinds == nil {
			kinds = kindsByName(in.Objects)
		}
		// Two objects of one kind may well have similar names, and one of them have no Secret or no endpoints.
		wanted := m.Keys[m.at]
		if slices.ContainsFunc(kinds[wanted], func(kind string) bool { return slices.Contains(kinds[m.near], kind) }) {
			continue
		}
		told[wanted] = true
		// The typo is in the name that no object has.
		wrong, right := wanted, m.near
		if kinds[wanted] != nil && kinds[m.near] == nil {
			wrong, right = right, wrong
		}
		d := warnings.Warnf(diag.Render, m.Place, "%s.%s(%s) found nothing, but the store has %q", m.Store, m.Method, store.QuoteKeys(m.Keys), m.near).
			Coded(diag.LookupNearMiss)
		locate(d, in, m, wrong, right)
	}
	return warnings
}

func nearMissOf(miss render.Miss, s *store.Store, budget *int) (m nearMiss, found bool) {
	if s == nil {
		return m, false
	}
	group, at := s.List().Walk(miss.Keys)
	if at == len(miss.Keys) || group.Width() > *budget {
		return m, false
	}
	*budget -= group.Width()
	for key, child := range group.Children() {
		if !isSlip(miss.Keys[at], key) || found && key > m.near {
			continue
		}
		if _, depth := child.Walk(miss.Keys[at+1:]); at+1+depth == len(miss.Keys) {
			m, found = nearMiss{miss, at, key}, true
		}
	}
	return m, found
}

// isSlip reports whether two names differ in case, by one letter, or by two that are swapped.
// Names of a series, such as web-1 and web-2 or zone-a and zone-b, are meant to differ.
func isSlip(a, b string) bool {
	const shortest, longest = 3, 253
	if min(len(a), len(b)) < shortest || len(a) > longest || len(a) > len(b)+1 || len(b) > len(a)+1 {
		return false
	}
	start, end := 0, 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	for start+end < min(len(a), len(b)) && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	x, y := a[start:len(a)-end], b[start:len(b)-end]
	if strings.EqualFold(x, y) {
		return true
	}
	swapped := len(x) == 2 && len(y) == 2 && x[0] == y[1] && x[1] == y[0]
	if !swapped && (len(x) > 1 || len(y) > 1) {
		return false
	}
	wholeWord := (start == 0 || a[start-1] == '-') && (end == 0 || a[len(a)-end] == '-')
	return !wholeWord && !strings.ContainsAny(x+y, "0123456789")
}

func kindsByName(objects []manifest.Object) map[string][]string {
	kinds := make(map[string][]string, len(objects))
	for _, o := range objects {
		if !slices.Contains(kinds[o.Name], o.Kind) {
			kinds[o.Name] = append(kinds[o.Name], o.Kind)
		}
	}
	return kinds
}

// locate moves a warning to where the wrong name is written: in the lookup's own line, or else in an object.
func locate(d *diag.Diagnostic, in Input, m nearMiss, wrong, right string) {
	for _, s := range in.Program.Sources {
		for offset, tries := 0, 0; s.Reached && tries < compared; tries++ {
			i := strings.Index(s.Text.Value[offset:], `"`+wrong+`"`)
			if i < 0 {
				break
			}
			offset += i + 1
			if at := s.Text.Span(offset, offset+len(wrong)); at.File == m.Place.File && at.Line == m.Place.Line {
				d.Place, d.Fixes = at, []diag.Fix{diag.Replace(at, right)}
				return
			}
		}
	}
	for i := range in.Objects {
		o := &in.Objects[i]
		// Among several keys the first is usually the namespace, and so that of the object that refers to the name.
		if m.at > 0 && o.Namespace != "" && o.Namespace != m.Keys[0] && in.Stores.Watch(m.Store).IsByNamespace() || o.Name == wrong {
			continue
		}
		if path := pathTo(o.Data, wrong, ""); path != nil && in.Stores.Has(o) && o.Node() != nil {
			slices.Reverse(path)
			entry, _ := o.Node().Find(path[1:]...)
			d.Message = watch.Title(o.Content) + " names " + store.QuoteKeys([]string{wrong}) + ": " + d.Message
			d.Class, d.Place, d.Fixes = diag.Resources, entry.Value.Place(), watch.Replacing(entry.Value, right)
			return
		}
	}
}

// pathTo gives the path to the first string that equals text, last step first. It ends with the step that led to value.
func pathTo(value any, text string, step any) []any {
	switch value := value.(type) {
	case string:
		if value == text {
			return []any{step}
		}
	case []any:
		for i, item := range value {
			if path := pathTo(item, text, i); path != nil {
				return append(path, step)
			}
		}
	case plain.Map:
		for _, key := range plain.Keys(value) {
			if path := pathTo(value[key], text, key); path != nil {
				return append(path, step)
			}
		}
	}
	return nil
}
