package doctest

import (
	"fmt"
	"strings"
)

// Build writes each run's output into the page, in place of what an earlier build wrote.
func Build(page string, runs []*Run) string {
	var out strings.Builder
	done := 0
	for _, run := range runs {
		if run.end == 0 {
			continue
		}
		for _, old := range run.generated {
			out.WriteString(page[done:old[0]])
			done = max(old[1], min(run.end, len(page)-len(strings.TrimLeft(page[old[1]:], " \t\r\n>"))))
		}
		out.WriteString(page[done:run.end])
		done = run.end
		// Each block takes the closing tag's place on its line, and moves that down with its indentation.
		next := "\n" + marginBefore(page, run.end)
		if strings.Contains(page, "\r\n") {
			next = "\r" + next
		}
		if run.source != "" {
			fmt.Fprintf(&out, `<pre class="%s haplab-source">%s</pre>%s`, generatedClass, escaped(run.source), next)
		}
		if run.output != "" {
			fmt.Fprintf(&out, `<pre class="%s haplab-output" data-file="%s">%s</pre>%s`, generatedClass, run.file, escaped(run.output), next)
		}
	}
	return out.String() + page[done:]
}

// marginBefore gives the blanks before an offset, with Markdown's quotation marks if the line has nothing else.
func marginBefore(page string, offset int) string {
	line := page[strings.LastIndexByte(page[:offset], '\n')+1 : offset]
	if strings.Trim(line, " \t>") == "" {
		return line
	}
	return line[len(strings.TrimRight(line, " \t")):]
}

// escaped keeps text on one line, and free of whatever HTML, Markdown or a site's own templating would act on.
func escaped(text string) string {
	var out strings.Builder
	out.WriteString("<code>")
	for _, r := range text {
		if r < ' ' || strings.ContainsRune("&<>{}`*[\\", r) {
			fmt.Fprintf(&out, "&#%d;", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String() + "</code>"
}
