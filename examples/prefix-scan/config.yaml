watchedResources:
  ingresses:
    apiVersion: networking.k8s.io/v1
    resources: ingresses
    # Fetch takes the first key, or both.
    indexBy: [metadata.namespace, metadata.name]

haproxyConfig:
  template: |
    {% selected := resources.ingresses.Fetch("shop") %}
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    frontend http
      bind :8080
      {% for _, ing := range selected %}
      acl host_{{ ing.metadata.name }} hdr(host) -i {{ ing.spec.rules[0].host }}
      use_backend {{ ing.metadata.name }} if host_{{ ing.metadata.name }}
      {% end %}
    {% for _, ing := range selected %}
    {% service := ing.spec.rules[0].http.paths[0].backend.service %}

    backend {{ ing.metadata.name }}
      server service {{ service.name }}.{{ ing.metadata.namespace }}.svc:{{ service.port.number }} init-addr last,libc,none
    {% end %}
