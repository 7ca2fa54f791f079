watchedResources:
  httproutes:
    apiVersion: gateway.networking.k8s.io/v1
    resources: httproutes
    indexBy: [metadata.namespace, metadata.name]
  grpcroutes:
    apiVersion: gateway.networking.k8s.io/v1
    resources: grpcroutes
    indexBy: [metadata.namespace, metadata.name]
  services:
    apiVersion: v1
    resources: services
    indexBy: [metadata.namespace, metadata.name]

haproxyConfig:
  template: |
    {% import "routes" for Rules %}
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    frontend http
      bind :8080
      {%- for _, route := range resources.grpcroutes.List() %}{{ Rules(route) }}{% end %}
      {%- for _, route := range resources.httproutes.List() %}{{ Rules(route) }}{% end %}
    {% for _, svc := range resources.services.List() %}

    backend {{ svc.metadata.name }}
      server service {{ svc.spec.clusterIP }}:{{ svc.spec.ports[0].port }}{% if svc.spec.ports[0].name == "grpc" %} proto h2{% end %}
    {% end %}

templateSnippets:
  routes:
    template: |
      {% macro Rules(route any) %}
        {%- switch r := route.(type) %}
        {%- case *resources.httproutes.T %}
          {%- for _, rule := range r.spec.rules %}
            {%- for _, match := range rule.matches %}
        use_backend {{ rule.backendRefs[0].name }} if { hdr(host) -i {{ join(r.spec.hostnames, " ") }} } { path_beg {{ match.path.value }} }
            {%- end %}
          {%- end %}
        {%- case *resources.grpcroutes.T %}
          {%- for _, rule := range r.spec.rules %}
            {%- for _, match := range rule.matches %}
        use_backend {{ rule.backendRefs[0].name }} if { hdr(host) -i {{ join(r.spec.hostnames, " ") }} } { path /{{ match.method.service }}/{{ match.method.method }} }
            {%- end %}
          {%- end %}
        {%- end %}
      {%- end %}
