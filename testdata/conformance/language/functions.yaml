# Function literals, closures and multiple results.
- name: func-literal-call
  template: "{% add := func(a, b int) int { return a + b } %}{{ add(2, 3) }}"
  want: "5"
  basis: scriggo-run
- name: func-named-result
  template: "{% f := func(n int) (out int) { out = n * 2; return } %}{{ f(4) }}"
  want: "8"
  basis: scriggo-run
- name: func-variadic
  template: "{% count := func(xs ...string) int { return len(xs) } %}{{ count() }}{{ count(\"a\", \"b\") }}{{ count([]string{\"a\", \"b\", \"c\"}...) }}"
  want: "023"
  basis: scriggo-run
- name: func-recursion-through-var
  template: "{%%\nvar fib func(int) int\nfib = func(n int) int {\n  if n < 2 { return n }\n  return fib(n-1) + fib(n-2)\n}\nshow fib(10)\n%%}"
  want: "55"
  basis: scriggo-run
- name: closure-counter
  template: "{% mk := func() func() int { n := 0; return func() int { n++; return n } } %}{% a, b := mk(), mk() %}{{ a() }}{{ a() }}{{ b() }}"
  want: "121"
  basis: scriggo-run
- name: closure-sees-later-write
  template: "{% s := \"old\" %}{% get := func() string { return s } %}{% s = \"new\" %}{{ get() }}"
  want: "new"
  basis: scriggo-run
- name: closures-share-range-variable
  template: "{%%\nfs := make([]func() int, 3)\nfor i, n := range []int{1, 2, 3} {\n  fs[i] = func() int { return n }\n}\nshow fs[0](), fs[1](), fs[2]()\n%%}"
  want: "333"
  basis: scriggo-run
- name: closures-share-for-variable
  template: "{%%\nfs := make([]func() int, 2)\nfor i := 0; i < 2; i++ {\n  fs[i] = func() int { return i }\n}\nshow fs[0](), fs[1]()\n%%}"
  want: "22"
  basis: scriggo-run
- name: func-called-immediately
  template: "{{ func(s string) string { return s + s }(\"ab\") }}"
  want: "abab"
  basis: scriggo-run
- name: named-func-declaration-rejected
  template: "{%% func one() int { return 1 } %%}"
  error: compile
  mentions: ["functions cannot be declared by name: write var name ="]
  at: "func one() int { return"
  basis: scriggo-run
- name: show-inside-func-rejected
  template: "{% f := func() { show 1 } %}"
  error: compile
  mentions: ["a function literal cannot show: return the text, or use a"]
  at: "show 1 } %}"
  basis: scriggo-run
- name: func-missing-return
  template: "{% f := func(n int) int { if n > 0 { return 1 } } %}"
  error: compile
  mentions: ["missing return at the end of the function"]
  at: "} %}"
  basis: scriggo-run
- name: return-from-inside-range
  template: "{% find := func(xs []string, w string) int { for i, x := range xs { if x == w { return i } }; return -1 } %}{{ find([]string{\"a\", \"b\"}, \"b\") }} {{ find(nil, \"b\") }}"
  want: "1 -1"
  basis: scriggo-run
- name: builtin-stored-in-variable
  template: "{% f := toUpper %}{{ f(\"abc\") }}"
  want: "ABC"
  basis: scriggo-run
- name: arguments-evaluated-left-to-right
  template: "{% n := 0 %}{% next := func() int { n++; return n } %}{{ sprintf(\"%d%d%d\", next(), next(), next()) }}"
  want: "123"
  basis: scriggo-run
- name: value-error-pair-shows-value
  template: "[{{ parseInt(\"42\", 10) }}]"
  want: "[42]"
  basis: scriggo-run
- name: value-error-pair-swallows-error
  template: "[{{ parseInt(\"4x\", 10) }}]"
  want: "[]"
  basis: scriggo-run
- name: two-plain-results-not-showable
  template: "{% two := func() (int, int) { return 1, 2 } %}{{ two() }}"
  error: compile
  mentions: ["two() gives 2 values, (int, int), where one is wanted"]
  at: "two() }}"
  basis: scriggo-run
