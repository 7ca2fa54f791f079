package funcs

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"
	"unicode/utf8"

	"haplab/internal/template/run"
)

// A Regexp is a regular expression whose searches are charged to a thread.
type Regexp struct {
	re *regexp.Regexp
	// size estimates the instructions of its program. A search costs up to that much for each byte.
	size int
	// resumed matches one character and then the expression as a group. It searches from the middle of a
	// text with the right view of ^ and \b.
	resumed func() (*regexp.Regexp, error)
}

// String gives the expression.
func (r *Regexp) String() string { return r.re.String() }

// compiled keeps small expressions from one render to the next. It is emptied when it is full.
var compiled struct {
	sync.Mutex
	byPattern map[string]*Regexp
}

const (
	cachedRegexps  = 256
	largestCached  = 1000
	stepsToCompile = 40
	// instructionsPerStep is how many instructions are taken to run over one byte in a step.
	instructionsPerStep = 8
)

// CompileRegexp compiles a pattern. It charges for that once in a render, whether or not an earlier render compiled it.
func CompileRegexp(t *run.Thread, pattern string) (*Regexp, error) {
	state := stateOf(t)
	if r := state.regexps[pattern]; r != nil {
		return r, nil
	}
	charge := func(size int) {
		t.Step(product(size, stepsToCompile))
		t.Alloc(product(size, 4*entryBytes))
	}
	charge(len(pattern))
	compiled.Lock()
	defer compiled.Unlock()
	r := compiled.byPattern[pattern]
	if r != nil {
		charge(r.size)
	} else {
		tree, err := syntax.Parse(pattern, syntax.Perl)
		if err != nil {
			return nil, err
		}
		r = &Regexp{size: programSize(tree), resumed: sync.OnceValues(func() (*regexp.Regexp, error) {
			return regexp.Compile("(?s:.)(" + tree.String() + ")")
		})}
		charge(r.size)
		if r.re, err = regexp.Compile(pattern); err != nil {
			return nil, err
		}
		if len(compiled.byPattern) == cachedRegexps {
			clear(compiled.byPattern)
		}
		if r.size+len(pattern) <= largestCached {
			compiled.byPattern = with(compiled.byPattern, pattern, r)
		}
	}
	state.regexps = with(state.regexps, pattern, r)
	return r, nil
}

// with stores an entry in a map that may still be nil.
func with[K comparable, V any](m map[K]V, key K, v V) map[K]V {
	if m == nil {
		m = map[K]V{}
	}
	m[key] = v
	return m
}

func programSize(tree *syntax.Regexp) int {
	size := 1
	if tree.Op == syntax.OpLiteral {
		size = len(tree.Rune)
	}
	for _, sub := range tree.Sub {
		size += programSize(sub)
	}
	return size * max(tree.Min, tree.Max, 1)
}

// search charges for one pass over n bytes.
func (r *Regexp) search(t *run.Thread, n int) {
	t.Step(2 + product(n, r.size+instructionsPerStep/2)/instructionsPerStep)
}

// matches gives the offsets of the first n matches and of their groups, or of all when n is negative.
//
// Each search may read on to the end of the text before it settles for a short match, so finding all
// matches can take quadratic time. In a long text the searches are therefore made one by one, through a
// reader that charges for what is really read.
func (r *Regexp) matches(t *run.Thread, s string, n int) [][]int {
	const short = 512
	matchBytes := entryBytes + slotBytes*r.re.NumSubexp()
	if len(s) <= short || n == 1 {
		r.search(t, len(s))
		found := r.re.FindAllStringSubmatchIndex(s, n)
		r.search(t, len(found)*len(s)/instructionsPerStep)
		t.Alloc(len(found) * matchBytes)
		return found
	}
	var found [][]int
	for from, previousEnd := 0, -1; from <= len(s) && len(found) != n; {
		match := r.next(t, s, from)
		if match == nil {
			break
		}
		// As in package regexp, an empty match right after another match does not count.
		if match[1] != previousEnd {
			t.Alloc(matchBytes)
			found = append(found, match)
		}
		if previousEnd = match[1]; previousEnd == from {
			_, width := utf8.DecodeRuneInString(s[from:])
			from += max(width, 1)
		} else {
			from = previousEnd
		}
	}
	return found
}

// next gives the first match that begins at from or later.
func (r *Regexp) next(t *run.Thread, s string, from int) []int {
	const stepsToStart = 32
	t.Step(stepsToStart)
	_, back := utf8.DecodeLastRuneInString(s[:from])
	text := &meteredText{Reader: *strings.NewReader(s[from-back:]), thread: t, cost: 1 + r.size/instructionsPerStep}
	if from == 0 {
		return r.re.FindReaderSubmatchIndex(text)
	}
	resumed, err := r.resumed()
	if err != nil {
		t.Fail("%v", err)
	}
	match := resumed.FindReaderSubmatchIndex(text)
	if match == nil {
		return nil
	}
	for i, offset := range match {
		if offset >= 0 {
			match[i] += from - back
		}
	}
	return match[2:]
}

type meteredText struct {
	strings.Reader
	thread *run.Thread
	cost   int
}

func (m *meteredText) ReadRune() (rune, int, error) {
	m.thread.Step(m.cost)
	return m.Reader.ReadRune()
}

// ReplaceAll replaces every match in s, expanding $1 and ${name} in the replacement.
func (r *Regexp) ReplaceAll(t *run.Thread, s, replacement string) string {
	references := strings.Count(replacement, "$")
	return r.replace(t, s, func(out []byte, match []int) []byte {
		t.Step(references)
		makeText(t, len(replacement)+product(references, match[1]-match[0]))
		return r.re.ExpandString(out, replacement, s, match)
	})
}

func (r *Regexp) replace(t *run.Thread, s string, write func(out []byte, match []int) []byte) string {
	found := r.matches(t, s, -1)
	if len(found) == 0 {
		return s
	}
	makeText(t, len(s))
	out, end := make([]byte, 0, len(s)), 0
	for _, match := range found {
		out, end = write(append(out, s[end:match[0]]...), match), match[1]
	}
	return string(append(out, s[end:]...))
}

// split is the Split of package regexp.
func (r *Regexp) split(t *run.Thread, s string, n int) []string {
	if n == 0 || s == "" {
		return r.re.Split(s, n)
	}
	var parts []string
	start, end := 0, 0
	for _, match := range r.matches(t, s, n) {
		if len(parts) == n-1 {
			break
		}
		if end = match[0]; match[1] != 0 {
			parts = append(parts, s[start:end])
		}
		start = match[1]
	}
	if end != len(s) {
		parts = append(parts, s[start:])
	}
	return parts
}
