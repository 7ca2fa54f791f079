# Pipes and lambdas.
- name: pipe-prepends-argument
  template: "{{ \"a-b\" | replaceAll(\"-\", \"+\") }}"
  want: "a+b"
  basis: documented
- name: pipe-chains-left-to-right
  template: "{{ \"x,y\" | split(\",\") | join(\"/\") | toUpper() }}"
  want: "X/Y"
  basis: documented
- name: pipe-is-loosest
  template: "{{ \"a\" + \"b\" | toUpper() }} {{ 2 - 9 | abs() }}"
  want: "AB 7"
  basis: documented
- name: operator-after-pipe-rejected
  template: "{{ \"a\" | toUpper() + \"b\" }}"
  error: compile
  mentions: ["the right side of | must be a call, and | binds looser than"]
  at: "toUpper() + \"b\" }}"
  basis: documented
- name: comparison-after-pipe-rejected
  template: "{% if \"a\" | toUpper() == \"A\" %}x{% end %}"
  error: compile
  mentions: ["the right side of | must be a call, and | binds looser than"]
  at: "toUpper() == \"A\" %}x{%"
  basis: documented
- name: pipe-in-parentheses
  template: "{{ (\"a\" | toUpper()) + \"b\" }}{% if (\"a\" | toUpper()) == \"A\" %}!{% end %}"
  want: "Ab!"
  basis: documented
- name: pipe-needs-a-call
  template: "{{ \"a\" | toUpper }}"
  error: compile
  mentions: ["the right side of | must be a call: write toUpper()"]
  at: "toUpper }}"
  basis: documented
- name: no-bitwise-or
  template: "{% a, b := 1, 2 %}{{ a | b }}"
  error: compile
  mentions: ["the right side of | must be a call: write b()"]
  at: "b }}"
  basis: documented
- name: pipe-into-func-variable
  template: "{% sub := func(a, b int) int { return a - b } %}{{ 10 | sub(3) | sub(2) }}"
  want: "5"
  basis: documented
- name: pipe-in-range-head
  template: "{% for _, p := range \"a:b\" | split(\":\") %}<{{ p }}>{% end %}"
  want: "<a><b>"
  basis: documented
- name: pipe-in-if-init
  template: "{% if v := extraContext | dig(\"a\", \"b\"); v != nil %}{{ v }}{% end %}"
  extraContext: {"a": {"b": "hit"}}
  want: "hit"
  basis: documented
- name: pipe-keeps-first-result
  template: "{% n := \"41\" | parseInt(10) %}{{ n + 1 }}"
  want: "42"
  basis: documented
- name: pipe-drops-error
  template: "[{{ \"4x\" | parseInt(10) }}]"
  want: "[0]"
  basis: documented
- name: pipe-at-line-end
  template: "{%%\ns := \"a b\" |\n  split(\" \") |\n  join(\"_\")\nshow s\n%%}"
  want: "a_b"
  basis: documented
- name: pipe-at-line-start-rejected
  template: "{%%\ns := \"a\"\n  | toUpper()\n%%}"
  error: compile
  mentions: ["a line cannot start with |: put it at the end of the line"]
  at: "| toUpper()"
  basis: documented
- name: piped-render-keeps-its-line
  template: "a\n  {{ render \"part\" | toUpper() }}\nb"
  snippets:
    "part": "p"
  want: "a\n  P\nb"
  basis: documented
- name: lambda-in-map
  template: "{{ []int{1, 2, 3} | map(n => tostring(n * n)) | join(\",\") }}"
  want: "1,4,9"
  basis: documented
- name: lambda-keeps-element-type
  template: "{% type E struct { Name string; Up bool } %}{% es := []E{{\"a\", true}, {\"b\", false}} %}{% for _, e := range es | filter(e => e.Up) %}{{ e.Name }}{% end %}"
  want: "a"
  basis: documented
- name: lambda-changes-element-type
  template: "{% var ns = []string{\"ab\", \"cde\"} | map(s => len(s)) %}{{ ns[0] * ns[1] }}"
  want: "6"
  basis: documented
- name: lambda-captures-variable
  template: "{% limit := 2 %}{{ len(filter([]int{1, 2, 3, 4}, n => n > limit)) }}"
  want: "2"
  basis: documented
- name: lambda-for-declared-func-parameter
  template: "{% apply := func(n int, f func(int) int) int { return f(n) } %}{{ apply(4, n => n + 1) }}"
  want: "5"
  basis: documented
- name: lambda-outside-call-rejected
  template: "{% f := n => n + 1 %}"
  error: compile
  mentions: ["a lambda is allowed only as the argument of a call"]
  at: "n => n + 1 %}"
  basis: documented
- name: lambda-field-typo
  template: "{% type E struct { Name string } %}{% xs := []E{} | map(e => e.Nmae) %}"
  error: compile
  at: "Nmae) %}"
  mentions: ["Nmae"]
  basis: documented
- name: map-call-beside-map-type
  template: "{% m := map[string]int{\"a\": 1, \"b\": 2} %}{{ keys(m) | map(k => k + tostring(m[k])) | join(\" \") }}"
  want: "a1 b2"
  basis: documented
