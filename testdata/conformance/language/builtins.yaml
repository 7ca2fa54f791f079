# Scriggo's standard functions.
- name: sprintf-verbs
  template: "{{ sprintf(\"%03d|%-4s|%q|%x|%.2f|%t\", 7, \"ab\", \"c\", 255, 1.005, true) }}"
  want: "007|ab  |\"c\"|ff|1.00|true"
  basis: scriggo-run
- name: sprintf-composites
  template: "{{ sprintf(\"%v %v %v\", []any{1, \"a\", nil}, map[string]int{\"b\": 2, \"a\": 1}, 1e21) }}"
  want: "[1 a <nil>] map[a:1 b:2] 1e+21"
  basis: scriggo-run
- name: split-family
  template: "{{ join(split(\"a,,b\", \",\"), \"|\") }} {{ join(splitN(\"a:b:c\", \":\", 2), \"|\") }} {{ join(splitAfter(\"a,b\", \",\"), \"|\") }} {{ len(split(\"\", \",\")) }}"
  want: "a||b a|b:c a,|b 1"
  basis: scriggo-run
- name: trim-family
  template: "{{ trim(\"--a-\", \"-\") }} {{ trimLeft(\"xxa\", \"x\") }} {{ trimRight(\"a/ /\", \"/ \") }} {{ trimPrefix(\"aab\", \"a\") }} {{ trimSuffix(\"a.map\", \".map\") }}"
  want: "a a a ab a"
  basis: scriggo-run
- name: prefix-and-suffix
  template: "{{ hasPrefix(\"/api/v1\", \"/api\") }} {{ hasSuffix(\"a\", \"ab\") }} {{ replaceAll(\"a.b.c\", \".\", \"_\") }}"
  want: "true false a_b_c"
  basis: scriggo-run
- name: capitalize-family
  template: "{{ capitalize(\" hello world\") }}|{{ capitalizeAll(\"one-two three_four\") }}"
  want: " Hello world|One-Two Three_four"
  basis: scriggo-run
- name: to-kebab
  template: "{{ toKebab(\"maxConnRate\") }} {{ toKebab(\"HTTPRoute name\") }} {{ toKebab(\"a__b!\") }}"
  want: "max-conn-rate http-route-name a-b"
  basis: scriggo-run
- name: abbreviate
  template: "{{ abbreviate(\"alpha beta gamma delta\", 14) }}|{{ abbreviate(\"short\", 14) }}"
  want: "alpha beta...|short"
  basis: scriggo-run
- name: digests
  template: "{{ md5(\"lab\") }} {{ sha1(\"lab\") }}"
  want: "f9664ea1803311b35f81d07d8c9e072d 3953f9ddf975ab5097ee468d99555c5b441169bf"
  basis: scriggo-run
- name: base64-and-hex
  template: "{{ base64(\"user:pw\") }} {{ hex(\"Az\") }}"
  want: "dXNlcjpwdw== 417a"
  basis: scriggo-run
- name: query-and-html-escape
  template: "{{ queryEscape(\"a b/ü~-_.\") }} {{ htmlEscape(\"<a b=\\\"c\\\">&'\") }}"
  want: "a%20b%2f%c3%bc%7e-_. &lt;a b=&#34;c&#34;&gt;&amp;&#39;"
  basis: scriggo-run
- name: integer-math
  template: "{{ abs(-4) }} {{ min(2, 7) }} {{ max(2, 7) }} {{ pow(2, 0.5 * 20) }}"
  want: "4 2 7 1024"
  basis: scriggo-run
- name: format-numbers
  template: "{{ formatInt(255, 16) }} {{ formatFloat(2.345, \"f\", 1) }} {{ formatFloat(1500, \"e\", -1) }}"
  want: "ff 2.3 1.5e+03"
  basis: scriggo-run
- name: parse-numbers
  template: "{% n, _ := parseInt(\"-ff\", 16) %}{% f, _ := parseFloat(\"2.5\") %}{% _, err := parseFloat(\"NaN\") %}{{ n }} {{ f }} {{ err != nil }}"
  want: "-255 2.5 true"
  basis: scriggo-run
- name: marshal-json
  template: "{{ marshalJSON(map[string]any{\"b\": []int{1, 2}, \"a\": \"<x>\", \"c\": nil}) }}"
  want: "{\"a\":\"\\u003cx\\u003e\",\"b\":[1,2],\"c\":null}"
  basis: scriggo-run
- name: unmarshal-json
  template: "{% var m map[string]any %}{% err := unmarshalJSON(`{\"n\": 2, \"s\": \"x\"}`, &m) %}{{ err == nil }} {{ m[\"n\"].(float64) / 4 }} {{ m[\"s\"] }}"
  want: "true 0.5 x"
  basis: scriggo-run
- name: regexp-methods
  template: "{% re := regexp(`(\\w+)=(\\d+)`) %}{{ re.Match(\"a=1\") }} {{ re.Find(\"x a=1 b=2\") }} {{ re.FindSubmatch(\"k=42\")[2] }} {{ re.ReplaceAll(\"a=1 b=2\", \"$2:$1\") }}"
  want: "true a=1 42 1:a 2:b"
  basis: scriggo-run
- name: regexp-find-all-and-split
  template: "{{ join(regexp(`\\d+`).FindAll(\"a1 b22 c333\", 2), \",\") }} {{ join(regexp(`\\s*,\\s*`).Split(\"a , b,c\", -1), \"|\") }}"
  want: "1,22 a|b|c"
  basis: scriggo-run
- name: time-formatting
  template: "{% t, _ := date(2024, 2, 28, 23, 0, 0, 0, \"UTC\") %}{% d, _ := parseDuration(\"2h\") %}{{ t.Add(d).Format(\"2006-01-02 15:04\") }} {{ unixTime(86400, 0).UTC().Day() }}"
  want: "2024-02-29 01:00 2"
  basis: scriggo-run
