package engine

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
	"haplab/internal/input/scenario"
	"haplab/internal/input/yaml"
	"haplab/internal/lynq/detect"
	"haplab/internal/protocol"
)

// identify turns the bytes of one file into text, and says which input it is.
func (j *job) identify() {
	if len(j.request.Resources) != 1 {
		j.refuse("give the one file to identify in resources")
		return
	}
	file := j.request.Resources[0]
	text := strings.TrimLeft(texts.Decode(file.Text), texts.BOM)
	if strings.Contains(text, "\x00") {
		j.result.Diagnostics.Errorf(diag.Resources, diag.Place{File: file.Name}, "it is not text")
		return
	}
	if !utf8.ValidString(text) {
		j.result.Diagnostics = append(j.result.Diagnostics, notUTF8(file.Name, text))
		return
	}
	j.result.Files = map[string]string{file.Name: text}
	j.result.Role = roleOf(manifest.Source{Name: file.Name, Text: text})
}

func notUTF8(name, text string) diag.Diagnostic {
	at := 0
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		at += size
	}
	place := diag.Place{File: name}
	place.Line, place.Column = texts.IndexSaved(text).Position(at)
	return diag.Diagnostic{Severity: diag.Error, Class: diag.Resources, Place: place, Message: yaml.NotUTF8(text[at])}
}

// largestIdentified is the size from which a file is taken for resources unread, unless it names a config's kind.
const largestIdentified = 4 << 20

func roleOf(file manifest.Source) protocol.Role {
	if len(file.Text) > largestIdentified && !strings.Contains(file.Text, config.ConfigKind) {
		return protocol.ResourcesRole
	}
	docs, diags := manifest.Parse(file, manifest.Options{})
	if diags.HasErrors() {
		outline, _ := manifest.Parse(manifest.Source{Text: outlineOf(file.Text)}, manifest.Options{})
		docs = append(docs, outline...)
	}
	has := func(keys ...string) bool {
		return slices.ContainsFunc(docs, func(doc *yaml.Node) bool {
			return slices.ContainsFunc(keys, func(key string) bool { return doc.Get(key) != nil })
		})
	}
	isForm := func(doc *yaml.Node) bool { return doc.Get("kind").Str() == "LynqForm" }
	isYAML := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(file.Name)))
	switch {
	case config.AreValues(file, docs):
		return protocol.ValuesRole
	case slices.ContainsFunc(docs, config.Recognize), slices.ContainsFunc(docs, isForm):
		return protocol.ConfigRole
	case has("apiVersion", "kind"):
		return protocol.ResourcesRole
	case has(scenario.Keys...):
		return protocol.ScenarioRole
	case slices.ContainsFunc(docs, listsRequests):
		return protocol.RequestsRole
	case has("hubId", "spec") && detect.Form(file.Text):
		return protocol.ConfigRole
	case !isYAML && config.IsTemplate(file.Text):
		return protocol.TemplateRole
	}
	return protocol.ResourcesRole
}

func listsRequests(doc *yaml.Node) bool {
	return slices.ContainsFunc(doc.Elements(), func(item *yaml.Node) bool {
		return item.Get("url") != nil || strings.Contains(item.Str(), "://")
	})
}

// outlineOf keeps of a broken text what still tells its role: the separators, the keys at the left edge, and the kinds.
func outlineOf(text string) string {
	var outline strings.Builder
	for line := range strings.Lines(text) {
		key, _, isEntry := strings.Cut(line, ":")
		switch {
		case key == "kind" || strings.HasPrefix(line, "---"):
			outline.WriteString(line)
		case isEntry && key != "" && !strings.ContainsFunc(key, func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' }):
			outline.WriteString(key + ": {}\n")
		}
	}
	return outline.String()
}
