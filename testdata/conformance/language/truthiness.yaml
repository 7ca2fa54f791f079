# Values used as conditions.
- name: false-looking-strings-are-true
  template: "{% for _, s := range []string{\"0\", \"false\", \"\"} %}{% if s %}T{% else %}F{% end %}{% end %}"
  want: "TTF"
  basis: scriggo-run
- name: empty-collections-are-false
  template: "{% if []int{} %}a{% end %}{% if map[string]int{} %}b{% end %}{% if []int{0} %}c{% end %}{% if map[string]int{\"\": 0} %}d{% end %}"
  want: "cd"
  basis: scriggo-run
- name: any-uses-its-content
  template: "{% for _, v := range []any{nil, 0, \"\", false, []any{}, 1, \"x\", true, []any{nil}} %}{% if v %}T{% else %}F{% end %}{% end %}"
  want: "FFFFFTTTT"
  basis: scriggo-run
- name: struct-true-when-any-field-set
  template: "{% type P struct { A int; B string } %}{% var z P %}{% p := P{B: \"x\"} %}{% if z %}z{% end %}{% if p %}p{% end %}"
  want: "p"
  basis: scriggo-run
- name: nested-struct-truth
  template: "{% type In struct { N int } %}{% type Out struct { I In } %}{% var o Out %}{{ not o }}{% o.I.N = 1 %} {{ not o }}"
  want: "true false"
  basis: scriggo-run
- name: struct-with-empty-slice-is-true
  template: "{% type S struct { L []int } %}{% a, b := S{}, S{L: []int{}} %}{{ not a }} {{ not b }}"
  want: "true false"
  basis: scriggo-run
- name: pointer-to-zero-is-true
  template: "{% b := false %}{% p := &b %}{% var q *bool %}{% if p %}p{% end %}{% if q %}q{% end %}"
  want: "p"
  basis: scriggo-run
- name: missing-key-is-false
  template: "{% if extraContext.absent %}a{% else %}b{% end %}{% if extraContext.on %}c{% end %}{% if extraContext.off %}d{% end %}"
  extraContext: {"on": true, "off": false}
  want: "bc"
  basis: scriggo-run
- name: for-condition-needs-bool
  template: "{% n := 3 %}{% for n %}{% n-- %}{% end %}"
  error: compile
  mentions: ["the condition of for must be a bool, and n (int) is not"]
  at: "n %}{% n-- %}{% end %}"
  basis: scriggo-run
- name: nil-literal-condition
  template: "{% if nil %}x{% end %}"
  error: compile
  mentions: ["nil cannot be a condition"]
  at: "nil %}x{% end %}"
  basis: scriggo-run
- name: function-passed-as-any
  template: "{% if fallback(toUpper, false) %}T{% else %}F{% end %}"
  want: "T"
  basis: scriggo-run
