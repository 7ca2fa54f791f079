package redact

import (
	"regexp"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
	"haplab/internal/input/manifest"
)

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// knowledge is what one file tells about the next.
type knowledge struct {
	// watches has the keys under which Secrets are listed, and entries the ids of a LynqForm's Secrets.
	watches, entries map[string]bool
	// replaced has the secret values, as written and decoded.
	replaced map[string]bool
}

// findSecretWatches adds the keys of the watches of Secrets, under which fixtures need no kind.
func findSecretWatches(nodes []*manifest.Node, keys map[string]bool) {
	for _, n := range nodes {
		for _, spec := range []*manifest.Node{n, n.Get("spec"), n.Get("controller", "config")} {
			for _, watch := range spec.Get("watchedResources").Entries() {
				if watch.Value.Get("resources").Str() == "secrets" {
					keys[watch.Key.Text] = true
				}
			}
		}
		findSecretWatches(n.Get("items").Elements(), keys)
	}
}

// A finder collects the edits of one text.
type finder struct {
	*knowledge
	options manifest.Options
	// nesting counts the strings that the text is inside of.
	nesting int
	finds   []find
	seen    map[visit]bool
}

type find struct {
	diag.Edit
	what string
}

// A visit is a node in one role. Aliases can lead to a node many times.
type visit struct {
	node   *manifest.Node
	secret bool
}

func (f *finder) first(n *manifest.Node, secret bool) bool {
	known := f.seen[visit{n, secret}]
	f.seen[visit{n, secret}] = true
	return !known
}

// walk looks for Secrets at any depth. secret names the one that n is a part of, if any.
func (f *finder) walk(n *manifest.Node, secret string) {
	if n.Is(manifest.String) {
		f.inString(n)
	}
	if !n.Is(manifest.Map) && !n.Is(manifest.List) || !f.first(n, secret != "") {
		return
	}
	if id := n.Get("id").Str(); id != "" && (secret != "" || isSecret(n.Get("spec"))) {
		f.entries[id] = true
	}
	switch kind := n.Get("kind").Str(); {
	case isSecret(n) || secret != "" && n.Get("metadata") != nil:
		secret = describe(n)
	case kind != "":
		secret = ""
	}
	for _, item := range n.Items {
		f.walk(item, secret)
	}
	for _, pair := range n.Pairs {
		switch key := pair.Key.Text; {
		case secret != "" && (key == "data" || key == "stringData"):
			f.values(pair.Value, secret+", "+key, key == "data")
		case secret != "" && secretPath.MatchString(key):
			f.values(pair.Value, secret+", "+key, !strings.Contains(key, "stringData"))
		case key == "entry" && f.entries[pair.Value.Get("id").Str()]:
			f.walk(pair.Value, "Secret")
		case secret != "" && key == lastApplied:
			f.replace(pair.Value, secret+", the copy in its last-applied annotation", placeholder)
		case secret == "" && f.watches[key] && pair.Value.Is(manifest.List):
			f.walk(pair.Value, "Secret")
		default:
			f.walk(pair.Value, secret)
		}
	}
}

// secretPath matches the path of a scenario's set step that leads to a Secret's values.
var secretPath = regexp.MustCompile(`^\$[.\['"]+(?:data|stringData)\b`)

// isSecret also takes an overridden kind, which is what a missing "---" between two objects leaves.
func isSecret(n *manifest.Node) bool {
	return slices.ContainsFunc(n.Entries(), func(p manifest.Pair) bool {
		return p.Key.Text == "kind" && (p.Value.Str() == "Secret" || p.Value.Str() == "SecretList")
	})
}

const (
	// shortestKey is less than any private key takes in base64.
	shortestKey = 80
	// deepestNesting bounds how often one text is parsed again.
	deepestNesting = 2
)

// inString looks for a private key in base64, and for Secrets in a string that is itself JSON or YAML, such as the
// last-applied copy of a config with fixtures. A template is left alone.
func (f *finder) inString(n *manifest.Node) {
	if len(n.Text) >= shortestKey && strings.Contains(decoded(n.Text), "PRIVATE KEY") {
		f.replace(n, "a private key in base64", encodedLike(n.Text))
		return
	}
	isTemplate := !strings.HasPrefix(n.Text, `{"`) && (strings.Contains(n.Text, "{{") || strings.Contains(n.Text, "{%"))
	if f.nesting == deepestNesting || !strings.Contains(n.Text, "ecret") || isTemplate || !mentionsSecret.MatchString(n.Text) || !f.first(n, false) {
		return
	}
	inner := &finder{knowledge: f.knowledge, options: f.options, nesting: f.nesting + 1, seen: map[visit]bool{}}
	documents, _ := manifest.Parse(manifest.Source{Text: n.Text}, f.options)
	for _, root := range documents {
		inner.walk(root, "")
	}
	slices.SortFunc(inner.finds, func(a, b find) int { return byPlace(a.Edit, b.Edit) })
	lines := texts.IndexSaved(n.Text)
	for _, found := range inner.finds {
		found.Place = n.Span(lines.Offset(found.Line, found.Column), lines.Offset(found.EndLine, found.EndColumn))
		f.finds = append(f.finds, found)
	}
}

// describe names an object, or a scenario's reference to one.
func describe(n *manifest.Node) string {
	if n.Get("metadata") != nil {
		n = n.Get("metadata")
	}
	return strings.TrimSpace("Secret " + strings.Trim(n.Get("namespace").Str()+"/"+n.Get("name").Str(), "/"))
}

func (f *finder) values(n *manifest.Node, what string, encoded bool) {
	if n.IsNull() {
		return
	}
	for _, item := range n.Items {
		f.values(item, what, encoded)
	}
	for _, pair := range n.Pairs {
		f.values(pair.Value, what+"."+pair.Key.Text, encoded)
	}
	switch {
	case n.Kind == manifest.Map, n.Kind == manifest.List, onlyAnAction.MatchString(n.Text):
	case encoded:
		f.replaced[strings.TrimSpace(decoded(n.Text))] = true
		f.replace(n, what, encodedLike(n.Text))
	default:
		if key := publicKey.FindStringSubmatchIndex(n.Text); key == nil {
			f.replace(n, what, lineLike(n.Text))
		} else if n.Text[key[2]:key[3]] != publicKeyPlaceholder && f.first(n, true) {
			f.finds = append(f.finds, find{diag.Edit{Place: n.Span(key[2], key[3]), Text: publicKeyPlaceholder}, what})
		}
	}
}

// onlyAnAction matches a LynqForm's template that holds no value of its own, such as {{ .password | b64enc }}.
var onlyAnAction = regexp.MustCompile(`^\{\{[ -]*(?:\.\w+|index \. "\w+"|rand\w+ \d+|\w+ \.\w+)(?: *\| *\w+)*[ -]*\}\}$`)

func (f *finder) replace(n *manifest.Node, what, with string) {
	text := strings.TrimRight(n.Text, "\n")
	if text == "" || text == with || !f.first(n, true) {
		return
	}
	at := n.Place()
	if n.Kind == manifest.String {
		at = n.Span(len(text)-len(strings.TrimLeft(text, "\n")), len(text))
	} else if with = `"` + with + `"`; f.nesting > 0 {
		with = "0" // Quotes might end the string around it.
	}
	f.replaced[text] = true
	f.finds = append(f.finds, find{diag.Edit{Place: at, Text: with}, what})
}
