watchedResources:
  ingresses:
    apiVersion: networking.k8s.io/v1
    resources: ingresses
    indexBy: [metadata.namespace, metadata.name]
    fieldSelector: spec.ingressClassName=haptic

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
      acl host_{{ ing.metadata.name }} hdr(host) -i {{ ing.spec.rules[0].host }}
      use_backend {{ ing.metadata.name }} if host_{{ ing.metadata.name }}
      {% end %}
    {% for _, ing := range resources.ingresses.List() %}
    {% service := ing.spec.rules[0].http.paths[0].backend.service %}

    backend {{ ing.metadata.name }}
      server service {{ service.name }}.{{ ing.metadata.namespace }}.svc:{{ service.port.number }} init-addr last,libc,none
    {% end %}
