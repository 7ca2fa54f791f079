package manifest

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// plainScalar reads an unquoted scalar, which goes on over the lines that are indented further than parent.
func (p *parser) plainScalar(parent int, inFlow bool) *Node {
	start := p.pos
	var joined []byte
	for {
		from := p.pos
		stop := p.plainLine(inFlow)
		if joined != nil {
			joined = append(joined, p.src[from:p.pos]...)
		}
		if p.at(stop) != '\n' {
			break
		}
		next, line, breaks := stop, p.line, 0
		for ; next < len(p.src) && (p.src[next] == ' ' || p.src[next] == '\n' || p.src[next] == '\t' && p.json); next++ {
			if p.src[next] == '\n' {
				line = next + 1
				breaks++
			}
		}
		if next == len(p.src) || next-line <= parent || p.src[next] == '#' || p.endsPlain(next, inFlow) {
			break
		}
		if p.src[next] == '\t' {
			fail(unusual, next, next+1, "YAML does not allow a tab in indentation: use spaces")
		}
		if joined == nil {
			joined = append(joined, p.src[start:p.pos]...)
		}
		joined = appendFold(joined, breaks)
		p.pos, p.line = next, line
	}
	if joined != nil {
		return p.plain(string(joined), start, p.pos)
	}
	return p.plain(p.src[start:p.pos], start, p.pos)
}

// plainLine moves past the scalar's text on this line, and returns where the blanks after it end.
func (p *parser) plainLine(inFlow bool) int {
	src, end, i := p.src, p.pos, p.pos
	for ; i < len(src); i++ {
		c := src[i]
		if c == '\n' || c == '#' && i > end || p.endsPlain(i, inFlow) {
			break
		}
		if !isBlank(c) {
			end = i + 1
		}
	}
	p.pos = end
	return i
}

func (p *parser) endsPlain(i int, inFlow bool) bool {
	switch p.src[i] {
	case ':':
		return isWhite(p.at(i + 1))
	case ',', '?', '[', ']', '{', '}':
		return inFlow
	}
	return false
}

// appendFold adds what line breaks inside a scalar stand for: one is a space, and each further one a newline.
func appendFold(value []byte, breaks int) []byte {
	if breaks == 1 {
		return append(value, ' ')
	}
	return appendNewlines(value, breaks-1)
}

func appendNewlines(value []byte, n int) []byte {
	for range n {
		value = append(value, '\n')
	}
	return value
}

func (p *parser) quotedScalar() *Node {
	src, start := p.src, p.pos
	quote, how := src[start], singleQuoted
	if quote == '"' {
		how = doubleQuoted
	}
	var value []byte
	from := start + 1 // the text from here on is not in value yet
	for i := from; i < len(src); {
		switch c := src[i]; {
		case c == '\'' && quote == c && p.at(i+1) == c:
			value = append(value, src[from:i+1]...)
			i += 2
		case c == quote:
			p.pos = i + 1
			p.checkClosingQuote(start)
			if from == start+1 {
				return p.text(src[from:i], how, start, p.pos)
			}
			return p.text(string(append(value, src[from:i]...)), how, start, p.pos)
		case c == '\n':
			value = append(value, strings.TrimRight(src[from:i], " \t")...)
			end := p.skipBreaks(i)
			value, i = appendFold(value, strings.Count(src[i:end], "\n")), end
		case c == '\\' && how == doubleQuoted && p.at(i+1) == '\n':
			end := p.skipBreaks(i + 1)
			value, i = appendNewlines(append(value, src[from:i]...), strings.Count(src[i:end], "\n")-1), end
		case c == '\\' && how == doubleQuoted:
			r, size := unescape(src[i:], p.json)
			if size == 0 {
				_, width := utf8.DecodeRuneInString(src[i+1:])
				panic(&problem{cause: malformed, start: i, end: i + 1 + width, fix: `\` + src[i:i+1+width],
					message: src[i:i+1+width] + ` is not a valid escape: in double quotes a backslash is written \\, or use single quotes`})
			}
			value = utf8.AppendRune(append(value, src[from:i]...), r)
			i += size
		default:
			i++
			continue
		}
		from = i
	}
	fail(unclosed, start, start+1, "this %c is never closed", quote)
	return nil
}

// checkClosingQuote blames the opening quote when a string runs over several lines into the next string.
func (p *parser) checkClosingQuote(start int) {
	if c := p.at(p.pos); p.line > start && !isWhite(c) && strings.IndexByte(",]}:#", c) < 0 {
		fail(malformed, start, start+1, "this %c is not closed on its line, so the string runs on into a later one", p.src[start])
	}
}

func (p *parser) skipBreaks(at int) int {
	end := skipWhite(p.src, at)
	p.line = strings.LastIndexByte(p.src[:end], '\n') + 1
	return end
}

// unescape decodes the escape that text starts with. The size is 0 when it is not valid.
func unescape(text string, json bool) (r rune, size int) {
	if len(text) < 2 {
		return 0, 0
	}
	const names = "0abt\tnvfre \"'\\N_LP"
	if i := strings.IndexByte(names, text[1]); i >= 0 {
		return [len(names)]rune{0, 7, 8, 9, 9, 10, 11, 12, 13, 27, ' ', '"', '\'', '\\', 0x85, 0xA0, 0x2028, 0x2029}[i], 2
	}
	if text[1] == '/' && json {
		return '/', 2
	}
	kind := strings.IndexByte("xuU", text[1])
	if kind < 0 || len(text) < 2+2<<kind {
		return 0, 0
	}
	size = 2 + 2<<kind
	code, err := strconv.ParseUint(text[2:size], 16, 31)
	switch r = rune(code); {
	case err != nil:
	case utf8.ValidRune(r):
		return r, size
	case json && utf16.IsSurrogate(r):
		if rest := text[size:]; len(rest) >= 6 && strings.HasPrefix(rest, `\u`) {
			low, _ := strconv.ParseUint(rest[2:6], 16, 16)
			if pair := utf16.DecodeRune(r, rune(low)); pair != utf8.RuneError {
				return pair, size + 6
			}
		}
		return utf8.RuneError, size
	}
	return 0, 0
}

// blockHeader reads the line that begins with | or >. The indent is 0 unless the header gives one.
func (p *parser) blockHeader(parent int) (chomp byte, indent int) {
	start := p.pos
	for p.pos++; ; p.pos++ {
		if c := p.at(p.pos); chomp == 0 && (c == '+' || c == '-') {
			chomp = c
		} else if indent == 0 && c >= '1' && c <= '9' {
			indent = max(parent, 0) + int(c-'0')
		} else {
			break
		}
	}
	end := lineEnd(p.src, p.pos)
	if rest := strings.TrimLeft(p.src[p.pos:end], " \t"); rest != "" && rest[0] != '#' {
		fail(malformed, start, end, "the text of a %c block begins on the next line; a string that starts with %[1]c needs quotes", p.src[start])
	}
	p.pos = end
	return chomp, indent
}

// blockScalar reads a literal or folded scalar, and stops at the end of its last line.
func (p *parser) blockScalar(parent int) *Node {
	src, start, how := p.src, p.pos, literal
	if src[start] == '>' {
		how = folded
	}
	chomp, indent := p.blockHeader(parent)
	var value []byte
	// breaks counts the line ends since the last text. Before any text, the header's does not count.
	breaks, widest, begun, wasIndented := -1, 0, false, false
	for p.pos < len(src) {
		breaks++
		line := p.pos + 1
		at := line
		for at < len(src) && src[at] == ' ' && (indent == 0 || at-line < indent) {
			at++
		}
		widest = max(widest, at-line)
		if p.at(at) == '\t' && (indent == 0 || at-line < indent) {
			p.pos = at
			p.tab()
		}
		if p.at(at) == '\n' {
			p.pos = at
			continue
		}
		if indent == 0 {
			indent = max(widest, parent+1, 1)
		}
		if at-line < indent {
			p.checkBlockEnd(at, at-line, parent)
			break
		}
		if indented := isBlank(src[at]); how == folded && begun && !indented && !wasIndented {
			value = appendFold(value, breaks)
		} else {
			value, wasIndented = appendNewlines(value, breaks), indented
		}
		p.pos = lineEnd(src, at)
		value, breaks, begun = append(value, src[at:p.pos]...), 0, true
	}
	if chomp == '+' {
		value = appendNewlines(value, breaks)
	} else if chomp == 0 && begun && breaks > 0 {
		value = append(value, '\n')
	}
	return p.text(string(value), how, start, start+1)
}

// checkBlockEnd refuses a line that is indented too little for a block scalar and too much for what holds it.
func (p *parser) checkBlockEnd(at, column, parent int) {
	if parent >= 0 && column > parent && p.src[at] != '#' {
		fail(malformed, at-column, at, "this line is indented less than the first line of its block of text: indent them alike")
	}
}
