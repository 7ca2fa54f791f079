package funcs

import (
	"path"
	"regexp"

	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

var regexpType = types.NewOpaque("Regexp")

func regexps() Topic {
	return Topic{
		Title: "Patterns",
		Intro: "Regular expressions are [RE2](https://github.com/google/re2/wiki/Syntax), which has no look-around and no back-references. An invalid one fails the render.",
		Funcs: []*run.Func{
			fn("regex_search", "(s, pattern any) bool", "Reports whether the pattern matches anywhere in s.",
				func(c *run.Call) value.Value { return mustCompile(c, 1).match(c, textOf(c, c.Args[0])) }),
			fn("regexp", "(expr string) Regexp", "Compiles a regular expression.",
				func(c *run.Call) value.Value { return &value.Object{Type: regexpType, Data: mustCompile(c, 0)} }),
			fn("sanitize_regex", "(s any) string", "Escapes the characters that mean something in a regular expression.", mapped(regexp.QuoteMeta)),
			fn("glob_match", "(items any, pattern string) []string", "Gives the names that match a glob, in order. A map among the items stands for its name.", globMatch),
		},
		Objects: []*run.Object{{Type: regexpType, Doc: "A compiled regular expression. Where a method takes n, a negative n means all.", Methods: regexpMethods()}},
	}
}

func regexpMethods() []*run.Func {
	method := func(name, signature, doc string, body func(c *run.Call, r *Regexp, s string) value.Value) *run.Func {
		return fn(name, signature, doc, func(c *run.Call) value.Value {
			return body(c, c.Data().(*Regexp), c.String(0))
		})
	}
	whole := func(s string, match []int) value.Value { return s[match[0]:match[1]] }
	return []*run.Func{
		method("Match", "(s string) bool", "Reports whether s holds a match.",
			func(c *run.Call, r *Regexp, s string) value.Value { return r.match(c, s) }),
		method("Find", "(s string) string", "Gives the first match, or \"\".",
			func(c *run.Call, r *Regexp, s string) value.Value { return r.first(c, s, whole) }),
		method("FindSubmatch", "(s string) []string", "Gives the first match followed by its groups, or nil.",
			func(c *run.Call, r *Regexp, s string) value.Value { return r.first(c, s, groups) }),
		method("FindAll", "(s string, n int) []string", "Gives the first n matches.",
			func(c *run.Call, r *Regexp, s string) value.Value { return r.all(c, s, whole) }),
		method("FindAllSubmatch", "(s string, n int) [][]string", "Gives the first n matches, each followed by its groups.",
			func(c *run.Call, r *Regexp, s string) value.Value { return r.all(c, s, groups) }),
		method("ReplaceAll", "(s, repl string) string", "Replaces every match. In repl, `$1` and `${name}` stand for groups.",
			func(c *run.Call, r *Regexp, s string) value.Value { return r.ReplaceAll(c.Thread, s, scan(c, 1)) }),
		method("ReplaceAllFunc", "(s string, repl func(string) string) string", "Replaces every match with what repl makes of it.",
			func(c *run.Call, r *Regexp, s string) value.Value {
				return r.replaceFunc(c.Thread, s, func(match string) string { return c.Apply(c.Args[1], match).(string) })
			}),
		method("Split", "(s string, n int) []string", "Splits s at the matches into at most n parts.",
			func(c *run.Call, r *Regexp, s string) value.Value {
				return stringsOf(c, r.split(c.Thread, s, c.Int(1)))
			}),
	}
}

func mustCompile(c *run.Call, arg int) *Regexp {
	r, err := CompileRegexp(c.Thread, scan(c, arg))
	if err != nil {
		c.Abort("%v", err)
	}
	return r
}

func (r *Regexp) match(c *run.Call, s string) bool {
	r.searchOnce(c.Thread, s)
	return r.re.MatchString(s)
}

func (r *Regexp) first(c *run.Call, s string, view func(string, []int) value.Value) value.Value {
	if found := r.matches(c.Thread, s, 1); len(found) > 0 {
		return view(s, found[0])
	}
	return value.Zero(c.Result)
}

func (r *Regexp) all(c *run.Call, s string, view func(string, []int) value.Value) value.Value {
	result := &value.Slice{Type: c.Result}
	for _, match := range r.matches(c.Thread, s, c.Int(1)) {
		makeSlots(c.Thread, len(match))
		result.Elems = append(result.Elems, view(s, match))
	}
	return result
}

func groups(s string, match []int) value.Value {
	texts := make([]string, len(match)/2)
	for i := range texts {
		if start := match[2*i]; start >= 0 {
			texts[i] = s[start:match[2*i+1]]
		}
	}
	return value.Strings(texts)
}

func globMatch(c *run.Call) value.Value {
	items, pattern := c.Args[0], scan(c, 1)
	if items == nil || pattern == "" {
		return value.Strings(nil)
	}
	if !isList(items) {
		c.Abort("the items must be a []string or a []any, not a %s", value.TypeOf(items))
	}
	if _, err := path.Match(pattern, ""); err != nil {
		c.Abort("%q is not a valid glob", pattern)
	}
	var names []string
	for _, item := range elements(c, items) {
		if _, isMap := item.(*value.Map); isMap {
			item = dig(c.Thread, item, []value.Value{"name"})
		}
		name, isString := item.(string)
		c.Step(2 + product(len(name)+1, len(pattern))/scannedPerStep)
		if matched, _ := path.Match(pattern, name); matched && isString {
			names = append(names, name)
		}
	}
	return stringsOf(c, names)
}
