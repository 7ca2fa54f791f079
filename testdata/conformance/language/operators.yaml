# Operators and precedence.
- name: arithmetic-precedence
  template: "{{ 2 + 3 * 4 }} {{ (2 + 3) * 4 }} {{ 20 - 5 - 3 }} {{ 7 % 4 * 2 }}"
  want: "14 20 12 6"
  basis: scriggo-run
- name: integer-division-truncates
  template: "{% a, b := -7, 2 %}{{ a / b }} {{ a % b }} {{ -a / b }} {{ -a % -b }}"
  want: "-3 -1 3 1"
  basis: scriggo-run
- name: constant-division
  template: "{{ 7 / 2 }} {{ 7 / 2.0 }} {{ 7.0 / 2 }} {% var f float64 = 7 / 2 %}{{ f }}"
  want: "3 3.5 3.5 3"
  basis: scriggo-run
- name: int-wraps-at-64-bits
  template: "{% n := 9223372036854775807 %}{% n++ %}{{ n }}"
  want: "-9223372036854775808"
  basis: scriggo-run
- name: unsigned-underflow
  template: "{% var u uint32 %}{% u-- %}{{ u }}"
  want: "4294967295"
  basis: scriggo-run
- name: bit-operators
  template: "{% n := 12 %}{{ n & 10 }} {{ n ^ 10 }} {{ n &^ 4 }} {{ n << 2 }} {{ -n >> 1 }} {{ ^n }}"
  want: "8 6 8 48 -6 -13"
  basis: scriggo-run
- name: big-constants-are-exact
  template: "{{ (1 << 100) >> 98 }} {{ 0.1 + 0.2 }}"
  want: "4 0.3"
  basis: scriggo-run
- name: float-variables-round
  template: "{% a, b := 0.1, 0.2 %}{{ a + b }}"
  want: "0.30000000000000004"
  basis: scriggo-run
- name: string-comparison-is-bytewise
  template: "{{ \"Z\" < \"a\" }} {{ \"10\" < \"9\" }} {{ \"ab\" <= \"ab\" }}"
  want: "true true true"
  basis: scriggo-run
- name: and-binds-tighter-than-or
  template: "{% t, f := true, false %}{{ t || f && f }} {{ t or f and f }}"
  want: "true true"
  basis: scriggo-run
- name: word-operators-give-bool
  template: "{% s, n := \"x\", 0 %}{{ s or n }} {{ s and n }} {{ not s }} {{ not n }}"
  want: "true false false true"
  basis: scriggo-run
- name: word-operators-short-circuit
  template: "{% var xs []string %}{{ xs and xs[0] }}"
  want: "false"
  basis: scriggo-run
- name: not-binds-tighter-than-comparison
  template: "{% n := 0 %}{{ not n == true }}"
  want: "true"
  basis: scriggo-run
- name: double-ampersand-needs-bool
  template: "{% s := \"a\" %}{{ s && true }}"
  error: compile
  mentions: ["operator && is not defined on s (string); and and or take"]
  at: "s && true }}"
  basis: scriggo-run
- name: contains-on-string
  template: "{% s := \"haproxy\" %}{{ s contains \"pro\" }} {{ s contains 'z' }} {{ s not contains \"\" }}"
  want: "true false false"
  basis: scriggo-run
- name: contains-on-map-tests-keys
  template: "{% m := map[string]string{\"k\": \"v\"} %}{{ m contains \"k\" }} {{ m contains \"v\" }}"
  want: "true false"
  basis: scriggo-run
- name: contains-below-addition
  template: "{% s := \"ab\" %}{{ s + \"c\" contains \"b\" + \"c\" and true }}"
  want: "true"
  basis: scriggo-run
- name: mixed-numeric-types-rejected
  template: "{% n, f := 1, 2.5 %}{{ n + f }}"
  error: compile
  mentions: ["mismatched types for +: n (int) and f (float64); convert it"]
  at: "n + f }}"
  basis: scriggo-run
- name: int-and-int64-differ
  template: "{% var a int64 = 1 %}{% b := 1 %}{{ a == b }}"
  error: compile
  mentions: ["mismatched types for ==: a (int64) and b (int); convert it"]
  at: "a == b }}"
  basis: scriggo-run
- name: slices-not-comparable
  template: "{% a, b := []int{1}, []int{1} %}{{ a == b }}"
  error: compile
  mentions: ["a ([]int) cannot be compared with =="]
  at: "a == b }}"
  basis: scriggo-run
- name: no-optional-chaining
  template: "{{ extraContext?.a }}"
  error: compile
  mentions: ["unexpected ?: there is no optional chaining and no"]
  at: "?.a }}"
  basis: scriggo-run
- name: no-in-operator
  template: "{{ 1 in []int{1} }}"
  error: compile
  mentions: ["in is no operator: write list contains x, or list not"]
  at: "in []int{1} }}"
  basis: scriggo-run
