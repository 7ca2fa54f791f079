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
	// wrapper is the element that MkDocs makes of its attributes, as in ```{.text .expect data-file="host.map"}.
	wrapper element
}

// A fold is a "???" line of MkDocs, which holds what is indented below it.
type fold struct{ line, indent int }

var (
	// Any indentation opens a fence, as it does inside MkDocs' admonitions and tabs. So do a quotation and a list item.
	fenceOpening = regexp.MustCompile("^((?:[ \t>]|[-*+] |[0-9]+[.)] )*)(```+[^`]*|~~~.*)$")
	fenceClass   = regexp.MustCompile(`[{ ]\.([\w-]+)`)
	fenceFile    = regexp.MustCompile(`\bdata-file=["']?([^"' }]+)`)
	codeSpan     = regexp.MustCompile("``[^\n]+?``|`[^`\n]+`")
)

// liftFences takes the fenced blocks out of Markdown, and blanks them and the code spans, so that the tags that remain
// are the page's own. Offsets and lines stay as they are.
func liftFences(page string) (rest string, fences []fence) {
	var out strings.Builder
	var open *fence
	var marker string
	var quotes int // the quotations around the open fence
	var body []string
	var folds []fold
	offset, inPre := 0, false
	closeFence := func() {
		open.Text = strings.Join(body, "\n")
		fences, open, body = append(fences, *open), nil, nil
	}
	for i, line := range strings.SplitAfter(page, "\n") {
		text := strings.TrimRight(line, "\r\n")
		kept := strings.Repeat(" ", len(text))
		indent := len(text) - len(strings.TrimLeft(text, " \t"))
		if open != nil {
			if indent = marginOf(text, open.Indent, quotes); indent < 0 {
				indent = 0
				closeFence() // with the quotation that held it
			}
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
			closeFence()
		case open != nil:
			body = append(body, text[indent:])
		case opening != nil && !inPre:
			open = &fence{Block{Line: i + 2, Indent: len(opening[1]), highlighted: true}, offset, 0, wrapperOf(opening[2])}
			quotes = strings.Count(opening[1], ">")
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

func wrapperOf(opening string) element {
	var wrapper element
	for _, class := range fenceClass.FindAllStringSubmatch(opening, -1) {
		wrapper.classes = append(wrapper.classes, class[1])
	}
	if file := fenceFile.FindStringSubmatch(opening); file != nil {
		wrapper.file = file[1]
	}
	return wrapper
}

// marginOf measures what stands before a fence's text on a line: its quotation marks, and blanks up to its width.
// It gives -1 when marks are missing.
func marginOf(line string, width, quotes int) int {
	n := 0
	for ; n < len(line) && (n < width || quotes > 0); n++ {
		if line[n] == '>' && quotes > 0 {
			quotes--
		} else if line[n] != ' ' && line[n] != '\t' {
			break
		}
	}
	if quotes > 0 {
		return -1
	}
	return n
}
