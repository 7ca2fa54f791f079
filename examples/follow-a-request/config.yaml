watchedResources:
  ingresses:
    apiVersion: networking.k8s.io/v1
    resources: ingresses
    indexBy: [metadata.namespace, metadata.name]

maps:
  host.map:
    template: |
      {% for _, ing := range resources.ingresses.List() %}
      {% for _, rule := range ing.spec.rules %}
      {{ rule.host }} {{ ing.metadata.namespace }}
      {% end %}
      {% end %}
  path-exact.map:
    template: |
      {% for _, ing := range resources.ingresses.List() %}
      {% for _, rule := range ing.spec.rules %}
      {% for _, p := range rule.http.paths %}
      {{ rule.host }}{{ p.path }} {{ p.backend.service.name }}
      {% end %}
      {% end %}
      {% end %}
  path-prefix.map:
    template: |
      {% for _, ing := range resources.ingresses.List() %}
      {% for _, rule := range ing.spec.rules %}
      {% for _, p := range rule.http.paths %}
      {% if p.pathType == "Prefix" %}
      {{ rule.host }}{{ trimSuffix(p.path, "/") }}/ {{ p.backend.service.name }}
      {% end %}
      {% end %}
      {% end %}
      {% end %}

haproxyConfig:
  template: |
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    frontend web
      bind :80
      http-request redirect prefix http://shop.example.com code 301 if { hdr(host) -i www.shop.example.com }
      http-request deny if { path_beg /api/internal/ } !{ src 10.0.0.0/8 }
      http-request set-var(txn.namespace) req.hdr(host),field(1,:),lower,map({{ pathResolver.GetPath("host.map", "map") }})
      http-request set-var(txn.service) base,map({{ pathResolver.GetPath("path-exact.map", "map") }})
      http-request set-var(txn.service,ifnotset) base,map_beg({{ pathResolver.GetPath("path-prefix.map", "map") }})
      use_backend %[var(txn.namespace)]_%[var(txn.service)] if { var(txn.service) -m found }
      default_backend not_found

    backend not_found
      http-request return status 404
    {% for _, ing := range resources.ingresses.List() %}
    {% for _, rule := range ing.spec.rules %}
    {% for _, p := range rule.http.paths %}
    {% service := p.backend.service %}

    backend {{ ing.metadata.namespace }}_{{ service.name }}
      option forwardfor
      server service {{ service.name }}.{{ ing.metadata.namespace }}.svc:{{ service.port.number }} init-addr none
    {% end %}
    {% end %}
    {% end %}
