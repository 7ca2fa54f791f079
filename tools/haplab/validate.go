package main

import (
	"cmp"
	"io"
	"net/url"
	"runtime"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/drive/validate"
	"haplab/internal/engine"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/binary"
	"haplab/internal/host/folder"
	"haplab/internal/host/report"
	"haplab/internal/input/yaml"
	"haplab/internal/protocol"
)

var validateVerb = verb{
	name:    "validate",
	usage:   "-f CONFIG [flags]",
	summary: "Run the config's validationTests",
	run:     runValidate,
}

func runValidate(c *call) error {
	in := c.inputFlags()
	c.gateFlags()
	format := c.verdictFlags("summary", "json", "yaml")
	var detail validate.Detail
	asked := &in.base.Testing
	c.repeated(&in.base.Tests, "test", "run only the tests that `GLOB` names")
	c.flags.BoolVar(&detail.Targets, "verbose", false, "show the start of the target of each failed assertion")
	c.flags.BoolVar(&detail.Files, "dump-rendered", false, "print every output of every test")
	c.flags.BoolVar(&asked.Merged, "dump-merged", false, "print the merged spec as YAML, and stop")
	c.flags.BoolVar(&detail.Roots, "trace-templates", false, "show how long each root took to render")
	c.flags.BoolVar(&detail.Snippets, "profile-includes", false, "show the 20 slowest snippets")
	c.flags.BoolVar(&asked.Comparisons, "debug-filters", false, "show what sort_by compares")
	snapshots := c.flags.String("snapshot-dir", "", "write the outputs of each test below `DIR`/<test>")
	workers := c.flags.Uint("workers", 0, "run `N` tests at once (default: one for each processor)")
	program := c.flags.String("haproxy", "", "judge haproxy_valid with the binary at `PATH` (default: haproxy on $PATH if it has the chosen version, else the static check)")
	if err := c.parseFlagsOnly(); err != nil {
		return err
	}
	if asked.Merged && (*format == "junit" || *format == "github") {
		return wrongCall("--dump-merged runs no test, so it has no -o %s", *format)
	}
	detail.FailuresOnly = c.gate.quiet
	asked.Files, in.base.Want.Trace = detail.Files || *snapshots != "", detail.Roots || detail.Snippets
	request, err := in.request(protocol.Validate)
	if err != nil {
		return err
	}
	checker, err := binary.Choose(*program, haproxy.Version(request.HAProxyVersion))
	if err != nil {
		in.problems.Errorf(diag.Config, diag.Place{}, "%v", err)
	}
	result := in.ask(request, engine.Options{Checker: checker, Workers: cmp.Or(int(min(*workers, 256)), runtime.NumCPU())})
	if *snapshots != "" && result.TestReport != nil {
		if err := folder.Write(*snapshots, snapshotFiles(result.TestReport)); err != nil {
			result.Diagnostics.Errorf(diag.Render, diag.Place{}, "%v", err)
		}
	}
	return c.finish(*format, request, result, func() error {
		switch {
		case asked.Merged:
			return c.printFile(result.Merged)
		case result.TestReport == nil:
			return nil
		case *format == "yaml": // which has an escape for every control character
			_, err := io.WriteString(c.stdout, yaml.Marshal(result.TestReport))
			return err
		}
		return c.printReport(result.Summary(detail))
	}, testCases(result.TestReport)...)
}

func testCases(tests *validate.TestReport) []report.Case {
	if tests == nil {
		return nil
	}
	var cases []report.Case
	for _, test := range tests.Tests {
		cases = append(cases, report.Case{Name: test.TestName, Place: test.Place, Seconds: test.Duration, Failures: test.Failures()})
	}
	for _, test := range tests.SkippedTests {
		cases = append(cases, report.Case{Name: test.TestName, Place: test.Place, Skipped: test.Reason})
	}
	return cases
}

// snapshotFiles gives each test one folder, whatever it is called.
func snapshotFiles(tests *validate.TestReport) map[string]string {
	files := map[string]string{}
	for _, test := range tests.Tests {
		name := test.TestName
		if strings.Trim(name, ".") == "" || strings.ContainsAny(name, `/\%`) {
			name = "%" + url.PathEscape(name)
		}
		for path, text := range test.Files {
			files[name+"/"+path] = text
		}
	}
	return files
}
