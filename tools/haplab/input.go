package main

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
	"haplab/internal/haproxy"
	"haplab/internal/host/project"
	"haplab/internal/input/chart"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
)

// stdinName is what diagnostics call standard input.
const stdinName = "<stdin>"

// inputs holds the flags that the verbs share.
type inputs struct {
	call               *call
	configs, resources []string
	scenario, requests string
	schemas            schemaSources
	chart              chartSource
	charts             chart.Session
	// charted counts the files at the start of the request's Config that came from the chart.
	charted int
	linked  *linkedChart
	// base holds the flags that go into a request as they are.
	base protocol.Request
	// problems holds what went wrong with reading. The engine is not asked when one is an error.
	problems diag.List
}

// inputFlags declares -f, -r, the schema flags, --namespace, --haproxy-version, --now and the limits.
func (c *call) inputFlags() *inputs {
	in := &inputs{call: c}
	c.projectFlag()
	c.repeated(&in.configs, "file", "config or library: a `FILE`, a folder, or - for standard input")
	c.shorthand("f", "file")
	c.repeated(&in.resources, "resources", "Kubernetes objects: a `FILE`, a folder, or -")
	c.shorthand("r", "resources")
	in.chartFlags()
	in.schemaFlags()
	c.flags.BoolVar(&in.base.Untyped, "untyped", false, "give templates every object as a map; schemas still check the objects")
	c.repeated(&in.base.UnavailableSchemas, "schema-unavailable", "treat the schema of the watch `KEY` as unavailable")
	c.flags.StringVar(&in.base.Namespace, "namespace", "", "`NAME` for namespaced objects that have none, and of a chart's release")
	c.shorthand("n", "namespace")
	c.flags.BoolVar(&in.base.Complete, "complete", false, "fill in what a cluster would: defaults, metadata, endpoints and TLS Secrets")
	c.flags.Func("now", "the `TIME` that templates see, in RFC 3339", func(value string) error {
		in.base.Now = value
		if _, err := time.Parse(time.RFC3339, value); err != nil {
			return errors.New("want a time such as 2026-01-02T15:04:05Z")
		}
		return nil
	})
	c.versionFlag(&in.base.HAProxyVersion)
	c.limitFlags(&in.base.Limits)
	return in
}

// scenarioFlag declares --scenario.
func (in *inputs) scenarioFlag(usage string) {
	in.call.flags.StringVar(&in.scenario, "scenario", "", usage)
}

// valuesFlag declares --set.
func (in *inputs) valuesFlag() {
	in.base.Values = map[string]string{}
	in.call.flags.Func("set", "a value of a LynqForm's row, as `KEY=VALUE` (repeatable)", func(pair string) error {
		key, value, ok := strings.Cut(pair, "=")
		if !ok || key == "" {
			return errors.New("want KEY=VALUE, such as uid=acme")
		}
		in.base.Values[key] = value
		return nil
	})
}

// versionFlag declares --haproxy-version.
func (c *call) versionFlag(version *string) {
	c.flags.Func("haproxy-version", "HAProxy `VERSION` to render for and check against (default: the config's, else "+protocol.DefaultHAProxyVersion+")", func(value string) error {
		parsed, err := haproxy.ParseVersion(value)
		*version = string(parsed)
		return err
	})
}

// request reads the files that the flags name. A file that cannot be read is added to in.problems;
// the error is for a wrong call.
func (in *inputs) request(op protocol.Op) (*protocol.Request, error) {
	if err := in.checkChartFlags(); err != nil {
		return nil, err
	}
	if len(in.configs) == 0 && in.chart.path == "" {
		if in.call.project != "" {
			return nil, wrongCall("%s has neither config nor chart: add one, or give -f FILE", in.call.project)
		}
		if _, err := os.Stat("haplab.yml"); err == nil {
			return nil, wrongCall("a project's file is called %s: rename haplab.yml, or name it with --project", project.FileName)
		}
		return nil, wrongCall("name the config with -f FILE or --chart, or in a %s; `haplab init` writes one", project.FileName)
	}
	if err := in.checkStdin(); err != nil {
		return nil, err
	}
	in.problems = append(in.problems, in.call.projectWarnings...)
	request := in.base
	request.Op = op
	var charted []protocol.File
	if op == protocol.Redact {
		// The playground runs a chart itself.
		charted = in.linkChart()
	} else {
		charted = in.chartConfig(in.chart)
	}
	request.Config, in.charted = slices.Concat(charted, in.readAll(diag.Config, in.configs)), len(charted)
	request.Resources = in.readAll(diag.Resources, in.resources)
	if in.scenario != "" {
		request.Scenario = in.read(diag.Scenario, in.scenario)
	}
	if in.requests != "" {
		request.Requests = in.read(diag.Requests, in.requests)
	}
	request.Schemas = in.readSchemas()
	return &request, nil
}

func (in *inputs) checkStdin() error {
	fromStdin := 0
	for _, name := range slices.Concat(in.configs, in.chart.values, in.resources, []string{in.chart.path, in.scenario, in.requests}) {
		if name == "-" {
			fromStdin++
		}
	}
	if fromStdin > 1 {
		return wrongCall("standard input (-) can be read only once")
	}
	return nil
}

func (in *inputs) readAll(class diag.Class, paths []string) []protocol.File {
	var files []protocol.File
	for _, path := range paths {
		names := []string{path}
		if info, err := os.Stat(path); err == nil && info.IsDir() && path != "-" {
			if class == diag.Config && isChartFolder(path) {
				in.problems.Errorf(class, diag.Place{File: path}, "this is the folder of a Helm chart: give it with --chart").Coded(diag.UnreadableFile)
				continue
			}
			if names, err = manifestsIn(path, true); err != nil {
				in.cannotRead(class, path, err)
			} else if len(names) == 0 {
				in.problems.Warnf(class, diag.Place{File: path}, "the folder holds no .yaml, .yml or .json file").Coded(diag.EmptyFolder)
			}
		}
		for _, name := range names {
			if file := in.read(class, name); file != nil {
				files = append(files, *file)
			}
		}
	}
	return files
}

func (in *inputs) read(class diag.Class, path string) *protocol.File {
	file, err := in.call.readFile(path, in.base.Limits.InputBytes)
	if err != nil {
		in.cannotRead(class, path, err)
		return nil
	}
	// HAProxy reads bytes, and a file past the limit has been cut short.
	if class != diag.HAProxy && int64(len(file.Text)) <= cmp.Or(in.base.Limits.InputBytes, manifest.DefaultBytes) {
		file.Text = texts.Decode(file.Text)
	}
	return &file
}

func (in *inputs) cannotRead(class diag.Class, path string, err error) {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		path, err = cause.Path, cause.Err
	}
	in.problems.Errorf(class, diag.Place{File: path}, "cannot read it: %v", err).Coded(diag.UnreadableFile)
}

// readFile reads a file, or standard input for "-". It stops one byte past the limit (0 for the default),
// which is enough for the reader of the text to refuse it.
func (c *call) readFile(path string, limit int64) (protocol.File, error) {
	name, source := stdinName, c.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return protocol.File{}, err
		}
		defer file.Close()
		name, source = path, file
	}
	var text strings.Builder
	_, err := io.Copy(&text, io.LimitReader(source, cmp.Or(limit, manifest.DefaultBytes)+1))
	return protocol.File{Name: name, Text: text.String()}, err
}

// manifestsIn lists the YAML and JSON files of a folder in name order. When it descends, it passes over hidden folders.
func manifestsIn(dir string, descend bool) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), ".#"), strings.HasPrefix(entry.Name(), "._"):
			// Emacs keeps a lock, and macOS a file's attributes, under that file's own extension.
		case !entry.IsDir():
			if slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path))) && !project.IsFile(path) {
				names = append(names, path)
			}
		case descend && !strings.HasPrefix(entry.Name(), "."):
			inner, innerErr := manifestsIn(path, true)
			names, err = append(names, inner...), cmp.Or(err, innerErr)
		}
	}
	return names, err
}
