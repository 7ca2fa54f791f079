package yaml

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
		next, line := stop, p.line
		for ; next < len(p.src) && isWhite(p.src[next]); next++ {
			if p.src[next] == '\n' {
				line = next + 1
			} else if p.src[next] == '	' && next-line <= parent {
				break
			}
		}
		p.tabsUntil = next
		if next == len(p.src) || next-line <= parent || p.src[next] == '#' || p.endsPlain(next, inFlow) {
			break
		}
		if joined == nil {
			joined = append(joined, p.src[start:p.pos]...)
		}
		joined = p.appendFold(joined, stop, next)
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
			value, i = p.appendFold(value, i, end), end
		case c == '\\' && how == doubleQuoted && p.at(i+1) == '\n':
			end := p.skipBreaks(i + 1)
			value, i = p.appendBreaks(append(value, src[from:i]...), i+2, end), end
		case c == '\\' && how == doubleQuoted:
			r, size := unescape(src[i:], p.json)
			if size == 0 {
				_, width := utf8.DecodeRuneInString(src[i+1:])
				panic(&Problem{Cause: Invalid, Start: i, End: i + 1 + width, Fix: `\` + src[i:i+1+width],
					Message: src[i:i+1+width] + ` is not a valid escape: in double quotes a backslash is written \\, or use single quotes`})
			}
			value = utf8.AppendRune(append(value, src[from:i]...), r)
			i += size
		default:
			i++
			continue
		}
		from = i
	}
	fail(Unclosed, start, start+1, "this %c is never closed", quote)
	return nil
}

// checkClosingQuote blames the opening quote when a string runs over several lines into the next string.
func (p *parser) checkClosingQuote(start int) {
	if c := p.at(p.pos); p.line > start && !isWhite(c) && strings.IndexByte(",]}:#", c) < 0 {
		fail(Invalid, start, start+1, "this %c is not closed on its line, so the string runs on into a later one", p.src[start])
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
		fail(Invalid, start, end, "the text of a %c block begins on the next line; a string that starts with %[1]c needs quotes", p.src[start])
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
	// The line ends from gap on are not in value yet. The header's does not count.
	gap, widest, begun, wasIndented := p.pos+1, 0, false, false
	for p.pos < len(src) {
		line := p.pos + 1
		end := lineEnd(src, line)
		_, textEnd := p.breakAt(end)
		at := line
		for at < textEnd && src[at] == ' ' && (indent == 0 || at-line < indent) {
			at++
		}
		widest = max(widest, at-line)
		if p.at(at) == '\t' && (indent == 0 || at-line < indent) {
			p.pos = at
			p.tab()
		}
		if at == textEnd {
			p.pos = end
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
			value = p.appendFold(value, gap, line)
		} else {
			value, wasIndented = p.appendBreaks(value, gap, line), indented
		}
		value, begun = append(value, src[at:textEnd]...), true
		p.pos, gap = end, end
	}
	if chomp == '+' {
		value = p.appendBreaks(value, gap, min(p.pos+1, len(src)))
	} else if chomp == 0 && begun {
		value = p.appendBreaks(value, gap, min(gap+1, len(src)))
	}
	return p.text(string(value), how, start, start+1)
}

// checkBlockEnd refuses a line that is indented too little for a block scalar and too much for what holds it.
func (p *parser) checkBlockEnd(at, column, parent int) {
	if parent >= 0 && column > parent && p.src[at] != '#' {
		fail(Invalid, at-column, at, "this line is indented less than the first line of its block of text: indent them alike")
	}
}
