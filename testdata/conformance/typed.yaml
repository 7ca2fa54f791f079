# Schemas, typed resources and dig on typed values.

- name: typed-json-names
  template: '{% for _, i := range resources.ingresses.List() %}{{ i.metadata.namespace }}/{{ i.metadata.name }}:{{ i.spec.rules[0].http.paths[0].backend.service.name }}{% end %}'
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
  schemas: bundled
  want: 'default/a:api'
  basis: documented

- name: typed-go-names-without-acronyms
  template: '{% var o = resources.ingresses.GetSingle("default", "a") %}{{ o.ApiVersion }},{{ o.Metadata.Name }},{{ o.Spec.IngressClassName }},{{ o.Spec.Tls[0].SecretName }}'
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
  schemas: bundled
  want: 'networking.k8s.io/v1,a,haptic,a-tls'
  basis: documented

- name: typed-go-names-keep-inner-capitals
  template: '{% var o = resources.services.GetSingle("default", "a") %}{{ o.Spec.ClusterIP }},{{ o.Spec.LoadBalancerIP }}'
  spec:
    watchedResources:
      services:
        apiVersion: v1
        resources: services
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: v1
    kind: Service
    metadata: {name: a, namespace: default}
    spec: {clusterIP: 10.96.0.7, loadBalancerIP: 192.0.2.9}
  schemas: bundled
  want: '10.96.0.7,192.0.2.9'
  basis: documented

- name: typed-acronym-spelling-rejected
  template: '{% for _, g := range resources.gateways.List() %}{{ g.APIVersion }}{% end %}'
  spec:
    watchedResources:
      gateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
  schemas: bundled
  error: compile
  at: "APIVersion }}{% end %}"
  mentions: [APIVersion]
  basis: documented

- name: typed-punctuation-becomes-underscore
  template: '{% var o = resources.widgets.GetSingle("default", "a") %}{{ o.Spec.Kubernetes_io_foo }},{{ dig(o, "spec", "kubernetes.io/foo") }}'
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
    spec: {kubernetes.io/foo: bar}
  schemas:
    widgets.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: widgets.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {plural: widgets, kind: Widget}
        versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                apiVersion: {type: string}
                kind: {type: string}
                metadata: {type: object}
                spec:
                  type: object
                  properties:
                    kubernetes.io/foo: {type: string}
  want: 'bar,bar'
  basis: documented

- name: typed-misspelling-caught-on-empty-store
  template: '{% for _, g := range resources.gateways.List() %}{{ g.metaadata.namespace }}{% end %}'
  spec:
    watchedResources:
      gateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
  schemas: bundled
  error: compile
  at: "metaadata.namespace"
  mentions: [metaadata]
  basis: documented

- name: typed-misspelling-in-dig-is-silent
  template: '{% var o = resources.gateways.GetSingle("infra", "edge") %}{{ dig(o, "metaadata", "namespace") == nil }},{{ o | dig("spec", "listeners") | toint() }}'
  spec:
    watchedResources:
      gateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: http, port: 80, protocol: HTTP}
      - {name: https, port: 443, protocol: HTTPS}
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: admin, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: ui, port: 8443, protocol: HTTPS}
  schemas: bundled
  want: 'true,0'
  basis: documented

- name: typed-wrong-field-type-caught
  template: '{% for _, g := range resources.gateways.List() %}{% var count int = g.Spec.Listeners %}{{ count }}{% end %}'
  spec:
    watchedResources:
      gateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
  schemas: bundled
  error: compile
  mentions: ["cannot use g.Spec.Listeners"]
  at: "g.Spec.Listeners %}{{"
  basis: documented

- name: typed-global-per-watch
  template: '{% for _, gw := range gateways %}{{ gw.Metadata.Namespace }}/{{ gw.Metadata.Name }};{% end %}'
  spec:
    watchedResources:
      gateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: http, port: 80, protocol: HTTP}
      - {name: https, port: 443, protocol: HTTPS}
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: admin, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: ui, port: 8443, protocol: HTTPS}
  schemas: bundled
  want: 'infra/admin;infra/edge;'
  basis: documented

- name: typed-global-named-after-key
  template: '{{ len(publicGateways) }}:{{ publicGateways[1].Spec.Listeners[1].Name }}'
  spec:
    watchedResources:
      publicGateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: http, port: 80, protocol: HTTP}
      - {name: https, port: 443, protocol: HTTPS}
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: admin, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: ui, port: 8443, protocol: HTTPS}
  schemas: bundled
  want: '2:https'
  basis: documented

- name: typed-global-and-store-share-pointers
  template: '{{ gateways[1] == resources.gateways.GetSingle("infra", "edge") }},{{ gateways[0] == resources.gateways.List()[0] }}'
  spec:
    watchedResources:
      gateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: http, port: 80, protocol: HTTP}
      - {name: https, port: 443, protocol: HTTPS}
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: admin, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: ui, port: 8443, protocol: HTTPS}
  schemas: bundled
  want: 'true,true'
  basis: documented

- name: typed-global-without-schema-is-untyped
  template: '[{% for _, o := range gateways %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      gateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: http, port: 80, protocol: HTTP}
      - {name: https, port: 443, protocol: HTTPS}
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: admin, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: ui, port: 8443, protocol: HTTPS}
  want: '[admin;edge;]'
  basis: documented

- name: typed-bracket-store-access
  template: '[{% for _, o := range resources["gateways"].List() %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      gateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: http, port: 80, protocol: HTTP}
      - {name: https, port: 443, protocol: HTTPS}
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: admin, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: ui, port: 8443, protocol: HTTPS}
  schemas: bundled
  want: '[admin;edge;]'
  basis: documented

- name: typed-no-schema-gives-maps
  template: '{% for _, o := range resources.gateways.List() %}{% var m = o.(map[string]any) %}{{ m["kind"] }}:{{ len(dig(o, "spec", "listeners") | toSlice()) }};{% end %}'
  spec:
    watchedResources:
      gateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: http, port: 80, protocol: HTTP}
      - {name: https, port: 443, protocol: HTTPS}
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: admin, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: ui, port: 8443, protocol: HTTPS}
  want: 'Gateway:1;Gateway:2;'
  basis: documented

- name: typed-no-schema-no-typed-fields
  template: '{% for _, gw := range resources.gateways.List() %}{{ len(gw.Spec.Listeners) }}{% end %}'
  spec:
    watchedResources:
      gateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: http, port: 80, protocol: HTTP}
      - {name: https, port: 443, protocol: HTTPS}
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: admin, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: ui, port: 8443, protocol: HTTPS}
  error: compile
  mentions: ["gw has no field Spec: watch \"gateways\" has no schema, so"]
  at: "Spec.Listeners) }}{%"
  basis: documented

- name: typed-typed-and-untyped-watches-mix
  template: '{% var o = resources.ingresses.GetSingle("default", "a") %}{{ o.metadata.name }},{{ dig(resources.widgets.GetSingle("default", "w"), "spec", "size") }}'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
      widgets:
        apiVersion: example.com/v1
        resources: widgets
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
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w, namespace: default}
    spec: {size: large}
  schemas: bundled
  want: 'a,large'
  basis: documented

- name: typed-fetch-and-getsingle-are-typed
  template: '{% var all []*resources.gateways.T = resources.gateways.Fetch("infra") %}{% var one *resources.gateways.T = resources.gateways.GetSingle("infra", "nope") %}{{ all[0].Metadata.Name }},{{ one == nil }}'
  spec:
    watchedResources:
      gateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: http, port: 80, protocol: HTTP}
      - {name: https, port: 443, protocol: HTTPS}
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: admin, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: ui, port: 8443, protocol: HTTPS}
  schemas: bundled
  want: 'admin,true'
  basis: documented

- name: typed-macro-parameter
  template: '{% macro Label(gw *resources.gateways.T) %}{{ gw.Metadata.Name }}={{ len(gw.Spec.Listeners) }}{% end %}{% for _, g := range resources.gateways.List() %}{{ Label(g) }};{% end %}'
  spec:
    watchedResources:
      gateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: http, port: 80, protocol: HTTP}
      - {name: https, port: 443, protocol: HTTPS}
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: admin, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: ui, port: 8443, protocol: HTTPS}
  schemas: bundled
  want: 'admin=1;edge=2;'
  basis: documented

- name: typed-type-assertion
  template: '{% var info = map[string]any{"gw": resources.gateways.GetSingle("infra", "edge")} %}{% var g = info["gw"].(*resources.gateways.T) %}{{ g.Spec.GatewayClassName }}'
  spec:
    watchedResources:
      gateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: http, port: 80, protocol: HTTP}
      - {name: https, port: 443, protocol: HTTPS}
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: admin, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: ui, port: 8443, protocol: HTTPS}
  schemas: bundled
  want: 'haptic'
  basis: documented

- name: typed-type-switch
  template: '{% var routes = []any{resources.grpcroutes.GetSingle("default", "g"), resources.httproutes.GetSingle("default", "h"), "text"} %}{% for _, x := range routes %}{% switch r := x.(type) %}{% case *resources.httproutes.T %}http:{{ r.Spec.Hostnames[0] }};{% case *resources.grpcroutes.T %}grpc:{{ r.Metadata.Name }};{% default %}other;{% end %}{% end %}'
  spec:
    watchedResources:
      httproutes:
        apiVersion: gateway.networking.k8s.io/v1
        resources: httproutes
        indexBy: [metadata.namespace, metadata.name]
      grpcroutes:
        apiVersion: gateway.networking.k8s.io/v1
        resources: grpcroutes
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    metadata: {name: h, namespace: default}
    spec:
      hostnames: [h.example.com]
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: GRPCRoute
    metadata: {name: g, namespace: default}
    spec:
      hostnames: [g.example.com]
  schemas: bundled
  want: 'grpc:g;http:h.example.com;other;'
  basis: documented

- name: typed-shard-slice-keeps-type
  template: '{% for _, g := range shard_slice(resources.gateways.List(), 1, 2) %}{{ g.Metadata.Name }}{% end %}'
  spec:
    watchedResources:
      gateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: http, port: 80, protocol: HTTP}
      - {name: https, port: 443, protocol: HTTPS}
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: admin, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: ui, port: 8443, protocol: HTTPS}
  schemas: bundled
  want: 'edge'
  basis: documented

- name: typed-nested-type-name
  template: '{% macro Name(l resources.gateways.SpecListeners) %}{{ l.name }}{% end %}{% var o = resources.gateways.GetSingle("infra", "edge") %}{% for _, l := range o.spec.listeners %}{{ Name(l) }};{% end %}'
  spec:
    watchedResources:
      gateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: http, port: 80, protocol: HTTP}
      - {name: https, port: 443, protocol: HTTPS}
    ---
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: admin, namespace: infra}
    spec:
      gatewayClassName: haptic
      listeners:
      - {name: ui, port: 8443, protocol: HTTPS}
  schemas: bundled
  want: 'http;https;'
  basis: documented

- name: typed-dig-through-typed-value-in-map
  template: '{% var o = resources.ingresses.GetSingle("default", "a") %}{% var box = map[string]any{"route": o} %}{{ dig(box, "route", "metadata", "labels", "app") }},{{ dig(box, "route", "spec", "ingressClassName") }}'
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
  schemas: bundled
  want: 'shop,haptic'
  basis: documented

- name: typed-dig-other-string-keyed-maps
  template: '{% var counts = map[string]int{"a": 2} %}{% var lists = map[string][]any{"k": []any{1, 2, 3} } %}{{ dig(counts, "a") }},{{ len(toSlice(dig(lists, "k"))) }},{{ dig(counts, "z") == nil }}'
  want: '2,3,true'
  basis: documented

- name: typed-dig-optional-zero-falls-back
  template: '{% var o = resources.widgets.GetSingle("default", "a") %}{{ dig(o, "spec", "note") | fallback("none") }},{{ dig(o, "spec", "mode") | fallback("auto") }},[{{ dig(o, "spec", "id") | fallback("none") }}]'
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
    spec: {size: large, note: '', id: ''}
  schemas:
    widgets.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: widgets.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {plural: widgets, kind: Widget}
        versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                apiVersion: {type: string}
                kind: {type: string}
                metadata: {type: object}
                spec:
                  type: object
                  required: [id]
                  properties:
                    id: {type: string}
                    note: {type: string}
                    mode: {type: string}
                    size: {type: string}
  want: 'none,auto,[]'
  basis: documented

- name: typed-dig-explicit-zero-number-survives
  template: '{% var o = resources.widgets.GetSingle("default", "a") %}{{ dig(o, "spec", "weight") | fallback(1) }},{{ dig(o, "spec", "retries") | fallback(3) }},{{ dig(o, "spec", "enabled") | fallback(true) }}'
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
    spec: {weight: 0, enabled: false}
  schemas:
    widgets.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: widgets.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {plural: widgets, kind: Widget}
        versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                apiVersion: {type: string}
                kind: {type: string}
                metadata: {type: object}
                spec:
                  type: object
                  properties:
                    weight: {type: integer}
                    retries: {type: integer}
                    enabled: {type: boolean}
  want: '0,3,false'
  basis: documented

- name: typed-optional-number-is-a-pointer
  template: '{% var o = resources.widgets.GetSingle("default", "a") %}{{ o.spec.port + 1 }},{{ *o.spec.weight }},{{ o.spec.retries == nil }},{{ tostring(o.spec.weight) }},{{ toint(o.spec.retries) }}'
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
    spec: {port: 80, weight: 5}
  schemas:
    widgets.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: widgets.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {plural: widgets, kind: Widget}
        versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                apiVersion: {type: string}
                kind: {type: string}
                metadata: {type: object}
                spec:
                  type: object
                  required: [port]
                  properties:
                    port: {type: integer}
                    weight: {type: integer}
                    retries: {type: integer}
  want: '81,5,true,5,0'
  basis: documented

- name: typed-absent-fields-are-zero
  template: '{% var o = resources.ingresses.GetSingle("default", "a") %}{{ len(o.spec.rules) }},[{{ o.spec.defaultBackend.service.name }}],[{{ o.metadata.annotations["x"] }}]'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: a, namespace: default}
  schemas: bundled
  want: '0,[],[]'
  basis: documented

- name: typed-struct-truthiness
  template: '{% for _, i := range resources.ingresses.List() %}{% if i.spec.defaultBackend.service %}set{% else %}unset{% end %};{% end %}'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: a, namespace: default}
    spec:
      defaultBackend:
        service: {name: web}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: b, namespace: default}
    spec:
      defaultBackend:
        service: {}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: c, namespace: default}
  schemas: bundled
  want: 'set;unset;unset;'
  basis: documented

- name: typed-labels-are-string-maps
  template: '{% var o = resources.ingresses.GetSingle("default", "a") %}{% var _, loose = dig(o, "metadata", "labels").(map[string]any) %}{% var _, strict = dig(o, "metadata", "labels").(map[string]string) %}{{ loose }},{{ strict }}'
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
  schemas: bundled
  want: 'false,true'
  basis: documented

- name: typed-to-str-map-on-both-shapes
  template: '{% var a = to_str_map(resources.ingresses.GetSingle("default", "a").Metadata.Labels) %}{% var b = to_str_map(dig(resources.widgets.GetSingle("default", "w"), "metadata", "labels")) %}{% var c = to_str_map(map[string]int{"hits": 4}) %}{{ a["app"] + b["app"] + c["hits"] }}'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
      widgets:
        apiVersion: example.com/v1
        resources: widgets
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
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w
      namespace: default
      labels: {app: blog}
  schemas: bundled
  want: 'shopblog4'
  basis: documented

- name: typed-int-or-string
  template: '{% var o = resources.services.GetSingle("default", "a") %}{% for _, p := range o.spec.ports %}{{ toint(p.port) }}>{{ tostring(p.targetPort) }};{% end %}'
  spec:
    watchedResources:
      services:
        apiVersion: v1
        resources: services
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: v1
    kind: Service
    metadata: {name: a, namespace: default}
    spec:
      ports:
      - {name: a, port: 80, targetPort: 8080}
      - {name: b, port: 443, targetPort: https}
  schemas: bundled
  want: '80>8080;443>https;'
  basis: documented

- name: typed-built-in-schemas
  template: '{{ resources.namespaces.GetSingle("shop").Metadata.Name }},{{ resources.secrets.GetSingle("shop", "s").Data["k"] | b64decode() }},{{ resources.endpoints.Fetch("shop", "web")[0].Endpoints[0].Addresses[0] }}'
  spec:
    watchedResources:
      namespaces:
        apiVersion: v1
        resources: namespaces
        indexBy: [metadata.name]
      secrets:
        apiVersion: v1
        resources: secrets
        indexBy: [metadata.namespace, metadata.name]
      endpoints:
        apiVersion: discovery.k8s.io/v1
        resources: endpointslices
        indexBy: [metadata.namespace, metadata.labels.kubernetes\.io/service-name]
  resources: |
    apiVersion: v1
    kind: Namespace
    metadata: {name: shop}
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: s, namespace: shop}
    data: {k: dg==}
    ---
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata:
      name: web-1
      namespace: shop
      labels: {kubernetes.io/service-name: web}
    addressType: IPv4
    endpoints:
    - addresses: [10.0.0.1]
  schemas: bundled
  want: 'shop,v,10.0.0.1'
  basis: documented

- name: typed-crd-gets-standard-metadata
  template: '{% var o = resources.widgets.GetSingle("default", "a") %}{{ o.Metadata.Namespace }}/{{ o.Metadata.Name }},{{ o.Metadata.Labels["tier"] }},{{ o.Metadata.Annotations["note"] }},{{ toint(o.Metadata.Generation) }}'
  spec:
    watchedResources:
      widgets:
        apiVersion: example.com/v1
        resources: widgets
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: a
      namespace: default
      labels: {tier: gold}
      annotations: {note: hi}
      generation: 4
  schemas:
    widgets.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: widgets.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {plural: widgets, kind: Widget}
        versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                apiVersion: {type: string}
                kind: {type: string}
                metadata: {type: object}
                spec:
                  type: object
                  properties:
                    port: {type: integer}
  want: 'default/a,gold,hi,4'
  basis: documented

- name: typed-bare-openapi-schema
  template: '{% var o = resources.widgets.GetSingle("default", "a") %}{{ o.Spec.Size }}'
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
    spec: {size: large}
  schemas:
    widget.yaml: |
      type: object
      properties:
        apiVersion: {type: string}
        kind: {type: string}
        metadata: {type: object}
        spec:
          type: object
          properties:
            size: {type: string}
      x-kubernetes-group-version-kind:
      - {group: example.com, version: v1, kind: Widget}
  want: 'large'
  basis: documented

- name: typed-bare-schema-needs-its-kind
  template: 'x'
  spec:
    watchedResources:
      widgets:
        apiVersion: example.com/v1
        resources: widgets
        indexBy: [metadata.namespace, metadata.name]
  schemas:
    anonymous.yaml: |
      type: object
      properties:
        apiVersion: {type: string}
        kind: {type: string}
        metadata: {type: object}
        spec:
          type: object
          properties:
            size: {type: string}
  error: config
  at: "type: object"
  mentions: [anonymous.yaml]
  basis: documented

- name: typed-single-all-of-is-unwrapped
  template: '{% var o = resources.widgets.GetSingle("default", "a") %}{{ o.Spec.Target.Host }}'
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
    spec:
      target: {host: db}
  schemas:
    widgets.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: widgets.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {plural: widgets, kind: Widget}
        versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                apiVersion: {type: string}
                kind: {type: string}
                metadata: {type: object}
                spec:
                  type: object
                  properties:
                    target:
                      allOf:
                      - type: object
                        properties:
                          host: {type: string}
  want: 'db'
  basis: documented

- name: typed-preserve-unknown-is-untyped
  template: '{% var o = resources.widgets.GetSingle("default", "a") %}{{ dig(o.Spec.Raw, "deep", "value") }}'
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
    spec:
      raw:
        deep: {value: kept}
  schemas:
    widgets.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: widgets.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {plural: widgets, kind: Widget}
        versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                apiVersion: {type: string}
                kind: {type: string}
                metadata: {type: object}
                spec:
                  type: object
                  properties:
                    raw: {type: object, x-kubernetes-preserve-unknown-fields: true}
  want: 'kept'
  basis: documented

- name: typed-undeclared-fields-are-lost
  template: '{% var o = resources.widgets.GetSingle("default", "a") %}{{ o.Spec.Size }},{{ dig(o, "spec", "extra") == nil }}'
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
    spec: {size: large, extra: x}
  schemas:
    widgets.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: widgets.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {plural: widgets, kind: Widget}
        versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                apiVersion: {type: string}
                kind: {type: string}
                metadata: {type: object}
                spec:
                  type: object
                  properties:
                    size: {type: string}
  want: 'large,true'
  basis: documented

- name: typed-conversion-error-fails-render
  template: '{{ len(resources.widgets.List()) }}'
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
    spec: {port: eighty}
  schemas:
    widgets.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: widgets.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {plural: widgets, kind: Widget}
        versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                apiVersion: {type: string}
                kind: {type: string}
                metadata: {type: object}
                spec:
                  type: object
                  properties:
                    port: {type: integer}
  error: render
  at: "resources.widgets.List()"
  mentions: [widgets]
  basis: documented

- name: typed-trimmed-field-leaves-the-type
  template: '{% var o = resources.widgets.GetSingle("default", "a") %}{{ o.Spec.Scratch }}'
  spec:
    watchedResources:
      widgets:
        apiVersion: example.com/v1
        resources: widgets
        indexBy: [metadata.namespace, metadata.name]
    watchedResourcesIgnoreFields: [spec.scratch]
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: a, namespace: default}
    spec: {size: s, scratch: x}
  schemas:
    widgets.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: widgets.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {plural: widgets, kind: Widget}
        versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                apiVersion: {type: string}
                kind: {type: string}
                metadata: {type: object}
                spec:
                  type: object
                  properties:
                    size: {type: string}
                    scratch: {type: string}
  error: compile
  at: "Scratch }}"
  mentions: [Scratch]
  basis: documented

- name: typed-pipeline-keeps-types
  template: '{% var addrs = resources.endpoints.List() | flat_map(s => s.endpoints) | reject(e => e.targetRef.name == "") | flat_map(e => e.addresses) | unique() %}{{ join(addrs, ",") }}'
  spec:
    watchedResources:
      endpoints:
        apiVersion: discovery.k8s.io/v1
        resources: endpointslices
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata:
      name: a
      namespace: default
      labels: {kubernetes.io/service-name: web}
    addressType: IPv4
    endpoints:
    - addresses: [10.0.0.1]
      targetRef: {name: p1}
    - addresses: [10.0.0.2]
    ---
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata:
      name: b
      namespace: default
      labels: {kubernetes.io/service-name: web}
    addressType: IPv4
    endpoints:
    - addresses: [10.0.0.3, 10.0.0.1]
      targetRef: {name: p3}
  schemas: bundled
  want: '10.0.0.1,10.0.0.3'
  basis: documented
