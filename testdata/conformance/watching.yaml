# Watches, selectors, trimming, store reads and http.Fetch.
# The http cases supply no response, and their host cannot exist.

- name: watch-list-sorted-by-namespace-then-name
  template: '[{% for _, o := range resources.ingresses.List() %}{{ dig(o, "metadata", "namespace") }}/{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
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
  want: '[content/blog;shop/api;shop/web;]'
  basis: documented

- name: watch-list-order-ignores-index
  template: '[{% for _, o := range resources.secrets.List() %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      secrets:
        apiVersion: v1
        resources: secrets
        indexBy: [type]
  resources: |
    apiVersion: v1
    kind: Secret
    metadata: {name: b, namespace: default}
    type: Opaque
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: a, namespace: default}
    type: kubernetes.io/tls
  want: '[a;b;]'
  basis: documented

- name: watch-no-resources-gives-empty-store
  template: '[{% for _, o := range resources.ingresses.List() %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
  want: '[]'
  basis: documented

- name: watch-key-may-differ-from-plural
  template: '[{% for _, o := range resources.routingConfig.List() %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      routingConfig:
        apiVersion: v1
        resources: configmaps
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: routes, namespace: default}
  want: '[routes;]'
  basis: documented

- name: watch-undeclared-store
  template: '[{% for _, o := range resources.services.List() %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
  error: compile
  at: "services.List() %}{{"
  mentions: [services]
  basis: documented

- name: watch-list-document
  template: '[{% for _, o := range resources.ingresses.List() %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: v1
    kind: List
    items:
    - apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: web, namespace: shop}
    - apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: api, namespace: shop}
    - apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: blog, namespace: content}
  want: '[blog;api;web;]'
  basis: documented

- name: watch-other-kinds-and-versions-left-out
  template: '[{% for _, o := range resources.ingresses.List() %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: new, namespace: default}
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: svc, namespace: default}
    ---
    apiVersion: extensions/v1beta1
    kind: Ingress
    metadata: {name: old, namespace: default}
  want: '[new;]'
  basis: documented

- name: watch-custom-resource-without-schema
  template: '{% for _, o := range resources.policies.List() %}{{ dig(o, "spec", "limit") }}{% end %}'
  spec:
    watchedResources:
      policies:
        apiVersion: example.com/v1
        resources: ratepolicies
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: example.com/v1
    kind: RatePolicy
    metadata: {name: p, namespace: default}
    spec: {limit: 25}
  want: '25'
  basis: documented

- name: watch-later-duplicate-wins
  template: '{{ len(resources.configmaps.List()) }}:{{ dig(resources.configmaps.GetSingle("default", "a"), "data", "v") }}'
  spec:
    watchedResources:
      configmaps:
        apiVersion: v1
        resources: configmaps
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: a, namespace: default}
    data: {v: first}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: a, namespace: default}
    data: {v: second}
  want: '1:second'
  basis: documented

- name: watch-fetch-exact
  template: '[{% for _, o := range resources.ingresses.Fetch("shop", "web") %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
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
  want: '[web;]'
  basis: documented

- name: watch-fetch-prefix-page-example
  template: |
    frontend http
      bind :80
    {%- for _, ing := range resources.ingresses.Fetch("shop") %}
    backend {{ ing.metadata.name }}
      server app {{ ing.metadata.name }}.svc:80
    {%- end %}
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
  resources: |
    apiVersion: v1
    kind: List
    items:
    - apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: web, namespace: shop}
    - apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: api, namespace: shop}
    - apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: blog, namespace: content}
  schemas: bundled
  contains: [backend api, 'server app api.svc:80', backend web, 'server app web.svc:80']
  notContains: [blog]
  basis: documented

- name: watch-fetch-prefix-is-whole-component
  template: '[{% for _, o := range resources.ingresses.Fetch("sh") %}{{ dig(o, "metadata", "name") }};{% end %}][{% for _, o := range resources.ingresses.Fetch("shop") %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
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
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: x, namespace: shopping}
  want: '[][api;web;]'
  basis: documented

- name: watch-fetch-keys-follow-index-order
  template: '[{% for _, o := range resources.ingresses.Fetch("web", "shop") %}{{ dig(o, "metadata", "name") }};{% end %}][{% for _, o := range resources.ingresses.Fetch("shop", "web") %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.name, metadata.namespace]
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
  want: '[web;][]'
  basis: documented

- name: watch-fetch-miss-is-empty
  template: '{{ len(resources.ingresses.Fetch("shop", "nope")) }},{{ len(resources.ingresses.Fetch("nowhere")) }}'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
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
  want: '0,0'
  basis: documented

- name: watch-fetch-without-keys
  template: '{{ len(resources.ingresses.Fetch()) }}'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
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
  error: render
  at: "resources.ingresses.Fetc"
  mentions: [ingresses]
  basis: documented

- name: watch-fetch-too-many-keys
  template: '{{ len(resources.ingresses.Fetch("shop", "web", "x")) }}'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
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
  error: render
  at: "resources.ingresses.Fetc"
  mentions: [ingresses]
  basis: documented

- name: watch-slash-stays-in-one-component
  template: '[{% for _, o := range resources.configmaps.Fetch("a/b", "c") %}{{ dig(o, "metadata", "name") }};{% end %}][{% for _, o := range resources.configmaps.Fetch("a", "b/c") %}{{ dig(o, "metadata", "name") }};{% end %}][{% for _, o := range resources.configmaps.Fetch("a") %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      configmaps:
        apiVersion: v1
        resources: configmaps
        indexBy: [data.left, data.right]
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: one, namespace: default}
    data: {left: a/b, right: c}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: two, namespace: default}
    data: {left: a, right: b/c}
  want: '[one;][two;][two;]'
  basis: documented

- name: watch-empty-string-is-a-key
  template: '[{% for _, o := range resources.configmaps.Fetch("") %}{{ dig(o, "metadata", "name") }};{% end %}][{% for _, o := range resources.configmaps.Fetch("k", "") %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      configmaps:
        apiVersion: v1
        resources: configmaps
        indexBy: [data.left, data.right]
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: one, namespace: default}
    data: {left: '', right: k}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: two, namespace: default}
    data: {left: k, right: v}
  want: '[one;][]'
  basis: documented

- name: watch-unicode-key
  template: '[{% for _, o := range resources.configmaps.Fetch("größe", "東京") %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      configmaps:
        apiVersion: v1
        resources: configmaps
        indexBy: [data.left, data.right]
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: one, namespace: default}
    data: {left: größe, right: 東京}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: two, namespace: default}
    data: {left: größe, right: 東}
  want: '[one;]'
  basis: documented

- name: watch-object-without-indexed-field-is-absent
  template: '[{% for _, o := range resources.endpoints.List() %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      endpoints:
        apiVersion: discovery.k8s.io/v1
        resources: endpointslices
        indexBy: [metadata.namespace, metadata.labels.kubernetes\.io/service-name]
  resources: |
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata:
      name: a
      namespace: default
      labels: {kubernetes.io/service-name: web}
    addressType: IPv4
    ---
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata: {name: b, namespace: default}
    addressType: IPv4
  want: '[a;]'
  basis: documented

- name: watch-endpointslices-by-service
  template: '[{% for _, o := range resources.endpoints.Fetch("shop", "web") %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      endpoints:
        apiVersion: discovery.k8s.io/v1
        resources: endpointslices
        indexBy: [metadata.namespace, metadata.labels.kubernetes\.io/service-name]
  resources: |
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata:
      name: web-2
      namespace: shop
      labels: {kubernetes.io/service-name: web}
    addressType: IPv4
    ---
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata:
      name: web-1
      namespace: shop
      labels: {kubernetes.io/service-name: web}
    addressType: IPv4
    ---
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata:
      name: api-1
      namespace: shop
      labels: {kubernetes.io/service-name: api}
    addressType: IPv4
    ---
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata:
      name: web-9
      namespace: other
      labels: {kubernetes.io/service-name: web}
    addressType: IPv4
  want: '[web-1;web-2;]'
  basis: documented

- name: watch-unescaped-dot-splits-the-key
  template: '[{% for _, o := range resources.endpoints.List() %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      endpoints:
        apiVersion: discovery.k8s.io/v1
        resources: endpointslices
        indexBy: [metadata.labels.kubernetes.io/service-name]
  resources: |
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata:
      name: a
      namespace: default
      labels: {kubernetes.io/service-name: web}
    addressType: IPv4
  want: '[]'
  basis: documented

- name: watch-secrets-grouped-by-type
  template: '[{% for _, o := range resources.secrets.Fetch("default", "kubernetes.io/tls") %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      secrets:
        apiVersion: v1
        resources: secrets
        indexBy: [metadata.namespace, type]
  resources: |
    apiVersion: v1
    kind: Secret
    metadata: {name: c, namespace: default}
    type: kubernetes.io/tls
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: b, namespace: default}
    type: Opaque
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: a, namespace: default}
    type: kubernetes.io/tls
  want: '[a;c;]'
  basis: documented

- name: watch-cluster-scoped-by-name
  template: '{{ dig(resources.namespaces.GetSingle("shop"), "metadata", "labels", "team") }}'
  spec:
    watchedResources:
      namespaces:
        apiVersion: v1
        resources: namespaces
        indexBy: [metadata.name]
  resources: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels: {team: retail}
  want: 'retail'
  basis: documented

- name: watch-numeric-index-value
  template: '[{% for _, o := range resources.widgets.Fetch(80) %}{{ dig(o, "metadata", "name") }};{% end %}][{% for _, o := range resources.widgets.Fetch("80") %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      widgets:
        apiVersion: example.com/v1
        resources: widgets
        indexBy: [spec.port]
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: a, namespace: default}
    spec: {port: 80}
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: b, namespace: default}
    spec: {port: 8080}
  want: '[a;][a;]'
  basis: documented

- name: watch-getsingle-hit-and-miss
  template: '{{ dig(resources.ingresses.GetSingle("shop", "api"), "metadata", "name") }},{{ resources.ingresses.GetSingle("shop", "nope") == nil }}'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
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
  want: 'api,true'
  basis: documented

- name: watch-getsingle-ambiguous
  template: '{{ resources.ingresses.GetSingle("shop") == nil }}'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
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
  error: render
  at: "resources.ingresses.GetS"
  mentions: [ingresses]
  basis: documented

- name: watch-label-selector
  template: '[{% for _, o := range resources.ingresses.List() %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
        labelSelector: app=shop
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: a
      namespace: default
      labels: {app: shop, env: prod}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: b
      namespace: default
      labels: {app: shop, env: dev}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: c
      namespace: default
      labels: {app: blog, env: prod}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: d, namespace: default}
  want: '[a;b;]'
  basis: documented

- name: watch-label-selector-all-pairs
  template: '[{% for _, o := range resources.ingresses.List() %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
        labelSelector: app=shop,env=prod
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: a
      namespace: default
      labels: {app: shop, env: prod}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: b
      namespace: default
      labels: {app: shop, env: dev}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: c
      namespace: default
      labels: {app: blog, env: prod}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: d, namespace: default}
  want: '[a;]'
  basis: documented

- name: watch-label-selector-set-based
  template: 'x'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
        labelSelector: tier in (frontend,api)
  error: config
  at: "\"tier in (frontend,api)"
  mentions: [labelSelector]
  basis: documented

- name: watch-label-selector-negated-key
  template: 'x'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
        labelSelector: '!disabled'
  error: config
  at: "\"!disabled"
  mentions: [labelSelector]
  basis: documented

- name: watch-label-selector-not-equal
  template: 'x'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
        labelSelector: app!=shop
  error: config
  at: "\"app!=shop"
  mentions: [labelSelector]
  basis: documented

- name: watch-label-selector-malformed
  template: 'x'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
        labelSelector: app=a=b
  error: config
  at: "\"app=a=b"
  mentions: [labelSelector]
  basis: documented

- name: watch-label-selector-as-mapping
  template: 'x'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
        labelSelector:
          matchLabels: {app: shop}
  error: config
  at: "\"labelSelector\": {"
  mentions: [labelSelector]
  basis: documented

- name: watch-field-selector-page-example
  template: '{% for _, ing := range resources.ingresses.List() %}backend {{ ing.metadata.name }};{% end %}'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
        fieldSelector: spec.ingressClassName=haptic
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: shop, namespace: default}
    spec: {ingressClassName: haptic}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: legacy, namespace: default}
    spec: {ingressClassName: nginx}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: classless, namespace: default}
  schemas: bundled
  want: 'backend shop;'
  basis: documented

- name: watch-field-selector-pins-namespace
  template: '[{% for _, o := range resources.ingresses.List() %}{{ dig(o, "metadata", "name") }};{% end %}][{% for _, o := range resources.ingresses.Fetch("content", "blog") %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
        fieldSelector: metadata.namespace=shop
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
  want: '[api;web;][]'
  basis: documented

- name: watch-field-selector-any-field
  template: '[{% for _, o := range resources.widgets.List() %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      widgets:
        apiVersion: example.com/v1
        resources: widgets
        indexBy: [metadata.namespace, metadata.name]
        fieldSelector: spec.tls.enabled=true
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: a, namespace: default}
    spec:
      tls: {enabled: true}
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: b, namespace: default}
    spec:
      tls: {enabled: false}
  want: '[a;]'
  basis: documented

- name: watch-field-selector-without-equals
  template: 'x'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
        fieldSelector: spec.ingressClassName
  error: config
  at: "\"spec.ingressClassName"
  mentions: [fieldSelector]
  basis: documented

- name: watch-aliases-filter-independently
  template: '[{% for _, o := range resources.everything.List() %}{{ dig(o, "metadata", "name") }};{% end %}][{% for _, o := range resources.production.List() %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      everything:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
      production:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
        labelSelector: env=prod
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: a
      namespace: default
      labels: {app: shop, env: prod}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: b
      namespace: default
      labels: {app: shop, env: dev}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: c
      namespace: default
      labels: {app: blog, env: prod}
    ---
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: d, namespace: default}
  want: '[a;b;c;d;][a;c;]'
  basis: documented

- name: watch-gate-on-namespace-labels
  template: '{% for _, o := range resources.ingresses.List() %}{% if dig_string(resources.namespaces.GetSingle(dig(o, "metadata", "namespace")), "", "metadata", "labels", "expose") == "public" %}{{ dig(o, "metadata", "name") }};{% end %}{% end %}'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
      namespaces:
        apiVersion: v1
        resources: namespaces
        indexBy: [metadata.name]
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
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels: {expose: public}
    ---
    apiVersion: v1
    kind: Namespace
    metadata: {name: content}
  want: 'api;web;'
  basis: documented

- name: watch-global-trim-applies-to-every-store
  template: '{% var i = resources.ingresses.GetSingle("default", "a") %}{% var s = resources.services.GetSingle("default", "a") %}{{ dig(i, "metadata", "managedFields") == nil }},{{ join(keys(dig(i, "metadata", "annotations")), "+") }},{{ join(keys(dig(s, "metadata", "annotations")), "+") }}'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
      services:
        apiVersion: v1
        resources: services
        indexBy: [metadata.namespace, metadata.name]
    watchedResourcesIgnoreFields: [metadata.managedFields, 'metadata.annotations[''kubectl.kubernetes.io/last-applied-configuration'']']
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: a
      namespace: default
      annotations: {kubectl.kubernetes.io/last-applied-configuration: '{}', keep: '1'}
      managedFields:
      - {manager: kubectl}
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: a
      namespace: default
      annotations: {kubectl.kubernetes.io/last-applied-configuration: '{}', also: '1'}
  want: 'true,keep,also'
  basis: documented

- name: watch-own-trim-adds-to-global
  template: '{{ join(keys(dig(resources.endpoints.GetSingle("default", "db"), "metadata", "annotations")), "+") }}'
  spec:
    watchedResources:
      endpoints:
        apiVersion: discovery.k8s.io/v1
        resources: endpointslices
        indexBy: [metadata.namespace, metadata.name]
        ignoreFields: [metadata.annotations.renewTime, metadata.annotations.optime]
    watchedResourcesIgnoreFields: [metadata.annotations.slots]
  resources: |
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata:
      name: db
      namespace: default
      labels: {kubernetes.io/service-name: db}
      annotations: {renewTime: t, optime: '1', slots: s, leader: db-0}
    addressType: IPv4
  want: 'leader'
  basis: documented

- name: watch-nothing-trimmed-by-default
  template: '{% var o = resources.ingresses.GetSingle("default", "a") %}{{ len(toSlice(dig(o, "metadata", "managedFields"))) }},{{ dig(o, "metadata", "annotations", "renewTime") }}'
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
      annotations: {renewTime: t}
      managedFields:
      - {manager: kubectl}
  want: '1,t'
  basis: documented

- name: watch-trim-every-list-element
  template: '{% var o = resources.gateways.GetSingle("default", "a") %}{% for _, l := range toSlice(dig(o, "status", "listeners")) %}{{ dig(l, "name") }}={{ dig(l, "attachedRoutes") == nil }};{% end %}'
  spec:
    watchedResources:
      gateways:
        apiVersion: gateway.networking.k8s.io/v1
        resources: gateways
        indexBy: [metadata.namespace, metadata.name]
        ignoreFields: ['status.listeners[*].attachedRoutes']
  resources: |
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: a, namespace: default}
    status:
      listeners:
      - {name: http, attachedRoutes: 3}
      - {name: https, attachedRoutes: 1}
  want: 'http=true;https=true;'
  basis: documented

- name: watch-trim-happens-before-indexing
  template: '[{% for _, o := range resources.secrets.List() %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      secrets:
        apiVersion: v1
        resources: secrets
        indexBy: [type]
        ignoreFields: [type]
  resources: |
    apiVersion: v1
    kind: Secret
    metadata: {name: a, namespace: default}
    type: Opaque
  want: '[]'
  basis: documented

- name: watch-on-demand-reads-like-full
  template: '[{% for _, o := range resources.secrets.List() %}{{ dig(o, "metadata", "name") }};{% end %}][{% for _, o := range resources.secrets.Fetch("default", "b") %}{{ dig(o, "metadata", "name") }};{% end %}]{{ dig(resources.secrets.GetSingle("default", "a"), "data", "k") }},{{ resources.secrets.GetSingle("default", "z") == nil }}'
  spec:
    watchedResources:
      secrets:
        apiVersion: v1
        resources: secrets
        indexBy: [metadata.namespace, metadata.name]
        store: on-demand
  resources: |
    apiVersion: v1
    kind: Secret
    metadata: {name: b, namespace: default}
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: a, namespace: default}
    data: {k: dg==}
  want: '[a;b;][b;]dg==,true'
  basis: documented

- name: watch-unknown-store-type
  template: 'x'
  spec:
    watchedResources:
      secrets:
        apiVersion: v1
        resources: secrets
        indexBy: [metadata.namespace, metadata.name]
        store: lazy
  error: config
  at: "\"lazy"
  mentions: [store]
  basis: documented

- name: watch-index-required
  template: 'x'
  spec:
    watchedResources:
      ingresses: {apiVersion: networking.k8s.io/v1, resources: ingresses}
  error: config
  at: "\"ingresses\": {"
  mentions: [ingresses]
  basis: documented

- name: watch-any-debounce-string-is-accepted
  template: '[{% for _, o := range resources.a.List() %}{{ dig(o, "metadata", "name") }};{% end %}][{% for _, o := range resources.b.List() %}{{ dig(o, "metadata", "name") }};{% end %}][{% for _, o := range resources.c.List() %}{{ dig(o, "metadata", "name") }};{% end %}]'
  spec:
    watchedResources:
      a:
        apiVersion: v1
        resources: configmaps
        indexBy: [metadata.namespace, metadata.name]
        debounceInterval: 500ms
      b:
        apiVersion: v1
        resources: configmaps
        indexBy: [metadata.namespace, metadata.name]
        debounceInterval: '0'
      c:
        apiVersion: v1
        resources: configmaps
        indexBy: [metadata.namespace, metadata.name]
        debounceInterval: soon
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: x, namespace: default}
  want: '[x;][x;][x;]'
  basis: documented

- name: watch-webhook-flag-leaves-render-alone
  template: '[{% for _, o := range resources.ingresses.List() %}{{ dig(o, "metadata", "name") }};{% end %}]{{ renderMode }}'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
        enableValidationWebhook: true
  resources: |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: a, namespace: default}
  want: '[a;]reconcile'
  basis: documented

- name: watch-first-served-version
  template: '{{ resources.widgets.APIVersion() }}'
  spec:
    watchedResources:
      widgets:
        resources: widgets
        indexBy: [metadata.namespace, metadata.name]
        apiVersions: [example.com/v2, example.com/v1]
        optional: true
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
  want: 'example.com/v1'
  basis: documented

- name: watch-unserved-optional-strips-snippets
  template: '[{{ render_glob "part-*" }}]'
  spec:
    watchedResources:
      widgets:
        resources: widgets
        indexBy: [metadata.namespace, metadata.name]
        apiVersions: [example.com/v9]
        optional: true
    templateSnippets:
      part-b:
        requires: [widgets]
        template: '{{ len(resources.widgets.List()) }}'
      part-a: {template: always}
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
  want: '[always]'
  basis: documented

- name: watch-read-outside-namespaces
  template: '{{ len(resources.ingresses.Fetch("content")) }}'
  spec:
    watchedResources:
      ingresses:
        apiVersion: networking.k8s.io/v1
        resources: ingresses
        indexBy: [metadata.namespace, metadata.name]
        namespaces: [shop]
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
  error: render
  at: "resources.ingresses.Fetc"
  mentions: [content]
  basis: documented

- name: watch-http-unknown-auth-type
  template: '{% var body = http.Fetch("http://blocklist.invalid/ips.txt", map[string]any{"critical": false}, map[string]any{"type": "digest"}) %}{{ tostring(body) }}'
  error: render
  at: "http.Fetch(\"http://block"
  mentions: [digest]
  basis: documented

- name: watch-http-accept-status-304
  template: '{% var body = http.Fetch("http://blocklist.invalid/ips.txt", map[string]any{"acceptStatus": []int{304}, "critical": false}) %}{{ tostring(body) }}'
  error: render
  at: "http.Fetch(\"http://block"
  mentions: ['304']
  basis: documented

- name: watch-http-accept-status-out-of-range
  template: '{% var body = http.Fetch("http://blocklist.invalid/ips.txt", map[string]any{"acceptStatus": []int{404, 600}, "critical": false}) %}{{ tostring(body) }}'
  error: render
  at: "http.Fetch(\"http://block"
  mentions: ['600']
  basis: documented

- name: watch-http-conflicting-declarations
  template: '{% var a = http.Fetch("http://blocklist.invalid/ips.txt", map[string]any{"interval": "5m"}) %}{% var b = http.Fetch("http://blocklist.invalid/ips.txt", map[string]any{"interval": "1m"}) %}{{ tostring(a) }}{{ tostring(b) }}'
  error: render
  at: "http.Fetch(\"http://block"
  mentions: [blocklist.invalid]
  basis: documented

- name: watch-http-non-critical-without-content
  template: '{% var body = http.Fetch("http://blocklist.invalid/ips.txt") %}[{{ tostring(body) }}]'
  want: '[]'
  basis: documented

- name: watch-http-critical-without-content
  template: '{% var body = http.Fetch("http://blocklist.invalid/ips.txt", map[string]any{"critical": true}) %}[{{ tostring(body) }}]'
  error: render
  mentions: ["http.Fetch: the critical URL"]
  at: "http.Fetch(\"http://block"
  basis: documented
