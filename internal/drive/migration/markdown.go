package migration

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

const manualURL = "https://haproxy-haptic.org/docs/"

var (
	// inline matches a code span, or a link with its words and its target. A note has no other markup.
	inline       = regexp.MustCompile("`[^`]+`|\\[([^\\[\\]]+)\\]\\(([^()\\s]+)\\)")
	relativeLink = regexp.MustCompile(`^([\w/-]+)\.md(#[\w-]*)?$`)
	webLink      = regexp.MustCompile(`^https?://[^<>"\\]+$`)
)

// resolveLinks makes the links into HAPTIC's manual absolute. Of one that leads neither there nor to the web, the words stay.
func resolveLinks(note string) string {
	return inline.ReplaceAllStringFunc(strings.TrimSpace(note), func(span string) string {
		parts := inline.FindStringSubmatch(span)
		words, target := parts[1], parts[2]
		if page := relativeLink.FindStringSubmatch(target); page != nil {
			return "[" + words + "](" + manualURL + page[1] + "/" + page[2] + ")"
		}
		if target == "" || webLink.MatchString(target) {
			return span
		}
		return words
	})
}

// An underscore inside a word is no markup, but one at its edge is.
var markup = regexp.MustCompile("[\\\\`*\\[\\]<>&~!$@]|\\b_|_\\b")

func escape(text string) string { return markup.ReplaceAllString(text, `\$0`) }

// escapeNote keeps a note's code spans and links, and makes the rest text.
func escapeNote(note string) string {
	var out strings.Builder
	end := 0
	for _, at := range inline.FindAllStringSubmatchIndex(note, -1) {
		out.WriteString(escape(note[end:at[0]]))
		if at[2] < 0 {
			out.WriteString(note[at[0]:at[1]])
		} else {
			fmt.Fprintf(&out, "[%s](%s)", escapeNote(note[at[2]:at[3]]), note[at[4]:at[5]])
		}
		end = at[1]
	}
	return out.String() + escape(note[end:])
}

func writeRow(out *strings.Builder, cells ...string) {
	for _, cell := range cells {
		out.WriteString("| " + strings.ReplaceAll(oneLine(cell), "|", `\|`) + " ")
	}
	out.WriteString("|\n")
}

func writeTable(out *strings.Builder, objects []Object, kind, key string) {
	if len(objects) == 0 {
		return
	}
	out.WriteString("\n")
	writeRow(out, kind, key, "Status", "Note", "Where")
	out.WriteString("|---|---|---|---|---|\n")
	for _, o := range objects {
		name := escape(o.path())
		if len(o.Findings) == 0 {
			writeRow(out, name, "", "", escape(cmp.Or(o.Problem, noKeys)), escape(lineOf(o.Place)))
		}
		for _, f := range o.Findings {
			writeRow(out, name, escape(f.name()), string(f.Status), escapeNote(strings.Join(f.remarks(), " ")), escape(lineOf(f.Place)))
		}
	}
}

// Markdown returns the report with a table for each source. It has no values, so that it can go into a pull request.
func (r *Result) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "# Migration to HAPTIC\n\n%s\n\n**%s**\n\n%s\n", r.totals(), r.Verdict, escape(oneLine(r.Table.Sentence)))
	for _, source := range r.Sources {
		fmt.Fprintf(&out, "\n## %s\n", source.Source)
		if source.Advice != "" {
			fmt.Fprintf(&out, "\n%s\n", source.Advice)
		}
		writeTable(&out, source.Ingresses, ingressKind, "Annotation")
		writeTable(&out, source.ConfigMaps, configMapKind, "Key")
	}
	for _, rest := range r.remainders() {
		fmt.Fprintf(&out, "\n## %s\n\n", rest.title)
		for _, o := range rest.objects {
			fmt.Fprintf(&out, "- %s\n", escape(strings.TrimSpace(o.heading()+" "+o.Problem)))
		}
	}
	if legend := r.legend(); legend != nil {
		fmt.Fprintf(&out, "\n## Legend\n\n- %s\n", strings.Join(legend, "\n- "))
	}
	return out.String()
}
