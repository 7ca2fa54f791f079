package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/check"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
	"haplab/internal/render"
)

// mostPerLine bounds the diagnostics of one template line, which a loop may have run thousands of times.
const mostPerLine = 3

// check answers a Check request.
func (j *job) check() {
	if len(j.request.Config) == 0 {
		j.refuse("there is no configuration to check")
		return
	}
	file := j.request.Config[0]
	node, problems := manifest.Verbatim(manifest.Source(file), manifest.Options{Class: diag.Config, Limits: j.limits()})
	if j.report(problems); problems.HasErrors() {
		return
	}
	// No other file is known here, so each that the configuration names is taken to exist.
	verdict := check.Static(haproxy.Input{Config: node.Str(), Version: j.version, Read: func(string) (string, error) { return "", errors.ErrUnsupported }})
	j.result.HAProxy = &verdict
	for _, finding := range verdict.Findings {
		finding.File = file.Name
		j.result.Diagnostics = append(j.result.Diagnostics, finding.Diagnostic())
	}
}

// judge checks the output of a render. A bare template may write any text, and gets no verdict unless it opens a section.
func (j *job) judge(output *render.Result) *haproxy.Report {
	if output.Files == nil || j.request.BareTemplate && !haproxy.OpensSection(output.Files[protocol.MainFile]) {
		return nil
	}
	verdict := check.Static(output.CheckInput(j.version))
	// A warning about the whole file says that it is a fragment, which most examples are on purpose.
	verdict.Findings = slices.DeleteFunc(verdict.Findings, func(f haproxy.Finding) bool { return f.Line == 0 && f.Severity == diag.Warning })
	return &verdict
}

// locate turns findings about the output into diagnostics at the template lines that wrote it.
func locate(findings []haproxy.Finding, output *render.Result, configs []protocol.File) diag.List {
	type group struct {
		file     string
		line     int
		severity diag.Severity
	}
	var list diag.List
	counts, lastOf := map[group]int{}, map[group]int{}
	lines := lineFinder{configs: configs}
	for _, finding := range findings {
		d := finding.Diagnostic()
		if origin := output.Origins.At(finding.Place); origin != nil {
			g := group{origin.File, origin.Line, d.Severity}
			if counts[g]++; counts[g] > mostPerLine {
				continue
			}
			lastOf[g] = len(list)
			d.Place, d.Chain, d.Output, d.Fixes = origin.Place, origin.Chain, &finding.Place, nil
			narrow(&d, lines.at(origin.Place), markedLineOf(finding, output.Files), finding.Suggestion)
		}
		list = append(list, d)
	}
	for g, count := range counts {
		if count > mostPerLine {
			list[lastOf[g]].Message += fmt.Sprintf(" (and %d more in the output of this line)", count-mostPerLine)
		}
	}
	return list
}

// lineFinder gives lines of the config files, and splits each file once.
type lineFinder struct {
	configs []protocol.File
	lines   map[string][]string
}

func (f *lineFinder) at(place diag.Place) string {
	if f.lines == nil {
		f.lines = map[string][]string{}
		for _, file := range f.configs {
			f.lines[file.Name] = strings.Split(texts.Normalize(file.Text), "\n")
		}
	}
	if lines := f.lines[place.File]; place.Line >= 1 && place.Line <= len(lines) {
		return lines[place.Line-1]
	}
	return ""
}
