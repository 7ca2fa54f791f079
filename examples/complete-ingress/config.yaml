watchedResources:
  ingresses:
    apiVersion: networking.k8s.io/v1
    resources: ingresses
    indexBy: [metadata.namespace, metadata.name]
    fieldSelector: spec.ingressClassName=haptic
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
  secrets:
    apiVersion: v1
    resources: secrets
    indexBy: [metadata.namespace, metadata.name]
    fieldSelector: type=kubernetes.io/tls
    store: on-demand

watchedResourcesIgnoreFields:
  - metadata.managedFields

templatingSettings:
  extraContext:
    httpPort: 8080
    httpsPort: 8443

haproxyConfig:
  template: |
    global
      log stdout format raw local0 info
      default-path origin {{ pathResolver.GetBaseDir() }}
      ssl-default-bind-options ssl-min-ver TLSv1.2

    defaults
      mode http
      log global
      option httplog
      option forwardfor
      timeout connect 5s
      timeout client 30s
      timeout server 30s
      timeout http-request 10s
      errorfile 503 {{ pathResolver.GetPath("503.http", "file") }}

    {{ render "frontend" }}

    backend not_found
      http-request return status 404 content-type text/plain string "No route"
    {{ render "backends" }}

templateSnippets:
  names:
    template: |
      {% macro BackendName(ing *resources.ingresses.T, path resources.ingresses.SpecRulesHttpPaths) -%}
        {{ ing.metadata.namespace }}_{{ ing.metadata.name }}_{{ path.backend.service.name }}_
        {{- path.backend.service.port.name }}{{ path.backend.service.port.number }}
      {%- end %}

      {# A line of a path map for each path of the type. A prefix ends in a slash, so that /api does not match /apiary. #}
      {% macro PathMap(exact bool) %}
        {%%
          lines := []string{}
          for _, ing := range resources.ingresses.List() {
            for _, rule := range ing.spec.rules {
              for _, path := range rule.http.paths {
                key := rule.host + path.path
                if !exact {
                  key = trimSuffix(key, "/") + "/"
                }
                if (path.pathType == "Exact") == exact && first_seen("route", exact, key) {
                  lines = append(lines, key + " " + BackendName(ing, path))
                }
              }
            }
          }
          // In descending order a prefix comes after all that extend it.
          sorted := sort_strings(lines)
          reverse(sorted)
          show join(sorted, "\n")
        %%}
      {%- end %}

  frontend:
    template: |
      {%%
        // One line of the crt-list for each TLS Secret that exists.
        certificates := []string{}
        for _, ing := range resources.ingresses.List() {
          for _, tls := range ing.spec.tls {
            secret := resources.secrets.GetSingle(ing.metadata.namespace, tls.secretName)
            if secret == nil {
              recordEvent(ing, "SecretNotFound", "there is no TLS Secret " + tls.secretName)
              continue
            }
            pem := (secret.data["tls.crt"] | b64decode()) + (secret.data["tls.key"] | b64decode())
            path := "cert" | fileRegistry.Register(ing.metadata.namespace + "_" + tls.secretName + ".pem", pem)
            certificates = append(certificates, path + " " + join(tls.hosts, " ") + "\n")
          }
        }
      %%}
      frontend http
        bind :{{ extraContext.httpPort }}
        {% if certificates %}
        bind :{{ extraContext.httpsPort }} ssl crt-list {{ fileRegistry.Register("crt-list", "sites.list", join(certificates, "")) }} alpn h2,http/1.1
        {% end %}
        http-request set-var(txn.host) req.hdr(host),field(1,:),lower
        http-request set-var(txn.path) path
        http-request redirect scheme https code 308 if !{ ssl_fc } { var(txn.host),map({{ pathResolver.GetPath("host.map", "map") }}) -m str https }
        http-request set-header X-Forwarded-Proto https if { ssl_fc }
        http-request set-var(txn.backend) var(txn.host),concat(,txn.path),map({{ pathResolver.GetPath("path-exact.map", "map") }})
        http-request set-var(txn.backend,ifnotset) var(txn.host),concat(,txn.path,/),map_beg({{ pathResolver.GetPath("path-prefix.map", "map") }})
        use_backend %[var(txn.backend)]
        default_backend not_found

  backends:
    template: |
      {% import "names" for BackendName %}
      {% for _, ing := range resources.ingresses.List() %}
      {% for _, path := range ing.spec.rules[*].http.paths %}
      {% if first_seen("backend", BackendName(ing, path)) %}

      backend {{ BackendName(ing, path) }}
      {{ render "annotations" inherit_context }}
      {{ render "servers" inherit_context }}
      {% end %}
      {% end %}
      {% end %}

  annotations:
    template: |
      {% balance := dig_string(ing, "roundrobin", "metadata", "annotations", "example.com/balance") %}
      {% if not ([]string{"roundrobin", "leastconn", "source"} contains balance) %}
        {% fail("Ingress " + ing.metadata.name + ": example.com/balance must be roundrobin, leastconn or source") %}
      {% end %}
        balance {{ balance }}
      {% if timeout := ing.metadata.annotations["example.com/timeout"]; timeout != "" %}
        timeout server {{ timeout }}
      {% end %}
      {% if networks := ing.metadata.annotations["example.com/allow"]; networks != "" %}
        http-request deny unless { src {{ replace(networks, ",", " ") }} }
      {% end %}

  servers:
    template: |
      {# The Ingress names a port of the Service. That port's name leads to the one on which the pods listen. #}
      {% wanted := path.backend.service %}
      {% services := resources.services.Fetch(ing.metadata.namespace, wanted.name) %}
      {% for _, port := range services[*].spec.ports %}
      {% if toint(port.port) == toint(wanted.port.number) || wanted.port.name != "" && port.name == wanted.port.name %}
      {% for _, slice := range resources.endpoints.Fetch(ing.metadata.namespace, wanted.name) %}
      {% for _, target := range slice.ports | filter(p => p.name == port.name) %}
      {% for _, endpoint := range slice.endpoints %}
        server {{ endpoint.targetRef.name }} {{ endpoint.addresses[0] }}:{{ target.port }} check{% if dig(endpoint, "conditions", "ready") == false %} disabled{% end %}
      {% end %}
      {% end %}
      {% end %}
      {% end %}
      {% end %}

maps:
  host.map:
    template: |
      # host, and the scheme that it is served by
      {% for _, ing := range resources.ingresses.List() %}
      {% secure := len(ing.spec.tls) > 0 && ing.metadata.annotations["example.com/ssl-redirect"] != "false" %}
      {% for _, rule := range ing.spec.rules %}
      {% if first_seen("host", rule.host) %}
      {{ rule.host }} {% if secure %}https{% else %}any{% end %}
      {% end %}
      {% end %}
      {% end %}
  path-exact.map:
    template: |
      {% import "names" for PathMap %}
      {{ PathMap(true) }}
  path-prefix.map:
    template: |
      {% import "names" for PathMap %}
      {{ PathMap(false) }}

files:
  503.http:
    template: |
      HTTP/1.1 503 Service Unavailable
      Content-Type: text/plain
      Content-Length: 17

      No server is up.

validationTests:
  _global:
    fixtures:
      services:
        - metadata: {namespace: test, name: app}
          spec:
            ports: [{name: http, port: 80}]
      endpoints:
        - metadata:
            namespace: test
            name: app-1
            labels: {kubernetes.io/service-name: app}
          addressType: IPv4
          ports: [{name: http, port: 8080}]
          endpoints:
            - {addresses: [10.0.0.1], targetRef: {name: app-0}}
            - {addresses: [10.0.0.2], targetRef: {name: app-1}, conditions: {ready: false}}

  empty-cluster:
    description: Without any Ingress the configuration still loads
    assertions:
      - type: haproxy_valid

  routes:
    description: Paths lead to the Service's pods, the longest prefix first
    fixtures:
      ingresses:
        - metadata: {namespace: test, name: site}
          spec: &site
            rules:
              - host: app.test
                http:
                  paths:
                    - {path: /, pathType: Prefix, backend: {service: {name: app, port: {number: 80}}}}
                    - {path: /v2, pathType: Prefix, backend: {service: {name: app, port: {name: http}}}}
    assertions:
      - type: haproxy_valid
      - type: match_order
        description: /v2 comes before /
        target: map:path-prefix.map
        patterns: ['app\.test/v2/ test_site_app_http', 'app\.test/ test_site_app_80']
      - type: contains
        description: A pod that is not ready takes no traffic
        target: backend:test_site_app_80
        pattern: 'server app-1 10\.0\.0\.2:8080 check disabled'

  bad-annotation:
    description: An unknown balance annotation is refused by name
    fixtures:
      ingresses:
        - metadata:
            namespace: test
            name: site
            annotations: {example.com/balance: fastest}
          spec: *site
    assertions:
      - type: contains
        target: rendering_error
        pattern: 'Ingress site: example\.com/balance'
