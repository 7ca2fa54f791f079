# import, render, render_glob, inherit_context, go, default and extends.
- name: import-all-exported
  template: "{% import \"lib\" %}{{ A() }}{{ B }}"
  snippets:
    "lib": "{% macro A %}a{% end %}\n{% var B = 2 %}"
  want: "a2"
  basis: scriggo-run
- name: import-for-list
  template: "{% import \"lib\" for A, C %}{{ A() }}{{ C() }}"
  snippets:
    "lib": "{% macro A %}a{% end %}{% macro B %}b{% end %}{% macro C %}c{{ B() }}{% end %}"
  want: "acb"
  basis: scriggo-run
- name: import-for-hides-the-rest
  template: "{% import \"lib\" for A %}{{ Other() }}"
  snippets:
    "lib": "{% macro A %}a{% end %}{% macro Other %}b{% end %}"
  error: compile
  at: "Other() }}"
  mentions: ["Other"]
  basis: scriggo-run
- name: import-under-a-name
  template: "{% import u \"lib\" %}{{ u.A(2) }}{{ u.Limit }}"
  snippets:
    "lib": "{% const Limit = 9 %}{% macro A(n int) %}a{{ n }}{% end %}"
  want: "a29"
  basis: scriggo-run
- name: imported-file-order-free
  template: "{% import \"lib\" %}{{ First() }}"
  snippets:
    "lib": "{% macro First %}{{ second() }}{{ n }}{% end %}\n{# note #}\n{% macro second %}s{% end %}\n{% var n = 3 %}"
  want: "s3"
  basis: scriggo-run
- name: imported-mutual-recursion
  template: "{% import \"lib\" %}{{ Even(3) }}"
  snippets:
    "lib": "{% macro Even(n int) %}{% if n == 0 %}even{% else %}{{ Odd(n - 1) }}{% end %}{% end %}{% macro Odd(n int) %}{% if n == 0 %}odd{% else %}{{ Even(n - 1) }}{% end %}{% end %}"
  want: "odd"
  basis: scriggo-run
- name: imported-text-rejected
  template: "{% import \"lib\" %}"
  snippets:
    "lib": "stray {% macro A %}a{% end %}"
  error: compile
  mentions: ["an imported or extending file writes nothing, so it cannot"]
  at: "stray {% macro A %}a{%"
  basis: scriggo-run
- name: import-after-text-allowed
  template: "# head\n{# c #}{% import \"lib\" %}{{ A() }}"
  snippets:
    "lib": "{% macro A %}a{% end %}"
  want: "# head\na"
  basis: scriggo-run
- name: import-after-statement-rejected
  template: "{% n := 1 %}{% import \"lib\" %}"
  snippets:
    "lib": "{% macro A %}a{% end %}"
  error: compile
  mentions: ["import must stand at the top of its file, before every"]
  at: "import \"lib\" %}"
  basis: scriggo-run
- name: import-missing-file
  template: "{% import \"nowhere\" %}"
  error: compile
  at: "\"nowhere\" %}"
  mentions: ["nowhere"]
  basis: scriggo-run
- name: import-not-transitive
  template: "{% import \"outer\" %}{{ Deep() }}"
  snippets:
    "outer": "{% import \"inner\" %}{% macro O %}{{ Deep() }}{% end %}"
    "inner": "{% macro Deep %}d{% end %}"
  error: compile
  at: "Deep() }}"
  mentions: ["Deep"]
  basis: scriggo-run
- name: imported-func-and-type
  template: "{% import \"lib\" for Port, Double %}{% var p Port = 40 %}{{ Double(int(p)) }}"
  snippets:
    "lib": "{% type Port int %}{% var Double = func(n int) int { return n * 2 } %}"
  want: "80"
  basis: scriggo-run
- name: imported-state-is-shared
  template: "{% import \"lib\" %}{{ Next() }}{{ render \"part\" }}{{ Next() }}"
  snippets:
    "lib": "{% var n = 0 %}{% macro Next %}{% n++ %}{{ n }}{% end %}"
    "part": "{% import \"lib\" %}{{ Next() }}"
  want: "123"
  basis: scriggo-run
- name: import-cycle
  template: "{% import \"one\" %}"
  snippets:
    "one": "{% import \"two\" %}"
    "two": "{% import \"one\" %}"
  error: compile
  mentions: ["cycle: one → two → one"]
  at: "\"one\" %}"
  basis: scriggo-run
- name: render-is-an-expression
  template: "{% s := render \"part\" %}{{ len(s) }} {{ toUpper(render \"part\") }}"
  snippets:
    "part": "abc"
  want: "3 ABC"
  basis: scriggo-run
- name: render-hides-locals
  template: "{% secret := 1 %}{{ render \"part\" }}"
  snippets:
    "part": "{{ secret }}"
  error: compile
  at: "secret }}"
  mentions: ["secret"]
  basis: scriggo-run
- name: render-sees-globals
  template: "{{ render \"part\" }}"
  snippets:
    "part": "{{ extraContext.zone }}"
  extraContext: {"zone": "eu"}
  want: "eu"
  basis: scriggo-run
- name: render-missing-file-in-dead-branch
  template: "{% if false %}{{ render \"absent\" }}{% end %}"
  error: compile
  at: "\"absent\" }}{% end %}"
  mentions: ["absent"]
  basis: scriggo-run
- name: render-needs-a-literal
  template: "{% name := \"part\" %}{{ render name }}"
  snippets:
    "part": "x"
  error: compile
  mentions: ["unexpected name name, expected a string literal: render is"]
  at: "name }}"
  basis: scriggo-run
- name: render-default-when-missing
  template: "{{ render \"absent\" default \"none\" }} {{ render \"part\" default \"none\" }}"
  snippets:
    "part": "P"
  want: "none P"
  basis: scriggo-run
- name: render-and-import-same-file
  template: "{% import \"lib\" %}{{ render \"lib\" }}"
  snippets:
    "lib": "{% macro A %}a{% end %}"
  error: compile
  mentions: ["\"lib\" is both imported and rendered"]
  at: "\"lib\" }}"
  basis: scriggo-run
- name: unreached-snippet-not-compiled
  template: "fine"
  snippets:
    "broken": "{% if %}{{ nope"
  want: "fine"
  basis: scriggo-run
- name: return-inside-if-ends-snippet
  template: "[{{ render \"part\" }}]"
  snippets:
    "part": "a{% if true %}{% return %}{% end %}b"
  want: "[a]"
  basis: scriggo-run
- name: default-for-undeclared-name
  template: "{{ region default \"eu\" }}{% n := retries default 3 %}{{ n + 1 }}"
  want: "eu4"
  basis: scriggo-run
- name: default-on-selector-rejected
  template: "{{ extraContext.zone default \"x\" }}"
  error: compile
  mentions: ["default can only follow a global's name, a macro call or"]
  at: "default \"x\" }}"
  basis: scriggo-run
- name: extends-layout
  template: "{% extends \"layout\" %}\n{% macro Body %}B{% end %}"
  snippets:
    "layout": "<{{ Body() }}|{{ Foot() default \"F\" }}>"
  want: "<B|F>"
  basis: scriggo-run
- name: extends-text-rejected
  template: "{% extends \"layout\" %}stray"
  snippets:
    "layout": "x"
  error: compile
  mentions: ["an imported or extending file writes nothing, so it cannot"]
  at: "stray"
  basis: scriggo-run
- name: glob-sorted-bytewise
  template: "{{ render_glob \"p-*\" }}"
  snippets:
    "p-9": "nine;"
    "p-10": "ten;"
    "p-a": "a;"
    "p-B": "B;"
    "q-1": "no"
  want: "ten;nine;B;a;"
  basis: documented
- name: glob-without-match
  template: "[{{ render_glob \"none-*\" }}]"
  want: "[]"
  basis: documented
- name: glob-question-and-class
  template: "{{ render_glob \"s?\" }}/{{ render_glob \"s[2-9]*\" }}"
  snippets:
    "s1": "a"
    "s2": "b"
    "s22": "c"
  want: "ab/bc"
  basis: documented
- name: glob-line-stays
  template: "a\n  {{ render_glob \"p-*\" }}\nb"
  snippets:
    "p-1": "one"
    "p-2": "two"
  want: "a\n  onetwo\nb"
  basis: documented
- name: glob-as-value
  template: "{{ render_glob \"p-*\" | toUpper() }}"
  snippets:
    "p-1": "a"
    "p-2": "b"
  want: "AB"
  basis: documented
- name: glob-needs-a-literal
  template: "{% p := \"p-*\" %}{{ render_glob p }}"
  snippets:
    "p-1": "a"
  error: compile
  mentions: ["unexpected name p, expected a string literal: render_glob"]
  at: "p }}"
  basis: documented
- name: glob-matching-itself
  template: "{{ render \"p-all\" }}"
  snippets:
    "p-all": "{{ render_glob \"p-*\" }}"
  error: compile
  mentions: ["cycle: p-all → p-all"]
  at: "\"p-*\" }}"
  basis: documented
- name: inherit-reads-locals
  template: "{% host := \"h\" %}{% port := 80 %}{{ render \"part\" inherit_context }}"
  snippets:
    "part": "{{ host }}:{{ port + 1 }}"
  want: "h:81"
  basis: documented
- name: inherit-copies-values
  template: "{% n := 1 %}{{ render \"part\" inherit_context }}/{{ n }}"
  snippets:
    "part": "{% n = 5 %}{{ n }}"
  want: "5/1"
  basis: documented
- name: inherit-shares-maps
  template: "{% opts := map[string]any{\"v\": \"x\"} %}{{ render_glob \"d-*\" inherit_context }}{{ opts[\"v\"] }}"
  snippets:
    "d-1": "{% opts[\"v\"] = tostring(opts[\"v\"]) + \"1\" %}"
    "d-2": "{% opts[\"v\"] = tostring(opts[\"v\"]) + \"2\" %}"
  want: "x12"
  basis: documented
- name: inherit-macro-parameter
  template: "{% import \"lib\" for M %}{{ M(\"web\") }}"
  snippets:
    "lib": "{% macro M(name string) %}{{ render \"part\" inherit_context }}{% end %}"
    "part": "be_{{ name }}"
  want: "be_web"
  basis: documented
- name: own-lines-separates-outputs
  template: "top{{ on_own_lines(render_glob \"p-*\") }}"
  snippets:
    "p-1": "one"
    "p-2": "two"
  want: "top\none\ntwo"
  basis: documented
- name: own-lines-adds-no-second-break
  template: "top{{ render_glob \"p-*\" | on_own_lines() }}"
  snippets:
    "p-1": "\none\n"
    "p-2": "two"
  want: "top\none\ntwo"
  basis: documented
- name: own-lines-needs-a-glob
  template: "{{ on_own_lines(\"text\") }}"
  error: compile
  at: "\"text\") }}"
  mentions: ["on_own_lines"]
  basis: documented
- name: go-macro-keeps-order
  template: "{% import \"lib\" for Row %}<{% for i := 0; i < 3; i++ %}{{ go Row(i) }},{% end %}>"
  snippets:
    "lib": "{% macro Row(n int) %}r{{ n }}{% end %}"
  want: "<r0,r1,r2,>"
  basis: documented
- name: go-render
  template: "a{{ go render \"one\" }}b{{ go render \"two\" }}c"
  snippets:
    "one": "1"
    "two": "2"
  want: "a1b2c"
  basis: documented
- name: go-needs-a-call
  template: "{% n := 1 %}{{ go n }}"
  error: compile
  mentions: ["go needs a macro call, render or render_glob"]
  at: "n }}"
  basis: documented
