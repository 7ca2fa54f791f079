package manifest

import (
	"sort"
	"strings"
	"unsafe"

	"haplab/internal/input/paste"
	"haplab/internal/input/yaml"
)

// relayout answers the usual edit, inside one object, without cleaning and splitting the whole text again: in wasm
// those passes cost more than all else that a keystroke causes. It returns nil unless it is sure that they would
// find the same pieces as before.
func (r *Reader) relayout(old *layout, src Source) *layout {
	if old == nil || old.tentative || old.file.Name != src.Name {
		return nil
	}
	before, text := old.file.Text, src.Text
	from := sharedPrefix(before, text)
	if from == len(before) && from == len(text) {
		return old
	}
	kept := sharedSuffix(before[from:], text[from:])
	growth := len(text) - len(before)
	i := sort.Search(len(old.parts), func(i int) bool { return old.parts[i].End > len(before)-kept })
	if i == len(old.parts) || from <= old.parts[i].Start {
		return nil
	}
	edited := old.parts[i]
	f := old.file.Edited(text, from, len(before)-kept)
	if f == nil {
		return nil
	}
	last := f.Lines.LineAt(len(text) - kept)
	start, end := f.Lines.Start(f.Lines.LineAt(from)), f.Lines.Start(last)+len(f.Lines.Line(last))
	if start <= edited.Start || strings.Contains(text[from:len(text)-kept], "\r") || !staysInside(text[start:end], indentOf(edited.Text())) ||
		!yaml.KeepsItsEnd(edited.Text(), text[edited.Start:edited.End+growth]) {
		return nil
	}

	next := &layout{file: f, alone: old.alone, parts: make([]part, len(old.parts))}
	for j, p := range old.parts {
		if p.File = f; j >= i {
			p.End += growth
		}
		if j > i {
			p.Start += growth
		}
		next.parts[j] = p
	}
	next.parts[i] = r.read(next.parts[i].Piece, edited.inherits)
	if next.parts[i].needsContext() {
		return nil
	}
	return next
}

// staysInside reports whether lines are all indented further than the piece that holds them, and need no cleaning.
func staysInside(lines string, indent int) bool {
	for line := range strings.SplitSeq(lines, "\n") {
		if n := indentOf(line); n < len(line) && (n <= indent || line[n] == '\t' || paste.BeginsOddly(line[n:])) {
			return false
		}
	}
	return !paste.HasNoBreakSpace(lines)
}

func indentOf(text string) int { return len(text) - len(strings.TrimLeft(text, " ")) }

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
