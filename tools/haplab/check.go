package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/binary"
	"haplab/internal/haproxy/check"
	"haplab/internal/host/report"
	"haplab/internal/input/yaml"
	"haplab/internal/protocol"
)

var checkVerb = verb{
	name:    "check",
	usage:   "FILE [flags]",
	summary: "Tell whether HAProxy would accept a configuration",
	run:     runCheck,
}

// checkResult is what check prints as JSON.
type checkResult struct {
	protocol.Outcome
	Valid bool `json:"valid"`
	// HAProxy is absent when the file could not be read.
	HAProxy *haproxy.Report `json:"haproxy,omitempty"`
}

func runCheck(c *call) error {
	in := &inputs{call: c}
	c.projectFlag()
	c.versionFlag(&in.base.HAProxyVersion)
	program := c.flags.String("haproxy", "", "run the HAProxy at `PATH` in place of the static check")
	c.flags.Int64Var(&in.base.Limits.InputBytes, "max-input", yaml.DefaultBytes, "the most `BYTES` of a file")
	c.gateFlags()
	c.gate.checksOnly = true
	format := c.verdictFlags("text", "json")
	words, err := c.parse()
	if err != nil {
		return err
	}
	if len(words) != 1 {
		return wrongCall("name one HAProxy configuration, or - for standard input")
	}
	if in.base.Limits.InputBytes <= 0 {
		return wrongCall("--max-input must be above 0")
	}
	var h *binary.HAProxy
	if *program != "" {
		if h, err = binary.Open(*program); err != nil {
			return wrongCall("--haproxy: %v", err)
		}
	}
	files := &neighbours{in: in, dir: filepath.Dir(words[0]), texts: map[string]string{}}
	result := files.check(words[0], h)
	name, quoted := words[0], &protocol.Request{Rendered: files.all()}
	if name == "-" {
		name = stdinName
	}
	judged := report.Case{Name: name, Place: diag.Place{File: name}, Failures: result.Diagnostics}
	return c.finish(*format, quoted, result, func() error { return c.printVerdict(name, result) }, judged)
}

func (c *call) printVerdict(name string, result *checkResult) error {
	if result.HAProxy == nil {
		return nil
	}
	verdict := "valid"
	if !result.Valid {
		verdict = "not valid"
	}
	if n := result.HAProxy.Omitted; n > 0 {
		verdict += fmt.Sprintf(", with %d more findings than are shown", n)
	}
	return c.printReport(fmt.Sprintf("%s: %s (%s)\n", name, verdict, result.HAProxy.Label()))
}

// neighbours reads a configuration and the files that it names, and keeps their texts for quoting.
type neighbours struct {
	in    *inputs
	dir   string
	texts map[string]string
}

func (n *neighbours) check(path string, h *binary.HAProxy) *checkResult {
	result := &checkResult{Outcome: protocol.Outcome{Diagnostics: diag.List{}}}
	file := n.in.read(diag.HAProxy, path)
	if file != nil && int64(len(file.Text)) > n.in.base.Limits.InputBytes {
		n.in.problems.Errorf(diag.HAProxy, diag.Place{File: file.Name}, "it is larger than %d bytes; --max-input raises the limit", n.in.base.Limits.InputBytes).
			Coded(diag.UnreadableFile)
	}
	if n.in.problems.HasErrors() {
		result.Diagnostics = n.in.problems
		return result
	}
	input := haproxy.Input{Config: file.Text, Version: haproxy.Version(n.in.base.HAProxyVersion), Read: n.read}
	var found haproxy.Report
	switch {
	case h == nil:
		found = check.Static(input)
	case path == "-":
		found = h.Check(input)
	default:
		found = h.CheckFile(path, file.Text)
	}
	n.texts[file.Name] = file.Text
	for i := range found.Findings {
		f := &found.Findings[i]
		if f.File == haproxy.ConfigName {
			f.File = file.Name
		}
		d := f.Diagnostic()
		d.Output = nil
		if f.Suggestion != "" {
			d.Fixes = []diag.Fix{diag.Replace(f.Place, f.Suggestion)}
		}
		result.Diagnostics = append(result.Diagnostics, d)
	}
	result.Valid, result.HAProxy = found.Valid(), &found
	return result
}

// all gives the files that were read.
func (n *neighbours) all() []protocol.File {
	var files []protocol.File
	for name, text := range n.texts {
		files = append(files, protocol.File{Name: name, Text: text})
	}
	return files
}

// errNotRead stands for a file that exists, but whose content is not to be judged.
var errNotRead = errors.New("not read")

// read looks where HAProxy would, and then beside the configuration, where `render --out` puts what is deployed
// below /etc/haproxy.
func (n *neighbours) read(name string) (string, error) {
	places := []string{name}
	if below := strings.TrimPrefix(name, haproxy.DefaultBaseDir+"/"); !filepath.IsAbs(below) {
		places = append(places, filepath.Join(n.dir, below))
	}
	for _, place := range places {
		info, err := os.Stat(place)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil || !info.Mode().IsRegular() || info.Size() > n.in.base.Limits.InputBytes {
			return "", cmp.Or(err, errNotRead)
		}
		data, err := os.ReadFile(place)
		n.texts[name] = string(data)
		return n.texts[name], err
	}
	return "", fs.ErrNotExist
}
