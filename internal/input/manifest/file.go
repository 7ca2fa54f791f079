package manifest

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"haplab/internal/base/diag"
)

// file is the cleaned text of a source, with the way back to the original. Cleaning keeps every line on its line
// and removes characters only from a line's start, so a shift for each line is all that it takes.
type file struct {
	name   string
	text   string
	lines  []int32 // where each line starts
	shifts []int32 // how many characters each line lost; nil when none did
	limits Limits

	mu    sync.Mutex
	marks map[*Node][]mark
	runes []int32 // how many characters come before each multiple of runeStride
}

// runeStride keeps finding a column cheap in JSON that is all on one line.
const runeStride = 1024

// mostBytes caps the size limit. Offsets are 32 bits wide, and decoding can make a text half as long again.
const mostBytes = math.MaxInt32 / 2

// open decodes a source. It returns nil when the source is too large.
func open(src Source, opt Options, diags *diag.List) *file {
	limits := opt.Limits.orDefaults()
	if limit := min(limits.Bytes, mostBytes); len(src.Text) > limit {
		diags.Errorf(opt.Class, diag.Place{File: src.Name, Line: 1, Column: 1},
			"this input is larger than the size limit of %s", byteSize(limit))
		return nil
	}
	text := Decode(src.Text)
	if most := limits.mostLines(); len(text) > most && strings.Count(text, "\n") > most {
		diags.Errorf(opt.Class, diag.Place{File: src.Name, Line: 1, Column: 1}, densityFormat, most, "lines")
		return nil
	}
	f := &file{name: src.Name, limits: limits}
	f.setText(text)
	return f
}

func byteSize(n int) string {
	if n < 1<<20 {
		return fmt.Sprintf("%d bytes", n)
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", float64(n)/(1<<20)), ".0") + " MiB"
}

func (f *file) setText(text string) {
	f.text = text
	f.lines = append(make([]int32, 0, len(text)/16+1), 0)
	for at := 0; ; {
		n := strings.IndexByte(text[at:], '\n')
		if n < 0 {
			return
		}
		at += n + 1
		f.lines = append(f.lines, int32(at))
	}
}

// line returns a line without its end.
func (f *file) line(i int) string {
	if i+1 < len(f.lines) {
		return f.text[f.lines[i] : f.lines[i+1]-1]
	}
	return f.text[f.lines[i]:]
}

// lineAt returns the index of the line that holds an offset.
func (f *file) lineAt(offset int) int {
	i, exact := slices.BinarySearch(f.lines, int32(offset))
	if !exact {
		i--
	}
	return i
}

// place returns a range of the original text, or a point when end is not after start.
func (f *file) place(start, end int) diag.Place {
	at := diag.Place{File: f.name}
	at.Line, at.Column = f.position(start)
	if end > start {
		at.EndLine, at.EndColumn = f.position(end)
	}
	return at
}

func (f *file) position(offset int) (line, column int) {
	offset = max(0, min(offset, len(f.text)))
	line = f.lineAt(offset)
	if start := int(f.lines[line]); offset-start <= runeStride {
		column = countRunes(f.text[start:offset])
	} else {
		column = f.runesBefore(offset) - f.runesBefore(start)
	}
	if f.shifts != nil {
		column += int(f.shifts[line])
	}
	return line + 1, column + 1
}

func (f *file) runesBefore(offset int) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.runes == nil {
		f.runes = []int32{0}
	}
	stride := offset / runeStride
	for n := len(f.runes); n <= stride; n++ {
		f.runes = append(f.runes, f.runes[n-1]+int32(countRunes(f.text[(n-1)*runeStride:n*runeStride])))
	}
	return int(f.runes[stride]) + countRunes(f.text[stride*runeStride:offset])
}

// countRunes counts the characters that start in text, which may begin or end inside one.
func countRunes(text string) int {
	n := 0
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			n++
		}
	}
	return n
}
