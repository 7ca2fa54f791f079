package manifest

import (
	"fmt"
	"strings"
)

// piece is a part of a file that can be parsed alone: a document, or an item of a list.
type piece struct {
	file       *file
	start, end int
}

func (p piece) text() string { return p.file.text[p.start:p.end] }

// reparse returns the tree of a piece that is known to parse.
func (p piece) reparse() *Node {
	b := builder{limits: p.file.limits, file: p.file, base: p.start}
	root, _ := b.parse(terminated(p.text()))
	return root
}

// terminated ends the last line, as kubectl does. It decides whether a final block scalar ends in a newline.
func terminated(text string) string {
	if strings.HasSuffix(text, "\n") || startsJSON(text) {
		return text
	}
	return text + "\n"
}

// documents splits a file at its separators, and between JSON values that follow each other. Documents with
// nothing but comments and directives are left out.
func (f *file) documents() (docs []piece, tooMany *problem) {
	most := f.limits.mostPieces()
	add := func(start, end int) {
		if first := skipPreamble(f.text[:end], start); first == end || len(docs) > most {
			return
		} else if startsJSON(f.text[first:end]) {
			docs = f.appendJSONValues(docs, first, end)
		} else {
			docs = append(docs, piece{f, start + strings.LastIndexByte(f.text[start:first], '\n') + 1, end})
		}
	}
	start := 0
	for i, at := range f.lines {
		if int(at) == len(f.text) || f.text[at] != '-' && f.text[at] != '.' {
			continue
		}
		if line := f.line(i); isMarker(line) {
			add(start, int(at))
			start = int(at) + len(separator)
			if rest := strings.TrimLeft(line[len(separator):], " \t"); rest == "" || rest[0] == '#' {
				start = min(int(at)+len(line)+1, len(f.text))
			}
		}
	}
	if add(start, len(f.text)); len(docs) > most {
		return nil, &problem{cause: overLimit, message: fmt.Sprintf(densityFormat, most, "documents")}
	}
	return docs, nil
}

func isMarker(line string) bool {
	return (strings.HasPrefix(line, "---") || strings.HasPrefix(line, "...")) && (len(line) == 3 || isBlank(line[3]))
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

func skipWhite(text string, at int) int {
	for at < len(text) && isWhite(text[at]) {
		at++
	}
	return at
}

func lineEnd(text string, at int) int {
	if n := strings.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n
	}
	return len(text)
}

// startsJSON reports whether text begins as a JSON object, or an array of them, does.
func startsJSON(text string) bool {
	at := 0
	if strings.HasPrefix(text, "[") {
		at = skipWhite(text, 1)
	}
	return strings.HasPrefix(text[at:], "{") && strings.HasPrefix(text[skipWhite(text, at+1):], `"`)
}

func (f *file) appendJSONValues(docs []piece, start, end int) []piece {
	text := f.text[:end]
	for {
		after := skipJSON(text, start)
		if after < 0 {
			return append(docs, piece{f, start, end})
		}
		next := skipPreamble(text, after)
		if next < end && text[next] == ',' {
			next = skipPreamble(text, next+1)
		}
		if next < end && text[next] != '{' && text[next] != '[' {
			return append(docs, piece{f, start, end})
		}
		if docs = append(docs, piece{f, start, after}); next == end || len(docs) > f.limits.mostPieces() {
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

// splitItems finds the items of what looks like a list, without parsing them. The envelope is the document with an
// empty list in their place. A wrong guess shows when the envelope or an item fails to parse.
func (p piece) splitItems() (envelope string, items []piece) {
	if startsJSON(p.text()) {
		return p.splitJSONItems()
	}
	f := p.file
	i, last := f.lineAt(p.start), f.lineAt(p.end-1)
	for i <= last && (f.text[f.lines[i]] != 'i' || strings.TrimRight(f.line(i), " ") != "items:") {
		i++
	}
	if i >= last {
		return "", nil
	}
	head, end, indent := f.text[p.start:f.lines[i]], p.end, -1
	for i++; i <= last; i++ {
		start := int(f.lines[i])
		at := start
		for at < p.end && f.text[at] == ' ' && (indent < 0 || at-start <= indent) {
			at++
		}
		if at == p.end || indent >= 0 && at-start > indent || f.text[at] == '\n' || f.text[at] == '#' || f.text[at] == '\t' {
			continue
		}
		if indent < 0 {
			indent = at - start
		}
		if at-start < indent || f.text[at] != '-' || at+1 < p.end && !isWhite(f.text[at+1]) {
			end = start
			break
		}
		if len(items) > f.limits.mostPieces() {
			return "", nil
		} else if len(items) > 0 {
			items[len(items)-1].end = start
		}
		items = append(items, piece{file: f, start: start})
	}
	if len(items) > 0 {
		items[len(items)-1].end = end
	}
	return head + "items: []\n" + f.text[end:p.end], items
}

func (p piece) splitJSONItems() (envelope string, items []piece) {
	text := p.file.text[:p.end]
	open := p.start
	if text[open] == '{' {
		if open = findJSONItems(text, open); open < 0 {
			return "", nil
		}
	}
	for at := skipWhite(text, open+1); at < len(text) && text[at] == '{'; at = skipWhite(text, at+1) {
		end := skipJSON(text, at)
		if end < 0 || len(items) > p.file.limits.mostPieces() {
			break
		}
		items = append(items, piece{p.file, at, end})
		if at = skipWhite(text, end); at < len(text) && text[at] == ']' {
			return text[p.start:open+1] + text[at:], items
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
