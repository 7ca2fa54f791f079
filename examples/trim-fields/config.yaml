watchedResourcesIgnoreFields:
  - metadata.managedFields
  - metadata.annotations['kubectl.kubernetes.io/last-applied-configuration']

watchedResources:
  services:
    apiVersion: v1
    resources: services
    indexBy: [metadata.namespace, metadata.name]
    # These come on top of the list above, for this watch only.
    ignoreFields: [status]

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
      {% for _, name := range keys(svc.metadata.annotations) %}
      # has the annotation {{ name }}
      {% end %}
      server service {{ svc.spec.clusterIP }}:{{ svc.spec.ports[0].port }}
    {% end %}
