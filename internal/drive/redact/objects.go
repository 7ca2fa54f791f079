package redact

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
	"haplab/internal/input/manifest"
)

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// survey notes the names of objects, and the keys of the watches of Secrets, under which fixtures need no kind.
func (s *search) survey(nodes []*manifest.Node) {
	for _, n := range nodes {
		s.objectNames[n.Get("metadata", "name").Str()] = true
		for _, spec := range []*manifest.Node{n, n.Get("spec"), n.Get("controller", "config")} {
			for _, watch := range spec.Get("watchedResources").Entries() {
				if watch.Value.Get("resources").Str() == "secrets" {
					s.watches[watch.Key.Text] = true
				}
			}
		}
		s.survey(n.Get("items").Elements())
	}
}

// searchObjects comes before the other searches of a text, and settles what it has judged.
func (t *sheet) searchObjects() {
	for _, found := range (&walker{search: t.search}).walkAll(t.text, t.documents) {
		if found.what != "" {
			t.finds = append(t.finds, found)
		}
		for i := found.start; i < found.end; i++ {
			t.settled[i] = true
		}
	}
	t.documents = nil
}

// walkAll returns the finds in the documents of a text. One that says no `what` is judged harmless.
func (w *walker) walkAll(text string, documents []*manifest.Node) []find {
	w.seen = map[visit]bool{}
	for _, root := range documents {
		if root.Get("kind") == nil && holdsBase64(root.Get("data")) {
			w.walk(root, describe(root))
		} else {
			w.walk(root, "")
		}
	}
	finds := make([]find, len(w.edits))
	lines := texts.IndexSaved(text)
	for i, e := range w.edits {
		finds[i] = find{span{lines.Offset(e.Line, e.Column), lines.Offset(e.EndLine, e.EndColumn)}, e.with, e.what}
	}
	return finds
}

// A walker collects the edits of one text.
type walker struct {
	*search
	// nesting counts the strings that the text is inside of.
	nesting int
	// inFragment says that the text may be prose that happens to parse.
	inFragment bool
	edits      []edit
	seen       map[visit]bool
}

type edit struct {
	diag.Place
	with, what string
}

// A visit is a node in one role. Aliases can lead to a node many times.
type visit struct {
	node   *manifest.Node
	secret bool
}

func (w *walker) first(n *manifest.Node, secret bool) bool {
	known := w.seen[visit{n, secret}]
	w.seen[visit{n, secret}] = true
	return !known
}

var (
	// dataKey takes the spellings that a cluster would refuse, too.
	dataKey = regexp.MustCompile(`(?i)^(?:string[-_ ]?|binary)?data$`)
	// secretPath matches the path of a scenario's set step that leads to a Secret's values.
	secretPath = regexp.MustCompile(`^\$[.\['"]+(?:data|stringData)\b`)
	// patchPath matches that of a JSON patch.
	patchPath = regexp.MustCompile(`^/(data|stringData)/.*`)
	// envelopeKey matches the keys of an object that hold no value of a Secret.
	envelopeKey = regexp.MustCompile(`(?i)^(?:apiVersion|kind|metadata|type|immutable|name|namespace|labels|annotations|items|sops)$`)
	secretType  = regexp.MustCompile(`(?i)^(?:Opaque|(?:bootstrap\.)?kubernetes\.io/[\w-]+)$`)
)

func isStringData(key string) bool { return dataKey.MatchString(key) && key[0]|' ' == 's' }

// walk looks for Secrets and credentials at any depth. secret names the Secret that n is a part of, if any.
func (w *walker) walk(n *manifest.Node, secret string) {
	if n.Is(manifest.String) {
		w.inString(n)
	}
	if !n.Is(manifest.Map) && !n.Is(manifest.List) || !w.first(n, secret != "") {
		return
	}
	if id := n.Get("id").Str(); id != "" && (secret != "" || isSecret(n.Get("spec"))) {
		w.entries[id] = true
	}
	switch {
	case isSecret(n) || secret != "" && n.Get("metadata") != nil && n.Get("kind") == nil:
		secret = describe(n)
	case n.Get("kind").Str() != "" && n.Get("type").Str() == "":
		secret = ""
	}
	for _, item := range n.Items {
		w.walk(item, secret)
	}
	if name := cmp.Or(n.Get("name").Str(), n.Get("key").Str()); name != "" {
		w.named(name, n.Get("value"))
	}
	if path := patchPath.FindStringSubmatch(n.Get("path").Str()); path != nil && (path[1] != "data" || isBase64Text(n.Get("value").Str())) {
		w.values(n.Get("value"), "a patch of "+path[0], path[0], path[1] == "data")
	}
	// A wrong indent leaves a Secret's values beside its kind, or after an empty data.
	strays := secret != "" && isSecret(n) && n.Get("metadata") != nil && !hasSecondKind(n)
	for _, pair := range n.Pairs {
		key := pair.Key.Text
		isData := dataKey.MatchString(key)
		if isData {
			w.edits = append(w.edits, edit{Place: pair.Key.Place()})
		}
		switch {
		case isData && secret != "":
			w.values(pair.Value, secret+", "+key, key, !isStringData(key))
			strays = strays || pair.Value.IsNull()
		case isStringData(key) && n.Get("apiVersion").Str() == "" && pair.Value.Get("type").Str() == "object":
			// The schema of a Secret.
		case isStringData(key):
			w.values(pair.Value, describe(n)+", "+key, key, false)
		case secret != "" && secretPath.MatchString(key):
			w.values(pair.Value, secret+", "+key, key, !strings.Contains(key, "stringData"))
		case key == "secretGenerator":
			w.literals(pair.Value)
		case key == "entry" && w.entries[pair.Value.Get("id").Str()]:
			w.walk(pair.Value, "Secret")
		case secret != "" && key == lastApplied:
			w.inString(pair.Value) // for the values that it once had
			w.replace(pair.Value, secret+", the copy in its last-applied annotation", placeholder)
		case secret == "" && w.watches[key] && pair.Value.Is(manifest.List):
			w.walk(pair.Value, "Secret")
		case strays && !envelopeKey.MatchString(key):
			w.values(pair.Value, secret+", "+key, key, isBase64Text(pair.Value.Str()))
		default:
			w.named(key, pair.Value)
			w.walk(pair.Value, secret)
		}
	}
}

// isSecret also takes an overridden kind, which is what a missing "---" between two objects leaves,
// a kind in the wrong case or at the wrong indent, and a Secret's type or base64 where the kind is missing or misspelt.
func isSecret(n *manifest.Node) bool {
	saysSecret := func(p manifest.Pair) bool {
		return strings.EqualFold(p.Key.Text, "kind") && secretKind.MatchString(p.Value.Str())
	}
	return slices.ContainsFunc(n.Entries(), saysSecret) || slices.ContainsFunc(n.Get("metadata").Entries(), saysSecret) ||
		n.Get("data") != nil && secretType.MatchString(n.Get("type").Str()) ||
		n.Get("kind") != nil && !strings.EqualFold(n.Get("kind").Str(), "ConfigMap") && holdsBase64(n.Get("data"))
}

var secretKind = regexp.MustCompile(`(?i)^secret(?:s|list)?$`)

func hasSecondKind(n *manifest.Node) bool {
	return slices.ContainsFunc(n.Pairs, func(p manifest.Pair) bool { return p.Key.Text == "kind" && !secretKind.MatchString(p.Value.Str()) })
}

func holdsBase64(data *manifest.Node) bool {
	return slices.ContainsFunc(data.Entries(), func(p manifest.Pair) bool { return isBase64Text(p.Value.Str()) })
}

const (
	// shortestKey is less than any private key takes in base64.
	shortestKey = 80
	// deepestNesting bounds how often one text is parsed again.
	deepestNesting = 2
)

// inString looks for a private key in base64, and for Secrets in a string that is itself JSON or YAML, such as the
// last-applied copy of a config with fixtures. A template is left to the searches of the text.
func (w *walker) inString(n *manifest.Node) {
	if len(n.Text) >= shortestKey && strings.Contains(decoded(n.Text), "PRIVATE KEY") {
		w.replace(n, "a private key in base64", encodedLike(n.Text))
		return
	}
	isTemplate := !strings.HasPrefix(n.Text, `{"`) && (strings.Contains(n.Text, "{{") || strings.Contains(n.Text, "{%"))
	if w.nesting == deepestNesting || isTemplate || !strings.Contains(n.Text, "ecret") {
		return
	}
	if !mentionsSecret.MatchString(n.Text) || !w.first(n, false) {
		return
	}
	documents, _ := manifest.Parse(manifest.Source{Text: n.Text}, w.options)
	inner := &walker{search: w.search, nesting: w.nesting + 1, inFragment: w.inFragment}
	for _, found := range inner.walkAll(n.Text, documents) {
		w.edits = append(w.edits, edit{n.Span(found.start, found.end), found.with, found.what})
	}
}

// describe names an object, or a scenario's reference to one.
func describe(n *manifest.Node) string {
	if n.Get("metadata") != nil {
		n = n.Get("metadata")
	}
	return strings.TrimSpace("Secret " + strings.Trim(n.Get("namespace").Str()+"/"+n.Get("name").Str(), "/"))
}

// values replaces every scalar in n, which stands under a key of a Secret.
func (w *walker) values(n *manifest.Node, what, key string, isEncoded bool) {
	if n.IsNull() {
		return
	}
	for _, item := range n.Items {
		w.values(item, what, key, isEncoded)
	}
	for _, pair := range n.Pairs {
		w.values(pair.Value, what+"."+pair.Key.Text, pair.Key.Text, isEncoded)
	}
	if n.Kind == manifest.Map || n.Kind == manifest.List || onlyAnAction.MatchString(n.Text) {
		return
	}
	w.learn(n.Text, reachOf(key))
	switch body := publicKey.FindStringSubmatchIndex(n.Text); {
	case isEncoded:
		w.replace(n, what, encodedLike(n.Text))
	case body == nil:
		w.replace(n, what, lineLike(n.Text))
	case w.first(n, true):
		w.edits = append(w.edits, edit{Place: n.Span(0, len(n.Text))})
		if n.Text[body[2]:body[3]] != publicKeyPlaceholder {
			w.edits = append(w.edits, edit{n.Span(body[2], body[3]), publicKeyPlaceholder, what})
		}
	}
}

// literals replaces the values of Kustomize's generators of Secrets.
func (w *walker) literals(generators *manifest.Node) {
	for _, generator := range generators.Elements() {
		for _, literal := range generator.Get("literals").Elements() {
			if key, value, _ := strings.Cut(literal.Str(), "="); value != "" && !isPlaceholder(value) && w.first(literal, true) {
				w.learn(value, reachOf(key))
				w.edits = append(w.edits, edit{literal.Span(len(key)+1, len(literal.Text)), lineLike(value), describe(generator) + ", " + key})
			}
		}
	}
}

// onlyAnAction matches a LynqForm's template that holds no value of its own, such as {{ .password | b64enc }}.
var onlyAnAction = regexp.MustCompile(`^\{\{[ -]*(?:[.$][\w.]+|index \. "\w+"|rand\w+ \d+|\w+ \.[\w.]+)(?: *\| *\w+)*[ -]*\}\}$`)

// named replaces the value of a key that names a credential, which an alias or a block can put far from that key.
// What is in doubt is left to the search of the text, which warns.
func (w *walker) named(key string, n *manifest.Node) {
	name := readName(key)
	if n.IsNull() || name.strength == harmless {
		return
	}
	for _, item := range n.Items {
		w.named(key, item)
	}
	for _, pair := range n.Pairs {
		if inner := pair.Key.Text; inner == "value" || inner == "default" || name.plural && reachOf(inner) == everywhere {
			w.named(key, pair.Value)
		}
	}
	value := strings.TrimRight(n.Text, "\n")
	if n.Kind != manifest.String && n.Kind != manifest.Int || strings.Contains(value, "-----BEGIN") {
		return
	}
	part, verdict := w.judge(name, value)
	if !w.inFragment && name.strength == certain && part.start == 0 && isProse(value) && !isExpression(value) && !strings.Contains(value, "\n") {
		verdict = credential // Outside a comment, it is a passphrase sooner than a description.
	}
	if verdict != credential || name.strength < certain && strings.Contains(value, "\n") {
		return
	}
	w.learn(value[part.start:part.end], everywhere)
	what, with := "the value of "+key, valueLike(value[part.start:part.end])
	if part.start == 0 {
		w.replace(n, what, with)
	} else if w.first(n, true) {
		w.edits = append(w.edits, edit{n.Span(part.start, part.end), with, what})
	}
}

func (w *walker) replace(n *manifest.Node, what, with string) {
	text := strings.TrimRight(n.Text, "\n")
	if text == "" || !w.first(n, true) {
		return
	}
	if text == with {
		what = ""
	}
	at := n.Place()
	switch {
	case n.Kind == manifest.String:
		at = n.Span(len(text)-len(strings.TrimLeft(text, "\n")), len(text))
	case w.nesting > 0:
		with = "0" // Quotes might end the string around it.
	default:
		with = `"` + with + `"`
	}
	w.edits = append(w.edits, edit{at, with, what})
}
