# Dots, brackets, JSON names, selectors as types and [*].
- name: map-dot-reads-key
  template: "{% m := map[string]string{\"name\": \"web\"} %}{{ m.name }}[{{ m.other }}]"
  want: "web[]"
  basis: scriggo-run
- name: map-dot-assigns
  template: "{% m := map[string]int{} %}{% m.hits = 2 %}{% m.hits += 3 %}{{ m[\"hits\"] }}"
  want: "5"
  basis: scriggo-run
- name: dot-chain-through-any
  template: "{{ extraContext.tls.cert.name }}"
  extraContext: {"tls": {"cert": {"name": "edge"}}}
  want: "edge"
  basis: scriggo-run
- name: dot-chain-missing-middle
  template: "{{ extraContext.tls.name }}"
  error: render
  mentions: ["cannot look up \"name\" in nil: use dig where a level may be"]
  at: "extraContext.tls.name }}"
  basis: documented
- name: dot-chain-not-assignable
  template: "{% m := map[string]any{\"a\": map[string]any{}} %}{% m.a.b = 1 %}"
  error: compile
  mentions: ["cannot assign to m.a.b: it is inside an any; assert that to"]
  at: "m.a.b = 1 %}"
  basis: scriggo-run
- name: dot-on-any-variable-rejected
  template: "{% tls := extraContext.tls %}{{ tls.name }}"
  extraContext: {"tls": {"name": "edge"}}
  error: compile
  at: "name }}"
  mentions: ["name"]
  basis: scriggo-run
- name: dot-after-assertion
  template: "{% tls := extraContext.tls.(map[string]any) %}{{ tls.name }}"
  extraContext: {"tls": {"name": "edge"}}
  want: "edge"
  basis: scriggo-run
- name: keyword-after-dot-rejected
  template: "{{ extraContext.type }}"
  extraContext: {"type": "x"}
  error: compile
  mentions: ["type is a reserved word and cannot follow a dot: write"]
  at: "type }}"
  basis: scriggo-run
- name: context-keys-are-not-globals
  template: "{{ zone }}"
  extraContext: {"zone": "eu"}
  error: compile
  at: "zone }}"
  mentions: ["zone"]
  basis: scriggo-run
- name: len-of-any-rejected
  template: "{{ len(extraContext.list) }}"
  extraContext: {"list": ["a"]}
  error: compile
  mentions: ["len cannot take extraContext.list (any); give it a type"]
  at: "extraContext.list) }}"
  basis: scriggo-run
- name: context-list-through-assertion
  template: "{% for i, h := range extraContext.hosts.([]any) %}{{ i }}={{ h }} {% end %}."
  extraContext: {"hosts": ["a", "b"]}
  want: "0=a 1=b ."
  basis: scriggo-run
- name: bracket-on-any
  template: "{% var v any = map[string]any{\"a\": map[string]any{\"b\": 7}} %}{{ v[\"a\"][\"b\"] }}[{{ v[\"z\"] }}]"
  want: "7[]"
  basis: documented
- name: bracket-on-any-string-map
  template: "{% var v any = map[string]string{\"k\": \"v\"} %}{% key := \"k\" %}{{ v[key] }}"
  want: "v"
  basis: documented
- name: integer-index-on-any-rejected
  template: "{% var v any = []any{1} %}{{ v[0] }}"
  error: compile
  mentions: ["v (any) takes only a string as its index; for a list, use"]
  at: "v[0] }}"
  basis: scriggo-run
- name: json-name-selects-field
  template: "{% type M struct { HostName string `json:\"host,omitempty\"` } %}{% m := M{HostName: \"a\"} %}{{ m.host }}{{ m.HostName }}"
  want: "aa"
  basis: documented
- name: json-name-nested-through-pointer
  template: "{% type In struct { Port int `json:\"port\"` } %}{% type Out struct { Spec In `json:\"spec\"` } %}{% o := &Out{Spec: In{Port: 81}} %}{{ o.spec.port + 1 }}"
  want: "82"
  basis: documented
- name: json-name-not-a-literal-key
  template: "{% type M struct { Host string `json:\"host\"` } %}{% m := M{host: \"a\"} %}"
  error: compile
  at: "host: \"a\"} %}"
  mentions: ["host"]
  basis: scriggo-run
- name: selector-as-type
  template: "{% type Row struct { N int } %}{% type Reg struct { T Row } %}{% var reg Reg %}{% var rows []reg.T %}{% rows = append(rows, Row{N: 4}) %}{{ rows[0].N }}"
  want: "4"
  basis: documented
- name: wildcard-flattens
  template: "{% type G struct { Items []string } %}{% gs := []G{{[]string{\"a\", \"b\"}}, {}, {[]string{\"c\"}}} %}{% for i, s := range gs[*].Items %}{{ i }}{{ s }} {% end %}."
  want: "0a 1b 0c ."
  basis: documented
- name: wildcard-twice
  template: "{% type P struct { Ns []int } %}{% type R struct { Ps []P } %}{% rs := []R{{[]P{{[]int{1}}, {[]int{2, 3}}}}, {[]P{{[]int{4}}}}} %}{% for _, n := range rs[*].Ps[*].Ns %}{{ n }}{% end %}"
  want: "1234"
  basis: documented
- name: wildcard-break-is-innermost
  template: "{% type G struct { Ns []int } %}{% gs := []G{{[]int{1, 2}}, {[]int{3, 4}}} %}{% for _, n := range gs[*].Ns %}{{ n }}{% break %}{% end %}"
  want: "13"
  basis: documented
- name: wildcard-needs-a-field
  template: "{% xs := [][]int{} %}{% for _, x := range xs[*] %}{% end %}"
  error: compile
  mentions: ["[*] is allowed only in the selector chain after range, and"]
  at: "xs[*] %}{% end %}"
  basis: documented
