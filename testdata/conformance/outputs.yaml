# Auxiliary outputs, paths, post-processors and configuration rules.
# spec.haproxyConfig.postProcessing, where given, sits beside the template of the case.

- name: out-map-from-resources
  template: 'x'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
    maps:
      host.map: {template: '{% for _, i := range resources.ingresses.List() %}{{ dig(i, "metadata", "name") }}.example.com be_{{ dig(i, "metadata", "namespace") }}{{ "\n" }}{% end %}'}
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: web, namespace: shop}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: api, namespace: shop}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: blog, namespace: content}
  files:
    maps/host.map: "blog.example.com be_content\napi.example.com be_shop\nweb.example.com be_shop\n"
  basis: documented

- name: out-final-newline
  template: 'x'
  spec:
    maps:
      bare.map: {template: a b}
      ended.map:
        template: "a b\n"
      empty.map: {template: '{{ "" }}'}
  files:
    maps/bare.map: "a b\n"
    maps/ended.map: "a b\n"
    maps/empty.map: "\n"
  basis: documented

- name: out-general-file-and-certificate
  template: 'x'
  spec:
    dataplane: {sslCertsDir: /etc/haproxy/ssl}
    files:
      503.http: {template: HTTP/1.0 503 <b>&</b>, reloadOnPush: false}
    sslCertificates:
      site.pem: {template: '{{ "Q0VSVA==" | b64decode() }}'}
  files:
    general/503.http: "HTTP/1.0 503 <b>&</b>\n"
    ssl/site.pem: "CERT\n"
  basis: documented

- name: out-paths-by-kind
  template: '{{ pathResolver.GetBaseDir() }},{{ pathResolver.GetPath("a.b.map", "map") }},{{ pathResolver.GetPath("504.http", "file") }},{{ pathResolver.GetPath("api.example.com.pem", "cert") }},{{ pathResolver.GetPath("list.txt", "crt-list") }},{{ pathResolver.GetPath("", "cert") }}'
  spec:
    dataplane: {sslCertsDir: /etc/haproxy/ssl}
  want: '/etc/haproxy,maps/a.b.map,general/504.http,ssl/api_example_com.pem,general/list.txt,ssl'
  basis: documented

- name: out-paths-follow-dataplane
  template: '{{ pathResolver.GetBaseDir() }},{{ pathResolver.GetPath("h.map", "map") }},{{ pathResolver.GetPath("e.http", "file") }}'
  spec:
    dataplane: {mapsDir: /srv/lb/tables, generalStorageDir: /srv/lb/static}
  want: '/srv/lb,tables/h.map,static/e.http'
  basis: documented

- name: out-path-of-unknown-kind
  template: '{% var _, err = pathResolver.GetPath("x", "lua") %}{{ err != nil }}'
  want: 'true'
  basis: documented

- name: out-registered-file-is-exact
  template: '{% var p, _ = fileRegistry.Register("cert", "shop.example.com.pem", "PEM") %}{% var q, _ = fileRegistry.Register("map", "extra.map", "k v") %}{{ p }},{{ q }}'
  spec:
    dataplane: {sslCertsDir: /etc/haproxy/ssl}
  contains: ['ssl/shop_example_com.pem,maps/extra.map']
  files:
    ssl/shop_example_com.pem: 'PEM'
    maps/extra.map: 'k v'
  basis: documented

- name: out-register-twice
  template: '{% var _, a = fileRegistry.Register("file", "f.txt", "one") %}{% var _, b = fileRegistry.Register("file", "f.txt", "one") %}{% var _, c = fileRegistry.Register("file", "f.txt", "two") %}{{ a == nil }},{{ b == nil }},{{ c == nil }}'
  contains: ['true,true,false']
  files:
    general/f.txt: 'one'
  basis: documented

- name: out-main-renders-before-maps
  template: '{% var v, _ = shared.ComputeIfAbsent("origin", func() any { return "main" }) %}{{ v }}'
  spec:
    maps:
      host.map: {template: 'origin {{ shared.Get("origin") }}'}
  files:
    maps/host.map: "origin main\n"
  basis: documented

- name: out-unreferenced-map-can-fail-render
  template: 'x'
  spec:
    maps:
      host.map: {template: '{{ fail("broken map") }}'}
  error: render
  at: "fail(\"broken map\") }}"
  mentions: [broken map]
  basis: documented

- name: out-unreferenced-map-is-compiled
  template: 'x'
  spec:
    maps:
      host.map: {template: '{{ missingName }}'}
  error: compile
  at: "missingName }}"
  mentions: [missingName]
  basis: documented

- name: out-unreached-snippet-is-not-compiled
  template: 'ok'
  snippets:
    unused: '{{ missingName }}'
  want: 'ok'
  basis: documented

- name: out-regex-replace-per-line
  template: 'x'
  spec:
    maps:
      host.map:
        template: "a\n      b\n c"
        postProcessing:
        - type: regex_replace
          params: {pattern: '^[ ]+', replace: '  '}
        - type: regex_replace
          params: {pattern: $, replace: ;}
  files:
    maps/host.map: "a;\n  b;\n  c;\n"
  basis: documented

- name: out-regex-replace-groups
  template: 'x'
  spec:
    maps:
      host.map:
        template: web:80 api:81
        postProcessing:
        - type: regex_replace
          params: {pattern: '([a-z]+):([0-9]+)', replace: '${2}=${1}'}
  files:
    maps/host.map: "80=web 81=api\n"
  basis: documented

- name: out-post-processors-run-in-order
  template: 'X-Region __REGION__'
  spec:
    haproxyConfig:
      postProcessing:
      - type: template
        params: {source: '{{ replace(input, "__REGION__", "eu-west-1") }}'}
      - type: regex_replace
        params: {pattern: -west, replace: ''}
      - type: regex_replace
        params: {pattern: Region, replace: Zone}
  want: 'X-Zone eu-1'
  basis: documented

- name: out-post-processor-is-per-root
  template: 'old'
  spec:
    maps:
      host.map:
        template: old
        postProcessing:
        - type: regex_replace
          params: {pattern: old, replace: new}
  contains: [old]
  notContains: [new]
  files:
    maps/host.map: "new\n"
  basis: documented

- name: out-unknown-post-processor
  template: 'x'
  spec:
    maps:
      host.map:
        template: a
        postProcessing:
        - type: uppercase
          params: {mode: all}
  error: config
  at: "\"uppercase"
  mentions: [uppercase]
  basis: documented

- name: out-k8s-resource-needs-a-kind
  template: 'x'
  spec:
    k8sResources:
      edge:
        template: "apiVersion: v1\nmetadata: {name: edge}\n"
  error: render
  at: "\"edge\": {"
  mentions: [kind]
  basis: documented

- name: out-extra-context-access
  template: '{{ extraContext.region }},{{ extraContext["region"] }},{% var _, isFloat = extraContext["port"].(float64) %}{{ isFloat }},{{ extraContext["gone"] == nil }}'
  extraContext: {region: eu, port: 8080}
  want: 'eu,eu,true,true'
  basis: documented

- name: out-extra-context-keys-are-not-variables
  template: '{{ region }}'
  extraContext: {region: eu}
  error: compile
  at: "region }}"
  mentions: [region]
  basis: documented

- name: out-cluster-only-fields-are-ignored
  template: 'ok'
  spec:
    credentialsSecretRef: {name: creds}
    podSelector:
      matchLabels: {app: lb}
    logging: {level: debug}
    controller:
      leaderElection: {enabled: false}
    dataplane: {port: 5556, minDeploymentInterval: 5s}
  want: 'ok'
  basis: documented

- name: out-requires-must-name-a-watch
  template: 'x'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
    templateSnippets:
      part:
        requires: [tcproutes]
        template: p
  error: config
  at: "\"tcproutes"
  mentions: [tcproutes]
  basis: documented

- name: out-missing-library
  template: 'x'
  spec:
    libraryRefs:
    - {name: base-lib, revision: r1}
  error: config
  at: "\"base-lib"
  mentions: [base-lib]
  basis: documented
