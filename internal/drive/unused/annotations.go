package unused

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/base/spell"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
	"haplab/internal/render"
	"haplab/internal/template/syntax"
)

// controllers lists the annotation prefixes of ingress controllers, without their slash.
var controllers = strings.Fields("haproxy-haptic.org haproxy.org haproxy.com haproxy-ingress.github.io ingress.kubernetes.io " +
	"nginx.ingress.kubernetes.io nginx.org nginx.com traefik.ingress.kubernetes.io alb.ingress.kubernetes.io konghq.com " +
	"projectcontour.io haproxy.router.openshift.io")

// longestKey is the most that an API server allows.
const longestKey = 253 + 1 + 63

func isForController(key string) bool {
	prefix, _, found := strings.Cut(key, "/")
	return found && len(key) <= longestKey && slices.Contains(controllers, prefix)
}

func controllerAnnotations(c *manifest.Content) (keys []string) {
	for key := range plain.At[plain.Map](c.Data["metadata"], "annotations") {
		if isForController(key) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// unreadAnnotations warns, once for each key, of the annotations of stored objects that no template can have read.
func (f *Finder) unreadAnnotations(in Input) diag.List {
	var unread []string
	first, counts := map[string]*manifest.Object{}, map[string]int{}
	for i, keys := range f.annotations.Of(in.Objects, controllerAnnotations) {
		for _, key := range keys {
			if f.reading == nil {
				f.reading = readingOf(in)
			}
			if f.reading.reads(key) || !in.Stores.Has(&in.Objects[i]) {
				continue
			}
			if counts[key]++; first[key] == nil {
				first[key], unread = &in.Objects[i], append(unread, key)
			}
		}
	}
	warnings := make(diag.List, len(unread))
	for i, key := range unread[:min(len(unread), maxWarnings+1)] {
		o := first[key]
		written := o.Node().Get("metadata", "annotations").Pair(key).Key
		d := diag.Diagnostic{Severity: diag.Warning, Class: diag.Resources, Code: diag.UnreadAnnotation, Place: written.Place()}
		d.Message = fmt.Sprintf("no template reads the annotation %s of %s", key, watch.Title(o.Content))
		if counts[key] > 1 {
			d.Message += fmt.Sprintf(" and %d more", counts[key]-1)
		}
		if near := f.reading.nearest(key); near != "" {
			d.Message, d.Fixes = d.Message+"; did you mean "+near+"?", watch.Replacing(written, near)
		}
		warnings[i] = d
	}
	return capped(warnings, "annotations that no template reads")
}

// A reading is what a program's text tells about the annotations that it can read. It errs towards taking one as read.
type reading struct {
	// words holds the strings of the templates, the context and the watches.
	words map[string]bool
	// keys lists those that are whole keys.
	keys []string
	// swept lists the prefixes whose keys a template goes through.
	swept    []string
	verdicts map[string]bool
}

var (
	// allAnnotations matches an expression that gives an object's annotations, and not one of them.
	allAnnotations = regexp.MustCompile(`(?i)annotations"?\s*($|[)|]|\.\()`)
	formatVerb     = regexp.MustCompile(`%[svd]`)
)

func readingOf(in Input) *reading {
	r := &reading{words: map[string]bool{}, verdicts: map[string]bool{}}
	r.addContext(in.Program.Config.ExtraContext)
	for _, w := range in.Stores.Watches() {
		for _, path := range w.Index {
			r.add(path.Keys()...)
		}
		if w.Field != nil {
			r.add(w.Field.Path.Keys()...)
		}
	}
	for _, s := range in.Program.Sources {
		if s.Reached {
			r.addSource(s)
		}
	}
	slices.Sort(r.keys)
	return r
}

func (r *reading) add(words ...string) {
	for _, word := range words {
		if !r.words[word] && isForController(word) {
			r.keys = append(r.keys, word)
		}
		r.words[word] = true
	}
}

func (r *reading) addContext(value any) {
	switch value := value.(type) {
	case string:
		r.add(value)
	case []any:
		for _, item := range value {
			r.addContext(item)
		}
	case plain.Map:
		for key, item := range value {
			r.add(key)
			r.addContext(item)
		}
	}
}

// addSource notes a template's strings. One that goes through all annotations reads those under the prefixes that it
// names, or, if it names none, all of them.
func (r *reading) addSource(s render.Source) {
	var prefixes []string
	sweeps, variables := false, map[string]bool{}
	isAll := func(x syntax.Expr) bool {
		text := s.Text.Value[x.Pos():x.End()]
		return variables[text] || len(text) < longestKey && allAnnotations.MatchString(text)
	}
	syntax.Inspect(s.Tree, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Literal:
			r.add(n.Value)
			if strings.Contains(n.Value, "%") {
				r.add(formatVerb.Split(n.Value, -1)...)
			}
			if isForController(n.Value) || slices.Contains(controllers, n.Value) {
				prefixes = append(prefixes, n.Value)
			}
		case *syntax.ValueSpec:
			if len(n.Values) > 0 && isAll(n.Values[0]) {
				variables[n.Names[0].Name] = true
			}
		case *syntax.AssignStmt:
			if name, ok := n.Lhs[0].(*syntax.Ident); ok && isAll(n.Rhs[0]) {
				variables[name.Name] = true
			}
		case *syntax.RangeStmt:
			sweeps = sweeps || isAll(n.X)
		case *syntax.Call:
			sweeps = sweeps || takesAll(n) && len(n.Args) > 0 && isAll(n.Args[0])
		case *syntax.Pipe:
			sweeps = sweeps || takesAll(n.Call) && isAll(n.X)
		}
		return true
	})
	// The chart goes through the annotations only to report those that it does not know.
	if !sweeps || strings.Contains(s.Text.Value, "knownAnnotations") {
		return
	}
	if r.swept = append(r.swept, prefixes...); prefixes == nil {
		r.swept = append(r.swept, "")
	}
}

// takesAll reports whether a call uses every entry of a map.
func takesAll(call *syntax.Call) bool {
	name, ok := call.Fun.(*syntax.Ident)
	return ok && slices.Contains([]string{"keys", "toJSON", "toYAML", "marshalJSON", "marshalYAML"}, name.Name)
}

func (r *reading) reads(key string) bool {
	verdict, known := r.verdicts[key]
	if !known {
		verdict = r.words[key] || slices.ContainsFunc(r.swept, func(prefix string) bool { return strings.HasPrefix(key, prefix) }) || r.spells(key)
		if len(r.verdicts) < 10_000 {
			r.verdicts[key] = verdict
		}
	}
	return verdict
}

// spells reports whether words can be joined to give a key, as in prefix + "/" + name.
func (r *reading) spells(key string) bool {
	spelt := make([]bool, len(key)+1)
	spelt[0] = true
	for start := range len(key) {
		for end := start + 1; spelt[start] && end <= len(key); end++ {
			spelt[end] = spelt[end] || r.words[key[start:end]]
		}
	}
	return spelt[len(key)]
}

// nearest gives a key that is read and that key may be a typo of, or the same name under another controller's prefix.
func (r *reading) nearest(key string) string {
	prefix, name, _ := strings.Cut(key, "/")
	var names []string
	for _, known := range r.keys {
		if rest, same := strings.CutPrefix(known, prefix+"/"); same {
			names = append(names, rest)
		}
	}
	if near := spell.Nearest(name, names); near != "" {
		return prefix + "/" + near
	}
	for _, other := range controllers {
		if r.words[other+"/"+name] {
			return other + "/" + name
		}
	}
	return ""
}
