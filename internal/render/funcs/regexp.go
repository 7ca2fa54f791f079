package funcs

import (
	"regexp/syntax"
	"strings"
	"sync"

	"haplab/internal/base/cost"
	"haplab/internal/template/run"
)

// A Regexp is a regular expression whose searches are charged to a thread.
type Regexp struct {
	re      cost.Searcher
	program cost.Program
	// size is how many instructions a search may run for each byte.
	size int
}

// String gives the expression.
func (r *Regexp) String() string { return r.re.String() }

// compiled keeps small expressions from one render to the next. It is emptied when it is full.
var compiled struct {
	sync.Mutex
	byPattern map[string]*Regexp
}

const (
	cachedRegexps = 256
	largestCached = 1000
	// instructionsPerStep is how many instructions are taken to run over one byte in a step.
	instructionsPerStep = 4
)

// NewThread gives a thread for expressions that are searched outside a render.
func NewThread(limits run.Limits) *run.Thread { return run.NewThread(&State{}, limits) }

// CompileRegexp compiles a pattern. It charges for that once in a render, whether or not an earlier render compiled it.
func CompileRegexp(t *run.Thread, pattern string) (*Regexp, error) {
	if state := stateOf(t); state.Keeping && state.Setups[pattern] == nil {
		state.Setup(t, pattern, func(t *run.Thread) { _, _ = compileOnce(t, pattern) })
	}
	return compileOnce(t, pattern)
}

func compileOnce(t *run.Thread, pattern string) (*Regexp, error) {
	state := stateOf(t)
	if r := state.regexps[pattern]; r != nil {
		return r, nil
	}
	// A pattern is parsed to be measured, and again to be compiled.
	chargeCompiling(t, 2*cost.ParseRegexp(pattern))
	compiled.Lock()
	defer compiled.Unlock()
	r := compiled.byPattern[pattern]
	if r != nil {
		chargeCompiling(t, r.program.Compile())
	} else {
		tree, err := syntax.Parse(pattern, syntax.Perl)
		if err != nil {
			return nil, err
		}
		program := cost.ProgramOf(tree)
		r = &Regexp{program: program, size: program.Width()}
		chargeCompiling(t, program.Compile())
		if r.re, err = cost.NewSearcher(pattern); err != nil {
			return nil, err
		}
		if len(compiled.byPattern) == cachedRegexps {
			clear(compiled.byPattern)
		}
		if r.size+program.Ranges+len(pattern) <= largestCached {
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

// chargeCompiling also covers the resumed form, which most expressions never need.
func chargeCompiling(t *run.Thread, steps int) {
	const bytesPerStep = 8
	t.Step(steps)
	t.Alloc(product(steps, bytesPerStep))
}

// search charges for one pass over n bytes.
func (r *Regexp) search(t *run.Thread, n int) {
	t.Step(2 + product(n, r.size+instructionsPerStep/2)/instructionsPerStep)
}

// searchOnce is search for the first match, which package regexp skips to by the text that it must begin with.
func (r *Regexp) searchOnce(t *run.Thread, s string) {
	prefix, isWhole := r.re.LiteralPrefix()
	t.Step(len(s) / scannedPerStep)
	switch start := strings.Index(s, prefix); {
	case start < 0:
		r.search(t, 0)
	case isWhole:
		r.search(t, len(prefix))
	default:
		r.search(t, len(s)-start)
	}
}

// matches gives the offsets of the first n matches and of their groups, or of all when n is negative.
// A short text is priced as if each search read all of it. In a long one, what is really read is charged.
func (r *Regexp) matches(t *run.Thread, s string, n int) [][]int {
	const short = 128
	matchBytes := entryBytes + slotBytes*r.re.NumSubexp()
	if len(s) <= short || n == 0 || n == 1 {
		r.search(t, len(s))
		found := r.re.FindAllStringSubmatchIndex(s, n)
		r.search(t, len(found)*len(s)/4)
		t.Alloc(len(found) * matchBytes)
		return found
	}
	const stepsToStart = 32
	var found [][]int
	perCharacter := 2 + r.size/instructionsPerStep
	read := func() bool {
		t.Step(perCharacter)
		return true
	}
	for match, err := range r.re.All(s, read) {
		if err != nil {
			t.Fail("%v", err)
		}
		t.Step(stepsToStart)
		t.Alloc(matchBytes)
		if found = append(found, match); len(found) == n {
			break
		}
	}
	return found
}

// Find gives the offsets of the first match, or nil.
func (r *Regexp) Find(t *run.Thread, s string) []int {
	r.searchOnce(t, s)
	return r.re.FindStringIndex(s)
}

// Count gives the number of matches that do not overlap.
func (r *Regexp) Count(t *run.Thread, s string) int { return len(r.matches(t, s, -1)) }

// ReplaceAll replaces every match in s, expanding $1 and ${name} in the replacement.
func (r *Regexp) ReplaceAll(t *run.Thread, s, replacement string) string {
	found := r.matches(t, s, -1)
	if len(found) == 0 {
		return s
	}
	// All of it is paid for before any is built, and twice: as a buffer and as a string.
	references, size := strings.Count(replacement, "$"), len(s)
	makeText(t, 2*size)
	for _, match := range found {
		most := len(replacement) + product(references, match[1]-match[0])
		t.Step(references)
		makeText(t, 2*most)
		size += most
	}
	out, end := make([]byte, 0, size), 0
	for _, match := range found {
		out = r.re.ExpandString(append(out, s[end:match[0]]...), replacement, s, match)
		end = match[1]
	}
	return string(append(out, s[end:]...))
}

// replaceFunc replaces every match in s with what replacement makes of it.
func (r *Regexp) replaceFunc(t *run.Thread, s string, replacement func(string) string) string {
	found := r.matches(t, s, -1)
	makeSlots(t, 2*len(found))
	makeText(t, len(s))
	pieces, end := make([]string, 0, 2*len(found)+1), 0
	for _, match := range found {
		text := replacement(s[match[0]:match[1]])
		makeText(t, len(text))
		pieces = append(pieces, s[end:match[0]], text)
		end = match[1]
	}
	return strings.Join(append(pieces, s[end:]), "")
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
