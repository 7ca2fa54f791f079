// Package check tells whether HAProxy would accept a configuration, without running HAProxy.
//
// It reports an error only where it is sure: what it does not understand, it lets pass.
package check

import (
	"maps"
	"slices"
	"strings"

	"haplab/internal/haproxy"
	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// Static is the static check. It is safe for concurrent use.
func Static(in haproxy.Input) haproxy.Report { return Tree(in.Parse(), in) }

// Tree is Static for a caller that has parsed the input already.
func Tree(tree *syntax.Tree, in haproxy.Input) haproxy.Report {
	version := in.Version.String()
	c := &checker{in: in, version: haproxy.Version(version), tree: tree, table: keywords.For(in.Version), names: newNames()}
	c.file, c.locator, c.scope = haproxy.ConfigName, haproxy.NewLocator(in), c.table.Scopes[""]
	c.anyTrack = strings.Contains(in.Config, "track")
	c.run()
	return haproxy.Report{Method: haproxy.Static, Version: version, Findings: c.findings(c.content), Omitted: c.omitted()}
}

// Short names for what nearly every function here takes.
type (
	span    = syntax.Span
	word    = syntax.Word
	table   = keywords.Table
	scope   = keywords.Scope
	keyword = keywords.Keyword
	sample  = keywords.Sample
	stages  = keywords.Stages
	pattern = keywords.Pattern
	part    = keywords.Part
	value   = keywords.Value
)

func between(start, end int) span { return span{Start: start, End: end} }

func sortedNames[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }
