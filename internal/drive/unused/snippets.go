package unused

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/cluster/watch"
	"haplab/internal/render"
	"haplab/internal/template/syntax"
)

// compared bounds the unused snippets, and the patterns, that are compared with each other.
const compared = 200

func isUnused(s render.Source) bool { return !s.Reached && !s.Snippet.FromChart }

// unusedSnippets warns of the user's snippets that no root reaches, and of their syntax errors.
func unusedSnippets(sources []render.Source) diag.List {
	if !slices.ContainsFunc(sources, isUnused) {
		return nil
	}
	patterns, named := renders(sources)
	var warnings, mistakes diag.List
	for _, s := range sources {
		if !isUnused(s) {
			continue
		}
		if len(s.Errors) > 0 {
			e := s.Errors[0]
			mistakes.Warnf(diag.Compile, s.Text.Span(e.From, e.To), "%s; this will fail once the snippet %q is used", e.Message, s.Name).
				Coded(diag.BrokenUnusedSnippet)
		}
		var pattern, right string
		if len(warnings) < compared {
			pattern, right = nearestPattern(s.Name, patterns)
		}
		if pattern == "" && (s.Snippet.InPreset || named[s.Name] || onlyDeclares(s.Tree)) && s.Errors == nil {
			continue
		}
		d := warnings.Warnf(diag.Config, s.Snippet.Key.Place(), "nothing renders the snippet %q", s.Name).Coded(diag.UnusedSnippet)
		if pattern != "" {
			d.Message += fmt.Sprintf(": its name nearly matches %q", pattern)
			if !slices.ContainsFunc(sources, func(other render.Source) bool { return other.Name == right }) {
				d.Fixes = watch.Replacing(s.Snippet.Key, right)
			}
		}
	}
	return append(capped(warnings, "snippets that nothing renders"), capped(mistakes, "unused snippets with syntax errors")...)
}

// renders gives the globs and the optional names that the reached sources render. It also gives the names that the
// others render: it is enough to be told of the outermost unused snippet.
func renders(sources []render.Source) (patterns []string, named map[string]bool) {
	named = map[string]bool{}
	exists := map[string]bool{}
	for _, s := range sources {
		exists[s.Name] = true
	}
	for _, s := range sources {
		syntax.Inspect(s.Tree, func(n syntax.Node) bool {
			e, ok := n.(*syntax.RenderExpr)
			switch {
			case !ok || e.Path == nil:
			case !s.Reached:
				named[e.Path.Value] = named[e.Path.Value] || e.Path.Value != s.Name
			case !exists[e.Path.Value] && len(patterns) < compared && !slices.Contains(patterns, e.Path.Value):
				patterns = append(patterns, e.Path.Value)
			}
			return true
		})
	}
	return patterns, named
}

// onlyDeclares reports whether a snippet is a library of macros or values, which is there for whoever wants to import it.
func onlyDeclares(tree *syntax.File) bool {
	return !slices.ContainsFunc(tree.Stmts, func(s syntax.Stmt) bool {
		switch s := s.(type) {
		case *syntax.MacroDecl, *syntax.TypeDecl, *syntax.ValueDecl, *syntax.ImportDecl:
			return false
		case *syntax.Text:
			return strings.TrimSpace(s.Text) != ""
		}
		return true
	})
}

// nearestPattern finds the pattern that a name misses by a typo in its fixed beginning or end, and the name that would match.
func nearestPattern(name string, patterns []string) (nearest, right string) {
	const farthest, longest = 2, 200
	best := farthest + 1
	for _, pattern := range patterns {
		if len(name) > longest || len(pattern) > longest {
			continue
		}
		for _, candidate := range respellings(name, pattern, farthest) {
			if matched, _ := path.Match(pattern, candidate); !matched {
				continue
			}
			distance := spell.Distance(strings.ToLower(name), strings.ToLower(candidate))
			if distance < best && distance <= len(pattern)/4 {
				nearest, right, best = pattern, candidate, distance
			}
		}
	}
	return nearest, right
}

// respellings gives a name with its beginning, or its end, replaced by that of a pattern.
func respellings(name, pattern string, slack int) []string {
	first, last := strings.IndexAny(pattern, "*?["), strings.LastIndexAny(pattern, "*?]")
	if first < 0 {
		return []string{pattern}
	}
	head, tail := pattern[:first], pattern[last+1:]
	var names []string
	for n := max(len(head)-slack, 0); n <= min(len(head)+slack, len(name)); n++ {
		names = append(names, head+name[n:])
	}
	for n := max(len(tail)-slack, 0); n <= min(len(tail)+slack, len(name)) && tail != ""; n++ {
		names = append(names, name[:len(name)-n]+tail)
	}
	return names
}
