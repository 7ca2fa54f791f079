package redact

import (
	"encoding/base64"
	"encoding/hex"
	"index/suffixarray"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode"
)

// A reach says where the copies of a value are replaced.
type reach int

const (
	// inComments is for what a Secret holds beside its credentials, such as a host, which also names things.
	inComments reach = iota
	everywhere
)

func reachOf(key string) reach {
	if words := wordsOf(key); len(words) > 0 && publicWords[words[len(words)-1]] {
		return inComments
	}
	return everywhere
}

// A knownValue says what becomes of the copies of a secret value.
type knownValue struct {
	with  string
	reach reach
}

const (
	// shortestCopy is the length from which a copy is looked for, and shortestSureCopy that from which it is no chance.
	shortestCopy, shortestSureCopy = 4, 6
	// longestPart is the length up to which a value is learnt in other spellings.
	longestPart = 1024
)

// learn has a value looked for in all texts: as it is, decoded, by its parts, and as other places would spell those.
func (s *search) learn(value string, reach reach) {
	value = strings.TrimSpace(value)
	if before, known := s.known[value]; known && before.reach >= reach || isPlaceholder(value) {
		return
	}
	if isBase64Text(value) || strings.HasSuffix(value, "=") && decoded(value) != "" {
		s.know(value, encodedLike(value), reach)
		value = strings.TrimSpace(decoded(value))
	}
	if strings.HasPrefix(value, "-----BEGIN") {
		return // A private key is known by its form, and a certificate is public.
	}
	s.spell(value, reach)
	for line := range strings.Lines(value) {
		if user := htpasswd.FindStringSubmatch(line); user != nil && !strings.ContainsAny(line, `{"`) {
			s.spell(user[1], reach)
		} else if line = strings.TrimSpace(line); s.output || isPasswordLike(line) && !strings.ContainsAny(line, " =:") {
			s.spell(line, reach)
		}
	}
	// The value may be a file or a URL, with credentials of its own.
	if strings.ContainsAny(value, " :=") && !s.inValue {
		s.inValue = true
		(&sheet{search: s, text: value, settled: make([]bool, len(value))}).searchForms()
		s.inValue = false
	}
}

var inQuotes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

func (s *search) spell(value string, reach reach) {
	if isPlaceholder(value) || isCommonWord(value) || isExpression(value) {
		return
	}
	with := lineLike(value)
	s.know(value, with, reach)
	if len(value) < shortestSureCopy || len(value) > longestPart {
		return
	}
	if s.output {
		s.know(strings.ToUpper(value), with, reach)
		s.know(strings.ToLower(value), with, reach)
	}
	s.know(encoded(value), encoded(with), reach)
	s.know(base64.RawURLEncoding.EncodeToString([]byte(value)), base64.RawURLEncoding.EncodeToString([]byte(with)), reach)
	s.know(encoded(value+"\n"), encoded(with+"\n"), reach)
	s.know(hex.EncodeToString([]byte(value)), hex.EncodeToString([]byte(with)), reach)
	s.know(url.QueryEscape(value), url.QueryEscape(with), reach)
	// As an assertion's pattern, and in YAML's two kinds of quotes.
	s.know(regexp.QuoteMeta(value), regexp.QuoteMeta(with), reach)
	s.know(inQuotes.Replace(regexp.QuoteMeta(value)), inQuotes.Replace(regexp.QuoteMeta(with)), reach)
	s.know(inQuotes.Replace(value), with, reach)
	s.know(strings.ReplaceAll(value, "'", "''"), with, reach)
}

func (s *search) know(value, with string, reach reach) {
	if before, known := s.known[value]; len(value) >= shortestCopy && (!known || before.reach < reach) {
		s.known[value] = knownValue{with, reach}
	}
}

// searchCopies looks for all known values in one index of all texts.
func (s *search) searchCopies() {
	if len(s.known) == 0 {
		return
	}
	var all []byte
	starts := make([]int, len(s.sheets))
	for i, t := range s.sheets {
		starts[i] = len(all)
		all = append(append(all, t.text...), 0)
	}
	index := suffixarray.New(all)
	// Copies that do not overlap are fewer than the bytes. Only values made to overlap use this up.
	left := len(all)
	for _, value := range slices.Sorted(maps.Keys(s.known)) {
		offsets := index.Lookup([]byte(value), left)
		left -= len(offsets)
		slices.Sort(offsets)
		var copies []copyAt
		for _, offset := range offsets {
			i := sort.SearchInts(starts, offset+1) - 1
			c := copyAt{s.sheets[i], span{offset - starts[i], offset - starts[i] + len(value)}}
			if c.end <= len(c.text) && c.isOpen(c.span) && c.standsAlone() {
				copies = append(copies, c)
			}
		}
		s.replaceCopies(value, copies)
	}
	if left == 0 {
		s.sheets[0].warnings = append(s.sheets[0].warnings, find{what: "the secret values have too many copies to replace them all"})
	}
}

type copyAt struct {
	*sheet
	span
}

// replaceCopies only warns where a value is so short or so ordinary that its copies may mean something else.
func (s *search) replaceCopies(value string, copies []copyAt) {
	const what = "a copy of a secret value"
	known := s.known[value]
	isOrdinary := len(value) < shortestSureCopy || s.objectNames[value] || isTechnical(value) && len(value) < 2*shortestCopy ||
		isWord(value) && slices.ContainsFunc(copies, copyAt.isPartOfName)
	for _, c := range copies {
		doubtful := known.reach == everywhere && !c.isPartOfName()
		switch {
		case known.reach == everywhere && !isOrdinary, len(value) >= 2*shortestCopy && c.isInComment(), s.output && (doubtful || !isOrdinary):
			c.replace(c.span, known.with, what)
		case doubtful:
			c.warn(c.span, "this is also a secret value, but too short or too ordinary to be replaced everywhere")
		}
	}
}

func isWord(value string) bool {
	return !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) })
}

// standsAlone reports whether a copy is more than a chance part of a longer word. A long one always is.
func (c copyAt) standsAlone() bool {
	const longEnough = 10
	value := c.at(c.span)
	if len(value) >= longEnough && !isWord(value) {
		return true
	}
	afterEscape := c.start > 1 && c.text[c.start-2] == '\\' || c.start > 2 && c.text[c.start-3] == '%'
	return (c.start == 0 || afterEscape || !isAlphanumeric(c.text[c.start-1])) && (c.end == len(c.text) || !isAlphanumeric(c.text[c.end]))
}

// isPartOfName reports whether a copy is a key, or joined to another word.
func (c copyAt) isPartOfName() bool {
	before, after := c.text[max(c.start-1, 0):c.start], c.text[c.end:min(c.end+2, len(c.text))]
	return strings.ContainsAny(before, "-_./") || len(after) == 2 && (after[0] == ':' || strings.ContainsAny(after[:1], "-_./") && isAlphanumeric(after[1]))
}

func (c copyAt) isInComment() bool {
	const longestComment = 500
	before := c.text[max(c.start-longestComment, 0):c.start]
	return strings.Contains(before[strings.LastIndexByte(before, '\n')+1:], "#")
}
