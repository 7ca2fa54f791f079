package funcs

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"

	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

func wording() Topic {
	return Topic{Title: "Case and names", Funcs: []*run.Func{
		fn("toLower", "(s string) string", "Gives s in lower case.", mapped(strings.ToLower)),
		fn("toUpper", "(s string) string", "Gives s in upper case.", mapped(strings.ToUpper)),
		fn("strings_lower", "(s any) string", "Gives the text of any value in lower case.", mapped(strings.ToLower)),
		fn("title", "(s any) string", "Gives each word an upper-case first letter, and lowers the rest.", mapped(title)),
		fn("capitalize", "(s string) string", "Upper-cases the first character of the first word.",
			mapped(func(s string) string { return capitalize(s, 1) })),
		fn("capitalizeAll", "(s string) string", "Upper-cases the first character of every word.",
			mapped(func(s string) string { return capitalize(s, len(s)) })),
		fn("toKebab", "(s string) string", "Gives lower-case words joined by dashes: maxConnRate becomes max-conn-rate.", mapped(kebab)),
		fn("abbreviate", "(s string, n int) string", "Cuts s at a word's end so that it fits n characters with a final \"...\".",
			func(c *run.Call) value.Value {
				return mapped(func(s string) string { return abbreviate(s, c.Int(1)) })(c)
			}),
		fn("make_guid", "(parts ...any) string", "Joins the parts with colons. Above 127 bytes, a hash replaces the end.", makeGUID),
	}}
}

// title follows Unicode's word boundaries, where digits, underscores and a single apostrophe, dot or
// colon do not end a word.
func title(s string) string {
	inWord, afterJoiner := false, false
	return strings.Map(func(r rune) rune {
		joiner := strings.ContainsRune("'.:·’", r)
		cased, first := unicode.IsLower(r) || unicode.IsUpper(r) || unicode.IsTitle(r), !inWord
		inWord = cased || inWord && (isWordCharacter(r) || unicode.IsMark(r) || joiner && !afterJoiner)
		afterJoiner = joiner
		if first {
			return unicode.ToTitle(r)
		}
		return unicode.ToLower(r)
	}, s)
}

func isWordCharacter(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func capitalize(s string, words int) string {
	inWord := false
	return strings.Map(func(r rune) rune {
		first := !inWord
		if inWord = isWordCharacter(r); inWord && first && words > 0 {
			words--
			return unicode.ToUpper(r)
		}
		return r
	}, s)
}

func kebab(s string) string {
	var out strings.Builder
	var previous rune
	gap := false
	for i, r := range s {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			gap = true
			continue
		}
		next, _ := utf8.DecodeRuneInString(s[i+utf8.RuneLen(r):])
		if out.Len() > 0 && (gap || unicode.IsUpper(r) && (unicode.IsLower(previous) || unicode.IsLower(next))) {
			out.WriteByte('-')
		}
		out.WriteRune(unicode.ToLower(r))
		previous, gap = r, false
	}
	return out.String()
}

func abbreviate(s string, n int) string {
	const spaces, ellipsis = " \n\r\t\f", "..."
	s = strings.TrimRight(s, spaces)
	if utf8.RuneCountInString(s) <= n {
		return s
	}
	if n < len(ellipsis) {
		return ""
	}
	end := 0
	for range n - 2 {
		_, size := utf8.DecodeRuneInString(s[end:])
		end += size
	}
	s = strings.TrimRight(s[:max(strings.LastIndexAny(s[:end], spaces), 0)], spaces)
	if strings.HasSuffix(s, ".") || strings.HasSuffix(s, ",") {
		s = s[:len(s)-1]
	}
	return s + ellipsis
}

func makeGUID(c *run.Call) value.Value {
	const longest, kept = 127, 118
	guid := join(c, c.Args, ":")
	if len(guid) <= longest {
		return guid
	}
	c.Step(len(guid) / mappedPerStep)
	sum := sha256.Sum256([]byte(guid))
	return guid[:kept] + "." + hex.EncodeToString(sum[:4])
}
