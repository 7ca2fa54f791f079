package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/host/folder"
	"haplab/internal/input/chart"
	"haplab/internal/protocol"
)

// chartSource names a chart and the values to run it with.
type chartSource struct {
	path   string
	values []string
}

// chartFlags declares --chart, --values and the flags of a release.
func (in *inputs) chartFlags() {
	c, install := in.call, &in.base.Install
	c.flags.StringVar(&in.chart.path, "chart", "", "take the config from the Helm chart in this `DIR|TGZ`")
	c.repeated(&in.chart.values, "values", "`FILE` of the chart's values, or a Flux HelmRelease or Argo CD Application that holds them")
	c.flags.StringVar(&install.Release, "release", "", "`NAME` of the chart's release (default release-name)")
	c.repeated(&install.APIVersions, "api-versions", "an API `VERSION` that the chart finds in its cluster")
	c.flags.StringVar(&install.KubeVersion, "kube-version", "", "Kubernetes `VERSION` that the chart finds (default "+chart.DefaultKubeVersion+")")
}

// checkChartFlags refuses the flags that mean nothing without a chart.
func (in *inputs) checkChartFlags() error {
	install := in.base.Install
	if in.chart.path == "" && (in.chart.values != nil || install.Release != "" || install.APIVersions != nil || install.KubeVersion != "") {
		return wrongCall("--values, --release, --api-versions and --kube-version need --chart. Beside rendered output, give values with -f")
	}
	return nil
}

// isChartFolder is false for a subchart that only holds a library, since that can be read as a config.
func isChartFolder(path string) bool {
	_, noMetadata := os.Stat(filepath.Join(path, "Chart.yaml"))
	_, noTemplates := os.Stat(filepath.Join(path, "templates"))
	return noMetadata == nil && noTemplates == nil
}

// chartRequest reads a chart and its values. What cannot be read is added to in.problems.
func (in *inputs) chartRequest(op protocol.Op, source chartSource) *protocol.Request {
	request := in.base
	request.Op, request.Config = op, in.readAll(diag.Config, source.values)
	if info, err := os.Stat(source.path); err != nil || !info.IsDir() {
		archive, err := in.call.readFile(source.path, chart.MostBytes)
		if err != nil && strings.Contains(source.path, "://") {
			err = errors.New("haplab downloads no chart. Get its archive with `helm pull`, and name that file")
		}
		if err != nil {
			in.cannotRead(diag.Config, source.path, err)
		}
		request.Resources = []protocol.File{archive}
		return &request
	}
	files, err := chart.ReadFolder(os.DirFS(source.path))
	if err != nil {
		in.problems = append(in.problems, chart.Refusal(source.path, err)...)
	}
	request.Install.Folder = true
	for _, name := range plain.Keys(files) {
		request.Resources = append(request.Resources, protocol.File{Name: name, Text: files[name]})
	}
	return &request
}

// askChart answers a request of chartRequest, unless a file could not be read. Its diagnostics are added to in.problems.
func (in *inputs) askChart(request *protocol.Request) *chart.Result {
	if in.problems.HasErrors() {
		return &chart.Result{}
	}
	result := in.charts.Answer(request)
	in.problems = append(in.problems, result.Diagnostics...)
	return result
}

// chartArchive returns the chart of an OpenChart request as a .tgz.
func chartArchive(request *protocol.Request, opened *chart.Result) string {
	if request.Install.Folder {
		return string(opened.Archive)
	}
	return request.Resources[0].Text
}

// chartConfig runs a chart, and returns the files that stand for it at the start of a request's Config.
// After an error, which is added to in.problems, they are the texts that the error may quote.
func (in *inputs) chartConfig(source chartSource) []protocol.File {
	if source.path == "" {
		return nil
	}
	request := in.chartRequest(protocol.RunChart, source)
	result := in.askChart(request)
	return slices.Concat(result.Config(request.Config), result.Sources)
}

var templateVerb = verb{
	name:    "template",
	usage:   "--chart CHART [--values FILE] [flags]",
	summary: "Print what a Helm chart renders, as helm template does",
	run:     runTemplate,
}

// chartOnlyFlags declares the flags of a verb whose only input is a chart.
func (c *call) chartOnlyFlags() *inputs {
	in := &inputs{call: c}
	c.projectFlag()
	in.chartFlags()
	c.shorthand("f", "values")
	c.limitFlags(&in.base.Limits)
	return in
}

func (in *inputs) parseChartOnly() error {
	err := in.call.parseFlagsOnly()
	if err == nil && in.chart.path == "" {
		return wrongCall("name the chart with --chart DIR or --chart FILE.tgz")
	}
	return err
}

func runTemplate(c *call) error {
	in := c.chartOnlyFlags()
	c.flags.StringVar(&in.base.Namespace, "namespace", "", "`NAME` of the release's namespace (default default)")
	c.shorthand("n", "namespace")
	c.gateFlags()
	format := c.formatFlag("text", "json")
	out := c.flags.String("out", "", "write the config and its libraries below `DIR`, as the files that diagnostics name")
	if err := in.parseChartOnly(); err != nil {
		return err
	}
	in.base.Install.Manifest = true
	request := in.chartRequest(protocol.RunChart, in.chart)
	result := in.askChart(request)
	result.Diagnostics = in.problems
	if *out != "" && !result.Failed() {
		if err := folder.Write(*out, result.Files); err != nil {
			result.Diagnostics.Errorf(diag.Config, diag.Place{}, "%v", err)
		}
	}
	return c.finish(*format, &protocol.Request{Config: slices.Concat(request.Config, result.Sources)}, result, func() error {
		if *out != "" {
			return nil
		}
		return c.printFile(result.Manifest)
	})
}
