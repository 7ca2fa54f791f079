package doctest

import (
	"regexp"
	"strings"
)

// A fence is a fenced code block at a byte offset of its page.
type fence struct {
	Block
	offset int
	// folded is the line of the innermost collapsible admonition around it, which becomes a details element, or 0.
	folded int
}

// A fold is a "???" line of MkDocs, which holds what is indented below it.
type fold struct{ line, indent int }

var (
	// Any indentation opens a fence, as it does inside MkDocs' admonitions and tabs. So does a quotation.
	fenceOpening = regexp.MustCompile("^([ \t>]*)(```+[^`]*|~~~.*)$")
	codeSpan     = regexp.MustCompile("``[^\n]+?``|`[^`\n]+`")
)

// liftFences takes the fenced blocks out of Markdown, and blanks them and the code spans, so that the tags that remain
// are the page's own. Offsets and lines stay as they are.
func liftFences(page string) (rest string, fences []fence) {
	var out strings.Builder
	var open *fence
	var marker, margin string // margin is the characters that may stand before the lines of the open fence
	var body []string
	var folds []fold
	offset, inPre := 0, false
	for i, line := range strings.SplitAfter(page, "\n") {
		text := strings.TrimRight(line, "\r\n")
		kept := strings.Repeat(" ", len(text))
		indent := len(text) - len(strings.TrimLeft(text, " \t"))
		if open != nil {
			indent = min(open.Indent, len(text)-len(strings.TrimLeft(text, margin)))
		}
		trimmed := strings.TrimSpace(text[indent:])
		if open == nil && trimmed != "" {
			for len(folds) > 0 && folds[len(folds)-1].indent >= indent {
				folds = folds[:len(folds)-1]
			}
			if strings.HasPrefix(trimmed, "???") {
				folds = append(folds, fold{i + 1, indent})
			}
		}
		switch opening := fenceOpening.FindStringSubmatch(text); {
		case open != nil && strings.HasPrefix(trimmed, marker) && strings.Trim(trimmed, marker[:1]) == "":
			open.Text = strings.Join(body, "\n")
			fences, open, body = append(fences, *open), nil, nil
		case open != nil:
			body = append(body, text[indent:])
		case opening != nil && !inPre:
			open = &fence{Block{Line: i + 2, Indent: len(opening[1]), highlighted: true}, offset, 0}
			margin = " \t" + opening[1]
			if len(folds) > 0 {
				open.folded = folds[len(folds)-1].line
			}
			marker = opening[2][:len(opening[2])-len(strings.TrimLeft(opening[2], opening[2][:1]))]
		default:
			if kept = text; !inPre && !strings.HasPrefix(trimmed, "<pre") {
				kept = codeSpan.ReplaceAllStringFunc(text, func(span string) string { return strings.Repeat(" ", len(span)) })
			}
			inPre = (inPre || strings.Contains(kept, "<pre")) && !strings.Contains(kept, "</pre>")
		}
		out.WriteString(kept + line[len(text):])
		offset += len(line)
	}
	return out.String(), fences
}
