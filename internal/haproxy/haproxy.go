// Package haproxy holds what the stages that read an HAProxy configuration share: the input with its files, the
// versions, and the verdict.
//
// Package syntax parses it. On that tree, check tells whether HAProxy would accept it, and route where a request goes;
// keywords has what each version knows. Package binary asks a real HAProxy instead.
package haproxy

import (
	"cmp"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy/syntax"
)

// ConfigName is the name of the main output of a render.
const ConfigName = "haproxy.cfg"

// DefaultBaseDir is where HAPTIC deploys a render's files unless dataplane.mapsDir says otherwise.
const DefaultBaseDir = "/etc/haproxy"

// Input is a configuration with the files around it.
type Input struct {
	// Config is the text of haproxy.cfg.
	Config string
	// Files holds the other outputs by their path below BaseDir, such as "maps/host.map". It may hold ConfigName too.
	Files map[string]string
	// BaseDir is the absolute directory in which Files are deployed. Empty means DefaultBaseDir.
	BaseDir string
	Version Version
	// Read, when set, is asked for each path that Files lacks, and fs.ErrNotExist from it is an error in the
	// configuration. Without it, an absolute path outside BaseDir is a fact of the environment, and passes.
	Read func(path string) (string, error)
}

// Parse gives the tree of the configuration.
func (in Input) Parse() *syntax.Tree { return syntax.Parse(in.Config, in.Version.String()) }

// Finding is one thing that HAProxy would refuse (diag.Error) or warn about (diag.Warning).
type Finding struct {
	Severity diag.Severity `json:"severity"`
	// Code is empty where the general one applies.
	Code diag.Code `json:"-"`
	// Message is complete: it ends with the suggestion, if there is one.
	Message string `json:"message"`
	// Place is in ConfigName or in one of Input.Files. Its line is 0 for a finding about the whole file.
	diag.Place
	// Offset is the byte offset of the place in its file.
	Offset int `json:"-"`
	// Suggestion is the near name that could stand in the place's range.
	Suggestion string `json:"suggestion,omitempty"`
}

// String gives the finding as a compiler prints it.
func (f Finding) String() string { return f.Diagnostic().String() }

// Diagnostic gives the finding at its place in the output. A caller that knows the template line replaces Place.
func (f Finding) Diagnostic() diag.Diagnostic {
	code := cmp.Or(f.Code, diag.GeneralCode(f.Severity, diag.HAProxy))
	return diag.Diagnostic{Severity: f.Severity, Class: diag.HAProxy, Code: code, Message: f.Message, Place: f.Place, Output: &f.Place}
}

// Method says how a verdict was reached.
type Method string

// The methods.
const (
	Static Method = "static"
	Binary Method = "binary"
)

// Report is the verdict on a configuration.
type Report struct {
	Method Method `json:"method"`
	// Version is the branch of a static check, or the full version of a binary.
	Version string `json:"version"`
	// Findings are in the order of the text.
	Findings []Finding `json:"findings,omitempty"`
	// Omitted counts the findings beyond the first hundred errors and the first hundred warnings.
	Omitted int `json:"omitted,omitempty"`
}

// Err returns the first finding that is an error, or nil when the configuration is accepted.
func (r Report) Err() *Finding {
	if i := slices.IndexFunc(r.Findings, func(f Finding) bool { return f.Severity == diag.Error }); i >= 0 {
		return &r.Findings[i]
	}
	return nil
}

// Valid reports whether the configuration is accepted. Warnings do not count.
func (r Report) Valid() bool { return r.Err() == nil }

// Label says which check gave the report, for showing beside the verdict.
func (r Report) Label() string {
	if r.Method == Binary {
		return "haproxy -c, version " + r.Version
	}
	return "static check for HAProxy " + r.Version
}

// Checker is check.Static, or the Check method of a binary.HAProxy.
type Checker func(Input) Report

// OpensSection reports whether a text is meant as an HAProxy configuration at all. A template may write any text.
func OpensSection(text string) bool {
	for line := range strings.Lines(text) {
		keyword, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		if slices.Contains([]string{"global", "defaults", "frontend", "backend", "listen"}, keyword) {
			return true
		}
	}
	return false
}
