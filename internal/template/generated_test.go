package template_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"haplab/internal/template"
	"haplab/internal/template/run"
)

var batches = flag.Int("batches", 20, "how many batches of statements TestGeneratedStatements tries")

// A grammar of statements over variables of every kind of type. In it, E is an expression, T a type and S a statement.
const variables = `type N int; type Str string; type B bool; type F float32; type L []int; type Fn func(int) int
type P struct { X int; A [2]int; V any; Q *int }; type Outer struct { *P; S Str }
i, u8, u64, fl, s, b := 1, uint8(2), uint64(3), 1.5, "ab", true
n, str, nb, nf, l := N(1), Str("k"), B(true), F(2), L{1, 2}
var v, none any = 1, nil; var err error; var np *P; var nm map[string]int; var ns []any; var nfn Fn
p, arr, grid, pi := P{Q: &i}, [2]int{1, 2}, [2][2]int{}, new(int); o, pa, pp := Outer{P: &p}, &arr, &p
m, am, km := map[string]int{"k": 1}, map[any]any{1: "a"}, map[Str][2]int{}
strs, anys, bytes := []string{"a"}, []any{1, "a", nil, p, arr, m}, []byte("ab")
fn, two := func(n int) int { return n }, func(...any) (Str, error) { return "r", nil }
`

var grammar = map[rune][]string{
	'T': strings.Fields(`int uint8 int64 float64 string bool any error N Str B F L Fn P Outer *P *int *N [2]int []int []any []byte []rune
		[]Str map[string]any map[string]int map[any]any func(int)int`),
	'E': slices.Concat(leaves, strings.Split(`E + E;E - E;E * E;E / E;E % E;E << E;E >> E;E &^ E;E == E;E != E;E < E;E && E;E or E;-E;^E;!E;not E;`+
		`E contains E;*E;&E;E[E];E[0];E["k"];E[E:];E[:E:E];E.X;E.A;E.V;E.Q;E.k;E.S;E.(T);(T)(E);any(E);len(E);cap(E);append(E, E);append(E, E...);`+
		`copy(E, E);make(T, E);new(T);[]T{E};[2]T{1: E};map[T]T{E: E};P{V: E};&P{X: E};E(E);E();E | fn();E | two();fn(E);sprint(E);sprint(E...);`+
		`toUpper(E);E.Error();map(E, x => E);filter(E, x => x == E);func() T { return E }();func(x T) any { return x }(E)`, ";")),
	'S': strings.Split(`x := E; _ = x|var x T = E|var x T; x = E|x, ok := E|x, y := E, E; x, y = y, x|E = E|E += E|E++|E, E = E, E|E, E = E|text = "" + E|`+
		`if E { S }|for k, x := range E { text = sprint(k, x); S }|for E, E = range E {}|for x in E { func() { _ = &x }() }|`+
		`switch E { case E: S }|switch x := any(E).(type) { case T: text = sprint(x); case nil, T: }|delete(E, E)|clear(E)|defer E(E)|`+
		`x := E; func() { x = x; text = sprint(x) }()|x := E; y := &x; *y = E|f := func() (r T) { defer func() { r = E }(); return }; text = sprint(f())`, "|"),
}

var leaves = strings.Fields(`i u8 u64 fl s b n str nb nf l v none err np nm ns nfn p arr grid pi o pa pp m am km strs anys bytes fn two
	two() watched toUpper nil 0 1 2.5 "k" 'a' true anys[3] anys[4] anys[5]`)

// expand replaces each E, T and S that is no part of a name.
func expand(r *rand.Rand, form string, depth int) string {
	var text strings.Builder
	within := func(i int, marks string) bool {
		return i >= 0 && i < len(form) && (unicode.IsLetter(rune(form[i])) || strings.IndexByte(marks, form[i]) >= 0)
	}
	for i, c := range form {
		choices := grammar[c]
		if choices == nil || within(i-1, ".") || within(i+1, "") {
			text.WriteRune(c)
			continue
		}
		if c == 'E' && depth >= 2 {
			choices = leaves
		}
		choice := choices[r.IntN(len(choices))]
		switch {
		case c == 'E' && !slices.Contains(leaves, choice):
			choice = "(" + expand(r, choice, depth+1) + ")"
		case c == 'S':
			choice = expand(r, choice, depth)
		}
		text.WriteString(choice)
	}
	return text.String()
}

// Few random bytes get past the checker, so this feeds it statements that are well-formed and sometimes well-typed.
// Those that it accepts must run, or fail as a template may: each recovers, and nothing recovers from an internal error.
func TestGeneratedStatements(t *testing.T) {
	const batchSize = 100
	env, accepted := runEnv(), 0
	for seed := range *batches {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		lines := make([]string, batchSize)
		for i := range lines {
			lines[i] = expand(r, "func() { defer func() { recover() }(); S }()", r.IntN(2))
		}
		prelude := variables + `text := ""` + "\n"
		for {
			sources := code(prelude + strings.Join(lines, "\n"))
			lineAt := func(pos run.Pos) int {
				return strings.Count(sources["main"][:pos.Start], "\n") - strings.Count(prelude, "\n")
			}
			program, errs := new(template.Compiler).Compile(sources, []string{"main"}, env)
			for _, err := range errs {
				if i := lineAt(err.Pos); i >= 0 {
					lines[i] = ""
				} else {
					t.Fatal(err)
				}
			}
			if len(errs) > 0 {
				continue
			}
			if _, err := program.Run(newThread(run.Limits{}), "main"); err != nil && strings.HasPrefix(err.Message, "internal error") {
				t.Errorf("seed %d: %v\nat or after %s", seed, err.Message, lines[max(lineAt(err.Pos), 0)])
			}
			break
		}
		accepted += len(slices.DeleteFunc(lines, func(line string) bool { return line == "" }))
	}
	if accepted < *batches*batchSize/20 {
		t.Errorf("the checker accepted only %d statements", accepted)
	}
}
