// Package chart runs a Helm chart as `helm template` does, and turns HAPTIC's chart and its values into config files.
//
// [Session.Answer] is the whole way from a request to those files. The chart's own templates do the work, within the
// budget of package gotemplate: nothing here knows what a particular release of the chart makes of a value.
package chart

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"path"
	"strings"

	k8syaml "sigs.k8s.io/yaml"

	"haplab/internal/base/plain"
	"haplab/internal/base/texts"
	"haplab/internal/input/yaml"
)

// Files maps the slash-separated paths inside a chart to their bytes.
type Files map[string]string

// Chart is a loaded chart or subchart. Nothing in it is changed after Load.
type Chart struct {
	metadata
	// sources are all its files, those of its subcharts included.
	sources Files
	// dir is where it lies in the root chart, and ends in a slash unless it is the root.
	dir       string
	defaults  plain.Map
	templates Files
	// files are those that .Files offers.
	files     Files
	subcharts []*Chart
}

// metadata is Chart.yaml.
type metadata struct {
	APIVersion, Name, Version, AppVersion, KubeVersion, Type string
	Description, Home, Icon, Condition, Tags                 string
	Deprecated                                               bool
	Sources, Keywords                                        []string
	Annotations                                              map[string]string
	Maintainers                                              []struct{ Name, Email, URL string }
	Dependencies                                             []dependency
}

type dependency struct {
	Name, Version, Repository, Condition, Alias string
	Tags                                        []string
	ImportValues                                []any `json:"import-values"`
}

// The files that Helm itself reads.
const (
	metadataFile = "Chart.yaml"
	defaultsFile = "values.yaml"
	schemaFile   = "values.schema.json"
)

// mostCharts bounds the subcharts at all levels together, as they are loaded and again under their aliases.
const mostCharts = 500

var errTooManyCharts = fmt.Errorf("it has more than %d subcharts", mostCharts)

// Load reads a chart from its files.
func Load(files Files) (*Chart, error) { return new(loader).load(files, "") }

// loader holds what all the subcharts of a chart have used of the limits.
type loader struct {
	allowance
	charts int
}

func (l *loader) load(sources Files, dir string) (*Chart, error) {
	if l.charts++; l.charts > mostCharts {
		return nil, errTooManyCharts
	}
	c := &Chart{sources: sources, dir: dir, templates: Files{}, files: Files{}}
	if err := c.readMetadata(); err != nil {
		return nil, err
	}
	below := map[string]Files{}
	for name, text := range sources {
		text = strings.TrimPrefix(text, texts.BOM)
		inCharts, isSubchart := strings.CutPrefix(name, "charts/")
		switch {
		case name == metadataFile, name == defaultsFile, name == schemaFile, name == "Chart.lock":
		case strings.HasPrefix(name, "templates/"):
			c.templates[name] = text
		case isSubchart && path.Ext(name) != ".prov":
			subchart, inside, _ := strings.Cut(inCharts, "/")
			if below[subchart] == nil {
				below[subchart] = Files{}
			}
			below[subchart][inside] = text
		default:
			c.files[name] = text
		}
	}
	for _, name := range plain.Keys(below) {
		files := below[name]
		if strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".") {
			continue
		}
		if archive, packed := files[""]; packed && path.Ext(name) == ".tgz" {
			var err error
			if files, err = l.unpack(archive); err != nil {
				return nil, fmt.Errorf("%scharts/%s: %w", dir, name, err)
			}
		}
		subchart, err := l.load(files, dir+"charts/"+name+"/")
		if err != nil {
			return nil, err
		}
		c.subcharts = append(c.subcharts, subchart)
	}
	return c, nil
}

func (c *Chart) readMetadata() error {
	text, found := c.sources[metadataFile]
	if !found {
		return fmt.Errorf("it has no %s%s", c.dir, metadataFile)
	}
	// The reader with limits goes first. This one gives a number to a field that is a string, as Helm does.
	_, err := yaml.Values(text, yaml.Limits{})
	if err == nil {
		err = k8syaml.Unmarshal([]byte(text), &c.metadata)
	}
	if err == nil && (c.Name == "" || c.Version == "" || strings.ContainsAny(c.Name+c.Version, `/\`) || strings.HasPrefix(c.Name, ".")) {
		err = errors.New("a chart needs a name and a version, and neither may be a path")
	}
	if err != nil {
		return fmt.Errorf("%s%s: %w", c.dir, metadataFile, err)
	}
	docs, err := yaml.Values(c.source(defaultsFile), yaml.Limits{})
	c.defaults = plain.Map{}
	for _, doc := range docs {
		values, ok := asJSON(doc).(plain.Map)
		if !ok {
			err = errors.New("values are a mapping")
		}
		c.defaults = underlay(values, c.defaults, true)
	}
	if err != nil {
		return fmt.Errorf("%s%s: %w", c.dir, defaultsFile, err)
	}
	return nil
}

func (c *Chart) source(name string) string { return strings.TrimPrefix(c.sources[name], texts.BOM) }

// Description identifies a chart.
type Description struct {
	Name       string `json:"name"`
	Version    string `json:"version"`
	AppVersion string `json:"appVersion,omitempty"`
	// Digest is the same for a chart's folder and for any archive of it.
	Digest string `json:"digest"`
}

// ArchiveName is what `helm package` calls the chart's archive.
func (d Description) ArchiveName() string { return d.Name + "-" + d.Version + ".tgz" }

// Describe identifies the chart.
func (c *Chart) Describe() Description {
	hash := sha256.New()
	c.walk(func(part *Chart) {
		// `helm package` writes Chart.yaml anew, so its text does not count.
		content := Files{metadataFile: plain.JSON(part.metadata), defaultsFile: part.source(defaultsFile), schemaFile: part.source(schemaFile)}
		maps.Copy(content, part.files)
		maps.Copy(content, part.templates)
		for _, name := range plain.Keys(content) {
			fmt.Fprintf(hash, "%q %d\n%s", name, len(content[name]), content[name])
		}
	})
	return Description{c.Name, c.Version, c.AppVersion, hex.EncodeToString(hash.Sum(nil)[:8])}
}

// walk visits the chart and all its subcharts.
func (c *Chart) walk(visit func(*Chart)) {
	visit(c)
	for _, subchart := range c.subcharts {
		subchart.walk(visit)
	}
}

// Coverage returns the entries of _migrationCoverage in all the chart's libraries, whether they are enabled or not.
// The chart removes them from what it renders.
func (c *Chart) Coverage() []any {
	const key = "_migrationCoverage"
	var sources []any
	c.walk(func(part *Chart) {
		for _, name := range plain.Keys(part.files) {
			if text := part.files[name]; path.Ext(name) == ".yaml" && strings.Contains(text, key+":") {
				sources = append(sources, plain.At[[]any](fromYAML(text), key)...)
			}
		}
	})
	return sources
}
