package texts

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// BOM is the byte order mark.
const BOM = "\uFEFF"

// Lines is the line index of a text below 2 GiB. Lines and columns count from 1, and columns in code points, as in a
// diag.Place. What follows the last line end is a line too, even if it is empty. Lines is safe for concurrent use.
type Lines struct {
	text   string
	starts []int32

	mu    sync.Mutex
	runes []int32 // how many characters come before each multiple of runeStride, as far as was needed
}

// runeStride keeps columns cheap in JSON that is all on one line.
const runeStride = 1024

// Index finds the lines of a text whose lines end in \n.
func Index(text string) *Lines {
	return &Lines{text: text, starts: appendStarts(append(make([]int32, 0, len(text)/32+1), 0), text, 0)}
}

// IndexSaved finds the lines of a file as it was saved, and counts as readers do: after any byte order mark, with \r\n
// and \r as line ends too.
func IndexSaved(text string) *Lines {
	starts := []int32{int32(len(text) - len(strings.TrimLeft(text, BOM)))}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			starts = append(starts, int32(i+1))
		}
	}
	return &Lines{text: text, starts: starts}
}

func appendStarts(starts []int32, text string, at int) []int32 {
	for {
		n := strings.IndexByte(text[at:], '\n')
		if n < 0 {
			return starts
		}
		at += n + 1
		starts = append(starts, int32(at))
	}
}

// Edited is [Index] of a text that differs from the indexed one only in what were the bytes from start to end.
func (l *Lines) Edited(text string, start, end int) *Lines {
	growth := len(text) - len(l.text)
	starts := append(make([]int32, 0, len(l.starts)+16), l.starts[:l.LineAt(start)]...)
	starts = appendStarts(starts, text[:end+growth], start)
	for _, at := range l.starts[l.LineAt(end):] {
		starts = append(starts, at+int32(growth))
	}
	return &Lines{text: text, starts: starts}
}

// Count is the number of the last line.
func (l *Lines) Count() int { return len(l.starts) }

// Start is the offset at which a line begins.
func (l *Lines) Start(line int) int { return int(l.starts[line-1]) }

// Line returns a line without its end.
func (l *Lines) Line(line int) string {
	if line == len(l.starts) {
		return l.text[l.starts[line-1]:]
	}
	return strings.TrimSuffix(l.text[l.starts[line-1]:l.starts[line]-1], "\r")
}

// LineAt returns the line that holds an offset.
func (l *Lines) LineAt(offset int) int {
	i, exact := slices.BinarySearch(l.starts, int32(offset))
	if exact {
		return i + 1
	}
	return max(i, 1)
}

// Position returns the line and column of an offset. One outside the text stands for its nearer end.
func (l *Lines) Position(offset int) (line, column int) {
	offset = max(l.Start(1), min(offset, len(l.text)))
	line = l.LineAt(offset)
	start := l.Start(line)
	if offset-start <= runeStride {
		return line, countRunes(l.text[start:offset]) + 1
	}
	return line, l.runesBefore(offset) - l.runesBefore(start) + 1
}

// Offset is the reverse of [Lines.Position]. A column past the end of its line stands for that end, and a line past the
// last for the end of the text.
func (l *Lines) Offset(line, column int) int {
	if line > len(l.starts) {
		return len(l.text)
	}
	line = max(line, 1)
	at := l.Start(line)
	end, skip := at+len(l.Line(line)), column-1
	if skip > runeStride && end-at > runeStride {
		wanted := l.runesBefore(at) + skip
		l.runesBefore(end)
		l.mu.Lock()
		stride, _ := slices.BinarySearch(l.runes, int32(wanted+1))
		at, skip = (stride-1)*runeStride, wanted-int(l.runes[stride-1])
		l.mu.Unlock()
	}
	for ; at < end; at++ {
		if utf8.RuneStart(l.text[at]) {
			if skip <= 0 {
				return at
			}
			skip--
		}
	}
	return end
}

func (l *Lines) runesBefore(offset int) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.runes == nil {
		l.runes = []int32{0}
	}
	stride := offset / runeStride
	for n := len(l.runes); n <= stride; n++ {
		l.runes = append(l.runes, l.runes[n-1]+int32(countRunes(l.text[(n-1)*runeStride:n*runeStride])))
	}
	return int(l.runes[stride]) + countRunes(l.text[stride*runeStride:offset])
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
