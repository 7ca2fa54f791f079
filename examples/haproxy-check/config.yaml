watchedResources:
  services:
    apiVersion: v1
    resources: services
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
      {% for _, svc := range resources.services.List() %}
      use_backend {{ svc.metadata.namespace }}_{{ svc.metadata.name }} if { hdr(host) -i {{ svc.metadata.name }}.example.com }
      {% end %}
    {% for _, svc := range resources.services.List() %}

    backend {{ svc.metadata.namespace }}_{{ svc.metadata.name }}
      option forwardfor
      server service {{ svc.spec.clusterIP }}:{{ svc.spec.ports[0].port }}
    {% end %}
