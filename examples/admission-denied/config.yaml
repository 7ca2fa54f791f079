watchedResources:
  ingresses:
    apiVersion: networking.k8s.io/v1
    resources: ingresses
    indexBy: [metadata.namespace, metadata.name]
    enableValidationWebhook: true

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
      {% host := ing.spec.rules[0].host %}
      {% if first_seen("host", host) %}
      use_backend {{ ing.metadata.namespace }}_{{ ing.metadata.name }} if { hdr(host) -i {{ host }} }
      {% else if renderMode == "admission" %}
      {% fail("two Ingresses would claim the host " + host) %}
      {% else %}
      {# An object that is in the cluster already must not stop every deployment. #}
      {% recordEvent(ing, "HostTaken", "another Ingress has the host " + host) %}
      {% end %}
      {% end %}
    {% for _, ing := range resources.ingresses.List() %}

    backend {{ ing.metadata.namespace }}_{{ ing.metadata.name }}
      balance {{ ing | dig_string("roundrobin", "metadata", "annotations", "example.com/balance") }}
      server service {{ ing.metadata.name }}.{{ ing.metadata.namespace }}.svc:80 init-addr last,libc,none
    {% end %}
