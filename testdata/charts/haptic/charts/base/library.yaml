watchedResources:
  secrets: {apiVersion: v1, resources: secrets, indexBy: [metadata.namespace, metadata.name]}
templatingSettings:
  extraContext: {timeout: 5s}
haproxyConfig:
  template: |
    # release {{ extraContext["release"] }}
    {%- var name = dig_string(extraContext, "", "tls", "defaultCertificate", "name") %}
    {%- var namespace = dig_string(extraContext, "", "tls", "defaultCertificate", "namespace") %}
    {%- if name != "" && len(resources.secrets.Fetch(namespace, name)) == 0 %}{{ fail("no default certificate") }}{% end %}
    defaults
      mode http
      timeout connect {{ extraContext["timeout"] }}
      timeout client 30s
      timeout server 30s
    frontend http
      bind :8080
    {{ render_glob "frontend-*" }}
    {{ render_glob "backends-*" }}
validationTests:
  _global:
    fixtures:
      secrets:
        - {apiVersion: v1, kind: Secret, metadata: {name: default-ssl-cert, namespace: default}}
  uses-the-test-context:
    assertions:
      - {type: contains, target: haproxy.cfg, pattern: release test}
      - {type: contains, target: haproxy.cfg, pattern: timeout connect 5s}
