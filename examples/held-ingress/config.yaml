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
      use_backend {{ ing.metadata.name }} if { hdr(host) {{ ing.spec.rules[0].host }} }
      {% end %}
    {% for _, ing := range resources.ingresses.List() %}

    backend {{ ing.metadata.name }}
      balance {{ ing.metadata.annotations["example.com/balance"] }}
      http-request return status 204
    {% end %}
