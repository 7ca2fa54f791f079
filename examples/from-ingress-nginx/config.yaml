# The Migration tab does not use this config: it describes HAPTIC's chart.
# These lines only route the hosts, and list the annotations in comments.
watchedResources:
  ingresses:
    apiVersion: networking.k8s.io/v1
    resources: ingresses
    indexBy: [metadata.namespace, metadata.name]

haproxyConfig:
  template: |
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    frontend http
      bind :8080
      {% for _, ing := range resources.ingresses.List() %}
      use_backend {{ ing.metadata.name }} if { hdr(host) -i {{ ing.spec.rules[0].host }} }
      {% end %}
    {% for _, ing := range resources.ingresses.List() %}
    {% service := ing.spec.rules[0].http.paths[0].backend.service %}

    backend {{ ing.metadata.name }}
      {% for key, _ := range ing.metadata.annotations %}
      # {{ key }}
      {% end %}
      server service {{ service.name }}.{{ ing.metadata.namespace }}.svc:{{ service.port.number }} init-addr none
    {% end %}
