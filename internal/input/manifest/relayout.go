package manifest

import (
	"sort"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// relayout answers the usual edit, inside one object, without cleaning and splitting the whole text again: in wasm
// those passes cost more than all else that a keystroke causes. It returns nil unless it is sure that they would
// find the same pieces as before.
func (r *Reader) relayout(old *layout, src Source) *layout {
	if old == nil || old.tentative || old.file.name != src.Name || len(src.Text) > min(old.file.limits.Bytes, mostBytes) {
		return nil
	}
	before, text := old.file.text, src.Text
	from := sharedPrefix(before, text)
	if from == len(before) && from == len(text) {
		return old
	}
	kept := sharedSuffix(before[from:], text[from:])
	growth := len(text) - len(before)
	i := sort.Search(len(old.parts), func(i int) bool { return old.parts[i].end > len(before)-kept })
	if i == len(old.parts) || from <= old.parts[i].start {
		return nil
	}
	edited := old.parts[i]
	first, last := old.file.lineAt(from), old.file.lineAt(len(before)-kept)
	start, end := int(old.file.lines[first]), lineEnd(text, len(text)-kept)
	if start <= edited.start || !staysInside(text[start:end], indentOf(edited.text())) ||
		!keepsItsEnd(edited.text(), text[edited.start:edited.end+growth]) {
		return nil
	}

	f := &file{name: src.Name, text: text, limits: old.file.limits}
	f.lines = append(make([]int32, 0, len(old.file.lines)+16), old.file.lines[:first+1]...)
	for at := lineEnd(text, start); at < end; at = lineEnd(text, at+1) {
		f.lines = append(f.lines, int32(at+1))
	}
	for _, at := range old.file.lines[last+1:] {
		f.lines = append(f.lines, at+int32(growth))
	}
	next := &layout{file: f, alone: old.alone, parts: make([]part, len(old.parts))}
	for j, p := range old.parts {
		if p.file = f; j >= i {
			p.end += growth
		}
		if j > i {
			p.start += growth
		}
		next.parts[j] = p
	}
	next.parts[i] = r.read(next.parts[i].piece, edited.inherits)
	if next.parts[i].needsContext() || len(f.lines) > f.limits.mostLines() {
		return nil
	}
	return next
}

// staysInside reports whether lines are all indented further than the piece that holds them, and need no cleaning.
func staysInside(lines string, indent int) bool {
	for line := range strings.SplitSeq(lines, "\n") {
		n := skipSpaces(line, 0)
		if n < len(line) && (n <= indent || line[n] >= utf8.RuneSelf || line[n] == '`' || line[n] == '\t') {
			return false
		}
	}
	return !strings.Contains(lines, "\r") && !strings.Contains(lines, noBreakSpace)
}

// keepsItsEnd reports whether an edited piece ends where it did, and is not a list that would be split further.
func keepsItsEnd(before, after string) bool {
	if strings.Contains(after, "items") {
		return false
	}
	first := after[skipWhite(after, 0)]
	if first != '{' && first != '[' {
		return true
	}
	return first == '{' && startsJSON(before) && startsJSON(after) && skipJSON(before, 0) == len(before) && skipJSON(after, 0) == len(after)
}

// stride is how many bytes sameAt compares.
const stride = 64

// sameAt compares a stretch of two texts word by word. Comparing strings goes byte by byte in wasm.
func sameAt(a string, i int, b string, j int) bool {
	x := (*[stride / 8]uint64)(unsafe.Pointer(unsafe.StringData(a[i : i+stride])))
	y := (*[stride / 8]uint64)(unsafe.Pointer(unsafe.StringData(b[j : j+stride])))
	return (x[0]^y[0])|(x[1]^y[1])|(x[2]^y[2])|(x[3]^y[3])|(x[4]^y[4])|(x[5]^y[5])|(x[6]^y[6])|(x[7]^y[7]) == 0
}

func sharedPrefix(a, b string) int {
	n, most := 0, min(len(a), len(b))
	for n+stride <= most && sameAt(a, n, b, n) {
		n += stride
	}
	for n < most && a[n] == b[n] {
		n++
	}
	return n
}

func sharedSuffix(a, b string) int {
	n, most := 0, min(len(a), len(b))
	for n+stride <= most && sameAt(a, len(a)-n-stride, b, len(b)-n-stride) {
		n += stride
	}
	for n < most && a[len(a)-n-1] == b[len(b)-n-1] {
		n++
	}
	return n
}
