package funcs

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

func stringTopic() Topic {
	strip := fn("strip", "(s any) string", "Removes white space at both ends.",
		func(c *run.Call) value.Value { return strings.TrimSpace(scan(c, 0)) })
	replace := fn("replace", "(s, old, new any) string", "Replaces every occurrence of old.", replaceAll)
	return Topic{Title: "Strings", Funcs: []*run.Func{
		strip, alias("strings_trim", strip), alias("trimSpace", strip),
		fn("trim", "(s, cutset string) string", "Removes the characters of cutset at both ends.", withSet(strings.Trim)),
		fn("trimLeft", "(s, cutset string) string", "Removes the characters of cutset at the start.", withSet(strings.TrimLeft)),
		fn("trimRight", "(s, cutset string) string", "Removes the characters of cutset at the end.", withSet(strings.TrimRight)),
		fn("trimPrefix", "(s, prefix string) string", "Removes prefix once, if s begins with it.", withAffix(strings.TrimPrefix)),
		fn("trimSuffix", "(s, suffix string) string", "Removes suffix once, if s ends with it.", withAffix(strings.TrimSuffix)),
		fn("hasPrefix", "(s, prefix string) bool", "Reports whether s begins with prefix.", withAffix(strings.HasPrefix)),
		fn("hasSuffix", "(s, suffix string) bool", "Reports whether s ends with suffix.", withAffix(strings.HasSuffix)),
		fn("strings_contains", "(s, sub any) bool", "Reports whether sub occurs in s.", search(strings.Contains)),
		fn("index", "(s, sub string) int", "Gives the byte offset of the first sub in s, or -1.", search(strings.Index)),
		fn("lastIndex", "(s, sub string) int", "Gives the byte offset of the last sub in s, or -1.", search(strings.LastIndex)),
		fn("indexAny", "(s, chars string) int", "Gives the byte offset of the first of chars in s, or -1.", withSet(strings.IndexAny)),
		fn("split", "(s, sep string) []string", "Splits at each sep. An empty s gives one empty part, and an empty sep the characters.", splitter(strings.SplitN)),
		fn("splitN", "(s, sep string, n int) []string", "Splits into at most n parts, or all of them when n is negative.", splitter(strings.SplitN)),
		fn("splitAfter", "(s, sep string) []string", "Splits after each sep, which stays in its part.", splitter(strings.SplitAfterN)),
		fn("splitAfterN", "(s, sep string, n int) []string", "Splits after each sep into at most n parts.", splitter(strings.SplitAfterN)),
		fn("strings_split", "(s, sep any) []string", "Is split for the text of any values.", splitter(strings.SplitN)),
		fn("strings_splitn", "(s, sep any, n int) []string", "Is splitN for the text of any values.", splitter(strings.SplitN)),
		fn("join", "(items any, sep string) string", "Joins a []string, or the texts of a []any. Gives \"\" for anything else, []int included.",
			func(c *run.Call) value.Value {
				if !isList(c.Args[0]) {
					return ""
				}
				return join(c, elements(c, c.Args[0]), c.String(1))
			}),
		fn("join_key", "(sep string, parts ...any) string", "Joins the texts of the parts. The separator comes first.",
			func(c *run.Call) value.Value { return join(c, c.Args[1:], c.String(0)) }),
		replace, alias("strings_replace", replace),
		fn("replaceAll", "(s, old, new string) string", "Is replace for strings only.", replaceAll),
		fn("runeCount", "(s string) int", "Counts the characters of s.",
			func(c *run.Call) value.Value { return utf8.RuneCountInString(scan(c, 0)) }),
		fn("isdigit", "(s any) bool", "Reports whether s is one or more digits and nothing else.",
			func(c *run.Call) value.Value {
				s := scan(c, 0)
				c.Step(len(s) / mappedPerStep)
				return s != "" && strings.TrimLeftFunc(s, unicode.IsDigit) == ""
			}),
		fn("basename", "(path string) string", "Gives the last element of a path, ignoring trailing slashes.",
			func(c *run.Call) value.Value { return path.Base(scan(c, 0)) }),
	}}
}

func withAffix[T any](f func(s, affix string) T) func(*run.Call) value.Value {
	return func(c *run.Call) value.Value { return f(c.String(0), scan(c, 1)) }
}

func search[T any](f func(s, sub string) T) func(*run.Call) value.Value {
	return func(c *run.Call) value.Value { return f(scan(c, 0), scan(c, 1)) }
}

// withSet charges for comparing each character with the whole set, as package strings does when that is not ASCII.
func withSet[T any](f func(s, set string) T) func(*run.Call) value.Value {
	return func(c *run.Call) value.Value {
		s, set := scan(c, 0), scan(c, 1)
		if strings.ContainsFunc(set, func(r rune) bool { return r >= utf8.RuneSelf }) {
			c.Step(product(len(s), len(set)) / scannedPerStep)
		}
		return f(s, set)
	}
}

func splitter(split func(s, sep string, n int) []string) func(*run.Call) value.Value {
	return func(c *run.Call) value.Value {
		s, sep, n := scan(c, 0), scan(c, 1), -1
		if len(c.Args) > 2 {
			n = c.Int(2)
		}
		parts := strings.Count(s, sep) + 1
		if n >= 0 {
			parts = min(parts, n)
		}
		makeSlots(c.Thread, 3*parts)
		return value.Strings(split(s, sep, parts))
	}
}

func join(c *run.Call, items []value.Value, sep string) string {
	texts := textsOf(c, items)
	size := product(len(texts), len(sep))
	for _, text := range texts {
		size += len(text)
	}
	makeText(c.Thread, size)
	return strings.Join(texts, sep)
}

func replaceAll(c *run.Call) value.Value {
	s, old, replacement := scan(c, 0), scan(c, 1), textOf(c, c.Args[2])
	if n := strings.Count(s, old); n > 0 {
		c.Step(n)
		makeText(c.Thread, len(s)+product(n, len(replacement)))
	}
	return strings.ReplaceAll(s, old, replacement)
}
