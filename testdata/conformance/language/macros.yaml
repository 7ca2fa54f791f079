# Macros.
- name: macro-with-parameters
  template: "{% macro Server(name string, port int) %}server {{ name }}:{{ port }}{% end macro %}{{ Server(\"a\", 80) }}"
  want: "server a:80"
  basis: scriggo-run
- name: macro-without-parentheses
  template: "{% macro Hi %}hi{% end %}{{ Hi() }}{{ Hi() }}"
  want: "hihi"
  basis: scriggo-run
- name: macro-result-is-a-string
  template: "{% macro N(n int) string %}{{ n * 2 }}{% end %}{% s := N(21) %}{{ len(s) }} {{ s + \"!\" }} {{ toint(N(2)) + 1 }}"
  want: "2 42! 5"
  basis: scriggo-run
- name: macro-variadic
  template: "{% macro List(sep string, xs ...int) %}{% for _, x := range xs %}{{ x }}{{ sep }}{% end %}{% end %}{{ List(\",\") }}{{ List(\";\", 1, 2) }}{{ List(\".\", []int{3}...) }}"
  want: "1;2;3."
  basis: scriggo-run
- name: macro-recursion
  template: "{% macro Down(n int) %}{{ n }}{% if n > 0 %}>{{ Down(n - 1) }}{% end %}{% end %}{{ Down(3) }}"
  want: "3>2>1>0"
  basis: scriggo-run
- name: macro-early-return
  template: "{% macro M(n int) %}a{% if n > 0 %}{% return %}{% end %}b{% end %}{{ M(1) }}|{{ M(0) }}"
  want: "a|ab"
  basis: scriggo-run
- name: macro-return-in-block
  template: "{% macro Pick(n int) string %}{%%\nif n < 0 {\n  show \"neg\"\n  return\n}\nshow \"pos\"\n%%}{% end %}{{ Pick(-1) }} {{ Pick(1) }}"
  want: "neg pos"
  basis: scriggo-run
- name: macro-return-value-rejected
  template: "{% macro M string %}{% return \"x\" %}{% end %}"
  error: compile
  mentions: ["return takes no value here: a macro or snippet gives the"]
  at: "return \"x\" %}{% end %}"
  basis: scriggo-run
- name: macro-slice-result-rejected
  template: "{% macro M() []any %}x{% end %}"
  error: compile
  mentions: ["a macro gives the text that it writes, so its result is"]
  at: "[]any %}x{% end %}"
  basis: scriggo-run
- name: macro-writes-outer-variable
  template: "{% n := 0 %}{% macro Tick %}{% n++ %}{% end %}{{ Tick() }}{{ Tick() }}{{ n }}"
  want: "2"
  basis: scriggo-run
- name: macro-reads-current-outer-value
  template: "{% mode := \"http\" %}{% macro M %}{{ mode }}{% end %}{% mode = \"tcp\" %}{{ M() }}"
  want: "tcp"
  basis: scriggo-run
- name: macro-cannot-see-later-variable
  template: "{% macro M %}{{ later }}{% end %}{% later := 1 %}"
  error: compile
  at: "later }}{% end %}{%"
  mentions: ["later"]
  basis: scriggo-run
- name: macro-used-before-declaration
  template: "{{ Later() }}{% macro Later %}x{% end %}"
  error: compile
  at: "Later() }}{% macro"
  mentions: ["Later"]
  basis: scriggo-run
- name: macro-parameter-is-a-copy
  template: "{% macro Bump(n int) %}{% n++ %}{{ n }}{% end %}{% n := 1 %}{{ Bump(n) }}{{ n }}"
  want: "21"
  basis: scriggo-run
- name: macro-call-statement-discards-text
  template: "{% n := 0 %}{% macro M %}text{% n = 5 %}{% end %}[{% M() %}]{{ n }}"
  want: "[]5"
  basis: scriggo-run
- name: macro-nested-declaration
  template: "{% macro Outer(p string) %}{% macro inner(n int) %}{{ p }}{{ n }}{% end %}{{ inner(1) }}{{ inner(2) }}{% end %}{{ Outer(\"s\") }}"
  want: "s1s2"
  basis: scriggo-run
- name: macro-nil-argument
  template: "{% macro M(xs []any, m map[string]any) %}{{ len(xs) }}{{ len(m) }}{% end %}{{ M(nil, nil) }}"
  want: "00"
  basis: scriggo-run
- name: macro-wrong-argument-type
  template: "{% macro Need(a int) %}{% end %}{{ Need(\"1\") }}"
  error: compile
  mentions: ["cannot use \"1\" (string) as int in argument 1 of Need"]
  at: "\"1\") }}"
  basis: scriggo-run
- name: macro-reads-global
  template: "{% macro Env %}{{ extraContext[\"env\"] }}{% end %}{{ Env() }}"
  extraContext: {"env": "prod"}
  want: "prod"
  basis: scriggo-run
- name: macro-declared-twice
  template: "{% macro Twin %}a{% end %}{% macro Twin %}b{% end %}"
  error: compile
  at: "Twin %}b{% end %}"
  mentions: ["Twin"]
  basis: scriggo-run
- name: top-level-return-rejected
  template: "a{% return %}b"
  error: compile
  mentions: ["return is allowed only in a macro, in a function, or inside"]
  at: "return %}b"
  basis: scriggo-run
