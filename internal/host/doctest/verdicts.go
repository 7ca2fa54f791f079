package doctest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/protocol"
)

// missingLines reports each expected line that the output lacks. Runs of blanks count as one, and order does not count.
func (e *Example) missingLines(page string, files map[string]string, fallback string) diag.List {
	var missing diag.List
	for _, block := range e.expected {
		name := cmp.Or(block.name, fallback)
		paths := slices.Sorted(maps.Keys(files))
		i := slices.IndexFunc(paths, func(path string) bool { return path == name || strings.HasSuffix(path, "/"+name) })
		if i < 0 {
			missing.Errorf(diag.Render, diag.Place{File: page, Line: block.Line}, "the output has no file %s, only %s", name, strings.Join(paths, ", ")).
				Coded(diag.MissingLine)
			continue
		}
		lines := squeezedLines(files[paths[i]])
		for n, line := range squeezedLines(block.Text) {
			if line == "" || slices.Contains(lines, line) {
				continue
			}
			d := missing.Errorf(diag.Render, block.locate(page, diag.Place{Line: n + 1}), "%s lacks the line %q", paths[i], line).
				Coded(diag.MissingLine)
			if near := spell.Nearest(line, lines); near != "" {
				d.Message += fmt.Sprintf("; the nearest is %q", near)
			}
		}
	}
	return missing
}

func squeezedLines(text string) []string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.Join(strings.Fields(line), " ")
	}
	return lines
}

// failedTests runs the validation tests of a request that renders, and gives an error for each that fails.
func (r *Runner) failedTests(request protocol.Request) diag.List {
	request.Op = protocol.Validate
	result := r.Engine.Do(&request)
	if result.TestReport == nil {
		return nil
	}
	var failures diag.List
	for _, test := range result.Tests {
		failures = append(failures, test.Failures()...)
	}
	return failures
}
