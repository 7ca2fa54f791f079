# Compile errors and render errors.
- name: unused-variable-is-fine
  template: "{% var a = 1 %}{% b := 2 %}{% for i, v := range []int{1} %}{% end %}ok"
  want: "ok"
  basis: scriggo-run
- name: redeclared-variable
  template: "{% var twice = 1 %}{% var twice = 2 %}"
  error: compile
  at: "twice = 2 %}"
  mentions: ["twice"]
  basis: scriggo-run
- name: no-new-variable
  template: "{% n := 1 %}{% n := 2 %}"
  error: compile
  mentions: ["no new variable before :=, since n is already declared in"]
  at: "n := 2 %}"
  basis: scriggo-run
- name: undefined-in-dead-branch
  template: "{% if false %}{{ ghost }}{% end %}"
  error: compile
  at: "ghost }}{% end %}"
  mentions: ["ghost"]
  basis: scriggo-run
- name: assignment-to-undeclared
  template: "{% fresh = 1 %}"
  error: compile
  at: "fresh = 1 %}"
  mentions: ["fresh"]
  basis: scriggo-run
- name: variable-keeps-its-type
  template: "{% n := 1 %}{% n = \"one\" %}"
  error: compile
  mentions: ["cannot use \"one\" (string) as int in an assignment"]
  at: "\"one\" %}"
  basis: scriggo-run
- name: untyped-nil-declaration
  template: "{% v := nil %}"
  error: compile
  mentions: ["nil has no type here"]
  at: "nil %}"
  basis: scriggo-run
- name: unused-expression
  template: "{% 1 + 2 %}"
  error: compile
  mentions: ["1 + 2 is not used; to write a value, put it in {{ }}"]
  at: "1 + 2 %}"
  basis: scriggo-run
- name: unclosed-if
  template: "{% if true %}a"
  error: compile
  mentions: ["this if has no {% end %}"]
  at: "if true %}a"
  basis: scriggo-run
- name: surplus-end
  template: "a{% end %}"
  error: compile
  mentions: ["unexpected end: no block is open"]
  at: "end %}"
  basis: scriggo-run
- name: error-in-uncalled-macro
  template: "{% macro Idle %}{{ missing }}{% end %}ok"
  error: compile
  at: "missing }}{% end %}ok"
  mentions: ["missing"]
  basis: scriggo-run
- name: constant-division-by-zero
  template: "{% n := 1 %}{{ n / 0 }}"
  error: compile
  mentions: ["division by zero"]
  at: "n / 0 }}"
  basis: scriggo-run
- name: division-by-zero
  template: "{% z := 0 %}{{ 1 / z }}"
  error: render
  mentions: ["integer division by zero"]
  at: "1 / z }}"
  basis: scriggo-run
- name: modulo-by-zero
  template: "{% z := 0 %}{{ 5 % z }}"
  error: render
  mentions: ["integer division by zero"]
  at: "5 % z }}"
  basis: scriggo-run
- name: index-out-of-range
  template: "{% xs := []int{1} %}{{ xs[1] }}"
  error: render
  mentions: ["index out of range [1] with length 1"]
  at: "xs[1] }}"
  basis: scriggo-run
- name: string-slice-out-of-range
  template: "{% s := \"ab\" %}{% n := 5 %}{{ s[:n] }}"
  error: render
  mentions: ["slice bounds out of range [0:5] with length 2"]
  at: "s[:n] }}"
  basis: scriggo-run
- name: panic-aborts
  template: "a{% panic(\"bad route\") %}b"
  error: render
  at: "panic(\"bad route\") %}b"
  mentions: ["bad route"]
  basis: scriggo-run
- name: fail-aborts
  template: "a{{ fail(\"no backend\") }}b"
  error: render
  at: "fail(\"no backend\") }}b"
  mentions: ["no backend"]
  basis: scriggo-run
- name: fail-in-snippet
  template: "{{ render \"part\" }}"
  snippets:
    "part": "{% if true %}{% fail(\"deep stop\") %}{% end %}"
  error: render
  at: "fail(\"deep stop\") %}{%"
  mentions: ["deep stop"]
  basis: scriggo-run
- name: fail-not-reached
  template: "{% if false %}{{ fail(\"never\") }}{% end %}ok"
  want: "ok"
  basis: scriggo-run
- name: fail-is-not-recoverable
  template: "{% f := func() { defer func() { recover() }(); fail(\"hard stop\") } %}{% f() %}"
  error: render
  at: "fail(\"hard stop\") }"
  mentions: ["hard stop"]
  basis: scriggo-run
- name: interface-with-methods-rejected
  template: "{% type S interface { String() string } %}"
  error: compile
  mentions: ["an interface cannot have methods: only interface{} and"]
  at: "String() string } %}"
  basis: scriggo-run
