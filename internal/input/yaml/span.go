package yaml

import (
	"sort"
	"strings"
	"unicode/utf8"

	"haplab/internal/base/diag"
)

// mark says that a byte of a scalar's value was written at a byte of the file. The bytes up to the next mark follow
// one for one.
type mark struct{ value, source int32 }

// Span is the place of the bytes from start to end of a string's value, through whatever indentation, folding and
// escapes it was written with. With end <= start it is a point.
func (n *Node) Span(start, end int) diag.Place {
	if n == nil || n.file == nil || n.derived {
		return n.Place()
	}
	marks := n.file.marksOf(n)
	start, end = max(0, min(start, len(n.Text))), min(end, len(n.Text))
	if start == len(n.Text) && strings.HasSuffix(n.Text, "\n") && n.style >= literal {
		start, end = start-1, 0 // the end of a block is on its last line, not on the next key's
	}
	// Where source text stands for nothing, two marks share an offset. A range takes in neither gap.
	from := marks[sort.Search(len(marks), func(i int) bool { return int(marks[i].value) > start })-1]
	if end <= start {
		return n.file.Place(int(from.source-from.value)+start, 0)
	}
	i := sort.Search(len(marks), func(i int) bool { return int(marks[i].value) >= end })
	if i == len(marks) || int(marks[i].value) > end {
		i--
	}
	return n.file.Place(int(from.source-from.value)+start, int(marks[i].source-marks[i].value)+end)
}

func (f *File) marksOf(n *Node) []mark {
	f.mu.Lock()
	defer f.mu.Unlock()
	marks, ok := f.marks[n]
	if !ok {
		marks, _ = align(f.Text, int(n.start), n.style, n.Text)
		if f.marks == nil {
			f.marks = map[*Node][]mark{}
		}
		f.marks[n] = marks
	}
	return marks
}

// align matches a value with the scalar at src[start:] that it was read from. It also returns where a scalar that
// is not a block ends. The first mark is always for offset 0.
func align(src string, start int, how style, value string) (marks []mark, end int) {
	switch how {
	case verbatim:
		return []mark{{0, int32(start)}}, 0
	case literal:
		return alignLiteral(src, start, value), 0
	case folded:
		return alignFolded(src, start, value), 0
	case plain:
		return alignInline(src, start, how, value)
	default:
		marks, end = alignInline(src, start+1, how, value)
		return marks, end + 1
	}
}

// alignLiteral relies on each line of the value being the end of one line of the source.
func alignLiteral(src string, start int, value string) []mark {
	marks := []mark{{0, int32(start)}}
	end, offset := lineEnd(src, start), 0
	for line := range strings.Lines(value) {
		if end == len(src) {
			break
		}
		from := end + 1
		end = lineEnd(src, from)
		marks = append(marks, mark{int32(offset), int32(max(from, end-len(strings.TrimSuffix(line, "\n"))))})
		offset += len(line)
	}
	return marks
}

// alignFolded relies on folding changing nothing but white space.
func alignFolded(src string, start int, value string) []mark {
	marks := []mark{{0, int32(start)}}
	for i, j := 0, lineEnd(src, start); ; {
		if i, j = skipWhite(value, i), skipWhite(src, j); i == len(value) || j == len(src) {
			return marks
		}
		marks = append(marks, mark{int32(i), int32(j)})
		n := len(strings.TrimRight(src[j:lineEnd(src, j)], " \t"))
		if i, j = i+n, j+n; i > len(value) {
			return marks
		}
	}
}

func alignInline(src string, j int, how style, value string) (marks []mark, end int) {
	marks = []mark{{0, int32(j)}}
	i := 0
	for j < len(src) && (i < len(value) || how == doubleQuoted && strings.HasPrefix(src[j:], "\\\n")) {
		switch c := src[j]; {
		case c == '\\' && how == doubleQuoted:
			if r, size := unescape(src[j:], true); size > 0 {
				i, j = i+utf8.RuneLen(r), j+size
			} else {
				marks = append(marks, mark{int32(i), int32(j)})
				next := skipWhite(src, j+1)
				i, j = i+max(0, strings.Count(src[j:next], "\n")-1), next
			}
		case c == '\'' && how == singleQuoted:
			i, j = i+1, j+2
		case isWhite(c):
			next := skipWhite(src, j)
			breaks := strings.Count(src[j:next], "\n")
			if breaks == 0 {
				i, j = i+next-j, next
				continue
			}
			i, j = i+max(1, breaks-1), next
		default:
			i, j = i+1, j+1
			continue
		}
		marks = append(marks, mark{int32(i), int32(j)})
	}
	return marks, min(j, len(src))
}
