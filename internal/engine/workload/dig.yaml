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
    {%- for _, rule := range ing | dig("spec", "rules") | toSlice() %}
    {%- for _, path := range rule | dig("http", "paths") | toSlice() %}
    {{ Backend(ing, path) }}
    {%- end %}
    {%- end %}
    {%- end %}

templateSnippets:
  backend:
    template: |
      {% macro Backend(ing any, path any) %}
      {% namespace := ing | dig("metadata", "namespace") | fallback("") %}
      {% service := path | dig("backend", "service", "name") | fallback("") %}

      backend {{ namespace }}_{{ ing | dig("metadata", "name") }}_{{ service }}_{{ path | dig("backend", "service", "port", "number") }}
        {%- if balance := ing | dig("metadata", "annotations", "example.com/balance") | fallback(""); balance != "" %}
        balance {{ balance }}
        {%- end %}
        {%- for _, slice := range resources.endpoints.Fetch(namespace, service) %}
        {%- port := (slice | dig("ports") | toSlice())[0] | dig("port") %}
        {%- for _, endpoint := range slice | dig("endpoints") | toSlice() %}
        {%- if endpoint | dig("conditions", "ready") | fallback(true) %}
        server {{ endpoint | dig("targetRef", "name") }} {{ (endpoint | dig("addresses") | toSlice())[0] }}:{{ port }} check
        {%- end %}
        {%- end %}
        {%- end %}
      {%- end %}
