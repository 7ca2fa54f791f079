package yaml

import (
	"strings"
)

// Piece is a part of a file that can be parsed alone: a document, or an item of a list.
type Piece struct {
	File       *File
	Start, End int
}

// Text is the piece as it is parsed.
func (p Piece) Text() string { return p.File.Text[p.Start:p.End] }

// Reparse returns the tree of a piece that is known to parse.
func (p Piece) Reparse() *Node {
	b := Builder{Limits: p.File.Limits, file: p.File, base: p.Start}
	root, _ := b.Parse(Terminated(p.Text()))
	return root
}

// Terminated ends the last line, as kubectl does. It decides whether a final block scalar ends in a newline.
func Terminated(text string) string {
	if strings.HasSuffix(text, "\n") || startsJSON(text) {
		return text
	}
	return text + "\n"
}

// Documents splits a file at its separators, and between JSON values that follow each other. Documents with
// nothing but comments and directives are left out.
func (f *File) Documents() (docs []Piece, tooMany *Problem) {
	most := f.Limits.mostPieces()
	add := func(start, end int) {
		if first := skipPreamble(f.Text[:end], start); first == end || len(docs) > most {
			return
		} else if startsJSON(f.Text[first:end]) {
			docs = f.appendJSONValues(docs, first, end)
		} else {
			docs = append(docs, Piece{f, start + strings.LastIndexByte(f.Text[start:first], '\n') + 1, end})
		}
	}
	start := 0
	for i := 1; i <= f.Lines.Count(); i++ {
		at := f.Lines.Start(i)
		if at == len(f.Text) || f.Text[at] != '-' && f.Text[at] != '.' {
			continue
		}
		if line := f.Lines.Line(i); isMarker(line) {
			add(start, at)
			start = at + len(separator)
			if rest := strings.TrimLeft(line[len(separator):], " \t"); rest == "" || rest[0] == '#' {
				start = min(at+len(line)+1, len(f.Text))
			}
		}
	}
	if add(start, len(f.Text)); len(docs) > most {
		return nil, TooMany(most, "documents")
	}
	return docs, nil
}

const separator = "---"

// isMarker reports whether a line begins or ends a document. kubectl lets a comment touch the separator.
func isMarker(line string) bool {
	return (strings.HasPrefix(line, separator) || strings.HasPrefix(line, "...")) && (len(line) == 3 || isBlank(line[3])) ||
		strings.HasPrefix(line, separator+"#")
}

// skipPreamble returns the offset of the first character that is not in a blank line, a comment or a directive.
func skipPreamble(text string, at int) int {
	for {
		at = skipWhite(text, at)
		if rest := text[at:]; !strings.HasPrefix(rest, "#") && !strings.HasPrefix(rest, "%YAML ") {
			return at
		}
		at = lineEnd(text, at)
	}
}

// startsJSON reports whether text begins as a JSON object, or an array of them, does.
func startsJSON(text string) bool {
	at := 0
	if strings.HasPrefix(text, "[") {
		at = skipWhite(text, 1)
	}
	return strings.HasPrefix(text[at:], "{") && strings.HasPrefix(text[skipWhite(text, at+1):], `"`)
}

func (f *File) appendJSONValues(docs []Piece, start, end int) []Piece {
	text := f.Text[:end]
	for {
		after := skipJSON(text, start)
		if after < 0 {
			return append(docs, Piece{f, start, end})
		}
		next := skipPreamble(text, after)
		if next < end && text[next] == ',' {
			next = skipPreamble(text, next+1)
		}
		if next < end && text[next] != '{' && text[next] != '[' {
			return append(docs, Piece{f, start, end})
		}
		if docs = append(docs, Piece{f, start, after}); next == end || len(docs) > f.Limits.mostPieces() {
			return docs
		}
		start = next
	}
}

// skipJSON returns the end of the JSON object or array at an offset. It only matches brackets, and returns -1 when
// they do not close or the text has single quotes or comments.
func skipJSON(text string, at int) int {
	for depth := 0; at < len(text); at++ {
		for at+4 < len(text) && text[at:at+4] == "    " { // most of kubectl's JSON is indentation
			at += 4
		}
		switch text[at] {
		case '"':
			at = closingQuote(text, at)
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return at + 1
			}
		case '\'', '#', '/':
			return -1
		}
	}
	return -1
}

func closingQuote(text string, at int) int {
	for at++; at < len(text) && text[at] != '"'; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return at
}

// SplitItems finds the items of what looks like a list, without parsing them. The envelope is the document with an
// empty list in their place. A wrong guess shows when the envelope or an item fails to parse.
func (p Piece) SplitItems() (envelope string, items []Piece) {
	if startsJSON(p.Text()) {
		return p.splitJSONItems()
	}
	f := p.File
	i, last := f.Lines.LineAt(p.Start), f.Lines.LineAt(p.End-1)
	for i <= last && (f.Text[f.Lines.Start(i)] != 'i' || strings.TrimRight(f.Lines.Line(i), " ") != "items:") {
		i++
	}
	if i >= last {
		return "", nil
	}
	head, end, indent := f.Text[p.Start:f.Lines.Start(i)], p.End, -1
	for i++; i <= last; i++ {
		start := f.Lines.Start(i)
		at := start
		for at < p.End && f.Text[at] == ' ' && (indent < 0 || at-start <= indent) {
			at++
		}
		if at == p.End || indent >= 0 && at-start > indent || f.Text[at] == '\n' || f.Text[at] == '#' || f.Text[at] == '\t' {
			continue
		}
		if indent < 0 {
			indent = at - start
		}
		if at-start < indent || f.Text[at] != '-' || at+1 < p.End && !isWhite(f.Text[at+1]) {
			end = start
			break
		}
		if len(items) > f.Limits.mostPieces() {
			return "", nil
		} else if len(items) > 0 {
			items[len(items)-1].End = start
		}
		items = append(items, Piece{File: f, Start: start})
	}
	if len(items) > 0 {
		items[len(items)-1].End = end
	}
	return head + "items: []\n" + f.Text[end:p.End], items
}

func (p Piece) splitJSONItems() (envelope string, items []Piece) {
	text := p.File.Text[:p.End]
	open := p.Start
	if text[open] == '{' {
		if open = findJSONItems(text, open); open < 0 {
			return "", nil
		}
	}
	for at := skipWhite(text, open+1); at < len(text) && text[at] == '{'; at = skipWhite(text, at+1) {
		end := skipJSON(text, at)
		if end < 0 || len(items) > p.File.Limits.mostPieces() {
			break
		}
		items = append(items, Piece{p.File, at, end})
		if at = skipWhite(text, end); at < len(text) && text[at] == ']' {
			return text[p.Start:open+1] + text[at:], items
		} else if at == len(text) || text[at] != ',' {
			break
		}
	}
	return "", nil
}

// findJSONItems returns the offset of the array under the key "items" of the object at an offset, or -1.
func findJSONItems(text string, at int) int {
	const key = `"items"`
	for at++; at < len(text); at++ {
		switch text[at] {
		case '"':
			if strings.HasPrefix(text[at:], key) {
				if colon := skipWhite(text, at+len(key)); strings.HasPrefix(text[colon:], ":") {
					if open := skipWhite(text, colon+1); strings.HasPrefix(text[open:], "[") {
						return open
					}
				}
			}
			at = closingQuote(text, at)
		case '{', '[':
			if at = skipJSON(text, at) - 1; at < 0 {
				return -1
			}
		}
	}
	return -1
}

// KeepsItsEnd reports whether an edited piece ends where it did, and is not a list that would be split further.
func KeepsItsEnd(before, after string) bool {
	if strings.Contains(after, "items") {
		return false
	}
	first := after[skipWhite(after, 0)]
	if first != '{' && first != '[' {
		return true
	}
	return first == '{' && startsJSON(before) && startsJSON(after) && skipJSON(before, 0) == len(before) && skipJSON(after, 0) == len(after)
}
