# Declarations and control flow.
- name: if-else-chain
  template: "{% for _, n := range []int{1, 5, 9} %}{% if n < 3 %}low{% else if n < 7 %}mid{% else %}high{% end if %} {% end for %}."
  want: "low mid high ."
  basis: scriggo-run
- name: if-with-init
  template: "{% m := map[string]int{\"a\": 4} %}{% if v, ok := m[\"a\"]; ok %}{{ v }}{% end %}{% if v, ok := m[\"b\"]; !ok %}/{{ v + 1 }}{% end %}"
  want: "4/1"
  basis: scriggo-run
- name: if-init-not-visible-after
  template: "{% if inner := 2; inner > 0 %}{% end %}{{ inner }}"
  error: compile
  at: "inner }}"
  mentions: ["inner"]
  basis: scriggo-run
- name: three-clause-for
  template: "{% for i := 10; i > 0; i -= 4 %}{{ i }},{% end %}"
  want: "10,6,2,"
  basis: scriggo-run
- name: endless-for-with-break
  template: "{% n := 0 %}{% for %}{% n++ %}{% if n == 4 %}{% break %}{% end %}{% end %}{{ n }}"
  want: "4"
  basis: scriggo-run
- name: range-one-variable-is-index
  template: "{% for i := range []string{\"a\", \"b\"} %}{{ i }}{% end %}"
  want: "01"
  basis: scriggo-run
- name: range-without-variables
  template: "{% for range []int{7, 8, 9} %}x{% end %}"
  want: "xxx"
  basis: scriggo-run
- name: for-in-gives-elements
  template: "{% for s in []string{\"a\", \"b\"} %}{{ s }}{% end %}"
  want: "ab"
  basis: scriggo-run
- name: for-else-on-empty
  template: "{% var xs []int %}{% for _, x := range xs %}{{ x }}{% else %}none{% end %}"
  want: "none"
  basis: scriggo-run
- name: for-else-skipped
  template: "{% for x in []int{1} %}{{ x }}{% else %}none{% end %}"
  want: "1"
  basis: scriggo-run
- name: range-over-int-rejected
  template: "{% for i := range 3 %}{{ i }}{% end %}"
  error: compile
  mentions: ["cannot range over 3 (int); to count, range over seq(n)"]
  at: "3 %}{{ i }}{% end %}"
  basis: scriggo-run
- name: range-length-fixed-at-start
  template: "{% xs := []int{1, 2} %}{% for _, x := range xs %}{% xs = append(xs, x) %}{% end %}{{ len(xs) }}"
  want: "4"
  basis: scriggo-run
- name: break-leaves-inner-range-only
  template: "{% for _, a := range []int{1, 2} %}{% for _, b := range []int{1, 2, 3} %}{% if b == 2 %}{% break %}{% end %}{{ a }}{{ b }} {% end %}{% end %}."
  want: "11 21 ."
  basis: scriggo-run
- name: continue-in-three-clause-for
  template: "{% for i := 0; i < 5; i++ %}{% if i%2 == 0 %}{% continue %}{% end %}{{ i }}{% end %}"
  want: "13"
  basis: scriggo-run
- name: break-in-switch-stays-in-loop
  template: "{% for _, n := range []int{1, 2} %}{% switch n %}{% case 1 %}a{% break %}never{% default %}b{% end %}{% end %}"
  want: "ab"
  basis: scriggo-run
- name: switch-with-lists
  template: "{% for _, m := range []string{\"GET\", \"PUT\", \"X\"} %}{% switch m %}{% case \"GET\", \"HEAD\" %}r{% case \"PUT\" %}w{% default %}?{% end switch %}{% end %}"
  want: "rw?"
  basis: scriggo-run
- name: switch-without-tag
  template: "{% n := 7 %}{% switch %}{% case n < 5 %}s{% case n < 10 %}m{% case n < 20 %}l{% end %}"
  want: "m"
  basis: scriggo-run
- name: switch-default-in-the-middle
  template: "{% switch n := 3; n %}{% case 1 %}a{% default %}d{% case 3 %}c{% end %}"
  want: "c"
  basis: scriggo-run
- name: switch-fallthrough
  template: "{% switch 1 %}{% case 1 %}a{% fallthrough %}{% case 2 %}b{% case 3 %}c{% end %}"
  want: "ab"
  basis: scriggo-run
- name: switch-duplicate-case
  template: "{% n := 1 %}{% switch n %}{% case 1 %}a{% case 1 %}b{% end %}"
  error: compile
  mentions: ["the case 1 is given twice"]
  at: "1 %}b{% end %}"
  basis: scriggo-run
- name: type-switch-binds-per-case
  template: "{% for _, v := range []any{2, \"s\", true, 1.5, nil} %}{% switch x := v.(type) %}{% case int %}{{ x * 2 }}{% case string %}{{ len(x) }}{% case nil %}nil{% case bool, float64 %}{{ x }}{% end %};{% end %}"
  want: "4;1;true;1.5;nil;"
  basis: scriggo-run
- name: type-switch-containers
  template: "{%% for _, v := range []any{[]any{1}, []string{\"a\"}, map[string]any{}} {\n switch v.(type) {\n case []any: show \"L\"\n case map[string]any: show \"M\"\n default: show \"?\"\n }\n} %%}"
  want: "L?M"
  basis: scriggo-run
- name: block-variables-outlive-block
  template: "{%% a := \"x\" %%}{{ a }}{%% a += \"y\" %%}{{ a }}"
  want: "xxy"
  basis: scriggo-run
- name: block-must-close-its-braces
  template: "{%% if true { %%}a{%% } %%}"
  error: compile
  mentions: ["this { has no closing } within its tag"]
  at: "{ %%}a{%% } %%}"
  basis: scriggo-run
- name: shadowing-in-if
  template: "{% n := 1 %}{% if true %}{% n := n + 10 %}{{ n }}{% end %} {{ n }}"
  want: "11 1"
  basis: scriggo-run
- name: assignment-reaches-outer
  template: "{% total := 0 %}{% for _, n := range []int{2, 3} %}{% total += n %}{% end %}{{ total }}"
  want: "5"
  basis: scriggo-run
- name: parallel-assignment
  template: "{% a, b := 1, 2 %}{% a, b = b, a+b %}{{ a }} {{ b }}"
  want: "2 3"
  basis: scriggo-run
- name: zero-values
  template: "{% var n int %}{% var s string %}{% var b bool %}{% var f float64 %}{{ n }}[{{ s }}]{{ b }} {{ f }}"
  want: "0[]false 0"
  basis: scriggo-run
- name: const-group-with-iota
  template: "{%%\nconst (\n  a = iota * 10\n  b\n  c\n)\nshow a, b, c\n%%}"
  want: "01020"
  basis: scriggo-run
- name: shadow-a-builtin-function
  template: "{% index := 4 %}{% max := index + 1 %}{{ max }}"
  want: "5"
  basis: scriggo-run
- name: wrong-end-keyword
  template: "{% if true %}a{% end for %}"
  error: compile
  mentions: ["unexpected keyword for: the block to end here is if"]
  at: "for %}"
  basis: scriggo-run
- name: using-captures-text
  template: "{% var s = itea; using %}a{{ 1 + 1 }}b{% end using %}{{ len(s) }}:{{ s }}"
  want: "3:a2b"
  basis: scriggo-run
- name: using-with-show
  template: "{% show toUpper(itea); using %}mode {{ \"http\" }}{% end %}"
  want: "MODE HTTP"
  basis: scriggo-run
- name: using-without-itea
  template: "{% var s = 1; using %}x{% end %}"
  error: compile
  mentions: ["the statement before using does not mention itea, which"]
  at: "var s = 1; using %}x{%"
  basis: scriggo-run
