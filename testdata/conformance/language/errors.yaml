# Compile errors and render errors.
- name: unused-variable-is-fine
  template: "{% var a = 1 %}{% b := 2 %}{% for i, v := range []int{1} %}{% end %}ok"
  want: "ok"
  basis: scriggo-run
- name: redeclared-variable
  template: "{% var twice = 1 %}{% var twice = 2 %}"
  error: compile
  mentions: ["twice"]
  basis: scriggo-run
- name: no-new-variable
  template: "{% n := 1 %}{% n := 2 %}"
  error: compile
  basis: scriggo-run
- name: undefined-in-dead-branch
  template: "{% if false %}{{ ghost }}{% end %}"
  error: compile
  mentions: ["ghost"]
  basis: scriggo-run
- name: assignment-to-undeclared
  template: "{% fresh = 1 %}"
  error: compile
  mentions: ["fresh"]
  basis: scriggo-run
- name: variable-keeps-its-type
  template: "{% n := 1 %}{% n = \"one\" %}"
  error: compile
  basis: scriggo-run
- name: untyped-nil-declaration
  template: "{% v := nil %}"
  error: compile
  basis: scriggo-run
- name: unused-expression
  template: "{% 1 + 2 %}"
  error: compile
  basis: scriggo-run
- name: unclosed-if
  template: "{% if true %}a"
  error: compile
  basis: scriggo-run
- name: surplus-end
  template: "a{% end %}"
  error: compile
  basis: scriggo-run
- name: error-in-uncalled-macro
  template: "{% macro Idle %}{{ missing }}{% end %}ok"
  error: compile
  mentions: ["missing"]
  basis: scriggo-run
- name: constant-division-by-zero
  template: "{% n := 1 %}{{ n / 0 }}"
  error: compile
  basis: scriggo-run
- name: division-by-zero
  template: "{% z := 0 %}{{ 1 / z }}"
  error: render
  basis: scriggo-run
- name: modulo-by-zero
  template: "{% z := 0 %}{{ 5 % z }}"
  error: render
  basis: scriggo-run
- name: index-out-of-range
  template: "{% xs := []int{1} %}{{ xs[1] }}"
  error: render
  basis: scriggo-run
- name: string-slice-out-of-range
  template: "{% s := \"ab\" %}{% n := 5 %}{{ s[:n] }}"
  error: render
  basis: scriggo-run
- name: panic-aborts
  template: "a{% panic(\"bad route\") %}b"
  error: render
  mentions: ["bad route"]
  basis: scriggo-run
- name: fail-aborts
  template: "a{{ fail(\"no backend\") }}b"
  error: render
  mentions: ["no backend"]
  basis: scriggo-run
- name: fail-in-snippet
  template: "{{ render \"part\" }}"
  snippets:
    "part": "{% if true %}{% fail(\"deep stop\") %}{% end %}"
  error: render
  mentions: ["deep stop"]
  basis: scriggo-run
- name: fail-not-reached
  template: "{% if false %}{{ fail(\"never\") }}{% end %}ok"
  want: "ok"
  basis: scriggo-run
- name: fail-is-not-recoverable
  template: "{% f := func() { defer func() { recover() }(); fail(\"hard stop\") } %}{% f() %}"
  error: render
  mentions: ["hard stop"]
  basis: scriggo-run
- name: interface-with-methods-rejected
  template: "{% type S interface { String() string } %}"
  error: compile
  basis: scriggo-run
