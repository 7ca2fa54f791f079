# Changes over time.
- name: debounce-fires-on-the-leading-edge
  config: |
    watchedResources:
      configmaps:
        apiVersion: v1
        resources: configmaps
        indexBy: [metadata.namespace, metadata.name]
    haproxyConfig:
      template: |
        {% for _, c := range resources.configmaps.List() %}[{{ c.metadata.name }}={{ c.data["v"] }}]{% end %}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: a
      namespace: mall
    data: {v: "0"}
  schemas: bundled
  scenario: |
    steps:
    - at: 1000ms
      patch: {kind: ConfigMap, namespace: mall, name: a, merge: {data: {v: "1"}}}
    - at: 1030ms
      patch: {kind: ConfigMap, namespace: mall, name: a, merge: {data: {v: "2"}}}
    - at: 1060ms
      patch: {kind: ConfigMap, namespace: mall, name: a, merge: {data: {v: "3"}}}
    - at: 1150ms
      patch: {kind: ConfigMap, namespace: mall, name: a, merge: {data: {v: "4"}}}
    - at: 1400ms
      patch: {kind: ConfigMap, namespace: mall, name: a, merge: {data: {v: "5"}}}
  result:
    /renders/0/cause: initial
    /renders/1/atMs: 1000
    /renders/2/atMs: 1100
    /renders/2/files/haproxy.cfg: |
      [a=3]
    /renders/3/atMs: 1200
    /renders/4/atMs: 1400
    /renders/4/files/haproxy.cfg: |
      [a=5]
  absent:
  - /renders/5
  basis: documented

- name: ignored-field-triggers-nothing
  config: |
    watchedResources:
      configmaps:
        apiVersion: v1
        resources: configmaps
        indexBy: [metadata.namespace, metadata.name]
        debounceInterval: "0"
        ignoreFields: [metadata.annotations.renewTime]
    haproxyConfig:
      template: |
        {% for _, c := range resources.configmaps.List() %}[{{ c.metadata.name }}={{ c.data["v"] }}]{% end %}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: a
      namespace: mall
      annotations: {renewTime: "1"}
    data: {v: "0"}
  schemas: bundled
  scenario: |
    steps:
    - at: 1s
      patch: {kind: ConfigMap, namespace: mall, name: a, merge: {metadata: {annotations: {renewTime: "2"}}}}
    - at: 2s
      patch: {kind: ConfigMap, namespace: mall, name: a, merge: {metadata: {labels: {x: "y"}}}}
  result:
    /steps/0/triggered: false
    /steps/1/triggered: true
    /renders/1/atMs: 2000
    /renders/1/files/haproxy.cfg: |
      [a=0]
  absent:
  - /renders/2
  basis: documented

- name: leaving-a-selector-is-a-delete
  config: |
    watchedResources:
      configmaps:
        apiVersion: v1
        resources: configmaps
        indexBy: [metadata.namespace, metadata.name]
        labelSelector: app=shop
    haproxyConfig:
      template: |
        {% for _, c := range resources.configmaps.List() %}[{{ c.metadata.name }}={{ c.data["v"] }}]{% end %}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: a
      namespace: mall
      labels: {app: shop}
    data: {v: "0"}
  schemas: bundled
  scenario: |
    steps:
    - at: 1s
      patch: {kind: ConfigMap, namespace: mall, name: a, merge: {metadata: {labels: {app: blog}}}}
    - at: 2s
      patch: {kind: ConfigMap, namespace: mall, name: a, merge: {data: {v: "1"}}}
    - at: 3s
      patch: {kind: ConfigMap, namespace: mall, name: a, merge: {metadata: {labels: {app: shop}}}}
  result:
    /renders/1/files/haproxy.cfg: |2+

    /steps/1/triggered: false
    /renders/2/files/haproxy.cfg: |
      [a=1]
  absent:
  - /renders/3
  basis: documented

- name: on-demand-reads-are-cached
  config: |
    watchedResources:
      configmaps:
        apiVersion: v1
        resources: configmaps
        indexBy: [metadata.namespace, metadata.name]
        store: on-demand
    haproxyConfig:
      template: |
        {{ resources.configmaps.GetSingle("mall", "a").data["v"] }}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: a
      namespace: mall
    data: {v: "0"}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: b
      namespace: mall
    data: {v: "0"}
  schemas: bundled
  scenario: |
    steps:
    - at: 1s
      patch: {kind: ConfigMap, namespace: mall, name: b, merge: {data: {v: "1"}}}
    - at: 2s
      patch: {kind: ConfigMap, namespace: mall, name: a, merge: {data: {v: "2"}}}
  result:
    /renders/0/apiReads: 1
    /renders/1/apiReads: 0
    /renders/2/apiReads: 1
    /renders/2/files/haproxy.cfg: |
      2
  basis: documented

- name: admission-denies-and-keeps-nothing
  config: |
    watchedResources:
      configmaps:
        apiVersion: v1
        resources: configmaps
        indexBy: [metadata.namespace, metadata.name]
        enableValidationWebhook: true
    haproxyConfig:
      template: |
        global
          daemon
        defaults
          mode http
        frontend web
          bind :8080
        {% for _, c := range resources.configmaps.List() %}{% if c.data["v"] == "bad" %}{{ fail("bad value in " + c.metadata.name) }}{% end %}{% end %}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: a
      namespace: mall
    data: {v: "0"}
  schemas: bundled
  scenario: |
    steps:
    - {at: 1s, admit: {apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: mall}, data: {v: "bad"}}}
    - {at: 2s, admit: {apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: mall}, data: {v: "good"}}}
  result:
    /steps/0/allowed: false
    /steps/1/allowed: true
  absent:
  - /renders/1
  basis: documented

- name: http-content-is-accepted-then-a-bad-version-rejected
  config: |
    watchedResources:
      configmaps:
        apiVersion: v1
        resources: configmaps
        indexBy: [metadata.namespace, metadata.name]
    haproxyConfig:
      template: |
        global
          daemon
        defaults
          mode http
          timeout connect 1s
          timeout client 1s
          timeout server 1s
        frontend web
          bind :8080
          {{ http.Fetch("https://rules.example/r", map[string]any{"interval": "10s"}) }}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: a
      namespace: mall
    data: {v: "0"}
  schemas: bundled
  scenario: |
    http:
    - {url: "https://rules.example/r", body: maxconn 10}
    steps:
    - {at: 5s, http: {url: "https://rules.example/r", body: no-such-keyword}}
    until: 35s
  result:
    /renders/0/files/haproxy.cfg: "global\n  daemon\ndefaults\n  mode http\n  timeout connect 1s\n  timeout client 1s\n  timeout\
      \ server 1s\nfrontend web\n  bind :8080\n  \n"
    /renders/1/cause: http
    /renders/1/files/haproxy.cfg: |
      global
        daemon
      defaults
        mode http
        timeout connect 1s
        timeout client 1s
        timeout server 1s
      frontend web
        bind :8080
        maxconn 10
    /events/0/reason: HTTPContentRejected
    /metrics/haptic_http_content_rejected_total: 1
  absent:
  - /renders/2
  basis: documented

- name: critical-source-deploys-nothing-until-accepted
  config: |
    haproxyConfig:
      template: |
        defaults
          mode http
        frontend web
          bind :8080
          {%- var body = http.Fetch("https://rules.example/deny", map[string]any{"critical": true}) %}
          http-request deny if { src {{ strip(body) }} }
  scenario: |
    http:
    - {url: "https://rules.example/deny", body: 192.0.2.7}
    until: 5s
  result:
    /renders/0/cause: initial
    /renders/1/cause: http
    /renders/1/files/haproxy.cfg: |
      defaults
        mode http
      frontend web
        bind :8080
        http-request deny if { src 192.0.2.7 }
  absent:
  - /renders/0/files
  - /renders/2
  basis: documented
