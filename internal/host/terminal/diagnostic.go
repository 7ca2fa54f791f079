package terminal

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
)

const (
	// excerptWidth is how many characters of a long line are shown around the marker.
	excerptWidth = 160
	// longestChain is how many frames are shown; a runaway recursion has hundreds.
	longestChain = 12
)

// Printer writes diagnostics as a compiler does, with the source line and a marker.
type Printer struct {
	// Texts maps a file name to its content as it was read.
	Texts map[string]string
	lines map[string][]string
}

// Print writes one diagnostic.
func (p *Printer) Print(w io.Writer, d diag.Diagnostic) {
	text := d.String()
	if d.Severity != diag.Error && d.Code != "" {
		text += " [" + string(d.Code) + "]"
	}
	// Later lines of a message are indented, so that none can pass for a diagnostic of its own.
	fmt.Fprintln(w, strings.ReplaceAll(Safe(text), "\n", "\n    "))
	p.excerpt(w, d.Place)
	for i, frame := range d.Chain {
		if i == longestChain {
			fmt.Fprintf(w, "  and %d more\n", len(d.Chain)-i)
			break
		}
		fmt.Fprintf(w, "  in %s, from %s\n", Safe(frame.Name), Safe(frame.String()))
	}
	if d.Output != nil && *d.Output != d.Place {
		fmt.Fprintf(w, "  which wrote %s\n", Safe(d.Output.String()))
		p.excerpt(w, *d.Output)
	}
}

func (p *Printer) line(at diag.Place) (string, bool) {
	text, known := p.Texts[at.File]
	if !known || at.Line < 1 {
		return "", false
	}
	if p.lines == nil {
		p.lines = map[string][]string{}
	}
	if p.lines[at.File] == nil {
		p.lines[at.File] = strings.Split(texts.Normalize(text), "\n")
	}
	if lines := p.lines[at.File]; at.Line <= len(lines) {
		return lines[at.Line-1], true
	}
	return "", false
}

func (p *Printer) excerpt(w io.Writer, at diag.Place) {
	text, ok := p.line(at)
	if !ok {
		return
	}
	line := []rune(text)
	start := min(max(at.Column-1, 0), len(line))
	end := start
	if at.EndLine == at.Line {
		end = min(max(at.EndColumn-1, start), len(line))
	}
	from := max(0, min(start-excerptWidth/2, len(line)-excerptWidth))
	to := min(len(line), from+excerptWidth)
	end = min(end, to)
	before, marked, after := Safe(string(line[from:start])), Safe(string(line[start:end])), Safe(string(line[end:to]))
	if from > 0 {
		before = "…" + before
	}
	if to < len(line) {
		after += "…"
	}
	number := strconv.Itoa(at.Line)
	fmt.Fprintf(w, "  %s | %s%s%s\n", number, before, marked, after)
	if at.Column > 0 {
		tail := strings.Repeat("~", max(len(blank(marked))-1, 0))
		fmt.Fprintf(w, "  %s | %s^%s\n", blank(number), blank(before), tail)
	}
}

// blank returns white space as wide as text.
func blank(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			out.WriteByte('\t')
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case r >= 0x1f300 || unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana):
			out.WriteString("  ")
		default:
			out.WriteByte(' ')
		}
	}
	return out.String()
}
