package yaml

import (
	"fmt"
	"math"
	"strings"
	"sync"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
)

// File is the text that is parsed, with the way back to what the user wrote.
type File struct {
	Name   string
	Text   string
	Lines  *texts.Lines
	Limits Limits

	shifts []int32 // how many characters each line lost at its start; nil when none did

	mu    sync.Mutex
	marks map[*Node][]mark
}

// mostBytes caps the size limit, since offsets are 32 bits wide.
const mostBytes = math.MaxInt32 / 2

// Open normalizes a text and finds its lines. The problem, if any, is that it is too large, and the file is then empty.
func Open(name, text string, limits Limits) (*File, *Problem) {
	f := &File{Name: name, Lines: texts.Index(""), Limits: limits.OrDefaults()}
	if len(text) > f.sizeLimit() {
		return f, &Problem{Cause: OverLimit, Message: "this input is larger than the size limit of " + byteSize(f.sizeLimit())}
	}
	text = texts.Normalize(text)
	if most := limits.mostLines(); len(text) > most && strings.Count(text, "\n") > most {
		return f, TooMany(most, "lines")
	}
	f.Text, f.Lines = text, texts.Index(text)
	return f, nil
}

func (f *File) sizeLimit() int { return min(f.Limits.Bytes, mostBytes) }

func byteSize(n int) string {
	if n < 1<<20 {
		return fmt.Sprintf("%d bytes", n)
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", float64(n)/(1<<20)), ".0") + " MiB"
}

// Shifted returns the file with a text whose lines have each lost so many characters at their start.
func (f *File) Shifted(text string, shifts []int32) *File {
	return &File{Name: f.Name, Text: text, Lines: texts.Index(text), Limits: f.Limits, shifts: shifts}
}

// Edited returns the file with a text that differs only in what were the bytes from start to end, or nil if that is too large.
func (f *File) Edited(text string, start, end int) *File {
	if len(text) > f.sizeLimit() {
		return nil
	}
	lines := f.Lines.Edited(text, start, end)
	if lines.Count() > f.Limits.mostLines() {
		return nil
	}
	return &File{Name: f.Name, Text: text, Lines: lines, Limits: f.Limits}
}

// Place returns a range of the original text, or a point when end is not after start.
func (f *File) Place(start, end int) diag.Place {
	at := diag.Place{File: f.Name}
	at.Line, at.Column = f.position(start)
	if end > start {
		at.EndLine, at.EndColumn = f.position(end)
	}
	return at
}

func (f *File) position(offset int) (line, column int) {
	line, column = f.Lines.Position(offset)
	if f.shifts != nil {
		column += int(f.shifts[line-1])
	}
	return line, column
}
