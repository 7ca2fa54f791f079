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
    {% import "backends" for BackendName, Servers %}
    global
      log stdout format raw local0

    defaults
      mode http
      log global
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    frontend http
      bind :8080
      {% for _, ing := range resources.ingresses.List() %}
      {% for _, rule := range ing.spec.rules %}
      {% for _, path := range rule.http.paths %}
      use_backend {{ BackendName(ing, path) }} if { hdr(host) -i {{ rule.host }} } { path_beg {{ path.path }} }
      {% end %}
      {% end %}
      {% end %}
      default_backend not_found

    backend not_found
      http-request return status 404
    {% for _, ing := range resources.ingresses.List() %}
    {% for _, path := range ing.spec.rules[*].http.paths %}
    {% if first_seen("backend", BackendName(ing, path)) %}

    backend {{ BackendName(ing, path) }}
      balance roundrobin
      {{- Servers(ing.metadata.namespace, path.backend.service.name, toint(path.backend.service.port.number)) }}
    {% end %}
    {% end %}
    {% end %}

templateSnippets:
  backends:
    template: |
      {% macro BackendName(ing *resources.ingresses.T, path resources.ingresses.SpecRulesHttpPaths) -%}
        {{ ing.metadata.namespace }}_{{ ing.metadata.name }}_{{ path.backend.service.name }}
      {%- end %}

      {# A Service port leads, by its name, to the port on which the pods listen. #}
      {% macro Servers(ns string, service string, number int) %}
        {%- var services = resources.services.Fetch(ns, service) %}
        {%- for _, port := range services[*].spec.ports %}
          {%- for _, slice := range resources.endpoints.Fetch(ns, service) %}
            {%- for _, target := range slice.ports %}
              {%- if toint(port.port) == number && target.name == port.name %}
                {%- for _, endpoint := range slice.endpoints %}
        server {{ endpoint.targetRef.name }} {{ endpoint.addresses[0] }}:{{ target.port }} check
                {%- end %}
              {%- end %}
            {%- end %}
          {%- end %}
        {%- end %}
      {%- end %}
