watchedResources:
  ingresses:
    apiVersion: networking.k8s.io/v1
    resources: ingresses
    indexBy: [metadata.namespace, metadata.name]
  services:
    apiVersion: v1
    resources: services
    indexBy: [metadata.namespace, metadata.name]
  endpoints:
    apiVersion: discovery.k8s.io/v1
    resources: endpointslices
    indexBy:
      - metadata.namespace
      - metadata.labels.kubernetes\.io/service-name

haproxyConfig:
  template: |
    {% import "backend" for Backend %}
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    frontend http
      bind :8080
      http-request return status 404
    {%- for _, ing := range resources.ingresses.List() %}
    {%- for _, path := range ing.spec.rules[*].http.paths %}
    {{ Backend(ing, path) }}
    {%- end %}
    {%- end %}

templateSnippets:
  backend:
    template: |
      {% macro Backend(ing *resources.ingresses.T, path resources.ingresses.SpecRulesHttpPaths) %}
      {% service := path.backend.service %}

      backend {{ ing.metadata.namespace }}_{{ ing.metadata.name }}_{{ service.name }}_{{ service.port.number }}
        {%- if balance := ing.metadata.annotations["example.com/balance"]; balance != "" %}
        balance {{ balance }}
        {%- end %}
        {%- for _, slice := range resources.endpoints.Fetch(ing.metadata.namespace, service.name) %}
        {%- port := slice.ports[0].port %}
        {%- for _, endpoint := range slice.endpoints %}
        {%- if *endpoint.conditions.ready %}
        server {{ endpoint.targetRef.name }} {{ endpoint.addresses[0] }}:{{ port }} check
        {%- end %}
        {%- end %}
        {%- end %}
      {%- end %}
