# Lines that hold a single tag, without dashes.
- name: if-lines-vanish
  template: "a\n  {% if true %}\n  b\n  {% end %}\nc"
  want: "a\n  b\nc"
  basis: scriggo-run
- name: for-lines-vanish
  template: "top\n{% for _, s := range []string{\"x\", \"y\"} %}\n  - {{ s }}\n{% end %}\nbottom"
  want: "top\n  - x\n  - y\nbottom"
  basis: scriggo-run
- name: var-line-stays
  template: "a\n  {% var n = 1 %}\nb"
  want: "a\n  \nb"
  basis: scriggo-run
- name: short-declaration-line-vanishes
  template: "a\n  {% n := 1 %}\nb"
  want: "a\nb"
  basis: scriggo-run
- name: assignment-line-vanishes
  template: "{% n := 1 %}\na\n {% n += 2 %} \n {% n++ %}\n{{ n }}"
  want: "a\n4"
  basis: scriggo-run
- name: call-statement-line-vanishes
  template: "a\n  {% toUpper(\"x\") %}\nb"
  want: "a\nb"
  basis: scriggo-run
- name: show-line-stays-even-if-empty
  template: "a\n  {{ \"\" }}\nb"
  want: "a\n  \nb"
  basis: scriggo-run
- name: show-statement-line-stays
  template: "a\n  {% show \"v\" %}\nb"
  want: "a\n  v\nb"
  basis: scriggo-run
- name: two-tags-keep-the-line
  template: "a\n  {% if true %}{% end %}\nb"
  want: "a\n  \nb"
  basis: scriggo-run
- name: comment-line-vanishes
  template: "a\n   {# note #}  \nb"
  want: "a\nb"
  basis: scriggo-run
- name: text-after-tag-keeps-line
  template: "a\n  {% if true %} x\n{% end %}\nc"
  want: "a\n   x\nc"
  basis: scriggo-run
- name: blank-lines-around-tag-stay
  template: "a\n\n{% if true %}\n\nb\n{% end %}\n\nc"
  want: "a\n\n\nb\n\nc"
  basis: scriggo-run
- name: case-line-stays-default-line-vanishes
  template: "{% for _, n := range []int{1, 2} %}\n{% switch n %}\n  {% case 1 %}\none\n  {% default %}\nother\n{% end %}\n{% end %}\nz"
  want: "\none\nother\nz"
  basis: scriggo-run
- name: render-line-vanishes
  template: "a\n    {{ render \"part\" }}\nb"
  snippets:
    "part": "P"
  want: "a\nPb"
  basis: scriggo-run
- name: macro-call-line-stays
  template: "{% macro M %}m{% end %}a\n  {{ M() }}\nb"
  want: "a\n  m\nb"
  basis: scriggo-run
- name: macro-body-keeps-inner-newline
  template: "{% macro M %}\n  body\n{% end %}\n[{{ M() }}]"
  want: "[  body\n]"
  basis: scriggo-run
- name: crlf-statement-line
  template: "a\r\n  {% if true %}\r\nb\r\n{% end %}\r\nc"
  want: "a\r\nb\r\nc"
  basis: scriggo-run
- name: block-with-assignment-vanishes
  template: "a\n  {%%\n    n := 1\n  %%}\nb"
  want: "a\nb"
  basis: scriggo-run
- name: block-with-only-var-stays
  template: "a\n  {%%\n    var n = 1\n  %%}\nb"
  want: "a\n  \nb"
  basis: scriggo-run
- name: block-with-only-show-stays
  template: "a\n  {%% show \"v\" %%}\nb"
  want: "a\n  v\nb"
  basis: scriggo-run
- name: var-with-func-body-vanishes
  template: "a\n{% var f = func(n int) int { n++; return n } %}\n{{ f(1) }}"
  want: "a\n2"
  basis: scriggo-run
- name: var-with-return-only-func-stays
  template: "a\n{% var f = func() int { return 2 } %}\n{{ f() }}"
  want: "a\n\n2"
  basis: scriggo-run
- name: tag-on-first-line
  template: "  {% if true %}\na{% end %}"
  want: "a"
  basis: scriggo-run
- name: tag-ending-the-file-keeps-indent
  template: "[{{ render \"part\" }}]"
  snippets:
    "part": "{% if true %}\nx\n  {% end %}"
  want: "[x\n  ]"
  basis: scriggo-run
- name: trailing-blanks-after-last-tag
  template: "[{{ render \"part\" }}]"
  snippets:
    "part": "{% if true %}\nx\n  {% end %}  "
  want: "[x\n]"
  basis: scriggo-run
- name: import-line-vanishes
  template: "{% import \"lib\" %}\n{{ M() }}"
  snippets:
    "lib": "{% macro M %}m{% end %}"
  want: "m"
  basis: scriggo-run
- name: show-then-end-keeps-line
  template: "{% if true %}\n{{ 1 }}{% end %}\nz"
  want: "1\nz"
  basis: scriggo-run
