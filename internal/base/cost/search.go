package cost

import (
	"io"
	"iter"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// A Searcher finds all matches of an expression and tells what that takes. Each search may read on to the end of the
// text before it settles for a short match, so the work is anything from linear to quadratic, and cannot be foreseen.
type Searcher struct {
	*regexp.Regexp
	// resumed matches one character and then the expression as a group. It searches from the middle of a
	// text with the right view of ^ and \b.
	resumed func() (*regexp.Regexp, error)
}

// NewSearcher compiles a pattern.
func NewSearcher(pattern string) (Searcher, error) {
	re, err := regexp.Compile(pattern)
	return Searcher{re, sync.OnceValues(func() (*regexp.Regexp, error) {
		if resumed, err := regexp.Compile("(?s:.)(" + pattern + ")"); err == nil {
			return resumed, nil
		}
		return regexp.Compile("(?s:.)(" + pattern + `\E)`) // It ends inside \Q.
	})}, err
}

// All yields the offsets of each match and of its groups, as FindAllStringSubmatchIndex gives them. It calls read for
// each character that a search reads, and takes the text to end where that returns false.
func (s Searcher) All(text string, read func() bool) iter.Seq2[[]int, error] {
	return func(yield func([]int, error) bool) {
		for from, previousEnd := 0, -1; from <= len(text); {
			match, err := s.next(text, from, read)
			if err != nil {
				yield(nil, err)
			}
			// As in package regexp, an empty match right after another match does not count.
			if match == nil || match[1] != previousEnd && !yield(match, nil) {
				return
			}
			previousEnd = match[1]
			if previousEnd == from {
				_, width := utf8.DecodeRuneInString(text[from:])
				from += max(width, 1)
			} else {
				from = previousEnd
			}
		}
	}
}

// next gives the first match that begins at from or later.
func (s Searcher) next(text string, from int, read func() bool) ([]int, error) {
	_, back := utf8.DecodeLastRuneInString(text[:from])
	reader := &meteredText{Reader: *strings.NewReader(text[from-back:]), read: read}
	if from == 0 {
		return s.FindReaderSubmatchIndex(reader), nil
	}
	resumed, err := s.resumed()
	if err != nil {
		return nil, err
	}
	match := resumed.FindReaderSubmatchIndex(reader)
	if match == nil {
		return nil, nil
	}
	for i, offset := range match {
		if offset >= 0 {
			match[i] += from - back
		}
	}
	return match[2:], nil
}

type meteredText struct {
	strings.Reader
	read func() bool
}

func (m *meteredText) ReadRune() (rune, int, error) {
	if !m.read() {
		return 0, 0, io.EOF
	}
	return m.Reader.ReadRune()
}
