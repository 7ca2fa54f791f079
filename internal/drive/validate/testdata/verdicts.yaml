# A test whose description starts with "fails: " must fail, with the rest of it in one of its errors. Others must pass.
watchedResources:
  services:
    apiVersion: v1
    resources: services
    indexBy: [metadata.namespace, metadata.name]
    labelSelector: app=never
    ignoreFields: [spec.note]
    namespaces: [shop]
templatingSettings:
  extraContext: {region: eu, limits: {rate: 10, burst: 20}}
haproxyConfig:
  template: |
    defaults base
      timeout connect 1s
      timeout client 1s
      timeout server 1s
    defaults web from base
      mode http
    backend app from web
    # still app
      balance {{ extraContext.balance | fallback("roundrobin") }}
    backend other
    {% for _, s := range resources.services.List() %}
      # service {{ dig(s, "metadata", "name") }} {{ dig(s, "kind") }} {{ dig(s, "spec", "note") }}
    {% end %}
      # limits {{ toJSON(extraContext.limits) }} pods {{ len(controller.haproxy_pods.List()) }}
    {% switch tostring(extraContext.do) %}
    {% case "fail" %}{{ fail("no way") }}
    {% case "misuse" %}{{ len(resources.services.Fetch("a", "b", "c")) }}
    {% case "stray" %}{{ len(resources.services.Fetch("blog")) }}
    {% case "random" %}# {{ randBytes(8) }}
    {% case "clock" %}# {{ now().UnixNano() }}
    {% case "fetch" %}# {{ http.Fetch("https://a.example") }} {{ http.Fetch("https://b.example") }}
    {% case "current" %}# {{ currentConfig.ServerIndex["app"]["one"].Port }} {{ currentFiles["a.map"] }}
    {% case "report" %}
      {% var s = resources.services.GetSingle("shop", "cart") %}
      {% statusPatch(s, map[string]any{"deployed": map[string]any{"ready": true}}) %}
      {% recordEvent(s, "Odd", "looks odd") %}
    {% case "mode" %}# {{ renderMode }} {{ toJSON(admissionSubject) }}
    {% case "fused" %}# markeruse_backend app
    {% case "orphan" %}backend lost from nowhere
    {% case "heading" %}# about the next
    backend next
    {% case "timed event" %}{% recordEvent(resources.services.GetSingle("shop", "cart"), "Odd", tostring(now().UnixNano())) %}
    {% case "keys" %}
      {% var key = currentSensitiveFiles["key"] %}
      {% if key == "" %}{% key = hex(cycleRandomBytes(8)) %}{% end %}
      {% _, _ = fileRegistry.Register("sensitive-file", "key", key) %}
      {% _ = planRegistry.SensitiveMap("host.map") %}
      # visible {{ len(currentFiles["key"] + currentFiles["sensitive-file/key"]) }}
    {% case "group" %}
      {% var groups any = group_by(toSlice(resources.services.List()), "kind") %}
      {% var wide map[string]any = groups %}
      {% wide["more"] = 1 %}
      # groups {{ len(wide) }} {{ len(keys(groups)) }}
    {% end %}
maps: {host.map: {template: a b}}
files: {page.http: {template: page}}
sslCertificates: {a.example.pem: {template: pem}}
k8sResources: {edge: {template: "{apiVersion: v1, kind: ConfigMap, metadata: {name: edge}}"}}

validationTests:
  _global:
    fixtures:
      services: [{metadata: {namespace: shop, name: cart, uid: "1"}, spec: {note: global}}]
    httpResources: [{url: https://a.example, content: global-a}, {url: https://b.example, content: global-b}]
    extraContext: {limits: {rate: 11}}
    assertions: [{type: contains, pattern: never run}]

  text assertions:
    assertions:
    - {type: contains, pattern: "(?m)^backend app"}
    - {type: not_contains, pattern: "^backend app"}
    - {type: match_count, pattern: timeout, expected: "3"}
    - {type: match_order, patterns: [defaults, defaults base, backend]}
    - {type: equals, target: map:host.map, expected: "a b\n"}
    - {type: deterministic}
    - {type: haproxy_valid}
  targets:
    extraContext: {do: report}
    assertions:
    - {type: contains, target: whatever:else, pattern: backend other}
    - {type: equals, target: file:page.http, expected: "page\n"}
    - {type: equals, target: cert:a.example.pem, expected: "pem\n"}
    - {type: contains, target: k8s:edge, pattern: ConfigMap}
    - {type: equals, target: "status:shop/cart:deployed", expected: '{"ready":true}'}
    - {type: equals, target: events, expected: "Warning Odd v1 Service shop/cart: looks odd\n"}
    - {type: equals, target: rendering_error}
    - {type: contains, target: backend:app, pattern: '(?s)^defaults web.*defaults base.*backend app.*roundrobin\n$'}
  jsonpath:
    extraContext: {million: 1000000}
    assertions:
    - {type: jsonpath, jsonpath: "{.million}", expected: "1000000"}
    - {type: jsonpath, jsonpath: "{.region}", expected: eu}
    - {type: jsonpath, jsonpath: "{.extraContext.limits.rate}", expected: "11"}
    - {type: jsonpath, jsonpath: "{.capabilities.supports_http2}"}
  fixtures skip selectors and trimming, and replace global ones:
    fixtures:
      services: [{metadata: {namespace: shop, name: cart}, spec: {note: own}}, {metadata: {namespace: blog, name: feed}}]
      haproxy-pods: [{metadata: {namespace: a, name: b}}]
    assertions: [{type: contains, pattern: '(?s)feed Service.*cart Service own\n.* pods 1'}, {type: not_contains, pattern: global}]
  scopes:
    useDeploymentWatchScopes: true
    extraContext: {do: stray}
    assertions: [{type: contains, target: rendering_error, pattern: namespaces}]
  contexts merge deeply:
    extraContext: {limits: {size: 1}}
    assertions: [{type: contains, pattern: '{"burst":20,"rate":11,"size":1}'}]
  a context replaces:
    extraContext: {limits: {__replace__: true, size: 1}}
    assertions: [{type: contains, pattern: 'limits {"size":1}'}]
  mocks:
    extraContext: {do: fetch}
    httpResources: [{url: https://b.example, content: own}]
    assertions: [{type: contains, pattern: global-a own}]
  current servers:
    extraContext: {do: current}
    currentServers: {app: {one: {address: 10.0.0.1, port: 81}}}
    currentFiles: {a.map: old}
    assertions: [{type: contains, pattern: 81 old}]
  current config:
    extraContext: {do: current}
    currentConfig: "backend app\n  server one 10.0.0.1:82 check\n"
    assertions: [{type: contains, pattern: "# 82"}]
  an admission:
    extraContext: {do: mode, renderMode: admission, admissionSubject: {store: services, namespace: shop, name: cart}}
    assertions: [{type: contains, pattern: '# admission {"name":"cart","namespace":"shop","store":"services","stores":{"services":true}}'}]
  absent targets:
    assertions: [{type: not_exists, target: map:other.map}, {type: not_exists, target: sensitive-map:host.map}]
  a backend ends before the next one's comment:
    extraContext: {do: heading}
    assertions: [{type: not_contains, target: backend:other, pattern: about}, {type: contains, target: backend:app, pattern: roundrobin}]
  sensitive outputs:
    extraContext: {do: keys}
    currentFiles: {sensitive-file/key: kept}
    assertions:
    - {type: contains, target: secret:key, pattern: ^kept}
    - {type: contains, pattern: visible 0}
    - {type: contains, target: sensitive-map:host.map, pattern: a b}
    - {type: contains, target: map:maps/host.map, pattern: a b}
  a second render sees the first one's files:
    extraContext: {do: keys}
    assertions: [{type: deterministic}]
  an expected error:
    extraContext: {do: fail}
    assertions: [{type: contains, target: rendering_error, pattern: no way}, {type: not_contains, pattern: backend}]
  untyped groups fit a map of any:
    extraContext: {do: group}
    assertions: [{type: contains, pattern: groups 2 1}]
  an unreadable version is no bound:
    minHAProxyVersion: new
    assertions: [{type: deterministic}]

  anchored: {description: "fails: matches with (?m)", assertions: [{type: contains, pattern: ^backend}]}
  present: {description: "fails: at line 6: mode http", assertions: [{type: not_contains, pattern: mode}]}
  count: {description: "fails: found 3", assertions: [{type: match_count, pattern: timeout, expected: "2"}]}
  no count: {description: "fails: whole number", assertions: [{type: match_count, pattern: a}]}
  order: {description: "fails: first matches at line 1", assertions: [{type: match_order, patterns: [backend, defaults]}]}
  no order: {description: "fails: needs a list", assertions: [{type: match_order}]}
  newline: {description: "fails: ends in a newline", assertions: [{type: equals, target: map:host.map, expected: a b}]}
  pattern: {description: "fails: invalid pattern", assertions: [{type: not_contains, pattern: (}]}
  type: {description: 'fails: did you mean "contains"', assertions: [{type: contain}]}
  target: {description: 'fails: did you mean "host.map"', assertions: [{type: not_contains, target: map:hosts.map, pattern: x}]}
  stores: {description: "fails: has no result", assertions: [{type: jsonpath, jsonpath: "{.resources}"}]}
  value: {description: 'fails: got "eu"', assertions: [{type: jsonpath, jsonpath: "{.region}", expected: us}]}
  random: {description: "fails: a second render gives another", extraContext: {do: random}, assertions: [{type: deterministic}]}
  clock: {description: "fails: a second render gives another", extraContext: {do: clock}, assertions: [{type: deterministic}]}
  invalid: {description: "fails: balance evenly", extraContext: {balance: evenly}, assertions: [{type: haproxy_valid}]}
  unexpected: {description: "fails: no way", extraContext: {do: fail}, assertions: [{type: not_contains, pattern: a}]}
  misuse: {description: "fails: not 3", extraContext: {do: misuse}, assertions: [{type: contains, target: rendering_error, pattern: .}]}
  unknown key: {description: "fails: no watch has that key", fixtures: {service: []}, assertions: [{type: deterministic}]}
  unindexed: {description: "fails: metadata.namespace", fixtures: {services: [{metadata: {name: a}}]}, assertions: [{type: deterministic}]}
  both: {description: "fails: sets both", currentConfig: a, currentServers: {}, assertions: [{type: deterministic}]}
  exists: {description: "fails: the render produced map:host.map", assertions: [{type: not_exists, target: map:host.map}]}
  not sensitive: {description: "fails: the map host.map is not sensitive", assertions: [{type: contains, target: sensitive-map:host.map, pattern: a}]}
  orphan: {description: "fails: inherits from a defaults", extraContext: {do: orphan}, assertions: [{type: contains, target: backend:lost, pattern: a}]}
  unasked clock: {description: "fails: a second render gives another", extraContext: {do: clock}, assertions: [{type: contains, pattern: a}]}
  timed event: {description: "fails: another list of events", extraContext: {do: timed event}, assertions: [{type: deterministic}]}
  fused: {description: "fails: use_backend is part of a comment", extraContext: {do: fused}, assertions: [{type: contains, pattern: a}]}
