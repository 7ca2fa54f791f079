watchedResources:
  ingresses:
    apiVersion: networking.k8s.io/v1
    resources: ingresses
    indexBy: [metadata.namespace, metadata.name]
  endpoints:
    apiVersion: discovery.k8s.io/v1
    resources: endpointslices
    indexBy:
      - metadata.namespace
      - metadata.labels.kubernetes\.io/service-name

haproxyConfig:
  template: |
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    frontend http
      bind :8080
      {% for _, ing := range resources.ingresses.List() %}
      use_backend {{ ing.metadata.name }} if { hdr(host) -i {{ ing.spec.rules[0].host }} }
      {% end %}
    {% for _, ing := range resources.ingresses.List() %}
    {% service := ing.spec.rules[0].http.paths[0].backend.service %}

    backend {{ ing.metadata.name }}
      {% for _, slice := range resources.endpoints.Fetch(ing.metadata.namespace, service.name) %}
      {% for _, endpoint := range slice.endpoints %}
      server {{ endpoint.targetRef.name }} {{ endpoint.addresses[0] }}:{{ slice.ports[0].port }} check
      {% end %}
      {% end %}
    {% end %}
