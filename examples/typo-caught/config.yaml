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
      use_backend %[req.hdr(host),field(1,.),lower]
    {% for _, svc := range resources.services.List() %}

    backend {{ svc.metadata.name }}
      server service {{ svc.spec.clustreIP }}:{{ svc.spec.ports[0].port }}
    {% end %}
