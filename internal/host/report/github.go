package report

import (
	"fmt"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/host/terminal"
)

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	levels         = map[diag.Severity]string{diag.Error: "error", diag.Warning: "warning", diag.Info: "notice"}
)

// GitHub gives an annotation for each diagnostic and failure, and then the count. Each is one line, so no text of the
// input can begin a command of its own. Failures come first, because GitHub shows only the first few of a step.
//
// inRepository gives a file's path from the top of the repository, or "" for one that is not in it.
func (r *Run) GitHub(inRepository func(file string) string) string {
	var out strings.Builder
	fail := func(list diag.List, detail string) {
		for _, d := range list {
			out.WriteString(annotation("error", d, inRepository(d.File), detail))
		}
	}
	fail(r.Failures, "")
	for _, c := range r.Cases {
		fail(c.Failures, c.Detail)
	}
	for _, d := range r.Remarks {
		out.WriteString(annotation(levels[d.Severity], d, inRepository(d.File), ""))
	}
	return out.String() + r.Count() + "\n"
}

func annotation(level string, d diag.Diagnostic, path, detail string) string {
	message, properties := strings.TrimRight(d.Message+trail(d)+"\n"+detail, "\n"), ""
	if path != "" {
		properties = "file=" + escapeProperty.Replace(terminal.Safe(path)) + position(d.Place) + ","
	} else if d.File != "" {
		message = d.Place.String() + ": " + message
	}
	return fmt.Sprintf("::%s %stitle=%s::%s\n", level, properties, d.Code, escapeMessage.Replace(terminal.Safe(message)))
}

// position gives columns only within one line, as GitHub requires.
func position(at diag.Place) string {
	switch {
	case at.Line == 0:
		return ""
	case at.EndLine > at.Line:
		return fmt.Sprintf(",line=%d,endLine=%d", at.Line, at.EndLine)
	case at.Column == 0:
		return fmt.Sprintf(",line=%d", at.Line)
	}
	return fmt.Sprintf(",line=%d,col=%d,endColumn=%d", at.Line, at.Column, max(at.Column, at.EndColumn-1))
}
