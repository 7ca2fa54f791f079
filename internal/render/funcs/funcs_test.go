package funcs

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"haplab/internal/render/offload"
	"haplab/internal/render/offload/decode"
	"haplab/internal/template"
	"haplab/internal/template/run"
	"haplab/internal/template/syntax"
)

type host struct{ State }

// tight keeps the cases that run into a limit quick.
var tight = run.Limits{Steps: 2_000_000, Alloc: 32 << 20, Output: 8 << 20}

func render(source string, h *host) (string, *run.Error) {
	return renderWith(Topics(), source, h)
}

func renderWith(topics []Topic, source string, h *host) (string, *run.Error) {
	env := &run.Env{Vars: []*run.Var{Blob}}
	for _, topic := range topics {
		env.Funcs, env.Objects = append(env.Funcs, topic.Funcs...), append(env.Objects, topic.Objects...)
	}
	program, errs := new(template.Compiler).Compile(template.Sources{"main": source}, []string{"main"}, env)
	if errs != nil {
		return "", errs[0]
	}
	output, err := program.Run(run.NewThread(h, tight), "main")
	return output.Text, err
}

// Each file of testdata is a series of templates, one to a line. After each comes "= output", where the
// output may be a quoted Go string, or "! part of the error". Lines that begin with "+" are put before all
// later templates of the file, and lines that begin with "#" are comments. component.txt runs as a component's body would.
func TestCases(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		topics := Topics()
		if filepath.Base(file) == "component.txt" {
			topics = ComponentTopics()
		}
		var prelude, source string
		for i, line := range strings.Split(string(text), "\n") {
			mark, rest, _ := strings.Cut(line, " ")
			switch mark {
			case "", "#":
			case "+":
				prelude += rest
			case "=", "!":
				if unquoted, err := strconv.Unquote(rest); err == nil {
					rest = unquoted
				}
				got, err := renderWith(topics, prelude+source, &host{State{Now: time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC), Offload: decode.Provide}})
				if mark == "=" && (err != nil || got != rest) || mark == "!" && (err == nil || !strings.Contains(err.Message, rest)) {
					t.Errorf("%s:%d: %s\ngot %.300q, %.300v\nwant %s %q", file, i, source, got, err, mark, rest)
				}
			default:
				source = line
			}
		}
	}
}

// Every function gets awkward values through variables of type any, which the checker lets pass. It may fail the render, but must not crash.
func TestNoArgumentCrashesAFunction(t *testing.T) {
	callWithAwkwardValues(t, Topics())
	callWithAwkwardValues(t, ComponentTopics())
}

func callWithAwkwardValues(t *testing.T, topics []Topic) {
	t.Helper()
	const prelude = `{%% type S struct { A *int; b string }; type N string; var none []int; var noMap map[string]any; var noPointer *S; var f func(any) any
		zero := 0.0; cycle := []any{0}; cycle[0] = cycle; _, err := tofloat("x"); var target map[N][1]S
		pool := []any{nil, "", "a.b", "%[9]*d\xff(", N("n"), 0, -1, 2, 1 << 62, -1 << 63, zero / zero, uint64(1 << 63), true, err, now(), regexp(""), none, noMap, noPointer,
			f, func(v any) any { return v }, func(a, b any) int { return 1 }, func(v ...any) {}, S{}, &S{}, &target, [1]int{}, cycle, []byte("b"), []string{"$.a", "::/0"},
			[]any{nil, 1, "a", S{}, noMap, none, f}, map[string]any{"a": nil}, map[any]any{1: 2}, map[N]int{"a": 1}, "{\"a\": [{}]}"} %%}`
	const poolSize = 35
	random := rand.New(rand.NewPCG(5, 6))
	// The prelude needs two functions that a component lacks.
	declared := slices.Clone(topics)
	if !slices.ContainsFunc(topics, func(topic Topic) bool { return slices.ContainsFunc(topic.Funcs, isWithheld) }) {
		for _, topic := range Topics() {
			declared = append(declared, Topic{Funcs: slices.DeleteFunc(topic.Funcs, func(f *run.Func) bool { return !isWithheld(f) })})
		}
	}
	for _, topic := range topics {
		for _, f := range topic.Funcs {
			signature, problems := syntax.ParseSignature(f.Signature)
			if problems != nil || f.Doc == "" {
				t.Fatalf("%s is badly declared: %v", f.Name, problems)
			}
			for range 6 {
				var args []string
				for _, field := range signature.Params {
					for range field.Names {
						args = append(args, fmt.Sprintf("pool[%d]", random.IntN(poolSize)))
					}
				}
				call := f.Name + "(" + strings.Join(args, ", ") + ")"
				if _, err := renderWith(declared, prelude+"{% "+call+" %}", &host{State{Offload: decode.Provide}}); err != nil && (err.Pos.Start < len(prelude) || strings.Contains(err.Message, "internal")) {
					t.Errorf("%s: %v", call, err)
				}
			}
		}
	}
}

func TestAnUnansweredCallIsRecordedOnce(t *testing.T) {
	h := &host{}
	if _, err := render(`{% untar_gz("a") %}{% untar_gz("a") %}{% public_key_info("b") %}`, h); err != nil {
		t.Fatal(err)
	}
	if len(h.Needs) != 2 || h.Needs[0].Function != offload.UntarGz || string(h.Needs[1].Input) != "b" {
		t.Errorf("got %+v", h.Needs)
	}
}

func TestOffloadedAnswersBecomeValues(t *testing.T) {
	h := &host{State{Offload: func(offload.Call) (offload.Answer, bool) {
		return offload.Answer{Files: map[string][]byte{"a/b": []byte("text")}, Key: &offload.Key{Algorithm: "ECDSA", Bits: 256, Curve: "P-256", PEM: "p"}}, true
	}}}
	got, err := render(`{{ "" | untar_gz() | toJSON() }}{{ "" | public_key_info() | toJSON() }}`, h)
	if want := `{"a/b":"text"}{"algorithm":"ECDSA","bits":256,"curve":"P-256","pem":"p"}`; got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestOnlyTimeAndRandomnessAreVolatile(t *testing.T) {
	for source, want := range map[string]bool{
		`{{ now() }}`: true, `{{ randBytes(1) }}`: true, `{{ transitionTime(nil, "Ready", "True") }}`: true, `{{ unixTime(0, 0) }}`: false,
	} {
		h := &host{}
		if _, err := render(source, h); err != nil || h.Volatile != want {
			t.Errorf("%s: volatile is %v, %v", source, h.Volatile, err)
		}
	}
}

func TestNamesCountAsText(t *testing.T) {
	long := strings.Repeat("A", 1<<16)
	for _, c := range []struct{ declaration, call string }{
		{"type P struct{" + long + " int}", `sprintf("%+v", x)`},
		{"type P struct{A int `json:\"" + long + "\"`}", `toJSON(x)`},
		{"type P struct{A int `yaml:\"" + long + "\"`}", `x | marshalYAML()`},
		{"type " + long + " struct{}; type P = []" + long, `sprintf("%#v", x)`},
	} {
		_, err := render("{%% "+c.declaration+"; x := make([]P, 1000); show len("+c.call+") %%}", &host{})
		if err == nil || !strings.Contains(err.Message, "limit") {
			t.Errorf("%s: got %.200v, want a limit", c.call, err)
		}
	}
}
