package engine

import (
	"encoding/json"
	"strings"
	"testing"

	"haplab/internal/base/diag"
)

// What a case wants in place of an output.
const (
	compileError = "an error of class " + string(diag.Compile)
	renderError  = "an error of class " + string(diag.Render)
)

func checkTemplate(t *testing.T, template string, snippets map[string]string, want string) {
	t.Helper()
	entries := map[string]any{}
	for name, text := range snippets {
		entries[name] = map[string]string{"template": text}
	}
	config, err := json.Marshal(map[string]any{"haproxyConfig": map[string]string{"template": template}, "templateSnippets": entries})
	if err != nil {
		t.Fatal(err)
	}
	result := New(Options{}).Do(renderOf(string(config), ""))
	got := strings.TrimSuffix(result.Files["haproxy.cfg"], "\n")
	if result.Failed() {
		got = "an error of class " + string(result.Diagnostics[0].Class)
	}
	if got != want {
		t.Errorf("%s:\n got %q %v\nwant %q", template, got, result.Diagnostics, want)
	}
}

// The corners of Go's semantics, and of the implicit conversion of any, that the conformance cases leave out.
func TestLanguageCorners(t *testing.T) {
	for _, c := range [][2]string{
		{`{% a := [3]int{1,2,3} %}{% b := a %}{% b[0] = 9 %}{% s := a[:] %}{% s[1] = 7 %}{{ a[0] }}{{ a[1] }}{{ b[0] }}{{ b[1] }}{{ len(a) }}`, "17923"},
		{`{% a := [...]string{2: "c", 0: "a"} %}{{ len(a) }}{{ a[0] }}[{{ a[1] }}]{{ a == [3]string{"a","","c"} }}`, "3a[]true"},
		{`{% type P struct { A [2]int } %}{% p := P{} %}{% q := p %}{% q.A[0] = 1 %}{{ p.A[0] }}{{ q.A[0] }}`, "01"},
		{`{% type P struct { X int } %}{% ps := []P{{1},{2}} %}{% for _, p := range ps %}{% p.X = 9 %}{% end %}{% ps[1].X++ %}{% q := &ps[0] %}{% q.X += 5 %}{{ ps[0].X }}{{ ps[1].X }}`, "63"},
		{`{% type I struct { N int } %}{% type O struct { I; M int } %}{% o := O{I{1}, 2} %}{% p := &o.N %}{% *p = 5 %}{% c := o %}{% o.N++ %}{{ o.I.N }}{{ c.N }}{{ *p }}`, "656"},
		{`{% type I struct { N int } %}{% type O struct { *I } %}{% var o O %}{{ o.N }}`, renderError},
		{`{% m := map[string]*struct{N int}{"a": {1}} %}{% m["a"].N = 4 %}{{ m.a.N }}`, "4"},
		{`{% outer: for i := 0; i < 3; i++ %}{% for j := 0; j < 3; j++ %}{% if j == 1 %}{% continue outer %}{% end %}{% if i == 2 %}{% break outer %}{% end %}{{ i }}{{ j }} {% end %}{% end %}.`, "00 10 ."},
		{`{% f := func() (n int) { defer func() { if r := recover(); r != nil { n = 7 } }(); panic("x") } %}{{ f() }}`, "7"},
		{`{% s := "" %}{% f := func() { for i := 0; i < 3; i++ { defer func(n int) { s += n }(i) } } %}{% f() %}{{ s }}`, "210"},
		{`{% f := func() (r string) { defer func() { r = sprint(recover() != nil) }(); var m map[string]int; m["a"] = 1; return "no" } %}{{ f() }}`, "true"},
		{`{% two := func() (int, int) { return 1, 2 } %}{% add := func(a, b int) int { return a + b } %}{{ add(two()) }}{{ max(two()) }}{{ sprint(two()) }}`, "321 2"},
		{`{% f := func() (a, b int) { a, b = 1, 2; return b, a } %}{% x, y := f() %}{{ x }}{{ y }}`, "21"},
		{`{% xs := []int{0,0} %}{% i := 0 %}{% i, xs[i] = 1, 5 %}{{ xs[0] }}{{ xs[1] }}`, "50"},
		{`{% n := 3 %}{% var x int64 = 1 << n %}{{ x }}{{ uint8(1) << 7 }}{% var u uint8 = 200 %}{{ u << 1 }}{{ u + 100 }}{{ ^u }}`, "81281444455"},
		{`{% n := 5 %}{% n |= 2 %}{% n &^= 1 %}{% n <<= 1 %}{% n %= 5 %}{{ n }}`, "2"},
		{`{% n := -1 %}{{ 1 << n }}`, renderError},
		{`{% var f float32 = 0.1 %}{{ f }} {{ float64(f) }} {{ f * 3 }} {{ "x" + f }}`, "0.1 0.10000000149011612 0.3 x0.1"},
		{`{% f := 1e21 %}{{ "a" + f }} {{ "a" + 'b' }} {{ 'a' + 1 }}`, "a1e+21 a98 98"},
		{`{% var v any %}{{ "a" + v + "b" }}{% s := "x" %}{% s += v %}{% s += 3 %}{{ s }}`, "abx3"},
		{`{% var v any = 7.9 %}{% var n int = v %}{{ n }}{% m := map[int]string{7: "s"} %}{{ m[v] }}{% xs := []int{v} %}{{ xs[0] }}`, "7s7"},
		{`{% var v any = []string{"a"} %}{% var xs []any = v %}`, renderError},
		{`{% var v any = "ab" %}{% for i, r := range v %}{{ i }}:{{ r }} {% end %}.`, "0:97 1:98 ."},
		{`{% var v any = 3 %}{% for x in v %}{% end %}`, renderError},
		{`{% var v any = map[string]int{"a": 5} %}{% for x in v %}{{ x }}{% end %}{% for k in map[string]int{"b": 1} %}{{ k }}{% end %}`, "5b"},
		{`{% var v any = int64(80) %}{{ v == 80 }}{{ v != nil }}{{ v == int64(80) }}{{ v >= 80 }}`, "falsetruetruetrue"},
		{`{% var a, b any = []int{1}, []int{1} %}{{ a == b }}`, renderError},
		{`{% var a any = []int{1} %}{{ a == 1 }}`, "false"},
		{`{% var v any = "a" %}{% switch v %}{% case 1 %}one{% case "a" %}A{% end %}`, "A"},
		{`{% var v any = "5" %}{{ v < "6" }}{{ v + 1 }}`, renderError},
		{`{% var v any = 5 %}{{ v < "6" }}`, "true"},
		{`{% var v any = 1 %}{{ -v }}`, compileError},
		{`{% var v any = 1 %}{% v++ %}`, compileError},
		{`{% var v any = 1 %}{{ []int{1,2}[v] }}`, compileError},
		{`{% var v any %}{{ v["a"] }}`, renderError},
		{`{% var v any = map[string]any{} %}{% v["a"] = 1 %}`, compileError},
		{`{% var v any = map[any]any{"a": 1} %}{{ v["a"] }}{% x, ok := v["b"] %}{{ ok }}`, "1false"},
		{`{% type M map[string]int %}{% m := M{"a": 1} %}{{ m.a }}`, compileError},
		{`{% m := map[any]int{"a": 1, 2: 3} %}{{ m.a }}{{ m[2] }}{{ m contains 2 }}`, "13true"},
		{`{% m := map[any]int{} %}{% var k any = []int{} %}{% m[k] = 1 %}`, renderError},
		{`{{ []any{1, "a"} contains "a" }}{{ []int{1} not contains 2 }}{% var v any = 1 %}{{ []int{1} contains v }}`, "truetruetrue"},
		{`{{ []int{1} contains "a" }}`, compileError},
		{`{% var v any = "a" %}{{ v contains "a" }}`, compileError},
		{`{% type B bool %}{% var b B = 1 < 2 %}{% n := 1 %}{% b = n > 2 || b %}{{ b }}{% if b %}y{% end %}{{ !b }}`, "trueyfalse"},
		{`{% type S string %}{% s := S("a") %}{{ s + "b" + 1 }}{% var v any = s %}{% _, ok := v.(string) %}{{ ok }}{{ toUpper(string(s)) }}{{ toUpper(v) }}`, "ab1falseAA"},
		{`{% type S string %}{{ toUpper(S("a")) }}`, compileError},
		{`{%% const ( KB = 1 << (10 * (iota + 1)); MB ) %%}{{ MB }}{% const c float64 = 3 %}{{ c / 2 }}`, "10485761.5"},
		{`{% var m = itea; using macro(n int) %}<{{ n }}>{% end %}{{ m(1) }}{{ m(2) }}`, "<1><2>"},
		{`{% s := "" %}{% s = itea + itea; using %}a{% end %}{{ s }}`, "aa"},
		{`{% show itea; using %}{% show itea + "!"; using %}in{% end %}{% end %}`, "in!"},
		{`{% macro M(n int) %}{{ n }}{% end %}{% f := M %}{{ f(1) }}{{ []int{2,3} | map(M) | join("") }}{{ 4 | M() }}`, "1234"},
		{`{% macro M %}a{% end %}{% M = nil %}`, compileError},
		{`{% fs := []func() int{} %}{% for _, n := range []int{1,2} %}{% m := n %}{% fs = append(fs, func() int { return m }) %}{% end %}{{ fs[0]() }}{{ fs[1]() }}`, "12"},
		{`{% m := map[string]int{"b":1,"a":2} %}{% for k := range m %}{{ k }}{% m[k+"x"] = 1 %}{% end %}{{ len(m) }}{% clear(m) %}{{ len(m) }}`, "ab40"},
		{`{% var k string %}{% var v int %}{% for k, v = range map[string]int{"a":1,"b":2} %}{% end %}{{ k }}{{ v }}`, "b2"},
		{`{% xs := []int{1,2,3} %}{{ copy(xs, xs[1:]) }}{{ xs[0] }}{{ xs[2] }}{{ cap(xs[:1:2]) }}{% b := append([]byte("a"), "bc"...) %}{{ string(b) }}`, "2232abc"},
		{`{% d, _ := parseDuration("90s") %}{{ d }} {{ d * 2 }} {{ int64(d) }} {{ "t" + d }} {{ d.Seconds() }} {{ d > 0 }}`, "1m30s 3m0s 90000000000 t1m30s 90 true"},
		{`{% t := unixTime(0, 0).UTC() %}{{ t }} {{ t.Add(1000000000).Second() }}{% f := t.Format %} {{ f("2006") }}`, "1970-01-01 00:00:00 +0000 UTC 1 1970"},
		{`{{ sprintf("%v %d %s %q %5.2f %T %v %x", []int{1}, []int{2}, []string{"a"}, "b", 1.0, []any{}, map[string]any{"a": nil}, "hi") }}`, "[1] [2] [a] \"b\"  1.00 []interface {} map[a:<nil>] 6869"},
		{"{% type P struct { A int `json:\"a,omitempty\"`; b int; C []int } %}{{ toJSON(P{}) }}{{ sprintf(\"%+v\", &P{A: 1}) }}", "{\"C\":null}&{A:1 b:0 C:[]}"},
		{`{% var e error %}{{ e == nil }}{% _, e = parseInt("x", 10) %}{% var v any = e %}{% switch v.(type) %}{% case error %}E{% end %}{% if e %}T{% end %}`, "trueET"},
		{`{% if x := 1; x > 5 %}a{% else if y := x + 1; y > 5 %}b{% else %}{{ x }}{{ y }}{% end %}`, "12"},
		{`{% switch %}{% default %}d{% fallthrough %}{% case false %}f{% end %}`, "df"},
		{`{% for i := 0; i < 2; i++ %}{% switch i %}{% case 0 %}{% continue %}{% end %}{{ i }}{% end %}`, "1"},
		{`{% for _, a := range []int{1,2} %}{% for range []int{} %}{% else %}{% break %}{% end %}{{ a }}{% end %}.`, "."},
		{`{% print("a") %}{% println(1, 2) %}ok`, "ok"},
		{`{% var h html = "a" %}{{ h }}{{ string(htmlEscape("<")) }}`, "a&lt;"},
		{`{% type E struct { N int } %}{% es := []E{{2},{1}} | sort_by(func(a, b E) int { return a.N - b.N }) %}{{ es[0].N }}{% g := group_by(es, e => e.N) %}{{ g["2"][0].N }}`, "12"},
		{`{{ "YQ==" | b64decode() | toUpper() }}{{ b64decode("YQ==") | toUpper() }}`, "AA"},
		{`{{ toUpper(b64decode("YQ==")) }}`, compileError},
		{`{% x := 9223372036854775808 %}`, compileError},
		{`{{ -9223372036854775808 }}{{ 0x1F }}{{ 0b11 }}{{ 017 }}{{ 1_0 }}{{ 0x1p4 }}{{ 01.5 }}`, "-92233720368547758083131510161.5"},
		{`{% a, b := -9223372036854775808, -1 %}{{ a / b }}{{ a % b }}`, "-92233720368547758080"},
		{`{% var p *int %}{{ *p }}`, renderError},
		{`{% var f func() %}{% f() %}`, renderError},
		{`{% var _ = 1 %}{% var _, x = 1, 2 %}{% _ = x %}{{ x }}`, "2"},
		{`{% x := 1 %}{% var x2, ok = map[string]int{}["a"] %}{% x, z := 2, x %}{{ x }}{{ z }}{{ ok }}`, "21false"},
		{`{% len := 3 %}{% string := "s" %}{{ len }}{{ string }}`, "3s"},
		{`{% extraContext["a"] = 1 %}{{ extraContext.a }}`, "1"},
		{`{% var xs []any %}{% xs = append(xs, nil, 1) %}{% var v any = []any{2} %}{% xs = append(xs, v...) %}{{ len(xs) }}`, "3"},
		{`{{ len([]int{1,2} | filter(x => x > 1 and x)) }}{{ []any{"a"} | map(x => x + "!") | join("") }}`, "1a!"},
		{`{% f := func(xs ...any) int { return len(xs) } %}{{ f(nil) }}{{ f(nil...) }}{{ f([]any{1,2}) }}`, "101"},
		{`{% type T struct{} %}{{ T{} == T{} }}{% s := map[string]struct{}{"a": {}} %}{{ s contains "a" }}`, "truetrue"},
		{`{{ 5 / 2 * 2.0 }} {{ float64(5) / 2 }} {{ int(2.0) }} {{ 7 % -3 }} {{ 1.0 == 1 }}`, "4 2.5 2 1 true"},
		{`{{ int(2.5) }}`, compileError},
		{`{% f := 2.0 %}{{ f / 0 }}`, "+Inf"},
		{`{{ len(shard_slice("ab", 0, 2)) }}{{ len(shard_slice(extraContext, 0, 2)) }}`, "00"},
	} {
		checkTemplate(t, c[0], nil, c[1])
	}
}

func TestCompositionCorners(t *testing.T) {
	type snippets = map[string]string
	for _, c := range []struct {
		template string
		snippets snippets
		want     string
	}{
		{`{% import "l" %}{{ A }}{{ B }}`, snippets{"l": `{% var A = B + 1 %}{% var B = f() %}{% var f = func() int { return c } %}{% var c = 5 %}`}, "65"},
		{`{% import "l" %}{% N = 4 %}{{ M() }}`, snippets{"l": `{% var N int %}{% macro M %}{{ N }}{% end %}`}, "4"},
		{`{% import "l" %}{% import "l" for A %}{{ A }}{{ B }}`, snippets{"l": `{%% var A, B = func() (int, int) { return 1, 2 }() %%}`}, "12"},
		{`{% import "l" %}`, snippets{"l": `{% a := 1 %}`}, compileError},
		{`{{ render "d/a" }}`, snippets{"d/a": `{{ render "b" }}{{ render "/b" }}{{ render "../b" }}{{ render_glob "c*" }}`, "d/b": `1`, "b": `2`, "d/c": `3`, "c": `4`}, "1223"},
		{`{% n := 1 %}{{ render "p" inherit_context }}`, snippets{"p": `{% var n = 2 %}`}, compileError},
		{`{% n := 1 %}{% const c = 3 %}{% macro M %}m{% end %}{{ render "p" inherit_context }}`, snippets{"p": `{% if true %}{% n := "s" %}{{ n }}{% end %}{{ c }}{{ M() }}{{ render "q" inherit_context }}`, "q": `{{ n }}`}, "s3m1"},
		{`{% n := 1 %}{{ render "p" inherit_context }}`, snippets{"p": `{{ render "q" }}`, "q": `{{ n }}`}, compileError},
		{`{{ render "p" }}`, snippets{"p": `a{% return %}`}, compileError},
		{"{% extends \"l\" %}\n{% import \"u\" %}{% var T = \"t\" %}{% Body %}x{{ U }}\n", snippets{"l": `{{ T }}[{{ Body() }}]`, "u": `{% const U = 1 %}`}, "t[x1\n]"},
		{`{{ go render_glob "p*" }}|{% x := 1 %}{{ go render "q" inherit_context }}`, snippets{"p1": `a`, "p2": `b`, "q": `{{ x }}`}, "ab|1"},
		{`{% s := render "no" default "d" %}{{ s }}{% var t string = nope default "e" %}{{ t }}{{ len(extraContext default 1) }}`, snippets{}, compileError},
		{`{% import "l" %}{{ render "p" }}`, snippets{"l": `{% var X = fail("init") %}`, "p": ``}, renderError},
	} {
		checkTemplate(t, c.template, c.snippets, c.want)
	}
}
