watchedResources:
  ratelimits:
    apiVersion: traffic.example.com/v1
    resources: ratelimits
    indexBy: [metadata.namespace, metadata.name]

haproxyConfig:
  template: |
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    frontend http
      bind :8080
      {% for _, limit := range resources.ratelimits.List() %}
      {% name := "limit_" + limit.metadata.name %}
      acl {{ name }} hdr(host) -i {{ limit.spec.host }}
      http-request track-sc0 src table {{ name }} if {{ name }}{% if limit.spec.exempt %} !{ src {{ join(limit.spec.exempt, " ") }} }{% end %}
      http-request deny deny_status 429 if {{ name }} { sc_http_req_rate(0) gt {{ limit.spec.requests }} }
      {% end %}
      default_backend app

    backend app
      server service 10.96.4.10:80
    {% for _, limit := range resources.ratelimits.List() %}

    backend limit_{{ limit.metadata.name }}
      stick-table type ip size 100k expire 10m store http_req_rate({{ dig_string(limit, "10s", "spec", "window") }})
    {% end %}
