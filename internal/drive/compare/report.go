package compare

import (
	"fmt"
	"strings"

	"haplab/internal/base/texts"
	"haplab/internal/drive/reload"
	"haplab/internal/haproxy"
	"haplab/internal/protocol"
)

const (
	// listed is how many operations and moved requests a report names, unless it is to name all.
	listed = 20
	// longestComment leaves room below the 65,536 characters that GitHub takes in a comment.
	longestComment = 60_000
)

// A Report writes a comparison for a person.
type Report struct {
	*reload.Decision
	*protocol.Comparison
	// HAProxy is the check of the new side. It may be nil.
	HAProxy *haproxy.Report
	// All lists every operation and moved request.
	All bool
}

// A part is a heading with its lines.
type part struct {
	heading string
	lines   []string
}

func (r Report) meaning() string {
	switch {
	case r.Verdict == reload.Reload && r.Unchanged:
		return "No file changes, but a deployment of these files would reload."
	case r.Verdict == reload.Reload:
		return "HAProxy reloads."
	case r.Verdict == reload.Runtime:
		return "HAProxy takes the change at run time, without a reload."
	case r.Unchanged:
		return "No file changes, so there is nothing to deploy."
	}
	return "Files are written, and the running HAProxy is not told."
}

func (r Report) parts() (parts []part) {
	add := func(heading string, lines []string, most int) {
		if len(lines) > most && !r.All {
			lines = append(lines[:most:most], fmt.Sprintf("… and %d more; --all lists them", len(lines)-most))
		}
		parts = append(parts, part{heading, lines})
	}
	if r.HAProxy != nil && !r.HAProxy.Valid() {
		add("HAProxy would refuse the new output", []string{r.HAProxy.Err().String()}, listed)
	}
	var lines []string
	for i, reason := range r.Reasons {
		at := r.ReasonPlaces[i]
		if at.Note {
			reason = "note: " + reason
		}
		if at.Line > 0 {
			reason = fmt.Sprintf("%s:%d: %s", at.File, at.Line, reason)
		}
		lines = append(lines, reason)
	}
	if r.OmittedReasons > 0 {
		lines = append(lines, fmt.Sprintf("… and %d more", r.OmittedReasons))
	}
	if lines != nil {
		add(texts.Count(len(r.Reasons)+r.OmittedReasons, "reason"), lines, len(lines))
	}
	lines = nil
	for _, op := range r.Ops {
		lines = append(lines, op.Text)
	}
	if lines != nil {
		add(texts.Count(len(r.Ops), "operation")+" ("+strings.Join(r.OpCounts(), ", ")+")", lines, listed)
	}
	lines = nil
	for _, move := range r.Traffic.Moved {
		lines = append(lines, move.Sentence)
	}
	add(r.Traffic.Sentence, lines, listed)
	if last := &parts[len(parts)-1]; r.Traffic.FirstUnknown != "" {
		last.lines = append(last.lines, "note: "+r.Traffic.FirstUnknown)
	}
	return parts
}

func (p part) title() string {
	if len(p.lines) == 0 {
		return p.heading + "."
	}
	return p.heading + ":"
}

// describe stands for a diff that has no lines to show.
func describe(d protocol.OutputDiff) string {
	if d.Hidden {
		return fmt.Sprintf("%s is %s; its content is secret", d.Path, d.Status)
	}
	return fmt.Sprintf("%s is %s, and is empty", d.Path, d.Status)
}

// Text is for a terminal. Its first line is the verdict alone.
func (r Report) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n%s\n", r.Verdict, r.meaning())
	for _, p := range r.parts() {
		fmt.Fprintf(&out, "\n%s\n", p.title())
		for _, line := range p.lines {
			fmt.Fprintf(&out, "  %s\n", line)
		}
	}
	for _, d := range r.Diffs {
		if d.Patch == "" {
			d.Patch = describe(d) + "\n"
		}
		fmt.Fprintf(&out, "\n%s", d.Patch)
	}
	return out.String()
}

// Markdown is a comment for a pull request. The user's text stands only in code blocks, so it cannot mention or link to anything.
func (r Report) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "### haplab: `%s`\n\n%s\n", r.Verdict, r.meaning())
	for _, p := range r.parts() {
		fmt.Fprintf(&out, "\n**%s**\n", p.title())
		if len(p.lines) > 0 {
			fmt.Fprintf(&out, "\n%s", fenced("text", strings.Join(p.lines, "\n")+"\n"))
		}
	}
	if len(r.Diffs) == 0 {
		return out.String()
	}
	var patches strings.Builder
	added, removed, omitted := 0, 0, 0
	for _, d := range r.Diffs {
		added, removed = added+d.Added, removed+d.Removed
		if d.Patch == "" {
			d.Patch = "# " + describe(d) + "\n"
		}
		if !r.All && out.Len()+patches.Len()+len(d.Patch) > longestComment {
			d.Patch = fmt.Sprintf("# %s is %s: +%d −%d, too long to show here\n", d.Path, d.Status, d.Added, d.Removed)
		}
		if !r.All && out.Len()+patches.Len() > longestComment {
			omitted++
			continue
		}
		patches.WriteString(d.Patch)
	}
	if omitted > 0 {
		fmt.Fprintf(&patches, "# … and %s\n", texts.Count(omitted, "more output"))
	}
	summary := fmt.Sprintf("%s: +%d −%d", texts.Count(len(r.Diffs), "changed output"), added, removed)
	fmt.Fprintf(&out, "\n<details><summary>%s</summary>\n\n%s\n</details>\n", summary, fenced("diff", patches.String()))
	return out.String()
}

// fenced makes a code block whose fence is longer than any run of backticks in it.
func fenced(language, text string) string {
	longest, run := 2, 0
	for _, b := range []byte(text) {
		if run++; b != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + language + "\n" + text + fence + "\n"
}
