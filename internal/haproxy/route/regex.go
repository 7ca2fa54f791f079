package route

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"haplab/internal/base/cost"
	"haplab/internal/haproxy/syntax"
)

import re2 "regexp/syntax"

// regex is a regular expression. HAProxy runs PCRE and haplab RE2, so what they do not share is unknown.
// It is compiled when a text first has the literal that every match must have.
type regex struct {
	regexKey
	literal    string
	isCompiled bool
	// first is nil if RE2 cannot run it. In later, which goes on after a match, "^" matches nowhere.
	first, later *regexp.Regexp
	// width is what a search costs for each byte.
	width int
}

type regexKey struct {
	source string
	folded bool
}

func (r *Router) regex(source string, folded bool) *regex {
	key := regexKey{source, folded}
	if r.regexes[key] == nil {
		r.regexes[key] = &regex{regexKey: key}
		if !folded {
			r.regexes[key].literal = requiredLiteral(source)
		}
	}
	return r.regexes[key]
}

// requiredLiteral gives the longest run of plain characters before the first group, class or escape, which no
// alternative can do without.
func requiredLiteral(source string) string {
	end := strings.IndexAny(source+"(", `([\{|`)
	if hasAlternatives(source) {
		return ""
	}
	longest, start := "", 0
	for i := 0; i <= end; i++ {
		if i < end && strings.IndexByte(".^$*+?", source[i]) < 0 {
			continue
		}
		run := source[start:i]
		if run != "" && i < len(source) && strings.IndexByte("*?{", source[i]) >= 0 {
			run = run[:len(run)-1]
		}
		if len(run) > len(longest) {
			longest = run
		}
		start = i + 1
	}
	return longest
}

// hasAlternatives reports whether a bar may stand outside every group. After a class, that is not told for sure.
func hasAlternatives(source string) bool {
	depth, sure := 0, true
	for i := 0; i < len(source); i++ {
		switch source[i] {
		case '\\':
			i++
			sure = sure && !strings.HasPrefix(source[min(i, len(source)):], "Q")
		case '[':
			sure = false
		case '(':
			depth++
		case ')':
			depth--
		case '|':
			if depth <= 0 || !sure {
				return true
			}
		}
	}
	return false
}

// differences are written alike in PCRE and RE2, and mean something else.
var differences = []string{`{,`, `\v`, `[[:<:]]`, `[[:>:]]`}

// maxCompileCost bounds the compiling of one expression.
const maxCompileCost = 2_000_000

func (r *regex) compile() {
	r.isCompiled = true
	if !isASCII(r.source) || slices.ContainsFunc(differences, func(text string) bool { return strings.Contains(r.source, text) }) {
		return
	}
	source := r.source
	if r.folded {
		source = "(?i)" + source
	}
	if cost.ParseRegexp(source) > maxCompileCost {
		return
	}
	tree, err := re2.Parse(source, re2.Perl)
	if err != nil {
		return
	}
	if program := cost.ProgramOf(tree); program.Compile() <= maxCompileCost {
		r.first, _ = regexp.Compile(source)
		r.width = program.Width()
	}
}

// afterMatch gives the expression for the rest of a text.
func (r *regex) afterMatch() *regexp.Regexp {
	if r.later == nil {
		tree, _ := re2.Parse(r.first.String(), re2.Perl)
		var disable func(*re2.Regexp)
		disable = func(node *re2.Regexp) {
			if node.Op == re2.OpBeginText || node.Op == re2.OpBeginLine {
				node.Op = re2.OpNoMatch
			}
			for _, sub := range node.Sub {
				disable(sub)
			}
		}
		disable(tree)
		r.later = regexp.MustCompile(tree.String())
	}
	return r.later
}

// match gives the bounds of the match and its groups, or nil, or says why that is unknown.
func (r *regex) match(t *trace, text string) (groups []int, doubt string) {
	if !strings.Contains(text, r.literal) {
		return nil, ""
	}
	if !r.isCompiled {
		r.compile()
	}
	t.work.spent += (1 + len(text)) * (1 + r.width/16)
	switch {
	case r.first == nil:
		return nil, fmt.Sprintf("RE2 cannot run the regular expression %q", syntax.Clip(r.source))
	case !isASCII(text) || strings.ContainsAny(text, "\n\v"):
		return nil, "RE2 and PCRE differ on a line break, and on text that is not ASCII"
	case t.work.spent > maxWork:
		return nil, tooMuchWork
	}
	return r.first.FindStringSubmatchIndex(text), ""
}

// replace gives the replacement with the groups of a match in it, in place of the whole text. It is missing without a match.
func (r *regex) replace(t *trace, text string, replacement value) value {
	switch groups, doubt := r.match(t, text); {
	case doubt != "":
		return unknownValue(doubt)
	case groups == nil:
		return value{}
	case replacement.kind == unknown:
		return replacement
	default:
		return expand(replacement.text, text, groups)
	}
}

// expand fills in \0 to \9 and \xHH. A backslash before anything else is dropped.
func expand(template, text string, groups []int) value {
	var out []byte
	for i := 0; i < len(template) && len(out) <= maxValueBytes; i++ {
		b := template[i]
		if b != '\\' {
			out = append(out, b)
			continue
		}
		i++
		switch rest := template[i:]; {
		case rest == "":
			return unknownValue("a replacement ends in a backslash")
		case syntax.IsDigit(rest[0]):
			if n := 2 * int(rest[0]-'0'); n < len(groups) && groups[n] >= 0 {
				out = append(out, text[groups[n]:groups[n+1]]...)
			}
		case rest[0] == 'x':
			data, err := hex.DecodeString(rest[1:min(3, len(rest))])
			if err != nil || len(data) == 0 {
				return unknownValue(`a replacement has \x without two hexadecimal digits`)
			}
			out = append(out, data...)
			i += 2
		default:
			out = append(out, rest[0])
		}
	}
	return stringValue(string(out))
}

// substitute is the converter regsub.
func (r *regex) substitute(t *trace, text, template string, global bool) value {
	groups, doubt := r.match(t, text)
	if doubt != "" {
		return unknownValue(doubt)
	}
	var out strings.Builder
	for groups != nil && out.Len() <= maxValueBytes {
		replacement := expand(template, text, groups)
		if replacement.kind == unknown {
			return replacement
		}
		out.WriteString(text[:groups[0]] + replacement.text)
		if text == "" {
			break
		}
		if groups[1] == 0 {
			out.WriteByte(text[0])
			groups[1]++
		}
		text, groups = text[groups[1]:], nil
		if global {
			t.work.spent += len(text)
			groups = r.afterMatch().FindStringSubmatchIndex(text)
		}
	}
	return stringValue(out.String() + text)
}
