package redact

import (
	"encoding/base64"
	"regexp"
	"strings"

	"haplab/internal/diag"
	"haplab/internal/manifest"
)

const (
	placeholder = "redacted"
	// encodedPlaceholder is placeholder in base64.
	encodedPlaceholder = "cmVkYWN0ZWQ="
	lastApplied        = "kubectl.kubernetes.io/last-applied-configuration"
)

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

// A finder collects the edits of one file.
type finder struct {
	report     *Report
	file       string
	secretKeys map[string]bool
	edits      []diag.Edit
	seen       map[visit]bool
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
	if !n.Is(manifest.Map) && !n.Is(manifest.List) || !f.first(n, secret != "") {
		return
	}
	switch kind := n.Get("kind").Str(); {
	case kind == "Secret" || kind == "SecretList" || secret != "" && n.Get("metadata") != nil:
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
		case secret != "" && key == lastApplied:
			f.replace(pair.Value, secret+", the copy in its last-applied annotation", placeholder)
		case secret == "" && f.secretKeys[key] && pair.Value.Is(manifest.List):
			f.walk(pair.Value, "Secret")
		default:
			f.walk(pair.Value, secret)
		}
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
		f.replace(n, what, encodedLike(n.Text))
	default:
		f.replace(n, what, placeholder)
	}
}

// onlyAnAction matches a LynqForm's template that holds no value of its own, such as {{ .password | b64enc }}.
var onlyAnAction = regexp.MustCompile(`^\{\{[\s.\w|-]*\}\}$`)

func (f *finder) replace(n *manifest.Node, what, with string) {
	text := strings.TrimRight(n.Text, "\n")
	if text == "" || text == with || !f.first(n, true) {
		return
	}
	at := n.Place()
	if n.Kind == manifest.String {
		at = n.Span(len(text)-len(strings.TrimLeft(text, "\n")), len(text))
	} else {
		with = `"` + with + `"`
	}
	f.edits = append(f.edits, diag.Edit{Place: at, Text: with})
	f.report.Replaced = append(f.report.Replaced, Item{f.file, at.Line, what})
}

var (
	pemLabel = regexp.MustCompile(`-----BEGIN ([A-Z0-9 ]+)-----`)
	htpasswd = regexp.MustCompile(`^[^:\s]+:\S+\s*$`)
)

// encodedLike gives a placeholder, in base64, that has the form of what the base64 value holds.
func encodedLike(value string) string {
	decoded, _ := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(value), ""))
	text, like := string(decoded), ""
	for _, label := range pemLabel.FindAllStringSubmatch(text, 8) {
		like += label[0] + "\n" + encodedPlaceholder + "\n-----END " + label[1] + "-----\n"
	}
	firstLine, _, _ := strings.Cut(text, "\n")
	switch {
	case like != "":
	case strings.HasPrefix(text, "{"):
		like = "{}"
	case htpasswd.MatchString(firstLine):
		like = placeholder + ":" + placeholder
	default:
		like = placeholder
	}
	return base64.StdEncoding.EncodeToString([]byte(like))
}
