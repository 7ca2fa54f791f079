# Context variables and HAPTIC functions.

- name: fn-dig-paths
  template: '{{ dig(extraContext, "a", "b") }},{{ dig(extraContext, "a", "z", "q") == nil }},{{ dig(extraContext, "a", "b", "c") == nil }},{{ dig(extraContext, "list", "0") == nil }},{{ dig(extraContext, "x.y") }},{{ dig(nil, "a") == nil }}'
  extraContext:
    a: {b: v}
    list: [e]
    x.y: dotted
  want: 'v,true,true,true,dotted,true'
  basis: documented

- name: fn-fallback-only-replaces-nil
  template: '[{{ fallback(dig(extraContext, "gone"), "d") }}][{{ fallback(dig(extraContext, "empty"), "d") }}][{{ coalesce(0, 5) }}][{{ fallback(false, true) }}]'
  extraContext: {empty: ''}
  want: '[d][][0][false]'
  basis: documented

- name: fn-dig-string
  template: '{{ extraContext | dig_string("none", "limits", "conn") }},{{ extraContext | dig_string("none", "limits", "rate") }}'
  extraContext:
    limits: {conn: 2000}
  want: '2000,none'
  basis: documented

- name: fn-is-nil
  template: '{% var m map[string]any %}{{ isNil(m) }},{{ isNil("") }},{{ isNil([]any{}) }},{{ isNil(currentConfig) }}'
  want: 'true,false,false,true'
  basis: documented

- name: fn-tostring-scalars
  template: '[{{ tostring(nil) }}]{{ tostring(true) }},{{ tostring(42) }},{{ tostring(1.5) }},{{ tostring(extraContext["big"]) }}'
  extraContext: {big: 10000000}
  want: '[]true,42,1.5,10000000'
  basis: documented

- name: fn-tostring-rejects-composites
  template: '{{ tostring(extraContext["m"]) }}'
  extraContext:
    m: {a: b}
  error: render
  at: "tostring(extraContext[\"m"
  mentions: [tostring]
  basis: documented

- name: fn-toint
  template: '{{ toint("42") }},{{ toint("-7") }},{{ toint(3.9) }},{{ toint("1.5") }},{{ toint("10s") }},{{ toint(nil) }},{{ toint(true) }}'
  want: '42,-7,3,0,0,0,0'
  basis: documented

- name: fn-tofloat-and-ceil
  template: '{% var f, err = tofloat("2.25") %}{% var _, bad = tofloat("abc") %}{{ tostring(ceil(f)) }},{{ err == nil }},{{ bad != nil }}'
  want: '3,true,true'
  basis: documented

- name: fn-to-slice
  template: '{{ len(toSlice(nil)) }},{{ len(toSlice("abc")) }},{{ len(toSlice([]string{"a", "b"})) }},{{ len(toSlice(extraContext)) }}'
  extraContext: {k: v}
  want: '0,0,2,0'
  basis: documented

- name: fn-to-string-slice
  template: '{{ join(toStringSlice([]any{"a", 1, true}), "+") }},{{ len(toStringSlice(nil)) }}'
  want: 'a+1+true,0'
  basis: documented

- name: fn-to-json
  template: '{{ toJSON(extraContext["v"]) }},{{ toJSON(nil) }},{{ toJSON("a<b") }}'
  extraContext:
    v:
      b: null
      a: [1, x, true]
  want: '{"a":[1,"x",true],"b":null},null,"a\u003cb"'
  basis: documented

- name: fn-base64
  template: '{{ "aGFwdGlj" | b64decode() }},{{ b64encode("ab") }},{% var _, err = b64decode("***") %}{{ err != nil }}'
  want: 'haptic,YWI=,true'
  basis: documented

- name: fn-parse-yaml
  template: '{% var v, err = parse_yaml("a: {b: text}") %}{% var _, dup = parse_yaml("a: 1\na: 2") %}{{ dig(v, "a", "b") }},{{ err == nil }},{{ dup != nil }}'
  want: 'text,true,true'
  basis: documented

- name: fn-trimming
  template: '[{{ strip("  a b \n") }}][{{ strings_trim("\tx ") }}][{{ trim("--x-", "-") }}][{{ strip(nil) }}]'
  want: '[a b][x][x][]'
  basis: documented

- name: fn-lenient-string-functions
  template: '{{ strings_contains(8080, "80") }},{{ strings_lower(extraContext["s"]) }},{{ join(strings_split("a,b,,c", ","), "|") }},{{ join(strings_splitn("u:p:w", ":", 2), "|") }}'
  extraContext: {s: MiXed}
  want: 'true,mixed,a|b||c,u|p:w'
  basis: documented

- name: fn-replace-all-occurrences
  template: '{{ replace("a.b.c", ".", "_") }},{{ strings_replace("aaa", "a", "b") }}'
  want: 'a_b_c,bbb'
  basis: documented

- name: fn-join-and-join-key
  template: '{{ join([]any{"a", 1, true}, "-") }},[{{ join([]int{1, 2}, "-") }}],{{ join_key("_", "ns", nil, 80) }}'
  want: 'a-1-true,[],ns__80'
  basis: documented

- name: fn-title-isdigit-basename
  template: '{{ title("hello WORLD") }},{{ isdigit("080") }},{{ isdigit("") }},{{ isdigit("-1") }},{{ basename("ssl/site.pem") }}'
  want: 'Hello World,true,false,false,site.pem'
  basis: documented

- name: fn-regex-functions
  template: '{{ sanitize_regex("a.b*c-d/e") }},{{ regex_search("ssl-passthrough", "pass") }},{{ regex_search("abc", "^b") }}'
  want: 'a\.b\*c-d/e,true,false'
  basis: documented

- name: fn-regex-search-invalid-pattern
  template: '{{ regex_search("abc", "a(?=b)") }}'
  error: render
  at: "regex_search(\"abc\""
  mentions: [regex_search]
  basis: documented

- name: fn-indent-skips-first-and-blank
  template: '{{ "a\nb\n\nc" | indent(2) }}'
  want: "a\n  b\n\n  c"
  basis: documented

- name: fn-make-guid
  template: '{{ make_guid("srv", "web", 3) }},{{ make_guid("be", extraContext["long"]) }}'
  extraContext: {long: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx}
  want: 'srv:web:3,be:xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx.af337b97'
  basis: documented

- name: fn-semver-gte
  template: '{{ semver_gte("3.10", "3.9") }},{{ semver_gte("v3.2.0", "3.2.9") }},{{ semver_gte("3.1", "3.2") }},{{ semver_gte("", "3.0") }},{{ semver_gte("4", "3.0") }}'
  want: 'true,true,false,false,false'
  basis: documented

- name: fn-debug-comment
  template: '{{ debug(extraContext, "ctx") }}'
  extraContext: {port: 80}
  want: "# DEBUG ctx:\n# {\n#   \"port\": 80\n# }"
  basis: documented

- name: fn-on-own-lines
  template: 'head{{ on_own_lines(render_glob "x-*") }}'
  snippets:
    x-2: 'two'
    x-1: 'one'
  want: "head\none\ntwo"
  basis: documented

- name: fn-keys-and-merge
  template: '{% var m = merge(extraContext["a"].(map[string]any), extraContext["b"].(map[string]any)) %}{{ join(keys(m), ",") }}:{{ toJSON(m["nest"]) }}:{{ len(keys(nil)) }}'
  extraContext:
    a:
      a: 1
      nest: {p: 1}
    b:
      Z: 1
      nest: {q: 2}
  want: 'Z,a,nest:{"q":2}:0'
  basis: documented

- name: fn-namespace-and-seq
  template: '{% var acc = namespace(map[string]any{"sum": 0}) %}{% for _, i := range seq(4) %}{% acc["sum"] = acc["sum"].(int) + i %}{% end %}{{ acc["sum"] }},{{ len(seq(-1)) }}'
  want: '6,0'
  basis: documented

- name: fn-sort-strings-and-ints
  template: '{{ join(sort_strings([]any{"b", 10, 2, "B"}), ",") }};{{ toJSON(sort_ints([]any{"10", 2, "x"})) }}'
  want: '10,2,B,b;[0,2,10]'
  basis: documented

- name: fn-glob-match-snippet-names
  template: '{{ join(templateSnippets, ",") }};{{ join(templateSnippets | glob_match("be-*"), ",") }}'
  snippets:
    fe-1: 'f'
    be-9: 'b'
    be-10: 'a'
  want: 'be-10,be-9,fe-1;be-10,be-9'
  basis: documented

- name: fn-selectattr
  template: '{% for _, it := range selectattr(extraContext["items"], "host") %}{{ dig(it, "id") }}{% end %};{% for _, it := range selectattr(extraContext["items"], "port", "eq", "80") %}{{ dig(it, "id") }}{% end %};{% for _, it := range selectattr(extraContext["items"], "kind", "ne", "x") %}{{ dig(it, "id") }}{% end %};{% for _, it := range selectattr(extraContext["items"], "id", "in", []string{"c", "a"}) %}{{ dig(it, "id") }}{% end %}'
  extraContext:
    items:
    - {id: a, kind: x, port: 80, host: ''}
    - {id: b, kind: z, port: 443}
    - {id: c, kind: x, port: 8080, host: h}
  want: 'ac;a;b;ac'
  basis: documented

- name: fn-shard-slice
  template: '{% var xs = []string{"a", "b", "c", "d", "e"} %}{% for _, i := range seq(3) %}{{ join(shard_slice(xs, i, 3), "") }};{% end %}{{ join(shard_slice(xs, 0, 1), "") }}'
  want: 'ab;cd;e;abcde'
  basis: documented

- name: fn-map-extract
  template: '{{ join(map_extract(toSlice(extraContext["items"]), "id"), ",") }}'
  extraContext:
    items:
    - {id: a, kind: x, port: 80, host: ''}
    - {id: b, kind: z, port: 443}
    - {id: c, kind: x, port: 8080, host: h}
  want: 'a,b,c'
  basis: documented

- name: fn-group-by-path
  template: '{% var groups = group_by(toSlice(extraContext["items"]), "kind") %}{% for _, k := range keys(groups) %}{{ k }}={% for _, it := range groups[k] %}{{ dig(it, "id") }}{% end %};{% end %}'
  extraContext:
    items:
    - {id: a, kind: x, port: 80, host: ''}
    - {id: b, kind: z, port: 443}
    - {id: c, kind: x, port: 8080, host: h}
  want: 'x=ac;z=b;'
  basis: documented

- name: fn-map-filter-reject
  template: '{% var ns = []int{1, 2, 3, 4} %}{{ toJSON(ns | filter(n => n % 2 == 0) | map(n => n * 10)) }}{{ toJSON(ns | reject(func(n int) bool { return n > 1 })) }}'
  want: '[20,40][1]'
  basis: documented

- name: fn-unique-and-unique-by
  template: '{% var hs = []string{"B", "a", "b", "a"} %}{{ join(hs | unique(), "") }},{{ join(hs | unique_by(h => toLower(h)), "") }}'
  want: 'Bab,Ba'
  basis: documented

- name: fn-sort-by-several-criteria
  template: '{% var sorted = toSlice(extraContext["items"]) | sort_by([]string{"$.kind", "$.port:desc"}) %}{% for _, it := range sorted %}{{ dig(it, "id") }}{% end %}'
  extraContext:
    items:
    - {id: a, kind: x, port: 80, host: ''}
    - {id: b, kind: z, port: 443}
    - {id: c, kind: x, port: 8080, host: h}
  want: 'cab'
  basis: documented

- name: fn-sort-by-exists-and-length
  template: '{% var sorted = toSlice(extraContext["items"]) | sort_by([]string{"$.host:exists:desc", "$.host | length:desc"}) %}{% for _, it := range sorted %}{{ dig(it, "id") }}{% end %}'
  extraContext:
    items:
    - {id: a, kind: x, port: 80, host: ''}
    - {id: b, kind: z, port: 443}
    - {id: c, kind: x, port: 8080, host: h}
  want: 'cab'
  basis: documented

- name: fn-sort-by-unknown-path-is-stable
  template: "{% var sorted = toSlice(extraContext[\"items\"]) | sort_by([]string{\"$.meta.ns ~ '/' ~ $.meta.name\"}) %}{% for _, it := range sorted %}{{ dig(it, \"id\") }}{% end %}"
  extraContext:
    items:
    - {id: a, kind: x, port: 80, host: ''}
    - {id: b, kind: z, port: 443}
    - {id: c, kind: x, port: 8080, host: h}
  want: 'abc'
  basis: documented

- name: fn-sort-by-comparator
  template: '{% var s, err = sort_by([]string{"ccc", "bb", "aa", "d"}, func(a, b string) int { return len(a) - len(b) }) %}{{ join(s, ",") }},{{ err == nil }}'
  want: 'd,bb,aa,ccc,true'
  basis: documented

- name: fn-cidr-partition
  template: '{% var p, err = cidr_partition([]string{"10.0.0.0/8", "10.0.0.0/10", "192.0.2.1"}) %}{{ join(p["10.0.0.0/8"], ",") }};{{ join(p["192.0.2.1"], ",") }};{{ err == nil }}'
  want: '10.0.0.0/10,10.128.0.0/9,10.64.0.0/10;192.0.2.1/32;true'
  basis: documented

- name: fn-first-seen-across-snippets
  template: '{{ first_seen("be", "web", 80) }},{{ render "again" }},{{ first_seen("be", "web", 81) }}'
  snippets:
    again: '{{ first_seen("be", "web", "80") }}'
  want: 'true,false,true'
  basis: documented

- name: fn-shared-computes-once
  template: '{% var a, first = shared.ComputeIfAbsent("k", func() any { return "one" }) %}{% var b, second = shared.ComputeIfAbsent("k", func() any { return "two" }) %}{{ a }},{{ first }},{{ b }},{{ second }},{{ shared.Get("other") == nil }}'
  want: 'one,true,one,false,true'
  basis: documented

- name: fn-fail-from-snippet
  template: 'before{{ render "check" }}after'
  snippets:
    check: '{{ fail("port 99999 is out of range") }}'
  error: render
  at: "fail(\"port 99999 is out"
  mentions: [port 99999 is out of range]
  basis: documented

- name: fn-jsonpath-get
  template: "{% var o = resources.ingresses.GetSingle(\"default\", \"a\") %}{{ jsonpathGet(o, \"$.spec.rules[0].host\") }},{{ jsonpathGet(o, \"$.metadata.annotations['example.com/balance']\") }},{{ jsonpathGet(o, \"$.spec.rules[5].host\") == nil }},{{ len(resource(\"ingresses\")) }},{{ len(resource(\"nothing\")) }}"
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: a
      namespace: default
      labels: {app: shop}
      annotations: {example.com/balance: leastconn}
    spec:
      ingressClassName: haptic
      tls:
      - hosts: [a.example.com]
        secretName: a-tls
      rules:
      - host: a.example.com
        http:
          paths:
          - path: /api
            pathType: Prefix
            backend:
              service:
                name: api
                port: {number: 8080}
  want: 'a.example.com,leastconn,true,1,0'
  basis: documented

- name: fn-status-functions
  template: '{% var o = resources.widgets.GetSingle("default", "a") %}{% var t = transitionTime(dig(o, "status", "conditions"), "Ready", "True") %}{% var cond = condition("Ready", "True", "Ok", "fine", 2, t) %}{% var phase = map[string]any{"conditions": []any{cond} } %}[{{ statusPatch(o, map[string]any{"deployed": phase}) }}{{ recordEvent(o, "Checked", "looks fine") }}]{{ toJSON(cond) }}'
  spec:
    watchedResources:
      widgets:
        apiVersion: example.com/v1
        resources: widgets
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: a, namespace: default}
    status:
      conditions:
      - {type: Ready, status: 'True', lastTransitionTime: '2024-05-01T10:00:00Z'}
  want: '[]{"lastTransitionTime":"2024-05-01T10:00:00Z","message":"fine","observedGeneration":2,"reason":"Ok","status":"True","type":"Ready"}'
  basis: documented

- name: fn-first-render-context
  template: '{{ renderMode }},{{ len(admissionSubject) }},{{ len(currentFiles) }},{{ len(controller.haproxy_pods.List()) }},{{ runtimeEnvironment.GOMAXPROCS >= 1 }},{{ len(extraContext) }}'
  want: 'reconcile,0,0,0,true,0'
  basis: documented

- name: fn-capabilities
  template: '{% if capabilities.supports_map_storage %}maps{% end %},{% if capabilities.supports_nothing %}odd{% else %}off{% end %}'
  want: 'maps,off'
  basis: documented
