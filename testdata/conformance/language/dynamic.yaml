# Implicit conversions of any, and + on strings.
- name: any-assigned-to-typed-variable
  template: "{% m := map[string]any{\"on\": true, \"n\": 3} %}{% var on bool = m[\"on\"] %}{% var n int = m[\"n\"] %}{{ !on }} {{ n + 1 }}"
  want: "false 4"
  basis: documented
- name: nil-any-becomes-zero
  template: "{% var v any %}{% var n int = v %}{% var s string = v %}{% var b bool = v %}{{ n }}[{{ s }}]{{ b }}"
  want: "0[]false"
  basis: documented
- name: any-number-becomes-decimal-string
  template: "{% var v any = 65 %}{% var s string = v %}{{ s }}:{{ len(s) }}"
  want: "65:2"
  basis: documented
- name: any-string-is-not-parsed
  template: "{% var v any = \"8080\" %}{% var n int = v %}{{ n }}"
  error: render
  mentions: ["cannot use a value of type string as int"]
  at: "v %}{{ n }}"
  basis: documented
- name: any-passed-to-builtin
  template: "{{ toUpper(extraContext[\"env\"]) }}"
  extraContext: {"env": "prod"}
  want: "PROD"
  basis: documented
- name: any-in-arithmetic
  template: "{% var v any = 6 %}{{ v * 7 }} {{ 10 - v }}"
  want: "42 4"
  basis: documented
- name: any-in-ordering
  template: "{% var v any = 6 %}{% if v > 5 %}big{% end %}{% if v <= 5 %}small{% end %}"
  want: "big"
  basis: documented
- name: any-takes-the-other-operands-type
  template: "{% var v any = 2.5 %}{{ v * 2 }} {{ v * 2.0 }}"
  want: "4 5"
  basis: documented
- name: any-plus-any-rejected
  template: "{% vs := []any{1, 2} %}{{ vs[0] + vs[1] }}"
  error: compile
  mentions: ["operator + is not defined on two values of type any"]
  at: "vs[0] + vs[1] }}"
  basis: scriggo-run
- name: any-is-not-a-bool-operand
  template: "{% var v any = true %}{{ v && true }}"
  error: compile
  mentions: ["operator && is not defined on v (any); and and or take any"]
  at: "v && true }}"
  basis: scriggo-run
- name: string-plus-any
  template: "{% m := map[string]any{\"p\": 443, \"t\": true} %}{{ \"port \" + m[\"p\"] + \" tls \" + m[\"t\"] }}"
  want: "port 443 tls true"
  basis: documented
- name: string-plus-int-variable
  template: "{% n := 66 %}{{ \"srv\" + n }} {{ n + \"ms\" }}"
  want: "srv66 66ms"
  basis: documented
- name: string-plus-constants
  template: "{{ \"v\" + 2 }} {{ \"x\" + 1.5 }} {{ \"b\" + false }}"
  want: "v2 x1.5 bfalse"
  basis: documented
- name: typed-int-not-assignable-to-string
  template: "{% n := 1 %}{% var s string = n %}"
  error: compile
  mentions: ["cannot use n (int) as string in the declaration of s"]
  at: "n %}"
  basis: scriggo-run
- name: range-over-any-slice
  template: "{% for i, h := range extraContext[\"hosts\"] %}{{ i }}{{ h }}{% end %}"
  extraContext: {"hosts": ["a", "b"]}
  want: "0a1b"
  basis: documented
- name: range-over-nil-any
  template: "[{% for _, h := range extraContext[\"absent\"] %}{{ h }}{% end %}]"
  want: "[]"
  basis: documented
- name: range-over-any-map
  template: "{% var v any = map[string]int{\"k\": 2} %}{% for k, n := range v %}{{ k }}={{ n }}{% end %}"
  want: "k=2"
  basis: documented
