package binary

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
	"haplab/internal/haproxy"
)

// maxOutput bounds what is kept of a run's output. Alerts come last, so it is the end that is kept.
const maxOutput = 4 << 20

type boundedBuffer struct{ data []byte }

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.data = append(b.data, p...); len(b.data) > maxOutput {
		b.data = slices.Delete(b.data, 0, len(b.data)-maxOutput/2)
	}
	return len(p), nil
}

func (b *boundedBuffer) String() string { return string(b.data) }

var (
	messageStart = regexp.MustCompile(`(?m)^\[(ALERT|WARNING|NOTICE|DIAG)\] +[^:\n]*: (?:config ?: )?`)
	leadingPlace = regexp.MustCompile(`^(?:[pP]arsing ?)?\[haproxy\.cfg:\d+\] ?: *`)
	anyPlace     = regexp.MustCompile(`haproxy\.cfg:(\d+)`)
	// noise sums up other messages, or follows from -dr.
	noise   = regexp.MustCompile(`^(Error\(s\) found in|Fatal errors found|Failed to initialize server)|could not resolve address|(?i:running as root|started as (the )?root)`)
	verdict = regexp.MustCompile(`(?m)^(Warnings were found\.|Configuration file is valid)$`)
)

func renameConfig(output, path string) string {
	return strings.ReplaceAll(output, path, haproxy.ConfigName)
}

// readFindings turns HAProxy's messages into findings. The exit status decides: there is an error only if it is not 0.
func readFindings(output, config string, exit error) []haproxy.Finding {
	var findings []haproxy.Finding
	output = verdict.ReplaceAllString(output, "")
	lines := texts.Index(config)
	starts := messageStart.FindAllStringSubmatchIndex(output, -1)
	for i, start := range starts {
		end := len(output)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		level, text := output[start[2]:start[3]], strings.Join(strings.Fields(output[start[1]:end]), " ")
		if level == "NOTICE" || level == "DIAG" || noise.MatchString(text) {
			continue
		}
		f := wholeFile(diag.Warning, leadingPlace.ReplaceAllString(text, ""))
		if level == "ALERT" && exit != nil {
			f.Severity = diag.Error
		}
		if match := anyPlace.FindStringSubmatch(text); match != nil {
			if n, _ := strconv.Atoi(match[1]); 1 <= n && n <= lines.LineAt(len(config)-1) {
				markLine(&f, config, n, lines.Start(n))
			}
		}
		findings = append(findings, f)
	}
	if exit != nil && (haproxy.Report{Findings: findings}).Valid() {
		last := output[strings.LastIndexByte(strings.TrimSpace(output), '\n')+1:]
		findings = append(findings, wholeFile(diag.Error, cmp.Or(strings.TrimSpace(last), "HAProxy ended with "+exit.Error())))
	}
	slices.SortStableFunc(findings, func(a, b haproxy.Finding) int { return a.Line - b.Line })
	return findings
}

func wholeFile(severity diag.Severity, message string) haproxy.Finding {
	return haproxy.Finding{Severity: severity, Message: message, Place: diag.Place{File: haproxy.ConfigName}}
}

// markLine places a finding on a whole line without its indent, as HAProxy names no columns.
func markLine(f *haproxy.Finding, config string, number, offset int) {
	line, _, _ := strings.Cut(config[offset:], "\n")
	line = strings.TrimRight(line, " \t\r")
	indent := len(line) - len(strings.TrimLeft(line, " \t"))
	f.Line, f.EndLine, f.Offset = number, number, offset+indent
	f.Column, f.EndColumn = indent+1, utf8.RuneCountInString(line)+1
}
