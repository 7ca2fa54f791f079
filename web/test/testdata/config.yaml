watchedResourcesIgnoreFields: [metadata.managedFields]
watchedResources:
  ingresses:
    apiVersion: networking.k8s.io/v1
    resources: ingresses
    indexBy: [metadata.namespace, metadata.name]
    labelSelector: team=shop
  services:
    apiVersion: v1
    resources: services
    indexBy: [metadata.namespace, metadata.name]

haproxyConfig:
  template: |
    global
      default-path origin /etc/haproxy

    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s
      errorfile 503 general/503.http

    frontend http
      bind :8080
      use_backend %[req.hdr(host),map(maps/host.map)]
    {{ render "backends" }}

templateSnippets:
  backends:
    template: |
      {% macro Server(name string) %}server {{ name }} 10.0.0.1:80{% end %}
      {% for _, ing := range resources.ingresses.List() %}
      backend {{ ing.metadata.name }}
        {% for _, service := range resources.services.Fetch(ing.metadata.namespace, ing.metadata.name) %}
        {{ Server(service.metadata.name) }}
        {% end %}
        {{- recordEvent(ing, "NoTLS", "serves " + ing.spec.rules[0].host + " in the clear") }}
        {{- statusPatch(ing, map[string]any{"deployed": map[string]any{"host": ing.spec.rules[0].host}}) }}
      {% end %}

maps:
  host.map:
    template: |
      {% for _, ing := range resources.ingresses.List() %}
      {{ ing.spec.rules[0].host }} {{ ing.metadata.name }}
      {% end %}
  blocked.map:
    template: |
      192.0.2.1 1

files:
  503.http:
    template: "HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\n\r\n"

k8sResources:
  summary:
    template: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: summary, namespace: shop}
      data: {ingresses: "{{ len(resources.ingresses.List()) }}"}

validationTests:
  one-backend-each:
    description: An Ingress gets a backend
    fixtures:
      ingresses:
        - metadata: {name: fixture, namespace: shop}
          spec: {rules: [{host: fixture.example.com}]}
    assertions:
      - {type: contains, pattern: backend fixture, description: The backend is there}
      - {type: haproxy_valid}

sslCertificates:
  site.pem:
    template: |
      -----BEGIN CERTIFICATE-----
      MIIBuzCCAWKgAwIBAgIUGhB19YVHF941eyOopW9wWtFr9XYwCgYIKoZIzj0EAwIw
      GzEZMBcGA1UEAwwQc2hvcC5leGFtcGxlLmNvbTAgFw0yNjEyMjUwNjU3NDVaGA8y
      MTI2MTIwMTA2NTc0NVowGzEZMBcGA1UEAwwQc2hvcC5leGFtcGxlLmNvbTBZMBMG
      ByqGSM49AgEGCCqGSM49AwEHA0IABJBkaOGmmOqPFPFQRei6B8loXRXWCDKoBQXu
      HwWn5GZDeRF6Sruy1EBBFWkfRRRGSKN5s5VH7gdyuWBXELujWiujgYEwfzAdBgNV
      HQ4EFgQUZJ4modKKM3yfrIWvORvsi2W7vBgwHwYDVR0jBBgwFoAUZJ4modKKM3yf
      rIWvORvsi2W7vBgwDwYDVR0TAQH/BAUwAwEB/zAsBgNVHREEJTAjghBzaG9wLmV4
      YW1wbGUuY29tgg93d3cuZXhhbXBsZS5jb20wCgYIKoZIzj0EAwIDRwAwRAIgcBhp
      ZpQcsJ/wuyXDrKXMYsMgVDI5VQoQa+ag5OFT2NACICBvQ282sLrif3ArAYEG4SrB
      0I4ucmVZWioxShGLiRIB
      -----END CERTIFICATE-----
