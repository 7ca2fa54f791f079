# The dash markers, as current HAPTIC applies them.
- name: left-dash-on-show
  template: "port \t\n\n  {{- 80 }} x"
  want: "port80 x"
  basis: documented
- name: right-dash-on-show
  template: "x {{ 80 -}} \t\n\n  tail"
  want: "x 80tail"
  basis: documented
- name: both-dashes-on-statements
  template: "< {%- if true -%} in {%- end -%} >"
  want: "<in>"
  basis: documented
- name: dashes-on-comment
  template: "< \n{#- note -#}\n >"
  want: "<>"
  basis: documented
- name: comment-dash-needs-no-space
  template: "< {#-note-#} >"
  want: "<>"
  basis: documented
- name: minus-without-space-is-negation
  template: "a {{-3}} b"
  want: "a -3 b"
  basis: scriggo-run
- name: left-dash-then-newline
  template: "a  {{-\n 3 }}"
  want: "a3"
  basis: documented
- name: dash-leaves-values-alone
  template: "{{ \"a  \" }}{{- \"  b  \" -}}{{ \"  c\" }}"
  want: "a    b    c"
  basis: documented
- name: left-dash-stops-at-comment
  template: "k= {# c #}{{- \"v\" }}"
  want: "k= v"
  basis: documented
- name: left-dash-reaches-past-statement
  template: "k=  {% if true %}{{- \"v\" }}{% end %}"
  want: "k=v"
  basis: documented
- name: right-dash-carries-past-tags
  template: "{% if true -%}{{ \"v\" }}   tail{% end %}"
  want: "vtail"
  basis: documented
- name: right-dash-carries-past-comment
  template: "{{ \"v\" -}}{# c #}  tail"
  want: "vtail"
  basis: documented
- name: left-dash-line-keeps-following-newline
  template: "defaults\n  {%- if true %}\n  mode tcp\n  {%- end %}\nlisten x"
  want: "defaults\n  mode tcp\nlisten x"
  basis: documented
- name: left-dash-loop-one-line-each
  template: "backend b\n{%- for _, s := range []string{\"p\", \"q\"} %}\n  server {{ s }}\n{%- end %}\n# done"
  want: "backend b\n  server p\n  server q\n# done"
  basis: documented
- name: left-dash-false-branch
  template: "one\n  {%- if false %}\n  two\n  {%- end %}\nthree"
  want: "one\nthree"
  basis: documented
- name: left-dash-if-else
  template: "one\n  {%- if false %}\n  two\n  {%- else %}\n  other\n  {%- end %}\nthree"
  want: "one\n  other\nthree"
  basis: documented
- name: left-dash-at-file-start-drops-newline
  template: "{%- if true %}\nfirst\n{%- end %}\nsecond"
  want: "first\nsecond"
  basis: documented
- name: left-dash-var-mid-file
  template: "a\n  {%- var n = 4 %}\nn={{ n }}"
  want: "a\nn=4"
  basis: documented
- name: right-dash-line-keeps-its-indent
  template: "a\n    {% if true -%}\n  b\n{% end %}\nc"
  want: "a\n    b\nc"
  basis: documented
- name: right-dash-comment-keeps-its-indent
  template: "a\n   {# note -#}\n b"
  want: "a\n   b"
  basis: documented
- name: both-dashes-join-lines
  template: "a\n  {%- n := 1 -%}\n  b"
  want: "ab"
  basis: documented
- name: both-dashes-then-left-dash
  template: "head\n  {%- var on = true -%}\n  {%- if on %}\n  body\n  {%- end %}\nfoot"
  want: "head\n  body\nfoot"
  basis: documented
- name: multiline-comment-lines-vanish
  template: "a\n    {# one\n       two #}\n  b"
  want: "a\n  b"
  basis: documented
- name: left-dash-render-line
  template: "a\n  {{- render \"part\" }}\nb"
  snippets:
    "part": "P"
  want: "aP\nb"
  basis: documented
- name: dash-does-not-cross-files
  template: "a {{ render \"part\" }} b"
  snippets:
    "part": "{{- \"P\" -}}"
  want: "a P b"
  basis: documented
- name: macro-trimmed-to-value
  template: "{% macro Name(a string) -%}\n  be_{{ a }}\n{%- end %}\n[{{ Name(\"x\") }}]"
  want: "\n[be_x]"
  basis: documented
- name: form-feed-is-not-whitespace
  template: "a\f {{- \"b\" }}"
  want: "a\fb"
  basis: documented
