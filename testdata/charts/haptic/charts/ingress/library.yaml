watchedResources:
  ingresses: {apiVersion: networking.k8s.io/v1, resources: ingresses, indexBy: [metadata.namespace, metadata.name]}
templateSnippets:
  backends-ingress:
    template: |
      {%- for _, ingress := range resources.ingresses.List() %}
      backend {{ dig(ingress, "metadata", "namespace") }}_{{ dig(ingress, "metadata", "name") }}
      {{ render_glob "backend-directives-*" inherit_context }}
      {%- end %}
