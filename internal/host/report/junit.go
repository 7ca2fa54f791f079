package report

import (
	"encoding/xml"
	"fmt"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/host/terminal"
)

type totals struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Time     string `xml:"time,attr"`
}

type testSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	totals
	Suite testSuite `xml:"testsuite"`
}

type testSuite struct {
	totals
	Skipped int        `xml:"skipped,attr"`
	Cases   []testCase `xml:"testcase"`
	Remarks string     `xml:"system-err,omitempty"`
}

type testCase struct {
	Name    string   `xml:"name,attr"`
	Class   string   `xml:"classname,attr"`
	File    string   `xml:"file,attr,omitempty"`
	Line    int      `xml:"line,attr,omitempty"`
	Time    string   `xml:"time,attr"`
	Skipped *verdict `xml:"skipped"`
	Failure *verdict `xml:"failure"`
}

type verdict struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// JUnit gives one suite. The diagnostics that fail the run are a further case, since viewers show only cases.
func (r *Run) JUnit() (string, error) {
	all := *r
	if len(r.Failures) > 0 {
		all.Cases = append([]Case{{Name: "diagnostics", Place: r.Failures[0].Place, Failures: r.Failures}}, r.Cases...)
	}
	suite := testSuite{totals: totals{Name: r.Command, Tests: len(all.Cases)}, Remarks: lines(r.Remarks)}
	suite.Failures, suite.Skipped = all.count()
	total, seen := 0.0, map[string]int{}
	for _, c := range all.Cases {
		element := testCase{Name: terminal.Safe(c.Name), Class: r.Command, File: terminal.Safe(c.Place.File), Line: c.Place.Line, Time: seconds(c.Seconds)}
		// Viewers keep one case of each name, and so could hide a failure.
		if seen[c.Name]++; seen[c.Name] > 1 {
			element.Name += fmt.Sprintf(" (%d)", seen[c.Name])
		}
		if len(c.Failures) > 0 {
			first := c.Failures[0]
			element.Failure = &verdict{terminal.Safe(first.Message), string(first.Code), lines(c.Failures) + terminal.Safe(c.Detail)}
		} else if c.Skipped != "" {
			element.Skipped = &verdict{Message: terminal.Safe(c.Skipped)}
		}
		total, suite.Cases = total+c.Seconds, append(suite.Cases, element)
	}
	suite.Time = seconds(total)
	text, err := xml.MarshalIndent(testSuites{totals: suite.totals, Suite: suite}, "", "  ")
	return xml.Header + string(text) + "\n", err
}

func seconds(n float64) string { return fmt.Sprintf("%.3f", n) }

func lines(list diag.List) string {
	var out strings.Builder
	for _, d := range list {
		fmt.Fprintf(&out, "%s [%s]%s\n", d, d.Code, trail(d))
	}
	return terminal.Safe(out.String())
}
