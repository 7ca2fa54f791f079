# What {{ }} writes for each type.
- name: show-scalars
  template: "{{ true }} {{ -12 }} {{ \"s\" }} {{ uint64(18446744073709551615) }}"
  want: "true -12 s 18446744073709551615"
  basis: scriggo-run
- name: show-floats-without-exponent
  template: "{{ 3.0 }} {{ 2.50 }} {{ 1e21 }} {{ 1e-7 }}"
  want: "3 2.5 1000000000000000000000 0.0000001"
  basis: scriggo-run
- name: show-infinities
  template: "{% z := 0.0 %}{{ 1 / z }} {{ -1 / z }} {{ z / z }}"
  want: "+Inf -Inf NaN"
  basis: scriggo-run
- name: show-nil-any-is-empty
  template: "{% var v any %}[{{ v }}][{{ extraContext[\"absent\"] }}]"
  want: "[][]"
  basis: scriggo-run
- name: show-nil-literal-rejected
  template: "{{ nil }}"
  error: compile
  mentions: ["cannot show nil"]
  at: "nil }}"
  basis: scriggo-run
- name: show-slice-rejected
  template: "{{ []int{1} }}"
  error: compile
  mentions: ["cannot show []int{1} ([]int); range over it, or use join or"]
  at: "[]int{1} }}"
  basis: scriggo-run
- name: show-map-rejected
  template: "{{ map[string]int{} }}"
  error: compile
  mentions: ["cannot show map[string]int{} (map[string]int); pick a part"]
  at: "map[string]int{} }}"
  basis: scriggo-run
- name: show-slice-inside-any
  template: "{{ extraContext[\"list\"] }}"
  extraContext: {"list": ["a"]}
  error: render
  mentions: ["cannot show a value of type []any: use join or toJSON, or"]
  at: "extraContext[\"list\"] }}"
  basis: scriggo-run
- name: show-map-inside-any
  template: "{% var v any = map[string]any{} %}{{ v }}"
  error: render
  mentions: ["cannot show a value of type map[string]any: use join or"]
  at: "v }}"
  basis: scriggo-run
- name: show-bytes-rejected
  template: "{{ []byte(\"a\") }}"
  error: compile
  mentions: ["cannot show []byte(\"a\") ([]uint8); range over it, or use"]
  at: "[]byte(\"a\") }}"
  basis: scriggo-run
- name: show-defined-types
  template: "{% type Port int %}{% type Name string %}{{ Port(80) }} {{ Name(\"n\") }}"
  want: "80 n"
  basis: scriggo-run
- name: show-error-message
  template: "{% _, err := parseInt(\"zz\", 10) %}{{ sprint(err) == err.Error() }} {% macro E %}{{ err }}{% end %}{{ E() == err.Error() }}"
  want: "true true"
  basis: scriggo-run
- name: show-nil-error
  template: "{% _, err := parseInt(\"1\", 10) %}[{{ err }}]"
  want: "[]"
  basis: scriggo-run
- name: show-list-has-no-separator
  template: "{% show 1, \"a\", true %}"
  want: "1atrue"
  basis: scriggo-run
- name: show-context-scalars
  template: "{{ extraContext.n }} {{ extraContext.f }} {{ extraContext.b }}"
  extraContext: {"n": 1000000, "f": 0.25, "b": false}
  want: "1000000 0.25 false"
  basis: scriggo-run
- name: show-pointer-dereferences
  template: "{% n := 5 %}{% p := &n %}{% var q *int %}{{ p }}[{{ q }}]"
  want: "5[]"
  basis: documented
- name: show-call-without-result
  template: "{% f := func() {} %}{{ f() }}"
  error: compile
  mentions: ["f() has no result"]
  at: "f() }}"
  basis: scriggo-run
