watchedResources:
  ingresses:
    apiVersion: networking.k8s.io/v1
    resources: ingresses
    indexBy: [metadata.namespace, metadata.name]
  secrets:
    apiVersion: v1
    resources: secrets
    indexBy: [metadata.namespace, metadata.name]
    store: on-demand

haproxyConfig:
  template: |
    global
      default-path origin {{ pathResolver.GetBaseDir() }}

    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    frontend https
      bind :8443 ssl
      {%- for _, ing := range resources.ingresses.List() -%}
      {%- for _, tls := range ing.spec.tls -%}
      {%- if secret := resources.secrets.GetSingle(ing.metadata.namespace, tls.secretName); secret != nil -%}
      {%- pem := (secret.data["tls.crt"] | b64decode()) + (secret.data["tls.key"] | b64decode()) -%}
      {{ " crt " }}{{ fileRegistry.Register("cert", tls.secretName + ".pem", pem) }}
      {%- end -%}
      {%- end -%}
      {%- end %}
      http-request return status 204
