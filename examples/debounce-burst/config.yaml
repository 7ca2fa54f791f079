watchedResources:
  slices:
    apiVersion: discovery.k8s.io/v1
    resources: endpointslices
    indexBy: [metadata.namespace, metadata.name]
    debounceInterval: 1s

dataplane:
  minDeploymentInterval: 3s

haproxyConfig:
  template: |
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    listen web
      bind :8080
      {% for _, slice := range resources.slices.List() %}
      {% for i, endpoint := range slice.endpoints %}
      server pod{{ i + 1 }} {{ endpoint.addresses[0] }}:8080 check
      {% end %}
      {% end %}
