package chart

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/base/texts"
	"haplab/internal/input/config"
	"haplab/internal/input/gotemplate"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
)

// Result answers a request about a chart. After a run, Files holds the config, its libraries and the TLS Secrets.
type Result struct {
	protocol.Outcome
	Chart *Description `json:"chart,omitempty"`
	// Defaults is the chart's values.yaml, and Archive a folder as a .tgz. Both answer OpenChart.
	Defaults string `json:"defaults,omitempty"`
	Archive  []byte `json:"archive,omitempty"`
	// Coverage is the chart's migration table: the entries of _migrationCoverage in all its libraries. It answers OpenChart.
	Coverage []any `json:"coverage,omitempty"`
	// Key is equal for two requests whose runs give the same Files.
	Key string `json:"key,omitempty"`
	// Order lists Files as they are to be given to the engine. The values must follow them.
	Order []string `json:"order,omitempty"`
	// Manifest is what `helm template` prints, when the request asks for it.
	Manifest string `json:"manifest,omitempty"`
	// Sources holds the files of the chart that diagnostics point into.
	Sources []protocol.File `json:"sources,omitempty"`
}

// Config returns what stands for the chart in the Config of a request to the engine. values are those of the run.
func (r *Result) Config(values []protocol.File) []protocol.File {
	var files []protocol.File
	for _, name := range r.Order {
		files = append(files, protocol.File{Name: name, Text: r.Files[name]})
	}
	return append(files, values...)
}

// Session answers requests, and keeps the last chart loaded and its schemas compiled. The zero value is ready for use.
type Session struct {
	sources     []protocol.File
	chart       *Chart
	description Description
	schemas     map[string]*valuesSchema
}

// job is one request.
type job struct {
	session *Session
	request *protocol.Request
	values  config.Values
	result  *Result
}

// Answer carries out OpenChart, CheckValues or RunChart. It never panics, and every problem is a diagnostic of the result.
func (s *Session) Answer(request *protocol.Request) (result *Result) {
	defer func() {
		if cause := recover(); cause != nil {
			*s, result = Session{}, &Result{Outcome: protocol.Outcome{Diagnostics: diag.List{protocol.Crash(cause)}}}
		}
	}()
	j := &job{session: s, request: request, result: &Result{}}
	err := s.open(request.Resources, request.Install.Folder)
	if err != nil {
		at := diag.Place{}
		if !request.Install.Folder && len(request.Resources) > 0 {
			at.File = request.Resources[0].Name
		}
		j.result.Diagnostics = Refusal(at.File, err)
		return j.result
	}
	j.result.Chart = new(s.description)
	if request.Op == protocol.OpenChart {
		err = j.describe()
	} else {
		err = j.run()
	}
	if err != nil {
		j.result.Diagnostics.Errorf(diag.Config, diag.Place{}, "%v", err)
	}
	return j.result
}

// Refusal reports a chart that cannot be loaded.
func Refusal(name string, cause error) (problems diag.List) {
	problems.Errorf(diag.Config, diag.Place{File: name}, "the chart cannot be loaded: %v", cause).Coded(diag.ChartFailure)
	return problems
}

func (s *Session) open(sources []protocol.File, folder bool) error {
	if s.chart != nil && slices.Equal(s.sources, sources) {
		return nil
	}
	files, err := Files{}, errors.New("it is one archive or one folder")
	if folder {
		for _, file := range sources {
			files[file.Name] = file.Text
		}
		files, err = withoutIgnored(files)
	} else if len(sources) == 1 {
		files, err = Unpack(sources[0].Text)
	}
	if err != nil {
		return err
	}
	loaded, err := Load(files)
	if err == nil {
		*s = Session{sources: slices.Clone(sources), chart: loaded, description: loaded.Describe(), schemas: map[string]*valuesSchema{}}
	}
	return err
}

func (s *Session) schema(text string) (schema *valuesSchema, err error) {
	if schema = s.schemas[text]; schema == nil {
		if schema, err = compileSchema(text); err == nil {
			s.schemas[text] = schema
		}
	}
	return schema, err
}

func (j *job) describe() error {
	c := j.session.chart
	j.result.Defaults, j.result.Coverage = c.source(defaultsFile), c.Coverage()
	if !j.request.Install.Folder {
		return nil
	}
	archive, err := c.Pack()
	j.result.Archive = []byte(archive)
	return err
}

// fileName is what diagnostics call a file of the chart.
func (j *job) fileName(path string) string { return j.session.chart.Name + "/" + path }

// releaseName is Helm's rule for one.
var releaseName = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`)

func (j *job) run() error {
	request, install := j.request, j.request.Install
	j.values, j.result.Diagnostics = config.ReadValues(manifest.SourcesOf(request.Config), manifest.LimitsOf(request.Limits))
	if j.result.Failed() {
		return nil
	}
	if !install.Manifest {
		// The engine reads the values again, and warns of the same.
		j.result.Diagnostics = nil
	}
	j.checkChartVersion()
	name := cmp.Or(install.Release, j.values.Release, "release-name")
	if len(name) > 53 || !releaseName.MatchString(name) {
		return fmt.Errorf("the release name %q is not valid: Helm wants at most 53 lower-case letters, digits, dashes and dots", texts.Clip(name, 80))
	}
	release := plain.Map{
		"Name": name, "Namespace": cmp.Or(request.Namespace, j.values.Namespace, "default"),
		"Revision": 1, "IsInstall": true, "IsUpgrade": false, "Service": "Helm",
	}
	offered, err := newCapabilities(cmp.Or(install.KubeVersion, j.values.KubeVersion, DefaultKubeVersion),
		slices.Concat(install.APIVersions, j.values.APIVersions))
	if err != nil {
		return err
	}
	if c := j.session.chart; c.KubeVersion != "" && !inRange(c.KubeVersion, offered.KubeVersion.Version) {
		return fmt.Errorf("the chart needs Kubernetes %s, and the version is %s: choose another with --kube-version", c.KubeVersion, offered.KubeVersion)
	}
	given, _ := asJSON(j.values.Merged.Plain()).(plain.Map)
	c, values, err := compose(j.session.chart, given)
	if err != nil {
		return err
	}
	if j.checkValues(c, values, nil); j.result.Failed() {
		return nil
	}
	// Only HAPTIC's chart is known to pass those sections on as they are.
	live := install.Live && c.Name == "haptic" && !removesLiveDefault(given, c.defaults)
	run := config.ChartRun{Values: len(request.Config), Live: live, HAProxyVersion: versionIn(values)}
	run.Defaults = outline(j.session.chart.defaults)
	if run.Live {
		if c, values, err = compose(j.session.chart, withoutLiveSections(given)); err != nil {
			return err
		}
	}
	key := sha256.Sum256([]byte(plain.JSON([]any{j.session.description, values, release, offered, run, request.Limits, request.Now})))
	if j.result.Key = fmt.Sprintf("%x", key[:16]); request.Op == protocol.CheckValues {
		return nil
	}
	now, err := time.Parse(time.RFC3339, cmp.Or(request.Now, time.Now().Format(time.RFC3339)))
	if err != nil {
		return fmt.Errorf("the time %q is not in RFC 3339", request.Now)
	}
	r := newRenderer(request.Limits, now.UTC())
	r.collect(c, c.Name, values, release, offered)
	outputs, problem := r.render()
	if problem != nil {
		j.reportTemplate(problem, r.templates[problem.Template])
		return nil
	}
	documents, err := documentsOf(outputs)
	if err != nil {
		return err
	}
	return j.deliver(documents, run)
}

// checkChartVersion warns when a HelmRelease or an Application installs another version than the one at hand.
func (j *job) checkChartVersion() {
	wanted, c := j.values.ChartVersion, j.session.chart
	if !wanted.IsNull() && wanted.Text != "" && !inRange(wanted.Text, c.Version) {
		j.result.Diagnostics.Warnf(diag.Config, wanted.Place(), "the release installs version %s of the chart, and this is %s, so the cluster's output may differ",
			texts.Clip(wanted.Text, 60), c.Version).Coded(diag.AssumedInput)
	}
}

// compose returns the chart as the given values make it, and those values with its defaults.
func compose(loaded *Chart, given plain.Map) (*Chart, plain.Map, error) {
	c, err := enable(loaded, given)
	if err != nil {
		return nil, nil, err
	}
	values, err := coalesce(c, plain.Clone(given), false)
	return c, values, err
}

// removesLiveDefault reports whether a null takes one of the chart's own templates away, which only a run can do.
func removesLiveDefault(given, defaults plain.Map) bool {
	own, below := plain.At[plain.Map](given, "controller", "config"), plain.At[plain.Map](defaults, "controller", "config")
	return slices.ContainsFunc(config.LiveSections, func(key string) bool { return removes(own, below, key) })
}

func removes(values, defaults plain.Map, key string) bool {
	value, given := values[key]
	below, isMap := defaults[key].(plain.Map)
	if value == nil {
		return given && defaults[key] != nil && (!isMap || len(below) > 0)
	}
	inner, _ := value.(plain.Map)
	return slices.ContainsFunc(plain.Keys(below), func(key string) bool { return removes(inner, below, key) })
}

func withoutLiveSections(given plain.Map) plain.Map {
	given = plain.Clone(given)
	controller := plain.At[plain.Map](given, "controller")
	own := plain.At[plain.Map](controller, "config")
	maps.DeleteFunc(own, func(key string, _ any) bool { return slices.Contains(config.LiveSections, key) })
	return given
}

func versionIn(values plain.Map) string {
	if number, ok := values["haproxyVersion"].(float64); ok {
		return fmt.Sprintf("%.1f", number)
	}
	return plain.At[string](values, "haproxyVersion")
}

var (
	dottedPath = regexp.MustCompile(`[A-Za-z][\w-]*(\.[A-Za-z][\w-]*)+|[a-z]+[A-Z]\w*`)
	ownWords   = regexp.MustCompile(`^error calling (fail|required): `)
)

// reportTemplate reports an error of a template. Where the chart refuses a value by name, it points at that value.
func (j *job) reportTemplate(problem *gotemplate.Error, t chartTemplate) {
	at := diag.Place{File: j.fileName(t.file)}
	at.Line, at.Column = texts.Index(t.text).Position(problem.Offset)
	j.result.Sources = []protocol.File{{Name: at.File, Text: t.text}}
	words := ownWords.ReplaceAllString(problem.Message, "")
	if words == problem.Message {
		j.result.Diagnostics.Errorf(diag.Config, at, "the chart fails: %s", words).Coded(diag.ChartFailure)
		return
	}
	d := j.result.Diagnostics.Errorf(diag.Config, at, "the chart refuses these values: %s", words).Coded(diag.ChartFailure)
	for _, path := range dottedPath.FindAllString(words, 20) {
		if entry, written := locate(j.values.Merged, strings.Split(strings.TrimPrefix(path, "Values."), ".")); written {
			d.Place, d.Chain = entry.Place(), []diag.Frame{{Name: "the chart's check", Place: at}}
			return
		}
	}
}

// The names of a run's files. No name of an object has an underscore.
const (
	outputDir   = "chart/"
	secretsFile = outputDir + "_secrets.yaml"
	runFile     = outputDir + "_run.yaml"
)

// deliver gives each config and library a file of its own, which the engine can tell to be unchanged and a reader can open.
func (j *job) deliver(documents []document, run config.ChartRun) error {
	r := j.result
	r.Files = map[string]string{}
	add := func(name, text string) {
		if r.Files[name] == "" {
			r.Order = append(r.Order, name)
		}
		r.Files[name] += text
	}
	for _, d := range documents {
		switch {
		case d.kind == config.ConfigKind || d.kind == config.LibraryKind:
			add(outputDir+strings.ReplaceAll(d.name, "/", "-")+".yaml", d.String())
		case d.kind == "Secret" && d.tls:
			add(secretsFile, d.String())
		}
	}
	add(runFile, run.Text())
	if j.request.Install.Manifest {
		r.Manifest = streamOf(documents)
	} else if !slices.ContainsFunc(documents, func(d document) bool { return d.kind == config.ConfigKind }) {
		return fmt.Errorf("the chart %s renders no %s with these values", j.session.chart.Name, config.ConfigKind)
	}
	return nil
}
