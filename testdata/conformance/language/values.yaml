# Slices, maps, structs, strings, conversions and assertions.
- name: slice-aliasing-after-append
  template: "{% a := make([]int, 2, 4) %}{% b := append(a, 1) %}{% c := append(a, 2) %}{{ b[2] }}{{ c[2] }}{{ len(a) }}"
  want: "222"
  basis: scriggo-run
- name: append-past-capacity-copies
  template: "{% a := []int{1, 2} %}{% b := append(a, 3) %}{% b[0] = 9 %}{{ a[0] }}{{ b[0] }}"
  want: "19"
  basis: scriggo-run
- name: three-index-slice-protects
  template: "{% a := []int{1, 2, 3} %}{% b := append(a[:1:1], 9) %}{{ a[1] }}{{ b[1] }}"
  want: "29"
  basis: scriggo-run
- name: append-many-and-spread
  template: "{% var xs []string %}{% xs = append(xs, \"a\", \"b\") %}{% xs = append(xs, xs...) %}{{ join(xs, \"\") }}"
  want: "abab"
  basis: scriggo-run
- name: append-slice-as-one-element
  template: "{% xs := []any{1} %}{% xs = append(xs, []any{2, 3}) %}{{ len(xs) }}"
  want: "2"
  basis: scriggo-run
- name: nil-versus-empty-slice
  template: "{% var a []int %}{% b := []int{} %}{{ a == nil }} {{ b == nil }} {{ len(a) }}"
  want: "true false 0"
  basis: scriggo-run
- name: nil-map-reads
  template: "{% var m map[string]string %}[{{ m[\"k\"] }}]{{ len(m) }}{% for range m %}x{% end %}{% delete(m, \"k\") %}"
  want: "[]0"
  basis: scriggo-run
- name: nil-map-write
  template: "{% var m map[string]int %}{% m[\"k\"] = 1 %}"
  error: render
  mentions: ["assignment to an entry in a nil map: make the map first"]
  at: "m[\"k\"] = 1 %}"
  basis: scriggo-run
- name: map-is-a-reference
  template: "{% a := map[string]int{\"k\": 1} %}{% b := a %}{% b[\"k\"]++ %}{% b[\"n\"] += 5 %}{{ a[\"k\"] }}{{ a[\"n\"] }}"
  want: "25"
  basis: scriggo-run
- name: map-of-slices
  template: "{% m := map[string][]int{} %}{% m[\"k\"] = append(m[\"k\"], 1) %}{% m[\"k\"] = append(m[\"k\"], 2) %}{{ len(m[\"k\"]) }}{{ m[\"k\"][1] }}"
  want: "22"
  basis: scriggo-run
- name: map-sum-is-order-free
  template: "{% t := 0 %}{% for k, v := range map[int]int{1: 10, 2: 20, 3: 30} %}{% t += k * v %}{% end %}{{ t }}"
  want: "140"
  basis: scriggo-run
- name: map-duplicate-literal-key
  template: "{% m := map[string]int{\"dup\": 1, \"dup\": 2} %}"
  error: compile
  at: "\"dup\": 2} %}"
  mentions: ["dup"]
  basis: scriggo-run
- name: struct-assignment-copies
  template: "{% type P struct { X int } %}{% a := P{1} %}{% b := a %}{% b.X = 2 %}{{ a.X }}{{ b.X }}"
  want: "12"
  basis: scriggo-run
- name: struct-pointer-shares
  template: "{% type P struct { X int } %}{% a := &P{X: 1} %}{% b := a %}{% b.X = 2 %}{{ a.X }}"
  want: "2"
  basis: scriggo-run
- name: struct-argument-copies
  template: "{% type P struct { X int } %}{% f := func(p P) int { p.X = 9; return p.X } %}{% a := P{1} %}{{ f(a) }}{{ a.X }}"
  want: "91"
  basis: scriggo-run
- name: struct-in-map-not-addressable
  template: "{% type P struct { X int } %}{% m := map[string]P{\"k\": {1}} %}{% m[\"k\"].X = 2 %}"
  error: compile
  mentions: ["cannot assign to m[\"k\"].X: the struct is a copy, from a map"]
  at: "m[\"k\"].X = 2 %}"
  basis: scriggo-run
- name: struct-equality-and-map-key
  template: "{% type K struct { Ns, Name string } %}{% seen := map[K]bool{{\"a\", \"b\"}: true} %}{{ K{\"a\", \"b\"} == K{\"a\", \"b\"} }} {{ seen[K{\"a\", \"b\"}] }} {{ len(seen) }}"
  want: "true true 1"
  basis: scriggo-run
- name: anonymous-struct-slice
  template: "{% for _, r := range []struct { name string; w int }{{\"a\", 1}, {\"b\", 2}} %}{{ r.name }}{{ r.w }}{% end %}"
  want: "a1b2"
  basis: scriggo-run
- name: struct-unknown-field
  template: "{% type P struct { X int } %}{% p := P{} %}{{ p.Why }}"
  error: compile
  at: "Why }}"
  mentions: ["Why"]
  basis: scriggo-run
- name: pointer-to-variable
  template: "{% n := 1 %}{% p := &n %}{% *p = 5 %}{% q := new(int) %}{{ n }}{{ *q }}"
  want: "50"
  basis: scriggo-run
- name: string-index-is-a-byte
  template: "{% s := \"héy\" %}{{ len(s) }} {{ s[0] }} {{ s[1] }} {{ s[3:] }}"
  want: "4 104 195 y"
  basis: scriggo-run
- name: string-range-gives-runes
  template: "{% for i, r := range \"héy\" %}{{ i }}:{{ r }}:{{ string(r) }} {% end %}."
  want: "0:104:h 1:233:é 3:121:y ."
  basis: scriggo-run
- name: string-to-runes-and-bytes
  template: "{% s := \"añb\" %}{% r := []rune(s) %}{{ len(r) }} {{ len([]byte(s)) }} {{ string(r[1:]) }}"
  want: "3 4 ñb"
  basis: scriggo-run
- name: int-to-string-is-a-rune
  template: "{% n := 65 %}{{ string(n) }}"
  want: "A"
  basis: scriggo-run
- name: string-is-immutable
  template: "{% s := \"abc\" %}{% s[0] = 'x' %}"
  error: compile
  mentions: ["cannot assign to s[0]: strings cannot be changed"]
  at: "s[0] = 'x' %}"
  basis: scriggo-run
- name: narrowing-conversion-wraps
  template: "{% n := 300 %}{{ uint8(n) }} {{ int8(n - 100) }}"
  want: "44 -56"
  basis: scriggo-run
- name: string-to-int-conversion-rejected
  template: "{% s := \"1\" %}{{ int(s) }}"
  error: compile
  mentions: ["cannot convert s (string) to int"]
  at: "int(s) }}"
  basis: scriggo-run
- name: alias-is-the-same-type
  template: "{% type Obj = map[string]any %}{% var v any = map[string]any{\"k\": 1} %}{{ len(v.(Obj)) }}"
  want: "1"
  basis: scriggo-run
- name: constant-overflows-type
  template: "{% var b uint8 = 256 %}"
  error: compile
  mentions: ["the constant 256 overflows uint8"]
  at: "256 %}"
  basis: scriggo-run
- name: constant-adapts-to-operand
  template: "{% f := 0.5 %}{% n := 4 %}{{ 3 * f }} {{ n * 2.0 }}"
  want: "1.5 8"
  basis: scriggo-run
- name: assertion-comma-ok
  template: "{% var v any = \"s\" %}{% n, a := v.(int) %}{% s, b := v.(string) %}{{ n }} {{ a }} {{ s }} {{ b }}"
  want: "0 false s true"
  basis: scriggo-run
- name: assertion-is-exact
  template: "{% var v any = []string{\"a\"} %}{% _, a := v.([]any) %}{% var w any = int64(1) %}{% _, b := w.(int) %}{{ a }} {{ b }}"
  want: "false false"
  basis: scriggo-run
- name: assertion-failure
  template: "{% var v any = 1 %}{{ v.(string) }}"
  error: render
  mentions: ["the assertion failed: the value is int, not string"]
  at: "v.(string) }}"
  basis: scriggo-run
- name: assertion-on-nil
  template: "{% var v any %}{{ v.(string) }}"
  error: render
  mentions: ["the assertion failed: the value is nil, not string"]
  at: "v.(string) }}"
  basis: scriggo-run
- name: typed-nil-in-any-is-not-nil
  template: "{% var m map[string]any %}{% var v any = m %}{% var w any %}{{ v == nil }} {{ w == nil }}"
  want: "false true"
  basis: scriggo-run
- name: any-equals-any
  template: "{% vs := []any{1, 1, \"1\"} %}{{ vs[0] == vs[1] }} {{ vs[0] == vs[2] }}"
  want: "true false"
  basis: scriggo-run
