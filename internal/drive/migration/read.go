package migration

import (
	"regexp"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
	"haplab/internal/input/fields"
	"haplab/internal/input/yaml"
)

// Every key is compared with every source, prefix and pattern, and every finding repeats its note.
const (
	mostSources  = 20
	mostMatchers = 50
	mostNote     = 4000
)

var sourceID = regexp.MustCompile(`^[a-z0-9]([a-z0-9-]*[a-z0-9])?$`)

// tableReader reads the sources of a table. It reports each unusable source or entry as an error, and leaves it out.
// An unknown field is only a warning, so that the table of a later chart stays usable.
type tableReader struct {
	fields.Reader
	controllers []*controller
}

func newTableReader() *tableReader { return &tableReader{Reader: fields.Reader{Class: diag.Config}} }

func (r *tableReader) readSources(list *yaml.Node) {
	if list.IsNull() || !r.Is(list, ConfigKey, yaml.List) {
		return
	}
	for _, n := range list.Items {
		if len(r.controllers) == mostSources {
			r.Errorf(n.Place(), "a table may have at most %d sources, and this is one more", mostSources)
			return
		}
		if c := r.readSource(n); c != nil {
			r.controllers = append(r.controllers, c)
		}
	}
}

func (r *tableReader) mapping(n *yaml.Node, what string, known ...string) bool {
	r.Keys(n, what, diag.Warning, known...)
	return r.Is(n, what, yaml.Map)
}

func (r *tableReader) readSource(n *yaml.Node) *controller {
	if !r.mapping(n, "a source", "source", "detect", "annotations", "configMap") {
		return nil
	}
	c := newController(n.Get("source").Str())
	what := "the source " + yaml.Excerpt(c.id)
	if !sourceID.MatchString(c.id) {
		r.Errorf(n.Place(), "%s needs a name of lower-case letters, digits and inner dashes", what)
		return nil
	}
	if slices.ContainsFunc(r.controllers, func(other *controller) bool { return other.id == c.id }) {
		r.Errorf(n.Place(), "%s is there twice", what)
		return nil
	}
	detect := n.Get("detect")
	r.Keys(detect, "detect", diag.Warning, "ingressClasses", "annotationPrefixes")
	c.classes, c.prefixes = r.Strings(detect, "ingressClasses"), r.Strings(detect, "annotationPrefixes")
	if !usable(c.classes) || !usable(c.prefixes) {
		r.Errorf(n.Place(), "%s needs detect.ingressClasses and detect.annotationPrefixes, each with 1 to %d entries that are not blank", what, mostMatchers)
		return nil
	}
	for _, pair := range r.Field(n, "annotations", yaml.Map).Entries() {
		key := texts.Clip(pair.Key.Text, 120)
		if !r.mapping(pair.Value, key, "status", "note", "doc") {
			continue
		}
		if entry, ok := r.readRule(pair.Value, key, true); ok {
			c.annotations[pair.Key.Text] = entry
		}
	}
	if len(c.annotations) == 0 {
		r.Errorf(n.Place(), "%s needs at least one entry of annotations", what)
		return nil
	}
	if configMap := r.Field(n, "configMap", yaml.Map); configMap != nil {
		r.readConfigMap(c, configMap, "the configMap of "+what)
	}
	return c
}

func usable(matchers []string) bool {
	blank := func(text string) bool { return strings.TrimSpace(text) == "" }
	return len(matchers) > 0 && len(matchers) <= mostMatchers && !slices.ContainsFunc(matchers, blank)
}

func (r *tableReader) readRule(n *yaml.Node, what string, alwaysNoted bool) (rule, bool) {
	entry := rule{Status(n.Get("status").Str()), resolveLinks(r.String(n, "setting")), resolveLinks(r.String(n, "note"))}
	switch {
	case !slices.Contains([]Status{Supported, Different, Dropped, Fails}, entry.status):
		r.Errorf(n.Place(), "%s needs a status of supported, different, dropped or fails", what)
	case entry.note == "" && (alwaysNoted || entry.status != Supported):
		r.Errorf(n.Place(), "%s needs a note", what)
	case len(entry.note)+len(entry.setting) > mostNote:
		r.Errorf(n.Place(), "%s has more than %d bytes of text", what, mostNote)
	default:
		return entry, true
	}
	return rule{}, false
}

func (r *tableReader) readConfigMap(c *controller, n *yaml.Node, what string) {
	r.Keys(n, what, diag.Warning, "detect", "settings")
	detect := n.Get("detect")
	r.Keys(detect, "detect", diag.Warning, "names", "labels")
	names, labels := r.Strings(detect, "names"), r.StringMap(detect, "labels")
	settings := r.Field(n, "settings", yaml.List).Elements()
	if len(names)+len(labels) == 0 || len(names) > mostMatchers || len(settings) == 0 {
		r.Errorf(n.Place(), "%s needs settings, and detect.labels or 1 to %d detect.names", what, mostMatchers)
		return
	}
	c.configMapNames, c.configMapLabels = names, labels
	for _, setting := range settings {
		if r.mapping(setting, "a setting", "keys", "setting", "status", "note") {
			r.readSetting(c, setting)
		}
	}
}

func (r *tableReader) readSetting(c *controller, n *yaml.Node) {
	keys := r.Field(n, "keys", yaml.List).Elements()
	if len(keys) == 0 {
		r.Errorf(n.Place(), "a setting of %s needs keys", c.id)
		return
	}
	entry, ok := r.readRule(n, "the setting "+yaml.Excerpt(keys[0].Get("name").Str()), false)
	if !ok {
		return
	}
	for _, key := range keys {
		r.Keys(key, "a key", diag.Warning, "name", "default")
		name := key.Get("name").Str()
		switch {
		case name == "" || name == "*":
			r.Errorf(key.Place(), "a key of %s needs a name, which may end in * but is not * alone", c.id)
		case c.settings[name].status != "":
			r.Errorf(key.Place(), "the key %s is there twice", yaml.Excerpt(name))
		case strings.HasSuffix(name, "*") && len(c.patterns) == mostMatchers:
			r.Errorf(key.Place(), "a source may have at most %d keys that end in *, and this is one more", mostMatchers)
		default:
			c.addSetting(name, entry)
		}
	}
}
