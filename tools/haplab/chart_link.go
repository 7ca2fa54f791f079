package main

import (
	"cmp"
	"strings"

	"haplab/internal/host/permalink"
	"haplab/internal/input/chart"
	"haplab/internal/protocol"
)

// linkedChart is a chart that the playground is to run, so its values stand alone at the start of the request's Config.
type linkedChart struct {
	request *protocol.Request
	opened  *chart.Result
}

// linkChart is chartConfig for the playground.
func (in *inputs) linkChart() []protocol.File {
	if in.chart.path == "" {
		return nil
	}
	request := in.chartRequest(protocol.OpenChart, in.chart)
	if len(request.Config) == 0 {
		request.Config = []protocol.File{{Name: "values.yaml"}}
	}
	in.linked = &linkedChart{request, in.askChart(request)}
	return request.Config
}

// describe names the chart, for a link with these configs.
func (l *linkedChart) describe(configs permalink.Files) *permalink.Chart {
	if l == nil {
		return nil
	}
	install, named := l.request.Install, l.opened.Chart
	described := &permalink.Chart{
		Name: named.Name, Version: named.Version, Digest: named.Digest,
		Release: install.Release, APIVersions: install.APIVersions, KubeVersion: install.KubeVersion,
	}
	for _, file := range configs[len(l.request.Config):] {
		described.Overlays = append(described.Overlays, file.Name)
	}
	return described
}

// withChartRun returns a request for the playground as one for the engine.
func (in *inputs) withChartRun(request protocol.Request) protocol.Request {
	if in.linked != nil {
		run := *in.linked.request
		run.Op = protocol.RunChart
		request.Config = in.charts.Answer(&run).Config(request.Config)
	}
	return request
}

// chartArguments gives the flags, each followed by its value, that run a link's chart.
func chartArguments(linked *permalink.Chart) []string {
	archive := chart.Description{Name: cmp.Or(linked.Name, "chart"), Version: linked.Version}.ArchiveName()
	return []string{
		"--chart", archive, "--release", linked.Release,
		"--api-versions", strings.Join(linked.APIVersions, ","), "--kube-version", linked.KubeVersion,
	}
}
