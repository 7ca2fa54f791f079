package template_test

import (
	"fmt"
	"strings"
	"testing"

	"haplab/internal/template"
	"haplab/internal/template/run"
	"haplab/internal/template/syntax"
)

const (
	longText = `s := "a"; for len(s) < 1 << 16 { s += s }; t := s[1:] + "a"; `
	longList = `l := make([]int, 1 << 12); m := map[int]int{}; for i := range l { m[i * 7919 % 4096] = i }; `
)

// endless holds templates that never end, each spending its time in another way.
var endless = []struct {
	name    string
	sources template.Sources
}{
	{"empty", code(`for {}`)},
	{"arithmetic", code(`n := 1; for { n = n * 3 % 7 + 1 }`)},
	{"large-body", code(`n := 1; for { if n > 0 {` + strings.Repeat("n = n % 7 + 1;", 500) + `} }`)},
	{"call", code(`f := func(n int) int { return n }; for { f(1) }`)},
	{"host-call", code(`for { hasPrefix("a", "b") }`)},
	{"host-value", code(`f := hasPrefix; for { f("a", "b") }`)},
	{"callback", code(longList + `for { map(l, n => n) }`)},
	{"box", code(`var v any; for i := 0; ; i++ { v = i }`)},
	{"concatenate", code(`s := ""; for i := 0; ; i++ { s = "a" + i }`)},
	{"format", code(`for i := 0; ; i++ { sprintf("%d %v", i, 1.5) }`)},
	{"closure", code(`for i := 0; ; i++ { f := func() int { return i } }`)},
	{"literals", code(`for { v := []any{map[string]any{"a": 1}, &struct{ X int }{}} }`)},
	{"field", code(`var p struct{ In struct{ X int } }; for { p.In.X++ }`)},
	{"map", code(`m := map[any]int{}; for i := 0; ; i++ { m[i] = 1; delete(m, i - 9) }`)},
	{"range-map", code(longList + `for { delete(m, 1); m[1] = 1; for range m { break } }`)},
	{"compare-text", code(longText + `for s == t {}`)},
	{"search-text", code(longText + `for s not contains "aab" {}`)},
	{"hash-text", code(longText + `m := map[any]int{}; for { m[s]++ }`)},
	{"search-list", code(longList + `for l not contains 1 {}`)},
	{"copy-list", code(longList + `for { copy(l, l); clear(l) }`)},
	{"recover", code(`for { func() { defer func() { recover() }(); panic(1) }() }`)},
	{"dropped-text", template.Sources{"main": `{% macro M %}` + strings.Repeat("text ", 1<<14) + `{% end %}{% for %}{% M() %}{% end %}`}},
	{"snippets", doubling(40, "")},
}

// doubling gives snippets that each render the next twice.
func doubling(levels int, last string) template.Sources {
	sources := template.Sources{"main": `{{ render "0" }}`, fmt.Sprint(levels): last}
	for i := range levels {
		sources[fmt.Sprint(i)] = strings.Repeat(fmt.Sprintf(`{{ render "%d" }}`, i+1), 2)
	}
	return sources
}

func wantLimit(t *testing.T, sources template.Sources, limits run.Limits, message string) {
	t.Helper()
	_, err := mustCompile(t, sources).Run(newThread(limits), "main")
	if err == nil || !strings.Contains(err.Message, message) || err.Pos.File == "" {
		t.Errorf("%.200s: got %v, want %q at a place", sources["main"], err, message)
	}
}

func TestEndlessLoopsEnd(t *testing.T) {
	for _, c := range endless {
		wantLimit(t, c.sources, run.Limits{Steps: 200_000}, "step limit of 200000")
	}
}

// BenchmarkEndless shows how well steps stand for time. The slowest kind of step decides the default limit.
func BenchmarkEndless(b *testing.B) {
	const steps = 2_000_000
	for _, c := range endless {
		b.Run(c.name, func(b *testing.B) {
			program := mustCompile(b, c.sources)
			for b.Loop() {
				if _, err := program.Run(newThread(run.Limits{Steps: steps}), "main"); err == nil {
					b.Fatal("it ended")
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)*float64(run.DefaultLimits.Steps/steps), "s/limit")
		})
	}
}

func TestAnOrdinaryMacroNestsTwoHundredDeep(t *testing.T) {
	program := mustCompile(t, template.Sources{"main": `
		{%- macro Tree(n int) %}
		{%- for _, child := range []int{n - 1} %}{% if child >= 0 %}{% for range "a" %}{% if true %}
		{{- "(" + Tree(child) + ")" }}
		{%- end %}{% end %}{% end %}{% end %}
		{%- end %}{{ len(Tree(200)) }}`})
	if got, err := program.Run(newThread(run.Limits{}), "main"); err != nil || got.Text != "400" {
		t.Errorf("got %q, %v", got.Text, err)
	}
}

// These run with the default budget, which as wasm shows that it is below what the stack holds.
func TestEndlessRecursionEnds(t *testing.T) {
	const deepValue = `var deep any; for i := 0; i < 250; i++ { deep = []any{deep} }; `
	for _, sources := range []template.Sources{
		{"main": `{% macro M %}{{ M() }}{% end %}{{ M() }}`},
		{"main": `{% macro M %}` + strings.Repeat(`{% for range "a" %}`, 150) + `{{ M() }}` + strings.Repeat(`{% end %}`, 150) + `{% end %}{{ M() }}`},
		code(`var f func() int; f = func() int { return f()` + strings.Repeat(" + 1", 600) + ` }; f()`),
		code(`var f func(int) int; f = func(int) int { return map([]int{1}, n => f(n))[0] }; f(1)`),
		code(`var f func(string) string; f = func(s string) string { return regexp("a").ReplaceAllFunc(s, f) }; f("a")`),
		code(`var f func(); f = func() { defer f() }; f()`),
		code(`var f func(); f = func() { defer func() { recover() }(); f() }; f()`),
		code(deepValue + `n := 0; var f func(); f = func() { if n++; n % 50 == 0 { sprint(deep); toJSON(deep) }; f() }; f()`),
	} {
		wantLimit(t, sources, run.Limits{}, "depth limit")
	}
}

// As wasm, this shows that every stage has the stack for what the parser lets through.
func TestTheDeepestNestingRuns(t *testing.T) {
	nest := func(open, middle, end string, n int) string {
		return strings.Repeat(open, n) + middle + strings.Repeat(end, n)
	}
	for _, source := range []string{
		nest(`{% if true %}`, "a", `{% end %}`, syntax.MaxNesting),
		nest(`{% for range "a" %}`, "a", `{% end %}`, syntax.MaxNesting),
		nest(`{% switch %}{% default %}`, "a", `{% end %}`, syntax.MaxNesting),
		nest(`{% macro M %}`, "a", `{% end %}{{ M() }}`, syntax.MaxNesting),
		`{{ ` + nest(`toLower(`, `"A"`, `)`, syntax.MaxNesting) + ` }}`,
		`{{ ` + nest(`func() string { return `, `"a"`, ` }()`, syntax.MaxNesting/2) + ` }}`,
		`{{ "A"` + strings.Repeat(` | toLower()`, 300) + ` }}`,
		`{% s := "" %}{{ "a"` + strings.Repeat(` + s`, 600) + ` }}`,
		`{% s := "" %}{% if s %}` + strings.Repeat(`{% else if s %}`, 2000) + `{% else %}a{% end %}`,
	} {
		if got, err := mustCompile(t, template.Sources{"main": source}).Run(newThread(run.Limits{}), "main"); err != nil || got.Text != "a" {
			t.Errorf("%.60s: got %q, %v", source, got.Text, err)
		}
	}
}

func TestTheNestingLimitCanBeChanged(t *testing.T) {
	sources, compiler := code(`if true { if true { show (1) } }`), template.Compiler{Nesting: 2}
	if _, errs := compiler.Compile(sources, []string{"main"}, runEnv()); len(errs) == 0 || !strings.Contains(errs[0].Message, "2 levels") {
		t.Errorf("got %v, want the limit", errs)
	}
	compiler.Nesting = 3
	if _, errs := compiler.Compile(sources, []string{"main"}, runEnv()); errs != nil {
		t.Errorf("with a higher limit: %v", errs)
	}
}

func TestAllocationIsBounded(t *testing.T) {
	for _, source := range []string{
		`s := "a"; for { s += s }`,
		`l := []int{1}; for { l = append(l, l...) }`,
		`n := 1 << 62; l := make([]int, n)`,
		`n := 1 << 40; l := make([]int, 0, n)`,
		`l := make([][1 << 19]int, 1 << 10)`,
		`m := map[int]bool{}; for i := 0; ; i++ { m[i] = true }`,
		longText + `m := map[any]bool{}; for i := 0; ; i++ { m[s[i:]] = true }`,
		longText + `var l [][]rune; for { l = append(l, []rune(s)) }`,
		`var v any; for { v = []any{v} }`,
		`f := func() {}; for { g := f; f = func() { g() } }`,
		`func() { for { defer func() {}() } }()`,
		`l := seq(1 << 40)`,
		`for { sprintf("%0999999d", 1) }`,
		`var v any; for i := 0; i < 60; i++ { v = []any{v, v} }; show "" + v`,
	} {
		wantLimit(t, code(source), run.Limits{Alloc: 4 << 20}, "allocation limit of 4 MiB")
	}
}

func TestOutputIsBounded(t *testing.T) {
	limits := run.Limits{Output: 1000}
	for _, sources := range []template.Sources{
		code(`for { show "a" }`),
		code(`for i := 0; ; i++ { show i }`),
		{"main": `{% macro M %}{% for %}a{% end %}{% end %}{% s := M() %}`},
		doubling(40, "a"),
	} {
		wantLimit(t, sources, limits, "output limit of 1000 bytes")
	}
	if got, err := mustCompile(t, code(`for i := 0; i < 1000; i++ { show i % 10 }`)).Run(newThread(limits), "main"); err != nil || len(got.Text) != 1000 {
		t.Errorf("an output of just the limit: got %d bytes, %v", len(got.Text), err)
	}
}

func TestCyclicValues(t *testing.T) {
	const cycles = `m := map[string]any{}; m.self = m; l := []any{nil}; l[0] = l; var p any; p = &p; var v any = m; `
	for _, use := range []string{`show "" + v`, `var s string = l[0]`, `panic(v)`, `sprint(p)`, `toJSON(l)`, `marshalYAML(m)`} {
		wantLimit(t, code(cycles+use), run.Limits{}, "contains itself")
	}
	const nested = `type Box struct{ In any }; var v any; for i := 0; i < 100000; i++ { v = Box{v} }; `
	for _, use := range []string{`show v == v`, `m := map[any]int{v: 1}`, `show []any{v} contains v`} {
		wantLimit(t, code(nested+use), run.Limits{}, "levels deep")
	}
	got, err := mustCompile(t, code(cycles+`show p == p, len(m.self.self.(map[string]any)), not v`)).Run(newThread(run.Limits{}), "main")
	if err != nil || got.Text != "true1false" {
		t.Errorf("what walks no cycle: got %q, %v", got.Text, err)
	}
}

func TestNoTemplateRecoversFromALimit(t *testing.T) {
	wantLimit(t, code(`func() { defer func() { recover() }(); for {} }()`), run.Limits{Steps: 1000}, "step limit")
}
