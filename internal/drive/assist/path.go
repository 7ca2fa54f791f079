package assist

import (
	"slices"
	"strings"

	"haplab/internal/cluster/schema"
)

// The two ways of writing a path differ in how a key holds a dot.
type pathSyntax int

const (
	noPath pathSyntax = iota
	// indexPath, of indexBy and fieldSelector, escapes it: labels.kubernetes\.io/name.
	indexPath
	// trimPath, of ignoreFields and whenAnyPathExists, brackets the key: labels['kubernetes.io/name'].
	trimPath
)

func (s *Spot) pathSyntax() pathSyntax {
	if s.isKey || s.field() == nil {
		return noPath
	}
	switch s.lastKey() {
	case "indexBy":
		return indexPath
	case "fieldSelector":
		if !strings.Contains(s.text[:s.offset], "=") {
			return indexPath
		}
	case "ignoreFields", "watchedResourcesIgnoreFields", "whenAnyPathExists":
		return trimPath
	}
	return noPath
}

// splitPath gives the whole keys of a path that is being typed, and the offset at which its last key begins.
func splitPath(path string) (keys []string, last int) {
	end := func(at int) {
		if key := strings.ReplaceAll(path[last:at], `\.`, "."); key != "" {
			keys = append(keys, key)
		}
	}
	for i := 0; i < len(path); i++ {
		switch path[i] {
		case '\\':
			i++
		case '.':
			end(i)
			last = i + 1
		case '[':
			end(i)
			inside, _, _ := strings.Cut(path[i+1:], "]")
			if key := strings.Trim(inside, `'"`); key != inside {
				keys = append(keys, key)
			}
			i += len(inside) + 1
			last = min(i+1, len(path))
		}
	}
	return keys, last
}

// pathRoots describes the objects that the path at the cursor applies to.
func (s *Spot) pathRoots(w *Workspace) []outline {
	var roots []outline
	if entry := s.watchEntry(); entry != nil {
		for _, version := range append(slices.Clone(entry.Get("apiVersions").Elements()), entry.Get("apiVersion")) {
			roots = append(roots, w.outline(version.Str(), entry.Get("resources").Str()))
		}
		// Whatever the type turns out to be, its objects have these.
		return append(roots, outline{schema: schema.EnvelopeRoot()})
	}
	watches := w.Watches
	if s.inIncremental("whenAnyPathExists") {
		watches = s.sources(w)
	}
	for _, each := range watches {
		roots = append(roots, w.outline(each.APIVersion, each.Plural))
	}
	return roots
}

func (s *Spot) completePath(w *Workspace) *Assistance {
	keys, from := splitPath(s.text[:s.offset])
	if from > 0 && s.text[from-1] != '.' {
		return &Assistance{}
	}
	var options []Option
	seen := map[string]bool{}
	for _, root := range s.pathRoots(w) {
		for _, option := range root.at(keys).element().options() {
			if !seen[option.Label] {
				seen[option.Label] = true
				options = append(options, s.spelt(option, from))
			}
		}
	}
	return s.offer(from, options)
}

// spelt writes a key as this kind of path, in this kind of scalar, needs it.
func (s *Spot) spelt(o Option, from int) Option {
	switch dotted := strings.Contains(o.Label, "."); {
	case dotted && s.pathSyntax() == trimPath:
		o.Insert, o.Back = "['"+o.Label+"']", min(from, 1)
		if s.quote() == '\'' {
			o.Insert = `["` + o.Label + `"]`
		}
	case dotted && s.quote() == '"':
		o.Insert = strings.ReplaceAll(o.Label, ".", `\\.`)
	case dotted:
		o.Insert = strings.ReplaceAll(o.Label, ".", `\.`)
	case o.Detail == "list" && s.pathSyntax() == indexPath && (s.quote() != 0 || !strings.Contains(s.line, ": [")):
		o.Insert = o.Label + "[*]"
	}
	return o
}

func (s *Spot) hoverPath(w *Workspace) *Hover {
	to := len(s.text)
	if i := strings.IndexAny(s.text[s.offset:], `.[=\`); i >= 0 {
		to = s.offset + i
	}
	keys, from := splitPath(s.text[:to])
	for _, root := range s.pathRoots(w) {
		if hover := root.at(append(keys, s.text[from:to])).hover(s, from, to); hover != nil {
			return hover
		}
	}
	return nil
}
