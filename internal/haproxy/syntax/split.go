package syntax

import "strings"

// maxWords is the number of words that HAProxy allows on a line.
const maxWords = 64

// splitter cuts a file into lines of words by HAProxy's rules. Words without quotes or escapes share the file's memory.
type splitter struct {
	text string
	next int
	line int
	// words and flaw describe the current line, and are overwritten by scan.
	words  []Word
	flaw   *Flaw
	buffer []byte
}

const (
	plainByte = iota
	spaceByte
	endByte
	quoteByte
)

var byteClass = [256]uint8{
	' ': spaceByte, '\t': spaceByte, '\v': spaceByte, '\f': spaceByte,
	'#': endByte, '\r': endByte, 0: endByte,
	'"': quoteByte, '\'': quoteByte, '\\': quoteByte,
}

// scan moves to the next line that has words or a flaw.
func (s *splitter) scan() bool {
	for s.next < len(s.text) {
		start, end := s.next, len(s.text)
		if n := strings.IndexByte(s.text[start:], '\n'); n >= 0 {
			end = start + n
		}
		s.next = end + 1
		s.line++
		s.split(s.text[:end], start)
		if len(s.words) > 0 || s.flaw != nil {
			return true
		}
	}
	return false
}

// split reads the line that runs from i to the end of text.
func (s *splitter) split(text string, i int) {
	s.words, s.flaw = s.words[:0], nil
	for s.flaw == nil {
		for i < len(text) && byteClass[text[i]] == spaceByte {
			i++
		}
		if i == len(text) || byteClass[text[i]] == endByte {
			return
		}
		start := i
		for i < len(text) && byteClass[text[i]] == plainByte {
			i++
		}
		w := Word{Span: Span{start, i}, Text: text[start:i]}
		if i < len(text) && byteClass[text[i]] == quoteByte {
			w = s.unquote(text, start)
			i = w.End
		}
		if len(s.words) == maxWords {
			s.flaw = flaw(Span{start, len(text)}, "too many words: HAProxy reads at most 64 on a line")
			return
		}
		s.words = append(s.words, w)
	}
}

// unquote reads a word that has quotes or escapes.
func (s *splitter) unquote(text string, start int) Word {
	w, out := Word{Span: Span{Start: start}}, s.buffer[:0]
	var quote byte
	i, opened := start, 0
	for ; i < len(text) && s.flaw == nil; i++ {
		b := text[i]
		if b == '\r' || b == 0 || quote == 0 && (b == '#' || byteClass[b] == spaceByte) {
			break
		}
		switch {
		case b == quote:
			quote = 0
		case quote == 0 && (b == '"' || b == '\''):
			quote, opened = b, i
		case b == '\\' && quote != '\'':
			b, i = s.escape(text, i, quote)
			out = append(out, b)
		case b == '$' && quote == '"':
			last := s.variable(text, i)
			out, i, w.Dynamic = append(out, text[i:last+1]...), last, true
		default:
			out = append(out, b)
		}
	}
	if quote != 0 && s.flaw == nil {
		s.flaw = flaw(Span{opened, i}, "unmatched quote")
	}
	w.Text, w.End, s.buffer = string(out), i, out
	return w
}

// escape gives the byte that the backslash at i stands for, and the offset of the sequence's last byte.
func (s *splitter) escape(text string, i int, quote byte) (byte, int) {
	if i+1 == len(text) {
		return '\\', i
	}
	switch b := text[i+1]; b {
	case ' ', '#', '\\', '\'', '"':
		return b, i + 1
	case '$':
		if quote == '"' {
			return b, i + 1
		}
	case 'n':
		return '\n', i + 1
	case 'r':
		return '\r', i + 1
	case 't':
		return '\t', i + 1
	case 'x':
		if i+3 < len(text) && HexValue(text[i+2]) >= 0 && HexValue(text[i+3]) >= 0 {
			return byte(HexValue(text[i+2])<<4 | HexValue(text[i+3])), i + 3
		}
		s.flaw = flaw(Span{i, i + 2}, `\x needs two hexadecimal digits`)
	}
	return '\\', i
}

func isPseudoVariable(name string) bool {
	return strings.HasPrefix(name, ".FILE") || strings.HasPrefix(name, ".LINE") || strings.HasPrefix(name, ".SECTION")
}

// variable checks the form of the environment variable whose $ is at i. It returns the offset of the closing brace,
// before which quotes mean nothing, or i if there is none.
func (s *splitter) variable(text string, i int) int {
	name, braced := strings.CutPrefix(text[i+1:], "{")
	switch {
	case name == "" || !IsLetter(name[0]) && name[0] != '_' && !isPseudoVariable(name):
		s.flaw = flaw(Span{i, i + 1}, `inside double quotes, $ starts the name of an environment variable: write \$ or use single quotes`)
	case braced && !strings.Contains(name, "}"):
		s.flaw = flaw(Span{i, i + 2}, "the environment variable lacks its closing brace")
	case braced:
		return i + 2 + strings.IndexByte(name, '}')
	}
	return i
}
