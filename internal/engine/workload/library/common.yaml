# What both forms of the library share. It reads every field with dig, as libraries do that must run without schemas.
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
    global
      default-path origin {{ pathResolver.GetBaseDir() }}

    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    frontend http
      bind :8080
    {{ render "all-rules" }}
      use_backend %[base,map_beg({{ pathResolver.GetPath("routes.map", "map") }})]
    {{ render "all-backends" }}
  postProcessing:
    - type: regex_replace
      params: {pattern: "^[ ]+", replace: "  "}

maps:
  routes.map:
    template: '{{ render "all-routes" }}'

templateSnippets:
  names:
    template: |
      {% macro BackendName(ing any, path any) -%}
        {%- var service = path | dig("backend", "service") -%}
        {{- ing | dig("metadata", "namespace") | fallback("") }}_{{ ing | dig("metadata", "name") | fallback("") }}_
        {{- service | dig("name") | fallback("") }}_{{ service | dig("port", "name") | fallback(service | dig("port", "number")) -}}
      {%- end %}

  servers:
    template: |
      {% macro Servers(namespace string, name string, wanted int, options map[string]any) %}
        {%%
          portName := ""
          for _, port := range resources.services.GetSingle(namespace, name) | dig("spec", "ports") | toSlice() {
            if toint(port | dig("port") | fallback(0)) == wanted {
              portName = tostring(port | dig("name") | fallback(""))
            }
          }
          ready := []any{}
          for _, slice := range resources.endpoints.Fetch(namespace, name) {
            target := 0
            for _, port := range slice | dig("ports") | toSlice() {
              if tostring(port | dig("name") | fallback("")) == portName {
                target = toint(port | dig("port") | fallback(0))
              }
            }
            for _, endpoint := range slice | dig("endpoints") | toSlice() {
              if dig(endpoint, "conditions", "ready") != false {
                for _, address := range endpoint | dig("addresses") | toSlice() {
                  pod := endpoint | dig("targetRef", "name") | fallback(address)
                  ready = append(ready, map[string]any{"pod": pod, "address": address, "port": target})
                }
              }
            }
          }
          flags := join(toSlice(options["flags"]), " ")
        %%}
        {% for slot := 0; slot < 10; slot++ %}
          {% if slot < len(ready) %}
            {% var server = ready[slot].(map[string]any) %}
          server slot{{ slot }} {{ server["address"] }}:{{ server["port"] }} {{ flags }} # {{ server["pod"] }}
          {% else %}
          server slot{{ slot }} 127.0.0.1:1 disabled # kept free for the next pod
          {% end %}
        {% end %}
      {% end %}

  parts:
    template: |
      {% import "names" for BackendName %}
      {% import "servers" for Servers %}

      {% macro Rules(ing any) %}
        {{- render_glob "rule-*" inherit_context -}}
      {% end %}

      {% macro Routes(ing any) %}
        {% for _, kind := range []string{"Exact", "ImplementationSpecific", "Prefix"} %}
          {% for _, rule := range ing | dig("spec", "rules") | toSlice() %}
            {% for _, path := range rule | dig("http", "paths") | toSlice() %}
              {% if tostring(path | dig("pathType") | fallback("Prefix")) == kind %}
      {{ rule | dig("host") | fallback("") }}{{ path | dig("path") | fallback("/") }} {{ BackendName(ing, path) }}
              {% end %}
            {% end %}
          {% end %}
        {% end %}
      {% end %}

      {% macro Backends(ing any) %}
        {% for _, rule := range ing | dig("spec", "rules") | toSlice() %}
          {% for _, path := range rule | dig("http", "paths") | toSlice() %}
            {% var options = map[string]any{"flags": []any{"check"}} %}
            {% var service = path | dig("backend", "service") %}

      backend {{ BackendName(ing, path) }}
      {{ render_glob "directive-*" inherit_context -}}
      {{ Servers(tostring(ing | dig("metadata", "namespace")), tostring(service | dig("name")), toint(service | dig("port", "number")), options) -}}
          {% end %}
        {% end %}
      {% end %}
