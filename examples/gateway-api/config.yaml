watchedResources:
  gateways:
    apiVersion: gateway.networking.k8s.io/v1
    resources: gateways
    indexBy: [metadata.namespace, metadata.name]
    fieldSelector: spec.gatewayClassName=haptic
  httproutes:
    apiVersion: gateway.networking.k8s.io/v1
    resources: httproutes
    indexBy: [metadata.namespace, metadata.name]
  services:
    apiVersion: v1
    resources: services
    indexBy: [metadata.namespace, metadata.name]

haproxyConfig:
  template: |
    {% import "rules" for Attached, Conditions %}
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s
    {% for _, gateway := range resources.gateways.List() %}
    {% for _, listener := range gateway.spec.listeners | filter(l => l.protocol == "HTTP") %}

    frontend {{ gateway.metadata.namespace }}_{{ gateway.metadata.name }}_{{ listener.name }}
      bind :{{ listener.port }}
      {# Rules are tried in the order written, so a route lists its narrowest rule first. #}
      {% for _, route := range Attached(gateway) %}
      {% for i, rule := range route.spec.rules %}
      {% backend := join_key("_", route.metadata.namespace, route.metadata.name, "rule", i) %}
      {% for _, match := range rule.matches %}
      use_backend {{ backend }} if{{ Conditions(route, match) }}
      {% else %}
      use_backend {{ backend }} if{{ Conditions(route, resources.httproutes.SpecRulesMatches{}) }}
      {% end %}
      {% end %}
      {% end %}
      default_backend not_found
    {% end %}
    {% end %}

    backend not_found
      http-request return status 404
    {% for _, gateway := range resources.gateways.List() %}
    {% for _, route := range Attached(gateway) %}
    {% if first_seen("route", route.metadata.namespace, route.metadata.name) %}
    {{ render "backends" inherit_context }}
    {{ render "status" inherit_context }}
    {% end %}
    {% end %}
    {% end %}

templateSnippets:
  rules:
    template: |
      {%%
        // The routes of the Gateway's namespace that name it as a parent.
        var Attached = func(gateway *resources.gateways.T) []*resources.httproutes.T {
          return resources.httproutes.Fetch(gateway.metadata.namespace) |
            filter(r => (r.spec.parentRefs | map(p => p.name)) contains gateway.metadata.name)
        }
      %%}

      {% macro Conditions(route *resources.httproutes.T, match resources.httproutes.SpecRulesMatches) %}
        {%%
          if route.spec.hostnames {
            show " { req.hdr(host),field(1,:) -i ", join(route.spec.hostnames, " "), " }"
          }
          prefix := trimSuffix(match.path.value, "/")
          if match.path.Type == "Exact" {
            show " { path ", match.path.value, " }"
          } else {
            // With a slash after both, /cart matches /cart/items but not /cartoon.
            show " { path,concat(/) -m beg ", prefix, "/ }"
          }
          for _, header := range match.headers {
            show " { req.hdr(", header.name, ") -m str ", header.value, " }"
          }
          if match.method != "" {
            show " { method ", match.method, " }"
          }
        %%}
      {%- end %}

  backends:
    template: |
      {% for i, rule := range route.spec.rules %}

      backend {{ join_key("_", route.metadata.namespace, route.metadata.name, "rule", i) }}
        balance roundrobin
        {% for _, header := range rule.filters[*].requestHeaderModifier.set %}
        http-request set-header {{ header.name }} '{{ replace(header.value, "%", "%%") }}'
        {% end %}
        {% for _, ref := range rule.backendRefs %}
        {% for _, svc := range resources.services.Fetch(route.metadata.namespace, ref.name) %}
        server {{ ref.name }} {{ svc.spec.clusterIP }}:{{ ref.port }} weight {{ dig(ref, "weight") | fallback(1) }}
        {% end %}
        {% end %}
      {% end %}

  status:
    template: |
      {%%
        accepted := condition("Accepted", "True", "Accepted", "The route is served", route.metadata.generation, route.metadata.creationTimestamp)
        parent := map[string]any{
          "parentRef":      map[string]any{"name": gateway.metadata.name},
          "controllerName": "example.com/haptic",
          "conditions":     []any{accepted},
        }
        statusPatch(route, map[string]any{"deployed": map[string]any{"parents": []any{parent}}})
      %%}

validationTests:
  attachment:
    description: Only a route that names the Gateway is served
    fixtures:
      gateways:
        - metadata: {namespace: test, name: edge}
          spec:
            gatewayClassName: haptic
            listeners: [{name: http, protocol: HTTP, port: 8080}]
      httproutes:
        - metadata: {namespace: test, name: mine}
          spec:
            parentRefs: [{name: edge}]
            rules: [{backendRefs: [{name: app, port: 80}]}]
        - metadata: {namespace: test, name: theirs}
          spec:
            parentRefs: [{name: other}]
            rules: [{backendRefs: [{name: app, port: 80}]}]
    assertions:
      - type: haproxy_valid
      - {type: contains, pattern: use_backend test_mine_rule_0}
      - {type: not_contains, pattern: theirs}
