watchedResources:
  gateways:
    apiVersion: gateway.networking.k8s.io/v1
    resources: gateways
    indexBy: [metadata.namespace, metadata.name]
    ignoreFields:
      - status.listeners[*].attachedRoutes
  httproutes:
    apiVersion: gateway.networking.k8s.io/v1
    resources: httproutes
    indexBy: [metadata.namespace, metadata.name]

haproxyConfig:
  template: |
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s
    {% for _, gateway := range resources.gateways.List() %}

    frontend {{ gateway.metadata.name }}
      {% for _, listener := range gateway.spec.listeners %}
      bind :{{ listener.port }}
      {% end %}
      {% for _, route := range resources.httproutes.Fetch(gateway.metadata.namespace) %}
      use_backend {{ route.metadata.name }} if { hdr(host) -i {{ join(route.spec.hostnames, " ") }} }
      {% end %}
    {% end %}
    {% for _, route := range resources.httproutes.List() %}

    backend {{ route.metadata.name }}
      {% for _, ref := range route.spec.rules[*].backendRefs %}
      server {{ ref.name }} {{ ref.name }}.{{ route.metadata.namespace }}.svc:{{ ref.port }} init-addr last,libc,none
      {% end %}
    {% end %}
