watchedResources:
  ingresses:
    apiVersion: networking.k8s.io/v1
    resources: ingresses
    indexBy: [metadata.namespace, metadata.name]
    fieldSelector: spec.ingressClassName=haptic
    enableValidationWebhook: true
  endpoints:
    apiVersion: discovery.k8s.io/v1
    resources: endpointslices
    indexBy:
      - metadata.namespace
      - metadata.labels.kubernetes\.io/service-name

templatingSettings:
  extraContext:
    balance: roundrobin

haproxyConfig:
  template: |
    global
      default-path origin {{ pathResolver.GetBaseDir() }}

    defaults haptic-base
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    {{ planRegistry.ProfileGroup() }}
    frontend http from haptic-base
      bind :8080
      http-request set-var(txn.path) path
      use_backend %[req.hdr(host),field(1,:),lower,concat(,txn.path,/),map_beg({{ pathResolver.GetPath("routes.map", "map") }})]
      default_backend not_found

    backend not_found from haptic-base
      http-request return status 404 content-type text/plain string "No route"
    {{ render "routes" }}{{ render "backends" -}}

maps:
  routes.map:
    template: '{{ incremental_ranked_fragments("routes", "lines") }}'

templateSnippets:
  util:
    template: |
      {%%
        // item is a plain map. The store has the same object with its types.
        var Ingress = func() *resources.ingresses.T {
          return resources.ingresses.GetSingle(item.metadata.namespace, item.metadata.name)
        }
        var BackendName = func(service string) string {
          return tostring(item.metadata.namespace) + "_" + tostring(item.metadata.name) + "_" + service
        }
      %%}

  routes:
    requires: [ingresses]
    incremental:
      source: ingresses
      effects: [publishValue]
    template: |-
      {%- import "util" for Ingress, BackendName -%}
      {%%
        for _, rule := range Ingress().spec.rules {
          for _, path := range rule.http.paths {
            prefix := rule.host + trimSuffix(path.path, "/") + "/"
            // The longest prefix gets the smallest rank, and so the first line.
            rank := tostring(9999 - len(prefix))
            shared.PublishRanked("lines", prefix, rank, prefix + " " + BackendName(path.backend.service.name) + "\n")
          }
        }
      %%}

  backends:
    requires: [ingresses, endpoints]
    incremental:
      # A body cannot read extraContext. It gets what it needs as props.
      bindingsTemplate: '{"ingresses": {"balance": {{ toJSON(extraContext.balance) }}}}'
      effects: [backendPlan, recordEvent]
    template: |-
      {%- import "util" for Ingress, BackendName -%}
      {%%
        ing := Ingress()
        balance := dig_string(item, tostring(props.balance), "metadata", "annotations", "example.com/balance")
        if not ([]string{"roundrobin", "leastconn"} contains balance) {
          // Refuse it at the door. One that is stored already must not break the others.
          problem := "example.com/balance must be roundrobin or leastconn"
          if renderMode == "admission" {
            fail(problem)
          }
          recordEvent(item, "InvalidAnnotation", problem)
          balance = tostring(props.balance)
        }
        check := []any{map[string]any{"name": "check"}}
        profile, _ := planRegistry.Profile(map[string]any{"balance": balance, "defaultServer": check})

        for _, path := range ing.spec.rules[*].http.paths {
          service := path.backend.service.name
          text := "\nbackend " + BackendName(service) + " from " + profile + "\n"
          servers := []any{}
          for _, slice := range resources.endpoints.Fetch(ing.metadata.namespace, service) {
            for _, endpoint := range slice.endpoints {
              name, address, port := endpoint.targetRef.name, endpoint.addresses[0], toint(slice.ports[0].port)
              servers = append(servers, map[string]any{"name": name, "address": address, "port": port})
              text += "    server " + name + " " + address + ":" + tostring(port) + "\n"
            }
          }
          token, err := planRegistry.Backend(map[string]any{
            "name": BackendName(service), "profile": profile, "mode": "http", "shape": "dynamic",
            "balance": balance, "defaultServer": check, "servers": servers,
          }, text)
          if err != nil {
            fail(err.Error())
          }
          show token
        }
      %%}

validationTests:
  routes:
    description: The longest prefix comes first, and two paths to one Service share a backend
    fixtures:
      ingresses:
        - metadata: {namespace: test, name: site}
          spec:
            rules:
              - host: app.test
                http:
                  paths:
                    - {path: /, backend: {service: {name: app}}}
                    - {path: /v2, backend: {service: {name: app}}}
    assertions:
      - type: haproxy_valid
      - type: match_order
        target: map:routes.map
        patterns: ['app\.test/v2/ ', 'app\.test/ ']
      - type: match_count
        pattern: backend test_site_app
        expected: "1"
