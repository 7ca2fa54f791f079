package migration

import (
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
	"haplab/internal/protocol"
)

// A controller is one source of a table.
type controller struct {
	id                string
	classes, prefixes []string
	// annotations is by whole key.
	annotations map[string]rule

	configMapNames  []string
	configMapLabels map[string]string
	// settings is by the key of a ConfigMap. patterns lists, in order, those of its keys that end in *.
	settings map[string]rule
	patterns []string
}

// A rule is what a table says of a key.
type rule struct {
	status        Status
	setting, note string
}

func newController(id string) *controller {
	return &controller{id: id, annotations: map[string]rule{}, settings: map[string]rule{}}
}

func (c *controller) addSetting(name string, r rule) {
	c.settings[name] = r
	if strings.HasSuffix(name, "*") {
		c.patterns = append(c.patterns, name)
	}
}

func (c *controller) hasPrefixOf(key string) bool {
	return slices.ContainsFunc(c.prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// setting returns the rule of a ConfigMap's key, or the zero one.
func (c *controller) setting(key string) rule {
	if exact, found := c.settings[key]; found {
		return exact
	}
	for _, pattern := range c.patterns {
		if strings.HasPrefix(key, strings.TrimSuffix(pattern, "*")) {
			return c.settings[pattern]
		}
	}
	return rule{}
}

// ownsConfigMap wants a known key beside the labels, because the controller's other ConfigMaps have those too.
func (c *controller) ownsConfigMap(o *manifest.Object) bool {
	if slices.Contains(c.configMapNames, o.Name) {
		return true
	}
	if len(c.configMapLabels) == 0 {
		return false
	}
	for label, value := range c.configMapLabels {
		if plain.At[any](o.Data, "metadata", "labels", label) != value {
			return false
		}
	}
	for key := range plain.At[plain.Map](o.Data, "data") {
		if c.setting(key).status != "" {
			return true
		}
	}
	return false
}

// chooseTable takes the table of the configs, or else that of the chart, or else the built-in one.
func chooseTable(request *protocol.Request) ([]*controller, Table, diag.List) {
	limits := manifest.LimitsOf(request.Limits)
	controllers, file, problems := configTable(request.Config, limits)
	if len(controllers) > 0 {
		return controllers, Table{"config", "The statuses are those of the table in " + file + "."}, problems
	}
	sentence := "The statuses are haplab's own, for HAPTIC's chart of autumn 2026"
	if request.Coverage == nil {
		return builtIn(), Table{"built-in", sentence + ". With a chart loaded, its table is used instead."}, problems
	}
	chart := request.Coverage.Name
	controllers, ofChart := chartTable(*request.Coverage, limits)
	problems = append(problems, ofChart...)
	if len(controllers) == 0 && !ofChart.HasErrors() {
		return builtIn(), Table{"built-in", sentence + ", since the chart " + chart + " has no table. That chart may behave differently."}, problems
	}
	return controllers, Table{"chart", "The statuses are those of the chart " + chart + "."}, problems
}

// ConfigKey is the key under which a config of mid-2026 holds a table. A library's source file has it after an underscore.
const ConfigKey = "migrationCoverage"

// configTable returns the usable sources of the last config that has any, and that file's name.
func configTable(configs []protocol.File, limits yaml.Limits) ([]*controller, string, diag.List) {
	var problems diag.List
	for _, file := range slices.Backward(configs) {
		if !strings.Contains(file.Text, ConfigKey) {
			continue
		}
		docs, unread := manifest.Parse(manifest.Source(file), manifest.Options{Class: diag.Config, Limits: limits})
		if unread.HasErrors() {
			problems.Warnf(diag.Config, diag.Place{File: file.Name}, "not all of this file can be read, so a %s in it may be missed", ConfigKey)
		}
		r := newTableReader()
		for _, doc := range docs {
			r.readSources(tableIn(doc))
		}
		for _, d := range r.Problems {
			if d.Severity == diag.Error {
				d.Severity, d.Message = diag.Warning, d.Message+"; the migration report goes without it"
			}
			problems = append(problems, d)
		}
		if len(r.controllers) > 0 {
			return r.controllers, file.Name, problems
		}
	}
	return nil, "", problems
}

func tableIn(doc *yaml.Node) *yaml.Node {
	for _, path := range [][]any{{ConfigKey}, {"_" + ConfigKey}, {"spec", ConfigKey}, {"items", 0, "spec", ConfigKey}} {
		if last, found := doc.Find(path...); found {
			return last.Value
		}
	}
	return nil
}

// chartTable reads a request's Coverage. Its problems have no place, since no user wrote that text.
func chartTable(coverage protocol.File, limits yaml.Limits) ([]*controller, diag.List) {
	docs, problems := manifest.Parse(manifest.Source{Name: coverage.Name, Text: `{"sources": ` + coverage.Text + "}"}, manifest.Options{Class: diag.Config, Limits: limits})
	r := newTableReader()
	for _, doc := range docs {
		r.readSources(doc.Get("sources"))
	}
	problems = append(problems, r.Problems...)
	for i := range problems {
		d := &problems[i]
		d.Place, d.Fixes, d.Message = diag.Place{}, nil, "in the migration table of the chart "+coverage.Name+": "+d.Message
	}
	return r.controllers, problems
}
