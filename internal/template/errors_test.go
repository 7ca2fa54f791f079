package template_test

import (
	"fmt"
	"strings"
	"testing"

	"haplab/internal/render/funcs"
	"haplab/internal/template"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
)

func standardEnv() *run.Env {
	env := &run.Env{Vars: []*run.Var{{Name: "extraContext", Type: types.AnyMap}}}
	for _, topic := range funcs.Topics() {
		env.Funcs = append(env.Funcs, topic.Funcs...)
		env.Objects = append(env.Objects, topic.Objects...)
	}
	return env
}

func compileErrors(sources template.Sources) []*run.Error {
	_, errs := new(template.Compiler).Compile(sources, []string{"main"}, standardEnv())
	return errs
}

// Each case has one mistake, which must give one error at the quoted text.
func TestOneMistakeGivesOneError(t *testing.T) {
	for _, c := range []struct{ source, at, message string }{
		{`{{ toUper("a") + 1 }}`, "toUper", "did you mean toUpper?"},
		{`{% x := nope %}{{ x.a.b + len(x) }}{% for _, y := range x %}{{ y.z }}{% end %}`, "nope", "undefined: nope"},
		{`{% var x Nope %}{{ x.a }}{% x = 1 %}`, "Nope", "undefined"},
		{`{% macro M(a []Nope) %}{{ a[0].b }}{% end %}{{ M(1) }}`, "Nope", "undefined"},
		{`{% type T struct { Next *T } %}`, "T", "recursive types"},
		{`{% var n *int %}{{ n + 1 }}`, "n + 1", "a pointer must be tested"},
		{`{% s := "" %}{{ s == nil }}`, "s == nil", `an absent string is ""`},
		{`{% index := 1 %}{{ index("a", "b") }}`, "index", "hides the function"},
		{`{{ "a" | trim() }}`, "trim()", "counting the piped value"},
		{`{% a, b := "1" | parseInt(10) %}`, `a, b := "1" | parseInt(10)`, "a pipe keeps only its first result"},
		{`{% var a [2]int %}{{ a[2] }}`, "2", "out of range"},
		{`{{ []int{1}[-1] }}`, "-1", "negative"},
		{`{% var n int = 1.5 %}`, "1.5", "truncated"},
		{`{{ 1 << 5000 }}`, "1 << 5000", "too large"},
		{`{{ 1e999999 }}`, "1e999999", "too large"},
		{`{% var a [2000][2000]int %}`, "[2000][2000]int", "too large"},
		{`{% var m map[[]int]int %}`, "[]int", "cannot be a map's key"},
		{`{% const c = len([]int{}) %}`, "len([]int{})", "not a constant"},
		{`{% for %}{% macro M %}{% break %}{% end %}{% end %}`, "break", "not in a loop"},
		{`{% for %}{% break outer %}{% end %}`, "outer", "no enclosing loop"},
		{`{% xs := []int{} %}{% append(xs, 1) %}`, "append(xs, 1)", "is not used"},
		{`{% f := filter %}`, "filter", "must be called"},
		{`{% v := 1 %}{{ v default 2 }}`, "v", "not a global"},
		{`{{ complex(1, 2) }}`, "complex", "unsupported"},
		{`{% type A struct { X int } %}{% type B struct { X int } %}{% var v struct { A; B } %}{{ v.X }}`, "X", "ambiguous"},
		{`{% import "lib" %}{% var p Pair %}{{ p.low }}`, "low", `private to "lib"`},
		{`{% import "lib" for Piar %}{% var p Piar %}`, "Piar", "did you mean Pair?"},
		{`{% import "lib" %}{% var Pair = 1 %}`, "Pair", "already imported"},
		{`{% n := 1 %}{{ render "again" inherit_context }}`, "n", "no new variable"},
		{`{{ render "lbi" }}`, `"lbi"`, `did you mean "lib"?`},
		{`{% import "loop" %}`, "A", "in terms of itself"},
	} {
		sources := template.Sources{
			"main": c.source, "lib": `{% type Pair struct { low int } %}`,
			"again": `{% n := 2 %}`, "loop": `{% var A = b %}{% var b = A %}`,
		}
		errs := compileErrors(sources)
		if len(errs) != 1 {
			t.Errorf("%s: got %v, want one error", c.source, errs)
			continue
		}
		err := errs[0]
		if at := sources[err.Pos.File][err.Pos.Start:err.Pos.End]; at != c.at || !strings.Contains(err.Message, c.message) {
			t.Errorf("%s: got %q at %q, want %q at %q", c.source, err.Message, at, c.message, c.at)
		}
	}
}

func TestErrorsComeTogetherWithTheirChain(t *testing.T) {
	errs := compileErrors(template.Sources{
		"main":  `{{ one }}{{ 1 + }}{{ render "outer" }}`,
		"outer": `{% import "inner" %}`,
		"inner": `{% macro M %}{{ two }}{% end %}`,
	})
	if len(errs) != 3 {
		t.Fatalf("got %v, want three errors", errs)
	}
	var chain []string
	for link := errs[2].Chain; link != nil; link = link.Outer {
		chain = append(chain, link.Name+" from "+link.From.File)
	}
	if got, want := strings.Join(chain, ", "), `import "inner" from outer, snippet "outer" from main`; got != want {
		t.Errorf("got the chain %s, want %s", got, want)
	}
}

func TestCheckingIsBounded(t *testing.T) {
	for _, c := range []struct {
		levels        int
		body, message string
	}{
		{40, `{{ render "%d" inherit_context }}{{ render "%[1]d" inherit_context }}`, "too large"},
		{2000, `{{ render "%d" }}`, "nested too deeply"},
	} {
		sources := template.Sources{"main": `{{ render "0" }}`, fmt.Sprint(c.levels): "x"}
		for i := range c.levels {
			sources[fmt.Sprint(i)] = fmt.Sprintf(c.body, i+1)
		}
		if errs := compileErrors(sources); len(errs) != 1 || !strings.Contains(errs[0].Message, c.message) {
			t.Errorf("%s: got %v, want %q", c.body, errs, c.message)
		}
	}
}

func TestOnlyChangedFilesAreParsedAgain(t *testing.T) {
	sources := template.Sources{"main": `{{ render_glob "s*" }}`, "unreached": "{{"}
	for i := range 130 {
		sources[fmt.Sprint("s", i)] = "text"
	}
	var compiler template.Compiler
	for _, want := range []int{131, 132} {
		if _, errs := compiler.Compile(sources, []string{"main"}, standardEnv()); errs != nil || compiler.Parses != want {
			t.Fatalf("got %d parses and %v, want %d", compiler.Parses, errs, want)
		}
		sources["s7"] = "edited"
	}
}
