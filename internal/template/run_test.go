package template_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"haplab/internal/render/funcs"
	"haplab/internal/template"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// runEnv has the standard functions, and one read-only object in place of a cluster.
func runEnv() *run.Env {
	env := standardEnv()
	object := value.FromPlain(map[string]any{"list": []any{"a", "b"}, "n": int64(1)}, value.Plain{Frozen: true})
	env.Vars = []*run.Var{{Name: "watched", Type: types.AnyMap, Get: func(*run.Thread, value.Value) value.Value { return object }}}
	return env
}

func mustCompile(tb testing.TB, sources template.Sources) *template.Program {
	tb.Helper()
	program, errs := new(template.Compiler).Compile(sources, []string{"main"}, runEnv())
	if len(errs) > 0 {
		tb.Fatalf("%.200s: %v", sources["main"], errs[0])
	}
	return program
}

func newThread(limits run.Limits) *run.Thread { return run.NewThread(&funcs.State{}, limits) }

// code puts statements into a tag.
func code(statements string) template.Sources {
	return template.Sources{"main": "{%% " + statements + " %%}"}
}

// These cases cover what the representation of values and frames makes delicate. The conformance cases cover the rest.
var runCases = []struct{ source, want string }{
	{`var a int8 = 127; a++; var b uint8 = 200; b *= 2; var c int32 = -1 << 31; show a, " ", b, " ", c / -1, " ", ^b`, "-128 144 -2147483648 111"},
	{`var u uint64 = 1<<64 - 1; n := 70; show u / 2, " ", u >> 63, " ", u > 1, " ", float64(u) > 0, " ", u << n`, "9223372036854775807 1 true true 0"},
	{`var f float32 = 0.1; f *= 3; z := 0.0; show f, " ", int(f * 10), " ", z / z == z / z`, "0.3 3 false"},
	{`type S string; s := S("a"); s += "b"; var v any = s; _, plain := v.(string); show v.(S), plain`, "abfalse"},
	{`s := "a"; var v any = s; s += "b"; var w any = s; show v, w`, "aab"},
	{`add := func(a, b int) int { return a + b }; show add(add(1, 2), add(3, add(4, 5)))`, "15"},
	{`show sprint("a", sprint("b", sprint("c", "d")), "e")`, "abcde"},
	{`f := func(n int) func() int { return func() int { n++; return n } }; g := f(1); g(); show g(), f(5)()`, "36"},
	{`var fs []func() int; for i := 0; i < 2; i++ { j := i; fs = append(fs, func() int { return j }) }; show fs[0](), fs[1]()`, "01"},
	{`f := func() (a string, b float64, c bool) { return "x", 1.5, true }; a, b, c := f(); show a, b, c`, "x1.5true"},
	{`f := func() (n int) { return }; g := func() int { return 7 }; show g(), f()`, "70"},
	{`f := sprintf; g := regexp("a+").Find; show f("%d%s", 1, g("baab"))`, "1aa"},
	{`a := [2]int{1, 2}; b := a; s := a[:]; b[0] = 9; show a[0]; a = b; show s[0]`, "19"},
	{`rows := [][1]int{{1}}; for _, r := range rows { r[0] = 5 }; more := append(rows, rows...); more[0][0] = 7; show rows[0][0], more[1][0]`, "11"},
	{`type P struct{ In struct{ X, Y int } }; var p P; x := &p.In.X; q := p; *x = 1; p.In.Y = 2; show p.In.X, *x, p.In.Y, q.In.X`, "1120"},
	{`s := make([]int, 1, 3); t := s[:3]; t[1] = 4; show append(s, 5)[1], t[1], t[2]`, "550"},
	{`s := []int{1, 2, 3}; show copy(s[1:], s), s[2]; clear(s); show s[0]`, "220"},
	{`m := map[int]int{3: 0, 1: 0}; for k := range m { m[k+1] = 0; show k }`, "13"},
	{`outer: for i := 0; i < 3; i++ { for j := 0; ; j++ { switch { case i == 2: break outer; case j == 1: continue outer }; show i } }`, "01"},
	{`l := watched.list.([]any); m := append(l[:1], "c"); m[0] = "d"; show l[0], l[1], m[0], m[1]`, "abdc"},
	{`s := ""; func() { for i := 0; i < 2; i++ { defer func(n int) { s += n }(i) } }(); show s`, "10"},
	{`f := func() (v any) { defer func() { v = recover() }(); panic(7) }; show f(), recover() == nil`, "7true"},
	{`f := func(i int) (s string) { defer func() { s = recover().(error).Error() }(); return "a" + []string{}[i] }; show "<" + f(1) + ">"`,
		"<index out of range [1] with length 0>"},
}

func TestRun(t *testing.T) {
	for _, c := range runCases {
		if got, err := mustCompile(t, code(c.source)).Run(newThread(run.Limits{}), "main"); err != nil || got.Text != c.want {
			t.Errorf("%s\ngives %q, %v; want %q", c.source, got.Text, err, c.want)
		}
	}
}

func TestRecoverDropsTheTextOfAnUnfinishedCapture(t *testing.T) {
	source := `{% macro M %}lost{% panic(1) %}{% end %}a{% func() { defer func() { recover() }(); s := M() }() %}b`
	if got, err := mustCompile(t, template.Sources{"main": source}).Run(newThread(run.Limits{}), "main"); err != nil || got.Text != "ab" {
		t.Errorf("got %q, %v", got.Text, err)
	}
}

func TestRenderErrorsHaveTheirPlace(t *testing.T) {
	for _, c := range []struct{ source, at, message string }{
		{`watched.n = 2`, "watched.n", "read-only"},
		{`watched.list.([]any)[0] = 1`, "watched.list.([]any)[0]", "read-only"},
		{`p := &watched.list.([]any)[0]; *p = 1`, "*p", "read-only"},
		{`delete(watched, "n")`, `delete(watched, "n")`, "read-only"},
		{`var p *struct{ Name string }; show p.Name`, "Name", "cannot read Name"},
		{`var f func(); f()`, "f()", "is nil"},
		{`n := -1; show 1 << n`, "1 << n", "negative shift"},
		{`n := -1; s := make([]int, n)`, "make([]int, n)", "out of range"},
		{`m := map[any]int{}; m[[]int{}] = 1`, "m[[]int{}]", "cannot be a map's key"},
		{`show watched.list`, "watched.list", "cannot show a value of type []any"},
		{`var n int = watched.list`, "watched.list", "[]any as int"},
	} {
		sources := code(c.source)
		_, err := mustCompile(t, sources).Run(newThread(run.Limits{}), "main")
		if err == nil || !strings.Contains(err.Message, c.message) || !strings.HasSuffix(sources["main"][err.Pos.Start:err.Pos.End], c.at) {
			t.Errorf("%s: got %+v, want %q at %s", c.source, err, c.message, c.at)
		}
	}
}

func chainNames(link *run.Link) (names []string) {
	for ; link != nil; link = link.Outer {
		names = append(names, link.Name+" from "+link.From.File)
	}
	return names
}

func TestARenderErrorHasItsChain(t *testing.T) {
	_, err := mustCompile(t, template.Sources{
		"main": `{{ render "part" }}`,
		"part": `{% import "lib" %}{{ Outer(Inner()) }}`,
		"lib":  `{% macro Outer(s string) %}{% end %}{% macro Inner %}{{ fail("no") }}{% end %}`,
	}).Run(newThread(run.Limits{}), "main")
	want := []string{"macro Inner from part", `snippet "part" from main`}
	if err == nil || err.Pos.File != "lib" || !slices.Equal(chainNames(err.Chain), want) {
		t.Errorf("got %v through %q, want it in lib through %q", err, chainNames(err.Chain), want)
	}
}

func TestOrigins(t *testing.T) {
	sources := template.Sources{
		"main": "{% import \"lib\" %}top\n\n  {{ Row(1) }}\n{{ Name() + \"!\" | toUpper() }}\n" +
			"{{ render_glob \"part-*\" | indent(2) }}{% kept := render \"part-a\" %}\n{{ kept }}",
		"lib":    "{% macro Row(n int) %}row {{ n }}{% end %}{% macro Name %}name{% end %}",
		"part-a": "a\nsame\n",
		"part-b": "same\nb",
	}
	// Each line's origin is given by its file, the text that stands there, and the length of its chain.
	want := []string{
		"top: main top 0", ": main \n   0", "row 1: lib row 1", "NAME!: main toU 0",
		"a: part-a a\ns 1", "same: part-a sam 1", "same: part-b sam 1", "b: part-b b 1", "a: part-a a\ns 1", "same: part-a sam 1",
	}
	thread := newThread(run.Limits{})
	thread.Origins = true
	output, err := mustCompile(t, sources).Run(thread, "main")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for i, line := range slices.Collect(strings.Lines(output.Text)) {
		origin := output.Origins[i]
		got = append(got, fmt.Sprintf("%s: %s %.3s %d", strings.TrimSpace(line), origin.File, sources[origin.File][origin.Offset:], len(chainNames(origin.Chain))))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestTrace(t *testing.T) {
	thread, ticks := newThread(run.Limits{}), time.Duration(0)
	thread.Clock = func() time.Duration { ticks++; return ticks }
	program := mustCompile(t, template.Sources{"main": `{% macro Down(n int) %}{% if n > 0 %}{{ Down(n - 1) }}{% end %}{% end %}{{ Down(1) }}`})
	if _, err := program.Run(thread, "main"); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, timing := range thread.Trace {
		got = append(got, fmt.Sprintf("%q: %d calls, %d in all, %d itself", timing.Name, timing.Calls, timing.Total, timing.Self))
	}
	if want := []string{`"": 1 calls, 5 in all, 2 itself`, `"Down": 2 calls, 3 in all, 3 itself`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzRun checks that whatever passes the checker runs without an internal error, and that origins change nothing.
func FuzzRun(f *testing.F) {
	for _, c := range runCases {
		f.Add(code(c.source)["main"])
	}
	for _, source := range conformanceTemplates(f) {
		f.Add(source)
	}
	env := runEnv()
	f.Fuzz(func(t *testing.T, source string) {
		sources := template.Sources{"main": source, "lib": `{% var N = 1 %}{% macro A %}a{{ N }}{% end %}`, "part": "p\n q\n"}
		program, errs := new(template.Compiler).Compile(sources, []string{"main"}, env)
		if len(errs) > 0 {
			return
		}
		limits := run.Limits{Steps: 20_000, Alloc: 1 << 20, Output: 1 << 16}
		plain, err := program.Run(newThread(limits), "main")
		if err != nil && strings.HasPrefix(err.Message, "internal error") {
			t.Fatal(err)
		}
		thread := newThread(limits)
		thread.Origins = true
		traced, tracedErr := program.Run(thread, "main")
		if traced.Text != plain.Text || (err == nil) != (tracedErr == nil) {
			t.Fatalf("got %q, %v with origins and %q, %v without", traced.Text, tracedErr, plain.Text, err)
		}
		if lines := len(slices.Collect(strings.Lines(traced.Text))); len(traced.Origins) != lines {
			t.Fatalf("%d origins for %d lines", len(traced.Origins), lines)
		}
	})
}

func conformanceTemplates(tb testing.TB) (sources []string) {
	names, err := filepath.Glob("../../testdata/conformance/language/*.yaml")
	if len(names) == 0 {
		tb.Fatalf("no conformance cases: %v", err)
	}
	for _, name := range names {
		var cases []struct{ Template string }
		text, err := os.ReadFile(name)
		if err == nil {
			err = yaml.Unmarshal(text, &cases)
		}
		if err != nil {
			tb.Fatal(err)
		}
		for _, c := range cases {
			sources = append(sources, strings.ReplaceAll(c.Template, "extraContext", "watched"))
		}
	}
	return sources
}
