watchedResources:
  endpoints:
    apiVersion: discovery.k8s.io/v1
    resources: endpointslices
    indexBy: [metadata.namespace, 'metadata.labels.kubernetes\.io/service-name']
    # Dead pods should leave quickly, so nothing waits here. That makes each needless change a render.
    debounceInterval: "0"
    ignoreFields: [metadata.annotations.renewTime]

haproxyConfig:
  template: |
    defaults
      mode tcp
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    listen postgres
      bind :5432
      {% for _, slice := range resources.endpoints.Fetch("data", "orders-db") %}
      # leader: {{ slice.metadata.annotations["leader"] }}
      {% for _, endpoint := range slice.endpoints %}
      server {{ endpoint.targetRef.name }} {{ endpoint.addresses[0] }}:{{ slice.ports[0].port }} check
      {% end %}
      {% end %}
