# Tags, comments, literals and raw blocks.
- name: plain-text-passes-through
  template: "global\n  daemon\n\tmaxconn 10"
  want: "global\n  daemon\n\tmaxconn 10"
  basis: scriggo-run
- name: single-braces-are-text
  template: "acl a if { path /x } || { src 10.0.0.0/8 }"
  want: "acl a if { path /x } || { src 10.0.0.0/8 }"
  basis: scriggo-run
- name: stray-closers-are-text
  template: "a }} b %} c %%} d"
  want: "a }} b %} c %%} d"
  basis: scriggo-run
- name: stray-comment-closer-rejected
  template: "a #} b"
  error: compile
  mentions: ["unexpected #}: no comment is open; to write it, use {{ \"#}\""]
  at: "#} b"
  basis: scriggo-run
- name: no-html-escaping
  template: "<a href=\"{{ \"x?a=1&b=<2>\" }}\">{{ \"'\\\"\" }}</a>"
  want: "<a href=\"x?a=1&b=<2>\">'\"</a>"
  basis: scriggo-run
- name: comment-inline
  template: "left{# gone #}right"
  want: "leftright"
  basis: scriggo-run
- name: comment-nests
  template: "a{# one {# two #} still one #}b"
  want: "ab"
  basis: scriggo-run
- name: comment-hides-tags
  template: "a{# {{ nope }} {% if %} #}b"
  want: "ab"
  basis: scriggo-run
- name: comment-unterminated
  template: "a{# one {# two #} b"
  error: compile
  mentions: ["this {# has no closing #}: comments nest, so each {# inside"]
  at: "{# one {# two #} b"
  basis: scriggo-run
- name: comment-with-hashes
  template: "a{# ## heading # x #}b"
  want: "ab"
  basis: scriggo-run
- name: closer-inside-string
  template: "{{ \"}}\" }}{% s := \"%}\" %}{{ s }}{{ \"{{\" }}{{ `#}` }}"
  want: "}}%}{{#}"
  basis: scriggo-run
- name: composite-braces-in-show
  template: "{{ len([][]int{{1}, {2, 3}}) }}|{{ len([]int{7})}}"
  want: "2|1"
  basis: scriggo-run
- name: string-escapes
  template: "{{ \"t\\tq\\\"b\\\\x\\x41\\101\\u00e9\" }}"
  want: "t\tq\"b\\xAAé"
  basis: scriggo-run
- name: integer-literal-bases
  template: "{{ 0x1F }} {{ 0b101 }} {{ 0o17 }} {{ 017 }} {{ 1_000 }}"
  want: "31 5 15 15 1000"
  basis: scriggo-run
- name: float-literal-forms
  template: "{{ .5 }} {{ 2. }} {{ 1e3 }} {{ 25e-1 }}"
  want: "0.5 2 1000 2.5"
  basis: scriggo-run
- name: go-comments-in-block
  template: "{%%\n  // first\n  n := 1 /* mid */ + 2 // tail\n  show n\n%%}"
  want: "3"
  basis: scriggo-run
- name: line-comment-swallows-closer
  template: "{% n := 1 // note %}{{ n }}"
  error: compile
  mentions: ["this {% has no closing %}: a // comment runs to the end of"]
  at: "{% n := 1 // note %}{{"
  basis: scriggo-run
- name: two-statements-in-one-tag
  template: "{% a := 1; b := 2 %}"
  error: compile
  mentions: ["{% %} holds one statement: use {%% %%} for several"]
  at: "; b := 2 %}"
  basis: scriggo-run
- name: show-spans-lines-after-operator
  template: "{{ 1 +\n 2 }}/{{ sprintf(\"%d-%d\",\n 3,\n 4,\n) }}"
  want: "3/3-4"
  basis: scriggo-run
- name: newline-before-show-closer
  template: "{{ 1 + 2\n}}"
  error: compile
  mentions: ["a line cannot end before }}: put the }} on this line"]
  basis: scriggo-run
- name: newline-before-statement-closer
  template: "{% n := 5\n%}{{ n }}"
  want: "5"
  basis: scriggo-run
- name: multiline-literal-needs-comma
  template: "{% xs := []int{\n 1,\n 2\n} %}"
  error: compile
  mentions: ["missing , or } at the end of the line"]
  basis: scriggo-run
- name: raw-block
  template: "{% raw %}{{ x }} {# y #} {% if %}{% end raw %}!"
  want: "{{ x }} {# y #} {% if %}!"
  basis: scriggo-run
- name: raw-ends-at-first-end
  template: "{% raw %}{{ a }}{% end %}{{ 1 }}"
  want: "{{ a }}1"
  basis: scriggo-run
- name: empty-show-rejected
  template: "{{ }}"
  error: compile
  mentions: ["{{ }} needs an expression"]
  at: "{{ }}"
  basis: scriggo-run
- name: empty-block-accepted
  template: "a{%% %%}b"
  want: "ab"
  basis: scriggo-run
- name: unterminated-show
  template: "a {{ 1"
  error: compile
  mentions: ["this {{ has no closing }}"]
  at: "{{ 1"
  basis: scriggo-run
- name: word-operator-as-variable
  template: "{% contains := 1 %}"
  error: compile
  mentions: ["contains is a reserved word and cannot be a name"]
  at: "contains := 1 %}"
  basis: scriggo-run
- name: shebang-line-dropped
  template: "#!/bin/sh\necho {{ 1 }}"
  want: "echo 1"
  basis: scriggo-run
- name: unicode-identifiers
  template: "{% größe := 3 %}é {{ größe }} ✓"
  want: "é 3 ✓"
  basis: scriggo-run
- name: single-quoted-string-rejected
  template: "{{ 'abc' }}"
  error: compile
  mentions: ["single quotes hold exactly one character: write a string in"]
  at: "'abc' }}"
  basis: scriggo-run
